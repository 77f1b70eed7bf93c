//! Closes the gap between the best position and the bound, by asking for solutions of one value
//! after another.
//!
//! Where the values are [monotone](Objective::is_monotone) that is a binary search. Elsewhere no
//! value can be skipped, so each is refuted in turn until one has a solution. Whenever a value takes
//! long, local search [improves](super::improve) the best position, so that the last value is seldom
//! searched and a stop has a position to show. A [sweep](super::sweeps) may settle all values at once, and so may [branch and bound](super::linear),
//! which also tightens the bound.

use puzzle_board::Position;
use puzzle_watch::Watch;

use super::goal::{Goal, Objective};
use super::linear::share;
use super::progress::{OptimumProgress, Refutation};
use super::sweeps::Sweeps;
use crate::engines::linear::Linear;
use crate::engines::local_search::LocalSearchBudget;
use crate::run::choice::Grain;
use crate::run::first::{Searched, Turn, Turns};
use crate::run::tally::ResumeError;

pub(super) struct Search<'a> {
    pub(super) objective: Objective<'a>,
    pub(super) progress: OptimumProgress,
    /// [`Grain::Shards`] if the progress is to be resumed. Only then does it hold a refutation.
    pub(super) grain: Grain,
    pub(super) watch: &'a Watch,
    pub(super) advanced: &'a mut (dyn FnMut(&OptimumProgress) + Send),
}

impl Search<'_> {
    /// The progress, once it is finished or the watch has stopped.
    pub(super) fn run(mut self) -> Result<OptimumProgress, ResumeError> {
        let mut sweeps = Sweeps::new(self.objective);
        if !self.progress.is_finished() {
            self.settle(sweeps.glance(self.watch));
        }
        if self.progress.is_finished() {
            return Ok(self.progress);
        }
        if let Some(regions) = self.objective.regions() {
            self.solve_apart(&regions)?;
            return Ok(self.progress);
        }
        self.progress.regions.clear();
        let mut linear = self.objective.linear();
        self.advance(&mut linear, self.objective.glance());
        while let Some(value) = self.next_value() {
            self.decide(value, &mut sweeps, &mut linear)?;
            if self.watch.is_stopped() {
                self.improve_after_stop();
                break;
            }
        }
        Ok(self.progress)
    }

    /// The value to ask for, unless the search is finished.
    fn next_value(&self) -> Option<usize> {
        let progress = &self.progress;
        let bound = progress.bound.filter(|_| !progress.is_finished())?;
        Some(match (&progress.refutation, progress.best_value()) {
            (Some(in_hand), _) => in_hand.value,
            _ if !self.objective.is_monotone() => bound,
            (_, None) => self.objective.ends().1,
            (_, Some(best)) if best < bound => (best + bound).div_ceil(2),
            (_, Some(best)) => (best + bound) / 2,
        })
    }

    /// Reaches `value` or rules it out, unless the watch stops first.
    fn decide(
        &mut self,
        value: usize,
        sweeps: &mut Sweeps<'_>,
        linear: &mut Option<Linear>,
    ) -> Result<(), ResumeError> {
        let (puzzle, watch) = (self.objective.pose(value), self.watch);
        let mut turns = match &self.progress.refutation {
            Some(in_hand) => Turns::resume(&puzzle, &in_hand.searched)?,
            None if watch.is_stopped() => return Ok(()),
            None => Turns::new(&puzzle, self.grain).paced(linear.is_some()),
        };
        while self.progress.is_open(value) {
            match turns.take(watch, &mut |searched| self.keep(value, searched)) {
                Ok(Turn::Found(solution)) => self.offer(solution),
                Ok(Turn::Refuted) => self.tighten(self.objective.poorer(value)),
                Ok(Turn::Paused(budget)) => {
                    self.advance(linear, share(budget));
                    if self.progress.is_open(value) {
                        self.pause(value, budget, sweeps);
                    }
                }
                Err(_) => break,
            }
        }
        Ok(())
    }

    /// Gives local search and the sweeps their turns, while `value` is in doubt.
    fn pause(&mut self, value: usize, budget: LocalSearchBudget, sweeps: &mut Sweeps<'_>) {
        // Local search is slow to shrink a cover by riders.
        if matches!(self.objective.goal, Goal::Fewest(kind) if kind.moves().rides()) {
            self.settle(sweeps.take_turn(budget, self.watch));
        }
        if self.progress.is_open(value) {
            self.improve(value, budget);
        }
        if self.progress.is_open(value) {
            self.settle(sweeps.take_turn(budget, self.watch));
        }
    }

    /// Takes the answer of a sweep, if it has one.
    fn settle(&mut self, swept: Option<Option<Position>>) {
        if let Some(optimum) = swept {
            optimum.into_iter().for_each(|best| self.offer(best));
            self.tighten(self.progress.best_value());
        }
    }

    fn keep(&mut self, value: usize, searched: &Searched) {
        if self.grain == Grain::Shards {
            let searched = searched.clone();
            self.progress.refutation = Some(Refutation { value, searched });
            (self.advanced)(&self.progress);
        }
    }

    /// Keeps `solution` if it is the best so far.
    pub(super) fn offer(&mut self, solution: Position) {
        if (self.progress).offer(self.objective.value(&solution), solution) {
            (self.advanced)(&self.progress);
        }
    }

    pub(super) fn tighten(&mut self, bound: Option<usize>) {
        self.progress.tighten(bound);
        (self.advanced)(&self.progress);
    }
}
