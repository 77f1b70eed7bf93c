//! Pieces standing on a board.

use crate::{Board, BoardError, Piece, Size, Square, Symmetry, Topology};

/// A board, which of its edges are joined, and the pieces on it. The default is the empty chessboard.
///
/// ```
/// use puzzle_board::{Kind, Position, Size, Topology};
///
/// let zebra = Kind::named("zebra").unwrap().white();
/// let torus = Position::from(Size::new(5, 5)?).wrapped(Topology::Torus);
/// let a1 = "a1".parse()?;
/// assert_eq!(torus.with_pieces([(a1, zebra)])?.attacks(a1).len(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    board: Board,
    topology: Topology,
    /// Sorted by square.
    pieces: Vec<(Square, Piece)>,
}

impl Position {
    /// The empty position on `board`.
    pub const fn new(board: Board) -> Self {
        Self {
            board,
            topology: Topology::Flat,
            pieces: Vec::new(),
        }
    }

    /// This position with other edges joined.
    #[must_use]
    pub fn wrapped(self, topology: Topology) -> Self {
        Self { topology, ..self }
    }

    /// This position with more pieces, each on an empty square of the board.
    pub fn with_pieces(
        mut self,
        pieces: impl IntoIterator<Item = (Square, Piece)>,
    ) -> Result<Self, BoardError> {
        self.pieces.extend(pieces);
        self.pieces.sort_by_key(|&(square, _)| square);
        let mut previous = None;
        for &(square, _) in &self.pieces {
            self.board.require_square(square)?;
            if previous.replace(square) == Some(square) {
                return Err(BoardError::Occupied(square));
            }
        }
        Ok(self)
    }

    /// The board.
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The size of the board.
    pub const fn size(&self) -> Size {
        self.board.size()
    }

    /// Which edges are joined.
    pub const fn topology(&self) -> Topology {
        self.topology
    }

    /// Whether it has only the pieces of chess, on a flat board.
    pub fn is_orthodox(&self) -> bool {
        self.topology == Topology::Flat && !self.pieces.iter().any(|(_, it)| it.kind.is_fairy())
    }

    /// The pieces, in the order of their squares.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = (Square, Piece)> + Clone {
        self.pieces.iter().copied()
    }

    /// The piece on `square`.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.find(square).ok().map(|at| self.pieces[at].1)
    }

    /// Sets `piece` down on `square`, which must be an empty square of the board.
    pub fn put(&mut self, square: Square, piece: Piece) -> Result<(), BoardError> {
        self.board.require_square(square)?;
        let at = self
            .find(square)
            .err()
            .ok_or(BoardError::Occupied(square))?;
        self.pieces.insert(at, (square, piece));
        Ok(())
    }

    /// Lifts the piece from `square`.
    pub fn take(&mut self, square: Square) -> Option<Piece> {
        self.find(square).ok().map(|at| self.pieces.remove(at).1)
    }

    /// The [lines](Topology::line) along which `piece` attacks from `from` if no piece blocks. On a
    /// wrapped board two of them may share squares, and on any board some may be empty.
    pub fn lines(
        &self,
        piece: Piece,
        from: Square,
    ) -> impl Iterator<Item = impl Iterator<Item = Square> + Clone> + Clone {
        (piece.directions()).map(move |direction| self.topology.line(&self.board, from, direction))
    }

    /// The squares that the piece on `from` attacks, in order: each of its lines up to and
    /// including the first piece of either colour. An empty square attacks nothing.
    pub fn attacks(&self, from: Square) -> Vec<Square> {
        let mut attacked = Vec::new();
        for line in (self.piece_at(from).into_iter()).flat_map(|piece| self.lines(piece, from)) {
            for square in line {
                attacked.push(square);
                if self.find(square).is_ok() {
                    break;
                }
            }
        }
        attacked.sort_unstable();
        attacked.dedup();
        attacked
    }

    /// The image of this position under `symmetry`. Pieces keep their colours, and the same edges
    /// stay joined.
    #[must_use]
    pub fn mapped(&self, symmetry: Symmetry) -> Self {
        let image = |(square, piece)| (symmetry.square(self.size(), square), piece);
        let empty = Self::new(self.board.mapped(symmetry)).wrapped(self.topology);
        (empty.with_pieces(self.pieces().map(image))).expect("a symmetry keeps pieces apart")
    }

    fn find(&self, square: Square) -> Result<usize, usize> {
        self.pieces.binary_search_by_key(&square, |&(at, _)| at)
    }
}

impl From<Board> for Position {
    fn from(board: Board) -> Self {
        Self::new(board)
    }
}

impl From<Size> for Position {
    fn from(size: Size) -> Self {
        Self::new(Board::new(size))
    }
}
