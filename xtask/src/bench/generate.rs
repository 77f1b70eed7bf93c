//! Batches of new covering puzzles, each proved unique and graded.

use anyhow::{Result, ensure};
use serde_json::json;

use super::{Bench, Job};

const BATCH: usize = 100;

pub(super) fn measure(bench: &mut Bench) -> Result<()> {
    for (difficulty, target) in [
        ("easy", Some(15.0)),
        ("medium", Some(15.0)),
        ("hard", Some(15.0)),
        ("fiendish", None),
    ] {
        let arguments =
            format!("generate cover --difficulty {difficulty} --batch {BATCH} --seed 1");
        let job = Job::new(arguments, json!({"difficulty": difficulty}));
        let run = bench.job(&target.into_iter().fold(job, Job::within))?;
        let made = run.printed.len();
        ensure!(
            run.stopped || made == BATCH,
            "{made} puzzles were made, not {BATCH}"
        );
    }
    Ok(())
}
