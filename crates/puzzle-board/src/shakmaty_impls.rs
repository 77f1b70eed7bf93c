//! With the feature `shakmaty`, conversions to and from that crate's squares, roles, colours, pieces
//! and boards.

use crate::{BoardError, Colour, Kind, Piece, Position, Size, Square};

/// shakmaty's roles, in the order of [`Kind::ALL`].
const ROLES: [shakmaty::Role; 6] = {
    use shakmaty::Role::{Bishop, King, Knight, Pawn, Queen, Rook};
    [King, Queen, Rook, Bishop, Knight, Pawn]
};

impl From<shakmaty::Square> for Square {
    fn from(square: shakmaty::Square) -> Self {
        Self::new(square.rank().into(), square.file().into()).expect("8 is within the limit")
    }
}

/// Refuses a square beyond h8.
impl TryFrom<Square> for shakmaty::Square {
    type Error = BoardError;

    fn try_from(square: Square) -> Result<Self, BoardError> {
        crate::Board::new(Size::CHESS).require_within(square)?;
        Ok(Self::ALL[8 * square.rank() + square.file()])
    }
}

impl From<shakmaty::Role> for Kind {
    fn from(role: shakmaty::Role) -> Self {
        Self::from_letter(role.char()).expect("a role has the letter of a kind")
    }
}

/// Refuses a fairy piece.
impl TryFrom<Kind> for shakmaty::Role {
    type Error = BoardError;

    fn try_from(kind: Kind) -> Result<Self, BoardError> {
        Ok(ROLES[kind.index().ok_or(BoardError::NoChessboard)?])
    }
}

impl From<shakmaty::Color> for Colour {
    fn from(colour: shakmaty::Color) -> Self {
        colour.fold_wb(Self::White, Self::Black)
    }
}

impl From<Colour> for shakmaty::Color {
    fn from(colour: Colour) -> Self {
        Self::from_white(colour == Colour::White)
    }
}

impl From<shakmaty::Piece> for Piece {
    fn from(piece: shakmaty::Piece) -> Self {
        Self::new(piece.color.into(), piece.role.into())
    }
}

/// Refuses a fairy piece.
impl TryFrom<Piece> for shakmaty::Piece {
    type Error = BoardError;

    fn try_from(piece: Piece) -> Result<Self, BoardError> {
        Ok(shakmaty::Role::try_from(piece.kind)?.of(piece.colour.into()))
    }
}

impl From<&shakmaty::Board> for Position {
    fn from(board: &shakmaty::Board) -> Self {
        let pieces = board.iter().map(|(at, piece)| (at.into(), piece.into()));
        (Self::from(Size::CHESS).with_pieces(pieces)).expect("each piece has a square of its own")
    }
}

impl From<shakmaty::Board> for Position {
    fn from(board: shakmaty::Board) -> Self {
        Self::from(&board)
    }
}

/// Refuses any board but 8×8 without walls, since its edges and walls would be lost.
impl TryFrom<&Position> for shakmaty::Board {
    type Error = BoardError;

    fn try_from(position: &Position) -> Result<Self, BoardError> {
        if *position.board() != Size::CHESS.into() || !position.is_orthodox() {
            return Err(BoardError::NoChessboard);
        }
        let piece = |(at, piece): (Square, Piece)| Ok((at.try_into()?, piece.try_into()?));
        position.pieces().map(piece).collect()
    }
}

impl TryFrom<Position> for shakmaty::Board {
    type Error = BoardError;

    fn try_from(position: Position) -> Result<Self, BoardError> {
        Self::try_from(&position)
    }
}
