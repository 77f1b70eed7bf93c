//! Tables, sizes and words as people type them, for the sixtyfour puzzle crates.
//!
//! Each reader gives the clean answer for an ordinary spelling. Where a spelling could mean two
//! things it gives a [`TextError`] that names the place and the mend, and never a guess.
//!
//! ```
//! use puzzle_text::Table;
//!
//! let coin = |cell: &str| ["0", "1"].iter().position(|side| *side == cell);
//! let table = Table::read("My coins\r\n1;0\r\n0;0\r\n", "0 or 1", coin)?;
//! assert_eq!((table.height(), table.width()), (2, 2));
//! assert_eq!(table.cells().map(|cell| cell.value).collect::<Vec<_>>(), [1, 0, 0, 0]);
//! # Ok::<(), puzzle_text::TextError>(())
//! ```
//!
//! A text of any length is read as it streams in. A [`Scanner`] cuts it into lines and arrays,
//! [`Blocks`] gathers those into a [`Table`] of words, and an [`Alphabet`] says which are cells.

mod alphabet;
mod blocks;
mod difficulty;
mod error;
mod names;
mod pairs;
mod scanner;
mod serde_macros;
mod size;
mod suggest;
mod table;
mod word;

pub use alphabet::{Alphabet, bit};
pub use blocks::Blocks;
pub use difficulty::Difficulty;
pub use error::{MAX_BYTES, Place, TextError, check_length, only_board, quote};
pub use names::{file_index, file_name, square_indices};
pub use pairs::name_pairs;
pub use scanner::{Entry, Scanner, Shape};
pub use size::read_size;
pub use suggest::{closest, did_you_mean};
pub use table::{Cell, Table};
pub use word::{Word, lines, symbol, trim, words};
