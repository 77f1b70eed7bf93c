//! The search against the slow enumerator and the general search, with vector code and without.

use puzzle_board::{Kind, Size};
use puzzle_watch::Watch;

use super::LineSplit;
use crate::model::army::Army;
use crate::model::puzzle::{Opponent, Puzzle};
use crate::model::rules::Rules;
use crate::slow;
use crate::tables::cpu::Simd;

fn queens(count: usize) -> Army {
    Army::new().with(count, Kind::Queen)
}

/// So many queens against so many, and the same queens leaving so many squares alone.
fn puzzles(ranks: usize, files: usize, white: usize, black: usize) -> [Puzzle; 2] {
    let size = Size::new(ranks, files).unwrap();
    let alone = Puzzle::cover(size, queens(white), Rules::default()).unwrap();
    let hostile = Puzzle::place(size, queens(white)).unwrap();
    [
        hostile.against(Opponent::Army(queens(black))).unwrap(),
        alone.with_covered(0..=ranks * files - black),
    ]
}

fn searches(puzzle: &Puzzle) -> [LineSplit; 2] {
    let exchanged = puzzle.has_two_sides().then_some(LineSplit::EXCHANGED);
    [(None, None), (exchanged, Simd::detect())]
        .map(|(name, simd)| LineSplit::new(puzzle, slow::options(name, 0, simd)).unwrap())
}

#[test]
fn small_boards_have_the_solutions_of_the_slow_enumerator() {
    for (ranks, files) in [(1, 5), (2, 4), (3, 3), (4, 3), (3, 5), (4, 4)] {
        for (white, black) in [(1, 1), (1, 2), (2, 1), (2, 2), (3, 1)] {
            for puzzle in puzzles(ranks, files, white, black) {
                let expected = slow::solutions(&puzzle);
                for search in searches(&puzzle) {
                    assert_eq!(slow::listed_by(&search, &puzzle), expected, "{puzzle:?}");
                }
            }
        }
    }
}

#[test]
fn larger_boards_have_the_solutions_of_the_general_search() {
    for (ranks, files, white) in [
        (5, 5, 4),
        (6, 6, 5),
        (5, 7, 4),
        (7, 6, 5),
        (3, 9, 4),
        (18, 2, 4),
    ] {
        let [_, alone] = puzzles(ranks, files, white, 1);
        let most = ranks * files - alone.worst(&Watch::new()).unwrap().unwrap().value;
        for black in [most, most + 1] {
            for puzzle in puzzles(ranks, files, white, black) {
                let general = slow::general(&puzzle);
                let expected = slow::listed_by(&*general, &puzzle);
                assert_eq!(expected.is_empty(), black > most);
                for search in searches(&puzzle) {
                    assert_eq!(slow::listed_by(&search, &puzzle), expected, "{puzzle:?}");
                }
            }
        }
    }
}

#[test]
fn it_declines_what_its_argument_does_not_cover() {
    let [hostile, alone] = puzzles(5, 5, 2, 2);
    let corner = Size::CHESS.square(0, 0);
    for puzzle in [
        hostile.with_more(1, Kind::Rook).unwrap(),
        hostile.with_army(Army::new()).unwrap(),
        hostile.with_covered(0..=24),
        alone.with_misses(3),
        alone.clone().targeting(corner).unwrap(),
        puzzles(21, 5, 2, 2)[0].clone(),
    ] {
        assert!(!slow::is_taken(&puzzle, LineSplit::NAME), "{puzzle:?}");
    }
}
