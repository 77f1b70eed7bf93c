//! Searching by chance: quick to find a solution on a large board, and unable to prove there is none.
//!
//! All work comes in waves of jobs. Each job has its own random numbers, and the first job in order that
//! finds a solution wins, so a seed gives one answer on any number of threads.

mod climb;
mod coverage;
mod evolve;
mod random;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use puzzle_board::Position;
use puzzle_watch::Watch;

use crate::base::random::Random;
use crate::base::threads;
use crate::model::answer::Stopped;
use crate::model::puzzle::Puzzle;
use crate::model::troop::Placed;

/// The jobs in a wave, and so the members of the genetic search's population.
const WAVE: usize = 8;

/// A way to search by chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Chance {
    /// Draw placements at random until one is a solution.
    Random,
    /// A genetic search whose offspring are improved by a weighted local search.
    Evolve,
    /// The same local search, started afresh again and again.
    Restarts,
}

/// A solution that was found by chance.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Find {
    /// The solution.
    pub position: Position,
    /// The placements that were tried, the solution among them. Each step of the local search
    /// tries one.
    pub tries: u64,
}

/// Searches by `chance` until it finds a solution, `watch` stops it, or it has made so many `tries`.
pub(crate) fn search(
    puzzle: &Puzzle,
    chance: Chance,
    seed: u64,
    tries: u64,
    watch: &Watch,
) -> Result<Find, Stopped> {
    match puzzle.pieces() {
        // There is one position to try.
        0 => Trials::new(puzzle, seed, 1, watch).search(Chance::Restarts),
        _ => Trials::new(puzzle, seed, tries, watch).search(chance),
    }
}

/// The seed and the steps of one turn for the local search within an exact search.
#[derive(Clone, Copy)]
pub(crate) struct LocalSearchBudget {
    seed: u64,
    steps: u64,
}

impl LocalSearchBudget {
    pub(crate) fn new(seed: u64, steps: u64) -> Self {
        Self { seed, steps }
    }

    /// About how long one thread takes to spend it.
    pub(crate) fn milliseconds(self) -> f64 {
        self.steps as f64 / 1000.0
    }

    /// A solution of `puzzle`, if the genetic search finds one within the budget.
    pub(crate) fn solve(self, puzzle: &Puzzle, watch: &Watch) -> Option<Position> {
        self.search(puzzle, watch).ok().map(|find| find.position)
    }

    /// The same, or failing that the placement that kept the rules and came nearest.
    pub(crate) fn approach(self, puzzle: &Puzzle, watch: &Watch) -> Option<Position> {
        match self.search(puzzle, watch) {
            Ok(find) => Some(find.position),
            Err(stopped) => stopped.best.map(|best| *best),
        }
    }

    fn search(self, puzzle: &Puzzle, watch: &Watch) -> Result<Find, Stopped> {
        if watch.is_stopped() {
            return Err(Stopped::default());
        }
        search(
            puzzle,
            Chance::Evolve,
            self.seed,
            self.steps,
            &watch.muted(),
        )
    }
}

/// How far a position is from a solution. Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Flaws {
    /// Breaches of the rules.
    broken: usize,
    /// The targets by which it covers too few, or too many.
    off_target: usize,
}

impl Flaws {
    const NONE: Self = Self {
        broken: 0,
        off_target: 0,
    };
    const WORST: Self = Self {
        broken: usize::MAX,
        off_target: usize::MAX,
    };

    fn new(puzzle: &Puzzle, broken: usize, covered: usize) -> Self {
        let nearest = covered.clamp(puzzle.must_cover(), puzzle.may_cover());
        let off_target = nearest.abs_diff(covered);
        Self { broken, off_target }
    }
}

/// The best of some tries.
#[derive(Clone)]
struct Attempt {
    placed: Vec<Placed>,
    flaws: Flaws,
    tries: u64,
}

/// Deals out the jobs of one search, and keeps the best that they find.
struct Trials<'a> {
    puzzle: &'a Puzzle,
    watch: &'a Watch,
    seed: u64,
    /// The most tries.
    budget: u64,
    jobs: u64,
    best: Attempt,
}

impl<'a> Trials<'a> {
    fn new(puzzle: &'a Puzzle, seed: u64, budget: u64, watch: &'a Watch) -> Self {
        let best = Attempt {
            placed: Vec::new(),
            flaws: Flaws::WORST,
            tries: 0,
        };
        Self {
            puzzle,
            watch,
            seed,
            budget,
            jobs: 0,
            best,
        }
    }

    fn search(mut self, chance: Chance) -> Result<Find, Stopped> {
        match chance {
            Chance::Random => random::draw(&mut self),
            Chance::Evolve => evolve::evolve(&mut self),
            Chance::Restarts => evolve::restart(&mut self),
        }
        let Attempt {
            placed,
            flaws,
            tries,
        } = self.best;
        match flaws {
            Flaws::NONE => {
                let position = self.puzzle.position(&placed);
                let is_solution = self.puzzle.is_solution(&position);
                assert!(is_solution, "the local search went wrong in {position:?}");
                Ok(Find { position, tries })
            }
            Flaws { broken: 0, .. } => {
                let position = self.puzzle.position(&placed);
                let covered = self.puzzle.check(&position).covered;
                let is_too_few = covered < self.puzzle.must_cover();
                Err(Stopped {
                    lower_bound: is_too_few.then_some(covered),
                    upper_bound: (!is_too_few).then_some(covered),
                    best: Some(Box::new(position)),
                    ..Stopped::default()
                })
            }
            _ => Err(Stopped::default()),
        }
    }

    /// The tries for each job of the next wave, no more than `most`; `None` if the search is over.
    /// There is always a first wave, so that even a stopped search has a position to show.
    fn next_wave(&self, most: u64) -> Option<u64> {
        let left = self.budget.saturating_sub(self.best.tries);
        let over = left == 0 || self.best.flaws == Flaws::NONE || self.watch.is_stopped();
        (self.jobs == 0 || !over).then(|| left.div_ceil(WAVE as u64).clamp(1, most))
    }

    /// Runs `job` for each place in a wave, with its random numbers and a sign to give up. Returns the
    /// results in order, up to the first solution.
    fn run_wave<T: Send>(
        &mut self,
        job: impl Fn(usize, Random, &dyn Fn() -> bool) -> (Attempt, T) + Sync,
    ) -> Vec<(Attempt, T)> {
        let winner = AtomicUsize::new(WAVE);
        // Jobs are taken in order, since a solution counts only once all before it have failed.
        let work = |nth| {
            let is_beaten = || winner.load(Relaxed) < nth;
            if is_beaten() {
                return None;
            }
            let random = Random::new(self.seed, self.jobs + nth as u64);
            let result = job(nth, random, &|| is_beaten() || self.watch.is_stopped());
            if result.0.flaws == Flaws::NONE {
                winner.fetch_min(nth, Relaxed);
            }
            Some(result)
        };
        let mut results: Vec<_> = threads::map(WAVE, work).into_iter().flatten().collect();
        results.truncate(winner.into_inner() + 1);
        for (attempt, _) in &results {
            self.best.tries += attempt.tries;
            if attempt.flaws < self.best.flaws {
                self.best = Attempt {
                    tries: self.best.tries,
                    ..attempt.clone()
                };
            }
        }
        self.jobs += WAVE as u64;
        self.watch
            .report("trying placements", self.best.tries, None);
        results
    }
}
