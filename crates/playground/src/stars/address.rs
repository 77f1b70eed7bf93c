//! A game of stars in the address: `grid=AAB/ACB/CCB&stars=1&colours=red,8db4f0,none&marks=Sa1,Xb2`.

use std::collections::BTreeMap;

use star_battle::{Difficulty, Puzzle, Regions, Size, Square, Tint};

use super::{Mark, Stars};
use crate::chessboard;
use crate::refusal::{Refusal, Result};
use crate::view::Fields;

/// The puzzle with which a newcomer begins.
const FIRST: &str = "AABBBBBB/AAABBBCB/AAABDEEE/AAAFFEEE/AAFFFFEF/AFFFFFFF/GGHGGFFF/GGGGFFFF";

/// In place of the colour of a region that has none.
const NONE: &str = "none";

impl Mark {
    /// Such as `Sa1` or `Xb2`.
    pub(super) fn on(self, square: Square) -> String {
        match self {
            Self::Star => format!("S{square}"),
            Self::Cross => format!("X{square}"),
        }
    }
}

pub(super) fn puzzle(game: &Fields) -> Result<Puzzle> {
    chessboard::require_whole(game, &["grid"])?;
    let regions: Regions = game.parse("grid")?.map_or_else(|| FIRST.parse(), Ok)?;
    let regions = match tints(game)? {
        tints if tints.is_empty() => regions,
        tints if tints.len() == regions.len() => regions.tinted(tints),
        _ => return Err(Refusal::input("colours: give one for each region")),
    };
    Ok(Puzzle::new(regions, game.parse("stars")?.unwrap_or(1))?)
}

/// Colours in digits are named together, as those of a screenshot are.
fn tints(game: &Fields) -> Result<Vec<Option<Tint>>> {
    let rgb = |word: &str| Some(Tint::read(&format!("#{word}"))?.rgb);
    let measured = Vec::from_iter(game.list("colours").filter_map(rgb));
    let mut measured = Tint::named(&measured).into_iter();
    let tint = |word| match Tint::read(word) {
        _ if rgb(word).is_some() => Ok(measured.next()),
        None if word != NONE => Err(Refusal::input(format!(
            "colours: {} is no colour",
            puzzle_text::quote(word)
        ))),
        tint => Ok(tint),
    };
    game.list("colours").map(tint).collect()
}

/// Such as `8db4f0`.
pub(super) fn digits(tint: &Tint) -> String {
    tint.rgb.map(|it| format!("{it:02x}")).concat()
}

pub(super) fn marks(game: &Fields, size: Size) -> Result<BTreeMap<Square, Mark>> {
    let mark = |word: &str| match word.split_at_checked(1) {
        Some(("S", name)) => Ok((chessboard::square(name, size)?, Mark::Star)),
        Some(("X", name)) => Ok((chessboard::square(name, size)?, Mark::Cross)),
        _ => Err(Refusal::input(format!(
            "marks: write a star as Sa1 and a cross as Xa1, not {}",
            puzzle_text::quote(word)
        ))),
    };
    game.list("marks").map(mark).collect()
}

impl Stars {
    pub(super) fn address(&self) -> Fields {
        let regions = self.puzzle.regions();
        let colour = |region| match regions.tint(region) {
            Some(tint) if Tint::read(&tint.name).as_ref() == Some(tint) => {
                tint.name.replace(' ', "-")
            }
            Some(tint) => digits(tint),
            None => NONE.into(),
        };
        let colours = Some(Vec::from_iter((0..regions.len()).map(colour)))
            .filter(|all| all.iter().any(|it| it != NONE));
        Fields::from_iter([
            ("grid", regions.to_string()),
            ("stars", self.puzzle.stars().to_string()),
            ("colours", colours.unwrap_or_default().join(",")),
            ("grade", self.grade.map_or("", Difficulty::name).into()),
            ("marks", self.mark_names().join(",")),
        ])
    }

    pub(super) fn mark_names(&self) -> Vec<String> {
        self.marks.iter().map(|(&at, mark)| mark.on(at)).collect()
    }
}
