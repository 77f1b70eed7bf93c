//! Why a request gets no answer, in words for the player.

use std::error::Error;
use std::fmt;
use std::time::Duration;

pub(crate) type Result<T> = std::result::Result<T, Refusal>;

#[derive(Debug)]
#[cfg_attr(
    target_family = "wasm",
    expect(dead_code, reason = "some are the server's alone")
)]
pub(crate) enum Refusal {
    /// The game or the action makes no sense.
    Input(String),
    NotFound,
    /// The request has more than so many bytes.
    TooLong(usize),
    /// The request did not arrive within this time.
    TooSlow(Duration),
    /// So many searches are running already.
    Busy(usize),
    OutOfTime(Duration),
    /// The search needs more than so many megabytes.
    OutOfMemory(usize),
    /// The fault is the server's.
    Fault(String),
}

impl Refusal {
    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::Input(message.into())
    }
}

/// What the puzzle crates refuse is the player's input, and their messages say how to correct it.
impl<E: Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::Input(error.to_string())
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(message) => f.write_str(message),
            Self::NotFound => f.write_str("there is no such page"),
            Self::TooLong(bytes) => {
                write!(f, "that is longer than the limit of {} KiB", bytes / 1024)
            }
            Self::TooSlow(time) => write!(f, "the request did not arrive within {time:?}"),
            Self::Busy(searches) => {
                write!(
                    f,
                    "the limit of {searches} searches at once is reached; try again shortly"
                )
            }
            Self::OutOfTime(time) => {
                write!(f, "the search did not end within its limit of {time:?}")
            }
            Self::OutOfMemory(megabytes) => {
                write!(f, "the search needs more than its limit of {megabytes} MB")
            }
            Self::Fault(cause) => write!(f, "the server failed: {cause}"),
        }
    }
}
