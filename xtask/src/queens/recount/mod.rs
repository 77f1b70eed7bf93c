//! A second count of the covers of a square board by queens. It uses nothing but the standard library.
//!
//! A queen that blocks a line carries it on, so a square is covered just when one of its lines holds
//! a queen. Fewer queens than ranks leave some ranks and some files empty, and each *crossing* of
//! those needs a queen on one of its two diagonals. So the count tries:
//!
//! 1. each [`grid`] of empty ranks and files, and each way to cover its crossings by diagonals;
//! 2. each place for the grid on the board, and each way to make up the [`lines`] of the four
//!    directions to one for every queen;
//! 3. each way to seat the queens on those lines.
//!
//! A queen on rank `r` and file `f` is on the falling diagonal `r + f` and on the rising one
//! `r - f + RISE`. Summed over the queens, these two and the sum of their squares give three
//! equations that the lines of step 2 must meet. A guarded queen shares a line with another, so the
//! lines of `k` such queens number at most `4k - k/2`.
//!
//! Every seating is judged square by square, and its class is kept in a set. So a fault in the
//! search could lose a class, but could not invent one or count one twice.

mod grid;
mod lines;

use std::collections::BTreeSet;

use self::grid::{Cover, Grid};
use self::lines::{Lines, Set, below, members};

/// Keeps the numbers of the rising diagonals positive. It is even, so that both diagonals of a
/// square have the parity of its shade.
const RISE: i32 = 32;

/// The rank and file of each queen.
type Queens = Vec<(i32, i32)>;

/// To cover a board with just so many queens, fewer than its side.
#[derive(Clone, Copy)]
pub(super) struct Question {
    pub(super) side: i32,
    pub(super) queens: i32,
    pub(super) guarded: bool,
}

impl Question {
    /// The solutions and the classes.
    pub(super) fn count(self) -> (usize, usize) {
        assert!(self.queens < self.side && self.side <= RISE);
        let mut classes = BTreeSet::new();
        grid::each(self, &mut |grid, covers| {
            for up in 0..self.side - grid.ranks.ilog2() as i32 {
                for right in 0..self.side - grid.files.ilog2() as i32 {
                    let solutions = self.solutions(grid, covers, up, right);
                    classes.extend(solutions.filter_map(|queens| self.class(queens).pop_first()));
                }
            }
        });
        let classes = Vec::from_iter(classes.into_iter().map(|queens| self.class(queens).len()));
        (classes.iter().sum(), classes.len())
    }

    /// The most diagonals that can hold a queen, beside the ranks and files that `grid` leaves.
    fn most_diagonals(self, grid: Grid) -> i32 {
        let shared = if self.guarded {
            (self.queens + 1) / 2
        } else {
            0
        };
        let empty = (grid.ranks.count_ones() + grid.files.count_ones()) as i32;
        4 * self.queens - shared - (2 * self.side - empty)
    }

    /// The solutions whose empty lines are `grid`, moved `up` and `right` from the corner.
    fn solutions(
        self,
        grid: Grid,
        covers: &[Cover],
        up: i32,
        right: i32,
    ) -> impl Iterator<Item = Queens> {
        let Self { side, queens, .. } = self;
        let [ranks, files] = [grid.ranks << up, grid.files << right].map(|empty| {
            let held = below(side) & !empty;
            Lines::new(held, held, queens).completions()
        });
        let (all, most) = (below(2 * side - 1), self.most_diagonals(grid));
        let mut seatings = Vec::new();
        for cover in covers {
            let [held, vacant] = [cover.falling, cover.vacant].map(|set| set << up << right);
            let falling = Lines::new(held, all & !vacant, queens);
            let rising = Lines::new(
                cover.rising << up >> right,
                all << (RISE + 1 - side),
                queens,
            );
            for ranks in &ranks {
                for files in &files {
                    add_seatings(
                        [ranks, files, &falling, &rising],
                        queens,
                        most,
                        &mut seatings,
                    );
                }
            }
        }
        seatings
            .into_iter()
            .filter(move |queens| self.is_solved_by(queens))
    }

