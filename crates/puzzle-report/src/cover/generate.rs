//! `generate cover`: graded covering puzzles with one solution.

use piece_cover::{Army, Difficulty, Invention, Position, Rules, Watch};
use puzzle_diagram::{Diagram, Sheet, Terminal};
use serde_json::{Value, json};

use super::{explain, pose, words};
use crate::arguments::flags;
use crate::batch::{Order, Recipe, Shortfall};
use crate::refusal::Refusal;
use crate::words::listed;

/// So many puzzles of a grade are worth a page of their own.
const PAGEFUL: usize = 4;

/// The recipe for covering puzzles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generator {
    /// One for each grade.
    generators: Vec<piece_cover::Generator>,
    rules: Rules,
}

impl Generator {
    /// Puzzles of each grade in turn, among the walls and pieces of `given`. `army`, if any, is all of
    /// a solution's pieces.
    pub fn new(
        grades: &[Difficulty],
        given: &Position,
        army: Option<Army>,
        rules: Rules,
        symmetric: bool,
    ) -> Result<Self, Refusal> {
        let mut generators = Vec::new();
        for (nth, &grade) in grades.iter().enumerate() {
            if grades[..nth].contains(&grade) {
                return Err(Refusal::new(format_args!(
                    "--difficulty names {grade} twice; name each grade once, and give --batch for more"
                )));
            }
            let generator = piece_cover::Generator::new(grade).board(given.clone());
            let generator = generator.rules(rules).symmetric(symmetric);
            let generator = army
                .clone()
                .into_iter()
                .fold(generator, piece_cover::Generator::army);
            generator.validate().map_err(Refusal::new)?;
            generators.push(generator);
        }
        Ok(Self { generators, rules })
    }
}

impl Recipe for Generator {
    type Item = Invention;

    fn items<'a>(
        &'a self,
        order: Order,
        watch: &'a Watch,
    ) -> impl Iterator<Item = Result<Invention, Shortfall>> {
        let batch = move |generator: &'a piece_cover::Generator| {
            generator.batch(order.size, order.seed, watch)
        };
        let made = self.generators.iter().flat_map(batch);
        made.map(|made| made.map_err(|fault| Shortfall::Stopped(fault.to_string())))
    }

    fn runs(&self) -> usize {
        self.generators.len()
    }

    fn json(&self, item: &Invention) -> Value {
        json!({
            "given": item.puzzle.given().grid(),
            "army": item.puzzle.army().to_string(),
            "rules": flags(&words::rule_names(item.puzzle.rules())),
            "solution": item.solution.piece_list(),
            "difficulty": item.difficulty.name(),
        })
    }

    fn question(&self, number: usize, item: &Invention, terminal: Terminal) -> String {
        let (puzzle, army) = (&item.puzzle, words::army(item.puzzle.army()));
        let caption = format!("Puzzle {number}, {}: add {army}", item.difficulty);
        let board = Diagram::of(puzzle.given()).caption(caption).text(terminal);
        let command = pose::command(puzzle);
        format!("{board}{command}\n")
    }

    fn answers_heading(&self) -> String {
        format!("{}\n\nAnswers:\n", words::rules_in_full(self.rules))
    }

    fn answer(&self, number: usize, item: &Invention) -> String {
        format!("{number}. {}\n", item.solution.piece_list().join(" "))
    }

    fn sheet(&self, items: &[Invention]) -> Sheet {
        let question = |(item, number): (&Invention, usize)| {
            let army = words::army(item.puzzle.army());
            Diagram::of(item.puzzle.given()).caption(format!("Add {army}\nPuzzle {number}"))
        };
        let grades = Vec::from_iter(items.chunk_by(|a, b| a.difficulty == b.difficulty));
        let names = listed(grades.iter().map(|grade| grade[0].difficulty));
        let rules = words::rules_in_full(self.rules);
        let mut sheet = Sheet::new(format!(
            "Cover the board: {names}\n{rules}\nEach puzzle has exactly one solution."
        ));
        let mut numbers = 1..;
        for (nth, &grade) in grades.iter().enumerate() {
            let heading = advice(grade[0].difficulty);
            sheet = match grades.len() {
                1 => sheet,
                _ if nth > 0 && grade.len() >= PAGEFUL => sheet.page(heading),
                _ => sheet.section(heading),
            };
            sheet = sheet.panels(grade.iter().zip(&mut numbers).map(question));
        }
        sheet
    }

    fn solution(&self, number: usize, item: &Invention) -> Diagram {
        Diagram::of(&item.solution)
            .highlight(explain::added(item.puzzle.given(), &item.solution))
            .caption(format!("Answer {number}"))
    }
}

/// The heading of a grade's puzzles.
fn advice(grade: Difficulty) -> &'static str {
    match grade {
        Difficulty::Easy => {
            "Easy\nLook for squares so far apart that no piece can cover two of them."
        }
        Difficulty::Medium => {
            "Medium\nTry the few ways to cover an awkward square, and see which fail."
        }
        Difficulty::Hard => "Hard\nSeveral trials are needed, one after another.",
        Difficulty::Fiendish => "Fiendish\nMany trials are needed, perhaps one within another.",
    }
}
