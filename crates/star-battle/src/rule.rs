//! The rule, slow and plain. The search and the deductions are tested against it.

use puzzle_board::Square;

use crate::puzzle::{Puzzle, Unit, in_order};

/// What is wrong with some stars, and what is missing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The stars that stand in no region.
    pub astray: Vec<Square>,
    /// The pairs that touch, even at a corner.
    pub touching: Vec<(Square, Square)>,
    /// The units with too many stars, each with its stars.
    pub crowded: Vec<(Unit, Vec<Square>)>,
    /// The units with too few, each with how many it lacks.
    pub lacking: Vec<(Unit, usize)>,
}

impl Verdict {
    /// The stars that break a rule which no further star could mend.
    pub fn culprits(&self) -> Vec<Square> {
        let touching = self.touching.iter().flat_map(|&(one, other)| [one, other]);
        let crowded = self.crowded.iter().flat_map(|(_, stars)| stars);
        in_order(self.astray.iter().chain(crowded).copied().chain(touching))
    }

    /// Whether the stars solve the puzzle.
    pub fn is_solution(&self) -> bool {
        *self == Self::default()
    }
}

impl Puzzle {
    /// Judges some stars.
    pub fn check(&self, stars: &[Square]) -> Verdict {
        let (stars, mut verdict) = (in_order(stars.iter().copied()), Verdict::default());
        for (nth, &star) in stars.iter().enumerate() {
            verdict
                .astray
                .extend(self.regions().of(star).is_none().then_some(star));
            let touches = |it: &&Square| {
                it.rank()
                    .abs_diff(star.rank())
                    .max(it.file().abs_diff(star.file()))
                    == 1
            };
            (verdict.touching).extend(stars[nth..].iter().filter(touches).map(|&it| (star, it)));
        }
        for unit in self.units() {
            let own = Vec::from_iter(stars.iter().copied().filter(|&it| self.holds(unit, it)));
            match self.stars().checked_sub(own.len()) {
                None => verdict.crowded.push((unit, own)),
                Some(0) => {}
                Some(lacks) => verdict.lacking.push((unit, lacks)),
            }
        }
        verdict
    }
}
