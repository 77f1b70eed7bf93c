//! The sweeps against the slow enumerator, and against published counts.

use proptest::prelude::*;
use puzzle_board::{Kind, Position, Size, Topology};
use puzzle_watch::Watch;

use super::{Extreme, Frontier, Halt, Method, Patience};
use crate::model::answer::Count;
use crate::model::army::Army;
use crate::model::puzzle::Puzzle;
use crate::model::rules::Rules;
use crate::slow;

/// The count by each way that takes `puzzle`.
fn counts(puzzle: &Puzzle) -> Vec<Count> {
    let plans = [false, true].map(|lines| Frontier::plain(puzzle, lines));
    let mut plans = Vec::from_iter(plans.into_iter().flatten());
    if puzzle.any().is_none() && puzzle.troops().len() == 1 {
        for extreme in [Extreme::Fewest, Extreme::Most].map(Some) {
            plans.extend(Frontier::plain(puzzle, false).map(|plan| Frontier { extreme, ..plan }));
        }
    }
    let count = |plan: &Frontier<'_>| plan.count(&Watch::new()).unwrap();
    plans.iter().map(count).collect()
}

fn is_taken(puzzle: &Puzzle) -> bool {
    Frontier::new(puzzle).is_some()
}

fn leapers() -> impl Strategy<Value = Kind> {
    slow::kinds().prop_filter("a leaper", |kind| !kind.moves().rides())
}

/// Problems in which any number of one of `types` joins an army, which is often empty.
fn open_puzzles(types: impl Strategy<Value = Kind>) -> impl Strategy<Value = Puzzle> {
    (slow::puzzles(), types, any::<bool>()).prop_filter_map(
        "too large, or not taken",
        |(puzzle, kind, keeps_army)| {
            let puzzle = if keeps_army {
                puzzle
            } else {
                puzzle.with_army(Army::new()).ok()?
            };
            let puzzle = puzzle.with_any(kind).ok()?;
            let is_small = puzzle.free_squares().count() <= if keeps_army { 7 } else { 10 };
            (is_small && is_taken(&puzzle)).then_some(puzzle)
        },
    )
}

proptest! {
    #![proptest_config(slow::seeded(400))]

    #[test]
    fn any_army_is_counted(puzzle in slow::puzzles().prop_filter("taken", is_taken)) {
        let expected = slow::count(&puzzle, &slow::solutions(&puzzle));
        for count in counts(&puzzle) {
            prop_assert_eq!(&count, &expected);
        }
    }

    #[test]
    fn leapers_block_given_riders(
        (given, rules) in (slow::wider_boards(), slow::rules()),
        (rider, at) in (prop::sample::select(vec![Kind::Queen, Kind::Rook, Kind::Bishop]), 0..9usize),
        (leaper, pieces, misses) in (leapers(), 1..3usize, 0..3usize),
    ) {
        let square = given.board().squares().nth(at);
        let with_rider = given.clone().with_pieces(square.map(|at| (at, rider.white())));
        let posed = Puzzle::cover(with_rider.unwrap_or(given), Army::new().with(pieces, leaper), rules);
        if let Ok(puzzle) = posed.map(|puzzle| puzzle.with_misses(misses)) {
            let expected = slow::count(&puzzle, &slow::solutions(&puzzle));
            let counts = counts(&puzzle);
            prop_assert!(!counts.is_empty() && counts.iter().all(|count| *count == expected));
        }
    }

    #[test]
    fn any_number_is_counted_by_size_and_has_its_ends_found(
        puzzle in open_puzzles(prop_oneof![
            2 => slow::kinds(),
            1 => prop::sample::select(vec![Kind::Rook, Kind::Bishop]).prop_map(Kind::from),
        ]),
    ) {
        let by_size = puzzle.clone().by_size();
        let expected = slow::count_of_all_sizes(&by_size);
        for count in counts(&by_size) {
            prop_assert_eq!(&count, &expected);
        }
        for count in counts(&puzzle) {
            prop_assert_eq!(count, Count::new(expected.solutions.clone(), expected.classes.clone()));
        }
        let mut sizes = expected.by_size.keys().copied();
        for (extreme, size) in [(Extreme::Fewest, sizes.clone().next()), (Extreme::Most, sizes.next_back())] {
            let patience = Patience { trial: 0.0, ..Patience::ENDLESS };
            match Frontier::optimum(&puzzle, extreme, patience, &Watch::new()) {
                Ok(Some(found)) => prop_assert!(puzzle.of_size(size.unwrap()).unwrap().is_solution(&found)),
                Ok(None) => prop_assert_eq!(size, None),
                Err(_) => prop_assert!(puzzle.pieces() > 0 || puzzle.of_size(1).is_none()),
            }
        }
    }
}

fn board(ranks: usize, files: usize) -> Position {
    Size::new(ranks, files).unwrap().into()
}

fn cover(given: Position, army: &str) -> Puzzle {
    Puzzle::cover(given, slow::army(army), Rules::default()).unwrap()
}

fn place(given: Position, army: &str) -> Puzzle {
    Puzzle::place(given, slow::army(army)).unwrap()
}

fn any_of(puzzle: Puzzle, kind: Kind) -> Puzzle {
    puzzle.with_any(kind).unwrap()
}

