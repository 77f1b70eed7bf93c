//! The file of a count or an optimum that is saved as it goes.

use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use piece_cover::Watch;

use super::file::{Destination, FileError};
use crate::cover::{Answer, Checkpoint, Listener, Request};

const INTERVAL: Duration = Duration::from_secs(1);

/// Works on from the `stored` text of the file at `path`, if there is one, and keeps the file
/// current. No other run may use it meanwhile.
pub fn answer_saved(
    request: &Request,
    path: &Path,
    stored: Option<&str>,
    watch: &Watch,
    listener: &mut impl Listener,
) -> Result<Answer, FileError> {
    let name = path.display().to_string();
    let checkpoint = Checkpoint::open(request, &name, stored, watch)?;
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
