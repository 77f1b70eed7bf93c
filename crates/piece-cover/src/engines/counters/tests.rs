//! The search for quotas against the slow enumerator.

use proptest::prelude::*;

use super::Counters;
use crate::engines::settled::Settled;
use crate::slow;

proptest! {
    #![proptest_config(slow::seeded(2500))]

    #[test]
    fn it_lists_each_class_once_in_any_number_of_parts(puzzle in slow::any_puzzles(), parts in 1..40usize) {
        let solutions = slow::solutions(&puzzle);
        let engine = Counters::new(&puzzle, &puzzle.symmetries(), slow::options(None, parts, None));
        prop_assert_eq!(&slow::listed_by(&engine, &puzzle), &solutions);
        if let Some(settled) = Settled::new(&puzzle) {
            prop_assert_eq!(slow::counted_by(&settled), slow::count(&puzzle, &solutions));
        }
    }

    #[test]
    fn the_symmetries_keep_the_quotas(puzzle in slow::quota_puzzles()) {
        let (solutions, group) = (slow::solutions(&puzzle), puzzle.symmetries());
        for placed in solutions.iter().take(20) {
            prop_assert!(group.class_of(placed).iter().all(|image| solutions.contains(image)));
        }
    }
}
