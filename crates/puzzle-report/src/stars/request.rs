//! A question about one star puzzle, and the work that answers it.

use std::ops::ControlFlow;

use star_battle::{Marks, Puzzle, Square, Watch};

use super::answer::{Answer, Found};
use super::names;
use crate::arguments::Arguments;
use crate::refusal::Refusal;

/// What is asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// A solution that agrees with the marks, and whether it is the only one.
    Solve,
    /// The number of solutions.
    Count,
    /// Each solution, or one of each class.
    All {
        /// Whether turned and mirrored copies are left out.
        distinct: bool,
    },
    /// What these stars break, and what is missing.
    Check(Vec<Square>),
    /// The next deduction from the marks.
    Hint,
    /// All the deductions from the marks.
    Explain,
    /// The address at puzz.link.
    Link,
}

/// A puzzle, a player's marks and a question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Whether it was read from a picture, and so is shown for the player to compare.
    pub is_pictured: bool,
    /// The player's marks.
    pub marks: Marks,
    /// The question.
    pub question: Question,
}

/// The command that poses a puzzle.
pub(super) fn command(puzzle: &Puzzle) -> Arguments {
    (Arguments::new("stars").word(puzzle.regions()))
        .option("--stars", Some(puzzle.stars()).filter(|&it| it > 1))
}

impl Request {
    pub(super) fn arguments(&self) -> Arguments {
        let list = |squares: &[Square]| (!squares.is_empty()).then(|| names(squares).join(","));
        let marked = (command(&self.puzzle).option("--at", list(&self.marks.stars)))
            .option("--crossed", list(&self.marks.crossed));
        match &self.question {
            Question::Solve => marked,
            Question::Count => marked.word("--count"),
            Question::All { distinct } => marked.word("--all").flag("--distinct", *distinct),
            Question::Check(stars) => marked
                .word("--check")
                .word(list(stars).unwrap_or("none".into())),
            Question::Hint => marked.word("--hint"),
            Question::Explain => marked.word("--explain"),
            Question::Link => marked.word("--link"),
        }
    }

    /// Answers the question. The solutions of a list go to `visit` as they are found.
    pub fn answer(
        self,
        watch: &Watch,
        mut visit: impl FnMut(Answer) -> ControlFlow<()>,
    ) -> Result<Answer, Refusal> {
        let Self { puzzle, marks, .. } = &self;
        let found = match &self.question {
            Question::Solve => puzzle.solve_from(marks, watch).map(Found::Solved),
            question @ (Question::Count | Question::All { .. }) => {
                let (mut solutions, mut classes) = (0, 0);
                let ended = puzzle.solutions(watch, |stars, is_first| {
                    (solutions, classes) = (solutions + 1, classes + u64::from(is_first));
                    match question {
                        Question::All { distinct } if is_first || !distinct => visit(Answer {
                            request: self.clone(),
                            found: Found::Item(stars.into()),
                        }),
                        _ => ControlFlow::Continue(()),
                    }
                });
                Ok(
                    ended.map_or(Found::Stopped(Some(solutions)), |()| Found::Counted {
                        solutions,
                        classes,
                    }),
                )
            }
            Question::Check(stars) => Ok(Found::Checked(puzzle.check(stars))),
            Question::Hint => puzzle
                .hint(marks, watch)
                .map(|hint| hint.map_or(Found::Solved(None), Found::Hint)),
            Question::Explain => Ok(Found::Explained(puzzle.explain(marks, watch))),
            Question::Link => Ok(Found::Link(puzzle.link().map_err(Refusal::new)?)),
        };
        Ok(Answer {
            found: found.unwrap_or(Found::Stopped(None)),
            request: self,
        })
    }

    /// What a picture was read as, for the player to compare.
    pub(super) fn reading(&self, terminal: puzzle_diagram::Terminal) -> String {
        let board = super::diagram(&self.puzzle, &Marks::default());
        let mut text = board.caption("The picture was read as:").text(terminal);
        if matches!(self.question, Question::Hint) && self.marks == Marks::default() {
            text += "Marks in a picture are not read: name yours with --at and --crossed.\n";
        }
        text
    }
}
