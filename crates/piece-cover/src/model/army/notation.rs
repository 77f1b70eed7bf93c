//! Armies as people type them.

use std::str::FromStr;

use puzzle_board::{Kind, Legend};
use puzzle_text::{TextError, Word, check_length, quote, words};

use crate::model::army::Army;

/// The words for 1, 2 and so on.
#[rustfmt::skip]
const NUMBERS: [&str; 20] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
    "twenty",
];

impl FromStr for Army {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        Self::read(text, &Legend::new())
    }
}

impl Army {
    /// Reads an army that may also use the letters of `legend`.
    ///
    /// ```
    /// use piece_cover::{Army, Legend};
    ///
    /// let legend = Legend::new().define("X=NN")?;
    /// let army = Army::read("3X, two amazons and a bishop", &legend)?;
    /// assert_eq!(army.to_string(), "B+2amazon+3X");
    /// # Ok::<(), piece_cover::TextError>(())
    /// ```
    pub fn read(text: &str, legend: &Legend) -> Result<Self, TextError> {
        check_length(text.len())?;
        let text = join_names(text, legend);
        let words = words(&text)?;
        let mut tokens = words.iter().flat_map(tokens).peekable();
        let mut army = None;
        // A number that waits for its piece.
        let mut waiting: Option<(usize, Token<'_>)> = None;
        while let Some(token) = tokens.next() {
            let word = token.text.to_lowercase();
            let is_joint = matches!(&*word, "+" | "&" | "and");
            let is_article = waiting.is_none() && is_article(&word, tokens.peek(), legend);
            match (waiting, number(&word)?.or(is_article.then_some(1))) {
                (Some((_, first)), next) if next.is_some() || is_joint => return Err(alone(first)),
                (None, _) if is_joint => {}
                // `Q4 B` is more likely four queens than four bishops.
                (_, Some(_)) if token.ends_its_word && token.follows_a_piece => {
                    return Err(alone(token));
                }
                (_, Some(count)) => waiting = Some((count, token)),
                (Some(_), None) if is_times(token.text, tokens.peek(), legend) => {}
                (_, None) => {
                    let count = waiting.take().map(|(count, _)| count);
                    army = Some(add(army.unwrap_or_default(), count, token.text, legend)?);
                }
            }
        }
        if let Some((_, token)) = waiting {
            return Err(alone(token));
        }
        let army: Self = army.ok_or_else(|| fault("the army names no piece"))?;
        legend.with_all(army.counts().map(|(kind, _)| kind))?;
        Ok(army)
    }
}

/// Closes the gap in each name of two words, so that a `dragon king` is not a dragon and a king.
fn join_names(text: &str, legend: &Legend) -> String {
    // A shorter word may be letters of pieces, as in `rook S`.
    const SHORTEST: usize = 4;
    let is_gap = |sign: char| sign.is_whitespace() && !"\r\n".contains(sign) || "-_".contains(sign);
    let mut joined = String::new();
    for part in text.split_inclusive(is_gap) {
        let second = part.split(|sign| !in_name(sign)).next().unwrap_or_default();
        if second.len() >= SHORTEST {
            let before = joined.trim_end_matches(is_gap);
            let first = &before[before.trim_end_matches(in_name).len()..];
            if first.len() >= SHORTEST && legend.kind(&format!("{first}{second}")).is_ok() {
                joined.truncate(before.len());
            }
        }
        joined.push_str(part);
    }
    joined
}

/// Whether `word` is the `a` of `a bishop`, and not a piece's letter.
fn is_article(word: &str, next: Option<&Token<'_>>, legend: &Legend) -> bool {
    let is_named = |next: &Token<'_>| next.text.len() > 3 && legend.kind(next.text).is_ok();
    matches!(word, "a" | "an")
        && next.is_some_and(|next| is_named(next) || legend.get('A').is_none() && next.text != "+")
}

/// Whether `word` is the `x` of `4xQ`, and not a piece's letter.
fn is_times(word: &str, next: Option<&Token<'_>>, legend: &Legend) -> bool {
    let has_x = legend.get('X').is_some();
    let is_piece = |next: &Token<'_>| next.text.starts_with(in_name) || has_x && next.text == "X";
    (matches!(word, "x" | "×" | "*") || word == "X" && !has_x) && next.is_some_and(is_piece)
}

/// A number, a run of letters and figurines, or one other sign.
#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a str,
    follows_a_piece: bool,
    ends_its_word: bool,
}

