//! The most and the fewest squares that an army controls, and the fewest and the most pieces.

use puzzle_board::Kind;
use puzzle_watch::Watch;

use crate::model::answer::{Optimum, Stopped};
use crate::model::goal::{Goal, Objective};
use crate::model::puzzle::{Puzzle, PuzzleError};
use crate::plan::optimum::seek;
use crate::plan::progress::OptimumProgress;
use crate::run::tally::ResumeError;

/// Why an optimum was not found.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptimumError {
    /// No piece of that type can join the army.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    /// The watch stopped the work.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// The progress cannot be [resumed](Puzzle::resume_optimum).
    #[error(transparent)]
    Resume(#[from] ResumeError),
}

impl Puzzle {
    /// The most targets that the army can control under the rules. `None` if no placement obeys them.
    pub fn best(&self, watch: &Watch) -> Result<Option<Optimum>, Stopped> {
        Self::optimum(&Objective::new(self, Goal::Best), watch)
    }

    /// The fewest targets that the army can control under the rules. `None` if no placement obeys them.
    pub fn worst(&self, watch: &Watch) -> Result<Option<Optimum>, Stopped> {
        Self::optimum(&Objective::new(self, Goal::Worst), watch)
    }

    /// The fewest pieces of one type that, added to the army, solve the puzzle. `None` if no number
    /// does.
    pub fn fewest(&self, kind: Kind, watch: &Watch) -> Result<Option<Optimum>, OptimumError> {
        let objective = Objective::checked(self, Goal::Fewest(kind))?;
        Ok(Self::optimum(&objective, watch)?)
    }

    /// The most pieces of one type that can be added to the army in a solution. `None` if no number,
    /// not even none, has one. An opponent that is the same as the army gets as many.
    pub fn most(&self, kind: Kind, watch: &Watch) -> Result<Option<Optimum>, OptimumError> {
        let objective = Objective::checked(self, Goal::Most(kind))?;
        Ok(Self::optimum(&objective, watch)?)
    }

    /// Seeks an optimum from where `progress` stands, until it is proved or `watch` stops the work.
    /// The value is that of [`best`](Self::best) and its like; the placement may be another.
    ///
    /// `advanced` sees the progress after each better position, tighter bound and finished part, at
    /// times on a working thread. All that it sees can be resumed, on any machine, any number of
    /// threads and any later version. A watch that is stopped already only has the progress checked.
    ///
    /// ```
    /// use piece_cover::{Goal, OptimumProgress, Puzzle};
    /// use piece_cover::{Army, Kind, Rules, Size, Watch};
    ///
    /// let puzzle = Puzzle::cover(Size::new(6, 6)?, Army::new(), Rules::default())?;
    /// let mut progress = OptimumProgress::new(&puzzle, Goal::Fewest(Kind::Knight.into()))?;
    /// let watch = Watch::new();
    /// let stopped = puzzle.resume_optimum(&mut progress, &watch, |_| watch.stop());
    /// assert!(stopped.is_err());
    ///
    /// let fewest = puzzle.resume_optimum(&mut progress, &Watch::new(), |_| {})?;
    /// assert_eq!(fewest.map(|fewest| fewest.value), Some(8));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn resume_optimum(
        &self,
        progress: &mut OptimumProgress,
        watch: &Watch,
        mut advanced: impl FnMut(&OptimumProgress) + Send,
    ) -> Result<Option<Optimum>, OptimumError> {
        if !progress.is_of(self) {
            return Err(ResumeError::OtherPuzzle.into());
        }
        let objective = &Objective::checked(self, progress.goal())?;
        progress.check(objective)?;
        *progress = seek((objective, progress.clone()), Some(&mut advanced), watch)?;
        Ok(progress.answer(objective, watch)?)
    }

    /// The same from the start, in parts that are too coarse to save.
    pub(crate) fn optimum(
        objective: &Objective,
        watch: &Watch,
    ) -> Result<Option<Optimum>, Stopped> {
        let start = OptimumProgress::unnamed(objective);
        let progress = seek((objective, start), None, watch);
        (progress.expect("nothing stored is resumed")).answer(objective, watch)
    }
}
