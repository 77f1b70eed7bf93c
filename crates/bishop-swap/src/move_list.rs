//! Move lists as walkthroughs write them.

mod algebraic;

use std::str::FromStr;

use puzzle_board::{Kind, Size, Square};
use puzzle_text::{Place, TextError, Word, lines, name_pairs, quote, square_indices};

use self::algebraic::Short;
use crate::{Move, Puzzle};

/// Dashes and the parts of arrows.
const LINKS: &str = "-‐‑‒–—―−>=→⇒⟶➔➜➝➞➡⮕\u{fe0f}";

/// What numbers and tables are set off with, beside what parts [`words`].
const SEPARATORS: &str = ":.()|/#*•!{}&+";

/// Words that say nothing that the squares do not.
const FILLERS: [&str; 9] = [
    "move", "moves", "step", "from", "then", "and", "the", "white", "black",
];

/// Reads a list of moves.
///
/// A move is two squares in either case, side by side or with a dash, an arrow or `to` between
/// them. A chain such as `a4-b3-c2` is several moves of one piece. Numbers, punctuation and the
/// names, letters and codes of pieces (`WB`) are passed over, and so are headings and diagrams, which
/// name no square. [`Puzzle::read_moves`] also reads what takes a position to understand.
///
/// ```
/// let moves = bishop_swap::read_moves("Dark squares\n1. E2→D3, 2. a4b3 : b3 - c2 - d1")?;
/// assert_eq!(format!("{moves:?}"), "[e2-d3, a4-b3, b3-c2, c2-d1]");
/// # Ok::<(), bishop_swap::TextError>(())
/// ```
pub fn read_moves(text: &str) -> Result<Vec<Move>, TextError> {
    let whole = |written| match written {
        Written::Whole(whole) => Ok(whole),
        Written::Short(_, word) => Err(half_a_move(&word)),
    };
    read(&lines(text)?)?.into_iter().map(whole).collect()
}

impl Puzzle {
    /// Reads moves that begin at this puzzle's start: all that [`read_moves`] takes, standard algebraic
    /// notation (`Nc2`, `Nac2`, `N3c2`) and, if `pairs` is the number that they count from,
    /// squares as `(row, column)`. The list ends early if such a move follows an illegal one.
    ///
    /// ```
    /// let puzzle = bishop_swap::Puzzle::exchange("N../.../..n".parse()?, Default::default())?;
    /// assert_eq!(format!("{:?}", puzzle.read_moves("1. Nc2 Nb3", None)?), "[a3-c2, c1-b3]");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_moves(&self, text: &str, pairs: Option<usize>) -> Result<Vec<Move>, TextError> {
        let (size, lines) = (self.start().size(), lines(text)?);
        let name = |line: &Word<'_>| name_pairs(*line, pairs, (size.ranks(), size.files()), false);
        let named = lines.iter().map(name).collect::<Result<Vec<_>, _>>()?;
        let lines =
            Vec::from_iter((lines.iter().zip(&named)).map(|(line, text)| Word { text, ..*line }));
        // Numbers that made no pair must not pass for a heading.
        let is_unread = |line: &&Word<'_>| {
            let numbers = line.words().flat_map(split).filter(is_number);
            pairs.is_some() && !line.text.contains(char::is_alphabetic) && numbers.count() > 1
        };
        if let Some(line) = lines.iter().find(is_unread) {
            let mend = "write each square in brackets, as in (0,0) -> (1,2)";
            return Err(line.place.fault("these numbers are no pairs", mend));
        }
        let (mut moves, mut now) = (Vec::new(), Some(self.clone()));
        for written in read(&lines)? {
            let next = match (written, &now) {
                (Written::Whole(whole), _) => whole,
                (Written::Short(short, word), Some(now)) => short.in_puzzle(now, word)?,
                (Written::Short(..), None) => break,
            };
            now = now.and_then(|now| now.play(next).ok());
            moves.push(next);
        }
        Ok(moves)
    }
}

