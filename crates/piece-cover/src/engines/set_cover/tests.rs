use proptest::prelude::*;
use puzzle_board::{Board, Kind, PieceType, Placement, Size, Topology};

use super::{Cutting, SetCover};
use crate::engines::Engine;
use crate::model::answer::Count;
use crate::model::army::Army;
use crate::model::force::Force;
use crate::model::problem::Problem;
use crate::model::rules::Rules;
use crate::run::choice::backtracking;
use crate::slow;
use crate::tables::cpu::Avx2;

const STEPPERS: [Kind; 3] = [Kind::King, Kind::Knight, Kind::Pawn];

fn engine(problem: &Problem, parts: usize, avx2: Option<Avx2>) -> SetCover {
    SetCover::new(problem, Cutting::Paths, parts, avx2).unwrap()
}

fn by_intervals(problem: &Problem, avx2: Option<Avx2>) -> SetCover {
    SetCover::new(problem, Cutting::Intervals, 0, avx2).unwrap()
}

fn on_square_board(side: usize, pieces: usize, kind: Kind) -> Problem {
    let army = Army::new().with(pieces, kind);
    Problem::cover(Size::new(side, side).unwrap(), army, Rules::default()).unwrap()
}

fn count(problem: &Problem) -> Count {
    slow::counted_by(&engine(problem, 256, Avx2::detect()))
}

fn taken(problem: Problem) -> Option<Problem> {
    (problem.obstacle().is_none() && SetCover::accepts(&problem)).then_some(problem)
}

/// Puzzles for this engine that the slow enumerator finishes at once.
fn small_problems() -> impl Strategy<Value = Problem> {
    let misses = prop_oneof![3 => Just(0), 2 => 1..6usize];
    let army = (1..=7usize, prop::sample::select(&STEPPERS[..]));
    (slow::boards(), army, slow::rules(), misses).prop_filter_map(
        "not for this engine, or too many placements",
        |(given, (pieces, kind), rules, misses)| {
            let problem = Problem::cover(given, Army::new().with(pieces, kind), rules).ok()?;
            (problem.placements() <= 2500u32.into()).then_some(())?;
            taken(problem.with_misses(misses))
        },
    )
}

fn wider_problems() -> impl Strategy<Value = Problem> {
    let army = (1..=5usize, slow::piece_types());
    (slow::wider_problems(), army).prop_filter_map("not for this engine", |(problem, (n, of))| {
        let problem = problem.with_army(Force::new().with(n, of)).ok()?;
        taken(problem).filter(|problem| problem.placements() <= 2500u32.into())
    })
}

/// Boards on which the weights do most of the pruning, with an army of one.
fn middling_problems() -> impl Strategy<Value = Problem> {
    let walls = prop::collection::vec((0..6usize, 0..6usize), 0..3);
    let names = vec!["king", "knight", "knight", "wazir", "camel"];
    let kind = prop::sample::select(names).prop_map(|name| PieceType::named(name).unwrap());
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
                    Problem::cover(
                        Placement::from(board).wrapped(topology),
                        Force::new().with(1, kind),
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
    fn lists_what_the_slow_enumerator_does(problem in prop_oneof![small_problems(), wider_problems()], parts in 1..200usize) {
        let solutions = slow::solutions(&problem);
        for engine in [engine(&problem, parts, Avx2::detect()), by_intervals(&problem, Avx2::detect())] {
            prop_assert_eq!(&slow::listed_by(&engine, &problem), &solutions);
        }
    }
}

proptest! {
    #![proptest_config(slow::seeded(50))]

    #[test]
    fn counts_as_the_general_search_does_up_to_one_piece_too_many(problem in middling_problems()) {
        let kind = problem.troops()[0].unit.piece_type;
        let mut solved = 0;
        for pieces in 1..=10 {
            let problem = problem.with_army(Force::new().with(pieces, kind)).unwrap();
            if solved < 2 && problem.obstacle().is_none() {
                let expected = slow::counted_by(&*backtracking(&problem, &problem.symmetries(), 16, None));
                prop_assert_eq!(&count(&problem), &expected);
                prop_assert_eq!(&slow::counted_by(&by_intervals(&problem, Avx2::detect())), &expected);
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
        let problem = Problem::cover(Size::new(ranks, files).unwrap(), army, rules).unwrap();
        let (engine, expected) = (by_intervals(&problem, Avx2::detect()), count(&problem));
        assert!(engine.shared.pigeonhole.is_some() && expected.solutions.bits() > 0);
        assert_eq!(slow::counted_by(&engine), expected, "{problem:?}");
    }
}

#[test]
fn the_largest_board_is_within_the_planes() {
    // A king covers at most one of the 11 × 11 squares that lie three apart.
    assert_eq!(
        count(&on_square_board(32, 120, Kind::King)).solutions,
        0u8.into()
    );
    // No pawn attacks the first rank.
    assert_eq!(
        count(&on_square_board(32, 1023, Kind::Pawn)).solutions,
        (1024u32 - 32).into()
    );
}

#[test]
fn the_weights_settle_on_the_largest_board() {
    // Counting squares refutes only 113 knights.
    let engine = engine(&on_square_board(32, 124, Kind::Knight), 256, Avx2::detect());
    assert_eq!(engine.parts(), 0);
}

#[test]
fn vector_and_scalar_code_take_the_same_path() {
    let problem = on_square_board(11, 21, Kind::Knight);
    let [vector, scalar] = [Avx2::detect(), None].map(|avx2| engine(&problem, 512, avx2));
    assert_eq!(vector.parts, scalar.parts);
    assert_eq!(vector.division(), scalar.division());
    assert_eq!(slow::counted_by(&scalar), Count::new(800u32, 100u32));

    let [vector, scalar] = [Avx2::detect(), None].map(|avx2| by_intervals(&problem, avx2));
    assert_eq!(vector.parts, scalar.parts);
    assert_eq!(slow::counted_by(&scalar), Count::new(800u32, 100u32));
}
