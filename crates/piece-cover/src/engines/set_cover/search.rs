//! The depth-first search. Each node has two branches: the first places a candidate, and the second
//! forbids it. [`Sbds`] or the [`pigeonhole`](super::pigeonhole) principle keeps one solution of each class.

use std::ops::ControlFlow;

use super::layout::Layout;
use super::node::{Effort, Finding, Node, ONE, Scratch};
use super::pigeonhole::{Lead, Pigeonhole};
use crate::engines::Collector;
use crate::engines::sbds::{Images, Sbds};
use crate::model::troop::TroopId;
use crate::tables::candidate::Candidate;
use crate::tables::cpu::{Simd, dispatch};

/// One branch, by its cell. The first branch sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Decision {
    Place(u16),
    Forbid(u16),
}

impl Decision {
    pub(super) fn both(cell: u16) -> [Self; 2] {
        [Self::Place(cell), Self::Forbid(cell)]
    }
}

/// What all parts share.
pub(super) struct Shared {
    pub(super) layout: Layout,
    pub(super) peaceful: bool,
    pub(super) root: Node,
    /// Those of no symmetry, if the pigeonhole principle breaks them.
    pub(super) images: Images,
    pub(super) pigeonhole: Option<Pigeonhole>,
    pub(super) simd: Option<Simd>,
}

#[derive(Clone)]
pub(super) struct Search<'a> {
    shared: &'a Shared,
    /// The node in hand is the one at `depth`; each before it waits for its second branch.
    nodes: Vec<Node>,
    /// One for each node, under the pigeonhole principle.
    leads: Vec<Lead>,
    depth: usize,
    sbds: Sbds<'a>,
    /// Whether the node in hand holds only images of solutions that were met before.
    is_image: bool,
    scratch: Scratch,
    /// For the leads.
    their_scratch: Option<Box<Scratch>>,
}

impl<'a> Search<'a> {
    /// A search that stands at the end of `path`.
    pub(super) fn new(shared: &'a Shared, path: &[Decision]) -> Self {
        let mut search = Self {
            shared,
            nodes: vec![shared.root.clone()],
            leads: shared.pigeonhole.iter().map(Pigeonhole::root).collect(),
            depth: 0,
            sbds: Sbds::new(&shared.images),
            is_image: false,
            scratch: Scratch::NEW,
            their_scratch: None,
        };
        path.iter().for_each(|&decision| search.decide(decision));
        search
    }

    pub(super) fn node(&self) -> &Node {
        &self.nodes[self.depth]
    }

    pub(super) fn into_node(mut self) -> Node {
        self.nodes.swap_remove(self.depth)
    }

    /// Hands `collector` every class below the present node.
    pub(super) fn run(&mut self, collector: &mut Collector<'_>) -> ControlFlow<()> {
        let mut effort = Effort::SETTLING;
        loop {
            collector.poll()?;
            let finding = self.examine(effort);
            effort = match self.leads.get(self.depth).is_some_and(Lead::is_on) {
                true => Effort::SHARED,
                false => Effort::USUAL,
            };
            match finding {
                Finding::Branch { cell, .. } => {
                    self.descend();
                    self.decide(Decision::Place(cell));
                    continue;
                }
                Finding::Solution => self.report(collector)?,
                Finding::Dead => {}
            }
            if self.depth == 0 {
                return ControlFlow::Continue(());
            }
            self.backtrack();
        }
    }

    /// Rules out what it can at the present node, with some `effort`, and says how to go on.
    pub(super) fn examine(&mut self, effort: Effort) -> Finding {
        dispatch!(self.shared.simd, self.examine_inline(effort))
    }

