//! A board typed as rows of cells.
//!
//! Reading goes in steps, each of which takes away something that is not a cell: a size line,
//! frames and separators ([`rows`]), then labels ([`labels`]).

mod labels;
mod rows;

use self::labels::Labels;
pub(crate) use self::labels::names_columns;
pub(crate) use self::rows::{fields, is_bar, is_stroke, parts};
use crate::{Alphabet, Blocks, Entry, Place, TextError, Word, only_board, read_size};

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
        let alphabet = (expected, is_empty);
        only_board(Blocks::read(text, wanted, &alphabet)?)?.map(&alphabet, &cell)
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
    wanted: Option<(usize, usize)>,
    alphabet: &dyn Alphabet,
) -> Result<Vec<Table<String>>, TextError> {
    (lines.iter()).try_for_each(|line| rows::check_strays(line.word(), alphabet))?;
    let read = |lines: &[Entry]| -> Result<Vec<_>, _> {
        let (rows, separator) = rows::split(lines);
        let table = |rows| rectangle(rows, separator, asides, wanted, alphabet);
        labels::side_by_side(rows).into_iter().map(table).collect()
    };
    // Contests write the size above a grid: `3`, `3 4` or `3x4`.
    let (first, whole) = (lines[0].word(), read(lines));
    let sides = Vec::from_iter(first.words().map(|word| word.text));
    let size = read_size(first.text).or_else(|_| read_size(&sides.join("x")));
    let Ok(((rows, columns), below)) = size.and_then(|size| Ok((size, read(&lines[1..])?))) else {
        return whole;
    };
    let (height, width) = below[0].shape();
    let agrees = [(rows, columns), (columns, rows)].contains(&(height, width));
    if agrees && (height > 1 || whole.is_err() && !below[0].is_labelled()) {
        return Ok(below);
    } else if whole.is_ok() || first.words().all(|word| alphabet.foreign(word) == 0) {
        return whole;
    }
    let cause = format!("this size line says {rows}x{columns} but the grid is {height}x{width}");
    Err((first.place).fault(cause, "make them agree, or leave the line out"))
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
    wanted: Option<(usize, usize)>,
    alphabet: &dyn Alphabet,
) -> Result<Table<String>, TextError> {
    let takes_blanks =
        |rows: &[Row<'_>]| alphabet.is_empty("").is_some() && !has_signs(&rows.concat(), alphabet);
    if separator != '|' && !takes_blanks(&rows) {
        rows::drop_margins(&mut rows);
    }
    let fields = rows.iter().map(Vec::len).max();
    let fields = fields.ok_or_else(|| Blocks::default().nothing(alphabet))?;
    let whole = rows.clone();
    let mut labels = Labels::take(&mut rows, alphabet)?;
    if !labels.are_sure(alphabet) && wanted != Some((rows.len(), rows[0].len())) {
        (rows, labels) = (whole, Labels::default());
    }
    let (takes_blanks, is_bare) = (takes_blanks(&rows), !labels.axes()[0]);
    let touch = spell_out(&mut rows, separator, alphabet);
    rows::check_even(&rows, alphabet)?;
    for aside in asides.iter().map(Entry::word) {
        let is_of_sheet = is_bare && takes_blanks && aside.split(parts).count() == fields;
        let width = (is_bare && touch).then(|| rows[0].len());
        check_aside(aside, is_of_sheet, fields, width, alphabet)?;
    }
    if is_bare && takes_blanks && separator == ' ' {
        rows::check_no_gaps(&rows)?;
    }
    labels.apply(&mut rows)?;
    let words = || rows.iter().flatten();
    if let Some(blank) = words().find(|it| it.is_blank() && alphabet.is_cell(**it) && !takes_blanks)
    {
        let cause = "this cell is blank while others are marked as empty, so it may be a hole";
        return Err((blank.place).fault(cause, format!("write {}", alphabet.expected())));
    }
    let cell = |&Word { text, place }: &Word<'_>| Cell {
        value: text.to_owned(),
        place,
    };
    let (width, cells, labels) = (rows[0].len(), words().map(cell).collect(), labels.axes());
    Ok(Table {
        width,
        cells,
        labels,
    })
}

/// Cuts words into their characters if they are runs of cells, and says whether they were. A word
/// that stands among cells is never cut, so `1.0` is one cell.
fn spell_out(rows: &mut Vec<Row<'_>>, separator: char, alphabet: &dyn Alphabet) -> bool {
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
    let words = || rows.iter().flatten();
    let length = |word: &Word<'_>| word.characters().count();
    let touch = match rows.iter().all(|row| row.len() == 1) {
        true => !words().any(|word| is_whole(word) || word.is_blank()),
        // Runs in groups, as in `1101 0010`.
        false => {
            let is_group =
                |word: &Word<'_>| !alphabet.is_cell(*word) && length(word) == length(&rows[0][0]);
            separator == ' ' && words().all(is_group)
        }
    };
    for row in rows.iter_mut().filter(|_| touch) {
        *row = row.iter().flat_map(|word| word.characters()).collect();
    }
    touch
}

/// Refuses a caption or a stroke that could as well be a row with a slip in it: of so many `fields`,
/// or of `width` cells that touch.
fn check_aside(
    aside: Word<'_>,
    is_of_sheet: bool,
    fields: usize,
    width: Option<usize>,
    alphabet: &dyn Alphabet,
) -> Result<(), TextError> {
    let words = rows::fields(aside);
    let is_rank = |at: usize| at == 0 && words[0].text.parse::<u32>().is_ok();
    let is_odd = |&(at, word): &(usize, &Word<'_>)| !alphabet.is_cell(*word) && !is_rank(at);
    let odd = Vec::from_iter(words.iter().enumerate().filter(is_odd));
    let symbols: usize = words.iter().map(|word| word.characters().count()).sum();
    let foreign: usize = words.iter().map(|word| alphabet.foreign(*word)).sum();
    let is_title = aside.text.contains(['a', 'e', 'i', 'o', 'u']) && 2 * foreign >= symbols;
    let is_stroke = !aside.text.contains(char::is_alphabetic) && foreign != 1;
    let as_run = width == Some(symbols) && !is_title && !is_stroke;
    let as_words = words.len() == fields && odd.len() == 1;
    match odd.first() {
        Some((_, word)) if as_run || fields > 1 && (as_words || is_of_sheet && !is_stroke) => {
            Err(alphabet.refuse(**word, None))
        }
        _ => Ok(()),
    }
}
