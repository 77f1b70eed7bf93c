//! With the feature `serde`, values are stored as the text that they are written in, and checked
//! when they are read. Counts are decimal strings, since they outgrow a double.

use std::collections::BTreeMap;

use puzzle_board::{Kind, Position, Quotas, Square};
use puzzle_text::serde_as;
use serde::{Deserialize, Serialize};

use crate::model::answer::Count;
use crate::model::army::Army;
use crate::model::puzzle::{Opponent, Puzzle};
use crate::model::rules::Rules;

/// The text of an army does not define its letters, so one with fairy pieces is a list.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredArmy {
    Text(String),
    Counts(Vec<(Kind, usize)>),
}

serde_as!(Army => StoredArmy, |army| match army.is_orthodox() {
    true => StoredArmy::Text(army.to_string()),
    false => StoredArmy::Counts(army.counts().collect()),
}, |stored| Ok(match stored {
    StoredArmy::Text(text) => text.parse()?,
    StoredArmy::Counts(counts) => {
        (counts.into_iter()).fold(Self::new(), |army, (kind, count)| army.with(count, kind))
    }
}));

#[derive(Serialize, Deserialize)]
struct StoredCount {
    solutions: String,
    classes: String,
    #[serde(default)]
    by_size: BTreeMap<usize, String>,
}

serde_as!(Count => StoredCount, |count| StoredCount {
    solutions: count.solutions.to_string(),
    classes: count.classes.to_string(),
    by_size: count.by_size.iter().map(|(&size, ways)| (size, ways.to_string())).collect(),
}, |stored| {
    let by_size = stored.by_size.into_iter().map(|(size, ways)| ways.parse().map(|n| (size, n)));
    Ok(Self {
        solutions: stored.solutions.parse()?,
        classes: stored.classes.parse()?,
        by_size: by_size.collect::<Result<_, _>>()?,
    })
});

/// The memory that a puzzle may use belongs to a machine, and is not stored.
#[derive(Serialize, Deserialize)]
struct StoredPuzzle {
    given: Position,
    army: Army,
    opponent: Option<Opponent>,
    rules: Rules,
    #[serde(default, skip_serializing_if = "Quotas::is_empty")]
    quotas: Quotas,
    stand_on: Vec<Square>,
    targets: Vec<Square>,
    must_cover: usize,
    may_cover: usize,
    any: Option<Kind>,
    by_size: bool,
}

serde_as!(Puzzle => StoredPuzzle, |puzzle| StoredPuzzle {
    given: puzzle.given().clone(),
    army: puzzle.army().clone(),
    opponent: puzzle.opponent().cloned(),
    rules: puzzle.rules(),
    quotas: puzzle.quotas().clone(),
    stand_on: puzzle.stand_on().collect(),
    targets: puzzle.targets().collect(),
    must_cover: puzzle.must_cover(),
    may_cover: puzzle.may_cover(),
    any: puzzle.any(),
    by_size: puzzle.is_by_size(),
}, |stored| {
    let puzzle = Self::cover(stored.given, stored.army, stored.rules)?.with_quotas(stored.quotas)?;
    let puzzle = puzzle.standing_on(stored.stand_on)?.targeting(stored.targets)?;
    if stored.must_cover > stored.may_cover || stored.may_cover > puzzle.area() {
        return Err("must_cover is above may_cover, or that is above the number of targets".into());
    }
    let puzzle = puzzle.with_covered(stored.must_cover..=stored.may_cover);
    let puzzle = stored.opponent.into_iter().try_fold(puzzle, Self::against)?;
    let puzzle = stored.any.into_iter().try_fold(puzzle, Self::with_any)?;
    Ok(if stored.by_size { puzzle.by_size() } else { puzzle })
});
