//! Squares as pairs of numbers: `(row, column)`, with rows from the top.

use crate::{TextError, Word, file_name, quote};

const UNCOUNTED: &str = "looks like (row, column), but nothing shows where those count from; add \
                         --pairs 0 if the top left square is (0, 0), or --pairs 1 if it is (1, 1)";

/// A line with the name of a square in place of each pair, such as `(0, 1)`, `0,1` or `0 1`, on a board
/// of so many rows and columns. `first` is the number of the top row and the left column.
///
/// Without it no pair is named. One in round brackets is then refused and, if the line `is_a_row`, so
/// is one that is no row of a matrix.
pub fn name_pairs(
    line: Word<'_>,
    first: Option<usize>,
    (rows, columns): (usize, usize),
    is_a_row: bool,
) -> Result<String, TextError> {
    let is_mark = |c: char| !(c.is_ascii_digit() || c == ',' || c.is_whitespace());
    let in_word = |c: char| c.is_alphanumeric() || c == '.';
    let is_alone = is_a_row && line.text.matches(is_mark).all(|it| "[]".contains(it));
    let (mut named, mut marks, mut in_prose) = (String::new(), line.text.matches(is_mark), false);
    for Word { text, place } in line.split(is_mark) {
        let mark = marks.next().unwrap_or("");
        let fault = |cause: &str| TextError::at(place, format!("{} {cause}", quote(text.trim())));
        let is_round = named.ends_with('(') && mark == ")";
        let is_in_word = named.ends_with(in_word) && text.starts_with(in_word)
            || text.ends_with(in_word) && mark.starts_with(in_word);
        let numbers = Word { text, place }.words();
        let numbers = Vec::from_iter(numbers.map(|it| it.text.parse().unwrap_or(usize::MAX)));
        match (&numbers[..], first) {
            (&[row, column], Some(first)) if !is_in_word => {
                let [row, column] = [row, column].map(|number| number.wrapping_sub(first));
                if row >= rows || column >= columns {
                    return Err(fault(&format!(
                        "is off the {rows}x{columns} board, if pairs count from {first}; \
                         check --pairs, or name a larger board"
                    )));
                }
                let name = format!(" {}{}", file_name(column), rows - row);
                let width = text.len().min(64);
                named.truncate(named.len() - usize::from(is_round));
                named += &format!("{name:width$} {}", if is_round { " " } else { mark });
            }
            (&[row, column], None) if is_round && !in_prose || is_alone && row.max(column) > 1 => {
                return Err(fault(UNCOUNTED));
            }
            _ => named.extend([text, mark]),
        }
        in_prose |= mark.starts_with(char::is_lowercase);
    }
    Ok(named)
}
