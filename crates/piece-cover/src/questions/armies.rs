//! Every army of one size that solves a puzzle.

use puzzle_board::Kind;
use puzzle_watch::Watch;

use crate::model::answer::Count;
use crate::model::army::Army;
use crate::model::puzzle::{Puzzle, PuzzleError};

/// The answer to [`Puzzle::armies`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The armies that have a solution, each with its count, the rarest first.
    pub armies: Vec<(Army, Count)>,
    /// How many armies were not counted, because the [`Watch`] stopped the work.
    pub untried: u64,
}

impl Puzzle {
    /// Tries every army of `size` chess pieces in place of this puzzle's own.
    pub fn armies(&self, size: usize, watch: &Watch) -> Result<Census, PuzzleError> {
        self.with_army(Army::new().with(size, Kind::King))?;
        let total = (1..=5).fold(1, |ways, nth| ways * (size as u64 + nth) / nth);
        let mut census = Census {
            armies: Vec::new(),
            untried: total,
        };
        for army in of_size(size, &Kind::ALL).take_while(|_| !watch.is_stopped()) {
            watch.report("trying armies", total - census.untried, Some(total));
            let Ok(count) = self.with_army(army.clone())?.count(&watch.muted()) else {
                break;
            };
            census.untried -= 1;
            if count.solutions.bits() > 0 {
                census.armies.push((army, count));
            }
        }
        census
            .armies
            .sort_by(|(_, one), (_, other)| one.solutions.cmp(&other.solutions));
        Ok(census)
    }
}

/// Every army of `size` pieces of these kinds.
fn of_size(size: usize, kinds: &'static [Kind]) -> Box<dyn Iterator<Item = Army>> {
    match kinds {
        [] => Box::new((size == 0).then(Army::new).into_iter()),
        [kind, others @ ..] => Box::new((0..=size).rev().flat_map(move |count| {
            of_size(size - count, others).map(move |army| army.with(count, *kind))
        })),
    }
}
