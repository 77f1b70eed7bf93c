//! The questions against the slow enumerator.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use proptest::prelude::*;
use puzzle_board::{Kind, Position, Size, Topology};
use puzzle_watch::Watch;

use super::optimum::OptimumError;
use super::stats::histogram;
use crate::model::answer::Count;
use crate::model::army::Army;
use crate::model::puzzle::Puzzle;
use crate::model::rules::Rules;
use crate::run::shard::Shard;
use crate::run::tally::Tally;
use crate::slow;

proptest! {
    #![proptest_config(slow::seeded(700))]

    #[test]
    fn the_statistics_and_the_best_are_those_of_all_placements(puzzle in slow::any_puzzles()) {
        let mut histogram = BTreeMap::new();
        for placed in slow::placements(&puzzle) {
            let verdict = puzzle.check(&puzzle.position(&placed));
            if verdict.breaches.is_empty() {
                *histogram.entry(verdict.covered).or_insert(0) += 1;
            }
        }
        let watch = Watch::new();
        let mut listed = Vec::new();
        puzzle.solutions(&watch, |solution| {
            listed.push(solution.clone());
            ControlFlow::Continue(())
        }).unwrap();
        prop_assert!(listed.iter().all(|solution| puzzle.is_solution(solution)));
        let stats = puzzle.stats(&watch).unwrap();
        prop_assert_eq!(&stats.histogram, &histogram);
        prop_assert_eq!(&histogram::of(&puzzle, &watch, None).unwrap(), &histogram);

        let solutions = slow::solutions(&puzzle);
        prop_assert_eq!(listed.len(), solutions.len());
        prop_assert_eq!(&stats.count, &slow::count(&puzzle, &solutions));
        for (kind, troop) in puzzle.numbered_troops() {
            for (&square, &heat) in &stats.heatmap[&troop.piece] {
                let there = solutions.iter().filter(|placed| placed.contains(&(square, kind)));
                prop_assert_eq!(heat, there.count() as u128);
            }
        }

        let ends = [histogram.last_key_value(), histogram.first_key_value()];
        for (found, end) in [puzzle.best(&watch), puzzle.worst(&watch)].into_iter().zip(ends) {
            let found = found.unwrap().map(|found| {
                assert!(found.puzzle.is_solution(&found.position));
                (found.value, found.puzzle.count(&watch).unwrap().solutions)
            });
            prop_assert_eq!(found, end.map(|(&covered, &placements)| (covered, placements.into())));
        }
    }

    #[test]
    fn any_number_of_a_piece_is_counted_listed_and_shared(
        puzzle in slow::any_puzzles().prop_filter("small", |p| p.free_squares().count() <= 6),
        kind in slow::kinds(),
    ) {
        prop_assume!(puzzle.admitting(kind).is_ok());
        let puzzle = puzzle.with_any(kind).unwrap().by_size();
        let (expected, watch) = (slow::count_of_all_sizes(&puzzle), Watch::new());
        prop_assert_eq!(&puzzle.count(&watch).unwrap(), &expected);
        let mut listed = Count::default();
        puzzle.solutions(&watch, |solution| {
            listed.solutions.0 += u8::from(puzzle.is_solution(solution));
            ControlFlow::Continue(())
        }).unwrap();
        puzzle.classes(&watch, |_| {
            listed.classes.0 += 1u8;
            ControlFlow::Continue(())
        }).unwrap();
        prop_assert_eq!(listed, Count::new(expected.solutions.clone(), expected.classes.clone()));
        for division in ["sizes/1", "whole/1"] {
            let tallies = [1, 2].map(|index| {
                let mut tally = Tally::divided(Shard::new(index, 2).unwrap(), division);
                puzzle.resume(&mut tally, &watch, |_| {}).unwrap();
                tally
            });
            prop_assert_eq!(&Tally::merge(&tallies).unwrap(), &expected);
        }
    }
}

/// Each of the first hundred numbers is refuted without a search, and none of those may be tried.
#[test]
fn a_stop_is_seen_between_numbers_that_need_no_search() {
    let torus = Position::from(Size::new(32, 32).unwrap()).wrapped(Topology::Torus);
    let puzzle = Puzzle::cover(torus, Army::new(), Rules::default()).unwrap();
    let watch = Watch::new();
    watch.stop();
    let Err(OptimumError::Stopped(stopped)) = puzzle.fewest(Kind::Knight, &watch) else {
        panic!("it was stopped");
    };
    assert_eq!(stopped.lower_bound, Some(0));
}
