//! A puzzle written out for other solvers, so that an answer can be checked without trusting ours.
//!
//! [`encoding`] states the puzzle once as a [`formula`], which [`cnf`] and [`lp`] spell. It breaks no
//! symmetry and shares no code with the searches. Every helper variable is a function of the pieces'
//! variables, so the models are the solutions, one to one.

mod cnf;
mod encoding;
mod formula;
mod lp;
#[cfg(test)]
mod tests;
mod title;

use std::ops::Range;

use puzzle_board::Kind;

use crate::model::puzzle::{Puzzle, PuzzleError};

impl Puzzle {
    /// The puzzle in DIMACS CNF, for a SAT solver. It has one model for each solution.
    ///
    /// A comment such as `c piece 2 Qa1` says that variable 2 is true when a queen stands on a1.
    pub fn to_cnf(&self) -> String {
        cnf::write(encoding::encode(self))
    }

    /// The puzzle in CPLEX LP format, for an integer programming solver. It has one feasible point
    /// for each solution, and nothing to minimise.
    ///
    /// The variable `Qa1` is 1 when a queen stands on a1. A name that would begin with `E` or `e`
    /// begins with `_E` or `_e`, lest it be read as an exponent.
    pub fn to_lp(&self) -> String {
        lp::write(&encoding::encode(self))
    }

    /// As [`to_cnf`](Self::to_cnf), where any number in `counts` of one `piece` joins the army.
    ///
    /// The [fewest](Self::fewest) are k only if `0..k` has no model, and the [most](Self::most) only
    /// if `k + 1..usize::MAX` has none. One number would not do: a piece more can spoil a solution.
    pub fn to_cnf_adding(&self, piece: Kind, counts: Range<usize>) -> Result<String, PuzzleError> {
        encoding::encode_adding(self, piece, counts).map(cnf::write)
    }

    /// As [`to_cnf_adding`](Self::to_cnf_adding), in the format of [`to_lp`](Self::to_lp).
    pub fn to_lp_adding(&self, piece: Kind, counts: Range<usize>) -> Result<String, PuzzleError> {
        encoding::encode_adding(self, piece, counts).map(|formula| lp::write(&formula))
    }
}
