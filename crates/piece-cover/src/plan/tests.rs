//! Portfolios against the slow enumerator, and searches that are stopped against those that are not.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use proptest::prelude::*;
use puzzle_board::{Kind, Size};
use puzzle_watch::Watch;

use super::gap::Gap;
use super::optimum::{ALWAYS, regions};
use super::portfolio::{self, Method, Turn};
use super::progress::OptimumProgress;
use super::{regions::Regions, turns};
use crate::engines::{backtrack, linear::Linear, local_search};
use crate::model::answer::Optimum;
use crate::model::army::Army;
use crate::model::feature::Feature;
use crate::model::goal::{Goal, Objective};
use crate::model::puzzle::{Opponent, Puzzle};
use crate::model::rules::Rules;
use crate::questions::optimum::OptimumError;
use crate::slow::{self, WATCH};
use crate::tables::rows::Rows;

/// The progress as it comes back from a file.
fn stored(progress: &OptimumProgress) -> OptimumProgress {
    #[cfg(feature = "serde")]
    assert_eq!(
        &serde_json::from_value::<OptimumProgress>(serde_json::json!(progress)).unwrap(),
        progress
    );
    progress.clone()
}

fn stopping_after(polls: u64) -> Watch {
    let polled = AtomicU64::new(0);
    // With so little memory, no sweep ends the long searches.
    (Watch::new().with_memory(1)).until(move || polled.fetch_add(1, Relaxed) >= polls)
}

fn is_midway(progress: &OptimumProgress) -> bool {
    progress.parts().is_some_and(|(done, _)| done > 0)
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    pool.build().unwrap().install(work)
}

/// Stops the search again and again, first after so many `polls`, and checks each save and the
/// answer against a search that was not stopped. Every other run is as if killed: it leaves only one
/// of its saves, from within a refutation if it can. Gives the progress that each run began with.
fn in_many_runs(puzzle: &Puzzle, goal: Goal, mut polls: u64) -> Vec<OptimumProgress> {
    let expected = Puzzle::optimum(&Objective::new(puzzle, goal), &WATCH).unwrap();
    let value = expected.as_ref().map(|optimum| optimum.value);
    let mut starts = vec![OptimumProgress::new(puzzle, goal).unwrap()];
    loop {
        let mut saves = vec![starts[starts.len() - 1].clone()];
        let (mut progress, watch) = (stored(&saves[0]), stopping_after(polls));
        let found = puzzle.resume_optimum(&mut progress, &watch, |now| saves.push(now.clone()));
        for (earlier, later) in saves.iter().zip(&saves[1..]) {
            let ends = |progress: &OptimumProgress| {
                let upper = progress.upper_bound().unwrap_or(usize::MAX);
                (progress.lower_bound().unwrap_or(0), upper)
            };
            let ((was_least, was_most), (least, most)) = (ends(earlier), ends(later));
            let holds = |value| [was_least, least, value, most, was_most].is_sorted();
            assert!(value.is_none_or(holds), "{earlier:?} {later:?}");
        }
        match found {
            Ok(found) => {
                assert!(progress.is_finished());
                let again =
                    puzzle.resume_optimum(&mut stored(&progress), &stopping_after(0), |_| {});
                assert_eq!(again.unwrap(), found);
                assert!((found.iter()).all(|found| found.puzzle.is_solution(&found.position)));
                let essence = |optimum: Optimum| (optimum.value, optimum.puzzle);
                assert_eq!(found.map(essence), expected.map(essence));
                return starts;
            }
            Err(OptimumError::Stopped(_)) if starts.len() % 2 == 0 => starts.push(progress),
            Err(OptimumError::Stopped(_)) => {
                if saves.iter().any(is_midway) {
                    saves.retain(is_midway);
                }
                starts.push(saves.swap_remove(polls as usize % saves.len()));
            }
            Err(fault) => panic!("{fault}: {progress:?}"),
        }
        polls += polls / 3 + 1;
    }
}

/// Searches that have refutations of many parts, and one that falls into regions.
fn long_searches() -> [(Puzzle, Goal); 6] {
    let square = |side| Size::new(side, side).unwrap();
    let cover = |side, army, rules| Puzzle::cover(square(side), army, rules).unwrap();
    let (plain, guarded) = (Rules::default(), Rules::default().guarded(true));
    let of = |army| slow::army(army);
    let two_sides = Puzzle::place(square(6), Army::new()).unwrap();
    let knights = Goal::Fewest(Kind::Knight);
    [
        (cover(8, Army::new(), plain), knights),
        (cover(7, of("R"), plain), Goal::Fewest(Kind::Bishop)),
        (cover(8, of("2Q+2N"), plain), Goal::Best),
        (cover(6, of("2Q+2N"), plain), Goal::Worst),
        (
            two_sides.against(Opponent::Same).unwrap(),
            Goal::Most(Kind::Queen),
        ),
        (cover(13, Army::new(), guarded), knights),
    ]
}

