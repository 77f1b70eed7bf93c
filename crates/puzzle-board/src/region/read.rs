//! Regions from text: a list of squares, pairs of numbers, or a grid of marks.

use std::str::FromStr;

use puzzle_text::{Blocks, TextError, Word, bit, did_you_mean, lines, name_pairs, only_board};
use puzzle_text::{quote, square_indices, symbol, words};

use super::{NAMED, Part, Region};
use crate::notation::names;
use crate::{Kind, Notation, Square};

const MEND: &str = "write squares such as a1,b2, a block such as a1:d4, one of light, dark, rim \
                    and diagonal, or a grid such as x./.x";

const MARKS: &str = "'.' for a square that is left out and a mark such as 'x' for one that is not, \
                     or say with --mark which mark selects";

impl FromStr for Region {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        Notation::new().region(text)
    }
}

impl Notation {
    /// Reads a [`Region`], with this notation's [pairs](Self::pairs) and [mark](Self::mark).
    pub fn region(&self, text: &str) -> Result<Region, TextError> {
        let (lines, shape) = (lines(text)?, self.shape().unwrap_or((8, 8)));
        // Two numbers on the first line without words may give a grid's size.
        let first = lines.iter().position(|it| {
            it.text.contains(char::is_numeric) && !it.text.contains(char::is_alphabetic)
        });
        let name = |(at, line): (usize, &Word<'_>)| {
            name_pairs(
                *line,
                self.pairs,
                shape,
                Some(at) > first || line.text.contains('['),
            )
        };
        let named = lines
            .iter()
            .enumerate()
            .map(name)
            .collect::<Result<Vec<_>, _>>()?
            .join("\n");
        let words = words(&named)?;
        let is_square = |name: &str| square_indices(name).is_some();
        let is_item = |it: &&Word<'_>| part(it).is_ok() || it.text.split([':', '-']).all(is_square);
        let list = || {
            Ok(Region {
                parts: words.iter().map(part).collect::<Result<_, _>>()?,
                size: None,
            })
        };
        let is_flat =
            !text.contains('/') && words.iter().all(|it| it.place.line == words[0].place.line);
        match 2 * words.iter().filter(is_item).count() >= words.len() {
            _ if words.is_empty() => Err(TextError::new(format!("no square is named; {MEND}"))),
            true => list(),
            false => self
                .marks(text)
                .or_else(|fault| if is_flat { list() } else { Err(fault) }),
        }
    }

    fn marks(&self, text: &str) -> Result<Region, TextError> {
        let is_empty = |word: &str| {
            bit(word)
                .map(|it| !it)
                .or(symbol(word).map(names::is_empty))
                .or(word.is_empty().then_some(true))
        };
        // If every letter and digit were a mark, no title or label could be told from a row.
        let is_rare = |c: char| {
            c.is_alphanumeric() && !"01xXoO".contains(c) && Kind::from_letter(c).is_none()
        };
        let usual = (MARKS, |word: &str| {
            is_empty(word).filter(|_| !symbol(word).is_some_and(is_rare))
        });
        let read_any =
            |fault| Blocks::read(text, self.shape(), &(MARKS, is_empty)).map_err(|_| fault);
        let words = only_board(Blocks::read(text, self.shape(), &usual).or_else(read_any)?)?;
        let selects = |word: &str| {
            is_empty(word).map(|is_empty| self.mark.map_or(!is_empty, |it| word.starts_with(it)))
        };
        let table = words.map(&usual, selects)?;
        let has = |selected: bool| table.cells().any(|cell| cell.value == selected);
        match self.mark {
            Some(mark) if !has(true) => {
                return Err(TextError::new(format!(
                    "the grid has no {mark:?}; name one of its marks with --mark"
                )));
            }
            // One row of any letters is a mistyped word, and rows that leave no square out are a path,
            // a FEN, or marks of which only one is meant.
            None if table.height() == 1 || !has(false) => drop(words.map(&usual, usual.1)?),
            _ => {}
        }
        let size = names::size(table.height(), table.width())?;
        let cells = size.squares().zip(table.rows().rev().flatten());
        let selected = cells.filter_map(|(square, cell)| cell.value.then_some(square));
        Ok(Region {
            size: Some(size),
            ..Region::of(size, selected)
        })
    }
}

fn part(word: &Word<'_>) -> Result<Part, TextError> {
    let (a, b) = word.text.split_once(':').unwrap_or((word.text, word.text));
    let named = (NAMED.iter()).position(|(name, _)| name.eq_ignore_ascii_case(word.text));
    let square = |name| square_indices(name).and_then(|(file, rank)| Square::new(rank, file));
    let block = || Some(Part::Block(square(a)?, square(b)?));
    named.map(Part::Named).or_else(block).ok_or_else(|| {
        let near = did_you_mean(word.text, NAMED.map(|(name, _)| name));
        let cause = match square_indices(a).and(square_indices(b)) {
            Some(_) => "is off every board",
            None => "names no square",
        };
        let message = format!("{} {cause}{near}; {MEND}", quote(word.text));
        TextError::at(word.place, message)
    })
}
