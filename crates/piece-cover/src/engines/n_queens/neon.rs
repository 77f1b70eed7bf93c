//! The step of [`level`](super::level) for four partial solutions at once.
//!
//! The compiler does not find the packing of the kept lanes by itself, so this names the
//! instructions, and needs `unsafe` to call them.
#![allow(unsafe_code)]

use std::arch::aarch64::{
    uint32x4_t, vandq_u32 as and, vbicq_u32 as without, vdupq_n_s32, vdupq_n_u32, veorq_u32 as xor,
    vminq_u32 as min, vorrq_u32 as or, vqtbl1q_u8, vreinterpretq_u8_u32 as bytes,
    vreinterpretq_u32_u8 as words, vshlq_u32 as shift, vsubq_u32 as subtract, vtstq_u32,
};

use super::level::{BATCH, Level, Rank};
use crate::tables::cpu::Simd;
use crate::tables::neon::{LANES, kept, load, packings, store};

static PACKINGS: [[u32; LANES]; 1 << LANES] = packings();

/// Does just what its scalar twin in [`level`](super::level) does.
pub(super) fn step(_: Simd, parents: &mut Level, children: &mut Level, next: Rank, after: Rank) {
    // SAFETY: a `Simd` proves that the processor has NEON.
    unsafe { step_in_lanes(parents, children, next, after) }
}

#[target_feature(enable = "neon")]
fn step_in_lanes(parents: &mut Level, children: &mut Level, next: Rank, after: Rank) {
    let [zero, next_free, after_free] = [0, next.free, after.free].map(|set| vdupq_n_u32(set));
    // A shift by a negative number goes to the right.
    let [[next_left, next_right], [after_left, after_right]] =
        [next, after].map(|rank| [1, -1].map(|way| vdupq_n_s32(way * rank.rise as i32)));
    let (mut place, end) = (parents.len.saturating_sub(BATCH), parents.len);
    // Lanes past the end have nothing to try, so they leave no parent and no child.
    store(&mut parents.sets[3][end..], zero);
    let (mut parents_len, mut children_len) = (place, children.len);
    while place < end {
        let [files, rising, falling, untried] = &parents.sets;
        let (files, untried) = (load(&files[place..]), load(&untried[place..]));
        let (rising, falling) = (load(&rising[place..]), load(&falling[place..]));
        let queen = and(untried, subtract(zero, untried));
        let rest = xor(untried, queen);
        parents_len += pack(parents, parents_len, [files, rising, falling, rest], rest);

        let files = or(files, queen);
        let rising = shift(or(rising, queen), next_left);
        let falling = shift(or(falling, queen), next_right);
        let untried = without(next_free, or(files, or(rising, falling)));
        let diagonals = or(shift(rising, after_left), shift(falling, after_right));
        let later = without(after_free, or(files, diagonals));
        let (child, keep) = (
            [files, rising, falling, untried],
            min(queen, min(untried, later)),
        );
        children_len += pack(children, children_len, child, keep);
        place += LANES;
    }
    (parents.len, children.len) = (parents_len, children_len);
}

/// Writes the lanes in which `keep` is not zero from `place` on, and returns their number. The
/// rest of a vector's length is overwritten too.
#[inline]
#[target_feature(enable = "neon")]
fn pack(level: &mut Level, place: usize, sets: [uint32x4_t; 4], keep: uint32x4_t) -> usize {
    let (lanes, count) = kept(vtstq_u32(keep, keep));
    let order = bytes(load(&PACKINGS[lanes]));
    for (all, set) in level.sets.iter_mut().zip(sets) {
        store(&mut all[place..], words(vqtbl1q_u8(bytes(set), order)));
    }
    count
}
