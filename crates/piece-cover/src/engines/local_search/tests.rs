use proptest::prelude::*;
use puzzle_board::Size;
use puzzle_watch::Watch;

use super::coverage::{Coverage, SearchSpace};
use super::{Chance, LocalSearchBudget, search};
use crate::model::puzzle::Puzzle;
use crate::model::rules::Rules;
use crate::model::troop::{Placed, TroopId};
use crate::slow;
use crate::tables::attack_lines::{cell, square};
use crate::tables::lines::CELLS;

const METHODS: [Chance; 3] = [Chance::Random, Chance::Evolve, Chance::Restarts];

fn cover(side: usize, army: &str, rules: Rules) -> Puzzle {
    Puzzle::cover(Size::new(side, side).unwrap(), slow::army(army), rules).unwrap()
}

proptest! {
    #![proptest_config(slow::seeded(150))]

    #[test]
    fn coverage_follows_the_rule_as_pieces_come_and_go(
        // Peace lets the search ignore blocking, which is right only for peaceful positions.
        puzzle in slow::puzzles().prop_filter("peaceful", |p| !p.rules().peaceful && p.pieces() > 0),
        moves in prop::collection::vec((0..20usize, 0..6usize), 1..20),
    ) {
        let space = SearchSpace::new(&puzzle);
        let mut coverage = Coverage::new(&space, [1; CELLS]);
        let mut placed: Vec<Placed> = Vec::new();
        for (nth, troop) in moves {
            let (at, troop) = (space.free[nth % space.free.len()], troop % puzzle.troops().len());
            if let Some(standing) = placed.iter().position(|piece| piece.0 == square(at)) {
                placed.swap_remove(standing);
                coverage.lift(at);
            } else {
                placed.push((square(at), TroopId::new(troop)));
                coverage.put(at, troop);
            }
            let uncovered = puzzle.check(&puzzle.position(&placed)).uncovered;
            prop_assert!(coverage.uncovered().eq(uncovered.into_iter().map(cell)));
        }
    }

    #[test]
    fn finds_a_solution_if_there_is_one_and_else_a_nearest_position(puzzle in slow::puzzles()) {
        let verdicts = slow::placements(&puzzle).into_iter()
            .map(|placed| puzzle.check(&puzzle.position(&placed)));
        let covered = Vec::from_iter(verdicts.filter(|v| v.breaches.is_empty()).map(|v| v.covered));
        let nearest = match puzzle.must_miss() {
            0 => (covered.iter().copied().max(), None),
            _ => (None, covered.iter().copied().min()),
        };
        for (chance, tries) in METHODS.into_iter().zip([100_000, 8_000, 8_000]) {
            match search(&puzzle, chance, 1, tries, &Watch::new()) {
                Ok(find) => prop_assert!(puzzle.is_solution(&find.position), "{chance:?}"),
                Err(stopped) => {
                    prop_assert!(slow::solutions(&puzzle).is_empty(), "{chance:?}");
                    prop_assert_eq!((stopped.lower_bound, stopped.upper_bound), nearest, "{:?}", chance);
                    let any_cover = puzzle.with_misses(usize::MAX);
                    prop_assert!(stopped.best.iter().all(|best| any_cover.is_solution(best)));
                }
            }
        }
    }
}

#[test]
fn a_seed_gives_one_answer_on_any_number_of_threads() {
    let puzzles = [(8, "4Q+B"), (21, "68N"), (15, "9Q")];
    for (chance, (side, army)) in METHODS.into_iter().zip(puzzles) {
        let puzzle = cover(side, army, Rules::default());
        let find = |threads, seed| {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap();
            pool.install(|| puzzle.solve_by_chance(chance, seed, &Watch::new()).unwrap())
        };
        assert_eq!(find(1, 7), find(3, 7), "{chance:?}");
        assert_ne!(find(2, 7), find(2, 8), "{chance:?}");
    }
}

#[test]
fn random_tries_average_placements_over_solutions() {
    // Three queens cover 6×6 in 4 of 7,140 placements. The mean of 400 runs deviates by 5%.
    let puzzle = cover(6, "3Q", Rules::default());
    let tries = |seed| {
        puzzle
            .solve_by_chance(Chance::Random, seed, &Watch::new())
            .unwrap()
            .tries
    };
    let mean = (0..400).map(tries).sum::<u64>() / 400;
    assert!((1500..2100).contains(&mean), "{mean}");
}

#[test]
fn evolve_solves_hard_puzzles_of_every_sort() {
    let plain = Rules::default();
    let place = |side, army: &str| Puzzle::place(Size::new(side, side).unwrap(), slow::army(army));
    for puzzle in [
        cover(16, "40N", plain),
        cover(21, "11Q", plain),
        cover(8, "5B+3N+R", plain),
        cover(8, "K+Q+2R+2B+2N", plain.guarded(true)),
        cover(8, "2Q+2B+2R", plain.opposite_bishops(true)),
        cover(16, "9Q", plain.peaceful(true)),
        place(32, "32Q").unwrap(),
        place(8, "14B").unwrap(),
    ] {
        let find = LocalSearchBudget::new(1, 2_000_000).solve(&puzzle, &Watch::new());
        assert!(
            find.is_some_and(|find| puzzle.is_solution(&find)),
            "{}",
            puzzle.army()
        );
    }
}

#[test]
fn a_stopped_search_gives_its_best_position_and_proves_nothing() {
    let puzzle = cover(8, "4Q", Rules::default());
    for chance in METHODS {
        let watch = Watch::new();
        let timer = watch.clone();
        let watch = watch.reporting(move |_| timer.stop());
        let stopped = puzzle.solve_by_chance(chance, 1, &watch).unwrap_err();
        let covered = puzzle.check(&stopped.best.unwrap()).covered;
        assert_eq!(
            (stopped.lower_bound, stopped.upper_bound),
            (Some(covered), None)
        );
        assert!((60..=62).contains(&covered), "{chance:?}: {covered}");
    }
}
