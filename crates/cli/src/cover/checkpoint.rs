//! The file of a count or an optimum that is saved as it goes.

use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use piece_cover::Watch;
use puzzle_report::cover::{Answer, Checkpoint, Listener, Request};

use crate::failure::Failure;
use crate::file::Destination;
use crate::input;

const INTERVAL: Duration = Duration::from_secs(1);

/// Works on from the file, if there is one, and keeps it current.
pub(crate) fn answer(
    request: &Request,
    path: &Path,
    watch: &Watch,
    listener: &mut impl Listener,
) -> Result<Answer, Failure> {
    if path == "-" {
        return Err(Failure::bad(
            "--checkpoint needs a file, such as count.json",
        ));
    }
    let name = input::file_name(path);
    let stored = path.is_file().then(|| input::file_text(path)).transpose()?;
    let checkpoint = Checkpoint::open(request, &name, stored.as_deref())?;
    if stored.is_some() && checkpoint.is_finished() {
        return Ok(checkpoint.resume(watch, listener, drop)?);
    }
    let file = Destination::new(path)?;
    let save = |checkpoint: &Checkpoint| file.write(checkpoint.to_string().as_bytes());
    save(&checkpoint)?;

    // A thread of its own saves, so that no search waits for the disk.
    let unsaved = Mutex::new(None);
    let unsaved = || unsaved.lock().expect("nothing panics under this lock");
    let save_latest = || {
        let latest = unsaved().take();
        latest.iter().try_for_each(save)
    };
    let (working, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let saver = scope.spawn(move || {
            while ended.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                save_latest().inspect_err(|_| watch.stop())?;
            }
            save_latest()
        });
        let answer = checkpoint.resume(watch, listener, |grown| *unsaved() = Some(grown));
        drop(working);
        saver.join().expect("saving does not panic")?;
        Ok(answer?)
    })
}
