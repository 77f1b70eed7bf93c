//! The sweep as a list of steps on keys.
//!
//! A key has the counters in its low bits, and above them a slot for each flag in the frontier. A
//! counter starts so far above zero that passing its limit sets a guard bit. The levels of a
//! clause are neighbours, so that one shift adds one to many of them.

use std::ops::RangeInclusive;

use super::bounds::{self, PIECE, Weights};
use super::orbits::{Clause, Orbits, Variable};
use super::order::Order;
use crate::model::goal::Goal;
use crate::model::symmetry::Permutation;
use crate::model::troop::TroopId;

/// Neighbouring steps are made one while it has so many cases at most, which saves hashing. More
/// pay where pieces conflict, since most cases then apply to few keys.
const FUSED_CASES: usize = 4;
const FUSED_CASES_IN_CONFLICT: usize = 8;

/// Which solutions a sweep is for, by their numbers of pieces and of misses.
#[derive(Clone)]
pub(super) struct Totals {
    /// By troop, how many pieces it has. `None` for any number, which is then not counted.
    pub(super) pieces: Vec<Option<RangeInclusive<usize>>>,
    /// How many targets are missed, unless none may be.
    pub(super) misses: Option<RangeInclusive<usize>>,
    /// The troop whose number is the size of a solution.
    pub(super) sized: TroopId,
    /// Of the ways to one frontier, only those with the fewest or the most pieces are kept.
    pub(super) extreme: Option<Goal>,
    /// A solution may be missed if one of these symmetries maps it to one that is found.
    pub(super) up_to: Vec<Permutation>,
}

/// A key `k` with `k & care == want` becomes `((k | (k & raise) << 1) & keep | set) + add`, unless a
/// count ends at one of the levels in `full`.
#[derive(Clone, Default)]
pub(super) struct Case {
    pub(super) care: u128,
    pub(super) want: u128,
    pub(super) set: u128,
    pub(super) add: u128,
    pub(super) raise: u128,
    pub(super) full: u128,
    /// The variables that it chooses.
    pub(super) chooses: Vec<usize>,
}

impl Case {
    fn when(care: u128, want: u128) -> Self {
        Self {
            care,
            want,
            ..Self::default()
        }
    }

    /// Also adds one to each clause to which `variable` adds more than it has `done`.
    fn counting(
        mut self,
        variable: &Variable,
        done: usize,
        is_decided: impl Fn(usize) -> bool,
        orbits: &Orbits,
        slots: &[u128],
    ) -> Self {
        for &(clause, _) in variable.counts.iter().filter(|own| own.1 > done) {
            let clause = &orbits.clauses[clause];
            let levels = &slots[clause.levels()];
            self.set |= levels[0];
            self.raise |= levels[1..].iter().sum::<u128>() >> 1;
            if let Some(too_many) = clause
                .too_many
                .filter(|_| clause.owner.is_some_and(&is_decided))
            {
                self.full |= slots[too_many] >> 1;
            }
        }
        self
    }
}

#[derive(Default)]
pub(super) struct Step {
    pub(super) cases: Vec<Case>,
    /// The slots that it frees. It keeps the others.
    pub(super) drops: u128,
    /// The slots in use after it.
    pub(super) live: u128,
    /// Added to a key after it, this sets the guard bit of each counter that can still get high enough.
    pub(super) lift: u128,
    /// A weight for each bit of the key, and the most that a key may weigh after it.
    pub(super) bound: Option<(Vec<i32>, i32)>,
    /// An estimate of the keys after it.
    pub(super) keys: f64,
}

