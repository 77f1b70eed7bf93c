//! What the questions answer, and why they may not.

use std::fmt;

use num_bigint::BigUint;
use puzzle_board::{Piece, Shade, Square};

use crate::Move;
use crate::puzzle::counted;

/// How much memory a search may fill with positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Memory {
    pub(crate) bytes: usize,
}

impl Memory {
    /// So many million bytes. A search stops sooner if the system refuses it memory.
    pub const fn megabytes(megabytes: usize) -> Self {
        Self {
            bytes: megabytes.saturating_mul(1_000_000),
        }
    }
}

/// The best ways to go on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Hint {
    /// Every move that begins a shortest solution, in order.
    pub best: Vec<Move>,
    /// One shortest solution.
    pub solution: Vec<Move>,
}

/// The number of shortest solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// How many different lists of moves solve the puzzle in the fewest moves.
    pub solutions: BigUint,
    /// One of them.
    pub solution: Vec<Move>,
}

/// How much there is to reach from the start, whatever the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The positions, the start among them. If the colours alternate, a position that arises with
    /// either colour to move counts twice.
    pub reachable: BigUint,
    /// The most moves that any of them needs.
    pub farthest: usize,
}

/// Why a question has no solution to show.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsolved {
    /// It is proved that there is none.
    #[error("impossible: {0}")]
    Impossible(#[from] Impossible),
    /// The search did not finish.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// A search that did not finish, and what it had proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{by}; it had proved a lower bound of {lower_bound} moves")]
#[non_exhaustive]
pub struct Stopped {
    /// What ended it.
    pub by: Limit,
    /// No solution is shorter. From [`stats`](crate::Puzzle::stats): some position is this far.
    pub lower_bound: usize,
}

/// What ends a search early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// Its [`Watch`](crate::Watch) was stopped.
    #[error("the search was stopped")]
    Watch,
    /// It needed more than its [`Memory`].
    #[error("the search reached its memory limit")]
    Memory,
    /// The system refused memory that the search was allowed.
    #[error("the system refused the search more memory")]
    System,
}

/// The proof that a puzzle has no solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Impossible {
    /// A bishop never leaves its shade.
    #[error(
        "the shades do not match: the start has {} on {shade} squares, and the goal {}",
        counted(*start, *piece),
        wanted(*start, *goal)
    )]
    Shades {
        /// The white or the black bishop.
        piece: Piece,
        /// The shade.
        shade: Shade,
        /// How many start on it.
        start: usize,
        /// How many the goal needs there, or has room for.
        goal: usize,
    },
    /// Walls, or the shape of the board, keep pieces from where they are needed.
    #[error(
        "the start has {} within reach of {square}, and the goal {}",
        counted(*start, *piece),
        wanted(*start, *goal)
    )]
    OutOfReach {
        /// The piece.
        piece: Piece,
        /// A square of the region that such a piece can neither enter nor leave.
        square: Square,
        /// How many start in it.
        start: usize,
        /// How many the goal needs there, or has room for.
        goal: usize,
    },
    /// Nothing can move.
    #[error("no move exists for {0}")]
    NoFirstMove(Party),
    /// Nothing can be the last to move.
    #[error(
        "no move exists that could be the last: each of {0} is attacked or shut in at the goal"
    )]
    NoLastMove(Party),
    /// Every position that can be reached was tried.
    #[error("all {positions} positions that {party} can reach were exhausted")]
    Exhausted {
        /// The pieces that were searched.
        party: Party,
        /// How many positions they reach.
        positions: u64,
    },
    /// Every position from which the goal can be reached was tried.
    #[error("all {positions} positions from which {party} can reach the goal were exhausted")]
    ExhaustedFromGoal {
        /// The pieces that were searched.
        party: Party,
        /// How many positions lead to their goal.
        positions: u64,
    },
}

fn wanted(start: usize, goal: usize) -> String {
    if goal > start {
        format!("needs {goal}")
    } else {
        format!("has room for {goal}")
    }
}

/// Pieces that never meet any others, and so make a puzzle of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Party {
    /// All the pieces.
    All,
    /// The pieces on one shade.
    Shade(Shade),
    /// The piece that starts on this square, and those that it can meet.
    Around(Square),
}

impl fmt::Display for Party {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::All => f.write_str("the pieces"),
            Self::Shade(shade) => write!(f, "the pieces on {shade} squares"),
            Self::Around(square) => write!(f, "the pieces that share a region with {square}"),
        }
    }
}
