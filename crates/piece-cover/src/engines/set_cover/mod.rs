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

use crate::base::fingerprint::fingerprint;
use crate::engines::sbds::Images;
use crate::engines::{Collector, Engine};
use crate::model::puzzle::Puzzle;
use crate::model::symmetry::{Group, Permutation};
use crate::tables::cpu::Avx2;
use crate::tables::puzzle::ProblemTables;
use layout::Layout;
use node::{Effort, Node, ONE};
use pigeonhole::Pigeonhole;
use search::{Decision, Finding, Search};

/// A full cover is long work if the root's slack, in pieces, times its open squares comes to this.
const LONG: usize = 1_000;

/// How the work is divided.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cutting {
    Paths,
    Intervals,
    /// Whichever suits its length.
    Either,
}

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

/// What all parts share.
struct Shared {
    layout: Layout,
    peaceful: bool,
    root: Node,
    /// Those of no symmetry, if the pigeonhole principle breaks them.
    images: Images,
    pigeonhole: Option<Pigeonhole>,
    avx2: Option<Avx2>,
}

impl SetCover {
    pub(crate) const BY_PATHS: &str = "weighted/2";
    pub(crate) const BY_INTERVALS: &str = "weighted/3";

    /// Whether this engine can take `puzzle`.
    pub(crate) fn accepts(puzzle: &Puzzle) -> bool {
        Self::layout(puzzle).is_some()
    }

    fn layout(puzzle: &Puzzle) -> Option<Layout> {
        let (troop, topology) = (puzzle.only_troop()?, puzzle.given().topology());
        let applies = !puzzle.has_blocking() && puzzle.must_miss() == 0;
        Layout::new(puzzle.size(), topology, troop.unit, puzzle.rules().guarded).filter(|_| applies)
    }

    /// The engine for a `puzzle` without an obstacle, if it [accepts](Self::accepts) that. Paths are
    /// at most so many `parts`; intervals are only probed with more care if there are more.
    pub(crate) fn new(
        puzzle: &Puzzle,
        cutting: Cutting,
        parts: usize,
        avx2: Option<Avx2>,
    ) -> Option<Self> {
        let mut shared = Shared::new(puzzle, Self::layout(puzzle)?, avx2);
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
        let by_paths = cutting == Cutting::Paths || cutting == Cutting::Either && !is_long;
        let group = puzzle.symmetries();
        if !by_paths {
            shared.pigeonhole = Pigeonhole::new(puzzle, &group, &shared.layout, &shared.root);
        }
        if shared.pigeonhole.is_none() {
            shared.images = images(puzzle, &group, &shared.layout);
        }
        let parts = match by_paths {
            true => Parts::Paths(paths::divide(&shared, parts)),
            false => Parts::Intervals(intervals::nodes(&shared, (parts / 128).max(8))),
        };
        Some(Self { shared, parts })
    }
}

impl Engine for SetCover {
    fn division(&self) -> String {
        let (name, print) = match &self.parts {
            Parts::Paths(paths) => {
                let figures = paths.iter().flatten().map(paths::figure);
                (Self::BY_PATHS, fingerprint(figures))
            }
            Parts::Intervals(nodes) => {
                let figures = nodes.to_le_bytes().map(usize::from);
                (Self::BY_INTERVALS, fingerprint(figures))
            }
        };
        format!("{name} {print}")
    }

    fn parts(&self) -> usize {
        match &self.parts {
            Parts::Paths(paths) => paths.len(),
            Parts::Intervals(nodes) => intervals::parts(*nodes),
        }
    }

    fn polls_per_millisecond(&self) -> u64 {
        // It polls at each node, and a node's time grows with the board.
        2048 / self.shared.layout.groups().len() as u64
    }

    fn search(&self, part: usize, collector: &mut Collector<'_>) -> ControlFlow<()> {
        match &self.parts {
            Parts::Paths(paths) => Search::new(&self.shared, &paths[part]).run(collector),
            Parts::Intervals(_) => intervals::search(&self.shared, part, self.parts(), collector),
        }
    }
}

impl Shared {
    /// With no symmetry yet: the root needs none, and an optimum refutes many sizes there. The images
    /// of a torus take far longer than that.
    fn new(puzzle: &Puzzle, layout: Layout, avx2: Option<Avx2>) -> Self {
        let identity = Group::new([Permutation::turning(puzzle.size(), Symmetry::Identity)]);
        let (given, peaceful) = (puzzle.given(), puzzle.rules().peaceful);
        let cell = |square: Square| layout.cell(square);
        let open = puzzle.check(given).uncovered.into_iter().map(cell);
        let allowed = match peaceful && given.pieces().len() > 0 {
            true => with_words!(puzzle.size(), W => {
                let tables = ProblemTables::<W>::new(puzzle);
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
            avx2,
        }
    }
}

fn images(puzzle: &Puzzle, group: &Group, layout: &Layout) -> Images {
    Images::new(puzzle, group, |at| layout.cell(at), layout.cells().end)
}
