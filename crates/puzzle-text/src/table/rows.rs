//! Lines cut into rows of words, without their frame.

use super::Row;
use crate::word::{QUOTES, is_space};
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

/// Refuses a quote, a bracket or a `/` that stands by itself in a row, and so may be meant as a cell.
pub(crate) fn check_strays(row: Word<'_>, alphabet: &dyn Alphabet) -> Result<(), TextError> {
    // A rank may be numbered as `8)`.
    let rest = (row.text).trim_start_matches(|c: char| c.is_ascii_digit() || is_space(c));
    let text = rest.strip_prefix(") ").unwrap_or(rest);
    let is_odd = |set: &&str| text.matches(|c| set.contains(c)).count() % 2 == 1;
    let odd = [QUOTES, "()", "[]", "<>", "{}", "~"]
        .into_iter()
        .find(is_odd);
    let odd = odd.unwrap_or(
        if fields(row)
            .first()
            .is_some_and(|it| it.text.starts_with('/'))
        {
            "/"
        } else {
            ""
        },
    );
    match row.characters().find(|it| odd.contains(it.text)) {
        Some(stray) => Err(alphabet.refuse(stray, None)),
        None => Ok(()),
    }
}

/// The rows in a table's lines, none without words, and what parts their cells. `|` stands for any bar,
/// and a space for spaces or nothing.
pub(super) fn split<'a>(lines: &'a [Entry]) -> (Vec<Row<'a>>, char) {
    let mut lines = Vec::from_iter(lines.iter().flat_map(|it| it.word().split(|c| c == '/')));
    // `1 0; 0 1` and `(1, 0, 0), (0, 1, 0)` are matrices.
    if let [line] = lines[..] {
        let ends = |c| c == ';' || c == ')' && line.text.contains("),");
        let rows = Vec::from_iter(line.split(ends));
        if rows.iter().any(|row| row.text.trim().contains([',', ' '])) {
            let opened = |row: Word<'a>| row.split_at(row.text.find('(').unwrap_or(0)).1;
            lines = rows.into_iter().map(opened).collect();
        }
    }
    let bars = lines.iter().map(|it| it.text.matches(is_bar).count()).max();
    let is_content = |c: char| c == '\t' || !(is_space(c) || bars > Some(1) && in_stroke(c));
    lines.retain(|line| line.text.contains(is_content));
    let is_used = |mark: &char| lines.iter().any(|line| line.text.contains(*mark));
    let mark = [';', ',', '\t'].into_iter().find(is_used).unwrap_or(' ');
    let separator = if bars > Some(2) { '|' } else { mark };
    let rows = lines.into_iter().map(|line| cut(line, separator));
    (rows.filter(|row| !row.is_empty()).collect(), separator)
}

fn cut(line: Word<'_>, separator: char) -> Row<'_> {
    let parts = |c| c == separator && c != ' ' || separator == '|' && is_bar(c);
    let fields = Vec::from_iter(line.split(parts));
    let mut row = Vec::new();
    for (at, &field) in fields.iter().enumerate() {
        let before = row.len();
        // Brackets only point a cell out, and `~` is a wrapped edge.
        let words = field.split(|c| is_bar(c) || "[]<>(){}~".contains(c));
        if !matches!(field.text.trim(), "null" | "None" | "Unnamed: 0") {
            row.extend(words.flat_map(Word::unspaced));
        }
        let is_outside = " |".contains(separator) && (at == 0 || at + 1 == fields.len());
        if row.len() == before && !is_outside {
            row.push(Word { text: "", ..field });
        }
    }
    row
}

/// Whether a line is a horizontal stroke. What can be cells is not, until a frame shows it to be.
pub(crate) fn is_stroke(line: Word<'_>, alphabet: &dyn Alphabet) -> bool {
    let text = line.text;
    let is_dashes = |part: &&str| part.contains('-') && part.trim().len() > 1;
    let dashes = text.split(is_bar).filter(is_dashes);
    let has_run = text.contains(is_drawn) || text.contains("--") || text.contains("__");
    text.chars().all(|c| in_stroke(c) || is_bar(c))
        && match text.contains(is_bar) {
            true => dashes.count() > 1 || text.matches(is_drawn).count() > 1 && !text.is_ascii(),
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
    let mut gaps = neighbours.filter(|pair| pair[1].place.column > end(&pair[0]) + 1);
    let mut steps = rows.windows(2).map(|pair| (pair[0][0], pair[1][0]));
    let step =
        steps.find(|(a, b)| a.place.line != b.place.line && a.place.column != b.place.column);
    let odd = gaps.next().map(|pair| pair[1]).or(step.map(|pair| pair.1));
    let cause = "spaces do not show how many squares are empty";
    odd.map_or(Ok(()), |it| {
        Err(it.place.fault(cause, "write '.' for each"))
    })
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
