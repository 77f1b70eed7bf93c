use proptest::prelude::*;
use puzzle_board::{Board, Kind, Position, Size, Topology};

use super::SetCover;
use crate::engines::Engine;
use crate::model::answer::Count;
use crate::model::army::Army;
use crate::model::puzzle::Puzzle;
use crate::model::rules::Rules;
use crate::slow;
use crate::tables::cpu::Simd;

const STEPPERS: [Kind; 3] = [Kind::King, Kind::Knight, Kind::Pawn];

fn engine(puzzle: &Puzzle, parts: usize, simd: Option<Simd>) -> SetCover {
    let options = slow::options(Some(SetCover::BY_PATHS), parts, simd);
    SetCover::new(puzzle, options).unwrap()
}

fn by_intervals(puzzle: &Puzzle, simd: Option<Simd>) -> SetCover {
    let options = slow::options(Some(SetCover::BY_INTERVALS), 0, simd);
    SetCover::new(puzzle, options).unwrap()
}

fn on_square_board(side: usize, pieces: usize, kind: Kind) -> Puzzle {
    let army = Army::new().with(pieces, kind);
    Puzzle::cover(Size::new(side, side).unwrap(), army, Rules::default()).unwrap()
}

fn count(puzzle: &Puzzle) -> Count {
    slow::counted_by(&engine(puzzle, 256, Simd::detect()))
}

fn taken(puzzle: Puzzle) -> Option<Puzzle> {
    let is_taken = puzzle.uses_only(SetCover::SUPPORTS) && SetCover::accepts(&puzzle);
    (is_taken && puzzle.obstacle().is_none()).then_some(puzzle)
}

/// Puzzles for this engine that the slow enumerator finishes at once.
fn small_puzzles() -> impl Strategy<Value = Puzzle> {
    let misses = prop_oneof![3 => Just(0), 2 => 1..6usize];
    let army = (1..=7usize, prop::sample::select(&STEPPERS[..]));
    (slow::boards(), army, slow::rules(), misses).prop_filter_map(
        "not for this engine, or too many placements",
        |(given, (pieces, kind), rules, misses)| {
            let puzzle = Puzzle::cover(given, Army::new().with(pieces, kind), rules).ok()?;
            (puzzle.placements() <= 2500u32.into()).then_some(())?;
            taken(puzzle.with_misses(misses))
        },
    )
}

fn wider_puzzles() -> impl Strategy<Value = Puzzle> {
    let army = (1..=5usize, slow::kinds());
    (slow::wider_puzzles(), army).prop_filter_map("not for this engine", |(puzzle, (n, of))| {
        let puzzle = puzzle.with_army(Army::new().with(n, of)).ok()?;
        taken(puzzle).filter(|puzzle| puzzle.placements() <= 2500u32.into())
    })
}

/// Boards on which the weights do most of the pruning, with an army of one.
fn middling_puzzles() -> impl Strategy<Value = Puzzle> {
    let walls = prop::collection::vec((0..6usize, 0..6usize), 0..3);
    let names = vec!["king", "knight", "knight", "wazir", "camel"];
    let kind = prop::sample::select(names).prop_map(|name| Kind::named(name).unwrap());
    let topology = prop::sample::select(vec![Topology::Flat, Topology::Cylinder, Topology::Torus]);
    (
        4..=6usize,
        5..=6usize,
        (walls, topology),
        kind,
        slow::rules(),
        0..3usize,
    )
        .prop_filter_map(
            "not for this engine",
            |(ranks, files, (walls, topology), kind, rules, misses)| {
                let size = Size::new(ranks, files).ok()?;
                let walls = walls
                    .into_iter()
                    .filter_map(|(rank, file)| size.square(rank, file));
                let board = Board::new(size).with_walls(walls).ok()?;
                taken(
                    Puzzle::cover(
                        Position::from(board).wrapped(topology),
                        Army::new().with(1, kind),
                        rules,
                    )
                    .ok()?
                    .with_misses(misses),
                )
            },
        )
}

