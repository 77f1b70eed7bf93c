//! Searching by chance: quick to find a solution on a large board, and unable to prove there is none.

mod climb;
mod coverage;
mod evolve;
mod random;
mod repair;
#[cfg(test)]
mod tests;
mod trials;

use puzzle_board::Position;
use puzzle_watch::Watch;

use crate::base::Work;
use crate::model::answer::Stopped;
use crate::model::feature::Feature;
use crate::model::puzzle::Puzzle;
use trials::{Flaws, Trials};

pub(crate) const SUPPORTS: &[Feature] = Feature::ALL;

/// Whether the puzzle is beyond the tables of the genetic search.
fn is_repaired(puzzle: &Puzzle) -> bool {
    puzzle.has_quotas() || !puzzle.size().is_compact()
}

/// The work of one step of the local search. In a cover it looks along the lines of each target that
/// stays uncovered.
pub(crate) fn step(puzzle: &Puzzle) -> Work {
    let rides = (puzzle.troops().iter()).any(|troop| troop.piece.kind.moves().rides());
    if is_repaired(puzzle) {
        return puzzle.size().squares().count() as Work * if rides { 24 } else { 8 };
    }
    let looked_at = puzzle.misses() * usize::from(puzzle.must_cover() > 0);
    1_000 + looked_at as Work * if rides { 80 } else { 20 }
}

/// A way to search by chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Chance {
    /// Draw placements at random until one is a solution.
    Random,
    /// A genetic search whose offspring are improved by a weighted local search. With quotas, or
    /// past 32 on a side, it is the same as the next.
    Evolve,
    /// The same local search, started afresh again and again.
    Restarts,
}

/// A solution that was found by chance.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Find {
    /// The solution.
    pub position: Position,
    /// The placements that were tried, the solution among them. Each step of the local search
    /// tries one.
    pub tries: u64,
}

/// Searches by `chance` until it finds a solution, `watch` stops it, or it has made so many `tries`.
pub(crate) fn search(
    puzzle: &Puzzle,
    chance: Chance,
    seed: u64,
    tries: u64,
    watch: &Watch,
) -> Result<Find, Stopped> {
    // With nothing to place there is one position to try.
    let is_empty = puzzle.pieces() == 0;
    let mut trials = Trials::new(puzzle, seed, if is_empty { 1 } else { tries }, watch);
    match chance {
        Chance::Random if !is_empty => random::draw(&mut trials),
        _ if is_repaired(puzzle) => repair::repair(&mut trials),
        Chance::Evolve if !is_empty => evolve::evolve(&mut trials),
        _ => evolve::restart(&mut trials),
    }
    let (flaws, tries) = (trials.best.flaws, trials.best.tries);
    if flaws.broken > 0 {
        return Err(Stopped::default());
    }
    let position = puzzle.position(&trials.best.placed);
    if flaws == Flaws::NONE {
        let is_solution = puzzle.is_solution(&position);
        assert!(is_solution, "the local search went wrong in {position:?}");
        return Ok(Find { position, tries });
    }
    let covered = puzzle.check(&position).covered;
    let is_too_few = covered < puzzle.must_cover();
    Err(Stopped {
        lower_bound: is_too_few.then_some(covered),
        upper_bound: (!is_too_few).then_some(covered),
        best: Some(Box::new(position)),
        ..Stopped::default()
    })
}
