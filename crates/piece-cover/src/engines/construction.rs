//! One solution of n-queens on any board, by the construction of Hoffman, Loessi and Moore (1969).

use puzzle_board::{Kind, Position};

use crate::model::feature::Feature::{self, *};
use crate::model::puzzle::Puzzle;
use crate::model::troop::TroopId;

pub(crate) const SUPPORTS: &[Feature] = &[Peace, Xray, Misses, Wide, Huge];

/// The rank of the queen on each file, from 0, for a side of 4 or more: the odd ranks and then the even
/// ones, with a few moved where the side leaves 2 or 3 over by 6.
fn ranks(side: usize) -> Vec<usize> {
    let [mut odd, mut even] = [1, 0].map(|first| Vec::from_iter((first..side).step_by(2)));
    match side % 6 {
        2 => {
            even.swap(0, 1);
            even[2..].rotate_left(1);
        }
        3 => {
            odd.rotate_left(1);
            even.rotate_left(2);
        }
        _ => {}
    }
    [odd, even].concat()
}

impl Puzzle {
    /// Whether it places queens in peace on a bare board, no more than fit its shorter side of 4 or more.
    /// A solution is then written down and checked, however large the board.
    pub fn is_constructible(&self) -> bool {
        let side = self.size().ranks().min(self.size().files());
        let is_placement = self.rules().peaceful && self.must_cover() == 0;
        is_placement
            && self.uses_only(SUPPORTS)
            && self
                .only(Kind::Queen)
                .is_some_and(|queens| queens.max(4) <= side)
    }
}

/// A solution, if the puzzle [is constructible](Puzzle::is_constructible).
pub(crate) fn solve(puzzle: &Puzzle) -> Option<Position> {
    let size = puzzle.is_constructible().then(|| puzzle.size())?;
    let squares = (ranks(size.ranks().min(size.files()))
        .into_iter()
        .enumerate())
    .flat_map(|(file, rank)| size.square(rank, file));
    let position = puzzle.position(&Vec::from_iter(
        squares.take(puzzle.pieces()).map(|at| (at, TroopId::FIRST)),
    ));
    assert!(
        puzzle.is_solution(&position),
        "the construction went wrong on {size}"
    );
    Some(position)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    #[test]
    fn no_two_queens_share_a_line_on_any_side() {
        for side in 4..=puzzle_board::Size::LIMIT {
            let ranks = super::ranks(side);
            for slope in 0..3 {
                let lines = ranks
                    .iter()
                    .enumerate()
                    .map(|(file, rank)| [*rank, rank + file, rank + side - file][slope]);
                assert_eq!(HashSet::<_>::from_iter(lines).len(), side);
            }
        }
    }
}
