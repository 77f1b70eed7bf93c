//! The constraints on the solutions that one symmetry fixes. Such a solution has all of an orbit of
//! candidates or none of it, so the orbits are the variables.

use std::iter;
use std::ops::Range;

use puzzle_board::{Size, Square};

use crate::model::symmetry::Permutation;
use crate::model::troop::{Placed, TroopId};
use crate::tables::constraints::Constraints;

/// An orbit of candidates that are at peace with each other.
pub(super) struct Variable {
    pub(super) site: usize,
    pub(super) pieces: Vec<Placed>,
    /// The flags that choosing it sets.
    pub(super) sets: Vec<usize>,
    /// The variables of other sites that it rules out, in order.
    pub(super) conflicts: Vec<usize>,
}

impl Variable {
    pub(super) fn pieces_of(&self, troop: TroopId) -> usize {
        self.pieces.iter().filter(|(_, own)| *own == troop).count()
    }
}

/// An orbit of squares. At most one of its variables is chosen.
pub(super) struct Site {
    pub(super) squares: Vec<Square>,
    pub(super) variables: Range<usize>,
    /// The flag that says that its squares are controlled, if they are open targets.
    pub(super) flag: Option<usize>,
}

/// It holds if `flag` is set, or if one of the flags that say that a ray is blocked is not.
pub(super) struct Clause {
    /// The first of its targets. `None` if it asks for a bishop on a shade.
    pub(super) target: Option<Square>,
    pub(super) flag: usize,
    pub(super) rays: Range<usize>,
    /// The targets that are missed if it fails. `None` if it must hold.
    pub(super) misses: Option<usize>,
}

pub(super) struct Orbits {
    pub(super) sites: Vec<Site>,
    pub(super) variables: Vec<Variable>,
    /// Those of the targets are first, in order.
    pub(super) clauses: Vec<Clause>,
    /// For each flag, the variables that set it, in order. Each flag belongs to one clause.
    pub(super) setters: Vec<Vec<usize>>,
}

/// `start` and its images under `map`, each once.
pub(super) fn orbit<T: Copy + PartialEq>(start: T, map: impl Fn(T) -> T) -> Vec<T> {
    iter::successors(Some(start), |&at| Some(map(at)).filter(|&to| to != start)).collect()
}

fn cell(square: Square) -> usize {
    square.rank() * Size::LIMIT + square.file()
}

impl Orbits {
    pub(super) fn new(constraints: &Constraints, symmetry: Permutation) -> Self {
        let squares_of = |square| orbit(square, |at| symmetry.square(at));
        let mut flag_of = vec![None; Size::LIMIT * Size::LIMIT];
        let mut rays_over = vec![Vec::new(); flag_of.len()];
        let (mut clauses, mut flags) = (Vec::new(), 0);
        let mut add_clause = |target, rays: usize, misses| {
            let (flag, rays) = (flags, flags + 1..flags + 1 + rays);
            flags = rays.end;
            clauses.push(Clause {
                target,
                flag,
                rays,
                misses,
            });
            flag
        };
        for target in &constraints.targets {
            if flag_of[cell(target.square)].is_none() {
                let squares = squares_of(target.square);
                let misses = (!constraints.is_strict()).then_some(squares.len());
                let flag = add_clause(Some(target.square), target.rays.len(), misses);
                for square in squares {
                    flag_of[cell(square)] = Some(flag);
                }
                for (ray, between) in (flag + 1..).zip(&target.rays) {
                    between.iter().for_each(|&at| rays_over[cell(at)].push(ray));
                }
            }
        }
        let shades =
            Vec::from_iter((constraints.shades.iter()).map(|&s| (s, add_clause(None, 0, None))));

        let candidates = &constraints.candidates;
        let (mut sites, mut variables) = (Vec::new(), Vec::new());
        let mut variable_of = vec![None; candidates.len()];
        for on_square in candidates.chunk_by(|a, b| a.placed.0 == b.placed.0) {
            let square = on_square[0].placed.0;
            let (squares, first) = (squares_of(square), variables.len());
            if squares.iter().any(|&other| other < square) {
                continue;
            }
            for candidate in on_square {
                let pieces = orbit(candidate.placed, |piece| symmetry.placed(piece));
                let members = Vec::from_iter(pieces.iter().filter_map(|&p| constraints.find(p)));
                let is_at_war = candidate.attacks.iter().any(|to| members.contains(to));
                if pieces.len() > squares.len() || is_at_war {
                    continue;
                }
                let controls = candidate.controls.iter().filter_map(|&s| flag_of[cell(s)]);
                let blocks = squares.iter().flat_map(|&s| &rays_over[cell(s)]).copied();
                let stands_on = |shade| members.iter().any(|&m| candidates[m].shade == Some(shade));
                let shades = shades.iter().filter(|(shade, _)| stands_on(*shade));
                let mut sets = Vec::from_iter(controls.chain(blocks).chain(shades.map(|s| s.1)));
                sets.sort_unstable();
                sets.dedup();
                for &member in &members {
                    variable_of[member] = Some(variables.len());
                }
                variables.push(Variable {
                    site: sites.len(),
                    pieces,
                    sets,
                    conflicts: Vec::new(),
                });
            }
            sites.push(Site {
                squares,
                variables: first..variables.len(),
                flag: flag_of[cell(square)],
            });
        }

        for (candidate, &one) in candidates.iter().zip(&variable_of) {
            let Some(one) = one.filter(|&one| variables[one].pieces[0] == candidate.placed) else {
                continue;
            };
            for other in candidate.attacks.iter().filter_map(|&to| variable_of[to]) {
                if variables[one].site != variables[other].site {
                    variables[one].conflicts.push(other);
                    variables[other].conflicts.push(one);
                }
            }
        }
        let mut setters = vec![Vec::new(); flags];
        for (nth, variable) in variables.iter_mut().enumerate() {
            variable.conflicts.sort_unstable();
            variable.conflicts.dedup();
            variable.sets.iter().for_each(|&f| setters[f].push(nth));
        }
        Self {
            sites,
            variables,
            clauses,
            setters,
        }
    }

    /// For each site, the least site that it is connected with by clauses and conflicts.
    pub(super) fn components(&self) -> Vec<usize> {
        let mut parents = Vec::from_iter(0..self.sites.len());
        let root = |parents: &mut [usize], mut site: usize| {
            while parents[site] != site {
                parents[site] = parents[parents[site]];
                site = parents[site];
            }
            site
        };
        let mut join = |one: usize, other: usize| {
            let [one, other] = [one, other].map(|v| root(&mut parents, self.variables[v].site));
            parents[one.max(other)] = one.min(other);
        };
        for clause in &self.clauses {
            let setters = self.setters[clause.flag..clause.rays.end].iter().flatten();
            (setters.clone().zip(setters.skip(1))).for_each(|(&one, &other)| join(one, other));
        }
        for (nth, variable) in self.variables.iter().enumerate() {
            variable.conflicts.iter().for_each(|&to| join(nth, to));
        }
        Vec::from_iter((0..self.sites.len()).map(|site| root(&mut parents, site)))
    }
}
