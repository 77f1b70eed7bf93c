//! Rooks and bishops, counted by their lines.
//!
//! The lines are the vertices of a [graph], and each square is the edge between its two lines.
//!
//! - Peaceful pieces are a matching.
//! - In a cover, no two empty lines cross on a target.
//! - Any other pieces are counted by inclusion and exclusion, since each line that is not empty must
//!   hold one: such a line is either *open*, and a square between two open lines may be taken or not,
//!   or it is left without a piece all the same, for a factor of −1.
//! - Guarded pieces are all of those but the ones with a piece alone on both of its lines. These are
//!   excluded in the same way, as a matching with a factor of −1 for each piece.
//!
//! The lines are decided one by one. Those behind that cross the lines ahead alike are interchangeable,
//! so a state only counts what is in each such group. On a bare square board there are two groups at
//! most.
//!
//! The value of a state is a polynomial in the number of pieces, held as its value at a large power of
//! two (Kronecker substitution), so that one more piece is a shift.

mod graph;
mod order;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::atomic::Ordering::Relaxed;

use num_bigint::{BigInt, BigUint};
use puzzle_watch::Watch;

use super::sweep::{Halt, Limits, Sizes};
use crate::base::Work;
use crate::model::puzzle::Puzzle;
use crate::model::symmetry::Permutation;
use crate::tables::rows::Rows;
use graph::Graph;

/// The work of taking one state through a step.
const STATE: Work = 667;

pub(super) struct Lines {
    graph: Graph,
    is_peaceful: bool,
    /// An order for each component.
    orders: Vec<Vec<usize>>,
    states: f64,
}

/// What a state knows of one group of lines.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Group {
    /// The lines that wait to be matched with one ahead.
    waiting: u16,
    open: u16,
    has_empty: bool,
}

/// Polynomials as numbers.
struct Packing {
    /// The bits of a coefficient. With none, a value is the sum of the coefficients.
    bits: usize,
    /// Keeps the coefficients that are wanted.
    mask: Option<BigInt>,
}

impl Packing {
    fn cut(&self, value: &mut BigInt) {
        if let Some(mask) = self.mask.as_ref().filter(|mask| value.bits() > mask.bits()) {
            *value &= mask;
        }
    }

    /// `value` times the ways to take just one of the orbits of these `sizes`.
    fn one_of(&self, sizes: &[usize], value: &BigInt) -> BigInt {
        let taken = sizes.iter().map(|size| value << (size * self.bits));
        taken.reduce(|sum, more| sum + more).unwrap_or_default()
    }

    /// Multiplies `value` by the ways to take any of the orbits of these `sizes`.
    fn any_of(&self, sizes: &[usize], value: &mut BigInt) {
        for size in sizes {
            *value += &*value << (size * self.bits);
            self.cut(value);
        }
    }
}

impl Lines {
    /// `None` if the puzzle cannot be told by its lines.
    pub(super) fn new(
        puzzle: &Puzzle,
        rows: &Rows,
        symmetry: Permutation,
        watch: &Watch,
    ) -> Option<Self> {
        let (graph, rules) = (Graph::new(puzzle, rows, symmetry)?, puzzle.rules());
        let is_cover = !rows.targets.is_empty();
        let states_of = |lines: usize| {
            let numbers = if rules.guarded {
                (lines + 1) * (lines + 2) / 2
            } else {
                lines + 1
            };
            (numbers + if is_cover { lines } else { 0 }) as f64
        };
        let (mut orders, mut states) = (Vec::new(), 0.0);
        for component in graph.components() {
            let order = |beam| order::order(&graph, &component, beam, &states_of, watch);
            let [short, long] = [false, true].map(|longest_first| order((1, longest_first)));
            let (mut best, mut cost) = if long.1 < short.1 { long } else { short };
            // A wider beam gets a fraction of the time that it might save.
            let width = (cost as usize / component.len().pow(2) / 4).min(64);
            if width > 1 {
                let wider = order((width, false));
                (best, cost) = if wider.1 < cost { wider } else { (best, cost) };
            }
            orders.push(best);
            states += cost;
        }
        Some(Self {
            graph,
            is_peaceful: rules.peaceful,
            orders,
            states,
        })
    }

    pub(super) fn work(&self) -> Work {
        (self.states * STATE as f64) as Work
    }

    /// The solutions of each of the `sizes`, or of all sizes together.
    pub(super) fn count(
        &self,
        sizes: Option<RangeInclusive<usize>>,
        limits: Limits<'_>,
    ) -> Result<Sizes, Halt> {
        let bits = if sizes.is_some() { self.graph.bits } else { 0 };
        let mask_of = |sizes: usize| (BigInt::from(1) << (sizes * bits)) - 1;
        let mask = sizes.as_ref().map(|sizes| mask_of(sizes.end() + 1));
        let packing = Packing { bits, mask };
        let mut all = BigInt::from(1);
        for order in &self.orders {
            all *= self.sweep(order, &packing, limits)?;
            packing.cut(&mut all);
        }
        let whole = |value: BigInt| BigUint::try_from(value).expect("no count is negative");
        let Some(sizes) = sizes else {
            return Ok(Sizes::from([(0, whole(all))]));
        };
        let one = mask_of(1);
        Ok(sizes
            .map(|size| (size, whole((&all >> (size * bits)) & &one)))
            .collect())
    }

