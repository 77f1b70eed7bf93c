//! [`check`] on the chessboard with bitboards, for programs that judge positions by the million.

use std::sync::LazyLock;

use puzzle_board::{Attacks, Board, Position, Square, SquareSet, Topology};

use crate::model::check::{Blocked, Verdict, check};
use crate::model::rules::Rules;

/// What [`check`] gives under the usual rules. It is quicker for the board and the pieces of chess.
#[doc(hidden)]
pub fn check_chessboard(position: &Position) -> Verdict {
    static ATTACKS: LazyLock<Attacks<1>> = LazyLock::new(|| Attacks::new(&Board::default()));
    let attacks = &*ATTACKS;
    let is_chess = position.board() == attacks.board()
        && position.topology() == Topology::Flat
        && position.pieces().all(|(_, piece)| !piece.kind.is_fairy());
    if !is_chess {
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

#[cfg(test)]
mod tests {
    use puzzle_board::{Colour, Kind, Piece, Size};
    use rand_core::{RngCore, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;

    #[test]
    fn it_agrees_with_the_slow_rule() {
        let mut random = Pcg64::seed_from_u64(64);
        for round in 0..2000 {
            let size = Size::new(8, if round % 10 == 0 { 9 } else { 8 }).unwrap();
            let topology = if round % 7 == 0 {
                Topology::Torus
            } else {
                Topology::Flat
            };
            let mut position = Position::from(size).wrapped(topology);
            for square in size.squares() {
                let [odds, colour, kind] = [64, 2, 6].map(|n| random.next_u32() as usize % n);
                if odds < round % 23 {
                    let piece = Piece::new(Colour::ALL[colour], Kind::ALL[kind]);
                    position.put(square, piece).unwrap();
                }
            }
            let slow = check(&position, Rules::default());
            assert_eq!(check_chessboard(&position), slow, "{position:?}");
        }
    }
}
