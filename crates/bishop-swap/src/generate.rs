//! New puzzles: small boards with walls, on which the colours need many moves to change places.
//!
//! This is hill climbing with random restarts. An *attempt* starts from a random board and changes
//! one thing at a time, keeping each change that does not shorten the solution. Every length is
//! proved by the exact search. Each attempt has its own random stream, and attempts are judged in
//! order, so the number of threads changes nothing.

use std::cmp::Reverse;
use std::collections::{HashSet, VecDeque};

use puzzle_board::{Board, Colour, Kind, Piece, Position, Size};
use puzzle_text::Difficulty;
use puzzle_watch::Watch;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use crate::part::distances;
use crate::rule::is_peaceful;
use crate::{Memory, Move, Puzzle, Rules, Turning};

/// The changes that an attempt tries.
const STEPS_PER_ATTEMPT: usize = 400;

/// The generator gives up after so many fruitless attempts, divided by the board's squares.
const ATTEMPTS_TIMES_SQUARES: usize = 4000;

/// A board whose search needs more memory than this is too hard for people, and is skipped.
const MEMORY: Memory = Memory::megabytes(1);

/// The fewest moves of a new puzzle of each grade. A grade ends where the next begins.
const LEAST_MOVES: [usize; 4] = [8, 16, 28, 40];

/// A new puzzle and its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Invention {
    /// The puzzle. Its colours change places.
    pub puzzle: Puzzle,
    /// One of its shortest solutions.
    pub solution: Vec<Move>,
}

impl Invention {
    /// Its grade: easy below 16 moves, medium below 28, hard below 40, and then fiendish.
    pub fn difficulty(&self) -> Difficulty {
        let reached = LEAST_MOVES.partition_point(|&least| least <= self.solution.len());
        Difficulty::ALL[reached.saturating_sub(1)]
    }
}

/// Why there is no new puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// Pawns cannot be exchanged.
    #[error("pawns cannot change sides; use bishops, knights, rooks, queens or kings")]
    Pawns,
    /// Nor can fairy pieces.
    #[error("'{0}' is a fairy piece; use bishops, knights, rooks, queens or kings")]
    Fairy(Kind),
    /// The board has no room for two pieces, a wall and a move.
    #[error("a {0} board is too small for a puzzle with walls; give at least four squares")]
    TooSmall(Size),
    /// A side is longer than [`Size::COMPACT`].
    #[error("the board of an exchange is at most 32x32, not {0}")]
    TooLarge(Size),
    /// Many attempts in a row found nothing new. That does not prove that there is nothing.
    #[error(
        "no new puzzle that long was found ({}); ask for fewer moves or puzzles, or give a larger board",
        best_tried(*longest)
    )]
    NotFound {
        /// The most moves that any puzzle of those attempts needed, or 0 if none was solved.
        longest: usize,
    },
    /// The [`Watch`] was stopped.
    #[error("the search was stopped before it finished")]
    Stopped,
    /// The most moves are fewer than the fewest.
    #[error("no solution has at least {0} moves and at most {1}; widen the range")]
    NoLength(usize, usize),
    /// The pieces of each colour are none, or too many for the board.
    #[error(
        "this board takes from 1 to {most} pieces of each colour; ask for so many, or change the board"
    )]
    PerSide {
        /// The most that leave room for a wall and a move.
        most: usize,
    },
}

fn best_tried(longest: usize) -> String {
    match longest {
        0 => "none of those tried was solved".to_owned(),
        _ => format!("the longest tried took {longest} moves"),
    }
}

/// What new puzzles should be like.
///
/// No piece starts attacked unless the rules allow attacks, and each puzzle has a wall.
///
/// ```
/// use bishop_swap::{Generator, Kind, Rules, Watch};
///
/// let generator = Generator::new("4x5".parse()?, Kind::Bishop, Rules::default(), 16)?;
/// for invention in generator.batch(2, 7, &Watch::new()) {
///     let new = invention?;
///     assert!(new.solution.len() >= 16 && new.puzzle.check(&new.solution).solves());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Generator {
    size: Size,
    kind: Kind,
    rules: Rules,
    min_moves: usize,
    max_moves: usize,
    /// The pieces of each colour, unless that is left to chance.
    per_side: Option<usize>,
}

