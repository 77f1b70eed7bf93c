//! Which method finishes each puzzle of `data/methods.tsv`, and the work of all that ran.
//!
//! Both are the same on every machine, so the table's history shows what a change did to the plans.

use std::sync::{Arc, Mutex};
use std::{env, fs};

use piece_cover::{Army, Kind, Opponent, Optimum, Position, Puzzle, Topology};
use piece_cover::{Notation, Rules, Size, Watch};

const TABLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/methods.tsv");
const MEND: &str = "REWRITE=1 cargo test -p piece-cover --test it methods";

fn pose(army: &str, size: &str, given: &str, rules: &str) -> Puzzle {
    let size: Size = size.parse().unwrap();
    let has = |word| rules.split(' ').any(|own| own == word);
    let mut board = match given {
        "" => Position::from(size),
        _ => Notation::new().size(size).position(given).unwrap(),
    };
    if has("torus") {
        board = board.wrapped(Topology::Torus);
    }
    let force = |text: &str| text.parse::<Army>().unwrap();
    let covering = Rules::default()
        .peaceful(has("peaceful"))
        .guarded(has("guarded"))
        .xray(has("xray"))
        .opposite_bishops(has("opposite-bishops"));
    let puzzle = match army.split_once(" against ") {
        Some((white, "same")) => {
            (Puzzle::place(board, force(white)).unwrap()).against(Opponent::Same)
        }
        Some((white, black)) => {
            (Puzzle::place(board, force(white)).unwrap()).against(Opponent::Army(force(black)))
        }
        None if has("place") => Puzzle::place(board, force(army)),
        None => Puzzle::cover(board, force(army), covering),
    };
    puzzle.unwrap()
}

fn answer(puzzle: Puzzle, question: &str, watch: &Watch) -> String {
    let value = |optimum: Option<Optimum>| optimum.unwrap().value.to_string();
    let count = |puzzle: Puzzle| puzzle.count(watch).unwrap().solutions.to_string();
    let (question, piece) = question.split_once(' ').unwrap_or((question, "queen"));
    let piece = Kind::named(piece).unwrap();
    match question {
        "solve" => puzzle.solve(watch).unwrap().is_some().to_string(),
        "count" => count(puzzle),
        "any" => count(puzzle.with_any(piece).unwrap()),
        "best" => value(puzzle.best(watch).unwrap()),
        "worst" => value(puzzle.worst(watch).unwrap()),
        "fewest" => value(puzzle.fewest(piece, watch).unwrap()),
        "most" => value(puzzle.most(piece, watch).unwrap()),
        _ => panic!("{question} is no question"),
    }
}

/// The row as it should be. Its answer is never rewritten.
fn measured(row: &str) -> String {
    let cells = Vec::from_iter(row.split('\t'));
    let [question, army, size, given, rules, expected, ..] = cells[..] else {
        return row.into();
    };
    let total = Arc::new(Mutex::new(("", 0)));
    let heard = Arc::clone(&total);
    let watch = Watch::new().noting(move |note| {
        let mut total = heard.lock().unwrap();
        *total = (note.method, total.1 + note.work);
    });
    let found = answer(pose(army, size, given, rules), question, &watch);
    assert_eq!(found, expected, "{row}");
    let (method, work) = *total.lock().unwrap();
    format!(
        "{}\t{method}\t{:.1}",
        cells[..6].join("\t"),
        work as f64 / 1e6
    )
}

#[test]
fn each_puzzle_keeps_its_answer_its_method_and_its_work() {
    let stored = fs::read_to_string(TABLE).unwrap();
    let rows = Vec::from_iter(stored.lines().map(measured));
    if env::var_os("REWRITE").is_some() {
        return fs::write(TABLE, rows.join("\n") + "\n").unwrap();
    }
    let changed = stored.lines().zip(&rows).filter(|(old, new)| old != new);
    let changed = String::from_iter(changed.map(|(old, new)| format!("- {old}\n+ {new}\n")));
    assert!(changed.is_empty(), "{changed}If that is meant, run {MEND}");
}
