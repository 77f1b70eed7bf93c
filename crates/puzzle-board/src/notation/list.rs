//! Lists of pieces, `Qa1 Qg1 bd1`, and of the rank of one piece on each file, `2 4 1 3`.

use std::collections::HashSet;

use puzzle_text::{Cell, Entry, TextError, Word, quote, square_indices};

use super::sketch::{Content, Draft, Sketch};
use super::{Notation, names};
use crate::{Size, Square};

/// The symbol and the square of a word.
pub(super) fn parts(word: &str) -> Option<(char, &str)> {
    let mut symbols = word.chars();
    let symbol = symbols.next()?;
    let square = (symbols.as_str()).trim_start_matches(['\u{fe0e}', '\u{fe0f}']);
    square_indices(square).map(|_| (symbol, square))
}

/// The square with this name.
fn square(name: &str) -> Option<Square> {
    square_indices(name).and_then(|(file, rank)| Square::new(rank, file))
}

/// The square of a word such as `Qa1`, and the piece or wall on it.
pub(super) fn piece(word: &str, notation: &Notation) -> Option<(Square, Content)> {
    let (symbol, name) = parts(word)?;
    Some((square(name)?, Content::of(symbol, &notation.legend)?))
}

/// Whether a word was meant as an item of a list: a symbol on a square, or a square of the board.
pub(super) fn is_item(word: &Word<'_>, notation: &Notation) -> bool {
    let size = notation.size.unwrap_or_default();
    // Far files would make pieces of such titles as `Run1`.
    let is_near = |it: Square| it.file() < size.files().max(Size::COMPACT);
    let is_symbol = |c: char| c.is_alphabetic() || piece(word.text, notation).is_some();
    parts(word.text).is_some_and(|it| is_symbol(it.0) && square(it.1).is_some_and(is_near))
        || square(word.text).is_some_and(|it| size.contains(it))
}

/// The piece list that words are, or the permutation: `2 4 1 3` or `2413`, if no one slip would make
/// it of a row of 0 and 1.
pub(super) fn draft(words: &[Word<'_>], notation: &Notation) -> Option<Draft> {
    if words.iter().any(|word| is_item(word, notation)) {
        let items = words.iter().map(|it| it.entry()).collect();
        return Some(Draft::List(vec![items]));
    }
    let parse = |text: &str| text.parse().ok().filter(|&it| it > 9 || text.len() == 1);
    let number = |text: &str| parse(text.strip_suffix(".0").unwrap_or(text));
    let ranks: Option<Vec<usize>> = match words {
        [run] => run.text.split_inclusive(|_| true).map(number).collect(),
        _ => words.iter().map(|word| number(word.text)).collect(),
    };
    let (value, place) = (notation.kind.and(ranks)?, words[0].place);
    // Numbers such as `10` and `02` may be cells that touch.
    let is_high = |rank: &&usize| ![0, 1, 10, 11].contains(*rank) && **rank < 100;
    let is_of_three = value.len() == 3 && (0..3).all(|rank| value.contains(&rank));
    let is_sure = value.iter().filter(is_high).count() > 1 || is_of_three;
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
    let square = |it: &Entry| square(parts(&it.text).map_or(&it.text, |it| it.1));
    let taken = HashSet::<_>::from_iter(others.iter().flatten().map(square));
    (last.iter().any(|it| taken.contains(&square(it)))).then_some(true)
}

pub(super) fn sketch(lines: &[Vec<Entry>], notation: &Notation) -> Result<Sketch, TextError> {
    if notation.enough.is_none() && are_apart(lines).is_none() {
        let cause = "these lines may be one board, or a board each";
        let mend = "put one board on one line, or each in square brackets";
        return Err(lines[1][0].place.fault(cause, mend));
    }
    let (size, mut marks) = (notation.size.unwrap_or_default(), Vec::new());
    // On a wide board `ba1` is a square, unless the list names its pieces. A capital does.
    let on_board = |text: &str| {
        square(text)
            .filter(|&it| size.contains(it))
            .zip(notation.unnamed())
    };
    let items = || lines.iter().flatten();
    let is_piece = |it: &Entry| piece(&it.text, notation).is_some();
    let is_square =
        |it: &Entry| it.text.starts_with(char::is_lowercase) && on_board(&it.text).is_some();
    let is_lettered = items().any(|it| is_piece(it) && !is_square(it));
    if !is_lettered
        && !size.is_compact()
        && let Some(first) = items().next().filter(|_| items().all(is_piece))
    {
        let cause = format!(
            "{} may be a square, or a black piece on one",
            quote(&first.text)
        );
        return Err(first.place.fault(
            cause,
            "write each piece as a capital or a figurine, or give a FEN",
        ));
    }
    for Entry { text, place, .. } in items() {
        let (bare, on_board) = (
            square(text).zip(notation.unnamed()),
            on_board(text).filter(|_| !is_lettered),
        );
        let Some((square, content)) = on_board.or(piece(text, notation)).or(bare) else {
            let letters = notation.legend.letters();
            let mend = format!("write one of {letters} and then a square, such as Qa1");
            return Err(place.fault(format!("{} is not a piece on a square", quote(text)), mend));
        };
        marks.push((square, (content, *place)));
    }
    Ok((size, marks))
}

/// One piece on each file of a square board. The ranks count from 0 or from 1, as they show.
pub(super) fn permuted(ranks: &Cell<Vec<usize>>, notation: &Notation) -> Result<Sketch, TextError> {
    let (side, place, ranks) = (ranks.value.len(), ranks.place, &ranks.value);
    let size = names::size(side, side)?;
    let (lowest, last) = (usize::from(!ranks.contains(&0)), side - 1);
    if ranks.contains(&0) == ranks.contains(&side) || ranks.iter().any(|&rank| rank > side) {
        let cause = format!("these numbers run neither from 0 to {last} nor from 1 to {side}");
        return Err(place.fault(cause, "write the rank of the piece on each file"));
    }
    let squares = (ranks.iter().zip(0..)).flat_map(|(rank, file)| size.square(rank - lowest, file));
    let marks = squares.filter_map(|square| Some((square, (notation.unnamed()?, place))));
    Ok((size, marks.collect()))
}
