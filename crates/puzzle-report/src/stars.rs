//! Star puzzles.
//!
//! A puzzle is [read] from text or pixels. With a player's marks and a [`Question`] it is a [`Request`],
//! which becomes an [`Answer`].

mod answer;
mod generate;
pub mod read;
pub mod reasons;
mod request;
pub mod words;

use piece_cover::{Army, Kind};
use puzzle_board::{Quota, Quotas};
use puzzle_diagram::{Diagram, Token};
use star_battle::{Marks, Puzzle, Square};

pub use self::answer::Answer;
pub use self::generate::Generator;
pub use self::request::{Question, Request};
use crate::refusal::Refusal;

/// The board of a puzzle, with its regions lettered and a player's marks.
pub fn diagram(puzzle: &Puzzle, marks: &Marks) -> Diagram {
    (starred(puzzle, &marks.stars).lettered(puzzle.regions())).cross(marks.crossed.iter().copied())
}

/// The same puzzle as `place` poses it, with kings and quotas. It serves `--export`.
pub fn as_placement(puzzle: &Puzzle) -> Result<piece_cover::Puzzle, Refusal> {
    let (regions, mut quotas) = (puzzle.regions(), Quotas::default());
    let each = Quota::between(puzzle.stars() as u16, puzzle.stars() as u16);
    (quotas.per_rank, quotas.per_file, quotas.per_region) = (each, each, each);
    quotas.regions = Some(regions.clone());
    let kings = Army::new().with(puzzle.stars() * regions.len(), Kind::King);
    let squares = puzzle
        .size()
        .squares()
        .filter(|&it| regions.of(it).is_some());
    let placement = piece_cover::Puzzle::place(puzzle.size(), kings);
    (placement.and_then(|it| it.standing_on(squares)?.with_quotas(quotas))).map_err(Refusal::new)
}

/// The regions and some stars.
fn starred(puzzle: &Puzzle, stars: &[Square]) -> Diagram {
    let board = Diagram::new(puzzle.size().ranks(), puzzle.size().files());
    (board.regions(puzzle.regions())).tokens(stars.iter().map(|&star| (star, Token::Star)))
}

fn names(squares: &[Square]) -> Vec<String> {
    squares.iter().map(Square::to_string).collect()
}
