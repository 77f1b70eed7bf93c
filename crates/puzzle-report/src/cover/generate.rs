//! `generate cover`: graded covering puzzles with one solution.

use piece_cover::{Army, Difficulty, Invention, Position, Rules, Watch};
use puzzle_diagram::{Diagram, Sheet, Terminal};
use serde_json::{Value, json};

use super::{explain, pose, primer, reasons, words};
use crate::arguments::flags;
use crate::batch::{self, Address, Entry, Order, Recipe, Shortfall};
use crate::refusal::Refusal;
use crate::report::Json;
use crate::words::listed;

/// What to tell those who solve each grade.
const ADVICE: [&str; 4] = [
    "Look for squares so far apart that no piece can cover two of them.",
    "Try the few ways to cover an awkward square, and see which fail.",
    "Several trials are needed, one after another.",
    "Many trials are needed, perhaps one within another.",
];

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
        let generators = batch::for_each_grade(grades, |grade| {
            let generator = piece_cover::Generator::new(grade).board(given.clone());
            let generator = generator.rules(rules).symmetric(symmetric);
            let generator =
                (army.clone().into_iter()).fold(generator, piece_cover::Generator::army);
            generator.validate().map_err(Refusal::new)?;
            Ok(generator)
        })?;
        Ok(Self { generators, rules })
    }
}

impl Recipe for Generator {
    type Item = Invention;

    fn items<'a>(
        &'a self,
        order: &'a Order,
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

    fn reasons(&self, Invention { puzzle, .. }: &Invention) -> (String, Json) {
        let explained = puzzle.explain(&Watch::new()).expect("it has a grade");
        reasons::lesson(puzzle, &explained.steps).told(explain::piece)
    }

    fn address(&self, Invention { puzzle, .. }: &Invention) -> Result<Address, Refusal> {
        let fields = vec![
            ("given", puzzle.given().grid()),
            ("rules", words::rule_names(puzzle.rules()).join(",")),
            ("army", puzzle.army().to_string()),
        ];
        Ok(Address("cover", fields))
    }

    fn heading(&self, entries: &[Entry<Invention>]) -> [String; 2] {
        let mut grades = Vec::from_iter(entries.iter().map(|entry| entry.item.difficulty));
        grades.dedup();
        let mut rules = words::rules_in_full(self.rules);
        rules.extend(primer::pawns(
            entries.iter().map(|entry| &entry.item.solution),
        ));
        rules += "\nEach puzzle has exactly one solution.";
        [format!("Cover the board: {}", listed(grades)), rules]
    }

    fn boards(&self, number: usize, Invention { puzzle, .. }: &Invention) -> Vec<Diagram> {
        let caption = format!("Add {}\nPuzzle {number}", words::army(puzzle.army()));
        vec![Diagram::of(puzzle.given()).caption(caption)]
    }

    fn worksheet(&self, sheet: Sheet, entries: &[Entry<Invention>]) -> Sheet {
        let solutions = entries.iter().map(|entry| &entry.item.solution);
        let sheet = primer::add(sheet, solutions, self.rules);
        batch::by_grade(sheet, entries, |item| item.difficulty, ADVICE)
    }

    fn solution(&self, number: usize, item: &Invention) -> Diagram {
        Diagram::of(&item.solution)
            .highlight(explain::added(item.puzzle.given(), &item.solution))
            .caption(format!("Answer {number}"))
    }
}
