//! [Branch and bound](Linear) beside the search for one solution, which it may refute far sooner.

use puzzle_board::Placement;
use puzzle_watch::Watch;

use crate::engines::linear::{Aim, Linear};
use crate::model::force::Force;
use crate::model::problem::Problem;
use crate::run::choice::choose_linear;

/// The optimum that decides a problem: the most targets that its army controls, or else the fewest or
/// the most pieces of its largest troop.
pub(super) struct Rival<'a> {
    problem: &'a Problem,
    linear: Linear,
    aim: Aim,
    /// The value that the problem asks for.
    wanted: usize,
}

impl<'a> Rival<'a> {
    pub(super) fn new(problem: &'a Problem) -> Option<Self> {
        let (largest, count) = problem.army().counts().max_by_key(|&(_, count)| count)?;
        let others = problem.army().counts().filter(|&(own, _)| own != largest);
        let others = others.fold(Force::new(), |army, (own, count)| army.with(count, own));
        let (posed, aim, wanted) = match (problem.must_cover(), problem.misses()) {
            (0, _) => (problem.with_army(others).ok()?, Aim::Most(largest), count),
            (_, 0) => (problem.with_army(others).ok()?, Aim::Fewest(largest), count),
            (least, _) => (problem.clone(), Aim::Covered, least),
        };
        let linear = choose_linear(&posed, aim)?;
        Some(Self {
            problem,
            linear,
            aim,
            wanted,
        })
    }

    /// Works for so many `milliseconds`. Gives a solution, or that there is none, if it knows.
    pub(super) fn take_turn(
        &mut self,
        milliseconds: u64,
        watch: &Watch,
    ) -> Option<Option<Placement>> {
        let rules_out = |bound| match self.aim {
            Aim::Fewest(_) => bound > self.wanted,
            Aim::Most(_) | Aim::Covered => bound < self.wanted,
        };
        self.linear.advance(milliseconds, rules_out, watch);
        if self.linear.bound().is_none_or(rules_out) {
            return Some(None);
        }
        let solution = self.linear.solution();
        solution
            .filter(|best| self.problem.is_solution(best))
            .map(Some)
    }
}
