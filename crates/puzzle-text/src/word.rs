//! Text cut into lines and words that remember where they stood.

use crate::{Entry, Place, Shape, TextError, check_length};

/// A piece of a text, and where it begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word<'a> {
    /// The characters.
    pub text: &'a str,
    /// The place of the first of them.
    pub place: Place,
}

/// The one character of a word, not counting a mark that only chooses how it is drawn.
pub fn symbol(word: &str) -> Option<char> {
    word.trim_end_matches(is_selector).parse().ok()
}

fn is_selector(c: char) -> bool {
    matches!(c, '\u{fe0e}' | '\u{fe0f}')
}

/// The words of a list such as `Qa1, Qb2` or `["a4-b3", "e1-d2"]`.
///
/// White space, commas, semicolons, quotes and square brackets part words and belong to none.
pub fn words(text: &str) -> Result<Vec<Word<'_>>, TextError> {
    Ok(lines(text)?.into_iter().flat_map(Word::words).collect())
}

/// A text without the white space, and any byte-order mark, at its ends.
pub fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// The lines of a text, whether they end in LF, CRLF or CR, without the fences of Markdown.
pub fn lines(text: &str) -> Result<Vec<Word<'_>>, TextError> {
    check_length(text.len())?;
    let lines = (text.trim_start_matches('\u{feff}').split('\n'))
        .flat_map(|line| line.trim_end_matches('\r').split('\r'))
        .zip(1..)
        .filter(|(text, _)| !is_fence(text))
        .map(|(text, line)| Word {
            text,
            place: Place { line, column: 1 },
        });
    Ok(lines.collect())
}

pub(crate) fn is_fence(line: &str) -> bool {
    let language = trim(line).strip_prefix("```");
    language.is_some_and(|name| name.chars().all(|c| c.is_ascii_lowercase()))
}

/// White space, and the characters that show as nothing.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{feff}')
}

pub(crate) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
}

impl<'a> Word<'a> {
    /// The [`words`] of this piece of text.
    pub fn words(self) -> impl Iterator<Item = Self> {
        self.split(|c| is_space(c) || is_quote(c) || matches!(c, ',' | ';' | '[' | ']'))
            .filter(|word| !word.text.is_empty())
    }

    /// This word as a line that can be kept.
    pub fn entry(self) -> Entry {
        let (shape, text, place) = (Shape::Line, self.text.to_owned(), self.place);
        Entry { shape, text, place }
    }

    /// What stands before the byte `at`, and what stands from there on.
    ///
    /// # Panics
    ///
    /// As [`str::split_at`] does.
    pub fn split_at(self, at: usize) -> (Self, Self) {
        let (mut head, mut tail) = (self, self);
        (head.text, tail.text) = self.text.split_at(at);
        tail.place.column += head.text.chars().count();
        (head, tail)
    }

    /// The parts between separators, the empty ones too.
    pub fn split(self, separator: impl Fn(char) -> bool) -> impl Iterator<Item = Self> {
        let mut place = self.place;
        self.text.split(separator).map(move |text| {
            let part = Self { text, place };
            place.column += text.chars().count() + 1;
            part
        })
    }

    /// The parts between spaces and quotes.
    pub(crate) fn unspaced(self) -> impl Iterator<Item = Self> {
        self.split(|c| is_space(c) || is_quote(c))
            .filter(|word| !word.text.is_empty())
    }

    /// Each character alone, but for those that only choose how the one before is drawn.
    pub fn characters(self) -> impl Iterator<Item = Self> {
        let mut rest = self;
        let all = self.text.chars().map(move |c| {
            let (own, after) = rest.split_at(c.len_utf8());
            rest = after;
            own
        });
        all.filter(|it| !it.text.starts_with(is_selector))
    }

    /// Whether it has more than one of those characters.
    pub(crate) fn is_long(&self) -> bool {
        self.characters().nth(1).is_some()
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.text.is_empty()
    }
}
