//! Counts and optima that no search could finish.

use piece_cover::{Army, Kind, Puzzle, Rules, Shard, Size, Tally, Watch};
use puzzle_board::{Position, Topology};

fn size(side: usize) -> Size {
    Size::new(side, side).unwrap()
}

fn place(army: &str, side: usize) -> Puzzle {
    Puzzle::place(size(side), army.parse().unwrap()).unwrap()
}

#[test]
fn shards_are_as_quick_as_the_whole() {
    // 20!, and OEIS A201513.
    for (puzzle, solutions) in [
        (place("20R", 20), (1..=20).product()),
        (place("11K", 11), 30_242_576_462_856),
    ] {
        let tallies = [1, 2, 3].map(|index| {
            let mut tally = Tally::new(Shard::new(index, 3).unwrap());
            puzzle.resume(&mut tally, &Watch::new(), |_| {}).unwrap();
            tally
        });
        let count = Tally::merge(&tallies).unwrap();
        assert_eq!(count.solutions, solutions);
        assert_eq!(puzzle.count(&Watch::new()), Ok(count));
    }
}

#[test]
fn a_count_past_128_bits_is_not_wrapped() {
    let (puzzle, watch) = (place("32B", 32), Watch::new());
    let count = puzzle.count(&watch).unwrap();
    assert!(count.solutions.bits() > 128);
    let mut tally = Tally::new(Shard::WHOLE);
    puzzle.resume(&mut tally, &watch, |_| {}).unwrap();
    assert_eq!(tally.finished(), Some(count));
}

#[test]
fn a_sweep_is_stopped_with_nothing_counted() {
    let knights = Puzzle::cover(size(9), Army::new(), Rules::default()).unwrap();
    let (knights, watch) = (knights.with_any(Kind::Knight).unwrap(), Watch::new());
    let stopper = watch.clone();
    let watch = watch.reporting(move |progress| {
        if progress.done > 3 {
            stopper.stop();
        }
    });
    let stopped = knights.count(&watch).unwrap_err();
    assert_eq!(
        (stopped.counted, stopped.needs_megabytes),
        (Some(Box::default()), None)
    );
}

#[test]
fn the_fewest_are_proved_in_regions_and_on_narrow_boards() {
    let guarded = Rules::default().guarded(true);
    // OEIS A261752, and HiGHS for the bishops.
    for (size, rules, kind, value) in [
        (size(15), guarded, Kind::Knight, 43),
        (size(20), guarded, Kind::Knight, 70),
        (
            Size::new(4, 32).unwrap(),
            Rules::default(),
            Kind::Bishop,
            24,
        ),
    ] {
        let puzzle = Puzzle::cover(size, Army::new(), rules).unwrap();
        let fewest = puzzle.fewest(kind, &Watch::new()).unwrap().unwrap();
        assert_eq!(fewest.value, value);
        assert!(fewest.puzzle.is_solution(&fewest.position));
    }
}

/// The terms are from the OEIS.
#[test]
fn published_counts_of_many_limbs_are_reproduced() {
    let army = |text: &str| text.parse::<Army>().unwrap();
    let cover = |side, text| Puzzle::cover(size(side), army(text), Rules::default()).unwrap();
    let place = |side, text| Puzzle::place(size(side), army(text)).unwrap();
    let any = |puzzle: Puzzle, kind: Kind| puzzle.with_any(kind).unwrap();
    let torus = Position::from(size(8)).wrapped(Topology::Torus);
    let torus = Puzzle::place(torus, Army::new()).unwrap();
    #[rustfmt::skip]
    let terms = [
        ("A133791", any(cover(9, "0Q"), Kind::King), "1422756868491071266637985"),
        ("A063443", any(place(16, "0Q"), Kind::King), "44222017282082621251230960522832336"),
        ("A067958", any(torus, Kind::King), "157763829"),
        ("A287071", any(cover(6, "0Q"), Kind::Knight), "20887111133"),
        ("A347554", cover(13, "25K"), "2722291223553"),
        ("A201540", place(9, "9N"), "19206532478"),
        ("A182333", cover(23, "23B"), "2729844680048640000"),
        ("A002465", place(17, "17B"), "2584158975023147147264"),
        ("A287065", any(cover(12, "0Q"), Kind::Rook), "22300364428188338185156192161829091442585827"),
    ];
    for (sequence, puzzle, term) in terms {
        let count = puzzle.count(&Watch::new()).unwrap();
        assert_eq!(count.solutions.to_string(), term, "{sequence}");
    }
}
