//! A 0-1 program: choose variables of the least total cost, so that every row holds and no two conflict.

pub(super) use fixedbitset::FixedBitSet as Bits;

/// The set of `members`, with room for all below `end`.
pub(super) fn bits(end: usize, members: impl IntoIterator<Item = usize>) -> Bits {
    let mut bits = Bits::with_capacity(end);
    bits.extend(members);
    bits
}

/// The sum of factor times variable is at least `least`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Row {
    pub(super) terms: Vec<(usize, i32)>,
    pub(super) least: i32,
}

impl Row {
    pub(super) fn at_most(most: usize, of: impl IntoIterator<Item = usize>) -> Self {
        Self {
            terms: of.into_iter().map(|variable| (variable, -1)).collect(),
            least: -(most as i32),
        }
    }

    pub(super) fn variables(&self) -> impl Iterator<Item = usize> + Clone {
        self.terms.iter().map(|&(variable, _)| variable)
    }

    pub(super) fn can_fail(&self) -> bool {
        self.terms
            .iter()
            .map(|&(_, factor)| factor.min(0))
            .sum::<i32>()
            < self.least
    }

    /// Whether it asks for just one of its variables.
    pub(super) fn is_clause(&self) -> bool {
        self.least == 1 && self.terms.iter().all(|&(_, factor)| factor == 1)
    }

    /// By how much the fractions `values` exceed what it asks.
    #[inline(always)]
    pub(super) fn surplus(&self, values: &[f64]) -> f64 {
        let terms = self
            .terms
            .iter()
            .map(|&(at, by)| values[at] * f64::from(by));
        terms.sum::<f64>() - f64::from(self.least)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Program {
    pub(super) costs: Vec<i32>,
    pub(super) rows: Vec<Row>,
    /// For each variable, those that cannot be chosen with it.
    pub(super) conflicts: Vec<Bits>,
}

/// The variables that are decided.
#[derive(Clone)]
pub(super) struct Fixings {
    pub(super) free: Bits,
    pub(super) chosen: Bits,
}

impl Fixings {
    pub(super) fn none(variables: usize) -> Self {
        Self {
            free: bits(variables, 0..variables),
            chosen: bits(variables, []),
        }
    }

    pub(super) fn fix(&mut self, variable: usize, is_chosen: bool, program: &Program) {
        self.free.remove(variable);
        if is_chosen {
            self.chosen.insert(variable);
            self.free.difference_with(&program.conflicts[variable]);
        }
    }

    /// The least and the most that a variable can be.
    #[inline(always)]
    pub(super) fn range(&self, variable: usize) -> (i32, i32) {
        let least = i32::from(self.chosen.contains(variable));
        (least, least | i32::from(self.free.contains(variable)))
    }

    /// The least and the most surplus that `row` can have.
    pub(super) fn surpluses(&self, row: &Row) -> (i32, i32) {
        let (mut least, mut most) = (-row.least, -row.least);
        for &(variable, factor) in &row.terms {
            let (low, high) = self.range(variable);
            least += (low * factor).min(high * factor);
            most += (low * factor).max(high * factor);
        }
        (least, most)
    }

    /// Fixes whatever a single row forces, until nothing is. `None` if a row cannot hold.
    pub(super) fn propagate(&mut self, program: &Program) -> Option<()> {
        loop {
            let before = self.free.count_ones(..);
            for row in &program.rows {
                let mut free = row.variables().filter(|&at| self.free.contains(at));
                if row.least == 1 && free.nth(1).is_some() && row.is_clause() {
                    continue;
                }
                let (_, most) = self.surpluses(row);
                (most >= 0).then_some(())?;
                for &(variable, factor) in &row.terms {
                    if factor.abs() > most && self.free.contains(variable) {
                        self.fix(variable, factor > 0, program);
                    }
                }
            }
            if self.free.count_ones(..) == before {
                return Some(());
            }
        }
    }
}

impl Program {
    pub(super) fn len(&self) -> usize {
        self.costs.len()
    }

    pub(super) fn cost(&self, chosen: &Bits) -> i32 {
        chosen.ones().map(|variable| self.costs[variable]).sum()
    }

    pub(super) fn is_solved_by(&self, chosen: &Bits) -> bool {
        let holds = |row: &Row| {
            let terms = row.terms.iter().filter(|&&(at, _)| chosen.contains(at));
            terms.map(|&(_, factor)| factor).sum::<i32>() >= row.least
        };
        self.rows.iter().all(holds)
            && chosen
                .ones()
                .all(|at| self.conflicts[at].is_disjoint(chosen))
    }

    /// The program of the `kept` variables, numbered afresh, once the `chosen` ones are taken.
    /// It has the rows that name any of them and can still fail.
    pub(super) fn restricted(&self, kept: &[usize], chosen: &Bits) -> Self {
        let mut numbers = vec![None; self.len()];
        for (number, &variable) in kept.iter().enumerate() {
            numbers[variable] = Some(number);
        }
        let restricted = |row: &Row| {
            let terms = row.terms.iter();
            let taken = terms.clone().filter(|&&(at, _)| chosen.contains(at));
            let least = row.least - taken.map(|&(_, factor)| factor).sum::<i32>();
            let terms = Vec::from_iter(terms.filter_map(|&(at, by)| Some((numbers[at]?, by))));
            Some(Row { terms, least }).filter(|row| !row.terms.is_empty() && row.can_fail())
        };
        let conflicts = |&variable: &usize| {
            let others = self.conflicts[variable].ones();
            bits(kept.len(), others.filter_map(|other| numbers[other]))
        };
        Self {
            costs: kept.iter().map(|&variable| self.costs[variable]).collect(),
            rows: self.rows.iter().filter_map(restricted).collect(),
            conflicts: kept.iter().map(conflicts).collect(),
        }
    }
}
