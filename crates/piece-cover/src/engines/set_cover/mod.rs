//! Set cover with a Lagrangian bound, for an army of one type that takes short steps, as knights do.
//!
//! Such a piece covers the same squares whatever else stands on the board, so the puzzle is a set
//! cover. Counting squares bounds it poorly, because a piece near the edge covers few and the
//! squares there have few candidates. Weighing the squares ([`node`]) comes close to the bound of
//! linear programming, at a few microseconds a node ([`layout`]). [`search`] branches, and keeps one
//! solution of each class. Long work is cut by [`intervals`] and uses the [`pigeonhole`] principle;
//! other work is cut by [`paths`]. Each of them says why it loses nothing.

mod intervals;
mod layout;
mod node;
mod paths;
mod pigeonhole;
mod search;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use puzzle_board::{Square, Symmetry, with_words};

use crate::base::Work;
use crate::base::fingerprint::fingerprint;
use crate::engines::sbds::Images;
use crate::engines::{Collector, Engine, Options};
use crate::model::feature::Feature::{self, *};
use crate::model::puzzle::Puzzle;
use crate::model::symmetry::{Group, Permutation};
use crate::tables::cpu::Simd;
use crate::tables::puzzle::PuzzleTables;
use layout::Layout;
use node::{Effort, Finding, Node, ONE};
use pigeonhole::Pigeonhole;
use search::{Decision, Search, Shared};

/// A full cover is long work if the root's slack, in pieces, times its open squares comes to this.
const LONG: usize = 1_000;

pub(crate) struct SetCover {
    shared: Shared,
    parts: Parts,
}

#[derive(Debug, PartialEq, Eq)]
enum Parts {
    Paths(Vec<Vec<Decision>>),
    /// For a search of about so many nodes.
    Intervals(u64),
}

impl SetCover {
    pub(crate) const BY_PATHS: &str = "weighted/2";
    pub(crate) const BY_INTERVALS: &str = "weighted/3";

    /// Only given bishops can stand on the shades, and without them there is an obstacle.
    pub(crate) const SUPPORTS: &[Feature] = &[
        Walls, Given, Marks, Wrapped, Peace, Guard, Xray, Shades, Misses,
    ];

    /// Whether the army is of one type that takes short steps.
    pub(crate) fn accepts(puzzle: &Puzzle) -> bool {
        Self::layout(puzzle).is_some()
    }

    fn layout(puzzle: &Puzzle) -> Option<Layout> {
        let (troop, topology) = (puzzle.only_troop()?, puzzle.given().topology());
        Layout::new(puzzle.size(), topology, troop.piece, puzzle.rules().guarded)
    }

    /// The engine for a `puzzle` without an obstacle, if it [accepts](Self::accepts) that.
    pub(crate) fn new(puzzle: &Puzzle, options: Options<'_>) -> Option<Self> {
        let mut shared = Shared::new(puzzle, Self::layout(puzzle)?, options.simd);
        let mut search = Search::new(&shared, &[]);
        let slack = match search.examine(Effort::ROOT) {
            Finding::Dead => {
                let parts = Parts::Paths(Vec::new());
                return Some(Self { shared, parts });
            }
            Finding::Solution => 0,
            Finding::Branch { slack, .. } => slack as usize,
        };
        shared.root = search.into_node();
        let is_long = puzzle.misses() == 0
            && slack * shared.root.sizes(&shared.layout).0 >= LONG * ONE as usize;
        let by_paths = options.name.map_or(!is_long, |name| name == Self::BY_PATHS);
        let group = puzzle.symmetries();
        if !by_paths {
            shared.pigeonhole = Pigeonhole::new(puzzle, &group, &shared.layout, &shared.root);
        }
        if shared.pigeonhole.is_none() {
            shared.images = images(puzzle, &group, &shared.layout);
        }
        let parts = match by_paths {
            true => Parts::Paths(paths::divide(&shared, options)),
            false => Parts::Intervals(intervals::nodes(&shared, options)),
        };
        Some(Self { shared, parts })
    }
}

impl Engine for SetCover {
    fn name(&self) -> &'static str {
        match self.parts {
            Parts::Paths(_) => Self::BY_PATHS,
            Parts::Intervals(_) => Self::BY_INTERVALS,
        }
    }

    fn division(&self) -> String {
        let print = match &self.parts {
            Parts::Paths(paths) => fingerprint(paths.iter().flatten().map(paths::figure)),
            Parts::Intervals(nodes) => fingerprint(nodes.to_le_bytes().map(usize::from)),
        };
        format!("{} {print}", self.name())
    }

    fn parts(&self) -> usize {
        match &self.parts {
            Parts::Paths(paths) => paths.len(),
            Parts::Intervals(nodes) => intervals::parts(*nodes),
        }
    }

    fn work_per_poll(&self) -> Work {
        // It polls at each node, and a node's time grows with the board.
        500 * self.shared.layout.groups().len() as Work
    }

    fn search(&self, part: usize, collector: &mut Collector<'_>) -> ControlFlow<()> {
        match &self.parts {
            Parts::Paths(paths) => Search::new(&self.shared, &paths[part]).run(collector),
            Parts::Intervals(_) => intervals::search(&self.shared, part, self.parts(), collector),
        }
    }
}

impl Shared {
    /// With no symmetry yet: the root needs none, and an optimum refutes many sizes there.
    fn new(puzzle: &Puzzle, layout: Layout, simd: Option<Simd>) -> Self {
        let identity = Group::new([Permutation::turning(puzzle.size(), Symmetry::Identity)]);
        let (given, peaceful) = (puzzle.given(), puzzle.rules().peaceful);
        let cell = |square: Square| layout.cell(square);
        let open = puzzle.check(given).uncovered.into_iter().map(cell);
        let allowed = match peaceful && given.pieces().len() > 0 {
            true => with_words!(puzzle.size(), W => {
                let tables = PuzzleTables::<W>::new(puzzle);
                let allowed = tables.start.allowed[0].into_iter();
                Vec::from_iter(allowed.map(|index| cell(tables.attacks.board.square(index))))
            }),
            false => puzzle.free_squares().map(cell).collect(),
        };
        Self {
            root: Node::new(open, allowed.into_iter(), puzzle.pieces(), puzzle.misses()),
            images: images(puzzle, &identity, &layout),
            pigeonhole: None,
            layout,
            peaceful,
            simd,
        }
    }
}

fn images(puzzle: &Puzzle, group: &Group, layout: &Layout) -> Images {
    Images::new(puzzle, group, |at| layout.cell(at), layout.cells().end)
}
