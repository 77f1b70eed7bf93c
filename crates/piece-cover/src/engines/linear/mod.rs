//! Optima by branch and bound, for any army that has no blocking, on any board.
//!
//! The puzzle is [formulated](formulate) as a 0-1 [`program`], which [`presolve`] shrinks and splits.
//! Each component is then [searched](search). The [`simplex`] method proposes weights for its rows and
//! [`cliques`], in floating point, and the [`bound`] checks them in integers, so no proof rests on rounding.
//!
//! It keeps one best solution and not all of them, so it is no [`Engine`](super::Engine), and cannot count.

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

use puzzle_board::Position;
use puzzle_watch::Watch;

use crate::base::Work;
use crate::model::feature::Feature::{self, *};
use crate::model::goal::{Goal, Objective};
use crate::model::puzzle::Puzzle;
use crate::model::troop::Placed;
use crate::tables::cpu::Simd;
use crate::tables::rows::Rows;
use search::{Search, Status};

/// With more candidates a tableau is too large to be quick.
const MOST_CANDIDATES: usize = 1_200;
/// The entries of a tableau that are touched for one unit of [`Work`].
const ENTRIES: u64 = 2;
/// The tableaux that a search needs at once: the root's, a node's, its copy and a trial's.
const TABLEAUX: usize = 4;
/// More cells than this, in the tableaux of waiting nodes, gain nothing.
const WAITING_CELLS: usize = 1 << 23;

/// The search for one optimum, which can pause.
pub(crate) struct Linear {
    sized: Puzzle,
    candidates: Vec<Placed>,
    /// The value is the first number plus the second times the cost of the components.
    scale: (i32, i32),
    /// No greater value is asked about.
    greatest: usize,
    /// The variables that the presolve chose, or `None` if it found that there is no solution.
    chosen: Option<Vec<usize>>,
    /// The search of each component, and the numbers of its variables.
    components: Vec<(Search, Vec<usize>)>,
    /// The memory that it may come to fill.
    pub(crate) bytes: usize,
}

impl Linear {
    pub(crate) const SUPPORTS: &[Feature] = &[
        Walls, Given, Marks, Wrapped, Peace, Guard, Xray, Shades, Misses, Blocking, Units, Times,
        Attacks, Wide,
    ];

    /// `None` if it is too large to be quick, or to fit in half of the memory.
    pub(crate) fn new(
        objective: &Objective,
        rows_of: impl Fn(&Puzzle) -> Option<Rows>,
        simd: Option<Simd>,
        watch: &Watch,
    ) -> Option<Self> {
        let Objective { puzzle, goal, .. } = objective;
        let sized = match goal.kind() {
            Some(kind) => puzzle.with_more(1, kind).ok()?,
            None => puzzle.with_misses(0),
        };
        (sized.free_squares().count() * sized.troops().len() <= MOST_CANDIDATES).then_some(())?;
        let rows = rows_of(&sized)?;
        let program = formulate::program(&sized, &rows, objective);

        let costs = program.costs.clone();
        let (chosen, components) = presolve::presolve(program).unzip();
        let spent: i32 = chosen.iter().flatten().map(|&at| costs[at]).sum();
        let own = (sized.troops().iter()).find(|t| Some(t.piece.kind) == goal.kind());
        let standing = own.map_or(0, |troop| troop.count as i32 - 1);
        let scale = match goal {
            Goal::Fewest(_) => (spent - standing, 1),
            Goal::Most(_) => (-spent - standing, -1),
            _ => (sized.area() as i32 - spent, -1),
        };
        let search = |(own, names)| (Search::new(own, simd, watch), names);
        let mut components = Vec::from_iter(components.into_iter().flatten().map(search));
        let cells = TABLEAUX * components.iter().map(|own| own.0.cells()).sum::<usize>();
        let spare = (watch.memory() / 2 / size_of::<f64>()).checked_sub(cells)?;
        let waiting = spare.min(WAITING_CELLS);
        let each = waiting / components.len().max(1);
        (components.iter_mut()).for_each(|own| own.0.most_cells = each);
        Some(Self {
            candidates: rows.candidates,
            greatest: objective.greatest,
            bytes: (cells + waiting) * size_of::<f64>(),
            components,
            sized,
            scale,
            chosen,
        })
    }

    /// Does about so much `work`, or less once the [`bound`](Self::bound) is `enough`. Tells what it did.
    pub(crate) fn advance(
        &mut self,
        work: Work,
        enough: impl Fn(usize) -> bool,
        watch: &Watch,
    ) -> Work {
        let mut entries = 0;
        while entries / ENTRIES < work
            && !watch.is_stopped()
            && self.bound().is_some_and(|bound| !enough(bound))
        {
            let searches = self.components.iter_mut().map(|(search, _)| search);
            let open = searches.filter(|search| matches!(search.status, Status::Open));
            let Some(search) = open.min_by_key(|search| search.work) else {
                break;
            };
            let before = search.work;
            search.step();
            entries += search.work - before;
        }
        entries / ENTRIES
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
        let is_past_the_end = self.scale.1 > 0 && value > most || self.scale.1 < 0 && value < 0;
        (!is_past_the_end).then_some(value.clamp(0, most) as usize)
    }

    /// A best solution, once it is known.
    pub(crate) fn solution(&self) -> Option<Position> {
        let mut chosen = self.chosen.clone()?;
        for (search, names) in &self.components {
            let Status::Solved(own) = &search.status else {
                return None;
            };
            chosen.extend(own.ones().map(|variable| names[variable]));
        }
        let placed = chosen.iter().filter_map(|&at| self.candidates.get(at));
        Some(self.sized.position(&Vec::from_iter(placed.copied())))
    }
}
