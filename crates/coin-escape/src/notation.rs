//! Boards as people type them, and as the program prints them.

use std::collections::BTreeSet;
use std::fmt;

use puzzle_text::{Table, TextError, Word, bit, square_indices, words};

use crate::puzzle::checked_sides;
use crate::{Board, Error, Puzzle, Rules, Size};

impl Board {
    /// Reads a board, under [`Rules`] or a plain [`Convention`](crate::Convention).
    ///
    /// Coins are `1` or `H` for heads and `0` or `T` for tails, in either case, and dice are numbers.
    /// Rows stand one a line or are joined by `/`, with or without spaces or commas between their
    /// squares. Row and column labels, a frame and a title are passed over. One run of squares with
    /// no `/` is folded into a square board if it can be.
    ///
    /// ```
    /// # use coin_escape::{Board, Convention};
    /// let board = Board::parse("H T\nt h", Convention::Xor)?;
    /// assert_eq!(board.to_string(), "10/01");
    /// assert_eq!(board, Board::parse("1001", Convention::Xor)?);
    /// # Ok::<(), coin_escape::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is no board, or for the reasons of [`Puzzle::new`].
    pub fn parse(text: &str, rules: impl Into<Rules>) -> Result<Self, Error> {
        read(text, None, rules.into())
    }

    /// Reads a board as [`parse`](Self::parse) does. It must have this size, or be one run of as
    /// many squares.
    pub fn parse_as(text: &str, size: Size, rules: impl Into<Rules>) -> Result<Self, Error> {
        read(text, Some(size), rules.into())
    }
}

fn read(text: &str, wanted: Option<Size>, rules: Rules) -> Result<Board, Error> {
    let table =
        read_faces(text, wanted, checked_sides(rules)?).map_err(|fault| {
            match lists_squares(text) {
                true => TextError::new(format!(
                    "a list of squares is not a board; write what every square shows, \
                 such as 0010/0100/0001/0000 for heads on 2, 5 and 11 (as a board: {fault})"
                )),
                false => fault,
            }
        })?;
    let typed = Size::new(table.height(), table.width())?;
    let is_run = typed.rows() == 1 && !text.trim_end().ends_with('/');
    let side = typed.squares().isqrt();
    let size = match wanted {
        Some(size) if size == typed || is_run && size.squares() == typed.squares() => size,
        Some(size) => {
            let message = format!("the board is {typed}, not {size}; leave the size out");
            return Err(TextError::new(message).into());
        }
        None if is_run && side * side == typed.squares() => Size::new(side, side)?,
        None => typed,
    };
    let faces = table.cells().map(|cell| cell.value);
    Ok(Board::showing(Puzzle::new(size, rules)?, faces))
}

fn read_faces(text: &str, size: Option<Size>, sides: usize) -> Result<Table<usize>, TextError> {
    let shape = size.map(|size| (size.rows(), size.columns()));
    if sides == 2 {
        let expected = "1 or H for heads, and 0 or T for tails";
        return Table::read_as(text, shape, expected, |word| match word {
            "H" | "h" => Some(1),
            "T" | "t" => Some(0),
            _ => bit(word).map(usize::from),
        });
    }
    let expected = format!("each die as a number from 0 to {}", sides - 1);
    Table::read_as(text, shape, &expected, |word| {
        let face = word.parse::<usize>().ok()?;
        (face < sides && face.to_string() == word).then_some(face)
    })
}

/// Whether a text is one line of different numbers or names of squares.
fn lists_squares(text: &str) -> bool {
    let words = words(text).unwrap_or_default();
    let is_square = |text: &str| text.parse::<u16>().is_ok() || square_indices(text).is_some();
    let different = BTreeSet::from_iter(words.iter().map(|word| word.text)).len();
    let is_item = |word: &Word<'_>| is_square(word.text) && word.place.line == words[0].place.line;
    words.len() > 1 && different == words.len() && words.iter().all(is_item)
}

/// Rows of digits joined by `/`, which [`Board::parse`] reads back. Dice with more than ten sides
/// are parted by commas, and a single row that would be folded ends with `/`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = self.puzzle().size().columns();
        for (square, face) in self.faces().enumerate() {
            let before = match square {
                0 => "",
                _ if square % columns == 0 => "/",
                _ if self.puzzle().has_wide_faces() => ",",
                _ => "",
            };
            write!(f, "{before}{face}")?;
        }
        let would_fold = self.faces().len() == columns && columns.isqrt().pow(2) == columns;
        f.write_str(if would_fold && columns > 1 { "/" } else { "" })
    }
}
