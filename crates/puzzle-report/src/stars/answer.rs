//! The answer to a question about a star puzzle, as text, JSON and a picture.

use std::slice;

use puzzle_diagram::{Diagram, Picture, Terminal};
use serde_json::{Value, json};
use star_battle::{ExplainError, Explanation, Hint, Marks, Solved, Square, Step, Unit, Verdict};

use super::read::STARS;
use super::request::{Question, Request};
use super::{diagram, names, reasons, starred, words};
use crate::lesson::Lesson;
use crate::report::{Json, Render, Report, Status};
use crate::words::{counted, paragraphs};

/// What the work found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Found {
    Solved(Option<Solved>),
    /// One solution of a list.
    Item(Vec<Square>),
    Counted {
        solutions: u64,
        classes: u64,
    },
    Checked(Verdict),
    Hint(Hint),
    Explained(Result<Explanation, ExplainError>),
    Link(String),
    /// With the solutions so far, if they were being counted.
    Stopped(Option<u64>),
}

/// The answer of `stars`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub(super) request: Request,
    pub(super) found: Found,
}

impl Answer {
    /// The solution that it shows, if any.
    fn solution(&self) -> Option<&[Square]> {
        match &self.found {
            Found::Solved(Some(Solved { stars, .. }))
            | Found::Item(stars)
            | Found::Explained(Ok(Explanation {
                solution: stars, ..
            }))
            | Found::Explained(Err(ExplainError::TooHard(stars))) => Some(stars),
            _ => None,
        }
    }

    fn lesson(&self) -> Option<Lesson> {
        let steps: &[Step] = match &self.found {
            Found::Hint(Hint::Step(step)) => slice::from_ref(step),
            Found::Explained(Ok(explanation)) => &explanation.steps,
            _ => return None,
        };
        Some(reasons::lesson(
            &self.request.puzzle,
            &self.request.marks,
            steps,
        ))
    }

    /// The first sentence.
    fn verdict(&self) -> String {
        let (puzzle, marks) = (&self.request.puzzle, &self.request.marks);
        let task = match *marks == Marks::default() {
            true => format!(
                "with {} in each rank, file and region",
                counted(puzzle.stars(), "star")
            ),
            false => "with your marks".into(),
        };
        match &self.found {
            Found::Solved(Some(solved)) if solved.is_unique() => {
                format!("The only solution {task}.")
            }
            Found::Solved(Some(_)) => format!("One of several solutions {task}."),
            _ if self.status() == Status::Impossible => {
                format!("Impossible: there is no solution {task}.")
            }
            Found::Counted { solutions, classes } => {
                format!(
                    "{} in {}, {task}.",
                    counted(solutions, "solution"),
                    counted(classes, "class")
                )
            }
            Found::Checked(verdict) if verdict.is_solution() => format!("A solution {task}."),
            Found::Checked(verdict) if verdict.culprits().is_empty() => {
                "Not yet a solution, though no rule is broken.".into()
            }
            Found::Checked(_) => "Not a solution.".into(),
            Found::Hint(Hint::Solved) => words::SOLVED.into(),
            Found::Hint(Hint::Wrong(wrong)) => words::wrong(wrong),
            Found::Hint(Hint::Try(square)) => words::attempt(*square),
            Found::Explained(Ok(explanation)) => {
                let effort = self.lesson().unwrap_or_default().effort();
                format!("One solution, graded {}: {effort}.", explanation.difficulty)
            }
            Found::Explained(Err(fault)) => format!("Not explained: {fault}."),
            Found::Link(link) => link.clone(),
            Found::Stopped(Some(so_far)) => format!(
                "Stopped after {}; there may be more.",
                counted(so_far, "solution")
            ),
            Found::Stopped(None) => "Stopped before the search finished.".into(),
            _ => String::new(),
        }
    }

    /// What else the player should know or try.
    fn remarks(&self) -> Vec<String> {
        let Request { puzzle, marks, .. } = &self.request;
        let is_improper = match &self.found {
            Found::Checked(verdict) => {
                return words::faults(puzzle, verdict)
                    .into_iter()
                    .chain(words::missing(puzzle, verdict))
                    .collect();
            }
            Found::Solved(solved) => solved.as_ref().is_none_or(|it| !it.is_unique()),
            Found::Explained(Err(ExplainError::NoSolution | ExplainError::Several(_))) => true,
            _ => false,
        };
        let remark = match is_improper {
            true if *marks != Marks::default() => (self.status() == Status::Impossible
                && self.request.question != Question::Hint)
                .then_some("--hint says which marks to take back."),
            true if puzzle.stars() == 1 && puzzle.size().ranks() >= 8 => {
                Some("If the puzzle has more stars in a region, say so, as in: --stars 2")
            }
            _ => None,
        };
        Vec::from_iter(remark.map(String::from))
    }

    /// The board that goes with the words.
    fn board(&self) -> Option<Diagram> {
        let Request {
            puzzle,
            marks,
            question,
            ..
        } = &self.request;
        let with = |stars: &[Square]| {
            diagram(
                puzzle,
                &Marks {
                    stars: stars.into(),
                    crossed: Vec::new(),
                },
            )
        };
        match (&self.found, question) {
            (Found::Checked(verdict), Question::Check(stars)) => {
                Some(with(stars).highlight(verdict.culprits()))
            }
            (Found::Hint(Hint::Wrong(wrong)), _) => {
                Some(diagram(puzzle, marks).highlight([&wrong.stars[..], &wrong.crossed].concat()))
            }
            (Found::Hint(Hint::Try(square)), _) => {
                Some(diagram(puzzle, marks).highlight([*square]))
            }
            (Found::Hint(Hint::Step(_)), _) => {
                Some(self.lesson()?.0.last()?.diagram(diagram(puzzle, marks)))
            }
            _ => self.solution().map(with),
        }
    }

