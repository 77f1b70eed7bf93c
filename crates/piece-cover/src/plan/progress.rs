//! What the search for an optimum has learnt, as a value that can be stored.

use puzzle_board::Position;
use puzzle_watch::Watch;

use super::searches;
use crate::model::answer::{Optimum, Stopped};
use crate::model::goal::{Goal, Objective};
use crate::model::puzzle::{Puzzle, PuzzleError};
use crate::run::ledger::Ledger;
use crate::run::tally::ResumeError;

/// How far the search for an optimum has come: the best position, the proved bound, and the finished
/// parts of the refutation in hand. [`Puzzle::resume_optimum`] goes on from it, and the feature
/// `serde` stores it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct OptimumProgress {
    goal: Goal,
    fingerprint: String,
    /// The best value that is not ruled out. `None` once all are.
    pub(super) bound: Option<usize>,
    best: Option<Best>,
    pub(super) refutation: Option<Refutation>,
    /// That of each region, while the puzzle is solved [apart](super::regions).
    pub(super) regions: Vec<Self>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Best {
    value: usize,
    position: Position,
}

/// The search for a solution of one value, which has found none so far.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Refutation {
    pub(super) value: usize,
    pub(super) searched: Searched,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Searched {
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub(super) ledger: Ledger,
    /// The rounds that have ended, so that a resumed search does not take their turns again.
    pub(super) turns: u32,
}

impl OptimumProgress {
    /// That of a search that has not begun.
    pub fn new(puzzle: &Puzzle, goal: Goal) -> Result<Self, PuzzleError> {
        Objective::checked(puzzle, goal).map(|objective| Self::named(&objective))
    }

    /// What is sought.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// Whether the optimum is proved, or that there is none.
    pub fn is_finished(&self) -> bool {
        self.bound.is_none_or(|bound| self.reaches(bound))
    }

    /// The best position found.
    pub fn best(&self) -> Option<&Position> {
        self.best.as_ref().map(|best| &best.position)
    }

    /// The optimum's value, if there is one, is at least this.
    pub fn lower_bound(&self) -> Option<usize> {
        match self.goal.maximises() {
            true => self.best_value(),
            false => self.bound,
        }
    }

    /// The optimum's value, if there is one, is at most this.
    pub fn upper_bound(&self) -> Option<usize> {
        match self.goal.maximises() {
            true => self.bound,
            false => self.best_value(),
        }
    }

    /// How many parts of the refutation in hand are finished, and how many it has.
    pub fn parts(&self) -> Option<(usize, usize)> {
        let own = self.refutation.as_ref().map(|own| &own.searched.ledger);
        let own = own.map(|ledger| (ledger.done(), ledger.parts));
        own.or_else(|| self.regions.iter().find_map(Self::parts))
    }

    /// The start of a search that is never stored, and so needs no fingerprint.
    pub(crate) fn unnamed(objective: &Objective) -> Self {
        Self {
            goal: objective.goal,
            fingerprint: String::new(),
            bound: Some(objective.ends().0),
            best: None,
            refutation: None,
            regions: Vec::new(),
        }
    }

    pub(crate) fn named(objective: &Objective) -> Self {
        Self {
            fingerprint: objective.puzzle.fingerprint(),
            ..Self::unnamed(objective)
        }
    }

    pub(crate) fn is_of(&self, puzzle: &Puzzle) -> bool {
        self.fingerprint == puzzle.without_any().fingerprint()
    }

    pub(crate) fn best_value(&self) -> Option<usize> {
        self.best.as_ref().map(|best| best.value)
    }

    /// Whether the best position is as good as `value`.
    pub(crate) fn reaches(&self, value: usize) -> bool {
        (self.best_value()).is_some_and(|best| !self.goal.prefers(value, best))
    }

    /// Keeps a solution of this `value`, and tells so, if it is the best so far.
    pub(crate) fn offer(&mut self, value: usize, position: Position) -> bool {
        let is_better = !self.reaches(value);
        if is_better {
            self.best = Some(Best { value, position });
            self.drop_settled();
        }
        is_better
    }

    /// Takes note that no value is better than `bound`, or that there is none at all.
    pub(crate) fn tighten(&mut self, bound: Option<usize>) {
        let tighter = |(old, new)| [old, new][usize::from(self.goal.prefers(old, new))];
        self.bound = self.bound.zip(bound).map(tighter);
        self.drop_settled();
    }

    /// Whether `value` is better than the best position, and not ruled out.
    pub(crate) fn is_open(&self, value: usize) -> bool {
        !self.reaches(value) && (self.bound).is_some_and(|bound| !self.goal.prefers(value, bound))
    }

    /// Drops the work in hand that can teach nothing more.
    fn drop_settled(&mut self) {
        self.refutation = (self.refutation.take()).filter(|tried| self.is_open(tried.value));
        if self.is_finished() {
            self.regions.clear();
        }
    }

    /// Checks what was stored, as far as that takes no search. The rest of the regions and parts is
    /// checked when they are taken up.
    pub(crate) fn check(&self, objective: &Objective) -> Result<(), ResumeError> {
        let in_hand = (self.regions.iter().chain([self])).flat_map(|own| &own.refutation);
        for ledger in in_hand.map(|own| &own.searched.ledger) {
            if !ledger.name().is_some_and(searches::knows) {
                return Err(ResumeError::OtherDivision(ledger.division.clone()));
            }
            (ledger.is_sound().then_some(())).ok_or(ResumeError::Damaged)?;
        }
        let tried = self.refutation.as_ref().map(|tried| tried.value);
        let mut values = [self.bound, self.best_value(), tried].into_iter().flatten();
        let is_allowed = |best| (self.bound).is_some_and(|bound| !self.goal.prefers(best, bound));
        let skips_nothing = |value| objective.is_monotone() || self.bound == Some(value);
        let is_sound = self.goal == objective.goal
            && values.all(|value| value <= objective.greatest)
            && self.best_value().is_none_or(is_allowed)
            && tried.is_none_or(|value| self.is_open(value) && skips_nothing(value));
        let is_true = |Best { value, position }: &Best| {
            position.board() == objective.puzzle.board()
                && objective.pose(*value).is_solution(position)
                && objective.value(position) == *value
        };
        match is_sound {
            true if self.best.as_ref().is_none_or(is_true) => Ok(()),
            true => Err(ResumeError::FalsePosition),
            false => Err(ResumeError::Damaged),
        }
    }

    /// The optimum if it is proved, and else what is known of it.
    pub(crate) fn answer(
        &self,
        objective: &Objective,
        watch: &Watch,
    ) -> Result<Option<Optimum>, Stopped> {
        if !self.is_finished() {
            // Unless the watch has stopped, every method has declined for want of memory.
            let unfit = self.bound.filter(|_| !watch.is_stopped());
            let unfit = unfit.map(|bound| searches::unfit(&objective.pose(bound), watch));
            return Err(Stopped {
                best: self.best().cloned().map(Box::new),
                lower_bound: self.lower_bound(),
                upper_bound: self.upper_bound(),
                ..unfit.unwrap_or_default()
            });
        }
        Ok(self.best.clone().map(|Best { value, position }| Optimum {
            value,
            position,
            puzzle: objective.pose(value),
        }))
    }
}
