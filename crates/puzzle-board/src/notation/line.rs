//! Boards that take a line each: a piece list, a permutation, a grid with `/`, or FEN, alone or
//! inside a link or an EPD line.

use puzzle_text::{Alphabet, Entry, Shape, Word, read_size};

use super::sketch::Draft;
use super::{Notation, fen, list};

/// The names under which an answer prints one board several times.
const FORMS: [&str; 3] = ["pieces", "fen", "grid"];

/// A board, and which of [`FORMS`] its line is named as, or `link`.
pub(super) type Written = (Option<&'static str>, Draft);

/// The board of a line, unless it is a row of a grid or a caption. Below a grid, only a named form or a
/// bare piece list is neither.
pub(super) fn read(line: &Entry, below_grid: bool, notation: &Notation) -> Option<Written> {
    // One tuple or set is a board, and several are left to be refused.
    let is_tuple = line.text.matches(['(', '{']).count() == 1;
    let all = (line.word().words()).flat_map(|it| it.split(|c| is_tuple && "(){}".contains(c)));
    let all = Vec::from_iter(all.filter(|word| !word.text.is_empty()));
    let (head, words) = all.split_at(head(&all, line.shape, notation));
    let (first, form) = (words.first()?, head.last().and_then(form));
    let is_prose =
        |it: &Word<'_>| notation.has_prose(*it) && list::piece(it.text, notation).is_none();
    let has_side = words.get(1).is_some_and(|it| matches!(it.text, "w" | "b"))
        && (slashes(first) > 0 || line.text.trim_end().ends_with(" - - 0 1"));
    let is_alike = |it: &Word<'_>| slashes(it) == slashes(first).max(1) && !is_date(it);
    let has_ranks = match (head, words) {
        // The other fields may say anything, such as `id "set 1/2"`, but for a second FEN.
        _ if has_side => !words[1..].iter().any(is_alike),
        ([], [_]) => slashes(first) > 0 || is_one_rank(first, notation),
        (_, [_]) if matches!(form, Some("fen" | "grid")) => true,
        (_, [_]) => slashes(first) > 0 && !is_prose(first) && !is_date(first),
        _ => false,
    };
    let written = if let Some(link) = all.iter().find(|it| is_link(it)) {
        let field = fen::in_link(*link, &notation.legend).filter(|it| !is_date(&it.word()));
        (Some("link"), Draft::Ranks(field?))
    } else if has_ranks {
        (form, Draft::Ranks(first.entry()))
    } else if words.iter().any(is_prose) {
        return None;
    } else {
        (form, list::draft(words, notation)?)
    };
    let is_bare_list = head.is_empty() && matches!(written.1, Draft::List(_));
    (!below_grid || written.0.is_some() || is_bare_list).then_some(written)
}

/// Whether a word of a caption names a square or is FEN.
pub(super) fn is_of_a_board(word: &Word<'_>, notation: &Notation) -> bool {
    let is_fen = slashes(word) > if is_link(word) { 6 } else { 1 } && !is_date(word);
    is_fen || list::is_item(word, notation)
}

/// The name of a PGN's tag, such as `[Event "?"]`.
pub(super) fn tag(entry: &Entry) -> Option<&str> {
    let (name, _) = (entry.text.split_once(" \"")).filter(|_| entry.shape == Shape::Array(0))?;
    (name.len() > 2 && name.chars().all(|c| c.is_ascii_alphabetic())).then_some(name)
}

/// How many words name or number the board: `FEN`, `Solution 2:` or `2.`.
fn head(words: &[Word<'_>], shape: Shape, notation: &Notation) -> usize {
    let is_board = |word: &Word<'_>| word.text.contains('/') || list::is_item(word, notation);
    let before_board = words[..words.len().min(4)].split(is_board).next();
    let is_name = |word: &Word<'_>| word.text.len() > 1 && word.text.ends_with(':');
    let is_numbered = matches!(words, [first, next, ..]
        if first.text.trim_end_matches(['.', ')']).parse::<u32>().is_ok()
            && !next.text.starts_with('/')
            && (next.text.contains(char::is_alphabetic) || slashes(next) > 2
                || first.text.ends_with(['.', ')']) && !next.text.ends_with('.')));
    (words.iter().position(|word| form(word).is_some()))
        .or_else(|| before_board?.iter().rposition(is_name))
        .map_or((is_numbered && shape == Shape::Line).into(), |at| at + 1)
}

fn form(word: &Word<'_>) -> Option<&'static str> {
    let name = (word.text.strip_suffix(':')).or((word.text == "FEN").then_some("fen"))?;
    FORMS.into_iter().find(|it| name.eq_ignore_ascii_case(it))
}

fn slashes(word: &Word<'_>) -> usize {
    word.text.trim_matches('/').matches('/').count()
}

fn is_date(word: &Word<'_>) -> bool {
    (1..3).contains(&slashes(word)) && word.text.chars().all(|c| c.is_ascii_digit() || c == '/')
}

fn is_link(word: &Word<'_>) -> bool {
    let signs = ["://", ".org/", ".com/", "%2F"];
    word.text.contains(['/', '%']) && signs.iter().any(|it| word.text.contains(it))
}

/// Whether a word is the FEN of a board of one rank, such as `Q2`. With a piece to stand on it, `b2` is
/// a square.
fn is_one_rank(word: &Word<'_>, notation: &Notation) -> bool {
    let (text, has_kind) = (word.text, notation.kind.is_some());
    let mut runs = text.split(|c: char| !c.is_ascii_digit());
    let is_row = text.contains(['.', '-', '/']) || runs.any(|run| run.starts_with('0'));
    let is_size = text.contains(['x', '×']) && read_size(text).is_ok();
    let is_item = list::parts(text).is_some() || has_kind && !text.contains(char::is_uppercase);
    text.contains(char::is_numeric) && !(is_row || is_size || is_item || notation.has_prose(*word))
}
