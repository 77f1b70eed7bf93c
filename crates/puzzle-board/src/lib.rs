//! Squares, boards, piece moves, symmetries and positions, up to 1,024 by 1,024.
//!
//! This is the ground that `piece-cover` and `bishop-swap` share. It knows how pieces move, and
//! no puzzle. Its attack tables and sets of squares serve those two crates alone, are hidden from
//! these pages, and may change in any version.
//!
//! ```
//! use puzzle_board::{Board, Kind, Position, Size};
//!
//! // . . . .
//! // R . N .
//! let size = Size::new(2, 4)?;
//! let (a1, c1) = (size.square(0, 0).unwrap(), size.square(0, 2).unwrap());
//! let mut position = Position::new(Board::new(size));
//! position.put(a1, Kind::Rook.white())?;
//! position.put(c1, Kind::Knight.white())?;
//! let attacked: Vec<_> = position.attacks(a1).iter().map(|s| s.to_string()).collect();
//! assert_eq!(attacked, ["b1", "c1", "a2"]);
//! # Ok::<(), puzzle_board::BoardError>(())
//! ```

mod attacks;
mod board;
mod kind;
mod legend;
mod mask;
mod moves;
mod notation;
mod piece;
mod position;
mod quota;
mod region;
mod regions;
#[cfg(feature = "serde")]
mod serde_impls;
#[cfg(feature = "shakmaty")]
mod shakmaty_impls;
mod square;
mod square_set;
mod symmetry;
mod topology;

#[doc(hidden)]
pub use attacks::{Attacks, words_for};
pub use board::{Board, BoardError, Size};
pub use kind::{Fairy, Kind};
pub use legend::Legend;
#[doc(hidden)]
pub use mask::SquareMask;
pub use moves::{Direction, Leap, Moves};
pub use notation::{Form, Notation, Reader, Reading, Setup};
pub use piece::{Colour, Piece};
pub use position::Position;
pub use puzzle_text::TextError;
pub use quota::{Quota, Quotas};
pub use region::Region;
pub use regions::{Regions, Tint};
pub use square::{Shade, Square};
#[doc(hidden)]
pub use square_set::{Indices, SquareSet};
pub use symmetry::Symmetry;
pub use topology::Topology;
