//! `check` and `--check`: what a verdict says, and lists of any length.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::program::{command, sixtyfour, sixtyfour_fed};

#[test]
fn a_verdict_names_the_pieces_and_the_rule() {
    #[rustfmt::skip]
    let cases = [
        ("check 12345678 --kind queen", 1, "Not in peace: the queen on a1 attacks the queen on b2."),
        ("check 15863724 --kind queen", 0, "8 queens stand in peace: none attacks another."),
        ("check 12345678 --kind queen --guarded", 0, "8 queens cover all 64 squares under --guarded."),
        ("check 'Qa1 Qe2 Qh3 Qf4 Qc5 Qg6 Qb7 Qd7'", 0, "8 queens cover all 64 squares.\nThey also attack each other: b7 attacks d7. To judge that, add --peace-only."),
        ("check Qb2 --board 3", 0, "1 queen covers all 9 squares.\n\n"),
        ("check Qa1 --board 3", 1, "Not a solution: 1 queen covers 7 of 9 squares."),
        ("place 8Q --check Qa1", 1, "Not a solution: 7 queens are missing."),
        ("place 8Q --check 15863724", 0, "A solution: 8 queens stand in peace"),
        ("place 2Q --board 4 --check 'a1 b3 d2'", 1, "Not a solution: there is 1 queen too many."),
        ("cover 4Q+B --check 'Qa1 Qg1 Qf4 Qd7 Qd1'", 1, "Not a solution: 1 bishop is missing, and there is 1 queen too many."),
        ("cover 4Q --given Bd1 --check 'qa1 qg1 qf4 qd7'", 0, "A solution: 4 queens and 1 bishop cover all 64 squares."),
        ("cover 4Q --given Bd1 --check 'Qa1 Qg1 Qf4 Qd7 Bd1'", 0, "A solution"),
        ("cover Q --given .../.#./... --check 3/1Q1/3", 1, "Not a solution: a piece stands on b2, which is a wall."),
        ("cover R --given .#. --check Ra1", 1, "Not a solution: 1 rook covers 1 of 2 squares."),
        ("place 2R --board 1x3 --check 'R#R'", 1, "Not a solution: the answer has a wall on b1, and the puzzle has none."),
        ("cover --fewest king --board 3 --check Kb2", 0, "A solution: 1 king covers all 9 squares, and that cannot be bettered."),
        ("cover --fewest king --board 3 --check 'Kb1 Kb3'", 1, "Not a solution: it adds 2 kings, and 1 can do it."),
        ("place --most rook --board 3 --check 'Ra1 Rb2'", 1, "Not a solution: it adds 2 rooks, and there is room for 3."),
        ("cover R --board 3 --best --check Ra1", 0, "A solution: 1 rook covers 5 of 9 squares, and"),
        ("cover B --board 3 --best --check Ba1", 1, "Not a solution: it covers 3 squares, and another position covers 5."),
        ("place --any king --board 3 --check 'Ka1 Kc3'", 0, "A solution"),
        ("place 2Q --against same --board 5 --check 'White: Qa1 Qb1\nBlack: qc5 qe3'", 0, "A solution: 4 queens stand in peace"),
        ("cover 2P --board 2 --check 'pa1 Pb1'", 1, "Not a solution: 1 pawn is missing on the white side."),
        ("check Qa1 --targets a1", 0, "1 queen covers the only target."),
        ("place Q --against same --board 3 --check Qa1", 1, "Not a solution: 1 queen is missing on the black side."),
    ];
    for (arguments, code, beginning) in cases {
        let ran = sixtyfour(arguments).exits(code);
        assert!(ran.stdout.starts_with(beginning), "{ran:#?}");
        // The JSON poses the same question again.
        let json = sixtyfour(&format!("{arguments} --json")).exits(code).json();
        let words = json["puzzle"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it.as_str().unwrap());
        let again = sixtyfour(&format!("{} --json", shlex::try_join(words).unwrap()));
        assert_eq!(
            again.exits(code).json()["broken"],
            json["broken"],
            "{arguments}"
        );
    }
}

#[test]
fn json_names_each_broken_rule() {
    for (arguments, broken) in [
        (
            "cover 4Q+B --check 'Qa1 Qg1 Qf4 Qd7 Qd1'",
            json!([{"rule": "army", "missing": "B", "extra": "Q"}]),
        ),
        (
            "place 0Q+R --given Ka1 --check 'Na1 Rc3'",
            json!([{"rule": "--given", "square": "a1"}]),
        ),
        (
            "cover --fewest king --board 3 --check 'Kb1 Kb3'",
            json!([{"rule": "--fewest", "size": 1}]),
        ),
        (
            "place R --keep-off a1 --check Ra1",
            json!([{"rule": "--stand-on", "square": "a1"}]),
        ),
    ] {
        assert_eq!(
            sixtyfour(&format!("{arguments} --json")).exits(1).json()["broken"],
            broken
        );
    }
}

#[test]
fn what_is_wrong_is_marked_on_the_board() {
    sixtyfour("place R --board 1x3 --check R.N")
        .exits(1)
        .says("[N]");
    sixtyfour("cover Q --given .#. --check .Q.")
        .exits(1)
        .says("[#]");
}

#[test]
fn an_answer_on_another_board_is_refused() {
    sixtyfour("place 4Q --check '2 4 1 3'").refuses("--board 4x4");
    sixtyfour("place 4Q --check Qa1 --count").refuses("--check does not go with --count");
}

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
