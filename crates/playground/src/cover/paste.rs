//! Loading a pasted position, or a whole puzzle that the command has printed.

use piece_cover::{Army, Kind, Position, Puzzle, Rules};
use puzzle_board::Notation;
use puzzle_report::cover::words::RULES;
use serde_json::json;

use super::{Cover, Placed, setup};
use crate::chessboard;
use crate::printed::Printed;
use crate::refusal::{Refusal, Result};
use crate::scene::Tone;
use crate::view::Fields;

impl Cover {
    pub(super) fn paste(&mut self, text: &str) -> Result<()> {
        match Printed::read(text, "Cover")? {
            Some(printed) => self.load_printed(&printed),
            None => {
                let position = chessboard::pasted(text, Notation::new(), self.puzzle.given())?;
                self.reading = chessboard::reading(text);
                self.load_position(&position, self.puzzle.rules())
            }
        }
    }

    /// Sets a position up: in this puzzle if it has its walls and given pieces, and else on its own
    /// board.
    ///
    /// A position does not tell how many pieces are still to come, so the army stays if it has all
    /// that are pasted. Otherwise the position brings its own, and a note offers to join the two.
    fn load_position(&mut self, position: &Position, rules: Rules) -> Result<()> {
        let (old, army) = (self.puzzle.given(), self.puzzle.army().clone());
        let belongs = position.board() == old.board()
            && old
                .pieces()
                .all(|(square, piece)| position.piece_at(square) == Some(piece));
        let (given, placed) = split(position, belongs.then_some(old))?;
        let pasted = army_of(&placed);
        let both = grown(&army, &pasted);
        let joined = Puzzle::cover(given.clone(), both.clone(), rules);
        let puzzle = match joined {
            Ok(puzzle) if both == army => puzzle,
            _ => {
                if joined.is_ok() && both != pasted && position.size() == old.size() {
                    let note = Tone::Plain
                        .note("The position brings its own army. Are more pieces to come?");
                    let action = json!({"do": "set", "name": "army", "value": both.to_string()});
                    self.remark = Some(note.acting(&format!("Make it {both}"), action));
                }
                Puzzle::cover(given, pasted, rules)?
            }
        };
        self.change(puzzle);
        self.placed = placed;
        Ok(())
    }

    /// Poses the puzzle that the command was given, with the pieces of its answer if it has any.
    fn load_printed(&mut self, printed: &Printed) -> Result<()> {
        let answer: Option<Position> = printed.key("grid").map(|grid| grid.parse()).transpose()?;
        let army: Option<Army> = (printed.flag("pieces").map(str::to_owned))
            .or_else(|| printed.key("army"))
            .map(|army| army.parse())
            .transpose()?;
        let (given, mut rules) = setup::read_board(&Fields::from_iter([
            ("size", printed.flag("board").unwrap_or_default().into()),
            ("given", printed.get("given").unwrap_or_default()),
            ("rules", printed.rules(&RULES)),
        ]))?;
        let (given, placed) = match (printed.command(), &answer, &army) {
            (_, None, None) => {
                return Err(Refusal::input("that answer holds no position and no army"));
            }
            (_, None, Some(_)) => (given, Vec::new()),
            ("check", Some(position), _) => return self.load_position(position, rules),
            // One line of `--all` says nothing of its puzzle.
            ("", Some(position), None) => return self.load_position(position, self.puzzle.rules()),
            (_, Some(position), _) => split(position, Some(&given))?,
        };
        if printed.command() == "place" {
            rules = rules.peaceful(true);
            self.remark("Unlike `place`, this page also asks that every square be covered.");
        }
        let army = grown(&army.unwrap_or_default(), &army_of(&placed));
        let grade = printed
            .key("difficulty")
            .map(|name| setup::grade(&name))
            .transpose()?;
        self.start(Puzzle::cover(given, army, rules)?, grade);
        self.placed = placed;
        Ok(())
    }
}

/// What is fixed in `position`, and the pieces that the player may move. Fixed are the walls, the
/// pieces of `given`, and black pawns, since an army has none.
fn split(position: &Position, given: Option<&Position>) -> Result<(Position, Vec<Placed>)> {
    let (fixed, free): (Vec<_>, Vec<_>) = position.pieces().partition(|&(square, piece)| {
        piece == Kind::Pawn.black() || given.is_some_and(|given| given.piece_at(square).is_some())
    });
    let placed = free
        .into_iter()
        .map(|(square, piece)| (square, piece.kind))
        .collect();
    Ok((
        Position::new(position.board().clone()).with_pieces(fixed)?,
        placed,
    ))
}

fn army_of(placed: &[Placed]) -> Army {
    placed.iter().map(|&(_, kind)| kind).collect()
}

/// The smallest army that holds both.
fn grown(army: &Army, other: &Army) -> Army {
    other.kinds().fold(army.clone(), |grown, kind| {
        grown.with(other.count(kind).saturating_sub(army.count(kind)), kind)
    })
}
