//! Counting without listing, by the frontier (transfer-matrix) method.
//!
//! The squares are decided in some order. Two partial placements have the same completions if they
//! agree on the *frontier*: which of the squares that can still be controlled are so already, which of
//! the candidates to come are ruled out, and how many pieces are used. So only the frontiers are kept,
//! each with the number of ways to reach it. A frontier is dropped only if it breaks a rule, or if a
//! [bound](bounds) proves that its number of pieces cannot come right.
//!
//! A puzzle becomes [`Rows`], those become [`orbits`] under one symmetry, which are put in
//! [`order`] and compiled to a [`program`], which a [`sweep`] runs through the [`kernel`]. Rooks and
//! bishops are counted by their [`lines`] instead. The classes come from [`burnside`]'s lemma.

mod bounds;
mod burnside;
mod kernel;
mod key;
mod lines;
mod memory;
mod optimum;
mod orbits;
mod order;
mod program;
mod squares;
mod successors;
mod sweep;
#[cfg(test)]
mod tests;

use std::sync::atomic::AtomicU64;

use num_bigint::BigUint;
use puzzle_board::{Kind, Symmetry};
use puzzle_watch::Watch;

use crate::base::{MILLION, Work, threads};
use crate::model::answer::Count;
use crate::model::goal::Goal;
use crate::model::puzzle::Puzzle;
use crate::model::symmetry::Permutation;
use crate::model::troop::TroopId;
use crate::tables::rows::{Row, Rows};
use kernel::Value;
use lines::Lines;
use program::Totals;
use squares::Squares;
use sweep::Sizes;
pub(crate) use sweep::{Halt, Limits};

/// So little work is not worth the search for a quicker way.
const QUICK: Work = 3 * MILLION;
/// The terms of Burnside's lemma are shared among the threads, and not just the work within each, if
/// the first takes so much work at most. None then fills as much as half of [`ROOMY`].
const SIDE_BY_SIDE: Work = 200 * MILLION;
const ROOMY: usize = 500_000_000;

/// A plan to sweep one puzzle.
pub(crate) struct Frontier {
    puzzle: Puzzle,
    /// The puzzle with a troop for the type of which any number joins, if there is room for one.
    sized: Puzzle,
    rows: Rows,
    totals: Totals,
    /// The pieces of [`Totals::sized`] that are in the army already.
    least: usize,
    way: Way,
    /// The end at which the army's size may well be, so that each frontier needs only one size.
    extreme: Option<Goal>,
    /// A lower bound on the binary logarithm of the count, or 0.
    least_bits: f64,
}

/// How the solutions that one symmetry fixes are counted.
enum Way {
    Squares(Squares),
    Lines(Lines),
}

impl Frontier {
    /// The plan for a count, which may be by lines. `None` as for [`new`](Self::new).
    pub(crate) fn for_count(puzzle: &Puzzle, watch: &Watch) -> Option<Self> {
        let mut plan = Self::new(puzzle, true, watch)?;
        if plan.puzzle.any().is_none() && plan.work() > QUICK {
            plan.look_at_the_ends(watch);
        }
        Some(plan)
    }

    /// `None` if the puzzle has no [`Rows`], or if two sides grow together.
    pub(crate) fn new(puzzle: &Puzzle, is_for_count: bool, watch: &Watch) -> Option<Self> {
        let rows = if is_for_count {
            Rows::for_count
        } else {
            Rows::new
        };
        Self::of(puzzle, is_for_count, |sized| rows(sized, watch), watch)
    }

