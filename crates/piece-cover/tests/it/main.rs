//! Tests of the public interface.

mod explanations;
mod knights;
mod large_boards;
mod optima;
mod published;
mod queens;
mod rule;
mod shares;
mod tweets;
mod unlisted;
