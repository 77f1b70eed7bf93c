//! Solving, counting and listing.

use std::ops::ControlFlow;

use puzzle_board::{Square, Symmetry};
use puzzle_watch::Watch;

use crate::puzzle::{Puzzle, in_order};
use crate::search::Search;

/// The watch stopped the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("stopped before the search finished")]
pub struct Stopped;

/// A solution, and whether it is the only one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solved {
    /// Its stars, by files.
    pub stars: Vec<Square>,
    /// Another solution, if there is one.
    pub other: Option<Vec<Square>>,
}

impl Solved {
    /// Whether a finished search found no other solution.
    pub fn is_unique(&self) -> bool {
        self.other.is_none()
    }
}

/// The solutions of a puzzle. They are counted one by one, so the figures cannot overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// How many there are.
    pub solutions: u64,
    /// How many differ even when turned or mirrored, in the ways that keep the regions.
    pub classes: u64,
}

impl Puzzle {
    /// A solution, always the same one, or `None` if a finished search found none.
    pub fn solve(&self, watch: &Watch) -> Result<Option<Solved>, Stopped> {
        let mut search = Search::new(self);
        let Some(stars) = search.next(watch)? else {
            return Ok(None);
        };
        let other = search.next(watch)?;
        Ok(Some(Solved { stars, other }))
    }

    /// Shows `visit` each solution, and whether it is the first of its class in the order of squares.
    pub fn solutions(
        &self,
        watch: &Watch,
        mut visit: impl FnMut(&[Square], bool) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        let plain = self.regions().mapped(Symmetry::Identity);
        let symmetries = Vec::from_iter(
            Symmetry::ALL[1..]
                .iter()
                .filter(|&&it| plain.mapped(it) == plain),
        );
        let (mut search, mut found) = (Search::new(self), 0);
        while let Some(stars) = search.next(watch)? {
            let image = |symmetry: &&Symmetry| {
                in_order(stars.iter().map(|&it| symmetry.square(self.size(), it)))
            };
            if visit(&stars, symmetries.iter().all(|it| stars <= image(it))).is_break() {
                break;
            }
            found += 1;
            if found % 4096 == 0 {
                watch.report("solutions", found, None);
            }
        }
        Ok(())
    }

    /// Counts the solutions and their classes.
    pub fn count(&self, watch: &Watch) -> Result<Count, Stopped> {
        let mut count = Count::default();
        self.solutions(watch, |_, is_first| {
            count.solutions += 1;
            count.classes += u64::from(is_first);
            ControlFlow::Continue(())
        })?;
        Ok(count)
    }
}
