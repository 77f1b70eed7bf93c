//! The ways in which a command gives no answer.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::AnsiColor;
use puzzle_report::Refusal;
use puzzle_report::host::FileError;

/// Why a command gave no answer.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error(transparent)]
    BadInput(#[from] Refusal),
    /// A mistake that `clap` tells in its own words, or its answer to `--help` or `--version`.
    #[error(transparent)]
    Usage(clap::Error),
    /// A limit or a signal came while a picture was being drawn.
    #[error("stopped while drawing, so {target} was not written")]
    Undrawn { target: String },
    #[error("cannot write {target}: {cause}")]
    Unwritable { target: String, cause: io::Error },
    /// Whoever read standard output has closed it.
    #[error("standard output was closed")]
    ClosedPipe,
}

impl From<FileError> for Failure {
    fn from(fault: FileError) -> Self {
        match fault {
            FileError::Refused(refusal) => refusal.into(),
            FileError::Unwritable { target, cause } => Self::Unwritable { target, cause },
        }
    }
}

impl Failure {
    /// Bad input, from a message or a library's error.
    pub(crate) fn bad(cause: impl Display) -> Self {
        Refusal::new(cause).into()
    }

    /// A failure to write to standard output.
    pub(crate) fn of_stdout(cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Unwritable {
                target: "to standard output".into(),
                cause,
            },
        }
    }

    /// Tells the user, and gives the exit code.
    pub(crate) fn report(self) -> u8 {
        let code = match self {
            Self::ClosedPipe => return 0,
            Self::Usage(usage) => {
                return match usage.print().and_then(|()| io::stdout().flush()) {
                    _ if usage.use_stderr() => 2,
                    Ok(()) => 0,
                    Err(cause) => Self::of_stdout(cause).report(),
                };
            }
            Self::BadInput(_) => 2,
            Self::Undrawn { .. } => 3,
            Self::Unwritable { .. } => 4,
        };
        let red = AnsiColor::Red.on_default().bold();
        // With standard error gone too, the exit code is all that can be said.
        let _ = writeln!(anstream::stderr(), "{red}error:{red:#} {self}");
        code
    }
}
