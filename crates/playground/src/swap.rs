//! The swap view: the game in the address, and what the player's actions do to it.

mod advice;
mod move_list;
mod orientation;
mod paste;
mod setup;
mod show;

use bishop_swap::{Colour, Difficulty, Illegal, Move, Position, Puzzle, Square, read_moves};
use puzzle_diagram::Diagram;
use puzzle_report::swap::words::rule_names;
use serde::{Deserialize, Serialize};
use serde_json::json;

use self::orientation::NEW_PUZZLE;
use crate::changes::Part;
use crate::changes::Scope::{self, Everything, Extends, Sets};
use crate::chessboard;
use crate::refusal::{Refusal, Result};
use crate::scene::{Figure, Note, Scene, Tone};
use crate::search::Search;
use crate::view::{Fields, Question, View};

/// Every request replays the game, so a game may not grow without end.
const MOST_MOVES: usize = 2000;

pub(crate) struct Swap {
    /// The puzzle as it is posed.
    puzzle: Puzzle,
    /// The grade of a generated puzzle, until the player changes the rules.
    grade: Option<Difficulty>,
    /// The puzzle from the position that the player has set up, if any.
    begun: Puzzle,
    moves: Vec<Move>,
    /// What is left after the moves.
    now: Puzzle,
    look: Look,
    seed: u64,
    /// The move that was just refused.
    refused: Option<(Move, Illegal)>,
    script: Vec<Move>,
    remark: Option<Note>,
    /// How the last paste was read, where that was in doubt.
    reading: Option<Note>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Look {
    /// Whether the player is setting a position up, and so moves pieces anywhere.
    arranging: bool,
    /// The square of the piece that the player has picked up.
    picked: Option<String>,
    /// The move that a hint advised. It is shown while its piece is picked up.
    hint: Option<String>,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub(crate) enum Action {
    Tap {
        square: String,
    },
    Pick {
        square: String,
    },
    Move {
        from: String,
        to: String,
    },
    Hold {
        tool: String,
    },
    /// Puts the piece down where it stood, as also when it is dropped beside the board, and when
    /// the game has been undone or redone.
    #[serde(alias = "remove", alias = "recall")]
    Release,
    /// Takes back every move. A position that was set up stays.
    Restart,
    /// Goes to the puzzle's own start.
    Reset,
    Set {
        name: String,
        value: String,
        /// Whether a rule is to change even if the moves so far break it.
        #[serde(default)]
        anyway: bool,
    },
    Paste {
        text: String,
        /// What the player says it is: moves, or a position that lies a certain way up.
        #[serde(rename = "as")]
        meant: Option<String>,
    },
}

impl View for Swap {
    type Look = Look;
    type Action = Action;

    fn open(game: &Fields, look: Look, seed: u64) -> Result<Self> {
        game.only(&["start", "goal", "rules", "grade", "at", "turn", "moves"])?;
        let (puzzle, begun) = setup::read(game)?;
        let mut swap = Self {
            puzzle,
            grade: game.get("grade").map(setup::grade).transpose()?,
            now: begun.clone(),
            begun,
            moves: Vec::new(),
            look,
            seed,
            refused: None,
            script: Vec::new(),
            remark: None,
            reading: None,
        };
        swap.replay(
            game.get("moves")
                .map(read_moves)
                .transpose()?
                .unwrap_or_default(),
        )?;
        Ok(swap)
    }

    fn parts(&self) -> Vec<Part> {
        let puzzle = format!("{} {}", self.puzzle.start(), self.puzzle.goal());
        let at = Some(self.begun.start()).filter(|&at| at != self.puzzle.start());
        let origin = match at {
            Some(_) => "Moves now count from this position.",
            None => "The position that was set up is gone.",
        };
        let moves = (1..)
            .zip(&self.moves)
            .map(|(number, made)| format!("{made} (no. {number})"));
        vec![
            Part::unnamed(
                "puzzle",
                puzzle,
                "This is a new puzzle, with another start and goal.",
            ),
            Part::list("wall", "on ", self.puzzle.start().board().walls()),
            Part::list("rule", "", rule_names(self.puzzle.rules())),
            Part::list("move", "", moves),
            Part::unnamed("set-up", at.map(Position::grid).unwrap_or_default(), origin),
        ]
    }

    fn scope_of_action(&self, action: &Action) -> &'static [Scope] {
        match action {
            Action::Tap { .. } | Action::Move { .. } if self.look.arranging => &[Sets("set-up")],
            Action::Restart => &[Sets("move")],
            Action::Reset => &[Sets("move"), Sets("set-up")],
            Action::Set { name, .. } => match name.as_str() {
                "preset" => &[Everything],
                "size" => &[Sets("puzzle")],
                _ => &[Sets("rule")],
            },
            Action::Paste { meant, .. } if meant.as_deref() == Some(NEW_PUZZLE) => &[Everything],
            Action::Paste { .. } => &[Extends("move"), Extends("wall")],
            _ => &[Extends("move")],
        }
    }

    fn scope_of_question(&self, question: &Question) -> &'static [Scope] {
        match question {
            Question::Generate { .. } => &[Everything],
            _ => &[],
        }
    }

