//! Counts that do not list, beside a model counter and a library of decision diagrams.

use anyhow::Result;
use serde_json::json;

use super::peers::Model;
use super::{Bench, Job};

/// A count, its solutions, and its target in L. The counts are 32! and terms of
/// `docs/data/tables.tsv`, but for the most kings, which is this program's own.
#[rustfmt::skip]
const COUNTS: &[(&str, &str, f64)] = &[
    ("cover --fewest king --board 16", "21706368614058886", 2.0),
    ("cover --fewest king --board 19", "268740319616196074546", 30.0),
    ("place --most king --board 20", "26568150968269086211", 0.1),
    ("place --knights 13 --board 13", "448414229054798028", 5.0),
    ("cover --any knight --peaceful --board 10", "1534414257", 8.0),
    ("place --rooks 32 --board 32", "263130836933693530167218012160000000", 1.0),
    ("place --bishops 17 --board 17", "2584158975023147147264", 1.0),
    ("cover --any rook --board 12", "22300364428188338185156192161829091442585827", 1.0),
    ("cover --fewest bishop --board 12", "21902400", 1.0),
];

/// The task, the piece, the board's side and the solutions, which the peers must find too.
#[rustfmt::skip]
const BESIDE_PEERS: [(&str, &str, u32, &str); 6] = [
    ("cover", "king", 12, "10714096395475651010921722651799661109404545"),
    ("cover", "king", 13, "334040058890787875593519639809110830770592775522241"),
    ("cover", "knight", 7, "140629309631387"),
    ("cover", "knight", 8, "3967227644736410265"),
    ("place", "knight", 10, "48988729226134301"),
    ("place", "knight", 11, "96325314726538906164"),
];

fn count(arguments: &str, solutions: &str) -> Job {
    Job::new(
        format!("{arguments} --count"),
        json!({"solutions": solutions}),
    )
}

pub(super) fn measure(bench: &mut Bench) -> Result<()> {
    for &(arguments, solutions, l) in COUNTS {
        bench.job(&count(arguments, solutions).within(l))?;
    }
    let knights = count("cover --any knight --board 9", "449972212664372225366189");
    bench.job(&knights.within(30.0).under(600.0))?;
    let empresses = count("place --pieces 15empress --board 15", "36769177348");
    bench.job(&empresses.within(20.0).under(1000.0))?;

    for (task, boards) in [
        ("place", ["32", "31x32", "27x32", "24x32", "20x32", "16x32"]),
        ("cover", ["12", "11x12", "10x12", "9x12", "8x12", "7x12"]),
    ] {
        let jobs = ["rook", "bishop"].map(|piece| {
            boards.map(|board| {
                let arguments = format!("{task} --any {piece} --board {board} --count --by-size");
                Job::new(arguments, json!({"status": "solved"})).within(1.0)
            })
        });
        bench.family("counts by lines", jobs.as_flattened(), |_| Ok(()))?;
    }

    for (nth, (task, piece, side, answer)) in BESIDE_PEERS.into_iter().enumerate() {
        let job = count(&format!("{task} --any {piece} --board {side}"), answer);
        let ours = bench.job(&if nth == 0 { job.within(0.1) } else { job })?;
        let Some(peers) = bench.peers() else { continue };
        for peer in ["ganak", "graphillion"] {
            let model = Model {
                work: "solutions only",
                script: &format!("counters.py {peer} {task} {piece} {side}"),
                answer,
                least: Some(20.0),
            };
            peers.race(bench, &model, &ours)?;
        }
    }
    Ok(())
}
