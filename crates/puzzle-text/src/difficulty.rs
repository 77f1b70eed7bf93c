//! The grades of every kind of puzzle.

use std::fmt;
use std::str::FromStr;

use crate::error::{TextError, quote};

/// How much effort a puzzle takes. Each kind of puzzle says what its grades need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Difficulty {
    Easy,
    #[default]
    Medium,
    Hard,
    Fiendish,
}

impl Difficulty {
    /// Every grade, the easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Fiendish];

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        ["easy", "medium", "hard", "fiendish"][self as usize]
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Difficulty {
    type Err = TextError;

    fn from_str(name: &str) -> Result<Self, TextError> {
        let is_named = |grade: &&Self| name.trim().eq_ignore_ascii_case(grade.name());
        Self::ALL.iter().find(is_named).copied().ok_or_else(|| {
            let name = quote(name);
            TextError::new(format!(
                "{name} is no difficulty; write easy, medium, hard or fiendish"
            ))
        })
    }
}
