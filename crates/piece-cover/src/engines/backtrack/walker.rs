//! The depth-first walk over a [`Tree`]. It keeps its own stack, since an army may have a thousand
//! pieces.

use std::ops::ControlFlow::{self, Continue};

use puzzle_board::SquareSet;

use super::tree::{Fork, Tree};
use crate::engines::Collector;
use crate::engines::sbds::{Images, Sbds};
use crate::model::troop::{Placed, TroopId};
use crate::tables::candidate::Candidate;
use crate::tables::puzzle::Remaining;

/// What a walk does at the end of its path.
pub(super) enum WalkMode<'a, 'c> {
    /// Names each child, and whether it may hold a solution, for as long as this says to go on.
    Cut(&'a mut dyn FnMut(Candidate, bool) -> bool),
    /// Finds every class below.
    Search(&'a mut Collector<'c>),
}

/// A node on the current path, with the candidates that it has yet to try.
#[derive(Clone, Copy)]
struct PathNode<N, const W: usize> {
    node: N,
    fork: Fork<W>,
}

impl<N: AsMut<Remaining<W>>, const W: usize> PathNode<N, W> {
    /// Drops the candidates left once the first troop has too few squares. On a crowded board most
    /// children would be made only to find that out.
    #[inline(always)]
    fn give_up_if_crowded(&mut self) {
        let remaining = self.node.as_mut();
        if remaining.total > 2
            && let Some(troop) = remaining.troops.first()
            && remaining.allowed[troop.index()].len() < remaining.left[troop.index()].into()
        {
            self.fork.clear();
        }
    }
}

pub(super) struct Walker<'a, T: Tree<W>, const W: usize> {
    tree: &'a T,
    /// The number of symmetries.
    order: usize,
    sbds: Sbds<'a>,
    placed: Vec<Placed>,
}

impl<'a, T: Tree<W>, const W: usize> Walker<'a, T, W> {
    /// Steps between two looks at the stop signal.
    const POLL: u32 = 128 / W as u32;

    #[inline(always)]
    pub(super) fn new(tree: &'a T, images: &'a Images) -> Self {
        Self {
            tree,
            order: images.order(),
            sbds: Sbds::new(images),
            placed: Vec::new(),
        }
    }

    /// Goes down `path`, passing over the children before each of its candidates as finished, and
    /// does there what `mode` says.
    #[inline(always)]
    pub(super) fn walk(
        mut self,
        path: &[Candidate],
        mut mode: WalkMode<'_, '_>,
    ) -> ControlFlow<()> {
        let mut root = PathNode {
            node: self.tree.root(),
            fork: Fork::pending(),
        };
        let mut stack = vec![root; usize::from(root.node.as_mut().total).min(16) + 1];
        let (mut depth, mut steps) = (0, 0u32);
        loop {
            steps += 1;
            if steps >= Self::POLL
                && let WalkMode::Search(collector) = &mode
            {
                steps = 0;
                collector.poll()?;
            }
            if depth + 1 == stack.len() {
                stack.push(root);
            }
            let [parent, child] = &mut stack[depth..depth + 2] else {
                unreachable!()
            };

            if parent.fork.is_pending() {
                parent.fork.goes_on = false;
                match &mut mode {
                    WalkMode::Search(collector) if parent.node.as_mut().total == 1 => {
                        self.complete(&mut parent.node, collector)?;
                        // Where pieces block, each square is tried against all of them.
                        if W > 2 && self.tree.tables().attacks.has_blocking {
                            steps += depth as u32 / 8;
                        }
                    }
                    _ => self.tree.fork(&mut parent.node, &mut parent.fork),
                }
                if let WalkMode::Cut(name) = &mut mode
                    && depth > path.len()
                {
                    let latest = self.sbds.placed().next_back();
                    if !name(latest.expect("it is a child"), !parent.fork.is_dead()) {
                        return ControlFlow::Break(());
                    }
                    parent.fork.clear();
                }
            }
            if self.descend(parent, path.get(depth), child) {
                depth += 1;
            } else if parent.fork.is_dead() {
                if depth <= path.len() {
                    return Continue(());
                }
                depth -= 1;
                self.sbds.finish();
                if matches!(mode, WalkMode::Search(_)) && depth >= path.len() {
                    stack[depth].give_up_if_crowded();
                }
            }
        }
    }

    /// Makes `child` from the next candidate of `parent` that may lead to a solution, and is the
    /// `wanted` one if there is such. Returns `false` when the candidates run out.
    #[inline(always)]
    fn descend(
        &mut self,
        parent: &mut PathNode<T::Node, W>,
        wanted: Option<&Candidate>,
        child: &mut PathNode<T::Node, W>,
    ) -> bool {
        while let Some(candidate) = parent.fork.pop() {
            parent.node.as_mut().allowed[candidate.troop().index()].remove(candidate.square());
            if self.sbds.repeats(candidate) || !self.tree.is_promising(&parent.node, candidate) {
                continue;
            }
            if wanted.is_some_and(|&wanted| wanted != candidate) {
                self.sbds.pass(candidate);
                continue;
            }
            child.node = parent.node;
            self.tree.place(&mut child.node, candidate);
            let allowed = &mut child.node.as_mut().allowed;
            let forbid = |image: Candidate| allowed[image.troop().index()].remove(image.square());
            if self.sbds.place(candidate, forbid) {
                // Its last fork has no candidates left.
                child.fork.goes_on = true;
                return true;
            }
            self.sbds.finish();
        }
        false
    }

    /// Hands over the solutions that the last piece makes of `node`. Where that wakes no symmetry,
    /// each is alone of its class on this path, and no symmetry maps it to itself.
    #[inline(always)]
    fn complete(&mut self, node: &mut T::Node, collector: &mut Collector<'_>) -> ControlFlow<()> {
        let troop = node.as_mut().troops.first().expect("one piece is left");
        let squares = self.tree.completions(node, troop);
        if squares.is_empty() {
            return Continue(());
        }
        let (waking, mut one_by_one) = (self.sbds.waking(troop, squares), squares);
        if collector.only_counts() {
            one_by_one = waking;
            let classes = (squares - waking).len();
            collector.add((classes * self.order) as u128, classes as u128);
        }
        if one_by_one.is_empty() {
            return Continue(());
        }
        self.complete_each(troop, [one_by_one, waking], collector)
    }

    #[inline(never)]
    fn complete_each(
        &mut self,
        troop: TroopId,
        [mut squares, waking]: [SquareSet<W>; 2],
        collector: &mut Collector<'_>,
    ) -> ControlFlow<()> {
        let tables = self.tree.tables();
        self.placed.clear();
        if !collector.only_counts() {
            let placed = self.sbds.placed().map(|earlier| tables.placed(earlier));
            self.placed.extend(placed);
        }
        while let Some(square) = squares.first() {
            squares.remove(square);
            let candidate = Candidate::new(troop, square);
            let wakes = waking.contains(square);
            if !wakes || self.sbds.place(candidate, |_| {}) {
                self.placed.push(tables.placed(candidate));
                collector.class(&self.placed, self.sbds.class_size())?;
                self.placed.pop();
            }
            if !wakes {
                continue;
            }
            self.sbds.finish();
            // Reading now spares each later square from reading the finished ones again.
            if !self.sbds.catch_up(|image| {
                if image.troop() == troop {
                    squares.remove(image.square());
                }
            }) {
                break;
            }
        }
        Continue(())
    }
}
