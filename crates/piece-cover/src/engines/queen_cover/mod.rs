//! Covers of a bare board by queens alone: lines before squares.
//!
//! Blocking changes nothing among queens, since the queen that interrupts a line carries it on. So
//! a square is controlled exactly when one of its four lines holds a queen. With fewer queens than
//! rows and fewer than columns, some rows and some columns are empty, and the queens cover the
//! board exactly when each crossing of the two lies on an occupied diagonal. The search settles
//! the lines first, and the squares last:
//!
//! 1. [`lines`]: the pattern of the empty rows and columns, called a grid;
//! 2. [`diagonals`]: the diagonals that cover its crossings;
//! 3. [`moments`]: the grid's place on the board, and the rows and columns with several queens;
//! 4. [`spares`]: the other diagonals;
//! 5. [`seats`]: the queens' squares.
//!
//! A solution has exactly one answer at each step, and a step drops an answer only by a condition
//! that every solution meets, so each is found once. [`classes`] keeps one of each class.
//!
//! Peaceful queens repeat no line. A guarded queen shares a line with another, so `k` of them
//! repeat at least `k / 2` lines, which leaves them fewer distinct diagonals.

mod bits;
mod classes;
mod diagonals;
mod grid;
mod lines;
mod moments;
mod seats;
mod slices;
mod spares;
mod task;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use puzzle_board::{Kind, Size};

use crate::base::Work;
use crate::engines::{Collector, Engine, Need, Options};
use crate::model::feature::Feature::{self, Guard, Peace, Xray};
use crate::model::puzzle::Puzzle;
use crate::model::symmetry::Group;
use crate::tables::cpu::{Simd, dispatch};
use classes::Classes;
use lines::GridSearch;
use slices::Slice;
use task::{QueenRule, Task};

/// The search for covers by queens alone.
pub(crate) struct QueenCover {
    size: Size,
    symmetries: Group,
    task: Task,
    parts: usize,
    /// The [`slices`] of a slow frame.
    slices: usize,
    simd: Option<Simd>,
}

impl QueenCover {
    pub(crate) const NAME: &str = "queens/1";
    /// More even parts for guarded queens, for about a third more work.
    pub(crate) const SLICED: &str = "queens/2";
    pub(crate) const SUPPORTS: &[Feature] = &[Peace, Guard, Xray];

    /// The search, if the army is queens alone, fewer than the ranks and fewer than the files.
    pub(crate) fn new(puzzle: &Puzzle, options: Options<'_>) -> Option<Self> {
        let (size, queens) = (puzzle.size(), puzzle.only(Kind::Queen)?);
        let is_sliced = options.name == Some(Self::SLICED);
        let rule = match (puzzle.rules().peaceful, puzzle.rules().guarded) {
            (false, false) => QueenRule::Any,
            (true, false) => QueenRule::Peaceful,
            (false, true) => QueenRule::Guarded,
            (true, true) => return None,
        };
        if is_sliced && rule != QueenRule::Guarded
            || !(1..size.ranks().min(size.files())).contains(&queens)
        {
            return None;
        }
        let [rows, columns, queens] = [size.ranks(), size.files(), queens].map(|n| n as u32);
        let task = Task {
            rows,
            columns,
            queens,
            rule,
            turned: false,
        };
        // An odd step mixes all digits of the patterns, so that the parts are alike.
        let parts = match task.slack() {
            Some(_) => options.parts.min(1 << rows.min(columns).min(31)) | 1,
            None => 0,
        };
        Some(Self {
            size,
            symmetries: puzzle.symmetries(),
            task,
            parts,
            slices: if is_sliced { 8 } else { 1 },
            simd: options.simd,
        })
    }

    /// Whether this is likely to beat the general search, whose time grows with the number of
    /// queens, as this one's does with their slack. The limits are where the two were measured to meet.
    pub(crate) fn is_faster(&self, need: Need) -> bool {
        let task = self.task;
        task.slack().is_none_or(|slack| match need {
            // With more slack solutions abound, and local search finds one.
            Need::One => slack <= 8,
            Need::Count | Need::Each => slack + task.repeats().div_ceil(2) <= task.queens.min(12),
        })
    }

    #[inline(always)]
    fn search_as(&self, task: Task, part: usize, collector: &mut Collector<'_>) -> ControlFlow<()> {
        let mut lines = GridSearch::new(task);
        let mut classes = Classes::new(self.size, &self.symmetries, task.turned, collector);
        // Wide grids first: they hold most of the solutions, and take the least time.
        let narrowest = (task.columns - task.queens - 1).max(task.turned.into());
        for width in (narrowest..task.columns).rev() {
            // The rows start at row 0, and span no more than the columns.
            let patterns = 1 << (width - u32::from(task.turned)).min(task.rows - 1);
            for index in 0..self.slices {
                let slice = Slice {
                    index,
                    of: self.slices,
                };
                // A pattern that is slow in one frame is slow in others, and in each slice, so those
                // go to other parts. The square keeps them from meeting again in every nth part.
                let start = (part + width as usize * (1 + 32 * index * index)) % self.parts;
                for pattern in (start..patterns).step_by(self.parts).rev() {
                    lines.search(2 * pattern as u64 + 1, width, slice, &mut classes)?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}

impl Engine for QueenCover {
    fn name(&self) -> &'static str {
        [Self::NAME, Self::SLICED][usize::from(self.slices > 1)]
    }

    fn parts(&self) -> usize {
        self.parts
    }

    fn work_per_poll(&self) -> Work {
        100
    }

    fn search(&self, part: usize, collector: &mut Collector<'_>) -> ControlFlow<()> {
        let sideways = (self.task.rows != self.task.columns).then(|| self.task.turned_over());
        for task in std::iter::once(self.task).chain(sideways) {
            dispatch!(self.simd, self.search_as(task, part, collector))?;
        }
        ControlFlow::Continue(())
    }
}
