//! The questions, each written once as a method of [`Puzzle`](crate::model::puzzle::Puzzle).

pub(crate) mod armies;
mod count;
pub(crate) mod hint;
mod list;
pub(crate) mod optimum;
mod solve;
pub(crate) mod stats;
#[cfg(test)]
mod tests;
