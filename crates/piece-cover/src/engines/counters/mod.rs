//! The general search for quotas: backtracking with propagation of cardinality constraints.
//!
//! It forks on one candidate of the counter that has the fewest ways left and has failed most often
//! (dom/wdeg): first with that piece, then without. A [`node`] deduces only what single counters force,
//! and the [`bounds`] only what sums of them do, so no solution is lost. Where the network is not exact,
//! each placement that it allows is judged by the rule.
//!
//! Symmetry is broken during search (SBDS). Once the pieces above a fork have been searched with its
//! candidate, no image of them all may stand again. So just the first solution of each class is met.

mod bounds;
mod node;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use puzzle_watch::Watch;

use crate::base::fingerprint::fingerprint;
use crate::base::{MILLION, Work};
use crate::engines::{Collector, Engine, Options};
use crate::model::puzzle::Puzzle;
use crate::model::symmetry::{Group, Permutation};
use crate::tables::network::Network;
use node::{Conflict, Node};

/// Dividing takes about so much work at most.
const DIVIDING: Work = 300 * MILLION;

/// A candidate, and whether it was chosen.
type Decision = (u32, bool);

pub(crate) struct Counters {
    puzzle: Puzzle,
    network: Network,
    layers: Vec<Vec<usize>>,
    symmetries: Vec<Permutation>,
    work_per_node: Work,
    root: Option<Branch>,
    /// The decisions on the way to each part.
    parts: Vec<Vec<Decision>>,
}

#[derive(Clone)]
struct Branch {
    node: Node,
    /// Each symmetry that may yet map the chosen candidates above some fork to chosen ones, with the
    /// first decision whose image is not known.
    images: Vec<(u32, u32)>,
}

/// One walk down the tree.
struct Walk<'a> {
    search: &'a Counters,
    path: Vec<Decision>,
    /// By counter, one more than its conflicts.
    weights: Vec<f32>,
    /// By candidate, at the last node.
    gains: Vec<i32>,
    /// By layer, at the last node.
    spare_room: Vec<i32>,
}

impl Counters {
    pub(crate) const NAME: &str = "counters/1";

    /// The search of any puzzle, with classes under `group`.
    /// `None` if it has no [`Network`].
    pub(crate) fn new(puzzle: &Puzzle, group: &Group, options: Options<'_>) -> Option<Self> {
        let network = Network::new(puzzle, options.watch)?;
        let entries: usize = network.member_of.iter().map(Vec::len).sum();
        let mut search = Self {
            puzzle: puzzle.without_any(),
            layers: bounds::layers(&network),
            symmetries: group.elements().to_vec(),
            work_per_node: (300 + 4 * network.counters.len() + entries / 2) as Work,
            root: None,
            parts: Vec::new(),
            network,
        };
        let (mut walk, mut parts) = (Walk::new(&search), Vec::new());
        let images = Vec::from_iter((1..group.order() as u32).map(|nth| (nth, 0)));
        let root = Node::root(&search.network, puzzle.pieces()).ok();
        let root = root.map(|node| Branch { node, images });
        if let Some(root) = root.clone() {
            let wanted = options
                .parts
                .min((DIVIDING / search.work_per_node) as usize);
            walk.divide(root, wanted, &mut parts, options.watch);
        }
        (search.root, search.parts) = (root, parts);
        Some(search)
    }

    fn image(&self, symmetry: Permutation, candidate: usize) -> usize {
        let candidates = &self.network.candidates;
        (candidates.binary_search(&symmetry.placed(candidates[candidate])))
            .expect("a symmetry keeps the candidates")
    }
}

impl Engine for Counters {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn division(&self) -> String {
        let figure =
            |&(candidate, is_chosen): &Decision| 2 * candidate as usize + usize::from(is_chosen);
        format!(
            "{} {}",
            Self::NAME,
            fingerprint(self.parts.iter().flatten().map(figure))
        )
    }

    fn parts(&self) -> usize {
        self.parts.len()
    }

    fn work_per_poll(&self) -> Work {
        self.work_per_node
    }

    fn search(&self, part: usize, collector: &mut Collector<'_>) -> ControlFlow<()> {
        let (mut walk, mut branch) = (Walk::new(self), self.root.clone().expect("there are parts"));
        for &decision in &self.parts[part] {
            walk.deduce(&mut branch)
                .expect("it held when the work was divided");
            walk.decide(&mut branch, decision);
        }
        walk.search(branch, collector)
    }
}

impl<'a> Walk<'a> {
    fn new(search: &'a Counters) -> Self {
        Self {
            search,
            path: Vec::new(),
            weights: vec![1.0; search.network.counters.len()],
            gains: vec![0; search.network.candidates.len()],
            spare_room: vec![0; search.layers.len()],
        }
    }

    /// Cuts `branch` into so many parts at most.
    fn divide(
        &mut self,
        mut branch: Branch,
        mut wanted: usize,
        parts: &mut Vec<Vec<Decision>>,
        watch: &Watch,
    ) {
        while !watch.is_stopped() && self.deduce(&mut branch).is_ok() {
            if wanted <= 1 || branch.node.left <= 1 {
                return parts.push(self.path.clone());
            }
            let (candidate, ways) = self.fork(&branch.node);
            let (mut with, depth) = (branch.clone(), self.path.len());
            let share = (wanted / ways.clamp(2, 5)).max(1);
            self.decide(&mut with, (candidate, true));
            self.divide(with, share, parts, watch);
            self.path.truncate(depth);
            self.decide(&mut branch, (candidate, false));
            wanted -= share;
        }
    }

