//! The coins view: the game in the address, and what the player's actions do to it.
//!
//! The three roles look at one game. Changing role changes no coin, and moves no key.

mod paste;
mod show;
mod working;

use coin_escape::{Board, Convention, Game, Outcome, Puzzle, Size};
use puzzle_diagram::{Diagram, Token};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::changes::Part;
use crate::changes::Scope::{self, Everything, Extends, Sets};
use crate::refusal::{Refusal, Result};
use crate::scene::{Figure, Note, Scene, Tone};
use crate::search::Search;
use crate::view::{Fields, Question, View, named, unknown};

pub(crate) struct Coins {
    role: Role,
    /// The coins as the warden laid them.
    laid: Board,
    /// Where the warden hid the key. Only the second prisoner can have coins without one.
    key: Option<usize>,
    /// The coin that the first prisoner flipped.
    flip: Option<usize>,
    /// The square that the second prisoner named. It is kept only in that role.
    guess: Option<usize>,
    look: Look,
    seed: u64,
    script: Vec<Value>,
    /// What came of the last action.
    remark: Option<Note>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Warden,
    First,
    Second,
}

impl Role {
    fn named(name: &str) -> Result<Self> {
        named(
            "a role",
            name,
            &[Self::Warden, Self::First, Self::Second],
            Self::name,
        )
    }

    fn name(self) -> &'static str {
        ["warden", "first", "second"][self as usize]
    }
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Look {
    /// Whether a tap moves the key.
    hiding: bool,
    /// Whether the hint is shown. It stays until the game changes.
    hinted: bool,
    /// The section that lies over the board.
    section: Option<usize>,
    /// The sections whose digits the player has uncovered.
    counted: Vec<usize>,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub(crate) enum Action {
    Tap {
        square: String,
    },
    Hold {
        tool: String,
    },
    /// Takes the section off the board. The Delete key does so too, since no coin can be removed.
    #[serde(alias = "remove")]
    Release,
    /// The game has been undone or redone. The tool in hand stays.
    Recall,
    /// Lays a section over the board, or takes it off.
    Lay {
        section: usize,
    },
    Count,
    Restart,
    Set {
        name: String,
        value: String,
    },
    Paste {
        text: String,
    },
}

impl View for Coins {
    type Look = Look;
    type Action = Action;

    fn open(game: &Fields, look: Look, seed: u64) -> Result<Self> {
        game.only(&[
            "role",
            "convention",
            "board",
            "key",
            "choice",
            "flipped",
            "sealed",
        ])?;
        let role = game.get("role").map_or(Ok(Role::First), Role::named)?;
        let convention: Convention = game.parse("convention")?.unwrap_or_default();
        let mut laid = match game.get("board") {
            Some(text) => Board::parse(text, convention)?,
            None => Puzzle::usual(convention)?.game(seed).board().clone(),
        };
        let size = drawable(laid.puzzle().size())?;
        let square = |name| game.get(name).map(|text| size.square(text)).transpose();
        let key = square("sealed")?
            .map(|sealed| sealed ^ laid.read())
            .or(square("key")?);
        let (flip, guess) = match role {
            Role::Second => (square("flipped")?, square("choice")?),
            _ => (square("choice")?, None),
        };
        // The second prisoner's address holds the coins after the flip.
        if let Some(flip) = flip.filter(|_| role == Role::Second) {
            laid.flip(flip)?;
        }
        let (script, remark) = (Vec::new(), None);
        let mut coins = Self {
            role,
            laid,
            key,
            flip,
            guess,
            look,
            seed,
            script,
            remark,
        };
        if role != Role::Second && key.is_none() {
            let key = coins.hide_at_random();
            let words =
                format!("The address names no key, so one is hidden under {key} at random.");
            coins.remark = game.get("board").map(|_| Tone::Change.note(words));
        }
        Ok(coins)
    }

    fn parts(&self) -> Vec<Part> {
        let key = Part::value(
            "key",
            self.key.map(|key| key.to_string()).unwrap_or_default(),
        );
        let flip = Part::list("flip", "of coin ", self.flip);
        // The second prisoner hears that these have changed, but not where they are.
        let (key, flip) = match self.role {
            Role::Second => (
                key.told_as(match self.key {
                    Some(_) => "The warden has hidden the key anew.",
                    None => "These coins come without a key, and are only to be read.",
                }),
                flip.told_as(match self.flip {
                    Some(_) => "Your partner has played anew.",
                    None => "Your partner's flip was removed.",
                }),
            ),
            _ => (key, flip),
        };
        let reading = match self.convention() {
            Convention::Sections => "An even count of heads now gives the digit 1 (sections).",
            _ => "An odd count of heads now gives the digit 1 (XOR).",
        };
        vec![
            Part::value("size", self.size()),
            Part::unnamed("coins", &self.laid, "The coins are new."),
            Part::unnamed("convention", self.convention(), reading),
            key,
            flip,
            Part::list("guess", "of square ", self.guess),
        ]
    }

    fn scope_of_action(&self, action: &Action) -> &'static [Scope] {
        match (action, self.role) {
            (Action::Tap { .. } | Action::Restart, Role::Second) => &[Sets("guess")],
            (Action::Tap { .. }, _) if self.look.hiding => &[Sets("key")],
            (Action::Tap { .. }, Role::Warden) => &[Sets("coins")],
            (Action::Tap { .. } | Action::Restart, _) => &[Sets("flip")],
            (Action::Set { name, .. }, _) => match name.as_str() {
                "size" => &[Sets("size")],
                "convention" => &[Sets("convention")],
                "key" => &[Sets("key")],
                _ => &[],
            },
            (Action::Paste { .. }, _) => &[Sets("size"), Sets("coins"), Extends("flip")],
            _ => &[],
        }
    }

    fn scope_of_question(&self, question: &Question) -> &'static [Scope] {
        match question {
            Question::Hint => &[],
            Question::Solve => &[Sets("flip"), Sets("guess")],
            Question::Generate { .. } => &[Everything],
        }
    }

    fn act(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Tap { square } => self.tap(self.size().square(&square)?)?,
            Action::Hold { tool } => self.look.hiding = tool == "key",
            Action::Release => self.look.section = None,
            Action::Recall => self.look.hinted = false,
            Action::Lay { section } => {
                self.look.section = (self.look.section != Some(section)).then_some(section);
                self.look.counted.retain(|&counted| counted != section);
                self.look.counted.push(section);
            }
            Action::Count => self.count(),
            Action::Restart => self.choose(None),
            Action::Set { name, value } => self.set(&name, &value)?,
            Action::Paste { text } => self.paste(&text)?,
        }
        Ok(())
    }

    fn ask(&mut self, question: Question, _: &Search) -> Result<()> {
        match question {
            Question::Hint => self.choose(None),
            Question::Solve => self.choose(self.right_choice()),
            Question::Generate { .. } => self.deal(self.laid.puzzle()),
        }
        self.look.hinted = question == Question::Hint;
        Ok(())
    }

    fn outlook(&self, _: &Search) -> Result<Figure> {
        Ok(self.reading(&self.shown()))
    }

    fn scene(&self) -> Result<Scene> {
        self.show()
    }

    fn diagram(&self) -> Result<Diagram> {
        let (size, board) = (self.size(), self.shown());
        let coins = board.faces().map(token).enumerate();
        let mut diagram = Diagram::new(size.rows(), size.columns()).tokens(coins);
        if let Some(key) = self.seen_key() {
            diagram = diagram.key(key);
        }
        Ok(match self.flip.filter(|_| self.role != Role::Second) {
            Some(flip) => diagram.flip(flip),
            None => diagram,
        })
    }
}

