//! New puzzles with connected regions, one solution and a known grade.
//!
//! An attempt plants a solution and grows regions round its stars. It then climbs hills by moving one
//! square at a time into a neighbouring region: first until the solution is the only one, and then,
//! while it stays so, until the deductions have the grade. A move never takes a star, so the planted
//! solution stays one.

mod draft;

use std::cmp::Ordering;
use std::collections::HashSet;
use std::ops::ControlFlow;

use puzzle_board::{Size, Square, Symmetry};
use puzzle_text::Difficulty;
use puzzle_watch::Watch;
use rayon::prelude::*;

use self::draft::{Draft, Random};
use crate::explain::{HARD_TRIALS, grade};
use crate::puzzle::{Puzzle, PuzzleError};
use crate::questions::Stopped;
use crate::reason::{Board, Deduction, Notes, Rung, with_width};
use crate::search::Search;

/// The attempts at one puzzle, and the moves of each for every square of the board.
const ATTEMPTS: usize = 1000;
const MOVES: usize = 6;
/// So many repeats in a row end a batch: the board has few other puzzles to give.
const MOST_REPEATS: usize = 200;
/// A draft whose search takes more forks than this is taken to have several solutions.
const FORKS: usize = 2000;

/// What new puzzles should be like.
///
/// ```
/// use star_battle::{Difficulty, Generator, Size, Watch};
///
/// let generator = Generator::new(Size::new(7, 7)?, 1, Difficulty::Medium)?;
/// for invention in generator.batch(3, 64, &Watch::new()) {
///     assert_eq!(invention?.puzzle.count(&Watch::new())?.solutions, 1);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generator {
    size: Size,
    stars: usize,
    difficulty: Difficulty,
}

/// A puzzle with exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Invention {
    /// Its regions are connected, and only an easy one has a region of one square.
    pub puzzle: Puzzle,
    /// The stars, by files.
    pub solution: Vec<Square>,
    /// The grade of its [explanation](Puzzle::explain).
    pub difficulty: Difficulty,
}

/// Why no further puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The size and the stars make no puzzle.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    /// Two lines side by side hold a star for every two files at most.
    #[error(
        "the stars of two ranks need {0} files to keep apart, so the board must be at least {0}x{0}"
    )]
    TooSmall(usize),
    /// No attempt had the grade. That is no proof that none could.
    #[error("found no {0} puzzle in {ATTEMPTS} attempts; try another difficulty or board")]
    NotFound(Difficulty),
    /// The same puzzles kept coming, turned or mirrored at most.
    #[error("found no more than {0} that differ; ask for fewer, or use a larger board")]
    Repeats(usize),
    /// The watch stopped the work.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// How a draft compares with what a climb seeks.
enum Judged {
    Right,
    /// How far off it is, and the squares that are best moved.
    Off(usize, Vec<Square>),
    Useless,
}

impl Generator {
    /// Puzzles of a size and a grade, with so many stars in each region.
    pub fn new(size: Size, stars: usize, difficulty: Difficulty) -> Result<Self, GenerateError> {
        Puzzle::validate(size, stars)?;
        match size.ranks() < 4 * stars {
            true => Err(GenerateError::TooSmall(4 * stars)),
            false => Ok(Self {
                size,
                stars,
                difficulty,
            }),
        }
    }

    /// Makes `size` puzzles, no two of which are turned or mirrored copies. An error is the last item.
    ///
    /// A seed gives the same puzzles on every machine and any number of threads, and a larger batch
    /// begins with the smaller.
    pub fn batch(
        &self,
        size: usize,
        seed: u64,
        watch: &Watch,
    ) -> impl Iterator<Item = Result<Invention, GenerateError>> {
        let (mut ready, mut streams, mut made, mut seen) =
            (Vec::new().into_iter(), 0, 0, HashSet::new());
        let mut next = move |made: usize| {
            watch.report("inventing", made as u64, Some(size as u64));
            for _ in 0..MOST_REPEATS {
                if ready.len() == 0 {
                    // Few at first, so that a request that cannot be met fails soon.
                    let threads = rayon::current_num_threads();
                    let more = (4 * streams).clamp(threads, 16 * threads).min(size - made);
                    let invent = |stream| self.invent(Random::new(seed, stream), watch);
                    let all = (streams..streams + more)
                        .into_par_iter()
                        .with_max_len(1)
                        .map(invent);
                    (ready, streams) = (all.collect::<Vec<_>>().into_iter(), streams + more);
                }
                let invention: Invention = ready.next().expect("at least one was made")?;
                if !seen.contains(invention.puzzle.regions()) {
                    seen.extend(Symmetry::ALL.map(|it| invention.puzzle.regions().mapped(it)));
                    return Ok(invention);
                }
            }
            Err(GenerateError::Repeats(made))
        };
        std::iter::from_fn(move || {
            let item = (made < size).then(|| next(made))?;
            made = if item.is_ok() { made + 1 } else { size };
            Some(item)
        })
    }

