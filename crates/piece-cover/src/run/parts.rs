//! Runs the parts of an engine, where their order does not matter.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::{Mutex, OnceLock};

use puzzle_watch::Watch;

use crate::base::Work;
use crate::engines::{Collector, Engine, Visitor};
use crate::model::answer::{Count, Stopped};
use crate::model::troop::Placed;
use crate::run::ledger::Ledger;
use crate::run::shard::Shard;
use crate::run::tally::Tally;

/// The `nth` of `parts`, in an order that is scattered by a multiplicative permutation. Large parts tend
/// to be neighbours, so this keeps the pace of progress steady and the shards even.
pub(crate) fn scattered(nth: usize, parts: usize) -> usize {
    /// A prime larger than any number of parts, so that multiplying by it permutes them.
    const LEAP: u128 = 0x9e37_79b9_7f4a_7c55;
    (nth as u128 * LEAP % parts as u128) as usize
}

/// Searches one part for so much work at `most`. Gives its count if it has ended, and the work done.
pub(crate) fn search(
    (engine, part): (&dyn Engine, usize),
    most: Work,
    is_stopped: impl Fn() -> bool,
    visitor: Option<&mut Visitor<'_>>,
) -> (Option<Count>, Work) {
    // On average, a part ends halfway between two polls.
    let each = engine.work_per_poll();
    let work = Cell::new(each / 2);
    let is_stopped = || work.replace(work.get() + each) > most || is_stopped();
    let mut collector = Collector::new(&is_stopped, visitor.map(|visitor| visitor as _));
    let flow = engine.search(part, &mut collector);
    (flow.is_continue().then(|| collector.count()), work.get())
}

/// A count and its work.
type Counted = Result<(Count, Work), Stopped>;

pub(crate) fn count(
    engine: &dyn Engine,
    parts: impl Iterator<Item = usize>,
    watch: &Watch,
) -> Counted {
    let (mut total, mut spent) = (Count::default(), 0);
    for part in parts {
        let (count, work) = search((engine, part), Work::MAX, || watch.is_stopped(), None);
        total += &count.ok_or_else(Stopped::default)?;
        spent += work;
    }
    Ok((total, spent))
}

type PartCounter<'a> = dyn Fn(usize, &Watch) -> Counted + Sync + 'a;

/// A count, cut into parts that can be counted in any order and on any machine.
pub(crate) struct Division<'a> {
    /// As [`Engine::division`].
    pub(crate) name: String,
    pub(crate) parts: usize,
    /// `None` if the parts tell the watch themselves how they were counted.
    pub(crate) method: Option<&'static str>,
    pub(crate) count: Box<PartCounter<'a>>,
}

impl<'a> Division<'a> {
    pub(crate) fn of(engine: Box<dyn Engine>) -> Self {
        let (name, parts, method) = (engine.division(), engine.parts(), Some(engine.method()));
        let count = Box::new(move |part, watch: &Watch| count(&*engine, part..=part, watch));
        Self {
            name,
            parts,
            method,
            count,
        }
    }

    /// The tally of `shard` before any of its parts is begun.
    pub(crate) fn tally(&self, shard: Shard) -> Tally {
        Tally::of(&self.name, self.parts, shard)
    }

    /// Counts all the parts.
    pub(crate) fn count(&self, watch: &Watch) -> Result<Count, Stopped> {
        let mut tally = self.tally(Shard::WHOLE);
        self.count_on(&mut tally, watch, |_| {});
        match tally.ledger.is_done() {
            true => Ok(tally.count),
            false => Err(Stopped {
                counted: Some(Box::new(tally.count)),
                ..Stopped::default()
            }),
        }
    }

    /// Counts the parts that `tally` lacks, and shows it to `grown` after each. If a part does not fit
    /// in memory, this gives the megabytes that it would need.
    pub(crate) fn count_on(
        &self,
        tally: &mut Tally,
        watch: &Watch,
        mut grown: impl FnMut(&Tally) + Send,
    ) -> Option<u64> {
        let (shard, mut ledger, mut spent) = (tally.shard, tally.ledger.clone(), 0);
        let needs = OnceLock::new();
        let job = |nth| {
            let counted = (self.count)(scattered(shard.part(nth), self.parts), watch);
            let note = |stopped: Stopped| stopped.needs_megabytes.map(|it| needs.set(it));
            counted.map_err(note).ok()
        };
        ledger.work_off("counting", watch, job, |ledger, _, (count, work)| {
            (tally.ledger.begun, spent) = (ledger.begun, spent + work);
            tally.ledger.unfinished.clone_from(&ledger.unfinished);
            tally.count += &count;
            grown(tally);
        });
        let finding = format_args!("counted {} of {} parts", ledger.done(), ledger.parts);
        (self.method).inspect(|method| watch.note(method, spent, &finding));
        tally.ledger = ledger;
        needs.into_inner()
    }
}

/// Shows every class, with its size, to `visit`, which gathers them in one value for each thread.
/// `visit` breaks only when the watch has stopped.
pub(crate) fn fold<T: Send>(
    engine: &dyn Engine,
    task: &str,
    watch: &Watch,
    start: impl Fn() -> T + Sync,
    visit: impl Fn(&mut T, &[Placed], usize) -> ControlFlow<()> + Sync,
) -> Result<Vec<T>, Stopped> {
    let (mut ledger, mut spent) = (Ledger::new(String::new(), engine.parts()), 0);
    let idle = Mutex::new(Vec::new());
    let idle = || idle.lock().expect("no worker panics");
    let job = |nth| {
        let mut gathered = idle().pop().unwrap_or_else(|| Box::new(start()));
        let visitor = &mut |placed: &[Placed], size| visit(&mut gathered, placed, size);
        let part = (engine, scattered(nth, engine.parts()));
        let (count, work) = search(part, Work::MAX, || watch.is_stopped(), Some(visitor));
        idle().push(gathered);
        count.and(Some(work))
    };
    ledger.work_off(task, watch, job, |_, _, work| spent += work);
    watch.note(engine.method(), spent, &task);
    (ledger.is_done().then_some(())).ok_or_else(Stopped::default)?;
    Ok(Vec::from_iter(idle().drain(..).map(|gathered| *gathered)))
}
