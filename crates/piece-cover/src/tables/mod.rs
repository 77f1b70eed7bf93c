//! A puzzle as tables that are quick to search.
//!
//! Who controls a square, and who excludes whom, is worked out here and nowhere above: as sets of
//! squares in [`attacks`], as lines to walk in [`attack_lines`], and as linear constraints in [`rows`],
//! which a [`network`] links for the methods that count.

pub(crate) mod attack_lines;
pub(crate) mod attacks;
pub(crate) mod candidate;
pub(crate) mod control;
pub(crate) mod counters;
pub(crate) mod cpu;
pub(crate) mod lines;
#[cfg(target_arch = "aarch64")]
pub(crate) mod neon;
pub(crate) mod network;
pub(crate) mod puzzle;
pub(crate) mod rider_lines;
pub(crate) mod rows;
