//! The exact search for one solution, which can pause.
//!
//! It pauses at the first part that is too long, which is begun again later, or once the parts add up to
//! too much. They are charged in their order, as one thread would have searched them, so it pauses at
//! the same part and finds the same solution on any number of threads.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use puzzle_watch::Watch;

use crate::base::Work;
use crate::engines::Engine;
use crate::model::troop::Placed;
use crate::run::ledger::Ledger;
use crate::run::parts;

pub(crate) enum Finding {
    Solution(Vec<Placed>),
    /// There is no solution.
    Refuted,
    Paused,
}

pub(crate) struct FirstSolution {
    pub(crate) engine: Box<dyn Engine>,
    /// Its finished parts hold no solution.
    pub(crate) ledger: Ledger,
    /// The work of each finished part that has not been charged yet.
    uncharged: BTreeMap<usize, Work>,
}

impl FirstSolution {
    pub(crate) fn new(engine: Box<dyn Engine>) -> Self {
        Self {
            ledger: Ledger::new(engine.division(), engine.parts()),
            uncharged: BTreeMap::new(),
            engine,
        }
    }

    /// Works on, with so much work for `each` part and in `total`, and tells how much it did. `advanced`
    /// sees the ledger after each part, on a working thread.
    pub(crate) fn advance(
        &mut self,
        [each, total]: [Work; 2],
        watch: &Watch,
        mut advanced: impl FnMut(&Ledger) + Send,
    ) -> (Finding, Work) {
        let (engine, ledger, uncharged) = (&*self.engine, &mut self.ledger, &mut self.uncharged);
        // No part from `end` on can matter now, and none from `paid_for` on is within the total.
        let (end, mut paid_for, mut spent) = (AtomicUsize::new(usize::MAX), usize::MAX, 0);
        let mut charge = |ledger: &Ledger, finished: Option<(usize, Work)>| {
            uncharged.extend(finished);
            let first_open = *ledger.unfinished.first().unwrap_or(&ledger.begun);
            while spent < total
                && let Some(first) = uncharged.first_entry()
                && *first.key() < first_open
            {
                let (part, work) = first.remove_entry();
                spent += work;
                paid_for = if spent < total { paid_for } else { part + 1 };
                end.fetch_min(paid_for, Relaxed);
            }
        };
        charge(ledger, None);
        let halts = Mutex::new(Vec::new());
        let halts = || halts.lock().expect("no worker panics");
        let job = |part| {
            let is_needless = || watch.is_stopped() || end.load(Relaxed) <= part;
            (!is_needless()).then_some(())?;
            let mut found = None;
            let keep = &mut |placed: &[Placed], _| {
                found = Some(placed.to_vec());
                ControlFlow::Break(())
            };
            let (count, work) = parts::search((engine, part), each, is_needless, Some(keep));
            if count.is_none() {
                end.fetch_min(part, Relaxed);
                halts().push((part, found, work));
            }
            count.and(Some(work))
        };
        ledger.work_off("searching", watch, job, |ledger, part, work| {
            charge(ledger, Some((part, work)));
            advanced(ledger);
        });
        let halt = halts().drain(..).min();
        match halt.filter(|halt| halt.0 < paid_for) {
            Some((_, Some(found), work)) => (Finding::Solution(found), spent + work),
            Some((_, None, work)) => (Finding::Paused, spent + work),
            None if ledger.is_done() && paid_for >= ledger.parts => (Finding::Refuted, spent),
            None => (Finding::Paused, spent),
        }
    }
}
