//! A board typed as rows of cells.
//!
//! Reading goes in steps, each of which takes away something that is not a cell: a size line,
//! frames and separators ([`rows`]), then labels ([`labels`]).

mod labels;
mod rows;

use self::labels::Labels;
pub(crate) use self::labels::labelled_columns;
pub(crate) use self::rows::{fields, is_bar, is_stroke, parts};
use crate::{Alphabet, Blocks, Entry, Place, Shape, TextError, Word, only_board, read_size};

/// The words of one row. A blank one is an empty cell of a spreadsheet.
type Row<'a> = Vec<Word<'a>>;

/// One cell of a [`Table`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell<T> {
    /// What the cell holds.
    pub value: T,
    /// Where it stood in the text.
    pub place: Place,
}

/// A rectangle of one cell or more, top row first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table<T> {
    width: usize,
    cells: Vec<Cell<T>>,
    /// Whether its columns had labels, and whether its rows had.
    pub(crate) labels: [bool; 2],
}

impl<T: PartialEq> Table<T> {
    /// Reads a table. `cell` says what a word means, if it is a cell; it is given `""` for an empty
    /// cell of a spreadsheet. `expected` ends the sentence "write …" in messages.
    ///
    /// - Rows stand one a line, or are joined by `/`, or are a JSON array.
    /// - Cells of one character may touch. Spaces, tabs, commas, semicolons or bars may part any.
    /// - Blank lines, a frame, and words above or below the table are passed over.
    /// - A size line, file letters, rank numbers, a header row and an index column are checked and
    ///   taken off. A board that its labels show from the far side is turned round.
    /// - A text that holds several tables is refused.
    pub fn read(
        text: &str,
        expected: &str,
        cell: impl Fn(&str) -> Option<T>,
    ) -> Result<Self, TextError> {
        Self::read_as(text, None, expected, cell)
    }

    /// The same with the height and width that the caller expects, if it knows them.
    pub fn read_as(
        text: &str,
        wanted: Option<(usize, usize)>,
        expected: &str,
        cell: impl Fn(&str) -> Option<T>,
    ) -> Result<Self, TextError> {
        let is_empty = |word: &str| cell(word).map(|it| Some(it) == cell(""));
        let alphabet = (expected, wanted, is_empty);
        Blocks::read(text, &alphabet)?.map(&alphabet, &cell)
    }
}

impl<T> Table<T> {
    /// The number of rows.
    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The height and the width.
    pub fn shape(&self) -> (usize, usize) {
        (self.height(), self.width)
    }

    /// Whether its columns had labels.
    pub fn is_labelled(&self) -> bool {
        self.labels[0]
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[Cell<T>]> + ExactSizeIterator {
        self.cells.chunks(self.width)
    }

    /// The cells, left to right and top to bottom.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = &Cell<T>> + Clone {
        self.cells.iter()
    }
}

impl Table<String> {
    /// The words of a table whose rows are joined by `/`.
    pub fn of_line(line: Word<'_>, alphabet: &dyn Alphabet) -> Result<Self, TextError> {
        only_board(read(&[line.entry()], &[], alphabet)?)
    }

    /// What `cell` makes of each word. The first that it does not know is refused.
    pub fn map<T>(
        &self,
        alphabet: &dyn Alphabet,
        cell: impl Fn(&str) -> Option<T>,
    ) -> Result<Table<T>, TextError> {
        let cells = (self.cells().enumerate()).map(|(at, &Cell { ref value, place })| {
            let at = Some((at / self.width, at % self.width));
            let value =
                cell(value).ok_or_else(|| alphabet.refuse(Word { text: value, place }, at))?;
            Ok(Cell { value, place })
        });
        Ok(Table {
            cells: cells.collect::<Result<_, _>>()?,
            width: self.width,
            labels: self.labels,
        })
    }
}

/// The table in some lines, or those that stand side by side. `asides` are the lines round them.
pub(crate) fn read(
    lines: &[Entry],
    asides: &[Entry],
    alphabet: &dyn Alphabet,
) -> Result<Vec<Table<String>>, TextError> {
    let read = |lines: &[Entry]| -> Result<Vec<_>, _> {
        let (mut rows, separator) = rows::split(lines);
        let has_margins = separator != '|' && lines.iter().all(|it| it.shape == Shape::Line);
        // Below a header with a corner, each row and column has a label.
        let has_corner = |row: &Row<'_>| (2..row.len()).contains(&labelled_columns(row));
        if has_margins && (rows.iter().any(has_corner) || !takes_blanks(&rows, alphabet)) {
            rows::drop_margins(&mut rows);
        }
        let table = |rows| rectangle(rows, separator, asides, alphabet);
        labels::side_by_side(rows).into_iter().map(table).collect()
    };
    // Contests write the size above a grid: `3`, `3 4` or `3x4`.
    let (first, whole) = (lines[0].word(), read(lines));
    if !first.text.contains(char::is_numeric) {
        return whole;
    }
    let sides = Vec::from_iter(fields(first).iter().map(|word| word.text));
    let size = read_size(first.text).or_else(|_| read_size(&sides.join("x")));
    let size = size.ok().filter(|_| !sides[0].starts_with('0'));
    let Some(((rows, columns), Ok(below))) = size.map(|size| (size, read(&lines[1..]))) else {
        return whole;
    };
    let (height, width) = below[0].shape();
    let agrees = [(rows, columns), (columns, rows)].contains(&(height, width));
    let is_cells = fields(first).iter().all(|it| alphabet.foreign(*it) == 0);
    // Above a single row, it could be a row with a slip.
    let is_like_a_row = is_cells || below[0].is_labelled() || width == sides.len();
    if agrees && (height > 1 || !is_like_a_row) {
        return Ok(below);
    } else if agrees || is_cells || whole.is_ok() {
        return whole;
    }
    let cause = format!("this size line says {rows}x{columns} but the grid is {height}x{width}");
    Err((first.place).fault(cause, "make them agree, or leave the line out"))
}

