//! The search against the slow enumerator and the general search, wherever it applies.

use puzzle_board::{Kind, Size};

use super::QueenCover;
use super::bits::{Bits, first};
use super::grid::{FALLING, Frame, Grid, RISING, affordable, matched_in_frame, queens_for};
use crate::model::army::Army;
use crate::model::puzzle::Puzzle;
use crate::model::rules::Rules;
use crate::slow;
use crate::tables::cpu::Simd;

/// The puzzles of so many queens under each of the three rules.
fn puzzles(ranks: usize, files: usize, queens: usize) -> [Puzzle; 3] {
    let (size, army) = (
        Size::new(ranks, files).unwrap(),
        Army::new().with(queens, Kind::Queen),
    );
    let plain = Rules::default();
    [plain, plain.peaceful(true), plain.guarded(true)]
        .map(|rules| Puzzle::cover(size, army.clone(), rules).unwrap())
}

/// The search in one part without vector code, and with it in many, whole frames and sliced ones.
fn searches(puzzle: &Puzzle) -> impl Iterator<Item = QueenCover> {
    let sliced = puzzle.rules().guarded.then_some(QueenCover::SLICED);
    let ways = [
        (None, 1, None),
        (None, 6, Simd::detect()),
        (sliced, 5, Simd::detect()),
    ];
    (ways.into_iter()).map(|(name, parts, simd)| {
        QueenCover::new(puzzle, slow::options(name, parts, simd)).unwrap()
    })
}

#[test]
fn small_boards_have_the_solutions_of_the_slow_enumerator() {
    for (ranks, files) in (2..=5).flat_map(|ranks| (2..=5).map(move |files| (ranks, files))) {
        for puzzle in (1..ranks.min(files)).flat_map(|queens| puzzles(ranks, files, queens)) {
            let expected = slow::solutions(&puzzle);
            for search in searches(&puzzle) {
                assert_eq!(slow::listed_by(&search, &puzzle), expected, "{puzzle:?}");
            }
        }
    }
}

#[test]
fn larger_boards_have_the_solutions_of_the_general_search() {
    let boards = [
        (6, 6, 4),
        (7, 7, 4),
        (5, 12, 4),
        (13, 6, 5),
        (7, 9, 5),
        (8, 8, 5),
        (9, 8, 5),
        (9, 9, 5),
        (11, 11, 5),
    ];
    for puzzle in boards
        .into_iter()
        .flat_map(|(ranks, files, queens)| puzzles(ranks, files, queens))
    {
        let general = slow::general(&puzzle);
        let expected = slow::listed_by(&*general, &puzzle);
        for search in searches(&puzzle) {
            assert_eq!(slow::listed_by(&search, &puzzle), expected, "{puzzle:?}");
        }
    }
}

#[test]
fn it_declines_what_its_argument_does_not_cover() {
    let [plain, ..] = puzzles(5, 8, 4);
    let [no_empty_rank, ..] = puzzles(5, 8, 5);
    let with_bishop = plain.with_more(1, Kind::Bishop).unwrap();
    let on = |given: &str| {
        Puzzle::cover(
            given.parse::<puzzle_board::Position>().unwrap(),
            slow::army("Q"),
            plain.rules(),
        )
        .unwrap()
    };
    for puzzle in [
        no_empty_rank,
        with_bishop,
        plain.with_misses(1),
        on("#../.../..."),
        on("Q../.../..."),
    ] {
        assert!(!slow::is_taken(&puzzle, QueenCover::NAME), "{puzzle:?}");
    }
}

/// The general search cannot follow to where the diagonals fill a word, so the graph is tested there.
#[test]
fn the_graph_of_the_largest_board_is_that_of_its_crossings() {
    for (rows, width) in [
        (0x9a53_c6b1, 31),
        (0x8000_0001, 31),
        (0x4d2b, 31),
        (0x2f_15a7, 21),
        (1, 30),
    ] {
        let frame = Frame::new(rows, width);
        let mut grid = Grid::new(&frame);
        assert_eq!(grid.matched, matched_in_frame(rows, width));
        for x in Bits(0x5b2d_94e6 & first(width)) {
            let fewest = queens_for(grid.matching());
            let fits = [0, 1, 2, 3]
                .map(|spare| affordable(rows, width, grid.matched, fewest + spare) & (1 << x) != 0);
            grid.add(&frame, x);
            assert_eq!(
                fits,
                [0, 1, 2, 3].map(|spare| queens_for(grid.matching()) <= fewest + spare)
            );

            let mut neighbours = [[0; 64]; 2];
            for (x, y) in Bits(grid.columns).flat_map(|x| Bits(rows).map(move |y| (x, y))) {
                neighbours[FALLING][(y + x) as usize] |= 1 << (y + width - x);
                neighbours[RISING][(y + width - x) as usize] |= 1 << (y + x);
            }
            let found = [FALLING, RISING].map(|direction| {
                std::array::from_fn(|line| grid.neighbours(&frame, direction, line as u32))
            });
            assert_eq!(found, neighbours);

            // The diagonals that no walk reaches or crosses give a cover as small as the matching.
            let [reached, _] = grid.complete(&frame, 64).unwrap();
            let crossed =
                Bits(reached).fold(0, |all, line| all | neighbours[FALLING][line as usize]);
            assert_eq!(
                reached.count_zeros() + crossed.count_ones(),
                grid.matching().iter().sum::<u32>()
            );
            for line in Bits(grid.matched[FALLING]) {
                let mate = grid.mate(FALLING, line);
                assert_ne!(neighbours[FALLING][line as usize] & (1 << mate), 0);
                assert_eq!(grid.mate(RISING, mate), line);
            }
        }
    }
}
