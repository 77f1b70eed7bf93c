//! The addresses of puzz.link, which are read and written and never fetched.
//!
//! One ends in `starbattle/COLUMNS/ROWS/STARS/BORDERS`. The borders are bits, five to a digit of base 32
//! with the highest first: those between columns row by row, and from a new digit those between rows.

use puzzle_board::{Regions, Size, Square};
use puzzle_text::{TextError, quote};

use crate::puzzle::Puzzle;

const KIND: &str = "starbattle";

/// Why a puzzle has no address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "an address holds only borders, so every square must lie in a region, and every region be in one piece"
)]
pub struct LinkError;

/// The pairs of neighbours that each part of the borders is about, in order.
fn neighbours(size: Size) -> [Vec<[Square; 2]>; 2] {
    let top_down = || {
        (0..size.ranks())
            .rev()
            .flat_map(move |rank| (0..size.files()).map(move |file| (rank, file)))
    };
    [(0, 1), (1, 0)].map(|(down, right)| {
        let pair = |(rank, file): (usize, usize)| {
            Some([
                size.square(rank, file)?,
                size.square(rank.checked_sub(down)?, file + right)?,
            ])
        };
        top_down().filter_map(pair).collect()
    })
}

/// The regions that are left when `joined` neighbours lie in one.
pub(crate) fn flooded(size: Size, joined: &[[Square; 2]]) -> Regions {
    let index = |square: Square| square.rank() * size.files() + square.file();
    let mut parents = Vec::from_iter(0..size.ranks() * size.files());
    let root = |parents: &[usize], mut at: usize| {
        while parents[at] != at {
            at = parents[at];
        }
        at
    };
    for pair in joined {
        let [one, other] = pair.map(|it| root(&parents, index(it)));
        parents[one.max(other)] = one.min(other);
    }
    Regions::new(size, |square| Some(root(&parents, index(square))))
}

/// The regions and the stars of the address in `word`, if it is one.
pub(crate) fn read(word: &str) -> Option<Result<(Regions, usize), TextError>> {
    let (site, query) = word.split_once('?').unwrap_or(("", word));
    let mut parts = query.split(['&', '#']).next()?.split('/').peekable();
    let kind = parts.next()?.trim_end_matches("_edit");
    if kind != KIND {
        let fault = format!(
            "this address holds a puzzle called {}, and not a {KIND}; type its grid, or give a screenshot",
            quote(kind)
        );
        return site
            .contains(['.', '/'])
            .then(|| Err(TextError::new(fault)));
    }
    // Flags for the look of the page may stand before the size.
    while parts
        .next_if(|part| part.starts_with(char::is_alphabetic))
        .is_some()
    {}
    let damaged =
        |cause: &str| TextError::new(format!("the address {cause}; copy all of it again"));
    let mut read = || {
        let mut number = || parts.next()?.parse::<usize>().ok();
        let (files, ranks, stars) = (number(), number(), number());
        let ((files, ranks), stars) = files
            .zip(ranks)
            .zip(stars)
            .ok_or_else(|| damaged("lacks its size or its stars"))?;
        let size =
            Size::new(ranks, files).map_err(|_| damaged("has no size that a board can have"))?;
        Puzzle::validate(size, stars).map_err(|fault| TextError::new(fault.to_string()))?;
        let mut digits = parts.next().unwrap_or_default().chars();
        let mut joined = Vec::new();
        for five in neighbours(size).iter().flat_map(|part| part.chunks(5)) {
            let digit = digits.next().ok_or_else(|| damaged("is cut short"))?;
            let digit = digit
                .to_digit(32)
                .ok_or_else(|| damaged(&format!("has {digit:?} among its borders")))?;
            joined.extend(
                (0..)
                    .zip(five)
                    .filter(|(nth, _)| digit & 16 >> nth == 0)
                    .map(|it| *it.1),
            );
        }
        match digits.all(|digit| digit == '0') {
            true => Ok((flooded(size, &joined), stars)),
            false => Err(TextError::new(
                "the address holds more than borders, such as shaded squares; type its grid, with '.' for each of those",
            )),
        }
    };
    Some(read())
}

impl Puzzle {
    /// The puzzle's address at puzz.link.
    pub fn link(&self) -> Result<String, LinkError> {
        let is_border =
            |&[one, other]: &[Square; 2]| self.regions().of(one) != self.regions().of(other);
        let digit = |five: &[[Square; 2]]| {
            let bits = (0..)
                .zip(five)
                .map(|(nth, pair)| u32::from(is_border(pair)) * (16 >> nth));
            char::from_digit(bits.sum(), 32)
        };
        let parts = neighbours(self.size());
        let borders = String::from_iter(
            parts
                .iter()
                .flat_map(|part| part.chunks(5))
                .filter_map(digit),
        );
        let (side, stars) = (self.side(), self.stars());
        let link = format!("https://puzz.link/p?{KIND}/{side}/{side}/{stars}/{borders}");
        match read(&link) {
            Some(Ok((regions, _))) if regions.to_string() == self.regions().to_string() => Ok(link),
            _ => Err(LinkError),
        }
    }
}

pub(crate) fn all_neighbours(size: Size) -> Vec<[Square; 2]> {
    neighbours(size).concat()
}
