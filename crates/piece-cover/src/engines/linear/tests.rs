use std::ops::ControlFlow;

use proptest::prelude::*;
use puzzle_board::{Board, Kind, Position, Size};
use puzzle_watch::Watch;

use super::{Aim, Linear};
use crate::engines::Collector;
use crate::model::army::Army;
use crate::model::puzzle::Puzzle;
use crate::model::rules::Rules;
use crate::model::troop::Placed;
use crate::run::choice::backtracking;
use crate::slow;
use crate::tables::cpu::Avx2;

/// The optimum, after checking that its solution has that value.
fn optimum(puzzle: &Puzzle, aim: Aim, avx2: Option<Avx2>) -> Option<Option<(usize, Position)>> {
    let mut linear = Linear::new(puzzle, aim, avx2)?;
    linear.advance(u64::MAX, |_| false, &Watch::new());
    Some(linear.bound().map(|value| {
        let solution = linear.solution().unwrap();
        assert!(posed(puzzle, aim, value).unwrap().is_solution(&solution));
        (value, solution)
    }))
}

fn posed(puzzle: &Puzzle, aim: Aim, value: usize) -> Option<Puzzle> {
    match aim.kind() {
        Some(kind) => puzzle.with_more(value, kind).ok(),
        None => (value <= puzzle.area()).then(|| puzzle.with_covered(value..=puzzle.area())),
    }
}

/// The best value that `is_solvable`.
fn by_trial(puzzle: &Puzzle, aim: Aim, is_solvable: impl Fn(&Puzzle) -> bool) -> Option<usize> {
    let mut posed =
        Vec::from_iter((0..).map_while(|value| Some((value, posed(puzzle, aim, value)?))));
    if !matches!(aim, Aim::Fewest(_)) {
        posed.reverse();
    }
    (posed.into_iter()).find_map(|(value, puzzle)| is_solvable(&puzzle).then_some(value))
}

fn aims() -> impl Strategy<Value = Aim> {
    prop_oneof![
        slow::kinds().prop_map(Aim::Fewest),
        slow::kinds().prop_map(Aim::Most),
        Just(Aim::Covered),
    ]
}

/// Boards on which there are fractions to cut off and to branch on.
fn middling_puzzles() -> impl Strategy<Value = (Puzzle, Aim)> {
    let walls = prop::collection::vec((0..6usize, 0..6usize), 0..5);
    (4..=6usize, walls, slow::kinds(), 0..5).prop_map(|(ranks, walls, kind, question)| {
        let size = Size::new(ranks, 6).unwrap();
        let walls = walls
            .into_iter()
            .filter_map(|(rank, file)| size.square(rank, file));
        let board = Board::new(size).with_walls(walls).unwrap();
        let rules = Rules::default()
            .guarded(question == 1)
            .peaceful(question >= 3);
        let puzzle = Puzzle::cover(board, Army::new(), rules).unwrap();
        match question {
            2 => (puzzle.with_more(3, kind).unwrap(), Aim::Covered),
            4 => (puzzle.with_misses(usize::MAX), Aim::Most(kind)),
            _ => (puzzle, Aim::Fewest(kind)),
        }
    })
}

proptest! {
    #![proptest_config(ProptestConfig { max_global_rejects: 100_000, ..slow::seeded(400) })]

    #[test]
    fn finds_the_optimum_of_the_slow_enumerator(puzzle in slow::puzzles(), aim in aims()) {
        prop_assume!(aim == Aim::Covered || puzzle.free_squares().count() <= 8);
        prop_assume!(aim.kind().is_none_or(|of| puzzle.admitting(of).is_ok()));
        let found = optimum(&puzzle, aim, Avx2::detect());
        prop_assume!(found.is_some());
        let expected = by_trial(&puzzle, aim, |posed| !slow::solutions(posed).is_empty());
        prop_assert_eq!(found.unwrap().map(|found| found.0), expected);
    }
}

proptest! {
    #![proptest_config(slow::seeded(120))]

    #[test]
    fn agrees_with_the_general_search_on_any_processor((puzzle, aim) in middling_puzzles()) {
        let Some(found) = optimum(&puzzle, aim, Avx2::detect()) else {
            return Ok(());
        };
        prop_assert_eq!(Some(found.clone()), optimum(&puzzle, aim, None));
        let expected = by_trial(&puzzle, aim, |posed| {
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
        let puzzle = Puzzle::cover(Size::new(side, side).unwrap(), Army::new(), rules).unwrap();
        let found = optimum(&puzzle, Aim::Fewest(kind), Avx2::detect());
        found.flatten().unwrap().0
    };
    // OEIS A006075, A075458 and A075324.
    assert_eq!(fewest(11, Kind::Knight, Rules::default()), 21);
    assert_eq!(fewest(8, Kind::Queen, Rules::default()), 5);
    assert_eq!(fewest(6, Kind::Queen, Rules::default().peaceful(true)), 4);
}
