//! The size and shape of a board.

use std::fmt;

use crate::{Square, SquareMask, Symmetry};

/// Why a board or a position cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A side is 0, or longer than [`Size::LIMIT`].
    #[error("a board cannot be {ranks}x{files}: sizes run from 1x1 to 1024x1024, such as 8 or 4x5")]
    Size {
        /// The ranks asked for.
        ranks: usize,
        /// The files asked for.
        files: usize,
    },
    /// The square lies outside the board.
    #[error("{square} is off the {size} board, whose squares run from a1 to {}", size.last())]
    OffBoard {
        /// The square.
        square: Square,
        /// The size of the board.
        size: Size,
    },
    /// The square is a wall.
    #[error("{0} is a wall, and nothing can stand on a wall")]
    OnWall(Square),
    /// The square already holds a piece.
    #[error("two pieces stand on {0}; a square holds one")]
    Occupied(Square),
    /// Only the plain chessboard can be converted.
    #[error("only a flat 8x8 board, without walls or fairy pieces, is a chessboard")]
    NoChessboard,
}

/// The ranks and files of a board. It is displayed as `4x5`: four ranks, five files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    ranks: u16,
    files: u16,
}

impl Size {
    /// The most ranks, and the most files.
    pub const LIMIT: usize = 1024;

    /// The longest side of a board whose ranks each fit a word, as the quickest searches need.
    pub const COMPACT: usize = 32;

    /// The 8×8 chessboard.
    pub const CHESS: Self = Self { ranks: 8, files: 8 };

    /// The size with so many ranks and files, each from 1 to [`LIMIT`](Self::LIMIT).
    pub fn new(ranks: usize, files: usize) -> Result<Self, BoardError> {
        let allowed = 1..=Self::LIMIT;
        if allowed.contains(&ranks) && allowed.contains(&files) {
            Ok(Self {
                ranks: ranks as u16,
                files: files as u16,
            })
        } else {
            Err(BoardError::Size { ranks, files })
        }
    }

    /// The number of ranks, or rows.
    pub const fn ranks(self) -> usize {
        self.ranks as usize
    }

    /// The number of files, or columns.
    pub const fn files(self) -> usize {
        self.files as usize
    }

    /// The number of squares.
    pub const fn area(self) -> usize {
        self.ranks() * self.files()
    }

    /// The place of one of its squares among [all of them](Self::squares).
    pub const fn index(self, square: Square) -> usize {
        square.rank() * self.files() + square.file()
    }

    /// Whether no side is longer than [`COMPACT`](Self::COMPACT).
    pub const fn is_compact(self) -> bool {
        self.ranks() <= Self::COMPACT && self.files() <= Self::COMPACT
    }

    /// Whether `square` lies within this size.
    pub const fn contains(self, square: Square) -> bool {
        square.rank() < self.ranks() && square.file() < self.files()
    }

    /// The square on this rank and file, both counted from 0, if it lies within this size.
    pub fn square(self, rank: usize, file: usize) -> Option<Square> {
        Square::new(rank, file).filter(|&square| self.contains(square))
    }

    /// Every square, in order: a1, b1, and so on.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        (0..self.ranks())
            .flat_map(move |rank| (0..self.files()).filter_map(move |file| Square::new(rank, file)))
    }

    /// The size with ranks and files exchanged.
    pub(crate) const fn transposed(self) -> Self {
        Self {
            ranks: self.files,
            files: self.ranks,
        }
    }

    fn last(self) -> Square {
        Square::new(self.ranks() - 1, self.files() - 1).expect("a size is within the limit")
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::CHESS
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.ranks, self.files)
    }
}

/// An empty board: a size and its walls. The default is the chessboard.
///
/// A wall is not a square. Nothing stands on it, it stops a sliding piece, and a knight jumps it.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    walls: SquareMask,
}

impl Board {
    /// A board without walls.
    pub const fn new(size: Size) -> Self {
        Self {
            size,
            walls: SquareMask::EMPTY,
        }
    }

    /// This board with more walls.
    pub fn with_walls(
        mut self,
        walls: impl IntoIterator<Item = Square>,
    ) -> Result<Self, BoardError> {
        for square in walls {
            self.require_within(square)?;
            self.walls.insert(square);
        }
        Ok(self)
    }

    /// The size.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// Whether `square` is a wall.
    #[inline]
    pub fn is_wall(&self, square: Square) -> bool {
        self.walls.contains(square)
    }

    /// Whether there is any wall.
    pub fn has_walls(&self) -> bool {
        !self.walls.is_empty()
    }

    /// Whether `square` is on the board and no wall.
    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        self.size.contains(square) && !self.is_wall(square)
    }

    /// The squares that are no walls, in order.
    pub fn squares(&self) -> impl Iterator<Item = Square> + Clone + use<> {
        let board = self.clone();
        self.size.squares().filter(move |&s| !board.is_wall(s))
    }

    /// The walls, in order.
    pub fn walls(&self) -> impl Iterator<Item = Square> + Clone + use<> {
        Vec::from_iter(self.walls.iter()).into_iter()
    }

    /// The symmetries that map this board, walls included, to itself. The identity is first.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        (Symmetry::ALL.into_iter())
            .filter(|&symmetry| self.mapped(symmetry) == *self)
            .collect()
    }

    /// The image of this board under `symmetry`.
    #[must_use]
    pub fn mapped(&self, symmetry: Symmetry) -> Self {
        let walls = self.walls().map(|wall| symmetry.square(self.size, wall));
        Self::new(symmetry.size(self.size))
            .with_walls(walls)
            .expect("a symmetry keeps squares on the board")
    }

    /// Refuses a square on which nothing can stand.
    pub(crate) fn require_square(&self, square: Square) -> Result<(), BoardError> {
        self.require_within(square)?;
        (!self.is_wall(square))
            .then_some(())
            .ok_or(BoardError::OnWall(square))
    }

    pub(crate) fn require_within(&self, square: Square) -> Result<(), BoardError> {
        let size = self.size;
        (size.contains(square).then_some(())).ok_or(BoardError::OffBoard { square, size })
    }
}

impl From<Size> for Board {
    fn from(size: Size) -> Self {
        Self::new(size)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let walls: Vec<_> = self.walls().collect();
        write!(f, "Board({}, walls {walls:?})", self.size)
    }
}