impl Generator {
    /// Puzzles of this size, with pieces of one kind, whose shortest solution has at least
    /// `min_moves` moves.
    pub fn new(
        size: Size,
        kind: Kind,
        rules: Rules,
        min_moves: usize,
    ) -> Result<Self, GenerateError> {
        if kind == Kind::Pawn {
            return Err(GenerateError::Pawns);
        } else if kind.is_fairy() {
            return Err(GenerateError::Fairy(kind));
        } else if !size.is_compact() {
            return Err(GenerateError::TooLarge(size));
        } else if size.area() < 4 {
            return Err(GenerateError::TooSmall(size));
        }
        Ok(Self {
            size,
            kind,
            rules,
            min_moves,
            max_moves: usize::MAX,
            per_side: None,
        })
    }

    /// Puzzles of one [grade](Invention::difficulty), and of at least 8 moves.
    pub fn graded(
        size: Size,
        kind: Kind,
        rules: Rules,
        grade: Difficulty,
    ) -> Result<Self, GenerateError> {
        let next = LEAST_MOVES.get(grade as usize + 1);
        Self::new(size, kind, rules, LEAST_MOVES[grade as usize])?
            .max_moves(next.map_or(usize::MAX, |least| least - 1))
    }

    /// Keeps to puzzles whose shortest solution has at most so many moves.
    pub fn max_moves(self, max_moves: usize) -> Result<Self, GenerateError> {
        match self.min_moves.max(1) {
            least if least > max_moves => Err(GenerateError::NoLength(least, max_moves)),
            _ => Ok(Self { max_moves, ..self }),
        }
    }

    /// Gives each colour so many pieces. Otherwise it has as many as the search happens on: mostly two.
    pub fn per_side(self, pieces: usize) -> Result<Self, GenerateError> {
        // A wall and a move need a square each.
        let most = (self.size.squares().count() - 2) / 2;
        if !(1..=most).contains(&pieces) {
            return Err(GenerateError::PerSide { most });
        }
        let per_side = Some(pieces);
        Ok(Self { per_side, ..self })
    }

    /// Makes `size` puzzles that differ even when turned, mirrored or given the other colours. An
    /// error is the last item.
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
            attempt: 0,
            seen: HashSet::new(),
        };
        (0..size).scan(false, move |failed, _| {
            let next = (!*failed).then(|| batch.next(watch))?;
            *failed = next.is_err();
            Some(next)
        })
    }
}

/// A batch in the making.
struct Batch<'a> {
    generator: &'a Generator,
    seed: u64,
    /// The number of the first attempt that has not been judged.
    attempt: u64,
    /// The [`canonical_form`] of each puzzle so far.
    seen: HashSet<String>,
}

impl Batch<'_> {
    fn next(&mut self, watch: &Watch) -> Result<Invention, GenerateError> {
        let (generator, muted) = (*self.generator, watch.muted());
        let (mut longest, mut ready) = (0, VecDeque::new());
        for tried in 0..ATTEMPTS_TIMES_SQUARES.div_ceil(generator.size.squares().count()) {
            if ready.is_empty() {
                // Most puzzles come from the first attempt, and other threads would only waste work.
                let at_once = rayon::current_num_threads().min(tried + 1);
                let hill_climb = |ahead| {
                    let rng = attempt_rng(self.seed, self.attempt + ahead as u64);
                    generator.hill_climb(rng, &muted)
                };
                ready = (0..at_once).into_par_iter().map(hill_climb).collect();
            }
            if watch.is_stopped() {
                return Err(GenerateError::Stopped);
            }
            self.attempt += 1;
            watch.report("trying boards", self.attempt, None);
            if let Some(Some(found)) = ready.pop_front() {
                longest = longest.max(found.solution.len());
                if found.solution.len() >= generator.min_moves
                    && self.seen.insert(canonical_form(&found.puzzle))
                {
                    return Ok(found);
                }
            }
        }
        Err(GenerateError::NotFound { longest })
    }
}

fn attempt_rng(seed: u64, attempt: u64) -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(Pcg64Mcg::seed_from_u64(seed).next_u64() ^ attempt)
}

/// A text that is equal for the symmetric images of a puzzle, and for puzzles that differ only on
/// squares that no piece can reach.
fn canonical_form(puzzle: &Puzzle) -> String {
    let (start, size) = (puzzle.start(), puzzle.start().size());
    let (_, Piece { kind, .. }) = start.pieces().next().expect("a puzzle has a piece");
    let reach = distances(start.board(), kind, start.pieces().map(|(at, _)| at));
    let board = Board::new(size).with_walls(size.squares().filter(|s| !reach.contains_key(s)));
    let core = crate::goal::within(start, &board.expect("the walls are on the board"));
    let images = Turning::all().map(|turning| turning.position(&core).grid());
    images.min().expect("there are sixteen turnings")
}

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Empty,
    Wall,
    Piece(Colour),
}

