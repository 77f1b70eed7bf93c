//! Puzzles and marks, as people give them or as we print them.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use puzzle_board::Region;
use star_battle::{Marks, Pixels, Puzzle, Square, Tint, Watch};

use crate::read::{self, Source};
use crate::refusal::Refusal;

/// How the lines begin on which an answer names its stars and its colours.
pub(super) const STARS: &str = "Stars:";
pub(super) const COLOURS: &str = "Colours:";

/// The puzzles of a text. `stars` overrules what that says.
pub fn puzzles(text: &str, stars: Option<usize>) -> Result<Vec<Puzzle>, Refusal> {
    let answers = read::answers(text).map_err(Refusal::new)?;
    if answers.is_empty() {
        return Ok(coloured(
            Puzzle::read_all(text, stars).map_err(Refusal::new)?,
            text,
        ));
    }
    let mut puzzles = Vec::new();
    for answer in answers {
        let said = match &answer["stars"] {
            said if said.is_null() => None,
            said => Some(
                said.as_u64()
                    .ok_or_else(|| Refusal::new("the JSON's \"stars\" is no whole number"))?
                    as usize,
            ),
        };
        let grid = read::held(&answer, &["grid", "regions"]).map_err(Refusal::new)?;
        puzzles.extend(Puzzle::read_all(&grid, stars.or(said)).map_err(Refusal::new)?);
    }
    Ok(puzzles)
}

/// The puzzle of a printed answer, with the colours that this names.
fn coloured(mut puzzles: Vec<Puzzle>, text: &str) -> Vec<Puzzle> {
    if let ([puzzle], Some(colours)) = (
        &mut puzzles[..],
        text.lines().find_map(|it| it.strip_prefix(COLOURS)),
    ) {
        let named = Vec::from_iter(
            colours
                .split(',')
                .filter_map(|it| it.trim().split_once(' ')),
        );
        let regions = puzzle.regions();
        let tint = |region| Tint::read(named.iter().find(|it| it.0 == regions.label(region))?.1);
        let tinted = regions.clone().tinted((0..regions.len()).map(tint));
        *puzzle = Puzzle::new(tinted, puzzle.stars()).expect("only the colours differ");
    }
    puzzles
}

/// The search for the stars of a screenshot looks at its watch so often at most: some tenths of a second.
const POLLS: usize = 2_000;

/// The puzzle in a screenshot. Unless its `stars` are given, they are the fewest with which it is found
/// to have just one solution, or else one.
pub fn picture(pixels: &Pixels, stars: Option<usize>) -> Result<Puzzle, Refusal> {
    let regions = pixels.regions().map_err(|fault| {
        Refusal::new(format_args!(
            "{fault}. Crop a sharp screenshot to the whole board, or type it: a letter for each region and / after each row, as in AABB/ACCB/ACDB/DDDB"
        ))
    })?;
    let is_proper = |&stars: &usize| {
        let polls = AtomicUsize::new(0);
        let brief = Watch::new().until(move || polls.fetch_add(1, Relaxed) > POLLS);
        let solved = Puzzle::new(regions.clone(), stars).map(|it| it.solve(&brief));
        matches!(solved, Ok(Ok(Some(solved))) if solved.is_unique())
    };
    let stars = stars.or_else(|| (1..=regions.len() / 4).find(is_proper));
    Puzzle::new(regions, stars.unwrap_or(1)).map_err(Refusal::new)
}

/// The squares of `flag`: a list, a grid of marks, or the stars of an answer.
pub fn squares(
    source: &impl Source,
    flag: &str,
    argument: &str,
    puzzle: &Puzzle,
) -> Result<Vec<Square>, Refusal> {
    read::argument(source, flag, argument, &["squares"], |text| {
        let named = Vec::from_iter(text.lines().filter_map(|line| line.strip_prefix(STARS)));
        match if let [only] = named[..] { only } else { text } {
            none if none.trim_matches([' ', '[', ']']).is_empty() => Ok(Vec::new()),
            squares => squares.parse::<Region>()?.squares(puzzle.size()),
        }
    })
}

/// The marks of `--at` and `--crossed`.
pub fn marks(
    source: &impl Source,
    [at, crossed]: [Option<&str>; 2],
    puzzle: &Puzzle,
) -> Result<Marks, Refusal> {
    let read = |flag, text: Option<&str>| {
        text.map_or(Ok(Vec::new()), |it| squares(source, flag, it, puzzle))
    };
    let (stars, crossed) = (read("--at", at)?, read("--crossed", crossed)?);
    match stars.iter().find(|star| crossed.contains(star)) {
        Some(both) => Err(Refusal::new(format_args!(
            "{both} has both a star and a cross; leave one out"
        ))),
        None => Ok(Marks { stars, crossed }),
    }
}
