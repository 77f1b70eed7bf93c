//! A board divided into regions, as in Star Battle.

mod read;
mod tint;

use std::collections::HashMap;
use std::fmt;
use std::hash::Hash;

pub use self::tint::Tint;
use crate::{Size, Square, Symmetry};

const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// A board whose squares each lie in one region, or in none. A region need not be connected.
///
/// Regions are numbered from 0 as they first appear, left to right and top to bottom. They are displayed
/// as letters, with the rows joined by `/`, or as numbers if there are more than 52.
///
/// ```
/// let regions: puzzle_board::Regions = "7 7 2\n7 . 2".parse()?;
/// assert_eq!(regions.to_string(), "AAB/A.B");
/// assert_eq!((regions.len(), regions.of("c1".parse()?)), (2, Some(1)));
/// # Ok::<(), puzzle_board::TextError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Regions {
    size: Size,
    /// The region of each square, with the top row first.
    cells: Vec<Option<u32>>,
    /// The colour of each region, if it has one.
    tints: Vec<Option<Tint>>,
}

impl Regions {
    /// Squares for which `mark` is equal make a region.
    pub fn new<M: Eq + Hash>(size: Size, mark: impl Fn(Square) -> Option<M>) -> Self {
        let mut numbers = HashMap::new();
        let mut number = |mark: M| {
            let next = numbers.len() as u32;
            *numbers.entry(mark).or_insert(next)
        };
        let cells = Vec::from_iter(from_the_top(size).map(|it| mark(it).map(&mut number)));
        let tints = vec![None; numbers.len()];
        Self { size, cells, tints }
    }

    /// Gives the regions colours, in order.
    #[must_use]
    pub fn tinted(mut self, tints: impl IntoIterator<Item = Option<Tint>>) -> Self {
        (self.tints.iter_mut().zip(tints)).for_each(|(own, tint)| *own = tint);
        self
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of regions.
    pub fn len(&self) -> usize {
        self.tints.len()
    }

    /// Whether no square lies in a region.
    pub fn is_empty(&self) -> bool {
        self.tints.is_empty()
    }

    /// The region of a square.
    pub fn of(&self, square: Square) -> Option<usize> {
        self.size.contains(square).then_some(())?;
        let row = self.size.ranks() - 1 - square.rank();
        Some(self.cells[row * self.size.files() + square.file()]? as usize)
    }

    /// The squares of a region, from a1.
    pub fn squares(&self, region: usize) -> impl Iterator<Item = Square> {
        (self.size.squares()).filter(move |&square| self.of(square) == Some(region))
    }

    /// The letter of a region, or its number from 1.
    pub fn label(&self, region: usize) -> String {
        (self.letter(region)).map_or_else(|| (region + 1).to_string(), String::from)
    }

    /// The letter of a region, if there are enough for all.
    fn letter(&self, region: usize) -> Option<char> {
        let letter = LETTERS.get(region).filter(|_| self.len() <= LETTERS.len());
        letter.map(|&it| it.into())
    }

    /// The colour of a region, if it was given one.
    pub fn tint(&self, region: usize) -> Option<&Tint> {
        self.tints[region].as_ref()
    }

    /// The name of a region's colour, if no other has that name.
    pub fn colour_name(&self, region: usize) -> Option<&str> {
        let name = &self.tint(region)?.name;
        let alike = self.tints.iter().flatten().filter(|it| it.name == *name);
        (alike.count() == 1).then_some(name)
    }

    /// The same regions turned or mirrored, without their colours.
    #[must_use]
    pub fn mapped(&self, symmetry: Symmetry) -> Self {
        let size = symmetry.size(self.size);
        Self::new(size, |it| self.of(symmetry.inverse().square(size, it)))
    }
}

/// The squares in the order in which they are written.
fn from_the_top(size: Size) -> impl Iterator<Item = Square> {
    let rank = move |rank| (0..size.files()).filter_map(move |file| size.square(rank, file));
    (0..size.ranks()).rev().flat_map(rank)
}

impl fmt::Display for Regions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(2 * self.cells.len());
        for row in self.cells.chunks(self.size.files()) {
            text.extend((!text.is_empty()).then_some('/'));
            for (file, cell) in row.iter().enumerate() {
                text.extend((file > 0 && self.len() > LETTERS.len()).then_some(','));
                match cell.map(|it| self.letter(it as usize).ok_or(it + 1)) {
                    None => text.push('.'),
                    Some(Ok(letter)) => text.push(letter),
                    Some(Err(number)) => text += &number.to_string(),
                }
            }
        }
        f.pad(&text)
    }
}
