//! The fewest knights that cover a board, proved, beside two integer programming solvers.

use anyhow::Result;
use serde_json::json;

use super::peers::Model;
use super::{Bench, Job, Run};

/// The board's side, its fewest knights (OEIS A006075) and the target in L.
const BOARDS: [(u32, u64, f64); 5] = [
    (11, 21, 0.25),
    (12, 24, 0.25),
    (13, 28, 0.25),
    (14, 32, 1.0),
    (15, 36, 12.0),
];

/// Larger boards, with their fewest pieces (OEIS A006075, A261752 and A302401) and any target in L.
const FURTHER: [(&str, u64, Option<f64>); 4] = [
    ("knight --board 17", 46, None),
    ("knight --board 18", 52, None),
    ("knight --board 20 --guarded", 70, Some(20.0)),
    ("king --board 16 --guarded", 43, Some(10.0)),
];

pub(super) fn measure(bench: &mut Bench) -> Result<()> {
    for (side, knights, l) in BOARDS {
        let arguments = format!("cover --fewest knight --board {side}");
        let job = Job::new(arguments, json!({"size": knights}))
            .within(l)
            .under(50.0);
        let ours = bench.job(&job)?;
        race_solvers(
            bench,
            &format!("knight {side} flat 60"),
            knights,
            &ours,
            5.0,
        )?;
    }
    for (question, fewest, l) in FURTHER {
        let job = Job::new(
            format!("cover --fewest {question}"),
            json!({"size": fewest}),
        );
        bench.job(&match l {
            Some(l) => job.within(l),
            None => job,
        })?;
    }
    Ok(())
}

/// Under `--peers`, records both solvers at a `puzzle`, as `fewest_pieces` in `model.py` reads it.
/// We must be `least` times as fast.
pub(super) fn race_solvers(
    bench: &mut Bench,
    puzzle: &str,
    answer: u64,
    ours: &Run,
    least: f64,
) -> Result<()> {
    let Some(peers) = bench.peers() else {
        return Ok(());
    };
    for (work, script) in [
        ("two threads", format!("highs_fewest.py {puzzle}")),
        ("eight workers", format!("cp_sat.py fewest {puzzle}")),
    ] {
        let model = Model {
            work,
            script: &script,
            answer,
            least: Some(least),
        };
        peers.race(bench, &model, ours)?;
    }
    Ok(())
}
