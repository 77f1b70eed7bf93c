//! Pieces and their colours.

use std::fmt;
use std::ops::Not;

use crate::{Direction, Kind};

/// The colour of a piece. `!colour` is the other one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Colour {
    /// Written in upper case.
    White,
    /// Written in lower case.
    Black,
}

impl Colour {
    /// Both colours, white first.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];
}

impl Not for Colour {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::White => "white",
            Self::Black => "black",
        })
    }
}

/// A piece of one colour. It is displayed as its letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    /// Its colour.
    pub colour: Colour,
    /// Its kind.
    pub kind: Kind,
}

impl Piece {
    /// The piece of this colour and kind.
    #[inline]
    pub const fn new(colour: Colour, kind: Kind) -> Self {
        Self { colour, kind }
    }

    /// The letter: upper case for white, lower case for black.
    pub fn letter(&self) -> char {
        match self.colour {
            Colour::White => self.kind.letter(),
            Colour::Black => self.kind.letter().to_ascii_lowercase(),
        }
    }

    /// The directions in which it attacks.
    pub fn directions(&self) -> impl Iterator<Item = Direction> + Clone + use<> {
        self.kind.moves().directions(self.colour)
    }

    /// The piece of chess with this letter.
    pub fn from_letter(letter: char) -> Option<Self> {
        let kind = Kind::from_letter(letter)?;
        Some(if letter.is_ascii_uppercase() {
            kind.white()
        } else {
            kind.black()
        })
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.letter())
    }
}
