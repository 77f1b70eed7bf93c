//! Streams an engine's classes in a fixed order, in bounded memory.
//!
//! The caller's thread reads the parts in order. Jobs on the rayon pool search a few parts ahead,
//! each into a queue of its own. No job ever waits, so a slow reader holds up no thread of the pool:
//! one whose part has too many classes gives up, and the reader searches that part itself. So it
//! does with any part that no job has begun, which is all of them where there is one thread.

use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use puzzle_watch::Watch;

use crate::engines::{Collector, Engine};
use crate::model::answer::Stopped;
use crate::model::troop::Placed;
use crate::run::parts::scattered;
use crate::run::shard::Shard;

/// The classes that one part may hold in waiting, and their pieces in all.
const AHEAD: (usize, usize) = (1024, 1 << 15);
/// The parts that may wait, for each thread.
const PARTS_AHEAD: usize = 8;

/// A class, or `None` at the end of a part that was searched in full.
type Message = Option<Vec<Placed>>;

/// Shows `visit` one solution of each class in `shard`, until it breaks.
pub(crate) fn list(
    engine: &dyn Engine,
    shard: Shard,
    watch: &Watch,
    visit: &mut dyn FnMut(&[Placed]) -> ControlFlow<()>,
) -> Result<(), Stopped> {
    let parts = shard.share_of(engine.parts());
    // Neighbouring parts go to different shards; one run keeps the engine's order, which has the
    // likeliest parts first.
    let part = |nth| match shard {
        Shard::WHOLE => nth,
        _ => scattered(shard.part(nth), engine.parts()),
    };
    let reader_left = AtomicBool::new(false);
    let is_stopped = &|| watch.is_stopped() || reader_left.load(Relaxed);
    let mut has_enough = false;
    let mut visit = |placed: &[Placed]| {
        if watch.is_stopped() {
            return Break(());
        }
        has_enough = visit(placed).is_break();
        if has_enough { Break(()) } else { Continue(()) }
    };

    let ahead = match rayon::current_num_threads() {
        1 => 0,
        threads => PARTS_AHEAD * threads,
    };
    let read = rayon::in_place_scope_fifo(|scope| {
        let mut jobs = VecDeque::new();
        let read = (0..parts).try_for_each(|nth| {
            watch.report("listing", nth as u64, Some(parts as u64));
            for later in nth + jobs.len()..parts.min(nth + ahead) {
                let (is_taken, (send, queue)) = (Arc::new(AtomicBool::new(false)), channel());
                jobs.push_back((Arc::clone(&is_taken), queue));
                let later = part(later);
                scope.spawn_fifo(move |_| {
                    if !is_taken.swap(true, Relaxed) && !is_stopped() {
                        search_ahead(engine, later, is_stopped, &send);
                    }
                });
            }
            let mut seen = 0;
            if let Some((is_taken, queue)) = jobs.pop_front()
                && is_taken.swap(true, Relaxed)
            {
                while let Some(message) = receive(&queue) {
                    let Some(placed) = message else {
                        return Continue(());
                    };
                    visit(&placed)?;
                    seen += 1;
                }
            }
            let mut unseen = |placed: &[Placed], _| match seen {
                0 => visit(placed),
                _ => {
                    seen -= 1;
                    Continue(())
                }
            };
            let mut collector = Collector::new(is_stopped, Some(&mut unseen));
            collector.poll()?;
            engine.search(part(nth), &mut collector)
        });
        reader_left.store(true, Relaxed);
        read
    });
    ((read.is_continue() || has_enough).then_some(())).ok_or_else(Stopped::default)
}

fn search_ahead(
    engine: &dyn Engine,
    part: usize,
    is_stopped: &dyn Fn() -> bool,
    queue: &Sender<Message>,
) {
    let mut sent = 0;
    let mut pass_on = |placed: &[Placed], _| {
        sent += 1;
        let goes_on = queue.send(Some(placed.to_vec())).is_ok()
            && sent < AHEAD.0
            && sent * placed.len() < AHEAD.1;
        if goes_on { Continue(()) } else { Break(()) }
    };
    let mut collector = Collector::new(is_stopped, Some(&mut pass_on));
    if engine.search(part, &mut collector).is_continue() {
        // The reader may have left.
        let _ = queue.send(None);
    }
}

/// The next message of a job that has begun, unless it gave up. A reader that is itself a thread of
/// the pool does later jobs while it waits.
fn receive(queue: &Receiver<Message>) -> Option<Message> {
    loop {
        match queue.try_recv() {
            Err(TryRecvError::Empty) if rayon::yield_local() == Some(rayon::Yield::Executed) => {}
            Err(TryRecvError::Empty) => return queue.recv().ok(),
            received => return received.ok(),
        }
    }
}
