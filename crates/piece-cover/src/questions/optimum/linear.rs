//! The turns of [branch and bound](Linear) in the search for an optimum.

use super::goal::{Goal, Objective};
use super::search::Search;
use crate::engines::linear::{Aim, Linear};
use crate::engines::local_search::LocalSearchBudget;
use crate::run::choice::choose_linear;

/// The milliseconds that it has in a pause.
pub(super) fn share(budget: LocalSearchBudget) -> u64 {
    2 * budget.milliseconds() as u64
}

impl Objective<'_> {
    /// The milliseconds that it has before the engines begin. They are slow to find the most squares
    /// on a large board, so there it has time for its root.
    pub(super) fn glance(self) -> u64 {
        let area = self.puzzle.area() as u64;
        20 + u64::from(self.goal == Goal::Best) * area * area / 1_500
    }

    pub(super) fn linear(self) -> Option<Linear> {
        let aim = match self.goal {
            Goal::Fewest(kind) => Aim::Fewest(kind),
            Goal::Most(kind) => Aim::Most(kind),
            Goal::Best => Aim::Covered,
            Goal::Worst => return None,
        };
        choose_linear(self.puzzle, aim)
    }
}

impl Search<'_> {
    /// Gives `linear` so many `milliseconds`, and takes its bound and its solution.
    pub(super) fn advance(&mut self, linear: &mut Option<Linear>, milliseconds: u64) {
        if let Some(linear) = linear.as_mut().filter(|_| !self.progress.is_finished()) {
            let is_reached = |bound| self.progress.reaches(bound);
            linear.advance(milliseconds, is_reached, self.watch);
            if let Some(best) = linear.solution() {
                self.offer(best);
            }
            self.tighten(linear.bound());
        }
    }
}
