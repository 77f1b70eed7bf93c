//! Standard algebraic notation, which names a piece and where it goes: `Nc2`.

use puzzle_board::{Kind, Legend, Square};
use puzzle_text::{TextError, Word, file_index, quote};

use crate::{Move, Puzzle};

/// A move without the square that it starts from, or with half of that.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Short {
    kind: Kind,
    /// The file of `Nac2`.
    file: Option<usize>,
    /// The rank of `N3c2`.
    rank: Option<usize>,
    to: Square,
}

impl Short {
    /// Reads a capital letter or a figurine, perhaps a file or a rank, and a square.
    pub(super) fn read(text: &str) -> Option<Self> {
        let mut symbols = text.chars();
        let letter = symbols
            .next()
            .filter(|letter| !letter.is_ascii_lowercase())?;
        let kind = Legend::new().piece(letter)?.kind;
        let rest = symbols.as_str();
        let last_file = rest.rfind(|c: char| c.is_ascii_alphabetic())?;
        let (from, to) = rest.split_at(last_file);
        let (file, rank) = match from.parse::<usize>() {
            Ok(rank) => (None, Some(rank.checked_sub(1)?)),
            Err(_) if from.is_empty() => (None, None),
            // An `x` is a capture.
            Err(_) => (
                Some(file_index(from).filter(|_| from.len() == 1 && from != "x")?),
                None,
            ),
        };
        let to = to.parse().ok()?;
        Some(Self {
            kind,
            file,
            rank,
            to,
        })
    }

    /// The one move of `puzzle` that this names. If no legal move fits but one piece moves that way,
    /// it is that piece's, so that a check can say what is wrong with it.
    pub(super) fn in_puzzle(self, puzzle: &Puzzle, word: Word<'_>) -> Result<Move, TextError> {
        let (position, to) = (puzzle.start(), self.to);
        let fits = |from: &Square| {
            self.file.is_none_or(|file| file == from.file())
                && self.rank.is_none_or(|rank| rank == from.rank())
                && position.attacks(*from).contains(&to)
        };
        let pieces = position
            .pieces()
            .filter(|(_, piece)| piece.kind == self.kind);
        let mut moves = Vec::from_iter(
            pieces
                .map(|(from, _)| from)
                .filter(fits)
                .map(|from| Move { from, to }),
        );
        if moves.iter().any(|&it| puzzle.play(it).is_ok()) {
            moves.retain(|&it| puzzle.play(it).is_ok());
        }
        let cause = match moves[..] {
            [only] => return Ok(only),
            [] => format!(
                "no such {} can go to {to} there; write both squares of each move",
                self.kind
            ),
            [one, other, ..] => format!("it may be {one} or {other}; write the one that is meant"),
        };
        let message = format!("{} is not understood: {cause}", quote(word.text));
        Err(TextError::at(word.place, message))
    }
}
