//! The division `weighted/2`: a list of paths from the root, for work that is soon done.

use std::collections::BinaryHeap;

use super::layout::Layout;
use super::node::{Effort, Finding, ONE};
use super::search::{Decision, Search, Shared};
use crate::engines::Options;

/// So that dividing takes some tenths of a second at most, the parts times the board's groups of cells are at most this.
const DIVIDING: usize = 1 << 16;

/// The work is divided into this fraction of the parts asked for even if they look small.
const SMALL_PARTS: usize = 16;
/// A node with less slack than this looks small: some hundreds of nodes refute it.
const SMALL_SLACK: i32 = 2 * ONE as i32;

/// The path to each of the parts wanted, or of fewer, in the order of the search. The node that looks
/// largest is split, again and again.
pub(super) fn divide(shared: &Shared, options: Options<'_>) -> Vec<Vec<Decision>> {
    let wanted = options.parts.min(DIVIDING / shared.layout.groups().len());
    let (mut whole, mut divisible) = (Vec::new(), BinaryHeap::new());
    let mut fresh = vec![Vec::new()];
    for splits in 1.. {
        for path in fresh {
            let mut search = Search::new(shared, &path);
            match search.examine(Effort::SETTLING) {
                Finding::Dead => {}
                Finding::Solution => whole.push(path),
                Finding::Branch { cell, slack } => {
                    let size = slack + search.node().left as i32 * i32::from(ONE / 8);
                    divisible.push((size, slack, path, cell));
                }
            }
        }
        let Some((_, slack, path, cell)) = divisible.pop() else {
            break;
        };
        let fraction = if slack < SMALL_SLACK { SMALL_PARTS } else { 1 };
        if splits >= wanted / fraction || options.watch.is_stopped() {
            whole.push(path);
            break;
        }
        fresh = (Decision::both(cell).map(|branch| [&path[..], &[branch]].concat())).into();
    }
    whole.extend(divisible.into_iter().map(|(_, _, path, _)| path));
    whole.sort_unstable();
    whole
}

/// The number that stands for a decision in the name of the division.
pub(super) fn figure(decision: &Decision) -> usize {
    match *decision {
        Decision::Place(cell) => 2 * Layout::figure(cell.into()),
        Decision::Forbid(cell) => 2 * Layout::figure(cell.into()) + 1,
    }
}
