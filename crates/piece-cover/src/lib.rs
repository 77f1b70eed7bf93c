//! An exact solver for chessboard covering and non-attacking puzzles.
//!
//! Four queens and a bishop can control all 64 squares:
//!
//! ```
//! use piece_cover::{Puzzle, Watch};
//!
//! let puzzle = Puzzle::new("4Q+B".parse()?)?;
//! let count = puzzle.count(&Watch::new())?;
//! assert_eq!((count.solutions, count.classes), (388, 49));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Puzzle`] is a validated value and its questions are methods on it. [`check`] is the rule
//! that every answer obeys. Long work runs on the current rayon thread pool, gives the same answer
//! on any number of threads, and is stopped and followed through a [`Watch`].
//!
//! A puzzle is the short form of a [`Problem`], which also has fairy pieces, wrapped boards, marked
//! squares, two sides and counts of any size.
//!
//! To depend on this crate alone, with the address of the repository for `URL`. Without the
//! profile, a debug build searches many times more slowly.
//!
//! ```toml
//! [dependencies]
//! piece-cover = { git = "URL" }
//!
//! [profile.dev.package]
//! piece-cover.opt-level = 3
//! puzzle-board.opt-level = 3
//! shakmaty.opt-level = 3
//! ```
//!
//! The feature `serde` stores puzzles, problems, counts, verdicts and the progress toward an
//! optimum, and `shakmaty` converts to and from that crate's squares, roles and boards.

// Imports run downward through this list, and name the module that they mean.
mod generate;
#[cfg(feature = "serde")]
mod serde_impls;

mod questions;

mod export;

mod run;

mod engines;

mod tables;

mod base;
mod model;

#[cfg(test)]
mod slow;

pub use engines::local_search::Chance;
pub use generate::{
    Conclusion, Difficulty, ExplainError, Explanation, GenerateError, Generator, Invention, Reason,
    Step,
};
pub use model::army::Army;
pub use model::check::{Blocked, Breach, Verdict, check};
#[doc(hidden)]
pub use model::checker::Checker;
pub use model::famous::Famous;
pub use model::obstacle::Obstacle;
pub use model::problem::{Problem, PuzzleError};
pub use model::puzzle::Puzzle;
pub use model::rules::Rules;
pub use num_bigint::BigUint;
pub use puzzle_board::{
    Board, BoardError, Colour, Kind, Notation, Piece, Position, Shade, Size, Square, Symmetry,
};
pub use puzzle_text::{Place, TextError};
pub use puzzle_watch::{Progress, Watch};
pub use questions::orthodox::answer::{Census, Count, Find, Optimum, Stats, Stopped};
pub use questions::orthodox::hint::{Hint, Misplaced};
pub use questions::orthodox::tally::Tally;
pub use run::shard::{Shard, ShardError};
pub use run::tally::{MergeError, ResumeError};

/// What a [`Problem`] is posed with and answered in.
///
/// The types of the same name at the top of the crate are the short forms that a [`Puzzle`] gives:
/// chess pieces on a flat board, and counts of 128 bits.
pub mod general {
    pub use puzzle_board::{
        Direction, Leap, Legend, Moves, PieceType, Placement, Reading, Region, Setup, Topology,
        Unit,
    };

    pub use crate::engines::local_search::Find;
    pub use crate::model::answer::{Count, Optimum, Stopped};
    pub use crate::model::force::Force;
    pub use crate::model::problem::{Opponent, Problem};
    pub use crate::questions::armies::Census;
    pub use crate::questions::optimum::{Goal, OptimumError, OptimumProgress};
    pub use crate::questions::stats::Stats;
    pub use crate::run::tally::Tally;
}
