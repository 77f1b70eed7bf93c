//! The general searches against the slow enumerator.

use proptest::prelude::*;
use puzzle_board::{Board, Kind, Leap, Moves, Position, Size, Topology};
use puzzle_watch::Watch;

use super::{COVERING, PACKING, SMALL_SIDE_FIRST, engine};
use crate::model::answer::Count;
use crate::model::army::Army;
use crate::model::puzzle::Puzzle;
use crate::model::rules::Rules;
use crate::plan::searches::general;
use crate::slow;
use crate::tables::cpu::Simd;

proptest! {
    #![proptest_config(slow::seeded(1200))]

    #[test]
    fn the_general_search_finds_each_class_once(puzzle in slow::puzzles()) {
        let expected = slow::solutions(&puzzle);
        for (parts, simd) in [(1, None), (50, Simd::detect())] {
            let engine = general(&puzzle, &puzzle.symmetries(), slow::options(None, parts, simd)).unwrap();
            prop_assert_eq!(&slow::listed_by(&*engine, &puzzle), &expected);
            prop_assert_eq!(slow::counted_by(&*engine), slow::count(&puzzle, &expected));
        }
        if puzzle.pieces() > 0 && puzzle.obstacle().is_none() {
            for name in [COVERING, PACKING, SMALL_SIDE_FIRST] {
                if let Some(engine) = engine(&puzzle, &puzzle.symmetries(), slow::options(Some(name), 7, None)) {
                    prop_assert_eq!(&slow::listed_by(&*engine, &puzzle), &expected);
                }
            }
        }
        let watch = Watch::new();
        prop_assert_eq!(puzzle.count(&watch).unwrap(), slow::count(&puzzle, &expected));
        let solution = puzzle.solve(&watch).unwrap();
        prop_assert_eq!(solution.map(|found| puzzle.is_solution(&found)), expected.first().map(|_| true));
    }
}

/// Peaceful armies of one kind, perhaps with a queen, on boards whose walls break up the cliques.
fn crowds() -> impl Strategy<Value = Puzzle> {
    let walls = prop::collection::vec((0..4usize, 0..4usize), 0..5);
    let topology = prop::sample::select(vec![Topology::Flat, Topology::Flat, Topology::Torus]);
    (
        3..=4usize,
        (walls, topology),
        slow::kinds(),
        3..=6usize,
        0..2usize,
    )
        .prop_filter_map(
            "too many placements",
            |(ranks, (walls, topology), kind, pieces, queens)| {
                let size = Size::new(ranks, 4).ok()?;
                let walls = (walls.into_iter()).filter_map(|(rank, file)| size.square(rank, file));
                let board = Board::new(size).with_walls(walls).ok()?;
                let army = Army::new().with(pieces, kind).with(queens, Kind::Queen);
                let puzzle = Puzzle::place(Position::from(board).wrapped(topology), army).ok()?;
                (puzzle.placements() <= 2000u32.into()).then_some(puzzle)
            },
        )
}

fn assert_general_search_lists_all(puzzle: &Puzzle) {
    let engine = slow::general(puzzle);
    let listed = slow::listed_by(&*engine, puzzle);
    assert_eq!(listed, slow::solutions(puzzle), "{puzzle:?}");
}

proptest! {
    #![proptest_config(slow::seeded(400))]

    #[test]
    fn counting_cliques_loses_no_crowded_placement(puzzle in crowds()) {
        assert_general_search_lists_all(&puzzle);
    }
}

/// The gains of a queen among many open squares carry into their higher digits.
#[test]
fn large_gains_are_counted_exactly() {
    for (side, army, misses) in [(8, "Q", 37), (8, "Q", 39), (6, "2Q", 6), (6, "Q+R", 9)] {
        let size = Size::new(side, side).unwrap();
        let puzzle = Puzzle::cover(size, slow::army(army), Rules::default()).unwrap();
        assert_general_search_lists_all(&puzzle.with_misses(misses));
    }
}

/// The walk starts with room for sixteen pieces. The most knights fill one shade or the other.
#[test]
fn the_walk_goes_as_deep_as_the_army_is_large() {
    let puzzle = Puzzle::place(Size::CHESS, slow::army("32N")).unwrap();
    let engine = slow::general(&puzzle);
    assert_eq!(slow::counted_by(&*engine), Count::new(2u8, 1u8));
}

/// An amazon in the middle of the largest board controls more squares than seven digits hold. The
/// piece after it controls the whole of its board, which no gain holds.
#[test]
fn no_gain_wraps() {
    let leaps = [(0, 1), (1, 1), (1, 2), (1, 3), (1, 4)].map(|(m, n)| Leap::new(m, n, 99).unwrap());
    let almighty = Kind::defined('X', Moves::new(leaps).unwrap()).unwrap();
    for (kind, side, topology, covered) in [
        (Kind::named("amazon").unwrap(), 32, Topology::Flat, 132),
        (almighty, 8, Topology::Torus, 64),
    ] {
        let board = Position::from(Size::new(side, side).unwrap()).wrapped(topology);
        let army = Army::new().with(1, kind).with(1, Kind::Pawn);
        let squares = board
            .board()
            .squares()
            .skip(side * side / 2 + side / 2 - 4)
            .take(8);
        let puzzle = Puzzle::cover(board.clone(), army, Rules::default().xray(true)).unwrap();
        let puzzle = puzzle.standing_on(squares).unwrap();
        let puzzle = puzzle.with_misses(side * side - covered);
        assert!(!slow::solutions(&puzzle).is_empty(), "{kind}");
        assert_general_search_lists_all(&puzzle);
    }
}
