//! Hints, explanations and grades.

use puzzle_board::Square;
use puzzle_text::Difficulty;
use puzzle_watch::Watch;

use crate::puzzle::{Puzzle, Unit, in_order};
use crate::questions::{Solved, Stopped};
use crate::reason::{Board, Deduction, Notes, Rung, Units, with_width};
use crate::search::Search;

/// A hard puzzle needs so many trials at most, each with so many steps within it.
pub(crate) const HARD_TRIALS: usize = 3;
const SHORT_TRIAL: usize = 5;

/// What a player has marked so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    /// The stars.
    pub stars: Vec<Square>,
    /// The squares that are crossed out.
    pub crossed: Vec<Square>,
}

/// One deduction. Its squares are listed by files.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The argument.
    pub reason: Reason,
    /// The open squares that it is about.
    pub squares: Vec<Square>,
    /// The stars that follow.
    pub stars: Vec<Square>,
    /// The squares that it rules out, beyond those that its stars touch or whose units they fill.
    pub crossed: Vec<Square>,
    /// Whether it shows that there is no solution.
    pub fails: bool,
    /// All the squares on which no star may stand after it or, for a trial, after its supposed star.
    pub closed: Vec<Square>,
}

/// The argument of a [`Step`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The step's squares hold just so many stars, and all the ways to place them agree.
    Fill {
        /// Units whose open squares lie within those of the outer ones. There may be none.
        inner: Vec<Unit>,
        /// The units whose other open squares are the step's.
        outer: Vec<Unit>,
        /// The stars that those lack beyond the inner ones, or `None` if they lack fewer.
        left: Option<usize>,
    },
    /// Supposing a star on the step's square, these steps end in one that fails.
    Trial(Vec<Step>),
}

/// The deductions that solve a puzzle with one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// In order. They set down every star, and none can be left out.
    pub steps: Vec<Step>,
    /// The grade of those steps.
    pub difficulty: Difficulty,
    /// The stars of the solution.
    pub solution: Vec<Square>,
}

/// Why a puzzle has no [`Explanation`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ExplainError {
    /// A finished search found no solution with the marks.
    #[error("the puzzle has no solution")]
    NoSolution,
    /// These are two of its solutions.
    #[error("the puzzle has several solutions, so no deductions lead to one of them")]
    Several([Vec<Square>; 2]),
    /// This is its one solution, which no single trials reach.
    #[error(
        "the puzzle has one solution, but is beyond the grader: it needs a trial within a trial"
    )]
    TooHard(Vec<Square>),
    /// The watch stopped the work.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// What a player should do next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// Nothing: her stars are a solution.
    Solved,
    /// Take these marks back. A solution agrees with the rest, and none with one of these besides.
    Wrong(Marks),
    /// The easiest deduction.
    Step(Step),
    /// No deduction is found, and a solution with her marks has a star here.
    Try(Square),
}

/// The grade of a pruned proof.
pub(crate) fn grade(proof: &[Deduction]) -> Difficulty {
    let trials = || proof.iter().filter(|it| it.rung() == Rung::Trial);
    let is_short = trials().all(|it| it.inner().len() <= SHORT_TRIAL);
    match proof.iter().map(Deduction::rung).max() {
        None | Some(Rung::Unit) => Difficulty::Easy,
        Some(Rung::Counting) => Difficulty::Medium,
        _ if is_short && trials().count() <= HARD_TRIALS => Difficulty::Hard,
        _ => Difficulty::Fiendish,
    }
}

