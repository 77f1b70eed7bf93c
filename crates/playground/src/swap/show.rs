//! The swap view's scene: where a piece may go, what is attacked, and why a move is refused.

use bishop_swap::{Classic, Illegal, Move, Square};
use puzzle_report::cover::words::piece_on;
use puzzle_report::swap::words::{self, ALLOW_ATTACKS};
use puzzle_report::words::{listed, noun};
use serde_json::json;

use super::Swap;
use crate::chessboard;
use crate::refusal::Result;
use crate::scene::{Figure, Grid, Note, Scene, Tone, Tool};
use crate::view::Fields;

/// The most pieces of a goal that the task names.
const MOST_NAMED: usize = 4;

const OPENING: &str = "Tap or drag a piece of either colour. Dots show where it may go.";
const ARRANGING: &str =
    "Move any piece to any empty square, until the board looks like yours. Then choose Move.";

impl Swap {
    pub(super) fn show(&self) -> Result<Scene> {
        let classic = self.classic().map(|index| &Classic::ALL[index]);
        let origin = match self.begun.start() == self.puzzle.start() {
            true => "",
            false => " from your set-up",
        };
        let (made, solved) = (self.moves.len(), self.now.is_solved());
        let mut offers = if solved {
            vec![]
        } else {
            vec!["hint", "solve"]
        };
        offers.extend((made > 0 || !origin.is_empty()).then_some("restart"));
        let moves = words::names(&self.moves);
        let step = |step: &Move| json!({"do": "move", "from": step.from.to_string(), "to": step.to.to_string()});
        let tool = |name: &str, label: &str, held| Tool {
            name: name.into(),
            label: label.into(),
            art: None,
            left: None,
            held,
        };
        Ok(Scene {
            game: self.address(),
            progress: "moves",
            look: serde_json::to_value(&self.look)?,
            title: match (classic, self.grade) {
                (Some(classic), _) => classic.title.into(),
                (None, Some(grade)) => format!("Change sides: {grade}"),
                (None, None) => "Change sides".into(),
            },
            task: self.task(),
            board: self.grid(),
            tray: vec![
                tool("move", "Move", !self.look.arranging),
                tool("arrange", "Set up a position", self.look.arranging),
            ],
            status: match solved {
                true => Figure::new(
                    "Solved",
                    format!("in {}{origin}", words::moves(made)),
                    Tone::Good,
                ),
                false => Figure::new(
                    made,
                    format!("{} made{origin}", noun(made, "move")),
                    Tone::Plain,
                ),
            },
            outlook: None,
            notes: [self.reading.clone(), self.remark.clone(), self.note()]
                .into_iter()
                .flatten()
                .collect(),
            offers,
            settings: Fields::from_iter([
                ("preset", classic.map_or("", |classic| classic.name).into()),
                ("size", self.now.start().size().to_string()),
                (
                    "turn",
                    self.now
                        .turn()
                        .map(|turn| turn.to_string())
                        .unwrap_or_default(),
                ),
                (
                    ALLOW_ATTACKS,
                    if self.now.rules().allow_attacks {
                        "on"
                    } else {
                        ""
                    }
                    .into(),
                ),
            ]),
            presets: Classic::ALL
                .iter()
                .map(|classic| (classic.name, classic.title))
                .collect(),
            position: self.now.start().grid(),
            script: self.script.iter().map(step).collect(),
            extra: json!({"goal": self.goal(), "moves": moves}),
            ..Scene::default()
        })
    }

    /// The rules, and the goal if they do not tell it.
    fn task(&self) -> String {
        let task = words::task(self.is_exchange(), self.puzzle.rules());
        let goal = self.puzzle.goal();
        let pieces = goal.position().pieces();
        let named =
            Vec::from_iter(pieces.map(|(at, it)| format!("a {} {} on {at}", it.colour, it.kind)));
        let rest = match goal.open() {
            [] => "",
            _ => ", wherever the other pieces end",
        };
        match named.len() {
            _ if self.is_exchange() => task,
            1..=MOST_NAMED => format!("The goal is {}{rest}. {task}", listed(named)),
            _ => format!("The small board shows the goal. {task}"),
        }
    }