impl Coins {
    fn size(&self) -> Size {
        self.laid.puzzle().size()
    }

    fn convention(&self) -> Convention {
        self.laid.puzzle().rules().convention()
    }

    /// The coins as they lie now.
    fn shown(&self) -> Board {
        let mut board = self.laid.clone();
        if let Some(flip) = self.flip {
            board.flip(flip).expect("the flip is on the board");
        }
        board
    }

    /// The key, if this player knows it. The second prisoner learns of it after naming a square.
    fn seen_key(&self) -> Option<usize> {
        self.key
            .filter(|_| self.role != Role::Second || self.guess.is_some())
    }

    /// The first prisoner's part, with the flip that was made or else the right one. The second
    /// prisoner sees nothing of it.
    fn outcome(&self) -> Option<Outcome> {
        let key = self.key.filter(|_| self.role != Role::Second)?;
        let game = Game::new(self.laid.clone(), key).ok()?;
        self.flip
            .map_or(Some(game.solve()), |flip| game.judge(Some(flip)).ok())
    }

    /// What this player has flipped or named.
    fn choice(&self) -> Option<usize> {
        if self.role == Role::Second {
            self.guess
        } else {
            self.flip
        }
    }

    fn choose(&mut self, choice: Option<usize>) {
        *if self.role == Role::Second {
            &mut self.guess
        } else {
            &mut self.flip
        } = choice;
        (self.look.section, self.look.hinted) = (None, false);
    }

    fn right_choice(&self) -> Option<usize> {
        match self.role {
            Role::Second => Some(self.shown().read()),
            Role::Warden | Role::First => self.laid.flip_for(self.key?).ok()?,
        }
    }

    fn has_chosen_right(&self) -> bool {
        self.choice().is_some() && self.choice() == self.right_choice()
    }