    fn sweep(
        &self,
        order: &[usize],
        packing: &Packing,
        limits: Limits<'_>,
    ) -> Result<BigInt, Halt> {
        let graph = &self.graph;
        let mut states = BTreeMap::from([(Vec::<Group>::new(), BigInt::from(1))]);
        // One line of each group.
        let mut groups: Vec<usize> = Vec::new();
        let mut bytes_before = 0;
        for (time, &line) in order.iter().enumerate() {
            (limits.watch).report(limits.task, time as u64, Some(order.len() as u64));
            let crossings = Vec::from_iter(groups.iter().map(|&u| graph.crossing(u, line)));
            let own = graph.crossing(line, line);
            limits
                .spent
                .fetch_add(STATE * states.len() as Work, Relaxed);
            groups.push(line);
            let regrouping = Regrouping::new(graph, &mut groups, &order[time + 1..]);

            let (mut next, mut bytes) = (BTreeMap::<Vec<Group>, BigInt>::new(), 0);
            for (mut state, value) in states {
                if limits.watch.is_stopped() {
                    return Err(Halt::Stopped);
                }
                if bytes + bytes_before > limits.memory {
                    let expected = self.states / order.len() as f64 / next.len().max(1) as f64;
                    return Err(Halt::Memory(2.0 * limits.memory as f64 * expected.max(1.0)));
                }
                let mut add = |state: &[Group], own: Group, value: &dyn Fn() -> BigInt| {
                    if let Some(state) = regrouping.apply(state, own) {
                        let mut value = value();
                        packing.cut(&mut value);
                        let size = 128 + value.bits() as usize / 4;
                        *next.entry(state).or_insert_with(|| {
                            bytes += size;
                            BigInt::ZERO
                        }) += value;
                    }
                };
                let used = Group::default();
                let sign = if self.is_peaceful { 1 } else { -1 };

                let mut behind = state.iter().zip(&crossings);
                if !own.has_target && !behind.any(|(group, at)| group.has_empty && at.has_target) {
                    add(
                        &state,
                        Group {
                            has_empty: true,
                            ..used
                        },
                        &|| value.clone(),
                    );
                }
                if !self.is_peaceful {
                    add(&state, used, &|| -&value);
                    add(&state, Group { open: 1, ..used }, &|| {
                        let mut value = value.clone();
                        packing.any_of(&own.free, &mut value);
                        for (group, at) in state.iter().zip(&crossings) {
                            (0..group.open).for_each(|_| packing.any_of(&at.free, &mut value));
                        }
                        value
                    });
                }
                add(&state, Group { waiting: 1, ..used }, &|| value.clone());
                if !own.lone.is_empty() {
                    add(&state, used, &|| packing.one_of(&own.lone, &value) * sign);
                }
                for (nth, at) in crossings.iter().enumerate() {
                    let waiting = state[nth].waiting;
                    if waiting > 0 && !at.lone.is_empty() {
                        state[nth].waiting -= 1;
                        let ways = sign * i32::from(waiting);
                        add(&state, used, &|| packing.one_of(&at.lone, &value) * ways);
                        state[nth].waiting += 1;
                    }
                }
            }
            (states, bytes_before) = (next, bytes);
        }
        Ok(states.into_values().sum())
    }
}

/// How the groups join when one more line is behind.
struct Regrouping {
    /// By old group, the new line being the last: the group that it joins.
    joins: Vec<usize>,
    /// By new group: the most of each figure that can matter. No more lines than that can be matched.
    limits: Vec<Group>,
}

impl Regrouping {
    /// Also leaves in `groups` one line of each new group.
    fn new(graph: &Graph, groups: &mut Vec<usize>, ahead: &[usize]) -> Self {
        let mut joins = Vec::new();
        for line in std::mem::take(groups) {
            let is_alike = |&u: &usize| {
                ahead
                    .iter()
                    .all(|&v| graph.edges[u][v] == graph.edges[line][v])
            };
            joins.push(groups.iter().position(is_alike).unwrap_or_else(|| {
                groups.push(line);
                groups.len() - 1
            }));
        }
        let limit = |&line: &usize| {
            let crossings = ahead.iter().map(|&v| graph.crossing(line, v));
            let has_free = crossings.clone().any(|at| !at.free.is_empty());
            Group {
                waiting: crossings.clone().filter(|at| !at.lone.is_empty()).count() as u16,
                open: if has_free { u16::MAX } else { 0 },
                has_empty: crossings.clone().any(|at| at.has_target),
            }
        };
        let limits = groups.iter().map(limit).collect();
        Self { joins, limits }
    }

    /// The state after the step, unless a line waits in vain.
    fn apply(&self, state: &[Group], own: Group) -> Option<Vec<Group>> {
        let mut next = vec![Group::default(); self.limits.len()];
        for (group, &nth) in state.iter().chain([&own]).zip(&self.joins) {
            let (joined, limit) = (&mut next[nth], self.limits[nth]);
            joined.waiting =
                Some(joined.waiting + group.waiting).filter(|&n| n <= limit.waiting)?;
            joined.open = (joined.open + group.open).min(limit.open);
            joined.has_empty |= group.has_empty && limit.has_empty;
        }
        Some(next)
    }
}
