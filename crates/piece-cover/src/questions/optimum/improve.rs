//! Improves the best position by local search.

use std::iter;

use puzzle_watch::Watch;

use super::goal::Goal;
use super::search::Search;
use crate::engines::local_search::LocalSearchBudget;

/// The steps that the local search gets after a stop, if it has found no cover before.
const LAST_STEPS: u64 = 400;

impl Search<'_> {
    /// Takes a turn in a pause of the exact search for `value`.
    pub(super) fn improve(&mut self, value: usize, budget: LocalSearchBudget) {
        let (objective, watch) = (self.objective, self.watch);
        let found = match (objective.goal, self.progress.best(), self.progress.bound) {
            (Goal::Fewest(_), ..) => {
                self.find_a_cover(budget, watch);
                return self.improve_by_steps(budget);
            }
            // Squares are gained in one search for them all.
            (Goal::Best | Goal::Worst, Some(_), Some(bound)) => {
                budget.approach(&objective.pose(bound), watch)
            }
            (_, Some(_), _) if objective.is_monotone() => return self.improve_by_steps(budget),
            _ => budget.solve(&objective.pose(value), watch),
        };
        found.into_iter().for_each(|found| self.offer(found));
    }

    /// Sees to it that a stopped search for the fewest pieces has a cover to show, if one is easy.
    pub(super) fn improve_after_stop(&mut self) {
        if let Goal::Fewest(_) = self.objective.goal {
            self.find_a_cover(LocalSearchBudget::new(0, LAST_STEPS), &Watch::new());
        }
    }

    /// Looks for a first cover, with more and more pieces to spare.
    fn find_a_cover(&mut self, budget: LocalSearchBudget, watch: &Watch) {
        let (objective, None, Some(least)) =
            (self.objective, self.progress.best(), self.progress.bound)
        else {
            return;
        };
        let cover = iter::successors(Some(0), |spare| Some(2 * spare + 1))
            .map(|spare| least + spare)
            .take_while(|&value| value <= objective.greatest)
            .find_map(|value| budget.solve(&objective.pose(value), watch));
        cover.into_iter().for_each(|cover| self.offer(cover));
    }

    /// Does one piece better, for as long as the local search finds a solution.
    fn improve_by_steps(&mut self, budget: LocalSearchBudget) {
        while !self.progress.is_finished()
            && let Some(best) = self.progress.best_value()
        {
            let better = match self.objective.goal.maximises() {
                true => best + 1,
                false => best - 1,
            };
            match budget.solve(&self.objective.pose(better), self.watch) {
                Some(solution) => self.offer(solution),
                None => return,
            }
        }
    }
}