impl Step {
    /// Tests `clause` and frees its `slots`. A key that fails it is dropped, unless it may add a `miss`.
    fn closing(clause: &Clause, slots: &[u128], miss: Option<u128>) -> Self {
        let slot = |level: Option<usize>| level.map_or(0, |flag| slots[flag]);
        // With an owner, too many were refused as they came.
        let too_many = clause.too_many.filter(|_| clause.owner.is_none());
        let (enough, too_many) = (slot(clause.enough), slot(too_many));
        let mut cases = vec![Case::when(enough | too_many, enough)];
        let (own, failures) = (
            &slots[clause.flags.clone()],
            [(enough, 0), (too_many, too_many)],
        );
        for (mut care, mut want) in failures.into_iter().filter(|test| test.0 != 0) {
            // Each condition in turn is the first that is not met, or else the row fails.
            for condition in &own[own.len() - clause.conditions..] {
                cases.push(Case::when(care | condition, want));
                (care, want) = (care | condition, want | condition);
            }
            miss.inspect(|&add| cases.push_mut(Case::when(care, want)).add = add);
        }
        Self {
            cases,
            drops: own.iter().sum(),
            ..Self::default()
        }
    }
}

/// A field of the key.
#[derive(Clone)]
pub(super) struct Counter {
    shift: u32,
    /// Without the guard bit.
    bits: u32,
    range: RangeInclusive<usize>,
}

impl Counter {
    pub(super) fn mask(&self) -> u128 {
        self.guard() - (1 << self.shift)
    }

    fn guard(&self) -> u128 {
        1 << (self.shift + self.bits)
    }

    fn of(&self, number: usize) -> u128 {
        (number as u128) << self.shift
    }

    fn start(&self) -> u128 {
        self.mask() - self.of(*self.range.end())
    }

    pub(super) fn read(&self, key: u128) -> usize {
        (((key & self.mask()) - self.start()) >> self.shift) as usize
    }

    /// What carries into the guard bit just when the counter is at `least`.
    fn lift(&self, least: usize) -> u128 {
        self.of((self.range.end() + 1).saturating_sub(least))
    }
}

pub(super) struct Program {
    pub(super) steps: Vec<Step>,
    pub(super) start: u128,
    pub(super) guards: u128,
    /// The bits of a key.
    pub(super) width: u32,
    /// The counter of [`Totals::sized`], if it has one.
    pub(super) size: Option<Counter>,
    pub(super) extreme: Option<Goal>,
}

impl Totals {
    /// The counters of the troops and then of the misses, and the bits that they take together.
    pub(super) fn counters(&self) -> (Vec<Option<Counter>>, u32) {
        let mut width = 0;
        let counters = Vec::from_iter(self.pieces.iter().chain([&self.misses]).map(|range| {
            let (range, shift) = (range.clone()?, width);
            let bits = usize::BITS - range.end().leading_zeros();
            width += bits + 1;
            Some(Counter { shift, bits, range })
        }));
        (counters, width)
    }

    /// The number of variables that a solution chooses at most.
    pub(super) fn most_chosen(&self, orbits: &Orbits) -> usize {
        let pieces = self.pieces.iter().map(|range| Some(*range.as_ref()?.end()));
        let sizes = orbits.variables.iter().map(|v| v.pieces.len());
        let usual = sizes.max().unwrap_or(1);
        (pieces.sum::<Option<usize>>()).map_or(usize::MAX, |pieces| pieces.div_ceil(usual))
    }

    /// By time: an estimate of the keys, which are the frontiers with each value of the counters.
    pub(super) fn keys(&self, order: &Order) -> Vec<f64> {
        let is_in_key =
            |&(nth, _): &(usize, _)| self.extreme.is_none() || nth != self.sized.index();
        let ranges = self.pieces.iter().chain([&self.misses]).enumerate();
        let ranges = Vec::from_iter(ranges.filter(is_in_key).filter_map(|(_, r)| r.as_ref()));
        let keys = |(time, frontiers): (usize, &f64)| {
            let values = (ranges.iter()).map(|range| time.min(*range.end()) as f64 / 2.0 + 1.0);
            frontiers * values.product::<f64>()
        };
        order.frontiers.iter().enumerate().map(keys).collect()
    }

    /// Whether [`Weights`] can show that a frontier needs too many pieces.
    pub(super) fn is_bounded_above(&self, orbits: &Orbits) -> bool {
        let is_cover = orbits.wanted().next().is_some();
        is_cover
            && matches!(self.pieces[..], [Some(_)])
            && !self.extreme.is_some_and(Goal::maximises)
    }
}

