//! Counting without listing, by the frontier (transfer-matrix) method.
//!
//! The squares are decided in some order. Two partial placements have the same completions if they
//! agree on the *frontier*: which of the squares that can still be controlled are so already, which of
//! the candidates to come are ruled out, and how many pieces are used. So only the frontiers are kept,
//! each with the number of ways to reach it. A frontier is dropped only if it breaks a rule, or if a
//! [bound](bounds) proves that its number of pieces cannot come right.
//!
//! A puzzle becomes [`Constraints`], those become [`orbits`] under one symmetry, which are put in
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

use num_bigint::BigUint;
use puzzle_board::{Kind, Symmetry};
use puzzle_watch::Watch;

use crate::base::threads;
use crate::model::answer::Count;
use crate::model::puzzle::Puzzle;
use crate::model::symmetry::Permutation;
use crate::model::troop::TroopId;
use crate::tables::constraints::Constraints;
use kernel::Value;
use lines::Lines;
use program::Aim;
pub(crate) use program::Extreme;
use squares::Squares;
pub(crate) use sweep::{Halt, Patience};
use sweep::{Limits, Sizes};

/// Work of so many milliseconds is not worth the search for a quicker way.
const QUICK: f64 = 3.0;
/// The terms of Burnside's lemma are shared among the threads, and not just the work within each, if
/// the first takes so many milliseconds at most.
const SIDE_BY_SIDE: f64 = 200.0;

/// A plan to count one puzzle.
pub(crate) struct Frontier<'a> {
    puzzle: &'a Puzzle,
    /// The puzzle with a troop for the type of which any number joins, if there is room for one.
    sized: Puzzle,
    constraints: Constraints,
    aim: Aim,
    /// The pieces of [`Aim::sized`] that are in the army already.
    least: usize,
    method: Method,
    /// The end at which the army's size may well be, so that each frontier needs only one size.
    extreme: Option<Extreme>,
    /// A lower bound on the binary logarithm of the count, or 0.
    least_bits: f64,
}

/// How the solutions that one symmetry fixes are counted.
enum Method {
    Squares(Squares),
    Lines(Lines),
}

impl<'a> Frontier<'a> {
    /// `None` if a piece of the army can be blocked, or if two sides grow together.
    pub(crate) fn new(puzzle: &'a Puzzle) -> Option<Self> {
        let mut plan = Self::plain(puzzle, true)?;
        if plan.puzzle.any().is_none() && plan.milliseconds() > QUICK {
            plan.look_at_the_ends();
        }
        Some(plan)
    }

    fn plain(puzzle: &'a Puzzle, may_use_lines: bool) -> Option<Self> {
        let grown = puzzle.any().and_then(|any| Some((any, puzzle.of_size(1)?)));
        let (any, sized) = grown.map_or_else(|| (None, puzzle.without_any()), |g| (Some(g.0), g.1));
        if !Constraints::accept(&sized) || puzzle.any().is_some() && puzzle.growing_sides() > 1 {
            return None;
        }
        let constraints = Constraints::new(&sized);
        let troops = sized.troops();
        let open = (troops.iter()).position(|troop| Some(troop.unit) == any.map(Kind::white));
        let least = troops.get(open.unwrap_or(0))?.count - usize::from(open.is_some());
        let pieces = troops
            .iter()
            .enumerate()
            .map(|(nth, troop)| match Some(nth) == open {
                true => {
                    (least > 0 || puzzle.is_by_size()).then(|| least..=sized.free_squares().count())
                }
                false => Some(troop.count..=troop.count),
            });
        let aim = Aim {
            pieces: pieces.collect(),
            misses: (!constraints.is_strict()).then(|| constraints.misses.clone()),
            sized: TroopId::new(open.unwrap_or(0)),
            extreme: None,
            up_to: Vec::new(),
        };

        let identity = Permutation::turning(sized.size(), Symmetry::Identity);
        let squares = || Squares::new(&constraints, identity, &aim);
        let lines = may_use_lines.then(|| Lines::new(&sized, &constraints, identity));
        let method = match lines.flatten() {
            None => Method::Squares(squares()),
            Some(lines) if lines.milliseconds() <= QUICK => Method::Lines(lines),
            Some(lines) => Some(squares())
                .filter(|squares| squares.fit(&aim))
                .filter(|squares| squares.milliseconds(&aim) < lines.milliseconds())
                .map_or(Method::Lines(lines), Method::Squares),
        };
        Some(Self {
            puzzle,
            sized,
            constraints,
            aim,
            least,
            method,
            extreme: None,
            least_bits: 0.0,
        })
    }

    /// Takes a quick look for a smaller cover, or a larger placement, than an army of one type makes.
    fn look_at_the_ends(&mut self) {
        let (Method::Squares(squares), [_]) = (&self.method, self.sized.troops()) else {
            return;
        };
        let (free, size) = (self.constraints.candidates.len(), self.least);
        let is_cover = !self.constraints.targets.is_empty();
        let extreme = if is_cover {
            Extreme::Fewest
        } else {
            Extreme::Most
        };
        let watch = Watch::new();
        let limits = self.limits(Patience::GLANCE, &watch);
        let limits = Limits {
            memory: usize::MAX,
            ..limits
        };
        let Ok(near) = squares.near_extreme(&self.aim.seeking(extreme, 0..=free), limits) else {
            return;
        };
        let bits_of_choices = |of: usize, chosen: usize| -> f64 {
            (0..chosen)
                .map(|n| ((of - n) as f64 / (n + 1) as f64).log2())
                .sum()
        };
        let is_free = self.aim.misses.is_none() && self.constraints.shades.is_empty();
        let can_grow = !self.sized.rules().peaceful && !self.sized.has_blocking();
        // Pieces can be added to such a cover, and taken from such a placement.
        match near.map(|pieces| pieces.len()) {
            Some(fewer) if is_cover && fewer < size => {
                if is_free && can_grow && size <= free {
                    self.least_bits = bits_of_choices(free - fewer, size - fewer);
                }
            }
            Some(more) if !is_cover && more > size => {
                if is_free {
                    self.least_bits = bits_of_choices(more, size);
                }
            }
            _ => self.extreme = Some(extreme),
        }
    }

