//! The programs that a user would pick instead. Their models are in `xtask/peers/`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{Bench, Row, Run};
use crate::{python, workspace};

/// A Python with the peers installed.
#[derive(Clone)]
pub(super) struct Peers {
    python: PathBuf,
    /// No seeded family poses more puzzles.
    pub(super) most_cases: usize,
}

/// A peer's model of work that `sixtyfour` has done.
pub(super) struct Model<'a, Answer> {
    /// What the peer does, for the table.
    pub(super) work: &'a str,
    /// A script in `xtask/peers/` and its arguments.
    pub(super) script: &'a str,
    /// The number that the script must find: a string if it may pass 64 bits.
    pub(super) answer: Answer,
    /// How many times as fast `sixtyfour` must be.
    pub(super) least: Option<f64>,
}

impl Peers {
    pub(super) fn install(most_cases: Option<usize>) -> Result<Self> {
        Ok(Self {
            python: python::install()?,
            most_cases: most_cases.unwrap_or(usize::MAX),
        })
    }

    /// What a script in `xtask/peers/`, with its arguments, reports: one value for each line.
    pub(super) fn reports(&self, script: &str) -> Result<Vec<Value>> {
        let script = format!("-B xtask/peers/{script}");
        let printed = workspace::read(&mut workspace::command(&self.python, &script))?;
        Ok(printed
            .lines()
            .map(serde_json::from_str)
            .collect::<Result<_, _>>()?)
    }

    /// Runs a model and records its time beside ours. The script times itself, so that starting
    /// Python and importing the peer are not held against it.
    pub(super) fn race(
        &self,
        bench: &mut Bench,
        model: &Model<'_, impl Into<Value> + Copy>,
        ours: &Run,
    ) -> Result<()> {
        let script = model.script;
        let report = self
            .reports(script)?
            .pop()
            .context("the peer gave no report")?;
        let (found, right) = (&report["answer"], &model.answer.into());
        // A peer that runs out of time answers null. Its time so far is still a lower bound.
        ensure!(
            found.is_null() || found == right,
            "`{script}` found {found}, not {right}"
        );
        let seconds = report["seconds"]
            .as_f64()
            .context("the peer gave no time")?;
        let peer = report["peer"].as_str().context("the peer gave no name")?;
        let unfinished = if found.is_null() {
            ", stopped unfinished"
        } else {
            ""
        };
        let work = format!("↳ {peer}, {}{unfinished}", model.work);
        let ours = if ours.stopped {
            f64::INFINITY
        } else {
            ours.seconds
        };
        bench.record(Row::rival(work, seconds, ours, model.least));
        Ok(())
    }
}
