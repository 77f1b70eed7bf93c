//! Counts and optima that no search could finish.

use piece_cover::{Army, Kind, Puzzle, Rules, Shard, Size, Tally, Watch};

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
