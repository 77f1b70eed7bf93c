//! Optima off the beaten path: thin boards, walls, rules and every kind of piece, beside HiGHS.

use anyhow::Result;
use serde_json::json;

use super::race::Family;
use super::{Bench, Job};

const WALLED: &str = "...#......#.../......##....../............../......##....../............../\
    ...#......#.../..#...##...#../#.#........#.#/............../.#..#....#..#./##...#..#...##/......##......";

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

/// Under `--peers`, poses a part of the family of `highs_family.py`.
fn race_highs(bench: &mut Bench, count: usize, part: &str, what: &str) -> Result<()> {
    let family = Family {
        script: "highs_family.py",
        part,
        peer: "HiGHS",
        what,
        count,
        handicap: 1.0,
        most_losses: 3,
    };
    family.race(bench)
}
