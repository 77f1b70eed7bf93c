//! Step 3: where the grid lies on the board, and which lines the queens stand on besides.
//!
//! A queen at `(x, y)` is on the diagonals `y + x` and `y + width - x`. So the queens' rows and
//! columns fix the sum of their falling diagonals, that of their rising ones, and the sum of the
//! squares of both, in which the products `x * y` cancel. Few covers meet all three equations, and
//! these settle up to three of the *spare* diagonals, which the cover does not call for.

use std::ops::ControlFlow;

use super::bits::{Bits, first};
use super::classes::Classes;
use super::diagonals::{Cover, Covers};
use super::grid::{FALLING, Frame, RISING};
use super::seats::{Family, Seats};
use super::slices::Slice;
use super::spares::{self, Spares};
use super::task::{QueenRule, Task};

/// The queens' rows, or their columns.
struct Choice {
    /// The lines of the board before the grid's first.
    margin: u32,
    /// The lines, as the board numbers them.
    lines: Family,
    /// The sum of the lines, as the grid numbers them.
    sum: i32,
    /// Their share in the sum of the squares of the diagonals.
    squares: i32,
}

/// Lists the ways for `queens` to occupy all of `side` lines but some of the pattern `empty`.
fn choose(
    choices: &mut Vec<Choice>,
    side: u32,
    empty: u64,
    queens: u32,
    share: impl Fn(i32) -> i32,
) {
    choices.clear();
    for margin in 0..side - empty.ilog2() {
        let occupied = first(side) & !(empty << margin);
        let repeats = queens - occupied.count_ones();
        repeat(
            &mut Family::new(occupied),
            occupied,
            repeats,
            &mut |lines| {
                let numbers = lines.members().map(|line| line as i32 - margin as i32);
                let (sum, squares) = numbers.fold((0, 0), |(sum, squares), number| {
                    (sum + number, squares + share(number))
                });
                choices.push(Choice {
                    margin,
                    lines: lines.clone(),
                    sum,
                    squares,
                });
            },
        );
    }
}

/// Visits each way to add `repeats` more queens to lines of `among`.
fn repeat(lines: &mut Family, among: u64, repeats: u32, visit: &mut impl FnMut(&Family)) {
    if repeats == 0 {
        return visit(lines);
    }
    for line in Bits(among) {
        lines.add(line);
        repeat(lines, among & !first(line), repeats - 1, visit);
        lines.remove(line);
    }
}

/// What the spare diagonals must add up to, as the grid numbers them.
#[derive(Clone, Copy)]
struct Residual {
    count: [i32; 2],
    sum: [i32; 2],
    squares: i32,
}

impl Residual {
    /// Whether any numbers could do so. Those with the least squares are all alike, and the excess
    /// of two over that is the square of their difference.
    #[inline(always)]
    fn possible(&self) -> bool {
        let [p, q] = self.count.map(|count| i64::from(count.max(1)));
        let [a, b] = self.sum.map(i64::from);
        let excess = i64::from(self.squares) * p * q - a * a * q - b * b * p;
        match p * q {
            1 => excess == 0,
            2 => SQUARES.get(excess as usize) == Some(&true),
            _ => excess >= 0,
        }
    }
}

/// Which numbers are the square of a difference between two diagonals.
static SQUARES: [bool; 64 * 64] = {
    let mut squares = [false; 64 * 64];
    let mut difference = 0;
    while difference < 64 {
        squares[difference * difference] = true;
        difference += 1;
    }
    squares
};

/// Enough that different sums of columns seldom share a bucket.
const BUCKETS: usize = 256;

/// Finds the places of a grid on the board, from the first and second moments of the lines.
pub(super) struct MomentSolver {
    task: Task,
    /// The empty rows and the width that `rows` was made for.
    frame: (u64, u32),
    /// The share of the choices that `rows` holds.
    slice: Slice,
    rows: Vec<Choice>,
    columns: Vec<Choice>,
    /// For each sum modulo the length, one more than the place of the last of `columns` with it.
    last: [u32; BUCKETS],
    /// For each of `columns`, the same for those before it.
    earlier: Vec<u32>,
}

impl MomentSolver {
    pub(super) fn new(task: Task) -> Self {
        Self {
            task,
            frame: (0, 0),
            slice: Slice::WHOLE,
            rows: Vec::new(),
            columns: Vec::new(),
            last: [0; BUCKETS],
            earlier: Vec::new(),
        }
    }

    /// Forgets the last frame, and will try only this slice of the next one's rows.
    pub(super) fn begin_frame(&mut self, slice: Slice) {
        (self.frame, self.slice) = ((0, 0), slice);
    }

