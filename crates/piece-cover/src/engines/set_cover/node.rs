//! A node of the search, and the bound that weighs its squares.
//!
//! Give each open square any weight, and call the weight that a candidate would cover its *load*.
//! The pieces left must carry all the weight but that of the squares they may miss. So
//!
//! > pieces left ≥ Σ weight − Σ max(0, load − 1) − misses · price − Σ max(0, weight − price)
//!
//! for any weights and any price that are not negative. The left side less the right is the
//! *slack*. A node whose slack is negative has no solution, and no solution uses a candidate
//! whose load falls short of 1 by more than the slack.
//!
//! Only [`Node::weigh`] decides anything, and it is exact, in integers. [`Node::improve`] merely
//! proposes weights, by the primal-dual hybrid gradient method on the covering linear program:
//! every candidate holds a *share* of a piece, which grows while its load is over 1, and a square's
//! weight grows while the shares that control it add up to less than 1.

use super::layout::{LANES, Lanes, Layout, Plane};

/// One piece, or a load of 1, in fixed point.
pub(super) const ONE: i16 = 1 << 12;
/// The greatest weight. Nine of them, less [`ONE`], fit an `i16`.
const HEAVIEST: i16 = ONE - 1;

/// The steps of [`Node::improve`] between two weighings.
const STEPS_IN_A_ROUND: usize = 8;
/// The price moves by the surplus of missed shares, halved so many times.
const PRICE_DAMPING: u32 = 7;
/// From so many groups of cells, about 20×20, the weights swing unless they move in small steps.
const WIDE: usize = 27;

/// The rounds that a node spends on its weights, unless it is refuted sooner.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    least: usize,
    most: usize,
    /// Whether the steps are small on any board, which is slower but sure to converge.
    careful: bool,
}

impl Effort {
    /// For the root, which starts from no weights at all.
    pub(super) const ROOT: Self = Self {
        least: 64,
        most: 64,
        careful: true,
    };
    /// For the first node of a part, which starts from the root's weights.
    pub(super) const SETTLING: Self = Self {
        least: 6,
        most: 16,
        careful: false,
    };
    /// For each of the two bounds of a node that has a region's too.
    pub(super) const SHARED: Self = Self {
        least: 1,
        most: 4,
        careful: false,
    };
    /// For a node that starts from its parent's.
    pub(super) const USUAL: Self = Self {
        least: 2,
        most: 8,
        careful: false,
    };
}

/// What a node turns out to be.
pub(super) enum Finding {
    Dead,
    Solution,
    Branch { cell: u16, slack: i32 },
}

/// Other costs than 1 for each piece, and the most that the pieces left may cost.
#[derive(Clone, Copy)]
pub(super) struct Budget<'a> {
    pub(super) costs: &'a Plane,
    pub(super) left: i32,
}

#[derive(Clone)]
pub(super) struct Node {
    /// [`HEAVIEST`] on each square that is yet to be covered.
    open: Plane,
    /// [`ONE`] on each square where a piece may still be placed.
    candidates: Plane,
    /// Never more than `open`.
    weights: Plane,
    shares: Plane,
    /// The share of a miss that each open square holds.
    missed: Plane,
    price: i16,
    /// The pieces yet to be placed.
    pub(super) left: usize,
    /// How many of the open squares may stay uncovered.
    pub(super) misses: usize,
}

/// Planes to work in.
#[derive(Clone)]
pub(super) struct Scratch {
    /// Each cell's load less its cost, as last weighed. It means nothing but on candidates.
    excess: Plane,
    spare: Plane,
    /// For a copy with a halo.
    halo: Plane,
}

impl Scratch {
    pub(super) const NEW: Self = Self {
        excess: Plane::ZERO,
        spare: Plane::ZERO,
        halo: Plane::ZERO,
    };
}

