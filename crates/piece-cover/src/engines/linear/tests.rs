use proptest::prelude::*;
use puzzle_board::{Board, Kind, Position, Size};

use super::Linear;
use crate::base::Work;
use crate::model::army::Army;
use crate::model::goal::{Goal, Objective};
use crate::model::puzzle::Puzzle;
use crate::model::rules::Rules;
use crate::run::first::{Finding, FirstSolution};
use crate::slow::{self, WATCH};
use crate::tables::cpu::Simd;
use crate::tables::rows::Rows;

/// The optimum, after checking that its solution has that value.
fn optimum(objective: &Objective, simd: Option<Simd>) -> Option<(usize, Position)> {
    let mut linear =
        Linear::new(objective, |sized| Rows::new(sized, &WATCH), simd, &WATCH).unwrap();
    linear.advance(Work::MAX, |_| false, &WATCH);
    let found = linear.bound().zip(linear.solution());
    found.inspect(|(value, solution)| assert!(objective.pose(*value).is_solution(solution)))
}

/// Boards on which there are fractions to cut off and to branch on.
fn middling_puzzles() -> impl Strategy<Value = (Puzzle, Goal)> {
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
            2 => (puzzle.with_more(3, kind).unwrap(), Goal::Best),
            4 => (puzzle.with_misses(usize::MAX), Goal::Most(kind)),
            _ => (puzzle, Goal::Fewest(kind)),
        }
    })
}

proptest! {
    #![proptest_config(slow::seeded(120))]

    #[test]
    fn agrees_with_the_general_search_on_any_processor((puzzle, goal) in middling_puzzles()) {
        let objective = Objective::new(&puzzle, goal);
        let found = optimum(&objective, Simd::detect());
        prop_assert_eq!(&found, &optimum(&objective, None));
        let expected = slow::optimum(&objective, |posed| {
            let mut search = FirstSolution::new(slow::general(posed));
            matches!(search.advance([Work::MAX; 2], &WATCH, |_| {}).0, Finding::Solution(_))
        });
        prop_assert_eq!(found.map(|found| found.0), expected);
    }
}

/// OEIS A006075, A075458 and A075324.
#[test]
fn proves_published_optima() {
    let (plain, queen) = (Rules::default(), Kind::Queen);
    for (side, kind, rules, fewest) in [
        (11, Kind::Knight, plain, 21),
        (8, queen, plain, 5),
        (6, queen, plain.peaceful(true), 4),
    ] {
        let puzzle = Puzzle::cover(Size::new(side, side).unwrap(), Army::new(), rules).unwrap();
        let objective = Objective::new(&puzzle, Goal::Fewest(kind));
        assert_eq!(optimum(&objective, Simd::detect()).unwrap().0, fewest);
    }
}
