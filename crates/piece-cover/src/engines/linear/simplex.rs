//! The dual simplex method on a dense tableau, for a program whose variables may be fractions.
//!
//! Nothing here is trusted: it only proposes the weights that [`bound`](super::bound) checks. It uses
//! no fused or reordered arithmetic, so it takes the same steps on every processor.

use super::program::{Fixings, Row};

const LANES: usize = 4;
/// A value may pass its limit by so much.
const TOLERANCE: f64 = 1e-6;
/// A smaller entry is no pivot.
const LEAST_PIVOT: f64 = 1e-7;
/// Costs are raised by up to twice this, so that few of them tie.
const PERTURBATION: f64 = 1e-5;

/// What a line or a column of the tableau stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quantity {
    Variable(usize),
    /// 1 less the variable. Only a column stands for this.
    Complement(usize),
    /// The surplus of a row.
    Surplus(usize),
}

/// A quantity of the basis: its value, plus its entries times the columns.
#[derive(Clone)]
struct Line {
    quantity: Quantity,
    value: f64,
    /// 1 more than the sum of the squares of its entries, or 0 if that is not known.
    norm: f64,
}

/// How a run of pivots ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Optimal,
    /// The objective has passed the limit, or there is no solution.
    Beyond,
    Unfinished,
}

/// Every column is at 0, and has a cost that is not negative. A row has a line only while it matters.
#[derive(Clone)]
pub(super) struct Tableau {
    columns: Vec<Quantity>,
    costs: Vec<f64>,
    lines: Vec<Line>,
    /// By line, each as long as `costs`, which is padded to whole lanes.
    entries: Vec<f64>,
    pub(super) objective: f64,
}

impl Tableau {
    pub(super) fn new(costs: &[i32]) -> Self {
        let column = |(variable, &cost): (usize, &i32)| {
            let scatter = (variable as f64 * 0.618_033_988_749_895).fract();
            let perturbed = f64::from(cost.abs()) + PERTURBATION * (1.0 + scatter);
            match cost < 0 {
                true => (Quantity::Complement(variable), perturbed),
                false => (Quantity::Variable(variable), perturbed),
            }
        };
        let (columns, mut perturbed): (_, Vec<_>) = costs.iter().enumerate().map(column).unzip();
        perturbed.resize(costs.len().next_multiple_of(LANES), 0.0);
        Self {
            columns,
            costs: perturbed,
            lines: Vec::new(),
            entries: Vec::new(),
            objective: costs.iter().map(|&cost| f64::from(cost.min(0))).sum(),
        }
    }

    /// More than the perturbation and rounding add to the objective.
    pub(super) fn error(variables: usize) -> f64 {
        2.0 * PERTURBATION * variables as f64 + 1e-4
    }

    pub(super) fn cells(&self) -> usize {
        self.entries.len()
    }

    #[inline(always)]
    fn line(&self, nth: usize) -> &[f64] {
        &self.entries[nth * self.costs.len()..][..self.costs.len()]
    }

    /// A copy without the columns of fixed variables, and without the rows that have room to spare.
    #[inline(always)]
    pub(super) fn narrowed(&self, fixings: &Fixings, work: &mut u64) -> Self {
        *work += 2 * self.cells() as u64 + 1_000;
        let (mut kept, mut raised) = (Vec::new(), Vec::new());
        for (nth, &column) in self.columns.iter().enumerate() {
            match column {
                Quantity::Variable(at) if fixings.range(at) == (1, 1) => raised.push(nth),
                Quantity::Complement(at) if fixings.range(at) == (0, 0) => raised.push(nth),
                Quantity::Variable(at) | Quantity::Complement(at) if !fixings.free.contains(at) => {
                }
                _ => kept.push(nth),
            }
        }
        let width = kept.len().next_multiple_of(LANES).max(LANES);
        let mut copy = Self {
            columns: kept.iter().map(|&nth| self.columns[nth]).collect(),
            costs: kept.iter().map(|&nth| self.costs[nth]).collect(),
            lines: Vec::with_capacity(self.lines.len()),
            entries: Vec::with_capacity((self.lines.len() + 8) * width),
            objective: self.objective + raised.iter().map(|&nth| self.costs[nth]).sum::<f64>(),
        };
        copy.costs.resize(width, 0.0);
        for (nth, line) in self.lines.iter().enumerate() {
            let entries = self.line(nth);
            let value = line.value + raised.iter().map(|&nth| entries[nth]).sum::<f64>();
            if value < 0.5 || !matches!(line.quantity, Quantity::Surplus(_)) {
                copy.lines.push(Line { value, ..*line });
                copy.entries.extend(kept.iter().map(|&nth| entries[nth]));
                copy.entries.resize(copy.lines.len() * width, 0.0);
            }
        }
        copy
    }