impl Node {
    pub(super) fn new(
        open: impl Iterator<Item = usize>,
        candidates: impl Iterator<Item = usize>,
        left: usize,
        misses: usize,
    ) -> Self {
        let mut node = Self {
            open: Plane::ZERO,
            candidates: Plane::ZERO,
            weights: Plane::ZERO,
            shares: Plane::ZERO,
            missed: Plane::ZERO,
            price: 0,
            left,
            misses,
        };
        open.for_each(|cell| node.open.0[cell] = HEAVIEST);
        candidates.for_each(|cell| node.candidates.0[cell] = ONE);
        node
    }

    /// Becomes `other`, copying no more than the board takes.
    #[inline(always)]
    pub(super) fn copy(&mut self, layout: &Layout, other: &Self) {
        for (to, from) in [
            (&mut self.open, &other.open),
            (&mut self.candidates, &other.candidates),
            (&mut self.weights, &other.weights),
            (&mut self.shares, &other.shares),
            (&mut self.missed, &other.missed),
        ] {
            layout.write(to).copy_from_slice(layout.read(from));
        }
        (self.price, self.left, self.misses) = (other.price, other.left, other.misses);
    }

    /// Keeps only the open squares and the candidates that `other` has too.
    #[inline(always)]
    pub(super) fn restrict(&mut self, layout: &Layout, other: &Self) {
        layout.lower(&mut self.open, &other.open);
        layout.lower(&mut self.weights, &other.open);
        self.keep_candidates_of(layout, other);
        self.left = other.left;
    }

    #[inline(always)]
    pub(super) fn keep_candidates_of(&mut self, layout: &Layout, other: &Self) {
        layout.lower(&mut self.candidates, &other.candidates);
    }

    pub(super) fn weight(&self, cell: usize) -> i32 {
        self.weights.0[cell].into()
    }

    #[inline(always)]
    pub(super) fn is_candidate(&self, cell: usize) -> bool {
        self.candidates.0[cell] != 0
    }

    #[inline(always)]
    pub(super) fn forbid(&mut self, cell: usize) {
        self.candidates.0[cell] = 0;
        self.shares.0[cell] = 0;
    }

    /// Takes `cell` from the open squares.
    #[inline(always)]
    pub(super) fn close(&mut self, cell: usize) {
        self.open.0[cell] = 0;
        self.weights.0[cell] = 0;
        self.missed.0[cell] = 0;
    }

    /// Spends a miss on each open square that no candidate controls. `None` if there are too few.
    pub(super) fn miss_unreachable(&mut self, layout: &Layout) -> Option<()> {
        for cell in layout.cells() {
            if self.open.0[cell] != 0 && !layout.controllers(cell).any(|c| self.is_candidate(c)) {
                self.misses = self.misses.checked_sub(1)?;
                self.close(cell);
            }
        }
        Some(())
    }

    /// The numbers of open squares and of candidates.
    #[inline(always)]
    pub(super) fn sizes(&self, layout: &Layout) -> (usize, usize) {
        let (mut open, mut candidates) = (0_u16, 0_u16);
        for cell in layout.cells() {
            open = open.wrapping_add(u16::from(self.open.0[cell] != 0));
            candidates = candidates.wrapping_add(u16::from(self.candidates.0[cell] != 0));
        }
        (open.into(), candidates.into())
    }

    /// Improves the weights with some `effort`, and forbids the candidates that they rule out.
    /// Returns the slack, or `None` if there is no solution.
    #[inline(always)]
    pub(super) fn tighten(
        &mut self,
        layout: &Layout,
        scratch: &mut Scratch,
        effort: Effort,
        budget: Option<Budget<'_>>,
    ) -> Option<i32> {
        // A weight moves by the shortfall of its square's shares, halved so many times.
        let damping = 5 + u32::from(effort.careful || layout.groups().len() >= WIDE);
        let mut slack = 0;
        // A few pieces are soon searched, and are not worth many rounds.
        for round in 1..=effort.most.min(self.left) {
            for _ in 0..STEPS_IN_A_ROUND {
                self.improve(layout, scratch, damping, budget);
            }
            let overload;
            (slack, overload) = self.weigh(layout, scratch, budget);
            if slack < 0 {
                return None;
            }
            let least = -(slack.min(ONE.into()) as i16);
            let (candidates, excess) = (
                layout.write(&mut self.candidates),
                layout.read(&scratch.excess),
            );
            for (candidate, &excess) in
                (candidates.as_flattened_mut().iter_mut()).zip(excess.as_flattened())
            {
                *candidate = if excess < least { 0 } else { *candidate };
            }
            // Weights that overload little are near their best, so more rounds will not win much.
            if round >= effort.least && slack >= 8 * overload {
                break;
            }
        }
        Some(slack)
    }

