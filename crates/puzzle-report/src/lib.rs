//! What the front ends of sixtyfour share: requests, answers, sentences, diagrams, JSON and stored
//! files.
//!
//! **This crate is internal to the workspace.** Any version may change any of it; what it prints and
//! stores stays supported.
//!
//! A front end makes a validated request, has it answered, and [renders](Render) the answer:
//!
//! ```
//! use piece_cover::Watch;
//! use puzzle_report::cover::{Aim, PuzzleArguments, Question, Request, Share};
//! use puzzle_report::{Render, read::Literal};
//!
//! let typed = PuzzleArguments { pieces: Some("4Q+B".into()), ..Default::default() };
//! let posed = typed.read(&Literal, Aim::Solutions)?;
//! let request = Request::new(posed, Question::Count(Share::default()))?;
//! let answer = request.answer(&Watch::new(), &mut ())?;
//! assert_eq!(answer.json()["solutions"], "388");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Without the feature `host`, nothing here reads a file or a clock, prints, or starts a thread, so it
//! runs as WebAssembly too.

mod allowance;
mod arguments;
pub mod batch;
pub mod coins;
pub mod conflicts;
pub mod cover;
#[cfg(feature = "host")]
pub mod host;
pub mod lesson;
pub mod read;
mod refusal;
mod report;
pub mod stars;
pub mod swap;
pub mod table;
pub mod words;

pub use allowance::{Allowance, Cause, Ceiling};
pub use arguments::Arguments;
pub use refusal::Refusal;
pub use report::{Json, Render, Report, Status};