    fn is_solved_by(self, queens: &Queens) -> bool {
        let attacks = |queen: (i32, i32), square: (i32, i32)| {
            let (up, across) = ((queen.0 - square.0).abs(), (queen.1 - square.1).abs());
            queen != square && (up == 0 || across == 0 || up == across)
        };
        self.squares().all(|square| {
            queens.iter().any(|&queen| attacks(queen, square))
                || (!self.guarded && queens.contains(&square))
        })
    }

    fn squares(self) -> impl Iterator<Item = (i32, i32)> {
        (0..self.side * self.side).map(move |square| (square / self.side, square % self.side))
    }

    /// The images of `queens`. Two mirrors, taken in turn, lead through all eight.
    fn class(self, mut queens: Queens) -> BTreeSet<Queens> {
        let image = |step| {
            for (rank, file) in &mut queens {
                (*rank, *file) = match step % 2 {
                    0 => (*file, *rank),
                    _ => (*rank, self.side - 1 - *file),
                };
            }
            queens.sort_unstable();
            queens.clone()
        };
        (0..8).map(image).collect()
    }
}

/// Completes the diagonals, to `most` distinct ones at most, in each way that meets the three
/// equations, and seats the queens on them.
fn add_seatings(lines: [&Lines; 4], queens: i32, most: i32, seatings: &mut Vec<Queens>) {
    let [ranks, files, falling, rising] = lines;
    let falling_sum = ranks.sum + files.sum;
    let rising_sum = ranks.sum - files.sum + RISE * queens;
    let squares = 2 * (ranks.squares + files.squares)
        + 2 * RISE * (ranks.sum - files.sum)
        + RISE * RISE * queens;
    let Some([low, high]) = rising.bounds_on_squares(rising_sum) else {
        return;
    };
    let left = [squares - high, squares - low];
    falling.complete(
        falling_sum,
        left,
        most - rising.distinct(),
        &mut |falling| {
            let left = [squares - falling.squares; 2];
            rising.complete(rising_sum, left, most - falling.distinct(), &mut |rising| {
                seat(
                    [*ranks, *files, *falling, *rising],
                    &mut Vec::new(),
                    seatings,
                );
            });
        },
    );
}

/// Seats a queen for each of `lines`, beside those `seated`. A rank is filled from left to right.
fn seat(lines: [Lines; 4], seated: &mut Queens, seatings: &mut Vec<Queens>) {
    let [ranks, files, falling, rising] = lines.each_ref().map(|lines| lines.held);
    let seats = |rank: i32| -> Set {
        files & falling >> rank & rising.reverse_bits() >> (63 - RISE - rank)
    };
    let Some(rank) = members(ranks).min_by_key(|&rank| seats(rank).count_ones()) else {
        return seatings.push(seated.clone());
    };
    for file in members(seats(rank)) {
        if seated.iter().all(|queen| queen.0 != rank || queen.1 < file) {
            let hers = [rank, file, rank + file, rank - file + RISE];
            seated.push((rank, file));
            seat(
                [0, 1, 2, 3].map(|i| lines[i].without(hers[i])),
                seated,
                seatings,
            );
            seated.pop();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tries every set of `missing` more squares that follow those of `queens`.
    fn brute_force(question: Question, queens: &mut Queens, missing: i32) -> Vec<Queens> {
        if missing == 0 {
            return Vec::from_iter(question.is_solved_by(queens).then(|| queens.clone()));
        }
        let (last, mut found) = (queens.last().copied(), Vec::new());
        for square in question.squares().filter(|&square| Some(square) > last) {
            queens.push(square);
            found.extend(brute_force(question, queens, missing - 1));
            queens.pop();
        }
        found
    }

    #[test]
    fn any_number_of_queens_has_the_solutions_of_brute_force() {
        for (side, guarded) in (2..=6).flat_map(|side| [(side, false), (side, true)]) {
            for queens in 0..side.min(5) {
                let question = Question {
                    side,
                    queens,
                    guarded,
                };
                let solutions = brute_force(question, &mut Vec::new(), queens);
                let classes = solutions
                    .iter()
                    .map(|queens| question.class(queens.clone()));
                let expected = (solutions.len(), BTreeSet::from_iter(classes).len());
                assert_eq!(question.count(), expected, "{queens} on {side}, {guarded}");
            }
        }
    }
}
