//! The patterns of the empty ranks and files, and the diagonals that cover their crossings.
//!
//! A pattern starts at line 0, and is read as a binary number. Every solution has an image in which
//! neither pattern is less than its reverse and the files are not less than the ranks, so only such
//! grids are visited.
//!
//! One bound prunes. Crossings of which no two share a diagonal, a *matching*, need a diagonal each,
//! and a queen stands on two diagonals of one shade. Any matching will do, so it is built greedily.

use std::cmp::Reverse;

use super::lines::{Set, below, members};
use super::{Question, RISE};

const SHADES: [Set; 2] = [0x5555_5555_5555_5555, 0xaaaa_aaaa_aaaa_aaaa];

/// The empty ranks and files.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub(super) ranks: Set,
    pub(super) files: Set,
}

/// Diagonals that hold a queen, and falling ones that are `vacant`. The others may be either.
#[derive(Clone, Copy, Default)]
pub(super) struct Cover {
    pub(super) falling: Set,
    pub(super) rising: Set,
    pub(super) vacant: Set,
}

impl Cover {
    /// Those of `ranks` whose crossing with `file` is on none of the diagonals.
    fn missed(self, ranks: Set, file: i32) -> Set {
        ranks & !(self.falling >> file) & !(self.rising >> (RISE - file))
    }

    /// With both diagonals of each such crossing. Those crossings share none with each other, and
    /// none with the crossings that were matched before.
    fn matching(mut self, ranks: Set, file: i32) -> Self {
        let missed = self.missed(ranks, file);
        self.falling |= missed << file;
        self.rising |= missed << (RISE - file);
        self
    }
}

/// The fewest queens that hold so many diagonals of each shade as these two sets have.
fn queens_for(falling: Set, rising: Set) -> i32 {
    let of_shade = |shade: Set| (falling & shade).count_ones() + (rising & shade).count_ones();
    (of_shade(SHADES[0]).div_ceil(2) + of_shade(SHADES[1]).div_ceil(2)) as i32
}

fn reversed(pattern: Set) -> Set {
    pattern.reverse_bits() >> pattern.leading_zeros()
}

/// Visits each grid that the queens might cover, with covers of which each solution has one.
pub(super) fn each(question: Question, visit: &mut impl FnMut(Grid, &[Cover])) {
    let Question { side, queens, .. } = question;
    for ranks in (1..below(side)).step_by(2) {
        if ranks.count_ones() as i32 >= side - queens && ranks >= reversed(ranks) {
            for last in ranks.ilog2() as i32..side {
                let files = 1 | 1 << last;
                let matched = Cover::default().matching(ranks, 0).matching(ranks, last);
                add_files(
                    question,
                    Grid { ranks, files },
                    below(last) & !1,
                    matched,
                    visit,
                );
            }
        }
    }
}

/// Decides for each of the `open` files whether it is empty too. `matched` holds the diagonals of a
/// matching in `grid`.
fn add_files(
    question: Question,
    grid: Grid,
    mut open: Set,
    matched: Cover,
    visit: &mut impl FnMut(Grid, &[Cover]),
) {
    let mut costliest = None;
    for file in members(open) {
        let falling = matched.matching(grid.ranks, file).falling;
        if queens_for(falling, 0) > question.queens {
            open ^= 1 << file;
        } else {
            costliest = costliest.max(Some((falling.count_ones(), file)));
        }
    }
    if ((grid.files | open).count_ones() as i32) < question.side - question.queens {
        return;
    }
    if let Some((_, file)) = costliest {
        let (files, open) = (grid.files | 1 << file, open ^ 1 << file);
        let more = matched.matching(grid.ranks, file);
        add_files(question, Grid { files, ..grid }, open, more, visit);
        add_files(question, grid, open, matched, visit);
    } else if grid.files >= reversed(grid.files).max(grid.ranks) {
        // From the outside in, a greedy matching is nearly a largest one.
        let mut files = Vec::from_iter(members(grid.files));
        files.sort_by_key(|file| Reverse((2 * file - grid.files.ilog2() as i32).abs()));
        let mut covers = Vec::new();
        add_covers(question, grid, &files, Cover::default(), &mut covers);
        if !covers.is_empty() {
            visit(grid, &covers);
        }
    }
}

/// Takes a falling diagonal with a crossing that `cover` misses. Either it holds a queen, or it is
/// vacant and the rising diagonals through all its crossings do.
fn add_covers(
    question: Question,
    grid: Grid,
    files: &[i32],
    cover: Cover,
    covers: &mut Vec<Cover>,
) {
    let Cover {
        falling,
        rising,
        vacant,
    } = cover;
    let matched = files
        .iter()
        .fold(cover, |matched, &file| matched.matching(grid.ranks, file));
    let [dark, light] = SHADES.map(|shade| {
        (falling & shade)
            .count_ones()
            .max((rising & shade).count_ones())
    });
    if queens_for(matched.falling, rising).max((dark + light) as i32) > question.queens
        || (matched.falling.count_ones() + rising.count_ones()) as i32
            > question.most_diagonals(grid)
    {
        return;
    }
    let open = files.iter().fold(0, |open, &file| {
        open | cover.missed(grid.ranks, file) << file
    });
    if open == 0 {
        return covers.push(cover);
    }
    // Any would do. A long one that the matching has not paid for ends both cases soonest.
    let middle = (open.trailing_zeros() + open.ilog2()) as i32 / 2;
    let key = |&line: &i32| (matched.falling >> line & 1, (line - middle).abs());
    let diagonal = 1 << members(open).min_by_key(key).expect("a crossing is open");
    let crossing = |file: &i32| (grid.ranks & diagonal >> file) << (RISE - file);
    let held = Cover {
        falling: falling | diagonal,
        ..cover
    };
    let crossed = Cover {
        falling,
        rising: files
            .iter()
            .map(crossing)
            .fold(rising, |all, line| all | line),
        vacant: vacant | diagonal,
    };
    add_covers(question, grid, files, held, covers);
    add_covers(question, grid, files, crossed, covers);
}
