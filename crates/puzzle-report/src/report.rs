//! The forms of an answer: text, JSON and a picture.

use std::fmt::Display;

use puzzle_diagram::{Picture, Terminal};
use serde_json::{Map, Value};

use crate::arguments::Arguments;
use crate::words::paragraphs;

/// A JSON object, with its keys in the order in which they were added.
pub type Json = Map<String, Value>;

/// How a question was answered, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// It has its answer.
    Solved,
    /// Proved to have no solution.
    Impossible,
    /// What was checked does not solve the puzzle.
    Failed,
    /// A limit or an interrupt came first.
    Stopped,
}

impl Status {
    /// The value of the key `status`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Impossible => "impossible",
            Self::Failed => "failed",
            Self::Stopped => "stopped",
        }
    }

    /// The status of a finished search, which found a solution or did not.
    pub(crate) fn of_search(has_solution: bool) -> Self {
        match has_solution {
            true => Self::Solved,
            false => Self::Impossible,
        }
    }
}

/// An answer. It holds all that was found, so none of these methods searches.
pub trait Render {
    /// How the question was answered.
    fn status(&self) -> Status;

    /// The text and the JSON, with boards and charts drawn for `terminal`.
    fn report(&self, terminal: Terminal) -> Report;

    /// The picture, if there is anything to draw.
    fn picture(&self) -> Option<Picture> {
        None
    }

    /// The text of the report.
    fn text(&self, terminal: Terminal) -> String {
        self.report(terminal).into_text()
    }

    /// The JSON of the report.
    fn json(&self) -> Json {
        self.report(Terminal::plain()).into_json()
    }
}

/// The text and the JSON of an answer. They are built together, so that they say the same.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Report {
    json: Json,
    paragraphs: Vec<String>,
}

impl Report {
    /// A report with the keys that every JSON answer has.
    pub fn new(status: Status, puzzle: &Arguments) -> Self {
        let report = Self {
            json: Json::new(),
            paragraphs: Vec::new(),
        };
        report
            .field("status", status.name())
            .field("version", env!("CARGO_PKG_VERSION"))
            .field("puzzle", puzzle.words())
    }

    /// Adds a key to the JSON.
    pub fn field(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.json.insert(key.to_owned(), value.into());
        self
    }

    /// Adds keys to the JSON.
    pub fn fields(mut self, fields: Json) -> Self {
        self.json.extend(fields);
        self
    }

    /// Adds a count to the JSON, as a decimal string.
    pub fn count(self, key: &str, count: impl Display) -> Self {
        self.field(key, count.to_string())
    }

    /// Adds a paragraph to the text, unless it is empty.
    pub fn text(mut self, paragraph: impl Into<String>) -> Self {
        self.paragraphs.push(paragraph.into());
        self
    }

    /// Adds a line to the last paragraph.
    pub fn line(mut self, line: impl Display) -> Self {
        let last = self.paragraphs.pop().unwrap_or_default();
        self.text(format!("{}\n{line}", last.trim_end()))
    }

    /// Adds the seed to both the JSON and the text.
    pub fn seed(self, seed: u64) -> Self {
        self.count("seed", seed).text(format!("Seed: {seed}"))
    }

    /// The whole text, which ends its last line.
    pub fn into_text(self) -> String {
        paragraphs(self.paragraphs) + "\n"
    }

    /// The whole JSON.
    pub fn into_json(self) -> Json {
        self.json
    }
}