    pub(crate) fn of(
        puzzle: &Puzzle,
        may_use_lines: bool,
        rows_of: impl Fn(&Puzzle) -> Option<Rows>,
        watch: &Watch,
    ) -> Option<Self> {
        let sized = puzzle.of_size(1);
        let any = sized.as_ref().and(puzzle.any());
        let sized = sized.unwrap_or_else(|| puzzle.without_any());
        let grows_twice = puzzle.any().is_some() && puzzle.growing_sides() > 1;
        let rows = (sized.uses_only(Rows::SUPPORTS) && !grows_twice).then(|| rows_of(&sized))??;
        let troops = sized.troops();
        let open = (troops.iter()).position(|troop| Some(troop.piece) == any.map(Kind::white));
        let least = troops.get(open.unwrap_or(0))?.count - usize::from(open.is_some());
        let (is_counted, room) = (
            least > 0 || puzzle.is_by_size(),
            sized.free_squares().count(),
        );
        let mut pieces = Vec::from_iter(troops.iter().map(|own| Some(own.count..=own.count)));
        open.inspect(|&open| pieces[open] = is_counted.then_some(least..=room));
        let totals = Totals {
            pieces,
            misses: rows.misses.clone(),
            sized: TroopId::new(open.unwrap_or(0)),
            extreme: None,
            up_to: Vec::new(),
        };

        let identity = Permutation::turning(sized.size(), Symmetry::Identity);
        let squares = || Squares::new(&rows, identity, &totals);
        let lines = may_use_lines.then(|| Lines::new(&sized, &rows, identity, watch));
        let way = match lines.flatten() {
            None => Way::Squares(squares()),
            Some(lines) if lines.work() <= QUICK => Way::Lines(lines),
            Some(lines) => Some(squares())
                .filter(|squares| squares.work(&totals) < lines.work())
                .map_or(Way::Lines(lines), Way::Squares),
        };
        Some(Self {
            puzzle: puzzle.clone(),
            sized,
            rows,
            totals,
            least,
            way,
            extreme: None,
            least_bits: 0.0,
        })
    }

    /// Takes a quick look for a smaller cover, or a larger placement, than an army of one type makes.
    fn look_at_the_ends(&mut self, watch: &Watch) {
        let (Way::Squares(squares), [troop]) = (&self.way, self.sized.troops()) else {
            return;
        };
        let (free, size) = (self.rows.candidates.len(), self.least);
        let is_cover = !self.rows.targets.is_empty();
        let extreme = if is_cover { Goal::Fewest } else { Goal::Most }(troop.piece.kind);
        let spent = AtomicU64::new(0);
        let mut limits = Limits::of(watch, &spent);
        (limits.memory, limits.trial) = (usize::MAX, QUICK / 10);
        let Ok(near) = squares.near_extreme(&self.totals.seeking(extreme, 0..=free), limits) else {
            return;
        };
        // Pieces can be added to a cover whose rows have no upper end, and taken from a placement
        // whose rows have no lower one.
        let all =
            |test: fn(&Row) -> bool| self.rows.misses.is_none() && self.rows.rows.iter().all(test);
        let can_grow = all(|row| *row.range.end() == usize::MAX && row.when.is_empty());
        let bits = |is_sound: bool, of: usize, chosen: usize| -> f64 {
            let factors = (0..chosen).filter(|_| is_sound);
            (factors.map(|n| ((of - n) as f64 / (n + 1) as f64).log2())).sum()
        };
        match near.map(|pieces| pieces.len()) {
            Some(fewer) if is_cover && fewer < size => {
                self.least_bits = bits(can_grow && size <= free, free - fewer, size - fewer);
            }
            Some(more) if !is_cover && more > size => {
                self.least_bits = bits(all(|row| *row.range.start() == 0), more, size);
            }
            _ => self.extreme = Some(extreme),
        }
    }

