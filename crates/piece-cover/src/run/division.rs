//! A count, cut into parts that can be counted in any order and on any machine.

use std::ops::Deref;
use std::sync::OnceLock;

use puzzle_watch::Watch;

use crate::engines::{Collector, Engine};
use crate::model::answer::{Count, Stopped};
use crate::model::puzzle::Puzzle;
use crate::run::choice::backtracking;
use crate::tables::cpu::Avx2;

type PartCounter<'a> = dyn Fn(usize, &Watch) -> Result<Count, Stopped> + Sync + 'a;

pub(crate) struct Division<'a> {
    /// As [`Engine::division`].
    pub(crate) name: String,
    pub(crate) parts: usize,
    /// Counts one part.
    pub(crate) count: Box<PartCounter<'a>>,
}

impl<'a> Division<'a> {
    pub(crate) const SIZES: &'static str = "sizes/1";
    pub(crate) const WHOLE: &'static str = "whole/1";

    /// One part, for a count that does not list, and so cannot be cut.
    pub(crate) fn whole(count: impl Fn(&Watch) -> Result<Count, Stopped> + Sync + 'a) -> Self {
        Self {
            name: Self::WHOLE.into(),
            parts: 1,
            count: Box::new(move |_, watch| count(watch)),
        }
    }

    /// The parts of a search.
    pub(crate) fn of(engine: impl Deref<Target = dyn Engine + 'a> + Sync + 'a) -> Self {
        Self {
            name: engine.division(),
            parts: engine.parts(),
            count: Box::new(move |part, watch| search(&*engine, [part].into_iter(), watch)),
        }
    }

    /// The general search for each size of `puzzle`. Every size has the same number of parts here,
    /// so that its search need not be prepared until one of them is counted.
    pub(crate) fn by_sizes(puzzle: &'a Puzzle) -> Self {
        const PARTS_PER_SIZE: usize = 512;
        let sizes = Vec::from_iter(puzzle.sizes().map(|sized| (sized, OnceLock::new())));
        let parts = sizes.len() * PARTS_PER_SIZE;
        let count = move |part, watch: &Watch| {
            let size = part / PARTS_PER_SIZE;
            let (sized, engine): &(Puzzle, OnceLock<Box<dyn Engine>>) = &sizes[size];
            let engine = engine.get_or_init(|| {
                let group = puzzle.shared_symmetries(sized);
                backtracking(sized, &group, 4 * PARTS_PER_SIZE, Avx2::detect())
            });
            let own = (part % PARTS_PER_SIZE..engine.parts()).step_by(PARTS_PER_SIZE);
            Ok(search(&**engine, own, watch)?.of_size(size, puzzle))
        };
        Self {
            name: Self::SIZES.into(),
            parts,
            count: Box::new(count),
        }
    }
}

fn search(
    engine: &dyn Engine,
    mut parts: impl Iterator<Item = usize>,
    watch: &Watch,
) -> Result<Count, Stopped> {
    let is_stopped = || watch.is_stopped();
    let mut collector = Collector::new(&is_stopped, None);
    let searched = parts.try_for_each(|part| engine.search(part, &mut collector));
    (searched.is_continue().then(|| collector.count())).ok_or_else(Stopped::default)
}