/// Whether a blank is a cell. Beside a symbol for an empty cell it may be a hole.
fn takes_blanks(rows: &[Row<'_>], alphabet: &dyn Alphabet) -> bool {
    alphabet.is_empty("").is_some() && !rows.iter().any(|row| has_signs(row, alphabet))
}

/// Whether a symbol stands for an empty cell among these words.
pub(crate) fn has_signs(words: &[Word<'_>], alphabet: &dyn Alphabet) -> bool {
    let is_empty = |word: Word<'_>| !word.is_blank() && alphabet.is_empty(word.text) == Some(true);
    (words.iter()).any(|&word| {
        is_empty(word) || alphabet.foreign(word) == 0 && word.characters().any(is_empty)
    })
}

fn rectangle(
    mut rows: Vec<Row<'_>>,
    separator: char,
    asides: &[Entry],
    alphabet: &dyn Alphabet,
) -> Result<Table<String>, TextError> {
    (rows.first()).ok_or_else(|| Blocks::default().nothing(alphabet))?;
    let labels = Labels::take(&mut rows, alphabet)?;
    let (takes_blanks, [has_files, has_ranks]) = (takes_blanks(&rows, alphabet), labels.axes());
    let touch = cells_touch(&mut rows, alphabet);
    rows.iter_mut().for_each(|row| *row = spelt(row, touch));
    rows::check_even(&rows, alphabet)?;
    let (height, width) = (rows.len(), rows[0].len());
    for aside in asides {
        let is_sheet = takes_blanks && !has_files && separator != ' ' && aside.text.contains(parts);
        let mut words = rows::cut(aside.word(), separator);
        words.retain(|word| is_sheet || !word.is_blank());
        // Beside numbered rows, only a line with a number could be one.
        if has_ranks && (words.is_empty() || !words.remove(0).text.starts_with(char::is_numeric)) {
            continue;
        }
        check_aside(&words, width, touch, is_sheet, alphabet)?;
    }
    if !has_files && takes_blanks && separator == ' ' {
        rows::check_no_gaps(&rows)?;
    }
    labels.apply(&mut rows, alphabet.shape() == Some((height, width)))?;
    let words = || rows.iter().flatten();
    if let Some(blank) = words().find(|it| it.is_blank() && alphabet.is_cell(**it) && !takes_blanks)
    {
        let cause = "this cell is blank while others are marked as empty, so it may be a hole";
        return Err((blank.place).fault(cause, format!("write {}", alphabet.expected())));
    }
    let cells = words().map(|&Word { text, place }| (text.to_owned(), place));
    Ok(Table {
        width,
        cells: cells.map(|(value, place)| Cell { value, place }).collect(),
        labels: labels.axes(),
    })
}

/// Whether each row is one run of cells. A word that stands among cells is never cut, so `1.0` is one.
fn cells_touch(rows: &mut Vec<Row<'_>>, alphabet: &dyn Alphabet) -> bool {
    // Two characters by themselves, such as `bb`, are two cells, unless they are a number.
    let is_whole = |word: &Word<'_>| {
        let is_two = word.characters().count() == 2 && word.text.parse::<u8>().is_err();
        word.is_long() && alphabet.is_cell(*word) && !is_two
    };
    if let [row] = &rows[..]
        && row.iter().all(|word| word.is_long() && !is_whole(word))
    {
        // `Q.. ... ..R` on one line is three rows.
        *rows = row.iter().map(|run| vec![*run]).collect();
    }
    let is_split = |word: Word<'_>| alphabet.splits_numbers() && word.text.parse::<u32>().is_ok();
    let is_run = |word| is_split(word) || !is_whole(&word) && !word.is_blank();
    (rows.iter()).all(|row| matches!(row[..], [it] if is_run(it)))
}

/// The cells of some words, which are their characters if cells `touch`.
fn spelt<'a>(words: &[Word<'a>], touch: bool) -> Row<'a> {
    match touch {
        true => words.iter().flat_map(|word| word.characters()).collect(),
        false => words.to_vec(),
    }
}

/// Refuses the words of a caption or a stroke if they could as well be a row of `width` cells: one with
/// a slip, one of unknown letters, or one with a note beside it.
fn check_aside(
    words: &[Word<'_>],
    width: usize,
    touch: bool,
    is_sheet: bool,
    alphabet: &dyn Alphabet,
) -> Result<(), TextError> {
    let is_odd = |word: &Word<'_>| alphabet.foreign(*word) > 0;
    let has = |test: fn(char) -> bool| words.iter().any(|word| word.text.contains(test));
    let is_title = has(|c| "aeiou".contains(c)) && !has(|c| ".-".contains(c));
    let is_unknown = has(char::is_alphabetic) && (is_sheet || touch && !is_title);
    let (all, mut runs) = (spelt(words, touch), words.split(is_odd));
    let has_slip = all.iter().filter(|it| !alphabet.is_cell(**it)).count() == 1;
    let has_note = has(char::is_alphabetic) && runs.any(|run| spelt(run, touch).len() == width);
    let is_row = has_note || all.len() == width && (has_slip || is_unknown);
    match words.iter().find(|word| is_odd(word)).or(words.first()) {
        Some(word) if is_row && width > 1 => Err(alphabet.refuse(*word, None)),
        _ => Ok(()),
    }
}