impl Puzzle {
    /// The solutions that agree with some marks.
    fn agreeing<'a>(&self, marks: impl IntoIterator<Item = &'a (Square, bool)>) -> Search {
        let mut search = Search::new(self);
        (marks.into_iter()).for_each(|&(square, is_star)| search.require(square, is_star));
        search
    }

    /// A solution that agrees with `marks`, or `None` if a finished search found none.
    pub fn solve_from(&self, marks: &Marks, watch: &Watch) -> Result<Option<Solved>, Stopped> {
        let mut search = self.agreeing(&marks.listed(self));
        let (stars, other) = (search.next(watch)?, search.next(watch)?);
        Ok(stars.map(|stars| Solved { stars, other }))
    }

    /// The deductions that lead from `marks` to the only solution.
    pub fn explain(&self, marks: &Marks, watch: &Watch) -> Result<Explanation, ExplainError> {
        let solution = match self
            .solve_from(marks, watch)?
            .ok_or(ExplainError::NoSolution)?
        {
            Solved {
                stars,
                other: Some(other),
            } => return Err(ExplainError::Several([stars, other])),
            solved => solved.stars,
        };
        with_width!(self.size(), W => {
            let board = Board::<W>::new(self);
            let (start, mut end) = (marks.notes(&board), marks.notes(&board));
            let log = end.reason(Rung::Trial, watch, |_| true)?;
            if !end.is_solved() {
                return Err(ExplainError::TooHard(solution));
            }
            let proof = start.pruned(log, watch)?;
            Ok(Explanation { difficulty: grade(&proof), steps: steps(start, &proof), solution })
        })
    }

    /// What to do next, or `None` if the puzzle has no solution. A wrong mark is told first.
    pub fn hint(&self, marks: &Marks, watch: &Watch) -> Result<Option<Hint>, Stopped> {
        let Some(mut solution) = self.agreeing(&marks.listed(self)).next(watch)? else {
            return Ok(self.wrong_marks(marks, watch)?.map(Hint::Wrong));
        };
        solution.retain(|star| !marks.stars.contains(star));
        let Some(&star) = solution.first() else {
            return Ok(Some(Hint::Solved));
        };
        with_width!(self.size(), W => {
            let board = Board::<W>::new(self);
            let notes = marks.notes(&board);
            let step = notes.easiest(Rung::Trial, watch)?.and_then(|(it, _)| steps(notes, &[it]).pop());
            Ok(Some(step.map_or(Hint::Try(star), Hint::Step)))
        })
    }

    /// The marks that are left out when each is kept in turn if a solution still agrees.
    fn wrong_marks(&self, marks: &Marks, watch: &Watch) -> Result<Option<Marks>, Stopped> {
        let Some(mut solution) = Search::new(self).next(watch)? else {
            return Ok(None);
        };
        let (mut kept, mut wrong) = (Vec::new(), Marks::default());
        for mark @ (square, is_star) in marks.listed(self) {
            let agrees = solution.contains(&square) == is_star;
            if !agrees && let Some(other) = self.agreeing(kept.iter().chain([&mark])).next(watch)? {
                solution = other;
            }
            match (solution.contains(&square) == is_star, is_star) {
                (true, _) => kept.push(mark),
                (false, true) => wrong.stars.push(square),
                (false, false) => wrong.crossed.push(square),
            }
        }
        Ok(Some(wrong))
    }
}

impl Marks {
    /// Each mark on the board, and whether it is a star. The stars come first.
    fn listed(&self, puzzle: &Puzzle) -> Vec<(Square, bool)> {
        let each = |(squares, is_star): (&Vec<Square>, bool)| {
            in_order(squares.clone())
                .into_iter()
                .map(move |it| (it, is_star))
        };
        let all = [(&self.stars, true), (&self.crossed, false)]
            .into_iter()
            .flat_map(each);
        all.filter(|it| puzzle.size().contains(it.0)).collect()
    }

    /// The notes of marks with which a solution agrees.
    fn notes<'a, const W: usize>(&self, board: &'a Board<W>) -> Notes<'a, W> {
        let on_board = |it: &&Square| it.rank().max(it.file()) < board.side;
        let set = |squares: &[Square]| {
            squares
                .iter()
                .filter(on_board)
                .map(|&it| board.index(it))
                .collect()
        };
        let mut notes = Notes::new(board);
        notes.apply(&crate::reason::Finding {
            stars: set(&self.stars),
            crossed: set(&self.crossed),
            fails: false,
        });
        notes
    }
}

fn steps<const W: usize>(mut notes: Notes<'_, W>, proof: &[Deduction]) -> Vec<Step> {
    let board = notes.board;
    let all = Notes::new(board).open;
    let closed = |notes: &Notes<'_, W>| board.named(all - notes.open - notes.stars);
    let mut told = Vec::new();
    for deduction in proof {
        // A trial may fail sooner on these notes than on those where it was found.
        let Some(finding) = notes.find(deduction).filter(|_| !notes.is_refuted) else {
            continue;
        };
        let (before, mut starred) = (notes.clone(), notes.clone());
        finding.stars.into_iter().for_each(|it| starred.star(it));
        notes.apply(&finding);
        let (reason, squares, closed) = match *deduction {
            Deduction::Fill(fill) => {
                let (area, left) = before.area(fill).expect("the deduction holds");
                let lacking = |units: Units| {
                    units
                        .into_iter()
                        .filter(|&it| before.needs[it] > 0)
                        .map(|it| board.unit(it))
                        .collect()
                };
                (
                    Reason::Fill {
                        inner: lacking(fill.inner),
                        outer: lacking(fill.outer),
                        left,
                    },
                    area,
                    closed(&notes),
                )
            }
            Deduction::Trial(square, ref refutation) => {
                let trial = before.supposing(square).expect("the deduction holds");
                let closed = closed(&trial);
                (
                    Reason::Trial(steps(trial, refutation)),
                    finding.crossed,
                    closed,
                )
            }
        };
        told.push(Step {
            reason,
            squares: board.named(squares),
            stars: board.named(finding.stars),
            crossed: board.named(finding.crossed & starred.open),
            fails: finding.fails,
            closed,
        });
    }
    told
}
