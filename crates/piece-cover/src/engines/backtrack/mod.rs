//! Backtracking: the general searches, which place one piece at a time.
//!
//! A [`Tree`](tree::Tree) says which candidates to try at a node: [`covering`] where the difficulty
//! is to cover the squares, and [`packing`] where it is to find room. Each candidate is placed in
//! turn and then ruled out for its later siblings, so every solution is met once. They share the
//! [walk](walker), with its pruning by symmetry, and the [division](split) into parts.

mod cliques;
mod covering;
mod matching;
mod packing;
mod split;
#[cfg(test)]
mod tests;
mod tree;
mod walker;

use puzzle_board::with_words;

use crate::engines::{Engine, Options};
use crate::model::feature::Feature::{self, *};
use crate::model::puzzle::Puzzle;
use crate::model::symmetry::Group;
use crate::tables::puzzle::PuzzleTables;
pub(crate) use covering::COVERING;
use covering::Covering;
use packing::Packing;
pub(crate) use packing::{PACKING, SMALL_SIDE_FIRST};
use split::SplitTree;
use tree::Tree;

/// Every feature but the quotas, which [`counters`](super::counters) takes.
pub(crate) const SUPPORTS: &[Feature] = &[
    Walls, Given, Marks, Wrapped, TwoSides, Peace, Guard, Xray, Shades, Misses, MustMiss, Blocking,
    Unsteady,
];

/// The search of a `puzzle` that has pieces to place and no obstacle, with classes under `group`. Only
/// [`COVERING`] ever declines. Stored divisions depend on which is taken if none is named.
pub(crate) fn engine(
    puzzle: &Puzzle,
    group: &Group,
    options: Options<'_>,
) -> Option<Box<dyn Engine>> {
    with_words!(puzzle.size(), W => {
        let tables = PuzzleTables::<W>::new(puzzle);
        let packing = Packing::new(tables, options.name == Some(SMALL_SIDE_FIRST));
        let can_cover = Covering::accepts(packing.tables());
        let packs = match options.name {
            Some(COVERING) => can_cover.then_some(false)?,
            Some(_) => true,
            None => !can_cover || puzzle.must_cover() == 0 || packing.is_crowded(),
        };
        Some(if packs {
            Box::new(SplitTree::new(packing, puzzle, group, options))
        } else {
            let covering = Covering::new(packing.into_tables());
            Box::new(SplitTree::new(covering, puzzle, group, options))
        })
    })
}

/// Whether fitting the pieces in is harder than covering the squares.
pub(crate) fn is_about_room(puzzle: &Puzzle) -> bool {
    puzzle.must_cover() == 0
        || puzzle.rules().peaceful
            && with_words!(puzzle.size(), W => {
                Packing::new(PuzzleTables::<W>::new(puzzle), false).is_crowded()
            })
}
