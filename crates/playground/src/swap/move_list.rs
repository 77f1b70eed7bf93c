//! Playing a pasted list of moves, which may go on from the present position or be a whole game.

use bishop_swap::{Move, Puzzle, Replay};
use puzzle_text::TextError;

use super::Swap;
use crate::refusal::{Refusal, Result};

/// A list as it is read and played from one position.
struct Attempt {
    /// As far as they could be read.
    moves: Vec<Move>,
    replay: Replay,
    /// Why the rest could not.
    unread: Option<TextError>,
}

impl Attempt {
    fn new(from: &Puzzle, text: &str) -> Self {
        let (moves, unread) = match from.read_moves(text, None) {
            Ok(moves) => (moves, None),
            Err(fault) => {
                let moves = from.read_moves(&before(text, &fault), None);
                (moves.unwrap_or_default(), Some(fault))
            }
        };
        Self {
            replay: from.check(&moves),
            moves,
            unread,
        }
    }

    /// What is wrong with the first move that cannot be played.
    fn fault(&self) -> Option<String> {
        illegal(&self.moves, &self.replay).or_else(|| {
            let unread = self.unread.as_ref()?;
            Some(match self.moves.len() {
                0 => unread.to_string(),
                read => format!("move {} cannot be played: {unread}", read + 1),
            })
        })
    }
}

impl Swap {
    /// Plays a list from the present position, the set-up or the puzzle's start: whichever it gets
    /// farthest from. One that repeats the moves so far is a whole game.
    pub(super) fn load_moves(&mut self, text: &str) -> Result<()> {
        let origins = [
            (
                &self.now,
                &self.begun,
                &self.moves[..],
                "the present position",
            ),
            (&self.begun, &self.begun, &[], "the start of your game"),
            (&self.puzzle, &self.puzzle, &[], "the puzzle's own start"),
        ];
        let attempts = origins.map(|origin| (Attempt::new(origin.0, text), origin));
        let repeats = !self.moves.is_empty() && attempts[1].0.moves.starts_with(&self.moves);
        let farthest = |&index: &usize| attempts[index].0.replay.played;
        let best = (0..attempts.len()).rev().max_by_key(farthest);
        let (attempt, (_, begun, made, origin)) = &attempts[best.filter(|_| !repeats).unwrap_or(1)];
        match attempt.fault() {
            Some(fault) if self.now == self.puzzle => return Err(Refusal::input(fault)),
            Some(fault) => return Err(Refusal::input(format!("played from {origin}, {fault}"))),
            None if attempt.moves.is_empty() => {
                return Err(Refusal::input("write moves such as a2-b3 e3-d2"));
            }
            None => {}
        }
        let moves = [made, &attempt.moves[..]].concat();
        self.begun = (*begun).clone();
        self.replay(moves)
    }
}

/// The first illegal one of `moves`, by its number among them, and why it is so.
pub(super) fn illegal(moves: &[Move], replay: &Replay) -> Option<String> {
    let (why, number) = (replay.illegal?, replay.played + 1);
    let other_way = replay
        .legal_with
        .map(|turning| format!("; all are legal with {turning}"));
    Some(format!(
        "move {number}, {}, is illegal: {why}{}",
        moves[replay.played],
        other_way.unwrap_or_default()
    ))
}

/// The part of `text` before a fault.
fn before(text: &str, fault: &TextError) -> String {
    let Some(place) = fault.place() else {
        return String::new();
    };
    let mut lines = text.split_inclusive('\n');
    let above = String::from_iter(lines.by_ref().take(place.line - 1));
    let left = lines.flat_map(str::chars).take(place.column - 1);
    above.chars().chain(left).collect()
}
