//! Applies one case of a step to many keys, and packs the successors that it has.

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[cfg_attr(target_arch = "x86_64", path = "successors/avx2.rs")]
#[cfg_attr(target_arch = "aarch64", path = "successors/neon.rs")]
mod vector;

use super::key::Word;
use super::program::{Case, Program, Step};

pub(super) trait Key: Word {
    /// [`Rule::apply`] from place 1, in the quickest way that the processor has.
    fn apply(rule: Rule<Self>, keys: &[Self], found: &mut Found<'_, Self>) {
        rule.apply(keys, 1, found);
    }
}

impl Key for u128 {}

impl Key for u64 {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    fn apply(rule: Rule<Self>, keys: &[Self], found: &mut Found<'_, Self>) {
        match crate::tables::cpu::Simd::detect().filter(|_| rule.raise == 0) {
            Some(proof) => vector::apply(proof, rule, keys, found),
            None => rule.apply(keys, 1, found),
        }
    }
}

/// A [`Case`] with all else that its step asks.
#[derive(Clone, Copy)]
pub(super) struct Rule<K> {
    care: K,
    want: K,
    keep: K,
    set: K,
    add: K,
    raise: K,
    full: K,
    lift: K,
    guards: K,
}

/// The successors so far, and for each the place of its key. The lists have room for one more for each
/// key that is yet to be looked at.
pub(super) struct Found<'a, K> {
    pub(super) successors: &'a mut [K],
    pub(super) sources: &'a mut [u32],
    pub(super) len: usize,
}

impl<K: Key> Rule<K> {
    pub(super) fn new(program: &Program, step: &Step, case: &Case) -> Self {
        Self {
            care: K::of(case.care),
            want: K::of(case.want),
            keep: K::of(!step.drops),
            set: K::of(case.set),
            add: K::of(case.add),
            raise: K::of(case.raise),
            full: K::of(case.full),
            lift: K::of(step.lift),
            guards: K::of(program.guards),
        }
    }

    /// Applies it to `keys`, of which the first is at place `first`.
    pub(super) fn apply(self, keys: &[K], first: u32, found: &mut Found<'_, K>) {
        match self.raise == K::default() {
            true => self.apply_to::<false>(keys, first, found),
            false => self.apply_to::<true>(keys, first, found),
        }
    }

    fn apply_to<const COUNTS: bool>(self, keys: &[K], first: u32, found: &mut Found<'_, K>) {
        let mut len = found.len;
        let [raise, full] =
            [self.raise, self.full].map(|bits| if COUNTS { bits } else { K::default() });
        for (source, &key) in (first..).zip(keys) {
            let next =
                ((key | (key & raise).plus(key & raise)) & self.keep | self.set).plus(self.add);
            (found.successors[len], found.sources[len]) = (next, source);
            // A counter is in range if its guard bit is set by the lift, and not before.
            let strays = ((next.plus(self.lift) ^ self.guards) | next) & self.guards
                | (key ^ key >> 1) & full;
            len += usize::from((key & self.care ^ self.want) | strays == K::default());
        }
        found.len = len;
    }
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[test]
fn the_lanes_do_what_the_scalar_twin_does() {
    let Some(simd) = crate::tables::cpu::Simd::detect() else {
        return;
    };
    let mut random = crate::base::random::Random::new(64, 0);
    for len in 0..200 {
        let mut bits = |mask: u64| (random.below(1 << 16) as u64 * 0x0001_0001_0001_0001) & mask;
        let care = bits(0x8000_0100_0000_0400);
        let rule = Rule {
            care,
            want: bits(care),
            keep: bits(!0) | 0xff,
            set: bits(!0xff),
            add: bits(3),
            raise: 0,
            full: 0,
            lift: bits(15),
            guards: 16,
        };
        let keys = Vec::from_iter((0..len).map(|_| bits(!0xf0)));
        let [scalar, lanes] = [false, true].map(|in_lanes| {
            let (successors, sources) = (&mut vec![0; len + 1], &mut vec![0; len + 1]);
            let mut found = Found {
                successors,
                sources,
                len: 1,
            };
            match in_lanes {
                true => vector::apply(simd, rule, &keys, &mut found),
                false => rule.apply(&keys, 1, &mut found),
            }
            (
                found.successors[..found.len].to_vec(),
                found.sources[..found.len].to_vec(),
            )
        });
        assert_eq!(scalar, lanes);
    }
}
