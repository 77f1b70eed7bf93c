//! `cargo xtask swap-table`: the shortest exchanges of bishops on each board, for `docs/swap.md`.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde_json::Value;

use crate::generated::{self, Section};
use crate::workspace;

const ROWS: RangeInclusive<usize> = 2..=8;
const COLUMNS: [usize; 10] = [3, 4, 5, 6, 7, 8, 9, 10, 11, 12];

/// What one cell is given.
const MINUTES: usize = 10;
const MEGABYTES: usize = 6000;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Change nothing, and fail if the table is out of date
    #[arg(long)]
    pub(crate) check: bool,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    // The profile of the tests optimises the search too, and they have built it already.
    let sixtyfour = workspace::build_sixtyfour("test")?;
    let mut heading = [const { String::new() }; COLUMNS.len() + 1];
    heading[0] = "Rows × columns".into();
    heading[1..].clone_from_slice(&COLUMNS.map(|columns| columns.to_string()));
    let line = |rows: usize| {
        let mut line = heading.clone();
        line[0] = format!("**{rows}**");
        for (cell, columns) in line[1..].iter_mut().zip(COLUMNS) {
            let board = format!("{rows}x{columns}");
            *cell = solve(&sixtyfour, &board).with_context(|| format!("on {board}"))?;
        }
        Ok(line)
    };
    let lines = ROWS.map(line).collect::<Result<Vec<_>>>()?;
    let table = generated::table(heading.each_ref().map(String::as_str), lines);
    let limits = format!("Each cell is given {MINUTES} minutes and {MEGABYTES} MB, on one thread.");
    let text = format!("{table}\n{limits}");
    println!("{text}");
    let section = Section {
        page: "docs/swap.md",
        name: "lengths",
        command: "cargo xtask swap-table",
    };
    section.update(&text, options.check)
}

fn solve(sixtyfour: &Path, board: &str) -> Result<String> {
    let seconds = 60 * MINUTES;
    let arguments =
        format!("swap --board {board} --json --threads 1 --timeout {seconds} --memory {MEGABYTES}");
    let output = workspace::command(sixtyfour, &arguments).output()?;
    // Ctrl-C also leaves an answer, but not the one that the limits allow.
    if !matches!(output.status.code(), Some(0 | 1 | 3)) {
        let errors = String::from_utf8_lossy(&output.stderr);
        bail!("{}: {errors}", output.status);
    }
    cell(&serde_json::from_slice(&output.stdout)?)
}

fn cell(answer: &Value) -> Result<String> {
    Ok(match answer["status"].as_str() {
        Some("solved") => answer["length"].to_string(),
        Some("impossible") => "–".into(),
        Some("stopped") => format!("≥ {}", answer["lower_bound"]),
        _ => bail!("unknown status in {answer}"),
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_stopped_search_gives_its_bound_and_is_not_impossible() {
        let answers = [
            json!({"status": "solved", "length": 36}),
            json!({"status": "impossible", "length": null}),
            json!({"status": "stopped", "lower_bound": 31}),
        ];
        assert_eq!(answers.map(|a| cell(&a).unwrap()), ["36", "–", "≥ 31"]);
    }
}
