//! `generate stars`: graded star puzzles with one solution.

use puzzle_diagram::{Diagram, Sheet, Terminal};
use serde_json::{Value, json};
use star_battle::{Difficulty, Invention, Marks, Size, Watch};

use super::{diagram, names, reasons, request, starred, words};
use crate::batch::{self, Address, Entry, Order, Recipe, Shortfall};
use crate::refusal::Refusal;
use crate::report::Json;
use crate::words::counted;

/// What to tell those who solve each grade.
const ADVICE: [&str; 4] = [
    "Look at one line or region at a time, and cross out what would leave it no room.",
    "Count: regions that lie within as many lines use up the stars of those lines.",
    "Where counting ends, suppose a star and see whether it soon fails.",
    "Many trials are needed, or long ones.",
];

/// The recipe for star puzzles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generator {
    /// One for each grade.
    generators: Vec<star_battle::Generator>,
    stars: usize,
}

impl Generator {
    /// Puzzles of each grade in turn. Unless a `size` is given, it is the usual one for so many `stars`.
    pub fn new(grades: &[Difficulty], size: Option<Size>, stars: usize) -> Result<Self, Refusal> {
        let side = if stars == 1 {
            8
        } else {
            stars.saturating_mul(4).saturating_add(2).min(32)
        };
        let size = size
            .map_or(Size::new(side, side), Ok)
            .map_err(Refusal::new)?;
        let generator =
            |grade| star_battle::Generator::new(size, stars, grade).map_err(Refusal::new);
        let generators = batch::for_each_grade(grades, generator)?;
        Ok(Self { generators, stars })
    }
}

impl Recipe for Generator {
    type Item = Invention;

    fn items<'a>(
        &'a self,
        order: &'a Order,
        watch: &'a Watch,
    ) -> impl Iterator<Item = Result<Invention, Shortfall>> {
        let made = (self.generators.iter()).flat_map(|it| it.batch(order.size, order.seed, watch));
        made.map(|made| made.map_err(|fault| Shortfall::Stopped(fault.to_string())))
    }

    fn runs(&self) -> usize {
        self.generators.len()
    }

    fn json(&self, item: &Invention) -> Value {
        json!({
            "grid": item.puzzle.regions().to_string(),
            "stars": self.stars,
            "squares": names(&item.solution),
            "difficulty": item.difficulty.name(),
        })
    }

    fn question(&self, number: usize, item: &Invention, terminal: Terminal) -> String {
        let board = diagram(&item.puzzle, &Marks::default());
        let board = board.caption(format!("Puzzle {number}, {}", item.difficulty));
        format!(
            "{}{}\n",
            board.text(terminal),
            request::command(&item.puzzle)
        )
    }

    fn answers_heading(&self) -> String {
        format!("{}\n\nAnswers:\n", words::rules(self.stars))
    }

    fn answer(&self, number: usize, item: &Invention) -> String {
        format!("{number}. {}\n", names(&item.solution).join(" "))
    }

    fn reasons(&self, Invention { puzzle, .. }: &Invention) -> (String, Json) {
        let explained = puzzle
            .explain(&Marks::default(), &Watch::new())
            .expect("it has a grade");
        reasons::lesson(puzzle, &Marks::default(), &explained.steps).told(reasons::stars)
    }

    fn address(&self, item: &Invention) -> Result<Address, Refusal> {
        let grid = item.puzzle.regions().to_string();
        Ok(Address(
            "stars",
            vec![("grid", grid), ("stars", self.stars.to_string())],
        ))
    }

    fn heading(&self, _: &[Entry<Invention>]) -> [String; 2] {
        [
            "Star Battle".into(),
            format!(
                "{}\nEach puzzle has exactly one solution.",
                words::rules(self.stars)
            ),
        ]
    }

    fn boards(&self, number: usize, item: &Invention) -> Vec<Diagram> {
        let caption = format!(
            "Puzzle {number}\n{}, {}",
            counted(self.stars, "star"),
            item.difficulty
        );
        vec![starred(&item.puzzle, &[]).caption(caption)]
    }

    fn worksheet(&self, sheet: Sheet, entries: &[Entry<Invention>]) -> Sheet {
        batch::by_grade(sheet, entries, |item| item.difficulty, ADVICE)
    }

    fn solution(
        &self,
        number: usize,
        Invention {
            puzzle, solution, ..
        }: &Invention,
    ) -> Diagram {
        (starred(puzzle, solution).lettered(puzzle.regions())).caption(format!("Answer {number}"))
    }
}