    /// Its own keys.
    fn fields(&self) -> Value {
        let regions = self.request.puzzle.regions();
        let unit = |unit: Unit| match unit {
            Unit::Region(region) => ("region", regions.label(region)),
            Unit::Rank(rank) => ("rank", (rank + 1).to_string()),
            Unit::File(file) => ("file", puzzle_text::file_name(file)),
        };
        match &self.found {
            Found::Solved(Some(solved)) => json!({"unique": solved.is_unique()}),
            Found::Counted { solutions, classes } => {
                json!({"solutions": solutions.to_string(), "classes": classes.to_string()})
            }
            Found::Checked(verdict) => {
                let astray = verdict
                    .astray
                    .iter()
                    .map(|&star| json!({"rule": "no region", "squares": names(&[star])}));
                let touching = (verdict.touching.iter())
                    .map(|&(one, other)| json!({"rule": "touch", "squares": names(&[one, other])}));
                let crowded = verdict.crowded.iter().map(|(own, stars)| {
                    let (sort, name) = unit(*own);
                    json!({"rule": sort, sort: name, "squares": names(stars)})
                });
                let missing = verdict
                    .lacking
                    .iter()
                    .map(|&(own, stars)| json!({unit(own).0: unit(own).1, "stars": stars}));
                json!({"broken": Vec::from_iter(astray.chain(touching).chain(crowded)), "missing": Vec::from_iter(missing)})
            }
            Found::Hint(Hint::Wrong(wrong)) => {
                json!({"wrong": names(&[&wrong.stars[..], &wrong.crossed].concat())})
            }
            Found::Hint(Hint::Try(square)) => json!({"place": names(&[*square])}),
            Found::Hint(Hint::Step(step)) => {
                json!({"place": names(&step.stars), "cross": names(&step.crossed)})
            }
            Found::Explained(Ok(explanation)) => {
                json!({"unique": true, "difficulty": explanation.difficulty.name()})
            }
            Found::Explained(Err(fault @ ExplainError::Several(two))) => {
                json!({"unique": false, "reason": fault.to_string(), "examples": two.each_ref().map(|it| names(it))})
            }
            Found::Explained(Err(fault)) => json!({"reason": fault.to_string()}),
            Found::Link(link) => json!({"link": link}),
            Found::Stopped(Some(so_far)) => json!({"lower_bound": so_far.to_string()}),
            _ => json!({}),
        }
    }

    /// The report without its text, which is much of the work of a quick puzzle.
    fn data(&self) -> Report {
        let puzzle = &self.request.puzzle;
        let mut report = Report::new(self.status(), &self.request.arguments())
            .field("grid", puzzle.regions().to_string())
            .field("stars", puzzle.stars());
        if let Some(stars) = self.solution() {
            report = report.field("squares", names(stars));
        }
        if let Value::Object(fields) = self.fields() {
            report = report.fields(fields);
        }
        match self.found {
            Found::Solved(_) | Found::Counted { .. } => report.field("method", "stars"),
            _ => report.fields(
                self.lesson()
                    .map(|it| it.told(reasons::stars).1)
                    .unwrap_or_default(),
            ),
        }
    }

    /// One line, for a list of solutions or of puzzles, unless it has more to say.
    pub fn line(&self, terminal: Terminal) -> String {
        match (
            &self.found,
            self.solution().map(|stars| names(stars).join(" ")),
        ) {
            (Found::Item(_), Some(stars)) => stars,
            (Found::Solved(_), Some(stars)) => {
                format!("{}: {stars}", self.verdict().trim_end_matches('.'))
            }
            (Found::Hint(_) | Found::Explained(_), _) => self.text(terminal),
            _ => self.verdict(),
        }
    }
}

impl Render for Answer {
    fn status(&self) -> Status {
        match &self.found {
            Found::Solved(None)
            | Found::Counted { solutions: 0, .. }
            | Found::Explained(Err(ExplainError::NoSolution)) => Status::Impossible,
            Found::Checked(verdict) if !verdict.is_solution() => Status::Failed,
            Found::Explained(Err(ExplainError::Several(_))) => Status::Failed,
            Found::Explained(Err(_)) | Found::Stopped(_) => Status::Stopped,
            _ => Status::Solved,
        }
    }

    fn report(&self, terminal: Terminal) -> Report {
        let (puzzle, is_pictured) = (&self.request.puzzle, self.request.is_pictured);
        if let Found::Link(link) = &self.found {
            return self.data().text(link);
        }
        let board = self.board().map(|board| board.caption("").text(terminal));
        let stars = self
            .solution()
            .map(|stars| format!("{STARS} {}\n", names(stars).join(" ")));
        self.data().text(paragraphs([
            if is_pictured {
                self.request.reading(terminal)
            } else {
                String::new()
            },
            [vec![self.verdict()], self.remarks()].concat().join("\n"),
            self.lesson().unwrap_or_default().text(),
            board.unwrap_or_default(),
            stars.unwrap_or_default() + &words::notation(puzzle),
        ]))
    }

    fn json(&self) -> Json {
        self.data().into_json()
    }

    fn picture(&self) -> Option<Picture> {
        let Request { puzzle, marks, .. } = &self.request;
        Some(match (self.lesson(), self.solution()) {
            (Some(lesson), _) => {
                let subtitle = format!("{}\n{}", self.verdict(), words::rules(puzzle.stars()));
                lesson.picture(&subtitle, diagram(puzzle, marks))
            }
            (_, Some(stars)) => starred(puzzle, stars).caption(self.verdict()).into(),
            _ => self.board()?.caption(self.verdict()).into(),
        })
    }
}
