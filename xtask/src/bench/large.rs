//! Boards past 32×32.

use std::fs;

use anyhow::{Context, Result};
use serde_json::json;

use super::peers::Model;
use super::{Bench, Job, Row, Run};

/// The sides of the blocked queens, eight of each. With some 7.2 free squares in a rank about half have a
/// solution, as in CSPLib's problem 080.
const SIDES: [usize; 3] = [48, 50, 56];

/// A grid of `--keep-off`, from a linear congruential generator.
fn blocked(side: usize, state: &mut u64) -> String {
    let mut mark = || {
        *state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        let is_free = (*state >> 33) as usize % (10 * side) < 72;
        if is_free { '.' } else { 'x' }
    };
    Vec::from_iter((0..side).map(|_| String::from_iter((0..side).map(|_| mark())))).join("/")
}

pub(super) fn measure(bench: &mut Bench) -> Result<()> {
    let solved = || json!({"status": "solved"});
    let queens = Job::new("place --queens 1000 --board 1000", solved());
    let queens = bench.job(&queens.within(1.0).under(50.0))?;
    let pieces = queens.answer()["pieces"].as_array().context("no pieces")?;
    let list = Vec::from_iter(pieces.iter().flat_map(|it| it.as_str())).join(" ");
    let ranks = (2..=1000).step_by(2).chain((1..1000).step_by(2));
    let permutation = Vec::from_iter(ranks.map(|rank| rank.to_string())).join(" ");
    for (form, text, flag) in [
        ("a list", list, "--board 1000 --peace-only"),
        ("a permutation", permutation, "--kind queen"),
    ] {
        let job = Job::new(format!("check '{text}' {flag}"), solved()).within(0.2);
        let work = format!("`check` of 1,000 queens as {form}");
        bench.record(Row::of_run(work, &job, &bench.time(&job)?, bench.l()));
    }
    for job in [
        Job::new("place --any knight --board 3x100 --count", solved()),
        Job::new("place --any knight --board 3x1000 --count", solved()).within(1.0),
        Job::new(
            "cover --fewest queen --peaceful --board 2x33",
            json!({"size": 2}),
        )
        .within(0.1),
        Job::new("place --most king --board 128", json!({"size": 4096}))
            .within(5.0)
            .under(200.0),
    ] {
        bench.job(&job)?;
    }

    let (mut state, mut grids, mut solvable) = (2, String::new(), 0_usize);
    let mut all = Run {
        seconds: 0.0,
        megabytes: 0.0,
        stopped: false,
        printed: Vec::new(),
    };
    for side in SIDES.into_iter().flat_map(|side| [side; 8]) {
        let grid = blocked(side, &mut state);
        let job = format!("place --queens {side} --keep-off {grid} --threads 1");
        let run = bench.run(&Job::new(job, json!({})))?;
        all.seconds += run.seconds;
        all.megabytes = all.megabytes.max(run.megabytes);
        solvable += usize::from(run.answer()["status"] == "solved");
        grids += &(grid + "\n");
    }
    let work = "24 seeded puzzles of blocked queens, 48×48 to 56×56, on one thread";
    bench.record(Row::of_run(work, &Job::new("", json!({})), &all, bench.l()));
    if let Some(peers) = bench.peers() {
        let file = tempfile::NamedTempFile::new()?;
        fs::write(&file, grids)?;
        let model = Model {
            work: "one thread",
            script: &format!("blocked_queens.py {}", file.path().display()),
            answer: solvable,
            least: Some(1.0),
        };
        peers.race(bench, &model, &all)?;
    }
    Ok(())
}
