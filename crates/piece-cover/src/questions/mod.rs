//! The questions, each written once as a method of [`Problem`](crate::model::problem::Problem).
//! [`orthodox`] asks them for a [`Puzzle`](crate::model::puzzle::Puzzle).

pub(crate) mod armies;
mod count;
mod list;
pub(crate) mod optimum;
pub(crate) mod orthodox;
mod rival;
mod solve;
pub(crate) mod stats;
#[cfg(test)]
mod tests;
