//! What rules a puzzle out without a search.

use puzzle_board::{Kind, Square};

use crate::model::check::Breach;
use crate::model::puzzle::Puzzle;
use crate::model::quotas::Units;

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
    /// The quota of some lines or regions needs more pieces than there are.
    #[error("{}, and the puzzle has {puzzle}", .0.with("need", ""), puzzle = .1)]
    TooFewPieces(Sum, usize),
    /// It has room for fewer pieces than there are.
    #[error("{}, and the puzzle has {puzzle}", .0.with("leave", " room for"), puzzle = .1)]
    TooManyPieces(Sum, usize),
    /// The first quota needs more pieces than the second has room for, whatever the army.
    #[error("{}, but {}", .0.with("need", ""), .1.with("leave", " room for"))]
    QuotasClash(Sum, Sum),
    /// A line or region is too small for its quota, whatever the army.
    #[error("a {noun} needs {total}, and has room for {squares}", total = pieces(*least))]
    TooFewSquares {
        /// `rank`, `file` or `region`
        noun: &'static str,
        /// The pieces that it needs.
        least: usize,
        /// Its squares.
        squares: usize,
    },
    /// All pieces move alike, so their attacks come in pairs, and the quota makes an odd number.
    #[error("attacks between like pieces come in pairs, and {pieces} times {each} is odd")]
    OddAttacks {
        /// The pieces on the board.
        pieces: usize,
        /// How many each is to attack.
        each: usize,
    },
}

fn pieces(count: usize) -> String {
    format!("{count} piece{}", if count == 1 { "" } else { "s" })
}

/// One end of the quota of the ranks, the files or the regions, summed over them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sum {
    noun: &'static str,
    units: usize,
    each: usize,
    /// The pieces that they need, or that the board has room for.
    pub pieces: usize,
}

impl Sum {
    /// `8 ranks of 2 need 16 pieces`
    fn with(&self, verb: &str, what: &str) -> String {
        let (Self { noun, units, .. }, each, total) = (self, self.each, pieces(self.pieces));
        let (many, one) = if *units == 1 { ("", "s") } else { ("s", "") };
        format!("{units} {noun}{many} of {each} {verb}{one}{what} {total}")
    }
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
        let is_unguarded =
            self.rules().peaceful && self.rules().guarded && self.times().least() > 0;
        if is_unguarded && on_targets > self.misses() {
            return Some(Obstacle::PeacefulAndGuarded);
        }
        (shades_wanted > self.army().count(Kind::Bishop))
            .then_some(Obstacle::TooFewBishops)
            .or_else(|| self.unmet_sum())
    }

    /// The sum that shows that the quotas cannot be met, if one does.
    fn unmet_sum(&self) -> Option<Obstacle> {
        let pieces = self.pieces() + self.given().pieces().len();
        let (mut needs, mut rooms) = (Vec::new(), Vec::new());
        for Units {
            noun,
            quota,
            each: all,
            ..
        } in self.units()
        {
            let least = quota.least();
            if let Some(squares) = all.iter().map(Vec::len).min().filter(|&it| it < least) {
                return Some(Obstacle::TooFewSquares {
                    noun,
                    least,
                    squares,
                });
            }
            let sum = |each, pieces| Sum {
                noun,
                units: all.len(),
                each,
                pieces,
            };
            needs.push(sum(quota.least(), quota.least() * all.len()));
            if quota.most() < usize::MAX {
                let outside =
                    self.size().squares().count() - all.iter().map(Vec::len).sum::<usize>();
                rooms.push(sum(quota.most(), quota.most() * all.len() + outside));
            }
        }
        let need = needs.into_iter().max_by_key(|sum| sum.pieces);
        match (need, rooms.into_iter().min_by_key(|sum| sum.pieces)) {
            (Some(need), Some(room)) if need.pieces > room.pieces => {
                Some(Obstacle::QuotasClash(need, room))
            }
            (Some(need), _) if need.pieces > pieces => Some(Obstacle::TooFewPieces(need, pieces)),
            (_, Some(room)) if room.pieces < pieces => Some(Obstacle::TooManyPieces(room, pieces)),
            _ => {
                let each = self
                    .quotas()
                    .attacks
                    .filter(|it| it.least() == it.most())?
                    .least();
                (pieces * each % 2 == 1 && self.are_attacks_mutual())
                    .then_some(Obstacle::OddAttacks { pieces, each })
            }
        }
    }

    /// Whether a piece might stop the given one on `attacker` from attacking `target`.
    fn can_shield(&self, attacker: Square, target: Square) -> bool {
        let piece = self.given().piece_at(attacker).expect("it attacks");
        let mut lines = self.given().lines(piece, attacker);
        self.has_blocking() && lines.all(|mut line| line.next() != Some(target))
    }
}
