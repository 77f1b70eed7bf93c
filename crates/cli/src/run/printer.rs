//! Standard output, buffered for long lists and yet never long behind.

use std::fmt;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::Duration;

use super::exit;
use crate::failure::Failure;

/// The longest that a streamed line waits in the buffer.
const LAG: Duration = Duration::from_millis(50);

type Buffer = Mutex<BufWriter<Stdout>>;

pub(super) struct Printer {
    pub(super) is_terminal: bool,
    /// Whether files are still to be written, so that a closed pipe must not end the program.
    has_files: bool,
    buffer: Arc<Buffer>,
    flusher: Once,
}

impl Printer {
    pub(super) fn new(has_files: bool) -> Self {
        Self {
            has_files,
            is_terminal: io::stdout().is_terminal(),
            buffer: Arc::new(Mutex::new(BufWriter::with_capacity(1 << 16, io::stdout()))),
            flusher: Once::new(),
        }
    }

    pub(super) fn print(&self, text: &str) -> io::Result<()> {
        let mut buffer = lock(&self.buffer);
        let printed = (buffer.write_all(text.as_bytes())).and_then(|()| buffer.flush());
        excused(printed, self.has_files)
    }

    pub(super) fn stream(&self, text: fmt::Arguments<'_>) -> io::Result<()> {
        self.flusher.call_once(|| {
            let (buffer, has_files) = (Arc::clone(&self.buffer), self.has_files);
            thread::spawn(move || {
                loop {
                    let flushed = lock(&buffer).flush();
                    if let Err(cause) = excused(flushed, has_files) {
                        // The search may be hours from its next line, and nobody will read that.
                        exit(Failure::of_stdout(cause).report());
                    }
                    thread::sleep(LAG);
                }
            });
        });
        excused(lock(&self.buffer).write_fmt(text), self.has_files)
    }
}

fn excused(printed: io::Result<()>, has_files: bool) -> io::Result<()> {
    match printed {
        Err(cause) if has_files && cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

fn lock(buffer: &Buffer) -> MutexGuard<'_, BufWriter<Stdout>> {
    buffer.lock().unwrap_or_else(PoisonError::into_inner)
}