proptest! {
    #![proptest_config(slow::seeded(200))]

    #[test]
    fn lists_what_the_slow_enumerator_does(puzzle in prop_oneof![small_puzzles(), wider_puzzles()], parts in 1..200usize) {
        let solutions = slow::solutions(&puzzle);
        for engine in [engine(&puzzle, parts, Simd::detect()), by_intervals(&puzzle, Simd::detect())] {
            prop_assert_eq!(&slow::listed_by(&engine, &puzzle), &solutions);
        }
    }
}

proptest! {
    #![proptest_config(slow::seeded(50))]

    #[test]
    fn counts_as_the_general_search_does_up_to_one_piece_too_many(puzzle in middling_puzzles()) {
        let kind = puzzle.troops()[0].piece.kind;
        let mut solved = 0;
        for pieces in 1..=10 {
            let puzzle = puzzle.with_army(Army::new().with(pieces, kind)).unwrap();
            if solved < 2 && puzzle.obstacle().is_none() {
                let expected = slow::counted_by(&*slow::general(&puzzle));
                prop_assert_eq!(&count(&puzzle), &expected);
                prop_assert_eq!(&slow::counted_by(&by_intervals(&puzzle, Simd::detect())), &expected);
                solved += usize::from(expected.solutions.bits() > 0);
            }
        }
    }
}

#[test]
fn the_pigeonhole_principle_loses_no_class() {
    let plain = Rules::default();
    for (ranks, files, pieces, kind, rules) in [
        (8, 8, 13, Kind::Knight, plain),
        (9, 9, 15, Kind::Knight, plain),
        (7, 10, 15, Kind::Knight, plain),
        (10, 7, 15, Kind::Knight, plain),
        (8, 8, 14, Kind::Knight, plain.peaceful(true)),
        (8, 8, 14, Kind::Knight, plain.guarded(true)),
        (7, 6, 6, Kind::King, plain),
        (12, 12, 24, Kind::Knight, plain),
        (13, 13, 28, Kind::Knight, plain),
    ] {
        let army = Army::new().with(pieces, kind);
        let puzzle = Puzzle::cover(Size::new(ranks, files).unwrap(), army, rules).unwrap();
        let (engine, expected) = (by_intervals(&puzzle, Simd::detect()), count(&puzzle));
        assert!(engine.shared.pigeonhole.is_some() && expected.solutions.bits() > 0);
        assert_eq!(slow::counted_by(&engine), expected, "{puzzle:?}");
    }
}

#[test]
fn the_largest_board_is_within_the_planes() {
    // A king covers at most one of the 11 × 11 squares that lie three apart.
    assert_eq!(count(&on_square_board(32, 120, Kind::King)).solutions, 0);
    // No pawn attacks the first rank.
    assert_eq!(
        count(&on_square_board(32, 1023, Kind::Pawn)).solutions,
        1024 - 32
    );
}

#[test]
fn the_weights_settle_on_the_largest_board() {
    // Counting squares refutes only 113 knights.
    let engine = engine(&on_square_board(32, 124, Kind::Knight), 256, Simd::detect());
    assert_eq!(engine.parts(), 0);
}

#[test]
fn vector_and_scalar_code_take_the_same_path() {
    let puzzle = on_square_board(11, 21, Kind::Knight);
    let [vector, scalar] = [Simd::detect(), None].map(|simd| engine(&puzzle, 512, simd));
    assert_eq!(vector.parts, scalar.parts);
    assert_eq!(vector.division(), scalar.division());
    assert_eq!(slow::counted_by(&scalar), Count::new(800u32, 100u32));

    let [vector, scalar] = [Simd::detect(), None].map(|simd| by_intervals(&puzzle, simd));
    assert_eq!(vector.parts, scalar.parts);
    assert_eq!(slow::counted_by(&scalar), Count::new(800u32, 100u32));
}
