//! A puzzle as tables that are quick to search.
//!
//! Who controls a square, and who excludes whom, is worked out here and nowhere above: as sets of
//! squares in [`attacks`], and for searches that walk the lines square by square in [`attack_lines`].

pub(crate) mod attack_lines;
pub(crate) mod attacks;
pub(crate) mod candidate;
pub(crate) mod constraints;
pub(crate) mod control;
pub(crate) mod counters;
pub(crate) mod cpu;
pub(crate) mod lines;
pub(crate) mod puzzle;
