//! A set of squares of any board.

use std::fmt;

use crate::{Size, Square};

/// Any squares. Those of a [compact](Size::is_compact) board take no allocation, and others a bit each
/// up to the last of their rank.
#[doc(hidden)]
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum SquareMask {
    /// A word for each rank.
    Compact([u32; Size::COMPACT]),
    /// The words of each rank, once some square lies beyond those. No rank or word at an end is empty.
    Wide(Vec<Vec<u32>>),
}

const BITS: usize = u32::BITS as usize;

impl SquareMask {
    /// The set of no squares.
    pub const EMPTY: Self = Self::Compact([0; Size::COMPACT]);

    /// Adds `square`, and tells whether it is new.
    #[inline]
    pub fn insert(&mut self, square: Square) -> bool {
        let word = match self {
            Self::Compact(ranks) if square.rank().max(square.file()) < Size::COMPACT => {
                &mut ranks[square.rank()]
            }
            _ => self.wide_word(square),
        };
        let (old, bit) = (*word, 1 << (square.file() % BITS));
        *word |= bit;
        old & bit == 0
    }

    fn wide_word(&mut self, square: Square) -> &mut u32 {
        if let Self::Compact(_) = self {
            let compact = std::mem::replace(self, Self::Wide(Vec::new()));
            compact.iter().for_each(|square| _ = self.insert(square));
        }
        let Self::Wide(ranks) = self else {
            unreachable!("it has just been widened")
        };
        if square.rank() >= ranks.len() {
            ranks.resize_with(square.rank() + 1, Vec::new);
        }
        let (words, nth) = (&mut ranks[square.rank()], square.file() / BITS);
        if nth >= words.len() {
            words.resize(nth + 1, 0);
        }
        &mut words[nth]
    }

    #[inline]
    fn words(&self, rank: usize) -> Option<&[u32]> {
        match self {
            Self::Compact(ranks) => ranks.get(rank..=rank),
            Self::Wide(ranks) => ranks.get(rank).map(Vec::as_slice),
        }
    }

    /// Whether it holds `square`.
    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        let word = self
            .words(square.rank())
            .and_then(|words| words.get(square.file() / BITS));
        word.is_some_and(|word| word >> (square.file() % BITS) & 1 == 1)
    }

    /// The number of squares.
    pub fn len(&self) -> usize {
        let ones = |words: &[u32]| words.iter().map(|word| word.count_ones() as usize).sum();
        match self {
            Self::Compact(ranks) => ones(ranks),
            Self::Wide(ranks) => ranks.iter().map(|words| ones(words)).sum(),
        }
    }

    /// Whether it holds no square.
    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    /// The squares, in order.
    pub fn iter(&self) -> impl Iterator<Item = Square> + Clone {
        let ranks = (0..).map_while(|rank| self.words(rank)).enumerate();
        let words = ranks.flat_map(|(rank, words)| {
            words
                .iter()
                .enumerate()
                .map(move |(nth, &word)| (rank, nth, word))
        });
        words.flat_map(|(rank, nth, mut word)| {
            std::iter::from_fn(move || {
                let lowest = (word != 0).then(|| word.trailing_zeros() as usize)?;
                word &= word - 1;
                Square::new(rank, BITS * nth + lowest)
            })
        })
    }
}

impl Default for SquareMask {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl FromIterator<Square> for SquareMask {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        let mut mask = Self::EMPTY;
        squares
            .into_iter()
            .for_each(|square| _ = mask.insert(square));
        mask
    }
}

impl fmt::Debug for SquareMask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
