//! Tables: one question for each n of a range.
//!
//! ```
//! use piece_cover::{Size, Watch};
//! use puzzle_report::Allowance;
//! use puzzle_report::cover::{Aim, PuzzleArguments, Question};
//! use puzzle_report::read::Literal;
//! use puzzle_report::table::{self, Query};
//!
//! let mut terms = Vec::new();
//! for n in table::range("4..6")? {
//!     let mut typed = PuzzleArguments::default();
//!     typed.board.board = Some(Size::new(n, n)?);
//!     let posed = typed.read(&Literal, Aim::Fewest("queen"))?;
//!     let query = Query::cover(posed, Question::One, Allowance::of(100))?;
//!     terms.extend(query.row(n, &Watch::new())?.figure("size"));
//! }
//! assert_eq!(terms, ["2", "3", "3"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod layout;

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::time::Duration;

use piece_cover::{Size, Watch};
use serde_json::Value;

pub use self::layout::{Format, Layout};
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
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let number = |end: &str| end.trim().parse::<u64>().ok();
    let limit = Size::LIMIT as u64;
    let cause = match number(first).zip(number(last.strip_prefix('=').unwrap_or(last))) {
        None => "is not FIRST..LAST; write two whole numbers".into(),
        Some((first, last)) if first > last => "runs backward; write the lesser end first".into(),
        Some((_, last)) if last > limit => format!("runs past {limit}; end it sooner"),
        Some((first, last)) => return Ok(first as usize..=last as usize),
    };
    let range = puzzle_text::quote(text);
    Err(refusal(format_args!("the range {range} {cause}"), ""))
}

/// The question of one row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Query {
    /// One of `cover` or `place`.
    Cover(Box<cover::Request>),
    /// The same, for an army that does not fit its board.
    Crowded(Box<cover::Crowded>),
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
            Err(crowded) => Self::Crowded(crowded.into()),
        })
    }

    /// Answers the question as row `n`, unless `watch` stops it.
    pub fn row(self, n: usize, watch: &Watch) -> Result<Row, Refusal> {
        Ok(match self {
            Self::Cover(request) => Row::new(n, &request.answer(watch, &mut ())?),
            Self::Crowded(crowded) => Row::new(n, &*crowded),
            Self::Swap(request) => Row::new(n, &request.answer(watch)),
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
            Self::Crowded(crowded) => crowded.keys(),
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
    /// The number that was put for `{n}`.
    pub n: usize,
    /// How the question was answered.
    pub status: Status,
    /// The usual object, with `n`.
    pub json: Json,
}

impl Row {
    /// Any answer as row `n`.
    pub fn new(n: usize, answer: &impl Render) -> Self {
        let mut json = Json::from_iter([("n".into(), n.into())]);
        json.extend(answer.json());
        let status = answer.status();
        Self { n, status, json }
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
