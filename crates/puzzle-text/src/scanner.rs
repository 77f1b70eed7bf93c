//! Cuts a text, as it streams in, into lines, innermost arrays and JSON objects.

use std::mem::replace;

use crate::word::{Word, is_fence, is_quote, is_space};
use crate::{Place, TextError, check_length, trim};

/// What an [`Entry`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A line, or a string of an array whose `/` shows it to be a whole board.
    Line,
    /// What stands between square brackets that hold no others, within so many more.
    Array(usize),
    /// The closing bracket of an array of arrays.
    End,
    /// A whole JSON object.
    Object,
}

/// A part of a text.
#[derive(Clone, Debug)]
pub struct Entry {
    /// What it is.
    pub shape: Shape,
    /// Its characters.
    pub text: String,
    /// Where it begins.
    pub place: Place,
}

impl Entry {
    /// Its characters at their place.
    pub fn word(&self) -> Word<'_> {
        let (text, place) = (self.text.as_str(), self.place);
        Word { text, place }
    }
}

/// Holds one [`Entry`] at a time, and refuses one that is longer than the limit.
#[derive(Debug, Default)]
pub struct Scanner {
    text: String,
    start: Place,
    next: Place,
    previous: char,
    brackets: usize,
    braces: usize,
    in_string: bool,
    /// Whether an entry has ended since the line or the innermost array began.
    follows: bool,
}

impl Scanner {
    /// The entries of a whole text, which is held to the limit.
    pub fn scan(text: &str) -> Result<Vec<Entry>, TextError> {
        check_length(text.len())?;
        let mut scanner = Self::default();
        let entries = text.chars().filter_map(|c| scanner.push(c).transpose());
        let entries = entries.collect::<Result<Vec<_>, _>>()?;
        Ok(entries.into_iter().chain(scanner.end()?).collect())
    }

    /// Takes the next character, and gives the entry that it ends.
    pub fn push(&mut self, c: char) -> Result<Option<Entry>, TextError> {
        let previous = replace(&mut self.previous, c);
        match c {
            '\u{feff}' => return Ok(None),
            '\n' if previous == '\r' => return Ok(None),
            '\n' | '\r' => (self.next.line, self.next.column) = (self.next.line + 1, 1),
            _ => self.next.column += 1,
        }
        check_length(self.text.len() + 1)?;
        let (text, is_inside) = (&self.text, self.brackets + self.braces > 0);
        self.in_string ^= is_inside && c == '"' && previous != '\\';
        let is_board = || text.starts_with(is_quote) && !text.contains(',') && text.contains('/');
        // Programs print `Solution 2:`, `board =` or `array(` before an array.
        let is_name = || !is_inside && text.len() < SHORT && trim(text).ends_with([':', '=', '(']);
        match c {
            '\n' | '\r' if !is_inside => return Ok(self.give(Shape::Line)),
            _ if self.in_string => {}
            '{' if self.braces > 0 || is_filler(text) => self.braces += 1,
            '}' if self.braces > 1 => self.braces -= 1,
            '}' if self.braces == 1 => {
                self.braces = 0;
                self.text.push(c);
                return Ok(self.give(Shape::Object));
            }
            _ if self.braces > 0 => {}
            '[' if is_filler(text) || is_name() && text.contains(char::is_alphabetic) => {
                (self.text, self.start) = (String::new(), self.next);
                (self.brackets, self.follows) = (self.brackets + 1, false);
                return Ok(None);
            }
            _ if !is_inside => {}
            ',' | ']' if is_board() => {
                self.brackets -= usize::from(c == ']');
                return Ok(self.give(Shape::Line));
            }
            ']' if self.follows == is_filler(text) => {
                self.brackets -= 1;
                let array = Shape::Array(self.brackets);
                return Ok(self.give(if self.follows { Shape::End } else { array }));
            }
            '[' | ']' => {
                let cause = "this is an empty row, or is outside every row";
                let mend = "write an array of rows, each an array of cells or a string";
                return Err(self.start.fault(cause, mend));
            }
            _ if is_filler(text) && (is_space(c) || c == ',' && self.follows) => {
                self.start = self.next;
                return Ok(None);
            }
            _ => {}
        }
        self.text.push(c);
        Ok(None)
    }

    /// Ends the text, and gives its last entry.
    pub fn end(mut self) -> Result<Option<Entry>, TextError> {
        match (self.braces, self.brackets) {
            (0, 0) => Ok(self.give(Shape::Line)),
            _ => Err((self.start).fault("a bracket is never closed", "is the text cut short?")),
        }
    }

    fn give(&mut self, shape: Shape) -> Option<Entry> {
        let (text, place) = (self.text.split_off(0), replace(&mut self.start, self.next));
        let follows = replace(&mut self.follows, shape != Shape::Line || self.brackets > 0);
        let is_void = shape == Shape::Line && (is_fence(&text) || follows && is_filler(&text));
        (!is_void).then_some(Entry { shape, text, place })
    }
}

/// A longer text is no name and no filler, which keeps the work for each character small.
const SHORT: usize = 256;

/// Whether a text only parts one array from the next.
fn is_filler(text: &str) -> bool {
    text.len() < SHORT && (text.chars().rev()).all(|c| is_space(c) || matches!(c, ',' | ';' | ')'))
}
