//! `cover --explain`: the deductions that solve a puzzle, or why there are none.

use piece_cover::{ExplainError, Explanation, Position, Square, Watch};
use puzzle_diagram::{Diagram, Picture, Sheet, Terminal, Token};
use serde_json::Value;

use super::pose::Posed;
use super::question::Question;
use super::request::Request;
use super::{drawing, json, reasons, words};
use crate::lesson::Lesson;
use crate::refusal::Refusal;
use crate::report::{Render, Report, Status};

/// The answer of `cover --explain`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explained {
    request: Request,
    found: Result<Explanation, ExplainError>,
}

impl Explained {
    /// Explains how the army of a puzzle covers its board.
    pub fn new(posed: Posed, watch: &Watch) -> Result<Self, Refusal> {
        if posed.is_empty() {
            return Err(Refusal::new(
                "there are no pieces to place; `sixtyfour generate cover` prints the command of a puzzle to explain",
            ));
        }
        if !posed.given.position.size().is_compact() {
            return Err(Refusal::new(
                "--explain takes boards of up to 32x32; leave it out for a solution",
            ));
        }
        let request = Request::new(posed, Question::One)?;
        let found = request.puzzle.explain(watch);
        Ok(Self { request, found })
    }

    /// The steps, and the line that sums them up.
    fn lesson(&self, explanation: &Explanation) -> (Lesson, String) {
        let lesson = reasons::lesson(&self.request.puzzle, &explanation.steps);
        let heading = format!(
            "One solution, graded {}: {}.",
            explanation.difficulty,
            lesson.effort()
        );
        (lesson, heading)
    }

    fn question(&self) -> Diagram {
        self.request
            .posed
            .diagram()
            .caption(format!("Add {}", words::army(self.request.puzzle.army())))
    }

    /// A solution, with the pieces that were added marked.
    fn solved(&self, solution: &Position, caption: &str) -> Diagram {
        let diagram = drawing::diagram(&self.request.posed.setup(solution));
        diagram
            .highlight(added(self.request.puzzle.given(), solution))
            .caption(caption)
    }

    fn rivals(&self, [one, other]: &[Position; 2]) -> Sheet {
        Sheet::new("").panels([
            self.solved(one, "One solution"),
            self.solved(other, "Another"),
        ])
    }
}

/// The squares of the pieces of `position` that are not in `given`.
pub(super) fn added(given: &Position, position: &Position) -> Vec<Square> {
    let squares = position.pieces().map(|(square, _)| square);
    squares.filter(|&it| given.piece_at(it).is_none()).collect()
}

impl Render for Explained {
    fn status(&self) -> Status {
        match self.found {
            Ok(_) => Status::Solved,
            Err(ExplainError::NoSolution) => Status::Impossible,
            Err(ExplainError::Several(_)) => Status::Failed,
            Err(_) => Status::Stopped,
        }
    }

    fn report(&self, terminal: Terminal) -> Report {
        let puzzle = &self.request.puzzle;
        let posed = self.request.arguments.clone();
        let report = Report::new(self.status(), &posed.word("--explain"));
        let with_solution = |report: Report, solution: &Position| {
            let pieces = format!("Pieces: {}", solution.piece_list().join(" "));
            let legend = self.request.posed.setup(solution).legend();
            (legend.iter())
                .fold(report.text(pieces), |it, legend| {
                    it.line(format!("Legend: {legend}"))
                })
                .fields(json::position(&self.request.posed.setup(solution)))
        };
        let fault = match &self.found {
            Ok(explanation) => {
                let (army, size) = (words::army(puzzle.army()), puzzle.given().size());
                let (lesson, heading) = self.lesson(explanation);
                let report = (report.text(format!("Add {army} to the {size} board.")))
                    .line(heading)
                    .field("difficulty", explanation.difficulty.name());
                let solved = self.solved(&explanation.solution, "The solution");
                let (steps, json) = lesson.told(piece);
                let report = report.text(steps).fields(json).text(solved.text(terminal));
                return with_solution(report, &explanation.solution);
            }
            Err(fault) => fault,
        };
        let report =
            (report.text(format!("Not explained: {fault}."))).field("reason", fault.to_string());
        match fault {
            ExplainError::Several(two) => report
                // One under the other, so that they read back as two boards.
                .text(self.rivals(two).text(terminal.width(0)))
                .text("Give more pieces with --given, or make a puzzle with `sixtyfour generate cover`.")
                .field("examples", Vec::from_iter(two.iter().map(Position::piece_list))),
            ExplainError::TooHard(solution) => {
                let board = self.solved(solution, "The search finds it:").text(terminal);
                with_solution(report.text(board), solution)
            }
            _ => report,
        }
    }

    fn picture(&self) -> Option<Picture> {
        let explanation = match &self.found {
            Ok(explanation) => explanation,
            Err(ExplainError::Several(two)) => return Some(self.rivals(two).into()),
            Err(ExplainError::TooHard(one)) => {
                return Some(self.solved(one, "The solution").into());
            }
            Err(_) => return None,
        };
        let (lesson, heading) = self.lesson(explanation);
        let rules = words::rules_in_full(self.request.puzzle.rules());
        Some(lesson.picture(&format!("{heading}\n{rules}"), self.question()))
    }
}

/// The one piece that a step sets down, such as `Nc3`.
pub(super) fn piece(sets: &[(Square, Token)]) -> Value {
    match sets {
        [(square, Token::Piece(piece))] => format!("{}{square}", piece.letter()).into(),
        _ => Value::Null,
    }
}
