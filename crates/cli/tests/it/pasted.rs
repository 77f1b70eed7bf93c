//! What people paste: lists of boards, other programs' spellings, and advice that can be followed.

use serde_json::{Value, json};

use crate::program::{Ran, sixtyfour, sixtyfour_fed};

/// One key of each JSON object that was printed.
fn each(ran: Ran, key: &str) -> Value {
    ran.items().iter().map(|item| item[key].clone()).collect()
}

#[test]
fn check_judges_each_of_several_boards() {
    for input in [
        r#"[["Q..","..Q","..."],["..Q","Q..","..."]]"#,
        "Q..\n..Q\n...\n\n..Q\nQ..\n...",
        r#"[{"grid": "Q../..Q/..."}, {"fen": "2Q/Q2/3"}]"#,
        "\u{a0}{\"fen\": \"Q2/2Q/3\"}, {\"fen\": \"2Q/Q2/3\"}",
        "```json\n{\"fen\": \"Q2/2Q/3\"}\n{\"fen\": \"2Q/Q2/3\"}\n```",
    ] {
        let text = sixtyfour_fed("check - --peace-only", input).exits(0);
        assert_eq!(text.warns("2 boards: all pass").stdout.lines().count(), 2);
        let ran = sixtyfour_fed("check - --peace-only --json", input).exits(0);
        assert_eq!(each(ran, "grid"), json!(["Q../..Q/...", "..Q/Q../..."]));
    }
    let mixed = "3/1Q1/3\nQ2/3/3";
    let ran = sixtyfour_fed("check - --json", mixed).exits(1);
    assert_eq!(each(ran, "covered"), json!([9, 7]));
    (sixtyfour_fed("check -", mixed).exits(1))
        .says("1. 1 queen covers all 9 squares.  FEN: 3/1Q1/3\n2. Not a solution")
        .warns("1 failed");
    sixtyfour_fed("check - --output a.svg", mixed).refuses("a list of boards");
    sixtyfour_fed("check -", "Q./..\n##/##").refuses("board 2: the board is all walls");
}

#[test]
fn a_whole_list_of_solutions_is_audited() {
    let all = sixtyfour("cover --queens 5 --all").exits(0).stdout;
    let verdicts = sixtyfour_fed("check -", all).exits(0).stdout;
    assert_eq!(
        verdicts.matches("5 queens cover all 64 squares.").count(),
        4860
    );
}

#[test]
fn other_commands_say_how_many_boards_there_are() {
    let walls = ".#.\n...\n...\n\n...\n.#.\n...";
    let games = sixtyfour("generate coins --batch 2 --seed 1 --json").stdout;
    for (command, input) in [
        ("place --most rook --given -", walls),
        ("place --most rook --keep-off -", walls),
        ("swap --start -", "W.\n.B\n\nB.\n.W"),
        ("swap --start W./.B --at -", "W.\n.B\n\nB.\n.W"),
        ("coins read -", "01\n10\n\n11\n00"),
        ("coins read -", &games),
    ] {
        sixtyfour_fed(command, input).refuses("there are 2 boards");
    }
}

#[test]
fn a_board_that_may_be_spaced_out_needs_its_size() {
    let oblong = ".#.\n...\n\n...\n.#.";
    sixtyfour_fed("place --most rook --given -", oblong).refuses("--board");
    sixtyfour_fed("place --most rook --given - --board 4x3", oblong).exits(0);
    let ran = sixtyfour_fed("check - --board 2x3 --peace-only --json", oblong).exits(0);
    assert_eq!(each(ran, "grid"), json!([".#./...", ".../.#."]));
    let coins = sixtyfour_fed("coins read - --json", "0100\n0000\n\n0000\n0000");
    assert_eq!(coins.exits(0).json()["puzzle"][2], "0100/0000/0000/0000");
}

#[test]
fn fen_is_read_from_links_games_and_test_suites() {
    for input in [
        "8/8/8/3Q4/8/8/8/8_w_-_-_0_1",
        "https://example.org/editor/8/8/8/3Q4/8/8/8/8_w_-_-_0_1",
        "[Event \"?\"]\n[FEN \"8/8/8/3Q4/8/8/8/8 w - - 0 1\"]\n\n*",
        "8/8/8/3Q4/8/8/8/8 w - - id \"set 1/2\";",
    ] {
        assert_eq!(sixtyfour_fed("check - --json", input).json()["covered"], 28);
    }
}

#[test]
fn a_matrix_or_a_permutation_takes_its_piece_from_kind() {
    let five = json!(["Qc1", "Qa2", "Qd3", "Qb4", "Qe5"]);
    for (input, pieces) in [
        (
            "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0",
            &json!(["Qc1", "Qa2", "Qd3", "Qb4"]),
        ),
        ("2 4 1 3 5", &five),
        ("1 3 0 2 4", &five),
        ("24135", &five),
    ] {
        let ran = sixtyfour_fed("check - --peace-only --kind queen --json", input);
        assert_eq!(&ran.exits(0).json()["pieces"], pieces);
        sixtyfour_fed("check - --peace-only", input).refuses("--kind queen");
    }
    let amazons = sixtyfour_fed("check - --peace-only --kind amazon", "2 4 1 3");
    amazons
        .exits(1)
        .says("The amazon on c1 attacks the amazon on a2.");
}

