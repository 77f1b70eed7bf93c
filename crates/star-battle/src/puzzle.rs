//! A puzzle, and its lines and regions.

use puzzle_board::{Regions, Size, Square};

/// A square board with as many regions as ranks, and the stars that each rank, file and region holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    regions: Regions,
    stars: usize,
}

/// A rank, a file or a region, by its number from 0. Each holds the same number of stars.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Unit {
    Region(usize),
    Rank(usize),
    File(usize),
}

/// Why regions make no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The board is not square.
    #[error("the grid is {0}, and must be square; is a row or a column missing?")]
    NotSquare(Size),
    /// The board is larger than [`Puzzle::MOST_RANKS`].
    #[error("the grid is {0}, and a star puzzle is at most {most}x{most}", most = Puzzle::MOST_RANKS)]
    TooLarge(Size),
    /// The regions are not as many as the ranks.
    #[error("a {size} grid needs {} regions, and this has {regions}; is a square mistyped?", size.ranks())]
    Regions {
        /// The size of the board.
        size: Size,
        /// The number of regions.
        regions: usize,
    },
    /// The stars are none, or more than [`Puzzle::MOST_STARS`].
    #[error("a region holds from 1 to {most} stars, not {0}", most = Puzzle::MOST_STARS)]
    Stars(usize),
}

impl Puzzle {
    /// The largest side of a board.
    pub const MOST_RANKS: usize = 32;
    /// The most stars in a region. More do not fit the largest board.
    pub const MOST_STARS: usize = 8;

    /// So many `stars` in each rank, file and region.
    pub fn new(regions: Regions, stars: usize) -> Result<Self, PuzzleError> {
        let size = regions.size();
        Self::validate(size, stars)?;
        match regions.len() {
            regions if regions != size.ranks() => Err(PuzzleError::Regions { size, regions }),
            _ => Ok(Self { regions, stars }),
        }
    }

    pub(crate) fn validate(size: Size, stars: usize) -> Result<(), PuzzleError> {
        match size.ranks() {
            ranks if ranks != size.files() => Err(PuzzleError::NotSquare(size)),
            ranks if ranks > Self::MOST_RANKS => Err(PuzzleError::TooLarge(size)),
            _ if !(1..=Self::MOST_STARS).contains(&stars) => Err(PuzzleError::Stars(stars)),
            _ => Ok(()),
        }
    }

    /// The regions. A square that lies in none holds no star.
    pub fn regions(&self) -> &Regions {
        &self.regions
    }

    /// The stars in each rank, file and region.
    pub fn stars(&self) -> usize {
        self.stars
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.regions.size()
    }

    pub(crate) fn side(&self) -> usize {
        self.size().ranks()
    }

    /// The regions, then the ranks and the files.
    pub fn units(&self) -> impl Iterator<Item = Unit> + use<> {
        let all = 0..self.side();
        let lines = all
            .clone()
            .map(Unit::Rank)
            .chain(all.clone().map(Unit::File));
        all.map(Unit::Region).chain(lines)
    }

    /// Whether a square lies in a unit.
    pub fn holds(&self, unit: Unit, square: Square) -> bool {
        match unit {
            Unit::Region(region) => self.regions.of(square) == Some(region),
            Unit::Rank(rank) => square.rank() == rank,
            Unit::File(file) => square.file() == file,
        }
    }
}

/// Squares in the order in which they are told: by file, and then by rank.
pub(crate) fn in_order(squares: impl IntoIterator<Item = Square>) -> Vec<Square> {
    let mut squares = Vec::from_iter(squares);
    squares.sort_by_key(|it| (it.file(), it.rank()));
    squares.dedup();
    squares
}
