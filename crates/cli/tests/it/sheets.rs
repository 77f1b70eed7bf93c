//! What a teacher or a setter adds to a sheet: a lesson, a title, reasons, links, and a file a day.

use std::fs;
use std::path::Path;

use crate::program::{sixtyfour, sixtyfour_in};
use crate::teaching::{has, pages, words};

const KINDS: [&str; 4] = [
    "stars --board 6",
    "cover --board 5",
    "swap --min-moves 6",
    "coins --board 4",
];

/// The lines of the sheet that `generate` draws with these arguments.
fn sheet(arguments: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    sixtyfour_in(
        folder.path(),
        &format!("generate {arguments} --seed 1 --output s.svg"),
    )
    .exits(0);
    words(&folder.path().join("s.svg"))
}

fn qr_code(file: &Path) -> String {
    let grey = image::open(file).unwrap().into_luma8();
    let (width, height) = (grey.width() as usize, grey.height() as usize);
    let mut image = rqrr::PreparedImage::prepare_from_greyscale(width, height, |x, y| {
        grey.as_raw()[y * width + x]
    });
    let mut texts = image
        .detect_grids()
        .into_iter()
        .flat_map(|grid| grid.decode());
    texts.next().expect("there is a code").1
}

#[test]
fn a_covering_sheet_teaches_its_pieces_and_works_an_example() {
    for rules in [
        "",
        "--peaceful",
        "--guarded",
        "--xray",
        "--opposite-bishops --bishops 2",
    ] {
        let lines = sheet(&format!(
            "cover --difficulty easy --board 5 --rooks 1 --pawns 1 --given pe5 {rules}"
        ));
        for start in [
            "Name",
            "Walls need no cover",
            "The rook",
            "A worked example",
            "Step 1",
            "Puzzle 1",
        ] {
            assert!(has(&lines, start), "no {start} under {rules}: {lines:?}");
        }
        assert!(has(&lines, "A white pawn attacks one square diagonally up"));
        assert!(has(
            &lines,
            "A black pawn attacks one square diagonally down"
        ));
    }
}

#[test]
fn a_title_stays_text() {
    for kind in KINDS {
        let lines = sheet(&format!("{kind} --title '<b>Class 4 & \"café\"'"));
        assert_eq!(lines[1], "&#60;b&#62;Class 4 &#38; &#34;café&#34;");
    }
    sixtyfour("generate cover --title 棋 --output /tmp/never.svg").refuses("has no '棋'");
    sixtyfour("generate cover --title Monday").refuses("--output sheet.pdf");
}

#[test]
fn reasons_follow_their_answer_in_every_form() {
    let command = "generate cover --board 6 --seed 1 --reasons";
    let item = sixtyfour(&format!("{command} --json")).exits(0).json();
    let explain = format!(
        "cover --given {} --pieces {} --explain --json",
        item["given"], item["army"]
    );
    assert_eq!(item["steps"], sixtyfour(&explain).json()["steps"]);
    let first = format!("1. {}", item["steps"][0]["text"].as_str().unwrap());
    sixtyfour(command).says(&format!("\n   {first}\n"));
    let drawn = sheet("cover --board 6 --reasons").join(" ");
    assert!(drawn.split_once("Answer 1").unwrap().1.contains(&first));
}

#[test]
fn each_day_has_a_picture_without_its_answer_and_a_code_for_its_link() {
    for kind in KINDS {
        let folder = tempfile::tempdir().unwrap();
        let run = |flags: &str| {
            let batch = "--batch 2 --seed 1 --json --site https://example.org/play/#old";
            sixtyfour_in(folder.path(), &format!("generate {kind} {batch} {flags}")).exits(0)
        };
        for (number, item) in (1..).zip(run("--output day-{n}.png").items()) {
            let link = item["link"].as_str().unwrap();
            assert!(link.starts_with("https://example.org/play/#") && !link.contains("old"));
            assert_eq!(
                qr_code(&folder.path().join(format!("day-{number}.png"))),
                link
            );
        }
        run("--output {n}.svg --answers key-{n}.svg --title 'Day {n}'");
        let [day, key] = ["2.svg", "key-2.svg"].map(|name| words(&folder.path().join(name)));
        assert!(day[0] == "Day 2" && has(&day, "Puzzle 2") && !has(&day, "Answer"));
        assert!(has(&key, "Answer 2") && !has(&key, "Answer 1"));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 6);
    }
}

#[test]
fn files_and_links_that_cannot_be_made_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, cause) in [
        (
            "cover --batch 3 --output {n}.png --answers 3.png",
            "one file",
        ),
        ("cover --site example.org", "whole address"),
        ("cover --site 'javascript://x'", "whole address"),
        (
            "coins --sides 3 --board 3 --site https://example.org",
            "plain coins",
        ),
        (
            "swap --min-moves 9 --max-moves 8",
            "at least 9 moves and at most 8",
        ),
        ("swap --difficulty easy --max-moves 8", "--difficulty sets"),
    ] {
        sixtyfour_in(folder.path(), &format!("generate {arguments}")).refuses(cause);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn an_exchange_is_as_long_as_was_asked() {
    for (flags, lengths, grade) in [
        ("--max-moves 10", 5..=10, "easy"),
        ("--min-moves 17 --max-moves 17", 17..=17, "medium"),
        ("--difficulty easy", 8..=15, "easy"),
        ("--difficulty hard", 28..=39, "hard"),
    ] {
        for item in sixtyfour(&format!("generate swap {flags} --batch 3 --seed 1 --json"))
            .exits(0)
            .items()
        {
            assert!(
                lengths.contains(&item["length"].as_u64().unwrap()),
                "{item}"
            );
            assert_eq!(item["difficulty"], grade);
        }
    }
}

#[test]
fn the_coins_method_has_its_own_page_and_the_working_goes_by_sections() {
    let folder = tempfile::tempdir().unwrap();
    let command = "generate coins --board 2 --convention xor --seed 1";
    sixtyfour_in(folder.path(), &format!("{command} --output s.pdf")).exits(0);
    assert_eq!(pages(&folder.path().join("s.pdf")), 3);
    let drawn = sheet("coins --board 2 --convention xor").join(" ");
    let (task, rest) = drawn.split_once("The method").unwrap();
    assert!(
        task.contains("section 0 1 worth 1 2 heads digit must be change"),
        "{task}"
    );
    assert!(!task.contains("Section i") && rest.contains("Section i"));
    assert!(
        !rest.contains("heads digit"),
        "the answer's boxes are filled in"
    );
}
