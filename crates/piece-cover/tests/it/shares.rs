//! Work that is shared among threads and shards, or stopped and resumed.

use std::collections::BTreeSet;
use std::ops::ControlFlow::{Break, Continue};

use piece_cover::{
    Count, MergeError, Position, Puzzle, ResumeError, Rules, Shard, Size, Tally, Watch,
};

/// A puzzle for each engine, with its count.
fn puzzles() -> [(Puzzle, Count); 5] {
    let size = |n| Size::new(n, n).unwrap();
    let cover = |army: &str, n| Puzzle::cover(size(n), army.parse().unwrap(), Rules::default());
    let place = |army: &str, n| Puzzle::place(size(n), army.parse().unwrap());
    [
        (cover("4Q+B", 8), Count::new(388u32, 49u32)),
        (cover("5Q", 9), Count::new(114u32, 21u32)),
        (cover("21N", 11), Count::new(800u32, 100u32)),
        (place("9Q", 9), Count::new(352u32, 46u32)),
        (place("2R+4N", 4), Count::new(8u32, 2u32)),
    ]
    .map(|(puzzle, count)| (puzzle.unwrap(), count))
}

fn shards(of: usize) -> impl Iterator<Item = Shard> {
    (1..=of).map(move |index| Shard::new(index, of).unwrap())
}

fn finished(puzzle: &Puzzle, shard: Shard) -> Tally {
    let mut tally = Tally::new(shard);
    puzzle.resume(&mut tally, &Watch::new(), |_| {}).unwrap();
    tally
}

/// The tally of a run that is stopped after its first part.
fn stopped_early(puzzle: &Puzzle, shard: Shard) -> Tally {
    let (mut first, watch) = (None, Watch::new());
    let keep_first = |tally: &Tally| {
        first.get_or_insert_with(|| tally.clone());
        watch.stop();
    };
    (puzzle.resume(&mut Tally::new(shard), &watch, keep_first)).unwrap();
    first.unwrap()
}

fn listed(puzzle: &Puzzle, shard: Shard) -> Vec<Position> {
    let mut all = Vec::new();
    let keep = |position: &Position| {
        all.push(position.clone());
        Continue(())
    };
    puzzle.solutions_in(shard, &Watch::new(), keep).unwrap();
    all
}

#[test]
fn the_threads_change_neither_the_first_solution_nor_the_order_of_all() {
    for (puzzle, count) in puzzles() {
        let [one, seven] = [1, 7].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
            let answers = || (puzzle.solve(&Watch::new()), listed(&puzzle, Shard::WHOLE));
            pool.unwrap().install(answers)
        });
        assert_eq!(one, seven);
        assert_eq!(count.solutions, one.1.len() as u128);
    }
}

#[test]
fn shards_hold_every_solution_once() {
    for (puzzle, count) in puzzles() {
        let tallies: Vec<_> = shards(3).map(|shard| finished(&puzzle, shard)).collect();
        assert_eq!(Tally::merge(&tallies), Ok(count.clone()));

        let all: Vec<_> = shards(3).flat_map(|shard| listed(&puzzle, shard)).collect();
        assert!(all.iter().all(|position| puzzle.is_solution(position)));
        let distinct: BTreeSet<Vec<_>> = all.iter().map(|p| p.pieces().collect()).collect();
        assert_eq!(count.solutions, all.len() as u128);
        assert_eq!(count.solutions, distinct.len() as u128);
    }
}

#[test]
fn the_list_of_a_shard_has_the_tally_of_its_count() {
    let (shard, watch) = (Shard::new(2, 3).unwrap(), Watch::new());
    for (puzzle, _) in puzzles() {
        let list = |division, flow| puzzle.list_shard(shard, division, false, &watch, |_| flow);
        let listed = list(None, Continue(())).unwrap().unwrap();
        let mut counted = Tally::divided(shard, &listed.ledger.division);
        puzzle.resume(&mut counted, &watch, |_| {}).unwrap();
        assert_eq!(listed, counted);
        assert_eq!(
            list(Some(&counted.ledger.division), Continue(())),
            Ok(Some(listed))
        );
        assert_eq!(
            list(None, Break(())).unwrap().is_none(),
            counted.count.classes.bits() > 0
        );
    }
}

