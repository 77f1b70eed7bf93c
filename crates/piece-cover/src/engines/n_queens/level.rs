//! Partial solutions that wait on one rank, and the step that takes a batch of them to the next.

/// The partial solutions that one step takes.
pub(super) const BATCH: usize = 64;
/// Those that fit the widest vector.
pub(super) const LANES: usize = 8;
/// A level takes a batch only while it holds less than one, and is written a vector at a time.
const CAPACITY: usize = 2 * BATCH + LANES;

/// A rank that the rim leaves open.
#[derive(Clone, Copy)]
pub(super) struct Rank {
    /// How far it is above the open rank before it.
    pub(super) rise: u32,
    /// The files that the rim does not attack on it.
    pub(super) free: u32,
}

/// Partial solutions whose next queen goes on the same rank.
#[derive(Clone)]
#[repr(align(32))]
pub(super) struct Level {
    /// For each, four sets of files on that rank: those attacked along files, along rising
    /// diagonals and along falling ones, and those still to be tried, which is never empty.
    pub(super) sets: [[u32; CAPACITY]; 4],
    pub(super) len: usize,
}

impl Level {
    pub(super) const EMPTY: Self = Self {
        sets: [[0; CAPACITY]; 4],
        len: 0,
    };

    /// Adds a partial solution if `keep` is true.
    pub(super) fn push(&mut self, sets: [u32; 4], keep: bool) {
        for (all, set) in self.sets.iter_mut().zip(sets) {
            all[self.len] = set;
        }
        self.len += usize::from(keep);
    }
}

/// Tries one more file for each of the last batch of `parents`. `children` are on the rank `next`.
pub(super) fn step(parents: &mut Level, children: &mut Level, next: Rank, after: Rank) {
    let batch = parents.len.saturating_sub(BATCH)..parents.len;
    parents.len = batch.start;
    for place in batch {
        let [files, rising, falling, untried] = parents.sets.each_ref().map(|all| all[place]);
        let queen = untried & untried.wrapping_neg();
        parents.push([files, rising, falling, untried ^ queen], untried != queen);

        let files = files | queen;
        let (rising, falling) = (
            (rising | queen) << next.rise,
            (falling | queen) >> next.rise,
        );
        let untried = next.free & !(files | rising | falling);
        let later = after.free & !(files | rising << after.rise | falling >> after.rise);
        children.push([files, rising, falling, untried], untried.min(later) != 0);
    }
}
