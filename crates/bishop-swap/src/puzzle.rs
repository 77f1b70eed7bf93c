//! A puzzle, and what makes one valid.

use puzzle_board::{Colour, Kind, Piece, Position, Size, Square};

use crate::{Goal, Turning};

/// The rules that a puzzle may change. By default either colour moves at any time, and a piece may
/// not end its move attacked by the other colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Rules {
    /// White moves first, and then the colours take turns. Nobody may pass.
    pub alternate: bool,
    /// A piece may end its move on an attacked square.
    pub allow_attacks: bool,
}

impl Rules {
    /// These rules, with or without taking turns.
    #[must_use]
    pub const fn alternate(self, alternate: bool) -> Self {
        Self { alternate, ..self }
    }

    /// These rules, with or without attacks allowed.
    #[must_use]
    pub const fn allow_attacks(self, allow_attacks: bool) -> Self {
        Self {
            allow_attacks,
            ..self
        }
    }
}

/// Why there is no such puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// A side is longer than [`Size::COMPACT`].
    #[error("the board of an exchange is at most 32x32, not {0}")]
    TooLarge(Size),
    /// The start has no piece.
    #[error("the start has no piece; put at least one on the board")]
    Empty,
    /// A position has a fairy piece or joined edges.
    #[error("only the pieces of chess can change sides, and only on a flat board")]
    Unorthodox,
    /// A pawn stands on this square.
    #[error("a pawn stands on {0}; use bishops, knights, rooks, queens or kings")]
    Pawn(Square),
    /// The two colours would have to share the only file.
    #[error("a {0} board has one file, and the colours need one each; use two files or more")]
    OneFile(Size),
    /// Two positions of one puzzle differ in size.
    #[error("the start is {start} but {other} is {size}; make them the same size")]
    Sizes {
        /// The size of the start.
        start: Size,
        /// Which position differs, in words.
        other: &'static str,
        /// Its size.
        size: Size,
    },
    /// Two positions of one puzzle differ in their walls.
    #[error("{square} is a wall in only one of the start and {other}; give both the same walls")]
    Walls {
        /// The first square that differs.
        square: Square,
        /// Which position differs, in words.
        other: &'static str,
    },
    /// Two positions of one puzzle differ in their pieces.
    #[error(
        "the start has {} but {other} has {count}; nothing is captured, so give both the same pieces",
        counted(*start, *piece)
    )]
    Pieces {
        /// The piece whose numbers differ.
        piece: Piece,
        /// How many the start has.
        start: usize,
        /// Which position differs, in words.
        other: &'static str,
        /// How many it has.
        count: usize,
    },
    /// The colours have different pieces, so they cannot simply change places.
    #[error(
        "the start has {} and {}, so the colours cannot change places; give a goal",
        counted(*white, kind.white()),
        counted(*black, kind.black())
    )]
    Unequal {
        /// The kind whose numbers differ.
        kind: Kind,
        /// How many are white.
        white: usize,
        /// How many are black.
        black: usize,
    },
    /// The goal has too few open squares for the pieces that it does not place.
    #[error("the goal leaves {pieces} pieces unplaced, with '?' squares for only {open}; add more")]
    NoRoom {
        /// The pieces that the goal does not place.
        pieces: usize,
        /// Its open squares.
        open: usize,
    },
}

/// Such as "no white rook" or "2 black bishops".
pub(crate) fn counted(count: usize, Piece { colour, kind }: Piece) -> String {
    match count {
        0 => format!("no {colour} {kind}"),
        1 => format!("1 {colour} {kind}"),
        _ => format!("{count} {colour} {kind}s"),
    }
}

/// A position, the goal to reach from it, and the rules.
///
/// A puzzle is also a game in progress: [`play`](Self::play) gives the puzzle that is left.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub(crate) start: Position,
    pub(crate) goal: Goal,
    pub(crate) allow_attacks: bool,
    /// Who is to move, if the colours alternate.
    pub(crate) turn: Option<Colour>,
}

impl Puzzle {
    /// The puzzle of getting from `start` to `goal`, which need the same board and pieces.
    pub fn new(start: Position, goal: impl Into<Goal>, rules: Rules) -> Result<Self, PuzzleError> {
        let goal = goal.into();
        require_movers(&start)?;
        require_alike(&start, goal.position(), "the goal", goal.open().len())?;
        Ok(Self {
            start,
            goal,
            allow_attacks: rules.allow_attacks,
            turn: rules.alternate.then_some(Colour::White),
        })
    }

    /// The puzzle in which the colours of `start` change places.
    pub fn exchange(start: Position, rules: Rules) -> Result<Self, PuzzleError> {
        require_movers(&start)?;
        for kind in Kind::ALL {
            let [white, black] = [kind.white(), kind.black()].map(|piece| count(&start, piece));
            if white != black {
                return Err(PuzzleError::Unequal { kind, white, black });
            }
        }
        let goal = Turning::EXCHANGE.position(&start);
        Self::new(start, goal, rules)
    }

