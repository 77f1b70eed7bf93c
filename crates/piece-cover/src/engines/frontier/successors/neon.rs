//! [`Rule::apply`] for four keys at once.
//!
//! The compiler does not find the packing of the kept lanes by itself, so this names the instructions,
//! and needs `unsafe` to call them and to move vectors.
#![allow(unsafe_code)]

use std::arch::aarch64::{
    uint8x16x2_t, vaddq_u32, vaddq_u64 as plus, vandq_u64 as and, vceqzq_u64, vdupq_n_u32,
    vdupq_n_u64, veorq_u64 as xor, vld1q_u64_x2, vmovn_high_u64, vmovn_u64, vorrq_u64 as or,
    vqtbl1q_u8, vqtbl2q_u8, vreinterpretq_u8_u32 as bytes, vreinterpretq_u8_u64,
    vreinterpretq_u32_u8, vst1q_u8_x2, vst1q_u32,
};

use super::{Found, Rule};
use crate::tables::cpu::Simd;
use crate::tables::neon::{LANES, kept, load, packings};

static OF_PLACES: [[u32; LANES]; 1 << LANES] = packings();
static OF_KEYS: [[u32; 2 * LANES]; 1 << LANES] = packings();

/// Does just what [`Rule::apply`] does from place 1, for a rule that raises no level.
pub(super) fn apply(_: Simd, rule: Rule<u64>, keys: &[u64], found: &mut Found<'_, u64>) {
    let (fours, rest) = keys.as_chunks();
    // SAFETY: a `Simd` proves that the processor has NEON.
    unsafe { apply_in_lanes(rule, fours, found) };
    rule.apply(rest, 1 + (LANES * fours.len()) as u32, found);
}

#[target_feature(enable = "neon")]
fn apply_in_lanes(rule: Rule<u64>, fours: &[[u64; LANES]], found: &mut Found<'_, u64>) {
    let wide = |bits: u64| vdupq_n_u64(bits);
    let [care, want, keep, set] = [rule.care, rule.want, rule.keep, rule.set].map(wide);
    let [add, lift, guards] = [rule.add, rule.lift, rule.guards].map(wide);
    let successors = &mut found.successors[found.len..][..LANES * fours.len()];
    let sources = &mut found.sources[found.len..][..LANES * fours.len()];
    let (mut places, mut len) = (load(&[1, 2, 3, 4]), 0);
    let step = |keys| {
        let next = plus(or(and(keys, keep), set), add);
        let strays = and(or(xor(plus(next, lift), guards), next), guards);
        let is_kept = vceqzq_u64(or(xor(and(keys, care), want), strays));
        (vreinterpretq_u8_u64(next), is_kept)
    };
    for keys in fours {
        // SAFETY: the array is two vectors long, and this load needs no alignment.
        let keys = unsafe { vld1q_u64_x2(keys.as_ptr()) };
        let ((low, keeps_low), (high, keeps_high)) = (step(keys.0), step(keys.1));
        let (lanes, count) = kept(vmovn_high_u64(vmovn_u64(keeps_low), keeps_high));
        let half = |from| {
            vqtbl2q_u8(
                uint8x16x2_t(low, high),
                bytes(load(&OF_KEYS[lanes][from..])),
            )
        };
        let packed = vqtbl1q_u8(bytes(places), bytes(load(&OF_PLACES[lanes])));
        // SAFETY: `len` grows by `LANES` at most with each four keys, and both lists were cut to so
        // many for each. No alignment is needed.
        unsafe {
            let to = successors.as_mut_ptr().add(len);
            vst1q_u8_x2(to.cast(), uint8x16x2_t(half(0), half(LANES)));
            vst1q_u32(sources.as_mut_ptr().add(len), vreinterpretq_u32_u8(packed));
        }
        len += count;
        places = vaddq_u32(places, vdupq_n_u32(LANES as u32));
    }
    found.len += len;
}
