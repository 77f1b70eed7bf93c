//! An order of the lines in which those behind fall into few groups, found by beam search.

use puzzle_board::SquareSet;
use puzzle_watch::Watch;

use super::graph::Graph;
use crate::base::random::Random;

/// The start of an order.
#[derive(Clone)]
struct Start {
    behind: Vec<usize>,
    /// The same as a set.
    set: SquareSet<{ Graph::LIMIT / 64 }>,
    /// By vertex, a hash of its crossings with the vertices ahead. It is 0 if there are none.
    hashes: Vec<u64>,
    /// An estimate of the states so far, summed over the steps.
    cost: f64,
}

/// An order of the vertices of `component` and its cost, from so many starts kept at each step. A group
/// of `n` lines is taken to have `states(n)`. Of equal steps it takes the line that crosses the fewest
/// ahead or, if `longest_first`, the most.
pub(super) fn order(
    graph: &Graph,
    component: &[usize],
    (width, longest_first): (usize, bool),
    states: &dyn Fn(usize) -> f64,
    watch: &Watch,
) -> (Vec<usize>, f64) {
    let mut random = Random::new(0, 0);
    let mut word = || (0..4).fold(0, |word: u64, _| word << 16 | random.below(1 << 16) as u64);
    let vertices = graph.edges.len();
    let words = Vec::from_iter((0..graph.kinds.len() * vertices).map(|_| word()));
    let hash = |u: usize, v: usize| match graph.edges[u][v] {
        0 => 0,
        kind => words[kind * vertices + v],
    };
    let hash_of_all = |u| (component.iter()).fold(0, |all, &v| all ^ hash(u, v));
    let mut starts = vec![Start {
        behind: Vec::new(),
        set: SquareSet::EMPTY,
        hashes: (0..vertices).map(hash_of_all).collect(),
        cost: 0.0,
    }];

    let mut groups = Vec::new();
    for _ in component {
        let mut moves = Vec::new();
        for start in &starts {
            for &next in component.iter().filter(|&&v| !start.set.contains(v)) {
                let behind = start.behind.iter().chain([&next]);
                groups.clear();
                groups.extend(
                    behind
                        .map(|&u| start.hashes[u] ^ hash(u, next))
                        .filter(|&h| h != 0),
                );
                groups.sort_unstable();
                let now: f64 = groups
                    .chunk_by(|a, b| a == b)
                    .map(|g| states(g.len()))
                    .product();
                let crossings = component.iter().filter(|&&v| graph.edges[next][v] != 0);
                let ahead = crossings.filter(|&&v| !start.set.contains(v)).count();
                let rank = if longest_first {
                    vertices - ahead
                } else {
                    ahead
                };
                moves.push((start.cost + now, rank, start, next));
            }
        }
        moves.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let mut kept: Vec<Start> = Vec::new();
        let width = if watch.is_stopped() { 1 } else { width };
        for (cost, _, start, next) in moves {
            let set = start.set.with(next);
            if kept.len() < width && kept.iter().all(|other| other.set != set) {
                let hashes = (0..vertices).map(|u| start.hashes[u] ^ hash(u, next));
                kept.push(Start {
                    behind: [&start.behind[..], &[next]].concat(),
                    set,
                    hashes: hashes.collect(),
                    cost,
                });
            }
        }
        starts = kept;
    }
    let best = starts.swap_remove(0);
    (best.behind, best.cost)
}
