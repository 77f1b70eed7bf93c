//! The stop signal and progress reports of the sixtyfour puzzle crates.
//!
//! The puzzle crates read no clock and hold no global state. Every question that can take long is
//! given a [`Watch`], through which its caller stops it and hears how far it has come.
//!
//! ```
//! use puzzle_watch::Watch;
//!
//! let watch = Watch::new().reporting(|progress| eprintln!("{}: {}", progress.task, progress.done));
//! let timer = watch.clone(); // for another thread
//! timer.stop();
//! assert!(watch.is_stopped());
//! ```

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Stops long work, limits its memory and hears its progress. Clones share one stop signal.
#[derive(Clone, Default)]
pub struct Watch {
    stop: Arc<AtomicBool>,
    condition: Option<Arc<Condition>>,
    listener: Option<Arc<Listener>>,
    log: Option<Arc<Log>>,
    megabytes: Option<usize>,
}

type Condition = dyn Fn() -> bool + Send + Sync;
type Listener = dyn Fn(Progress<'_>) + Send + Sync;
type Log = dyn Fn(Note<'_>) + Send + Sync;

impl Watch {
    /// A watch that lets work run to its end until [`stop`](Self::stop) is called.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same stop signal, with progress going to `listener`.
    ///
    /// The listener is called from the working threads, at times thousands of times a second.
    #[must_use]
    pub fn reporting(self, listener: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        let listener: Option<Arc<Listener>> = Some(Arc::new(listener));
        Self { listener, ..self }
    }

    /// The same stop signal, which is also given once `condition` returns true. Earlier conditions
    /// still hold.
    ///
    /// The work polls the condition whenever it asks [`is_stopped`](Self::is_stopped), so it should
    /// be quick. A deadline then needs no second thread:
    ///
    /// ```
    /// # use std::time::{Duration, Instant};
    /// # use puzzle_watch::Watch;
    /// let deadline = Instant::now() + Duration::from_millis(1);
    /// let watch = Watch::new().until(move || Instant::now() >= deadline);
    /// while !watch.is_stopped() {}
    /// assert!(Instant::now() >= deadline);
    /// ```
    #[must_use]
    pub fn until(mut self, condition: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.condition = Some(match self.condition.take() {
            Some(earlier) => Arc::new(move || earlier() || condition()),
            None => Arc::new(condition),
        });
        self
    }

    /// The same stop signal, with each method's [`Note`] going to `log`, and to any earlier one.
    #[must_use]
    pub fn noting(mut self, log: impl Fn(Note<'_>) + Send + Sync + 'static) -> Self {
        let earlier = self.log.take();
        self.log = Some(Arc::new(move |note| {
            earlier.iter().for_each(|earlier| earlier(note));
            log(note);
        }));
        self
    }

    /// The same stop signal, for work that may fill so many million bytes, and not the usual 2000.
    #[must_use]
    pub fn with_memory(self, megabytes: usize) -> Self {
        let megabytes = Some(megabytes);
        Self { megabytes, ..self }
    }

    /// The [memory](Self::with_memory) that the work may fill, in bytes.
    pub fn memory(&self) -> usize {
        self.megabytes.unwrap_or(2000).saturating_mul(1_000_000)
    }

    /// The same watch with no listener for progress, for a step of larger work that reports for itself.
    #[must_use]
    pub fn muted(&self) -> Self {
        Self {
            listener: None,
            ..self.clone()
        }
    }

    /// Asks all work under this watch and its clones to end soon. It cannot be taken back.
    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    /// Whether [`stop`](Self::stop) has been called, or a [condition](Self::until) has been met.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed) || (self.condition.is_some() && self.poll())
    }

    /// Kept out of line, so that a hot loop without a condition pays only one more test.
    #[cold]
    fn poll(&self) -> bool {
        let met = self.condition.as_ref().is_some_and(|condition| condition());
        if met {
            self.stop();
        }
        met
    }

    /// Tells the listener that `done` steps of `task` are finished, out of `total` if that is known.
    pub fn report(&self, task: &str, done: u64, total: Option<u64>) {
        if let Some(listener) = &self.listener {
            listener(Progress { task, done, total });
        }
    }

    /// Tells the [log](Self::noting) what a method has found with so much work.
    pub fn note(&self, method: &'static str, work: u64, finding: &dyn fmt::Display) {
        if let Some(log) = &self.log {
            log(Note {
                method,
                work,
                finding,
            });
        }
    }
}

impl From<Arc<AtomicBool>> for Watch {
    /// A watch that is stopped once the flag is set, as a signal handler may do.
    fn from(stop: Arc<AtomicBool>) -> Self {
        Self {
            stop,
            ..Self::default()
        }
    }
}

impl fmt::Debug for Watch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watch")
            .field("stopped", &self.is_stopped())
            .finish_non_exhaustive()
    }
}

/// How far long work has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// What is being done, in a few words for people. A new task counts from the start again.
    pub task: &'a str,
    /// The steps finished.
    pub done: u64,
    /// The steps in all, where that is known.
    pub total: Option<u64>,
}

/// What one method did in one turn. The last note of finished work is of the method that finished it.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Note<'a> {
    /// The method's name, such as `frontier`.
    pub method: &'static str,
    /// Its steps, weighed so that a thread does roughly 10⁹ of this in a second. No clock is read,
    /// so the figure is the same on every machine and any number of threads.
    pub work: u64,
    /// What is known after it, in a few words for people.
    pub finding: &'a dyn fmt::Display,
}

impl fmt::Display for Note<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.method, self.finding)?;
        match self.work {
            0 => Ok(()),
            work => write!(f, " (work {work:.1e})"),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    #[test]
    fn a_muted_watch_shares_the_signal_but_not_the_listener() {
        let heard = Arc::new(Mutex::new(Vec::new()));
        let log = Arc::clone(&heard);
        let watch = Watch::new().reporting(move |p| log.lock().unwrap().push((p.done, p.total)));
        let muted = watch.muted();
        watch.report("counting", 1, Some(2));
        muted.report("counting", 2, Some(2));
        assert_eq!(*heard.lock().unwrap(), [(1, Some(2))]);
        assert!(!muted.is_stopped());
        watch.stop();
        assert!(muted.is_stopped());
    }

    #[test]
    fn a_muted_watch_keeps_its_memory_and_every_log() {
        let heard = Arc::new(Mutex::new(Vec::new()));
        let log = |heard: Arc<Mutex<Vec<_>>>| {
            move |note: Note<'_>| heard.lock().unwrap().push(note.to_string())
        };
        let watch = Watch::new().noting(log(heard.clone())).with_memory(3);
        let watch = watch.noting(log(heard.clone())).muted();
        watch.note("linear", 1_500, &"no solution");
        assert_eq!(
            *heard.lock().unwrap(),
            ["linear: no solution (work 1.5e3)"; 2]
        );
        assert_eq!(watch.memory(), 3_000_000);
    }

    #[test]
    fn a_condition_that_was_met_once_stops_every_clone_for_good() {
        let met = Arc::new(AtomicBool::new(false));
        let (plain, condition) = (Watch::new(), Arc::clone(&met));
        let watch = plain
            .clone()
            .until(move || condition.load(Ordering::Relaxed));
        let step = watch.until(|| false).muted();
        assert!(!step.is_stopped());
        met.store(true, Ordering::Relaxed);
        assert!(step.is_stopped());
        met.store(false, Ordering::Relaxed);
        assert!(step.is_stopped() && plain.is_stopped());
    }
}
