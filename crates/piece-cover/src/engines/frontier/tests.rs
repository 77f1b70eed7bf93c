//! The sweeps against the slow enumerator, and against published counts.

use std::sync::atomic::AtomicU64;

use proptest::prelude::*;
use puzzle_board::{Kind, Position, Size, Topology};

use super::{Frontier, Halt, Limits, Way};
use crate::model::answer::Count;
use crate::model::army::Army;
use crate::model::goal::Goal;
use crate::model::puzzle::Puzzle;
use crate::model::rules::Rules;
use crate::slow::{self, WATCH};

fn limits() -> Limits<'static> {
    static SPENT: AtomicU64 = AtomicU64::new(0);
    Limits::of(&WATCH, &SPENT)
}

fn by_squares(puzzle: &Puzzle) -> Option<Frontier> {
    Frontier::new(puzzle, false, &WATCH)
}

fn count(puzzle: &Puzzle) -> Count {
    let plan = Frontier::for_count(puzzle, &WATCH).unwrap();
    plan.count(limits()).unwrap()
}

/// The count by each way that takes `puzzle`.
fn counts(puzzle: &Puzzle) -> Vec<Count> {
    let mut plans = vec![by_squares(puzzle), Frontier::new(puzzle, true, &WATCH)];
    if let (None, [troop]) = (puzzle.any(), puzzle.troops()) {
        for extreme in [Goal::Fewest, Goal::Most].map(|goal| Some(goal(troop.piece.kind))) {
            plans.push(by_squares(puzzle).map(|plan| Frontier { extreme, ..plan }));
        }
    }
    Vec::from_iter((plans.iter().flatten()).map(|plan| plan.count(limits()).unwrap()))
}

fn is_taken(puzzle: &Puzzle) -> bool {
    by_squares(puzzle).is_some_and(|plan| plan.work() < crate::base::Work::MAX)
}

fn leapers() -> impl Strategy<Value = Kind> {
    slow::kinds().prop_filter("a leaper", |kind| !kind.moves().rides())
}

/// Puzzles in which any number of one of `types` joins an army, which is often empty.
fn open_puzzles(kinds: impl Strategy<Value = Kind>) -> impl Strategy<Value = Puzzle> {
    (slow::any_puzzles(), kinds, any::<bool>()).prop_filter_map(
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
    #![proptest_config(slow::seeded(800))]

    #[test]
    fn any_army_is_counted(puzzle in slow::any_puzzles().prop_filter("taken", is_taken)) {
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
        let (plan, of) = (by_squares(&puzzle).unwrap(), puzzle.any().unwrap());
        for (goal, size) in [(Goal::Fewest(of), sizes.clone().next()), (Goal::Most(of), sizes.next_back())] {
            match plan.optimum(goal, Limits { trial: 0, ..limits() }) {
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
                let by_lines = Frontier::new(&puzzle, true, &WATCH).unwrap();
                assert!(matches!(by_lines.way, Way::Lines(_)), "{puzzle:?}");
                let counts = counts(&puzzle);
                assert_eq!(counts[0], counts[1], "{puzzle:?}");
            }
        }
    }
}

#[test]
fn a_narrow_board_is_swept_along_its_length_with_values_of_many_limbs() {
    let [tall, wide] = [(32, 3), (3, 32)].map(|(ranks, files)| {
        let puzzle = any_of(cover(board(ranks, files), "0Q"), Kind::Knight);
        assert!(by_squares(&puzzle).unwrap().work() < 10_000_000);
        count(&puzzle)
    });
    assert_eq!(tall, wide);
    // With one target in a corner, all sets of kings do but those with none of the four around it.
    let corner = Size::new(1, 1).unwrap().squares();
    let puzzle = cover(board(20, 20), "0Q").targeting(corner).unwrap();
    let puzzle = any_of(puzzle, Kind::King);
    assert_eq!(
        count(&puzzle).solutions.0,
        num_bigint::BigUint::from(15u8) << 396
    );
}

#[test]
fn a_count_that_cannot_fit_says_what_it_needs() {
    for (side, memory) in [(8, 1_000_000), (12, 100_000_000), (32, 2_000_000_000)] {
        let plan = by_squares(&any_of(cover(board(side, side), "0Q"), Kind::Knight)).unwrap();
        let halt = plan.count(Limits { memory, ..limits() });
        assert!(matches!(halt, Err(Halt::Memory(bytes)) if bytes > memory as f64));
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
            let (puzzle, goal) = (any_of(puzzle, kind), Goal::Fewest(kind));
            let (plan, mut limits) = (by_squares(&puzzle).unwrap(), limits());
            limits.trial = 1_000_000;
            let found = plan.optimum(goal, limits);
            let sized = puzzle.of_size(fewest).unwrap();
            assert!(sized.is_solution(&found.unwrap().unwrap()), "{sized:?}");

            // The sweep alone, with no slack to spare and with some.
            let Way::Squares(squares) = &plan.way else {
                unreachable!()
            };
            for most in [fewest, fewest + 1] {
                let mut totals = plan.totals.seeking(goal, 0..=most);
                totals.up_to = sized.symmetries().elements().to_vec();
                let found = squares.extreme(&totals, limits);
                assert_eq!(found.unwrap().unwrap().len(), fewest, "{sized:?}");
            }
        }
    }
}
