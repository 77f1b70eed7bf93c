//! Tests of the public interface.

mod chance;
mod explanations;
mod hints;
mod knights;
mod large_boards;
mod methods;
mod optima;
mod published;
mod queens;
mod rule;
mod shares;
mod tweets;
mod unlisted;
