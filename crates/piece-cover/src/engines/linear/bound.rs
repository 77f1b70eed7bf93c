//! The Lagrangian bound, in integers: the only step that refutes anything but a broken row.
//!
//! Give each row any weight that is not negative. No surplus of a solution is negative, so it costs at
//! least its cost less its weighted surpluses. That sum is linear in the variables, and so is least when
//! each takes the better end of its range.

use super::program::{Fixings, Program, Row};

/// A cost of 1 in fixed point.
const ONE: i128 = 1 << 30;
/// No weight is greater, so no sum can wrap.
const HEAVIEST: f64 = 1e12;

pub(super) struct Bound {
    least: i128,
    /// What choosing each variable adds.
    reduced_costs: Vec<i128>,
}

impl Bound {
    /// The bound under `weights` for some of `rows`, which every solution of `program` obeys.
    pub(super) fn new(
        program: &Program,
        rows: &[Row],
        weights: impl Iterator<Item = (usize, f64)>,
        fixings: &Fixings,
    ) -> Self {
        let mut reduced_costs = Vec::from_iter(program.costs.iter().map(|&c| i128::from(c) * ONE));
        let mut least = 0;
        for (row, weight) in weights {
            let weight = (weight.clamp(0.0, HEAVIEST) * ONE as f64) as i128;
            least += weight * i128::from(rows[row].least);
            for &(variable, factor) in &rows[row].terms {
                reduced_costs[variable] -= weight * i128::from(factor);
            }
        }
        for (variable, &cost) in reduced_costs.iter().enumerate() {
            let (low, high) = fixings.range(variable);
            least += cost * i128::from(if cost < 0 { high } else { low });
        }
        Self {
            least,
            reduced_costs,
        }
    }

    /// No solution costs less.
    pub(super) fn least(&self) -> i32 {
        let least = (self.least + ONE - 1).div_euclid(ONE);
        least.clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }

    /// Fixes each variable whose worse end would cost more than `most`. `None` if any solution would.
    pub(super) fn fix(&self, most: i32, fixings: &mut Fixings, program: &Program) -> Option<()> {
        let slack = Some(i128::from(most) * ONE - self.least).filter(|&slack| slack >= 0)?;
        for variable in fixings.free.clone().ones() {
            let cost = self.reduced_costs[variable];
            if cost < -slack {
                // Choosing an earlier one may have ruled it out.
                fixings.free.contains(variable).then_some(())?;
            }
            if cost.abs() > slack {
                fixings.fix(variable, cost < 0, program);
            }
        }
        Some(())
    }
}
