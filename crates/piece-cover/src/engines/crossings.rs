//! What rooks alone, or bishops alone, must leave uncovered on a flat board.
//!
//! Such a piece controls no more than one line in each of two directions. Take `p` lines of one
//! direction and `q` of the other, whose crossings are all squares that the given pieces leave
//! uncovered. Then `k` pieces leave `p - k` of the first and `q - k` of the second empty, and the
//! crossings of those stay uncovered. Blocking and the rules can only add to them. On a bare square
//! board this shows at once that it takes as many rooks, or bishops, as there are ranks.

use std::cmp::Reverse;

use puzzle_board::{Kind, Shade, Size, Square};

use crate::model::puzzle::Puzzle;

/// A number of squares that every placement of the army leaves uncovered.
pub(super) fn least_uncovered(puzzle: &Puzzle) -> usize {
    let Some(troop) = puzzle.only_troop().filter(|_| puzzle.is_flat()) else {
        return 0;
    };
    let (pieces, moves) = (troop.count, *troop.unit.kind.moves());
    let open = || puzzle.check(puzzle.given()).uncovered.into_iter();
    if moves == *Kind::Rook.moves() {
        Crossings::new(open().map(|square| (square.rank(), square.file()))).left_by(pieces)
    } else if moves == *Kind::Bishop.moves() {
        let [one, other] = Shade::ALL.map(|shade| {
            let squares = open().filter(|square| square.shade() == shade);
            Crossings::new(squares.map(diagonals))
        });
        let shared_out = |first| one.left_by(first) + other.left_by(pieces - first);
        (0..=pieces).map(shared_out).min().unwrap_or(0)
    } else {
        0
    }
}

fn diagonals(square: Square) -> (usize, usize) {
    let (rank, file) = (square.rank(), square.file());
    (rank + file, rank + Size::LIMIT - file)
}

/// For each line of one direction, the lines of the other that cross it on an open square. The
/// lines with most such squares are first.
struct Crossings([u64; 2 * Size::LIMIT]);

impl Crossings {
    /// From the two lines through each open square.
    fn new(squares: impl Iterator<Item = (usize, usize)>) -> Self {
        let mut lines = [0_u64; 2 * Size::LIMIT];
        squares.for_each(|(line, across)| lines[line] |= 1 << across);
        lines.sort_by_key(|line| Reverse(line.count_ones()));
        Self(lines)
    }

    fn left_by(&self, pieces: usize) -> usize {
        let mut across_all = u64::MAX;
        let left = (1_usize..).zip(self.0).map(|(p, line)| {
            across_all &= line;
            let q = across_all.count_ones() as usize;
            p.saturating_sub(pieces) * q.saturating_sub(pieces)
        });
        left.max().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::army::Army;
    use crate::model::rules::Rules;
    use crate::slow;

    const KINDS: [Kind; 2] = [Kind::Rook, Kind::Bishop];

    proptest! {
        #![proptest_config(slow::seeded(100))]

        #[test]
        fn no_placement_leaves_less(
            given in slow::boards(),
            rules in slow::rules(),
            pieces in 1..=3usize,
            kind in prop::sample::select(&KINDS[..]),
        ) {
            let Ok(puzzle) = Puzzle::cover(given, Army::new().with(pieces, kind), rules) else {
                return Ok(());
            };
            let least = least_uncovered(&puzzle);
            for placed in slow::placements(&puzzle) {
                prop_assert!(puzzle.check(&puzzle.position(&placed)).uncovered.len() >= least);
            }
        }
    }

    #[test]
    fn a_square_board_takes_a_piece_for_each_rank() {
        for (side, kind) in (2..=Size::LIMIT).flat_map(|side| KINDS.map(|kind| (side, kind))) {
            let least = |pieces| {
                let (size, army) = (
                    Size::new(side, side).unwrap(),
                    Army::new().with(pieces, kind),
                );
                least_uncovered(&Puzzle::cover(size, army, Rules::default()).unwrap())
            };
            assert!(
                least(side - 1) > 0 && least(side) == 0,
                "{kind:?} on {side}"
            );
        }
    }
}