impl Program {
    /// `None` if a key would need more than 128 bits. With `weights`, the one troop is bounded by them.
    pub(super) fn new(
        orbits: &Orbits,
        order: &Order,
        totals: &Totals,
        weights: Option<&Weights>,
    ) -> Option<Self> {
        let (counters, width) = totals.counters();
        u128::BITS.checked_sub(width)?;
        let (misses, troops) = counters.split_last()?;
        let troops = troops.iter().enumerate();
        let troops =
            troops.filter_map(|(nth, counter)| Some((TroopId::new(nth), counter.as_ref()?)));
        let rooms = Vec::from_iter(troops.clone().map(|(troop, counter)| {
            (*counter.range.start() > 0).then(|| bounds::room(orbits, order, troop))
        }));
        let sum = |part: fn(&Counter) -> u128| counters.iter().flatten().map(part).sum::<u128>();
        let mut program = Self {
            steps: Vec::new(),
            start: sum(Counter::start),
            guards: sum(Counter::guard),
            width,
            size: counters[totals.sized.index()].clone(),
            extreme: totals.extreme,
        };

        let is_free =
            (orbits.variables.iter()).all(|v| v.conflicts.len() + v.needs_clear.len() == 0);
        let fused_cases = [FUSED_CASES_IN_CONFLICT, FUSED_CASES][usize::from(is_free)];
        let keys = totals.keys(order);
        let (mut opening, mut closing) = (vec![vec![]; keys.len()], vec![vec![]; keys.len()]);
        for (flag, span) in order.spans.iter().enumerate() {
            span.inspect(|&(first, _)| opening[first].push(flag));
        }
        // By flag, the slots that it needs free in a row: its own, and those of the levels above it.
        let mut runs = vec![1u128; order.spans.len()];
        for clause in &orbits.clauses {
            if clause.levels().len() > 1 {
                runs[clause.flags.start] =
                    u128::MAX >> u128::BITS.checked_sub(clause.levels().len() as u32)?;
                runs[clause.levels()][1..].fill(0);
            }
            closing[order.spans[clause.flags.start]?.1].push(clause);
        }
        let (mut slots, mut live) = (vec![0u128; order.spans.len()], 0u128);
        let reserved = program.guards | sum(Counter::mask);
        let of_flags = weights.map_or(&[][..], |all| &all.of_flags);
        let weight_of = |flag: usize| of_flags.get(flag).copied().unwrap_or(0);
        let mut to_come: i32 = (0..orbits.setters.len()).map(weight_of).sum();
        let total = to_come;
        let mut bit_weights = vec![0; u128::BITS as usize];

        for (time, &keys) in keys.iter().enumerate() {
            for &flag in &opening[time] {
                let is_free = |slot: &u32| (live | reserved) >> slot & runs[flag] == 0;
                let slot = match runs[flag] {
                    0 => slots[flag - 1].ilog2() + 1,
                    _ => ((live | reserved).trailing_ones()..u128::BITS).find(is_free)?,
                };
                slots[flag] = 1u128.checked_shl(slot)?;
                live |= slots[flag];
                bit_weights[slot as usize] = -weight_of(flag);
                program.width = program.width.max(slot + 1);
            }
            let (mut decision, mut steps) = (Step::default(), Vec::new());
            let bits = |flags: &mut dyn Iterator<Item = usize>| {
                flags.fold(0, |bits, flag| bits | slots[flag])
            };
            let site = order.sites.get(time).map(|&site| &orbits.sites[site]);
            let variables = site.map_or(0..0, |site| site.variables.clone());
            let owned = |nth: usize| {
                bits(
                    &mut (orbits.variables[nth].owns.iter())
                        .flat_map(|&own| orbits.clauses[own].levels()),
                )
            };
            let passed_over: u128 = variables.clone().map(owned).sum();
            decision.cases.push_mut(Case::default()).set = passed_over;
            let is_decided = |owner: usize| order.times[orbits.variables[owner].site] < time;
            for nth in variables {
                let (variable, own) = (&orbits.variables[nth], orbits.setters.len());
                decision.drops |= slots[own + nth];
                let adds = (troops.clone()).map(|(troop, c)| (variable.pieces_of(troop), c));
                if adds.clone().all(|(pieces, c)| pieces <= *c.range.end()) {
                    let later = (variable.conflicts.iter())
                        .filter(|&&other| order.times[orbits.variables[other].site] > time);
                    let clear = variable.needs_clear.iter().copied();
                    let case = Case {
                        care: bits(&mut clear.chain(order.obstacles[nth])),
                        set: bits(&mut later.map(|other| own + other).chain(variable.sets.clone()))
                            | passed_over & !owned(nth),
                        add: adds.map(|(pieces, counter)| counter.of(pieces)).sum(),
                        chooses: vec![nth],
                        ..Case::default()
                    };
                    decision
                        .cases
                        .push(case.counting(variable, 0, is_decided, orbits, &slots));
                }
                for done in 1..variable.counts.iter().map(|own| own.1).max().unwrap_or(0) {
                    let chosen = slots[*variable.sets.last()?];
                    let further = Case::when(chosen, chosen)
                        .counting(variable, done, is_decided, orbits, &slots);
                    steps.push_mut(Step::default()).cases = vec![further, Case::when(chosen, 0)];
                }
            }
            steps.insert(0, decision);
            for clause in &closing[time] {
                let missed = clause.misses.zip(misses.as_ref());
                let missed = missed.filter(|(missed, counter)| missed <= counter.range.end());
                let miss = missed.map(|(missed, counter)| counter.of(missed));
                steps.push(Step::closing(clause, &slots, miss));
                to_come -= weight_of(clause.flags.start);
            }
            for mut step in steps {
                live &= !step.drops;
                (step.live, step.keys) = (live, keys);
                step.lift = sum(|counter| counter.lift(0));
                program.push(step, fused_cases);
            }

            let last = program.steps.last_mut()?;
            last.lift = misses.as_ref().map_or(0, |counter| {
                let is_over = time + 1 == closing.len();
                counter.lift(if is_over { *counter.range.start() } else { 0 })
            });
            for ((_, counter), room) in troops.clone().zip(&rooms) {
                let room = room.as_ref().map_or(0, |room| room[time + 1]);
                last.lift += counter.lift(counter.range.start().saturating_sub(room));
            }
            if let Some((size, weights)) = program.size.as_ref().zip(weights) {
                for bit in 0..size.bits {
                    bit_weights[(size.shift + bit) as usize] = PIECE << bit;
                }
                let limit = (size.mask() >> size.shift) as i32 * PIECE - to_come;
                let slack = (*size.range.end() as i32 * PIECE - total).max(0);
                let saved = if time < weights.half { slack / 2 } else { 0 };
                last.bound = Some((bit_weights.clone(), limit - saved));
            }
        }
        Some(program)
    }

