//! The stars view: the game in the address, and what the player's actions do to it.

mod address;
mod advice;
mod setup;
mod show;

use std::collections::BTreeMap;

use puzzle_diagram::Diagram;
use serde::{Deserialize, Serialize};
use star_battle::{Difficulty, Marks, Puzzle, Square};

use crate::changes::Part;
use crate::changes::Scope::{self, Everything, Extends, Sets};
use crate::chessboard;
use crate::lesson::Card;
use crate::refusal::Result;
use crate::scene::{Figure, Note, Scene};
use crate::search::Search;
use crate::view::{Fields, Question, View};

pub(crate) struct Stars {
    puzzle: Puzzle,
    /// The grade of a generated puzzle, until the player changes the puzzle.
    grade: Option<Difficulty>,
    marks: BTreeMap<Square, Mark>,
    look: Look,
    seed: u64,
    /// The steps of a hint that was just asked for.
    lesson: Vec<Card>,
    /// The marks that a hint says to take back.
    wrong: Vec<Square>,
    /// What came of the last action.
    remark: Option<Note>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Cross,
    Star,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Look {
    /// Whether taps move squares to other regions.
    repainting: bool,
    /// The square that is to be repainted.
    picked: Option<String>,
    /// The side and the stars of a new puzzle, unless they are those of this one.
    next: Option<(usize, usize)>,
}

const REPAINT: &str = "repaint";

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub(crate) enum Action {
    /// From nothing to a cross, a star and nothing again.
    Tap {
        square: String,
    },
    /// Sets a star down.
    Put {
        square: String,
    },
    /// A drag. It crosses the empty squares or, if it began on a cross, takes crosses back.
    Sweep {
        squares: Vec<String>,
    },
    Remove {
        square: String,
    },
    Erase {
        squares: Vec<String>,
    },
    Hold {
        tool: String,
    },
    Release,
    /// The game has been undone or redone. The tool in hand stays.
    Recall,
    Restart,
    Set {
        name: String,
        value: String,
    },
    Paste {
        text: String,
    },
}

impl View for Stars {
    type Look = Look;
    type Action = Action;

    fn open(game: &Fields, look: Look, seed: u64) -> Result<Self> {
        game.only(&["grid", "stars", "colours", "grade", "marks"])?;
        let puzzle = address::puzzle(game)?;
        Ok(Self {
            marks: address::marks(game, puzzle.size())?,
            grade: game.parse("grade")?,
            look,
            seed,
            ..Self::new(puzzle)
        })
    }

    fn parts(&self) -> Vec<Part> {
        vec![
            Part::unnamed(
                "regions",
                self.puzzle.regions(),
                "The regions have changed.",
            ),
            Part::value("number of stars", self.puzzle.stars()),
            Part::list("star", "on ", self.marked(Mark::Star)),
            Part::list("cross", "on ", self.marked(Mark::Cross)),
        ]
    }

    fn scope_of_action(&self, action: &Action) -> &'static [Scope] {
        match action {
            Action::Tap { .. } if self.look.repainting => &[Sets("regions")],
            Action::Set { .. } => &[Sets("number of stars")],
            Action::Paste { .. } => &[Everything],
            _ => &[Sets("star"), Sets("cross")],
        }
    }

    fn scope_of_question(&self, question: &Question) -> &'static [Scope] {
        match question {
            Question::Generate { .. } => &[Everything],
            _ => &[Extends("star")],
        }
    }

    fn act(&mut self, action: Action) -> Result<()> {
        let size = self.puzzle.size();
        let square = |name: &String| chessboard::square(name, size);
        let all = |names: &[String]| names.iter().map(square).collect::<Result<Vec<_>>>();
        let picked = self.picked();
        self.look.picked = None;
        match action {
            Action::Tap { square: name } => self.tap(square(&name)?, picked)?,
            Action::Put { square: name } => self.mark(square(&name)?, Some(Mark::Star)),
            Action::Sweep { squares } => self.sweep(&all(&squares)?),
            Action::Remove { square: name } => self.mark(square(&name)?, None),
            Action::Erase { squares } => {
                (all(&squares)?.into_iter()).for_each(|at| self.mark(at, None));
            }
            Action::Hold { tool } => self.look.repainting = tool == REPAINT,
            Action::Release => self.look.repainting = false,
            Action::Recall => {}
            Action::Restart => self.marks.clear(),
            Action::Set { name, value } => self.set(&name, &value)?,
            Action::Paste { text } => self.paste(&text)?,
        }
        Ok(())
    }

    fn ask(&mut self, question: Question, search: &Search) -> Result<()> {
        (self.look.repainting, self.look.picked) = (false, None);
        match question {
            Question::Hint => self.give_hint(search),
            Question::Solve => self.solve(search),
            Question::Generate { difficulty } => self.generate(difficulty.parse()?, search),
        }
    }

    fn outlook(&self, search: &Search) -> Result<Figure> {
        self.count(search)
    }

    fn scene(&self) -> Result<Scene> {
        self.show()
    }

    fn diagram(&self) -> Result<Diagram> {
        Ok(puzzle_report::stars::diagram(&self.puzzle, &self.marks()))
    }
}

impl Stars {
    fn new(puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            grade: None,
            marks: BTreeMap::new(),
            look: Look::default(),
            seed: 0,
            lesson: Vec::new(),
            wrong: Vec::new(),
            remark: None,
        }
    }

    fn marked(&self, mark: Mark) -> Vec<Square> {
        let alike = self.marks.iter().filter(|(_, own)| **own == mark);
        alike.map(|(&square, _)| square).collect()
    }

    fn marks(&self) -> Marks {
        Marks {
            stars: self.marked(Mark::Star),
            crossed: self.marked(Mark::Cross),
        }
    }

    fn picked(&self) -> Option<Square> {
        chessboard::square(self.look.picked.as_ref()?, self.puzzle.size()).ok()
    }

    fn mark(&mut self, square: Square, mark: Option<Mark>) {
        self.marks.remove(&square);
        self.marks.extend(mark.map(|mark| (square, mark)));
    }

    fn tap(&mut self, square: Square, picked: Option<Square>) -> Result<()> {
        match (picked, self.marks.get(&square)) {
            (Some(picked), _) => self.repaint(picked, square)?,
            _ if self.look.repainting => self.look.picked = Some(square.to_string()),
            (_, None) => self.mark(square, Some(Mark::Cross)),
            (_, Some(Mark::Cross)) => self.mark(square, Some(Mark::Star)),
            (_, Some(Mark::Star)) => self.mark(square, None),
        }
        Ok(())
    }

    fn sweep(&mut self, squares: &[Square]) {
        let erases = squares.first().and_then(|it| self.marks.get(it)) == Some(&Mark::Cross);
        for &square in squares {
            if self.marks.get(&square) != Some(&Mark::Star) {
                self.mark(square, (!erases).then_some(Mark::Cross));
            }
        }
    }
}