    /// The method's name.
    pub(crate) fn name(&self) -> &'static str {
        match self.way {
            Way::Squares(_) => "frontier",
            Way::Lines(_) => "lines",
        }
    }

    /// About the work of the count. Bounds can make it far less, which only a [`trial`](Self::trial) shows.
    pub(crate) fn work(&self) -> Work {
        match &self.way {
            Way::Lines(lines) => lines.work(),
            Way::Squares(squares) => squares.work(&self.first_totals(&self.totals)),
        }
    }

    /// A better estimate, from the first so much `work` of the count, and the work that it took. Neither
    /// depends on the threads or the memory.
    pub(crate) fn trial(&self, work: Work, watch: &Watch) -> (Work, Work) {
        let Way::Squares(squares) = &self.way else {
            return (self.work(), 0);
        };
        let (muted, spent) = (watch.muted(), AtomicU64::new(0));
        let mut limits = Limits::of(&muted, &spent);
        (limits.memory, limits.trial, limits.total) = (usize::MAX, work, 0);
        let estimate = match squares.sweep(&self.first_totals(&self.totals), Value::Ways, limits) {
            Ok(_) => work,
            Err(Halt::TooLong(work)) => work,
            Err(_) => Work::MAX,
        };
        (estimate, spent.into_inner())
    }

    /// Whether the solutions are known to be more than any search can count.
    pub(crate) fn is_beyond_search(&self) -> bool {
        self.least_bits > 46.0
    }

    pub(crate) fn count(&self, limits: Limits<'_>) -> Result<Count, Halt> {
        if self.rows.is_broken() {
            return Ok(Count::default());
        }
        let (group, watch) = (self.puzzle.shared_symmetries(&self.sized), limits.watch);
        let is_small = self.work() < SIDE_BY_SIDE && limits.memory >= ROOMY;
        let muted = watch.muted();
        let of_the_others = Limits {
            watch: if is_small { &muted } else { watch },
            memory: limits.memory / (1 + usize::from(is_small)),
            task: "counting the symmetric solutions",
            ..limits
        };
        let fixed_by = |(nth, (symmetry, alike))| {
            (!watch.is_stopped()).then_some(()).ok_or(Halt::Stopped)?;
            if nth == 0 {
                return Ok((self.sizes(&self.way, &self.totals, limits)?, alike));
            }
            // Only the solutions are told by size.
            let mut totals = self.totals.clone();
            totals.pieces[totals.sized.index()].take_if(|_| self.least == 0);
            let lines = matches!(self.way, Way::Lines(_))
                .then(|| Lines::new(&self.sized, &self.rows, symmetry, watch));
            let squares = || Way::Squares(Squares::new(&self.rows, symmetry, &totals));
            let way = lines.flatten().map_or_else(squares, Way::Lines);
            Ok((self.sizes(&way, &totals, of_the_others)?, alike))
        };
        let terms = burnside::terms(&group, self.sized.size()).enumerate();
        let fixed: Vec<(Sizes, usize)> = if is_small {
            let terms = Vec::from_iter(terms.take_while(|_| !watch.is_stopped()));
            let fixed = threads::map(terms.len(), |nth| fixed_by(terms[nth]));
            fixed.into_iter().collect::<Result<_, _>>()?
        } else {
            terms.map(fixed_by).collect::<Result<_, _>>()?
        };
        (!watch.is_stopped()).then_some(()).ok_or(Halt::Stopped)?;

        let (sum, order) = (
            |sizes: &Sizes| sizes.values().sum::<BigUint>(),
            group.order(),
        );
        let all: BigUint = fixed.iter().map(|(sizes, alike)| sum(sizes) * *alike).sum();
        assert!((&all % order).bits() == 0, "the classes are a whole number");
        let mut count = Count::new(sum(&fixed[0].0), all / order);
        let told = (fixed[0].0.iter()).filter(|own| self.puzzle.is_by_size() && own.1.bits() > 0);
        (count.by_size).extend(told.map(|(size, n)| (size - self.least, n.clone().into())));
        Ok(count)
    }

    /// `totals`, or the extreme from the army's size on if that is tried first.
    fn first_totals(&self, totals: &Totals) -> Totals {
        let most = self.rows.candidates.len().max(self.least);
        match self.extreme {
            None => totals.clone(),
            Some(goal) if goal.maximises() => totals.seeking(goal, self.least..=most),
            Some(goal) => totals.seeking(goal, 0..=self.least),
        }
    }

    fn sizes(&self, way: &Way, totals: &Totals, limits: Limits<'_>) -> Result<Sizes, Halt> {
        match way {
            Way::Lines(lines) => lines.count(totals.sizes(), limits),
            Way::Squares(squares) => {
                let first = squares.sweep(&self.first_totals(totals), Value::Ways, limits)?;
                if self.extreme.is_none() || first.keys().all(|&size| size == self.least) {
                    return Ok(first);
                }
                squares.sweep(totals, Value::Ways, limits)
            }
        }
    }
}
