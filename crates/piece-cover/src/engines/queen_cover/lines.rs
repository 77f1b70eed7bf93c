//! Step 1: the patterns of the empty rows and columns.
//!
//! The rows come first, all at once, with the outermost columns. Each row crosses those two
//! columns on diagonals of its own, so the matching starts near its limit, and few further
//! columns fit. More columns only add crossings, so a column that does not fit a grid fits none
//! that grows from it.
//!
//! Of the grids that the board's symmetries map to each other, exactly one is visited:
//!
//! - The rows span no more than the columns. On a rectangle the board is searched a second
//!   time, turned over, for the grids whose rows span more.
//! - The rows, read as a binary number, are no less than their reverse.
//! - While the columns are their own mirror image, a column and its image are decided together,
//!   and of the two ways to take just one, only one is tried.
//! - On a square, where both spans are equal, neither the columns nor their reverse exceed the rows.

use std::ops::ControlFlow;

use super::bits::{Bits, EVEN, first, reversed};
use super::classes::Classes;
use super::diagonals::Covers;
use super::grid::{Diagonals, Frame, Grid, affordable, matched_in_frame, queens_for};
use super::moments::MomentSolver;
use super::slices::Slice;
use super::task::{QueenRule, Task};

/// A grid, and the columns that may still join it.
#[derive(Clone)]
struct Node {
    grid: Grid,
    candidates: u64,
    /// Whether the grid and the candidates are their own mirror images.
    symmetric: bool,
}

/// The search of one [`Task`], with its buffers.
pub(super) struct GridSearch {
    task: Task,
    open: Vec<Node>,
    covers: Covers,
    moments: MomentSolver,
}

impl GridSearch {
    pub(super) fn new(task: Task) -> Self {
        Self {
            task,
            open: Vec::new(),
            covers: Covers::default(),
            moments: MomentSolver::new(task),
        }
    }

    /// Finds the solutions whose empty rows have the pattern `rows`, and whose outermost empty
    /// columns are `width` apart, as far as they lie in `slice`.
    #[inline(always)]
    pub(super) fn search(
        &mut self,
        rows: u64,
        width: u32,
        slice: Slice,
        classes: &mut Classes<'_, '_>,
    ) -> ControlFlow<()> {
        let task = self.task;
        let count = rows.count_ones();
        let least = task.rows - task.queens;
        let most = if task.rule == QueenRule::Peaceful {
            least
        } else {
            task.rows - 1
        };
        if count < least || count > most || reversed(rows) > rows {
            return ControlFlow::Continue(());
        }
        let Some(slice) = slice.in_frame(rows) else {
            return ControlFlow::Continue(());
        };
        classes.poll()?;
        // Most frames fail here, before anything is built for them.
        let matched = matched_in_frame(rows, width);
        let candidates = first(width) & !1 & affordable(rows, width, matched, task.queens);
        if candidates.count_ones() + 2 < task.columns - task.queens {
            return ControlFlow::Continue(());
        }
        self.moments.begin_frame(slice);
        self.search_frame(&Frame::new(rows, width), candidates, classes)
    }

    #[inline(always)]
    fn search_frame(
        &mut self,
        frame: &Frame,
        candidates: u64,
        classes: &mut Classes<'_, '_>,
    ) -> ControlFlow<()> {
        let task = self.task;
        // The columns may not exceed this, from either end.
        let tied = task.rows == task.columns && frame.width == frame.rows.ilog2();
        let ceiling = if tied { frame.rows } else { u64::MAX };
        let least = task.columns - task.queens;
        let shared_rows = frame.rows.count_ones() - (task.rows - task.queens);
        let repeats = task.repeats().saturating_sub(shared_rows);

        self.open.push(Node {
            grid: Grid::new(frame),
            candidates,
            symmetric: true,
        });
        while let Some(mut node) = self.open.pop() {
            classes.poll()?;
            let columns = node.grid.columns.count_ones();
            node.candidates &= affordable(frame.rows, frame.width, node.grid.matched, task.queens);
            if columns + node.candidates.count_ones() < least {
                continue;
            }
            let Some(avoidable) = node.grid.complete(frame, task.queens) else {
                continue;
            };
            let matched: u32 = node.grid.matching().iter().sum();
            // Repeats that the diagonals have no room for must be columns, and each empties one.
            let needed = least + (matched + repeats).saturating_sub(2 * task.queens);
            if columns >= needed {
                if task.rule == QueenRule::Peaceful && columns > least {
                    continue;
                }
                let repeats = repeats.saturating_sub(columns - least);
                let distinct = 2 * task.queens - repeats;
                if self.covers.list(frame, &node.grid, task.queens, distinct) {
                    self.moments.search(
                        frame,
                        node.grid.columns,
                        &self.covers,
                        distinct,
                        classes,
                    )?;
                } else if repeats == 0 {
                    // More columns would add crossings, and free no diagonal.
                    continue;
                }
            }
            let ranked = &mut [0; 32];
            let ranked = node.look_ahead(frame, avoidable, task.queens, ceiling, ranked);
            self.branch(frame, node, ranked, needed.saturating_sub(columns), ceiling);
        }
        ControlFlow::Continue(())
    }

    /// Opens one child for each candidate, in which it is the first of `ranked` to be taken.
    #[inline(always)]
    fn branch(
        &mut self,
        frame: &Frame,
        mut node: Node,
        ranked: &mut [u32],
        missing: u32,
        ceiling: u64,
    ) {
        if node.candidates.count_ones() < missing {
            return;
        }
        // The costliest first: its child fails soonest, and the later ones are rid of it.
        ranked.sort_unstable();
        for x in ranked.iter().rev().map(|key| key % 32) {
            if node.candidates.count_ones() < missing {
                return;
            }
            if node.candidates & (1 << x) == 0 {
                continue;
            }
            let image = if node.symmetric { frame.width - x } else { x };
            node.candidates &= !(1 << x | 1 << image);
            let mut child = node.clone();
            child.grid.add(frame, x);
            if image != x {
                let mut both = child.clone();
                both.grid.add(frame, image);
                if both.grid.columns <= ceiling {
                    self.open.push(both);
                }
                child.symmetric = false;
            }
            self.open.push(child);
        }
    }
}

impl Node {
    /// Drops each candidate that alone would call for too many queens or pass the ceiling.
    /// Returns the others, each as 32 times a guess at its cost, plus its number.
    #[inline(always)]
    fn look_ahead<'a>(
        &mut self,
        frame: &Frame,
        avoidable: Diagonals,
        queens: u32,
        ceiling: u64,
        ranked: &'a mut [u32; 32],
    ) -> &'a mut [u32] {
        let grid = &self.grid;
        let [even, odd] = grid.matching();
        let mut kept = 0;
        for x in Bits(self.candidates) {
            // All the fresh crossings can join the matching as it is. Any one of the growing
            // ones can, after an exchange along a path.
            let fresh = frame.crossings(x, grid.unmatched()) << x;
            let growing = frame.crossings(x, avoidable) << x;
            let gain = |shade: u64| {
                (fresh & shade)
                    .count_ones()
                    .max(u32::from(growing & shade != 0))
            };
            let number = (grid.columns | 1 << x).max(grid.mirrored | 1 << (frame.width - x));
            let fits = (queens_for([even + gain(EVEN), odd + gain(!EVEN)]) <= queens)
                & (number <= ceiling);
            ranked[kept % 32] = 32 * (fresh.count_ones() + growing.count_ones()) + x;
            kept += usize::from(fits);
            self.candidates &= !(u64::from(!fits) << x);
        }
        &mut ranked[..kept]
    }
}
