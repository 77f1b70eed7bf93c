//! New covering puzzles with one solution and a known grade.
//!
//! An attempt [drafts](draft) a solved position, lifts every [clue](clues) that is not needed, and
//! [grades](grade) what is left. Attempts are repeated until one has the grade that was asked for,
//! and the exact search then counts its solutions afresh.

mod argue;
mod clues;
mod deduce;
mod draft;
mod explain;
mod grade;
mod narrate;
mod notes;
mod proof;
mod shares;
mod step;
#[cfg(test)]
mod tests;

use std::collections::{HashSet, VecDeque};
use std::ops::RangeInclusive;

use puzzle_board::{Kind, Position, Symmetry, with_words};
use puzzle_text::Difficulty;
use puzzle_watch::Watch;

pub use self::explain::{ExplainError, Explanation};
use self::notes::{Cast, Notes};
pub use self::step::{Conclusion, Reason, Share, Step};
use crate::base::random::Random;
use crate::base::threads;
use crate::model::answer::Stopped;
use crate::model::army::Army;
use crate::model::obstacle::Obstacle;
use crate::model::puzzle::Puzzle;
use crate::model::puzzle::PuzzleError;
use crate::model::rules::Rules;

/// So many repeats in a row end a batch: the board has few other puzzles to give.
const MOST_REPEATS: usize = 200;

/// What new puzzles should be like.
///
/// ```
/// use piece_cover::{Difficulty, Generator, Size, Watch};
///
/// let generator = Generator::new(Difficulty::Medium).board(Size::new(6, 6)?);
/// let watch = Watch::new();
/// for invention in generator.batch(3, 64, &watch) {
///     assert_eq!(invention?.puzzle.count(&watch)?.solutions, 1);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Generator {
    difficulty: Difficulty,
    given: Position,
    army: Option<Army>,
    rules: Rules,
    symmetric: bool,
}

/// A puzzle with exactly one solution, none of whose given pieces could go back into the army
/// without allowing another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Invention {
    /// The walls, the given pieces, the army and the rules.
    pub puzzle: Puzzle,
    /// The solution, given pieces included.
    pub solution: Position,
    /// The grade of its [explanation](Puzzle::explain).
    pub difficulty: Difficulty,
}