    #[inline(always)]
    fn examine_inline(&mut self, effort: Effort) -> Finding {
        if self.is_image {
            return Finding::Dead;
        }
        let (layout, node) = (&self.shared.layout, &mut self.nodes[self.depth]);
        loop {
            let (open, candidates) = node.sizes(layout);
            if node.left == 0 && open <= node.misses {
                return Finding::Solution;
            }
            if candidates < node.left || open > node.misses + node.left * layout.most_controlled() {
                return Finding::Dead;
            }
            if open <= node.misses {
                // Nothing more need be covered, and the pieces left over may stand anywhere.
                let cell = layout.cells().find(|&cell| node.is_candidate(cell));
                let cell = cell.expect("there is a candidate for each piece") as u16;
                return Finding::Branch {
                    cell,
                    slack: node.left as i32 * i32::from(ONE),
                };
            }
            let Some(slack) = node.tighten(layout, &mut self.scratch, effort, None) else {
                return Finding::Dead;
            };
            if let Some(pigeonhole) = &self.shared.pigeonhole {
                let (lead, placed) = (&mut self.leads[self.depth], self.sbds.placed());
                let scratch = (self.their_scratch).get_or_insert_with(|| Box::new(Scratch::NEW));
                let placed = placed.map(Candidate::square);
                let advice = pigeonhole.advise(lead, (node, slack), placed, scratch, effort);
                if let Some(finding) = advice {
                    return finding;
                }
            }
            let square = node.tightest_square(layout, &mut self.scratch, slack);
            match node.likeliest(layout, &self.scratch, square) {
                Some(cell) => {
                    return Finding::Branch {
                        cell: cell as u16,
                        slack,
                    };
                }
                None if node.misses > 0 && node.miss_unreachable(layout).is_some() => {}
                None => return Finding::Dead,
            }
        }
    }

    fn descend(&mut self) {
        self.depth += 1;
        match self.nodes.split_at_mut(self.depth) {
            ([.., parent], [child, ..]) => child.copy(&self.shared.layout, parent),
            _ => self.nodes.extend_from_within(self.depth - 1..),
        }
        if let Some(pigeonhole) = &self.shared.pigeonhole {
            match self.leads.split_at_mut(self.depth) {
                ([.., parent], [child, ..]) => pigeonhole.copy(child, parent),
                _ => self.leads.extend_from_within(self.depth - 1..),
            }
        }
    }

    /// Leaves the latest first branch for its second.
    fn backtrack(&mut self) {
        self.depth -= 1;
        let latest = self
            .sbds
            .placed()
            .next_back()
            .expect("a branch was entered");
        self.sbds.finish();
        self.is_image = false;
        self.forbid(latest.square());
    }

    pub(super) fn decide(&mut self, decision: Decision) {
        let candidate = |cell: u16| Candidate::new(TroopId::FIRST, cell.into());
        match decision {
            Decision::Place(cell) => self.place(candidate(cell)),
            Decision::Forbid(cell) => {
                self.sbds.pass(candidate(cell));
                self.forbid(cell.into());
            }
        }
    }

    fn forbid(&mut self, cell: usize) {
        let node = &mut self.nodes[self.depth];
        node.forbid(cell);
        self.is_image |= !self.sbds.catch_up(|image| node.forbid(image.square()));
    }

    fn place(&mut self, candidate: Candidate) {
        let (layout, node) = (&self.shared.layout, &mut self.nodes[self.depth]);
        let cell = candidate.square();
        node.forbid(cell);
        node.left -= 1;
        (layout.controlled(cell)).for_each(|covered| node.close(covered));
        if self.shared.peaceful {
            let near = layout.controlled(cell).chain(layout.controllers(cell));
            near.for_each(|cell| node.forbid(cell));
        }
        self.is_image |= !(self.sbds).place(candidate, |image| node.forbid(image.square()));
    }

    fn report(&self, collector: &mut Collector<'_>) -> ControlFlow<()> {
        let layout = &self.shared.layout;
        let placed = (self.sbds.placed()).map(|c| (layout.square(c.square()), c.troop()));
        let placed = Vec::from_iter(placed);
        let size = match &self.shared.pigeonhole {
            Some(pigeonhole) => pigeonhole.class_size(&placed),
            None => Some(self.sbds.class_size()),
        };
        size.map_or(ControlFlow::Continue(()), |size| {
            collector.class(&placed, size)
        })
    }
}
