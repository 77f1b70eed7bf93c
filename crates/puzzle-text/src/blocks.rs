//! Gathers lines into tables, and tells several tables from one that is spaced out.
//!
//! A block of rows is a table once it is square, labelled or of the size that is wanted, or when a
//! caption ends it. Other blocks wait for the rest.

use crate::table::{self, fields, is_bar, is_stroke, parts};
use crate::word::is_quote;
use crate::{Alphabet, Entry, Scanner, Shape, Table, TextError, Word, check_length};

/// The rows that are no table yet, and the tables that are ready.
#[derive(Debug, Default)]
pub struct Blocks {
    wanted: Option<(usize, usize)>,
    /// The tables that have ended.
    pub tables: Vec<Table<String>>,
    rows: Vec<Entry>,
    bytes: usize,
    /// Whether any of the rows is more than blanks.
    has_cells: bool,
    /// How many rows stand above the first blank line among them.
    gap: Option<usize>,
    /// The captions and strokes beside and among the rows.
    asides: Vec<Entry>,
    /// Whether some symbol stands for an empty cell, so that a blank row is none of the table's.
    has_signs: bool,
    /// The shape of the last table.
    last: Option<(usize, usize)>,
}

impl Blocks {
    /// `wanted` is the height and width of a table, if the caller knows them.
    pub fn new(wanted: Option<(usize, usize)>) -> Self {
        Self {
            wanted,
            ..Self::default()
        }
    }

    /// Every table of a whole text, of which there is at least one.
    pub fn read(
        text: &str,
        wanted: Option<(usize, usize)>,
        alphabet: &dyn Alphabet,
    ) -> Result<Vec<Table<String>>, TextError> {
        let mut blocks = Self::new(wanted);
        (Scanner::scan(text)?.into_iter()).try_for_each(|entry| blocks.push(entry, alphabet))?;
        blocks.end(alphabet)?;
        let nothing = blocks.nothing(alphabet);
        blocks.last.and(Some(blocks.tables)).ok_or(nothing)
    }

    /// Whether any row has been met.
    pub fn has_begun(&self) -> bool {
        self.last.is_some() || self.has_cells
    }

    /// The refusal of a text that has ended without a board.
    pub fn nothing(&self, alphabet: &dyn Alphabet) -> TextError {
        match self.asides.iter().find_map(|it| it.word().words().next()) {
            Some(word) => alphabet.refuse(word, None),
            None => TextError::new(format!("there is no board; write {}", alphabet.expected())),
        }
    }

    /// Takes the next entry.
    pub fn push(&mut self, entry: Entry, alphabet: &dyn Alphabet) -> Result<(), TextError> {
        let (word, text) = (entry.word(), entry.text.trim());
        let above = self.rows.last().map_or("", |row| row.text.trim());
        let is_whole = |row: &str| row.contains('/') && !row.ends_with('/');
        let mut items = Vec::from_iter(word.split(|c| c == ','));
        items.retain(|item| !item.text.trim().is_empty());
        let is_cell = |item: &Word<'_>| matches!(fields(*item)[..], [it] if alphabet.is_cell(it));
        let is_string =
            |item: &Word<'_>| item.text.trim().starts_with(is_quote) && item.text.trim().len() > 3;
        let is_blank_row = text.contains(is_bar)
            || word.text.contains(parts) && alphabet.is_empty("").is_some() && !self.has_signs;
        match entry.shape {
            Shape::End => return self.end(alphabet),
            Shape::Object => return Err(alphabet.refuse(word, None)),
            // An array of strings that are no cells is a whole table.
            Shape::Array(_) if items.iter().all(is_string) && !items.iter().all(is_cell) => {
                self.end(alphabet)?;
                self.rows = Vec::from_iter(items.iter().map(|item| item.entry()));
                return self.end(alphabet);
            }
            Shape::Array(1..) => {}
            _ if is_stroke(word, alphabet) => {
                let is_framed = above.contains(is_bar);
                // Markdown needs a header, so people leave that blank.
                if text.starts_with('|') && !self.has_cells {
                    self.rows.clear();
                }
                self.set_aside(entry)?;
                return if is_framed {
                    Ok(())
                } else {
                    self.pass_gap(alphabet)
                };
            }
            Shape::Line if fields(word).is_empty() && !is_blank_row => {
                return self.pass_gap(alphabet);
            }
            _ if alphabet.is_caption(word) => {
                self.set_aside(entry.clone())?;
                if !self.has_cells {
                    (self.rows, self.gap) = Default::default();
                }
                self.end(alphabet)?;
                return self.set_aside(entry);
            }
            _ if self.rows.len() == 1 && is_whole(above) && is_whole(text) => self.end(alphabet)?,
            _ => {}
        }
        let words = fields(entry.word());
        self.has_cells |= !words.is_empty();
        self.has_signs |= table::has_signs(&words, alphabet);
        self.bytes += entry.text.len() + 1;
        self.rows.push(entry);
        check_length(self.bytes).or_else(|long| self.end(alphabet).and(Err(long)))
    }

