//! Searching by chance.

use piece_cover::{Army, Chance, Puzzle, Rules, Size, Watch};

const METHODS: [Chance; 3] = [Chance::Random, Chance::Evolve, Chance::Restarts];

fn cover(side: usize, army: &str, rules: Rules) -> Puzzle {
    let army: Army = army.parse().unwrap();
    Puzzle::cover(Size::new(side, side).unwrap(), army, rules).unwrap()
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
