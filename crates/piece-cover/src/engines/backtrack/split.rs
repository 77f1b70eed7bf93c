//! The division of a backtracking search into subtrees.

use std::ops::ControlFlow;

use puzzle_board::Kind;

use super::covering::COVERING;
use super::tree::Tree;
use super::walker::{WalkMode, Walker};
use crate::base::Work;
use crate::base::fingerprint::fingerprint;
use crate::engines::sbds::Images;
use crate::engines::{Collector, Engine, Options};
use crate::model::puzzle::Puzzle;
use crate::model::symmetry::Group;
use crate::tables::candidate::Candidate;
use crate::tables::cpu::{Simd, dispatch};

/// A [`Tree`] cut into subtrees: an [`Engine`]. Its army must not be empty.
pub(super) struct SplitTree<T, const W: usize> {
    tree: T,
    images: Images,
    simd: Option<Simd>,
    /// For each part, the candidates on the way from the root to its subtree.
    parts: Vec<Vec<Candidate>>,
}

impl<T: Tree<W>, const W: usize> SplitTree<T, W> {
    /// Cutting ends after so many forks: some tenths of a second's worth.
    const MOST_FORKS: usize = (1 << 20) / (W * W);

    /// Cuts `tree` level by level until it has the parts wanted, or only small ones. Classes are those
    /// under `group`.
    pub(super) fn new(tree: T, puzzle: &Puzzle, group: &Group, options: Options<'_>) -> Self {
        let board = &tree.tables().attacks.board;
        let images = Images::new(puzzle, group, |square| board.index(square), 64 * W);
        let mut split = Self {
            tree,
            images,
            simd: options.simd,
            parts: Vec::new(),
        };
        let pieces = usize::from(split.tree.tables().start.total);
        // The last pieces take too little time to be worth a part. The first two levels are cut
        // all the same, since the caller may have much to do for each solution.
        let too_small_to_cut = if W == 1 { 3 } else { 2 };
        let levels = (pieces.saturating_sub(too_small_to_cut)).max((pieces - 1).min(2));
        let mut parts = vec![Vec::new()];
        let mut forks = 0;
        // Each part is reached from the root, so no path to a part is longer than this.
        for _ in 0..levels.min(32) {
            let mut uncut = parts.into_iter();
            parts = Vec::new();
            while parts.len() + uncut.len() < options.parts
                && !options.watch.is_stopped()
                && forks < Self::MOST_FORKS
                && let Some(path) = uncut.next()
            {
                forks += path.len();
                let mut cut = |child, is_alive| {
                    forks += 1;
                    if is_alive {
                        parts.push([&path[..], &[child]].concat());
                    }
                    !options.watch.is_stopped()
                };
                split.walk(&path, WalkMode::Cut(&mut cut)).continue_value();
            }
            parts.extend(uncut);
        }
        split.parts = parts;
        split
    }

    fn walk(&self, path: &[Candidate], mode: WalkMode<'_, '_>) -> ControlFlow<()> {
        dispatch!(
            self.simd,
            Walker::new(&self.tree, &self.images).walk(path, mode)
        )
    }
}

impl<T: Tree<W>, const W: usize> Engine for SplitTree<T, W> {
    fn name(&self) -> &'static str {
        self.tree.name()
    }

    fn division(&self) -> String {
        let troops = &self.tree.tables().troops;
        let figures = |candidate: &Candidate| {
            let troop = candidate.troop().index();
            let kind = troops[troop].piece.kind.index();
            let figure = kind.unwrap_or(Kind::ALL.len() + troop);
            [figure, candidate.square()]
        };
        let paths = self.parts.iter().flatten().flat_map(figures);
        format!("{} {}", self.name(), fingerprint(paths))
    }

    fn parts(&self) -> usize {
        self.parts.len()
    }

    fn work_per_poll(&self) -> Work {
        // Covering weighs every open square at each step, and so all that may stay uncovered.
        let misses = self.tree.tables().misses * usize::from(self.name() == COVERING);
        6_000 + 400 * misses as Work
    }

    fn search(&self, part: usize, collector: &mut Collector<'_>) -> ControlFlow<()> {
        self.walk(&self.parts[part], WalkMode::Search(collector))
    }
}
