//! Quotas: the furthest terms of five tables that should take 10 s, and a seeded family beside CP-SAT.

use anyhow::Result;
use serde_json::json;

use super::race::Family;
use super::{Bench, Job};

const SECONDS_FOR_A_TERM: f64 = 10.0;

pub(super) fn measure(bench: &mut Bench) -> Result<()> {
    // The answers are terms of `docs/data/tables.tsv`, but for the knights'.
    for (question, answer) in [
        (
            "place --most queen --attacks 1 --board 20",
            json!({"size": 26}),
        ),
        (
            "place --most queen --attacks 3 --board 12",
            json!({"size": 28}),
        ),
        (
            "place --most king --attacks ..1 --board 16",
            json!({"size": 96}),
        ),
        (
            "place --any king --attacks 1 --count --board 14",
            json!({"solutions": "179960590072630530132741409405"}),
        ),
        (
            "cover --fewest knight --times 2.. --board 14",
            json!({"status": "solved"}),
        ),
    ] {
        bench.job(&Job::new(question, answer).within(SECONDS_FOR_A_TERM / bench.l()))?;
    }
    let family = Family {
        script: "cp_sat_quotas.py",
        part: "",
        peer: "CP-SAT",
        what: "optima and decisions with quotas",
        count: 200,
        handicap: 2.0,
        most_losses: 4,
    };
    family.race(bench)
}
