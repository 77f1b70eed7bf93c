//! [`check`] on the chessboard with bitboards, for programs that judge positions by the million.

use puzzle_board::{Attacks, Board, Position, Square, SquareSet};

use crate::model::check::{Blocked, Verdict, check};
use crate::model::rules::Rules;

/// The attack tables of the chessboard.
#[derive(Clone, Debug)]
pub struct Checker(Attacks<1>);

impl Default for Checker {
    fn default() -> Self {
        Self(Attacks::new(&Board::default()))
    }
}

impl Checker {
    /// What [`check`] gives under the usual rules. It is quicker on 8×8 squares without walls.
    pub fn check(&self, position: &Position) -> Verdict {
        let Self(attacks) = self;
        if position.board() != attacks.board() {
            return check(position, Rules::default());
        }
        let square = |index| Square::new(index / 8, index % 8).expect("a square of the board");
        let pieces = (position.pieces()).map(|(at, piece)| (attacks.index(at), piece));
        let occupied: SquareSet<1> = pieces.clone().map(|(from, _)| from).collect();
        let mut uncovered = attacks.squares() - occupied;
        for (from, piece) in pieces.clone() {
            uncovered -= attacks.blocked(piece, from, occupied);
        }

        let mut blocked = Vec::new();
        for (from, piece) in pieces {
            let hidden = attacks.unblocked(piece, from) & uncovered;
            if hidden.is_empty() {
                continue;
            }
            for blocker in attacks.blocked(piece, from, occupied) & occupied {
                for index in attacks.behind(from, blocker) & hidden {
                    blocked.push(Blocked {
                        square: square(index),
                        slider: square(from),
                        blocker: square(blocker),
                    });
                }
            }
        }
        blocked.sort_unstable();
        let mut squares = Vec::with_capacity(uncovered.len());
        squares.extend(uncovered.into_iter().map(square));
        Verdict {
            covered: attacks.squares().len() - squares.len(),
            uncovered: squares,
            blocked,
            breaches: Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use puzzle_board::{Colour, Kind, Piece, Size};
    use rand_core::{RngCore, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;

    #[test]
    fn it_agrees_with_the_slow_rule() {
        let (checker, mut random) = (Checker::default(), Pcg64::seed_from_u64(64));
        for round in 0..2000 {
            let size = Size::new(8, if round % 10 == 0 { 9 } else { 8 }).unwrap();
            let mut position = Position::from(size);
            for square in size.squares() {
                let [odds, colour, kind] = [64, 2, 6].map(|n| random.next_u32() as usize % n);
                if odds < round % 23 {
                    let piece = Piece::new(Colour::ALL[colour], Kind::ALL[kind]);
                    position.put(square, piece).unwrap();
                }
            }
            let slow = check(&position, Rules::default());
            assert_eq!(checker.check(&position), slow, "{position:?}");
        }
    }
}
