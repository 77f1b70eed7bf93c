//! The sweep over the squares, for the solutions that one symmetry fixes.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::bounds::{self, Weights};
use super::burnside::gcd;
use super::kernel::Value;
use super::orbits::Orbits;
use super::order::Order;
use super::program::{Aim, Extreme, Program};
use super::sweep::{Halt, KEYS_PER_MILLISECOND, Limits, Sizes, Sweep};
use crate::model::symmetry::Permutation;
use crate::model::troop::{Placed, TroopId};
use crate::tables::constraints::Constraints;

pub(super) struct Squares {
    orbits: Orbits,
    order: Order,
}

impl Aim {
    pub(super) fn sizes(&self) -> Option<RangeInclusive<usize>> {
        self.pieces[self.sized.index()].clone()
    }

    /// The same for the `extreme` among these `sizes`.
    pub(super) fn seeking(&self, extreme: Extreme, sizes: RangeInclusive<usize>) -> Self {
        let mut aim = self.clone();
        (aim.pieces[self.sized.index()], aim.extreme) = (Some(sizes), Some(extreme));
        aim
    }
}

impl Extreme {
    /// The entry at this end of `sizes`.
    pub(super) fn of(self, mut sizes: Sizes) -> Option<(usize, BigUint)> {
        match self {
            Self::Fewest => sizes.pop_first(),
            Self::Most => sizes.pop_last(),
        }
    }
}

impl Squares {
    pub(super) fn new(constraints: &Constraints, symmetry: Permutation, aim: &Aim) -> Self {
        let orbits = Orbits::new(constraints, symmetry);
        let order = Order::best(&orbits, aim.most_chosen(&orbits));
        Self { orbits, order }
    }

    pub(super) fn orbits(&self) -> &Orbits {
        &self.orbits
    }

    /// An estimate for one thread, which takes no account of bounds.
    pub(super) fn milliseconds(&self, aim: &Aim) -> f64 {
        aim.keys(&self.order).iter().sum::<f64>() / KEYS_PER_MILLISECOND
    }

    /// Whether the keys are narrow enough for a sweep.
    pub(super) fn fit(&self, aim: &Aim) -> bool {
        aim.counters().1 as usize + self.order.width <= u128::BITS as usize
    }

    /// The values of the solutions that `aim` asks for.
    pub(super) fn sweep(&self, aim: &Aim, value: Value, limits: Limits<'_>) -> Result<Sizes, Halt> {
        if !self.can_add_up(aim) {
            return Ok(Sizes::new());
        }
        let program = &self.program(aim, limits.patience.trial)?;
        Sweep::new(program, value, limits).run()
    }

    /// The solution of the extreme size that `aim` seeks.
    pub(super) fn extreme(
        &self,
        aim: &Aim,
        limits: Limits<'_>,
    ) -> Result<Option<Vec<Placed>>, Halt> {
        let program = &self.program(aim, limits.patience.trial)?;
        let paths = Sweep::new(program, Value::Path, limits).run()?;
        Ok(self.pieces(program, paths))
    }

    /// A solution near the extreme that `aim` seeks, if a beam search finds one in about the time of a
    /// trial.
    pub(super) fn near_extreme(
        &self,
        aim: &Aim,
        limits: Limits<'_>,
    ) -> Result<Option<Vec<Placed>>, Halt> {
        let program = &self.program(aim, limits.patience.trial)?;
        let keys = limits.patience.trial * KEYS_PER_MILLISECOND / 8.0;
        let width = (keys as usize / self.order.frontiers.len()).clamp(8, 4096);
        Ok(self.pieces(
            program,
            Sweep::new(program, Value::Path, limits).beam(width)?,
        ))
    }

    /// The program for `aim`. Its bound is worked out for a fraction of the sweep's time, or of so many
    /// `milliseconds` if that is less.
    fn program(&self, aim: &Aim, milliseconds: f64) -> Result<Program, Halt> {
        let too_wide =
            || Halt::Memory(32.0 * aim.keys(&self.order).into_iter().fold(0.0, f64::max));
        if !self.fit(aim) {
            return Err(too_wide());
        }
        let weights = aim.is_bounded_above(&self.orbits).then(|| {
            let entries: usize = self.orbits.setters.iter().map(Vec::len).sum();
            let milliseconds = milliseconds.min(self.milliseconds(aim) / 16.0);
            let rounds = (100_000.0 * milliseconds) as usize / entries.max(1);
            Weights::new(
                &self.orbits,
                &self.order,
                rounds.clamp(16, 1000),
                &aim.up_to,
            )
        });
        Program::new(&self.orbits, &self.order, aim, weights.as_ref()).ok_or_else(too_wide)
    }

    /// Whether each troop has room, and can have its number: pieces that come in pairs, say, cannot add
    /// up to an odd one.
    fn can_add_up(&self, aim: &Aim) -> bool {
        let ranges = aim.pieces.iter().enumerate();
        let mut troops =
            ranges.filter_map(|(nth, range)| Some((TroopId::new(nth), range.clone()?)));
        troops.all(|(troop, mut range)| {
            let (orbits, least) = (&self.orbits, *range.start());
            let step = orbits
                .variables
                .iter()
                .map(|v| v.pieces_of(troop))
                .fold(0, gcd);
            range.any(|sum| sum.is_multiple_of(step))
                && (least == 0 || least <= bounds::room(orbits, &self.order, troop)[0])
        })
    }

    /// The pieces along the most extreme of the `paths`.
    fn pieces(&self, program: &Program, paths: Sizes) -> Option<Vec<Placed>> {
        let (_, mut path) = program.extreme?.of(paths)?;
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
