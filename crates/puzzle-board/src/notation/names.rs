//! Squares, sizes, kinds and colours, read by name.

use std::str::FromStr;

pub(crate) use puzzle_text::symbol;
use puzzle_text::{TextError, did_you_mean, quote, trim};

use crate::{Colour, Kind, Legend, Piece, Size, Square};

/// The piece that a figurine stands for.
pub(crate) fn figurine(symbol: char) -> Option<Piece> {
    let at = u32::from(symbol).checked_sub('♔'.into())? as usize;
    Some(Piece::new(*Colour::ALL.get(at / 6)?, Kind::ALL[at % 6]))
}

/// Whether a symbol of a grid is an empty square.
pub(crate) fn is_empty(symbol: char) -> bool {
    matches!(symbol, '.' | '-' | '_' | '·' | '–' | '⭘')
}

/// Every name of a piece.
pub(crate) fn all() -> impl Iterator<Item = &'static str> {
    Kind::all_named().map(|(name, _)| name)
}

/// The type with this name, singular or plural, in either case, however its words are joined.
pub(crate) fn named(word: &str) -> Option<Kind> {
    let word = word.to_lowercase().replace("ferz", "fers");
    let word = word.replace([' ', '-', '_'], "");
    let is_meant = |name: &str| {
        word.strip_prefix(&name.replace('-', ""))
            .is_some_and(|end| ["", plural_ending(name)].contains(&end))
    };
    Kind::all_named().find_map(|(name, named)| is_meant(name).then_some(named))
}

fn plural_ending(name: &str) -> &'static str {
    if name.ends_with('s') { "es" } else { "s" }
}

impl Kind {
    /// A remark to put after a word that is no piece, or nothing if no piece is near.
    #[doc(hidden)]
    pub fn suggestion(word: &str) -> String {
        let letter = symbol(word).map(|letter| letter.to_ascii_uppercase());
        match Self::all_named().find(|(_, named)| Some(named.letter()) == letter) {
            Some((name, _)) => format!(" (did you mean '{name}'?)"),
            None => did_you_mean(word.strip_suffix(['s', 'S']).unwrap_or(word), all()),
        }
    }

    /// The name in the plural, such as `empresses`, or `X pieces` for a kind that has none.
    pub fn plural(&self) -> String {
        match self.name() {
            Some(name) => format!("{name}{}", plural_ending(name)),
            None => format!("{} pieces", self.letter()),
        }
    }
}

/// Reads a name, or an orthodox letter or figurine. [`Legend::kind`] also reads fairy letters.
impl FromStr for Kind {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        Legend::new().kind(text)
    }
}

pub(crate) fn size(ranks: usize, files: usize) -> Result<Size, TextError> {
    Size::new(ranks, files).map_err(|fault| TextError::new(fault.to_string()))
}

/// Reads a name such as `d6`, in either case.
impl FromStr for Square {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        let indices = puzzle_text::square_indices(trim(text));
        (indices.and_then(|(file, rank)| Self::new(rank, file))).ok_or_else(|| {
            TextError::new(format!(
                "{} is not a square; write a file and a rank, such as a1 or, past file z, aa30",
                quote(text)
            ))
        })
    }
}

/// Reads `8`, `4x5`, `4×5` or `4 x 5`: the ranks, then the files.
impl FromStr for Size {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        let (ranks, files) = puzzle_text::read_size(text)?;
        size(ranks, files)
    }
}

/// Reads `white`, `black`, `w` or `b`, in either case.
impl FromStr for Colour {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        match trim(text).to_lowercase().as_str() {
            "white" | "w" => Ok(Self::White),
            "black" | "b" => Ok(Self::Black),
            word => Err(TextError::new(format!(
                "{} is not a colour{}; write white or black",
                quote(text),
                did_you_mean(word, ["white", "black"])
            ))),
        }
    }
}
