//! What a placement truly controls, blocking included.

use puzzle_board::{Colour, Kind, SquareSet};

use crate::model::puzzle::MOST_LISTED_RIDES;
use crate::model::troop::TroopId;
use crate::tables::puzzle::PuzzleTables;

/// What the pieces on the board control.
#[derive(Clone, Copy, Default)]
pub(crate) struct Control<const W: usize> {
    /// The squares whose control no piece can block.
    pub(crate) steady: SquareSet<W>,
    /// Where the pieces stand that slide along ranks and files, if they can be blocked.
    pub(crate) straight: SquareSet<W>,
    /// The same for diagonals.
    pub(crate) diagonal: SquareSet<W>,
    /// The same for each listed ride.
    listed: [SquareSet<W>; MOST_LISTED_RIDES],
    /// Where Black's pieces stand, if any ride is listed.
    black: SquareSet<W>,
}

impl<const W: usize> Control<W> {
    /// The control of the given pieces.
    pub(crate) fn given(tables: &PuzzleTables<W>) -> Self {
        let mut control = Self::default();
        for &(piece, square) in &tables.given {
            control.add(tables, piece, square);
        }
        control
    }

    /// Adds `piece` on `square`.
    #[inline(always)]
    pub(crate) fn add(&mut self, tables: &PuzzleTables<W>, piece: usize, square: usize) {
        let rider = tables.attacks.rider(piece);
        self.steady |= tables.attacks.steady(piece, square);
        if rider.straight {
            self.straight.insert(square);
        }
        if rider.diagonal {
            self.diagonal.insert(square);
        }
        if tables.attacks.has_listed_rides() {
            for (ride, riders) in self.listed.iter_mut().enumerate() {
                if rider.listed >> ride & 1 == 1 {
                    riders.insert(square);
                }
            }
            if rider.colour == Colour::Black {
                self.black.insert(square);
            }
        }
    }

    /// What the sliding piece on `from` attacks with pieces on `occupied`.
    #[inline(always)]
    pub(crate) fn slid_from(
        &self,
        tables: &PuzzleTables<W>,
        from: usize,
        occupied: SquareSet<W>,
    ) -> SquareSet<W> {
        let mut attacked = SquareSet::EMPTY;
        if self.straight.contains(from) {
            attacked |= tables.attacks.slid(Kind::Rook, from, occupied);
        }
        if self.diagonal.contains(from) {
            attacked |= tables.attacks.slid(Kind::Bishop, from, occupied);
        }
        attacked
    }

    /// The targets left uncovered with pieces on `occupied`.
    #[inline(always)]
    pub(crate) fn uncovered(
        &self,
        tables: &PuzzleTables<W>,
        occupied: SquareSet<W>,
    ) -> SquareSet<W> {
        let mut uncovered = tables.targets - self.steady;
        for square in self.straight {
            uncovered -= tables.attacks.slid(Kind::Rook, square, occupied);
        }
        for square in self.diagonal {
            uncovered -= tables.attacks.slid(Kind::Bishop, square, occupied);
        }
        if tables.attacks.has_listed_rides() {
            uncovered -= self.along_listed(tables, occupied);
        }
        uncovered
    }

    #[inline(never)]
    fn along_listed(&self, tables: &PuzzleTables<W>, occupied: SquareSet<W>) -> SquareSet<W> {
        let mut attacked = SquareSet::EMPTY;
        for (ride, riders) in self.listed.into_iter().enumerate() {
            for from in riders {
                attacked |= tables.attacks.along_listed(1 << ride, from, occupied);
            }
        }
        attacked
    }

    /// A rider that attacks an enemy: its colour, and the squares on which a friend could step
    /// between them. Only where there is shielding can a placement come to this.
    #[inline(never)]
    pub(crate) fn threat(
        &self,
        tables: &PuzzleTables<W>,
        occupied: SquareSet<W>,
    ) -> Option<(Colour, SquareSet<W>)> {
        for (ride, riders) in self.listed.into_iter().enumerate() {
            for from in riders {
                let (colour, enemies) = match self.black.contains(from) {
                    true => (Colour::Black, occupied - self.black),
                    false => (Colour::White, self.black),
                };
                let mut lines = tables.attacks.listed_lines(ride, from, occupied);
                if let Some(line) = lines.find(|line| line.meets(enemies)) {
                    return Some((colour, line - enemies));
                }
            }
        }
        None
    }

    /// Those of `squares` on which one more piece, of `troop`, makes a solution.
    #[inline(always)]
    pub(crate) fn finishing(
        &self,
        tables: &PuzzleTables<W>,
        occupied: SquareSet<W>,
        troop: TroopId,
        squares: SquareSet<W>,
    ) -> SquareSet<W> {
        let mut finishing = squares;
        for square in squares {
            let own = tables.attacks.controlled(troop.index(), square, occupied);
            let uncovered = (self.uncovered(tables, occupied.with(square)) - own).len();
            if !(tables.must_miss..=tables.misses).contains(&uncovered)
                || tables.attacks.has_shielding() && self.is_threat(tables, occupied, troop, square)
            {
                finishing.remove(square);
            }
        }
        finishing
    }

    /// Whether there is a [`threat`](Self::threat) once a piece of `troop` is added on `square`.
    #[inline(never)]
    fn is_threat(
        &self,
        tables: &PuzzleTables<W>,
        occupied: SquareSet<W>,
        troop: TroopId,
        square: usize,
    ) -> bool {
        let mut after = *self;
        after.add(tables, troop.index(), square);
        after.threat(tables, occupied.with(square)).is_some()
    }
}
