//! The search, the deductions and the hints, held to the slow rule.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use star_battle::{Difficulty, Hint, Marks, Puzzle, Reason, Regions, Size, Square, Step, Watch};

use crate::invented;

/// Every solution, by trying each square of each file against the rule.
fn slowly(puzzle: &Puzzle, stars: &mut Vec<Square>, found: &mut BTreeSet<Vec<Square>>) {
    let verdict = puzzle.check(stars);
    if verdict.is_solution() {
        found.insert(stars.clone());
    } else if verdict.culprits().is_empty() {
        let file = stars.len() / puzzle.stars();
        let lowest = stars
            .last()
            .filter(|it| it.file() == file)
            .map_or(0, |it| it.rank() + 1);
        for square in (lowest..).map_while(|rank| puzzle.size().square(rank, file)) {
            stars.push(square);
            slowly(puzzle, stars, found);
            stars.pop();
        }
    }
}

fn solutions(puzzle: &Puzzle) -> BTreeSet<Vec<Square>> {
    let mut found = BTreeSet::new();
    slowly(puzzle, &mut Vec::new(), &mut found);
    found
}

/// Ranks as regions, with some squares moved to any region or to none.
fn puzzles() -> impl Strategy<Value = Puzzle> {
    let shape = prop_oneof![4 => (1..=7_usize, Just(1)), 1 => (7..=9_usize, Just(2))];
    let moves = prop::collection::vec((0..81_usize, 0..10_usize), 0..40);
    (shape, moves).prop_filter_map("a region is empty", |((side, stars), moves)| {
        let region = |square: Square| {
            let moved = moves
                .iter()
                .find(|it| it.0 == square.rank() * side + square.file());
            Some(moved.map_or(square.rank(), |it| it.1 % (side + 1))).filter(|&it| it < side)
        };
        Puzzle::new(Regions::new(Size::new(side, side).unwrap(), region), stars).ok()
    })
}

/// Asserts that a step holds in each of `solutions`, and that the steps of a trial hold within it.
fn assert_sound(step: &Step, solutions: &[&Vec<Square>]) {
    assert!(!step.fails || solutions.is_empty(), "{step:?}");
    for solution in solutions {
        assert!(
            step.stars.iter().all(|it| solution.contains(it)),
            "{step:?}"
        );
        assert!(
            !step.crossed.iter().any(|it| solution.contains(it)),
            "{step:?}"
        );
    }
    if let Reason::Trial(inner) = &step.reason {
        assert!(inner.last().unwrap().fails, "{step:?}");
    }
}

fn agrees(solution: &[Square], marks: &Marks) -> bool {
    marks.stars.iter().all(|it| solution.contains(it))
        && !marks.crossed.iter().any(|it| solution.contains(it))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(64), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_search_finds_each_solution_once(puzzle in puzzles()) {
        let (right, watch, mut listed) = (solutions(&puzzle), Watch::new(), Vec::new());
        puzzle.solutions(&watch, |stars, _| {
            listed.push(stars.to_vec());
            ControlFlow::Continue(())
        }).unwrap();
        listed.sort();
        prop_assert_eq!(listed, Vec::from_iter(right.clone()));
        let solved = puzzle.solve(&watch).unwrap();
        prop_assert_eq!(solved.map_or(0, |it| 2 - usize::from(it.is_unique())), right.len().min(2));
    }

    #[test]
    fn a_hint_holds_in_every_solution_that_agrees_with_the_marks(
        puzzle in puzzles(),
        marked in prop::collection::btree_map(0..81_usize, prop::bool::weighted(0.2), 0..8),
    ) {
        let squares = |is_star| puzzle.size().squares().enumerate().filter(|it| marked.get(&it.0) == Some(&is_star)).map(|it| it.1).collect();
        let (marks, all) = (Marks { stars: squares(true), crossed: squares(false) }, solutions(&puzzle));
        let agreeing = Vec::from_iter(all.iter().filter(|it| agrees(it, &marks)));
        match puzzle.hint(&marks, &Watch::new()).unwrap() {
            None => prop_assert!(all.is_empty()),
            Some(Hint::Wrong(wrong)) => {
                let mut kept = marks.clone();
                kept.stars.retain(|it| !wrong.stars.contains(it));
                kept.crossed.retain(|it| !wrong.crossed.contains(it));
                prop_assert!(agreeing.is_empty() && all.iter().any(|it| agrees(it, &kept)));
            }
            Some(Hint::Step(step)) => {
                prop_assert!(!agreeing.is_empty() && step.stars.len() + step.crossed.len() > 0);
                assert_sound(&step, &agreeing);
            }
            Some(Hint::Try(square)) => prop_assert!(agreeing.iter().any(|it| it.contains(&square))),
            Some(_) => prop_assert!(puzzle.check(&marks.stars).is_solution()),
        }
    }
}

/// Asserts by the exact search that each step follows from `marks` and the steps before it.
fn replay(puzzle: &Puzzle, mut marks: Marks, steps: &[Step]) -> Marks {
    let is_possible = |marks: &Marks| puzzle.solve_from(marks, &Watch::new()).unwrap().is_some();
    for step in steps {
        let with = |stars: &[Square], crossed: &[Square]| Marks {
            stars: [&marks.stars, stars].concat(),
            crossed: [&marks.crossed, crossed].concat(),
        };
        assert!(!step.fails || !is_possible(&marks), "{step:?}");
        assert!(
            !step.stars.iter().any(|&it| is_possible(&with(&[], &[it]))),
            "{step:?}"
        );
        assert!(
            !step
                .crossed
                .iter()
                .any(|&it| is_possible(&with(&[it], &[]))),
            "{step:?}"
        );
        if let Reason::Trial(inner) = &step.reason {
            assert!(inner.last().unwrap().fails);
            replay(puzzle, with(&step.squares, &[]), inner);
        }
        marks = with(&step.stars, &step.crossed);
    }
    marks
}

#[test]
fn each_step_of_an_explanation_follows_from_those_before() {
    for &grade in Difficulty::ALL {
        for made in [invented(8, 1, grade, 5), invented(10, 2, grade, 2)].concat() {
            let explanation = made
                .puzzle
                .explain(&Marks::default(), &Watch::new())
                .unwrap();
            assert_eq!(
                (explanation.difficulty, &explanation.solution),
                (grade, &made.solution)
            );
            let end = replay(&made.puzzle, Marks::default(), &explanation.steps);
            assert!(made.puzzle.check(&end.stars).is_solution());
        }
    }
}

#[test]
fn the_largest_board_is_solved_and_the_kings_are_counted() {
    let ranks = |side, stars| {
        Puzzle::new(
            Regions::new(Size::new(side, side).unwrap(), |it| Some(it.rank())),
            stars,
        )
        .unwrap()
    };
    let (largest, watch) = (ranks(32, 8), Watch::new());
    assert!(
        largest
            .check(&largest.solve(&watch).unwrap().unwrap().stars)
            .is_solution()
    );
    // Hertzsprung's problem, A002464 of the OEIS.
    let counts =
        [1, 2, 3, 4, 5, 6, 7, 8].map(|side| ranks(side, 1).count(&watch).unwrap().solutions);
    assert_eq!(counts, [1, 0, 0, 2, 14, 90, 646, 5242]);
    // The two solutions of 4×4 mirror each other.
    assert_eq!(ranks(4, 1).count(&watch).unwrap().classes, 1);
}
