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
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use puzzle_board::{Kind, Size};

use crate::engines::{Collector, Engine, Need};
use crate::model::puzzle::Puzzle;
use crate::model::symmetry::Group;
use crate::tables::cpu::{Avx2, dispatch};
use classes::Classes;
use lines::GridSearch;
use slices::Slice;

/// How the queens must stand to each other.
#[derive(Clone, Copy, PartialEq, Eq)]
enum QueenRule {
    Any,
    Peaceful,
    Guarded,
}

/// The puzzle, as the search sees it.
#[derive(Clone, Copy)]
struct Task {
    rows: u32,
    columns: u32,
    queens: u32,
    rule: QueenRule,
    /// Whether the rows are the board's files, and not its ranks.
    turned: bool,
}

impl Task {
    fn turned_over(self) -> Self {
        Self {
            rows: self.columns,
            columns: self.rows,
            turned: !self.turned,
            ..self
        }
    }

    /// The fewest queens that are not the first on a line, counted once for each such line.
    fn repeats(self) -> u32 {
        if self.rule == QueenRule::Guarded {
            self.queens.div_ceil(2)
        } else {
            0
        }
    }

    /// How many diagonals the queens have beyond those that the rim of any grid calls for.
    ///
    /// With `r` empty rows and `c` empty columns, that is `r + c - 2`: the rim has `2r + 2c - 4`
    /// crossings, and a diagonal holds at most two. A grid of one line needs even more. A repeated
    /// line is either a diagonal less or an empty line more.
    fn slack(self) -> Option<u32> {
        (4 * self.queens + 2).checked_sub(self.rows + self.columns + self.repeats())
    }
}

/// The search for covers by queens alone.
pub(crate) struct QueenCover {
    size: Size,
    symmetries: Group,
    task: Task,
    parts: usize,
    /// The [`slices`] of a slow frame.
    slices: usize,
    avx2: Option<Avx2>,
}

impl QueenCover {
    pub(crate) const NAME: &str = "queens/1";
    pub(crate) const SLICED: &str = "queens/2";

    /// The search in about `parts` parts, if `puzzle` is to cover all of a bare board with queens
    /// alone, fewer than its ranks and fewer than its files.
    pub(crate) fn new(puzzle: &Puzzle, parts: usize, avx2: Option<Avx2>) -> Option<Self> {
        let (size, queens) = (puzzle.size(), puzzle.alone_on_a_plain_board(Kind::Queen)?);
        let rule = match (puzzle.rules().peaceful, puzzle.rules().guarded) {
            (false, false) => QueenRule::Any,
            (true, false) => QueenRule::Peaceful,
            (false, true) => QueenRule::Guarded,
            (true, true) => return None,
        };
        if puzzle.misses() > 0 || !(1..size.ranks().min(size.files())).contains(&queens) {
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
            Some(_) => parts.min(1 << rows.min(columns).min(31)) | 1,
            None => 0,
        };
        Some(Self {
            size,
            symmetries: puzzle.symmetries(),
            task,
            parts,
            slices: 1,
            avx2,
        })
    }

    /// The same with more even parts, for about a third more work, if the queens are guarded.
    pub(crate) fn sliced(self) -> Self {
        let slices = if self.task.rule == QueenRule::Guarded {
            8
        } else {
            1
        };
        Self { slices, ..self }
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
    fn division(&self) -> String {
        if self.slices == 1 {
            Self::NAME
        } else {
            Self::SLICED
        }
        .into()
    }

    fn parts(&self) -> usize {
        self.parts
    }

    fn polls_per_millisecond(&self) -> u64 {
        10_000
    }

    fn search(&self, part: usize, collector: &mut Collector<'_>) -> ControlFlow<()> {
        let sideways = (self.task.rows != self.task.columns).then(|| self.task.turned_over());
        for task in std::iter::once(self.task).chain(sideways) {
            dispatch!(self.avx2, self.search_as(task, part, collector))?;
        }
        ControlFlow::Continue(())
    }
}
