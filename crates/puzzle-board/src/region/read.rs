//! Regions from text: a list of squares, pairs of numbers, or a grid of marks.

use std::str::FromStr;

use puzzle_text::{Alphabet, Blocks, TextError, Word, bit, did_you_mean, lines};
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
        let (mut named, mut is_a_row) = (String::new(), false);
        for line in lines(text)? {
            // Two numbers on the first line without words may give a grid's size.
            let is_doubtful = self.mark.is_none() && (is_a_row || line.text.contains('['));
            named += &(self.name_pairs(line, is_doubtful)? + "\n");
            is_a_row |=
                line.text.contains(char::is_numeric) && !line.text.contains(char::is_alphabetic);
        }
        let words = words(&named)?;
        let is_square = |name: &str| square_indices(name).is_some();
        let is_item =
            |it: &&Word<'_>| name(it).is_some() || it.text.split([':', '-']).all(is_square);
        let list = || {
            let parts = words.iter().map(part).collect::<Result<_, _>>()?;
            Ok(Region { parts, size: None })
        };
        let is_flat = !text.contains('/') && !named.trim().contains('\n');
        if words.is_empty() {
            Err(TextError::new(format!("no square is named; {MEND}")))
        } else if 2 * words.iter().filter(is_item).count() >= words.len() {
            list()
        } else {
            (self.marks(text, is_flat)).or_else(|fault| if is_flat { list() } else { Err(fault) })
        }
    }

    /// The squares of a grid. If it `is_flat`, it has one line and no `/`.
    fn marks(&self, text: &str, is_flat: bool) -> Result<Region, TextError> {
        let is_empty = |word: &str| match word {
            "" => Some(true),
            _ => (bit(word).map(|bit| !bit)).or(symbol(word).map(names::is_empty)),
        };
        // If every letter and digit were a mark, no title or label could be told from a row.
        let [usual, any] = [true, false].map(|is_usual| {
            let is_spared = move |c: char| is_usual || c.is_numeric() && self.mark.is_none();
            let is_mark =
                move |word: &str| !symbol(word).is_some_and(|c| is_rare(c) && is_spared(c));
            let is_empty = move |word: &str| is_empty(word).filter(|_| is_mark(word));
            (MARKS, self.shape(), is_empty)
        });
        let read_any = |fault| Blocks::read(text, &any).map_err(|_| fault);
        let words = Blocks::read(text, &usual).or_else(read_any)?;
        let is_meant = |word: &str| self.mark.map(|mark| word.starts_with(mark));
        let selects = |word: &str| is_empty(word).map(|it| is_meant(word).unwrap_or(!it));
        let table = words.map(&usual, selects)?;
        let has = |selected: bool| table.cells().any(|cell| cell.value == selected);
        if let Some(mark) = self.mark.filter(|_| !has(true)) {
            let mend = "name one of its marks with --mark";
            return Err(TextError::new(format!("the grid has no {mark:?}; {mend}")));
        } else if self.mark.is_none() && (is_flat || table.height() == 1 || !has(false)) {
            // One line of any letters is a mistyped word, and rows that leave no square out are a path,
            // a FEN, or marks of which only one is meant.
            words.map(&usual, usual.2)?;
        }
        let size = names::size(table.height(), table.width())?;
        let cells = size.squares().zip(table.rows().rev().flatten());
        let selected = cells.filter_map(|(square, cell)| cell.value.then_some(square));
        let (parts, size) = (Region::of(size, selected).parts, Some(size));
        Ok(Region { parts, size })
    }
}

/// Whether a symbol is more often part of a title or a label than a mark.
fn is_rare(c: char) -> bool {
    c.is_alphanumeric() && !"01xXoO".contains(c) && Kind::from_letter(c).is_none()
}

fn name(word: &Word<'_>) -> Option<Part> {
    let is_meant = |(name, _): &(&str, _)| name.eq_ignore_ascii_case(word.text);
    NAMED.iter().position(is_meant).map(Part::Named)
}

fn part(word: &Word<'_>) -> Result<Part, TextError> {
    let (a, b) = word.text.split_once(':').unwrap_or((word.text, word.text));
    let square = |name| square_indices(name).and_then(|(file, rank)| Square::new(rank, file));
    let block = || Some(Part::Block(square(a)?, square(b)?));
    name(word).or_else(block).ok_or_else(|| {
        let near = did_you_mean(word.text, NAMED.map(|(name, _)| name));
        let cause = match square_indices(a).and(square_indices(b)) {
            Some(_) => "is off every board",
            None => "names no square",
        };
        (word.place).fault(format!("{} {cause}{near}", quote(word.text)), MEND)
    })
}
