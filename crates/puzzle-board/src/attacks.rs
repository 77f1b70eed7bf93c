//! Attack tables for searches.
//!
//! A board that fits 8×8 is laid out as shakmaty lays out the chessboard, and its attacks come
//! from shakmaty's tables. A larger one numbers its squares without gaps, and cuts each
//! precomputed ray at its first blocker.

use shakmaty::attacks as chess;

use crate::square::Step;
use crate::{
    Board, Colour, Direction, Kind, Piece, Shade, Size, Square, SquareSet, Symmetry, Topology,
};

/// The eight directions. The first four lead to later squares, and `i + 4` is opposite to `i`.
const DIRECTIONS: [Step; 8] = [
    (0, 1),
    (1, 0),
    (1, 1),
    (1, -1),
    (0, -1),
    (-1, 0),
    (-1, -1),
    (-1, 1),
];

/// The `W` that [`Attacks`] and [`SquareSet`] need for a board of `size`: 1, 2, 4 or 16.
///
/// # Panics
///
/// Unless the board [is compact](Size::is_compact).
pub fn words_for(size: Size) -> usize {
    assert!(size.is_compact(), "{size} has no tables of attacks");
    match size.ranks() * stride(size) {
        ..=64 => 1,
        65..=128 => 2,
        129..=256 => 4,
        _ => 16,
    }
}

/// Evaluates an expression with a constant bound to [`words_for`] a size.
///
/// ```
/// use puzzle_board::{Attacks, Board, Size, with_words};
///
/// let board = Board::new(Size::new(11, 11)?);
/// assert_eq!(with_words!(board.size(), W => Attacks::<W>::new(&board).squares().len()), 121);
/// # Ok::<(), puzzle_board::BoardError>(())
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! with_words {
    ($size:expr, $W:ident => $body:expr) => {
        $crate::with_words!(@among [1 2 4 16] $size, $W => $body)
    };
    (@among [$($words:literal)*] $size:expr, $W:ident => $body:expr) => {
        match $crate::words_for($size) {
            $($words => {
                const $W: usize = $words;
                $body
            })*
            words => unreachable!("no board takes {words} words"),
        }
    };
}

fn fits_chessboard(size: Size) -> bool {
    size.ranks() <= 8 && size.files() <= 8
}

fn stride(size: Size) -> usize {
    if fits_chessboard(size) {
        8
    } else {
        size.files()
    }
}

/// The seven ways to attack: the six white pieces, then the black pawn.
#[inline(always)]
fn way(piece: Piece) -> usize {
    let kind = piece.kind.index().expect("a piece of chess");
    kind + usize::from(matches!(
        (piece.colour, piece.kind),
        (Colour::Black, Kind::Pawn)
    ))
}

#[inline(always)]
fn slides(kind: Kind) -> bool {
    matches!(kind, Kind::Queen | Kind::Rook | Kind::Bishop)
}

/// What each piece of chess attacks from each square of one board.
///
/// Squares are known here by an index, which rises with the order of [`Square`]s.
#[derive(Clone, Debug)]
pub struct Attacks<const W: usize> {
    board: Board,
    stride: usize,
    from_shakmaty: bool,
    squares: SquareSet<W>,
    walls: SquareSet<W>,
    /// By way of attacking, then by index; `64 * W` entries for each way.
    unblocked: Vec<SquareSet<W>>,
    /// By index, then by direction.
    rays: Vec<[SquareSet<W>; 8]>,
}

