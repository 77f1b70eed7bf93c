//! Optima off the beaten path: thin boards, walls, rules and every kind of piece, beside HiGHS.

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::row::time;
use super::{Bench, Job, Row};

const WALLED: &str = "...#......#.../......##....../............../......##....../............../\
    ...#......#.../..#...##...#../#.#........#.#/............../.#..#....#..#./##...#..#...##/......##......";

/// The seed of the family, which was not tuned on, and the seconds that each side has for a puzzle.
const FAMILY: (u64, u64) = (2, 4);
/// Up to so many seconds it does not matter who is quicker.
const AT_ONCE: f64 = 0.05;
const MOST_LOSSES: usize = 3;

pub(super) fn measure(bench: &mut Bench) -> Result<()> {
    for (question, fewest) in [
        ("pawn --board 4x31 --given '#h1 #x1'", 60),
        ("bishop --board 10x13 --given '#d8'", 13),
        ("knight --board 30x3 --guarded", 30),
        ("bishop --board 4x32", 24),
        ("bishop --board 8x16", 16),
        (&format!("rook --given '{WALLED}'"), 17),
    ] {
        let arguments = format!("cover --fewest {question}");
        bench.job(&Job::new(arguments, json!({"size": fewest})))?;
    }
    race_highs(bench, 300, "small", "optima")?;
    race_highs(bench, 68, "large", "`--best` on 200 squares or more")
}

/// Under `--peers`, poses a part of the family of `highs_family.py`, and records each puzzle that we lose.
fn race_highs(bench: &mut Bench, count: usize, part: &str, what: &str) -> Result<()> {
    let Some(peers) = bench.peers() else {
        return Ok(());
    };
    let (seed, limit) = FAMILY;
    let reports = peers.reports(&format!("highs_family.py {seed} {count} {limit} {part}"))?;
    ensure!(reports.len() == count, "HiGHS left puzzles out");
    let (mut losses, mut finished, mut ratios) = (0, [0, 0], Vec::new());
    for report in reports {
        let arguments = report["arguments"].as_str().context("no arguments")?;
        let theirs = report["seconds"].as_f64().context("no time")?;
        let key = if arguments.contains("--best") {
            "covered"
        } else {
            "size"
        };
        let expected = match &report["answer"] {
            answer if answer.is_null() => json!({}),
            answer => json!({key: answer}),
        };
        let job = Job::new(arguments, expected);
        let mut ours = bench.run(&job.with(&format!("--timeout {limit}")))?;
        let is_lost = |seconds| seconds > theirs.max(AT_ONCE);
        if !ours.stopped && is_lost(ours.seconds) {
            ours = bench.time(&job)?;
        }
        let they_finish = !report["answer"].is_null();
        finished[0] += usize::from(!ours.stopped);
        finished[1] += usize::from(they_finish);
        ratios.extend((they_finish && !ours.stopped).then_some(theirs / ours.seconds));
        if they_finish && (ours.stopped || is_lost(ours.seconds)) {
            losses += 1;
            let result = format!("HiGHS takes {}", time(theirs));
            bench.record(Row::new(format!("`{arguments}`"), result).took(ours.seconds));
        }
    }
    ratios.sort_by(f64::total_cmp);
    let result = format!(
        "slower on {losses}; we finish {}, HiGHS {}; all {} shared answers agree; median {:.0}× as fast",
        finished[0],
        finished[1],
        ratios.len(),
        ratios.get(ratios.len() / 2).context("nothing finished")?,
    );
    let row = Row::new(
        format!("{count} {what} beside HiGHS, {limit} s each"),
        result,
    );
    bench.record(row.target(&format!("slower on ≤ {MOST_LOSSES}"), losses <= MOST_LOSSES));
    Ok(())
}
