//! Symmetry breaking by the pigeonhole principle, for a large board with both mirrors.
//!
//! Divide the cost of each piece, which is 1, among the four quarters of the board, so that the mirrors
//! carry the quarters' costs into each other. In any solution one half bears at most half of the whole
//! cost, and one of its quarters at most a quarter. Mirroring brings those to the corner a1. So only
//! solutions within these two *budgets* are sought, and of each class the least such one is kept.
//!
//! That gains far more than the factor of four. The search covers the quarter and then the half first,
//! with a quarter and a half of the slack, and its size is exponential in the slack. A region's bound is
//! that of [`node`](super::node), with its own squares, costs and budget.

use puzzle_board::{Size, Square, Symmetry};

use super::layout::{Layout, Plane};
use super::node::{Budget, Effort, Finding, Node, ONE, Scratch};
use crate::model::puzzle::Puzzle;
use crate::model::symmetry::{Group, Permutation};
use crate::model::troop::Placed;

const MIRRORS: [Symmetry; 4] = [
    Symmetry::Identity,
    Symmetry::MirrorFiles,
    Symmetry::MirrorRanks,
    Symmetry::HalfTurn,
];

const REGIONS: usize = 2;

pub(super) struct Pigeonhole {
    /// As much of the board as holds the pieces that control the half.
    layout: Layout,
    /// The quarter, then the half.
    regions: [Region; REGIONS],
    group: Group,
}

struct Region {
    costs: Plane,
    budget: i32,
    root: Node,
}

/// The region that a node of the search is covering first.
#[derive(Clone)]
pub(super) struct Lead {
    /// Past the last once the whole board leads.
    region: usize,
    node: Node,
}

impl Lead {
    pub(super) fn is_on(&self) -> bool {
        self.region < REGIONS
    }
}

impl Pigeonhole {
    /// `None` unless the puzzle is flat, has both mirrors, and must be covered in full.
    pub(super) fn new(puzzle: &Puzzle, group: &Group, whole: &Layout, root: &Node) -> Option<Self> {
        let size = puzzle.size();
        let has = |&mirror| (group.elements()).contains(&Permutation::turning(size, mirror));
        (puzzle.is_flat() && puzzle.misses() == 0 && MIRRORS.iter().all(has)).then_some(())?;

        let quarter = quarter_costs(size, whole, root);
        // The half lies across the longer sides.
        let is_tall = size.ranks() >= size.files();
        let beside = MIRRORS[if is_tall { 1 } else { 2 }];
        let mut half = quarter.clone();
        for square in size.squares() {
            half.0[whole.cell(square)] += quarter.0[whole.cell(beside.square(size, square))];
        }
        let inside = |quarters: usize| {
            let is_inside = move |&square: &Square| {
                let images = [square, beside.square(size, square)];
                images[..quarters]
                    .iter()
                    .any(|&image| in_quarter(size, image) > 0)
            };
            size.squares()
                .filter(is_inside)
                .map(|square| whole.cell(square))
        };
        let reached = inside(2).flat_map(|cell| whole.controllers(cell).chain([cell]));
        let layout = whole.up_to(reached.max()?);
        let regions = [(1, quarter), (2, half)].map(|(quarters, costs)| {
            let budget = (quarters * puzzle.pieces()) as i32 * i32::from(ONE / 4);
            let mut node = Node::new(inside(quarters), layout.cells(), root.left, 0);
            node.restrict(&layout, root);
            let limit = Budget {
                costs: &costs,
                left: budget,
            };
            node.tighten(&layout, &mut { Scratch::NEW }, Effort::ROOT, Some(limit));
            Region {
                costs,
                budget,
                root: node,
            }
        });
        Some(Self {
            layout,
            regions,
            group: group.clone(),
        })
    }

    pub(super) fn root(&self) -> Lead {
        Lead {
            region: 0,
            node: self.regions[0].root.clone(),
        }
    }

    #[inline(always)]
    pub(super) fn copy(&self, to: &mut Lead, from: &Lead) {
        to.region = from.region;
        if from.is_on() {
            to.node.copy(&self.layout, &from.node);
        }
    }