    /// Makes tables of the rows in hand.
    pub fn end(&mut self, alphabet: &dyn Alphabet) -> Result<(), TextError> {
        let Some(first) = self.rows.first() else {
            return Ok(());
        };
        let tables = table::read(&self.rows, &self.asides, self.wanted, alphabet)?;
        let (height, width) = tables[0].shape();
        let step = |two: &[Entry]| two[1].place.line - two[0].place.line;
        let is_even = (self.rows.windows(2)).all(|two| step(two) == step(&self.rows));
        let below_gap = self.gap.and_then(|at| self.rows.get(at));
        let is_split = !is_even && self.wanted.is_none() && !self.is_whole(&tables[0]);
        // Without a title of its own, it could be the rest of the table above.
        let goes_on = |(above, as_wide): (usize, usize)| {
            as_wide == width
                && (above != height && self.asides.is_empty() || above.min(height) == 1)
        };
        let is_rest =
            self.last.is_some_and(goes_on) && !tables[0].is_labelled() && !first.text.contains('/');
        if let Some(row) = below_gap.filter(|_| is_split).or(is_rest.then_some(first)) {
            let message = "this row may begin another board, or go on with the one above; give the \
                           size of a board with --board, or take out the lines between its rows";
            return Err(TextError::at(row.place, message));
        }
        (self.rows, self.asides, self.bytes, self.gap, self.has_cells) = Default::default();
        self.last = Some((height, width));
        self.tables.extend(tables);
        Ok(())
    }

    fn is_whole(&self, table: &Table<String>) -> bool {
        let is_square = table.height() > 1 && table.height() == table.width();
        table.is_labelled() || self.wanted.map_or(is_square, |it| it == table.shape())
    }

    /// Only the lines next to a table could be rows of it.
    fn set_aside(&mut self, line: Entry) -> Result<(), TextError> {
        if self.rows.is_empty() && self.asides.len() > 2 {
            self.asides.remove(0);
        }
        self.bytes += usize::from(!self.rows.is_empty()) * line.text.len();
        self.asides.push(line);
        check_length(self.bytes)
    }

    /// A blank line ends the first block, if that is a table by itself and no file letters are to come.
    fn pass_gap(&mut self, alphabet: &dyn Alphabet) -> Result<(), TextError> {
        if self.gap.is_none()
            && let [first, others @ ..] = &self.rows[..]
        {
            let tables = table::read(&self.rows, &self.asides, self.wanted, alphabet);
            let is_whole = |it: &Table<String>| self.is_whole(it) && it.labels != [false, true];
            if (first.text.contains('/') || !others.is_empty())
                && tables.is_ok_and(|it| is_whole(&it[0]))
            {
                return self.end(alphabet);
            }
            self.gap = Some(self.rows.len());
        }
        Ok(())
    }
}
