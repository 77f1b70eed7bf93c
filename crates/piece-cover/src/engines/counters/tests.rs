//! The search for quotas against the slow enumerator.

use proptest::prelude::*;
use puzzle_board::{Quota, Quotas};

use super::Counters;
use crate::engines::Need;
use crate::engines::settled::Settled;
use crate::model::puzzle::Puzzle;
use crate::plan::searches::{self, Grain};
use crate::slow;

proptest! {
    #![proptest_config(slow::seeded(1500))]

    #[test]
    fn it_lists_each_class_once_in_any_number_of_parts(puzzle in slow::any_puzzles(), parts in 1..40usize) {
        let solutions = slow::solutions(&puzzle);
        let engine = Counters::new(&puzzle, &puzzle.symmetries(), slow::options(None, parts, None)).unwrap();
        prop_assert_eq!(&slow::listed_by(&engine, &puzzle), &solutions);
        if let Some(settled) = Settled::new(&puzzle) {
            prop_assert_eq!(slow::counted_by(&settled), slow::count(&puzzle, &solutions));
        }
    }

    #[test]
    fn crowded_riders_lose_no_solution_to_their_lines(
        given in slow::wider_boards(),
        (riders, others) in (prop::sample::select(vec!["Q", "R", "B", "amazon", "nightrider"]), slow::forces()),
        (count, most, xray) in (3..8usize, 1..4u16, prop::bool::weighted(0.3)),
    ) {
        let army = slow::army(&format!("{count}{riders}"));
        let army = others.kinds().skip(1).fold(army, |army, kind| army.with(1, kind));
        let mut quotas = Quotas::default();
        quotas.attacks = Quota::between(0, most);
        let posed = Puzzle::place(given, army).and_then(|it| it.with_xray(xray)?.with_quotas(quotas));
        if let Some(puzzle) = posed.ok().filter(|it| it.placements() <= 1000u32.into()) {
            let engine = searches::choose(&puzzle, Need::Each, Grain::Threads, &slow::WATCH).unwrap();
            prop_assert_eq!(slow::listed_by(&*engine, &puzzle), slow::solutions(&puzzle));
        }
    }

    #[test]
    fn the_symmetries_keep_the_quotas(puzzle in slow::quota_puzzles()) {
        let (solutions, group) = (slow::solutions(&puzzle), puzzle.symmetries());
        for placed in solutions.iter().take(20) {
            let (class, mut one_by_one) = (group.class_of(placed), Vec::from_iter(group.each_image(placed, 0, &slow::WATCH)));
            prop_assert!(class.iter().all(|image| solutions.contains(image)));
            one_by_one[1..].sort();
            prop_assert_eq!(class, one_by_one);
            let stopped = puzzle_watch::Watch::new().until(|| true);
            prop_assert!(placed.is_empty() || group.each_image(placed, 0, &stopped).len() == 0);
        }
    }
}
