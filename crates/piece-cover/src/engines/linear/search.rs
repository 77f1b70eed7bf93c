//! Branch and bound for one component. It tries one cost after another from the root's bound upward,
//! so the first solution is a best one, and it can pause after any node.

use std::sync::Arc;

use puzzle_watch::Watch;

use super::bound::Bound;
use super::branching::{Branch, Pseudocosts};
use super::cliques;
use super::program::{Bits, Fixings, Program, Row};
use super::simplex::{End, Tableau};
use crate::tables::cpu::{Simd, dispatch};

/// The pivots between two looks for broken rows.
const PIVOTS: usize = 64;
/// A step ends at the first such look after this much work.
const WORK_IN_A_STEP: u64 = 4_000_000;

#[derive(Clone)]
struct Node {
    fixings: Fixings,
    /// That of the node or of one above it.
    tableau: Arc<Tableau>,
    /// The branch that led here, and the objective before it.
    origin: Option<(Branch, f64)>,
    /// The runs of pivots that it has had.
    runs: usize,
}

pub(super) enum Status {
    Open,
    Solved(Bits),
    Unsolvable,
}

pub(super) struct Search {
    program: Program,
    /// Those of the program, and its cliques.
    rows: Vec<Row>,
    terms: u64,
    /// The root, once its bound is known. Until then it is on the stack.
    root: Option<Node>,
    stack: Vec<Node>,
    pseudocosts: Pseudocosts,
    /// The cost in hand. No solution costs less.
    pub(super) least: i32,
    /// No solution costs more.
    dearest: i32,
    pub(super) status: Status,
    /// In entries of a tableau that were touched, or what takes as long.
    pub(super) work: u64,
    /// The waiting nodes keep tableaux of so many cells in all. Beyond that they share older ones.
    pub(super) most_cells: usize,
    simd: Option<Simd>,
}

impl Search {
    pub(super) fn new(program: Program, simd: Option<Simd>, watch: &Watch) -> Self {
        let rows = [program.rows.clone(), cliques::rows(&program, watch)].concat();
        Self {
            terms: rows.iter().map(|row| row.terms.len() as u64).sum(),
            rows,
            root: None,
            stack: vec![Node {
                fixings: Fixings::none(program.len()),
                tableau: Arc::new(Tableau::new(&program.costs)),
                origin: None,
                runs: 0,
            }],
            pseudocosts: Pseudocosts::new(program.len()),
            least: program.costs.iter().map(|&cost| cost.min(0)).sum(),
            dearest: program.costs.iter().map(|&cost| cost.max(0)).sum(),
            status: Status::Open,
            work: 0,
            most_cells: 0,
            program,
            simd,
        }
    }

    /// About the most cells of one tableau. It holds no row for long that has room to spare.
    pub(super) fn cells(&self) -> usize {
        self.program.len() * self.rows.len().min(2 * self.program.len())
    }

    /// Works on one node, for a few milliseconds at most.
    pub(super) fn step(&mut self) {
        if let Some(node) = self.stack.pop() {
            dispatch!(self.simd, self.examine(node));
        } else {
            self.least += 1;
            self.stack.extend(self.root.clone());
        }
        if self.least > self.dearest {
            self.status = Status::Unsolvable;
        }
    }

    /// Refutes a node, or solves it, or puts it or its branches on the stack.
    #[inline(always)]
    fn examine(&mut self, mut node: Node) -> Option<()> {
        let most = if self.root.is_some() {
            self.least
        } else {
            self.dearest
        };
        self.work += 16 * self.terms;
        if self.root.is_some() {
            node.fixings.propagate(&self.program)?;
        }
        let (tableau, values) = self.relax(&mut node, most)?;
        let bound = Bound::new(&self.program, &self.rows, tableau.weights(), &node.fixings);
        let limit = f64::from(most) + 0.05;
        if let Some((branch, before)) = node.origin {
            self.pseudocosts
                .learn(branch, tableau.objective.min(limit) - before);
        }
        // Should the pivots ever fail, the search goes on from a fresh tableau.
        let (tableau, values) = match values {
            Some(values) => (tableau, values),
            None if bound.least() > most && self.root.is_some() => return None,
            None => (
                Tableau::new(&self.program.costs),
                vec![0.0; self.program.len()],
            ),
        };
        if self.root.is_none() {
            self.least = self.least.max(bound.least());
            self.root = Some(Node {
                tableau: Arc::new(tableau),
                runs: 0,
                ..node
            });
            self.stack.extend(self.root.clone());
            return None;
        }

        let mut fixings = node.fixings;
        bound.fix(most, &mut fixings, &self.program)?;
        let mut rounded = fixings.chosen.clone();
        (fixings.free.ones().filter(|&at| values[at] > 0.5)).for_each(|at| rounded.insert(at));
        if self.program.cost(&rounded) <= most && self.program.is_solved_by(&rounded) {
            self.status = Status::Solved(rounded);
            return None;
        }
        let relaxed = (&tableau, &values[..]);
        let variable =
            (self.pseudocosts).choose((&self.program, &fixings), relaxed, limit, &mut self.work)?;

        let (objective, own) = (tableau.objective, Arc::new(tableau));
        let held: usize = self.stack.iter().map(|node| node.tableau.cells()).sum();
        let older = self.stack.last().filter(|_| held > self.most_cells);
        let waiting = Arc::clone(older.map_or(&own, |node| &node.tableau));
        for (branch, tableau) in Branch::both(variable, &values)
            .into_iter()
            .zip([waiting, own])
        {
            self.stack.push(Node {
                fixings: branch.taken(&fixings, &self.program),
                tableau,
                origin: Some((branch, objective)),
                runs: 0,
            });
        }
        None
    }

    /// Pivots until the objective passes `most`, or else the values are best, and gives those too. A
    /// node that takes long goes back on the stack.
    #[inline(always)]
    fn relax(&mut self, node: &mut Node, most: i32) -> Option<(Tableau, Option<Vec<f64>>)> {
        let (variables, fixings) = (self.program.len(), &node.fixings);
        let limit = f64::from(most) + Tableau::error(variables);
        let mut tableau = node.tableau.narrowed(fixings, &mut self.work);
        let end_of_step = self.work + WORK_IN_A_STEP;
        while node.runs < PIVOTS + variables {
            node.runs += 1;
            match tableau.solve(fixings, limit, PIVOTS, &mut self.work) {
                End::Beyond => break,
                End::Optimal => {
                    let values = tableau.values(variables, fixings);
                    self.work += 4 * self.terms;
                    if tableau.add_broken(&self.rows, &values) == 0 {
                        return Some((tableau, Some(values)));
                    }
                }
                End::Unfinished => {}
            }
            if self.work > end_of_step {
                self.stack.push(Node {
                    tableau: Arc::new(tableau),
                    ..node.clone()
                });
                return None;
            }
        }
        Some((tableau, None))
    }
}
