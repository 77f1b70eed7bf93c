//! Covering and placing.
//!
//! [`PuzzleArguments`] are read into a [`Posed`] puzzle. With a [`Question`] that is a
//! [`Request`] of `cover` or `place` becomes an [`Answer`], at once or through a [`Checkpoint`].
//! [`Check`], [`Armies`] and [`Merged`] are the answers of the other commands.

mod answer;
mod armies;
mod board;
mod check;
mod checkpoint;
mod closing;
mod drawing;
mod explain;
mod export;
mod foregone;
mod generate;
mod json;
mod merge;
mod pose;
mod primer;
mod question;
mod quotas;
pub mod reasons;
mod record;
mod remedy;
mod render;
mod request;
mod search;
mod stats;
mod verdict;
pub mod words;

pub use answer::{Answer, Outcome, Solution};
pub use armies::Armies;
pub use board::BoardArguments;
pub use check::CheckArguments;
pub use checkpoint::Checkpoint;
pub use closing::Closing;
pub use explain::Explained;
pub use export::{Export, Formula};
pub use foregone::Foregone;
pub use generate::Generator;
pub use merge::{Merged, Shards};
pub use pose::{Posed, PuzzleArguments, only_orthodox};
pub use question::{Aim, Method, Question, Share, Task};
pub use request::Request;
pub use search::Listener;
pub use verdict::Check;
