//! What is wrong with a text, and where.

use std::fmt;

/// The most text that any reader takes: 1 MiB.
pub const MAX_BYTES: usize = 1 << 20;

/// Refuses a text of more than [`MAX_BYTES`] bytes.
pub fn check_length(bytes: usize) -> Result<(), TextError> {
    if bytes > MAX_BYTES {
        return Err(TextError::new(
            "the input is longer than the limit of 1 MiB; give one puzzle and nothing else",
        ));
    }
    Ok(())
}

/// The one board that a text holds, or a refusal that says how many there are.
pub fn only_board<T>(boards: Vec<T>) -> Result<T, TextError> {
    let [board] = <[T; 1]>::try_from(boards).map_err(|boards| {
        TextError::new(format!(
            "there are {} boards, and a list of them is not understood here; give one at a time",
            boards.len()
        ))
    })?;
    Ok(board)
}

/// Someone's text in quotes, cut short and with nothing in it that a terminal would obey.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut quoted = String::from("'");
    for c in text.chars().take(LONGEST) {
        if c.is_control() {
            quoted.extend(c.escape_default());
        } else {
            quoted.push(c);
        }
    }
    if text.chars().nth(LONGEST).is_some() {
        quoted.push('…');
    }
    quoted + "'"
}

/// A place in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line, from 1.
    pub line: usize,
    /// The character in the line, from 1.
    pub column: usize,
}

impl Place {
    /// A fault here: its cause, and how to mend it.
    pub fn fault(self, cause: impl fmt::Display, mend: impl fmt::Display) -> TextError {
        TextError::at(self, format!("{cause}; {mend}"))
    }
}

/// The start of a text.
impl Default for Place {
    fn default() -> Self {
        Self { line: 1, column: 1 }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// Why a text cannot be read: the cause and its mend, and the place where there is one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextError {
    message: String,
    place: Option<Place>,
}

impl TextError {
    /// A fault of the text as a whole.
    pub fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            place: None,
        }
    }

    /// A fault at one place.
    pub fn at(place: Place, message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            place: Some(place),
        }
    }

    /// The cause and its mend, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Where the fault is, unless it is one of the text as a whole.
    pub fn place(&self) -> Option<Place> {
        self.place
    }
}

impl fmt::Display for TextError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Some(place) => write!(f, "{place}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for TextError {}
