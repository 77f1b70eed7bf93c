//! The cover view: the game in the address, and what the player's actions do to it.

mod advice;
mod paste;
mod setup;
mod show;

use piece_cover::{Army, Difficulty, Kind, Position, Puzzle, Square, check};
use puzzle_board::Notation;
use puzzle_diagram::Diagram;
use puzzle_report::cover::words::{RULES, piece_on, rule_names};
use serde::{Deserialize, Serialize};

use self::advice::Hint;
use crate::changes::Part;
use crate::changes::Scope::{self, Everything, Extends, Sets};
use crate::chessboard;
use crate::refusal::{Refusal, Result};
use crate::scene::{Figure, Note, Scene, Tone};
use crate::search::Search;
use crate::view::{Fields, Question, View};

/// A piece that the player has set down.
type Placed = (Square, Kind);

pub(crate) struct Cover {
    puzzle: Puzzle,
    /// The grade of a generated puzzle, until the player changes the puzzle.
    grade: Option<Difficulty>,
    /// In the order in which they were set down.
    placed: Vec<Placed>,
    look: Look,
    seed: u64,
    hint: Option<Hint>,
    /// What came of the last action.
    remark: Option<Note>,
    /// How the last paste was read, where that was in doubt.
    reading: Option<Note>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Look {
    /// The name of a kind of piece, or [`WALL`].
    tool: String,
    /// The square of the piece that the player has picked up.
    picked: Option<String>,
    /// Whether this page made the puzzle. A grade that came with an address or a paste may be on an
    /// older scale, so the title does not show it, and the second figure grades the puzzle afresh.
    is_graded: bool,
}

const WALL: &str = "wall";

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub(crate) enum Action {
    Tap {
        square: String,
    },
    Pick {
        square: String,
    },
    Put {
        tool: String,
        square: String,
    },
    Move {
        from: String,
        to: String,
    },
    Remove {
        square: String,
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

impl View for Cover {
    type Look = Look;
    type Action = Action;

    fn open(game: &Fields, look: Look, seed: u64) -> Result<Self> {
        game.only(&["army", "size", "given", "rules", "grade", "placed"])?;
        let puzzle = setup::read(game)?;
        let on_board = Notation::new().size(puzzle.given().size());
        let mut placed = Vec::new();
        for text in game.list("placed") {
            let position = on_board.position(text)?;
            let has_black_pawn = position
                .pieces()
                .any(|(_, piece)| piece == Kind::Pawn.black());
            if has_black_pawn || position.board().walls().next().is_some() {
                return Err(Refusal::input(
                    "placed: a wall or a black pawn can only be given",
                ));
            }
            placed.extend(position.pieces().map(|(at, piece)| (at, piece.kind)));
        }
        let cover = Self {
            puzzle,
            grade: game.get("grade").map(setup::grade).transpose()?,
            placed,
            look,
            seed,
            hint: None,
            remark: None,
            reading: None,
        };
        cover.rest()?;
        Ok(cover)
    }

    fn parts(&self) -> Vec<Part> {
        let given = self.puzzle.given();
        let pieces = given
            .pieces()
            .map(|(at, piece)| format!("{}{at}", piece.letter()));
        vec![
            Part::value("size", given.size()),
            Part::value("army", self.puzzle.army()),
            Part::list("rule", "", rule_names(self.puzzle.rules())),
            Part::list("wall", "on ", given.board().walls()),
            Part::list("given piece", "", pieces),
            Part::list("piece", "", self.placed_names()),
        ]
    }

    fn scope_of_action(&self, action: &Action) -> &'static [Scope] {
        match action {
            Action::Tap { .. } if self.look.tool == WALL => &[Sets("wall")],
            Action::Set { name, .. } => match name.as_str() {
                "preset" => &[Everything],
                "size" => &[Sets("size")],
                "army" => &[Sets("army")],
                name if RULES.contains(&name) => &[Sets("rule")],
                _ => &[],
            },
            Action::Paste { .. } => &[Sets("piece"), Extends("wall"), Extends("given piece")],
            _ => &[Sets("piece")],
        }
    }

    fn scope_of_question(&self, question: &Question) -> &'static [Scope] {
        match question {
            Question::Generate { .. } => &[Everything],
            _ => &[Extends("piece")],
        }
    }

    fn act(&mut self, action: Action) -> Result<()> {
        let size = self.puzzle.given().size();
        let square = |name: &str| chessboard::square(name, size);
        let picked = self.picked();
        self.look.picked = None;
        match action {
            Action::Tap { square: name } => self.tap(square(&name)?, picked)?,
            Action::Pick { square } => self.look.picked = Some(square),
            Action::Put { tool, square: name } => self.put(tool.parse()?, square(&name)?),
            Action::Move { from, to } => self.shift(square(&from)?, square(&to)?),
            Action::Remove { square: name } => self.remove(square(&name)?),
            Action::Hold { tool } => self.look.tool = tool,
            Action::Release => self.look.tool.clear(),
            Action::Recall => {}
            Action::Restart => self.placed.clear(),
            Action::Set { name, value } => self.set(&name, &value)?,
            Action::Paste { text } => self.paste(&text)?,
        }
        Ok(())
    }

    fn ask(&mut self, question: Question, search: &Search) -> Result<()> {
        self.look.picked = None;
        match question {
            Question::Hint => self.give_hint(search),
            Question::Solve => self.solve(search),
            Question::Generate { difficulty } => self.generate(&difficulty, search),
        }
    }

    fn outlook(&self, search: &Search) -> Result<Figure> {
        self.count(search)
    }

    fn scene(&self) -> Result<Scene> {
        self.show()
    }

    fn diagram(&self) -> Result<Diagram> {
        let rest = self.rest()?;
        Ok(Diagram::of(rest.given()).uncovered(check(rest.given(), rest.rules()).uncovered))
    }
}

impl Cover {
    /// The puzzle that is left.
    fn rest(&self) -> Result<Puzzle> {
        let rest = self.puzzle.after(&self.placed)?;
        chessboard::require_chess(rest.given(), rest.army().kinds())?;
        Ok(rest)
    }

