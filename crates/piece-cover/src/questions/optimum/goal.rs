//! What an optimum makes greatest or least, and the puzzle that each of its values poses.

use puzzle_board::{Kind, Position};

use crate::model::puzzle::{Puzzle, PuzzleError, rides};

/// Which optimum is sought.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Goal {
    /// The most targets controlled, as by [`Puzzle::best`].
    Best,
    /// The fewest targets controlled, as by [`Puzzle::worst`].
    Worst,
    /// The fewest such pieces added, as by [`Puzzle::fewest`].
    Fewest(Kind),
    /// The most such pieces added, as by [`Puzzle::most`].
    Most(Kind),
}

impl Goal {
    /// The type that joins the army.
    pub(super) fn kind(self) -> Option<Kind> {
        match self {
            Self::Best | Self::Worst => None,
            Self::Fewest(kind) | Self::Most(kind) => Some(kind),
        }
    }

    pub(super) fn maximises(self) -> bool {
        matches!(self, Self::Best | Self::Most(_))
    }

    /// Whether `value` is better than `other`.
    pub(super) fn prefers(self, value: usize, other: usize) -> bool {
        match self.maximises() {
            true => value > other,
            false => value < other,
        }
    }
}

/// A goal in one puzzle.
#[derive(Clone, Copy)]
pub(super) struct Objective<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) goal: Goal,
    /// The values run from 0 to this.
    pub(super) greatest: usize,
}

impl<'a> Objective<'a> {
    /// For a `puzzle` that admits the piece of `goal`.
    pub(super) fn new(puzzle: &'a Puzzle, goal: Goal) -> Self {
        let greatest = match goal.kind() {
            None => puzzle.area(),
            Some(_) => (puzzle.free_squares().count() - puzzle.pieces()) / puzzle.growing_sides(),
        };
        Self {
            puzzle,
            goal,
            greatest,
        }
    }

    /// For any `puzzle`.
    pub(super) fn checked(puzzle: &'a Puzzle, goal: Goal) -> Result<Self, PuzzleError> {
        if let Some(kind) = goal.kind() {
            puzzle.admitting(kind)?;
        }
        Ok(Self::new(puzzle, goal))
    }

    /// The best value that could be thought of, and the poorest.
    pub(super) fn ends(self) -> (usize, usize) {
        match self.goal.maximises() {
            true => (self.greatest, 0),
            false => (0, self.greatest),
        }
    }

    /// The value that is one poorer, if there is one.
    pub(super) fn poorer(self, value: usize) -> Option<usize> {
        match self.goal.maximises() {
            true => value.checked_sub(1),
            false => (value < self.greatest).then_some(value + 1),
        }
    }

    /// The puzzle whose solutions reach `value`.
    pub(super) fn pose(self, value: usize) -> Puzzle {
        match self.goal {
            Goal::Best => self.puzzle.with_covered(value..=self.greatest),
            Goal::Worst => self.puzzle.with_covered(0..=value),
            Goal::Fewest(kind) | Goal::Most(kind) => {
                (self.puzzle.with_more(value, kind)).expect("there is room")
            }
        }
    }

    /// The value of a solution.
    pub(super) fn value(self, solution: &Position) -> usize {
        let puzzle = self.puzzle;
        let standing = puzzle.given().pieces().len() + puzzle.pieces();
        match self.goal.kind() {
            None => puzzle.check(solution).covered,
            Some(_) => (solution.pieces().len() - standing) / puzzle.growing_sides(),
        }
    }

    /// Whether each value has a solution if a better one has.
    ///
    /// One more piece can spoil a cover, by blocking or by breaking the peace. One piece less can
    /// spoil a placement if it was needed to cover, to stand on a shade, or to be in the way.
    pub(super) fn is_monotone(self) -> bool {
        let (puzzle, rules) = (self.puzzle, self.puzzle.rules());
        match self.goal {
            Goal::Best | Goal::Worst => true,
            Goal::Fewest(_) => false,
            Goal::Most(kind) => {
                let carries_on = |unit| rides(unit).all(|leap| kind.moves().include(leap));
                let is_never_a_shield = rules.peaceful && !puzzle.has_two_sides()
                    || puzzle.units().iter().all(carries_on);
                puzzle.must_cover() == 0 && !rules.opposite_bishops && is_never_a_shield
            }
        }
    }
}
