//! Covers by queens alone, and n-queens beside the classic counter.

use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::row::figure;
use super::{Bench, Job, Row, best_time};
use crate::processor;

const MEGABYTES: f64 = 50.0;

/// The board's side, its fewest queens, their solutions and classes (OEIS A075458, A002564 and
/// A002563), and the target in L.
const COVERS: [(u32, u32, &str, &str, f64); 4] = [
    (13, 7, "288", "41", 1.0 / 6.0),
    (15, 9, "205832", "25872", 20.0),
    (18, 9, "16", "2", 5.0),
    (19, 10, "84", "11", 40.0),
];

pub(super) fn measure(bench: &mut Bench) -> Result<()> {
    for (side, queens, solutions, classes, l) in COVERS {
        let arguments = format!("cover --queens {queens} --board {side} --count");
        let job = Job::new(
            arguments,
            json!({"solutions": solutions, "classes": classes}),
        );
        bench.job(&job.within(l).under(MEGABYTES))?;
    }
    rectangles(bench)?;
    shards(bench)?;
    n_queens(bench)
}

/// The slowest shard's processor time over the mean. Each shard has the best of three rounds.
fn shards(bench: &mut Bench) -> Result<()> {
    const COUNT: &str = "cover --queens 12 --board 21 --guarded --count --threads 1";
    const SHARDS: usize = 100;
    const MOST: f64 = 1.5;
    let mut times = [f64::MAX; SHARDS];
    for _ in 0..3 {
        let mut solutions = 0;
        for (index, best) in (1..).zip(&mut times) {
            let job = Job::new(format!("{COUNT} --shard {index}/{SHARDS}"), json!({}));
            let (seconds, run) = processor::time(|| bench.run(&job))?;
            let found = run.answer()["solutions"].as_str();
            solutions += found.context("a shard has no count")?.parse::<u32>()?;
            *best = best.min(seconds);
        }
        // From docs/queens.md.
        ensure!(solutions == 68, "the shards hold {solutions} solutions");
    }
    let slowest = times.into_iter().fold(0.0, f64::max);
    let ratio = slowest * SHARDS as f64 / times.iter().sum::<f64>();
    let work = format!("Slowest of {SHARDS} shards, in processor time: `{COUNT}`");
    let row = Row::new(work, format!("{}× the mean", figure(ratio))).took(slowest);
    bench.record(row.target(&format!("≤ {MOST}×"), ratio <= MOST));
    Ok(())
}

/// Each rectangle is timed both ways up, and must need as many queens either way.
fn rectangles(bench: &mut Bench) -> Result<()> {
    let fewest = |size: String, answer| {
        let job = Job::new(format!("cover --fewest queen --board {size}"), answer);
        job.within(3.0).under(MEGABYTES)
    };
    let mut jobs = Vec::new();
    for (short, long) in (1..=12).flat_map(|short| (short..=17).map(move |long| (short, long))) {
        let run = bench.run(&fewest(
            format!("{short}x{long}"),
            json!({"status": "solved"}),
        ))?;
        let answer = if run.stopped {
            json!({})
        } else {
            json!({"size": run.answer()["size"]})
        };
        jobs.push(fewest(format!("{short}x{long}"), answer.clone()));
        if short < long {
            jobs.push(fewest(format!("{long}x{short}"), answer));
        }
    }
    bench.family("rectangles up to 12×17", &jobs, |_| Ok(()))
}

fn n_queens(bench: &mut Bench) -> Result<()> {
    // OEIS A000170 and A002562.
    let answer = json!({"solutions": "14772512", "classes": "1846955"});
    let job = Job::new("place --queens 16 --board 16 --count --threads 1", answer);
    let ours = bench.job(&job.under(MEGABYTES))?;
    let (seconds, solutions) = best_time(|| classic(black_box(16)));
    ensure!(
        solutions == 14_772_512,
        "the classic counter found {solutions} solutions"
    );
    let work = "↳ the classic three-mask counter with the mirror";
    bench.record(Row::rival(work, seconds, ours.seconds, Some(12.0)));
    Ok(())
}

/// Counts the solutions for an even `n`: twice those whose first queen is in one half of her rank.
fn classic(n: u32) -> u64 {
    let all = (1 << n) - 1;
    let half = (0..n / 2).map(|file| 1 << file);
    2 * half
        .map(|queen| completions(all, queen, queen << 1, queen >> 1))
        .sum::<u64>()
}

/// The masks are the files of the next rank that are attacked along each kind of line.
fn completions(all: u32, files: u32, rising: u32, falling: u32) -> u64 {
    if files == all {
        return 1;
    }
    let mut free = all & !(files | rising | falling);
    let mut found = 0;
    while free != 0 {
        let queen = free & free.wrapping_neg();
        free ^= queen;
        found += completions(
            all,
            files | queen,
            (rising | queen) << 1,
            (falling | queen) >> 1,
        );
    }
    found
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_classic_counter_counts() {
        assert_eq!([4, 6, 8].map(super::classic), [2, 4, 92]);
    }
}