    fn search(&mut self, mut branch: Branch, collector: &mut Collector<'_>) -> ControlFlow<()> {
        // Each fork above, with its depth and its candidate. There may be too many for the call stack.
        let mut forks = Vec::new();
        loop {
            collector.poll()?;
            match self.deduce(&mut branch) {
                Err(conflict) => _ = conflict.inspect(|&counter| self.weights[counter] += 1.0),
                Ok(()) if branch.node.left == 0 => self.collect(&branch.node, collector)?,
                Ok(()) => {
                    let (candidate, _) = self.fork(&branch.node);
                    forks.push((branch.clone(), self.path.len(), candidate));
                    self.decide(&mut branch, (candidate, true));
                    continue;
                }
            }
            let Some((without, depth, candidate)) = forks.pop() else {
                return ControlFlow::Continue(());
            };
            branch = without;
            self.path.truncate(depth);
            self.decide(&mut branch, (candidate, false));
        }
    }

    fn decide(&mut self, branch: &mut Branch, decision: Decision) {
        (branch.node.set(decision.0 as usize, decision.1)).expect("it was undecided");
        self.path.push(decision);
    }

    /// Deduces all that it can. If no piece is left after that, every counter holds.
    fn deduce(&mut self, branch: &mut Branch) -> Result<(), Conflict> {
        let Counters {
            network, layers, ..
        } = self.search;
        loop {
            branch.node.propagate(network)?;
            self.break_symmetry(branch)?;
            let node = &mut branch.node;
            if !node.is_settled() {
                continue;
            } else if node.left == 0 {
                return self
                    .lacking(node)
                    .next()
                    .map_or(Ok(()), |own| Err(Some(own.0)));
            }
            for (layer, spare) in layers.iter().zip(&mut self.spare_room) {
                *spare = node.spare_room(network, layer)?;
            }
            let lines = network
                .lines
                .iter()
                .map(|&counter| (counter..counter + 1, 0));
            for demand in lines.chain([(network.targets.clone(), network.misses)]) {
                if !demand.0.is_empty() && node.is_settled() {
                    node.weigh_gains(network, demand, &mut self.gains)?;
                }
            }
            if node.is_settled() {
                return Ok(());
            }
        }
    }

    fn break_symmetry(&self, Branch { node, images }: &mut Branch) -> Result<(), Conflict> {
        let mut outcome = Ok(());
        images.retain_mut(|(symmetry, next)| {
            while let Some(&(candidate, is_chosen)) = self.path.get(*next as usize) {
                let image = self.search.image(
                    self.search.symmetries[*symmetry as usize],
                    candidate as usize,
                );
                match (is_chosen, node.values[image]) {
                    (false, _) => outcome = outcome.and(node.set(image, false)),
                    (true, Some(true)) => {}
                    (true, value) => return value.is_none(),
                }
                *next += 1;
            }
            true
        });
        outcome
    }

    /// The counters that must have more members, each with how many.
    fn lacking(&self, node: &Node) -> impl Iterator<Item = (usize, i32)> {
        let network = &self.search.network;
        let binding = (network.counters.iter().enumerate())
            .filter(|own| node.values[own.1.flag as usize] == Some(true));
        binding
            .map(|(nth, _)| (nth, node.wants(network, nth).0))
            .filter(|own| own.1 > 0)
    }

    /// The candidate to fork on, and about how many ways its counter has.
    fn fork(&self, node: &Node) -> (u32, usize) {
        let Counters {
            network, layers, ..
        } = self.search;
        let open = |counter: usize| {
            let members = network.counters[counter]
                .members
                .iter()
                .map(|&it| it as usize);
            members.filter(|&member| node.values[member].is_none())
        };
        let choices = |member| {
            network
                .definition(member)
                .map_or(1, |own| node.tally(network, own).1)
        };
        // In a layer with little room to spare, each counter must take nearly all that it can.
        let crowded = layers
            .iter()
            .zip(&self.spare_room)
            .flat_map(|(layer, spare)| {
                layer
                    .iter()
                    .map(move |&counter| (counter, node.wants(network, counter).1 - spare))
            });
        let mut best = (f32::INFINITY, 0, 0.0);
        for (counter, needs) in self.lacking(node).chain(crowded.filter(|own| own.1 > 0)) {
            let members = node.tally(network, counter).1;
            let mut ways = (members - needs + 1) as f32;
            if ways < best.0 * self.weights[counter] {
                ways *= open(counter).map(choices).sum::<i32>() as f32 / members as f32;
            }
            if ways < best.0 * self.weights[counter] {
                best = (ways / self.weights[counter], counter, ways);
            }
        }
        let mut counter = best.1;
        loop {
            let rank = |&member: &usize| {
                (
                    choices(member),
                    self.gains.get(member).map_or(0, |gain| -gain),
                )
            };
            let member = open(counter)
                .min_by_key(rank)
                .expect("what lacks members has some to come");
            match network.definition(member) {
                Some(helper) => counter = helper,
                None => return (member as u32, best.2 as usize),
            }
        }
    }

    fn collect(&self, node: &Node, collector: &mut Collector<'_>) -> ControlFlow<()> {
        let Counters {
            puzzle,
            network,
            symmetries,
            ..
        } = self.search;
        let is_chosen = |&candidate: &usize| node.values[candidate] == Some(true);
        let chosen = Vec::from_iter((0..network.always()).filter(is_chosen));
        let placed = Vec::from_iter(chosen.iter().map(|&nth| network.candidates[nth]));
        if !network.is_exact && !puzzle.is_solution(&puzzle.position(&placed)) {
            return ControlFlow::Continue(());
        }
        let keeps = |map: &&Permutation| {
            chosen
                .iter()
                .all(|&nth| is_chosen(&self.search.image(**map, nth)))
        };
        collector.class(
            &placed,
            symmetries.len() / (1 + symmetries[1..].iter().filter(keeps).count()),
        )
    }
}
