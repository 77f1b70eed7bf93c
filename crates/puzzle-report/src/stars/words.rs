//! The names and sentences in which star puzzles are told.

use star_battle::{Marks, Puzzle, Square, Unit, Verdict};

use super::read::COLOURS;
use crate::words::{capitalised, counted, listed, noun};

/// The rules, for someone who has only the board.
pub fn rules(stars: usize) -> String {
    let stars = counted(stars, "star");
    format!(
        "Put {stars} in each rank (row), file (column) and region. No two stars may touch, even at a corner."
    )
}

/// The line `Grid: AAB/ACB/CCB, 2 stars`, below one of colours if there are any. They read back as the
/// puzzle.
pub fn notation(puzzle: &Puzzle) -> String {
    let colours = colours(puzzle).map(|line| line + "\n").unwrap_or_default();
    match puzzle.stars() {
        1 => format!("{colours}Grid: {}", puzzle.regions()),
        stars => format!("{colours}Grid: {}, {stars} stars", puzzle.regions()),
    }
}

/// `Colours: A red, B blue`, or nothing for regions without colours.
fn colours(puzzle: &Puzzle) -> Option<String> {
    let regions = puzzle.regions();
    let colour = |region| {
        Some(format!(
            "{} {}",
            regions.label(region),
            regions.tint(region)?.name
        ))
    };
    let colours = Vec::from_iter((0..regions.len()).filter_map(colour));
    (!colours.is_empty()).then(|| format!("{COLOURS} {}", colours.join(", ")))
}

/// Units of one sort: `the red and blue regions`, `region C`, `ranks 2 to 5`.
pub fn units(puzzle: &Puzzle, units: &[Unit]) -> String {
    let regions = puzzle.regions();
    let colour = |unit: &Unit| match *unit {
        Unit::Region(region) => regions.colour_name(region),
        _ => None,
    };
    let (sort, index) = (sort(units), |unit: &Unit| {
        let (Unit::Region(nth) | Unit::Rank(nth) | Unit::File(nth)) = *unit;
        nth
    });
    if let Some(colours) = units.iter().map(colour).collect::<Option<Vec<_>>>() {
        return format!("the {} {sort}", listed(colours));
    }
    let name = |unit: &Unit| match *unit {
        Unit::Region(region) => regions.label(region),
        Unit::Rank(rank) => (rank + 1).to_string(),
        Unit::File(file) => puzzle_text::file_name(file),
    };
    let runs = units.chunk_by(|one, next| index(one) + 1 == index(next));
    let names = runs.flat_map(|run| match run {
        [first, _, .., last] if !matches!(first, Unit::Region(_)) => {
            vec![format!("{} to {}", name(first), name(last))]
        }
        _ => run.iter().map(name).collect(),
    });
    format!("{sort} {}", listed(names))
}

/// `region`, `ranks`
pub(super) fn sort(units: &[Unit]) -> String {
    let sort = match units.first() {
        Some(Unit::Rank(_)) => "rank",
        Some(Unit::File(_)) => "file",
        _ => "region",
    };
    noun(units.len(), sort)
}

/// A sentence for each rule that is broken.
pub fn faults(puzzle: &Puzzle, verdict: &Verdict) -> Vec<String> {
    let astray = (verdict.astray.iter()).map(|star| format!("The star on {star} is in no region."));
    let touching = (verdict.touching.iter())
        .map(|(one, other)| format!("The stars on {one} and {other} touch."));
    let crowded = verdict.crowded.iter().map(|(unit, stars)| {
        let (unit, most) = (capitalised(units(puzzle, &[*unit])), puzzle.stars());
        format!(
            "{unit} has stars on {}, and may have only {most}.",
            listed(stars)
        )
    });
    astray.chain(touching).chain(crowded).collect()
}

/// `Stars are still missing in region C, ranks 2 and 4, and file a.`
pub fn missing(puzzle: &Puzzle, verdict: &Verdict) -> Option<String> {
    let lacking = Vec::from_iter(verdict.lacking.iter().map(|&(unit, _)| unit));
    let sorts = lacking.chunk_by(|one, next| sort(&[*one]) == sort(&[*next]));
    let sorts = Vec::from_iter(sorts.map(|alike| units(puzzle, alike)));
    (!sorts.is_empty()).then(|| format!("Stars are still missing in {}.", sorts.join("; in ")))
}

/// `Take back the star on a1 and the crosses on b2 and b3: no solution agrees with your marks.`
pub fn wrong(wrong: &Marks) -> String {
    let sorts = [("star", &wrong.stars), ("cross", &wrong.crossed)].into_iter();
    let sorts = sorts.filter(|(_, squares)| !squares.is_empty());
    let marks = listed(sorts.map(|(mark, squares)| {
        format!("the {} on {}", noun(squares.len(), mark), listed(squares))
    }));
    format!("Your marks are a dead end. Take back {marks}.")
}

/// What a player is told whose stars are a solution.
pub const SOLVED: &str = "Your stars solve the puzzle.";

/// What she is told of a puzzle that has none.
pub fn impossible(puzzle: &Puzzle) -> String {
    let stars = counted(puzzle.stars(), "star");
    format!("This puzzle has no solution with {stars} in each rank, file and region.")
}

/// The hint where no deduction is found.
pub fn attempt(square: Square) -> String {
    format!(
        "No short argument settles a square here. A solution with your marks has a star on {square}."
    )
}
