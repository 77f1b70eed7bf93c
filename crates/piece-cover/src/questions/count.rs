//! How many solutions, in one run or in many.

use puzzle_watch::Watch;

use crate::engines::Need;
use crate::model::answer::{Count, Stopped};
use crate::model::puzzle::Puzzle;
use crate::run::choice::{Grain, choose, choose_for_size, named};
use crate::run::division::Division;
use crate::run::parts;
use crate::run::tally::{ResumeError, Tally};
use crate::run::unlisted::{Counters, has_peaceful_riders};

impl Puzzle {
    /// The number of solutions and of their classes. Where it is quicker they are counted without
    /// being listed, which takes [memory](Self::with_memory).
    pub fn count(&self, watch: &Watch) -> Result<Count, Stopped> {
        if let Some(count) = Counters::new(self).count(watch)? {
            return Ok(count);
        }
        let mut total = Count::default();
        for (size, sized) in self.sizes().enumerate() {
            let count = match self.shared_symmetries(&sized).order() == sized.symmetries().order() {
                true => sized.count(watch),
                false => {
                    let engine = choose_for_size(self, &sized, Need::Count, Grain::Threads);
                    parts::count(&*engine, watch)
                }
            };
            match count {
                Ok(count) => total += &count.of_size(size, self),
                Err(mut stopped) => {
                    if let Some(counted) = &mut stopped.counted {
                        total += &counted.clone().of_size(size, self);
                        **counted = total;
                    }
                    return Err(stopped);
                }
            }
        }
        Ok(total)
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
        mut grown: impl FnMut(&Tally) + Send,
    ) -> Result<(), ResumeError> {
        let (is_new, puzzle) = (tally.is_new(), self.fingerprint());
        if !is_new && tally.puzzle != puzzle {
            return Err(ResumeError::OtherPuzzle);
        }
        let has_sizes = self.is_by_size() && tally.count.solutions.bits() > 0;
        if !tally.is_sound() || has_sizes == tally.count.by_size.is_empty() {
            return Err(ResumeError::Damaged);
        }
        if tally.finished().is_some() {
            return Ok(());
        }
        let unknown = || ResumeError::OtherDivision(tally.division.clone());
        let has_one_size = self.any().is_none() && !self.is_by_size();
        let mut name = tally.division.split_whitespace().next();
        if is_new && name.is_none() {
            let Ok(frontier) = Counters::new(self).frontier(watch) else {
                return Ok(());
            };
            // Two sides of leapers that grow together are swept size after size.
            let sweeps_sizes =
                self.any().is_some() && self.has_two_sides() && !has_peaceful_riders(self);
            name = (frontier.is_some() || sweeps_sizes).then_some(Division::WHOLE);
        }
        let division = match name {
            None if !is_new => return Err(unknown()),
            Some(Division::WHOLE) => Division::whole(|watch| self.count(watch)),
            None if has_one_size => Division::of(choose(self, Need::Count, Grain::Shards)),
            None | Some(Division::SIZES) => Division::by_sizes(self),
            Some(name) if has_one_size => Division::of(named(self, name).ok_or_else(unknown)?),
            Some(_) => return Err(unknown()),
        };
        let fresh = Tally::of(&division, tally.shard);
        let names_only_the_engine = is_new && !tally.division.contains(char::is_whitespace);
        if tally.division != fresh.division && !names_only_the_engine {
            return Err(unknown());
        }
        if !is_new && tally.parts != fresh.parts {
            return Err(ResumeError::Damaged);
        }
        let mut resumed = match is_new {
            true => Tally { puzzle, ..fresh },
            false => tally.clone(),
        };
        if let Some(megabytes) = parts::count_on(&division, &mut resumed, watch, &mut grown) {
            return Err(ResumeError::OutOfMemory(megabytes));
        }
        *tally = resumed;
        Ok(())
    }
}
