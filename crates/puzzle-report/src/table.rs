//! Tables: one question for each n of a range, and perhaps for each m.
//!
//! ```
//! use piece_cover::{Size, Watch};
//! use puzzle_report::Allowance;
//! use puzzle_report::cover::{Aim, PuzzleArguments, Question};
//! use puzzle_report::read::Literal;
//! use puzzle_report::table::{self, Index, Query};
//!
//! let mut terms = Vec::new();
//! for n in table::range("4..6")? {
//!     let mut typed = PuzzleArguments::default();
//!     typed.board.board = Some(Size::new(n, n)?);
//!     let posed = typed.read(&Literal, Aim::Fewest("queen"))?;
//!     let query = Query::cover(posed, Question::One, Allowance::of(100))?;
//!     terms.extend(query.row(Index { n, m: None }, &Watch::new())?.figure("size"));
//! }
//! assert_eq!(terms, ["2", "3", "3"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod formula;
mod index;
mod layout;
mod recurrence;

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::time::Duration;

use piece_cover::{Size, Watch};
use serde_json::Value;

pub use self::formula::Formula;
pub use self::index::Index;
pub use self::layout::{Addition, Format, Layout};
use crate::allowance::Allowance;
use crate::cover::{self, Posed, Question};
use crate::refusal::Refusal;
use crate::report::{Json, Render, Status};
use crate::swap;

/// The refusal of a table, with one that works. `flags` are the table's own.
pub fn refusal(cause: impl Display, flags: &str) -> Refusal {
    Refusal::new(format_args!(
        "{cause}, as in: sixtyfour table {flags}1..8 place --queens {{n}} --count"
    ))
}

/// Reads `FIRST..LAST`, or one number.
pub fn range(text: &str) -> Result<RangeInclusive<usize>, Refusal> {
    match ends(text)? {
        range if range.is_empty() => {
            Err(bad_range(text, "runs backward; write the lesser end first"))
        }
        range => Ok(range),
    }
}

/// The same for a range that may be empty.
pub fn ends(text: &str) -> Result<RangeInclusive<usize>, Refusal> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let number = |end: &str| end.trim().parse::<usize>().ok();
    match number(first).zip(number(last.strip_prefix('=').unwrap_or(last))) {
        None => Err(bad_range(
            text,
            "is not FIRST..LAST; write two whole numbers",
        )),
        Some((_, last)) if last > Size::LIMIT => Err(bad_range(
            text,
            format_args!("runs past {}; end it sooner", Size::LIMIT),
        )),
        Some((first, last)) => Ok(first..=last),
    }
}

fn bad_range(text: &str, cause: impl Display) -> Refusal {
    refusal(
        format_args!("the range {} {cause}", puzzle_text::quote(text)),
        "",
    )
}

/// If a size such as `2x0` has no squares, the same with one for each side of none.
pub fn with_some_squares(size: &str) -> Option<String> {
    let is_zero = |part: &str| !part.is_empty() && part.bytes().all(|digit| digit == b'0');
    let parts = Vec::from_iter(
        size.as_bytes()
            .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()),
    );
    let parts = parts
        .into_iter()
        .map(|part| str::from_utf8(part).expect("digits part characters whole"));
    (parts.clone().any(is_zero)).then(|| {
        parts
            .map(|part| if is_zero(part) { "1" } else { part })
            .collect()
    })
}

/// The question of one row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Query {
    /// One of `cover` or `place`.
    Cover(Box<cover::Request>),
    /// The same, for an army that does not fit its board, or a board with no squares.
    Foregone(Box<cover::Foregone>),
    /// One of `swap`.
    Swap(Box<swap::Request>),
}

impl Query {
    /// A question of `cover` or `place`, within so much memory. The army may be empty, or too large.
    pub fn cover(posed: Posed, question: Question, memory: Allowance) -> Result<Self, Refusal> {
        match question {
            Question::All { .. } => return Err(unfit("--all")),
            _ if question.shard().is_some() => return Err(unfit("--shard")),
            _ => {}
        }
        Ok(match cover::Request::if_it_fits(posed, question)? {
            Ok(request) => Self::Cover(request.within(memory).into()),
            Err(foregone) => Self::Foregone(foregone.into()),
        })
    }

    /// The same question on a board with no squares, where it was posed on one with some.
    pub fn on_no_squares(self) -> Result<Self, Refusal> {
        Ok(Self::Foregone(Box::new(
            match self {
                Self::Cover(request) => request.foregone(),
                Self::Foregone(crowded) => *crowded,
                Self::Swap(_) => {
                    return Err(Refusal::new(
                        "an exchange needs a board with squares; begin the range later",
                    ));
                }
            }
            .on_no_squares(),
        )))
    }

    /// Answers the question as a row, unless `watch` stops it.
    pub fn row(self, index: Index, watch: &Watch) -> Result<Row, Refusal> {
        Ok(match self {
            Self::Cover(request) => Row::new(index, &request.answer(watch, &mut ())?),
            Self::Foregone(foregone) => Row::new(index, &*foregone),
            Self::Swap(request) => Row::new(index, &request.answer(watch)),
        })
    }

    /// When to stop a search that may never end, unless its user sets another limit.
    pub fn default_timeout(&self) -> Option<Duration> {
        match self {
            Self::Cover(request) => request.question().default_timeout(),
            _ => None,
        }
    }

    /// The keys of the figures that its answer has.
    pub fn keys(&self) -> Vec<&'static str> {
        match self {
            Self::Cover(request) => request.keys(),
            Self::Foregone(foregone) => foregone.keys(),
            Self::Swap(request) => match request.question {
                swap::Question::Count => vec!["length", "solutions"],
                swap::Question::Stats => vec!["reachable", "farthest"],
                _ => vec!["length"],
            },
        }
    }
}

/// The refusal of a flag that no table takes.
pub fn unfit(flag: &str) -> Refusal {
    refusal(
        format_args!("{flag} does not go with table, whose rows are figures; leave it out"),
        "",
    )
}

/// One answer of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// The numbers that were put in.
    pub index: Index,
    /// How the question was answered.
    pub status: Status,
    /// The usual object, with `n`.
    pub json: Json,
}

impl Row {
    /// Any answer as a row.
    pub fn new(index: Index, answer: &impl Render) -> Self {
        let mut json = Json::from_iter(
            index
                .named()
                .map(|(name, value)| (name.into(), value.into())),
        );
        json.extend(answer.json());
        let status = answer.status();
        Self {
            index,
            status,
            json,
        }
    }

    /// The figure under `key`, if it is proved. A list gives its length.
    pub fn figure(&self, key: &str) -> Option<String> {
        // A stopped search also tells the value of the best position that it found.
        let bounds = BOUNDS.map(|bound| self.json.get(bound));
        let is_open = self.status == Status::Stopped && bounds[0] != bounds[1];
        match self.json.get(key)? {
            _ if is_open && ["size", "covered", "uncovered"].contains(&key) => None,
            Value::Null => None,
            Value::String(digits) => Some(digits.clone()),
            Value::Array(squares) => Some(squares.len().to_string()),
            Value::Object(counts) => {
                let term = |(size, count): (_, &Value)| Some(format!("{size}:{}", count.as_str()?));
                Some(Vec::from_iter(counts.iter().filter_map(term)).join(" "))
            }
            number => Some(number.to_string()),
        }
    }
}

const BOUNDS: [&str; 2] = ["lower_bound", "upper_bound"];
