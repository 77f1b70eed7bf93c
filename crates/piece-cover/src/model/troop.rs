//! The pieces to place, as the engines know them: by the number of their troop.

use puzzle_board::{Piece, Square};

/// The most troops in one puzzle: every kind of chess piece on both sides.
pub(crate) const MOST_TROOPS: usize = 12;

/// So many interchangeable pieces that are to be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Troop {
    pub(crate) piece: Piece,
    pub(crate) count: usize,
}

/// The place of a troop among those of its puzzle: White's first, and then by type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct TroopId(u8);

impl TroopId {
    /// The only troop of an army of one type.
    pub(crate) const FIRST: Self = Self(0);

    #[inline(always)]
    pub(crate) const fn new(index: usize) -> Self {
        debug_assert!(index < MOST_TROOPS);
        Self(index as u8)
    }

    /// The minimum changes nothing, and spares the bounds checks of arrays of [`MOST_TROOPS`].
    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0).min(MOST_TROOPS - 1)
    }
}

/// A piece of the army on its square.
pub(crate) type Placed = (Square, TroopId);