    /// The value of each of so many `variables`.
    pub(super) fn values(&self, variables: usize, fixings: &Fixings) -> Vec<f64> {
        let mut values = Vec::from_iter((0..variables).map(|at| f64::from(fixings.range(at).0)));
        for column in &self.columns {
            if let Quantity::Complement(at) = *column {
                values[at] = fixings.range(at).1.into();
            }
        }
        for line in &self.lines {
            if let Quantity::Variable(at) = line.quantity {
                values[at] = line.value;
            }
        }
        values
    }

    /// The rows that hold the objective up, with their weights.
    pub(super) fn weights(&self) -> impl Iterator<Item = (usize, f64)> {
        let columns = self.columns.iter().zip(&self.costs);
        columns.filter_map(|(column, &cost)| match *column {
            Quantity::Surplus(row) => Some((row, cost)),
            _ => None,
        })
    }

    /// Gives a line to each of `rows` that `values`, the present ones, break. Returns how many.
    #[inline(always)]
    pub(super) fn add_broken(&mut self, rows: &[Row], values: &[f64]) -> usize {
        let (width, before) = (self.costs.len(), self.lines.len());
        let mut is_held = vec![false; rows.len()];
        let (mut lines, mut columns) = (vec![None; values.len()], vec![None; values.len()]);
        for (nth, line) in self.lines.iter().enumerate() {
            match line.quantity {
                Quantity::Surplus(row) => is_held[row] = true,
                Quantity::Variable(at) | Quantity::Complement(at) => lines[at] = Some(nth),
            }
        }
        for (nth, &column) in self.columns.iter().enumerate() {
            match column {
                Quantity::Surplus(row) => is_held[row] = true,
                Quantity::Variable(at) => columns[at] = Some((nth, 1.0)),
                Quantity::Complement(at) => columns[at] = Some((nth, -1.0)),
            }
        }
        for (nth, row) in rows.iter().enumerate() {
            if is_held[nth] {
                continue;
            }
            let value = row.surplus(values);
            if value >= -TOLERANCE || self.lines.len() > before + width {
                continue;
            }
            let start = self.entries.len();
            self.entries.resize(start + width, 0.0);
            let (old, new) = self.entries.split_at_mut(start);
            for &(variable, factor) in &row.terms {
                if let Some(line) = lines[variable] {
                    add(new, factor.into(), &old[line * width..][..width]);
                } else if let Some((column, sign)) = columns[variable] {
                    new[column] += sign * f64::from(factor);
                }
            }
            self.lines.push(Line {
                quantity: Quantity::Surplus(nth),
                value,
                norm: 0.0,
            });
        }
        self.lines.len() - before
    }

    /// Makes up to so many `pivots`, and adds the entries that they touch to `work`.
    #[inline(always)]
    pub(super) fn solve(
        &mut self,
        fixings: &Fixings,
        limit: f64,
        pivots: usize,
        work: &mut u64,
    ) -> End {
        for _ in 0..pivots {
            if self.objective > limit {
                return End::Beyond;
            }
            let Some((line, excess)) = self.leaving(fixings) else {
                return End::Optimal;
            };
            match self.entering(line, excess, fixings) {
                Some(column) => *work += self.pivot(line, column, excess),
                None => return self.run_off(line, excess, limit),
            }
        }
        End::Unfinished
    }

    /// The line that is furthest outside its range, by the steepest edge, and its excess: negative
    /// if it is too low.
    #[inline(always)]
    fn leaving(&mut self, fixings: &Fixings) -> Option<(usize, f64)> {
        let (mut steepest, mut leaving) = (0.0, None);
        for nth in 0..self.lines.len() {
            let Line {
                quantity, value, ..
            } = self.lines[nth];
            let excess = match quantity {
                Quantity::Surplus(_) => value.min(0.0),
                Quantity::Variable(at) | Quantity::Complement(at) => {
                    let (least, most) = fixings.range(at);
                    value - value.clamp(least.into(), most.into())
                }
            };
            if excess.abs() > TOLERANCE && excess * excess > steepest {
                if self.lines[nth].norm == 0.0 {
                    self.lines[nth].norm = 1.0 + squares(self.line(nth));
                }
                let slope = excess * excess / self.lines[nth].norm;
                if slope > steepest {
                    (steepest, leaving) = (slope, Some((nth, excess)));
                }
            }
        }
        leaving
    }

