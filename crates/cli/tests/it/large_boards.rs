//! Boards past 32×32.

use std::fs;

use serde_json::Value;

use crate::program::{sixtyfour, sixtyfour_fed, sixtyfour_in};

fn answer(arguments: &str) -> Value {
    sixtyfour(&format!("{arguments} --json")).exits(0).json()
}

#[test]
fn many_queens_are_placed_and_read_back() {
    let puzzle = "place --queens 300 --board 300";
    let text = sixtyfour(puzzle).exits(0).says("too large to print").stdout;
    sixtyfour_fed(&format!("{puzzle} --check -"), &text).exits(0);
    let one_diagonal = Vec::from_iter((1..=300).map(|rank| rank.to_string())).join(" ");
    sixtyfour_fed("check - --kind queen", one_diagonal)
        .exits(1)
        .says("the queen on a1 attacks the queen on b2");
}

#[test]
fn optima_and_counts_cross_the_words_of_a_set() {
    assert_eq!(
        answer("cover --fewest queen --peaceful --board 2x33")["size"],
        2
    );
    for side in [33_usize, 65, 128] {
        let kings = answer(&format!("place --most king --board {side}"));
        assert_eq!(kings["size"], side.div_ceil(2).pow(2));
        let rooks = answer(&format!("place --rooks 2 --board 2x{side} --count"));
        assert_eq!(rooks["solutions"], (side * (side - 1)).to_string());
    }
    // Kings in a row are counted by Fibonacci's numbers.
    let (mut last, mut next) = (1_u128, 2);
    (1..130).for_each(|_| (last, next) = (next, last + next));
    let row = answer("place --any king --board 1x130 --count");
    assert_eq!(row["solutions"], next.to_string());
}

#[test]
fn blocked_queens_are_completed_or_refuted() {
    let ranks = |shift: usize| {
        let is_free = move |rank: usize, file: usize| {
            file == (2 * rank + shift) % 49 || (rank * 7 + file * 3) % 23 == 5
        };
        let row = move |rank| (0..49).map(move |file| if is_free(rank, file) { '.' } else { 'x' });
        Vec::from_iter((0..49).map(|rank| String::from_iter(row(rank))))
    };
    let place = |rows: &[String]| format!("place 49Q --keep-off {}", rows.join("/"));
    let mut rows = ranks(0);
    let solution = sixtyfour(&place(&rows)).exits(0).stdout;
    sixtyfour_fed(&format!("{} --check -", place(&rows)), solution).exits(0);
    for row in &mut rows[..3] {
        *row = format!(".{}.", "x".repeat(47));
    }
    sixtyfour(&place(&rows)).exits(1);
}

#[test]
fn what_is_too_large_is_refused_with_its_limit() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, limit) in [
        ("place --queens 1000 --board 1000 --count", "16384"),
        ("place --most king --board 16x1025", "1024x1024"),
        ("place --queens 400 --board 400 --output a.png", "pixels"),
        ("place --queens 2 --board 33 --all --output a.png", "32x32"),
        ("cover --queens 1 --board 1x33 --explain", "32x32"),
        ("swap --board 4x33", "32x32"),
        ("generate cover --board 33", "32x32"),
    ] {
        sixtyfour_in(folder.path(), arguments).exits(2).warns(limit);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_search_that_cannot_fit_says_so() {
    for question in ["--fewest queen", "70Q"] {
        let ran = sixtyfour(&format!("cover {question} --board 128 --memory 20"));
        ran.exits(3)
            .says("for want of memory: the search needs about");
    }
}

#[test]
fn a_long_strip_is_swept() {
    let fewest = answer("cover --fewest knight --board 3x1000");
    assert_eq!(fewest["method"], "frontier");
}