/// Why no further puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The army and the board make no puzzle.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    /// The pieces or the board are none of chess.
    #[error("new puzzles have only the six chess pieces, on a flat board of at most 32x32")]
    Unorthodox,
    /// No position obeys the rules.
    #[error("no puzzle can have a solution: {0}; change the pieces or the rules")]
    Obstacle(Obstacle),
    /// One piece is placed without any trial, and none is no puzzle.
    #[error("a puzzle graded {0} needs more pieces to place; use a larger army, such as 2Q+2N")]
    TooFewPieces(Difficulty),
    /// No attempt had the grade. That is no proof that none could.
    #[error(
        "found no {difficulty} puzzle in {attempts} attempts; \
         try another difficulty, army or board"
    )]
    NotFound {
        /// The grade that was asked for.
        difficulty: Difficulty,
        /// The attempts that were made.
        attempts: usize,
    },
    /// The same puzzles kept coming, turned or mirrored at most.
    #[error("found no more than {0} that differ; ask for fewer, or use a larger board or army")]
    Repeats(usize),
    /// The watch stopped the work.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl Generator {
    /// Puzzles on the chessboard under the plain rules, each with pieces drawn by lot.
    pub fn new(difficulty: Difficulty) -> Self {
        Self {
            difficulty,
            given: Position::default(),
            army: None,
            rules: Rules::default(),
            symmetric: false,
        }
    }

    /// Sets the [`Size`](crate::Size), or a [`Board`](crate::Board) or [`Position`] whose walls and
    /// pieces every puzzle keeps. More of both may be added.
    pub fn board(self, given: impl Into<Position>) -> Self {
        Self {
            given: given.into(),
            ..self
        }
    }

    /// Sets the pieces that a solution adds to the board. A puzzle gives those it needs as clues, and
    /// has the rest as its army.
    pub fn army(self, army: Army) -> Self {
        Self {
            army: Some(army),
            ..self
        }
    }

    /// Sets the rules.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Sets whether the walls on the left mirror those on the right. A seed then gives other puzzles.
    pub fn symmetric(self, symmetric: bool) -> Self {
        Self { symmetric, ..self }
    }

    /// Makes `size` puzzles, no two of which are turned or mirrored copies. An error is the last item.
    ///
    /// A seed gives the same puzzles on every machine and any number of threads, and a larger batch
    /// begins with the smaller.
    pub fn batch<'a>(
        &'a self,
        size: usize,
        seed: u64,
        watch: &'a Watch,
    ) -> impl Iterator<Item = Result<Invention, GenerateError>> {
        let mut batch = Batch {
            generator: self,
            seed,
            watch,
            size,
            ready: self.validate().err().map(Err).into_iter().collect(),
            streams: 0,
            made: 0,
            seen: HashSet::new(),
        };
        std::iter::from_fn(move || {
            let next = (batch.made < size).then(|| batch.next())?;
            batch.made = if next.is_ok() { batch.made + 1 } else { size };
            Some(next)
        })
    }

    /// Refuses a request that no attempt could meet, as the first item of a batch would.
    pub fn validate(&self) -> Result<(), GenerateError> {
        let army = (self.army.clone())
            .unwrap_or_else(|| draft::required(self.rules).with(1, Kind::Knight));
        if !army.is_orthodox() || !self.given.is_orthodox() || !self.given.size().is_compact() {
            return Err(GenerateError::Unorthodox);
        }
        if let Some(obstacle) = Puzzle::cover(self.given.clone(), army, self.rules)?.obstacle() {
            return Err(GenerateError::Obstacle(obstacle));
        }
        if (self.army.as_ref()).is_some_and(|army| army.len() <= (self.difficulty as usize).min(1))
        {
            return Err(GenerateError::TooFewPieces(self.difficulty));
        }
        Ok(())
    }

    /// The first good attempt of one stream of chance.
    fn invent(&self, mut random: Random, watch: &Watch) -> Result<Invention, GenerateError> {
        let area = self.given.board().squares().count();
        // An attempt's cost grows about as the square of the area.
        let attempts = (40_960_000 / area.pow(2)).clamp(100, 10_000);
        for attempt in 0..attempts {
            if watch.is_stopped() {
                return Err(Stopped::default().into());
            }
            let aim = self.aim(area, 100 * attempt / attempts, &mut random);
            let size = self.given.size();
            let found = with_words!(size, W => self.attempt::<W>(&aim, &mut random, watch))?;
            if let Some(invention) = found {
                let solutions = invention.puzzle.count(&watch.muted())?.solutions;
                assert_eq!(solutions, 1, "the reasoning went wrong in {invention:?}");
                return Ok(invention);
            }
        }
        Err(GenerateError::NotFound {
            difficulty: self.difficulty,
            attempts,
        })
    }

    /// The look of a good puzzle. It loosens as the hundredths of the attempts that are `spent` rise.
    fn aim(&self, area: usize, spent: usize, random: &mut Random) -> Aim {
        let spread = (area / 5).clamp(13, 40) + spent / 2;
        let (least, most) = match self.difficulty {
            Difficulty::Easy => (3, 4),
            Difficulty::Medium => (3, 5),
            Difficulty::Hard => (4, 6),
            Difficulty::Fiendish => (5, 8),
        };
        let pieces = self.army.as_ref().map_or(usize::MAX, |army| army.len());
        let least = usize::saturating_sub(least, spent / 4).max(2).min(pieces);
        Aim {
            walls: (random.below(spread) + random.below(spread)).min(70),
            to_place: least..=(most + spent) * area.max(64) / 64,
        }
    }

    fn attempt<const W: usize>(
        &self,
        aim: &Aim,
        random: &mut Random,
        watch: &Watch,
    ) -> Result<Option<Invention>, Stopped> {
        let Some(solution) = draft::solved_position::<W>(self, aim.walls, random, watch) else {
            return Ok(None);
        };
        let cast = Cast::<W>::orthodox(&solution, self.rules);
        let Some((given, army)) = clues::fewest(self, aim, &cast, &solution, random, watch) else {
            return Ok(None);
        };
        let (difficulty, rules) = (self.difficulty, self.rules);
        let fits = grade::is_typical(&Notes::new(&cast, &given, &army), difficulty, watch)?;
        Ok(fits.then(|| Invention {
            puzzle: Puzzle::cover(given, army, rules).expect("the army was lifted from the board"),
            solution,
            difficulty,
        }))
    }
}

/// What one attempt aims for, beside its grade.
struct Aim {
    /// The walls to scatter, in hundredths of the board.
    walls: usize,
    /// How many pieces may be left to place.
    to_place: RangeInclusive<usize>,
}

/// A batch in the making. Each stream of chance gives one puzzle, and the streams are read in order.
struct Batch<'a> {
    generator: &'a Generator,
    seed: u64,
    watch: &'a Watch,
    size: usize,
    ready: VecDeque<Result<Invention, GenerateError>>,
    streams: usize,
    made: usize,
    /// Every image of the given position of each puzzle so far.
    seen: HashSet<Position>,
}

impl Batch<'_> {
    fn next(&mut self) -> Result<Invention, GenerateError> {
        let (made, size) = (self.made as u64, self.size as u64);
        self.watch.report("inventing", made, Some(size));
        for _ in 0..MOST_REPEATS {
            if self.ready.is_empty() {
                self.refill();
            }
            let invention = self
                .ready
                .pop_front()
                .expect("a refill adds at least one")?;
            let given = invention.puzzle.given();
            if !self.seen.contains(given) {
                self.seen
                    .extend(Symmetry::ALL.map(|symmetry| given.mapped(symmetry)));
                return Ok(invention);
            }
        }
        Err(GenerateError::Repeats(self.made))
    }

    /// Runs few streams at first, so that a request that cannot be met fails soon.
    fn refill(&mut self) {
        let threads = rayon::current_num_threads();
        let more = (4 * self.streams)
            .clamp(threads, 32 * threads)
            .min(self.size - self.made);
        let random = |nth| Random::new(self.seed, (self.streams + nth) as u64);
        let invent = |nth| self.generator.invent(random(nth), self.watch);
        self.ready = threads::map(more, invent).into();
        self.streams += more;
    }
}
