//! Puzzles that need no search: they have nothing to place, or an obstacle, or too few lines.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::iter::repeat;
use std::ops::ControlFlow;

use fixedbitset::FixedBitSet;
use puzzle_board::{Direction, Leap, Position, Square, SquareMask};

use crate::base::graph;
use crate::engines::{Collector, Engine};
use crate::model::feature::Feature::{self, *};
use crate::model::puzzle::Puzzle;
use crate::model::troop::Troop;
use crate::tables::lines::whole_lines;
use crate::tables::rider_lines::RiderLines;

/// The features under which lines can be counted.
const BY_LINES: &[Feature] = &[
    Walls, Given, Marks, Wrapped, Peace, Guard, Xray, Shades, Misses, MustMiss, Blocking, Unsteady,
    Wide, Units, Attacks,
];

pub(crate) struct Settled {
    is_solved: bool,
}

impl Settled {
    pub(crate) const NAME: &str = "settled/1";

    /// The answer, if there is an obstacle or nothing to place. No other engine takes such a puzzle.
    pub(crate) fn trivially(puzzle: &Puzzle) -> Option<Self> {
        let nothing_to_place = puzzle.pieces() == 0;
        let is_solved = nothing_to_place && puzzle.is_solution(puzzle.given());
        (nothing_to_place || puzzle.obstacle().is_some()).then_some(Self { is_solved })
    }

    /// The same, or the answer if counting lines rules the puzzle out.
    pub(crate) fn new(puzzle: &Puzzle) -> Option<Self> {
        Self::trivially(puzzle).or_else(|| {
            let is_refuted = puzzle.uses_only(BY_LINES)
                && (lacks_lines(puzzle) || least_uncovered(puzzle) > puzzle.misses())
                || RiderLines::of(puzzle)
                    .iter()
                    .any(|it| it.least_occupied > it.lines.len());
            is_refuted.then_some(Self { is_solved: false })
        })
    }
}

impl Engine for Settled {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn parts(&self) -> usize {
        usize::from(self.is_solved)
    }

    fn search(&self, _: usize, collector: &mut Collector<'_>) -> ControlFlow<()> {
        collector.class(&[], 1)
    }
}

/// In peace, each piece that rides along some parallel lines without a limit has one of them to itself.
/// All the other pieces must fit on the lines that are left.
fn lacks_lines(puzzle: &Puzzle) -> bool {
    let troops = puzzle.troops().iter().filter(|_| puzzle.rules().peaceful);
    let mut axes = troops.clone().flat_map(|troop| troop.piece.directions());
    axes.any(|axis: Direction| {
        axis.range == Leap::UNLIMITED && axis > axis.reversed() && {
            let rides = |troop: &&Troop| troop.piece.directions().any(|own| own == axis);
            let riders: usize = troops.clone().filter(rides).map(|troop| troop.count).sum();
            let room = |line: &Vec<Square>| line.iter().filter(|&&at| puzzle.is_free(at)).count();
            let mut rooms = Vec::from_iter(whole_lines(puzzle.given(), axis).iter().map(room));
            rooms.retain(|&room| room > 0);
            rooms.sort_unstable();
            (rooms.get(riders..))
                .is_none_or(|left| left.iter().sum::<usize>() < puzzle.pieces() - riders)
        }
    })
}

