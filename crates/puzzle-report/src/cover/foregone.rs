//! Rows of a table that need no search: an army that does not fit its board, which the command refuses,
//! and a board with no squares.

use piece_cover::Count;
use puzzle_diagram::Terminal;
use serde_json::json;

use super::json;
use super::request::Request;
use crate::arguments::Arguments;
use crate::report::{Render, Report, Status};

/// The answer to a question whose only placement, if it has one, is that of no pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Foregone {
    /// There are none for a board with no squares, which no command poses.
    pub(super) arguments: Arguments,
    pub(super) keys: Vec<&'static str>,
    pub(super) is_solved: bool,
}

impl Foregone {
    /// The keys of the figures that were asked for.
    pub(crate) fn keys(&self) -> Vec<&'static str> {
        self.keys.clone()
    }

    pub(crate) fn on_no_squares(self) -> Self {
        Self {
            arguments: Arguments::default(),
            ..self
        }
    }
}

impl Request {
    /// Its answer if there were no squares: nothing is placed, and nothing needs cover.
    pub(crate) fn foregone(&self) -> Foregone {
        let (puzzle, given) = (&self.puzzle, self.puzzle.given());
        let black = puzzle
            .opponent()
            .and_then(|it| it.army())
            .map_or(0, |army| army.len());
        let pieces = puzzle.army().len() + black + given.pieces().len();
        Foregone {
            arguments: self.arguments.clone(),
            keys: self.keys(),
            is_solved: pieces == 0 && !puzzle.rules().opposite_bishops,
        }
    }
}

impl Render for Foregone {
    fn status(&self) -> Status {
        Status::of_search(self.is_solved)
    }

    fn report(&self, _: Terminal) -> Report {
        let (ways, asked) = (u8::from(self.is_solved), |key| self.keys.contains(&key));
        let mut report = Report::new(self.status(), &self.arguments);
        for (key, none) in [
            ("size", json!(0)),
            ("covered", json!(0)),
            ("uncovered", json!([])),
        ] {
            if self.is_solved && asked(key) {
                report = report.field(key, none);
            }
        }
        if asked("solutions") {
            let mut count = Count::new(ways, ways);
            count
                .by_size
                .extend(self.is_solved.then(|| (0, ways.into())));
            report = report.fields(json::count(&count, asked("by_size")));
        }
        if asked("placements") {
            report = report.count("placements", ways);
        }
        report.text(match self.is_solved {
            true => "The board has no squares, and so one placement: of no pieces.",
            false => "Impossible: the army has more pieces than the board has free squares.",
        })
    }
}