fn tokens<'a>(word: &Word<'a>) -> impl Iterator<Item = Token<'a>> + use<'a> {
    let (mut rest, mut follows_a_piece) = (word.text, false);
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let end = match first {
            '0'..='9' => rest.find(|c: char| !c.is_ascii_digit()),
            _ if in_name(first) => rest.find(|c: char| !in_name(c) && !"xX".contains(c)),
            _ => Some(first.len_utf8()),
        };
        let text;
        (text, rest) = rest.split_at(end.unwrap_or(rest.len()));
        Some(Token {
            text,
            follows_a_piece: std::mem::replace(
                &mut follows_a_piece,
                in_name(first) || first == 'X',
            ),
            ends_its_word: rest.is_empty(),
        })
    })
}

/// No piece has an x in its name, so that can be the sign in `4xQ`.
fn in_name(sign: char) -> bool {
    !"xX".contains(sign) && (sign.is_alphabetic() || is_figurine(sign))
}

/// A chess figurine, or a mark that only chooses how one is drawn.
fn is_figurine(sign: char) -> bool {
    matches!(sign, '♔'..='♟') || is_selector(sign)
}

fn is_selector(sign: char) -> bool {
    matches!(sign, '\u{fe0e}' | '\u{fe0f}')
}

/// The value of a word in lower case, if it is a number.
fn number(word: &str) -> Result<Option<usize>, TextError> {
    if word.starts_with(|c: char| c.is_ascii_digit()) {
        let count = word.parse::<u32>().map_err(|_| too_many())?;
        return Ok(Some(count as usize));
    }
    Ok(NUMBERS.iter().position(|n| *n == word).map(|at| at + 1))
}

/// Adds the type that `word` names, or else the type of each of its letters. In `4QB` the number
/// belongs to the first letter alone.
fn add(
    mut army: Army,
    mut count: Option<usize>,
    word: &str,
    legend: &Legend,
) -> Result<Army, TextError> {
    let lower = word.to_lowercase();
    let is_plural = lower.len() > 1 && lower.ends_with('s') && Kind::named(&lower).is_none();
    let letters = word.chars().filter(|c| !is_selector(*c));
    let by_letter = letters.map(|c| Some(legend.piece(c)?.kind));
    let kinds = match legend.kind(word) {
        Ok(_) if count.is_none() && is_plural => {
            return Err(fault(&format!("no number stands before {}", quote(word))));
        }
        Ok(kind) => vec![kind],
        Err(_) => (by_letter.collect::<Option<Vec<_>>>())
            .filter(|kinds| !kinds.is_empty())
            .ok_or_else(|| unknown(word))?,
    };
    for kind in kinds {
        army = army.with(count.take().unwrap_or(1), kind);
    }
    u32::try_from(army.len()).map_or_else(|_| Err(too_many()), |_| Ok(army))
}

fn fault(cause: &str) -> TextError {
    TextError::new(format!("{cause}; write an army such as 4Q+B"))
}

fn unknown(word: &str) -> TextError {
    fault(&format!(
        "{} is no piece{}: the letters are K, Q, R, B, N (knight), P and any that you define",
        quote(word),
        Kind::suggestion(word)
    ))
}

fn alone(number: Token<'_>) -> TextError {
    let number = quote(number.text);
    fault(&format!("the number {number} must stand before its piece"))
}

