//! Mixed armies: solving, counting and statistics.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value, json};

use super::peers::Model;
use super::row::figure;
use super::{Bench, Job, Row, Run};

/// The memory target of the plain 8×8 questions, and that of the other rules and boards.
const PLAIN_MB: f64 = 30.0;
const VARIANT_MB: f64 = 50.0;

/// The nine-piece armies have a target only below this many solutions.
const MANY: usize = 100_000;

pub(super) fn measure(bench: &mut Bench) -> Result<()> {
    counting(bench)?;
    statistics(bench)?;
    solving(bench)?;
    nine_pieces(bench)?;
    variants(bench)?;
    second_thread(bench)
}

fn counting(bench: &mut Bench) -> Result<()> {
    let answer = json!({"solutions": "388", "classes": "49"});
    let job = Job::new("cover --pieces 4Q+B --count", answer);
    let ours = bench.job(&job.within(1.0 / 100.0).under(PLAIN_MB))?;
    if let Some(peers) = bench.peers() {
        let script = "cp_sat.py count QQQQB";
        peers.race(
            bench,
            &Model {
                work: "one worker",
                script,
                answer: 388,
                least: None,
            },
            &ours,
        )?;
    }
    Ok(())
}

fn statistics(bench: &mut Bench) -> Result<()> {
    let tally = bench
        .tally()
        .iter()
        .enumerate()
        .filter(|&(_, &placements)| placements > 0);
    let histogram: Map<_, _> = tally
        .map(|(squares, n)| (squares.to_string(), n.to_string().into()))
        .collect();
    let job = Job::new(
        "cover --pieces 4Q+B --stats",
        json!({"histogram": histogram}),
    );
    let ours = bench.job(&job.within(1.0 / 40.0).under(PLAIN_MB))?;
    if let Some(peers) = bench.peers() {
        let (work, script) = ("extrapolated from 50,000 placements", "python_chess.py");
        peers.race(
            bench,
            &Model {
                work,
                script,
                answer: 38_122_560,
                least: None,
            },
            &ours,
        )?;
    }

    let mut jobs = Vec::new();
    for (major, minor) in pairs_of_kinds() {
        // 64 · 63 · 62 · 61 · 60 orders, less those of pieces of one kind.
        for (majors, orders) in [(4, 24), (3, 12)] {
            let army = format!("{majors}{major}+{}{minor}", 5 - majors);
            if army != "4Q+1B" {
                let count = Job::new(format!("cover --pieces {army} --count"), json!({}));
                let solutions = bench.run(&count)?.answer()["solutions"].clone();
                let placements = ((60..=64).product::<u64>() / orders).to_string();
                let answer = json!({"solutions": solutions, "placements": placements});
                let job = Job::new(format!("cover --pieces {army} --stats"), answer);
                jobs.push(job.within(1.0 / 15.0).under(PLAIN_MB));
            }
        }
    }
    bench.family(
        "other pawnless five-piece armies of two kinds",
        &jobs,
        histogram_adds_up,
    )
}

fn pairs_of_kinds() -> impl Iterator<Item = (char, char)> {
    let kinds = || "QRBNK".chars();
    kinds().flat_map(move |a| kinds().filter(move |&b| a != b).map(move |b| (a, b)))
}

fn histogram_adds_up(run: &Run) -> Result<()> {
    let count = |value: &Value| value.as_str().and_then(|text| text.parse::<u64>().ok());
    let answer = run.answer();
    let histogram = answer["histogram"].as_object().context("no histogram")?;
    let total: Option<u64> = histogram.values().map(count).sum();
    ensure!(
        total == count(&answer["placements"]),
        "the histogram misses placements"
    );
    let covers = histogram.get("64").map_or(Some(0), count);
    ensure!(
        covers == count(&answer["solutions"]),
        "the histogram misses solutions"
    );
    Ok(())
}

fn solving(bench: &mut Bench) -> Result<()> {
    for (army, letters) in [("4Q+B", "QQQQB"), ("6B+2N+R", "BBBBBBNNR")] {
        let job = Job::new(
            format!("cover --pieces {army}"),
            json!({"status": "solved"}),
        );
        let ours = bench.job(&job.under(PLAIN_MB))?;
        let fen = ours.answer()["fen"].as_str().context("no FEN")?;
        bench.run(&Job::new(format!("check '{fen}'"), json!({"covered": 64})))?;
        if let Some(peers) = bench.peers() {
            let (work, script) = ("two workers", &format!("cp_sat.py solve {letters}"));
            peers.race(
                bench,
                &Model {
                    work,
                    script,
                    answer: 1,
                    least: Some(10.0),
                },
                &ours,
            )?;
        }
    }
    Ok(())
}

