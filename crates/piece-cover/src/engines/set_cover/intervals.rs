//! The division `weighted/3`, for long work: any number of parts, and no list of them.
//!
//! The root holds the interval of all the parts' numbers. A node divides its interval between its two
//! branches by how large they look, as arithmetic coding does. A part is all that lies below the first
//! node that holds its number alone, and is found by walking down from the root.

use std::ops::{ControlFlow, Range};

use super::node::{Effort, Finding, ONE};
use super::search::{Decision, Search, Shared};
use crate::base::threads;
use crate::engines::{Collector, Options};

/// The estimated nodes in a part. The estimate tends to be low, and the parts are uneven.
const NODES_IN_A_PART: u64 = 1_500;
/// Their number fits the `usize` of any machine.
const MOST_PARTS: u64 = 1 << 30;

/// Knuth's estimate of the nodes in the search: the mean of some probes, which are walks to evenly
/// spaced numbers. There are more of them if more parts are wanted.
pub(super) fn nodes(shared: &Shared, options: Options<'_>) -> u64 {
    const ALL: u64 = MOST_PARTS * NODES_IN_A_PART;
    let (probes, is_stopped) = ((options.parts / 128).max(8), || options.watch.is_stopped());
    let estimates = threads::map(probes, |probe| {
        let (number, mut nodes) = ((2 * probe as u64 + 1) * (ALL / probes as u64 / 2), 0);
        let _ = walk(shared, number, 0..ALL, |held| {
            nodes += ALL / held;
            Collector::new(&is_stopped, None).poll()
        });
        nodes / probes as u64
    });
    estimates.into_iter().sum()
}

/// The parts for so many `nodes`.
pub(super) fn parts(nodes: u64) -> usize {
    (nodes / NODES_IN_A_PART).clamp(64, MOST_PARTS) as usize
}

/// Searches one of so many `parts`.
pub(super) fn search(
    shared: &Shared,
    part: usize,
    parts: usize,
    collector: &mut Collector<'_>,
) -> ControlFlow<()> {
    let found = walk(shared, part as u64, 0..parts as u64, |_| {
        // A step of the walk takes as long as about four nodes.
        (0..4).try_for_each(|_| collector.poll())
    })?;
    found.map_or(ControlFlow::Continue(()), |mut search| {
        search.run(collector)
    })
}

/// Walks down to the search of `number`, unless that is empty, and tells `visit` how many numbers each
/// node on the way holds.
fn walk(
    shared: &Shared,
    number: u64,
    mut held: Range<u64>,
    mut visit: impl FnMut(u64) -> ControlFlow<()>,
) -> ControlFlow<(), Option<Search<'_>>> {
    let mut search = Search::new(shared, &[]);
    let mut finding = search.examine(Effort::SETTLING);
    loop {
        let count = held.end - held.start;
        visit(count)?;
        let cell = match finding {
            Finding::Dead => return ControlFlow::Continue(None),
            Finding::Branch { cell, .. } if count > 1 => cell,
            _ => return ControlFlow::Continue((number == held.start).then_some(search)),
        };
        let [first, second] = Decision::both(cell).map(|decision| {
            let mut branch = search.clone();
            branch.decide(decision);
            let finding = branch.examine(Effort::USUAL);
            (size(&finding, branch.node().left), branch, finding)
        });
        let share = match (first.0, second.0) {
            (None, _) => 0,
            (_, None) => count,
            (Some(one), Some(other)) => {
                let lesser = u128::from(count) * ONE as u128
                    / (ONE as u128 + power_of_two(one.abs_diff(other)));
                let lesser = (lesser as u64).max(1);
                if one < other { lesser } else { count - lesser }
            }
        };
        let middle = held.start + share;
        ((_, search, finding), held) = match number < middle {
            true => (first, held.start..middle),
            false => (second, middle..held.end),
        };
    }
}

/// The binary logarithm of how large a node looks, in fixed point, unless it is dead. The factors are
/// fitted to samples of the knights on 19×19 and 20×20. Of two nodes with one slack, the one with more
/// pieces left has forbidden more, and is smaller.
fn size(finding: &Finding, left: usize) -> Option<i32> {
    let slack = match *finding {
        Finding::Dead => return None,
        Finding::Solution => 0,
        Finding::Branch { slack, .. } => slack,
    };
    Some(slack * 9 / 2 - left as i32 * i32::from(ONE) * 3 / 5)
}

/// About 2 to the power of `exponent`, both in fixed point.
fn power_of_two(exponent: u32) -> u128 {
    let (one, exponent) = (ONE as u128, u128::from(exponent));
    (one + exponent % one) << (exponent / one).min(64)
}
