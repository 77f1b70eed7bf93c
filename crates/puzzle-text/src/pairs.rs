//! Squares as pairs of numbers: `(row, column)`, with rows from the top.

use crate::{TextError, Word, file_name, quote};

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
    let in_pair = |c: char| c.is_ascii_digit() || c == ',' || c.is_whitespace();
    let in_word = |c: char| c.is_alphanumeric() || c == '.';
    let mut named = String::new();
    for part in line.text.split_inclusive(|c| !in_pair(c)) {
        let own = part.strip_suffix(|c| !in_pair(c)).unwrap_or(part);
        let numbers = own
            .split([',', ' ', '\t', '\n'])
            .filter(|it| !it.is_empty());
        let numbers = Vec::from_iter(numbers.map(|it| it.parse().unwrap_or(usize::MAX)));
        let is_in_word = named.ends_with(in_word) && own.starts_with(in_word)
            || own.ends_with(in_word) && part[own.len()..].starts_with(in_word);
        let fault = |cause: &str| {
            let place = line
                .split_at(line.text.floor_char_boundary(named.len()))
                .1
                .place;
            Err(TextError::at(
                place,
                format!("{} {cause}", quote(own.trim())),
            ))
        };
        match (&numbers[..], first) {
            (&[row, column], Some(first)) if !is_in_word => {
                let [row, column] = [row, column].map(|number| number.wrapping_sub(first));
                if row >= rows || column >= columns {
                    return fault(&format!(
                        "is off the {rows}x{columns} board, if pairs count from {first}; \
                         check --pairs, or name a larger board"
                    ));
                }
                let name = format!(" {}{}", file_name(column), rows - row);
                named.truncate(named.trim_end_matches('(').len());
                named += &format!(
                    "{name:0$}{1}",
                    own.len() + 1,
                    part[own.len()..].trim_matches(')')
                );
            }
            (&[row, column], None)
                if named.ends_with('(')
                    && part.ends_with(')')
                    && !named.contains(char::is_lowercase)
                    || is_a_row
                        && line.text.trim_matches(['[', ']', ',', ' ']) == own.trim()
                        && row.max(column) > 1 =>
            {
                return fault(
                    "looks like (row, column), but nothing shows where those count from; add \
                     --pairs 0 if the top left square is (0, 0), or --pairs 1 if it is (1, 1)",
                );
            }
            _ => named += part,
        }
    }
    Ok(named)
}
