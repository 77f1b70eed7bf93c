//! Problems that need no search.

use std::ops::ControlFlow;

use crate::engines::{Collector, Engine, crossings};
use crate::model::puzzle::Puzzle;

/// The answer to a puzzle that is ruled out at a glance, or has nothing to place.
pub(crate) struct Settled {
    is_solved: bool,
}

impl Settled {
    pub(crate) const NAME: &str = "settled/1";

    /// The answer, if there is an obstacle or nothing to place. No other engine takes such a puzzle.
    pub(crate) fn trivially(puzzle: &Puzzle) -> Option<Self> {
        let nothing_to_place = puzzle.pieces() == 0;
        let is_solved = nothing_to_place && puzzle.is_solution(puzzle.given());
        (nothing_to_place || puzzle.obstacle().is_some()).then_some(Self { is_solved })
    }

    /// The same, or the answer if the [`crossings`] rule the puzzle out.
    pub(crate) fn new(puzzle: &Puzzle) -> Option<Self> {
        Self::trivially(puzzle).or_else(|| {
            let is_refuted = crossings::least_uncovered(puzzle) > puzzle.misses();
            is_refuted.then_some(Self { is_solved: false })
        })
    }
}

impl Engine for Settled {
    fn division(&self) -> String {
        Self::NAME.into()
    }

    fn parts(&self) -> usize {
        usize::from(self.is_solved)
    }

    fn search(&self, _: usize, collector: &mut Collector<'_>) -> ControlFlow<()> {
        collector.class(&[], 1)
    }
}
