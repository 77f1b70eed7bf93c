//! Puzzles as text and as addresses.

use star_battle::{Difficulty, LinkError, Puzzle};

use crate::{GRID, invented, puzzle};

const LINK: &str = "https://puzz.link/p?starbattle/6/6/1/2u9gn9c9jpmk";
const NUMBERS: &str =
    "1 1 1 1 2 2\n1 3 4 1 2 2\n3 3 4 4 4 2\n3 2 2 2 2 2\n3 5 5 2 5 6\n3 3 5 5 5 6";

#[test]
fn the_stars_come_from_the_caller_then_from_the_text() {
    for (text, stars) in [
        (GRID.into(), 1),
        (LINK.into(), 1),
        (format!("Try this one: {} !", LINK.replace("/1/", "/2/")), 2),
        (NUMBERS.into(), 1),
        (format!("6 6 2\n{NUMBERS}"), 2),
        (format!("6x6\r\n{NUMBERS}\r\n"), 1),
        (format!("Star Battle 17, two stars\n\n{NUMBERS}"), 2),
        (format!("3★\n{}", GRID.replace('/', "\n")), 3),
        (format!("The only solution.\nGrid: {GRID}, 2 stars"), 2),
    ] {
        assert_eq!(
            Puzzle::read_all(&text, None),
            Ok(vec![puzzle(GRID, stars)]),
            "{text}"
        );
        assert_eq!(
            Puzzle::read_all(&text, Some(4)),
            Ok(vec![puzzle(GRID, 4)]),
            "{text}"
        );
    }
}

#[test]
fn each_line_may_hold_a_puzzle() {
    let read = Puzzle::read_all(&format!("{GRID}\n{LINK}\n\nAB/AB, 2 stars\n"), None);
    assert_eq!(
        read,
        Ok(vec![puzzle(GRID, 1), puzzle(GRID, 1), puzzle("AB/AB", 2)])
    );
}

#[test]
fn a_slip_is_refused_for_its_cause() {
    for (text, cause) in [
        (
            GRID.replacen('A', "G", 1),
            "needs 6 regions, and this has 7",
        ),
        (GRID[7..].into(), "must be square"),
        (format!("7 7 1\n{NUMBERS}"), "header says 7x7"),
        (LINK[..LINK.len() - 1].into(), "cut short"),
        (LINK.replace("starbattle", "sudoku"), "sudoku"),
        (LINK.replace("6/6", "99/99"), "at most"),
        (LINK.replace("/1/", "/0/"), "from 1 to 8"),
        (format!("{GRID}\nAB/CD"), "puzzle 2"),
        (
            format!("{LINK}\n{}", GRID.replace('/', "\n")),
            "one at a time",
        ),
    ] {
        let fault = Puzzle::read_all(&text, None).unwrap_err().to_string();
        assert!(fault.contains(cause), "{text}: {fault}");
    }
}

#[test]
fn an_address_reads_back() {
    assert_eq!(puzzle(GRID, 1).link().as_deref(), Ok(LINK));
    assert_eq!(puzzle("AB/BA", 1).link(), Err(LinkError));
    for made in [
        invented(7, 1, Difficulty::Easy, 5),
        invented(10, 2, Difficulty::Easy, 2),
    ]
    .concat()
    {
        assert_eq!(
            Puzzle::read_all(&made.puzzle.link().unwrap(), None),
            Ok(vec![made.puzzle])
        );
    }
}
