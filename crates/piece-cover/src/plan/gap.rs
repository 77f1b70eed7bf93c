//! The gap between the best position and a proved bound, which every method of an optimum narrows.

use std::fmt;

use puzzle_board::Position;

use super::portfolio::Knowledge;
use super::progress::OptimumProgress;
use crate::engines::frontier::Frontier;
use crate::engines::linear::Linear;
use crate::model::goal::Objective;
use crate::run::first::FirstSolution;
use crate::run::tally::ResumeError;

/// Sees each advance of progress that is to be resumed.
pub(crate) type Save<'a> = &'a mut (dyn FnMut(&OptimumProgress) + Send);

pub(super) struct Gap<'a> {
    pub(super) objective: &'a Objective,
    /// It holds a refutation only if it is saved.
    pub(super) progress: OptimumProgress,
    pub(super) save: Option<Save<'a>>,
    /// Why stored progress turned out to be of no use.
    pub(super) fault: Option<ResumeError>,
    /// What the methods keep between their turns. The search is for one value.
    pub(super) search: Option<(usize, FirstSolution)>,
    pub(super) linear: Option<Linear>,
    pub(super) frontier: Option<Frontier>,
}

impl Knowledge for Gap<'_> {
    fn is_settled(&self) -> bool {
        self.progress.is_finished() || self.fault.is_some()
    }
}

impl fmt::Display for Gap<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.progress.best_value(), self.progress.bound) {
            (_, None) => write!(f, "there is no solution"),
            (None, _) if self.objective.is_decision() => write!(f, "no solution yet"),
            (_, _) if self.objective.is_decision() => write!(f, "a solution"),
            (None, Some(bound)) => write!(f, "nothing reached, and the bound is {bound}"),
            (Some(best), Some(bound)) => write!(f, "{best} reached, and the bound is {bound}"),
        }
    }
}

impl<'a> Gap<'a> {
    pub(super) fn new(objective: &'a Objective, progress: OptimumProgress) -> Self {
        Self {
            objective,
            progress,
            save: None,
            fault: None,
            search: None,
            linear: None,
            frontier: None,
        }
    }

    pub(super) fn advanced(&mut self) {
        self.save.iter_mut().for_each(|save| save(&self.progress));
    }

    /// Keeps a `solution` that is the best so far, and of a value that is asked about.
    pub(super) fn offer(&mut self, solution: Option<Position>) {
        if let Some(solution) = solution
            && let value = self.objective.value(&solution)
            && (self.objective.least..=self.objective.greatest).contains(&value)
            && self.progress.offer(value, solution)
        {
            self.advanced();
        }
    }

    /// Takes note that no value is better than `bound`, or that there is none at all.
    pub(super) fn tighten(&mut self, bound: Option<usize>) {
        let bound = bound.filter(|&bound| !self.objective.is_ruled_out_by(bound));
        self.progress.tighten(bound);
        self.advanced();
    }
}
