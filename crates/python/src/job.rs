//! Work on threads of its own, which ends when its handle is dropped.
//!
//! Each job has its own pool. So `threads` holds for one call, and a forked process inherits no pool
//! whose threads are gone.

use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use puzzle_watch::Watch;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::bad;
use crate::failure::Failure;
use crate::found::Found;
use crate::queue::{Queue, lock};

/// As much as the main thread of the command has.
const STACK_BYTES: usize = 8 << 20;

/// A question that has been checked, and is ready to be searched.
pub(crate) type Work = Box<dyn FnOnce(&Worker) -> Result<Found, Failure> + Send>;

/// A task, the steps that are done, and the steps in all.
type Progress = (String, u64, Option<u64>);

/// What the work leaves for Python to fetch.
#[derive(Default)]
struct Shared {
    /// Those of a list. It is closed once the outcome is known, or the reader has left.
    items: Queue<Found>,
    progress: Mutex<Option<Progress>>,
    outcome: Mutex<Option<thread::Result<Result<Found, Failure>>>>,
}

/// The working end of a [`Job`].
pub(crate) struct Worker {
    pub(crate) watch: Watch,
    shared: Arc<Shared>,
}

impl Worker {
    /// Hands over an item of a list once there is room. Breaks if the reader has left.
    pub(crate) fn list(&self, item: Found) -> ControlFlow<()> {
        self.shared.items.push(item)
    }
}

/// A search under way.
#[pyclass(frozen, module = "sixtyfour._native")]
pub(crate) struct Job {
    watch: Watch,
    shared: Arc<Shared>,
}

impl Job {
    /// Begins `work` on so many threads, or on one for each processor if that is 0.
    pub(crate) fn start(work: Work, threads: usize) -> PyResult<Self> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        let pool = pool.stack_size(STACK_BYTES).build().map_err(|cause| {
            bad(format_args!(
                "the threads cannot start: {cause}; ask for fewer"
            ))
        })?;
        let shared = Arc::new(Shared::default());
        let heard = Arc::clone(&shared);
        let watch = Watch::new().reporting(move |progress| {
            let mut latest = lock(&heard.progress);
            let (task, done, total) = latest.get_or_insert_default();
            progress.task.clone_into(task);
            (*done, *total) = (progress.done, progress.total);
        });
        let worker = Worker {
            watch: watch.clone(),
            shared: Arc::clone(&shared),
        };
        pool.spawn(move || {
            let outcome = panic::catch_unwind(AssertUnwindSafe(|| work(&worker)));
            *lock(&worker.shared.outcome) = Some(outcome);
            worker.shared.items.close();
        });
        Ok(Self { watch, shared })
    }
}

#[pymethods]
impl Job {
    /// The items that come within so many milliseconds, or `None` once the work has ended.
    fn wait(&self, py: Python<'_>, milliseconds: u64) -> Option<Vec<Found>> {
        py.detach(|| self.shared.items.take(Duration::from_millis(milliseconds)))
    }

    /// Asks the work to end soon, with what it has proved.
    fn stop(&self) {
        self.watch.stop();
    }

    /// How far the work has come, if it has said so since the last call.
    fn progress(&self) -> Option<Progress> {
        lock(&self.shared.progress).take()
    }

    /// The answer of work that has ended.
    fn result(&self) -> PyResult<Found> {
        match lock(&self.shared.outcome).take() {
            Some(Ok(answer)) => Ok(answer?),
            _ => Err(PyRuntimeError::new_err(
                "the search ended without an answer, which is a bug in sixtyfour",
            )),
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.watch.stop();
        self.shared.items.close();
    }
}
