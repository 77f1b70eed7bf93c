//! The answers of `swap` and `generate swap`.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::program::{Ran, sixtyfour, sixtyfour_fed, sixtyfour_in};

/// A search that no machine finishes.
const ENDLESS: &str = "swap --board 16x21";

fn swap(arguments: &str) -> Ran {
    sixtyfour(&format!("swap {arguments}"))
}

fn answer(arguments: &str) -> Value {
    swap(&format!("{arguments} --json")).exits(0).json()
}

fn words(list: &Value) -> Vec<&str> {
    let list = list.as_array().unwrap().iter();
    list.map(|word| word.as_str().unwrap()).collect()
}

#[test]
fn a_stuck_player_is_led_on_from_moves_or_from_a_position() {
    let whole = answer("--puzzle dudeney --steps");
    let played = words(&whole["moves"])[..7].join(" ");
    let after = answer(&format!("--puzzle dudeney --after '{played}' --hint"));
    let at = format!("--puzzle dudeney --at {} --turn black", whole["steps"][6]);
    let hint = answer(&format!("{at} --hint"));
    assert_eq!(hint["length"], 29);
    assert_eq!(hint["best"], after["best"]);
    assert!(words(&hint["best"]).contains(&words(&whole["moves"])[7]));
    for best in words(&hint["best"]) {
        let rest = answer(&format!("--puzzle dudeney --after '{played} {best}'"));
        assert_eq!(rest["length"], 28);
    }
    let rest = words(&answer(&at)["moves"]).join(" ");
    swap(&format!("--puzzle dudeney --check '{played} {rest}'")).exits(0);
}

#[test]
fn only_the_start_is_captioned_so() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, caption) in [
        ("", "Start"),
        ("--after a2-b3", "Now"),
        ("--at B...b/BB..b/....b/B...b --stats", "Now"),
    ] {
        let ran = sixtyfour_in(folder.path(), &format!("swap {arguments} --output s.svg"));
        assert!(ran.exits(0).stdout.starts_with(caption), "{arguments}");
        let svg = fs::read_to_string(folder.path().join("s.svg")).unwrap();
        assert!(svg.contains(&format!("aria-label=\"{caption}\"")));
    }
}

#[test]
fn a_check_says_how_far_from_shortest() {
    let shortest = words(&answer("")["moves"]).join(" ");
    let detour = answer(&format!("--check 'a2-b3-a2 {shortest}'"));
    assert_eq!(detour["first_illegal"], Value::Null);
    assert_eq!(detour["extra"], 2);
    swap("--check a2-b3-a2")
        .exits(1)
        .says("the goal is not reached")
        .says("It is 36 moves away, which would make 2 moves more");
}

#[test]
fn moves_are_read_as_walkthroughs_write_them() {
    for moves in [
        "a2-b3 b3-c4 e2-d1",
        "a2b3 b3c4 e2d1",
        "A2→B3, B3→C4, E2→D1",
        "a2 - b3 : b3 - c4 : e2 - d1",
        "1. a2-b3 2. b3-c4 3. e2-d1",
        "a2-b3-c4,e2-d1",
        "\u{feff}The bishops, 4x5\r\n\r\n1) Ba2 to b3\r\n2) Bb3 -> c4\r\n3) e2 d1\r\n",
    ] {
        let read = sixtyfour_fed("swap --allow-attacks --after - --json", moves);
        let read = read.exits(0).json();
        let posed = words(&read["puzzle"]);
        assert_eq!(posed.last(), Some(&"a2-b3 b3-c4 e2-d1"), "{moves}");
    }
}

#[test]
fn a_walkthrough_for_another_set_up_is_told_so() {
    let solution = |puzzle: &str| words(&answer(puzzle)["moves"]).join(" ");
    for (ours, theirs, how) in [
        (
            "--alternate",
            "--start b...B/b...B/b...B/b...B --alternate",
            "the colours exchanged.",
        ),
        (
            "--puzzle eleventh-hour",
            "--start '..##/nN.#/...N/n###' --allow-attacks",
            "the board turned over from top to bottom.",
        ),
    ] {
        let moves = solution(theirs);
        swap(&format!("{ours} --check '{moves}'"))
            .exits(1)
            .says("Every move is legal with the ")
            .says(how);
        swap(&format!("{ours} --after '{moves}'")).refuses(how);
    }
    let wrong_everywhere = swap("--check a2-b2 --json").exits(1).json();
    assert_eq!(wrong_everywhere["legal_with"], Value::Null);
}

