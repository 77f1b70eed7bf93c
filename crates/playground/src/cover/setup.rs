//! Choosing the puzzle to cover: from the address, the controls or the generator.

use piece_cover::{Board, Difficulty, Famous, Generator, Position, Puzzle, Rules, Size, Square};
use puzzle_board::Notation;
use puzzle_report::cover::words::{RULES, rule_names, with_rule};

use super::{Cover, Look, stays};
use crate::chessboard;
use crate::refusal::Result;
use crate::search::Search;
use crate::view::{Fields, named, unknown};

pub(super) fn grade(name: &str) -> Result<Difficulty> {
    named("a difficulty", name, Difficulty::ALL, Difficulty::name)
}

fn switched(rules: Rules, name: &str, on: bool) -> Result<Rules> {
    with_rule(rules, name, on).ok_or_else(|| unknown("a rule", name, &RULES))
}

/// The board with its given pieces in an address, and the rules.
pub(super) fn read_board(game: &Fields) -> Result<(Position, Rules)> {
    chessboard::require_whole(game, &["given"])?;
    let size: Option<Size> = game.parse("size")?;
    let notation = size.map_or(Notation::new(), |size| Notation::new().size(size));
    let given = match game.get("given") {
        Some(text) => notation.position(text)?,
        None => size.unwrap_or_default().into(),
    };
    let rules = (game.list("rules"))
        .try_fold(Rules::default(), |rules, name| switched(rules, name, true))?;
    Ok((given, rules))
}

/// The puzzle in an address.
pub(super) fn read(game: &Fields) -> Result<Puzzle> {
    let (given, rules) = read_board(game)?;
    let army = game
        .parse("army")?
        .unwrap_or_else(|| Famous::ALL[0].puzzle().army().clone());
    Ok(Puzzle::cover(given, army, rules)?)
}

impl Cover {
    pub(super) fn address(&self) -> Fields {
        let given = self.puzzle.given();
        let is_bare = *given == given.size().into();
        Fields::from_iter([
            ("army", self.puzzle.army().to_string()),
            ("size", given.size().to_string()),
            ("given", if is_bare { String::new() } else { given.grid() }),
            ("rules", rule_names(self.puzzle.rules()).join(",")),
            ("grade", self.grade.map_or("", Difficulty::name).into()),
            ("placed", self.placed_names().join(",")),
        ])
    }

    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let puzzle = &self.puzzle;
        let (mut given, mut army, mut rules) = (
            puzzle.given().clone(),
            puzzle.army().clone(),
            puzzle.rules(),
        );
        match name {
            "preset" => {
                let famous = named("a puzzle", value, Famous::ALL, |famous| famous.name)?;
                self.start(famous.puzzle(), None);
                return Ok(());
            }
            "size" => given = resized(&given, value.parse()?)?,
            "army" => army = value.parse()?,
            rule => rules = switched(rules, rule, !value.is_empty())?,
        }
        self.change(Puzzle::cover(given, army, rules)?);
        Ok(())
    }

    /// Builds a wall on `square`, or takes the wall there down. A given piece stays.
    pub(super) fn toggle_wall(&mut self, square: Square) -> Result<()> {
        let given = self.puzzle.given();
        if given.piece_at(square).is_some() {
            self.remark(stays(given, square));
            return Ok(());
        }
        let is_wall = |&other: &Square| given.board().is_wall(other) != (other == square);
        let board = Board::new(given.size()).with_walls(given.size().squares().filter(is_wall))?;
        let given = Position::new(board).with_pieces(given.pieces())?;
        self.change(Puzzle::cover(
            given,
            self.puzzle.army().clone(),
            self.puzzle.rules(),
        )?);
        Ok(())
    }

    pub(super) fn generate(&mut self, difficulty: &str, search: &Search) -> Result<()> {
        let grade = grade(difficulty)?;
        let generator = Generator::new(grade).board(self.puzzle.given().size());
        let generator = generator.rules(self.puzzle.rules());
        for invention in generator.batch(1, self.seed, &search.watch) {
            self.start(
                invention.map_err(|error| search.refusal(error))?.puzzle,
                Some(grade),
            );
            self.look.is_graded = true;
        }
        Ok(())
    }

    pub(super) fn start(&mut self, puzzle: Puzzle, grade: Option<Difficulty>) {
        (self.puzzle, self.grade) = (puzzle, grade);
        (self.placed, self.look) = (Vec::new(), Look::default());
    }

    /// Changes the puzzle under the placed pieces. Those that it has no room for go back.
    pub(super) fn change(&mut self, puzzle: Puzzle) {
        let mut left = puzzle.army().clone();
        self.placed.retain(|&(square, kind)| {
            let fewer = (left.clone())
                .without(1, kind)
                .filter(|_| puzzle.given().board().contains(square));
            fewer.map(|fewer| left = fewer).is_some()
        });
        self.grade = self.grade.filter(|_| puzzle == self.puzzle);
        self.puzzle = puzzle;
    }
}

/// The walls and pieces of `given` that lie within `size`, each on the square of the same name.
fn resized(given: &Position, size: Size) -> Result<Position> {
    let walls = given.board().walls().filter(|&wall| size.contains(wall));
    let pieces = given.pieces().filter(|&(square, _)| size.contains(square));
    Ok(Position::new(Board::new(size).with_walls(walls)?).with_pieces(pieces)?)
}
