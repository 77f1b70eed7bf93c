//! How hard a puzzle is: how far a person must look ahead to solve it without guessing.

use std::fmt;

use puzzle_watch::Watch;

use super::deduce::{Deduction, Log, Outcome};
use super::notes::{Notes, Way};
use crate::model::answer::Stopped;

/// A person tries the ways to cover a square only where there are at most so many.
const FEW_WAYS: usize = 10;

/// The reasoning that a puzzle needs. It is solved at its grade, and not at the one below.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Direct deductions, such as that only one piece can reach a square.
    Easy,
    /// Also trying a piece on a square, and seeing that direct deductions refute it.
    #[default]
    Medium,
    /// Also a trial within a trial.
    Hard,
}

impl Difficulty {
    /// Every grade, the easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard];

    /// `easy`, `medium` or `hard`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }

    /// How many trials may be open at once.
    pub(super) const fn depth(self) -> usize {
        self as usize
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The easiest grade up to `hardest` whose reasoning solves the puzzle.
pub(super) fn grade<const W: usize>(
    mut notes: Notes<'_, W>,
    hardest: Difficulty,
    log: &mut Log<W>,
    watch: &Watch,
) -> Result<Option<Difficulty>, Stopped> {
    for &grade in &Difficulty::ALL[..=hardest.depth()] {
        match reason(&mut notes, grade.depth(), log, watch)? {
            Outcome::Solved => return Ok(Some(grade)),
            Outcome::Contradiction => break,
            Outcome::Stuck => {}
        }
    }
    Ok(None)
}

/// Deduces, and strikes out each way whose trial fails. A trial that happens to succeed is a guess,
/// and proves nothing.
fn reason<const W: usize>(
    notes: &mut Notes<'_, W>,
    depth: usize,
    log: &mut Log<W>,
    watch: &Watch,
) -> Result<Outcome, Stopped> {
    loop {
        if watch.is_stopped() {
            return Err(Stopped::default());
        }
        let outcome = notes.deduce(log);
        if outcome != Outcome::Stuck || depth == 0 {
            return Ok(outcome);
        }
        let mut tried: Vec<Way> = Vec::new();
        let mut refuted = false;
        for ways in few_ways(notes) {
            if refuted {
                break;
            }
            for way in ways {
                if tried.contains(&way) {
                    continue;
                }
                tried.push(way);
                let mut inner = Log(log.0.as_ref().map(|_| Vec::new()));
                let outcome = reason(&mut notes.after(way), depth - 1, &mut inner, watch)?;
                if outcome == Outcome::Contradiction {
                    log.add(|| Deduction::Trial(way, inner.0.unwrap_or_default()));
                    notes.strike(way);
                    refuted = true;
                }
            }
        }
        if !refuted {
            return Ok(Outcome::Stuck);
        }
    }
}

/// The ways to cover each uncovered square that has few, the fewest first.
pub(super) fn few_ways<const W: usize>(notes: &Notes<'_, W>) -> Vec<Vec<Way>> {
    let has_few = |&square: &usize| notes.count_ways_to(square) <= FEW_WAYS;
    let squares = notes.uncovered().into_iter().filter(has_few);
    let mut ways = Vec::from_iter(squares.map(|square| notes.ways_to(square)));
    ways.sort_by_key(Vec::len);
    ways
}
