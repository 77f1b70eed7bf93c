//! One square and its shade.

use std::fmt;

use crate::Size;

/// A square, by rank and file. a1 is bottom left. Squares sort by rank, then by file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    rank: u16,
    file: u16,
}

impl Square {
    /// The square on this rank and file, both counted from 0, if any board is large enough for it.
    pub const fn new(rank: usize, file: usize) -> Option<Self> {
        if rank < Size::LIMIT && file < Size::LIMIT {
            Some(Self {
                rank: rank as u16,
                file: file as u16,
            })
        } else {
            None
        }
    }

    /// The rank, from 0 at the bottom.
    pub const fn rank(self) -> usize {
        self.rank as usize
    }

    /// The file, from 0 at the left.
    pub const fn file(self) -> usize {
        self.file as usize
    }

    /// The shade. a1 is dark.
    pub const fn shade(self) -> Shade {
        if (self.rank + self.file).is_multiple_of(2) {
            Shade::Dark
        } else {
            Shade::Light
        }
    }
}

/// So many ranks up and files to the right.
pub(crate) type Step = (isize, isize);

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            puzzle_text::file_name(self.file()),
            self.rank + 1
        )
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The colour of a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Shade {
    /// The shade of a1.
    Dark,
    /// The shade of b1.
    Light,
}

impl Shade {
    /// Both shades, dark first.
    pub const ALL: [Self; 2] = [Self::Dark, Self::Light];
}

impl fmt::Display for Shade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Dark => "dark",
            Self::Light => "light",
        })
    }
}
