//! The rows, as flags, for the solutions that one symmetry fixes. Such a solution has all of an orbit of
//! candidates or none of it, so the orbits are the variables.
//!
//! A row counts in unary: it has a flag for "at least one member", for "at least two", and so on as far
//! as it can matter. So a rider's line is one flag, however long it is.
//!
//! A row whose one condition is one variable, its *owner*, needs no flag for that. If the owner is passed
//! over, all the levels are set, so that frontiers which differ only there become one.

use std::collections::HashMap;
use std::iter;
use std::ops::Range;

use puzzle_board::Square;

use crate::model::symmetry::Permutation;
use crate::model::troop::{Placed, TroopId};
use crate::tables::rows::{Row, Rows};

/// An orbit of candidates that breaks no row by itself.
#[derive(Default)]
pub(super) struct Variable {
    pub(super) site: usize,
    pub(super) pieces: Vec<Placed>,
    /// The flags that choosing it sets.
    pub(super) sets: Vec<usize>,
    /// The flags that must be clear for it to be chosen.
    pub(super) needs_clear: Vec<usize>,
    /// The variables of other sites that it rules out, in order.
    pub(super) conflicts: Vec<usize>,
    /// Each clause that counts past one or has an owner, with what it adds there.
    pub(super) counts: Vec<(usize, usize)>,
    /// The clauses that it owns.
    pub(super) owns: Vec<usize>,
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
}

/// What is left to test of a row once all of its variables are decided.
#[derive(Default)]
pub(super) struct Clause {
    /// Its levels, and then one for each of its conditions.
    pub(super) flags: Range<usize>,
    pub(super) conditions: usize,
    pub(super) owner: Option<usize>,
    /// The level that must be set.
    pub(super) enough: Option<usize>,
    /// The level that must be clear.
    pub(super) too_many: Option<usize>,
    /// The targets that are missed if it fails. `None` if it must hold.
    pub(super) misses: Option<usize>,
}

impl Clause {
    pub(super) fn levels(&self) -> Range<usize> {
        self.flags.start..self.flags.end - self.conditions
    }
}

#[derive(Default)]
pub(super) struct Orbits {
    pub(super) sites: Vec<Site>,
    pub(super) variables: Vec<Variable>,
    pub(super) clauses: Vec<Clause>,
    /// For each flag, the variables that can set it, in order. Each flag belongs to one clause.
    pub(super) setters: Vec<Vec<usize>>,
}

/// `start` and its images under `map`, each once.
pub(super) fn orbit<T: Copy + PartialEq>(start: T, map: impl Fn(T) -> T) -> Vec<T> {
    iter::successors(Some(start), |&at| Some(map(at)).filter(|&to| to != start)).collect()
}

/// The `numbers` of `candidates`, in order, each with how many have it.
fn terms(candidates: &[usize], numbers: &[Option<usize>]) -> Vec<(usize, usize)> {
    let mut all = Vec::from_iter(candidates.iter().filter_map(|&at| numbers[at]));
    all.sort_unstable();
    Vec::from_iter(all.chunk_by(usize::eq).map(|same| (same[0], same.len())))
}

impl Orbits {
    pub(super) fn new(rows: &Rows, symmetry: Permutation) -> Self {
        let candidates = &rows.candidates;
        let find = |placed: &Placed| candidates.binary_search(placed).ok();
        let pieces_of = |placed| orbit(placed, |piece| symmetry.placed(piece));
        let least = |&placed: &Placed| pieces_of(placed).iter().filter_map(find).min();
        let least = Vec::from_iter(candidates.iter().map(least));
        let mut is_allowed = Vec::from_iter((0..least.len()).map(|nth| least[nth] == Some(nth)));
        for row in (rows.hard().iter()).filter(|row| row.members.len() > *row.range.end()) {
            let meets = |set: &Vec<usize>, first| set.iter().any(|&at| least[at] == Some(first));
            for (first, members) in terms(&row.members, &least) {
                is_allowed[first] &=
                    members <= *row.range.end() || !row.when.iter().all(|set| meets(set, first));
            }
        }

        let (mut orbits, mut numbers) = (Self::default(), vec![None; candidates.len()]);
        for on_square in candidates.chunk_by(|a, b| a.0 == b.0) {
            let (square, first) = (on_square[0].0, orbits.variables.len());
            let (squares, site) = (orbit(square, |at| symmetry.square(at)), orbits.sites.len());
            for nth in rows.on(square).filter(|&nth| is_allowed[nth]) {
                let pieces = pieces_of(candidates[nth]);
                if pieces.len() == squares.len() {
                    (pieces.iter().filter_map(find))
                        .for_each(|at| numbers[at] = Some(orbits.variables.len()));
                    let variable = orbits.variables.push_mut(Variable::default());
                    (variable.site, variable.pieces) = (site, pieces);
                }
            }
            let variables = first..orbits.variables.len();
            (orbits.sites).extend((!variables.is_empty()).then_some(Site { squares, variables }));
        }

        // The images of a row say the same of the variables.
        let (mut seen, soft) = (HashMap::new(), rows.rows.len() - rows.hard().len());
        for (nth, row) in rows.rows.iter().enumerate() {
            let members = terms(&row.members, &numbers);
            let variables =
                |set: &Vec<usize>| Vec::from_iter(terms(set, &numbers).iter().map(|term| term.0));
            let when = Vec::from_iter(row.when.iter().map(variables));
            if let ([when], 0, false) = (&when[..], *row.range.end(), nth < soft)
                && let [one] = when[..]
            {
                (members.iter()).for_each(|&(other, _)| orbits.add_conflict(one, other));
                continue;
            }
            let clause = seen.entry((members, when, &row.range, nth < soft));
            let clause =
                clause.or_insert_with_key(|key| orbits.add_clause(row, &key.0, &key.1, nth < soft));
            if let Some(misses) = clause.and_then(|nth| orbits.clauses[nth].misses.as_mut()) {
                *misses += 1;
            }
        }
        for nth in 0..orbits.variables.len() {
            orbits.variables[nth].conflicts.sort_unstable();
            orbits.variables[nth].conflicts.dedup();
            // Its last flag tells the steps that count further that it was chosen.
            if orbits.variables[nth].counts.iter().any(|own| own.1 > 1) {
                let flag = orbits.add_flag(vec![nth], true);
                orbits.clauses.push_mut(Clause::default()).flags = flag..flag + 1;
            }
        }
        orbits
    }

