//! What a cell is, and the one rule that tells a title or a caption from a row.
//!
//! The danger is to pass over a row with a slip in it. So a caption must hold a real word
//! ([`is_caption`](Alphabet::is_caption)), and beside a table it must not have the shape of that
//! table's rows (`table::check_aside`).

use crate::table::{fields, labelled_columns};
use crate::{TextError, Word, quote, square_indices};

/// What a reader takes for a cell.
pub trait Alphabet {
    /// Whether `word` means the same as a blank, if it is a cell. A spreadsheet's blank is `""`.
    fn is_empty(&self, word: &str) -> Option<bool>;

    /// The cells, for people. It ends the sentence "write …".
    fn expected(&self) -> String;

    /// The height and the width of a table, if they are known.
    fn shape(&self) -> Option<(usize, usize)>;

    /// Whether a word is one cell.
    fn is_cell(&self, word: Word<'_>) -> bool {
        self.is_empty(word.text).is_some()
    }

    /// Whether a number that is a cell, and has its row to itself, is rather a run of digits.
    fn splits_numbers(&self) -> bool {
        false
    }

    /// How many characters of a word are no cells.
    fn foreign(&self, word: Word<'_>) -> usize {
        match self.is_cell(word) {
            true => 0,
            false => word.characters().filter(|c| !self.is_cell(*c)).count(),
        }
    }

    /// Whether a text holds a word of a language: three letters or more in a row, of which two
    /// different ones are no cells. One slip cannot make that of a row.
    fn has_prose(&self, text: Word<'_>) -> bool {
        text.split(|c| !c.is_alphabetic()).any(|letters| {
            let mut foreign = letters.characters().filter(|c| !self.is_cell(*c));
            letters.text.chars().nth(2).is_some()
                && !self.is_cell(letters)
                && (foreign.next()).is_some_and(|first| foreign.any(|it| it.text != first.text))
        })
    }

    /// Whether a line is a title or a caption. It has prose, the name of a square or a key such as
    /// `X:`, and is not mostly cells, numbers or labels.
    fn is_caption(&self, line: Word<'_>) -> bool {
        let words = fields(line);
        let is_mostly = |test: &dyn Fn(&Word<'_>) -> bool| {
            2 * words.iter().filter(|word| test(word)).count() > words.len()
        };
        let is_key = |text: &str| text.starts_with(char::is_alphabetic) && text.ends_with(':');
        let is_squares = |it: &Word<'_>| it.text.split('-').all(|it| square_indices(it).is_some());
        let is_wordy = words.len() > 1 && (is_key(words[0].text) || words.iter().any(is_squares));
        (is_wordy || self.has_prose(line))
            && !is_mostly(&|word| self.is_cell(*word))
            && !is_mostly(&|word| word.text.parse::<u32>().is_ok())
            && labelled_columns(&words) == 0
    }

    /// The refusal of a word that is no cell. `cell` is its row and column, counted from 0.
    fn refuse(&self, word: Word<'_>, cell: Option<(usize, usize)>) -> TextError {
        let cell = cell.map_or_else(String::new, |(row, column)| {
            format!(" in row {}, column {}", row + 1, column + 1)
        });
        let cause = match word.text {
            "" => format!("the cell{cell} is empty"),
            text => format!("{}{cell} is not understood", quote(text)),
        };
        TextError::at(word.place, format!("{cause}; write {}", self.expected()))
    }
}

/// The cells for people, the shape, and whether each cell is empty.
impl<F: Fn(&str) -> Option<bool>> Alphabet for (&str, Option<(usize, usize)>, F) {
    fn is_empty(&self, word: &str) -> Option<bool> {
        self.2(word)
    }

    fn expected(&self) -> String {
        self.0.to_owned()
    }

    fn shape(&self) -> Option<(usize, usize)> {
        self.1
    }
}

/// The cell of a matrix, as programs print it: `1`, `1.0` or `True`, and `0`, `0.0` or `False`.
pub fn bit(word: &str) -> Option<bool> {
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    match whole {
        _ if fraction.contains(|digit| digit != '0') => None,
        "1" | "True" | "true" | "TRUE" => Some(true),
        "0" | "False" | "false" | "FALSE" => Some(false),
        _ => None,
    }
}
