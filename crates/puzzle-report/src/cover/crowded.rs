//! An army that does not fit its board. The command refuses it, and a table counts 0.

use piece_cover::Count;
use puzzle_diagram::Terminal;

use super::json;
use crate::arguments::Arguments;
use crate::report::{Render, Report, Status};

/// The answer to a question about an army that has more pieces than free squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crowded {
    pub(super) arguments: Arguments,
    pub(super) keys: Vec<&'static str>,
}

impl Crowded {
    /// The keys of the figures that were asked for.
    pub(crate) fn keys(&self) -> Vec<&'static str> {
        self.keys.clone()
    }
}

impl Render for Crowded {
    fn status(&self) -> Status {
        Status::Impossible
    }

    fn report(&self, _: Terminal) -> Report {
        let asked = |key| self.keys.contains(&key);
        let mut report = Report::new(self.status(), &self.arguments);
        if asked("solutions") {
            report = report.fields(json::count(&Count::default(), asked("by_size")));
        }
        if asked("placements") {
            report = report.count("placements", 0);
        }
        report.text("Impossible: the army has more pieces than the board has free squares.")
    }
}