fn read<'a>(lines: &[Word<'a>]) -> Result<Vec<Written<'a>>, TextError> {
    let mut tokens = Vec::new();
    for line in lines {
        let line: Vec<_> = line.words().flat_map(split).collect();
        if !is_aside(&line) {
            // A dash that begins a line is a bullet.
            tokens.extend(line.into_iter().skip_while(|token| token.is == Is::Link));
        }
    }
    let moves = join(&tokens)?;
    match lines.iter().flat_map(|line| line.words()).next() {
        Some(first) if moves.is_empty() => Err(no_move(&first)),
        _ => Ok(moves),
    }
}

impl FromStr for Move {
    type Err = TextError;

    /// Reads one move, in any spelling that [`read_moves`] takes.
    fn from_str(text: &str) -> Result<Self, TextError> {
        match read_moves(text)?[..] {
            [only] => Ok(only),
            _ => Err(TextError::new(format!(
                "{} is not one move; write two squares, such as a4-b3",
                quote(text)
            ))),
        }
    }
}

/// A move as it is written.
enum Written<'a> {
    Whole(Move),
    Short(Short, Word<'a>),
}

#[derive(Clone, Copy, PartialEq)]
enum Is {
    Square(Square),
    /// A square after a piece's letter, which is a move by itself unless another square goes with it.
    Short(Short),
    Link,
    /// Numbers and punctuation, which end a chain.
    Separator,
    Filler,
    Unknown,
}

struct Token<'a> {
    is: Is,
    word: Word<'a>,
}

/// Cuts a word into letters with their digits, numbers, and single marks.
fn split(word: Word<'_>) -> impl Iterator<Item = Token<'_>> {
    let Word {
        mut text,
        mut place,
    } = word;
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let letters = text.trim_start_matches(char::is_alphabetic);
        let mut rest = letters.trim_start_matches(|c: char| c.is_ascii_digit());
        if rest.len() == text.len() {
            rest = &text[first.len_utf8()..];
        } else if first.is_ascii_digit() && rest.starts_with(['x', 'X']) {
            // A size in a heading, and not the square x5.
            rest = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
        }
        // A square may follow a figurine, or the rank that tells two pieces apart, as in `N3c2`.
        let longer = rest.trim_start_matches(char::is_alphabetic);
        let longer = longer.trim_start_matches(|c: char| c.is_ascii_digit());
        if Short::read(&text[..text.len() - longer.len()]).is_some() {
            rest = longer;
        }
        let own = &text[..text.len() - rest.len()];
        let word = Word { text: own, place };
        text = rest;
        place = Place {
            column: place.column + own.chars().count(),
            ..place
        };
        Some(Token {
            is: classify(own),
            word,
        })
    })
}

fn classify(text: &str) -> Is {
    let lower = text.to_lowercase();
    let all = |set: &str| text.chars().all(|c| set.contains(c));
    if all(LINKS) || lower == "to" {
        Is::Link
    } else if all(SEPARATORS) || all("0123456789") {
        Is::Separator
    } else if all("♔♕♖♗♘♚♛♜♝♞\u{fe0e}")
        || FILLERS.contains(&lower.as_str())
        || Kind::ALL.iter().any(|kind| kind.name() == Some(&lower))
        || is_code(&lower)
    {
        Is::Filler
    } else {
        // Up to 32 files, none begins with a piece's letter and has another: `Ba4` is no square.
        let short = || Short::read(text).map(Is::Short);
        (square(text).map(Is::Square).or_else(short)).unwrap_or(Is::Unknown)
    }
}

/// Whether a word in lower case is the letter of a colour, that of a piece, or both, such as `wb`.
fn is_code(word: &str) -> bool {
    let letter = |text: &str| text.parse().ok().and_then(Kind::from_letter).is_some();
    letter(word)
        || word
            .strip_prefix(['w', 'b'])
            .is_some_and(|rest| rest.is_empty() || letter(rest))
}

fn square(name: &str) -> Option<Square> {
    let (file, rank) = square_indices(name)?;
    Square::new(rank, file).filter(|_| file < Size::COMPACT)
}

