//! Loading pasted coins, with whatever the text says of their convention, key and flip.

use coin_escape::{Board, Convention};
use puzzle_report::coins::words::NEW_BOARD;

use super::{Coins, Look, Role, drawable};
use crate::printed::{Printed, several};
use crate::refusal::{Refusal, Result};
use crate::scene::Tone;

const KEY_IS_UNDER: &str = "the key is under ";

/// What a text tells of a game.
struct Pasted {
    board: Board,
    key: Option<String>,
    /// A flip that is still to be made on `board`.
    flip: Option<String>,
}

impl Coins {
    /// The key stays where it is, unless the text names one or the new board has no such square.
    /// The second prisoner could not move it, and so reads new coins without one.
    pub(super) fn paste(&mut self, text: &str) -> Result<()> {
        let Pasted { board, key, flip } = match Printed::read(text, "Coins")? {
            Some(printed) => from_json(&printed, self.convention())?,
            None => from_text(text, self.convention())?,
        };
        let size = drawable(board.puzzle().size())?;
        let square = |name: Option<String>| name.map(|name| size.square(&name)).transpose();
        let (named, flip) = (square(key)?, square(flip)?);
        if board != self.shown() || named.is_some() {
            (self.laid, self.flip, self.guess) = (board, flip, None);
            self.key = self.key.filter(|_| self.role != Role::Second);
            self.look = Look {
                hiding: self.look.hiding,
                ..Look::default()
            };
        }
        self.key = named.or(self.key.filter(|&key| key < size.squares()));
        if self.role != Role::Second && named.is_none() {
            let whereabouts = match self.key {
                Some(key) => format!("The key is still under {key}."),
                None => format!(
                    "The key was off this board, and is under {} at random.",
                    self.hide_at_random()
                ),
            };
            let note = Tone::Plain.note(format!("{whereabouts} Is yours elsewhere?"));
            self.remark = Some(note.acting(
                "Move the key",
                serde_json::json!({"do": "hold", "tool": "key"}),
            ));
        }
        Ok(())
    }
}

fn from_json(printed: &Printed, present: Convention) -> Result<Pasted> {
    let convention = printed
        .get("convention")
        .map_or(Ok(present), |name| name.parse())?;
    // The command's own board comes after its subcommand. The key `board` holds the board after the
    // flip, or the warden's board of a generated game, whose flip is for the player to find.
    let asked = printed.argument(2).filter(|board| !board.starts_with('-'));
    let board = asked.map(str::to_owned).or_else(|| printed.key("board"));
    let board = board.ok_or_else(|| Refusal::input("that answer holds no board"))?;
    Ok(Pasted {
        board: Board::parse(&board, convention)?,
        key: printed.get("key"),
        flip: asked.and(printed.key("flip")),
    })
}

/// Reads bare coins, or an answer in words. The first board in an answer is the warden's.
fn from_text(text: &str, present: Convention) -> Result<Pasted> {
    let lower = text.to_lowercase();
    if ["of this variant", "pass allowed", " dice "]
        .iter()
        .any(|words| lower.contains(words))
    {
        return Err(Refusal::input(
            "that game has dice or allows a pass, which the command can play but this page cannot",
        ));
    }
    let names = |convention: &Convention| {
        lower.contains(&format!("convention: {convention}"))
            || lower.contains(&format!("{convention} convention"))
    };
    let named = [present, present.other()].into_iter().find(names);
    let convention = named.unwrap_or(present);
    let games = lower.matches(&format!(". {KEY_IS_UNDER}")).count();
    if games > 1 {
        return Err(several(games));
    }
    let key = lower
        .split_once(KEY_IS_UNDER)
        .and_then(|(_, rest)| rest.split([' ', '.', '\n']).next());
    let board = match text.lines().find_map(|line| line.strip_prefix(NEW_BOARD)) {
        Some(board) => Board::parse(board, convention)?,
        None if named.is_some() => {
            let mut boards = text
                .split("\n\n")
                .map(|part| Board::parse(diagram(part), convention));
            boards
                .find_map(|board| board.ok())
                .map_or_else(|| Board::parse(text, convention), Ok)?
        }
        None => Board::parse(text, convention)?,
    };
    Ok(Pasted {
        board,
        key: key.map(str::to_owned),
        flip: None,
    })
}

/// A paragraph without the lines down to a diagram's legend.
fn diagram(paragraph: &str) -> &str {
    paragraph
        .split_once("<key>\n")
        .map_or(paragraph, |(_, rows)| rows)
}
