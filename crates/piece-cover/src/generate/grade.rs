//! How hard a puzzle is: the effort of the shortest argument that is found for it.

use std::ops::RangeInclusive;

use puzzle_text::Difficulty;
use puzzle_watch::Watch;

use super::argue::{self, Outcome, Trials};
use super::notes::Notes;
use super::proof::{self, Effort, Goal, Proof};
use crate::model::answer::Stopped;

/// The trials and the most steps of each grade but the last. No trial lies within another.
const SCALE: [(RangeInclusive<usize>, usize); 3] = [(0..=0, 8), (1..=2, 14), (3..=6, 35)];

/// No argument has more trials open at once.
const DEEPEST: usize = 2;

impl Effort {
    /// The first grade whose upper limits this keeps.
    pub(super) fn grade(self) -> Difficulty {
        let fits = |(trials, steps): &(RangeInclusive<usize>, usize)| {
            self.trials <= *trials.end() && self.steps <= *steps && self.depth <= 1
        };
        Difficulty::ALL[SCALE.iter().position(fits).unwrap_or(SCALE.len())]
    }
}

/// A short proof of the solution, or else all that could be deduced.
pub(super) fn reason<const W: usize>(
    notes: &Notes<'_, W>,
    watch: &Watch,
) -> Result<Result<Proof<W>, Proof<W>>, Stopped> {
    match argue::argue(notes, Trials::nested(DEEPEST), watch)? {
        (Outcome::Solved, log) => argue::shortened(notes, log, Goal::Solution, watch).map(Ok),
        (_, log) => Ok(Err(log)),
    }
}

/// Whether the proof of [`reason`] has this grade, and keeps its lower limit too. For speed, a puzzle
/// that would have it only once that proof is shortened is passed over.
pub(super) fn is_typical<const W: usize>(
    notes: &Notes<'_, W>,
    grade: Difficulty,
    watch: &Watch,
) -> Result<bool, Stopped> {
    let (least, trials) = match SCALE.get(grade as usize) {
        Some((trials, _)) => (
            *trials.start(),
            Trials {
                depth: usize::from(*trials.end() > 0),
                most: *trials.end(),
            },
        ),
        None => (1, Trials::nested(DEEPEST)),
    };
    let (outcome, log) = argue::argue(notes, trials, watch)?;
    if outcome != Outcome::Solved || proof::effort(&log).trials < least {
        return Ok(false);
    }
    let effort = proof::effort(&argue::shortened(notes, log, Goal::Solution, watch)?);
    Ok(effort.grade() == grade && effort.trials >= least)
}