    /// Bounds the region in the `lead` of `node`, which has the cells `placed` and so much `slack`.
    /// The lead passes on when the region is nearly covered, or bounds no better than the whole.
    /// `None` once the whole board leads.
    #[inline(always)]
    pub(super) fn advise(
        &self,
        lead: &mut Lead,
        (node, slack): (&mut Node, i32),
        placed: impl Iterator<Item = usize> + Clone,
        scratch: &mut Scratch,
        mut effort: Effort,
    ) -> Option<Finding> {
        let layout = &self.layout;
        while let Some(region) = self.regions.get(lead.region) {
            let budget = Budget {
                costs: &region.costs,
                left: region.left(placed.clone()),
            };
            lead.node.restrict(layout, node);
            let Some(own) = lead.node.tighten(layout, scratch, effort, Some(budget)) else {
                return Some(Finding::Dead);
            };
            node.keep_candidates_of(layout, &lead.node);
            let is_nearly_covered = lead.region == 0 && budget.left < 2 * i32::from(ONE) + 3 * own;
            if own <= slack && !is_nearly_covered && lead.node.sizes(layout).0 > 0 {
                let square = lead.node.tightest_square(layout, scratch, own);
                let cell = lead.node.likeliest(layout, scratch, square);
                let slack = (slack + own * (4 >> lead.region)) / 2;
                let branch = cell
                    .map(|cell| cell as u16)
                    .map(|cell| Finding::Branch { cell, slack });
                return Some(branch.unwrap_or(Finding::Dead));
            }
            lead.region += 1;
            if let Some(next) = self.regions.get(lead.region) {
                lead.node.copy(layout, &next.root);
                effort = Effort::SETTLING;
            }
        }
        None
    }

    /// The size of the class of a solution, if it is the one to keep.
    pub(super) fn class_size(&self, solution: &[Placed]) -> Option<usize> {
        let is_within = |placed: &&Vec<Placed>| {
            let cells = placed.iter().map(|&(square, _)| self.layout.cell(square));
            self.regions
                .iter()
                .all(|region| region.left(cells.clone()) >= 0)
        };
        let class = self.group.class_of(solution);
        let kept = class.iter().filter(is_within).min()?;
        solution
            .iter()
            .all(|placed| kept.contains(placed))
            .then_some(class.len())
    }
}

impl Region {
    /// What is left of the budget after pieces on these `cells`.
    #[inline(always)]
    fn left(&self, cells: impl Iterator<Item = usize>) -> i32 {
        self.budget - cells.map(|cell| i32::from(self.costs.0[cell])).sum::<i32>()
    }
}

/// How many fourths of `square` lie in the quarter at a1.
fn in_quarter(size: Size, square: Square) -> i32 {
    let halves = |at: usize, side: usize| side.saturating_sub(2 * at).min(2) as i32;
    halves(square.rank(), size.ranks()) * halves(square.file(), size.files())
}

/// What a piece on each cell costs the quarter at a1. The four images of a cell cost 1 at most.
///
/// Any such costs would be right. These follow the weight that the piece covers, and charge what it
/// wastes to its own square, so that each quarter's bound is a quarter of the whole bound.
fn quarter_costs(size: Size, layout: &Layout, root: &Node) -> Plane {
    let claim = |square: Square| {
        let controlled = layout.controlled(layout.cell(square));
        let weighed = controlled
            .map(|cell| (cell, root.weight(cell)))
            .filter(|term| term.1 > 0);
        let (mut waste, mut claim) = (i32::from(ONE), 0);
        for (cell, weight) in weighed {
            waste -= weight;
            claim += weight * in_quarter(size, layout.square(cell));
        }
        claim + waste.max(1) * in_quarter(size, square)
    };
    let mut costs = Plane::ZERO;
    for square in size.squares() {
        let all: i32 = MIRRORS
            .iter()
            .map(|mirror| claim(mirror.square(size, square)))
            .sum();
        costs.0[layout.cell(square)] = (claim(square) * i32::from(ONE) / all) as i16;
    }
    costs
}
