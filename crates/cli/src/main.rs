//! The `sixtyfour` command: flags in, a library call, text or JSON out.
//!
//! Each command is a `clap` struct, listed in [`commands`]. Its `run` method turns the flags into a
//! request of `puzzle-report`, has that answered under the limits of a [`Run`], and prints the answer.

mod coins;
mod commands;
mod cover;
mod failure;
mod generate;
mod input;
mod manual;
mod memory;
mod play;
mod run;
mod stars;
mod swap;
mod table;

use std::env;

use puzzle_report::Status;

use crate::commands::Line;
use crate::run::Run;

fn main() {
    let status = Line::read(&Vec::from_iter(env::args_os())).and_then(|line| {
        let run = Run::new(line.common, line.command.files())?;
        line.command.run(&run)
    });
    run::exit(match status {
        Ok(Status::Solved) => 0,
        Ok(Status::Impossible | Status::Failed) => 1,
        Ok(Status::Stopped) => 3,
        Err(failure) => failure.report(),
    })
}