    /// White pieces of `kind` fill the left file and black ones the right, and they change sides.
    /// With bishops on 4×5 this is the puzzle of *The 7th Guest*.
    pub fn across(size: Size, kind: Kind, rules: Rules) -> Result<Self, PuzzleError> {
        if size.files() == 1 {
            return Err(PuzzleError::OneFile(size));
        }
        let pieces = size.squares().filter_map(|square| match square.file() {
            0 => Some((square, kind.white())),
            file => (file + 1 == size.files()).then_some((square, kind.black())),
        });
        let start = Position::from(size).with_pieces(pieces);
        Self::exchange(start.expect("each square is named once"), rules)
    }

    /// The same goal and rules from another position. `turn` matters only if the colours alternate.
    pub fn at(&self, position: Position, turn: Colour) -> Result<Self, PuzzleError> {
        require_alike(&self.start, &position, "the position to go on from", 0)?;
        Ok(Self {
            start: position,
            goal: self.goal.clone(),
            allow_attacks: self.allow_attacks,
            turn: self.turn.and(Some(turn)),
        })
    }

    /// This puzzle with its board turned so that it can go on [`at`](Self::at) `position`, and how it
    /// was turned. Of the ways that fit, it is the one that leaves most pieces at their start.
    pub fn turned_to_fit(&self, position: &Position) -> Option<(Turning, Self)> {
        let ways = Turning::all().filter(|turning| !turning.exchanges_colours);
        let moved = |turned: &Self| {
            let has_moved = |&(at, piece): &_| turned.start.piece_at(at) != Some(piece);
            position.pieces().filter(has_moved).count()
        };
        ways.map(|turning| (turning, self.seen(turning)))
            .filter(|(_, turned)| require_alike(&turned.start, position, "", 0).is_ok())
            .min_by_key(|(turning, turned)| (moved(turned), turning.mirrors()))
    }

    /// Where the pieces stand.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Where they must end.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        Rules {
            alternate: self.turn.is_some(),
            allow_attacks: self.allow_attacks,
        }
    }

    /// Who is to move, if the colours alternate.
    pub fn turn(&self) -> Option<Colour> {
        self.turn
    }

    /// Whether the pieces stand at the goal.
    pub fn is_solved(&self) -> bool {
        self.goal.is_met_by(&self.start)
    }

    pub(crate) fn seen(&self, turning: Turning) -> Self {
        let flip = turning.exchanges_colours;
        Self {
            start: turning.position(&self.start),
            goal: self.goal.seen(turning),
            allow_attacks: self.allow_attacks,
            turn: self.turn.map(|turn| if flip { !turn } else { turn }),
        }
    }
}

/// The twelve pieces, white ones first.
pub(crate) fn all_pieces() -> impl Iterator<Item = Piece> {
    (Colour::ALL.into_iter()).flat_map(|colour| Kind::ALL.map(|kind| Piece::new(colour, kind)))
}

/// The squares on which `piece` stands.
pub(crate) fn squares_of(position: &Position, piece: Piece) -> impl Iterator<Item = Square> {
    (position.pieces()).filter_map(move |(square, there)| (there == piece).then_some(square))
}

fn count(position: &Position, piece: Piece) -> usize {
    squares_of(position, piece).count()
}

fn require_movers(start: &Position) -> Result<(), PuzzleError> {
    if !start.size().is_compact() {
        return Err(PuzzleError::TooLarge(start.size()));
    }
    if start.pieces().len() == 0 {
        return Err(PuzzleError::Empty);
    } else if !start.is_orthodox() {
        return Err(PuzzleError::Unorthodox);
    }
    match start.pieces().find(|(_, piece)| piece.kind == Kind::Pawn) {
        Some((square, _)) => Err(PuzzleError::Pawn(square)),
        None => Ok(()),
    }
}

/// Requires the board and the pieces of `start`, but for those that `open` squares can take.
fn require_alike(
    start: &Position,
    position: &Position,
    other: &'static str,
    open: usize,
) -> Result<(), PuzzleError> {
    let size = position.size();
    if !position.is_orthodox() {
        return Err(PuzzleError::Unorthodox);
    } else if start.size() != size {
        let start = start.size();
        return Err(PuzzleError::Sizes { start, other, size });
    }
    let differs =
        |&square: &Square| start.board().is_wall(square) != position.board().is_wall(square);
    if let Some(square) = size.squares().find(differs) {
        return Err(PuzzleError::Walls { square, other });
    }
    for piece in all_pieces() {
        let (start, count) = (count(start, piece), count(position, piece));
        if count > start || (count < start && open == 0) {
            return Err(PuzzleError::Pieces {
                piece,
                start,
                other,
                count,
            });
        }
    }
    match start.pieces().len() - position.pieces().len() {
        pieces if pieces > open => Err(PuzzleError::NoRoom { pieces, open }),
        _ => Ok(()),
    }
}