/// A number of targets that every placement leaves uncovered, if the army is of one type that moves
/// along two sets of lines, as rooks and bishops do.
///
/// Take `p` lines of one set and `q` of the other, which all cross on targets that the given pieces leave
/// uncovered. Then `k` pieces leave `p - k` of the first and `q - k` of the second empty, and the
/// crossings of those stay uncovered. Walls, blocking and the rules can only add to them. Lines that
/// never meet, as those of the two shades, share the pieces out in the best way.
fn least_uncovered(puzzle: &Puzzle) -> usize {
    let troop = puzzle.only_troop().filter(|_| puzzle.must_cover() > 0);
    let troop = troop.filter(|troop| troop.piece.kind.moves().rides());
    let ways = Vec::from_iter(troop.iter().flat_map(|troop| troop.piece.directions()));
    let [one, other, _, _] = ways[..] else {
        return 0;
    };
    let bare = Position::from(puzzle.size()).wrapped(puzzle.given().topology());
    let [firsts, seconds] = [one, other].map(|axis| whole_lines(&bare, axis));
    let open = SquareMask::from_iter(puzzle.check(puzzle.given()).uncovered);
    let numbered = (seconds.iter().zip(0..)).flat_map(|(line, nth)| line.iter().zip(repeat(nth)));
    let second_of = &HashMap::<_, usize>::from_iter(numbered);
    let crossed = |line: &Vec<Square>| {
        let (mut crossed, squares) = (FixedBitSet::with_capacity(seconds.len()), line.iter());
        crossed.extend((squares.filter(|&&at| open.contains(at))).map(|at| second_of[at]));
        crossed
    };
    let mut lines = Vec::from_iter(firsts.iter().map(crossed));
    lines.sort_by_key(|line| Reverse(line.count_ones(..)));

    // By the number of pieces, the least that they leave in the components so far.
    let mut least = vec![0; puzzle.pieces().min(firsts.len()) + 1];
    let meeting = (firsts.iter()).map(|line| line.iter().map(|at| second_of[at]));
    for component in graph::components(seconds.len(), meeting) {
        let own = (lines.iter()).filter(|line| component.iter().any(|&at| line[at]));
        let mut across_all = own.clone().next().cloned().unwrap_or_default();
        let widths = Vec::from_iter(own.map(|line| {
            across_all.intersect_with(line);
            across_all.count_ones(..)
        }));
        let left_by = Vec::from_iter((0..least.len()).map(|k| {
            let left = |(p, q): (usize, &usize)| p.saturating_sub(k) * q.saturating_sub(k);
            (1..).zip(&widths).map(left).max().unwrap_or(0)
        }));
        let shared_out = |all: usize| (0..=all).map(|k| left_by[k] + least[all - k]).min();
        least = (0..least.len()).filter_map(shared_out).collect();
    }
    least[least.len() - 1]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use puzzle_board::{Kind, Size, Topology};

    use super::*;
    use crate::model::army::Army;
    use crate::model::rules::Rules;
    use crate::slow;

    proptest! {
        #![proptest_config(slow::seeded(300))]

        #[test]
        fn counting_lines_loses_no_placement(
            (given, rules) in (slow::wider_boards(), slow::rules()),
            (pieces, kind) in (1..=3usize, prop::sample::select(vec![Kind::Rook, Kind::Bishop])),
        ) {
            if let Ok(puzzle) = Puzzle::cover(given, Army::new().with(pieces, kind), rules) {
                let least = least_uncovered(&puzzle);
                for placed in slow::placements(&puzzle) {
                    prop_assert!(puzzle.check(&puzzle.position(&placed)).uncovered.len() >= least);
                }
            }
        }
    }

    #[test]
    fn a_square_board_takes_a_piece_for_each_rank() {
        for side in (2..=Size::COMPACT).chain([65]) {
            let flat = Position::from(Size::new(side, side).unwrap());
            let torus = flat.clone().wrapped(Topology::Torus);
            let kinds = [Kind::Rook, Kind::Bishop, Kind::Rook];
            for (board, kind) in [&flat, &flat, &torus].into_iter().zip(kinds) {
                let cover =
                    |n| Puzzle::cover(board.clone(), Army::new().with(n, kind), Rules::default());
                let are_settled =
                    [side - 1, side].map(|n| Settled::new(&cover(n).unwrap()).is_some());
                assert_eq!(are_settled, [true, false], "{kind:?} on {board:?}");
            }
        }
    }
}
