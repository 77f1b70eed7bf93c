//! The rule, stated once and plainly. The search is tested against [`Puzzle::play`].

use std::fmt;

use puzzle_board::{Colour, Piece, Position, Size, Square};

use crate::Puzzle;

/// A move from one square to another. It is displayed as `a4-b3`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// Where the piece stands.
    pub from: Square,
    /// Where it goes.
    pub to: Square,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}-{}", self.from, self.to))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Why a move may not be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// The move names a square outside the board.
    #[error("{square} is off the {size} board")]
    OffBoard {
        /// The square.
        square: Square,
        /// The size of the board.
        size: Size,
    },
    /// Nothing stands on the square that the move starts from.
    #[error("no piece stands on {0}")]
    NoPiece(Square),
    /// The colours alternate, and the other one is to move.
    #[error("it is out of turn: {turn} is to move")]
    OutOfTurn {
        /// Who is to move.
        turn: Colour,
    },
    /// The piece does not move that way.
    #[error("that is not how a {} moves", .0.kind)]
    NotItsMove(Piece),
    /// A wall is in the way, or is where the move ends.
    #[error("it is blocked by the wall on {0}")]
    Wall(Square),
    /// A piece is in the way, or stands where the move ends.
    #[error("it is blocked by the {} {} on {square}", by.colour, by.kind)]
    Blocked {
        /// The piece in the way.
        by: Piece,
        /// Where it stands.
        square: Square,
    },
    /// The piece would end its move attacked.
    #[error("it ends attacked by the {} {} on {square}", by.colour, by.kind)]
    Attacked {
        /// The first attacker.
        by: Piece,
        /// Where the attacker stands.
        square: Square,
    },
}

impl Illegal {
    /// The square to point at: the missing piece, the obstacle or the attacker.
    pub fn square(&self) -> Option<Square> {
        match *self {
            Self::NoPiece(square)
            | Self::Wall(square)
            | Self::Blocked { square, .. }
            | Self::Attacked { square, .. } => Some(square),
            Self::OffBoard { .. } | Self::OutOfTurn { .. } | Self::NotItsMove(_) => None,
        }
    }
}

impl Puzzle {
    /// The puzzle that is left after one move.
    ///
    /// A move is one chess move to an empty square. Unless the rules allow attacks, the piece may
    /// not end its move attacked by the other colour.
    pub fn play(&self, Move { from, to }: Move) -> Result<Self, Illegal> {
        let size = self.start.size();
        if let Some(square) = [from, to].into_iter().find(|&s| !size.contains(s)) {
            return Err(Illegal::OffBoard { square, size });
        }
        let mut position = self.start.clone();
        let piece = position.take(from).ok_or(Illegal::NoPiece(from))?;
        if let Some(turn) = self.turn.filter(|&turn| turn != piece.colour) {
            return Err(Illegal::OutOfTurn { turn });
        }
        for square in path(size, piece, from, to).ok_or(Illegal::NotItsMove(piece))? {
            if position.board().is_wall(square) {
                return Err(Illegal::Wall(square));
            }
            if let Some(by) = position.piece_at(square) {
                return Err(Illegal::Blocked { by, square });
            }
        }
        position.put(to, piece).expect("the path is clear");
        if !self.allow_attacks
            && let Some((square, by)) = attacker(&position, to, !piece.colour)
        {
            return Err(Illegal::Attacked { by, square });
        }
        Ok(Self {
            start: position,
            goal: self.goal.clone(),
            allow_attacks: self.allow_attacks,
            turn: self.turn.map(|turn| !turn),
        })
    }

    /// The legal moves of the piece on `from`, in order.
    pub fn moves_from(&self, from: Square) -> Vec<Move> {
        let moves = self.start.attacks(from).into_iter();
        (moves.map(|to| Move { from, to }))
            .filter(|&candidate| self.play(candidate).is_ok())
            .collect()
    }

    /// Every legal move, in order.
    pub fn moves(&self) -> Vec<Move> {
        (self.start.pieces())
            .flat_map(|(from, _)| self.moves_from(from))
            .collect()
    }

    /// The squares that the pieces of `colour` attack, in order.
    pub fn attacked_by(&self, colour: Colour) -> Vec<Square> {
        let attackers = self.start.pieces().filter(|(_, p)| p.colour == colour);
        let mut attacked: Vec<_> = (attackers.flat_map(|(at, _)| self.start.attacks(at))).collect();
        attacked.sort_unstable();
        attacked.dedup();
        attacked
    }
}

/// The squares that `piece` crosses and lands on, if it moves that way on a board without walls.
fn path(size: Size, piece: Piece, from: Square, to: Square) -> Option<Vec<Square>> {
    let empty = Position::from(size);
    empty.lines(piece, from).find_map(|line| {
        let mut line = Vec::from_iter(line);
        line.truncate(line.iter().position(|&square| square == to)? + 1);
        Some(line)
    })
}

/// The first piece of `colour` that attacks `target`.
pub(crate) fn attacker(
    position: &Position,
    target: Square,
    colour: Colour,
) -> Option<(Square, Piece)> {
    (position.pieces())
        .find(|&(at, piece)| piece.colour == colour && position.attacks(at).contains(&target))
}

/// Whether no piece is attacked by the other colour.
pub(crate) fn is_peaceful(position: &Position) -> bool {
    (position.pieces()).all(|(at, piece)| attacker(position, at, !piece.colour).is_none())
}
