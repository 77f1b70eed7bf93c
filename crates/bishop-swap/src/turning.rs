//! The sixteen ways to look at one puzzle.

use std::fmt;

use puzzle_board::{Piece, Position, Symmetry};

/// Another way to set up a puzzle: the board turned or mirrored, and perhaps the colours exchanged.
///
/// It is displayed as in "with *the colours exchanged*".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turning {
    /// What is done to the board.
    pub(crate) symmetry: Symmetry,
    /// Whether white becomes black and black becomes white.
    pub(crate) exchanges_colours: bool,
}

impl Turning {
    /// The colours exchanged, and the board as it is.
    pub(crate) const EXCHANGE: Self = Self {
        symmetry: Symmetry::Identity,
        exchanges_colours: true,
    };

    /// All sixteen, from the one that changes nothing to those that change most.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Symmetry::ALL.into_iter().flat_map(|symmetry| {
            [false, true].map(|exchanges_colours| Self {
                symmetry,
                exchanges_colours,
            })
        })
    }

    /// Whether the board is turned over, and not only round.
    pub(crate) fn mirrors(self) -> bool {
        use Symmetry::{HalfTurn, Identity, TurnLeft, TurnRight};
        !matches!(self.symmetry, Identity | TurnLeft | HalfTurn | TurnRight)
    }

    pub(crate) fn piece(self, piece: Piece) -> Piece {
        if self.exchanges_colours {
            Piece::new(!piece.colour, piece.kind)
        } else {
            piece
        }
    }

    pub(crate) fn position(self, position: &Position) -> Position {
        let turned = position.mapped(self.symmetry);
        let pieces = turned.pieces().map(|(at, piece)| (at, self.piece(piece)));
        (Position::new(turned.board().clone()).with_pieces(pieces))
            .expect("the pieces keep their squares")
    }
}

impl fmt::Display for Turning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = match self.symmetry {
            Symmetry::Identity if self.exchanges_colours => {
                return f.write_str("the colours exchanged");
            }
            Symmetry::Identity => "as it is",
            Symmetry::MirrorFiles => "turned over from left to right",
            Symmetry::MirrorRanks => "turned over from top to bottom",
            Symmetry::HalfTurn => "turned half round",
            Symmetry::MirrorRising => "turned over, so that ranks are files",
            Symmetry::TurnLeft => "turned a quarter to the left",
            Symmetry::TurnRight => "turned a quarter to the right",
            Symmetry::MirrorFalling => "turned over on its falling diagonal",
        };
        if self.exchanges_colours {
            f.write_str("the colours exchanged and ")?;
        }
        write!(f, "the board {board}")
    }
}
