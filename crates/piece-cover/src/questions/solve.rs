//! One solution.

use puzzle_board::Position;
use puzzle_watch::Watch;

use crate::engines::local_search::{self, Chance, Find};
use crate::model::answer::Stopped;
use crate::model::puzzle::Puzzle;
use crate::questions::rival::Rival;
use crate::run::choice::Grain;
use crate::run::first::{Turn, Turns};

impl Puzzle {
    /// One solution, always the same one, or `None` when a finished search proves there is none.
    pub fn solve(&self, watch: &Watch) -> Result<Option<Position>, Stopped> {
        // A run of puzzles that are each refuted without a search would never poll the watch.
        if watch.is_stopped() {
            return Err(Stopped::default());
        }
        let mut turns = Turns::new(self, Grain::Threads);
        let mut rival = None;
        loop {
            match turns.take(watch, &mut |_| {})? {
                Turn::Found(position) => return Ok(Some(position)),
                Turn::Refuted => return Ok(None),
                Turn::Paused(budget) => {
                    if let Some(position) = budget.solve(self, watch) {
                        return Ok(Some(position));
                    }
                    if let Some(rival) = rival.get_or_insert_with(|| Rival::new(self))
                        && let Some(answer) = rival.take_turn(budget.milliseconds() as u64, watch)
                    {
                        return Ok(answer);
                    }
                }
            }
        }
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
        local_search::search(self, chance, seed, u64::MAX, watch)
    }
}