    /// The slack under the present weights, and the sum of all loads beyond 1.
    ///
    /// No sum wraps: a plane has some 2¹⁰ cells, and each adds less than 2¹⁵.
    #[inline(always)]
    fn weigh(
        &self,
        layout: &Layout,
        scratch: &mut Scratch,
        budget: Option<Budget<'_>>,
    ) -> (i32, i32) {
        let Scratch { excess, halo, .. } = scratch;
        let loads = layout.over_controlled(&self.weights, halo);
        let costs = budget.map(|budget| layout.read(budget.costs));
        let groups = layout.write(excess);
        for group in layout.groups() {
            groups[group] = less_costs(loads.of(group), costs, group);
        }
        let price = if self.misses == 0 {
            HEAVIEST
        } else {
            self.price
        };
        let (mut weight, mut overload) = (0_i32, 0_i32);
        let candidates = layout.read(&self.candidates).as_flattened();
        for (&candidate, &excess) in candidates.iter().zip(layout.read(excess).as_flattened()) {
            let over = excess.max(0) & -i16::from(candidate != 0);
            overload = overload.wrapping_add(over.into());
        }
        for &own in layout.read(&self.weights).as_flattened() {
            weight = weight.wrapping_add(own.min(price).into());
        }
        let left = budget.map_or(self.left as i32 * i32::from(ONE), |budget| budget.left);
        let strength = left + self.misses as i32 * i32::from(price);
        (strength + overload - weight, overload)
    }

    /// One step toward the weights that leave the least slack.
    #[inline(always)]
    fn improve(
        &mut self,
        layout: &Layout,
        scratch: &mut Scratch,
        damping: u32,
        budget: Option<Budget<'_>>,
    ) {
        let (ahead, halo) = (&mut scratch.spare, &mut scratch.halo);
        let loads = layout.over_controlled(&self.weights, halo);
        let (shares, candidates) = (
            layout.write(&mut self.shares),
            layout.read(&self.candidates),
        );
        let costs = budget.map(|budget| layout.read(budget.costs));
        let groups = layout.write(ahead);
        for group in layout.groups() {
            let mut lanes = less_costs(loads.of(group), costs, group);
            let (mut share, most) = (shares[group], candidates[group]);
            for lane in 0..LANES {
                lanes[lane] = shift(&mut share[lane], lanes[lane], most[lane]);
            }
            (shares[group], groups[group]) = (share, lanes);
        }
        if self.misses > 0 {
            self.improve_misses(layout, damping);
        }
        let covers = layout.over_controllers(ahead, halo);
        let (weights, open) = (layout.write(&mut self.weights), layout.read(&self.open));
        for group in layout.groups() {
            let (cover, mut weight, most) = (covers.of(group), weights[group], open[group]);
            for lane in 0..LANES {
                let change = damped(ONE.wrapping_sub(cover[lane]), damping);
                weight[lane] = weight[lane].wrapping_add(change).max(0).min(most[lane]);
            }
            weights[group] = weight;
        }
    }

