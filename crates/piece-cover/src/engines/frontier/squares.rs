//! The sweep over the squares, for the solutions that one symmetry fixes.

use std::ops::RangeInclusive;

use num_bigint::BigUint;
use num_integer::gcd;

use super::bounds::{self, Weights};
use super::kernel::Value;
use super::orbits::Orbits;
use super::order::Order;
use super::program::{Program, Totals};
use super::sweep::{CASE, Halt, Limits, Sizes, Sweep};
use crate::base::Work;
use crate::model::goal::Goal;
use crate::model::symmetry::Permutation;
use crate::model::troop::{Placed, TroopId};
use crate::tables::rows::Rows;

/// The work of taking one key through a site, which has two cases as a rule.
const SITE: Work = 2 * CASE;
/// A key of a beam costs so many times as much, since it holds its whole path and is ranked.
const BEAM_COST: Work = 8;
/// The work of one entry of a row in one round of the [`Weights`].
const ENTRY: Work = 10;

pub(super) struct Squares {
    orbits: Orbits,
    order: Order,
}

impl Totals {
    pub(super) fn sizes(&self) -> Option<RangeInclusive<usize>> {
        self.pieces[self.sized.index()].clone()
    }

    /// The same for the `extreme` among these `sizes`.
    pub(super) fn seeking(&self, extreme: Goal, sizes: RangeInclusive<usize>) -> Self {
        let mut totals = self.clone();
        (totals.pieces[self.sized.index()], totals.extreme) = (Some(sizes), Some(extreme));
        totals
    }
}

/// The entry of `sizes` that is best for `goal`.
pub(super) fn best_of(goal: Goal, mut sizes: Sizes) -> Option<(usize, BigUint)> {
    match goal.maximises() {
        true => sizes.pop_last(),
        false => sizes.pop_first(),
    }
}

impl Squares {
    pub(super) fn new(rows: &Rows, symmetry: Permutation, totals: &Totals) -> Self {
        let orbits = Orbits::new(rows, symmetry);
        let order = Order::best(&orbits, totals.most_chosen(&orbits));
        Self { orbits, order }
    }

    /// An estimate that takes no account of bounds. It is the greatest if the keys are too wide.
    pub(super) fn work(&self, totals: &Totals) -> Work {
        let keys: f64 = totals.keys(&self.order).iter().sum();
        match self.fit(totals) {
            true => (SITE as f64 * keys) as Work,
            false => Work::MAX,
        }
    }

    /// Whether the keys are narrow enough for a sweep.
    fn fit(&self, totals: &Totals) -> bool {
        totals.counters().1 as usize + self.order.width <= u128::BITS as usize
    }

    /// The values of the solutions that `totals` asks for.
    pub(super) fn sweep(
        &self,
        totals: &Totals,
        value: Value,
        limits: Limits<'_>,
    ) -> Result<Sizes, Halt> {
        if !self.can_add_up(totals) {
            return Ok(Sizes::new());
        }
        let program = &self.program(totals, limits.trial)?;
        Sweep::new(program, value, limits).run()
    }

    /// The solution of the extreme size that `totals` seeks.
    pub(super) fn extreme(
        &self,
        totals: &Totals,
        limits: Limits<'_>,
    ) -> Result<Option<Vec<Placed>>, Halt> {
        let program = &self.program(totals, limits.trial)?;
        let paths = Sweep::new(program, Value::Path, limits).run()?;
        Ok(self.pieces(program, paths))
    }

    /// A solution near the extreme that `totals` seeks, if a beam search finds one in about the time of a
    /// trial.
    pub(super) fn near_extreme(
        &self,
        totals: &Totals,
        limits: Limits<'_>,
    ) -> Result<Option<Vec<Placed>>, Halt> {
        let program = &self.program(totals, limits.trial)?;
        let keys = limits.trial / (BEAM_COST * SITE);
        let width = (keys / self.order.frontiers.len() as Work).clamp(8, 4096) as usize;
        let paths = Sweep::new(program, Value::Path, limits).beam(width)?;
        Ok(self.pieces(program, paths))
    }

    /// The program for `totals`. Its bound is worked out for a sixteenth of the sweep's work, or for
    /// so much `work` if that is less.
    fn program(&self, totals: &Totals, work: Work) -> Result<Program, Halt> {
        let too_wide =
            || Halt::Memory(32.0 * totals.keys(&self.order).into_iter().fold(0.0, f64::max));
        if !self.fit(totals) {
            return Err(too_wide());
        }
        let weights = totals.is_bounded_above(&self.orbits).then(|| {
            let entries: usize = self.orbits.setters.iter().map(Vec::len).sum();
            let rounds = work.min(self.work(totals) / 16) / (ENTRY * entries.max(1) as Work);
            let rounds = rounds.clamp(16, 1000) as usize;
            Weights::new(&self.orbits, &self.order, rounds, &totals.up_to)
        });
        Program::new(&self.orbits, &self.order, totals, weights.as_ref()).ok_or_else(too_wide)
    }

    /// Whether each troop has room, and can have its number: pieces that come in pairs, say, cannot add
    /// up to an odd one.
    fn can_add_up(&self, totals: &Totals) -> bool {
        let ranges = totals.pieces.iter().enumerate();
        let mut troops =
            ranges.filter_map(|(nth, range)| Some((TroopId::new(nth), range.clone()?)));
        troops.all(|(troop, mut range)| {
            let (orbits, least) = (&self.orbits, *range.start());
            let step = (orbits.variables.iter()).fold(0, |step, v| gcd(step, v.pieces_of(troop)));
            range.any(|sum| sum.is_multiple_of(step))
                && (least == 0 || least <= bounds::room(orbits, &self.order, troop)[0])
        })
    }

    /// The pieces along the most extreme of the `paths`.
    fn pieces(&self, program: &Program, paths: Sizes) -> Option<Vec<Placed>> {
        let (_, mut path) = best_of(program.extreme?, paths)?;
        let mut pieces = Vec::new();
        for step in program.steps.iter().rev() {
            let case = usize::try_from(&path % step.cases.len()).expect("it is a digit");
            path /= step.cases.len();
            let chosen = step.cases[case].chooses.iter();
            pieces.extend(chosen.flat_map(|&nth| &self.orbits.variables[nth].pieces));
        }
        Some(pieces)
    }
}
