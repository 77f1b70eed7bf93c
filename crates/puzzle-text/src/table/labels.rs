//! The labels round a table: file letters or a header row, rank numbers or an index column.
//!
//! What can be read as cells is. Labels must run in order and agree with the table and with each
//! other, so a row or a column that was lost in copying is noticed.

use super::Row;
use crate::{Alphabet, TextError, Word, file_index, quote};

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
    /// The only one that is no cell, so that one slip would make them of cells.
    doubt: Option<Word<'a>>,
}

/// How many columns these words label, which is none unless they could be a header.
pub(crate) fn labelled_columns(words: &[Word<'_>]) -> usize {
    files(words).map_or(0, |(_, names)| names.len())
}

/// The rows of each board, if several stand side by side above files such as `a b c  a b`.
pub(super) fn side_by_side(mut rows: Vec<Row<'_>>) -> Vec<Vec<Row<'_>>> {
    let last = rows.last().cloned().unwrap_or_default();
    let boards = Vec::from_iter(last.chunk_by(|_, next| next.text != "a"));
    let mut ranks = rows.iter().rev().skip(1);
    let width = last.len() + boards.len();
    if !(2..=32).contains(&boards.len()) || ranks.any(|rank| rank.len() != width) {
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
    let is_name = |it: &str| it.len() > 2 && !it.ends_with(char::is_numeric);
    let names: Row<'a> = match words {
        [run] => run.characters().collect(),
        [corner, names @ .., end] if corner.is_blank() && end.is_blank() => names.to_vec(),
        [corner, names @ ..] if corner.is_blank() => names.to_vec(),
        [corner, _, .., end] if is_name(corner.text) && end.text != "1" => words[1..].to_vec(),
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
        let foreign = |row: &Row<'_>| row.iter().map(|it| alphabet.foreign(*it)).sum::<usize>();
        // Above an index, pandas leaves the corner blank or sets the header in.
        let heads_an_index = match &rows[..] {
            [top, next, ..] if top[0].is_blank() => rows.len() + next.len() > 4,
            [top, next, _, ..] if top.len() > 1 && top.len() < next.len() => {
                top[0].place.column > next[0].place.column
            }
            _ => false,
        };
        let (mut labels, whole) = (Self::default(), rows.clone());
        // The top and then, with the rows turned over, the bottom.
        for at_top in [true, false] {
            if rows.len() > 1
                && (foreign(&rows[0]) > 0 || at_top && heads_an_index)
                && let Some(files) = files(&rows[0])
            {
                labels.files.push(files);
                rows.remove(0);
            }
            rows.reverse();
        }
        let files = labels.files.first().map_or(usize::MAX, |it| it.1.len());
        for on_left in [true, false] {
            let edge = |row: &Row<'_>| if on_left { 0 } else { row.len() - 1 };
            let column: Row<'_> = rows.iter().map(|row| row[edge(row)]).collect();
            let number = |it: &Word<'_>| it.text.trim_end_matches([':', '.']).parse().ok();
            let narrowest = rows.iter().map(Vec::len).min().unwrap_or(0);
            if let Some(numbers) = column.iter().map(number).collect::<Option<Vec<_>>>()
                && (narrowest > files || narrowest > 1 && foreign(&column) > 0)
            {
                let (height, runs_down) = (rows.len(), numbers.is_sorted_by(|a, b| a > b));
                if let Some(order) = ranks(&numbers) {
                    labels.ranks.push((order, column));
                    rows.iter_mut().for_each(|row| _ = row.remove(edge(row)));
                } else if on_left && runs_down && (2..numbers[0]).contains(&height) {
                    let cause = format!("the rows are not numbered {height} down to 1");
                    return Err(column[0].place.fault(cause, "is one missing?"));
                }
            }
        }
        let sets = labels.files.iter().chain(&labels.ranks);
        let words = Vec::from_iter(sets.flat_map(|(_, words)| words).copied());
        match (labels.axes(), foreign(&words)) {
            ([true, true], _) | (_, 2..) => {}
            (_, 1) => labels.doubt = words.into_iter().find(|it| alphabet.foreign(*it) > 0),
            _ => (*rows, labels) = (whole, Self::default()),
        }
        Ok(labels)
    }

    /// Whether the columns were labelled, and whether the rows were.
    pub(super) fn axes(&self) -> [bool; 2] {
        [!self.files.is_empty(), !self.ranks.is_empty()]
    }

    /// Checks the labels against a rectangle of cells, and turns it so that a1 is bottom left. Doubtful
    /// ones hold only if its shape `is_wanted`.
    pub(super) fn apply(&self, rows: &mut [Row<'_>], is_wanted: bool) -> Result<(), TextError> {
        let fault = |set: &(_, Row<'_>), message: &str| Err(TextError::at(set.1[0].place, message));
        let (height, width) = (rows.len(), rows[0].len());
        if let Some((_, names)) = self.files.iter().find(|it| it.1.len() != width) {
            let count = names.len();
            let cause = format!("there are {count} column labels for rows {width} wide");
            return Err(names[0].place.fault(cause, "give each column one"));
        } else if let Some(odd) = self.doubt.filter(|_| !is_wanted) {
            let cause = format!("{} may be a label or a mistyped cell", quote(odd.text));
            let mend = format!("mend it, or add --board {height}x{width} if it is a label");
            return Err(odd.place.fault(cause, mend));
        }
        for sides in [&self.files, &self.ranks] {
            if let [one, other] = &sides[..]
                && (one.0 == Order::Reversed) != (other.0 == Order::Reversed)
            {
                let message = "the labels on opposite sides disagree; keep one side's";
                return fault(other, message);
            }
        }
        let [files, ranks] = [&self.files, &self.ranks].map(|sides| sides.first().map(|it| it.0));
        let is_turned = files == Some(Order::Reversed);
        if is_turned && ranks != files && height > 1 {
            let message = "the files run backwards, but the ranks are not numbered from 1 at the \
                           top; write the board with a1 at the bottom left";
            return fault(&self.files[0], message);
        } else if is_turned {
            rows.reverse();
            rows.iter_mut().for_each(|row| row.reverse());
        } else if ranks == Some(Order::Reversed) && files != Some(Order::Index) {
            let message = "the rows are numbered from 1 at the top, but rank 1 is the bottom of a \
                           board; leave the numbers out, or put the highest rank first";
            return fault(&self.ranks[0], message);
        }
        Ok(())
    }
}
