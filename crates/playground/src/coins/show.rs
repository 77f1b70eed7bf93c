//! The coins view's scene: the board, the sections being counted, and why a choice was right.

use coin_escape::{Board, Outcome, Section};
use puzzle_report::coins::words::{flip_verdict, sections_where};
use puzzle_report::words::counted;

use super::working::share;
use super::{Coins, Role, token};
use crate::refusal::Result;
use crate::scene::{Figure, Grid, Note, Scene, Tone, Tool};
use crate::view::Fields;

impl Coins {
    pub(super) fn show(&self) -> Result<Scene> {
        let board = self.shown();
        let (title, task) = match self.role {
            Role::Warden => (
                "You are the warden",
                "Lay the coins and hide the key. Then let the prisoners in: one flip will still give it away.",
            ),
            Role::First => (
                "You are the first prisoner",
                "You have seen where the key is. Flip exactly one coin, so that the board tells your partner.",
            ),
            Role::Second => (
                "You are the second prisoner",
                "You see only the coins that your partner has left. Read the board, and name the square that it points to.",
            ),
        };
        let mut offers = vec!["count"];
        offers.extend(self.choice().map(|_| "restart"));
        if !self.has_chosen_right() {
            offers.push("solve");
            offers.extend((self.role != Role::Warden).then_some("hint"));
        }
        let key = self.key.filter(|_| self.role != Role::Second);
        Ok(Scene {
            game: self.address(),
            progress: "choice",
            look: serde_json::to_value(&self.look)?,
            title: title.into(),
            task: task.into(),
            board: self.grid(&board),
            tray: self.tray(),
            status: self.status(&board),
            outlook: Some(self.reading(&board)),
            notes: self.notes(&board),
            offers,
            settings: Fields::from_iter([
                ("role", self.role.name().into()),
                ("convention", self.convention().to_string()),
                ("size", self.size().to_string()),
                ("key", key.map(|key| key.to_string()).unwrap_or_default()),
            ]),
            presets: Vec::new(),
            position: board.to_string(),
            script: self.script.clone(),
            extra: self.working(),
            ..Scene::default()
        })
    }

    /// The section that lies over the board.
    fn overlay(&self, board: &Board) -> Option<Section> {
        (board.sections().into_iter()).find(|section| Some(section.index) == self.look.section)
    }

    fn grid(&self, board: &Board) -> Grid {
        let mut grid = Grid::new(self.size().rows(), self.size().columns());
        let overlay = self.overlay(board);
        let mut heads = 0;
        for (square, face) in board.faces().enumerate() {
            let cell = grid
                .cell(square)
                .say(&format!("square {square}"))
                .put(token(face));
            cell.corner = square.to_string();
            let Some(section) = &overlay else { continue };
            if section.squares.binary_search(&square).is_err() {
                cell.mark("outside", "");
                continue;
            }
            cell.say(&format!("in section {}", section.index));
            if face == 1 {
                heads += 1;
                cell.say(&format!("head {heads}")).badge = heads.to_string();
            }
        }
        if let Some(key) = self.seen_key() {
            grid.cell(key).mark("key", "hides the key");
        }
        if let Some(choice) = self.choice() {
            let words = if self.role == Role::Second {
                "named"
            } else {
                "flipped"
            };
            grid.cell(choice).mark("chosen", words);
        }
        grid
    }

    fn tray(&self) -> Vec<Tool> {
        let [coins, key] = match self.role {
            Role::Warden => ["Turn coins", "Hide the key"],
            Role::First => ["Flip a coin", "Say where the key is"],
            Role::Second => return Vec::new(),
        };
        let tool = |name: &str, label: &str, held| Tool {
            name: name.into(),
            label: label.into(),
            art: Some(name.into()),
            left: None,
            held,
        };
        vec![
            tool("heads", coins, !self.look.hiding),
            tool("key", key, self.look.hiding),
        ]
    }

    fn status(&self, board: &Board) -> Figure {
        let (key, reads) = (self.seen_key(), board.read());
        if self.choice().is_none() {
            let key = key.map_or("?".into(), |key| key.to_string());
            return Figure::new(key, "hides the key", Tone::Plain);
        }
        let named = self.guess.unwrap_or(reads);
        let (label, target, [won, lost]) = match key {
            Some(key) => (format!("the key is under {key}"), key, ["Free", "Caught"]),
            None => (
                format!("the board points to {reads}"),
                reads,
                ["Right", "Wrong"],
            ),
        };
        match named == target {
            true => Figure::new(won, label, Tone::Good),
            false => Figure::new(lost, label, Tone::Bad),
        }
    }

    pub(super) fn reading(&self, board: &Board) -> Figure {
        let known = board
            .sections()
            .iter()
            .all(|section| self.is_counted(section.index));
        let value = if known {
            board.read().to_string()
        } else {
            "?".into()
        };
        Figure::new(value, "is what the board reads", Tone::Plain)
    }

