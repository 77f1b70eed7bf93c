//! Why a solution is right: the shortest argument that is found for it.

use std::ops::ControlFlow;

use puzzle_board::{Position, with_words};
use puzzle_text::Difficulty;
use puzzle_watch::Watch;

use super::notes::{Cast, Notes};
use super::proof::{self, Goal};
use super::step::Step;
use super::{grade, narrate};
use crate::model::answer::Stopped;
use crate::model::puzzle::Puzzle;

/// The deductions that solve a puzzle with one solution.
///
/// ```
/// use piece_cover::{Puzzle, Rules, Watch};
///
/// let given: piece_cover::Position = "....../#.K.../#...../.....#/..#.#./#..#.#".parse()?;
/// let puzzle = Puzzle::cover(given, "Q+2N".parse()?, Rules::default())?;
/// let explanation = puzzle.explain(&Watch::new())?;
/// assert_eq!(explanation.steps.iter().filter_map(|step| step.placed()).count(), 3);
/// assert_eq!(explanation.trials(), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// In order. They set down every piece of the army, and none can be left out.
    pub steps: Vec<Step>,
    /// The grade of the puzzle.
    pub difficulty: Difficulty,
    /// The solution, given pieces included.
    pub solution: Position,
}

impl Explanation {
    /// The number of steps, with those within trials.
    pub fn length(&self) -> usize {
        count(&self.steps, &|_| true)
    }

    /// The number of trials, with those within trials.
    pub fn trials(&self) -> usize {
        count(&self.steps, &|step| !step.inner().is_empty())
    }
}

fn count(steps: &[Step], counts: &dyn Fn(&Step) -> bool) -> usize {
    let each = |step: &Step| usize::from(counts(step)) + count(step.inner(), counts);
    steps.iter().map(each).sum()
}

/// Why a puzzle has no [`Explanation`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ExplainError {
    /// The puzzle lets squares stay uncovered, or has quotas.
    #[error("only a puzzle in which every square must be covered, with no quota, can be explained")]
    NotACover,
    /// A finished search found no solution.
    #[error("the puzzle has no solution")]
    NoSolution,
    /// These are two of its solutions.
    #[error("the puzzle has several solutions, so no deductions lead to one of them")]
    Several(Box<[Position; 2]>),
    /// This is its one solution, which the reasoning of the hardest grade does not reach.
    #[error(
        "the puzzle has one solution, but is beyond the grader: two nested trials do not reach it"
    )]
    TooHard(Box<Position>),
    /// The watch stopped the work.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl Puzzle {
    /// The deductions that lead to the puzzle's only solution.
    pub fn explain(&self, watch: &Watch) -> Result<Explanation, ExplainError> {
        if !self.is_full_cover() {
            return Err(ExplainError::NotACover);
        }
        // One solution is found far sooner than two are listed.
        let solution = self.solve(watch)?.ok_or(ExplainError::NoSolution)?;
        let mut other = None;
        self.solutions(watch, |position| {
            other = (*position != solution).then(|| position.clone());
            other
                .as_ref()
                .map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
        })?;
        if let Some(other) = other {
            return Err(ExplainError::Several(Box::new([solution, other])));
        }
        match self.graded_steps(watch)? {
            Some((difficulty, steps)) => Ok(Explanation {
                steps,
                difficulty,
                solution,
            }),
            None => Err(ExplainError::TooHard(Box::new(solution))),
        }
    }

    /// The first deductions of the [explanation](Self::explain), up to the first piece that they set
    /// down. For a game under way, ask the puzzle that is left [after](Self::after) the player's pieces.
    ///
    /// The puzzle may have any number of solutions. If it has none, the steps may end in a
    /// contradiction instead. `None` means that no deduction leads as far as either.
    pub fn next_step(&self, watch: &Watch) -> Result<Option<Vec<Step>>, Stopped> {
        if !self.is_full_cover() || !self.size().is_compact() || self.obstacle().is_some() {
            return Ok(None);
        }
        with_words!(self.given().size(), W => {
            let cast = Cast::<W>::of(self);
            let notes = Notes::new(&cast, self.given(), self.army());
            let (Ok(log) | Err(log)) = grade::reason(&notes, watch)?;
            if !proof::reaches(notes.clone(), &log, Goal::NextPiece) {
                return Ok(None);
            }
            let log = proof::prune(&notes, log, Goal::NextPiece, watch)?;
            Ok(Some(narrate::steps(notes, Vec::new(), &log, &[])))
        })
    }

    /// The grade and the steps, if the grader solves the puzzle.
    fn graded_steps(&self, watch: &Watch) -> Result<Option<(Difficulty, Vec<Step>)>, Stopped> {
        if !self.size().is_compact() {
            return Ok(None);
        }
        with_words!(self.given().size(), W => {
            let cast = Cast::<W>::of(self);
            let notes = Notes::new(&cast, self.given(), self.army());
            let proof = grade::reason(&notes, watch)?.ok();
            Ok(proof.map(|it| (proof::effort(&it).grade(), narrate::steps(notes, Vec::new(), &it, &[]))))
        })
    }

    fn is_full_cover(&self) -> bool {
        self.misses() == 0 && self.any().is_none() && !self.has_quotas()
    }
}
