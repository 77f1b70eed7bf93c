//! Lines cut into rows of words, without their frame.

use super::Row;
use crate::word::{is_quote, is_space};
use crate::{Alphabet, Entry, TextError, Word};

/// Whether a character other than a space can stand between cells.
pub(crate) fn parts(c: char) -> bool {
    is_bar(c) || matches!(c, '\t' | ',' | ';')
}

pub(crate) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║' | '¦')
}

/// The words of a line, whatever parts them.
pub(crate) fn fields(line: Word<'_>) -> Vec<Word<'_>> {
    line.split(parts).flat_map(Word::unspaced).collect()
}

/// The rows in a table's lines, none without words, and what parts their cells. `|` stands for any bar,
/// and a space for spaces or nothing.
pub(super) fn split<'a>(lines: &'a [Entry]) -> (Vec<Row<'a>>, char) {
    let mut lines = Vec::from_iter(lines.iter().map(Entry::word));
    // One line may hold every row, as `10/01` and `1 0; 0 1` do.
    if let [line] = lines[..] {
        let is_matrix = (line.text.split(';')).any(|row| row.trim().contains([',', ' ']));
        lines = Vec::from_iter(line.split(|c| c == '/' || c == ';' && is_matrix));
    }
    let bars = Vec::from_iter(lines.iter().map(|it| it.text.matches(is_bar).count()));
    let is_framed = bars.iter().sum::<usize>() > 1;
    let is_content = |c: char| c == '\t' || !(is_space(c) || is_framed && in_stroke(c));
    lines.retain(|line| line.text.contains(is_content));
    // A mark that most rows lack is a slip.
    let users = |it: char| lines.iter().filter(|line| line.text.contains(it)).count();
    let is_used = |mark: &char| 2 * users(*mark) > lines.len();
    let mark = [';', ',', '\t'].into_iter().find(is_used).unwrap_or(' ');
    let parts_by_bars = bars.iter().any(|&count| count > 2);
    let separator = if parts_by_bars { '|' } else { mark };
    let rows = lines.into_iter().map(|line| cut(line, separator));
    (rows.filter(|row| !row.is_empty()).collect(), separator)
}

/// The words of one row. A field that holds none is a blank, unless it is outside a frame.
pub(super) fn cut(line: Word<'_>, separator: char) -> Row<'_> {
    // After the rank of a drawn board, brackets point a cell out and `~` is a wrapped edge.
    let is_drawn = separator == ' ' && line.text.trim_start().starts_with(char::is_numeric);
    let is_ornament = |c| is_bar(c) || is_drawn && "[]<>(){}~".contains(c);
    let parts = |c| c == separator && c != ' ' || separator == '|' && is_bar(c);
    let (mut row, last) = (Vec::new(), line.text.matches(parts).count());
    for (at, field) in line.split(parts).enumerate() {
        let (before, text) = (row.len(), field.text.trim());
        // A quote without its fellow, or a bar by itself, is a slip and must not vanish.
        if text.matches(is_quote).count() % 2 == 1 {
            row.push(Word { text, ..field });
        } else if !matches!(text, "null" | "None" | "Unnamed: 0") {
            row.extend(field.split(is_ornament).flat_map(Word::unspaced));
        }
        if row.len() == before && !(" |".contains(separator) && (at == 0 || at == last)) {
            let text = if text.contains(is_bar) { text } else { "" };
            row.push(Word { text, ..field });
        }
    }
    row
}

/// Whether a line is a horizontal stroke. What can be cells is not, until a frame shows it to be.
pub(crate) fn is_stroke(line: Word<'_>, above: &str, alphabet: &dyn Alphabet) -> bool {
    let text = line.text;
    let has_inner_bar = above.trim_matches(is_bar).contains(is_bar);
    let is_dashes = |part: &&str| part.contains('-') && part.trim().len() > 1;
    let is_framed = has_inner_bar || above.is_empty() && text.starts_with(is_bar);
    let is_rule = is_framed && text.split(is_bar).filter(is_dashes).count() > 1;
    let has_run = text.contains(is_drawn) || text.contains("--") || text.contains("__");
    text.chars().all(|c| in_stroke(c) || is_bar(c))
        && match text.contains(is_bar) {
            true => is_rule || text.matches(is_drawn).count() > 1 && !text.is_ascii(),
            false => has_run && line.unspaced().any(|word| alphabet.foreign(word) > 0),
        }
}

fn is_drawn(c: char) -> bool {
    matches!(c, '+' | '=' | '~' | '\u{2500}'..='\u{257f}') && !is_bar(c)
}

fn in_stroke(c: char) -> bool {
    is_drawn(c) || is_space(c) || matches!(c, '-' | ':' | '_')
}

/// Drops the blank rows above and below, and the blank columns to either side.
pub(super) fn drop_margins(rows: &mut Vec<Row<'_>>) {
    let filled = |word: &Word<'_>| !word.is_blank();
    for _ in ["top", "bottom"] {
        while rows.pop_if(|row| !row.iter().any(filled)).is_some() {}
        rows.reverse();
    }
    let first = rows.iter().filter_map(|row| row.iter().position(filled));
    let last = rows.iter().filter_map(|row| row.iter().rposition(filled));
    if let (Some(first), Some(last)) = (first.min(), last.max()) {
        for row in rows {
            row.truncate(last + 1);
            row.drain(..first.min(row.len() - 1));
        }
    }
}

/// Refuses a board with no sign for an empty cell, whose spaces may be meant as such.
pub(super) fn check_no_gaps(rows: &[Row<'_>]) -> Result<(), TextError> {
    let end = |word: &Word<'_>| word.place.column + word.text.chars().count();
    let neighbours = rows.iter().flat_map(|row| row.windows(2));
    let gaps = neighbours.filter(|pair| pair[1].place.column > end(&pair[0]) + 1);
    let starts = (rows.windows(2)).map(|pair| (pair[0][0].place, pair[1][0].place));
    let steps = starts.filter(|(a, b)| a.line != b.line && a.column != b.column);
    let mut odd = gaps.map(|pair| pair[1].place).chain(steps.map(|it| it.1));
    let cause = "spaces do not show how many squares are empty; write '.' for each";
    (odd.next()).map_or(Ok(()), |place| Err(TextError::at(place, cause)))
}

/// Names the first row whose length is not the usual one, or the word that makes it so.
pub(super) fn check_even(rows: &[Row<'_>], alphabet: &dyn Alphabet) -> Result<(), TextError> {
    let mut lengths: Vec<usize> = rows.iter().map(Vec::len).collect();
    lengths.sort_unstable();
    let usual = lengths[lengths.len() / 2].max(1);
    let Some((at, row)) = rows.iter().enumerate().find(|(_, row)| row.len() != usual) else {
        return Ok(());
    };
    if let Some(odd) = row.iter().position(|word| alphabet.foreign(*word) > 0) {
        return Err(alphabet.refuse(row[odd], Some((at, odd))));
    }
    let (number, length) = (at + 1, row.len());
    let cause = format!("row {number} from the top ends at column {length} and another at {usual}");
    let place = row.first().map_or_else(Default::default, |it| it.place);
    Err(place.fault(cause, "give every row the same number of cells"))
}