    /// Such as `Qa1`, in the order in which they were set down.
    fn placed_names(&self) -> Vec<String> {
        let name = |(square, kind): &Placed| format!("{}{square}", kind.letter());
        self.placed.iter().map(name).collect()
    }

    fn placed_on(&self, square: Square) -> Option<Kind> {
        self.placed
            .iter()
            .find(|(at, _)| *at == square)
            .map(|&(_, kind)| kind)
    }

    fn picked(&self) -> Option<Square> {
        let square = self.look.picked.as_ref()?.parse().ok()?;
        self.placed_on(square).and(Some(square))
    }

    /// The kind that a tap sets down: the one chosen while it lasts, and then the next.
    fn in_hand(&self, left: &Army) -> Option<Kind> {
        let chosen = left.kinds().find(|kind| kind.to_string() == self.look.tool);
        chosen
            .or(left.kinds().next())
            .filter(|_| self.look.tool != WALL)
    }

    fn tap(&mut self, square: Square, picked: Option<Square>) -> Result<()> {
        match (picked, self.in_hand(self.rest()?.army())) {
            _ if self.look.tool == WALL => return self.toggle_wall(square),
            (Some(picked), _) if picked == square => self.remove(square),
            _ if self.placed_on(square).is_some() => self.look.picked = Some(square.to_string()),
            (Some(picked), _) => self.shift(picked, square),
            (None, Some(kind)) => self.put(kind, square),
            (None, None) => self.remark("No piece is left to place. Move one, or take one back."),
        }
        Ok(())
    }

    fn put(&mut self, kind: Kind, square: Square) {
        let used = self.placed.iter().filter(|placed| placed.1 == kind).count();
        if used == self.puzzle.army().count(kind) {
            self.remark(format!("No {kind} is left to place."));
        } else if self.is_free(square) {
            self.placed.push((square, kind));
            self.look.tool = kind.to_string();
        }
    }

    fn shift(&mut self, from: Square, to: Square) {
        if let Some(kind) = self.placed_on(from)
            && from != to
            && self.is_free(to)
        {
            self.remove(from);
            self.placed.push((to, kind));
        }
    }

    fn remove(&mut self, square: Square) {
        self.placed.retain(|&(at, _)| at != square);
    }

    /// Whether a piece can go on `square`. If not, the player is told why.
    fn is_free(&mut self, square: Square) -> bool {
        let given = self.puzzle.given();
        let taken = if given.board().is_wall(square) {
            format!("Nothing can stand on the wall on {square}.")
        } else if given.piece_at(square).is_some() {
            stays(given, square)
        } else if let Some(kind) = self.placed_on(square) {
            format!("A {kind} stands on {square} already.")
        } else {
            return true;
        };
        self.remark(taken);
        false
    }

    fn remark(&mut self, words: impl Into<String>) {
        self.remark = Some(Tone::Plain.note(words));
    }
}

/// What a player is told who would displace the given piece on `square`.
fn stays(given: &Position, square: Square) -> String {
    format!(
        "The {} is part of the puzzle, and stays.",
        piece_on(given, square)
    )
}
