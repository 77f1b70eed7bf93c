//! [`Rule::apply`] for four keys at once.
//!
//! The compiler does not find the packing of the kept lanes by itself, so this names the instructions,
//! and needs `unsafe` to call them and to move vectors.
#![allow(unsafe_code)]

use std::arch::x86_64::{
    _mm_add_epi32, _mm_loadu_si128, _mm_set1_epi32, _mm_storeu_si128, _mm256_add_epi64 as plus,
    _mm256_and_si256 as and, _mm256_castsi256_pd, _mm256_cmpeq_epi64, _mm256_loadu_si256,
    _mm256_movemask_pd, _mm256_or_si256 as or, _mm256_permutevar8x32_epi32, _mm256_set1_epi64x,
    _mm256_storeu_si256, _mm256_xor_si256 as xor,
};

use super::{Found, Rule};
use crate::tables::cpu::Simd;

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
pub(super) fn apply(_: Simd, rule: Rule<u64>, keys: &[u64], found: &mut Found<'_, u64>) {
    let (vectors, rest) = keys.as_chunks();
    // SAFETY: a `Simd` proves that the processor has AVX2 and POPCNT.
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
