//! Solving as a person does, without guessing.
//!
//! There is one direct deduction, in [`fill`]: some squares are known to hold just so many stars, and all
//! the ways to place them agree. It always takes the lowest [`Rung`] that gets anywhere.

mod fill;
mod notes;

use puzzle_watch::Watch;

pub(crate) use self::fill::{Fill, Finding};
pub(crate) use self::notes::{Board, Notes, Units};
use crate::questions::Stopped;

/// Evaluates `$body` with `$words` as the width of a set of a board's squares.
macro_rules! with_width {
    ($size:expr, $words:ident => $body:expr) => {
        match $size.ranks() {
            ..=11 => {
                const $words: usize = 2;
                $body
            }
            _ => {
                const $words: usize = 16;
                $body
            }
        }
    };
}
pub(crate) use with_width;

/// How far a person must look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rung {
    /// At one line or region.
    Unit,
    /// Also at some that lie within others.
    Counting,
    /// Also at what follows from a star that is only supposed.
    Trial,
}

/// One argument, apart from the notes on which it was made, so that it can be made again on others.
#[derive(Clone, Debug)]
pub(crate) enum Deduction {
    Fill(Fill),
    /// A star, and the deductions that refute it.
    Trial(usize, Vec<Self>),
}

impl Deduction {
    pub(crate) fn rung(&self) -> Rung {
        match self {
            Self::Fill(fill) if fill.is_of_one_unit() => Rung::Unit,
            Self::Fill(_) => Rung::Counting,
            Self::Trial(..) => Rung::Trial,
        }
    }

    /// Roughly how hard it is to find.
    pub(crate) fn effort(&self) -> usize {
        match self {
            Self::Fill(fill) => fill.inner.len() + 2 * fill.outer.len(),
            Self::Trial(_, refutation) => 20 + refutation.iter().map(Self::effort).sum::<usize>(),
        }
    }

    /// The steps within it.
    pub(crate) fn inner(&self) -> &[Self] {
        match self {
            Self::Fill(_) => &[],
            Self::Trial(_, refutation) => refutation,
        }
    }
}

impl<const W: usize> Notes<'_, W> {
    /// What a deduction adds to these notes, if it holds on them.
    pub(crate) fn find(&self, deduction: &Deduction) -> Option<Finding<W>> {
        match deduction {
            Deduction::Fill(fill) => self.fill(*fill),
            &Deduction::Trial(square, ref refutation) => {
                let mut trial = self.supposing(square)?;
                trial.replay(refutation);
                trial.is_refuted.then(|| Finding::crossing(square))
            }
        }
    }

    /// Makes those of some deductions that hold, until the end is reached.
    fn replay<'a>(&mut self, deductions: impl IntoIterator<Item = &'a Deduction>) {
        for deduction in deductions {
            if self.is_finished() {
                break;
            } else if let Some(finding) = self.find(deduction) {
                self.apply(&finding);
            }
        }
    }

    /// The easiest deduction up to a rung.
    pub(crate) fn easiest(
        &self,
        highest: Rung,
        watch: &Watch,
    ) -> Result<Option<(Deduction, Finding<W>)>, Stopped> {
        if watch.is_stopped() {
            return Err(Stopped);
        }
        let counting = || (highest >= Rung::Counting).then(|| self.best_count())?;
        match self.best_unit().or_else(counting) {
            Some((fill, finding)) => Ok(Some((Deduction::Fill(fill), finding))),
            None if highest == Rung::Trial => self.best_trial(watch),
            None => Ok(None),
        }
    }

    /// Makes deductions up to a rung until the end, or until none is left or `goes_on` says no.
    pub(crate) fn reason(
        &mut self,
        highest: Rung,
        watch: &Watch,
        goes_on: impl Fn(&[Deduction]) -> bool,
    ) -> Result<Vec<Deduction>, Stopped> {
        let mut log = Vec::new();
        while !self.is_finished()
            && goes_on(&log)
            && let Some((deduction, finding)) = self.easiest(highest, watch)?
        {
            self.apply(&finding);
            log.push(deduction);
        }
        Ok(log)
    }

    /// Of the trials that one unit at a time refutes, or else of all that fail, the one that gets furthest
    /// for its length.
    fn best_trial(&self, watch: &Watch) -> Result<Option<(Deduction, Finding<W>)>, Stopped> {
        for (rung, longest) in [
            (Rung::Unit, 6),
            (Rung::Counting, 12),
            (Rung::Counting, usize::MAX),
        ] {
            let mut trials = Vec::new();
            for square in self.open {
                let mut trial = self.supposing(square).expect("the square is open");
                let start = trial.clone();
                let log = trial.reason(rung, watch, |log| log.len() < longest)?;
                if trial.is_refuted {
                    let mut after = self.clone();
                    after.apply(&Finding::crossing(square));
                    after.reason(Rung::Counting, watch, |_| true)?;
                    let gain = self.open.len() - after.open.len();
                    trials.push((gain, square, start.pruned(log, watch)?));
                }
            }
            // Each step within a trial is worth a square or so that is settled.
            let worth =
                |(gain, _, log): &(usize, usize, Vec<_>)| 64 * gain / (1 + log.len()).pow(2);
            if let Some((_, square, log)) = trials.into_iter().rev().max_by_key(worth) {
                return Ok(Some((
                    Deduction::Trial(square, log),
                    Finding::crossing(square),
                )));
            }
        }
        Ok(None)
    }

    /// A part of `log`, which leads from these notes to an end, from which nothing can be left out. This
    /// is deletion-based minimisation: what remains is checked afresh, and so is sound.
    pub(crate) fn pruned(
        &self,
        mut log: Vec<Deduction>,
        watch: &Watch,
    ) -> Result<Vec<Deduction>, Stopped> {
        let mut notes = self.clone();
        let before = |deduction: &Deduction| {
            let before = notes.clone();
            notes.replay([deduction]);
            before
        };
        for (nth, mut notes) in Vec::from_iter(log.iter().map(before))
            .into_iter()
            .enumerate()
            .rev()
        {
            if watch.is_stopped() {
                return Err(Stopped);
            }
            notes.replay(&log[nth + 1..]);
            if notes.is_finished() {
                log.remove(nth);
            }
        }
        // Without an earlier one, a later deduction may find so much that the next is idle.
        let mut notes = self.clone();
        log.retain(|deduction| {
            let finding = notes.find(deduction).filter(|_| !notes.is_finished());
            finding.inspect(|it| notes.apply(it)).is_some()
        });
        Ok(log)
    }
}
