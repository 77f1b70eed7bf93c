//! One step on a set of keys that is small enough for the processor's cache.
//!
//! A step makes three passes: it lists the successors, merges the equal ones through a hash table,
//! and adds up their values. Whether a case applies and whether a key is new cannot be predicted, so
//! none of the passes branches on that.

use std::hint::select_unpredictable;

use super::memory::{Memory, OutOfMemory};
use super::program::{Program, Step};
use super::successors::{Found, Key, Rule};

/// What the value of a key is: a whole number of so many 64-bit limbs, the lowest first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Value {
    /// The number of ways to reach it.
    Ways,
    /// One of those ways, with a digit for the case of each step. The largest is kept, so that it does
    /// not depend on the order of the keys.
    Path,
}

/// The weights of a step's bound, summed for each value of each byte of a key.
pub(super) struct Scales {
    bytes: Vec<[i32; 256]>,
    limit: i32,
}

impl Scales {
    pub(super) fn new(program: &Program, step: &Step) -> Option<Self> {
        let (weights, limit) = step.bound.as_ref()?;
        let bytes = weights.chunks(8).take(program.width.div_ceil(8) as usize);
        let sums = |weights: &[i32]| {
            let mut sums = [0; 256];
            for (bit, weight) in weights.iter().enumerate() {
                let (without, with) = sums.split_at_mut(1 << bit);
                (with.iter_mut().zip(without))
                    .for_each(|(with, without)| *with = *without + weight);
            }
            sums
        };
        Some(Self {
            bytes: bytes.map(sums).collect(),
            limit: *limit,
        })
    }

    #[inline]
    pub(super) fn weigh<K: Key>(&self, key: K) -> i32 {
        let bytes = key.into().to_le_bytes();
        let weights = bytes[..size_of::<K>()].iter().zip(&self.bytes);
        weights.map(|(&byte, sums)| sums[usize::from(byte)]).sum()
    }
}

/// One thread's keys and scratch space. The buffers only grow; `len` says how much is in use.
#[derive(Default)]
pub(super) struct Table<K> {
    len: usize,
    limbs: usize,
    /// The keys are at `1..=len`. Place 0 takes what is thrown away.
    keys: Vec<K>,
    values: Vec<u64>,
    next_values: Vec<u64>,
    successors: Vec<K>,
    /// By successor, the places of its key before and after the step.
    sources: Vec<u32>,
    targets: Vec<u32>,
    /// Open addressing with linear probing: the places of keys, or 0.
    slots: Vec<u32>,
}

impl<K: Key> Table<K> {
    pub(super) fn keys(&self) -> &[K] {
        &self.keys[1..=self.len]
    }

    pub(super) fn values(&self) -> &[u64] {
        &self.values[self.limbs..(self.len + 1) * self.limbs]
    }

    /// Empties it, for values of so many `limbs`.
    pub(super) fn clear(&mut self, limbs: usize) {
        (self.len, self.limbs) = (0, limbs);
    }

    /// Adds new `keys`, whose `values` may have fewer limbs than its own.
    pub(super) fn add(
        &mut self,
        keys: &[K],
        values: &[u64],
        memory: &Memory,
    ) -> Result<(), OutOfMemory> {
        let (from, to) = (self.len + 1, self.len + 1 + keys.len());
        memory.grow(&mut self.keys, to)?[from..].copy_from_slice(keys);
        let own = &mut memory.grow(&mut self.values, to * self.limbs)?[from * self.limbs..];
        if own.len() == values.len() {
            own.copy_from_slice(values);
        } else {
            own.fill(0);
            let limbs = values.len() / keys.len();
            for (own, value) in own.chunks_mut(self.limbs).zip(values.chunks(limbs)) {
                own[..limbs].copy_from_slice(value);
            }
        }
        self.len += keys.len();
        Ok(())
    }

    /// The places in [`keys`](Self::keys), sorted by bucket, and where each bucket ends among them.
    pub(super) fn sort(
        &mut self,
        buckets: usize,
        bucket_of: impl Fn(K) -> u32,
        memory: &Memory,
    ) -> Result<(&Self, &[u32], &[u32]), OutOfMemory> {
        let of = memory.grow(&mut self.targets, self.len)?;
        let places = memory.grow(&mut self.sources, self.len)?;
        let ends = memory.grow(&mut self.slots, buckets)?;
        ends.fill(0);
        for (bucket, &key) in of.iter_mut().zip(&self.keys[1..]) {
            *bucket = bucket_of(key);
            ends[*bucket as usize] += 1;
        }
        let mut start = 0;
        for end in ends.iter_mut() {
            (*end, start) = (start, start + *end);
        }
        for (place, &bucket) in (0..).zip(&*of) {
            places[ends[bucket as usize] as usize] = place;
            ends[bucket as usize] += 1;
        }
        Ok((self, &self.sources[..self.len], &self.slots[..buckets]))
    }

    /// Keeps the keys for which `is_kept` holds.
    pub(super) fn retain(&mut self, is_kept: impl Fn(K) -> bool) {
        let (mut kept, limbs) = (1, self.limbs);
        for at in 1..=self.len {
            let key = self.keys[at];
            self.keys[kept] = key;
            for limb in 0..limbs {
                self.values[kept * limbs + limb] = self.values[at * limbs + limb];
            }
            kept += usize::from(is_kept(key));
        }
        self.len = kept - 1;
    }