impl<const W: usize> Attacks<W> {
    /// Builds the tables for `board`.
    ///
    /// # Panics
    ///
    /// If `W` is less than [`words_for`] the board's size.
    pub fn new(board: &Board) -> Self {
        let size = board.size();
        assert!(W >= words_for(size), "{size} needs more than {W} words");
        let mut tables = Self {
            board: board.clone(),
            stride: stride(size),
            from_shakmaty: W == 1 && fits_chessboard(size),
            squares: SquareSet::EMPTY,
            walls: SquareSet::EMPTY,
            unblocked: vec![SquareSet::EMPTY; 7 * 64 * W],
            rays: vec![[SquareSet::EMPTY; 8]; 64 * W],
        };
        tables.squares = tables.set(board.squares());
        tables.walls = tables.set(board.walls());
        for square in board.squares() {
            let from = tables.index(square);
            let line = |direction| Topology::Flat.line(board, square, direction);
            tables.rays[from] =
                DIRECTIONS.map(|step| tables.set(line(Direction::new(step, Size::COMPACT))));
            let pieces = Kind::ALL.map(Kind::white).into_iter();
            for piece in pieces.chain([Kind::Pawn.black()]) {
                tables.unblocked[way(piece) * 64 * W + from] = if tables.from_shakmaty {
                    tables.on_chessboard(piece, from, SquareSet::EMPTY)
                } else if slides(piece.kind) {
                    tables.along_rays(piece.kind, from, SquareSet::EMPTY)
                } else {
                    tables.set(piece.directions().flat_map(line))
                };
            }
        }
        tables
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Every square that is no wall.
    #[inline(always)]
    pub fn squares(&self) -> SquareSet<W> {
        self.squares
    }

    /// The squares of one shade.
    pub fn shade(&self, shade: Shade) -> SquareSet<W> {
        self.set(self.board.squares().filter(|s| s.shade() == shade))
    }

    /// The index of a square of the board.
    #[inline]
    pub fn index(&self, square: Square) -> usize {
        square.rank() * self.stride + square.file()
    }

    /// The square with this index.
    ///
    /// # Panics
    ///
    /// If no square of the board has it.
    #[inline]
    pub fn square(&self, index: usize) -> Square {
        (self.board.size())
            .square(index / self.stride, index % self.stride)
            .expect("the index of a square")
    }

    /// The set of these squares.
    pub fn set(&self, squares: impl IntoIterator<Item = Square>) -> SquareSet<W> {
        squares.into_iter().map(|s| self.index(s)).collect()
    }

    /// The index to which one of the board's [symmetries](Board::symmetries) sends `index`.
    pub fn mapped(&self, symmetry: Symmetry, index: usize) -> usize {
        self.index(symmetry.square(self.board.size(), self.square(index)))
    }

    /// What `piece` attacks from `from` when only walls stop it.
    #[inline(always)]
    pub fn unblocked(&self, piece: Piece, from: usize) -> SquareSet<W> {
        self.unblocked[way(piece) * 64 * W + from]
    }

    /// What `piece` attacks from `from` with pieces on `occupied`. The first piece on each line is
    /// attacked too.
    #[inline(always)]
    pub fn blocked(&self, piece: Piece, from: usize, occupied: SquareSet<W>) -> SquareSet<W> {
        if !slides(piece.kind) {
            self.unblocked(piece, from)
        } else if W == 1 && self.from_shakmaty {
            self.on_chessboard(piece, from, occupied)
        } else {
            self.along_rays(piece.kind, from, occupied)
        }
    }

    /// The squares that a piece on `blocker` hides from a queen on `from`.
    pub fn behind(&self, from: usize, blocker: usize) -> SquareSet<W> {
        let way = self.rays[from].iter().position(|ray| ray.contains(blocker));
        way.map_or(SquareSet::EMPTY, |way| self.rays[blocker][way])
    }

    #[inline(always)]
    fn on_chessboard(&self, piece: Piece, from: usize, occupied: SquareSet<W>) -> SquareSet<W> {
        let square = shakmaty::Square::new(from as u32 % 64);
        let blockers = shakmaty::Bitboard((occupied | self.walls).0[0]);
        let mut attacked = SquareSet::EMPTY;
        attacked.0[0] = match (piece.kind, piece.colour) {
            (Kind::King, _) => chess::king_attacks(square),
            (Kind::Queen, _) => chess::queen_attacks(square, blockers),
            (Kind::Rook, _) => chess::rook_attacks(square, blockers),
            (Kind::Bishop, _) => chess::bishop_attacks(square, blockers),
            (Kind::Knight, _) => chess::knight_attacks(square),
            (Kind::Pawn, Colour::White) => chess::pawn_attacks(shakmaty::Color::White, square),
            (Kind::Pawn, Colour::Black) => chess::pawn_attacks(shakmaty::Color::Black, square),
            (Kind::Fairy(_), _) => unreachable!("a piece of chess"),
        }
        .0;
        attacked & self.squares
    }

    #[inline]
    fn along_rays(&self, kind: Kind, from: usize, occupied: SquareSet<W>) -> SquareSet<W> {
        let directions = match kind {
            Kind::Rook => 0..2,
            Kind::Bishop => 2..4,
            _ => 0..4,
        };
        let mut attacked = SquareSet::EMPTY;
        for up in directions {
            let down = up + 4;
            attacked |= self.rays[from][up] | self.rays[from][down];
            if let Some(blocker) = (self.rays[from][up] & occupied).first() {
                attacked -= self.rays[blocker][up];
            }
            if let Some(blocker) = (self.rays[from][down] & occupied).last() {
                attacked -= self.rays[blocker][down];
            }
        }
        attacked
    }
}
