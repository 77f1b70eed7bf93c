//! `cargo xtask bench`: times the release binary, checks its answers and compares it with its targets.
//!
//! Each topic is a module with one function, which gives [`Job`]s and [`Row`]s to a [`Bench`].

mod harness;
mod job;
mod page;
mod paired;
mod peers;
mod plain_loop;
mod race;
mod row;
pub(crate) mod stopwatch;

mod audit;
mod chance;
mod coins;
mod counting;
mod cover;
mod family;
mod generate;
mod knights;
mod large;
mod limits;
mod optima;
mod playground;
mod python;
mod queens;
mod quotas;
mod site;
mod stars;
mod swap;

use std::path::PathBuf;
use std::{env, fs, thread};

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;

use self::harness::{Bench, best_time};
use self::job::{Job, Run};
use self::peers::Peers;
use self::row::Row;
use crate::workspace::{self, cargo, command};

/// A topic's name and its measurements.
type Topic = (&'static str, fn(&mut Bench) -> Result<()>);

const TOPICS: &[Topic] = &[
    ("cover", cover::measure),
    ("knights", knights::measure),
    ("optima", optima::measure),
    ("counting", counting::measure),
    ("limits", limits::measure),
    ("family", family::measure),
    ("quotas", quotas::measure),
    ("large", large::measure),
    ("audit", audit::measure),
    ("chance", chance::measure),
    ("swap", swap::measure),
    ("queens", queens::measure),
    ("coins", coins::measure),
    ("stars", stars::measure),
    ("generate", generate::measure),
    ("playground", playground::measure),
    ("site", site::measure),
    ("python", python::measure),
];

/// How to read the tables.
const KEY: &str = "\
L is the time of a plain loop over the 38,122,560 placements of four queens and a bishop, on one
thread, measured before each table. Memory is the peak resident size. A row that starts with ↳ is
another program at the work above it. A command is stopped at three times its target, or after 2 s
if that is later. On a shared machine, a row within a third of its target can fall on either side.";

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The topics to time; all of them by default
    #[arg(value_parser = PossibleValuesParser::new(TOPICS.iter().map(|topic| topic.0)))]
    topics: Vec<String>,
    /// Also time our Python package, CP-SAT, HiGHS, Ganak, Graphillion and python-chess, installed
    /// under target/ with pip
    #[arg(long)]
    peers: bool,
    /// Pose only the first so many puzzles of each seeded family of the peers
    #[arg(long, value_name = "N", requires = "peers", conflicts_with = "write")]
    cases: Option<usize>,
    /// Also time each command in paired runs against this other build of sixtyfour
    #[arg(long, value_name = "BINARY")]
    against: Option<PathBuf>,
    /// Rewrite the topics' rows in docs/speed.md
    #[arg(long, requires = "peers", conflicts_with = "against")]
    write: bool,
}

/// A wrong answer is an error. A missed target is only reported, since it may be the machine's.
pub(crate) fn run(options: &Options) -> Result<()> {
    if cfg!(debug_assertions) {
        // The plain loop and the other yardsticks must be release code too.
        eprintln!("Building for release");
        let mut release = cargo("run --quiet --release --package xtask --");
        return workspace::run(release.args(env::args_os().skip(1)));
    }
    let sixtyfour = workspace::build_sixtyfour("release")?;
    let peers = (options.peers.then(|| Peers::install(options.cases))).transpose()?;
    let against = options.against.as_ref().map(fs::canonicalize);
    let against = against
        .transpose()
        .context("cannot find the other binary")?;
    println!("{KEY}");
    let mut missed = 0;
    for &(name, measure) in TOPICS {
        if !options.topics.is_empty() && !options.topics.iter().any(|chosen| chosen == name) {
            continue;
        }
        eprintln!("\nTiming {name}");
        let mut bench = Bench::new(sixtyfour.clone(), peers.clone(), against.clone())?;
        let conditions = format!("L = {} on {}.", row::time(bench.l()), machine()?);
        measure(&mut bench)?;
        let rows = bench.into_rows();
        missed += rows.iter().filter(|row| row.is_missed()).count();
        let table = row::table(&rows);
        println!("\n{table}\n{conditions}");
        if options.write {
            page::write(&rows)?;
        }
    }
    println!("Every finished answer was right. Targets missed: {missed}.");
    Ok(())
}

fn machine() -> Result<String> {
    let cpuinfo = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = cpuinfo.lines().find(|line| line.starts_with("model name"));
    let model = model.and_then(|line| line.split_once(':'));
    let model = model.map_or(env::consts::ARCH, |(_, name)| name.trim());
    let cores = thread::available_parallelism()?;
    let rustc = workspace::read(&mut command("rustc", "--version"))?;
    let rustc = rustc.split_whitespace().nth(1).unwrap_or_default();
    Ok(format!(
        "{model}, {cores} cores, {}, Rust {rustc}",
        env::consts::OS
    ))
}
