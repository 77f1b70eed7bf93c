//! The exact search for one solution, in turns between which its caller may try local search.
//!
//! Local search finds solutions on large boards far sooner than any exhaustive search, and is no use
//! where there is none. Nobody knows beforehand which case is at hand, so the two take turns that
//! grow longer. Turns are measured in polls and steps, not in time, and end at the same part on any
//! number of threads, so the answer is always the same.
//!
//! A turn ends at a part that outlasts it, which is begun again in the next. The parts of a search
//! that is saved are too short for that alone, so its turn also ends once they add up to as much.
//! Those turns grow twice as fast as the local search's, whose share of a long run dwindles.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use puzzle_board::Position;
use puzzle_watch::Watch;

use crate::base::threads;
use crate::engines::local_search::LocalSearchBudget;
use crate::engines::{Collector, Engine, Need};
use crate::model::answer::Stopped;
use crate::model::puzzle::Puzzle;
use crate::model::troop::Placed;
use crate::run::choice::{Grain, choose, named};
use crate::run::parts::report;
use crate::run::tally::ResumeError;

/// About how long the first turn lasts, in milliseconds.
const FIRST_TURN: u64 = 2;
/// Each turn is so many times as long as the one before.
const GROWTH: u64 = 4;
/// The steps that the local search gets for each millisecond of a turn: about four milliseconds' worth.
const STEPS_PER_MILLISECOND: u64 = 4_000;

/// The parts of a search that are known to hold no solution.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Searched {
    /// As [`Engine::division`].
    division: String,
    pub(crate) parts: usize,
    /// The parts begun. They are begun in order.
    begun: usize,
    /// The parts that were begun and not finished, in rising order.
    unfinished: Vec<usize>,
    /// The turns that have ended, so that a resumed search does not take them again.
    turns: u32,
}

impl Searched {
    /// The number of parts finished.
    pub(crate) fn done(&self) -> usize {
        self.begun.saturating_sub(self.unfinished.len())
    }

    fn is_sound(&self) -> bool {
        self.begun <= self.parts
            && self.unfinished.is_sorted_by(|a, b| a < b)
            && self.unfinished.iter().all(|&part| part < self.begun)
    }
}

/// How a turn ended.
pub(crate) enum Turn {
    Found(Position),
    /// There is no solution.
    Refuted,
    /// The search is not over, and local search may have this much.
    Paused(LocalSearchBudget),
}

/// The search of one puzzle.
pub(crate) struct Turns<'a> {
    puzzle: &'a Puzzle,
    engine: Box<dyn Engine>,
    /// Whether a turn also ends once its parts add up to its length.
    is_paced: bool,
    searched: Searched,
    /// The polls of each finished part that no turn has been charged with yet.
    uncharged: BTreeMap<usize, u64>,
}

impl<'a> Turns<'a> {
    /// Only a search of [`Grain::Shards`] can be resumed.
    pub(crate) fn new(puzzle: &'a Puzzle, grain: Grain) -> Self {
        let engine = choose(puzzle, Need::One, grain);
        let searched = Searched {
            division: engine.division(),
            parts: engine.parts(),
            ..Searched::default()
        };
        Self::of(puzzle, engine, grain, searched)
    }

    /// Goes on with the engine that `searched` names.
    pub(crate) fn resume(puzzle: &'a Puzzle, searched: &Searched) -> Result<Self, ResumeError> {
        let engine = named(puzzle, &searched.division)
            .filter(|engine| engine.division() == searched.division)
            .ok_or_else(|| ResumeError::OtherDivision(searched.division.clone()))?;
        match searched.is_sound() && searched.parts == engine.parts() {
            true => Ok(Self::of(puzzle, engine, Grain::Shards, searched.clone())),
            false => Err(ResumeError::Damaged),
        }
    }

    fn of(puzzle: &'a Puzzle, engine: Box<dyn Engine>, grain: Grain, searched: Searched) -> Self {
        Self {
            puzzle,
            engine,
            is_paced: grain == Grain::Shards,
            searched,
            uncharged: BTreeMap::new(),
        }
    }

    /// The same search, which pauses as regularly as one that is saved if it `has_a_rival`.
    pub(crate) fn paced(mut self, has_a_rival: bool) -> Self {
        self.is_paced |= has_a_rival;
        self
    }

