//! `armies`: every army of one size that covers a board.

use piece_cover::{Army, PuzzleError, Watch};
use piece_cover::{Census, Count, Puzzle};
use puzzle_diagram::{Chart, Picture, Terminal};
use serde_json::{Value, json};

use super::pose::Posed;
use super::words;
use crate::arguments::Arguments;
use crate::refusal::Refusal;
use crate::report::{Render, Report, Status};
use crate::words::{columns, counted, grouped};

/// The armies of one size that cover a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Armies {
    /// The board and the rules, with no army.
    posed: Posed,
    puzzle: Puzzle,
    size: usize,
    /// Each army that covers with its count, and how many were left untried.
    pub census: Census,
}

impl Armies {
    /// Counts the covers of every army of `size` chess pieces, in a puzzle that is posed without
    /// one, until `watch` is stopped.
    pub fn search(posed: Posed, size: usize, watch: &Watch) -> Result<Self, Refusal> {
        let example = "as in: sixtyfour armies --size 5";
        if size == 0 {
            return Err(Refusal::new(format!("an army needs pieces, {example}")));
        }
        let misfit = |fault: PuzzleError| Refusal::new(format!("{fault}, {example}"));
        let puzzle = posed.puzzle().map_err(misfit)?;
        puzzle.require_searchable().map_err(misfit)?;
        Ok(Self {
            census: puzzle.armies(size, watch).map_err(misfit)?,
            posed,
            puzzle,
            size,
        })
    }

    fn title(&self) -> String {
        let (pieces, board) = (counted(self.size, "piece"), words::board(&self.puzzle));
        let task = format!("of {pieces} can cover {board}");
        match (self.census.untried, self.census.armies.len()) {
            (0, 0) => format!("Impossible: no army {task}."),
            (0, 1) => format!("1 army {task}."),
            (0, many) => format!("{} armies {task}.", grouped(many)),
            (untried, so_far) => {
                let (untried, so_far) = (grouped(untried), grouped(so_far));
                format!("Stopped. Armies untried: {untried}. So far, {so_far} {task}.")
            }
        }
    }
}

impl Render for Armies {
    fn status(&self) -> Status {
        match self.census.untried {
            0 => Status::of_search(!self.census.armies.is_empty()),
            _ => Status::Stopped,
        }
    }

    fn report(&self, _: Terminal) -> Report {
        let command = Arguments::new("armies").option("--size", Some(self.size));
        let command = self.posed.arguments(command);
        let found = &self.census.armies;
        let report = Report::new(self.status(), &command)
            .field("armies", found.iter().map(item).collect::<Value>())
            .text(self.title());
        match found.is_empty() {
            true => report,
            false => report.text(table(found)),
        }
    }

    fn picture(&self) -> Option<Picture> {
        let found = &self.census.armies;
        let bar = |(army, count): &(Army, Count)| {
            Some((army.clone(), (&*count.solutions).try_into().ok()?))
        };
        let bars: Vec<_> = found.iter().map(bar).collect::<Option<_>>()?;
        let chart = Chart::new(self.title(), bars).axes("army", "solutions");
        (!found.is_empty()).then(|| chart.into())
    }
}

fn item((army, count): &(Army, Count)) -> Value {
    json!({
        "army": army.to_string(),
        "solutions": count.solutions.to_string(),
        "classes": count.classes.to_string(),
    })
}

fn table(found: &[(Army, Count)]) -> String {
    let row = |(army, count): &(Army, Count)| {
        [
            army.to_string(),
            grouped(&count.solutions),
            grouped(&count.classes),
        ]
    };
    columns(["army", "solutions", "classes"], found.iter().map(row))
}
