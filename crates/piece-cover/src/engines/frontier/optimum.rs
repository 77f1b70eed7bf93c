//! The fewest or the most pieces.

use puzzle_board::Position;

use super::kernel::Value;
use super::program::Totals;
use super::squares::best_of;
use super::{Frontier, Halt, Limits, Way};
use crate::base::Work;
use crate::model::goal::Goal;
use crate::model::troop::Placed;

/// Bounds drop so many frontiers that a sweep may take only the geometric mean of this and its estimate.
const BOUNDED: Work = 100_000;

impl Frontier {
    /// A solution that is best for `goal`, whose piece is that of which any number joins the puzzle.
    /// `None` if there is no solution.
    pub(crate) fn optimum(&self, goal: Goal, limits: Limits<'_>) -> Result<Option<Position>, Halt> {
        let Way::Squares(squares) = &self.way else {
            return Err(Halt::Declined);
        };
        if self.rows.is_broken() {
            return Ok(None);
        }
        let task = "sweeping the board";
        let limits = Limits { task, ..limits };
        let (least, most) = (self.least, self.rows.candidates.len().max(self.least));
        let symmetries = self.puzzle.shared_symmetries(&self.sized);
        let seeking = |sizes| Totals {
            up_to: symmetries.elements().to_vec(),
            ..self.totals.seeking(goal, sizes)
        };
        let at_least_as_good = |size| match goal.maximises() {
            true => seeking(size..=most),
            false => seeking(0..=size),
        };
        let totals = at_least_as_good(if goal.maximises() { least } else { most });
        // Riders have far fewer frontiers than the estimate says, which only a trial shows.
        let hope = squares.work(&totals).isqrt() * BOUNDED.isqrt();
        if !goal.adds_riders() && hope > limits.total {
            return Err(Halt::TooLong(hope));
        }
        let sized = self.totals.sized;
        let size_of = |pieces: &Vec<Placed>| pieces.iter().filter(|own| own.1 == sized).count();

        let mut best = squares.near_extreme(&totals, limits)?;
        let better = match best.as_ref().map(size_of) {
            None => Some(totals),
            Some(size) if goal.maximises() => (size < most).then(|| at_least_as_good(size + 1)),
            Some(size) => size.checked_sub(1).map(at_least_as_good),
        };
        // Paths take more memory than counts, so they wait until there is one to find.
        if let Some(better) = better
            && let Some((size, _)) = best_of(goal, squares.sweep(&better, Value::Ways, limits)?)
        {
            let total = Work::MAX;
            best = squares.extreme(&at_least_as_good(size), Limits { total, ..limits })?;
        }
        match best {
            // The army's own pieces of the type are more than enough, which says nothing of just those.
            Some(pieces) if size_of(&pieces) < least => Err(Halt::Declined),
            best => Ok(best.map(|pieces| self.sized.position(&pieces))),
        }
    }
}
