//! The steps of an explanation, of any kind of puzzle, as text, JSON and boards.

use std::time::Duration;

use puzzle_board::Square;
use puzzle_diagram::{Animation, Diagram, Picture, Sheet, Token};
use serde_json::{Value, json};

use crate::report::Json;
use crate::words::{counted, listed, noun};

/// No step has more words.
pub const MOST_WORDS: usize = 35;

/// Long enough to read a step.
const PACE: Duration = Duration::from_secs(5);

/// What the marks of a step's board mean.
pub(crate) const KEY: &str =
    "Look at the framed squares. What is faint is only supposed, and what is crossed is ruled out.";

/// Steps in the order in which they are told. Those within a trial follow it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lesson(pub Vec<Step>);

/// One sentence, and the board as it leaves it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Step {
    /// Its place from 0: `[2, 0]` is the first step within the third, which is a trial.
    pub path: Vec<usize>,
    /// The earlier steps that it relies on.
    pub uses: Vec<Vec<usize>>,
    /// Its words.
    pub text: String,
    /// The squares that it speaks of.
    pub squares: Vec<Square>,
    /// Whether they were too many to name in the text.
    pub is_unnamed: bool,
    /// What it sets down or, if it opens a trial, supposes.
    pub sets: Vec<(Square, Token)>,
    /// All that the steps so far have set down outside trials.
    pub proved: Vec<(Square, Token)>,
    /// All that the open trials have set down.
    pub supposed: Vec<(Square, Token)>,
    /// The squares on which nothing may stand.
    pub crossed: Vec<Square>,
    /// What may not stand on other squares, as far as that is worth showing, or on squares that this
    /// step has just crossed.
    pub struck: Vec<(Square, Token)>,
}

/// `3.1` for the first step within the third.
fn label(path: &[usize]) -> String {
    Vec::from_iter(path.iter().map(|nth| (nth + 1).to_string())).join(".")
}

/// How much a sentence spells out.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    /// Its squares, and the numbers of the steps that it uses.
    Full,
    /// Its squares.
    Squares,
    /// Neither.
    Least,
}

impl Detail {
    /// `a1, b2 and c3`, or else `the 3 marked squares`.
    pub(crate) fn names(self, squares: &[Square]) -> String {
        match self == Self::Least && squares.len() > 3 {
            true => format!("the {} marked squares", squares.len()),
            false => listed(squares),
        }
    }

    /// ` (by steps 1 to 3 and 5)`, or nothing if no step is used.
    fn citation(self, uses: &[Vec<usize>]) -> String {
        let follows = |one: &Vec<usize>, next: &Vec<usize>| {
            let ends = one.split_last().zip(next.split_last());
            ends.is_some_and(|((last, trial), next)| (&(last + 1), trial) == next)
        };
        let runs = uses.chunk_by(follows).flat_map(|run| match run {
            [first, _, .., last] => vec![format!("{} to {}", label(first), label(last))],
            _ => run.iter().map(|used| label(used)).collect(),
        });
        match uses.len() {
            0 => String::new(),
            2.. if self != Self::Full => " (by earlier steps)".into(),
            all => format!(" (by {} {})", noun(all, "step"), listed(runs)),
        }
    }
}

impl Step {
    /// Writes the text, as fully as [`MOST_WORDS`] allows. `clause` gives it without a capital or a full
    /// stop. A contradiction has what it `refutes`, such as `no star stands on a1`.
    pub(crate) fn tell(&mut self, clause: impl Fn(Detail) -> String, refutes: Option<&str>) {
        for detail in [Detail::Full, Detail::Squares, Detail::Least] {
            let end = refutes.map_or(String::new(), |words| format!(": a dead end, so {words}"));
            self.text = format!("{}{}{end}.", clause(detail), detail.citation(&self.uses));
            self.text[..1].make_ascii_uppercase();
            self.is_unnamed = detail == Detail::Least;
            if self.text.split_whitespace().count() <= MOST_WORDS {
                break;
            }
        }
    }

    /// Such as `3.1`.
    pub fn label(&self) -> String {
        label(&self.path)
    }

