//! Where the pieces must end.

use std::fmt;
use std::str::FromStr;

use puzzle_board::{Board, Notation, Piece, Position, Square};
use puzzle_text::TextError;

use crate::Turning;

/// The position to reach. Some of its squares may be left open to any content.
///
/// It is read and displayed as a position, with `?` for an open square: `??/.N`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Goal {
    position: Position,
    /// Sorted.
    open: Vec<Square>,
}

impl Goal {
    /// Reads a position in which `?` is any content.
    pub fn read(text: &str, notation: Notation) -> Result<Self, TextError> {
        let (position, open) = notation.pattern(text)?;
        Ok(Self { position, open })
    }

    /// The walls, and the pieces that must stand on given squares.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The squares that may hold anything, in order.
    pub fn open(&self) -> &[Square] {
        &self.open
    }

    /// Whether `position`, on the same board, is the goal.
    pub(crate) fn is_met_by(&self, position: &Position) -> bool {
        let fixed = |(square, _): &(Square, Piece)| self.open.binary_search(square).is_err();
        position.pieces().filter(fixed).eq(self.position.pieces())
    }

    /// What this goal asks of `pieces` pieces that never leave `board`, a part of its own board.
    pub(crate) fn within(&self, board: &Board, pieces: usize) -> Self {
        let position = within(&self.position, board);
        let mut open = self.open.clone();
        open.retain(|&square| board.contains(square) && position.pieces().len() < pieces);
        Self { position, open }
    }

    pub(crate) fn seen(&self, turning: Turning) -> Self {
        let image = |&square| turning.symmetry.square(self.position.size(), square);
        let mut open: Vec<_> = self.open.iter().map(image).collect();
        open.sort_unstable();
        Self {
            position: turning.position(&self.position),
            open,
        }
    }
}

impl From<Position> for Goal {
    fn from(position: Position) -> Self {
        let open = Vec::new();
        Self { position, open }
    }
}

impl FromStr for Goal {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        Self::read(text, Notation::new())
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.position.pattern_grid(&self.open))
    }
}

/// The pieces of `position` that stand on `board`, which is its own board with more walls.
pub(crate) fn within(position: &Position, board: &Board) -> Position {
    let pieces = position.pieces().filter(|&(at, _)| board.contains(at));
    (Position::new(board.clone()).with_pieces(pieces)).expect("the pieces keep their squares")
}
