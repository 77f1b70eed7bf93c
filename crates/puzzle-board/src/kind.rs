//! Kinds of piece, orthodox or fairy. A new named piece is one more row at the end of [`FAIRIES`].

use std::fmt;

use crate::moves::{BISHOP, FERS, KNIGHT, ROOK, WAZIR, leaper, rider};
use crate::{Colour, Leap, Moves, Piece};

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

/// The letter and the name of each kind of chess, in order.
const CHESS: [(char, &str); 6] = [
    ('K', "king"),
    ('Q', "queen"),
    ('R', "rook"),
    ('B', "bishop"),
    ('N', "knight"),
    ('P', "pawn"),
];

static MOVES: [Moves; 6] = [
    Moves::of_sorted(&[WAZIR, FERS]),
    Moves::of_sorted(&[ROOK, BISHOP]),
    Moves::of_sorted(&[ROOK]),
    Moves::of_sorted(&[BISHOP]),
    Moves::of_sorted(&[KNIGHT]),
    Moves::PAWN,
];

/// A kind of piece. Kinds sort as armies are written: K, Q, R, B, N, P, the named fairy pieces, then
/// the defined ones. It is displayed as its name, or its letter if it has none.
///
/// ```
/// use puzzle_board::Kind;
///
/// let amazon = Kind::named("amazon").unwrap();
/// assert_eq!((amazon.letter(), amazon.is_fairy()), ('A', true));
/// assert_eq!(Kind::named("rook"), Some(Kind::Rook));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// K: one step in any direction.
    King,
    /// Q: slides along ranks, files and diagonals.
    Queen,
    /// R: slides along ranks and files.
    Rook,
    /// B: slides along diagonals.
    Bishop,
    /// N: jumps two squares one way and one the other.
    Knight,
    /// P: attacks one step diagonally, upward if white and downward if black.
    Pawn,
    /// Any other, which is [named](Self::named) or [defined](Self::defined).
    Fairy(Fairy),
}

/// The letter and the moves of a [`Kind`] that chess does not have.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fairy {
    /// Its place in [`FAIRIES`], or else the largest number.
    row: u8,
    letter: u8,
    moves: Moves,
}

impl Kind {
    /// The six kinds of chess, in order.
    pub const ALL: [Self; 6] = [
        Self::King,
        Self::Queen,
        Self::Rook,
        Self::Bishop,
        Self::Knight,
        Self::Pawn,
    ];

    /// Every kind that has a name, with each of its names in lower case, the usual one first.
    pub fn all_named() -> impl Iterator<Item = (&'static str, Self)> {
        let fairies = (0..)
            .zip(FAIRIES)
            .flat_map(|(row, (letter, names, leaps))| {
                let (letter, moves) = (letter as u8, Moves::of_sorted(leaps));
                let fairy = Self::Fairy(Fairy { row, letter, moves });
                names.iter().map(move |&name| (name, fairy))
            });
        (CHESS.map(|(_, name)| name).into_iter().zip(Self::ALL)).chain(fairies)
    }

    /// The kind with just this name, in lower case and the singular.
    pub fn named(name: &str) -> Option<Self> {
        Self::all_named().find_map(|(known, named)| (known == name).then_some(named))
    }

    /// The kind of chess with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        let at = CHESS
            .iter()
            .position(|it| it.0 == letter.to_ascii_uppercase());
        at.map(|at| Self::ALL[at])
    }

    /// A kind of one's own. `None` unless `letter` is from A to Z, in either case, and none of
    /// K, Q, R, B, N and P, nor O, which marks an uncovered square on a drawn board.
    pub fn defined(letter: char, moves: Moves) -> Option<Self> {
        let is_taken = Self::from_letter(letter).is_some() || letter.eq_ignore_ascii_case(&'O');
        (letter.is_ascii_alphabetic() && !is_taken).then_some(Self::Fairy(Fairy {
            row: u8::MAX,
            letter: letter.to_ascii_uppercase() as u8,
            moves,
        }))
    }

    /// The named kind that this [defined](Self::defined) one stands for, or else itself. `spelt` is the
    /// kind whose name gave the moves, if a name did.
    pub(crate) fn or_named(self, spelt: Option<Self>) -> Self {
        let by_moves = (Self::all_named().map(|(_, named)| named))
            .filter(|named| matches!(named, Self::Fairy(it) if it.row < KNOWN_BY_MOVES));
        let is_same = |it: &Self| (it.letter(), it.moves()) == (self.letter(), self.moves());
        by_moves.chain(spelt).find(is_same).unwrap_or(self)
    }

    /// Its place in [`ALL`](Self::ALL), or else what makes it a fairy.
    #[inline(always)]
    const fn place(&self) -> Result<usize, &Fairy> {
        Ok(match self {
            Self::King => 0,
            Self::Queen => 1,
            Self::Rook => 2,
            Self::Bishop => 3,
            Self::Knight => 4,
            Self::Pawn => 5,
            Self::Fairy(fairy) => return Err(fairy),
        })
    }

    /// Its place in [`ALL`](Self::ALL), unless it is a fairy piece.
    #[inline(always)]
    pub fn index(&self) -> Option<usize> {
        self.place().ok()
    }

    /// Whether chess does not have it.
    pub const fn is_fairy(&self) -> bool {
        matches!(self, Self::Fairy(_))
    }

    /// The upper-case letter.
    pub fn letter(&self) -> char {
        (self.place()).map_or_else(|fairy| fairy.letter.into(), |at| CHESS[at].0)
    }

    /// The name in lower case. A [defined](Self::defined) kind has none.
    pub fn name(&self) -> Option<&'static str> {
        match self.place() {
            Ok(at) => Some(CHESS[at].1),
            Err(fairy) => Some(FAIRIES.get(usize::from(fairy.row))?.1[0]),
        }
    }

    /// How it attacks.
    #[inline]
    pub fn moves(&self) -> &Moves {
        (self.place()).map_or_else(|fairy| &fairy.moves, |at| &MOVES[at])
    }

    /// The white piece of this kind.
    #[inline]
    pub const fn white(self) -> Piece {
        Piece::new(Colour::White, self)
    }

    /// The black piece of this kind.
    #[inline]
    pub const fn black(self) -> Piece {
        Piece::new(Colour::Black, self)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => f.pad(name),
            None => self.letter().fmt(f),
        }
    }
}

impl fmt::Debug for Fairy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={:?}", char::from(self.letter), self.moves.leaps())
    }
}
