//! Star puzzles: inventing them, and solving them beside general solvers.

use std::fs;

use anyhow::{Result, ensure};
use serde_json::json;

use super::peers::Model;
use super::{Bench, Job, Row};

/// The board, its stars, the grade and the number of puzzles to solve, and how many times as fast as
/// CaDiCaL that must be.
const SOLVED: [(usize, usize, &str, usize, f64); 5] = [
    (9, 1, "hard", 200, 20.0),
    (10, 2, "hard", 100, 5.0),
    (14, 3, "medium", 10, 1.0),
    (17, 4, "medium", 4, 1.0),
    (21, 5, "medium", 2, 1.0),
];

fn batch(side: usize, stars: usize, grade: &str, size: usize) -> Job {
    let flags = format!("--board {side} --stars {stars} --difficulty {grade} --batch {size}");
    Job::new(
        format!("generate stars {flags} --seed 1"),
        json!({"difficulty": grade}),
    )
}

pub(super) fn measure(bench: &mut Bench) -> Result<()> {
    for (side, stars, target) in [(9, 1, 10.0), (10, 2, 60.0)] {
        for grade in ["easy", "medium", "hard"] {
            let run = bench.job(&batch(side, stars, grade, 100).within(target))?;
            ensure!(run.stopped || run.printed.len() == 100, "too few were made");
        }
    }
    for (side, stars, grade, size, least) in SOLVED {
        let (puzzles, file) = (
            bench.run(&batch(side, stars, grade, size))?.printed,
            tempfile::NamedTempFile::new()?,
        );
        ensure!(puzzles.len() == size, "too few were made");
        fs::write(
            &file,
            String::from_iter(puzzles.iter().map(|it| format!("{it}\n"))),
        )?;
        let path = file.path().display();
        let job = Job::new(
            format!("stars '{path}' --threads 1"),
            json!({"unique": true}),
        )
        .under(50.0);
        let run = bench.time(&job)?;
        let solutions =
            |all: &[serde_json::Value]| Vec::from_iter(all.iter().map(|it| it["squares"].clone()));
        ensure!(
            solutions(&run.printed) == solutions(&puzzles),
            "a solution is wrong"
        );
        let work = format!("`stars`, {size} {grade} puzzles of {side}×{side}, `--stars {stars}`");
        bench.record(Row::of_run(work, &job, &run, bench.l()));
        for (solver, least) in [("cadical", Some(least)), ("cp-sat", None)] {
            let script = &format!("stars.py {solver} {path}");
            let model = Model {
                work: "one thread",
                script,
                answer: size,
                least,
            };
            bench
                .peers()
                .map(|peers| peers.race(bench, &model, &run))
                .transpose()?;
        }
    }
    Ok(())
}
