//! [Branch and bound](Linear) beside the search for one solution, which it may refute far sooner.

use puzzle_board::Position;
use puzzle_watch::Watch;

use crate::engines::linear::{Aim, Linear};
use crate::model::army::Army;
use crate::model::puzzle::Puzzle;
use crate::run::choice::choose_linear;

/// The optimum that decides a puzzle: the most targets that its army controls, or else the fewest or
/// the most pieces of its largest troop.
pub(super) struct Rival<'a> {
    puzzle: &'a Puzzle,
    linear: Linear,
    aim: Aim,
    /// The value that the puzzle asks for.
    wanted: usize,
}

impl<'a> Rival<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Option<Self> {
        let (largest, count) = puzzle.army().counts().max_by_key(|&(_, count)| count)?;
        let others = puzzle.army().counts().filter(|&(own, _)| own != largest);
        let others = others.fold(Army::new(), |army, (own, count)| army.with(count, own));
        let (posed, aim, wanted) = match (puzzle.must_cover(), puzzle.misses()) {
            (0, _) => (puzzle.with_army(others).ok()?, Aim::Most(largest), count),
            (_, 0) => (puzzle.with_army(others).ok()?, Aim::Fewest(largest), count),
            (least, _) => (puzzle.clone(), Aim::Covered, least),
        };
        let linear = choose_linear(&posed, aim)?;
        Some(Self {
            puzzle,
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
    ) -> Option<Option<Position>> {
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
            .filter(|best| self.puzzle.is_solution(best))
            .map(Some)
    }
}
