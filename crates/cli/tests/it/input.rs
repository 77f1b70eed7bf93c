//! Input as people type it, and input that is refused.

use std::fs;

use crate::program::{sixtyfour, sixtyfour_fed, sixtyfour_in};

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (arguments, cause) in [
        ("cover", "there are no pieces to place"),
        ("place --queens 0", "sixtyfour place 8 queens"),
        (
            "cover --queens 65",
            "more pieces (65) than the board has free squares (64)",
        ),
        ("cover --pieces 4Q+Z", "4Q+B"),
        ("cover --queens 99999999999999999999999", "such as 4"),
        ("cover --pieces 99999999999999999999999Q", "4Q+B"),
        ("cover --queens -1", "such as 4"),
        (
            "cover --pieces 4Q --bishops 1",
            "--pieces does not go with --bishops",
        ),
        ("cover --qeens 4", "--queens"),
        ("cuver", "cover"),
        ("cover --fewest qeen", "did you mean 'queen'"),
        ("cover --queens 1 --board 1025", "1x1 to 1024x1024"),
        ("cover --queens 1 --board 129", "the searches take 16384"),
        ("cover --queens 1 --board 0x4", "such as 8 or 4x5"),
        (
            "cover --queens 1 --given 'Qa1 Ba1'",
            "two pieces stand on a1",
        ),
        ("cover --queens 1 --given 'Qa1 #a1'", "a1 is a wall"),
        (
            "cover --queens 1 --given Qe5 --board 4",
            "e5 is off the 4x4 board",
        ),
        (
            "cover --queens 1 --given ../.. --board 3",
            "is 2x2 but the board is 3x3",
        ),
        ("cover --queens 1 --given '##/##'", "all walls"),
        ("cover --queens 1 --kind knight", "--kind"),
        ("cover --queens 1 --threads 0", "--threads"),
        ("cover --queens 1 --timeout -1", "above 0"),
        ("cover --queens 1 --timeout nan", "above 0"),
        ("cover --queens 1 --timeout 1e300", "such as 30"),
        ("cover --queens 1 --count --shard 0/2", "I from 1"),
        ("cover --queens 1 --count --shard 3/2", "I from 1"),
        ("place --queens 1 --guarded", "--guarded"),
        ("place --fewest queen", "--fewest"),
        ("check board.txt", "there is no file 'board.txt'"),
        ("check ''", "there is no board"),
        ("check Q./.x", "'x' in row 2, column 2"),
        (r#"check '{"grid":"Q.",}'"#, "broken: trailing comma"),
        (r#"check '{"status":"impossible"}'"#, "has no \"grid\""),
        ("armies --size 0", "--size 5"),
        ("armies --size 5 --board 2", "more pieces"),
        ("man --json", "--json does not go with man"),
    ] {
        sixtyfour(arguments).refuses(cause);
    }
}

#[test]
fn flags_that_exclude_each_other_come_with_an_example_that_works() {
    let folder = tempfile::tempdir().unwrap();
    for flags in [
        "--count --all",
        "--count --stats",
        "--all --stats",
        "--best --stats",
        "--best --fewest queen",
        "--fewest queen --stats",
        "--distinct",
        "--count --distinct",
        "--shard 1/2",
        "--stats --shard 1/2",
        "--best --count --shard 1/2",
        "--count --shard 1/2 --output a.svg",
        "--all --checkpoint c",
        "--method random --count",
        "--method evolve --fewest queen",
        "--seed 1",
        "--export cnf --count",
        "--export lp --best",
        "--export lp --json",
        "--export cnf --method random",
        "--checkpoint c",
        "--export cnf --checkpoint c",
        "--fewest queen --all --checkpoint c",
        "--best --method evolve --checkpoint c",
    ] {
        let ran = sixtyfour_in(folder.path(), &format!("cover --queens 2 {flags}")).exits(2);
        let (_, example) = ran
            .stderr
            .split_once("as in: sixtyfour ")
            .expect(&ran.stderr);
        sixtyfour_in(folder.path(), example).exits(0);
    }
}

#[test]
fn a_position_is_text_a_file_or_standard_input() {
    let text = "\u{feff}My board\r\n\r\n-\t♕\t#\r\n-\t-\t♝\r\n";
    let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let expected = sixtyfour("check -Q#/--b --json").exits(0).json();
    assert_eq!(expected["grid"], ".Q#/..b");
    let folder = tempfile::tempdir().unwrap();
    for bytes in [text.as_bytes(), &little, &big] {
        fs::write(folder.path().join("board.txt"), bytes).unwrap();
        assert_eq!(
            sixtyfour_in(folder.path(), "check board.txt --json").json(),
            expected
        );
        assert_eq!(sixtyfour_fed("check - --json", bytes).json(), expected);
    }
    fs::write(folder.path().join("Q"), text).unwrap();
    sixtyfour_in(folder.path(), "check Q").refuses("write ./Q for the file");
    let named = sixtyfour_in(folder.path(), "check ./Q --json");
    assert_eq!(named.json(), expected);
}

#[test]
fn too_much_input_is_refused() {
    sixtyfour_fed("check -", vec![b'.'; (1 << 20) + 1]).refuses("1 MiB");
    if cfg!(unix) {
        for reader in ["check", "swap --check", "coins read", "merge"] {
            sixtyfour(&format!("{reader} /dev/zero")).refuses("1 MiB");
        }
    }
}

#[test]
fn a_foreign_spelling_is_refused_for_what_it_is() {
    sixtyfour_fed("check -", "Q 0 0\n0 0 0\n").refuses("'0' in row 1");
    sixtyfour_fed("check -", b"Q\0a\x001\0").refuses("UTF-16 with a byte-order mark");
}

#[test]
fn a_file_whose_name_is_a_position_is_not_guessed_at() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("qp"), "2 4 1 3").unwrap();
    let check =
        |name| crate::program::sixtyfour_in(folder.path(), &format!("check {name} --kind queen"));
    check("qp").refuses("write ./qp for the file");
    check("./qp").exits(0).says("4 queens");
}
