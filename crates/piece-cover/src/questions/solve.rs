//! One solution.

use puzzle_board::Position;
use puzzle_watch::Watch;

use crate::engines::local_search::{self, Chance, Find};
use crate::model::answer::Stopped;
use crate::model::goal::Objective;
use crate::model::puzzle::Puzzle;

impl Puzzle {
    /// One solution, always the same one, or `None` when a finished search proves there is none.
    pub fn solve(&self, watch: &Watch) -> Result<Option<Position>, Stopped> {
        let found = Self::optimum(&Objective::deciding(self), watch);
        let position = found.map(|found| found.map(|found| found.position));
        position.map_err(|stopped| Stopped {
            needs_megabytes: stopped.needs_megabytes,
            ..Stopped::default()
        })
    }

    /// Looks for a solution by chance. The same `seed` gives the same one.
    ///
    /// It cannot tell that there is none, so it goes on until it finds one or `watch` stops it.
    /// Then [`Stopped::best`] is the placement that came nearest among those that kept the rules,
    /// and [`Stopped::lower_bound`] is how many targets it controls. If that is too many, it is
    /// [`Stopped::upper_bound`] instead.
    pub fn solve_by_chance(
        &self,
        chance: Chance,
        seed: u64,
        watch: &Watch,
    ) -> Result<Find, Stopped> {
        (self.uses_only(local_search::SUPPORTS).then_some(())).ok_or_else(Stopped::default)?;
        let find = local_search::search(self, chance, seed, u64::MAX, watch)?;
        let name = ["local-search", "random"][usize::from(chance == Chance::Random)];
        watch.note(name, local_search::step(self) * find.tries, &"a solution");
        Ok(find)
    }
}
