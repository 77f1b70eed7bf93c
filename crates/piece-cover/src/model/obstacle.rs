//! What rules a puzzle out without a search.

use puzzle_board::{Kind, Square};

use crate::model::check::Breach;
use crate::model::puzzle::Puzzle;

/// A short proof that a puzzle has no solution. It is displayed as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Obstacle {
    /// The pieces must be peaceful, and one given piece attacks another. A piece set between them
    /// would be attacked instead, or would attack in its place.
    #[error("the given piece on {attacker} already attacks the one on {target}")]
    GivenAttack {
        /// Where the attacking piece stands.
        attacker: Square,
        /// Where the attacked piece stands.
        target: Square,
    },
    /// The pieces must be both peaceful and guarded.
    #[error("a guarded piece is attacked by another, so the pieces cannot be peaceful too")]
    PeacefulAndGuarded,
    /// There are too few bishops to stand on both shades.
    #[error("there are too few bishops for one to stand on each shade")]
    TooFewBishops,
}

impl Puzzle {
    /// Why the puzzle has no solution, where that can be seen without a search.
    pub fn obstacle(&self) -> Option<Obstacle> {
        let mut shades_wanted = 0;
        for breach in self.check(self.given()).breaches {
            match breach {
                Breach::Attack { attacker, target } if !self.can_shield(attacker, target) => {
                    return Some(Obstacle::GivenAttack { attacker, target });
                }
                Breach::NoBishopOn(_) => shades_wanted += 1,
                _ => {}
            }
        }
        // Each peaceful guarded piece on a target leaves that target uncovered.
        let refuges = self.free_squares().filter(|&s| !self.is_target(s)).count();
        let given = self.given().pieces().filter(|&(at, _)| self.is_target(at));
        let on_targets = self.pieces().saturating_sub(refuges) + given.count();
        if self.rules().peaceful && self.rules().guarded && on_targets > self.misses() {
            return Some(Obstacle::PeacefulAndGuarded);
        }
        (shades_wanted > self.army().count(Kind::Bishop)).then_some(Obstacle::TooFewBishops)
    }

    /// Whether a piece might stop the given one on `attacker` from attacking `target`.
    fn can_shield(&self, attacker: Square, target: Square) -> bool {
        let piece = self.given().piece_at(attacker).expect("it attacks");
        let mut lines = self.given().lines(piece, attacker);
        self.has_blocking() && lines.all(|mut line| line.next() != Some(target))
    }
}
