//! The crate, as its users see it.

mod against_the_rule;
mod generator;
mod notation;
mod screenshots;

use star_battle::{Difficulty, Generator, Invention, Puzzle, Size, Watch};

const GRID: &str = "AAAABB/ACDABB/CCDDDB/CBBBBB/CEEBEF/CCEEEF";

fn puzzle(grid: &str, stars: usize) -> Puzzle {
    Puzzle::new(grid.parse().unwrap(), stars).unwrap()
}

fn invented(side: usize, stars: usize, grade: Difficulty, batch: usize) -> Vec<Invention> {
    let generator = Generator::new(Size::new(side, side).unwrap(), stars, grade).unwrap();
    generator
        .batch(batch, 7, &Watch::new())
        .map(Result::unwrap)
        .collect()
}
