//! Shortest solutions to chess puzzles in which the pieces change sides.
//!
//! A move is one chess move to an empty square, and a piece may not end its move attacked by the
//! other colour. In *The 7th Guest* these bishops must change places:
//!
//! ```
//! use bishop_swap::{Memory, Puzzle, Rules, Watch};
//!
//! let start = "B...b/B...b/B...b/B...b".parse()?;
//! let puzzle = Puzzle::exchange(start, Rules::default())?;
//! let moves = puzzle.solve(Memory::megabytes(100), &Watch::new())?;
//! assert_eq!(moves.len(), 36);
//! assert!(puzzle.check(&moves).solves());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Puzzle`] may have any size up to 32×32, walls, and any pieces but pawns. It can also give a
//! [hint](Puzzle::hint), [count](Puzzle::count) its shortest solutions and be
//! [played](Puzzle::play) move by move. A [`Generator`] invents new ones. Searches run on the
//! caller's rayon pool.
//!
//! To depend on this crate alone, with the address from which you cloned it as `URL`. Without the
//! profile, a debug build searches many times more slowly.
//!
//! ```toml
//! [dependencies]
//! bishop-swap = { git = "URL" }
//!
//! [profile.dev.package]
//! bishop-swap.opt-level = 3
//! puzzle-board.opt-level = 3
//! shakmaty.opt-level = 3
//! ```
//!
//! The feature `serde` stores puzzles and moves, and `shakmaty` converts to and from that crate's
//! squares, roles and boards.

mod answer;
mod check;
mod classic;
mod generate;
mod goal;
mod move_list;
mod part;
mod puzzle;
mod questions;
mod rule;
mod search;
#[cfg(feature = "serde")]
mod serde_impls;
mod turning;

pub use num_bigint::BigUint;
pub use puzzle_board::{
    Board, BoardError, Colour, Kind, Notation, Piece, Position, Shade, Size, Square, Symmetry,
};
pub use puzzle_text::{Difficulty, Place, TextError};
pub use puzzle_watch::{Progress, Watch};

pub use answer::{Count, Hint, Impossible, Limit, Memory, Party, Stats, Stopped, Unsolved};
pub use check::Replay;
pub use classic::Classic;
pub use generate::{GenerateError, Generator, Invention};
pub use goal::Goal;
pub use move_list::read_moves;
pub use puzzle::{Puzzle, PuzzleError, Rules};
pub use rule::{Illegal, Move};
pub use turning::Turning;