    fn notes(&self, board: &Board) -> Vec<Note> {
        let mut notes = Vec::from_iter(self.remark.clone());
        if self.look.hiding && self.role != Role::Second && self.flip.is_none() {
            notes.push(Tone::Plain.note("Tap the square that hides the key."));
        }
        if let Some(Section {
            index,
            count,
            digit,
            ..
        }) = self.overlay(board)
        {
            let parity = if count.is_multiple_of(2) {
                "even"
            } else {
                "odd"
            };
            let heads = counted(count, "head");
            notes.push(Tone::Plain.note(format!(
                "Section {index} holds {heads}. That is {parity}, so its digit is {digit}."
            )));
        }
        let verdict = match (self.choice(), self.outcome()) {
            (Some(flip), Some(outcome)) => Some(self.judge_flip(flip, &outcome)),
            (Some(guess), None) => Some(self.judge_guess(guess, board)),
            (None, outcome) => self.look.hinted.then(|| hint(board, outcome)),
        };
        notes.extend(verdict.map(|note| match self.choice() {
            Some(_) => note.generating("Next game", ""),
            None => note,
        }));
        if notes.is_empty() {
            notes.push(Tone::Plain.note(match self.role {
                Role::Warden => "Tap a coin to turn it, and see the digits change.",
                Role::First => "Count the heads in each section, and see which digits differ from those wanted. Then tap the coin to flip. The plan is under the table.",
                Role::Second => "Count the heads in each section, and add up what each digit 1 is worth. Then tap that square. The plan is under the table.",
            }));
        }
        notes
    }

    /// The first prisoner's verdict, or for the warden the work of both.
    fn judge_flip(&self, flip: usize, outcome: &Outcome) -> Note {
        let (key, reads) = (self.key.unwrap_or_default(), outcome.board.read());
        let tone = if outcome.escapes {
            Tone::Good
        } else {
            Tone::Bad
        };
        if self.role == Role::First {
            return tone.note(flip_verdict(flip, key, outcome));
        }
        let first = match sections_where(outcome, |digit| digit.change != 0) {
            _ if !outcome.escapes => format!("The first prisoner flips coin {flip}, by mistake."),
            Some(sections) => format!(
                "The first prisoner reads {}, changes {sections} to make it {key}, and so flips coin {flip}.",
                self.laid.read()
            ),
            None => format!(
                "The first prisoner reads {key} already, and flips coin {flip}, which is in no section."
            ),
        };
        let digits = outcome.board.puzzle().spell(reads);
        let second = format!(
            "The board now reads {reads}: the second prisoner counts {digits}, and names that square."
        );
        tone.note(format!("{first} {second}"))
    }

    fn judge_guess(&self, guess: usize, board: &Board) -> Note {
        let (reads, puzzle) = (board.read(), board.puzzle());
        let digits = puzzle.spell(reads);
        if guess == reads {
            let right = format!("Square {reads} is right: the sections spell {digits}.");
            let cause = match self.flip {
                _ if self.key.is_none_or(|key| key == reads) => return Tone::Good.note(right),
                Some(_) => "your partner flipped the wrong coin",
                None => "no coin was flipped, so the board does not point to the key",
            };
            return Tone::Bad.note(format!("{right} But {cause}."));
        }
        if self.key == Some(guess) {
            return Tone::Good.note(format!(
                "Square {guess} hides the key, by luck: the sections spell {digits}, which is {reads}."
            ));
        }
        let other = board
            .in_other_convention()
            .filter(|other| other.read() == guess);
        let mixed = other.map_or("", |_| " The other way of reading gives yours.");
        let spelt = puzzle.spell(guess);
        Tone::Bad.note(format!(
            "Square {guess} is {spelt}, but the sections spell {digits}, which is {reads}.{mixed}"
        ))
    }
}

/// The sum that is left to do: for the coin if there is an `outcome` to aim at, and else for the key.
fn hint(board: &Board, outcome: Option<Outcome>) -> Note {
    let sum = |terms: Vec<usize>| match Vec::from_iter(terms.iter().map(usize::to_string)) {
        terms if terms.is_empty() => "0".into(),
        terms => terms.join(" + "),
    };
    let Some(outcome) = outcome else {
        let ones = board
            .sections()
            .into_iter()
            .filter(|section| section.digit == 1);
        let (digits, sum) = (
            board.puzzle().spell(board.read()),
            sum(ones.map(|one| one.worth).collect()),
        );
        return Tone::Hint.note(format!(
            "The digits are {digits}. Add up what each 1 is worth: {sum}."
        ));
    };
    let differing = outcome.digits.iter().filter(|digit| digit.change != 0);
    let mut shares = Vec::from_iter(differing.map(|digit| share(digit.section)));
    shares.sort_unstable();
    Tone::Hint.note(match sections_where(&outcome, |digit| digit.change != 0) {
        Some(sections) => format!(
            "The board and the key differ in {sections}. Flip the one coin that lies there and in no other section: its number is {}.",
            sum(shares)
        ),
        None => "The board reads the key already. Flip the one coin that lies in no section.".into(),
    })
}
