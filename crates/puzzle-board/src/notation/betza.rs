//! Moves in Betza's notation: `QN`, `NN`, `R4`, `(2,5)`.

use std::fmt;
use std::str::FromStr;

use puzzle_text::{TextError, check_length, did_you_mean, quote, trim};

use super::names;
use crate::moves::{BISHOP, FERS, ROOK, WAZIR, leaper};
use crate::{Leap, Moves, Size};

/// The shorthands, the atoms, and the older letters of two of them, which are only read.
const LETTERS: [(char, &[Leap]); 15] = [
    ('K', &[WAZIR, FERS]),
    ('Q', &[ROOK, BISHOP]),
    ('R', &[ROOK]),
    ('B', &[BISHOP]),
    ('W', &[WAZIR]),
    ('F', &[FERS]),
    ('D', &[leaper(0, 2)]),
    ('N', &[leaper(1, 2)]),
    ('A', &[leaper(2, 2)]),
    ('H', &[leaper(0, 3)]),
    ('C', &[leaper(1, 3)]),
    ('Z', &[leaper(2, 3)]),
    ('G', &[leaper(3, 3)]),
    ('L', &[leaper(1, 3)]),
    ('J', &[leaper(2, 3)]),
];

/// The lower-case letters that restrict or change the atom after them. None is supported.
const MODIFIERS: [(char, &str); 20] = [
    ('a', "again"),
    ('b', "backward"),
    ('c', "capture only"),
    ('e', "en passant"),
    ('f', "forward"),
    ('g', "grasshopper"),
    ('h', "half"),
    ('i', "initial"),
    ('j', "jumping"),
    ('l', "left"),
    ('m', "move only"),
    ('n', "non-jumping"),
    ('o', "cylindrical"),
    ('p', "cannon"),
    ('q', "circular"),
    ('r', "right"),
    ('s', "sideways"),
    ('t', "then"),
    ('v', "vertical"),
    ('z', "crooked"),
];

/// Reads the name of a piece, or Betza's notation, or several of those joined by `+`.
///
/// The notation has the atoms W F D N A H C Z G and `(m,n)`, and the shorthands K Q R B. L and J are
/// the older letters of C and Z. An atom that is doubled rides, and a number after it is its range, 0
/// being no limit.
///
/// ```
/// use puzzle_board::Moves;
///
/// let amazon: Moves = "amazon".parse()?;
/// assert_eq!(amazon, "WWFF(1,2)".parse()?);
/// assert_eq!(amazon.to_string(), "QN");
/// # Ok::<(), puzzle_board::TextError>(())
/// ```
impl FromStr for Moves {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        check_length(text.len())?;
        let mut leaps = Vec::new();
        for part in text.split('+').map(trim) {
            match names::named(part).map(|named| *named.moves()) {
                Some(pawn) if pawn.is_pawn() && !text.contains('+') => return Ok(pawn),
                Some(pawn) if pawn.is_pawn() => {
                    return Err(fault("a pawn's moves cannot be joined to others"));
                }
                Some(named) => leaps.extend(named.leaps()),
                None => leaps.extend(read(part)?),
            }
        }
        let most = Self::LIMIT;
        Self::new(leaps).ok_or_else(|| fault(&format!("a piece has at most {most} leaps")))
    }
}

fn read(text: &str) -> Result<Vec<Leap>, TextError> {
    if text.is_empty() {
        return Err(fault("the moves are missing"));
    }
    let (mut leaps, mut rest) = (Vec::new(), text);
    while !rest.is_empty() {
        let (own, after) = atom(rest, text)?;
        let repeat = |after| atom(after, text).ok().filter(|(next, _)| *next == own);
        let again = repeat(after);
        let after = again.as_ref().map_or(after, |(_, after)| after);
        if repeat(after).is_some() {
            return Err(fault(&format!(
                "{} has an atom three times in a row: once it leaps, twice it rides, \
                 and a number after it is its range",
                quote(text)
            )));
        }
        let digits;
        (digits, rest) = after.split_at(after.bytes().take_while(u8::is_ascii_digit).count());
        let range = |leap: &Leap| match digits.parse() {
            Ok(range @ 1..) => range,
            _ if digits.is_empty() && again.is_none() => leap.range(),
            _ => Leap::UNLIMITED,
        };
        leaps.extend(own.iter().filter_map(|leap| with_range(*leap, range(leap))));
    }
    Ok(leaps)
}

fn with_range(leap: Leap, range: usize) -> Option<Leap> {
    let (short, long) = leap.distances();
    Leap::new(short, long, range)
}

/// The leaps of the atom or shorthand that `rest`, the end of `whole`, begins with, and what follows.
fn atom<'a>(rest: &'a str, whole: &str) -> Result<(Vec<Leap>, &'a str), TextError> {
    if let Some((_, leaps)) = LETTERS.iter().find(|(letter, _)| rest.starts_with(*letter)) {
        return Ok((leaps.to_vec(), &rest[1..]));
    }
    let Some(inside) = rest.strip_prefix('(') else {
        return Err(unknown(rest, whole));
    };
    let leap = inside.split_once(')').and_then(|(pair, after)| {
        let (m, n) = pair.split_once(',')?;
        let leap = Leap::new(trim(m).parse().ok()?, trim(n).parse().ok()?, 1)?;
        Some((vec![leap], after))
    });
    leap.ok_or_else(|| {
        TextError::new(format!(
            "{} is no leap; write two distances below {}, not both 0, such as (1,2)",
            quote(rest),
            Size::COMPACT
        ))
    })
}

/// Why `rest`, the end of `whole`, begins with no atom.
fn unknown(rest: &str, whole: &str) -> TextError {
    let symbol = rest.chars().next().unwrap_or_default();
    let is_word = whole.len() > 3 && whole.chars().skip(1).all(char::is_lowercase);
    let near = did_you_mean(whole, names::all());
    let modifier = MODIFIERS.iter().find(|(letter, _)| *letter == symbol);
    fault(&match modifier {
        _ if is_word => format!("{} is no piece{near}", quote(whole)),
        Some((letter, name)) => format!(
            "'{letter}' in {} is a modifier ({name}), and modifiers are not supported",
            quote(whole)
        ),
        None => format!(
            "{} in {} is none of the atoms W F D N A H C Z G (m,n) and the shorthands K Q R B{near}",
            quote(&symbol.to_string()),
            quote(whole)
        ),
    })
}

fn fault(cause: &str) -> TextError {
    TextError::new(format!(
        "{cause}; write a name such as amazon, or Betza's notation in capitals, \
         such as QN, NN, R4 or (2,5)"
    ))
}

/// Writes Betza's notation, which reads back. A pawn, which would need a modifier, is `pawn`.
impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_pawn() {
            return f.write_str("pawn");
        }
        let mut left = self.leaps().to_vec();
        for (letter, leaps) in &LETTERS[..4] {
            if leaps.iter().all(|leap| left.contains(leap)) {
                left.retain(|leap| !leaps.contains(leap));
                write!(f, "{letter}")?;
            }
        }
        for leap in left {
            let (short, long) = leap.distances();
            let known = LETTERS
                .iter()
                .find(|(_, own)| **own == [leaper(short, long)]);
            let atom = known.map_or_else(|| format!("({short},{long})"), |(c, _)| c.to_string());
            match leap.range() {
                1 => write!(f, "{atom}")?,
                Leap::UNLIMITED => write!(f, "{atom}{atom}")?,
                range => write!(f, "{atom}{range}")?,
            }
        }
        Ok(())
    }
}
