//! What other solvers are given: a puzzle, or the claim that its optimum can be bettered.

use super::answer::{Answer, Outcome};
use super::question::Aim;
use super::request::Request;
use crate::refusal::Refusal;

/// A format in which other solvers read a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    /// DIMACS CNF.
    Cnf,
    /// CPLEX LP.
    Lp,
}

impl Request {
    /// The puzzle, for another solver. `None` if an optimum must be found first, for [`Answer::export`].
    pub fn export(&self, format: Export) -> Option<String> {
        (self.posed.aim == Aim::Solutions).then(|| match format {
            Export::Cnf => self.puzzle.to_cnf(),
            Export::Lp => self.puzzle.to_lp(),
        })
    }
}

impl Answer {
    /// The puzzle with any number of pieces below the fewest, or above the most, or with any number at
    /// all if none will do. It has no solution if the answer is right. `None` unless that is proved.
    pub fn export(&self, format: Export) -> Result<Option<String>, Refusal> {
        let value = self.optimum.as_ref().map(|optimum| optimum.value);
        let (piece, counts) = match (self.request.posed.aim, value) {
            (Aim::Fewest(piece), Some(fewest)) => (piece, 0..fewest),
            (Aim::Most(piece), Some(most)) => (piece, most + 1..usize::MAX),
            (Aim::Fewest(piece) | Aim::Most(piece), None)
                if self.outcome == Outcome::Impossible =>
            {
                (piece, 0..usize::MAX)
            }
            _ => return Ok(None),
        };
        let text = match format {
            Export::Cnf => self.request.puzzle.to_cnf_adding(piece, counts),
            Export::Lp => self.request.puzzle.to_lp_adding(piece, counts),
        };
        text.map(Some).map_err(Refusal::new)
    }
}
