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

use puzzle_diagram::{Diagram, Token};
use star_battle::{Marks, Puzzle, Square};

pub use self::answer::Answer;
pub use self::generate::Generator;
pub use self::request::{Question, Request};

/// The board of a puzzle, with its regions lettered and a player's marks.
pub fn diagram(puzzle: &Puzzle, marks: &Marks) -> Diagram {
    (starred(puzzle, &marks.stars).lettered(puzzle.regions())).cross(marks.crossed.iter().copied())
}

/// The regions and some stars.
fn starred(puzzle: &Puzzle, stars: &[Square]) -> Diagram {
    let board = Diagram::new(puzzle.size().ranks(), puzzle.size().files());
    (board.regions(puzzle.regions())).tokens(stars.iter().map(|&star| (star, Token::Star)))
}

fn names(squares: &[Square]) -> Vec<String> {
    squares.iter().map(Square::to_string).collect()
}
