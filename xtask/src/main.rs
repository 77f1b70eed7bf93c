//! Chores of the sixtyfour workspace. `cargo xtask --help` lists them.

mod bench;
mod browser;
mod ci;
mod cross;
mod generated;
mod installs;
mod licences;
mod pack;
mod pictures;
mod processor;
mod proofs;
mod python;
mod queens;
mod site;
mod slurm;
mod stats;
mod swap_table;
mod tables;
mod toolchain;
mod wheel;
mod workspace;

use anyhow::Result;
use clap::Parser;

/// Chores of the sixtyfour workspace.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Time the release binary, check its answers and compare it with its targets
    Bench(bench::Options),
    /// Play both forms of the playground in Chromium, and the single file in Firefox
    Browser(browser::Options),
    /// Run every check that a change must pass
    Ci(ci::Options),
    /// Prove, outside the checkout, each way to install the command or depend on a crate
    Installs,
    /// Write THIRD-PARTY-LICENSES from the lockfile
    Licences(licences::Options),
    /// Pack the release binary with its completions, manual page and licences
    Pack,
    /// Have CaDiCaL, rate and CBC confirm our answers from the exports
    Proofs,
    /// Build the playground as one file that needs no server, target/site/index.html
    Site,
    /// Print the statistics of 4Q+B and of every five-piece army, and write docs/statistics.md
    Stats(stats::Options),
    /// Redraw the pictures of the README and the docs
    Pictures(pictures::Options),
    /// Compute the shortest exchanges of bishops on each board, and write them in docs/swap.md
    SwapTable(swap_table::Options),
    /// Compute how far each published table reaches, for docs/tables.md and its b-files
    Tables(tables::Options),
    /// Compute or confirm the fewest queens, their solutions and their classes for docs/queens.md
    Queens(queens::Options),
    #[command(hide = true)]
    Stopwatch(bench::stopwatch::Options),
}

fn main() -> Result<()> {
    match Chore::parse() {
        Chore::Bench(options) => bench::run(&options),
        Chore::Browser(options) => browser::run(&options),
        Chore::Ci(options) => ci::run(&options),
        Chore::Installs => installs::run(),
        Chore::Licences(options) => licences::run(&options),
        Chore::Pack => pack::run(),
        Chore::Proofs => proofs::run(),
        Chore::Site => site::run(),
        Chore::Stats(options) => stats::run(&options),
        Chore::Pictures(options) => pictures::run(&options),
        Chore::SwapTable(options) => swap_table::run(&options),
        Chore::Tables(options) => tables::run(&options),
        Chore::Queens(options) => queens::run(&options),
        Chore::Stopwatch(options) => bench::stopwatch::run(&options),
    }
}
