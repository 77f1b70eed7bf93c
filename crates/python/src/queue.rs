//! A bounded queue that its reader empties in one step, so that no thread is woken for each item.

use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, thread};

/// The most items that wait for their reader.
const WAITING: usize = 512;

/// A reader that has had to wait lets items gather for so long.
const GATHERING: Duration = Duration::from_micros(100);

pub(crate) struct Queue<T> {
    state: Mutex<State<T>>,
    changed: Condvar,
}

struct State<T> {
    items: Vec<T>,
    /// Whether either end has left.
    is_closed: bool,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        let (items, is_closed) = (Vec::new(), false);
        Self {
            state: Mutex::new(State { items, is_closed }),
            changed: Condvar::new(),
        }
    }
}

impl<T> Queue<T> {
    /// Adds an item once there is room. Breaks if the queue is closed.
    pub(crate) fn push(&self, item: T) -> ControlFlow<()> {
        let is_full = |state: &mut State<T>| state.items.len() >= WAITING && !state.is_closed;
        let state = self.changed.wait_while(lock(&self.state), is_full);
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        if state.is_closed {
            return ControlFlow::Break(());
        }
        state.items.push(item);
        if state.items.len() == 1 {
            self.changed.notify_all();
        }
        ControlFlow::Continue(())
    }

    /// The items that come within so much `time`, or `None` once it is closed and empty.
    pub(crate) fn take(&self, time: Duration) -> Option<Vec<T>> {
        let is_idle = |state: &mut State<T>| state.items.is_empty() && !state.is_closed;
        let mut state = lock(&self.state);
        if is_idle(&mut state) {
            let waited = self.changed.wait_timeout_while(state, time, is_idle);
            let has_items = !(waited.unwrap_or_else(PoisonError::into_inner).0.items).is_empty();
            if has_items {
                thread::sleep(GATHERING);
            }
            state = lock(&self.state);
        }
        let (items, is_closed) = (mem::take(&mut state.items), state.is_closed);
        drop(state);
        self.changed.notify_all();
        (!items.is_empty() || !is_closed).then_some(items)
    }

    pub(crate) fn close(&self) {
        lock(&self.state).is_closed = true;
        self.changed.notify_all();
    }
}

/// No value that a job shares is ever left half written.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