#[test]
fn what_is_printed_reads_back() {
    let text = swap("").exits(0).stdout;
    let (_, numbered) = text.split_once("36 moves:").unwrap();
    for pasted in [numbered, &text] {
        sixtyfour_fed("swap --check -", pasted).exits(0);
    }
}

#[test]
fn bad_input_is_refused_with_its_place() {
    for (arguments, cause) in [
        ("--board 4x33", "32"),
        ("--puzzle guarnini", "did you mean 'guarini'"),
        ("--check absent.txt", "there is no file"),
        ("--puzzle knights --board 5", "does not go with"),
        ("--count --hint", "does not go with"),
        ("--list --alternate", "does not go with"),
        ("--memory 0", "megabytes above 0"),
    ] {
        swap(arguments).refuses(cause);
    }
}

#[test]
fn a_limit_stops_with_a_bound_that_is_true() {
    let bound = |arguments: &str| {
        let stopped = sixtyfour(&format!("{arguments} --json")).exits(3).json();
        assert_eq!(stopped["status"], "stopped");
        assert_eq!(stopped["length"], Value::Null);
        stopped["lower_bound"].as_u64().unwrap()
    };
    assert!((32..=40).contains(&bound("swap --board 8x9 --memory 1")));
    for question in ["", "--count", "--hint"] {
        // No bishop gets across in one move.
        assert!(bound(&format!("{ENDLESS} {question} --timeout 0.1")) >= 64);
    }
    assert!(bound(&format!("{ENDLESS} --stats --memory 2")) > 0);
    sixtyfour(&format!("{ENDLESS} --memory 2"))
        .exits(3)
        .says("--memory allowed up to 2 MB")
        .says("needs at least");
}

#[cfg(target_os = "linux")]
#[test]
fn memory_that_the_system_refuses_ends_the_search_and_not_the_program() {
    let line = format!("ulimit -d 60000 && exec \"$0\" {ENDLESS} --threads 2");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &line, crate::program::EXECUTABLE]);
    Ran::new(&line, shell.output().unwrap())
        .exits(3)
        .says("the system refused")
        .says("needs at least");
}

#[test]
fn threads_change_nothing() {
    for question in ["--board 6x8 --hint", "--board 4x7 --alternate --count"] {
        let [one, three] = [1, 3].map(|n| answer(&format!("{question} --threads {n}")));
        assert_eq!(one, three);
    }
}

#[test]
fn a_solution_is_drawn_step_by_step() {
    let folder = tempfile::tempdir().unwrap();
    let draw = |file: &str| {
        let arguments = format!("swap --puzzle guarini --steps --output {file}");
        let ran = sixtyfour_in(folder.path(), &arguments);
        ran.exits(0).says("Move 16: ");
        fs::read(folder.path().join(file)).unwrap()
    };
    let sheet = String::from_utf8(draw("sheet.svg")).unwrap();
    assert!(sheet.contains("Move 16: ") && !sheet.contains("Move 17"));
    assert!(draw("film.gif").starts_with(b"GIF89a"));
}

#[test]
fn new_puzzles_have_walls_and_are_as_long_as_they_say() {
    let generate = |threads| {
        let flags = "--min-moves 12 --kind knight --board 3x4 --allow-attacks --batch 3 --seed 5";
        let arguments = format!("generate swap {flags} --json --threads {threads}");
        sixtyfour(&arguments).exits(0).items()
    };
    let made = generate(1);
    assert_eq!(made, generate(3));
    let starts: BTreeSet<_> = made.iter().map(|new| new["start"].to_string()).collect();
    assert_eq!(starts.len(), 3);
    for new in &made {
        let (start, goal) = (&new["start"], &new["goal"]);
        assert!(start.to_string().contains('#') && new["length"].as_u64() >= Some(12));
        assert_eq!(new["rules"], json!(["--allow-attacks"]));
        let moves = words(&new["moves"]).join(" ");
        let checked = answer(&format!(
            "--start {start} --goal {goal} --allow-attacks --check '{moves}'"
        ));
        assert_eq!(checked["length"], new["length"]);
        assert_eq!(checked["extra"], 0);
    }
    sixtyfour("generate swap --board 2x2 --min-moves 50 --seed 1")
        .exits(3)
        .warns("no new puzzle that long was found");
}
