use std::ops::ControlFlow;

use proptest::prelude::*;
use puzzle_board::{Board, Kind, PieceType, Placement, Size};
use puzzle_watch::Watch;

use super::{Aim, Linear};
use crate::engines::Collector;
use crate::model::army::Army;
use crate::model::problem::Problem;
use crate::model::rules::Rules;
use crate::model::troop::Placed;
use crate::run::choice::backtracking;
use crate::slow;
use crate::tables::cpu::Avx2;

/// The optimum, after checking that its solution has that value.
fn optimum(problem: &Problem, aim: Aim, avx2: Option<Avx2>) -> Option<Option<(usize, Placement)>> {
    let mut linear = Linear::new(problem, aim, avx2)?;
    linear.advance(u64::MAX, |_| false, &Watch::new());
    Some(linear.bound().map(|value| {
        let solution = linear.solution().unwrap();
        assert!(posed(problem, aim, value).unwrap().is_solution(&solution));
        (value, solution)
    }))
}

fn posed(problem: &Problem, aim: Aim, value: usize) -> Option<Problem> {
    match aim.piece_type() {
        Some(piece_type) => problem.with_more(value, piece_type).ok(),
        None => (value <= problem.area()).then(|| problem.with_covered(value..=problem.area())),
    }
}

/// The best value that `is_solvable`.
fn by_trial(problem: &Problem, aim: Aim, is_solvable: impl Fn(&Problem) -> bool) -> Option<usize> {
    let mut posed =
        Vec::from_iter((0..).map_while(|value| Some((value, posed(problem, aim, value)?))));
    if !matches!(aim, Aim::Fewest(_)) {
        posed.reverse();
    }
    (posed.into_iter()).find_map(|(value, problem)| is_solvable(&problem).then_some(value))
}

fn aims() -> impl Strategy<Value = Aim> {
    prop_oneof![
        slow::piece_types().prop_map(Aim::Fewest),
        slow::piece_types().prop_map(Aim::Most),
        Just(Aim::Covered),
    ]
}

/// Boards on which there are fractions to cut off and to branch on.
fn middling_problems() -> impl Strategy<Value = (Problem, Aim)> {
    let walls = prop::collection::vec((0..6usize, 0..6usize), 0..5);
    (4..=6usize, walls, slow::piece_types(), 0..5).prop_map(
        |(ranks, walls, piece_type, question)| {
            let size = Size::new(ranks, 6).unwrap();
            let walls = walls
                .into_iter()
                .filter_map(|(rank, file)| size.square(rank, file));
            let board = Board::new(size).with_walls(walls).unwrap();
            let rules = Rules::default()
                .guarded(question == 1)
                .peaceful(question >= 3);
            let problem = Problem::cover(board, Army::new(), rules).unwrap();
            match question {
                2 => (problem.with_more(3, piece_type).unwrap(), Aim::Covered),
                4 => (problem.with_misses(usize::MAX), Aim::Most(piece_type)),
                _ => (problem, Aim::Fewest(piece_type)),
            }
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { max_global_rejects: 100_000, ..slow::seeded(400) })]

    #[test]
    fn finds_the_optimum_of_the_slow_enumerator(problem in slow::problems(), aim in aims()) {
        prop_assume!(aim == Aim::Covered || problem.free_squares().count() <= 8);
        prop_assume!(aim.piece_type().is_none_or(|of| problem.admitting(of).is_ok()));
        let found = optimum(&problem, aim, Avx2::detect());
        prop_assume!(found.is_some());
        let expected = by_trial(&problem, aim, |posed| !slow::solutions(posed).is_empty());
        prop_assert_eq!(found.unwrap().map(|found| found.0), expected);
    }
}

proptest! {
    #![proptest_config(slow::seeded(120))]

    #[test]
    fn agrees_with_the_general_search_on_any_processor((problem, aim) in middling_problems()) {
        let Some(found) = optimum(&problem, aim, Avx2::detect()) else {
            return Ok(());
        };
        prop_assert_eq!(Some(found.clone()), optimum(&problem, aim, None));
        let expected = by_trial(&problem, aim, |posed| {
            let engine = backtracking(posed, &posed.symmetries(), 1, None);
            let mut stop = |_: &[Placed], _| ControlFlow::Break(());
            let mut collector = Collector::new(&|| false, Some(&mut stop));
            (0..engine.parts()).any(|part| engine.search(part, &mut collector).is_break())
        });
        prop_assert_eq!(found.map(|found| found.0), expected);
    }
}

#[test]
fn proves_published_optima() {
    let fewest = |side, kind: Kind, rules| {
        let problem = Problem::cover(Size::new(side, side).unwrap(), Army::new(), rules).unwrap();
        let found = optimum(&problem, Aim::Fewest(PieceType::from(kind)), Avx2::detect());
        found.flatten().unwrap().0
    };
    // OEIS A006075, A075458 and A075324.
    assert_eq!(fewest(11, Kind::Knight, Rules::default()), 21);
    assert_eq!(fewest(8, Kind::Queen, Rules::default()), 5);
    assert_eq!(fewest(6, Kind::Queen, Rules::default().peaceful(true)), 4);
}
