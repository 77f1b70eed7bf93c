use proptest::prelude::*;
use puzzle_board::Size;
use puzzle_watch::Watch;

use super::coverage::{Coverage, SearchSpace};
use super::{Chance, search};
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
    fn under_quotas_it_finds_a_solution_just_if_there_is_one(puzzle in slow::quota_puzzles()) {
        let is_solvable = !slow::solutions(&puzzle).is_empty();
        for (chance, tries) in [(Chance::Random, 100_000), (Chance::Evolve, 30_000)] {
            let tries = if is_solvable { tries } else { 100 };
            let found = search(&puzzle, chance, 1, tries, &Watch::new());
            prop_assert_eq!(found.is_ok_and(|find| puzzle.is_solution(&find.position)), is_solvable, "{:?}", chance);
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
        let find = search(&puzzle, Chance::Evolve, 1, 2_000_000, &Watch::new());
        assert!(
            find.is_ok_and(|find| puzzle.is_solution(&find.position)),
            "{}",
            puzzle.army()
        );
    }
}