    fn add_conflict(&mut self, one: usize, other: usize) {
        if self.variables[one].site != self.variables[other].site {
            self.variables[one].conflicts.push(other);
            self.variables[other].conflicts.push(one);
        }
    }

    fn add_flag(&mut self, setters: Vec<usize>, is_set_at_once: bool) -> usize {
        let flag = self.setters.len();
        for &setter in setters.iter().filter(|_| is_set_at_once) {
            self.variables[setter].sets.push(flag);
        }
        self.setters.push(setters);
        flag
    }

    /// Gives its number, unless `row` cannot fail.
    fn add_clause(
        &mut self,
        row: &Row,
        members: &[(usize, usize)],
        when: &[Vec<usize>],
        may_fail: bool,
    ) -> Option<usize> {
        let (least, most) = (*row.range.start(), *row.range.end());
        let sites = members.chunk_by(|a, b| self.variables[a.0].site == self.variables[b.0].site);
        let tops = sites.filter_map(|site| site.iter().map(|term| term.1).max());
        let reach: usize = tops.sum();
        (!when.iter().any(Vec::is_empty) && (least > 0 || reach > most)).then_some(())?;
        // A row that always holds never comes to too many, and needs no level for that.
        let always_holds = when.is_empty() && !may_fail;
        let top = if reach > most {
            most + usize::from(!always_holds)
        } else {
            least
        };
        let levels = self.setters.len()..self.setters.len() + top;
        let (nth, owner) = match when {
            [set] if set.len() == 1 && most > 0 && !may_fail => (self.clauses.len(), Some(set[0])),
            _ => (self.clauses.len(), None),
        };
        let (when, is_counted) = (
            &when[usize::from(owner.is_some())..],
            top > 1 || owner.is_some(),
        );
        for _ in levels.clone() {
            let mut setters = Vec::from_iter(members.iter().map(|term| term.0).chain(owner));
            setters.sort_unstable();
            self.add_flag(setters, !is_counted);
        }
        if let Some(owner) = owner {
            let adds = members
                .iter()
                .find(|term| term.0 == owner)
                .map_or(0, |term| term.1);
            self.variables[owner].owns.push(nth);
            (self.variables[owner].needs_clear)
                .extend((reach > most).then(|| levels.end - 1 - adds));
        }
        for &(member, adds) in members {
            let variable = &mut self.variables[member];
            (variable.counts).extend(is_counted.then_some((nth, adds)));
            let full = (always_holds && reach > most).then(|| levels.end - adds);
            variable.needs_clear.extend(full);
        }
        for set in when {
            let flag = self.add_flag(set.clone(), true);
            if most == 0 && when.len() == 1 && !may_fail {
                let pairs = set.iter().map(|&one| (one, levels.start));
                for (one, flag) in pairs.chain(members.iter().map(|term| (term.0, flag))) {
                    self.variables[one].needs_clear.push(flag);
                }
            }
        }
        self.clauses.push(Clause {
            flags: levels.start..self.setters.len(),
            conditions: when.len(),
            owner,
            enough: (least > 0).then(|| levels.start + least - 1),
            too_many: (reach > most && !always_holds).then(|| levels.end - 1),
            misses: may_fail.then_some(0),
        });
        Some(nth)
    }

    /// The flags that every solution sets, and that any one of their setters does.
    pub(super) fn wanted(&self) -> impl Iterator<Item = usize> {
        let plain = (self.clauses.iter())
            .filter(|own| own.flags.len() == 1 && own.misses.is_none() && own.owner.is_none());
        plain.filter_map(|clause| clause.enough)
    }
}
