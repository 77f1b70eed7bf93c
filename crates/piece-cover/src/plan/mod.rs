//! Which methods are tried on a question, in what order, and for how long.
//!
//! Nobody knows beforehand which method will finish first, so they take turns in a [`portfolio`]: for
//! an [`optimum`], of which one solution is a special case, and to choose the way to [`count`] by
//! their [`estimates`]. One of them is always the exact search that [`searches`] picks.

pub(crate) mod count;
mod estimates;
mod gap;
pub(crate) mod optimum;
mod portfolio;
pub(crate) mod progress;
mod regions;
pub(crate) mod searches;
#[cfg(test)]
mod tests;
mod turns;
