//! The searches. Each reads a [`Puzzle`](crate::model::puzzle::Puzzle) alone, and declines one
//! that its argument does not cover.
//!
//! An exact search is an [`Engine`], so that threads, shards and checkpoints are written once. A new
//! one is a folder here and a row in [`run::choice`](crate::run::choice).

pub(crate) mod backtrack;
mod crossings;
pub(crate) mod frontier;
pub(crate) mod line_split;
pub(crate) mod linear;
pub(crate) mod local_search;
pub(crate) mod n_queens;
pub(crate) mod queen_cover;
mod sbds;
pub(crate) mod set_cover;
pub(crate) mod settled;

use std::ops::ControlFlow;

use crate::model::answer::Count;
use crate::model::troop::Placed;

/// What the caller will do with the classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    /// Stop at the first.
    One,
    /// Count them: the collector takes numbers.
    Count,
    /// Look at each.
    Each,
}

/// An exact search for one puzzle, divided into parts that can be searched in any order.
///
/// Each class of solutions under the puzzle's symmetries is found exactly once, in exactly one
/// part. The parts, and the order of the finds within each, depend on nothing but the puzzle and
/// the number of parts asked for: not on threads, nor on the processor.
pub(crate) trait Engine: Send + Sync {
    /// Names the way the work is divided. Its first word, such as `covering/1`, finds the engine
    /// again for a checkpoint or a shard. An engine under which a class could move to another part
    /// takes a new name, and the old one stays.
    fn division(&self) -> String;

    /// The number of parts.
    fn parts(&self) -> usize;

    /// About how often a search polls its collector in a millisecond, so that a search for one
    /// solution can pause for local search without reading a clock. The default suits an engine that
    /// polls at every node. It must poll at the same points on every processor.
    fn polls_per_millisecond(&self) -> u64 {
        2_000
    }

    /// Hands `collector` the classes in one part. Breaks as soon as the collector does.
    fn search(&self, part: usize, collector: &mut Collector<'_>) -> ControlFlow<()>;
}

/// Is shown one solution of a class, without the given pieces, and the size of the class.
pub(crate) type Visitor<'a> = dyn FnMut(&[Placed], usize) -> ControlFlow<()> + 'a;

/// Takes what an [`Engine`] finds in one part, and tells it when to stop.
pub(crate) struct Collector<'a> {
    /// No step of a search finds 2⁶⁴ solutions, and no part takes 2⁶³ steps, so these cannot wrap.
    solutions: u128,
    classes: u128,
    is_stopped: &'a dyn Fn() -> bool,
    visitor: Option<&'a mut Visitor<'a>>,
}

impl<'a> Collector<'a> {
    pub(crate) fn new(
        is_stopped: &'a dyn Fn() -> bool,
        visitor: Option<&'a mut Visitor<'a>>,
    ) -> Self {
        Self {
            solutions: 0,
            classes: 0,
            is_stopped,
            visitor,
        }
    }

    /// What it has taken.
    pub(crate) fn count(&self) -> Count {
        Count::new(self.solutions, self.classes)
    }

    /// Whether only numbers are wanted, so that [`add`](Self::add) may stand in for
    /// [`class`](Self::class).
    #[inline]
    fn only_counts(&self) -> bool {
        self.visitor.is_none()
    }

    /// Takes one solution, in any order and without the given pieces, of a class of `size`.
    fn class(&mut self, placed: &[Placed], size: usize) -> ControlFlow<()> {
        self.add(size as u128, 1);
        (self.visitor.as_mut()).map_or(ControlFlow::Continue(()), |visit| visit(placed, size))
    }

    /// Takes solutions by their number alone.
    #[inline]
    fn add(&mut self, solutions: u128, classes: u128) {
        self.solutions = self.solutions.strict_add(solutions);
        self.classes = self.classes.strict_add(classes);
    }

    /// Breaks when the search should end. An engine asks at least every few milliseconds.
    #[inline]
    pub(crate) fn poll(&self) -> ControlFlow<()> {
        if (self.is_stopped)() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}
