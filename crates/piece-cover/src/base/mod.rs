//! Plumbing that knows no chess.

pub(crate) mod fingerprint;
pub(crate) mod graph;
pub(crate) mod random;
pub(crate) mod threads;

/// The one unit in which every method counts its steps. Each weighs its own so that a thread does
/// roughly 10⁹ of it in a second. No clock is read, so every machine makes the same choices.
pub(crate) type Work = u64;

pub(crate) const MILLION: Work = 1_000_000;
