//! The methods. Each reads a [`Puzzle`](crate::model::puzzle::Puzzle) alone, and lists the
//! [features](crate::model::feature::Feature) that its argument covers.
//!
//! An exact search is an [`Engine`], so that threads, shards and checkpoints are written once. A new
//! one is a folder here and a row in [`plan::searches`](crate::plan::searches).

pub(crate) mod backtrack;
pub(crate) mod completion;
pub(crate) mod construction;
pub(crate) mod counters;
pub(crate) mod first_fit;
pub(crate) mod frontier;
pub(crate) mod line_split;
pub(crate) mod linear;
pub(crate) mod local_search;
pub(crate) mod n_queens;
pub(crate) mod queen_cover;
mod sbds;
pub(crate) mod set_cover;
pub(crate) mod settled;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use puzzle_watch::Watch;

use crate::base::Work;
use crate::model::answer::Count;
use crate::model::troop::Placed;
use crate::tables::cpu::Simd;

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

/// How an [`Engine`] is to be set up.
#[derive(Clone, Copy)]
pub(crate) struct Options<'a> {
    /// The [name](Engine::name) of the division, unless the engine may choose among its own.
    pub(crate) name: Option<&'a str>,
    /// About how many parts are wanted.
    pub(crate) parts: usize,
    pub(crate) simd: Option<Simd>,
    /// Once it has stopped, dividing ends early and the engine is of no use.
    pub(crate) watch: &'a Watch,
}

/// An exact search for one puzzle, divided into parts that can be searched in any order.
///
/// Each class of solutions under the puzzle's symmetries is found exactly once, in exactly one
/// part. The parts, and the order of the finds within each, depend on nothing but the puzzle and
/// the number of parts asked for: not on threads, nor on the processor.
pub(crate) trait Engine: Send + Sync {
    /// Such as `covering/1`, which finds the engine again for a checkpoint or a shard. An engine under
    /// which a class could move to another part takes a new number, and the old one stays.
    fn name(&self) -> &'static str;

    /// The name, and a fingerprint of the parts where those could differ by mistake.
    fn division(&self) -> String {
        self.name().into()
    }

    /// The name without its number.
    fn method(&self) -> &'static str {
        self.name().split('/').next().unwrap_or_default()
    }

    /// The number of parts.
    fn parts(&self) -> usize;

    /// The work between two polls of the collector, which come at the same points on every processor.
    /// The default suits an engine that polls at every node.
    fn work_per_poll(&self) -> Work {
        500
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
        match (self.is_stopped)() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }
}