fn too_many() -> TextError {
    fault("that is more pieces than any board holds")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn every_ordinary_spelling_gives_the_same_army() {
        for text in [
            "4Q+B",
            "QQQQB",
            "4q + b",
            "4QB",
            "4Q1B",
            "B 2Q 2Q",
            "4×Q, 1xB",
            "4 x Q; B",
            "4♕+♝\u{fe0f}",
            "\u{feff}4 queens and 1 Bishop\r\n",
            "Four queens & a bishop",
            "[\"Q\", \"Q\", \"Q\", \"Q\", \"B\"]",
            "4Q+B+0N",
        ] {
            assert_eq!(text.parse::<Army>().unwrap().to_string(), "4Q+B", "{text}");
        }
    }

    #[test]
    fn numbers_are_read_as_words() {
        for (word, count) in NUMBERS.into_iter().zip(1..) {
            let army: Army = format!("{word} kings").parse().unwrap();
            assert_eq!(army.len(), count, "{word}");
        }
    }

    #[test]
    fn fairy_pieces_are_read_by_name_or_by_a_defined_letter() {
        let legend = ["X=NN", "A=KN", "S=D"]
            .into_iter()
            .try_fold(Legend::new(), Legend::define);
        let legend = legend.unwrap();
        for (text, army) in [
            ("10 Camels", "10camel"),
            ("2zebra+B", "B+2zebra"),
            ("an empress, fers and 2 chancellors", "3empress+fers"),
            ("3X", "3X"),
            ("3x+2xX", "5X"),
            ("3XQ 2xQ", "3Q+3X"),
            ("10A + a rook + A S", "R+11A+S"),
        ] {
            let read = Army::read(text, &legend).unwrap();
            assert_eq!(read.to_string(), army, "{text}");
            assert_eq!(Army::read(army, &legend), Ok(read));
        }
        let clash = Army::read("2amazon", &legend).unwrap_err().to_string();
        assert!(clash.contains("the letter A is already taken"), "{clash}");
    }

    #[test]
    fn a_name_of_two_words_is_one_piece() {
        let legend = Legend::new().define("S=D").unwrap();
        for (text, army) in [
            ("10 superqueens", "10amazon"),
            ("10 Super Queens", "10amazon"),
            ("dragon king", "dragon"),
            (
                "2 dragon  kings and a dragon\u{a0}horse",
                "2dragon+dragon-horse",
            ),
            ("3dragon-horse+K", "K+3dragon-horse"),
            ("dragon, king", "K+dragon"),
            ("dragon+king", "K+dragon"),
            ("king dragon", "K+dragon"),
            ("rook S", "R+S"),
        ] {
            let read = Army::read(text, &legend).unwrap();
            assert_eq!(read.to_string(), army, "{text}");
            assert_eq!(Army::read(army, &legend), Ok(read));
        }
    }

    #[test]
    fn a_fault_is_named() {
        for (text, cause) in [
            (" + ", "names no piece"),
            ("4Q+Z", "'Z' is no piece"),
            ("10A", "'A' is no piece (did you mean 'amazon'?)"),
            ("4X", "'X' is no piece"),
            ("4Q-B", "'-' is no piece"),
            ("2Kt", "'Kt' is no piece"),
            ("4 qeens", "did you mean 'queen'"),
            ("Q\u{1b}", "'\\u{1b}' is no piece"),
            ("Q4B1", "'1' must stand before"),
            ("Q4 B", "'4' must stand before"),
            ("4+Q", "'4' must stand before"),
            ("4 1 Q", "'4' must stand before"),
            ("queens 4 bishops", "no number stands before 'queens'"),
            ("1.5Q", "'.' is no piece"),
            ("9999999999Q", "more pieces than any board"),
            ("4294967295Q+Q", "more pieces than any board"),
        ] {
            let fault = text.parse::<Army>().expect_err(text).to_string();
            assert!(fault.contains(cause), "{text}: {fault}");
        }
    }

    proptest! {
        #![proptest_config(crate::slow::seeded(2000))]

        #[test]
        fn what_is_read_reads_back_in_either_case(text in "[QbN♞ax0-4+, ]{0,6}") {
            let army = text.parse::<Army>().ok();
            prop_assert_eq!(text.to_uppercase().parse().ok(), army.clone());
            prop_assert_eq!(army.as_ref().and_then(|army| army.to_string().parse().ok()), army);
        }
    }
}
