//! A puzzle written out for other solvers, so that an answer can be checked without trusting ours.
//!
//! [`encoding`] states the puzzle once as a [`formula`], which [`cnf`] and [`lp`] spell. It breaks no
//! symmetry and shares no code with the searches. Every helper variable is a function of the pieces'
//! variables, so the models are the solutions, one to one. A formula may take gigabytes, so it is never
//! held: it is stated twice, for the comments at its head and for its body.

mod cnf;
mod encoding;
mod formula;
mod lp;
#[cfg(test)]
mod tests;
mod title;

use std::fmt::Write;
use std::ops::Range;

use puzzle_board::Kind;
use puzzle_watch::Watch;

use crate::model::puzzle::{Puzzle, PuzzleError};
use formula::{Formula, Sink};

/// A format in which other solvers read a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    /// As [`Puzzle::to_cnf`].
    Cnf,
    /// As [`Puzzle::to_lp`].
    Lp,
}

impl Puzzle {
    /// The puzzle in DIMACS CNF, for a SAT solver. It has one model for each solution.
    ///
    /// A comment such as `c piece 2 Qa1` says that variable 2 is true when a queen stands on a1.
    ///
    /// # Panics
    ///
    /// Past [`MOST_SQUARES`](Self::MOST_SQUARES), as does [`to_lp`](Self::to_lp). [`export`](Self::export) refuses.
    pub fn to_cnf(&self) -> String {
        self.to_text(Export::Cnf)
    }

    /// The puzzle in CPLEX LP format, for an integer programming solver. It has one feasible point
    /// for each solution, and nothing to minimise.
    ///
    /// The variable `Qa1` is 1 when a queen stands on a1. A name that would begin with `E` or `e`
    /// begins with `_E` or `_e`, lest it be read as an exponent.
    pub fn to_lp(&self) -> String {
        self.to_text(Export::Lp)
    }

    fn to_text(&self, format: Export) -> String {
        let mut text = String::new();
        (self.export(format, None, &mut text, &Watch::new())).expect("the board is not too large");
        text
    }

    /// Writes the puzzle to `out` as it goes, in little memory. Tells whether it is whole, which it is
    /// not if `out` has failed or `watch` has stopped. Its last line is then one that no solver reads.
    ///
    /// With `adding`, any number in that range of one piece joins the army. The [fewest](Self::fewest)
    /// are k only if `0..k` has no model, and the [most](Self::most) only if `k + 1..usize::MAX` has
    /// none. One number would not do: a piece more can spoil a solution.
    pub fn export(
        &self,
        format: Export,
        adding: Option<(Kind, Range<usize>)>,
        out: &mut dyn Write,
        watch: &Watch,
    ) -> Result<bool, PuzzleError> {
        self.require_searchable()?;
        (adding.iter()).try_for_each(|own| self.admitting(own.0).map(drop))?;
        let outer = watch.clone();
        let watch = &Watch::new().until(move || outer.is_stopped());
        let mut line = |line: std::fmt::Arguments<'_>| {
            if !watch.is_stopped() && writeln!(out, "{line}").is_err() {
                watch.stop();
            }
        };
        let state =
            |sink: Sink<'_>| encoding::encode(self, adding.clone(), Formula::new(sink), watch);
        let title = title::title(self, adding.as_ref().map(|own| (own.0, &own.1)));
        match format {
            Export::Cnf => cnf::write(&title, &state, &mut line, watch),
            Export::Lp => lp::write(&title, &state, &mut line, watch),
        }
        let is_cut = watch.is_stopped();
        // If `out` has failed, this fails too.
        is_cut.then(|| writeln!(out, "! This formula is cut short: the export was stopped."));
        Ok(!is_cut)
    }
}