#[test]
fn a_long_search_resumes_within_its_refutations_and_regions() {
    let mut starts = Vec::new();
    for (puzzle, goal) in long_searches() {
        starts.extend(in_many_runs(&puzzle, goal, 64));
    }
    assert!(starts.iter().any(|start| !start.regions.is_empty()));
    let midway = Vec::from_iter(starts.into_iter().filter(is_midway));
    assert!(midway.iter().any(|start| start.goal().maximises()));
    assert!(midway.iter().any(|start| start.best().is_some()));
}

#[test]
fn a_saved_search_takes_the_same_course_on_any_threads() {
    for (puzzle, goal) in long_searches() {
        let course = || {
            let mut course = Vec::new();
            let mut progress = OptimumProgress::new(&puzzle, goal).unwrap();
            let note = |now: &OptimumProgress| course.push((now.bound, now.best().cloned()));
            (puzzle.resume_optimum(&mut progress, &stopping_after(u64::MAX), note)).unwrap();
            course.dedup();
            course
        };
        assert_eq!(on_threads(1, course), on_threads(5, course));
    }
}

proptest! {
    #![proptest_config(slow::seeded(2000))]

    #[test]
    fn a_search_that_is_stopped_and_resumed_finds_the_same_optimum(
        objective in slow::objectives(),
        polls in 0..40u64,
    ) {
        in_many_runs(&objective.puzzle, objective.goal, polls);
    }

    #[test]
    fn any_order_and_length_of_turns_finds_the_optimum_of_the_slow_enumerator(
        objective in slow::objectives(),
        order in Just(Vec::from_iter(0..6usize)).prop_shuffle(),
        lengths in prop::collection::vec(0..22u32, 0..12),
    ) {
        let mut all = [
            Method(Feature::ALL, ALWAYS, turns::search),
            Method(backtrack::SUPPORTS, ALWAYS, turns::gains),
            Method(local_search::SUPPORTS, ALWAYS, turns::local),
            Method(Linear::SUPPORTS, ALWAYS, turns::linear),
            Method(Rows::SUPPORTS, ALWAYS, turns::sweep),
            Method(Regions::SUPPORTS, ALWAYS, regions),
        ].map(Some);
        let methods = order.iter().filter_map(|&nth| all[nth].take()).collect();
        let lengths = lengths.into_iter().chain(18..).map(|bits| 1 << bits);
        let rounds = (0..).zip(lengths).map(|(round, length)| Turn { round, length });
        let mut gap = Gap::new(&objective, OptimumProgress::unnamed(&objective));
        portfolio::run((&objective.typical(), &mut gap), methods, rounds, &WATCH);
        let found = gap.progress.answer(&objective, &WATCH).unwrap();
        prop_assert!(found.iter().all(|found| found.puzzle.is_solution(&found.position)));
        let expected = slow::optimum(&objective, |posed| !slow::solutions(posed).is_empty());
        let planned = Puzzle::optimum(&objective, &WATCH).unwrap();
        prop_assert_eq!([found, planned].map(|found| found.map(|found| found.value)), [expected; 2]);
    }

    #[test]
    fn regions_need_as_few_pieces_apart_as_together(
        puzzle in slow::puzzles().prop_filter("a cover", |puzzle| puzzle.misses() == 0),
        kind in slow::kinds(),
    ) {
        if let Ok(objective) = Objective::checked(&puzzle.with_army(Army::new()).unwrap(), Goal::Fewest(kind)) {
            let mut gap = Gap::new(&objective, OptimumProgress::unnamed(&objective));
            let methods = vec![Method(Regions::SUPPORTS, ALWAYS, regions), Method(backtrack::SUPPORTS, ALWAYS, turns::search)];
            portfolio::run((&objective.typical(), &mut gap), methods, portfolio::rounds(0), &WATCH);
            let apart = gap.progress.answer(&objective, &WATCH).unwrap();
            prop_assert!(apart.iter().all(|found| found.puzzle.is_solution(&found.position)));
            let together = slow::optimum(&objective, |posed| posed.solve(&WATCH).unwrap().is_some());
            prop_assert_eq!(apart.map(|found| found.value), together);
        }
    }
}
