//! The labels round a table: file letters or a header row, rank numbers or an index column.
//!
//! What can be read as cells is. Labels must run in order and agree with the table and with each
//! other, so a row or a column that was lost in copying is noticed.

use super::Row;
use crate::{Alphabet, TextError, Word, file_index};

/// The order of labels, from the left or from the top.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    /// `a b c`, or `3 2 1`.
    Chess,
    /// `c b a`, or `1 2 3`.
    Reversed,
    /// `0 1 2`, and for columns also `1 2 3` or `V1 V2 V3`.
    Index,
}

/// The labels that were taken off a table, each set with its order.
#[derive(Default)]
pub(super) struct Labels<'a> {
    files: Vec<(Order, Row<'a>)>,
    ranks: Vec<(Order, Row<'a>)>,
}

/// Whether words could be the labels of columns.
pub(crate) fn names_columns(words: &[Word<'_>]) -> bool {
    files(words).is_some()
}

/// The rows of each board, if several stand side by side above files such as `a b c  a b`.
pub(super) fn side_by_side(mut rows: Vec<Row<'_>>) -> Vec<Vec<Row<'_>>> {
    let last = rows.last().cloned().unwrap_or_default();
    let boards = Vec::from_iter(last.chunk_by(|_, next| next.text != "a"));
    let mut ranks = rows.iter().rev().skip(1);
    if boards.len() < 2 || ranks.any(|rank| rank.len() != last.len() + boards.len()) {
        return vec![rows];
    }
    rows.pop();
    let cut = |files: &&[_]| {
        let ranks = rows.iter_mut().map(|it| it.drain(..=files.len()).collect());
        ranks.chain([files.to_vec()]).collect()
    };
    boards.iter().map(cut).collect()
}

/// The labels of columns, if the words are such. A name or a blank may stand in the corner.
fn files<'a>(words: &[Word<'a>]) -> Option<(Order, Row<'a>)> {
    let is_corner =
        |it: &Word<'_>| it.is_blank() || it.text.len() > 2 && !it.text.ends_with(char::is_numeric);
    let names: Row<'a> = match words {
        [run] => run.characters().collect(),
        [corner, names @ .., end] if corner.is_blank() && end.is_blank() => names.to_vec(),
        [corner, names @ ..] if is_corner(corner) && (names.len() > 1 || corner.is_blank()) => {
            names.to_vec()
        }
        _ => words.to_vec(),
    };
    let prefix = names.first()?.text.trim_end_matches(char::is_numeric);
    let are = |label: &dyn Fn(usize, &str) -> bool| {
        (names.iter().enumerate()).all(|(at, it)| label(at, it.text))
    };
    let count_from = |first| are(&|at, name| name == format!("{prefix}{}", first + at));
    // `a1 a2` are squares.
    let is_file = prefix.len() == 1 && prefix.starts_with(char::is_lowercase);
    let order = if are(&|at, name| file_index(name) == Some(at)) {
        Order::Chess
    } else if are(&|at, name| file_index(name) == Some(names.len() - 1 - at)) {
        Order::Reversed
    } else {
        (!is_file && (count_from(0) || count_from(1))).then_some(Order::Index)?
    };
    Some((order, names))
}

/// The order of row labels, if the numbers are such. An index may count rows or cells.
fn ranks(numbers: &[usize]) -> Option<Order> {
    let are =
        |label: &dyn Fn(usize) -> usize| (0..numbers.len()).all(|row| label(row) == numbers[row]);
    let step = numbers.get(1).map_or(1, |&step| step.clamp(1, 1 << 16));
    (are(&|row| numbers.len() - row).then_some(Order::Chess))
        .or(are(&|row| row * step).then_some(Order::Index))
        .or(are(&|row| row + 1).then_some(Order::Reversed))
}

