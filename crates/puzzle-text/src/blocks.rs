//! Gathers lines into tables, and tells several tables from one that is spaced out.
//!
//! A block of rows is a table once it is square, labelled or of the size that is wanted, or when a
//! caption ends it. Other blocks wait for the rest.

use crate::table::{self, fields, is_bar, is_stroke, parts};
use crate::word::is_quote;
use crate::{Alphabet, Entry, Scanner, Shape, Table, TextError, Word, check_length, only_board};

/// The rows that are no table yet, and the tables that are ready.
#[derive(Debug, Default)]
pub struct Blocks {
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
    /// The one table of a whole text.
    pub fn read(text: &str, alphabet: &dyn Alphabet) -> Result<Table<String>, TextError> {
        let mut blocks = Self::default();
        (Scanner::scan(text)?.into_iter()).try_for_each(|entry| blocks.push(entry, alphabet))?;
        blocks.end(alphabet)?;
        blocks.last.ok_or_else(|| blocks.nothing(alphabet))?;
        only_board(blocks.tables)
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
        let (word, text, words) = (entry.word(), entry.text.trim(), fields(entry.word()));
        let last = self.rows.last().map_or("", |row| &row.text);
        // Its beginning is enough, which keeps the work for each line small.
        let above = last[..last.floor_char_boundary(256)].trim();
        let has_rows = |row: &str| row.contains('/') && !row.ends_with('/');
        let is_second = self.rows.len() == 1;
        let is_blank_row = text.contains(is_bar)
            || word.text.contains(parts) && alphabet.is_empty("").is_some() && !self.has_signs;
        if let Shape::Array(_) = entry.shape
            && let Some(rows) = strings(word, alphabet)
        {
            self.end(alphabet)?;
            self.rows = rows;
            return self.end(alphabet);
        }
        match entry.shape {
            Shape::End => return self.end(alphabet),
            Shape::Object => return Err(alphabet.refuse(word, None)),
            Shape::Array(1..) => {}
            Shape::Array(0) if is_second && self.rows[0].place.line == word.place.line => {
                let mend = "write an array of rows, or cells without brackets";
                return Err(word.place.fault("this may be a row or a cell", mend));
            }
            _ if is_second && text.starts_with("|-|-|") && !above.contains('-') => {
                let mend = "write |---| for a rule, or '.' for an empty square";
                return Err(word.place.fault("this may be a rule or a row", mend));
            }
            _ if is_stroke(word, above, alphabet) => {
                // Outside a frame, it parts blocks as a blank line does.
                if !above.contains(is_bar) {
                    self.pass_gap(alphabet)?;
                } else if !self.has_cells && text.starts_with('|') {
                    // Markdown needs a header, so people leave that blank.
                    self.rows.clear();
                }
                return self.set_aside(entry);
            }
            Shape::Line if words.is_empty() && !is_blank_row => return self.pass_gap(alphabet),
            _ if alphabet.is_caption(word) => {
                self.set_aside(entry.clone())?;
                if !self.has_cells {
                    (self.rows, self.gap) = Default::default();
                }
                self.end(alphabet)?;
                return self.set_aside(entry);
            }
            _ if is_second && has_rows(last.trim()) && has_rows(text) => self.end(alphabet)?,
            _ => {}
        }
        self.has_cells |= !words.is_empty();
        self.has_signs = self.has_signs || table::has_signs(&words, alphabet);
        self.bytes += entry.text.len() + 1;
        self.rows.push(entry);
        check_length(self.bytes)
    }

    /// Makes tables of the rows in hand.
    pub fn end(&mut self, alphabet: &dyn Alphabet) -> Result<(), TextError> {
        let Some(first) = self.rows.first() else {
            return Ok(());
        };
        let tables = table::read(&self.rows, &self.asides, alphabet)?;
        let (height, width) = tables[0].shape();
        let step = |two: &[Entry]| two[1].place.line - two[0].place.line;
        let is_even = (self.rows.windows(2)).all(|two| step(two) == step(&self.rows));
        // A gap below a size line parts no rows.
        let gap = self.gap.filter(|&at| at > 1 || height == self.rows.len());
        let below_gap = gap.and_then(|at| self.rows.get(at));
        let is_split = !is_even && alphabet.shape().is_none() && !is_whole(&tables[0], alphabet);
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
        if self.gap.is_some() || self.rows.is_empty() {
            return Ok(());
        }
        self.gap = Some(self.rows.len());
        let has_rows = self.rows.len() > 1 || self.rows[0].text.contains('/');
        let is_done = |it: &Table<_>| is_whole(it, alphabet) && it.labels != [false, true];
        match &table::read(&self.rows, &self.asides, alphabet) {
            Ok(tables) if has_rows && is_done(&tables[0]) => self.end(alphabet),
            _ => Ok(()),
        }
    }
}

fn is_whole(table: &Table<String>, alphabet: &dyn Alphabet) -> bool {
    let is_square = table.height() > 1 && table.height() == table.width();
    table.is_labelled() || alphabet.shape().map_or(is_square, |it| it == table.shape())
}

/// The rows of an array that is a whole table: it holds only strings, and those are no cells.
fn strings(array: Word<'_>, alphabet: &dyn Alphabet) -> Option<Vec<Entry>> {
    let strings = || array.split(is_quote).skip(1).step_by(2);
    let mut between = array.split(is_quote).step_by(2);
    let is_table = between.all(|it| fields(it).is_empty())
        && array.text.matches(is_quote).count().is_multiple_of(2)
        && strings().all(|it| it.is_long())
        && !strings().all(|it| alphabet.is_empty(it.text.trim()).is_some());
    is_table.then(|| strings().map(Word::entry).collect())
}