    /// Finds the solutions with these empty lines, one of `covers`, and `distinct` diagonals at most.
    #[inline(always)]
    pub(super) fn search(
        &mut self,
        frame: &Frame,
        columns: u64,
        covers: &Covers,
        distinct: u32,
        classes: &mut Classes<'_, '_>,
    ) -> ControlFlow<()> {
        self.prepare(frame, columns);
        for (evens, odds) in covers.pairs() {
            for even in evens {
                classes.poll()?;
                for odd in odds {
                    let cover = even.join(odd);
                    if let Some(unused) = distinct.checked_sub(cover.count.iter().sum()) {
                        self.search_cover(&cover, unused, classes)?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Tries the rows and columns for one cover, which may gain `unused` more diagonals.
    #[inline(always)]
    fn search_cover(
        &self,
        cover: &Cover,
        unused: u32,
        classes: &mut Classes<'_, '_>,
    ) -> ControlFlow<()> {
        let queens = self.task.queens as i32;
        let count = cover.count.map(|count| queens - count as i32);
        // The spares of this direction may have few sums, and each fixes the sum of the columns.
        let scarce = if count[FALLING] <= count[RISING] {
            FALLING
        } else {
            RISING
        };
        let sums = match (count[scarce], unused) {
            (0, _) => Some(1),
            (1, 0) => Some(cover.occupied[scarce]),
            _ => None,
        };
        for rows in &self.rows {
            let falling = rows.sum - cover.sum[FALLING];
            let rising = rows.sum + queens * self.frame.1 as i32 - cover.sum[RISING];
            let residual = |columns: &Choice| Residual {
                count,
                sum: [falling + columns.sum, rising - columns.sum],
                squares: rows.squares + columns.squares - cover.squares,
            };
            let Some(sums) = sums else {
                for columns in self
                    .columns
                    .iter()
                    .filter(|columns| residual(columns).possible())
                {
                    self.complete(cover, rows, columns, residual(columns), unused, classes)?;
                }
                continue;
            };
            for sum in Bits(sums).map(|sum| sum as i32) {
                let sum = if scarce == FALLING {
                    sum - falling
                } else {
                    rising - sum
                };
                for columns in self
                    .columns_with(sum)
                    .filter(|columns| residual(columns).possible())
                {
                    self.complete(cover, rows, columns, residual(columns), unused, classes)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Lists the choices of rows and columns for a grid.
    fn prepare(&mut self, frame: &Frame, columns: u64) {
        let task = self.task;
        let width = frame.width as i32;
        if self.frame != (frame.rows, frame.width) {
            self.frame = (frame.rows, frame.width);
            choose(&mut self.rows, task.rows, frame.rows, task.queens, |y| {
                2 * y * (y + width)
            });
            self.slice.retain(&mut self.rows);
        }
        for choice in &self.columns {
            self.last[choice.sum as usize % BUCKETS] = 0;
        }
        choose(&mut self.columns, task.columns, columns, task.queens, |x| {
            x * x + (width - x) * (width - x)
        });
        self.earlier.clear();
        for (choice, place) in self.columns.iter().zip(1..) {
            self.earlier.push(std::mem::replace(
                &mut self.last[choice.sum as usize % BUCKETS],
                place,
            ));
        }
    }

    #[inline(always)]
    fn columns_with(&self, sum: i32) -> impl Iterator<Item = &Choice> {
        let last = self.last[sum as usize % BUCKETS].checked_sub(1);
        std::iter::successors(last, |&place| self.earlier[place as usize].checked_sub(1))
            .map(|place| &self.columns[place as usize])
            .filter(move |choice| choice.sum == sum)
    }

    /// Moves a cover onto the board, adds the spare diagonals in every way, and seats the queens.
    #[inline(always)]
    fn complete(
        &self,
        cover: &Cover,
        rows: &Choice,
        columns: &Choice,
        residual: Residual,
        unused: u32,
        classes: &mut Classes<'_, '_>,
    ) -> ControlFlow<()> {
        classes.poll()?;
        let task = self.task;
        let right_margin = task.columns - 1 - self.frame.1 - columns.margin;
        let shifts = [rows.margin + columns.margin, rows.margin + right_margin];
        let mut squares = residual.squares;
        let spares = [FALLING, RISING].map(|direction| {
            let shift = shifts[direction];
            let occupied = cover.occupied[direction] << shift;
            let mut allowed =
                first(task.rows + task.columns - 1) & !(cover.vacant[direction] << shift);
            if task.rule == QueenRule::Peaceful {
                allowed &= !occupied;
            }
            let (count, sum, shift) = (
                residual.count[direction],
                residual.sum[direction],
                shift as i32,
            );
            squares += shift * (2 * sum + count * shift);
            Spares {
                occupied,
                allowed,
                count,
                sum: sum + count * shift,
            }
        });
        if !(spares[FALLING].may_fit(unused) & spares[RISING].may_fit(unused)) {
            return ControlFlow::Continue(());
        }
        spares::each_pair(
            spares,
            squares,
            unused,
            task.rule != QueenRule::Peaceful,
            classes,
            &mut |diagonals, classes| {
                Seats::new(task, &rows.lines, &columns.lines, diagonals).search(classes)
            },
        )
    }
}
