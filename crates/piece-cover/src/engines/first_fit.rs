//! Peaceful pieces of one kind without a search: a placement by first fit, and a bound by cliques.
//!
//! A *clique* is a set of squares of which every two are at war, so it holds one piece at most. Both the
//! placement and the cover by cliques are greedy. Where they meet, as for kings and rooks, that is a proof.

use puzzle_board::{Direction, Kind, Position, Square, SquareMask};
use puzzle_watch::Watch;

use crate::model::feature::Feature::{self, *};
use crate::model::puzzle::Puzzle;
use crate::tables::rows::reach;

pub(crate) const SUPPORTS: &[Feature] = &[Walls, Given, Marks, Wrapped, Peace, Xray, Misses, Wide];

/// Some squares on which such pieces can join the given ones, and a number that no more can exceed.
/// `None` unless the puzzle is an empty army's placement in peace, or if `watch` has stopped.
pub(crate) fn solve(puzzle: &Puzzle, kind: Kind, watch: &Watch) -> Option<(Vec<Square>, usize)> {
    let given: &Position = puzzle.given();
    let is_placement = puzzle.rules().peaceful && puzzle.must_cover() == 0 && puzzle.pieces() == 0;
    (is_placement && puzzle.obstacle().is_none()).then_some(())?;
    let ways = kind.white().directions();
    let rivals = |at| {
        reach(
            given,
            at,
            ways.clone().chain(
                ways.clone()
                    .map(Direction::reversed)
                    .filter(|_| kind.moves().is_pawn()),
            ),
        )
    };
    let mut barred = SquareMask::EMPTY;
    for (at, piece) in given.pieces() {
        let ways = piece
            .directions()
            .chain(ways.clone().map(Direction::reversed));
        reach(given, at, ways)
            .into_iter()
            .for_each(|square| _ = barred.insert(square));
    }
    let open = Vec::from_iter(puzzle.free_squares().filter(|&at| !barred.contains(at)));
    let in_time = |_: &&Square| !watch.is_stopped();

    let first_fit = |order: &[Square]| {
        let mut taken = SquareMask::EMPTY;
        let mut fits = |&&at: &&Square| {
            let is_free = !taken.contains(at);
            is_free.then(|| {
                rivals(at)
                    .into_iter()
                    .for_each(|rival| _ = taken.insert(rival))
            });
            is_free
        };
        Vec::from_iter(
            order
                .iter()
                .take_while(in_time)
                .filter(|at| fits(at))
                .copied(),
        )
    };
    // Many leapers change shade, and riders have their shortest lines at the rim.
    let (mut by_shade, mut by_reach) = (open.clone(), open.clone());
    by_shade.sort_by_key(|at| at.shade());
    let (ranks, files) = (puzzle.size().ranks(), puzzle.size().files());
    by_reach.sort_by_key(|at| {
        at.rank()
            .min(ranks - 1 - at.rank())
            .min(at.file().min(files - 1 - at.file()) * ranks)
    });
    let placed = [&by_reach, &by_shade, &open].map(|order| first_fit(order));

    let (is_open, mut used, mut cliques) = (
        SquareMask::from_iter(open.iter().copied()),
        SquareMask::EMPTY,
        0,
    );
    for &first in open.iter().take_while(in_time) {
        if used.insert(first) {
            cliques += 1;
            let mut common = rivals(first);
            common.retain(|&at| is_open.contains(at) && !used.contains(at));
            while let Some(&next) = common.first() {
                let others = rivals(next);
                used.insert(next);
                common.retain(|at| others.binary_search(at).is_ok());
            }
        }
    }
    (!watch.is_stopped()).then_some((placed.into_iter().max_by_key(Vec::len)?, cliques))
}
