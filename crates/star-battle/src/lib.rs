//! Star Battle: so many stars in each rank, file and region, of which no two touch.
//!
//! It is also known as Two Not Touch and, with one star, as LinkedIn's Queens.
//!
//! ```
//! use star_battle::{Puzzle, Watch};
//!
//! let puzzle = Puzzle::new("AAAABB/ACDABB/CCDDDB/CBBBBB/CEEBEF/CCEEEF".parse()?, 1)?;
//! let solved = puzzle.solve(&Watch::new())?.expect("it has a solution");
//! let stars = Vec::from_iter(solved.stars.iter().map(|star| star.to_string()));
//! assert_eq!(stars, ["a3", "b6", "c4", "d1", "e5", "f2"]);
//! assert!(solved.is_unique() && puzzle.check(&solved.stars).is_solution());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Puzzle`] is [read](Puzzle::read_all) from text or a link, and its regions from a
//! [screenshot](Pixels). It gives a [hint](Puzzle::hint) or a whole [explanation](Puzzle::explain), and a
//! [`Generator`] invents new ones on the caller's rayon pool.
//!
//! To depend on this crate alone, with the address of the repository for `URL`. Without the profile, a
//! debug build searches many times more slowly.
//!
//! ```toml
//! [dependencies]
//! star-battle = { git = "URL" }
//!
//! [profile.dev.package]
//! star-battle.opt-level = 3
//! ```

mod explain;
mod generate;
mod link;
mod picture;
mod puzzle;
mod questions;
mod read;
mod reason;
mod rule;
mod search;

pub use explain::{ExplainError, Explanation, Hint, Marks, Reason, Step};
pub use generate::{GenerateError, Generator, Invention};
pub use link::LinkError;
pub use picture::{PictureError, Pixels};
pub use puzzle::{Puzzle, PuzzleError, Unit};
pub use puzzle_board::{Regions, Size, Square, Tint};
pub use puzzle_text::{Difficulty, TextError};
pub use puzzle_watch::{Progress, Watch};
pub use questions::{Count, Solved, Stopped};
pub use rule::Verdict;
