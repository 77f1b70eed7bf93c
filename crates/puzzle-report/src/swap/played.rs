//! Someone's moves: `--check` and `--after`.

use bishop_swap::{Illegal, Move, Puzzle, Replay};

use super::words;
use crate::read::{self, Source};
use crate::refusal::Refusal;

/// A list of moves, and what came of playing it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    /// The moves, legal or not.
    pub moves: Vec<Move>,
    /// How far they go.
    pub replay: Replay,
}

impl Played {
    /// Reads and replays the moves of `flag`, which may also be an answer that `--json` printed.
    pub fn read(
        source: &impl Source,
        flag: &str,
        argument: &str,
        puzzle: &Puzzle,
        pairs: Option<usize>,
    ) -> Result<Self, Refusal> {
        let moves = read::argument(source, flag, argument, &["moves"], |text| {
            puzzle.read_moves(text, pairs)
        })?;
        let replay = puzzle.check(&moves);
        match (
            replay.illegal,
            replay.legal_with,
            words::illegal(&moves, &replay),
        ) {
            (Some(Illegal::OffBoard { .. }), None, Some(fault)) => Err(Refusal::new(format!(
                "{flag}: {fault} Files are letters from the left, and ranks numbers from the bottom."
            ))),
            _ => Ok(Self { moves, replay }),
        }
    }

    /// The moves as one argument.
    pub(super) fn line(&self) -> String {
        words::names(&self.moves).join(" ")
    }

    /// Which move is illegal and why, if one is.
    pub(super) fn fault(&self) -> Option<String> {
        words::illegal(&self.moves, &self.replay)
    }
}
