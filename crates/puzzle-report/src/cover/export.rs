//! What other solvers are given: a puzzle, or the claim that its optimum can be bettered.

use std::fmt::Write;
use std::ops::Range;

pub use piece_cover::Export;
use piece_cover::Watch;
use piece_cover::{Kind, Puzzle};

use super::answer::{Answer, Outcome};
use super::question::Aim;
use super::request::Request;
use crate::refusal::Refusal;
use crate::report::Status;

/// A puzzle for another solver, which is not written out yet.
pub struct Formula<'a>(&'a Puzzle, Option<(Kind, Range<usize>)>);

impl<'a> Formula<'a> {
    /// That of a whole puzzle.
    pub fn of(puzzle: &'a Puzzle) -> Self {
        Self(puzzle, None)
    }

    /// What to say of one that was stopped.
    pub const CUT_SHORT: &'static str = "Stopped before the export finished.";

    /// Writes it as it goes. It is stopped if `watch` is, or if `out` fails.
    pub fn write(
        self,
        format: Export,
        out: &mut dyn Write,
        watch: &Watch,
    ) -> Result<Status, Refusal> {
        let is_whole = (self.0.export(format, self.1, out, watch)).map_err(Refusal::new)?;
        Ok(if is_whole {
            Status::Solved
        } else {
            Status::Stopped
        })
    }
}

impl Request {
    /// The puzzle. `None` if an optimum must be found first, for [`Answer::formula`].
    pub fn formula(&self) -> Option<Formula<'_>> {
        (self.posed.aim == Aim::Solutions).then_some(Formula(&self.puzzle, None))
    }
}

impl Answer {
    /// The puzzle with any number of pieces below the fewest, or above the most, or with any number at
    /// all if none will do. It has no solution if the answer is right. `None` unless that is proved.
    pub fn formula(&self) -> Option<Formula<'_>> {
        let value = self.optimum.as_ref().map(|optimum| optimum.value);
        let (piece, counts) = match (self.request.posed.aim, value) {
            (Aim::Fewest(piece), Some(fewest)) => (piece, 0..fewest),
            (Aim::Most(piece), Some(most)) => (piece, most + 1..usize::MAX),
            (Aim::Fewest(piece) | Aim::Most(piece), None)
                if self.outcome == Outcome::Impossible =>
            {
                (piece, 0..usize::MAX)
            }
            _ => return None,
        };
        Some(Formula(&self.request.puzzle, Some((piece, counts))))
    }
}
