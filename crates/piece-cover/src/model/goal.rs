//! What an optimum makes greatest or least, and the puzzle that each of its values poses.

use puzzle_board::{Kind, Position};

use crate::model::army::Army;
use crate::model::feature::Feature::*;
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
    pub(crate) fn kind(self) -> Option<Kind> {
        match self {
            Self::Best | Self::Worst => None,
            Self::Fewest(kind) | Self::Most(kind) => Some(kind),
        }
    }

    pub(crate) fn adds_riders(self) -> bool {
        self.kind().is_some_and(|of| of.moves().rides())
    }

    pub(crate) fn maximises(self) -> bool {
        matches!(self, Self::Best | Self::Most(_))
    }

    /// Whether `value` is better than `other`.
    pub(crate) fn prefers(self, value: usize, other: usize) -> bool {
        match self.maximises() {
            true => value > other,
            false => value < other,
        }
    }
}

/// A goal in one puzzle.
#[derive(Clone, Debug)]
pub(crate) struct Objective {
    pub(crate) puzzle: Puzzle,
    pub(crate) goal: Goal,
    /// The values that are asked about run from this to `greatest`.
    pub(crate) least: usize,
    pub(crate) greatest: usize,
}

impl Objective {
    /// For a `puzzle` that admits the piece of `goal`.
    pub(crate) fn new(puzzle: &Puzzle, goal: Goal) -> Self {
        let room = puzzle.room() - puzzle.pieces();
        let greatest = (goal.kind()).map_or(puzzle.area(), |_| room / puzzle.growing_sides());
        Self {
            puzzle: puzzle.without_any(),
            goal,
            least: 0,
            greatest,
        }
    }

    /// For any `puzzle`.
    pub(crate) fn checked(puzzle: &Puzzle, goal: Goal) -> Result<Self, PuzzleError> {
        if let Some(kind) = goal.kind() {
            puzzle.admitting(kind)?;
        }
        Ok(Self::new(puzzle, goal))
    }

    /// Whether `puzzle` has a solution, as an optimum with one value: the size of its largest troop.
    /// A bound on the fewest or the most such pieces can then refute it.
    pub(crate) fn deciding(puzzle: &Puzzle) -> Self {
        let largest = puzzle.army().counts().max_by_key(|&(_, count)| count);
        let (largest, count) = largest.unwrap_or((Kind::Queen, 0));
        let others = puzzle.army().counts().filter(|&(own, _)| own != largest);
        let others = others.fold(Army::new(), |army, (own, count)| army.with(count, own));
        Self {
            puzzle: puzzle.with_army(others).expect("fewer pieces fit too"),
            goal: match puzzle.must_cover() {
                0 => Goal::Most(largest),
                _ => Goal::Fewest(largest),
            },
            least: count,
            greatest: count,
        }
    }

    /// The best value that could be thought of, and the poorest.
    pub(crate) fn ends(&self) -> (usize, usize) {
        match self.goal.maximises() {
            true => (self.greatest, self.least),
            false => (self.least, self.greatest),
        }
    }

    /// Whether it has one value, and so only asks for a solution.
    pub(crate) fn is_decision(&self) -> bool {
        self.least == self.greatest
    }

    /// Whether even the poorest value is better than `bound`.
    pub(crate) fn is_ruled_out_by(&self, bound: usize) -> bool {
        self.goal.prefers(self.ends().1, bound)
    }

    /// A posed puzzle that has every feature that any of them has.
    pub(crate) fn typical(&self) -> Puzzle {
        self.pose(usize::from(self.goal != Goal::Worst).clamp(self.least, self.greatest))
    }

    /// The puzzle whose solutions reach `value`.
    pub(crate) fn pose(&self, value: usize) -> Puzzle {
        match self.goal {
            Goal::Best => self.puzzle.with_covered(value..=self.greatest),
            Goal::Worst => self.puzzle.with_covered(0..=value),
            Goal::Fewest(kind) | Goal::Most(kind) => {
                (self.puzzle.with_more(value, kind)).expect("there is room")
            }
        }
    }

    /// The value of a solution.
    pub(crate) fn value(&self, solution: &Position) -> usize {
        let puzzle = &self.puzzle;
        let standing = puzzle.given().pieces().len() + puzzle.pieces();
        match self.goal.kind() {
            None => puzzle.check(solution).covered,
            Some(_) => (solution.pieces().len() - standing) / puzzle.growing_sides(),
        }
    }

    /// Whether each value has a solution if a better one has.
    ///
    /// One more piece can spoil a cover, by blocking or by breaking the peace. One piece less can
    /// spoil a placement if it was needed to cover, to stand on a shade, to be in the way, or to make
    /// up a quota.
    pub(crate) fn is_monotone(&self) -> bool {
        let (puzzle, rules) = (&self.puzzle, self.puzzle.rules());
        match self.goal {
            Goal::Best | Goal::Worst => true,
            Goal::Fewest(_) => false,
            Goal::Most(kind) => {
                let carries_on = |piece| rides(piece).all(|leap| kind.moves().include(leap));
                let is_never_a_shield = rules.peaceful && !puzzle.has_two_sides()
                    || puzzle.distinct_pieces().iter().all(carries_on);
                let harmless = [
                    Walls, Given, Marks, Wrapped, TwoSides, Peace, Guard, Xray, Misses, Blocking,
                    Unsteady, Units, Attacks, Wide, Huge,
                ];
                let mut of_units = puzzle.units().map(|units| units.quota);
                // On a wrapped board, one piece in the way of two lines can hide two.
                let can_shrink = of_units.all(|quota| quota.least() == 0)
                    && (puzzle.quotas().attacks)
                        .is_none_or(|it| it.least() == 0 && !self.typical().has_blocking());
                can_shrink
                    && puzzle.must_cover() == 0
                    && puzzle.uses_only(&harmless)
                    && is_never_a_shield
            }
        }
    }
}
