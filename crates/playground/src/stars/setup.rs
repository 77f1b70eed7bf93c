//! Choosing the star puzzle: from a text, a screenshot, the controls or the generator.

use base64::prelude::{BASE64_STANDARD, Engine};
use puzzle_report::read::Literal;
use puzzle_report::stars::read;
use serde::Deserialize;
use star_battle::{Difficulty, Generator, Marks, Pixels, Puzzle, Regions, Size, Square, Tint};

use super::{Mark, Stars};
use crate::printed::{self, Printed};
use crate::refusal::{Refusal, Result};
use crate::scene::Tone;
use crate::search::Search;
use crate::view::unknown;

/// A picture that the browser has decoded.
#[derive(Deserialize)]
pub(crate) struct Screenshot {
    width: usize,
    height: usize,
    /// The bytes of [`Pixels::new`], in Base64.
    pixels: String,
}

impl Stars {
    pub(crate) fn of_screenshot(shot: &Screenshot) -> Result<Self> {
        let bytes = BASE64_STANDARD.decode(&shot.pixels)?;
        let pixels = Pixels::new(shot.width, shot.height, &bytes)?;
        let words = "Compare this board with your picture, and repaint any square that differs. Marks in a picture are not read: tap yours in.";
        Ok(Self {
            remark: Some(Tone::Plain.note(words)),
            ..Self::new(read::picture(&pixels, None)?)
        })
    }

    /// The player's marks stay if the text poses the same puzzle, and brings none.
    pub(super) fn paste(&mut self, text: &str) -> Result<()> {
        let (puzzle, marks) = pasted(text)?;
        let posed = |it: &Puzzle| (it.regions().to_string(), it.stars());
        if posed(&puzzle) != posed(&self.puzzle) || marks != Marks::default() {
            self.start(puzzle, None);
        }
        for (squares, mark) in [(marks.stars, Mark::Star), (marks.crossed, Mark::Cross)] {
            self.marks.extend(squares.into_iter().map(|at| (at, mark)));
        }
        Ok(())
    }

    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<()> {
        match (name, value.split_once(',')) {
            ("stars", _) => self.change(self.puzzle.regions().clone(), value.parse()?)?,
            ("next", Some((side, stars))) => self.look.next = Some((side.parse()?, stars.parse()?)),
            ("next", None) => self.look.next = None,
            _ => return Err(unknown("a setting", name, &["stars", "next"])),
        }
        Ok(())
    }

    /// Moves `square` into the region of `like`. Letters may shift, so each region is given the colour
    /// in which it was shown.
    pub(super) fn repaint(&mut self, square: Square, like: Square) -> Result<()> {
        let old = self.puzzle.regions();
        if old.of(square) == old.of(like) {
            return Ok(());
        }
        let region = |at| old.of(if at == square { like } else { at });
        let (new, shown) = (Regions::new(old.size(), region), self.tints());
        if new.len() < old.len() {
            return Err(Refusal::input(format!(
                "{square} is all that is left of its region; give that another square first"
            )));
        }
        let tint = |nth| Some(shown[region(new.squares(nth).next()?)?].clone());
        let tints = Vec::from_iter((0..new.len()).map(tint));
        self.change(new.tinted(tints), self.puzzle.stars())
    }

    /// The colour in which each region is shown.
    pub(super) fn tints(&self) -> Vec<Tint> {
        let regions = self.puzzle.regions();
        let tint = |(region, plain)| regions.tint(region).cloned().unwrap_or(plain);
        (0..regions.len()).zip(Tint::palette()).map(tint).collect()
    }

    pub(super) fn generate(&mut self, grade: Difficulty, search: &Search) -> Result<()> {
        let present = (self.puzzle.size().ranks(), self.puzzle.stars());
        let (side, stars) = self.look.next.unwrap_or(present);
        let generator = Generator::new(Size::new(side, side)?, stars, grade)?;
        for invention in generator.batch(1, self.seed, &search.watch) {
            let invention = invention.map_err(|error| search.refusal(error))?;
            self.start(invention.puzzle, Some(grade));
        }
        Ok(())
    }

    fn start(&mut self, puzzle: Puzzle, grade: Option<Difficulty>) {
        (self.puzzle, self.grade, self.look.repainting) = (puzzle, grade, false);
        self.marks.clear();
    }

    /// Changes the puzzle under the player's marks.
    fn change(&mut self, regions: Regions, stars: usize) -> Result<()> {
        let puzzle = Puzzle::new(regions, stars)?;
        self.grade = self.grade.filter(|_| puzzle == self.puzzle);
        self.puzzle = puzzle;
        Ok(())
    }
}

/// The one puzzle of a text, and the marks of the command that poses it.
fn pasted(text: &str) -> Result<(Puzzle, Marks)> {
    let printed = Printed::read(text, "Stars");
    if let Ok(Some(command)) = &printed
        && let Some(grid) = command.argument(1)
    {
        let stars = command.flag("stars").map(str::parse).transpose()?;
        let puzzle = only(read::puzzles(grid, stars)?)?;
        let flags = ["at", "crossed"].map(|name| command.flag(name));
        let marks = read::marks(&Literal, flags, &puzzle)?;
        return Ok((puzzle, marks));
    }
    // What the command has printed for another tab is best refused as that.
    let puzzles = read::puzzles(text, None).map_err(|it| printed.err().unwrap_or(it.into()))?;
    Ok((only(puzzles)?, Marks::default()))
}

fn only(puzzles: Vec<Puzzle>) -> Result<Puzzle> {
    let [puzzle] = <[_; 1]>::try_from(puzzles).map_err(|all| printed::several(all.len()))?;
    Ok(puzzle)
}
