//! Sets of squares, as people name them.

mod read;

use std::collections::BTreeSet;
use std::fmt;

use puzzle_text::TextError;

use crate::{Board, Shade, Size, Square};

/// Whether a square of a board of this size belongs to a region.
type Test = fn(Square, Size) -> bool;

const NAMED: [(&str, Test); 5] = [
    ("none", |_, _| false),
    ("light", |square, _| square.shade() == Shade::Light),
    ("dark", |square, _| square.shade() == Shade::Dark),
    ("diagonal", |square, _| square.rank() == square.file()),
    ("rim", |square, size| {
        [0, size.ranks() - 1].contains(&square.rank())
            || [0, size.files() - 1].contains(&square.file())
    }),
];

/// Some squares, named before their board is known. It is read from:
///
/// - a list of squares (`a1,b2`), blocks (`a1:d4`) and the names `light`, `dark`, `rim`, `diagonal`
///   (from a1 upward) and `none`;
/// - or a grid, in which any mark but `.`, `-`, `_` and `0` selects its square.
///
/// [`Notation::region`](crate::Notation::region) also reads pairs of numbers, and one mark among others.
///
/// It is displayed as a list.
///
/// ```
/// use puzzle_board::{Region, Size};
///
/// let size = Size::new(3, 3)?;
/// let squares = "xxx/x.x/xxx".parse::<Region>()?.squares(size)?;
/// assert_eq!(Region::of(size, squares).to_string(), "rim");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    parts: Vec<Part>,
    size: Option<Size>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Part {
    /// By its place in [`NAMED`].
    Named(usize),
    /// The rectangle between two opposite corners.
    Block(Square, Square),
}

impl Part {
    fn holds(self, square: Square, size: Size) -> bool {
        let between = |at: usize, a: usize, b: usize| (a.min(b)..=a.max(b)).contains(&at);
        match self {
            Self::Named(nth) => NAMED[nth].1(square, size),
            Self::Block(a, b) => {
                between(square.rank(), a.rank(), b.rank())
                    && between(square.file(), a.file(), b.file())
            }
        }
    }
}

impl Region {
    /// A short way to name those of `squares` that lie on a board of `size`.
    pub fn of(size: Size, squares: impl IntoIterator<Item = Square>) -> Self {
        let mut left: BTreeSet<_> = squares.into_iter().filter(|&s| size.contains(s)).collect();
        let is_all = |part: &Part| {
            (size.squares()).all(|square| part.holds(square, size) == left.contains(&square))
        };
        let mut parts = Vec::from_iter((0..NAMED.len()).map(Part::Named).find(is_all));
        if !parts.is_empty() {
            left.clear();
        }
        // Each block grows from the first square left: to the right, and then upward.
        while let Some(&first) = left.first() {
            let free = |rank, file| size.square(rank, file).filter(|at| left.contains(at));
            let along = (first.file()..).map_while(|file| free(first.rank(), file));
            let files = first.file()..first.file() + along.count();
            let row = |rank| files.clone().try_fold(first, |_, file| free(rank, file));
            let last = (first.rank()..).map_while(row).last().unwrap_or(first);
            let block = Part::Block(first, last);
            left.retain(|&square| !block.holds(square, size));
            parts.push(block);
        }
        Self { parts, size: None }
    }

    /// The size of the grid that it was read from, which is its board's.
    pub const fn size(&self) -> Option<Size> {
        self.size
    }

    /// The squares, in order, on a board of `size`. None may lie off it.
    pub fn squares(&self, size: Size) -> Result<Vec<Square>, TextError> {
        if let Some(own) = self.size.filter(|own| *own != size) {
            return Err(TextError::new(format!(
                "the grid is {own} but the board is {size}; make them agree"
            )));
        }
        for part in &self.parts {
            if let Part::Block(a, b) = *part {
                let board = Board::new(size);
                (board.require_within(a).and(board.require_within(b)))
                    .map_err(|fault| TextError::new(fault.to_string()))?;
            }
        }
        let is_held = |&square: &Square| self.parts.iter().any(|part| part.holds(square, size));
        Ok(size.squares().filter(is_held).collect())
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |part: &Part| match *part {
            Part::Named(nth) => NAMED[nth].0.to_owned(),
            Part::Block(a, b) if a == b => a.to_string(),
            Part::Block(a, b) => format!("{a}:{b}"),
        };
        f.pad(&self.parts.iter().map(name).collect::<Vec<_>>().join(","))
    }
}