    /// Takes the next turn. `advanced` sees what is searched after each part, on a working thread,
    /// and before a pause.
    pub(crate) fn take(
        &mut self,
        watch: &Watch,
        advanced: &mut (dyn FnMut(&Searched) + Send),
    ) -> Result<Turn, Stopped> {
        let turns = self.searched.turns;
        let length = |growth: u64| FIRST_TURN.saturating_mul(growth.saturating_pow(turns));
        let polls = |growth| length(growth).saturating_mul(self.engine.polls_per_millisecond());
        let (for_each, for_all) = match self.is_paced {
            false => (polls(GROWTH), u64::MAX),
            true => (polls(2 * GROWTH), polls(2 * GROWTH)),
        };
        match self.halt(for_each, for_all, watch, advanced) {
            None if self.searched.done() == self.searched.parts => Ok(Turn::Refuted),
            Some((_, Some(placed))) => Ok(Turn::Found(self.puzzle.position(&placed))),
            Some((_, None)) if !watch.is_stopped() => {
                self.searched.turns = turns.saturating_add(1);
                advanced(&self.searched);
                let steps = length(GROWTH).saturating_mul(STEPS_PER_MILLISECOND);
                Ok(Turn::Paused(LocalSearchBudget::new(length(GROWTH), steps)))
            }
            _ => Err(Stopped::default()),
        }
    }

    /// The first unfinished part that holds a solution, takes more polls than there are `for_each`,
    /// or comes after those that have spent the polls `for_all`.
    fn halt(
        &mut self,
        for_each: u64,
        for_all: u64,
        watch: &Watch,
        advanced: &mut (dyn FnMut(&Searched) + Send),
    ) -> Option<Halt> {
        let (engine, parts) = (&*self.engine, self.searched.parts);
        if self.searched.done() > 0 {
            report(watch, TASK, self.searched.done(), parts);
        }
        let mut queue = Queue {
            to_redo: self.searched.unfinished.iter().rev().copied().collect(),
            searched: &mut self.searched,
            uncharged: &mut self.uncharged,
            polls_left: for_all,
            end: parts,
        };
        queue.charge();
        let earliest = AtomicUsize::new(queue.end);
        let shared = Mutex::new((queue, advanced));
        let lock = || shared.lock().expect("no worker panics");
        let take = || lock().0.take(earliest.load(Relaxed));
        let halts = threads::on_each(|| {
            while !watch.is_stopped()
                && let Some(part) = take()
            {
                let is_needless = || watch.is_stopped() || earliest.load(Relaxed) <= part;
                let polled = Cell::new(0);
                let is_stopped = || {
                    polled.set(polled.get() + 1);
                    polled.get() > for_each || is_needless()
                };
                let mut found = None;
                let mut keep = |placed: &[Placed], _| {
                    found = Some(placed.to_vec());
                    ControlFlow::Break(())
                };
                let mut collector = Collector::new(&is_stopped, Some(&mut keep));
                if engine.search(part, &mut collector).is_break() {
                    if found.is_none() && is_needless() {
                        return None;
                    }
                    earliest.fetch_min(part, Relaxed);
                    return Some((part, found));
                }
                let (queue, advanced) = &mut *lock();
                queue.finish(part, polled.get());
                earliest.fetch_min(queue.end, Relaxed);
                advanced(queue.searched);
                report(watch, TASK, queue.searched.done(), parts);
            }
            None
        });
        let end = lock().0.end;
        let spent = (end < parts).then_some((end, None));
        halts.into_iter().flatten().chain(spent).min()
    }
}

const TASK: &str = "searching";

/// A part at which a turn ends, with its first solution if that is why.
type Halt = (usize, Option<Vec<Placed>>);

/// Deals out the parts of one turn, in order.
struct Queue<'a> {
    searched: &'a mut Searched,
    /// The parts that earlier turns left unfinished, in falling order.
    to_redo: Vec<usize>,
    uncharged: &'a mut BTreeMap<usize, u64>,
    polls_left: u64,
    /// The part before which the polls ran out, or else the number of parts.
    end: usize,
}

impl Queue<'_> {
    /// The next part, if it comes before `end`.
    fn take(&mut self, end: usize) -> Option<usize> {
        let part = self.to_redo.pop().unwrap_or(self.searched.begun);
        if part < end && part == self.searched.begun {
            self.searched.unfinished.push(part);
            self.searched.begun += 1;
        }
        (part < end).then_some(part)
    }

    fn finish(&mut self, part: usize, polls: u64) {
        self.searched.unfinished.retain(|&other| other != part);
        self.uncharged.insert(part, polls);
        self.charge();
    }

    /// Charges the turn with the finished parts in their order, as one thread would have.
    fn charge(&mut self) {
        let first_open = *(self.searched.unfinished.first()).unwrap_or(&self.searched.begun);
        while self.polls_left > 0
            && let Some(first) = self.uncharged.first_entry()
            && *first.key() < first_open
        {
            let (part, polls) = first.remove_entry();
            self.polls_left = self.polls_left.saturating_sub(polls);
            if self.polls_left == 0 {
                self.end = part + 1;
            }
        }
    }
}