    fn invent(&self, mut random: Random, watch: &Watch) -> Result<Invention, GenerateError> {
        for _ in 0..ATTEMPTS {
            if let Some(puzzle) = self.attempt(&mut random, watch)? {
                let solved = puzzle.solve(watch)?.filter(|it| it.is_unique());
                let solution = solved.expect("deductions have solved it").stars;
                return Ok(Invention {
                    puzzle,
                    solution,
                    difficulty: self.difficulty,
                });
            }
        }
        Err(GenerateError::NotFound(self.difficulty))
    }

    fn attempt(&self, random: &mut Random, watch: &Watch) -> Result<Option<Puzzle>, Stopped> {
        let least = if self.difficulty == Difficulty::Easy {
            1
        } else {
            2
        };
        let mut draft = Draft::new(self.size, self.stars, least, random, watch)?;
        with_width!(self.size, W => for judge in [Self::by_solutions::<W>, Self::by_grade::<W>] {
            let climbed = draft.map(|it| self.climb(it, random, |puzzle| judge(self, puzzle, watch)));
            draft = climbed.transpose()?.flatten();
        });
        Ok(draft.as_ref().map(Draft::puzzle))
    }

    /// Moves squares until `judge` is content. A longer border counts against a move too.
    fn climb(
        &self,
        mut next: Draft,
        random: &mut Random,
        judge: impl Fn(&Puzzle) -> Result<Judged, Stopped>,
    ) -> Result<Option<Draft>, Stopped> {
        let mut best: Option<(Draft, usize, Vec<Square>)> = None;
        for _ in 0..MOVES * self.size.squares().count() {
            match judge(&next.puzzle())? {
                Judged::Right => return Ok(Some(next)),
                Judged::Off(distance, squares) => {
                    let cost = distance + next.border();
                    if best
                        .as_ref()
                        .is_none_or(|it| cost <= it.1 + random.below(3))
                    {
                        best = Some((next, cost, squares));
                    }
                }
                Judged::Useless => {}
            }
            let Some(moved) = best
                .as_ref()
                .and_then(|(draft, _, squares)| draft.moved(squares, random))
            else {
                break;
            };
            next = moved;
        }
        Ok(None)
    }

    /// A draft is nearer to one solution, the fewer squares the easiest deductions leave open.
    fn by_solutions<const W: usize>(
        &self,
        puzzle: &Puzzle,
        watch: &Watch,
    ) -> Result<Judged, Stopped> {
        let board = Board::<W>::new(puzzle);
        let mut notes = Notes::new(&board);
        notes.reason(Rung::Unit, watch, |_| true)?;
        Ok(match notes.is_solved() {
            true => Judged::Right,
            false => Judged::Off(notes.open.len(), board.named(notes.open)),
        })
    }

    /// A draft that is too easy is nearer to its grade, the more effort it takes.
    fn by_grade<const W: usize>(&self, puzzle: &Puzzle, watch: &Watch) -> Result<Judged, Stopped> {
        let mut search = Search::new(puzzle);
        let _ = search.advance(FORKS, watch);
        if self.difficulty > Difficulty::Easy
            && search.advance(FORKS, watch) != ControlFlow::Break(None)
        {
            return Ok(Judged::Useless);
        }
        let board = Board::<W>::new(puzzle);
        let (start, mut notes) = (Notes::new(&board), Notes::new(&board));
        let trials = |log: &[Deduction]| log.iter().filter(|it| it.rung() == Rung::Trial).count();
        let log = match self.difficulty {
            Difficulty::Fiendish => notes.reason(Rung::Trial, watch, |_| true),
            Difficulty::Hard => notes.reason(Rung::Trial, watch, |log| trials(log) <= HARD_TRIALS),
            _ => notes.reason(Rung::Counting, watch, |_| true),
        }?;
        if !notes.is_solved() {
            return Ok(Judged::Useless);
        }
        let effort: usize = log.iter().map(Deduction::effort).sum();
        // Pruning takes time, and can only lower a grade.
        let proof = if grade(&log) < self.difficulty {
            log
        } else {
            start.pruned(log, watch)?
        };
        Ok(match grade(&proof).cmp(&self.difficulty) {
            Ordering::Less => Judged::Off(usize::from(u16::MAX).saturating_sub(effort), Vec::new()),
            Ordering::Equal => Judged::Right,
            Ordering::Greater => Judged::Useless,
        })
    }
}