/// Whether a line is a heading or a row of a diagram: nothing in it is like a square, and unless it
/// has words nothing is like a move.
fn is_aside(line: &[Token]) -> bool {
    let letters = |token: &Token| {
        token
            .word
            .text
            .chars()
            .filter(|c| c.is_alphabetic())
            .count()
    };
    let like_a_square = |token: &Token| {
        let text = token.word.text;
        matches!(token.is, Is::Short(_))
            || letters(token) <= 3
                && text.starts_with(char::is_alphabetic)
                && text.ends_with(|c: char| c.is_ascii_digit())
    };
    let like_a_move = |pair: &[Token]| {
        pair[0].word.text.starts_with(char::is_alphanumeric) && pair[1].is == Is::Link
    };
    !line.iter().any(like_a_square)
        && (line.iter().any(|token| letters(token) >= 3) || !line.windows(2).any(like_a_move))
}

fn is_number(token: &Token) -> bool {
    token.word.text.starts_with(|c: char| c.is_ascii_digit())
}

/// Whether nothing stands between two words.
fn touch(one: &Word, next: &Word) -> bool {
    let end = one.place.column + one.text.chars().count();
    (next.place.line, next.place.column) == (one.place.line, end)
}

/// Squares that links join make a chain. Two squares of one line that nothing joins make a move.
fn join<'a>(tokens: &[Token<'a>]) -> Result<Vec<Written<'a>>, TextError> {
    let mut moves = Vec::new();
    // The last square, and whether it has ended a move.
    let mut last: Option<(Square, &Word, bool)> = None;
    let mut link = None;
    let mut tokens = tokens
        .iter()
        .filter(|token| token.is != Is::Filler)
        .peekable();
    while let Some(Token { is, word }) = tokens.next() {
        let goes_on = |next: &&Token| match next.is {
            Is::Square(_) => next.word.place.line == word.place.line,
            other => other == Is::Link,
        };
        let is = match *is {
            Is::Short(short) => {
                let is_half = last.is_some_and(|(.., ended)| !ended)
                    || link.is_some()
                    || tokens.peek().is_some_and(goes_on);
                if !is_half {
                    moves.push(Written::Short(short, *word));
                    last = None;
                    continue;
                }
                square(&String::from_iter(word.text.chars().skip(1)))
                    .map_or(Is::Unknown, Is::Square)
            }
            other => other,
        };
        match (is, last) {
            (Is::Unknown | Is::Short(_), _) => return Err(no_move(word)),
            (Is::Link, Some(_)) => link = Some(word),
            (Is::Separator, Some((_, from, ended))) if !ended || link.is_some() => {
                return Err(half_a_move(from));
            }
            (Is::Separator, _) => last = None,
            // Squares that are numbered, as in `33-22`, must not pass for punctuation.
            (Is::Link, None) => {
                if let Some(next) = tokens.peek().filter(|next| is_number(next)) {
                    return Err(no_move(&next.word));
                }
            }
            (Is::Filler, _) => {}
            (Is::Square(to), Some((from, start, ended))) => {
                let is_joined = |next: &&Token| match next.is {
                    Is::Square(_) => touch(word, &next.word),
                    other => other == Is::Link,
                };
                let begins_chain = tokens.peek().is_some_and(is_joined);
                let joined = link.take().is_some() || touch(start, word);
                let paired = !ended && word.place.line == start.place.line && !begins_chain;
                if joined || paired {
                    moves.push(Written::Whole(Move { from, to }));
                } else if !ended {
                    return Err(half_a_move(start));
                }
                last = Some((to, word, joined || paired));
            }
            (Is::Square(from), None) => last = Some((from, word, false)),
        }
    }
    match last {
        Some((_, from, ended)) if !ended || link.is_some() => Err(half_a_move(from)),
        _ => Ok(moves),
    }
}

fn no_move(word: &Word) -> TextError {
    let text = quote(word.text);
    let mend = if word.text.starts_with(['x', 'X', '×']) {
        "nothing is captured, so write moves such as a4-b3"
    } else {
        "write moves as two squares, such as a4-b3"
    };
    TextError::at(word.place, format!("{text} is no square; {mend}"))
}

fn half_a_move(word: &Word) -> TextError {
    let message = format!(
        "the move at {} lacks a square; write where it starts and ends, such as a4-b3",
        quote(word.text)
    );
    TextError::at(word.place, message)
}
