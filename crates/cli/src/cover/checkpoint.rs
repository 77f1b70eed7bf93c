//! The file of `--checkpoint`.

use std::path::Path;

use piece_cover::Watch;
use puzzle_report::cover::{Answer, Listener, Request};
use puzzle_report::host;

use crate::failure::Failure;
use crate::input;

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
    let stored = path.is_file().then(|| input::file_text(path)).transpose()?;
    Ok(host::answer_saved(
        request,
        path,
        stored.as_deref(),
        watch,
        listener,
    )?)
}
