//! Types of piece, orthodox or fairy. A new named piece is one more row at the end of [`FAIRIES`].

use std::fmt;

use crate::moves::{BISHOP, FERS, KNIGHT, ROOK, WAZIR, leaper, rider};
use crate::{Colour, Direction, Kind, Leap, Moves, Piece};

/// The letter, the names and the leaps (in order) of each named fairy piece. The order of the rows is
/// that of an army, on which stored counts depend.
const FAIRIES: [(char, &[&str], &[Leap]); 12] = [
    ('A', &["amazon", "superqueen"], &[ROOK, BISHOP, KNIGHT]),
    ('E', &["empress", "chancellor"], &[ROOK, KNIGHT]),
    ('S', &["princess", "archbishop"], &[BISHOP, KNIGHT]),
    ('D', &["dragon", "dragon-king"], &[ROOK, FERS]),
    ('H', &["nightrider"], &[rider(1, 2)]),
    ('V', &["wazir"], &[WAZIR]),
    ('F', &["fers"], &[FERS]),
    ('C', &["camel"], &[leaper(1, 3)]),
    ('Z', &["zebra"], &[leaper(2, 3)]),
    ('G', &["giraffe"], &[leaper(1, 4)]),
    ('T', &["antelope"], &[leaper(3, 4)]),
    ('M', &["dragon-horse"], &[WAZIR, BISHOP]),
];

/// So many of [`FAIRIES`] are also what their letter and moves define, as in `A=QN`. A later one is
/// not: a checkpoint may be older than its name, and hold `M=BW` as a piece of one's own.
const KNOWN_BY_MOVES: u8 = 11;

/// Where a type comes from. Types sort by this first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Origin {
    Orthodox(Kind),
    /// By its place in [`FAIRIES`].
    Named(u8),
    Defined,
}

/// A type of piece: a letter and its [`Moves`]. Each [`Kind`] is one.
///
/// Types sort as armies are written: K, Q, R, B, N, P, the named fairy pieces, then the defined ones.
///
/// ```
/// use puzzle_board::{Kind, PieceType};
///
/// let amazon = PieceType::named("amazon").unwrap();
/// assert_eq!((amazon.letter(), amazon.kind()), ('A', None));
/// assert_eq!(PieceType::named("rook"), Some(Kind::Rook.into()));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceType {
    origin: Origin,
    letter: u8,
    moves: Moves,
}

impl PieceType {
    /// Every type that has a name, with each of its names in lower case, the usual one first.
    pub fn all_named() -> impl Iterator<Item = (&'static str, Self)> {
        let orthodox = Kind::ALL.map(|kind| (kind.name(), Self::from(kind)));
        let fairies = (0..)
            .zip(FAIRIES)
            .flat_map(|(nth, (letter, names, leaps))| {
                let fairy = Self {
                    origin: Origin::Named(nth),
                    letter: letter as u8,
                    moves: Moves::of_sorted(leaps),
                };
                names.iter().map(move |&name| (name, fairy))
            });
        orthodox.into_iter().chain(fairies)
    }

    /// The type with just this name, in lower case and the singular.
    pub fn named(name: &str) -> Option<Self> {
        Self::all_named().find_map(|(known, named)| (known == name).then_some(named))
    }

    /// A type of one's own. `None` unless `letter` is from A to Z, in either case, and none of
    /// K, Q, R, B, N and P, nor O, which marks an uncovered square on a drawn board.
    pub fn defined(letter: char, moves: Moves) -> Option<Self> {
        let is_taken = Kind::from_letter(letter).is_some() || letter.eq_ignore_ascii_case(&'O');
        (letter.is_ascii_alphabetic() && !is_taken).then_some(Self {
            origin: Origin::Defined,
            letter: letter.to_ascii_uppercase() as u8,
            moves,
        })
    }

    /// The named type that this [defined](Self::defined) one stands for, or else itself. `spelt` is the
    /// type whose name gave the moves, if a name did.
    pub(crate) fn or_named(self, spelt: Option<Self>) -> Self {
        let by_moves = (Self::all_named().map(|(_, named)| named))
            .filter(|named| named.origin < Origin::Named(KNOWN_BY_MOVES));
        let is_same = |named: &Self| (named.letter, named.moves) == (self.letter, self.moves);
        by_moves.chain(spelt).find(is_same).unwrap_or(self)
    }

    /// The upper-case letter.
    pub const fn letter(&self) -> char {
        self.letter as char
    }

    /// The name in lower case. A [defined](Self::defined) type has none.
    pub const fn name(&self) -> Option<&'static str> {
        match self.origin {
            Origin::Orthodox(kind) => Some(kind.name()),
            Origin::Named(nth) => Some(FAIRIES[nth as usize].1[0]),
            Origin::Defined => None,
        }
    }

    /// The kind, if it is one of the six of chess.
    pub const fn kind(&self) -> Option<Kind> {
        match self.origin {
            Origin::Orthodox(kind) => Some(kind),
            Origin::Named(_) | Origin::Defined => None,
        }
    }

    /// How it attacks.
    pub const fn moves(&self) -> &Moves {
        &self.moves
    }

    /// The white unit of this type.
    pub const fn white(self) -> Unit {
        Unit::new(Colour::White, self)
    }

    /// The black unit of this type.
    pub const fn black(self) -> Unit {
        Unit::new(Colour::Black, self)
    }
}

impl From<Kind> for PieceType {
    fn from(kind: Kind) -> Self {
        Self {
            origin: Origin::Orthodox(kind),
            letter: kind.letter() as u8,
            moves: kind.into(),
        }
    }
}

/// Writes the name, or the letter of a type that has none.
impl fmt::Display for PieceType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => f.pad(name),
            None => self.letter().fmt(f),
        }
    }
}

impl fmt::Debug for PieceType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => f.write_str(name),
            None => write!(f, "{}={:?}", self.letter(), self.moves.leaps()),
        }
    }
}

/// A piece of one colour and any type, as problemists call it. Each [`Piece`] is one. It is displayed
/// as its letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Unit {
    /// Its colour.
    pub colour: Colour,
    /// Its type.
    pub piece_type: PieceType,
}

impl Unit {
    /// The unit of this colour and type.
    pub const fn new(colour: Colour, piece_type: PieceType) -> Self {
        Self { colour, piece_type }
    }

    /// The letter: upper case for white, lower case for black.
    pub const fn letter(&self) -> char {
        match self.colour {
            Colour::White => self.piece_type.letter(),
            Colour::Black => self.piece_type.letter().to_ascii_lowercase(),
        }
    }

    /// The piece, if it is an orthodox one.
    pub fn piece(&self) -> Option<Piece> {
        Some(Piece::new(self.colour, self.piece_type.kind()?))
    }

    /// The directions in which it attacks.
    pub fn directions(&self) -> impl Iterator<Item = Direction> + Clone + use<> {
        self.piece_type.moves.directions(self.colour)
    }
}

impl From<Piece> for Unit {
    fn from(piece: Piece) -> Self {
        Self::new(piece.colour, piece.kind.into())
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.letter())
    }
}
