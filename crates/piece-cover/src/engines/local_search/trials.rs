//! Waves of jobs. Each job has its own random numbers, and the first job in order that finds a solution
//! wins, so a seed gives one answer on any number of threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use puzzle_watch::Watch;

use crate::base::random::Random;
use crate::base::threads;
use crate::model::puzzle::Puzzle;
use crate::model::troop::Placed;

/// The jobs in a wave, and so the members of the genetic search's population.
pub(super) const WAVE: usize = 8;

/// How far a position is from a solution. Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Flaws {
    /// Breaches of the rules.
    pub(super) broken: usize,
    /// The targets by which it covers too few, or too many.
    off_target: usize,
}

impl Flaws {
    pub(super) const NONE: Self = Self {
        broken: 0,
        off_target: 0,
    };
    pub(super) const WORST: Self = Self {
        broken: usize::MAX,
        off_target: usize::MAX,
    };

    /// Those that the rule finds.
    pub(super) fn of(puzzle: &Puzzle, placed: &[Placed]) -> Self {
        let verdict = puzzle.check(&puzzle.position(placed));
        Self::new(puzzle, verdict.breaches.len(), verdict.covered)
    }

    pub(super) fn new(puzzle: &Puzzle, broken: usize, covered: usize) -> Self {
        let nearest = covered.clamp(puzzle.must_cover(), puzzle.may_cover());
        let off_target = nearest.abs_diff(covered);
        Self { broken, off_target }
    }
}

/// The best of some tries.
#[derive(Clone)]
pub(super) struct Attempt {
    pub(super) placed: Vec<Placed>,
    pub(super) flaws: Flaws,
    pub(super) tries: u64,
}

impl Attempt {
    pub(super) const NONE: Self = Self {
        placed: Vec::new(),
        flaws: Flaws::WORST,
        tries: 0,
    };
}

/// Deals out the jobs of one search, and keeps the best that they find.
pub(super) struct Trials<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) watch: &'a Watch,
    seed: u64,
    /// The most tries.
    budget: u64,
    jobs: u64,
    pub(super) best: Attempt,
}

impl<'a> Trials<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, seed: u64, budget: u64, watch: &'a Watch) -> Self {
        Self {
            puzzle,
            watch,
            seed,
            budget,
            jobs: 0,
            best: Attempt::NONE,
        }
    }

    /// The tries for each job of the next wave, no more than `most`; `None` if the search is over.
    /// There is always a first wave, so that even a stopped search has a position to show.
    pub(super) fn next_wave(&self, most: u64) -> Option<u64> {
        let left = self.budget.saturating_sub(self.best.tries);
        let over = left == 0 || self.best.flaws == Flaws::NONE || self.watch.is_stopped();
        (self.jobs == 0 || !over).then(|| left.div_ceil(WAVE as u64).clamp(1, most))
    }

    /// Runs `job` for each place in a wave, with its random numbers and a sign to give up. Returns the
    /// results in order, up to the first solution.
    pub(super) fn run_wave<T: Send>(
        &mut self,
        job: impl Fn(usize, Random, &dyn Fn() -> bool) -> Option<(Attempt, T)> + Sync,
    ) -> Vec<(Attempt, T)> {
        let winner = AtomicUsize::new(WAVE);
        // Jobs are taken in order, since a solution counts only once all before it have failed.
        let work = |nth| {
            let is_beaten = || winner.load(Relaxed) < nth;
            if is_beaten() || nth > 0 && self.watch.is_stopped() {
                return None;
            }
            let random = Random::new(self.seed, self.jobs + nth as u64);
            let result = job(nth, random, &|| is_beaten() || self.watch.is_stopped())?;
            if result.0.flaws == Flaws::NONE {
                winner.fetch_min(nth, Relaxed);
            }
            Some(result)
        };
        let jobs = self.budget.min(WAVE as u64) as usize;
        let mut results: Vec<_> = threads::map(jobs, work).into_iter().flatten().collect();
        results.truncate(winner.into_inner() + 1);
        for (attempt, _) in &results {
            self.best.tries += attempt.tries;
            if attempt.flaws < self.best.flaws {
                (self.best.placed, self.best.flaws) = (attempt.placed.clone(), attempt.flaws);
            }
        }
        self.jobs += WAVE as u64;
        (self.watch).report("trying placements", self.best.tries, None);
        results
    }
}
