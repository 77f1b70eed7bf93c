//! `cover --explain`: the deductions that solve a puzzle, or why there are none.

use std::time::Duration;

use piece_cover::Position;
use piece_cover::{Conclusion, ExplainError, Explanation, Reason, Square, Step, Watch};
use puzzle_diagram::{Animation, Diagram, Picture, Sheet, Terminal};
use serde_json::{Value, json};

use super::pose::Posed;
use super::question::Question;
use super::request::Request;
use super::{drawing, json, reasons, words};
use crate::refusal::Refusal;
use crate::report::{Render, Report, Status};
use crate::words::counted;

/// Long enough to read a step.
const PACE: Duration = Duration::from_secs(5);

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
        let request = Request::new(posed, Question::One)?;
        let found = request.puzzle.explain(watch);
        Ok(Self { request, found })
    }

    fn heading(&self, explanation: &Explanation) -> String {
        let trials = match explanation.trials() {
            0 => "no trial".into(),
            trials => counted(trials, "trial"),
        };
        let steps = counted(explanation.length(), "deduction");
        format!(
            "One solution, graded {}: {steps}, with {trials}.",
            explanation.difficulty
        )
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
                let report = report
                    .text(format!("Add {army} to the {size} board."))
                    .line(self.heading(explanation))
                    .text(reasons::tell(&explanation.steps).join("\n"))
                    .text(
                        self.solved(&explanation.solution, "The solution")
                            .text(terminal),
                    );
                return with_solution(report, &explanation.solution)
                    .field("difficulty", explanation.difficulty.name())
                    .field("deductions", explanation.length())
                    .field("trials", explanation.trials())
                    .field("steps", steps_json(&explanation.steps, &[]));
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
        let mut boards = vec![self.question()];
        let given = self.request.puzzle.given();
        draw(
            &explanation.steps,
            &[],
            given.clone(),
            Vec::new(),
            &mut boards,
        );
        let title = format!(
            "Step by step\n{}\n{}\nLook at the framed squares. A piece with a ? is only supposed.\n\
             A square that bears another's name must be covered along with it.",
            self.heading(explanation),
            words::rules_in_full(self.request.puzzle.rules()),
        );
        let sheet = Sheet::new(title).panels(boards.clone());
        Some(Picture::from(sheet).animated(Animation::new(boards).pace(PACE)))
    }
}

fn steps_json(steps: &[Step], within: &[usize]) -> Value {
    let piece = |(kind, square): (piece_cover::Kind, Square)| format!("{}{square}", kind.letter());
    let step_json = |(nth, step): (usize, &Step)| {
        let path = [within, &[nth]].concat();
        let mut json = json!({
            "step": reasons::label(&path),
            "text": reasons::line(step, &path, nth + 1 == steps.len()),
            "squares": Vec::from_iter(step.squares().iter().map(Square::to_string)),
            "uses": Vec::from_iter(step.uses.iter().map(|used| reasons::label(used))),
            "place": step.placed().map(piece),
        });
        if let Reason::Trial(kind, square, inner) = &step.reason {
            json["suppose"] = piece((*kind, *square)).into();
            json["steps"] = steps_json(inner, &path);
        }
        json
    };
    steps.iter().enumerate().map(step_json).collect()
}

/// Adds a board for each line that tells `steps`. Of the pieces of `position`, some are `supposed`.
fn draw(
    steps: &[Step],
    within: &[usize],
    mut position: Position,
    mut supposed: Vec<Square>,
    boards: &mut Vec<Diagram>,
) {
    let put = |position: &mut Position, (kind, square): (piece_cover::Kind, Square)| {
        position
            .put(square, kind.white())
            .expect("a step places a piece on an empty square");
        square
    };
    for (nth, step) in steps.iter().enumerate() {
        let path = [within, &[nth]].concat();
        let square = step.placed().map(|piece| put(&mut position, piece));
        supposed.extend(square.filter(|_| !within.is_empty()));
        // A trial of one sentence is drawn as it ends.
        let (mut shown, mut doubtful, mut focus) = (position.clone(), supposed.clone(), step);
        if let Reason::Trial(kind, square, inner) = &step.reason {
            doubtful.push(put(&mut shown, (*kind, *square)));
            for inner in inner.iter().filter(|_| !reasons::is_nested(step)) {
                doubtful.extend(inner.placed().map(|piece| put(&mut shown, piece)));
                focus = inner;
            }
        }
        let sentence = reasons::line(step, &path, nth + 1 == steps.len());
        let mut board = Diagram::of(&shown)
            .highlight(focus.squares())
            .notes(doubtful.iter().map(|&square| (square, "?")))
            .caption(format!("Step {}\n{sentence}", reasons::label(&path)));
        if let Reason::OneEach(duties) = &focus.reason {
            // A square's further duties bear its name.
            let named = duties
                .iter()
                .flat_map(|(square, also)| also.iter().map(|&other| (other, square.to_string())));
            board = board.notes(named);
        }
        if focus.conclusion == Conclusion::Contradiction {
            board = board.cross(
                focus
                    .squares()
                    .into_iter()
                    .filter(|&square| shown.piece_at(square).is_none()),
            );
        }
        boards.push(board);
        if reasons::is_nested(step) {
            draw(step.inner(), &path, shown, doubtful, boards);
        }
    }
}
