//! A validated question about a puzzle.

use piece_cover::Puzzle;
use piece_cover::PuzzleError;

use super::foregone::Foregone;
use super::pose::Posed;
use super::question::{Aim, Question, Task};
use crate::allowance::Allowance;
use crate::arguments::Arguments;
use crate::refusal::Refusal;

/// A puzzle and a question that go together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub(super) posed: Posed,
    pub(super) puzzle: Puzzle,
    pub(super) question: Question,
    /// The whole command, but for the flags that change no answer.
    pub(super) arguments: Arguments,
    pub(super) is_drawn: bool,
    pub(super) memory: Option<Allowance>,
}

impl Request {
    /// Asks `question` about the positions that are sought in a puzzle.
    pub fn new(posed: Posed, question: Question) -> Result<Self, Refusal> {
        posed.command(&question).check()?;
        Self::unchecked(posed, question)?.searchable()
    }

    /// The same, whether or not the question goes with the aim.
    pub(super) fn unchecked(posed: Posed, question: Question) -> Result<Self, Refusal> {
        let task = posed.task;
        if posed.is_empty() {
            return Err(Refusal::new(format_args!(
                "there are no pieces to place; name some, as in: \
                 sixtyfour {}",
                match task {
                    Task::Cover(_) => "cover 4Q+B",
                    Task::Place { .. } => "place 8 queens",
                }
            )));
        }
        let puzzle = posed.puzzle().map_err(|fault| posed.misfit(&fault))?;
        Ok(Self::of(posed, puzzle, question))
    }

    /// Refuses a board that is too large for the question.
    pub(super) fn searchable(self) -> Result<Self, Refusal> {
        let is_one = self.question == Question::One && self.posed.aim == Aim::Solutions;
        match is_one && self.puzzle.is_constructible() {
            true => Ok(self),
            false => self
                .puzzle
                .require_searchable()
                .map(|()| self)
                .map_err(Refusal::new),
        }
    }

    /// The same for an army that may be empty, or too large for its board.
    pub(crate) fn if_it_fits(
        posed: Posed,
        question: Question,
    ) -> Result<Result<Self, Foregone>, Refusal> {
        posed.command(&question).check()?;
        match posed.puzzle() {
            Ok(puzzle) => Ok(Ok(Self::of(posed, puzzle, question).searchable()?)),
            Err(PuzzleError::Crowded { .. }) => Ok(Err(Foregone {
                is_solved: false,
                arguments: posed.command(&question),
                keys: question.keys(posed.aim),
            })),
            Err(fault) => Err(posed.misfit(&fault)),
        }
    }

    fn of(posed: Posed, puzzle: Puzzle, question: Question) -> Self {
        Self {
            arguments: posed.command(&question),
            posed,
            puzzle,
            question,
            is_drawn: false,
            memory: None,
        }
    }

    /// Lets its search use so much memory. A count that would need more is stopped, and says how much.
    #[must_use]
    pub fn within(mut self, memory: Allowance) -> Self {
        self.memory = Some(memory);
        self
    }

    /// Says whether the answer will be drawn. For its picture, a count also finds one solution, and
    /// a list keeps its positions; other answers have a picture anyway.
    pub fn drawn(self, is_drawn: bool) -> Result<Self, Refusal> {
        self.arguments.clone().flag("--output", is_drawn).check()?;
        let size = self.puzzle.given().size();
        if is_drawn && !size.is_compact() && matches!(self.question, Question::All { .. }) {
            return Err(Refusal::new(format_args!(
                "a gallery holds boards of up to 32x32, not {size}; draw one solution"
            )));
        }
        Ok(Self { is_drawn, ..self })
    }

    /// What the army must do.
    pub fn task(&self) -> Task {
        self.posed.task
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// What is asked.
    pub fn question(&self) -> &Question {
        &self.question
    }

    /// The keys of the figures that answer it.
    pub(crate) fn keys(&self) -> Vec<&'static str> {
        self.question.keys(self.posed.aim)
    }

    /// The digits that its count may have, short of a number that few counts reach.
    pub(crate) fn likely_digits(&self) -> usize {
        // Each square more doubles the placements of any number of pieces.
        let of_any_number = self.puzzle.stand_on().count() * 31 / 100 + 1;
        match self.posed.aim {
            Aim::Any { .. } => of_any_number.min(48),
            Aim::Fewest(_) | Aim::Most(_) => of_any_number.min(24),
            _ => self.puzzle.placements().to_string().len().min(24),
        }
    }

    /// Whether it matters which squares are controlled.
    pub(super) fn is_about_control(&self) -> bool {
        self.puzzle.must_cover() > 0 || self.posed.aim.counts_squares()
    }
}

impl Posed {
    /// The command that asks `question`.
    pub(super) fn command(&self, question: &Question) -> Arguments {
        question.pose(self.arguments(Arguments::new(self.task.command())))
    }

    /// The refusal of a puzzle that cannot be posed.
    fn misfit(&self, fault: &PuzzleError) -> Refusal {
        match fault {
            PuzzleError::Crowded { pieces, free } if self.given.stand_on.is_some() => {
                Refusal::new(format_args!(
                    "the army has more pieces ({pieces}) than --stand-on or --keep-off leaves it \
                     free squares ({free}); use fewer pieces, or allow more squares"
                ))
            }
            _ => Refusal::new(fault),
        }
    }
}