    fn act(&mut self, action: Action) -> Result<()> {
        let size = self.now.start().size();
        let square = |name: &str| chessboard::square(name, size);
        // A hint picks its piece up, so a player who then taps that piece is not putting it down.
        let advised = self.hint().map(|advised| advised.from);
        let picked = self.picked();
        self.look.picked = None;
        match action {
            Action::Tap { square: name } if Some(square(&name)?) == advised => {
                self.look.picked = Some(name)
            }
            Action::Tap { square: name } => self.tap(square(&name)?, picked)?,
            Action::Pick { square } => self.look.picked = Some(square),
            Action::Move { from, to } => self.shift(square(&from)?, square(&to)?)?,
            Action::Hold { tool } => self.look.arranging = tool == "arrange",
            Action::Release => {}
            Action::Restart => self.restart()?,
            Action::Reset => self.start(self.puzzle.clone(), self.grade),
            Action::Set {
                name,
                value,
                anyway,
            } => self.set(&name, &value, anyway)?,
            Action::Paste { text, meant } => self.paste(&text, meant.as_deref())?,
        }
        self.look.hint = self.hint().map(|advised| advised.to_string());
        Ok(())
    }

    fn ask(&mut self, question: Question, search: &Search) -> Result<()> {
        self.look = Look::default();
        match question {
            Question::Hint => self.give_hint(search),
            Question::Solve => self.play_out(search),
            Question::Generate { difficulty } => self.generate(&difficulty, search),
        }
    }

    fn outlook(&self, search: &Search) -> Result<Figure> {
        self.moves_left(search)
    }

    fn scene(&self) -> Result<Scene> {
        self.show()
    }

    fn diagram(&self) -> Result<Diagram> {
        let diagram = Diagram::of(self.now.start());
        Ok(match self.moves.last() {
            Some(last) => diagram
                .arrow(last.from, last.to)
                .caption(format!("{}. {last}", self.moves.len())),
            None => diagram,
        })
    }
}

impl Swap {
    fn picked(&self) -> Option<Square> {
        let square = self.look.picked.as_ref()?.parse().ok()?;
        self.now.start().piece_at(square).and(Some(square))
    }

    fn hint(&self) -> Option<Move> {
        let advised: Move = self.look.hint.as_ref()?.parse().ok()?;
        (self.picked() == Some(advised.from) && self.now.play(advised).is_ok()).then_some(advised)
    }

    fn tap(&mut self, square: Square, picked: Option<Square>) -> Result<()> {
        match (picked, self.now.start().piece_at(square)) {
            (Some(picked), _) if picked == square => {}
            (_, Some(_)) => self.look.picked = Some(square.to_string()),
            (Some(picked), None) => self.shift(picked, square)?,
            (None, None) => self.remark = Some(Tone::Plain.note("Pick a piece first.")),
        }
        Ok(())
    }

    fn shift(&mut self, from: Square, to: Square) -> Result<()> {
        if from == to {
            self.look.picked = Some(from.to_string());
            return Ok(());
        }
        if self.look.arranging {
            let mut position = self.now.start().clone();
            let piece = position.take(from).ok_or(Illegal::NoPiece(from))?;
            position.put(to, piece)?;
            return self.begin_at(position);
        }
        let next = Move { from, to };
        match self.now.play(next) {
            Ok(_) => self.replay([&self.moves[..], &[next]].concat())?,
            Err(illegal) => {
                self.refused = Some((next, illegal));
                self.look.picked = Some(from.to_string());
            }
        }
        Ok(())
    }

    /// Makes `moves` the whole game so far.
    fn replay(&mut self, moves: Vec<Move>) -> Result<()> {
        if moves.len() > MOST_MOVES {
            return Err(Refusal::input(format!(
                "a game on this page has {MOST_MOVES} moves at most"
            )));
        }
        let replay = self.begun.check(&moves);
        if let Some(fault) = move_list::illegal(&moves, &replay) {
            return Err(Refusal::input(fault));
        }
        (self.now, self.moves) = (replay.left, moves);
        Ok(())
    }

    /// Goes on from `position`, with the same colour to move and no moves made.
    fn begin_at(&mut self, position: Position) -> Result<()> {
        self.begun = self
            .puzzle
            .at(position, self.now.turn().unwrap_or(Colour::White))?;
        self.replay(Vec::new())
    }

    fn restart(&mut self) -> Result<()> {
        self.look = Look::default();
        if self.begun.start() != self.puzzle.start() {
            let note = Tone::Plain.note("This is the position that you set up.");
            self.remark = Some(note.acting("Go to the puzzle's own start", json!({"do": "reset"})));
        }
        self.replay(Vec::new())
    }

    fn start(&mut self, puzzle: Puzzle, grade: Option<Difficulty>) {
        self.grade = grade;
        (self.begun, self.now) = (puzzle.clone(), puzzle.clone());
        (self.puzzle, self.moves, self.look) = (puzzle, Vec::new(), Look::default());
    }
}
