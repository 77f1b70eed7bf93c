//! The order in which the sites are decided, chosen by an estimate of the number of frontiers.
//!
//! Parts of the board that do not interact are swept one after the other, each in its own direction.
//! The frontier is empty between them.

use std::collections::BTreeSet;

use puzzle_board::{Size, Square};

use super::orbits::Orbits;
use crate::base::graph;

/// The binary logarithm of the number of frontiers, for each flag in them. It is between 0.5 and 0.7
/// for kings, knights and wazirs under every rule.
const BITS_PER_FLAG: f64 = 0.6;

/// The same for the flag of a line, which says more than its neighbours do.
const BITS_PER_LINE: f64 = 0.9;

/// By ranks, by files, and by either set of diagonals.
const DIRECTIONS: [fn(Square) -> (usize, usize); 4] = [
    |at| (at.rank(), at.file()),
    |at| (at.file(), at.rank()),
    |at| (at.rank() + at.file(), at.rank()),
    |at| (at.rank() + Size::LIMIT - at.file(), at.rank()),
];

/// When each flag is in the frontier. A *time* is a place in the order of the sites.
///
/// The flags of the clauses are followed by one for each variable, which says that an earlier one
/// has ruled it out.
pub(super) struct Order {
    pub(super) sites: Vec<usize>,
    /// By site.
    pub(super) times: Vec<usize>,
    /// By flag: when it is first set and when it is last read, if it is used.
    pub(super) spans: Vec<Option<(usize, usize)>>,
    /// By variable: the flag that says that it is ruled out.
    pub(super) obstacles: Vec<Option<usize>>,
    /// By time: an estimate of the frontiers after it, counters aside.
    pub(super) frontiers: Vec<f64>,
    /// The most flags at once.
    pub(super) width: usize,
}

impl Order {
    /// The best order for solutions that choose `most` variables at most.
    pub(super) fn best(orbits: &Orbits, most: usize) -> Self {
        let sites_of = |variables: &[usize]| {
            Vec::from_iter(variables.iter().map(|&v| orbits.variables[v].site))
        };
        let clauses = (orbits.clauses.iter())
            .map(|own| sites_of(&orbits.setters[own.flags.clone()].concat()));
        let conflicts = (orbits.variables.iter())
            .map(|own| [sites_of(&own.conflicts), vec![own.site]].concat());
        let components = graph::components(orbits.sites.len(), clauses.chain(conflicts));
        let order = |direction_of: &dyn Fn(usize) -> usize| {
            let mut all = components.clone();
            for (nth, sites) in all.iter_mut().enumerate() {
                let place = DIRECTIONS[direction_of(nth)];
                sites.sort_by_cached_key(|&site| {
                    orbits.sites[site].squares.iter().copied().map(place).min()
                });
            }
            Self::new(orbits, all.concat(), most)
        };
        let mut best = vec![(f64::INFINITY, 0); components.len()];
        for direction in 0..DIRECTIONS.len() {
            let mut frontiers = order(&|_| direction).frontiers.into_iter();
            // The estimate flatters the diagonals, whose frontiers are fuller.
            let handicap = if direction < 2 { 1.0 } else { 2.0 };
            for (best, sites) in best.iter_mut().zip(&components) {
                let cost = handicap * frontiers.by_ref().take(sites.len()).sum::<f64>();
                if cost < best.0 {
                    *best = (cost, direction);
                }
            }
        }
        order(&|component| best[component].1)
    }

    fn new(orbits: &Orbits, sites: Vec<usize>, most: usize) -> Self {
        let mut times = vec![0; sites.len()];
        (sites.iter().enumerate()).for_each(|(time, &site)| times[site] = time);
        let time_of = |&variable: &usize| times[orbits.variables[variable].site];

        let mut spans = vec![None; orbits.setters.len() + orbits.variables.len()];
        // By site: until when the choice made there shows in the frontier.
        let mut shows_until = times.clone();
        let mut shows = |variable: usize, until: usize| {
            let site = orbits.variables[variable].site;
            shows_until[site] = shows_until[site].max(until);
        };
        for clause in &orbits.clauses {
            let flags = clause.flags.clone();
            let setters = orbits.setters[flags.clone()].iter().flatten();
            let last = setters.clone().map(time_of).max().unwrap_or(0);
            setters.for_each(|&setter| shows(setter, last));
            for flag in flags {
                let first = orbits.setters[flag].iter().map(time_of).min();
                spans[flag] = Some((first.unwrap_or(last), last));
            }
        }
        let mut obstacles = Vec::new();
        for (nth, variable) in orbits.variables.iter().enumerate() {
            let time = times[variable.site];
            let is_earlier = |other: &&usize| time_of(other) < time;
            let earlier = variable.conflicts.iter().filter(is_earlier);
            earlier.clone().for_each(|&other| shows(other, time));
            obstacles.push(earlier.clone().map(time_of).min().map(|first| {
                // In a peaceful cover, "controlled" and "ruled out" are mostly one flag.
                let says_the_same = |&flag: &usize| {
                    (orbits.setters[flag].iter().filter(is_earlier)).eq(earlier.clone())
                };
                let shared = variable.sets.iter().copied().find(says_the_same);
                shared.unwrap_or_else(|| {
                    spans[orbits.setters.len() + nth] = Some((first, time));
                    orbits.setters.len() + nth
                })
            }));
        }

        // By time: how the numbers of flags, of sites that show, of their variables, of lines and of
        // levels that say little beyond those below them change.
        let mut changes = vec![[0isize; 5]; sites.len().max(1)];
        let mut widen = |what: usize, by: usize, first: usize, last: usize| {
            changes[first][what] += by as isize;
            changes[last][what] -= by as isize;
        };
        (spans.iter().flatten()).for_each(|&(first, last)| widen(0, 1, first, last));
        let mut lines =
            BTreeSet::from_iter(orbits.variables.iter().flat_map(|own| &own.needs_clear));
        for clause in &orbits.clauses {
            for flag in clause
                .levels()
                .skip(if clause.owner.is_some() { 1 } else { 2 })
            {
                spans[flag].inspect(|span| widen(4, 1, span.0, span.1));
                if clause.owner.is_some() {
                    lines.remove(&flag);
                }
            }
        }
        (lines.iter().flat_map(|&&flag| spans[flag])).for_each(|span| widen(3, 1, span.0, span.1));
        for (site, (&time, until)) in orbits.sites.iter().zip(times.iter().zip(shows_until)) {
            widen(1, site.variables.len().min(1), time, until);
            widen(2, site.variables.len(), time, until);
        }
        let (mut now, mut width) = ([0; 5], 0);
        let frontiers = Vec::from_iter(changes.iter().map(|change| {
            (0..5).for_each(|what| now[what] += change[what]);
            width = width.max(now[0] as usize);
            let [flags, sites, variables, lines, levels] = now.map(|figure| figure as f64);
            let flags = flags - levels;
            let choices = sites * (1.0 + variables / sites.max(1.0)).log2();
            let share = most as f64 / variables;
            let few_choices = match 0.0 < share && share < 0.5 {
                true => -variables * (share * share.log2() + (1.0 - share) * (1.0 - share).log2()),
                false => choices,
            };
            // The flags take their full variety only once there are as many choices behind them.
            let variety = BITS_PER_FLAG * flags.min(flags.midpoint(choices))
                + (BITS_PER_LINE - BITS_PER_FLAG) * lines;
            variety.min(choices).min(few_choices).exp2()
        }));
        Self {
            sites,
            times,
            spans,
            obstacles,
            frontiers,
            width,
        }
    }
}
