//! Boards on which chance finds the positions, and the exact searches only prove.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use piece_cover::{Army, Kind, Puzzle, Rules, Size, Watch, check};

use crate::published::fewest;

fn cover(side: usize, army: Army, rules: Rules) -> Puzzle {
    Puzzle::cover(Size::new(side, side).unwrap(), army, rules).unwrap()
}

/// A watch that stops at the `nth` report of progress, so that no test waits for a clock.
fn stopping_at(nth: usize) -> Watch {
    let (watch, reports) = (Watch::new(), AtomicUsize::new(1));
    let stopper = watch.clone();
    watch.reporting(move |_| {
        if reports.fetch_add(1, Relaxed) >= nth {
            stopper.stop();
        }
    })
}

#[test]
fn any_army_with_pieces_to_spare_is_placed() {
    let plain = Rules::default();
    for (army, rules) in [
        ("130K", plain),
        ("40R", plain),
        ("40B", plain),
        ("170N", plain),
        ("22Q", plain),
        ("700P", plain),
        ("10Q+8R+8B+20N+10K", plain),
        ("16Q+8R+8B+20N+10K", plain.guarded(true)),
        ("200N", plain.peaceful(true)),
    ] {
        let puzzle = cover(32, army.parse().unwrap(), rules);
        let solution = puzzle.solve(&Watch::new()).unwrap();
        assert!(
            solution.is_some_and(|found| puzzle.is_solution(&found)),
            "{army}"
        );
    }
}

#[test]
fn one_solution_is_the_same_on_any_number_of_threads() {
    for (side, army) in [(17, "46N"), (16, "6Q+3R+6N")] {
        let puzzle = cover(side, army.parse().unwrap(), Rules::default());
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap();
            pool.install(|| puzzle.solve(&Watch::new()).unwrap().unwrap())
        });
        assert_eq!(one, three, "{army}");
    }
}

#[test]
fn the_fewest_kings_rooks_and_bishops_are_proved_on_the_largest_board() {
    // A king covers at most one of the 11 × 11 squares that lie three apart.
    for (kind, pieces) in [(Kind::King, 121), (Kind::Rook, 32), (Kind::Bishop, 32)] {
        let fewest = fewest(kind, 32, Rules::default());
        assert_eq!(fewest.map(|fewest| fewest.value), Some(pieces), "{kind:?}");
    }
}

#[test]
fn a_stopped_search_for_the_fewest_has_a_cover_and_true_bounds() {
    // OEIS A006075 and A075458.
    for (kind, fewest) in [(Kind::Knight, 68), (Kind::Queen, 11)] {
        let puzzle = cover(21, Army::new(), Rules::default());
        let Err(piece_cover::OptimumError::Stopped(stopped)) = puzzle.fewest(kind, &stopping_at(3))
        else {
            panic!("the search was not stopped")
        };
        let best = stopped.best.unwrap();
        assert!(check(&best, puzzle.rules()).uncovered.is_empty());
        assert_eq!(stopped.upper_bound, Some(best.pieces().len()));
        assert!((stopped.lower_bound.unwrap()..=best.pieces().len()).contains(&fewest));
    }
}

#[test]
fn the_best_is_found_by_chance_where_it_is_a_cover() {
    let puzzle = cover(21, "68N".parse().unwrap(), Rules::default());
    let best = puzzle.best(&Watch::new()).unwrap().unwrap();
    assert!(best.value == 21 * 21 && puzzle.is_solution(&best.position));
}

#[test]
fn a_stopped_search_for_the_best_has_a_position_and_its_bounds() {
    let puzzle = cover(20, "6Q".parse().unwrap(), Rules::default());
    let stopped = puzzle.best(&stopping_at(3)).unwrap_err();
    let best = stopped.best.unwrap();
    assert_eq!(best.pieces().len(), 6);
    assert_eq!(
        stopped.lower_bound,
        Some(check(&best, puzzle.rules()).covered)
    );
    assert!(stopped.lower_bound < stopped.upper_bound);
}
