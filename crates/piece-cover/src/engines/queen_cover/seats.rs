//! Step 5: seating the queens, once it is known how many stand on each line.

use std::ops::ControlFlow;

use super::bits::{Bits, first};
use super::classes::Classes;
use super::grid::{FALLING, RISING};
use super::task::{QueenRule, Task};

/// Parallel lines, each as often as it holds a queen.
#[derive(Clone)]
pub(super) struct Family {
    lines: u64,
    /// For each line, its queens beyond the first.
    repeats: [u8; 64],
    /// The lines that have such queens.
    shared: u64,
}

impl Family {
    /// One queen on each of `lines`.
    pub(super) fn new(lines: u64) -> Self {
        Self {
            lines,
            repeats: [0; 64],
            shared: 0,
        }
    }

    pub(super) fn add(&mut self, line: u32) {
        let again = self.lines & (1 << line);
        self.repeats[line as usize % 64] += u8::from(again != 0);
        self.shared |= again;
        self.lines |= 1 << line;
    }

    pub(super) fn remove(&mut self, line: u32) {
        let repeats = &mut self.repeats[line as usize % 64];
        if *repeats == 0 {
            self.lines &= !(1 << line);
        } else {
            *repeats -= 1;
            self.shared &= !(u64::from(*repeats == 0) << line);
        }
    }

    /// Each line, once for each of its queens.
    pub(super) fn members(&self) -> impl Iterator<Item = u32> {
        Bits(self.lines).flat_map(|line| {
            std::iter::repeat_n(line, usize::from(self.repeats[line as usize]) + 1)
        })
    }
}

/// The lines that still lack queens, as the board numbers them.
pub(super) struct Seats {
    /// The number of the last column.
    last: u32,
    rows: Family,
    columns: Family,
    diagonals: [Family; 2],
    /// If the queens must be guarded: the rows, and the other lines, that hold several.
    shared: Option<(u64, [u64; 3])>,
    /// For each row, the columns of its queens.
    seated: [u32; 32],
}

impl Seats {
    pub(super) fn new(task: Task, rows: &Family, columns: &Family, diagonals: [Family; 2]) -> Self {
        let shared = [
            columns.shared,
            diagonals[FALLING].shared,
            diagonals[RISING].shared.reverse_bits(),
        ];
        Self {
            last: task.columns - 1,
            rows: rows.clone(),
            columns: columns.clone(),
            diagonals,
            shared: (task.rule == QueenRule::Guarded).then_some((rows.shared, shared)),
            seated: [0; 32],
        }
    }

    /// Offers every seating.
    pub(super) fn search(&mut self, classes: &mut Classes<'_, '_>) -> ControlFlow<()> {
        // Both diagonals of a queen have her shade.
        let shade = |direction: usize, offset: u32| {
            self.diagonals[direction]
                .members()
                .map(|line| (line + offset) % 2)
                .sum::<u32>()
        };
        if shade(FALLING, 0) != shade(RISING, self.last) {
            return ControlFlow::Continue(());
        }
        classes.poll()?;
        self.seat(classes)
    }

    fn seat(&mut self, classes: &mut Classes<'_, '_>) -> ControlFlow<()> {
        if self.rows.lines == 0 {
            return classes.offer(&self.seated);
        }
        let Some((y, seats)) = self.tightest_row() else {
            return ControlFlow::Continue(());
        };
        self.rows.remove(y);
        for x in Bits(seats) {
            self.toggle(x, y, Family::remove);
            self.seat(classes)?;
            self.toggle(x, y, Family::add);
        }
        self.rows.add(y);
        ControlFlow::Continue(())
    }

    /// Seats a queen or lifts her again, and makes `change` to her column and diagonals.
    fn toggle(&mut self, x: u32, y: u32, change: impl Fn(&mut Family, u32)) {
        self.seated[y as usize] ^= 1 << x;
        change(&mut self.columns, x);
        change(&mut self.diagonals[FALLING], y + x);
        change(&mut self.diagonals[RISING], y + self.last - x);
    }

    /// The row with the fewest seats for its next queen, and those. `None` if a line has no seat.
    fn tightest_row(&self) -> Option<(u32, u64)> {
        // Reversed, the rising diagonals run with the columns, like the falling ones.
        let lacking = [
            self.columns.lines,
            self.diagonals[FALLING].lines,
            self.diagonals[RISING].lines.reverse_bits(),
        ];
        let mut reached = [0; 3];
        let mut tightest = (u32::MAX, 0, 0);
        for y in Bits(self.rows.lines) {
            let shifts = [0, y, 63 - self.last - y];
            let on = |lines: [u64; 3]| [0, 1, 2].map(|i| lines[i] >> shifts[i]);
            let [column, falling, rising] = on(lacking);
            // A row's queens sit down from left to right, so that each seating comes once.
            let passed = first(u32::BITS - self.seated[y as usize].leading_zeros());
            let mut seats = column & falling & rising & !passed;
            if let Some((rows, others)) = self.shared
                && rows & (1 << y) == 0
            {
                let [column, falling, rising] = on(others);
                seats &= column | falling | rising;
            }
            reached = [0, 1, 2].map(|i| reached[i] | seats << shifts[i]);
            tightest = tightest.min((seats.count_ones(), y, seats));
        }
        (reached == lacking).then_some((tightest.1, tightest.2))
    }
}