    /// About how long the count takes on one thread. Bounds can make it far quicker, which only a
    /// [`trial`](Self::trial) shows. Infinite if the frontier is too wide for a key.
    pub(crate) fn milliseconds(&self) -> f64 {
        match &self.method {
            Method::Lines(lines) => lines.milliseconds(),
            Method::Squares(squares) if !squares.fit(&self.aim) => f64::INFINITY,
            Method::Squares(squares) => squares.milliseconds(&self.first_aim(&self.aim)),
        }
    }

    /// A better estimate, from the first so many `milliseconds` of the count. It does not depend on the
    /// threads or the memory. `None` if the watch stopped it.
    pub(crate) fn trial(&self, milliseconds: f64, watch: &Watch) -> Option<f64> {
        let Method::Squares(squares) = &self.method else {
            return Some(self.milliseconds());
        };
        let patience = Patience {
            trial: milliseconds,
            total: 0.0,
        };
        let muted = watch.muted();
        let limits = Limits {
            memory: usize::MAX,
            ..self.limits(patience, &muted)
        };
        match squares.sweep(&self.first_aim(&self.aim), Value::Ways, limits) {
            Ok(_) => Some(milliseconds),
            Err(Halt::Time(milliseconds)) => Some(milliseconds),
            Err(Halt::Memory(_)) => Some(f64::INFINITY),
            Err(Halt::Stopped) => None,
        }
    }

    /// Whether the solutions are known to be more than any search can count.
    pub(crate) fn is_beyond_search(&self) -> bool {
        self.least_bits > 46.0
    }

    pub(crate) fn count(&self, watch: &Watch) -> Result<Count, Halt> {
        if self.constraints.is_broken {
            return Ok(Count::default());
        }
        let group = self.puzzle.shared_symmetries(&self.sized);
        let terms = burnside::terms(&group, self.sized.size());
        let is_small = self.milliseconds() < SIDE_BY_SIDE && self.puzzle.memory() >= 500_000_000;
        let (limits, muted) = (self.limits(Patience::ENDLESS, watch), watch.muted());
        let fixed_by = |nth: usize| {
            if nth == 0 {
                return self.sizes(&self.method, &self.aim, limits);
            }
            if watch.is_stopped() {
                return Err(Halt::Stopped);
            }
            let limits = match is_small {
                true => Limits {
                    watch: &muted,
                    memory: limits.memory / 2,
                    ..limits
                },
                false => Limits {
                    task: "counting the symmetric solutions",
                    ..limits
                },
            };
            // Only the solutions are told by size.
            let mut aim = self.aim.clone();
            aim.pieces[aim.sized.index()].take_if(|_| self.least == 0);
            let (constraints, symmetry) = (&self.constraints, terms[nth].0);
            let lines = matches!(self.method, Method::Lines(_))
                .then(|| Lines::new(&self.sized, constraints, symmetry));
            let method = lines.flatten().map_or_else(
                || Method::Squares(Squares::new(constraints, symmetry, &aim)),
                Method::Lines,
            );
            self.sizes(&method, &aim, limits)
        };
        let fixed: Vec<Sizes> = match is_small {
            true => threads::map(terms.len(), fixed_by).into_iter().collect(),
            false => (0..terms.len()).map(fixed_by).collect::<Result<_, _>>(),
        }?;

        let sums = fixed.iter().map(|sizes| sizes.values().sum::<BigUint>());
        let all: BigUint = sums.zip(&terms).map(|(sum, (_, alike))| sum * *alike).sum();
        assert!(
            (&all % group.order()).bits() == 0,
            "the classes are a whole number"
        );
        let mut count = Count::new(fixed[0].values().sum::<BigUint>(), all / group.order());
        if self.puzzle.is_by_size() {
            let sizes = fixed[0]
                .iter()
                .filter(|(_, solutions)| solutions.bits() > 0);
            count.by_size = sizes
                .map(|(size, n)| (size - self.least, n.clone()))
                .map(|(size, ways)| (size, ways.into()))
                .collect();
        }
        Ok(count)
    }

    fn limits<'b>(&self, patience: Patience, watch: &'b Watch) -> Limits<'b> {
        Limits {
            memory: self.puzzle.memory(),
            patience,
            watch,
            task: "counting",
        }
    }

    /// `aim`, or the extreme from the army's size on if that is tried first.
    fn first_aim(&self, aim: &Aim) -> Aim {
        let most = self.constraints.candidates.len().max(self.least);
        match self.extreme {
            None => aim.clone(),
            Some(Extreme::Fewest) => aim.seeking(Extreme::Fewest, 0..=self.least),
            Some(Extreme::Most) => aim.seeking(Extreme::Most, self.least..=most),
        }
    }

    fn sizes(&self, method: &Method, aim: &Aim, limits: Limits<'_>) -> Result<Sizes, Halt> {
        match method {
            Method::Lines(lines) => lines.count(aim.sizes(), limits),
            Method::Squares(squares) => {
                let first = squares.sweep(&self.first_aim(aim), Value::Ways, limits)?;
                if self.extreme.is_none() || first.keys().all(|&size| size == self.least) {
                    return Ok(first);
                }
                squares.sweep(aim, Value::Ways, limits)
            }
        }
    }
}
