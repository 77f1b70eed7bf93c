//! Which parts of some work are done, and the one loop that deals them to the threads.

use std::sync::Mutex;

use puzzle_watch::Watch;

use crate::base::threads;

/// Which parts of a search are finished.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Ledger {
    /// Names the search, its version and how it cut the work.
    pub division: String,
    /// The parts in all.
    pub parts: usize,
    /// The parts begun. They are begun in order.
    pub begun: usize,
    /// The parts that were begun and not finished, in rising order.
    pub unfinished: Vec<usize>,
}

impl Ledger {
    pub(crate) fn new(division: String, parts: usize) -> Self {
        Self {
            division,
            parts,
            ..Self::default()
        }
    }

    /// The number of parts finished.
    pub fn done(&self) -> usize {
        self.begun.saturating_sub(self.unfinished.len())
    }

    pub(crate) fn is_done(&self) -> bool {
        self.done() == self.parts
    }

    /// The first word of the division, such as `covering/1`.
    pub fn name(&self) -> Option<&str> {
        self.division.split_whitespace().next()
    }

    /// Whether its figures agree with each other.
    pub(crate) fn is_sound(&self) -> bool {
        self.begun <= self.parts
            && self.unfinished.is_sorted_by(|a, b| a < b)
            && self.unfinished.iter().all(|&part| part < self.begun)
    }

    /// Begins a `job` for each part that is not finished, in order, on the threads of the current pool.
    /// A thread takes no more once its job gives `None`. Any other result finishes the part, and goes
    /// to `finished`.
    pub(crate) fn work_off<T>(
        &mut self,
        task: &str,
        watch: &Watch,
        job: impl Fn(usize) -> Option<T> + Sync,
        finished: impl FnMut(&Self, usize, T) + Send,
    ) {
        let report = |own: &Self| watch.report(task, own.done() as u64, Some(own.parts as u64));
        report(self);
        let shared = Mutex::new((self.unfinished.clone().into_iter(), self, finished));
        let lock = || shared.lock().expect("no worker panics");
        let take = || {
            let (to_redo, ledger, _) = &mut *lock();
            to_redo.next().or_else(|| {
                let part = Some(ledger.begun).filter(|&part| part < ledger.parts)?;
                ledger.unfinished.push(part);
                ledger.begun += 1;
                Some(part)
            })
        };
        threads::on_each(|| {
            while !watch.is_stopped()
                && let Some(part) = take()
                && let Some(result) = job(part)
            {
                let (_, ledger, finished) = &mut *lock();
                ledger.unfinished.retain(|&other| other != part);
                finished(ledger, part, result);
                report(ledger);
            }
        });
    }
}
