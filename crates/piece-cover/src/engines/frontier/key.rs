//! A frontier and its counters in one word, as a [program](super::program) lays them out.

use std::ops::{BitAnd, BitOr, BitXor, Shr};

pub(super) trait Word:
    Copy
    + Default
    + Ord
    + Send
    + Sync
    + Into<u128>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shr<u32, Output = Self>
{
    /// The low bits of `bits`.
    fn of(bits: u128) -> Self;

    /// The wrapping sum.
    fn plus(self, other: Self) -> Self;

    /// A hash whose high bits are good.
    fn mixed(self) -> u64;
}

/// For multiplicative hashing.
const MULTIPLIER: u64 = 0xd6e8_feb8_6659_fd93;

impl Word for u64 {
    fn of(bits: u128) -> Self {
        bits as Self
    }

    #[inline]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline]
    fn mixed(self) -> u64 {
        self.wrapping_mul(MULTIPLIER)
    }
}

impl Word for u128 {
    fn of(bits: u128) -> Self {
        bits
    }

    #[inline]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline]
    fn mixed(self) -> u64 {
        ((self >> 64) as u64)
            .mixed()
            .rotate_left(32)
            .plus(self as u64)
            .mixed()
    }
}
