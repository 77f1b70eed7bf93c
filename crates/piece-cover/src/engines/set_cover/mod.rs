//! Set cover with a Lagrangian bound, for an army of one type that takes short steps, as knights do.
//!
//! Such a piece covers the same squares whatever else stands on the board, so the problem is a set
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
use crate::model::problem::Problem;
use crate::model::symmetry::{Group, Permutation};
use crate::tables::cpu::Avx2;
use crate::tables::problem::ProblemTables;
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

    /// Whether this engine can take `problem`.
    pub(crate) fn accepts(problem: &Problem) -> bool {
        Self::layout(problem).is_some()
    }

    fn layout(problem: &Problem) -> Option<Layout> {
        let (troop, topology) = (problem.only_troop()?, problem.given().topology());
        let applies = !problem.has_blocking() && problem.must_miss() == 0;
        Layout::new(
            problem.size(),
            topology,
            troop.unit,
            problem.rules().guarded,
        )
        .filter(|_| applies)
    }

    /// The engine for a `problem` without an obstacle, if it [accepts](Self::accepts) that. Paths are
    /// at most so many `parts`; intervals are only probed with more care if there are more.
    pub(crate) fn new(
        problem: &Problem,
        cutting: Cutting,
        parts: usize,
        avx2: Option<Avx2>,
    ) -> Option<Self> {
        let mut shared = Shared::new(problem, Self::layout(problem)?, avx2);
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
        let is_long = problem.misses() == 0
            && slack * shared.root.sizes(&shared.layout).0 >= LONG * ONE as usize;
        let by_paths = cutting == Cutting::Paths || cutting == Cutting::Either && !is_long;
        let group = problem.symmetries();
        if !by_paths {
            shared.pigeonhole = Pigeonhole::new(problem, &group, &shared.layout, &shared.root);
        }
        if shared.pigeonhole.is_none() {
            shared.images = images(problem, &group, &shared.layout);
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
    fn new(problem: &Problem, layout: Layout, avx2: Option<Avx2>) -> Self {
        let identity = Group::new([Permutation::turning(problem.size(), Symmetry::Identity)]);
        let (given, peaceful) = (problem.given(), problem.rules().peaceful);
        let cell = |square: Square| layout.cell(square);
        let open = problem.check(given).uncovered.into_iter().map(cell);
        let allowed = match peaceful && given.units().len() > 0 {
            true => with_words!(problem.size(), W => {
                let tables = ProblemTables::<W>::new(problem);
                let allowed = tables.start.allowed[0].into_iter();
                Vec::from_iter(allowed.map(|index| cell(tables.attacks.board.square(index))))
            }),
            false => problem.free_squares().map(cell).collect(),
        };
        Self {
            root: Node::new(
                open,
                allowed.into_iter(),
                problem.pieces(),
                problem.misses(),
            ),
            images: images(problem, &identity, &layout),
            pigeonhole: None,
            layout,
            peaceful,
            avx2,
        }
    }
}

fn images(problem: &Problem, group: &Group, layout: &Layout) -> Images {
    Images::new(problem, group, |at| layout.cell(at), layout.cells().end)
}