impl Generator {
    /// One attempt. It gives the longest puzzle that it met, and ends early at `min_moves`.
    fn hill_climb(self, mut rng: Pcg64Mcg, watch: &Watch) -> Option<Invention> {
        let mut below = |bound: usize| (rng.next_u64() % bound as u64) as usize;
        let mut cells = Vec::new();
        let mut best: Option<Invention> = None;
        let length = |found: &Option<Invention>| found.as_ref().map_or(0, |f| f.solution.len());
        // The number of pieces is climbed to first, and then the length.
        let misfit = |found: &Option<Invention>| {
            let pieces = found
                .as_ref()
                .map_or(0, |f| f.puzzle.start().pieces().len() / 2);
            self.per_side.map_or(0, |wanted| pieces.abs_diff(wanted))
        };
        let score =
            |found: &Option<Invention>| (found.is_some(), Reverse(misfit(found)), length(found));
        for _ in 0..STEPS_PER_ATTEMPT {
            if score(&best) >= (true, Reverse(0), self.min_moves.max(1)) || watch.is_stopped() {
                break;
            }
            let changed = match best {
                None => random_board(self.size.squares().count(), &mut below),
                Some(_) => mutate(cells.clone(), &mut below),
            };
            if changed != cells {
                let found = self.evaluate(&changed, watch);
                if score(&found) >= score(&best) {
                    (cells, best) = (changed, found);
                }
            }
        }
        if misfit(&best) > 0 {
            return None;
        } else if length(&best) < self.min_moves {
            return best;
        }
        // A wall that does not lengthen the solution is only clutter.
        for wall in 0..cells.len() {
            if cells[wall] == Content::Wall {
                cells[wall] = Content::Empty;
                match self.evaluate(&cells, watch) {
                    found if length(&found) >= length(&best) => best = found,
                    _ => cells[wall] = Content::Wall,
                }
            }
        }
        best
    }

    /// The puzzle on `cells` and its solution, if it has a wall, its start obeys the rules, and it is
    /// not too long.
    fn evaluate(self, cells: &[Content], watch: &Watch) -> Option<Invention> {
        let contents = || self.size.squares().zip(cells);
        let walls = contents().filter_map(|(at, &cell)| (cell == Content::Wall).then_some(at));
        let pieces = contents().filter_map(|(at, cell)| match *cell {
            Content::Piece(colour) => Some((at, Piece::new(colour, self.kind))),
            _ => None,
        });
        let board = Board::new(self.size).with_walls(walls).ok()?;
        let start = Position::new(board).with_pieces(pieces).ok()?;
        if !start.board().has_walls() || !(self.rules.allow_attacks || is_peaceful(&start)) {
            return None;
        }
        let puzzle = Puzzle::exchange(start, self.rules).ok()?;
        let solution = puzzle.solve(MEMORY, watch).ok()?;
        (solution.len() <= self.max_moves).then_some(Invention { puzzle, solution })
    }
}

/// One or two pieces of each colour and some walls, anywhere.
fn random_board(squares: usize, below: &mut impl FnMut(usize) -> usize) -> Vec<Content> {
    let mut cells = Colour::ALL.map(Content::Piece).repeat(1 + below(2));
    cells.extend(vec![Content::Wall; 1 + below(squares / 4)]);
    cells.resize(squares, Content::Empty);
    for last in 1..squares {
        cells.swap(last, below(last + 1));
    }
    cells
}

/// Moves something, or adds or removes a wall or a piece of each colour.
fn mutate(mut cells: Vec<Content>, below: &mut impl FnMut(usize) -> usize) -> Vec<Content> {
    use Content::{Empty, Wall};
    const WHITE: Content = Content::Piece(Colour::White);
    const BLACK: Content = Content::Piece(Colour::Black);
    let (one, other) = (below(cells.len()), below(cells.len()));
    let (first, second) = match (below(3), cells[one], cells[other]) {
        (0, Empty, second) => (Wall, second),
        (0, Wall, second) => (Empty, second),
        (1, Empty, Empty) if one != other => (WHITE, BLACK),
        (1, WHITE, BLACK) => (Empty, Empty),
        (_, first, second) => (second, first),
    };
    (cells[other], cells[one]) = (second, first);
    cells
}