    /// The column that mends a line most cheaply, by Harris's ratio test.
    #[inline(always)]
    fn entering(&self, line: usize, excess: f64, fixings: &Fixings) -> Option<usize> {
        let (sign, entries) = (-excess.signum(), self.line(line));
        let can_move = |nth: usize| match self.columns[nth] {
            Quantity::Surplus(_) => true,
            Quantity::Variable(at) | Quantity::Complement(at) => fixings.free.contains(at),
        };
        let mut step = f64::INFINITY;
        for (nth, (&entry, &cost)) in entries.iter().zip(&self.costs).enumerate() {
            let entry = sign * entry;
            if entry * step > cost + 1e-9 && entry > LEAST_PIVOT && can_move(nth) {
                step = (cost + 1e-9) / entry;
            }
        }
        let (mut largest, mut entering) = (LEAST_PIVOT, None);
        for (nth, (&entry, &cost)) in entries.iter().zip(&self.costs).enumerate() {
            let entry = sign * entry;
            if cost <= entry * step && entry > largest && can_move(nth) {
                (largest, entering) = (entry, Some(nth));
            }
        }
        entering
    }

    /// No column can mend the line, so the weights grow along it until they pass the `limit`.
    /// Only the objective and the [`weights`](Self::weights) mean anything after that.
    fn run_off(&mut self, line: usize, excess: f64, limit: f64) -> End {
        let step = (limit + 1.0 - self.objective) / excess.abs();
        let entries = self.line(line).to_vec();
        add(&mut self.costs, step * excess.signum(), &entries);
        self.columns.insert(0, self.lines[line].quantity);
        self.costs.insert(0, step);
        self.objective = limit + 1.0;
        End::Beyond
    }

    #[inline(always)]
    fn pivot(&mut self, line: usize, column: usize, excess: f64) -> u64 {
        let width = self.costs.len();
        let (leaving, limit) = (self.lines[line].quantity, self.lines[line].value - excess);
        // The column in terms of the others, and of the line's distance from the limit that it passed.
        let inverse = self.line(line)[column].recip();
        let mut solved = Vec::from_iter(self.line(line).iter().map(|entry| -entry * inverse));
        solved[column] = -excess.signum() * inverse;
        let step = -excess * inverse;

        let mut touched = 8;
        for (other, entries) in self
            .lines
            .iter_mut()
            .zip(self.entries.chunks_exact_mut(width))
        {
            let factor = std::mem::take(&mut entries[column]);
            if factor.abs() > 1e-11 {
                add(entries, factor, &solved);
                other.value += factor * step;
                other.norm = 0.0;
                touched += 1;
            }
        }
        let cost = std::mem::take(&mut self.costs[column]).max(0.0);
        add(&mut self.costs, cost, &solved);
        self.objective += cost * step;

        let (quantity, value) = match self.columns[column] {
            Quantity::Complement(at) => {
                solved.iter_mut().for_each(|entry| *entry = -*entry);
                (Quantity::Variable(at), 1.0 - step)
            }
            entering => (entering, step),
        };
        self.entries[line * width..][..width].copy_from_slice(&solved);
        // A fixed variable never moves again, and its column is named so that it needs no raising.
        self.columns[column] = match leaving {
            Quantity::Variable(at) if limit > 0.5 => Quantity::Complement(at),
            other => other,
        };
        self.lines[line] = Line {
            quantity,
            value,
            norm: 0.0,
        };
        (touched * width + 16 * self.lines.len()) as u64
    }
}

#[inline(always)]
fn add(sums: &mut [f64], factor: f64, terms: &[f64]) {
    (sums.iter_mut().zip(terms)).for_each(|(sum, term)| *sum += factor * term);
}

#[inline(always)]
fn squares(entries: &[f64]) -> f64 {
    let mut sums = [0.0; LANES];
    for lanes in entries.as_chunks::<LANES>().0 {
        (sums.iter_mut().zip(lanes)).for_each(|(sum, entry)| *sum += entry * entry);
    }
    sums.iter().sum()
}
