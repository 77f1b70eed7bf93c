//! Every placement, by the number of squares that it controls.
//!
//! The army is split into a *head* and a *tail*. The general search gives one placement of the head
//! for each class, and every way to add the tail to it counts for the whole class. The tail is the
//! least numerous troop. In an army of one type it is a single piece, so that each placement is met
//! once for each of its pieces, and the totals are divided by their number. An army that fills
//! half of the board or more has more heads than placements, so it has no tail. Under quotas and
//! on a wide board, each placement that keeps the rules is listed and judged.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use puzzle_board::with_words;
use puzzle_watch::Watch;

use super::tails::{Tails, ThreadTotals};
use crate::engines::{Need, backtrack};
use crate::model::answer::Stopped;
use crate::model::puzzle::Puzzle;
use crate::model::symmetry::Group;
use crate::model::troop::Placed;
use crate::plan::searches::{Grain, general};
use crate::run::parts;
use crate::tables::cpu::{Simd, dispatch};
use crate::tables::puzzle::PuzzleTables;

/// Fewer are tallied sooner than a part is set up and handed to a thread.
const PLACEMENTS_IN_A_PART: u32 = 400_000;

pub(crate) fn of(
    puzzle: &Puzzle,
    watch: &Watch,
    simd: Option<Simd>,
) -> Result<BTreeMap<usize, u128>, Stopped> {
    if puzzle.with_misses(usize::MAX).obstacle().is_some() {
        return Ok(BTreeMap::new());
    }
    if !puzzle.uses_only(backtrack::SUPPORTS) {
        return one_by_one(&puzzle.with_misses(usize::MAX), watch);
    }
    let Some((tail, troop)) = puzzle.numbered_troops().min_by_key(|own| own.1.count) else {
        let verdict = puzzle.check(puzzle.given());
        let bar = verdict.breaches.is_empty().then_some((verdict.covered, 1));
        return Ok(BTreeMap::from_iter(bar));
    };
    let (tail_len, times_met) = match puzzle.troops().len() {
        1 if 2 * troop.count > puzzle.free_squares().count() => (0, 1),
        1 => (1, troop.count),
        _ => (troop.count, 1),
    };
    let symmetries = puzzle.symmetries();
    let maps = symmetries.elements().iter().copied();
    let keep_the_tail = Group::new(maps.filter(|map| !map.exchanges_sides()));
    let mut options = Grain::Threads.options(Need::Each, watch);
    let parts = usize::try_from(puzzle.placements() / PLACEMENTS_IN_A_PART).unwrap_or(usize::MAX);
    (options.simd, options.parts) = (simd, parts.clamp(32, options.parts));
    let head = puzzle.partial(tail, troop.count - tail_len);
    let heads = general(&head, &keep_the_tail, options)?;

    let totals: Vec<_> = with_words!(puzzle.size(), W => {
        let tails = Tails::new(PuzzleTables::<W>::new(puzzle), (tail, tail_len), watch);
        let add = |totals: &mut _, head: &[Placed], size| {
            dispatch!(simd, tails.add_to(head, size as u64, totals))
        };
        let threads = parts::fold(&*heads, "tallying placements", watch, ThreadTotals::default, add)?;
        threads.into_iter().map(ThreadTotals::into_totals).collect()
    });
    let total = |at: usize| totals.iter().map(|own| u128::from(own[at])).sum::<u128>();
    let area = puzzle.area();
    let bar = |uncovered| (area - uncovered, total(uncovered) / times_met as u128);
    Ok((0..=area).map(bar).filter(|bar| bar.1 > 0).collect())
}

fn one_by_one(puzzle: &Puzzle, watch: &Watch) -> Result<BTreeMap<usize, u128>, Stopped> {
    let engine = general(
        puzzle,
        &puzzle.symmetries(),
        Grain::Threads.options(Need::Each, watch),
    )?;
    let add = |bars: &mut BTreeMap<usize, u128>, placed: &[Placed], size: usize| {
        *bars
            .entry(puzzle.check(&puzzle.position(placed)).covered)
            .or_default() += size as u128;
        ControlFlow::Continue(())
    };
    let mut all = BTreeMap::new();
    for (covered, placements) in
        parts::fold(&*engine, "tallying placements", watch, BTreeMap::new, add)?
            .into_iter()
            .flatten()
    {
        *all.entry(covered).or_default() += placements;
    }
    Ok(all)
}
