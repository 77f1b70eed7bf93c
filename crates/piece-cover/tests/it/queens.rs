//! Queens against the published tables, as far as those are quick to compute.

use std::ops::ControlFlow;
use std::sync::mpsc;

use piece_cover::{Army, Kind, Puzzle, Rules, Shard, Size, Tally, Watch};

use crate::published::{assert_published, counted, term};

#[test]
fn the_fewest_queens() {
    for n in (1..=14).chain(16..=19) {
        let (queens, count) = counted(Kind::Queen, n, Rules::default());
        assert_eq!(Some(queens), term("A075458", n), "A075458({n})");
        assert_published(count, ["A002564", "A002563"], n);
    }
}

#[test]
fn the_fewest_peaceful_queens() {
    for n in (1..=14).chain(16..=18) {
        let (queens, count) = counted(Kind::Queen, n, Rules::default().peaceful(true));
        assert_eq!(Some(queens), term("A075324", n), "A075324({n})");
        assert_published(count, ["A002568", "A002567"], n);
    }
}

#[test]
fn the_fewest_guarded_queens() {
    for n in 1..=11 {
        let (_, count) = counted(Kind::Queen, n, Rules::default().guarded(true));
        assert_published(count, ["A002566", "A002565"], n);
    }
}

fn placing(n: usize) -> Puzzle {
    Puzzle::place(Size::new(n, n).unwrap(), Army::new().with(n, Kind::Queen)).unwrap()
}

#[test]
fn n_queens() {
    for n in 1..=15 {
        let count = placing(n).count(&Watch::new()).unwrap();
        assert_published(count, ["A000170", "A002562"], n);
    }
}

#[test]
fn n_queens_can_be_placed_on_every_board_but_two() {
    for n in (1..=70).chain([128, 129, Size::LIMIT]) {
        let puzzle = placing(n);
        let solution = puzzle.solve(&Watch::new()).unwrap();
        let is_solution = solution.map(|position| puzzle.is_solution(&position));
        assert_eq!(
            is_solution,
            (n != 2 && n != 3).then_some(true),
            "{n} queens"
        );
    }
}

/// A puzzle for each of the two searches for queens, the search's name, its sequences and its side.
fn long_runs() -> [(Puzzle, &'static str, [&'static str; 2], usize); 2] {
    let army = Army::new().with(7, Kind::Queen);
    let cover = Puzzle::cover(Size::new(13, 13).unwrap(), army, Rules::default());
    [
        (cover.unwrap(), "queens/", ["A002564", "A002563"], 13),
        (placing(11), "n-queens/", ["A000170", "A002562"], 11),
    ]
}

#[test]
fn shards_add_up_and_list_what_they_count() {
    for (puzzle, search, sequences, n) in long_runs() {
        let tallies = [1, 2, 3].map(|index| {
            let (shard, watch) = (Shard::new(index, 3).unwrap(), Watch::new());
            let mut tally = Tally::new(shard);
            puzzle.resume(&mut tally, &watch, |_| {}).unwrap();
            assert!(
                tally.ledger.division.starts_with(search),
                "{}",
                tally.ledger.division
            );
            let mut listed = 0;
            let list = puzzle.solutions_in(shard, &watch, |_| {
                listed += 1;
                ControlFlow::Continue(())
            });
            list.unwrap();
            assert_eq!(tally.count.solutions, listed, "{search} {shard}");
            assert_ne!(listed, 0, "{search} {shard}");
            tally
        });
        assert_published(Tally::merge(&tallies).unwrap(), sequences, n);
    }
}

#[test]
fn a_count_that_is_stopped_again_and_again_is_exact_and_reports_its_parts() {
    for (puzzle, _, sequences, n) in long_runs() {
        let mut tally = Tally::new(Shard::WHOLE);
        let mut runs = 0;
        while tally.finished().is_none() {
            let (send, reports) = mpsc::channel();
            let watch = Watch::new().reporting(move |progress| {
                send.send((progress.done, progress.total)).unwrap();
            });
            let before = tally.ledger.done();
            let stop = |so_far: &Tally| {
                if so_far.ledger.done() > before + so_far.ledger.parts / 5 {
                    watch.stop();
                }
            };
            puzzle.resume(&mut tally, &watch, stop).unwrap();
            let progress = (tally.ledger.done() as u64, Some(tally.ledger.parts as u64));
            assert_eq!(reports.try_iter().last(), Some(progress));
            runs += 1;
        }
        assert!(runs > 1);
        assert_published(tally.count, sequences, n);
    }
}
