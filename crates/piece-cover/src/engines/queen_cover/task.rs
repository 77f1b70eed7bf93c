//! What every step knows of the puzzle.

/// How the queens must stand to each other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum QueenRule {
    Any,
    Peaceful,
    Guarded,
}

/// The puzzle, as the search sees it.
#[derive(Clone, Copy)]
pub(super) struct Task {
    pub(super) rows: u32,
    pub(super) columns: u32,
    pub(super) queens: u32,
    pub(super) rule: QueenRule,
    /// Whether the rows are the board's files, and not its ranks.
    pub(super) turned: bool,
}

impl Task {
    pub(super) fn turned_over(self) -> Self {
        Self {
            rows: self.columns,
            columns: self.rows,
            turned: !self.turned,
            ..self
        }
    }

    /// The fewest queens that are not the first on a line, counted once for each such line.
    pub(super) fn repeats(self) -> u32 {
        if self.rule == QueenRule::Guarded {
            self.queens.div_ceil(2)
        } else {
            0
        }
    }

    /// How many diagonals the queens have beyond those that the rim of any grid calls for.
    ///
    /// With `r` empty rows and `c` empty columns, that is `r + c - 2`: the rim has `2r + 2c - 4`
    /// crossings, and a diagonal holds at most two. A grid of one line needs even more. A repeated
    /// line is either a diagonal less or an empty line more.
    pub(super) fn slack(self) -> Option<u32> {
        (4 * self.queens + 2).checked_sub(self.rows + self.columns + self.repeats())
    }
}