#[test]
fn lines_and_squares_agree_on_boards_too_large_to_list() {
    let plain = Rules::default();
    for topology in [Topology::Flat, Topology::Cylinder, Topology::Torus] {
        for (kind, ranks, files) in [
            (Kind::Rook, 5, 5),
            (Kind::Bishop, 6, 6),
            (Kind::Bishop, 4, 7),
        ] {
            let given = board(ranks, files).wrapped(topology);
            let covers = [plain, plain.peaceful(true), plain.guarded(true)]
                .map(|rules| Puzzle::cover(given.clone(), Army::new(), rules).unwrap());
            for puzzle in covers.into_iter().chain([place(given, "0Q")]) {
                let puzzle = any_of(puzzle, kind).by_size();
                let by_lines = Frontier::plain(&puzzle, true).unwrap();
                assert!(matches!(by_lines.method, Method::Lines(_)), "{puzzle:?}");
                let counts = counts(&puzzle);
                assert_eq!(counts[0], counts[1], "{puzzle:?}");
            }
        }
    }
}

/// The terms are from the OEIS.
#[test]
fn published_counts_of_many_limbs_are_reproduced() {
    let (none, torus) = ("0Q", board(8, 8).wrapped(Topology::Torus));
    for (sequence, puzzle, solutions) in [
        (
            "A133791",
            any_of(cover(board(9, 9), none), Kind::King),
            "1422756868491071266637985",
        ),
        (
            "A063443",
            any_of(place(board(16, 16), none), Kind::King),
            "44222017282082621251230960522832336",
        ),
        (
            "A067958",
            any_of(place(torus, none), Kind::King),
            "157763829",
        ),
        (
            "A287071",
            any_of(cover(board(6, 6), none), Kind::Knight),
            "20887111133",
        ),
        ("A347554", cover(board(13, 13), "25K"), "2722291223553"),
        ("A201540", place(board(9, 9), "9N"), "19206532478"),
        (
            "A182333",
            cover(board(23, 23), "23B"),
            "2729844680048640000",
        ),
        (
            "A002465",
            place(board(17, 17), "17B"),
            "2584158975023147147264",
        ),
        (
            "A287065",
            any_of(cover(board(12, 12), none), Kind::Rook),
            "22300364428188338185156192161829091442585827",
        ),
    ] {
        let count = Frontier::new(&puzzle).unwrap().count(&Watch::new());
        assert_eq!(
            count.unwrap().solutions.to_string(),
            solutions,
            "{sequence}"
        );
    }
}

#[test]
fn a_narrow_board_is_swept_along_its_length_with_values_of_many_limbs() {
    let [tall, wide] = [(32, 3), (3, 32)].map(|(ranks, files)| {
        let puzzle = any_of(cover(board(ranks, files), "0Q"), Kind::Knight);
        let plan = Frontier::new(&puzzle).unwrap();
        assert!(plan.milliseconds() < 10.0);
        plan.count(&Watch::new()).unwrap()
    });
    assert_eq!(tall, wide);
    // With one target in a corner, all sets of kings do but those with none of the four around it.
    let corner = Size::new(1, 1).unwrap().squares();
    let puzzle = cover(board(20, 20), "0Q").targeting(corner).unwrap();
    let puzzle = any_of(puzzle, Kind::King);
    let count = Frontier::new(&puzzle).unwrap().count(&Watch::new());
    assert_eq!(
        count.unwrap().solutions.0,
        num_bigint::BigUint::from(15u8) << 396
    );
}

#[test]
fn a_count_that_cannot_fit_says_what_it_needs() {
    for (side, megabytes) in [(8, 1), (12, 100), (32, 2000)] {
        let puzzle = any_of(cover(board(side, side), "0Q"), Kind::Knight).with_memory(megabytes);
        let halt = Frontier::new(&puzzle).unwrap().count(&Watch::new());
        assert!(matches!(halt, Err(Halt::Memory(bytes)) if bytes > puzzle.memory() as f64));
    }
}

#[test]
fn the_fewest_are_found_up_to_symmetry() {
    let guarded = Rules::default().guarded(true);
    // OEIS A006075, A302401 and A261752.
    for (kind, rules, fewest) in [
        (Kind::Knight, Rules::default(), [5, 8, 10, 12, 14]),
        (Kind::King, guarded, [5, 8, 9, 12, 15]),
        (Kind::Knight, guarded, [7, 8, 10, 14, 18]),
    ] {
        for (side, fewest) in (5..).zip(fewest) {
            let puzzle = Puzzle::cover(board(side, side), Army::new(), rules).unwrap();
            let (puzzle, watch) = (any_of(puzzle, kind), Watch::new());
            let patience = Patience {
                trial: 1.0,
                ..Patience::ENDLESS
            };
            let found = Frontier::optimum(&puzzle, Extreme::Fewest, patience, &watch);
            let sized = puzzle.of_size(fewest).unwrap();
            assert!(sized.is_solution(&found.unwrap().unwrap()), "{sized:?}");

            // The sweep alone, with no slack to spare and with some.
            let plan = Frontier::plain(&puzzle, false).unwrap();
            let Method::Squares(squares) = &plan.method else {
                unreachable!()
            };
            for most in [fewest, fewest + 1] {
                let mut aim = plan.aim.seeking(Extreme::Fewest, 0..=most);
                aim.up_to = sized.symmetries().elements().to_vec();
                let found = squares.extreme(&aim, plan.limits(patience, &watch));
                assert_eq!(found.unwrap().unwrap().len(), fewest, "{sized:?}");
            }
        }
    }
}
