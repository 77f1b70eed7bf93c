//! What the questions give back.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use puzzle_board::Position;

use crate::model::natural::Natural;
use crate::model::puzzle::Puzzle;

/// How many solutions a puzzle has.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Count {
    /// The solutions. Pieces of one type and side are interchangeable.
    pub solutions: Natural,
    /// The sets of solutions that the puzzle's own symmetries map to each other.
    pub classes: Natural,
    /// The solutions by the number of pieces that [join the army](Puzzle::with_any), without zeros.
    /// Empty unless the puzzle is counted [by size](Puzzle::by_size).
    pub by_size: BTreeMap<usize, Natural>,
}

impl Count {
    /// The count of so many solutions in so many classes.
    pub fn new(solutions: impl Into<Natural>, classes: impl Into<Natural>) -> Self {
        Self {
            solutions: solutions.into(),
            classes: classes.into(),
            by_size: BTreeMap::new(),
        }
    }

    /// This count of solutions that all have one `size`, as `puzzle` wants it told.
    pub(crate) fn of_size(mut self, size: usize, puzzle: &Puzzle) -> Self {
        if puzzle.is_by_size() && self.solutions.bits() > 0 {
            self.by_size.insert(size, self.solutions.clone());
        }
        self
    }
}

impl AddAssign<&Self> for Count {
    fn add_assign(&mut self, other: &Self) {
        self.solutions += &other.solutions;
        self.classes += &other.classes;
        for (&size, solutions) in &other.by_size {
            *self.by_size.entry(size).or_default() += solutions;
        }
    }
}

/// The proved answer to [`best`](Puzzle::best), [`worst`](Puzzle::worst),
/// [`fewest`](Puzzle::fewest) or [`most`](Puzzle::most).
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Optimum {
    /// The targets controlled for `best` and `worst`; the pieces added for `fewest` and `most`.
    pub value: usize,
    /// One placement that reaches the value.
    pub position: Position,
    /// The puzzle whose solutions are all the placements that reach it, to be counted or listed.
    pub puzzle: Puzzle,
}

/// The [`Watch`](puzzle_watch::Watch) stopped the search, or its memory would not do.
/// What is here was proved before that.
#[derive(Clone, Debug, Default, PartialEq, Eq, thiserror::Error)]
#[error("{}", match .needs_megabytes {
    Some(megabytes) => format!("the count would need about {megabytes} MB of memory"),
    None => "the search was stopped before it finished".to_owned(),
})]
#[non_exhaustive]
pub struct Stopped {
    /// The best placement found, when an [`Optimum`] was sought or the search was by chance.
    pub best: Option<Box<Position>>,
    /// The optimum's value, if there is one, is at least this.
    pub lower_bound: Option<usize>,
    /// The optimum's value, if there is one, is at most this.
    pub upper_bound: Option<usize>,
    /// The solutions counted so far, when they were being counted.
    pub counted: Option<Box<Count>>,
    /// An estimate of the memory that the count would need, if that is why it stopped.
    pub needs_megabytes: Option<u64>,
}
