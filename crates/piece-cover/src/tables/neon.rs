//! What the NEON kernels share: moving vectors, which is `unsafe`, and packing the lanes that are kept.
#![allow(unsafe_code)]

use std::arch::aarch64::{uint32x4_t, vaddvq_u32, vandq_u32, vld1q_u32, vst1q_u32};

/// The words of 32 bits in a vector.
pub(crate) const LANES: usize = 4;

#[inline]
#[target_feature(enable = "neon")]
pub(crate) fn load(from: &[u32]) -> uint32x4_t {
    // SAFETY: the slice is cut to a vector's length, and this load needs no alignment.
    unsafe { vld1q_u32(from[..LANES].as_ptr()) }
}

#[inline]
#[target_feature(enable = "neon")]
pub(crate) fn store(to: &mut [u32], vector: uint32x4_t) {
    // SAFETY: the slice is cut to a vector's length, and this store needs no alignment.
    unsafe { vst1q_u32(to[..LANES].as_mut_ptr(), vector) }
}

/// The set of the lanes of `mask` that are all ones, and their number.
#[inline]
#[target_feature(enable = "neon")]
pub(crate) fn kept(mask: uint32x4_t) -> (usize, usize) {
    // Each lane adds its own bit, and one to a count above those bits.
    let sum = vaddvq_u32(vandq_u32(mask, load(&[17, 18, 20, 24]))) as usize;
    (sum % (1 << LANES), sum >> LANES)
}

/// For each set of four items, the numbers of their bytes in order, for a table lookup. The four items
/// together have so many `WORDS`.
pub(crate) const fn packings<const WORDS: usize>() -> [[u32; WORDS]; 1 << LANES] {
    let (mut table, mut set) = ([[0; WORDS]; 1 << LANES], 0);
    while set < table.len() {
        let (mut word, mut kept) = (0, 0);
        while word < WORDS {
            if set >> (word * LANES / WORDS) & 1 == 1 {
                table[set][kept] = 0x0302_0100 + 0x0404_0404 * word as u32;
                kept += 1;
            }
            word += 1;
        }
        set += 1;
    }
    table
}
