//! Tests of the real `sixtyfour` executable.

mod coins;
mod cover;
mod division;
mod examples;
mod family;
mod first_minutes;
mod flags;
mod generate;
mod input;
mod links;
mod long_runs;
mod methods;
mod optimum_checkpoints;
mod pasted;
mod play;
mod program;
mod read_back;
mod released;
mod released_rust;
mod shard_lists;
mod stops;
mod swap;
mod tables;
mod teaching;
mod typed;
mod verdicts;
