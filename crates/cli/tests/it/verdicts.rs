//! `check` and `--check`: lists of any length.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::Value;

use crate::program::{command, sixtyfour, sixtyfour_fed};

#[test]
fn every_list_passes_its_own_check() {
    for puzzle in [
        "place Q",
        "place 2R --given .#..",
        "place --any queen --board 4",
        "place --any queen --stand-on a1:c3",
        "place 2Q --against N --board 4",
        "cover K+3Q+B",
        "cover 4Q --given Ba1",
        "cover --fewest knight --board 4 --torus",
        "cover 2B --board 3 --best",
    ] {
        for form in ["", "--json"] {
            let all = sixtyfour(&format!("{puzzle} --all {form}")).exits(0).stdout;
            let verdicts = sixtyfour_fed(&format!("{puzzle} --check -"), &all).exits(0);
            verdicts.warns(&format!("{} boards: all pass", all.lines().count()));
        }
    }
}

#[test]
fn a_list_is_judged_as_it_comes_and_may_pass_the_limit_of_one_board() {
    let mut child = command("check - --json")
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut verdicts = BufReader::new(child.stdout.take().unwrap()).lines();
    input.write_all("3/1Q1/3\n".repeat(4).as_bytes()).unwrap();
    let first: Value = serde_json::from_str(&verdicts.next().unwrap().unwrap()).unwrap();
    assert_eq!(first["covered"], 9);
    drop(input);
    assert_eq!(verdicts.count(), 3);
    assert!(child.wait().unwrap().success());

    let padded = |board: &str| format!("{board}{}", " ".repeat(1000));
    let lines = padded("3/1Q1/3") + "\n";
    let array = format!("[{}[\"Qb2\"]]", padded("[\"Qb2\"],").repeat(1099));
    let blocks = padded("...\n.Q.\n...") + "\n\n";
    for list in [lines.repeat(1100), array, blocks.repeat(1100)] {
        let ran = sixtyfour_fed("check - --board 3", list).exits(0);
        ran.warns("1,100 boards: all pass.");
    }
    let broken = sixtyfour_fed("check -", "3/1Q1/3\n".repeat(5) + "3/1Q2/3").exits(2);
    assert_eq!(broken.warns("line 6").stdout.lines().count(), 5);
}
