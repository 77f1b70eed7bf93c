//! What came of a request, as a value.

use piece_cover::Board;
use piece_cover::{Count, Find, Optimum, Position, Stats, Stopped, Tally};
use puzzle_diagram::Picture;

use super::request::Request;
use super::{drawing, json};
use crate::report::Json;

/// The answer of `cover` or `place`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// What was asked.
    pub request: Request,
    /// The best, the worst, the fewest or the most, if that was sought and has been proved.
    pub optimum: Option<Optimum>,
    /// What was found about the positions sought.
    pub outcome: Outcome,
    /// The method that ran last, and so finished the search if that is finished.
    pub method: Option<&'static str>,
    pub(super) saved: Option<Saved>,
}

/// The checkpoint from which stopped work can go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Saved {
    pub(super) file: String,
    /// How many parts of the refutation in hand are done, and how many it has.
    pub(super) parts: Option<(usize, usize)>,
}

/// What was found about the positions sought.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// One of them.
    Found(Position),
    /// Their number, which is above zero.
    Counted {
        /// The solutions and their classes.
        count: Count,
        /// One of them, if the request was [drawn](Request::drawn).
        example: Option<Position>,
    },
    /// How far the count of a shard has come, or a count that can be resumed.
    Tallied(Tally),
    /// All of them, or all of a shard, were listed.
    Listed {
        /// How many.
        listed: u128,
        /// The positions, if the request was [drawn](Request::drawn).
        gallery: Vec<Position>,
    },
    /// A list was stopped after so many.
    CutShort(u128),
    /// The statistics.
    Stats(Stats),
    /// One of them, found by chance.
    FoundByChance(Find),
    /// A search by chance was stopped, with the best position that it had found.
    MissedByChance(Option<Position>),
    /// It is proved that there is none.
    Impossible,
    /// The search was stopped, and had proved this much.
    Stopped(Stopped),
}

impl Answer {
    /// The position that the answer shows: a solution or, after a stop, the best found.
    pub fn position(&self) -> Option<&Position> {
        let proved = self.optimum.as_ref().map(|optimum| &optimum.position);
        match &self.outcome {
            Outcome::Found(position) => Some(position),
            Outcome::FoundByChance(find) => Some(&find.position),
            Outcome::MissedByChance(best) => best.as_ref(),
            Outcome::Counted { example, .. } => proved.or(example.as_ref()),
            Outcome::Stopped(stopped) => proved.or(stopped.best.as_deref()),
            _ => proved,
        }
    }
}

/// One item of a list.
#[derive(Clone, Copy, Debug)]
pub struct Solution<'a> {
    pub(super) request: &'a Request,
    /// Where the pieces stand.
    pub position: &'a Position,
}

impl Request {
    /// A position that was found for this request, to be shown by itself.
    pub fn solution<'a>(&'a self, position: &'a Position) -> Solution<'a> {
        let request = self;
        Solution { request, position }
    }
}

impl Solution<'_> {
    /// The item's picture.
    pub fn picture(&self) -> Picture {
        drawing::picture(self.request, self.position, "")
    }

    /// The item as one line of text, which reads back.
    pub fn line(&self) -> String {
        let setup = self.request.posed.setup(self.position);
        let is_plain = *self.position.board() == Board::default() && setup.legend().is_none();
        match self.position.piece_list().join(" ") {
            // Single pieces on lines of their own would read as one board.
            piece
                if is_plain
                    && self.position.pieces().len() == 1
                    && self.request.puzzle.any().is_none() =>
            {
                format!("[{piece}]")
            }
            pieces if is_plain && !pieces.is_empty() => pieces,
            // A piece list does not tell its board.
            _ => setup.to_string(),
        }
    }

    /// The item as JSON.
    pub fn json(&self) -> Json {
        json::sought(self.request, self.position)
    }
}