    /// Adds `step`, as part of the last one if that gets `most` cases at most, or no more.
    fn push(&mut self, step: Step, most: usize) {
        let counts = step.cases.iter().any(|case| case.raise != 0);
        if let Some(last) = self.steps.last_mut().filter(|_| !counts) {
            let (start, guards, drops) = (self.start, self.guards, last.drops);
            let both = |first: &Case, second: &Case| {
                // A level that is raised has what the one below it had.
                let (known, raised) = (first.set | drops, first.raise << 1);
                let [care, want] = [second.care, second.want]
                    .map(|bits| bits & !known & !raised | (bits & !known & raised) >> 1);
                let clash = (first.set ^ second.want) & second.care & known
                    | (first.want ^ want) & first.care & care;
                (clash == 0 && (start + first.add + second.add) & guards == 0).then(|| Case {
                    care: first.care | care,
                    want: first.want | want,
                    set: first.set & !step.drops | second.set,
                    add: first.add + second.add,
                    raise: first.raise,
                    full: first.full,
                    chooses: [&first.chooses[..], &second.chooses].concat(),
                })
            };
            let most = most.max(last.cases.len());
            let pairs = (last.cases.iter()).flat_map(|first| {
                step.cases
                    .iter()
                    .filter_map(move |second| both(first, second))
            });
            let cases = Vec::from_iter(pairs.take(most + 1));
            if cases.len() <= most {
                *last = Step {
                    cases,
                    drops: drops | step.drops,
                    ..step
                };
                return;
            }
        }
        self.steps.push(step);
    }
}
