//! A person's notes on a puzzle: the stars set down, and the squares that are still open.

use puzzle_board::{Square, SquareSet};

use super::fill::Finding;
use crate::puzzle::{Puzzle, Unit, in_order};

/// Some units, by their places in [`Puzzle::units`].
pub(crate) type Units = SquareSet<2>;

/// A puzzle as sets of squares. A square's index counts along the ranks from a1.
pub(crate) struct Board<const W: usize> {
    pub(crate) side: usize,
    pub(crate) stars: usize,
    /// The squares of each unit.
    pub(crate) units: Vec<SquareSet<W>>,
    /// For each square its units, and itself with those that it touches.
    pub(crate) squares: Vec<([usize; 3], SquareSet<W>)>,
}

impl<const W: usize> Board<W> {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let side = puzzle.side();
        let mut units = vec![SquareSet::EMPTY; 3 * side];
        let near = |at: usize| at.saturating_sub(1)..side.min(at + 2);
        let each = |(index, square): (usize, Square)| {
            let (rank, file, region) = (square.rank(), square.file(), puzzle.regions().of(square));
            let own = [region.unwrap_or(0), side + rank, 2 * side + file];
            (own.iter().filter(|_| region.is_some())).for_each(|&unit| units[unit].insert(index));
            (
                own,
                near(rank)
                    .flat_map(|rank| near(file).map(move |file| rank * side + file))
                    .collect(),
            )
        };
        let squares = puzzle.size().squares().enumerate().map(each).collect();
        Self {
            side,
            stars: puzzle.stars(),
            units,
            squares,
        }
    }

    pub(crate) fn index(&self, square: Square) -> usize {
        square.rank() * self.side + square.file()
    }

    pub(crate) fn named(&self, squares: SquareSet<W>) -> Vec<Square> {
        in_order(
            squares
                .into_iter()
                .filter_map(|it| Square::new(it / self.side, it % self.side)),
        )
    }

    pub(crate) fn unit(&self, unit: usize) -> Unit {
        [Unit::Region, Unit::Rank, Unit::File][unit / self.side](unit % self.side)
    }
}

#[derive(Clone)]
pub(crate) struct Notes<'a, const W: usize> {
    pub(crate) board: &'a Board<W>,
    pub(crate) stars: SquareSet<W>,
    /// The squares that are neither starred nor crossed out.
    pub(crate) open: SquareSet<W>,
    /// The stars that each unit lacks.
    pub(crate) needs: [u8; 3 * Puzzle::MOST_RANKS],
    /// Whether a deduction has found that no solution agrees with the notes.
    pub(crate) is_refuted: bool,
}

impl<'a, const W: usize> Notes<'a, W> {
    pub(crate) fn new(board: &'a Board<W>) -> Self {
        Self {
            board,
            stars: SquareSet::EMPTY,
            open: (board.units.iter()).fold(SquareSet::EMPTY, |all, &unit| all | unit),
            needs: [board.stars as u8; _],
            is_refuted: false,
        }
    }

    /// Sets a star on an open square. What it touches, and the rest of a unit that it fills, are crossed
    /// out without a word.
    #[inline]
    pub(crate) fn star(&mut self, square: usize) {
        self.open = self.open_after(square);
        self.stars.insert(square);
        for unit in self.board.squares[square].0 {
            self.needs[unit] -= 1;
        }
    }

    /// The squares that a star on an open square would leave open.
    #[inline]
    pub(crate) fn open_after(&self, square: usize) -> SquareSet<W> {
        let (units, touched) = self.board.squares[square];
        let filled = units.into_iter().filter(|&unit| self.needs[unit] == 1);
        filled.fold(self.open - touched, |open, unit| {
            open - self.board.units[unit]
        })
    }

    /// These notes with a star on a square, if that is open.
    pub(crate) fn supposing(&self, square: usize) -> Option<Self> {
        let mut notes = self.open.contains(square).then(|| self.clone())?;
        notes.star(square);
        Some(notes)
    }

    pub(crate) fn apply(&mut self, finding: &Finding<W>) {
        finding.stars.into_iter().for_each(|it| self.star(it));
        self.open -= finding.crossed;
        self.is_refuted |= finding.fails;
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.stars.len() == self.board.side * self.board.stars
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.is_refuted || self.is_solved()
    }

    /// The open squares of some units, which do not meet, and the stars that they lack.
    pub(crate) fn rest(&self, units: Units) -> (SquareSet<W>, usize) {
        let add = |(squares, need), unit: usize| {
            (
                squares | self.board.units[unit],
                need + usize::from(self.needs[unit]),
            )
        };
        let (squares, need) = units.into_iter().fold((SquareSet::EMPTY, 0), add);
        (squares & self.open, need)
    }
}
