//! FEN for boards of any size: `Q7/8/…`.

use std::iter::repeat_n;

use puzzle_text::{Alphabet, Entry, Place, TextError, Word, quote};

use super::sketch::{Content, Sketch};
use super::{Notation, names};
use crate::Legend;

/// Squares side by side that hold the same, and their number.
type Run = ((Content, Place), usize);

/// The first field of the FEN that a word is, unless it is a grid. Links write the spaces of FEN as `_`.
pub(super) fn field<'a>(word: Word<'a>, notation: &Notation) -> Option<Word<'a>> {
    let end = word.text.find("_w").or(word.text.find("_b"));
    let text = &word.text[..end.unwrap_or(word.text.len())];
    let is_bit = |c: char| !c.is_alphanumeric() || "01xX".contains(c);
    let is_grid = text.contains(['.', '-'])
        || text.split('/').any(|rank| rank.starts_with('0'))
        || notation.kind.is_some() && text.chars().all(is_bit);
    (text.contains(char::is_numeric) && !is_grid).then_some(Word { text, ..word })
}

/// Reads the first field. Runs are whole numbers or, where those give no board or not the one that is
/// wanted, single digits.
pub(super) fn sketch(
    field: Word<'_>,
    notation: &Notation,
    remarks: &mut Vec<String>,
) -> Result<Sketch, TextError> {
    let width = |rank: &[Run]| rank.iter().fold(0, |sum, run| run.1.saturating_add(sum));
    let uneven = |ranks: &[Vec<Run>]| ranks.iter().position(|it| width(it) != width(&ranks[0]));
    let mut ranks = runs(field, true, &notation.legend)?;
    let (side, top) = (ranks.len(), width(&ranks[0]));
    if ranks.iter().flatten().any(|run| run.1 > 9)
        && let Ok(digits) = runs(field, false, &notation.legend)
        && uneven(&digits).is_none()
    {
        if notation.shape() == Some((side, width(&digits[0]))) || uneven(&ranks).is_some() {
            ranks = digits;
        } else if side == width(&digits[0]) && notation.size.is_none() {
            let mend = format!("If each digit is a run of its own, add --board {side}.");
            remarks.push(format!("This FEN was read as {side}x{top}. {mend}"));
        }
    }
    if let Some(odd) = uneven(&ranks) {
        let (rank, own) = (side - odd, width(&ranks[odd]));
        let cause = format!("in this FEN rank {rank} has {own} squares and the top rank has {top}");
        let place = ranks[odd].first().map_or(field.place, |run| run.0.1);
        return Err(place.fault(cause, "give every rank the same number"));
    }
    let size = names::size(side, width(&ranks[0]))?;
    let cells = (ranks.iter().rev().flatten()).flat_map(|&(cell, length)| repeat_n(cell, length));
    Ok((size, size.squares().zip(cells).collect()))
}

/// The first field of the FEN in the path or the query of a link. Nothing is fetched.
pub(super) fn in_link(link: Word<'_>, legend: &Legend) -> Option<Entry> {
    let text = link.text.replace("%2F", "/").replace("%2f", "/");
    let is_foreign = |c: &char| !c.is_ascii_digit() && legend.piece(*c).is_none();
    // What comes before the ranks is a word, and no rank with a slip in it.
    let is_word = |part: &&str| part.chars().filter(is_foreign).count() > 1;
    text.split(|c| "?#=&_+%<>".contains(c)).find_map(|field| {
        let parts = Vec::from_iter(field.trim_end_matches('/').split('/'));
        let ranks = parts.rsplit(is_word).next().filter(|it| it.len() > 2)?;
        let text = &ranks.join("/");
        Some(Word { text, ..link }.entry())
    })
}

fn runs(field: Word<'_>, whole_numbers: bool, legend: &Legend) -> Result<Vec<Vec<Run>>, TextError> {
    let mut ranks: Vec<Vec<Run>> = vec![Vec::new()];
    for (symbol, column) in (field.text.trim_end_matches('/').chars()).zip(field.place.column..) {
        let (line, last) = (field.place.line, ranks.len() - 1);
        let place = Place { line, column };
        let digit = symbol.to_digit(10).map(|digit| digit as usize);
        match (digit, ranks[last].last_mut(), Content::of(symbol, legend)) {
            (Some(digit), Some(((Content::Empty, _), length)), _) if whole_numbers => {
                *length = length.saturating_mul(10).saturating_add(digit);
            }
            (Some(digit @ 1..), ..) => ranks[last].push(((Content::Empty, place), digit)),
            (.., Some(content)) => ranks[last].push(((content, place), 1)),
            _ if symbol == '/' => ranks.push(Vec::new()),
            _ => {
                let cause = format!("{} has no meaning in FEN", quote(&symbol.to_string()));
                let mend = format!("write {}, or a number for empty squares", legend.letters());
                return Err(place.fault(cause, mend));
            }
        }
    }
    Ok(ranks)
}
