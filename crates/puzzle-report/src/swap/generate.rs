//! `generate swap`: small boards with walls and a long shortest solution.

use bishop_swap::{Difficulty, GenerateError, Invention, Kind, Piece, Rules, Size, Watch};
use puzzle_diagram::{Diagram, Sheet, Terminal, Token};
use serde_json::{Value, json};

use super::words::{moves, names, numbered, rule_names, rules_in_full};
use crate::arguments::{Arguments, flags};
use crate::batch::{self, Address, Entry, Order, Recipe, Shortfall};
use crate::refusal::Refusal;
use crate::report::Json;

/// The fewest moves, unless more is said.
const USUAL_MOVES: usize = 16;

/// How long the shortest solutions are to be: by grades, or between two numbers.
#[derive(Clone, Debug, Default)]
pub struct Lengths {
    /// `--difficulty`
    pub grades: Vec<Difficulty>,
    /// `--min-moves`
    pub least: Option<usize>,
    /// `--max-moves`
    pub most: Option<usize>,
}

/// The recipe for exchanges.
#[derive(Clone, Debug)]
pub struct Generator {
    /// One for each grade.
    generators: Vec<bishop_swap::Generator>,
    rules: Rules,
}

impl Generator {
    /// Exchanges of one kind of piece. `per_side`, if any, is the number of pieces of each colour.
    pub fn new(
        size: Size,
        kind: Kind,
        rules: Rules,
        Lengths {
            grades,
            least,
            most,
        }: Lengths,
        per_side: Option<usize>,
    ) -> Result<Self, Refusal> {
        use bishop_swap::Generator;
        let manned = |made: Result<Generator, GenerateError>| {
            let made = made.and_then(|it| per_side.into_iter().try_fold(it, Generator::per_side));
            made.map_err(Refusal::new)
        };
        let generators = if grades.is_empty() {
            let most = most.unwrap_or(usize::MAX);
            let least = least.unwrap_or(USUAL_MOVES.min(most / 2));
            vec![manned(
                Generator::new(size, kind, rules, least).and_then(|it| it.max_moves(most)),
            )?]
        } else if least.or(most).is_none() {
            batch::for_each_grade(&grades, |grade| {
                manned(Generator::graded(size, kind, rules, grade))
            })?
        } else {
            return Err(Refusal::new(
                "--difficulty sets the number of moves; leave it out, or --min-moves and --max-moves",
            ));
        };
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
        let batch = (self.generators.iter()).flat_map(|it| it.batch(order.size, order.seed, watch));
        batch.map(|made| made.map_err(|fault| Shortfall::Stopped(fault.to_string())))
    }

    fn runs(&self) -> usize {
        self.generators.len()
    }

    fn json(&self, item: &Invention) -> Value {
        json!({
            "start": item.puzzle.start().grid(),
            "goal": item.puzzle.goal().to_string(),
            "rules": flags(&rule_names(item.puzzle.rules())),
            "length": item.solution.len(),
            "moves": names(&item.solution),
            "difficulty": item.difficulty().name(),
        })
    }

    fn question(&self, number: usize, item: &Invention, terminal: Terminal) -> String {
        let command = Arguments::new("swap")
            .option("--start", Some(item.puzzle.start().grid()))
            .rules(&rule_names(item.puzzle.rules()));
        let caption = format!("Puzzle {number}: {}", moves(item.solution.len()));
        let board = Diagram::of(item.puzzle.start()).caption(caption);
        format!("{}{command}\n", board.text(terminal))
    }

    fn answers_heading(&self) -> String {
        format!("{}\n", rules_in_full(self.rules))
    }

    fn answer(&self, number: usize, item: &Invention) -> String {
        format!("\nAnswer {number}\n{}\n", numbered(&item.solution))
    }

    fn reasons(&self, _: &Invention) -> (String, Json) {
        let proof = "An exhaustive search has shown that no solution is shorter.";
        (proof.into(), Json::new())
    }

    fn address(&self, Invention { puzzle, .. }: &Invention) -> Result<Address, Refusal> {
        let rules = rule_names(puzzle.rules()).join(",");
        Ok(Address(
            "swap",
            vec![("start", puzzle.start().grid()), ("rules", rules)],
        ))
    }

    fn heading(&self, _: &[Entry<Invention>]) -> [String; 2] {
        ["Change sides".into(), rules_in_full(self.rules)]
    }

    fn boards(&self, number: usize, item: &Invention) -> Vec<Diagram> {
        let (start, length) = (item.puzzle.start(), moves(item.solution.len()));
        let exchanged = |(square, piece): (_, Piece)| {
            (square, Token::Piece(Piece::new(!piece.colour, piece.kind)))
        };
        let goal = Diagram::of(start).tokens(start.pieces().map(exchanged));
        vec![
            Diagram::of(start).caption(format!("Go from here …\nPuzzle {number}: the start")),
            goal.caption(format!("… to here in {length}\nPuzzle {number}: the goal")),
        ]
    }

    fn worksheet(&self, sheet: Sheet, entries: &[Entry<Invention>]) -> Sheet {
        sheet.pairs((entries.iter()).map(|entry| [0, 1].map(|nth| entry.boards[nth].clone())))
    }

    fn solution(&self, number: usize, item: &Invention) -> Diagram {
        let names = names(&item.solution);
        let lines = Vec::from_iter(names.chunks(4).map(|line| line.join(" "))).join("\n");
        Diagram::of(item.puzzle.start()).caption(format!("Answer {number}\n{lines}"))
    }
}
