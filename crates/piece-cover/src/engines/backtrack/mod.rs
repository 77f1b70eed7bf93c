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

use crate::engines::Engine;
use crate::model::puzzle::Puzzle;
use crate::model::symmetry::Group;
use crate::tables::cpu::Avx2;
use crate::tables::puzzle::ProblemTables;
use covering::Covering;
use packing::Packing;
use split::SplitTree;

/// Which of the two searches is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Branching {
    Covering,
    Packing,
    /// Whichever is likely to be faster.
    Either,
}

pub(crate) const COVERING: &str = "covering/1";
pub(crate) const PACKING: &str = "packing/1";

/// The search of a `puzzle` that has pieces to place and no obstacle, in about so many `parts`,
/// with classes under `group`. Only [`Branching::Covering`] ever declines.
pub(crate) fn engine(
    puzzle: &Puzzle,
    branching: Branching,
    group: &Group,
    parts: usize,
    avx2: Option<Avx2>,
) -> Option<Box<dyn Engine>> {
    with_words!(puzzle.size(), W => {
        let packing = Packing::new(ProblemTables::<W>::new(puzzle));
        let can_cover = Covering::accepts(packing.tables());
        let packs = match branching {
            Branching::Covering => can_cover.then_some(false)?,
            Branching::Packing => true,
            Branching::Either => !can_cover || puzzle.must_cover() == 0 || packing.is_crowded(),
        };
        Some(if packs {
            Box::new(SplitTree::new(packing, puzzle, group, parts, avx2))
        } else {
            let covering = Covering::new(packing.into_tables());
            Box::new(SplitTree::new(covering, puzzle, group, parts, avx2))
        })
    })
}

/// Whether fitting the pieces in is harder than covering the squares.
pub(crate) fn is_about_room(puzzle: &Puzzle) -> bool {
    puzzle.must_cover() == 0
        || puzzle.rules().peaceful
            && with_words!(puzzle.size(), W => {
                Packing::new(ProblemTables::<W>::new(puzzle)).is_crowded()
            })
}
