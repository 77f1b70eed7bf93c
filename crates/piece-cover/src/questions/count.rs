//! How many solutions, in one run or in many.

use puzzle_watch::Watch;

use crate::model::answer::{Count, Stopped};
use crate::model::puzzle::Puzzle;
use crate::plan::count;
use crate::run::parts::Division;
use crate::run::tally::{ResumeError, Tally};

impl Puzzle {
    /// The number of solutions and of their classes. Where it is quicker they are counted without
    /// being listed, which takes [memory](Watch::with_memory).
    pub fn count(&self, watch: &Watch) -> Result<Count, Stopped> {
        count::count(self, watch)
    }

    /// Counts on from `tally` until it is [finished](Tally::finished) or `watch` stops the work. The
    /// engine is the one that the tally names, if it names any.
    ///
    /// `grown` sees the tally after each part, on a working thread. Every tally that it sees can
    /// be resumed, on any machine, any number of threads and any later version.
    pub fn resume(
        &self,
        tally: &mut Tally,
        watch: &Watch,
        grown: impl FnMut(&Tally) + Send,
    ) -> Result<(), ResumeError> {
        let mut resumed = tally.clone();
        if let Some(division) = self.division_of(&mut resumed, watch)?
            && let Some(megabytes) = division.count_on(&mut resumed, watch, grown)
        {
            return Err(ResumeError::OutOfMemory(megabytes));
        }
        *tally = resumed;
        Ok(())
    }

    /// Checks `tally` as [`resume`](Self::resume) does and divides its work, unless `watch` stops that.
    /// It counts nothing.
    pub fn divide(&self, tally: &mut Tally, watch: &Watch) -> Result<(), ResumeError> {
        self.division_of(tally, watch).map(drop)
    }

    /// `None` if the tally is finished, or the watch has stopped.
    fn division_of(
        &self,
        tally: &mut Tally,
        watch: &Watch,
    ) -> Result<Option<Division<'_>>, ResumeError> {
        let (is_new, puzzle) = (tally.is_new(), self.fingerprint());
        if !is_new && tally.puzzle != puzzle {
            return Err(ResumeError::OtherPuzzle);
        }
        let has_sizes = self.is_by_size() && tally.count.solutions.bits() > 0;
        if !tally.is_sound() || has_sizes == tally.count.by_size.is_empty() {
            return Err(ResumeError::Damaged);
        }
        if tally.finished().is_some() {
            return Ok(None);
        }
        let Ok(division) = count::divide(self, tally.ledger.name(), watch).transpose() else {
            return Ok(None);
        };
        let unknown = || ResumeError::OtherDivision(tally.ledger.division.clone());
        let division = division.filter(|own| tally.accepts(&own.tally(tally.shard)));
        let division = division.ok_or_else(unknown)?;
        let fresh = division.tally(tally.shard);
        if is_new {
            *tally = Tally { puzzle, ..fresh };
        } else if tally.ledger.parts != fresh.ledger.parts {
            return Err(ResumeError::Damaged);
        }
        Ok(Some(division))
    }
}