    /// The puzzle's place among the classics, if it is one.
    fn classic(&self) -> Option<usize> {
        Classic::ALL
            .iter()
            .position(|classic| classic.puzzle() == self.puzzle)
    }

    /// The note on a win, which offers the next classic or else a new puzzle of the same grade.
    fn praise(&self) -> Note {
        let note = Tone::Good.note("Every piece is where it belongs.");
        match (self.classic().map(|index| index + 1), self.grade) {
            (None, Some(grade)) => note.generating("Next puzzle", grade.name()),
            (next, _) => {
                let next = Classic::ALL[next.unwrap_or_default() % Classic::ALL.len()];
                note.opening("Next puzzle", next.name)
            }
        }
    }

    fn grid(&self) -> Grid {
        let mut grid = chessboard::grid(self.now.start());
        for (square, _) in self.now.start().pieces() {
            grid.cell(square).mark("movable", "");
        }
        if let Some(last) = self.moves.last() {
            grid.cell(last.from).mark("recent", "");
            grid.cell(last.to).mark("recent", "just moved");
        }
        if let Some(picked) = self.picked() {
            grid.cell(picked).mark("picked", "picked up");
            if !self.look.arranging {
                self.mark_choices(&mut grid, picked);
            }
        }
        if let Some((refused, Illegal::Attacked { square, .. })) = self.refused {
            grid.cell(square).mark("culprit", "the attacker");
            grid.line("attack", square, refused.to);
        }
        if let Some(Move { from, to }) = self.hint() {
            grid.cell(to).mark("hint", "hint");
            grid.line("advice", from, to);
        }
        grid
    }

    fn mark_choices(&self, grid: &mut Grid, from: Square) {
        let position = self.now.start();
        let attacker = position.piece_at(from).map(|piece| !piece.colour);
        if let Some(attacker) = attacker.filter(|_| !self.now.rules().allow_attacks) {
            for square in self.now.attacked_by(attacker) {
                grid.cell(square)
                    .mark("attacked", &format!("attacked by {attacker}"));
            }
        }
        for to in position.attacks(from) {
            match self.now.play(Move { from, to }) {
                Ok(_) => grid.cell(to).mark("target", "can move here"),
                Err(Illegal::Attacked { .. }) => {
                    grid.cell(to).mark("forbidden", "cannot land here")
                }
                Err(_) => continue,
            };
        }
    }

    fn goal(&self) -> Grid {
        let mut grid = chessboard::grid(self.now.goal().position());
        for &square in self.now.goal().open() {
            grid.cell(square).mark("any", "anything");
        }
        grid
    }

    fn note(&self) -> Option<Note> {
        if let Some((refused, illegal)) = self.refused {
            return Some(Tone::Bad.note(format!("{refused} is not allowed: {illegal}.")));
        }
        if !self.look.arranging
            && let Some(advised) = self.hint()
        {
            return (self.remark.is_none()).then(|| Tone::Hint.note(format!("Play {advised}.")));
        }
        let position = self.now.start();
        let words = match (self.picked(), self.now.turn()) {
            _ if self.look.arranging => ARRANGING.into(),
            (Some(from), Some(turn))
                if position
                    .piece_at(from)
                    .is_some_and(|piece| piece.colour != turn) =>
            {
                format!("It is {turn}'s turn.")
            }
            (Some(from), _) => {
                let targets: Vec<_> = self
                    .now
                    .moves_from(from)
                    .iter()
                    .map(|next| next.to)
                    .collect();
                let piece = piece_on(position, from);
                match targets.is_empty() {
                    true => format!("The {piece} cannot move."),
                    false => format!("The {piece} can go to {}.", listed(targets)),
                }
            }
            _ if self.now.is_solved() => {
                return Some(self.praise());
            }
            (None, Some(turn)) => format!("It is {turn}'s turn."),
            (None, None) if self.remark.is_some() => return None,
            (None, None) => match self.moves.last() {
                Some(last) => format!(
                    "The {} came from {}.",
                    piece_on(position, last.to),
                    last.from
                ),
                None => OPENING.into(),
            },
        };
        Some(Tone::Plain.note(words))
    }
}
