//! Boards that take a line each: a piece list, a permutation, a grid with `/`, or FEN, alone or
//! inside a link or an EPD line.

use puzzle_text::{Alphabet, Entry, Shape, TextError, Word, read_size};

use super::sketch::Draft;
use super::{Notation, fen, grid, list};

/// The names under which an answer prints one board several times.
const FORMS: [&str; 3] = ["pieces", "fen", "grid"];

/// The boards of one line, of which there is at least one.
#[derive(Debug)]
pub(super) struct Written {
    pub(super) drafts: Vec<Draft>,
    /// Which of [`FORMS`] the line is named as, or `link`.
    pub(super) form: Option<&'static str>,
    /// Whether a name or a number stands before them.
    pub(super) is_headed: bool,
}

/// The boards of a line, unless it is a row of a grid or a caption.
pub(super) fn read(line: &Entry, notation: &Notation) -> Result<Option<Written>, TextError> {
    let all = line
        .word()
        .words()
        .flat_map(|it| it.split(|c| c == '(' || c == ')'));
    let all = Vec::from_iter(all.filter(|word| !word.text.is_empty()));
    let (head, words) = all.split_at(head(&all));
    let (mut form, is_headed) = (head.last().and_then(form), !head.is_empty());
    let Some(first) = words.first() else {
        return Ok(None);
    };
    let is_prose = |word: &Word<'_>| !list::is_piece(word, notation) && notation.has_prose(*word);
    let is_whole = |word: &Word<'_>| slashes(word) > 0 && (all.len() == 1 || !is_prose(word));
    let has_side = words.get(1).is_some_and(|it| matches!(it.text, "w" | "b"))
        && (slashes(first) > 0 || line.text.trim_end().ends_with(" - - 0 1"));
    let is_date = is_headed && form.is_none() && is_date(first);
    let drafts = if let Some(link) = line.word().words().find(is_link) {
        form = Some("link");
        Vec::from_iter(fen::in_link(link, &notation.legend).map(Draft::Fen))
    } else if has_side
        || matches!(form, Some("fen" | "grid"))
        || !is_date && words.iter().all(is_whole)
    {
        // The other fields may say anything, such as `id "set 1/2"`. Only a like FEN is a board.
        let is_like = |it: &&Word<'_>| is_whole(it) && (!has_side || slashes(it) == slashes(first));
        let boards = [first].into_iter().chain(words[1..].iter().filter(is_like));
        boards
            .map(|it| ranks(*it, notation))
            .collect::<Result<_, _>>()?
    } else if words.iter().any(is_prose) {
        Vec::new()
    } else if all.len() == 1 && is_one_rank(first, notation) {
        vec![Draft::Fen(first.entry())]
    } else {
        Vec::from_iter(list::draft(words, notation))
    };
    Ok((!drafts.is_empty()).then_some(Written {
        drafts,
        form,
        is_headed,
    }))
}

/// Whether a caption names a square or holds FEN, and is not the command that poses a puzzle again.
pub(super) fn mentions_a_board(line: &Entry, notation: &Notation) -> bool {
    let is_fen =
        |word: &Word<'_>| slashes(word) > if is_link(word) { 6 } else { 1 } && !is_date(word);
    !line.text.contains("sixtyfour ")
        && (line.word().words()).any(|word| list::is_item(&word, notation) || is_fen(&word))
}

/// The name of a PGN's tag, such as `[Event "?"]`.
pub(super) fn tag(entry: &Entry) -> Option<&str> {
    let (name, _) = (entry.text.split_once(" \"")).filter(|_| entry.shape == Shape::Array(0))?;
    (name.len() > 2 && name.chars().all(|c| c.is_ascii_alphabetic())).then_some(name)
}

/// How many words name or number the board: `FEN`, `Solution 2:` or `2.`.
fn head(words: &[Word<'_>]) -> usize {
    let before_ranks = words[..words.len().min(4)]
        .split(|word| word.text.contains('/'))
        .next();
    let is_name = |word: &Word<'_>| word.text.len() > 1 && word.text.ends_with(':');
    let is_numbered = matches!(words, [first, next, ..]
        if first.text.trim_end_matches('.').parse::<u32>().is_ok()
            && !next.text.starts_with('/')
            && (next.text.contains(char::is_alphabetic) || slashes(next) > 2));
    (words.iter().position(|word| form(word).is_some()))
        .or_else(|| before_ranks?.iter().rposition(is_name))
        .map_or(usize::from(is_numbered), |at| at + 1)
}

fn form(word: &Word<'_>) -> Option<&'static str> {
    let name = (word.text.strip_suffix(':')).or((word.text == "FEN").then_some("fen"))?;
    FORMS.into_iter().find(|it| name.eq_ignore_ascii_case(it))
}

fn slashes(word: &Word<'_>) -> usize {
    word.text.trim_matches('/').matches('/').count()
}

fn is_date(word: &Word<'_>) -> bool {
    (1..3).contains(&slashes(word))
        && !word
            .text
            .contains(|c: char| !c.is_ascii_digit() && c != '/')
}

fn is_link(word: &Word<'_>) -> bool {
    word.text.contains(['/', '%'])
        && ["://", ".org/", ".com/", "%2F"]
            .iter()
            .any(|it| word.text.contains(it))
}

/// Whether a word is the FEN of a board of one rank, such as `Q2`. With a piece to stand on it, `b2` is
/// a square.
fn is_one_rank(word: &Word<'_>, notation: &Notation) -> bool {
    let (text, has_kind) = (word.text, notation.piece_type.is_some());
    let is_row = text.contains(['.', '-', '/']) || text.starts_with('0');
    let is_size = text.contains(['x', '×']) && read_size(text).is_ok();
    let is_item = list::parts(text).is_some() || has_kind && !text.contains(char::is_uppercase);
    text.contains(|c: char| c.is_ascii_digit()) && !(is_row || is_size || is_item)
}

/// The board of a word that holds all its ranks.
fn ranks(word: Word<'_>, notation: &Notation) -> Result<Draft, TextError> {
    let text = word.text;
    let is_bit = |c: char| !c.is_alphanumeric() || "01xX".contains(c);
    let is_matrix = text.split('/').any(|rank| rank.starts_with('0'))
        || notation.piece_type.is_some() && text.chars().all(is_bit);
    // Links write the spaces of FEN as `_`.
    let fen = word
        .split_at(text.find("_w").or(text.find("_b")).unwrap_or(text.len()))
        .0;
    match fen.text.contains(|c: char| c.is_ascii_digit())
        && !fen.text.contains(['.', '-'])
        && !is_matrix
    {
        true => Ok(Draft::Fen(fen.entry())),
        false => grid::of_word(word, notation),
    }
}
