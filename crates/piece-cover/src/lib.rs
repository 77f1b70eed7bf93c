//! An exact solver for chessboard covering and non-attacking puzzles.
//!
//! Four queens and a bishop can control all 64 squares:
//!
//! ```
//! use piece_cover::{Puzzle, Watch};
//!
//! let puzzle = Puzzle::new("4Q+B".parse()?)?;
//! let count = puzzle.count(&Watch::new())?;
//! assert_eq!(count.solutions, 388);
//! assert_eq!(count.classes, 49);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Puzzle`] is a validated value and its questions are methods on it. [`check`] is the rule
//! that every answer obeys. Long work runs on the current rayon thread pool, gives the same answer
//! on any number of threads, and is stopped and followed through a [`Watch`].
//!
//! A puzzle may have fairy pieces, a wrapped board, marked squares, two sides and [quotas](Puzzle::with_quotas).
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
//! The feature `serde` stores puzzles, counts, verdicts and the progress toward an
//! optimum, and `shakmaty` converts to and from that crate's squares, roles and boards.

// Imports run downward through this list, and name the module that they mean.
mod generate;
#[cfg(feature = "serde")]
mod serde_impls;

mod questions;

mod export;

mod plan;

mod run;

mod engines;

mod tables;

mod base;
mod model;

#[cfg(test)]
mod slow;

pub use engines::local_search::Chance;
pub use engines::local_search::Find;
pub use export::Export;
pub use generate::{
    Conclusion, ExplainError, Explanation, GenerateError, Generator, Invention, Reason, Share, Step,
};
pub use model::answer::{Count, Optimum, Stopped};
pub use model::army::Army;
pub use model::check::{Blocked, Breach, Verdict, check};
#[doc(hidden)]
pub use model::chessboard::check_chessboard;
pub use model::famous::Famous;
pub use model::goal::Goal;
pub use model::natural::Natural;
pub use model::obstacle::{Obstacle, Sum};
pub use model::puzzle::{Opponent, Puzzle, PuzzleError};
pub use model::quotas::Subject;
pub use model::rules::Rules;
pub use num_bigint::BigUint;
pub use plan::progress::OptimumProgress;
pub use puzzle_board::{
    Board, BoardError, Colour, Direction, Fairy, Kind, Leap, Legend, Moves, Notation, Piece,
    Position, Quota, Quotas, Reading, Region, Regions, Setup, Shade, Size, Square, Symmetry,
    Topology,
};
pub use puzzle_text::{Difficulty, Place, TextError};
pub use puzzle_watch::{Progress, Watch};
pub use questions::armies::Census;
pub use questions::hint::{Hint, Misplaced};
pub use questions::optimum::OptimumError;
pub use questions::stats::Stats;
pub use run::ledger::Ledger;
pub use run::shard::{Shard, ShardError};
pub use run::tally::{MergeError, ResumeError, Tally};
