//! Files that are written whole or not at all, and by one run at a time.
//!
//! A file is written as a draft beside it, which is then renamed. The draft's name depends on the
//! file's alone, so the next run clears away one that a kill has left. A draft is locked from the
//! start, and its run keeps that lock once it has become the file.

use std::fs::{self, File, OpenOptions};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::refusal::Refusal;

/// More links in a row than this are taken for a loop.
const MOST_LINKS: usize = 40;

/// Why work with a file came to nothing.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// Bad input, such as a file that another run is using.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The file could not be written.
    #[error("cannot write {target}: {cause}")]
    Unwritable {
        /// What messages call it.
        target: String,
        /// What went wrong.
        cause: io::Error,
    },
}

/// A path at which a file could be made when it was checked.
#[derive(Debug)]
pub struct Destination {
    path: PathBuf,
    /// What this run last wrote there, which stays locked.
    written: Mutex<Option<File>>,
}

impl Destination {
    /// Checks that the file can be written, and leaves nothing behind.
    pub fn new(path: &Path) -> Result<Self, FileError> {
        let destination = Self {
            path: followed(path),
            written: Mutex::default(),
        };
        let folder = folder(&destination.path);
        let checked = if !folder.is_dir() {
            let cause = format!("there is no folder {}; make it first", folder.display());
            Err(io::Error::new(ErrorKind::NotFound, cause))
        } else if (path.exists() && !path.is_file()) || destination.path.is_symlink() {
            Err(io::Error::other("it is not an ordinary file; name another"))
        } else {
            destination.with_draft(false, |_, draft| fs::remove_file(draft))
        };
        checked.map_err(|cause| destination.failure(cause))?;
        Ok(destination)
    }

    /// Where the file is, once links are followed.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Replaces the file in one step, and keeps its mode. After a failure or a crash it is as it was.
    pub fn write(&self, bytes: &[u8]) -> Result<(), FileError> {
        let mut written = self.written.lock().expect("nothing panics under this lock");
        let replaced = self.with_draft(written.is_some(), |file, draft| {
            if let Ok(old) = fs::metadata(&self.path) {
                // Only the superuser may give a file away; anyone else's new file is their own.
                #[cfg(unix)]
                {
                    use std::os::unix::fs::{MetadataExt, fchown};
                    let _ = fchown(&*file, Some(old.uid()), Some(old.gid()))
                        .or_else(|_| fchown(&*file, None, Some(old.gid())));
                }
                file.set_permissions(old.permissions())?;
            }
            file.write_all(bytes)?;
            file.sync_all()?;
            let kept = file.try_clone()?;
            fs::rename(draft, &self.path)?;
            *written = Some(kept);
            Ok(())
        });
        replaced.map_err(|cause| self.failure(cause))
    }

    /// Lets `act` rename or remove a new draft, if the file may be replaced.
    fn with_draft(
        &self,
        is_ours: bool,
        act: impl FnOnce(&mut File, &Path) -> io::Result<()>,
    ) -> io::Result<()> {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(self.path.file_name());
        let draft = folder(&self.path).join(format!(".sixtyfour-{hash:016x}"));
        let mut file = create_locked(&draft)?;
        let allowed = if is_ours { Ok(()) } else { self.check() };
        (allowed.and_then(|()| act(&mut file, &draft)))
            .inspect_err(|_| drop(fs::remove_file(&draft)))
    }

    /// Refuses a file that is read-only, or that another run is keeping.
    fn check(&self) -> io::Result<()> {
        let is_writable = match open_locked(&mut File::options(), &self.path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => true,
            Err(cause) if cause.kind() == ErrorKind::PermissionDenied => false,
            opened => !opened?.metadata()?.permissions().readonly(),
        };
        let cause = "it is read-only; name another, or allow writing to it";
        (is_writable.then_some(()))
            .ok_or_else(|| io::Error::new(ErrorKind::PermissionDenied, cause))
    }

    fn failure(&self, cause: io::Error) -> FileError {
        let target = self.path.display().to_string();
        match cause.kind() {
            ErrorKind::WouldBlock => Refusal::new(format_args!(
                "{target} is in use by another run; let that end, or name another file"
            ))
            .into(),
            _ => FileError::Unwritable { target, cause },
        }
    }
}

/// Where a chain of links ends, whether or not a file is there yet.
pub fn followed(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.with_file_name("").join(link.read_link().ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), next);
    chain.take(MOST_LINKS).last().unwrap_or_default()
}

fn folder(path: &Path) -> &Path {
    let parent = path.parent().filter(|path| *path != Path::new(""));
    parent.unwrap_or(Path::new("."))
}

/// Makes a new file and locks it. One that is there already is waited for and, if it stays, removed.
fn create_locked(path: &Path) -> io::Result<File> {
    loop {
        let (opened, is_new) = match open_locked(File::options().create_new(true), path) {
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists && !path.is_symlink() => {
                (open_locked(&mut File::options(), path), false)
            }
            created => (created, true),
        };
        match opened {
            Err(cause) if !is_new && cause.kind() == ErrorKind::NotFound => {}
            // The lock of a draft is held for an instant, but that of the file it becomes is kept.
            Err(cause) if cause.kind() == ErrorKind::WouldBlock => {
                std::thread::sleep(std::time::Duration::from_millis(5))
            }
            Err(cause) => return Err(cause),
            Ok(file) if !is_at(&file, path) => {}
            Ok(file) if is_new => return Ok(file),
            Ok(_locked) => fs::remove_file(path)?,
        }
    }
}

/// Opens a file to write, and keeps other runs out but not readers. `WouldBlock` if one has it.
#[cfg(not(windows))]
fn open_locked(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
    let file = options.write(true).open(path)?;
    match file.try_lock() {
        Err(fs::TryLockError::WouldBlock) => Err(ErrorKind::WouldBlock.into()),
        // A file system that has no locks cannot tell.
        _ => Ok(file),
    }
}

/// The same. A lock on Windows would stop readers too, so the file is shared for all but writing.
#[cfg(windows)]
fn open_locked(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ_AND_DELETE: u32 = 1 | 4;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let options = options.write(true).share_mode(FILE_SHARE_READ_AND_DELETE);
    options
        .open(path)
        .map_err(|cause| match cause.raw_os_error() {
            Some(ERROR_SHARING_VIOLATION) => ErrorKind::WouldBlock.into(),
            _ => cause,
        })
}

/// Whether an open file is still the one at `path`.
#[cfg(unix)]
fn is_at(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let [open, named] = [file.metadata(), path.metadata()].map(|found| Some(found.ok()?.ino()));
    open == named
}

#[cfg(not(unix))]
fn is_at(_: &File, path: &Path) -> bool {
    path.exists()
}
