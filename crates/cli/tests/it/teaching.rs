//! `cover --explain`, and sheets to hand out.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::program::{sixtyfour, sixtyfour_fed, sixtyfour_in};

fn explain(item: &Value, flags: &str) -> String {
    format!(
        "cover --given {} --pieces {} --explain {flags}",
        item["given"], item["army"]
    )
}

/// The lines of text in an SVG, in order.
pub(crate) fn words(file: &Path) -> Vec<String> {
    let svg = fs::read_to_string(file).unwrap();
    let labels = svg.split("aria-label=\"").skip(1);
    labels
        .map(|rest| rest.split('"').next().unwrap().into())
        .collect()
}

pub(crate) fn has(words: &[String], start: &str) -> bool {
    words.iter().any(|line| line.starts_with(start))
}

pub(crate) fn pages(file: &Path) -> usize {
    let pdf = fs::read(file).unwrap();
    assert!(pdf.starts_with(b"%PDF-"));
    String::from_utf8_lossy(&pdf).matches("/MediaBox").count()
}

#[test]
fn an_explanation_places_the_solution_and_tells_its_trials() {
    let folder = tempfile::tempdir().unwrap();
    let item = sixtyfour("generate cover --board 6 --seed 1 --json").json();
    let answer = sixtyfour(&explain(&item, "--json")).exits(0).json();
    assert_eq!(answer["pieces"], item["solution"]);
    assert_eq!(answer["difficulty"], "medium");
    let ran = sixtyfour_in(folder.path(), &explain(&item, "--output steps.svg")).exits(0);
    let drawn = words(&folder.path().join("steps.svg"));
    for step in answer["steps"].as_array().unwrap() {
        let (label, text) = (
            step["step"].as_str().unwrap(),
            step["text"].as_str().unwrap(),
        );
        assert!(ran.stdout.contains(&format!("\n{label}. {text}\n")));
        assert!(drawn.contains(&format!("Step {label}")));
        let is_trial = text.starts_with("Suppose a ");
        assert_eq!(is_trial, step["suppose"].is_string());
        let solution = item["solution"].as_array().unwrap();
        assert!(step["place"].is_null() || solution.contains(&step["place"]));
    }
    sixtyfour_fed("check -", ran.says(": a dead end, so no ").stdout).exits(0);
}

#[test]
fn what_has_no_explanation_is_told_why() {
    sixtyfour("cover --pieces 4Q+B --explain")
        .exits(1)
        .says("several solutions");
    sixtyfour("cover --queens 4 --explain")
        .exits(1)
        .says("no solution");
    let beyond = sixtyfour("cover --queens 4 --board 11 --given Qb4 --explain");
    beyond.exits(3).says("beyond the grader").says("Pieces: Q");
    for flags in ["--count", "--best", "--fewest rook", "--method evolve"] {
        sixtyfour(&format!("cover --queens 5 --explain {flags}")).refuses("--explain");
    }
}

#[test]
fn a_list_of_grades_gives_each_grades_own_batch() {
    let batch = |grades| {
        let flags = format!("--difficulty {grades} --batch 2 --board 5 --seed 3 --json");
        sixtyfour(&format!("generate cover {flags}"))
            .exits(0)
            .stdout
    };
    assert_eq!(batch("hard,easy"), batch("hard") + &batch("easy"));
    sixtyfour("generate cover --difficulty easy,easy").refuses("easy twice");
    sixtyfour("generate cover --difficulty easy,hard --queens 1").refuses("more pieces");
}

#[test]
fn answers_start_a_page_or_go_to_their_own_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name| folder.path().join(name);
    for kind in ["cover --board 4", "swap --min-moves 6", "coins --board 2"] {
        let generate = |flags| {
            sixtyfour_in(folder.path(), &format!("generate {kind} --seed 1 {flags}")).exits(0)
        };
        generate("--output both.pdf");
        generate("--output sheet.pdf --paper letter --answers key.svg");
        assert_eq!(pages(&file("both.pdf")), 1 + pages(&file("sheet.pdf")));
        generate("--output sheet.svg --answers key.pdf");
        let [sheet, key] = ["sheet.svg", "key.svg"].map(|name| words(&file(name)));
        assert!(has(&sheet, "Puzzle 1") && !has(&sheet, "Answer") && !has(&sheet, "Seed"));
        assert!(has(&key, "Answer 1") && !has(&key, "Puzzle"));
    }
}

