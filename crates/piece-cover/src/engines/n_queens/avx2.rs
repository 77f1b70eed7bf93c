//! The step of [`level`](super::level) for eight partial solutions at once.
//!
//! The compiler does not find the packing of the kept lanes by itself, so this names the
//! instructions, and needs `unsafe` to call them and to move vectors.
#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m256i, _mm256_and_si256 as and, _mm256_andnot_si256 as and_not, _mm256_castsi256_ps,
    _mm256_cmpeq_epi32, _mm256_loadu_si256, _mm256_min_epu32 as min, _mm256_movemask_ps,
    _mm256_or_si256 as or, _mm256_permutevar8x32_epi32, _mm256_set1_epi32,
    _mm256_setzero_si256 as zero, _mm256_sllv_epi32 as shift_left,
    _mm256_srlv_epi32 as shift_right, _mm256_storeu_si256, _mm256_sub_epi32 as subtract,
    _mm256_xor_si256 as xor,
};

use super::level::{BATCH, LANES, Level, Rank};
use crate::tables::cpu::Simd;

/// For each set of lanes to drop, the others in order.
static KEPT: [[u32; LANES]; 1 << LANES] = {
    let mut table = [[0; LANES]; 1 << LANES];
    let mut dropped = 0;
    while dropped < table.len() {
        let (mut lane, mut kept) = (0, 0);
        while lane < LANES {
            if dropped & (1 << lane) == 0 {
                table[dropped][kept] = lane as u32;
                kept += 1;
            }
            lane += 1;
        }
        dropped += 1;
    }
    table
};

/// Does just what its scalar twin in [`level`](super::level) does.
pub(super) fn step(_: Simd, parents: &mut Level, children: &mut Level, next: Rank, after: Rank) {
    // SAFETY: a `Simd` proves that the processor has AVX2 and POPCNT.
    unsafe { step_in_lanes(parents, children, next, after) }
}

#[target_feature(enable = "avx2,popcnt")]
fn step_in_lanes(parents: &mut Level, children: &mut Level, next: Rank, after: Rank) {
    let [next_rise, next_free, after_rise, after_free] =
        [next.rise, next.free, after.rise, after.free].map(|value| _mm256_set1_epi32(value as i32));
    let (mut place, end) = (parents.len.saturating_sub(BATCH), parents.len);
    // Lanes past the end have nothing to try, so they leave no parent and no child.
    store(&mut parents.sets[3][end..], zero());
    let (mut parents_len, mut children_len) = (place, children.len);
    while place < end {
        let [files, rising, falling, untried] = &parents.sets;
        let (files, untried) = (load(&files[place..]), load(&untried[place..]));
        let (rising, falling) = (load(&rising[place..]), load(&falling[place..]));
        let queen = and(untried, subtract(zero(), untried));
        let rest = xor(untried, queen);
        parents_len += pack(parents, parents_len, [files, rising, falling, rest], rest);

        let files = or(files, queen);
        let rising = shift_left(or(rising, queen), next_rise);
        let falling = shift_right(or(falling, queen), next_rise);
        let untried = and_not(or(files, or(rising, falling)), next_free);
        let diagonals = or(
            shift_left(rising, after_rise),
            shift_right(falling, after_rise),
        );
        let later = and_not(or(files, diagonals), after_free);
        let keep = min(queen, min(untried, later));
        children_len += pack(
            children,
            children_len,
            [files, rising, falling, untried],
            keep,
        );
        place += LANES;
    }
    (parents.len, children.len) = (parents_len, children_len);
}

/// Writes the lanes in which `keep` is not zero from `place` on, and returns their number. The
/// rest of a vector's length is overwritten too.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn pack(level: &mut Level, place: usize, sets: [__m256i; 4], keep: __m256i) -> usize {
    let dropped = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(keep, zero()))) as u8;
    let order = load(&KEPT[usize::from(dropped)]);
    for (all, set) in level.sets.iter_mut().zip(sets) {
        store(&mut all[place..], _mm256_permutevar8x32_epi32(set, order));
    }
    dropped.count_zeros() as usize
}

#[inline]
#[target_feature(enable = "avx2")]
fn load(from: &[u32]) -> __m256i {
    // SAFETY: the slice is cut to a vector's length, and this load needs no alignment.
    unsafe { _mm256_loadu_si256(from[..LANES].as_ptr().cast()) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn store(to: &mut [u32], vector: __m256i) {
    // SAFETY: the slice is cut to a vector's length, and this store needs no alignment.
    unsafe { _mm256_storeu_si256(to[..LANES].as_mut_ptr().cast(), vector) }
}
