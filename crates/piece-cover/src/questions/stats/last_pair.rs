//! How many squares two more pieces leave uncovered, on a board of one word.
//!
//! A new piece takes from each sliding piece just the squares behind it. So what a slider keeps
//! beside two new pieces is what it keeps beside each, and those sets are worked out once for all
//! pairs. The rest is a pass over words without a branch, which the compiler turns into vector code.

use std::array;

use puzzle_board::{Leap, SquareSet, Topology};

use crate::model::troop::TroopId;
use crate::tables::candidate::Candidate;
use crate::tables::control::Control;
use crate::tables::puzzle::{PuzzleTables, Remaining};

/// One word for each square of a new piece. No vector of them straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([u64; 64]);

impl Default for Row {
    fn default() -> Self {
        Self([0; 64])
    }
}

/// The squares that are worked on together.
const LANES: usize = 16;

/// Placements by the squares uncovered. Each lane has its own, so that no sum waits for the last.
pub(super) type Totals = [[u64; 65]; LANES];

/// The tables for the troop of the second piece.
pub(super) struct Shadows {
    troop: TroopId,
    /// What the second piece controls if nothing is in its way.
    control: Row,
    /// By the square of a sliding piece, what a new piece hides from it.
    cast: Vec<Row>,
    /// By the square of a piece, what it hides from a new one.
    suffered: Vec<Row>,
}

/// What the pieces that stand leave to any pair.
#[derive(Default)]
pub(super) struct Standing {
    /// The squares that only sliding pieces control, or none.
    unsteady: u64,
    /// What the second piece controls among them.
    own: Row,
    /// What each sliding piece keeps beside a new piece.
    kept: Vec<Row>,
}

impl Shadows {
    /// The tables, if the board has one word, and what a piece hides from another is just what it
    /// would hide from a queen: every ride slides, and no leap passes over a square of those lines.
    pub(super) fn new<const W: usize>(tables: &PuzzleTables<W>, troop: TroopId) -> Option<Self> {
        let passes_over = |leap: &Leap| {
            let (short, long) = leap.distances();
            long > 1 && (short == 0 || short == long)
        };
        let mut leaps = (tables.troops.iter()).flat_map(|troop| troop.piece.kind.moves().leaps());
        let is_flat = tables.board.topology() == Topology::Flat;
        let hides_as_in_chess =
            is_flat && !tables.attacks.has_listed_rides() && !leaps.any(passes_over);
        if W > 1 || tables.attacks.has_blocking && !hides_as_in_chess {
            return None;
        }
        let behind = |from, blocker| match tables.attacks.has_blocking {
            true => tables.attacks.board.behind(from, blocker).0[0],
            false => 0,
        };
        let table = |word: &dyn Fn(usize, usize) -> u64| {
            Vec::from_iter((0..64).map(|at| Row(array::from_fn(|new| word(at, new)))))
        };
        let cast = table(&behind);
        Some(Self {
            troop,
            control: Row(array::from_fn(|new| tables.control(troop, new).0[0])),
            suffered: table(&|blocker, new| cast[new].0[blocker]),
            cast,
        })
    }

    /// Makes `standing` that of the pieces on `occupied`.
    #[inline(always)]
    pub(super) fn prepare<const W: usize>(
        &self,
        tables: &PuzzleTables<W>,
        control: &Control<W>,
        occupied: SquareSet<W>,
        standing: &mut Standing,
    ) {
        standing.unsteady = (tables.targets - control.steady).0[0];
        standing.own = self.control;
        for blocker in occupied {
            for (own, hidden) in standing.own.0.iter_mut().zip(&self.suffered[blocker].0) {
                *own &= !hidden;
            }
        }
        let sliders = control.straight | control.diagonal;
        standing.kept.resize(sliders.len(), Row::default());
        for (kept, from) in standing.kept.iter_mut().zip(sliders) {
            let attacked = control.slid_from(tables, from, occupied).0[0];
            for (kept, hidden) in kept.0.iter_mut().zip(&self.cast[from].0) {
                *kept = attacked & !hidden;
            }
        }
    }

    /// Adds `weight` to `totals`, by the number of squares uncovered, for each way to place the
    /// last piece of `remaining` after `first`. `standing` is that of the pieces in `remaining`.
    #[inline(always)]
    pub(super) fn tally<const W: usize>(
        &self,
        tables: &PuzzleTables<W>,
        (remaining, standing): (&Remaining<W>, &Standing),
        first: Candidate,
        weight: u64,
        totals: &mut Totals,
    ) {
        let at = first.square() % 64;
        let (cast, suffered) = (&self.cast[at].0, &self.suffered[at].0);
        let mut own = tables.control(first.troop(), at).0[0];
        for blocker in remaining.occupied {
            own &= !cast[blocker % 64];
        }
        let seconds = tables.allowed_after(remaining, first, self.troop).0[0];

        let Row(row) = &mut Row::default();
        let skipped = seconds.trailing_zeros() as usize / LANES;
        for group in skipped..64 / LANES {
            let mut uncovered = [standing.unsteady; LANES];
            for (lane, uncovered) in uncovered.iter_mut().enumerate() {
                let second = LANES * group + lane;
                *uncovered &= !(own & !cast[second] | standing.own.0[second] & !suffered[second]);
            }
            for Row(kept) in &standing.kept {
                for (lane, uncovered) in uncovered.iter_mut().enumerate() {
                    *uncovered &= !(kept[at] & kept[LANES * group + lane]);
                }
            }
            row[LANES * group..][..LANES].copy_from_slice(&uncovered);
        }
        // Most squares are allowed, so it is quicker to count them all and take the others back.
        for group in &row.as_chunks::<LANES>().0[skipped..] {
            for (lane, uncovered) in group.iter().enumerate() {
                totals[lane][uncovered.count_ones() as usize] += weight;
            }
        }
        for second in SquareSet([!seconds]) - SquareSet::below(LANES * skipped) {
            totals[second % LANES][row[second].count_ones() as usize] -= weight;
        }
    }
}
