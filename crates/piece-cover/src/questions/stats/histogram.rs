//! Every placement, by the number of squares that it controls.
//!
//! The army is split into a *head* and a *tail*. The general search gives one placement of the head
//! for each class, and every way to add the tail to it counts for the whole class. The tail is the
//! least numerous troop. In an army of one type it is a single piece, so that each placement is met
//! once for each of its pieces, and the totals are divided by their number. An army that fills
//! half of the board or more has more heads than placements, so it has no tail.

use std::collections::BTreeMap;

use puzzle_board::with_words;
use puzzle_watch::Watch;

use super::tails::{Tails, ThreadTotals};
use crate::engines::Need;
use crate::model::answer::Stopped;
use crate::model::puzzle::Puzzle;
use crate::model::symmetry::Group;
use crate::model::troop::Placed;
use crate::run::choice::{Grain, backtracking};
use crate::run::parts;
use crate::tables::cpu::{Avx2, dispatch};
use crate::tables::puzzle::ProblemTables;

pub(crate) fn of(
    puzzle: &Puzzle,
    watch: &Watch,
    avx2: Option<Avx2>,
) -> Result<BTreeMap<usize, u128>, Stopped> {
    if puzzle.with_misses(usize::MAX).obstacle().is_some() {
        return Ok(BTreeMap::new());
    }
    let Some((tail, troop)) = puzzle
        .numbered_troops()
        .min_by_key(|(_, troop)| troop.count)
    else {
        let verdict = puzzle.check(puzzle.given());
        let is_allowed = verdict.breaches.is_empty();
        return Ok(BTreeMap::from_iter(
            is_allowed.then_some((verdict.covered, 1)),
        ));
    };
    let (tail_len, times_met) = match puzzle.troops().len() {
        1 if 2 * troop.count > puzzle.free_squares().count() => (0, 1),
        1 => (1, troop.count),
        _ => (troop.count, 1),
    };
    let symmetries = puzzle.symmetries();
    let keep_the_tail = symmetries
        .elements()
        .iter()
        .filter(|map| !map.exchanges_sides());
    let heads = backtracking(
        &puzzle.partial(tail, troop.count - tail_len),
        &Group::new(keep_the_tail.copied()),
        Grain::Threads.parts(Need::Each),
        avx2,
    );

    let totals: Vec<_> = with_words!(puzzle.size(), W => {
        let tails = Tails::new(ProblemTables::<W>::new(puzzle), (tail, tail_len), watch);
        let add = |totals: &mut _, head: &[Placed], size| {
            dispatch!(avx2, tails.add_to(head, size as u64, totals))
        };
        let threads = parts::fold(&*heads, "tallying placements", watch, ThreadTotals::default, add)?;
        threads.into_iter().map(ThreadTotals::into_totals).collect()
    });
    let total = |uncovered: usize| {
        totals
            .iter()
            .map(|totals| u128::from(totals[uncovered]))
            .sum::<u128>()
    };
    let area = puzzle.area();
    let bar = |uncovered| (area - uncovered, total(uncovered) / times_met as u128);
    Ok((0..=area)
        .map(bar)
        .filter(|&(_, placements)| placements > 0)
        .collect())
}