#[test]
fn a_stopped_count_resumes() {
    for (puzzle, count) in puzzles() {
        let mut tally = stopped_early(&puzzle, Shard::WHOLE);
        puzzle.resume(&mut tally, &Watch::new(), |_| {}).unwrap();
        assert_eq!(tally.finished(), Some(count));
    }
}

#[test]
fn a_foreign_or_damaged_tally_is_refused_and_left_as_it_was() {
    let [(puzzle, _), (other, _), ..] = puzzles();
    let sound = stopped_early(&puzzle, Shard::WHOLE);
    let refusal = |puzzle: &Puzzle, damage: fn(&mut Tally)| {
        let mut tally = sound.clone();
        damage(&mut tally);
        let before = tally.clone();
        let error = puzzle.resume(&mut tally, &Watch::new(), |_| {});
        assert_eq!(tally, before);
        error.unwrap_err()
    };
    assert_eq!(refusal(&other, |_| {}), ResumeError::OtherPuzzle);
    assert_eq!(
        refusal(&puzzle, |tally| tally.ledger.division = "later/9".into()),
        ResumeError::OtherDivision("later/9".into())
    );
    let damages: [fn(&mut Tally); 6] = [
        |tally| tally.ledger.parts += 1,
        |tally| tally.ledger.begun = tally.ledger.parts + 1,
        |tally| tally.ledger.unfinished = vec![0, 0],
        |tally| tally.ledger.unfinished = vec![tally.ledger.begun],
        |tally| tally.count = Count::new(9u32, 1u32),
        |tally| tally.count = Count::new(1u32, 2u32),
    ];
    for damage in damages {
        assert_eq!(refusal(&puzzle, damage), ResumeError::Damaged);
    }
}

#[test]
fn merging_names_the_tally_at_fault() {
    let [(puzzle, _), (other, _), ..] = puzzles();
    let [one, two] = [1, 2].map(|index| Shard::new(index, 2).unwrap());
    let fault = |second: Tally| Tally::merge(&[finished(&puzzle, one), second]).unwrap_err();

    assert_eq!(Tally::merge(&[]), Err(MergeError::Empty));
    assert_eq!(
        Tally::merge(&[finished(&puzzle, one)]),
        Err(MergeError::Missing(vec![two]))
    );
    assert_eq!(fault(finished(&puzzle, one)), MergeError::Repeated(0, 1));
    assert_eq!(fault(finished(&other, two)), MergeError::Foreign(1));
    let of_three = Shard::new(2, 3).unwrap();
    assert_eq!(fault(finished(&puzzle, of_three)), MergeError::Foreign(1));
    assert_eq!(
        fault(stopped_early(&puzzle, two)),
        MergeError::Unfinished(1)
    );
    let mut damaged = finished(&puzzle, two);
    damaged.count.classes = 0u32.into();
    assert_eq!(fault(damaged), MergeError::Damaged(1));
}

#[test]
fn what_a_stored_tally_holds_never_changes() {
    let [(puzzle, _), ..] = puzzles();
    let tally = finished(&puzzle, "2/5".parse().unwrap());
    assert_eq!(tally.shard.to_string(), "2/5");
    assert_eq!(tally.puzzle, "b5be675b202751a8");
}

#[test]
fn parts_that_were_left_unfinished_are_done_on_resuming() {
    let [(puzzle, count), ..] = puzzles();
    let mut tally = stopped_early(&puzzle, Shard::WHOLE);
    // As if three more threads had each just begun a part.
    tally
        .ledger
        .unfinished
        .extend(tally.ledger.begun..tally.ledger.begun + 3);
    tally.ledger.begun += 3;
    puzzle.resume(&mut tally, &Watch::new(), |_| {}).unwrap();
    assert_eq!(tally.finished(), Some(count));
}