    /// `board` with the marks of this step, and its sentence.
    pub fn diagram(&self, board: Diagram) -> Diagram {
        (board
            .tokens(self.proved.clone())
            .ghosts(self.supposed.clone()))
        .cross(self.crossed.clone())
        .strike(self.struck.clone())
        .highlight(self.squares.clone())
        .caption(format!("Step {}\n{}", self.label(), self.text))
    }
}

impl Lesson {
    /// Whether the step at an index opens a trial.
    fn is_trial(&self, nth: usize) -> bool {
        (self.0.get(nth + 1)).is_some_and(|next| next.path.len() > self.0[nth].path.len())
    }

    /// The number of trials, with those within trials.
    pub fn trials(&self) -> usize {
        (0..self.0.len()).filter(|&nth| self.is_trial(nth)).count()
    }

    /// `11 deductions, with 2 trials`
    pub(crate) fn effort(&self) -> String {
        let trials = match self.trials() {
            0 => "no trial".into(),
            trials => counted(trials, "trial"),
        };
        format!("{}, with {trials}", counted(self.0.len(), "deduction"))
    }

    /// A numbered line for each step. Those within a trial are indented.
    pub fn text(&self) -> String {
        let line = |step: &Step| {
            let indent = "   ".repeat(step.path.len() - 1);
            let ruled_out = step
                .struck
                .iter()
                .map(|way| way.0)
                .filter(|at| step.crossed.contains(at));
            let lists = [
                ("Marked", listed(&step.squares)),
                ("Ruled out", listed(ruled_out)),
            ];
            let lists = lists
                .iter()
                .filter(|(_, squares)| step.is_unnamed && !squares.is_empty());
            let lists = String::from_iter(
                lists.map(|(name, squares)| format!("{indent}   {name}: {squares}\n")),
            );
            format!("{indent}{}. {}\n{lists}", step.label(), step.text)
        };
        self.0.iter().map(line).collect()
    }

    /// The text, and the keys `deductions`, `trials` and `steps`. `sets` writes what a step sets down.
    pub(crate) fn told(&self, sets: fn(&[(Square, Token)]) -> Value) -> (String, Json) {
        let json = [
            ("deductions".into(), self.0.len().into()),
            ("trials".into(), self.trials().into()),
            ("steps".into(), self.json(&[], sets)),
        ];
        (self.text(), Json::from_iter(json))
    }

    /// The steps that lie directly within the trial at a path.
    fn json(&self, within: &[usize], sets: fn(&[(Square, Token)]) -> Value) -> Value {
        let names = |squares: &[Square]| Vec::from_iter(squares.iter().map(Square::to_string));
        let is_within = |(_, step): &(usize, &Step)| step.path[..step.path.len() - 1] == *within;
        let object = |(nth, step): (usize, &Step)| {
            let mut json = json!({
                "step": step.label(),
                "text": step.text,
                "squares": names(&step.squares),
                "uses": Vec::from_iter(step.uses.iter().map(|used| label(used))),
                "place": null,
                "crossed": names(&step.crossed),
            });
            if self.is_trial(nth) {
                json["suppose"] = sets(&step.sets);
                json["steps"] = self.json(&step.path, sets);
            } else if !step.sets.is_empty() {
                json["place"] = sets(&step.sets);
            }
            json
        };
        self.0
            .iter()
            .enumerate()
            .filter(is_within)
            .map(object)
            .collect()
    }

    /// A board for each step, drawn on `board`.
    pub fn diagrams(&self, board: &Diagram) -> Vec<Diagram> {
        self.0.iter().map(|it| it.diagram(board.clone())).collect()
    }

    /// `board` and then each step, side by side or in turn.
    pub(crate) fn picture(&self, subtitle: &str, board: Diagram) -> Picture {
        let boards = [vec![board.clone()], self.diagrams(&board)].concat();
        let sheet = Sheet::new(format!("Step by step\n{subtitle}\n{KEY}")).panels(boards.clone());
        Picture::from(sheet).animated(Animation::new(boards).pace(PACE))
    }
}
