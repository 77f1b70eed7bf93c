//! The questions of a [`Puzzle`]. Each only asks the general problem, and converts its answer.

pub(crate) mod answer;
pub(crate) mod hint;
pub(crate) mod tally;

use std::ops::ControlFlow;

use puzzle_board::{Kind, Position, Unit};
use puzzle_watch::Watch;

use crate::engines::local_search::Chance;
use crate::model::answer as general;
use crate::model::problem::PuzzleError;
use crate::model::puzzle::Puzzle;
use crate::questions::optimum::OptimumError;
use crate::run::shard::Shard;
use answer::{Census, Count, Find, Optimum, Stats, Stopped, position};

impl Puzzle {
    /// One solution, always the same one, or `None` when a finished search proves there is none.
    pub fn solve(&self, watch: &Watch) -> Result<Option<Position>, Stopped> {
        let solution = self.problem().solve(watch).map_err(Stopped::of)?;
        Ok(solution.as_ref().map(position))
    }

    /// Looks for a solution by chance. The same `seed` gives the same one.
    ///
    /// It cannot tell that there is none, so it goes on until it finds one or `watch` stops it.
    /// Then [`Stopped::best`] is the position that controlled most among those that kept the rules,
    /// and [`Stopped::lower_bound`] is how many squares it controls.
    ///
    /// ```
    /// use piece_cover::{Chance, Puzzle, Rules, Size, Watch};
    ///
    /// let puzzle = Puzzle::cover(Size::new(15, 15)?, "36N".parse()?, Rules::default())?;
    /// let find = puzzle.solve_by_chance(Chance::Evolve, 1, &Watch::new())?;
    /// assert!(puzzle.is_solution(&find.position));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_by_chance(
        &self,
        chance: Chance,
        seed: u64,
        watch: &Watch,
    ) -> Result<Find, Stopped> {
        let find = self.problem().solve_by_chance(chance, seed, watch);
        let find = find.map_err(Stopped::of)?;
        Ok(Find {
            position: position(&find.placement),
            tries: find.tries,
        })
    }

    /// The number of solutions and of their classes.
    pub fn count(&self, watch: &Watch) -> Result<Count, Stopped> {
        Count::checked(&self.problem().count(watch).map_err(Stopped::of)?)
    }

    /// Shows `visit` every solution, class by class, until it breaks. The order is always the same,
    /// and memory does not grow with their number.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use piece_cover::{Puzzle, Watch};
    ///
    /// let mut all = Vec::new();
    /// Puzzle::new("4Q+N".parse()?)?.solutions(&Watch::new(), |position| {
    ///     all.push(position.clone());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(all.len(), 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solutions(
        &self,
        watch: &Watch,
        visit: impl FnMut(&Position) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        self.solutions_in(Shard::WHOLE, watch, visit)
    }

    /// As [`solutions`](Self::solutions), with one solution of each class.
    pub fn classes(
        &self,
        watch: &Watch,
        visit: impl FnMut(&Position) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        self.classes_in(Shard::WHOLE, watch, visit)
    }

    /// The [`solutions`](Self::solutions) that fall to `shard`.
    pub fn solutions_in(
        &self,
        shard: Shard,
        watch: &Watch,
        mut visit: impl FnMut(&Position) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        (self
            .problem()
            .solutions_in(shard, watch, |found| visit(&position(found))))
        .map_err(Stopped::of)
    }

    /// The [`classes`](Self::classes) that fall to `shard`.
    pub fn classes_in(
        &self,
        shard: Shard,
        watch: &Watch,
        mut visit: impl FnMut(&Position) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        (self
            .problem()
            .classes_in(shard, watch, |found| visit(&position(found))))
        .map_err(Stopped::of)
    }

    /// The most squares that the army can control under the rules. `None` if no placement obeys them.
    ///
    /// ```
    /// use piece_cover::{Puzzle, Watch};
    ///
    /// let watch = Watch::new();
    /// let best = Puzzle::new("4Q".parse()?)?.best(&watch)?.unwrap();
    /// assert_eq!((best.value, best.puzzle.count(&watch)?.solutions), (62, 64));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn best(&self, watch: &Watch) -> Result<Option<Optimum>, Stopped> {
        optimum(self.problem().best(watch).map_err(OptimumError::from))
    }

    /// The fewest pieces of `kind` that, added to the army, solve the puzzle. `None` if no number
    /// does.
    ///
    /// ```
    /// use piece_cover::{Army, Kind, Puzzle, Watch};
    ///
    /// let watch = Watch::new();
    /// let fewest = Puzzle::new(Army::new())?.fewest(Kind::Knight, &watch)?.unwrap();
    /// assert_eq!((fewest.value, fewest.puzzle.count(&watch)?.solutions), (12, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn fewest(&self, kind: Kind, watch: &Watch) -> Result<Option<Optimum>, Stopped> {
        optimum(self.problem().fewest(kind, watch))
    }

    /// The most pieces of `kind` that can be added to the army in a solution. `None` if no number,
    /// not even none, has one.
    pub fn most(&self, kind: Kind, watch: &Watch) -> Result<Option<Optimum>, Stopped> {
        optimum(self.problem().most(kind, watch))
    }

    /// The statistics. They take a look at each of the [`placements`](Self::placements).
    pub fn stats(&self, watch: &Watch) -> Result<Stats, Stopped> {
        let stats = self.problem().stats(watch).map_err(Stopped::of)?;
        let by_kind = |(unit, heat): (Unit, _)| Some((unit.piece_type.kind()?, heat));
        Ok(Stats {
            count: Count::checked(&stats.count)?,
            placements: stats.placements,
            histogram: stats.histogram,
            class_sizes: stats.class_sizes,
            heatmap: stats.heatmap.into_iter().filter_map(by_kind).collect(),
        })
    }

    /// Tries every army of `size` pieces in place of this puzzle's own.
    ///
    /// ```
    /// use piece_cover::{Army, Puzzle, Watch};
    ///
    /// let census = Puzzle::new(Army::new())?.armies(5, &Watch::new())?;
    /// assert_eq!((census.armies.len(), census.untried), (11, 0));
    /// assert_eq!(census.armies[0].1.solutions, 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn armies(&self, size: usize, watch: &Watch) -> Result<Census, PuzzleError> {
        let census = self.problem().armies(size, watch)?;
        let fitting = |(army, count): &(_, _)| Some((*army, Count::checked(count).ok()?));
        let armies = Vec::from_iter(census.armies.iter().filter_map(fitting));
        let untried = census.untried + (census.armies.len() - armies.len()) as u64;
        Ok(Census { armies, untried })
    }

    /// The puzzle in DIMACS CNF, for a SAT solver. It has one model for each solution.
    ///
    /// A comment such as `c piece 2 Qa1` says that variable 2 is true when a queen stands on a1.
    ///
    /// ```
    /// let cnf = piece_cover::Puzzle::new("4Q".parse()?)?.to_cnf();
    /// assert!(cnf.contains("\nc piece 2 Qa1\n") && cnf.contains("\np cnf "));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_cnf(&self) -> String {
        self.problem().to_cnf()
    }

    /// The puzzle in CPLEX LP format, for an integer programming solver. It has one feasible point
    /// for each solution, and nothing to minimise.
    ///
    /// The variable `Qa1` is 1 when a queen stands on a1.
    pub fn to_lp(&self) -> String {
        self.problem().to_lp()
    }
}

fn optimum(
    found: Result<Option<general::Optimum>, OptimumError>,
) -> Result<Option<Optimum>, Stopped> {
    match found {
        Ok(optimum) => Ok(optimum.map(Optimum::of)),
        Err(OptimumError::Stopped(stopped)) => Err(Stopped::of(stopped)),
        Err(fault) => unreachable!("any chess piece may join a puzzle: {fault}"),
    }
}
