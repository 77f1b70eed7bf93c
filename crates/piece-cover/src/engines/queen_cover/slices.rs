//! Cuts the slowest frames of guarded queens into slices, since one can outlast several shards.
//!
//! Those are the frames with *regular* rows, such as every second one, which cross a copy of
//! themselves on hardly more diagonals than the rim calls for. Their time goes into placing the
//! grids on the board. So each slice lists the grids again, and tries its share of the queens' rows.
//! Any test of regularity would be correct, but stored shards depend on this one.

/// One of several slices of a frame, from 0.
#[derive(Clone, Copy)]
pub(super) struct Slice {
    pub(super) index: usize,
    pub(super) of: usize,
}

impl Slice {
    pub(super) const WHOLE: Self = Self { index: 0, of: 1 };

    /// What this slice is in a frame with these rows: the first takes all of one that is not cut.
    #[inline(always)]
    pub(super) fn in_frame(self, rows: u64) -> Option<Self> {
        if self.of == 1 || is_regular(rows) {
            Some(self)
        } else {
            (self.index == 0).then_some(Self::WHOLE)
        }
    }

    /// Keeps its share of `items`.
    pub(super) fn retain<T>(self, items: &mut Vec<T>) {
        let mut turns = (0..self.of).cycle();
        items.retain(|_| turns.next() == Some(self.index));
    }
}

/// Whether the crossings of `rows` with the same columns, matched greedily from the outside in, need
/// fewer than two diagonals a row.
#[inline(always)]
fn is_regular(rows: u64) -> bool {
    let width = rows.ilog2();
    let (mut falling, mut rising, mut left) = (0u64, 0u64, rows);
    while left != 0 {
        let (low, high) = (left.trailing_zeros(), left.ilog2());
        let x = if low <= width - high { low } else { high };
        let fresh = rows & !(falling >> x) & !(rising >> (width - x));
        falling |= fresh << x;
        rising |= fresh << (width - x);
        left ^= 1 << x;
        if falling.count_ones() >= 2 * rows.count_ones() {
            return false;
        }
    }
    true
}
