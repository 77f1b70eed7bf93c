//! FEN for boards of any size: `Q7/8/…`.

use puzzle_text::{Entry, Place, TextError, Word, quote};

use super::sketch::{Content, Sketch};
use super::{Notation, names};
use crate::Legend;

/// Squares side by side that hold the same, and their number.
type Run = ((Content, Place), usize);

/// Reads the first field. Runs are whole numbers or, where those give no board or not the one that is
/// wanted, single digits.
pub(super) fn sketch(
    field: Word<'_>,
    notation: &Notation,
    remarks: &mut Vec<String>,
) -> Result<Sketch, TextError> {
    let width =
        |rank: &Vec<Run>| (rank.iter()).fold(0, |sum: usize, run| sum.saturating_add(run.1));
    let uneven = |ranks: &[Vec<Run>]| ranks.iter().position(|it| width(it) != width(&ranks[0]));
    let mut ranks = runs(field, true, &notation.legend)?;
    // A rank that reads alike both ways shows the width.
    let plain = ranks
        .iter()
        .filter(|it| it.iter().all(|run| run.1 < 10))
        .count();
    let digits = (plain < ranks.len()).then(|| runs(field, false, &notation.legend).ok());
    if let Some(digits) = digits.flatten().filter(|it| uneven(it).is_none()) {
        let (side, files) = (digits.len(), width(&digits[0]));
        if notation.shape() == Some((side, files))
            || uneven(&ranks).is_some() && (side == files || plain > 0)
        {
            ranks = digits;
        } else if side == files && notation.size.is_none() {
            let read = format!("This FEN was read as {side}x{}", width(&ranks[0]));
            remarks.push(format!(
                "{read}. If each digit is a run of its own, add --board {side}."
            ));
        }
    }
    if let Some(odd) = uneven(&ranks) {
        let (rank, own, top) = (ranks.len() - odd, width(&ranks[odd]), width(&ranks[0]));
        let message = format!(
            "in this FEN rank {rank} has {own} squares and the top rank has {top}; \
             give every rank the same number"
        );
        return Err(TextError::at(
            ranks[odd].first().map_or(field.place, |run| run.0.1),
            message,
        ));
    }
    let size = names::size(ranks.len(), width(&ranks[0]))?;
    let cells = (ranks.iter().rev().flatten()).flat_map(|&(cell, length)| vec![cell; length]);
    Ok((size, size.squares().zip(cells).collect()))
}

/// The first field of the FEN in the path or the query of a link. Nothing is fetched.
pub(super) fn in_link(link: Word<'_>, legend: &Legend) -> Option<Entry> {
    let text = link.text.replace("%2F", "/").replace("%2f", "/");
    let foreign = |part: &str| {
        part.chars()
            .filter(|&c| !c.is_ascii_digit() && legend.unit(c).is_none())
            .count()
    };
    text.split(|c| "?#=&_+%<>".contains(c)).find_map(|field| {
        // What comes before the ranks is a word, and no rank with a slip in it.
        let mut ranks = Vec::from_iter(
            field
                .trim_end_matches('/')
                .rsplit('/')
                .take_while(|it| foreign(it) < 2),
        );
        ranks.reverse();
        let text = &ranks.join("/");
        (ranks.len() > 2).then(|| Word { text, ..link }.entry())
    })
}

fn runs(field: Word<'_>, whole_numbers: bool, legend: &Legend) -> Result<Vec<Vec<Run>>, TextError> {
    let mut ranks: Vec<Vec<Run>> = vec![Vec::new()];
    for (symbol, column) in (field.text.trim_end_matches('/').chars()).zip(field.place.column..) {
        let (place, last) = (
            Place {
                column,
                ..field.place
            },
            ranks.len() - 1,
        );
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
                return Err(TextError::at(place, format!("{cause}; {mend}")));
            }
        }
    }
    Ok(ranks)
}
