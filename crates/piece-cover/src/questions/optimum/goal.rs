//! What an optimum makes greatest or least, and the problem that each of its values poses.

use puzzle_board::{PieceType, Placement};

use crate::model::problem::{Problem, PuzzleError, rides};

/// Which optimum is sought.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Goal {
    /// The most targets controlled, as by [`Problem::best`].
    Best,
    /// The fewest targets controlled, as by [`Problem::worst`].
    Worst,
    /// The fewest such pieces added, as by [`Problem::fewest`].
    Fewest(PieceType),
    /// The most such pieces added, as by [`Problem::most`].
    Most(PieceType),
}

impl Goal {
    /// The type that joins the army.
    pub(super) fn piece_type(self) -> Option<PieceType> {
        match self {
            Self::Best | Self::Worst => None,
            Self::Fewest(piece_type) | Self::Most(piece_type) => Some(piece_type),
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

/// A goal in one problem.
#[derive(Clone, Copy)]
pub(super) struct Objective<'a> {
    pub(super) problem: &'a Problem,
    pub(super) goal: Goal,
    /// The values run from 0 to this.
    pub(super) greatest: usize,
}

impl<'a> Objective<'a> {
    /// For a `problem` that admits the piece of `goal`.
    pub(super) fn new(problem: &'a Problem, goal: Goal) -> Self {
        let greatest = match goal.piece_type() {
            None => problem.area(),
            Some(_) => {
                (problem.free_squares().count() - problem.pieces()) / problem.growing_sides()
            }
        };
        Self {
            problem,
            goal,
            greatest,
        }
    }

    /// For any `problem`.
    pub(super) fn checked(problem: &'a Problem, goal: Goal) -> Result<Self, PuzzleError> {
        if let Some(piece_type) = goal.piece_type() {
            problem.admitting(piece_type)?;
        }
        Ok(Self::new(problem, goal))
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

    /// The problem whose solutions reach `value`.
    pub(super) fn pose(self, value: usize) -> Problem {
        match self.goal {
            Goal::Best => self.problem.with_covered(value..=self.greatest),
            Goal::Worst => self.problem.with_covered(0..=value),
            Goal::Fewest(piece_type) | Goal::Most(piece_type) => {
                (self.problem.with_more(value, piece_type)).expect("there is room")
            }
        }
    }

    /// The value of a solution.
    pub(super) fn value(self, solution: &Placement) -> usize {
        let problem = self.problem;
        let standing = problem.given().units().len() + problem.pieces();
        match self.goal.piece_type() {
            None => problem.check(solution).covered,
            Some(_) => (solution.units().len() - standing) / problem.growing_sides(),
        }
    }

    /// Whether each value has a solution if a better one has.
    ///
    /// One more piece can spoil a cover, by blocking or by breaking the peace. One piece less can
    /// spoil a placement if it was needed to cover, to stand on a shade, or to be in the way.
    pub(super) fn is_monotone(self) -> bool {
        let (problem, rules) = (self.problem, self.problem.rules());
        match self.goal {
            Goal::Best | Goal::Worst => true,
            Goal::Fewest(_) => false,
            Goal::Most(piece_type) => {
                let carries_on = |unit| rides(unit).all(|leap| piece_type.moves().include(leap));
                let is_never_a_shield = rules.peaceful && !problem.has_two_sides()
                    || problem.units().iter().all(carries_on);
                problem.must_cover() == 0 && !rules.opposite_bishops && is_never_a_shield
            }
        }
    }
}
