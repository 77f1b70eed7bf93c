//! The ways in which work gives no answer, and their exceptions.

use std::io;

use puzzle_report::Refusal;
use puzzle_report::host::FileError;
use pyo3::PyErr;

use crate::bad;

/// Why work gave no answer. It can be made on a thread that never touches the interpreter.
pub(crate) enum Failure {
    /// A `ValueError`.
    BadInput(Refusal),
    /// The `OSError` of its kind, such as `FileNotFoundError`.
    File(io::Error),
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::BadInput(refusal)
    }
}

impl From<FileError> for Failure {
    fn from(fault: FileError) -> Self {
        match fault {
            FileError::Refused(refusal) => refusal.into(),
            FileError::Unwritable { ref cause, .. } => {
                Self::File(io::Error::new(cause.kind(), fault.to_string()))
            }
        }
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::BadInput(refusal) => bad(refusal),
            Failure::File(cause) => cause.into(),
        }
    }
}