    /// Takes `step`. The values must have room for all of their sum times its cases.
    pub(super) fn advance(
        &mut self,
        program: &Program,
        step: &Step,
        scales: Option<&Scales>,
        value: Value,
        memory: &Memory,
    ) -> Result<(), OutOfMemory> {
        let most = self.len.saturating_mul(step.cases.len()).saturating_add(1);
        u32::try_from(most).map_err(|_| OutOfMemory)?;
        let mut found = Found {
            successors: memory.grow(&mut self.successors, most)?,
            sources: memory.grow(&mut self.sources, most)?,
            len: 0,
        };
        let ends = Vec::from_iter(step.cases.iter().map(|case| {
            K::apply(
                Rule::new(program, step, case),
                &self.keys[1..=self.len],
                &mut found,
            );
            found.len
        }));
        let (found, successors, sources) =
            (found.len, &found.successors[..found.len], found.sources);

        let targets = memory.grow(&mut self.targets, found)?;
        let keys = memory.grow(&mut self.keys, found + 1)?;
        let slots = memory.grow(&mut self.slots, (2 * found + 2).next_power_of_two())?;
        let size = K::of(program.size.as_ref().map_or(0, |size| size.mask()));
        let (all, none) = (K::of(!0), K::default());
        self.len = match program.extreme {
            None => merge::<K, false>(all, none, successors, targets, keys, slots),
            Some(goal) => {
                let flip = if goal.maximises() { size } else { none };
                merge::<K, true>(all ^ size, flip, successors, targets, keys, slots)
            }
        };
        if program.extreme.is_some() {
            for (target, &successor) in targets.iter_mut().zip(successors) {
                *target = select_unpredictable(keys[*target as usize] == successor, *target, 0);
            }
        }

        let limbs = self.limbs;
        let next = memory.grow(&mut self.next_values, (self.len + 1) * limbs)?;
        next.fill(0);
        let (values, sources) = (&self.values[..], &sources[..found]);
        match (value, limbs) {
            (Value::Path, _) => extend_paths(limbs, values, sources, targets, &ends, next),
            (_, 1) => add_ways::<1>(values, sources, targets, next),
            (_, 2) => add_ways::<2>(values, sources, targets, next),
            (_, 3) => add_ways::<3>(values, sources, targets, next),
            (_, 4) => add_ways::<4>(values, sources, targets, next),
            _ => {
                for (&source, &target) in sources.iter().zip(&*targets) {
                    let to = &mut next[target as usize * limbs..][..limbs];
                    add(to, &values[source as usize * limbs..][..limbs]);
                }
            }
        }
        std::mem::swap(&mut self.values, &mut self.next_values);
        if let Some(scales) = scales {
            self.retain(|key| scales.weigh(key) <= scales.limit);
        }
        Ok(())
    }
}

/// Writes each distinct successor to `keys`, from place 1, and its place to `targets`. Gives their
/// number. If `IS_EXTREME`, those with the same `frontier` bits are one, and of them the one is kept
/// that is least when the bits of `flip` are flipped.
#[inline(never)]
fn merge<K: Key, const IS_EXTREME: bool>(
    frontier: K,
    flip: K,
    successors: &[K],
    targets: &mut [u32],
    keys: &mut [K],
    slots: &mut [u32],
) -> usize {
    let frontier = if IS_EXTREME { frontier } else { K::of(!0) };
    slots.fill(0);
    let shift = u64::BITS - slots.len().ilog2();
    let mut len = 0u32;
    for (target, &key) in targets.iter_mut().zip(successors) {
        // With this sentinel, an empty slot is found by the same test as a match.
        keys[0] = key;
        let mut slot = ((key & frontier).mixed() >> shift) as usize;
        let (place, other) = loop {
            let place = slots[slot];
            let other = keys[place as usize];
            if (other ^ key) & frontier == K::default() {
                break (place, other);
            }
            slot = (slot + 1) & (slots.len() - 1);
        };
        len = len.wrapping_add(u32::from(place == 0));
        let place = select_unpredictable(place == 0, len, place);
        (*target, slots[slot]) = (place, place);
        let is_worse = IS_EXTREME && other ^ flip < key ^ flip;
        keys[place as usize] = select_unpredictable(is_worse, other, key);
    }
    len as usize
}

/// No sum overflows but the one that is thrown away.
#[inline]
fn add(to: &mut [u64], from: &[u64]) {
    let mut carry = false;
    for (to, &from) in to.iter_mut().zip(from) {
        (*to, carry) = to.carrying_add(from, carry);
    }
}

fn add_ways<const LIMBS: usize>(from: &[u64], sources: &[u32], targets: &[u32], to: &mut [u64]) {
    let (from, to) = (from.as_chunks::<LIMBS>().0, to.as_chunks_mut::<LIMBS>().0);
    for (&source, &target) in sources.iter().zip(targets) {
        add(&mut to[target as usize], &from[source as usize]);
    }
}

/// The successors of case `n` end at `ends[n]`.
fn extend_paths(
    limbs: usize,
    from: &[u64],
    sources: &[u32],
    targets: &[u32],
    ends: &[usize],
    to: &mut [u64],
) {
    let (mut path, mut case) = (vec![0; limbs], 0);
    for (nth, (&source, &target)) in sources.iter().zip(targets).enumerate() {
        while nth >= ends[case] {
            case += 1;
        }
        let mut carry = case as u64;
        for (limb, before) in path.iter_mut().zip(&from[source as usize * limbs..]) {
            (*limb, carry) = before.carrying_mul(ends.len() as u64, carry);
        }
        let best = &mut to[target as usize * limbs..][..limbs];
        if path.iter().rev().gt(best.iter().rev()) {
            best.copy_from_slice(&path);
        }
    }
}
