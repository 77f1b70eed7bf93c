//! The labels round a table: file letters or a header row, rank numbers or an index column.
//!
//! What can be read as cells is. Labels must run in order and agree with the table and with each
//! other, so a row or a column that was lost in copying is noticed.

use super::{Alphabet, Row};
use crate::word::Word;
use crate::{Place, TextError, file_index};

/// How the columns are labelled.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Files {
    /// `a b c`
    Lettered,
    /// `c b a`
    Reversed,
    /// `0 1 2`, `1 2 3` or `V1 V2 V3`
    Numbered,
}

/// How the rows are labelled, from the top.
#[derive(Clone, Copy, PartialEq)]
enum Ranks {
    /// `3 2 1`, or an index from 0: the top row is first either way.
    Upright,
    /// `1 2 3`
    Rising,
}

/// The labels that were taken off a table.
#[derive(Default)]
pub(super) struct Labels {
    /// Each row of labels: their order, their number and their place.
    files: Vec<(Files, usize, Place)>,
    ranks: Vec<(Ranks, Place)>,
}

/// The order and number of column labels, if the words are such. A name may stand in the corner.
pub(super) fn files(words: &[Word<'_>]) -> Option<(Files, usize)> {
    let names: Vec<&str> = match words {
        [run] if run.text.len() > 1 => run.characters().map(|c| c.text).collect(),
        _ => (words.iter().map(|word| word.text))
            .filter(|name| !name.is_empty())
            .collect(),
    };
    let order = |names: &[&str]| {
        let in_order = |(at, name): (usize, &&str)| file_index(name) == Some(at);
        let prefix = names
            .first()?
            .trim_end_matches(|c: char| c.is_ascii_digit());
        let counts_from = |first: usize| {
            let mut numbers = names.iter().zip(first..);
            numbers.all(|(name, at)| name.strip_prefix(prefix).and_then(number) == Some(at))
        };
        let files = if names.iter().enumerate().all(in_order) {
            Files::Lettered
        } else if names.iter().rev().enumerate().all(in_order) {
            Files::Reversed
        } else if (matches!(prefix, "" | "+") || names.len() > 1)
            && (counts_from(0) || counts_from(1))
        {
            Files::Numbered
        } else {
            return None;
        };
        Some((files, names.len()))
    };
    let has_corner = words.len() > 2 && names.len() > 2 && names[0].len() > 1;
    order(&names).or_else(|| has_corner.then(|| order(&names[1..]))?)
}

/// A whole number written without leading zeros.
fn number(text: &str) -> Option<usize> {
    text.parse().ok().filter(|n: &usize| n.to_string() == text)
}

/// Takes the labels off the rows, leaving at least one word in each and at least one row.
pub(super) fn take(rows: &mut Vec<Row<'_>>, alphabet: &Alphabet<'_>) -> Result<Labels, TextError> {
    let is_filled = |row: &Row<'_>| row.iter().any(|word| !word.is_blank());
    let is_plain =
        |word: &Word<'_>| alphabet.is_cell(*word) || !word.is_blank() && alphabet.is_run(*word);
    let mut labels = Labels::default();
    // Among nothing but cells, a blank is a cell that is missing, unless it is a header's corner.
    let has_only_cells = (rows.iter().flatten()).all(|word| word.is_blank() || is_plain(word));
    // The top and then, with the rows turned over, the bottom.
    for at_top in [true, false] {
        if let Some(at) = rows.iter().position(is_filled)
            && at + 1 < rows.len()
            && (!rows[at].iter().all(is_plain)
                && (!has_only_cells || at_top && has_blank_corner(&rows[at..]))
                || heads_an_index(&rows[at..]))
            && let Some((order, count)) = files(&rows[at])
        {
            labels.files.push((order, count, rows[at][0].place));
            rows.drain(..=at);
        }
        rows.reverse();
    }
    for on_left in [true, false] {
        let edge = |row: &Row<'_>| if on_left { 0 } else { row.len() - 1 };
        let filled = || rows.iter().filter(|row| is_filled(row));
        let column: Row<'_> = filled().map(|row| row[edge(row)]).collect();
        let numbers = column
            .iter()
            .map(|word| number(word.text.trim_end_matches([':', '.', ')'])));
        let Some(numbers) = numbers.collect::<Option<Vec<_>>>() else {
            continue;
        };
        let surplus = |&(_, count, _): &(_, usize, _)| filled().all(|row| row.len() > count);
        let expected = labels.files.first().is_some_and(surplus);
        if column.is_empty()
            || filled().any(|row| row.len() < 2)
            || !expected && column.iter().all(is_plain)
        {
            continue;
        }
        match ranks(&numbers, expected) {
            Some(order) => labels.ranks.push((order, column[0].place)),
            None if column.iter().any(is_plain) || numbers.iter().all(|&n| n == 0) => continue,
            None => {
                let message = format!(
                    "the rows are not numbered {} down to 1; is one missing?",
                    numbers.len()
                );
                return Err(TextError::at(column[0].place, message));
            }
        }
        rows.retain(is_filled);
        for row in rows.iter_mut() {
            row.remove(edge(row));
        }
    }
    Ok(labels)
}

/// Whether only the first word is blank, in a table that has more than one cell besides its labels.
fn has_blank_corner(rows: &[Row<'_>]) -> bool {
    let blanks = rows[0].iter().filter(|word| word.is_blank()).count();
    blanks == 1 && rows[0][0].is_blank() && (rows.len() > 2 || rows[0].len() > 2)
}

/// Whether the first row is one word shorter than the others, which count from 0, as pandas prints.
fn heads_an_index(rows: &[Row<'_>]) -> bool {
    let is_indexed = |(nth, row): (usize, &Row<'_>)| {
        row.len() == rows[0].len() + 1 && number(row[0].text) == Some(nth)
    };
    rows.len() > 2 && rows[1..].iter().enumerate().all(is_indexed)
}

/// The order of row labels, if the numbers are such.
fn ranks(numbers: &[usize], has_header: bool) -> Option<Ranks> {
    let count = numbers.len();
    let are = |label: &dyn Fn(usize) -> Option<usize>| {
        (0..count).all(|row| label(row) == Some(numbers[row]))
    };
    // An index may count rows or cells. With no header, a short step is more likely a slip.
    let shortest = if has_header { 1 } else { 4 };
    let step = numbers.get(1).copied().filter(|step| *step >= shortest);
    if are(&|row| Some(count - row)) || are(&|row| row.checked_mul(step.unwrap_or(1))) {
        Some(Ranks::Upright)
    } else {
        are(&|row| Some(row + 1)).then_some(Ranks::Rising)
    }
}

impl Labels {
    /// Whether the columns were labelled, which leaves no doubt about the table's shape.
    pub(super) fn names_files(&self) -> bool {
        !self.files.is_empty()
    }

    /// Checks the labels against a rectangle of cells, and turns it so that a1 is bottom left.
    pub(super) fn apply(&self, rows: &mut [Row<'_>]) -> Result<(), TextError> {
        let width = rows[0].len();
        let files = self.files.first().map(|&(order, ..)| order);
        let disagree = "the labels on opposite sides disagree; keep one side's";
        for &(order, count, place) in &self.files {
            if count != width {
                let message = format!(
                    "there are {count} column labels for rows {width} wide; give each column one"
                );
                return Err(TextError::at(place, message));
            } else if (order == Files::Reversed) != (files == Some(Files::Reversed)) {
                return Err(TextError::at(place, disagree));
            }
        }
        if let [(left, _), (right, place)] = self.ranks[..]
            && left != right
        {
            return Err(TextError::at(place, disagree));
        }
        match (files, self.ranks.first()) {
            (Some(Files::Reversed), None) if rows.len() > 1 => {
                let message = "the files run backwards and the ranks have no numbers; \
                               number them, or write the board with a1 at the bottom left";
                return Err(TextError::at(self.files[0].2, message));
            }
            (Some(Files::Reversed), ranks) => {
                rows.iter_mut().for_each(|row| row.reverse());
                if matches!(ranks, Some((Ranks::Rising, _))) {
                    rows.reverse();
                }
            }
            (None | Some(Files::Lettered), Some(&(Ranks::Rising, place))) => {
                let message = "the rows are numbered from 1 at the top, but rank 1 is the bottom \
                               of a board; leave the numbers out, or put the highest rank first";
                return Err(TextError::at(place, message));
            }
            _ => {}
        }
        Ok(())
    }
}
