//! Lists of pieces, `Qa1 Qg1 bd1`, and of the rank of one piece on each file, `2 4 1 3`.

use std::collections::HashSet;

use puzzle_text::{Cell, Entry, TextError, Word, quote, square_indices};

use super::sketch::{Content, Draft, Sketch};
use super::{Notation, names};
use crate::Square;

/// The symbol and the square of a word.
pub(super) fn parts(word: &str) -> Option<(char, &str)> {
    let mut symbols = word.chars();
    let symbol = symbols.next()?;
    let square = (symbols.as_str()).trim_start_matches(['\u{fe0e}', '\u{fe0f}']);
    square_indices(square).map(|_| (symbol, square))
}

/// Whether a word is a known piece, or a wall, on a square.
pub(super) fn is_piece(word: &Word<'_>, notation: &Notation) -> bool {
    parts(word.text).is_some_and(|(symbol, square)| {
        Content::of(symbol, &notation.legend).is_some() && square.parse::<Square>().is_ok()
    })
}

/// Whether a word was meant as an item of a list: a symbol on a square, or a square of the board.
pub(super) fn is_item(word: &Word<'_>, notation: &Notation) -> bool {
    let size = notation.size.unwrap_or_default();
    let is_piece = |(symbol, square): (char, &str)| {
        (symbol.is_alphabetic() || Content::of(symbol, &notation.legend).is_some())
            && square.parse::<Square>().is_ok()
    };
    parts(word.text).is_some_and(is_piece) || word.text.parse().is_ok_and(|it| size.contains(it))
}

/// The piece list that words are, or the permutation: `2 4 1 3` or `2413`, if no one slip would make
/// it of a row of 0 and 1.
pub(super) fn draft(words: &[Word<'_>], notation: &Notation) -> Option<Draft> {
    if words.iter().any(|word| is_item(word, notation)) {
        return Some(Draft::List(vec![
            words.iter().map(|it| it.entry()).collect(),
        ]));
    }
    let number = |text: &str| text.strip_suffix(".0").unwrap_or(text).parse().ok();
    let ranks: Option<Vec<usize>> = match words {
        [run] => run.text.split_inclusive(|_| true).map(number).collect(),
        _ => words.iter().map(|word| number(word.text)).collect(),
    };
    let (value, place) = (notation.piece_type.and(ranks)?, words[0].place);
    let has_others = words
        .iter()
        .any(|word| word.text.contains(|c| ('2'..='9').contains(&c)));
    let is_of_three = value.len() == 3 && (0..3).all(|rank| value.contains(&rank));
    let is_sure = has_others && value.iter().filter(|&&rank| rank > 1).count() > 1 || is_of_three;
    (is_sure && value.len() > 2).then_some(Draft::Permutation(Cell { value, place }))
}

/// Whether the lines of a piece list are a board each, if that can be told. They may be if each has
/// the same several pieces, and they are if a square then comes twice.
pub(super) fn are_apart(lines: &[Vec<Entry>]) -> Option<bool> {
    let army = |line: &[Entry]| {
        let mut symbols = Vec::from_iter(line.iter().map(|it| parts(&it.text).map(|it| it.0)));
        symbols.sort_unstable();
        symbols
    };
    let (last, others) = lines.split_last()?;
    if others.is_empty() || last.len() < 2 || others.iter().any(|line| army(line) != army(last)) {
        return Some(false);
    }
    fn square(item: &Entry) -> &str {
        parts(&item.text).map_or(&item.text, |it| it.1)
    }
    let taken = HashSet::<_>::from_iter(others.iter().flatten().map(square));
    (last.iter().any(|it| taken.contains(square(it)))).then_some(true)
}

pub(super) fn sketch(lines: &[Vec<Entry>], notation: &Notation) -> Result<Sketch, TextError> {
    if notation.enough.is_none() && are_apart(lines).is_none() {
        let message = "these lines may be one board, or a board each; put one board on one line, \
                       or each in square brackets, or judge them with --check";
        return Err(TextError::at(lines[1][0].place, message));
    }
    let (size, legend) = (notation.size.unwrap_or_default(), &notation.legend);
    let mark = |Entry { text, place, .. }: &Entry| {
        let lettered =
            parts(text).and_then(|it| Some((it.1.parse().ok()?, Content::of(it.0, legend)?)));
        let bare = || Some((text.parse().ok()?, notation.unnamed()?));
        // On a wide board, `aa1` is a square before it is a piece on a1.
        let mark = bare()
            .filter(|it| size.contains(it.0))
            .or(lettered)
            .or_else(bare);
        mark.map(|(square, content)| (square, (content, *place)))
            .ok_or_else(|| {
                let mend = format!(
                    "write one of {} and then a square, such as Qa1",
                    legend.letters()
                );
                TextError::at(
                    *place,
                    format!("{} is not a piece on a square; {mend}", quote(text)),
                )
            })
    };
    Ok((
        size,
        lines.iter().flatten().map(mark).collect::<Result<_, _>>()?,
    ))
}

/// One piece on each file of a square board. The ranks count from 0 or from 1, as they show.
pub(super) fn permuted(ranks: &Cell<Vec<usize>>, notation: &Notation) -> Result<Sketch, TextError> {
    let (side, place, ranks) = (ranks.value.len(), ranks.place, &ranks.value);
    let size = names::size(side, side)?;
    let lowest =
        (ranks.contains(&0) != ranks.contains(&side)).then(|| usize::from(ranks.contains(&side)));
    let mark = |(file, rank): (usize, &usize)| {
        Some((
            size.square(rank - lowest?, file)?,
            (notation.unnamed()?, place),
        ))
    };
    let marks: Option<Vec<_>> = ranks.iter().enumerate().map(mark).collect();
    marks.map(|marks| (size, marks)).ok_or_else(|| {
        let cause = format!(
            "these numbers run neither from 0 to {} nor from 1 to {side}",
            side - 1
        );
        TextError::at(place, cause + "; write the rank of the piece on each file")
    })
}
