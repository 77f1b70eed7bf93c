//! Everything that the page shows. `page/scene.js` describes the same shapes to the script.

use puzzle_diagram::Token;
use serde::Serialize;
use serde_json::{Value, json};

use crate::assets::art_name;
use crate::lesson::Card;
use crate::view::Fields;

#[derive(Default, Serialize)]
pub(crate) struct Scene {
    /// What the address is to hold.
    pub(crate) game: Fields,
    /// The field of the game that holds what the player has played. The rest is the puzzle.
    pub(crate) progress: &'static str,
    /// What the page is to send back with its next request.
    pub(crate) look: Value,
    pub(crate) title: String,
    /// What the player must do.
    pub(crate) task: String,
    pub(crate) board: Grid,
    pub(crate) tray: Vec<Tool>,
    pub(crate) status: Figure,
    /// The second figure, if it needs no search.
    pub(crate) outlook: Option<Figure>,
    pub(crate) notes: Vec<Note>,
    /// The buttons that make sense now.
    pub(crate) offers: Vec<&'static str>,
    /// The values of the controls.
    pub(crate) settings: Fields,
    /// The ready-made puzzles, each a name and a title.
    pub(crate) presets: Vec<(&'static str, &'static str)>,
    /// The position as text to copy.
    pub(crate) position: String,
    /// Actions for the page to play back, one by one.
    pub(crate) script: Vec<Value>,
    /// The steps of a hint that was just asked for.
    pub(crate) lesson: Vec<Card>,
    /// Names for the puzzle and for each thing that the player has set down, by which the page tells
    /// whether a lesson still holds.
    pub(crate) made: Vec<String>,
    /// What only one view has.
    pub(crate) extra: Value,
}

/// A large number and what it counts.
#[derive(Default, Serialize)]
pub(crate) struct Figure {
    value: String,
    label: String,
    tone: Tone,
}

impl Figure {
    pub(crate) fn new(value: impl ToString, label: impl Into<String>, tone: Tone) -> Self {
        Self {
            value: value.to_string(),
            label: label.into(),
            tone,
        }
    }
}

#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Tone {
    #[default]
    Plain,
    Hint,
    Good,
    Bad,
    /// Part of the game has changed that the player did not ask to change.
    Change,
}

/// A sentence about the position or the last action.
#[derive(Clone, Serialize)]
pub(crate) struct Note {
    tone: Tone,
    text: String,
    buttons: Vec<Value>,
}

impl Note {
    /// Adds a button that takes an action of the view.
    pub(crate) fn acting(self, label: &str, action: Value) -> Self {
        self.button(label, "act", action)
    }

    /// Adds a button that asks the solver for a new puzzle.
    pub(crate) fn generating(self, label: &str, difficulty: &str) -> Self {
        self.button(
            label,
            "ask",
            json!({"do": "generate", "difficulty": difficulty}),
        )
    }

    /// Adds a button that opens a ready-made puzzle.
    pub(crate) fn opening(self, label: &str, preset: &str) -> Self {
        self.acting(
            label,
            json!({"do": "set", "name": "preset", "value": preset}),
        )
    }

    /// Adds a button that undoes the last action.
    pub(crate) fn undoing(self) -> Self {
        self.button("Undo that", "undo", Value::Null)
    }

    fn button(mut self, label: &str, route: &str, action: Value) -> Self {
        (self.buttons).push(json!({"label": label, "route": route, "action": action}));
        self
    }
}

/// The faults that are told in words. All are marked on the board.
pub(crate) fn first_few(mut faults: Vec<Note>) -> Vec<Note> {
    const TOLD: usize = 3;
    if faults.len() > TOLD + 1 {
        let more = faults.split_off(TOLD).len();
        faults.push(Tone::Plain.note(format!("The board shows {more} more.")));
    }
    faults
}

impl Tone {
    pub(crate) fn note(self, text: impl Into<String>) -> Note {
        Note {
            tone: self,
            text: text.into(),
            buttons: Vec::new(),
        }
    }
}

/// Something to take in hand, which decides what a tap on the board does.
#[derive(Serialize)]
pub(crate) struct Tool {
    pub(crate) name: String,
    pub(crate) label: String,
    pub(crate) art: Option<String>,
    /// How many of a piece are left to place.
    pub(crate) left: Option<usize>,
    pub(crate) held: bool,
}

