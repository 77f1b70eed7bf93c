//! Changing sides.
//!
//! A [`Setup`] is read as a [`Game`]. A [`Request`] asks a question about it, and becomes an
//! [`Answer`].

mod answer;
mod classics;
mod drawing;
mod generate;
mod played;
mod render;
mod request;
mod setup;
pub mod words;

pub use answer::{Answer, Comparison, Outcome};
pub use classics::Classics;
pub use generate::{Generator, Lengths};
pub use played::Played;
pub use request::{Question, Request};
pub use setup::{DEFAULT_BOARD, Game, Setup};
