//! Optima by branch and bound, for any army that has no blocking, on any board.
//!
//! The puzzle is [formulated](formulate) as a 0-1 [`program`], which [`presolve`] shrinks and splits.
//! Each component is then [searched](search). The [`simplex`] method proposes weights for its rows and
//! [`cliques`], in floating point, and the [`bound`] checks them in integers, so no proof rests on rounding.
//!
//! It keeps one best solution and not all of them, so it is no [`Engine`](super::Engine), and cannot count.

mod bits;
mod bound;
mod branching;
mod cliques;
mod formulate;
mod presolve;
mod program;
mod search;
mod simplex;
#[cfg(test)]
mod tests;

use puzzle_board::{Kind, Position};
use puzzle_watch::Watch;

use crate::model::puzzle::Puzzle;
use crate::model::troop::Placed;
use crate::tables::constraints::Constraints;
use crate::tables::cpu::Avx2;
use search::{Search, Status};

/// With more candidates a tableau is too large to be quick.
const MOST_CANDIDATES: usize = 1_200;
const WORK_IN_A_MILLISECOND: u64 = 2_000_000;

/// What is made best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    /// The fewest such pieces added to the army.
    Fewest(Kind),
    Most(Kind),
    /// The most targets controlled.
    Covered,
}

impl Aim {
    pub(crate) fn kind(self) -> Option<Kind> {
        match self {
            Self::Fewest(kind) | Self::Most(kind) => Some(kind),
            Self::Covered => None,
        }
    }
}

/// The search for one optimum, which can pause.
pub(crate) struct Linear {
    sized: Puzzle,
    candidates: Vec<Placed>,
    /// The value is the first number plus the second times the cost of the components.
    scale: (i32, i32),
    /// No value is greater.
    greatest: usize,
    /// The variables that the presolve chose, or `None` if it found that there is no solution.
    chosen: Option<Vec<usize>>,
    /// The search of each component, and the numbers of its variables.
    components: Vec<(Search, Vec<usize>)>,
}

impl Linear {
    /// `None` if a piece of the army can be blocked, or there are two sides, or targets must be missed.
    pub(crate) fn new(puzzle: &Puzzle, aim: Aim, avx2: Option<Avx2>) -> Option<Self> {
        let sized = match aim.kind() {
            Some(kind) => puzzle.with_more(1, kind).ok()?,
            None => puzzle.with_misses(0),
        };
        let applies = Constraints::accept(&sized)
            && !sized.has_two_sides()
            && sized.must_miss() == 0
            && sized.free_squares().count() * sized.troops().len() <= MOST_CANDIDATES;
        let constraints = applies.then(|| Constraints::new(&sized))?;
        let program = formulate::program(&sized, &constraints, aim);

        let costs = program.costs.clone();
        let presolved = presolve::presolve(program).filter(|_| !constraints.is_broken);
        let (chosen, components) = presolved.unzip();
        let spent: i32 = chosen
            .iter()
            .flatten()
            .map(|&variable| costs[variable])
            .sum();
        let own = (sized.troops().iter()).find(|t| Some(t.unit.kind) == aim.kind());
        let standing = own.map_or(0, |troop| troop.count as i32 - 1);
        let scale = match aim {
            Aim::Fewest(_) => (spent - standing, 1),
            Aim::Most(_) => (-spent - standing, -1),
            Aim::Covered => (sized.area() as i32 - spent, -1),
        };
        let components = components.into_iter().flatten();
        Some(Self {
            candidates: constraints.candidates.iter().map(|c| c.placed).collect(),
            components: Vec::from_iter(
                components.map(|(own, names)| (Search::new(own, avx2), names)),
            ),
            greatest: match aim {
                Aim::Covered => puzzle.area(),
                _ => puzzle.free_squares().count() - puzzle.pieces(),
            },
            sized,
            scale,
            chosen,
        })
    }

    /// Works for about so many `milliseconds`, by a measure that is the same on every machine. It ends
    /// sooner once the [`bound`](Self::bound) is `enough`.
    pub(crate) fn advance(
        &mut self,
        milliseconds: u64,
        enough: impl Fn(usize) -> bool,
        watch: &Watch,
    ) {
        let mut left = milliseconds.saturating_mul(WORK_IN_A_MILLISECOND);
        while left > 0 && !watch.is_stopped() && self.bound().is_some_and(|bound| !enough(bound)) {
            let searches = self.components.iter_mut().map(|(search, _)| search);
            let open = searches.filter(|search| matches!(search.status, Status::Open));
            let Some(search) = open.min_by_key(|search| search.work) else {
                return;
            };
            let before = search.work;
            search.step();
            left = left.saturating_sub(search.work - before);
        }
    }

    /// No solution has a better value. `None` if there is no solution.
    pub(crate) fn bound(&self) -> Option<usize> {
        self.chosen.as_ref()?;
        let least = |(search, _): &(Search, _)| match search.status {
            Status::Unsolvable => None,
            _ => Some(search.least),
        };
        let cost: i32 = self.components.iter().map(least).sum::<Option<_>>()?;
        let (value, most) = (self.scale.0 + self.scale.1 * cost, self.greatest as i32);
        let is_past_the_end = if self.scale.1 > 0 {
            value > most
        } else {
            value < 0
        };
        (!is_past_the_end).then_some(value.clamp(0, most) as usize)
    }

    /// A best solution, once it is known.
    pub(crate) fn solution(&self) -> Option<Position> {
        let mut chosen = self.chosen.clone()?;
        for (search, names) in &self.components {
            let Status::Solved(own) = &search.status else {
                return None;
            };
            chosen.extend(own.iter().map(|variable| names[variable]));
        }
        let placed = chosen
            .into_iter()
            .filter_map(|variable| self.candidates.get(variable));
        Some(self.sized.position(&Vec::from_iter(placed.copied())))
    }
}
