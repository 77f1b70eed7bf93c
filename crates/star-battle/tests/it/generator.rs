//! What new puzzles promise.

use star_battle::{Difficulty, GenerateError, Generator, Size, Watch};

use crate::invented;

#[test]
fn regions_are_connected_and_only_an_easy_one_is_a_single_square() {
    for &grade in Difficulty::ALL {
        for made in invented(8, 1, grade, 10) {
            let regions = made.puzzle.regions();
            // An address holds only regions that are in one piece.
            assert!(made.puzzle.link().is_ok(), "{regions}");
            assert_eq!(made.puzzle.count(&Watch::new()).unwrap().solutions, 1);
            let least = (0..regions.len())
                .map(|it| regions.squares(it).count())
                .min();
            assert!(least > Some(1) || grade == Difficulty::Easy, "{regions}");
        }
    }
}

#[test]
fn a_seed_gives_the_same_puzzles_on_any_threads() {
    let on = |threads, batch| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| invented(7, 1, Difficulty::Medium, batch))
    };
    assert_eq!(on(1, 5), on(3, 9)[..5]);
}

#[test]
fn what_cannot_be_made_ends_with_its_cause() {
    let new = |side, stars, grade| Generator::new(Size::new(side, side).unwrap(), stars, grade);
    assert_eq!(new(7, 2, Difficulty::Easy), Err(GenerateError::TooSmall(8)));
    let tiny = new(4, 1, Difficulty::Fiendish).unwrap();
    let made = Vec::from_iter(tiny.batch(3, 1, &Watch::new()));
    assert_eq!(made, [Err(GenerateError::NotFound(Difficulty::Fiendish))]);
}
