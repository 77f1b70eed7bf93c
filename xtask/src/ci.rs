//! `cargo xtask ci`: every check that a change must pass. `.ci/run` installs their tools first.

use std::io::{self, Write};
use std::time::Instant;
use std::{env, thread};

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;

use crate::workspace::{self, cargo, command};
use crate::{
    browser, cross, installs, licences, pictures, proofs, python, slurm, stats, swap_table,
    toolchain, wheel,
};

type Step = (&'static str, fn() -> Result<()>);

const STEPS: &[Step] = &[
    ("format", || workspace::run(&mut cargo("fmt --all --check"))),
    ("clippy", clippy),
    ("fuzz-lint", lint_fuzz_targets),
    ("rustdoc", rustdoc),
    ("test", || {
        workspace::run(&mut cargo("test --workspace --all-features"))
    }),
    ("slurm", slurm::run),
    ("stats", || stats::run(&stats::Options { check: true })),
    ("pictures", || {
        pictures::run(&pictures::Options { check: true })
    }),
    ("page", browser::lint),
    ("browser", || browser::run(&browser::Options::default())),
    ("swap-table", || {
        swap_table::run(&swap_table::Options { check: true })
    }),
    ("shell", || {
        workspace::run(&mut command("shellcheck", ".ci/run"))
    }),
    ("workflows", || {
        let bin = toolchain::conda("actionlint", "actionlint=1.7.12")?;
        workspace::run(&mut command(bin.join("actionlint"), ""))
    }),
    ("licences", || {
        licences::run(&licences::Options { check: true })
    }),
    ("python", lint_python),
    ("wheel", wheel::check),
    ("proofs", proofs::run),
    ("installs", installs::run),
    ("cross", cross::check),
    ("arm", cross::emulate),
];

/// These steps build in folders of their own. A run of all the steps gives them the processor time that
/// the others leave idle, and prints their output last.
const IN_BACKGROUND: [&str; 3] = ["fuzz-lint", "cross", "arm"];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The steps to run; all of them by default
    #[arg(value_parser = PossibleValuesParser::new(STEPS.iter().map(|step| step.0)))]
    steps: Vec<String>,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    if !options.steps.is_empty() {
        return run_steps(|name| options.steps.iter().any(|chosen| chosen == name));
    }
    let mut background = command("nice", "-n 19");
    background.arg(env::current_exe()?).arg("ci");
    let background = thread::spawn(move || background.args(IN_BACKGROUND).output());
    let foreground = run_steps(|name| !IN_BACKGROUND.contains(&name));
    let output = background.join().expect("waiting does not panic")?;
    io::stdout().write_all(&output.stdout)?;
    io::stderr().write_all(&output.stderr)?;
    foreground?;
    ensure!(output.status.success(), "a step in the background failed");
    Ok(())
}

/// Runs the chosen steps, going on after a failure so that one run shows them all.
fn run_steps(is_chosen: impl Fn(&str) -> bool) -> Result<()> {
    let mut failed = Vec::new();
    for &(name, step) in STEPS.iter().filter(|step| is_chosen(step.0)) {
        println!("== {name}");
        let start = Instant::now();
        match step() {
            Ok(()) => println!("== {name} passed in {:.0?}", start.elapsed()),
            Err(error) => {
                println!("== {name} FAILED: {error:#}");
                failed.push(name);
            }
        }
    }
    let failed = failed.join(" ");
    ensure!(
        failed.is_empty(),
        "to repeat what failed: cargo xtask ci {failed}"
    );
    Ok(())
}

fn clippy() -> Result<()> {
    workspace::run(&mut cargo(
        "clippy --locked --workspace --all-targets --all-features -- -D warnings",
    ))
}

/// The fuzz targets are a workspace of their own, which the other steps do not see.
fn lint_fuzz_targets() -> Result<()> {
    for linter in ["fmt --check", "clippy --all-targets -- -D warnings"] {
        workspace::run(cargo(linter).current_dir(workspace::root().join("xtask/fuzz")))?;
    }
    Ok(())
}

fn rustdoc() -> Result<()> {
    workspace::run(
        cargo("doc --workspace --no-deps --all-features").env("RUSTDOCFLAGS", "-D warnings"),
    )
}

fn lint_python() -> Result<()> {
    let python = python::install()?;
    let peers = workspace::root().join("xtask/peers");
    for linter in [
        "-m ruff format --no-cache --check",
        "-m ruff check --no-cache",
        "-m mypy --cache-dir /dev/null .",
    ] {
        workspace::run(command(&python, linter).current_dir(&peers))?;
    }
    Ok(())
}
