//! The frontier's turns in the search for the fewest or the most pieces.

use puzzle_board::{Position, Size};
use puzzle_watch::Watch;

use super::goal::Objective;
use crate::engines::frontier::{Extreme, Frontier, Patience};
use crate::engines::local_search::LocalSearchBudget;

/// Tries to settle an optimum by one sweep, with more patience the longer the search has taken.
///
/// A sweep that finishes gives an optimal solution, or that there is none.
pub(super) struct Sweeps<'a> {
    objective: Objective<'a>,
    /// The longest turn so far, in milliseconds.
    longest: f64,
}

impl<'a> Sweeps<'a> {
    pub(super) fn new(objective: Objective<'a>) -> Self {
        Self {
            objective,
            longest: 0.0,
        }
    }

    /// Takes a first glance, except on a chessboard or less, where the search is as quick.
    pub(super) fn glance(&self, watch: &Watch) -> Option<Option<Position>> {
        let Objective { puzzle, goal, .. } = self.objective;
        let is_large = puzzle.size().squares().count() > Size::CHESS.squares().count();
        (is_large && !goal.kind()?.moves().rides()).then_some(())?;
        self.sweep(Patience::GLANCE, watch)
    }

    /// Takes a turn in a pause of the search, if that is longer than any before.
    pub(super) fn take_turn(
        &mut self,
        budget: LocalSearchBudget,
        watch: &Watch,
    ) -> Option<Option<Position>> {
        let turn = budget.milliseconds();
        (turn > self.longest).then_some(())?;
        self.longest = turn;
        let patience = Patience {
            trial: (turn / 8.0).min(100.0),
            total: turn * (turn / 2.0).min(64.0),
        };
        self.sweep(patience, watch)
    }

    fn sweep(&self, patience: Patience, watch: &Watch) -> Option<Option<Position>> {
        let Objective { puzzle, goal, .. } = self.objective;
        let open = puzzle.without_any().with_any(goal.kind()?).ok()?;
        let extreme = match goal.maximises() {
            true => Extreme::Most,
            false => Extreme::Fewest,
        };
        Frontier::optimum(&open, extreme, patience, watch).ok()
    }
}
