//! The steps of an explanation, as values that can be told, drawn and checked.

use puzzle_board::{Kind, Shade, Square};

/// One deduction. It is made on the given pieces and those that earlier steps have placed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The argument.
    pub reason: Reason,
    /// What follows from it.
    pub conclusion: Conclusion,
    /// The earlier steps whose ruled-out squares it relies on. Each is a path of places from 0:
    /// `[2, 0]` is the first step within the third, which is a trial.
    pub uses: Vec<Vec<usize>>,
    /// The ways to place a piece that those steps rule out, and that would spoil this argument.
    pub exceptions: Vec<(Kind, Square)>,
}

/// The argument of a [`Step`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// At most one of the pieces in hand can cover this square.
    OnlyOneReaches(Square),
    /// No bishop stands on this shade, and one is left.
    LastBishop(Shade),
    /// This kind has no more squares left than pieces.
    NoRoomToSpare(Kind),
    /// The pieces in hand can cover only so many of these squares, so that none may do much less
    /// than its most. At most one piece can cover two or more.
    Shares(Vec<Square>, Vec<Share>),
    /// What is ruled out would not cover this square, and would take, block or attack each way that
    /// does.
    Needs(Square),
    /// One piece is in hand, and must cover all that is left.
    #[non_exhaustive]
    LastPiece {
        /// Its kind.
        kind: Kind,
        /// Enough of the uncovered squares to narrow it down as far as all of them do.
        squares: Vec<Square>,
        /// Where it would cover those, and yet block a line that is needed or break a rule.
        spoilers: Vec<Square>,
    },
    /// Supposing this kind on this square, these steps end in a contradiction.
    Trial(Kind, Square, Vec<Step>),
}

/// What the pieces of one kind can do for the squares of [`Reason::Shares`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Share {
    /// The kind.
    pub kind: Kind,
    /// How many are in hand.
    pub pieces: usize,
    /// The most of the squares that one of them can cover.
    pub most: usize,
}

/// What follows from a [`Reason`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Conclusion {
    /// A piece of this kind stands here.
    Place(Kind, Square),
    /// The one piece of this kind in hand stands on one of these squares.
    Confine(Kind, Vec<Square>),
    /// No piece stands so.
    RuleOut(Vec<(Kind, Square)>),
    /// There is no solution.
    Contradiction,
}

impl Step {
    /// The squares to look at. They give away no piece's place.
    pub fn squares(&self) -> Vec<Square> {
        match &self.reason {
            Reason::OnlyOneReaches(square)
            | Reason::Needs(square)
            | Reason::Trial(_, square, _) => vec![*square],
            Reason::Shares(squares, _) | Reason::LastPiece { squares, .. } => squares.clone(),
            Reason::LastBishop(_) | Reason::NoRoomToSpare(_) => Vec::new(),
        }
    }

    /// The piece that this step sets down.
    pub fn placed(&self) -> Option<(Kind, Square)> {
        match self.conclusion {
            Conclusion::Place(kind, square) => Some((kind, square)),
            _ => None,
        }
    }

    /// The steps within a trial. Other steps have none.
    pub fn inner(&self) -> &[Self] {
        match &self.reason {
            Reason::Trial(.., steps) => steps,
            _ => &[],
        }
    }
}
