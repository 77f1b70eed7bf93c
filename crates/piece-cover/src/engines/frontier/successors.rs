//! Applies one case of a step to many keys, and packs the successors that it has.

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
    #[cfg(target_arch = "x86_64")]
    fn apply(rule: Rule<Self>, keys: &[Self], found: &mut Found<'_, Self>) {
        match crate::tables::cpu::Avx2::detect().filter(|_| rule.raise == 0) {
            Some(proof) => avx2::apply(proof, rule, keys, found),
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

/// The compiler does not find the packing of the kept lanes by itself, so this names the instructions,
/// and needs `unsafe` to call them and to move vectors.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2 {
    use std::arch::x86_64::{
        _mm_add_epi32, _mm_loadu_si128, _mm_set1_epi32, _mm_storeu_si128, _mm256_add_epi64 as plus,
        _mm256_and_si256 as and, _mm256_castsi256_pd, _mm256_cmpeq_epi64, _mm256_loadu_si256,
        _mm256_movemask_pd, _mm256_or_si256 as or, _mm256_permutevar8x32_epi32, _mm256_set1_epi64x,
        _mm256_storeu_si256, _mm256_xor_si256 as xor,
    };

    use super::{Found, Rule};
    use crate::tables::cpu::Avx2;

    const LANES: usize = 4;

    /// For each set of lanes, those lanes in order: whole, and as two halves each.
    const PACKINGS: [([u32; LANES], [u32; 2 * LANES]); 1 << LANES] = {
        let mut packings = [([0; LANES], [0; 2 * LANES]); 1 << LANES];
        let mut set = 0;
        while set < packings.len() {
            let (mut left, mut at) = (set, 0);
            while left != 0 {
                let lane = left.trailing_zeros();
                packings[set].0[at] = lane;
                packings[set].1[2 * at] = 2 * lane;
                packings[set].1[2 * at + 1] = 2 * lane + 1;
                (left, at) = (left & (left - 1), at + 1);
            }
            set += 1;
        }
        packings
    };

    /// Does just what [`Rule::apply`] does from place 1, for a rule that raises no level.
    pub(super) fn apply(_: Avx2, rule: Rule<u64>, keys: &[u64], found: &mut Found<'_, u64>) {
        let (vectors, rest) = keys.as_chunks();
        // SAFETY: an `Avx2` proves that the processor has AVX2 and POPCNT.
        unsafe { apply_in_lanes(rule, vectors, found) };
        rule.apply(rest, 1 + (LANES * vectors.len()) as u32, found);
    }

    #[target_feature(enable = "avx2,popcnt")]
    fn apply_in_lanes(rule: Rule<u64>, vectors: &[[u64; LANES]], found: &mut Found<'_, u64>) {
        let wide = |bits: u64| _mm256_set1_epi64x(bits as i64);
        let [care, want, keep, set] = [rule.care, rule.want, rule.keep, rule.set].map(wide);
        let [add, lift, guards] = [rule.add, rule.lift, rule.guards].map(wide);
        let successors = &mut found.successors[found.len..][..LANES * vectors.len()];
        let sources = &mut found.sources[found.len..][..LANES * vectors.len()];
        let (mut first, mut len) = (_mm_set1_epi32(1), 0);
        for keys in vectors {
            // SAFETY: the array is one vector long, and this load needs no alignment.
            let keys = unsafe { _mm256_loadu_si256(keys.as_ptr().cast()) };
            let next = plus(or(and(keys, keep), set), add);
            let strays = and(or(xor(plus(next, lift), guards), next), guards);
            let kept = _mm256_cmpeq_epi64(or(xor(and(keys, care), want), strays), xor(keys, keys));
            let kept = _mm256_movemask_pd(_mm256_castsi256_pd(kept)) as usize % PACKINGS.len();
            let (lanes, halves) = &PACKINGS[kept];
            // SAFETY: the arrays that are read are one vector long. `len` grows by `LANES` at most
            // with each vector, and both lists were cut to so many for each. No alignment is needed.
            unsafe {
                let next =
                    _mm256_permutevar8x32_epi32(next, _mm256_loadu_si256(halves.as_ptr().cast()));
                _mm256_storeu_si256(successors.as_mut_ptr().add(len).cast(), next);
                let places = _mm_add_epi32(first, _mm_loadu_si128(lanes.as_ptr().cast()));
                _mm_storeu_si128(sources.as_mut_ptr().add(len).cast(), places);
            }
            len += kept.count_ones() as usize;
            first = _mm_add_epi32(first, _mm_set1_epi32(LANES as i32));
        }
        found.len += len;
    }

    #[test]
    fn the_lanes_do_what_the_scalar_twin_does() {
        let Some(avx2) = Avx2::detect() else { return };
        let mut random = crate::base::random::Random::new(64, 0);
        for len in 0..200 {
            let mut bits =
                |mask: u64| (random.below(1 << 16) as u64 * 0x0001_0001_0001_0001) & mask;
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
            let [scalar, vector] = [false, true].map(|in_lanes| {
                let (successors, sources) = (&mut vec![0; len + 1], &mut vec![0; len + 1]);
                let mut found = Found {
                    successors,
                    sources,
                    len: 1,
                };
                match in_lanes {
                    true => apply(avx2, rule, &keys, &mut found),
                    false => rule.apply(&keys, 1, &mut found),
                }
                (
                    found.successors[..found.len].to_vec(),
                    found.sources[..found.len].to_vec(),
                )
            });
            assert_eq!(scalar, vector);
        }
    }
}
