//! Whether a sweep of the frontier counts sooner than the exact search.
//!
//! A count is too long to be made twice, so the two take turns only to estimate their work. No estimate
//! depends on the threads or the memory, so the shards of one count all choose alike.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use puzzle_board::{Kind, Quota};
use puzzle_watch::Watch;

use super::portfolio::{self, Knowledge, Method, Turn, Worked};
use super::searches::{self, Grain};
use crate::base::{MILLION, Work, threads};
use crate::engines::frontier::Frontier;
use crate::engines::settled::Settled;
use crate::engines::{Engine, Need};
use crate::model::feature::Feature;
use crate::model::puzzle::Puzzle;
use crate::model::troop::Troop;
use crate::run::parts::{self, scattered};
use crate::tables::rows::Rows;

/// So few placements are searched sooner than a sweep is planned.
const FEW_PLACEMENTS: u32 = 10_000_000;
/// The parts of the search that are sampled. They share each turn.
const SAMPLE: usize = 32;
/// The rounds of sampling, of which the last takes about two seconds.
const ROUNDS: u32 = 6;
/// A sweep this short is begun with no look at the search, and no trial is longer.
const SHORT_SWEEP: Work = 20 * MILLION;
/// A trial of the sweep takes so small a part of what the search is expected to.
const TRIAL_SHARE: Work = 128;
/// Any number of peaceful riders are few, so they are listed unless the sweep is as short as this.
const SHORT_SWEEP_OF_RIDERS: Work = 200 * MILLION;
/// A sweep of about a day is preferred to a search of which hardly a sampled part has ended.
const LONG_SWEEP: Work = 100 * MILLION * MILLION;
/// No bound shortens a sweep of this estimate enough.
const ENDLESS_SWEEP: Work = MILLION * MILLION * MILLION;

pub(super) struct Estimates<'a> {
    puzzle: &'a Puzzle,
    frontier: Option<Frontier>,
    pub(super) engine: Option<Box<dyn Engine>>,
    /// The work of each sampled part that has ended.
    sample: Vec<Option<Work>>,
    sweep: Work,
    /// The search is likely to take more unless every sampled part has ended.
    search: Work,
    /// Whether further turns would tell no more.
    are_final: bool,
}

impl Knowledge for Estimates<'_> {
    fn is_settled(&self) -> bool {
        self.sweep <= self.search || self.are_final
    }
}

impl fmt::Display for Estimates<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sweep, search) = (self.sweep, self.search);
        write!(f, "a sweep may take {sweep:.0e}, and a search {search:.0e}")
    }
}