impl<'a> Labels<'a> {
    /// Takes the labels off the rows, leaving at least one row and one word in each.
    pub(super) fn take(
        rows: &mut Vec<Row<'a>>,
        alphabet: &dyn Alphabet,
    ) -> Result<Self, TextError> {
        let is_foreign = |row: &Row<'_>| row.iter().any(|word| alphabet.foreign(*word) > 0);
        // Above an index, pandas leaves the corner blank or sets the header in.
        let heads_an_index = match &rows[..] {
            [top, next, ..] if top[0].is_blank() => rows.len() + next.len() > 4,
            [top, next, _, ..] => {
                top.len() < next.len() && top[0].place.column > next[0].place.column
            }
            _ => false,
        };
        let mut labels = Self::default();
        // The top and then, with the rows turned over, the bottom.
        for at_top in [true, false] {
            if rows.len() > 1
                && (is_foreign(&rows[0]) || at_top && heads_an_index)
                && let Some(files) = files(&rows[0])
            {
                labels.files.push(files);
                rows.remove(0);
            }
            rows.reverse();
        }
        for on_left in [true, false] {
            let edge = |row: &Row<'_>| if on_left { 0 } else { row.len() - 1 };
            let column: Row<'_> = rows.iter().map(|row| row[edge(row)]).collect();
            let number = |it: &Word<'_>| it.text.trim_end_matches([':', '.']).parse().ok();
            let width = labels.files.first().map(|(_, names)| names.len());
            let is_surplus = rows
                .iter()
                .all(|row| width.is_some_and(|it| row.len() > it));
            let numbers = column.iter().map(number).collect::<Option<Vec<_>>>();
            if let Some(numbers) = numbers.filter(|_| is_surplus || is_foreign(&column))
                && rows.iter().all(|row| row.len() > 1)
            {
                if let Some(order) = ranks(&numbers) {
                    labels.ranks.push((order, column));
                    rows.iter_mut().for_each(|row| _ = row.remove(edge(row)));
                } else if on_left && numbers.is_sorted_by(|above, below| above > below) {
                    let message = format!(
                        "the rows are not numbered {} down to 1; is one missing?",
                        rows.len()
                    );
                    return Err(TextError::at(column[0].place, message));
                }
            }
        }
        Ok(labels)
    }

    /// Whether the columns were labelled, and whether the rows were.
    pub(super) fn axes(&self) -> [bool; 2] {
        [!self.files.is_empty(), !self.ranks.is_empty()]
    }

    /// Whether no one slip would make them of cells.
    pub(super) fn are_sure(&self, alphabet: &dyn Alphabet) -> bool {
        let words = self
            .files
            .iter()
            .chain(&self.ranks)
            .flat_map(|(_, words)| words);
        self.axes() == [true; 2] || words.map(|it| alphabet.foreign(*it)).sum::<usize>() > 1
    }

    /// Checks the labels against a rectangle of cells, and turns it so that a1 is bottom left.
    pub(super) fn apply(&self, rows: &mut [Row<'_>]) -> Result<(), TextError> {
        let fault =
            |(_, words): &(_, Row<'_>), message: &str| Err(TextError::at(words[0].place, message));
        let width = rows[0].len();
        if let Some(odd @ (_, names)) = self.files.iter().find(|it| it.1.len() != width) {
            let count = names.len();
            return fault(
                odd,
                &format!(
                    "there are {count} column labels for rows {width} wide; give each column one"
                ),
            );
        }
        for sides in [&self.files, &self.ranks] {
            if let [one, other] = &sides[..]
                && (one.0 == Order::Reversed) != (other.0 == Order::Reversed)
            {
                return fault(
                    other,
                    "the labels on opposite sides disagree; keep one side's",
                );
            }
        }
        let [files, ranks] = [&self.files, &self.ranks].map(|sides| sides.first().map(|it| it.0));
        match (files, ranks) {
            (Some(Order::Reversed), None) if rows.len() > 1 => fault(
                &self.files[0],
                "the files run backwards and the ranks have no numbers; \
                 number them, or write the board with a1 at the bottom left",
            ),
            (None | Some(Order::Chess), Some(Order::Reversed)) => fault(
                &self.ranks[0],
                "the rows are numbered from 1 at the top, but rank 1 is the bottom of a board; \
                 leave the numbers out, or put the highest rank first",
            ),
            (Some(Order::Reversed), _) => {
                rows.iter_mut().for_each(|row| row.reverse());
                if ranks == Some(Order::Reversed) {
                    rows.reverse();
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }
}