    /// A miss is like a piece that covers one square, and costs the price.
    #[inline(always)]
    fn improve_misses(&mut self, layout: &Layout, damping: u32) {
        let mut total = 0_i32;
        for cell in layout.cells() {
            let weight = self.weights.0[cell];
            let ahead = shift(
                &mut self.missed.0[cell],
                weight.wrapping_sub(self.price),
                self.open.0[cell],
            );
            self.weights.0[cell] = weight.wrapping_sub(damped(ahead, damping));
            total = total.wrapping_add(ahead.into());
        }
        let change = (total - self.misses as i32 * i32::from(ONE)) >> PRICE_DAMPING;
        self.price = (i32::from(self.price) + change).clamp(0, HEAVIEST.into()) as i16;
    }

    /// The open square that leaves the fewest ways to go on, after [`tighten`](Self::tighten).
    ///
    /// A candidate that would use up most of the slack counts for little, since little lies below
    /// it. A light square is preferred: covering it is the more likely to waste a piece.
    #[inline(always)]
    pub(super) fn tightest_square(
        &self,
        layout: &Layout,
        scratch: &mut Scratch,
        slack: i32,
    ) -> usize {
        let per_piece = (1 << 22) / (slack + 1);
        for cell in layout.cells() {
            // The fraction of the slack that would remain, in 256ths, to the fourth power.
            let shortfall = i32::from(scratch.excess.0[cell].min(0)).max(-slack);
            let remains = (shortfall.wrapping_mul(per_piece) >> 14).wrapping_add(256);
            let squared = remains.wrapping_mul(remains) >> 8;
            let promise = (squared.wrapping_mul(squared) >> 8).wrapping_add(8);
            let likely = i32::from(ONE.wrapping_add(self.shares.0[cell]));
            let ways = (promise.wrapping_mul(likely) >> 12) as i16;
            scratch.spare.0[cell] = if self.candidates.0[cell] == 0 {
                0
            } else {
                ways
            };
        }
        let ways = layout.over_controllers(&scratch.spare, &mut scratch.halo);
        let (weights, open) = (layout.read(&self.weights), layout.read(&self.open));
        // A score in the high bits, and its group in the low eight.
        let mut least = [i32::MAX; LANES];
        for group in layout.groups() {
            let (ways, weight, open) = (ways.of(group), weights[group], open[group]);
            for lane in 0..LANES {
                let bias = i32::from(weight[lane].wrapping_add(2 * ONE));
                let score = i32::from(ways[lane]).wrapping_mul(bias) & !0xff | group as i32;
                least[lane] = least[lane].min(if open[lane] == 0 { i32::MAX } else { score });
            }
        }
        let lane = (0..LANES)
            .min_by_key(|&lane| least[lane])
            .expect("there are lanes");
        layout.cells().start + (least[lane] & 0xff) as usize * LANES + lane
    }

    /// The candidate for covering `square` that the weights favour.
    #[inline(always)]
    pub(super) fn likeliest(
        &self,
        layout: &Layout,
        scratch: &Scratch,
        square: usize,
    ) -> Option<usize> {
        (layout
            .controllers(square)
            .filter(|&cell| self.is_candidate(cell)))
        .max_by_key(|&cell| i32::from(self.shares.0[cell]) + i32::from(scratch.excess.0[cell]))
    }
}

/// The `loads` of one group, less their `costs`, which are 1 unless they are given.
#[inline(always)]
fn less_costs(mut loads: Lanes, costs: Option<&[Lanes]>, group: usize) -> Lanes {
    let costs = costs.map_or([ONE; LANES], |costs| costs[group]);
    for lane in 0..LANES {
        loads[lane] = loads[lane].wrapping_sub(costs[lane]);
    }
    loads
}

/// Moves `share` by `change`, within 0 and `most`. Returns where a second such move would end.
#[inline(always)]
fn shift(share: &mut i16, change: i16, most: i16) -> i16 {
    let old = *share;
    *share = old.saturating_add(change).max(0).min(most);
    share.wrapping_add(*share).wrapping_sub(old)
}

#[inline(always)]
fn damped(change: i16, damping: u32) -> i16 {
    let half = 1_i16.wrapping_shl(damping) >> 1;
    change.wrapping_add(half).wrapping_shr(damping)
}
