//! Regions from a grid in which equal marks make a region.

use std::str::FromStr;

use puzzle_text::{Alphabet, Blocks, Scanner, Table, TextError, Word, only_board, symbol};

use super::{Regions, Tint};
use crate::Square;
use crate::notation::names;

/// The marks of one grid are all of one sort. A text is read with the first sort that fits it.
#[derive(Clone, Copy)]
enum Marks {
    /// Letters, emoji, numbers and `#rrggbb`.
    Symbols,
    /// Capitals alone, which leaves the rest to name the ranks and files.
    Capitals,
    /// Words, such as the names of colours.
    Words,
}

/// Whether letters look like a word of a language, and not like a row of marks.
fn is_word(text: &str) -> bool {
    let letters = Vec::from_iter(text.chars().skip(1));
    let has_run = letters
        .windows(3)
        .any(|it| it[0] == it[1] && it[1] == it[2]);
    // The marks of a grid are mostly the first letters of the alphabet.
    let is_late = |c: &char| ('l'..='z').contains(c);
    (2..16).contains(&letters.len())
        && text.chars().all(|c| c.is_alphabetic() || "-_".contains(c))
        && letters.iter().any(|c| "aeiouy".contains(*c))
        && letters.iter().any(is_late)
        && !has_run
}

impl Alphabet for Marks {
    fn is_empty(&self, word: &str) -> Option<bool> {
        let is_mark = match (self, symbol(word)) {
            (_, Some('.')) => return Some(true),
            (Self::Capitals, mark) => mark.is_some_and(|c| c.is_ascii_uppercase()),
            (Self::Symbols, Some(mark)) => mark.is_alphanumeric() || mark > '\u{25ff}',
            (Self::Symbols, None) => {
                let number = word.strip_suffix(".0").unwrap_or(word).parse::<u16>();
                number.is_ok() || word.starts_with('#') && Tint::read(word).is_some()
            }
            (Self::Words, _) => Tint::read(word).is_some() || is_word(word),
        };
        is_mark.then_some(false)
    }

    fn expected(&self) -> String {
        "a letter, a number or a colour for each square's region, or '.' for none".into()
    }

    fn shape(&self) -> Option<(usize, usize)> {
        None
    }

    fn splits_numbers(&self) -> bool {
        true
    }

    /// A word with a capital, such as `Queens`, is no row of marks even if it is as long as one.
    fn foreign(&self, word: Word<'_>) -> usize {
        let is_title = word.text.starts_with(char::is_uppercase) && is_word(word.text);
        let is_foreign = |c: &Word<'_>| !self.is_cell(word) && (is_title || !self.is_cell(*c));
        word.characters().filter(is_foreign).count()
    }

    /// Every letter is a mark, so a title is known by its words.
    fn is_caption(&self, line: Word<'_>) -> bool {
        let words = Vec::from_iter(
            line.split(|c| !c.is_alphanumeric())
                .filter(|it| !it.text.is_empty()),
        );
        let is_title = |it: &Word<'_>| words.len() > 1 || it.text.starts_with(char::is_uppercase);
        match self {
            _ if line.text.contains('/') => false,
            Self::Words => words.iter().any(|it| it.text.contains(char::is_numeric)),
            _ => (words.iter()).any(|it| is_word(it.text) && is_title(it)),
        }
    }
}

impl Regions {
    /// Reads each grid of a text. Its marks are letters, numbers, emoji or the names of colours, and `.`
    /// is in no region.
    pub fn read_all(text: &str) -> Result<Vec<Self>, TextError> {
        let read = |marks: Marks| {
            let mut blocks = Blocks::default();
            (Scanner::scan(text)?.into_iter()).try_for_each(|entry| blocks.push(entry, &marks))?;
            blocks.end(&marks)?;
            let grid = |table: &Table<String>| {
                table.map(&marks, |word| marks.is_empty(word))?;
                Self::of_table(table)
            };
            match blocks.tables.is_empty() {
                true => Err(blocks.nothing(&marks)),
                false => blocks.tables.iter().map(grid).collect(),
            }
        };
        // Where most of the words name colours, no line of them is a title.
        let words = puzzle_text::words(text)?;
        let colours = words
            .iter()
            .filter(|it| is_word(it.text) && Tint::read(it.text).is_some());
        if 2 * colours.count() > words.len() {
            return read(Marks::Words);
        }
        let is_grid = |all: &Vec<Self>| all.iter().all(|it| it.size.files() > 1);
        read(Marks::Symbols).or_else(|fault| {
            let mut others = [Marks::Capitals, Marks::Words].into_iter();
            others
                .find_map(|marks| read(marks).ok().filter(is_grid))
                .ok_or(fault)
        })
    }

    fn of_table(table: &Table<String>) -> Result<Self, TextError> {
        let size = names::size(table.height(), table.width())?;
        let rows = Vec::from_iter(table.rows().rev());
        let word = |square: Square| {
            Some(&*rows[square.rank()][square.file()].value).filter(|it| symbol(it) != Some('.'))
        };
        // `Red` and `red` are one colour, but `A` and `a` are two letters.
        let mark = |word: &str| symbol(word).ok_or_else(|| word.to_lowercase());
        let regions = Self::new(size, |square| word(square).map(mark));
        if regions.is_empty() {
            let cause = "no square is in a region; give the squares of each one letter";
            return Err(TextError::new(cause));
        }
        let mut tints = vec![None; regions.len()];
        for (square, region) in size.squares().filter_map(|it| Some((it, regions.of(it)?))) {
            tints[region].get_or_insert_with(|| word(square).and_then(Tint::read));
        }
        Ok(regions.tinted(tints.into_iter().flatten()))
    }
}

impl FromStr for Regions {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        only_board(Self::read_all(text)?)
    }
}