/// A board, from left to right and top to bottom.
#[derive(Default, Serialize)]
pub(crate) struct Grid {
    ranks: Vec<String>,
    files: Vec<String>,
    cells: Vec<Cell>,
    lines: Vec<Line>,
    /// The borders of regions as an SVG path, in which a square has the side 1.
    borders: String,
}

#[derive(Default, Serialize)]
pub(crate) struct Cell {
    name: String,
    dark: bool,
    region: Option<Region>,
    art: Option<String>,
    /// A piece that a hint would set down here.
    ghost: Option<String>,
    /// Classes of the style sheet.
    marks: Vec<&'static str>,
    /// A few characters in the corner, and in the middle.
    pub(crate) corner: String,
    pub(crate) badge: String,
    /// All of that in words, for a screen reader.
    label: String,
}

/// The region in which a square lies.
#[derive(Serialize)]
struct Region {
    /// As in a style sheet.
    colour: String,
    name: String,
}

#[derive(Serialize)]
struct Line {
    kind: &'static str,
    from: usize,
    to: usize,
}

impl Grid {
    /// An empty board, with its squares named as in chess.
    pub(crate) fn new(rows: usize, columns: usize) -> Self {
        let files: Vec<_> = (0..columns).map(puzzle_text::file_name).collect();
        let cell = |rank: usize, file: usize| {
            let name = format!("{}{}", files[file], rank + 1);
            let dark = (rank + file).is_multiple_of(2);
            Cell {
                label: name.clone(),
                name,
                dark,
                ..Cell::default()
            }
        };
        let ranks = || (0..rows).rev();
        let cells = ranks().flat_map(|rank| (0..columns).map(move |file| cell(rank, file)));
        Self {
            ranks: ranks().map(|rank| (rank + 1).to_string()).collect(),
            cells: cells.collect(),
            files,
            ..Self::default()
        }
    }

    pub(crate) fn cell(&mut self, spot: impl CellIndex) -> &mut Cell {
        let index = spot.index(self);
        &mut self.cells[index]
    }

    /// Draws a line of a class of the style sheet. A note must say the same in words.
    pub(crate) fn line<S: CellIndex>(&mut self, kind: &'static str, from: S, to: S) {
        let (from, to) = (from.index(self), to.index(self));
        self.lines.push(Line { kind, from, to });
    }

    /// Draws a border above a square, to its left, or both. The board then has one all round.
    pub(crate) fn fence(&mut self, spot: impl CellIndex, above: bool, left: bool) {
        let (index, columns) = (spot.index(self), self.files.len());
        if self.borders.is_empty() {
            self.borders = format!("M0 0H{columns}V{}H0z", self.ranks.len());
        }
        let (x, y) = (index % columns, index / columns);
        self.borders.extend(above.then(|| format!("M{x} {y}h1")));
        self.borders.extend(left.then(|| format!("M{x} {y}v1")));
    }
}

/// A square of a [`Grid`]: its number, or a chess square.
pub(crate) trait CellIndex {
    fn index(self, grid: &Grid) -> usize;
}

impl CellIndex for usize {
    fn index(self, _: &Grid) -> usize {
        self
    }
}

impl CellIndex for puzzle_board::Square {
    fn index(self, grid: &Grid) -> usize {
        (grid.ranks.len() - 1 - self.rank()) * grid.files.len() + self.file()
    }
}

impl Cell {
    pub(crate) fn put(&mut self, token: Token) -> &mut Self {
        self.draw(art_name(token))
    }

    /// Sets down the picture of this name.
    pub(crate) fn draw(&mut self, name: String) -> &mut Self {
        self.say(&name.replace('-', " "));
        self.art = Some(name);
        self
    }

    /// Gives the square the colour of its region, which has this name.
    pub(crate) fn tint(&mut self, colour: String, name: String) {
        self.mark("tinted", &name);
        self.region = Some(Region { colour, name });
    }

    pub(crate) fn ghost(&mut self, token: Token) -> &mut Self {
        self.ghost = Some(art_name(token));
        self
    }

    /// Marks the square for the eye, and in `words` for the ear.
    pub(crate) fn mark(&mut self, class: &'static str, words: &str) -> &mut Self {
        if !self.marks.contains(&class) {
            self.marks.push(class);
            self.say(words);
        }
        self
    }

    pub(crate) fn say(&mut self, words: &str) -> &mut Self {
        if !words.is_empty() {
            self.label = format!("{}, {words}", self.label);
        }
        self
    }
}
