//! The search for stars, held to that of `place` with quotas. The two share no code.

use star_battle::{Difficulty, Generator, Puzzle, Regions, Size, Watch};

#[test]
fn kings_under_quotas_count_the_same() {
    let watch = Watch::new();
    for (side, stars) in [(5, 1), (8, 1), (9, 2), (10, 2)] {
        let size = Size::new(side, side).unwrap();
        let generator = Generator::new(size, stars, Difficulty::Easy).unwrap();
        let made = generator.batch(4, 5, &watch).map(|it| it.unwrap().puzzle);
        let ranks = Regions::new(size, |it| {
            Some(it.rank()).filter(|_| it.rank() != it.file())
        });
        let mut all = Vec::from_iter([ranks].into_iter().filter(|_| side < 10));
        for puzzle in made {
            // Another region for the first rank makes more solutions, or none.
            let regions = puzzle.regions();
            all.push(Regions::new(size, |it| {
                regions.of(size.square(it.rank().max(1), it.file())?)
            }));
            all.push(regions.clone());
        }
        for puzzle in all.into_iter().flat_map(|it| Puzzle::new(it, stars)) {
            let ours = puzzle.count(&watch).unwrap();
            let theirs = puzzle_report::stars::as_placement(&puzzle)
                .unwrap()
                .count(&watch)
                .unwrap();
            assert_eq!(
                theirs,
                piece_cover::Count::new(ours.solutions, ours.classes),
                "{}",
                puzzle.regions()
            );
        }
    }
}