fn nine_pieces(bench: &mut Bench) -> Result<()> {
    let job = Job::new(
        "cover --pieces 6B+2N+R --count",
        json!({"solutions": "61088"}),
    );
    bench.job(&job.within(0.5).under(PLAIN_MB))?;

    let mut jobs = Vec::new();
    for (rooks, bishops) in (0..=9).flat_map(|r| (0..=9 - r).map(move |b| (r, b))) {
        let counts = [(rooks, 'R'), (bishops, 'B'), (9 - rooks - bishops, 'N')];
        let terms = counts.iter().filter(|(count, _)| *count > 0);
        let terms: Vec<_> = terms
            .map(|(count, kind)| format!("{count}{kind}"))
            .collect();
        let puzzle = format!("cover --pieces {}", terms.join("+"));
        let answer = match list(bench, &puzzle)? {
            _ if (rooks, bishops) == (1, 6) => continue,
            Listing::Many => continue,
            Listing::All(solutions) => json!({"solutions": solutions.to_string()}),
            Listing::Stopped => json!({}),
        };
        jobs.push(
            Job::new(format!("{puzzle} --count"), answer)
                .within(1.0)
                .under(PLAIN_MB),
        );
    }
    let name = "other nine-piece armies of R, B and N not shown to have 100,000 solutions";
    bench.family(name, &jobs, |_| Ok(()))
}

enum Listing {
    All(usize),
    Many,
    Stopped,
}

/// Lists a puzzle's solutions until there are [`MANY`], for ten times the target at most.
fn list(bench: &Bench, puzzle: &str) -> Result<Listing> {
    let words = Job::new(puzzle, json!({}))
        .with("--all")
        .words(Some(10.0 * bench.l()))?;
    let mut command = Command::new(bench.sixtyfour());
    let mut child = command
        .args(words)
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let lines = BufReader::new(child.stdout.take().context("no pipe")?).lines();
    let listed = lines
        .take(MANY)
        .try_fold(0, |count, line| line.map(|_| count + 1))?;
    if listed == MANY {
        child.kill()?;
    }
    Ok(match child.wait()?.code() {
        _ if listed == MANY => Listing::Many,
        Some(0 | 1) => Listing::All(listed),
        _ => Listing::Stopped,
    })
}

fn variants(bench: &mut Bench) -> Result<()> {
    let guarded = "cover --pieces K+Q+2R+2B+2N --guarded";
    let place = "place --pieces 2K+Q+B+R+N --board 6x9 --count";
    for job in [
        Job::new(guarded, json!({"solutions": "20"}))
            .with("--count")
            .within(1.0),
        Job::new(guarded, json!({"covered": 63}))
            .with("--opposite-bishops --best")
            .within(4.0),
        Job::new(place, json!({"solutions": "20136752"})).within(1.0 / 5.0),
    ] {
        bench.job(&job.under(VARIANT_MB))?;
    }
    Ok(())
}

/// Compares one thread with two, on the first of ever larger counts that takes one a second.
fn second_thread(bench: &mut Bench) -> Result<()> {
    for army in [
        "6B+2N+R", "5B+2N+2R", "6B+3N+R", "5B+3N+2R", "6B+4N+R", "6B+4N+2R",
    ] {
        let arguments = format!("cover --pieces {army} --count");
        let one = bench.time(&Job::new(&arguments, json!({})).with("--threads 1"))?;
        if one.seconds >= 1.0 {
            let answer = json!({"solutions": one.answer()["solutions"]});
            let job = Job::new(&arguments, answer);
            let two = bench.time(&job)?;
            let gain = one.seconds / two.seconds;
            let work = format!("`{arguments}` on two threads against one");
            let row = Row::new(work, format!("{}× as fast", figure(gain))).took(two.seconds);
            bench.record(row.target("≥ 1.8×", !one.stopped && gain >= 1.8));
            return bench.compare(&job, &two);
        }
    }
    anyhow::bail!("no count took a second: add a larger army")
}
