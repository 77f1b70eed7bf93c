//! `--timeout` and `--memory` on a seeded family of the largest puzzles, and puzzles that are plain to
//! a person but could take a search for ever.

use std::process::Stdio;

use anyhow::{Result, ensure};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::json;

use super::row::time;
use super::{Bench, Job, Row, stopwatch};

/// The seed of the family, and its size.
const FAMILY: (u64, usize) = (64, 300);
const MEGABYTES: f64 = 20.0;
/// What the program may take beyond its limits, in seconds and in megabytes.
const GRACE: (f64, f64) = (0.2, 15.0);

pub(super) fn measure(bench: &mut Bench) -> Result<()> {
    let impossible = json!({"status": "impossible"});
    for (arguments, expected) in [
        ("place --queens 111 --against Q --board 12", &impossible),
        (
            "place --most queen --against Q --board 12",
            &json!({"size": 110}),
        ),
        (
            "place --most rook --against R --board 16",
            &json!({"size": 225}),
        ),
        ("place --pieces 16Q+N --board 16", &impossible),
        ("place --pieces 8Q+8R+B --board 16", &impossible),
        (
            "cover --fewest rook --board 12 --torus",
            &json!({"size": 12}),
        ),
        (
            "place --queens 1 --against same --board 32 --torus",
            &json!({"status": "solved"}),
        ),
    ] {
        bench.job(&Job::new(arguments, expected.clone()).within(1.0))?;
    }

    let mut random = Pcg64::seed_from_u64(FAMILY.0);
    let known = [
        ("place --most knight --board 31 --torus", 2.0),
        (
            "cover --pieces 300Q+200R --board 32 --torus --export cnf",
            1.0,
        ),
    ];
    let known = known.map(|(arguments, seconds)| (arguments.to_owned(), seconds));
    let mut runs = Vec::new();
    for (arguments, seconds) in known
        .into_iter()
        .chain((0..FAMILY.1).map(|_| puzzle(&mut random)))
    {
        let arguments = format!("{arguments} --timeout {seconds} --memory {MEGABYTES}");
        let words = shlex::split(&format!("{arguments} --threads 2")).unwrap_or_default();
        let output = (stopwatch::command(bench.sixtyfour())?
            .args(words)
            .stdout(Stdio::null()))
        .output()?;
        let errors = String::from_utf8_lossy(&output.stderr);
        ensure!(
            matches!(output.status.code(), Some(0 | 1 | 3)),
            "`{arguments}`: {errors}"
        );
        let (took, peak) = stopwatch::reading(&errors)?;
        runs.push((arguments, took - seconds, peak));
    }
    let count = runs.len();
    runs.sort_by(|a, b| b.1.total_cmp(&a.1));
    let (arguments, late, _) = &runs[0];
    let row = Row::new(
        format!("Latest of {count} stops: `{arguments}`"),
        format!("{} late", time(*late)),
    );
    bench.record(row.target(&format!("≤ {}", time(GRACE.0)), *late <= GRACE.0));
    runs.sort_by(|a, b| b.2.total_cmp(&a.2));
    let ((arguments, _, peak), most) = (&runs[0], MEGABYTES + GRACE.1);
    let row = Row::new(
        format!("Fullest of them: `{arguments}`"),
        format!("{peak:.0} MB"),
    );
    bench.record(row.target(&format!("≤ {most} MB"), *peak <= most));
    Ok(())
}

/// A question, and the seconds after which it is stopped. They differ, so that every phase is met.
fn puzzle(random: &mut Pcg64) -> (String, f64) {
    let mut one_of = |choices: &'static str| {
        let choices = Vec::from_iter(choices.split('|'));
        choices[random.next_u32() as usize % choices.len()]
    };
    let pieces = "king|queen|rook|bishop|knight|pawn|amazon|empress|nightrider|camel|wazir";
    let (piece, other) = (one_of(pieces), one_of(pieces));
    let army = format!(
        "--pieces '{} {piece}+{} {other}'",
        one_of("1|2|5|16|40|120|160"),
        one_of("0|0|1|8|20")
    );
    let command = one_of("cover|place");
    let (rule, questions) = match command {
        "cover" => (
            one_of("||--guarded|--peaceful|--xray"),
            "--fewest PIECE|--fewest PIECE|ARMY --best|ARMY --worst|ARMY --method evolve|ARMY --method random",
        ),
        _ => (one_of("||--against same|--against 9N"), "--most PIECE"),
    };
    let either = "ARMY|ARMY --count|ARMY --count --shard 1/3|ARMY --all --distinct|ARMY --stats|\
        ARMY --export cnf|ARMY --export lp|--any PIECE --count";
    let question = [one_of(questions), one_of(either), one_of(either)][one_of("|.|..").len()];
    let question = question.replace("ARMY", &army).replace("PIECE", piece);
    let (board, edges) = (
        one_of("32|32|31|31x32|24x32"),
        one_of("|--torus|--torus|--cylinder"),
    );
    let more = one_of("|||--given 'Qc3 Re7 #f9'|--stand-on dark");
    let words = [command, &question, "--board", board, edges, rule, more];
    let words = Vec::from_iter(words.into_iter().filter(|word| !word.is_empty()));
    (
        words.join(" "),
        one_of("0.02|0.1|0.3|0.7").parse().expect("it is a number"),
    )
}