#[test]
fn what_cannot_be_printed_is_refused_before_any_search() {
    let folder = tempfile::tempdir().unwrap();
    let endless = "generate cover --board 30 --difficulty hard";
    for (command, cause) in [
        (
            format!("{endless} --output a.pdf --paper a5"),
            "a4 or letter",
        ),
        (
            format!("{endless} --output a.svg --paper a4"),
            "only with a PDF",
        ),
        (
            format!("{endless} --output a.pdf --answers ./a.pdf"),
            "one file",
        ),
        (format!("{endless} --answers a.doc"), ".pdf, .svg"),
        (
            format!("{endless},easy --batch 251 --answers a.pdf"),
            "at most 500",
        ),
        ("coins --board 64 --output a.pdf".into(), "at most 49x38"),
        ("coins --board 256 --output a.gif".into(), "8 million"),
        (
            "generate coins --board 64 --output a.pdf".into(),
            "smaller --board",
        ),
    ] {
        sixtyfour_in(folder.path(), &command).refuses(cause);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn symmetric_walls_mirror_each_other() {
    let ran =
        sixtyfour("generate cover --symmetric --board 6x7 --given '#a1' --batch 5 --seed 1 --json");
    for item in ran.exits(0).items() {
        for rank in item["given"].as_str().unwrap().split('/') {
            let walls = rank.chars().map(|cell| cell == '#');
            assert!(walls.clone().eq(walls.rev()), "{item}");
        }
        assert_eq!(
            sixtyfour(&explain(&item, "--json")).json()["pieces"],
            item["solution"]
        );
    }
}

#[test]
fn an_exchange_has_the_pieces_asked_for_and_shows_its_goal() {
    let folder = tempfile::tempdir().unwrap();
    for pieces in [1, 3, 4] {
        let flags = format!("--per-side {pieces} --min-moves 4 --seed 1 --json --output s.svg");
        let item = sixtyfour_in(folder.path(), &format!("generate swap {flags}"))
            .exits(0)
            .json();
        let start = item["start"].as_str().unwrap();
        assert_eq!(
            ['B', 'b'].map(|piece| start.matches(piece).count()),
            [pieces; 2]
        );
    }
    let sheet = words(&folder.path().join("s.svg"));
    assert!(has(&sheet, "Puzzle 1: the goal") && has(&sheet, "No piece may land"));
    sixtyfour("generate swap --per-side 10").refuses("from 1 to 9");
    sixtyfour("generate swap --per-side 0").refuses("from 1 to 9");
}

#[test]
fn the_second_prisoner_is_shown_the_flipped_board_and_no_key() {
    let folder = tempfile::tempdir().unwrap();
    let command = "generate coins --role second --board 4 --seed 1";
    let item = sixtyfour(&format!("{command} --json")).exits(0).json();
    let read = sixtyfour(&format!("coins read {} --json", item["flipped"])).json();
    assert_eq!(read["reads"], item["key"]);
    sixtyfour_in(
        folder.path(),
        &format!("{command} --output s.svg --answers a.svg"),
    )
    .exits(0);
    let sheet = words(&folder.path().join("s.svg"));
    for words in [
        "A warden",
        "Section 3: ranks 2 1",
        "15",
        "Where is the key?",
    ] {
        assert!(has(&sheet, words), "{words}");
    }
    assert!(!has(&sheet, "key") && !has(&sheet, "As the first"));
}

#[test]
fn the_picture_of_a_game_narrows_down_the_coin() {
    let folder = tempfile::tempdir().unwrap();
    sixtyfour_in(
        folder.path(),
        "coins explain 11/01 --key 3 --output game.svg",
    )
    .exits(0);
    let drawn = words(&folder.path().join("game.svg"));
    let end = [
        "Section 1 gives 0, and must give 1",
        "So the coin lies in it.",
        "The first prisoner flips coin 2 (a1).",
    ];
    assert_eq!(drawn[drawn.len() - 3..], end);
    assert!(has(&drawn, "So the coin lies outside it."));
}