#[test]
fn size_lines_and_codes_of_pieces_are_read() {
    let most = |input| sixtyfour_fed("place --most rook --given - --json", input);
    assert_eq!(most("3\n.#.\n...\n...").exits(0).json()["size"], 3);
    most("4\n.#.\n...\n...").refuses("size line says 4x4 but the grid is 3x3");
    let cells = "WN . WN\n. . .\nBN . BN";
    let ran = sixtyfour_fed("swap --kind knight --start - --json", cells);
    assert_eq!(ran.exits(0).json()["length"], 16);
    let played = sixtyfour_fed("swap --check - --json", "WB from a2 to b3").json();
    assert_eq!(
        (&played["played"], &played["remaining"]),
        (&json!(1), &json!(35))
    );
}

#[test]
fn advice_names_the_true_cause() {
    sixtyfour_fed("check - --kind knight", "kk.\n...\n...").refuses("a knight is N");
    sixtyfour("swap --kind knight --start K.k").refuses("a knight is N");
    sixtyfour("place --pieces 10A --board 10").refuses("'A' is no piece");
    sixtyfour("check Aa1").refuses("--define A=amazon");
    sixtyfour("check Aa1 --define A=amazon --board 3").exits(0);
    sixtyfour("swap --puzzle 7th-guest").refuses("choose one of bishops, knights");
    sixtyfour("swap --puzzle 'The 11th Hour'")
        .exits(0)
        .says("40 moves");
    sixtyfour("swap --list").says("Source: The 7th Guest");
}

#[test]
fn a_mark_may_be_a_wall_or_a_square_to_keep_off() {
    let ran = sixtyfour_fed("place --queens 2 --given -", "...\n.*.\n...");
    (ran.warns("'#' for a wall, which also stops attacks")).refuses("--keep-off b2");
    let followed = sixtyfour("place --queens 2 --given .../.../... --keep-off b2 --count --json");
    assert_eq!(followed.json()["solutions"], "8");
}

#[test]
fn a_turned_position_comes_with_the_command_that_fits_it() {
    let ran = sixtyfour_fed("swap --at -", "BBBB\n....\n....\n..W.\nWWW.").exits(2);
    let advice = ran.warns("turned upright").stderr;
    let (_, command) = advice.split_once("sixtyfour ").unwrap();
    assert!(
        command.contains("--start bbbb/..../..../..../BBBB"),
        "{command}"
    );
    sixtyfour(command).exits(0).says("36 moves");
}

#[test]
fn words_say_what_is_counted() {
    let ran = sixtyfour("place --pieces 4Q+4q --board 5").exits(1);
    ran.says("8Q").warns("this is 8Q").warns("--against");
    assert_eq!(
        sixtyfour("place --pieces '2xQ + a rook'").exits(0).stderr,
        ""
    );
    sixtyfour("place --queens 8 --given Qa1").says("8 more queens");
    sixtyfour("place --most queen --given Qa1").says("7 more queens");
    sixtyfour("cover --fewest queen --given Qa1").says("4 more queens");
}

#[test]
fn check_takes_the_wider_family() {
    let judged = |arguments: &str, code| {
        sixtyfour(&format!("check {arguments} --json"))
            .exits(code)
            .json()
    };
    assert_eq!(judged("Xd4 --define X=QN", 1)["covered"], 36);
    assert_eq!(judged("Ka1 --torus", 1)["covered"], 9);
    assert_eq!(judged("Ka1 --cylinder", 1)["covered"], 6);
    assert_eq!(judged("Ba1 --targets diagonal", 0)["covered"], 8);
    let astray = judged(".../.Q./... --keep-off b2", 1);
    assert_eq!(
        astray["broken"],
        json!([{"rule": "--stand-on", "square": "b2"}])
    );
    judged("'2 4 1 3' --kind queen --peace-only", 0);
    judged("'2 4 1 3' --kind queen --peace-only --torus", 1);

    let sides = "QQ../..../...q/....";
    sixtyfour("check QQ../..../..../..n. --peace-only")
        .exits(1)
        .says("see --against");
    judged("QQ../..../..../..n. --against N", 0);
    let broken = &judged(&format!("{sides} --against same"), 1)["broken"];
    assert_eq!(broken.as_array().map(Vec::len), Some(2));
    sixtyfour("check Qa1 --against same")
        .exits(0)
        .warns("Black 0Q");

    for (flags, cause) in [
        ("--peace-only --guarded", "--guarded"),
        ("--torus --cylinder", "--cylinder"),
        ("--define X=fW", "modifier (forward)"),
        ("--define X=W --define X=F", "defined twice"),
        ("--define Q=W", "already taken"),
        ("--targets a9", "a9 is off the 8x8 board"),
        ("--kind amazn", "did you mean 'amazon'"),
    ] {
        sixtyfour(&format!("check Qa1 {flags}")).refuses(cause);
    }
}