    fn tap(&mut self, square: usize) -> Result<()> {
        match self.role {
            Role::Warden | Role::First if self.look.hiding => self.hide(square),
            // A flip was meant for the old coins. Taking it back already turns its own coin over.
            Role::Warden if self.flip == Some(square) => self.flip = None,
            Role::Warden => {
                self.laid.flip(square)?;
                self.flip = None;
            }
            Role::First | Role::Second => self.choose(Some(square)),
        }
        Ok(())
    }

    /// Moves the key. A flip was meant for the old one, and is taken back.
    fn hide(&mut self, key: usize) {
        if self.key.replace(key) != Some(key) {
            (self.flip, self.look.hinted) = (None, false);
        }
        // The first prisoner's next tap is the flip.
        self.look.hiding &= self.role == Role::Warden;
    }

    fn hide_at_random(&mut self) -> usize {
        // The seed may have tossed these coins, and the key must not follow from them.
        *self
            .key
            .insert(Game::with_random_key(self.laid.clone(), !self.seed).key())
    }

    /// Has the page lay each section over the board in turn.
    fn count(&mut self) {
        (self.look.section, self.look.counted) = (None, Vec::new());
        let sections = self.laid.sections().into_iter();
        let steps = sections.map(|section| json!({"do": "lay", "section": section.index}));
        self.script = steps.chain([json!({"do": "release"})]).collect();
    }

    fn set(&mut self, name: &str, value: &str) -> Result<()> {
        match name {
            "size" => match drawable(value.parse()?)? {
                size if size == self.size() => {}
                size => self.deal(Puzzle::new(size, self.convention())?),
            },
            "convention" => self.agree_on(value.parse()?)?,
            "key" => self.hide(self.size().square(value)?),
            "role" => self.take_role(Role::named(value)?),
            _ => {
                return Err(unknown(
                    "a setting",
                    name,
                    &["size", "convention", "key", "role"],
                ));
            }
        }
        Ok(())
    }

    /// Changes how the board is read. What was played under the old convention is taken back, and
    /// the second prisoner's partner plays again.
    fn agree_on(&mut self, convention: Convention) -> Result<()> {
        if convention == self.convention() {
            return Ok(());
        }
        self.laid = Board::parse(&self.laid.to_string(), convention)?;
        (self.guess, self.look) = (None, Look::default());
        match (self.flip.take(), self.key) {
            (Some(_), Some(key)) if self.role == Role::Second => {
                self.flip = self.laid.flip_for(key)?
            }
            (Some(_), _) => {
                let words = "That flip was meant for the other way of reading.";
                self.remark = Some(Tone::Plain.note(words));
            }
            (None, _) => {}
        }
        Ok(())
    }

    fn take_role(&mut self, role: Role) {
        if std::mem::replace(&mut self.role, role) == role {
            return;
        }
        (self.guess, self.look) = (None, Look::default());
        if role != Role::Second {
            // Without a warden's key, the only one that the coins speak of is the one that they name.
            self.key = self.key.or(Some(self.shown().read()));
        } else if self.flip.is_none() {
            let words = "No coin has been flipped, so these coins may not point to the key.";
            self.remark = Some(
                Tone::Plain
                    .note(words)
                    .generating("Deal a game with a partner", ""),
            );
        }
    }

    /// A new game. For the second prisoner, the first has played it without fault.
    fn deal(&mut self, puzzle: Puzzle) {
        let game = puzzle.game(self.seed);
        self.flip = game.solve().flip.filter(|_| self.role == Role::Second);
        (self.laid, self.key) = (game.board().clone(), Some(game.key()));
        (self.guess, self.look) = (None, Look::default());
    }

    /// The second prisoner's address must not give the answer away, but loses nothing: `sealed` is
    /// the XOR of the key and the reading, which is 0 after a right flip.
    fn address(&self) -> Fields {
        let number = |square: Option<usize>| square.map(|n| n.to_string()).unwrap_or_default();
        let shown = self.shown();
        let mut fields = vec![
            ("role", self.role.name().into()),
            ("convention", self.convention().to_string()),
            ("choice", number(self.choice())),
        ];
        match self.role {
            Role::Second => fields.extend([
                ("board", shown.to_string()),
                ("flipped", number(self.flip)),
                ("sealed", number(self.key.map(|key| key ^ shown.read()))),
            ]),
            _ => fields.extend([("board", self.laid.to_string()), ("key", number(self.key))]),
        }
        Fields::from_iter(fields)
    }
}

fn drawable(size: Size) -> Result<Size> {
    if size.rows().max(size.columns()) > puzzle_board::Size::COMPACT {
        return Err(Refusal::input(format!(
            "the page shows up to {0}x{0} coins, not {size}; `sixtyfour coins` takes more",
            puzzle_board::Size::COMPACT
        )));
    }
    Ok(size)
}

fn token(face: usize) -> Token {
    if face == 1 {
        Token::Heads
    } else {
        Token::Tails
    }
}