impl<'a> Estimates<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            frontier: None,
            engine: None,
            sample: Vec::new(),
            sweep: 0,
            search: 0,
            are_final: false,
        }
    }

    /// The plan of a sweep, if that is the quickest way.
    pub(super) fn quickest_sweep(&mut self, watch: &Watch) -> Option<Frontier> {
        let puzzle = self.puzzle;
        let is_for_search = puzzle.any().is_none()
            && (puzzle.placements() <= FEW_PLACEMENTS.into()
                || has_queens_in_the_open(puzzle)
                || Settled::new(puzzle).is_some());
        let frontier = (!is_for_search).then(|| Frontier::for_count(puzzle, watch))??;
        self.sweep = frontier.work();
        self.are_final = self.sweep > ENDLESS_SWEEP;
        if self.sweep <= SHORT_SWEEP || frontier.is_beyond_search() {
            return Some(frontier);
        } else if puzzle.any().is_some() {
            let is_short = || frontier.trial(MILLION, watch).0 <= SHORT_SWEEP_OF_RIDERS;
            let is_quickest = !has_few_solutions(puzzle) || !self.are_final && is_short();
            return is_quickest.then_some(frontier);
        }
        self.frontier = Some(frontier);
        let methods = vec![
            Method(Feature::ALL, 0..ROUNDS, Self::sample),
            Method(Rows::SUPPORTS, 0..ROUNDS, Self::try_sweep),
        ];
        portfolio::run((puzzle, self), methods, portfolio::rounds(0), watch);
        let seems_endless = !self.are_final && 4 * self.open_parts() >= 3 * SAMPLE;
        let is_quickest = self.sweep <= self.search || seems_endless && self.sweep < LONG_SWEEP;
        self.frontier.take().filter(|_| is_quickest)
    }

    /// Whether the search, which needs no memory, is likely to end.
    pub(super) fn can_search(&mut self, watch: &Watch) -> bool {
        if self.puzzle.any().is_some() {
            // The counters of quotas can overfill a key even on a small board.
            let lacks_no_memory = self.sweep == Work::MAX || self.sweep < 100 * SHORT_SWEEP;
            return has_few_solutions(self.puzzle) || self.puzzle.has_quotas() && lacks_no_memory;
        }
        let turn = portfolio::rounds(ROUNDS - 2).next();
        turn.and_then(|turn| self.sample(turn, watch)).is_some() && self.open_parts() == 0
    }

    /// Shares `turn` among the sampled parts of the search that have not ended.
    fn sample(&mut self, turn: Turn, watch: &Watch) -> Worked {
        if self.engine.is_none() {
            self.engine = searches::choose(self.puzzle, Need::Count, Grain::Threads, watch).ok();
        }
        let (engine, spent) = (self.engine.as_deref()?, AtomicU64::new(0));
        let each = turn.length / SAMPLE as Work;
        self.sample = threads::map(SAMPLE.min(engine.parts()), |nth| {
            self.sample.get(nth).copied().flatten().or_else(|| {
                let part = (engine, scattered(nth, engine.parts()));
                let (count, work) = parts::search(part, each, || watch.is_stopped(), None);
                spent.fetch_add(work, Relaxed);
                count.and(Some(work))
            })
        });
        let sum: Work = self.sample.iter().map(|ended| ended.unwrap_or(each)).sum();
        self.search = sum / self.sample.len().max(1) as Work * engine.parts() as Work;
        Some((engine.method(), spent.into_inner()))
    }

    fn open_parts(&self) -> usize {
        self.sample.iter().filter(|ended| ended.is_none()).count()
    }

    /// Corrects the estimate of the sweep by a trial, unless the search is short anyway.
    fn try_sweep(&mut self, _: Turn, watch: &Watch) -> Worked {
        let (frontier, mut spent) = (self.frontier.as_ref()?, 0);
        if self.search > 2 * SHORT_SWEEP {
            let work = (self.search / TRIAL_SHARE).min(SHORT_SWEEP);
            (self.sweep, spent) = frontier.trial(work, watch);
        }
        self.are_final = self.open_parts() == 0 || self.sweep > ENDLESS_SWEEP;
        Some((frontier.name(), spent))
    }
}

pub(super) fn has_peaceful_riders(puzzle: &Puzzle) -> bool {
    let kinds = puzzle.troops().iter().map(|troop| troop.piece.kind);
    puzzle.rules().peaceful && kinds.chain(puzzle.any()).any(|t| t.moves().rides())
}

/// Whether something keeps the pieces far fewer than the squares, or leaves them little choice, so that
/// any number of them can be listed.
fn has_few_solutions(puzzle: &Puzzle) -> bool {
    let kinds = puzzle.troops().iter().map(|troop| troop.piece.kind);
    let is_limited = |quota: Quota| quota.most() < usize::MAX;
    has_peaceful_riders(puzzle)
        || puzzle.quotas().attacks.is_some_and(is_limited)
            && kinds.chain(puzzle.any()).any(|it| it.moves().rides())
        || puzzle.units().any(|units| is_limited(units.quota))
        || is_limited(puzzle.times())
}

/// Queens on an open board have too wide a frontier, so skip planning one.
fn has_queens_in_the_open(puzzle: &Puzzle) -> bool {
    let (queen, size) = (*Kind::Queen.moves(), puzzle.size());
    let is_queen =
        |own: &Troop| (queen.leaps().iter()).all(|&leap| own.piece.kind.moves().include(leap));
    puzzle.troops().iter().any(is_queen) && puzzle.is_bare() && size.ranks().min(size.files()) > 8
}
