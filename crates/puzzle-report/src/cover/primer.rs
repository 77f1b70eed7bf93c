//! What a covering sheet tells a beginner: how its pieces move, and one worked example.

use std::collections::BTreeSet;

use piece_cover::{
    Army, Colour, Difficulty, Generator, Invention, Kind, Piece, Position, Rules, Size,
};
use puzzle_diagram::{Diagram, Labels, Sheet};
use puzzle_watch::Watch;

use super::{reasons, words};
use crate::lesson::{self, Lesson};

/// The example is the shortest of so many easy puzzles.
const CANDIDATES: usize = 24;

/// The pieces of `positions` that move differently, which for pawns depends on their colour.
fn pieces<'a>(positions: impl Iterator<Item = &'a Position>) -> BTreeSet<Piece> {
    let as_shown = |(_, piece): (_, Piece)| match piece.kind {
        Kind::Pawn => piece,
        kind => kind.white(),
    };
    positions.flat_map(Position::pieces).map(as_shown).collect()
}

fn way(pawn: Piece) -> &'static str {
    match pawn.colour {
        Colour::White => "up",
        Colour::Black => "down",
    }
}

/// A further line of the rules for each colour of pawn in `positions`.
pub(super) fn pawns<'a>(
    positions: impl Iterator<Item = &'a Position>,
) -> impl Iterator<Item = String> {
    let pawns = pieces(positions)
        .into_iter()
        .filter(|it| it.kind == Kind::Pawn);
    pawns.map(|pawn| {
        format!(
            "\nA {} pawn attacks one square diagonally {} the page.",
            pawn.colour,
            way(pawn)
        )
    })
}

/// `piece` in the middle of a small board, with the squares that it attacks.
fn moves(piece: Piece) -> Diagram {
    let size = Size::new(5, 5).expect("it is a board");
    let middle = size.square(2, 2).expect("it is on the board");
    let position = (Position::from(size).with_pieces([(middle, piece)])).expect("there is room");
    let how = match piece.kind {
        Kind::King => "one square, any way".into(),
        Kind::Queen => "straight or diagonally".into(),
        Kind::Rook => "straight, any distance".into(),
        Kind::Bishop => "diagonally, any distance".into(),
        Kind::Knight => "two on, and one aside".into(),
        _ => format!("one square diagonally {}", way(piece)),
    };
    (Diagram::of(&position).labels(Labels::None))
        .highlight(position.lines(piece, middle).flatten())
        .caption(format!("The {}\n{how}", piece.kind))
}

/// A small puzzle under `rules`, with as short an argument as has more than one step. If it can, it has
/// just the first and the last of `pieces`.
fn example(pieces: &BTreeSet<Piece>, rules: Rules) -> Option<(Invention, Lesson)> {
    let ends = pieces.first().into_iter().chain(pieces.last());
    let (two, watch) = (
        ends.fold(Army::new(), |army, it| army.with(1, it.kind)),
        Watch::new(),
    );
    [(4, Some(two)), (4, None), (5, None)]
        .into_iter()
        .find_map(|(side, army)| {
            let generator = Generator::new(Difficulty::Easy).board(Size::new(side, side).ok()?);
            let generator = army
                .into_iter()
                .fold(generator.rules(rules), Generator::army);
            let explained = generator
                .batch(CANDIDATES, 0, &watch)
                .flatten()
                .filter_map(|made| {
                    let lesson =
                        reasons::lesson(&made.puzzle, &made.puzzle.explain(&watch).ok()?.steps);
                    (lesson.0.len() > 1).then_some((made, lesson))
                });
            explained.min_by_key(|(_, lesson)| lesson.text().len())
        })
}

/// Adds both to `sheet`, whose puzzles have these `solutions`.
pub(super) fn add<'a>(
    sheet: Sheet,
    solutions: impl Iterator<Item = &'a Position>,
    rules: Rules,
) -> Sheet {
    let mut pieces = pieces(solutions);
    let example = example(&pieces, rules);
    pieces.extend(self::pieces(example.iter().map(|(made, _)| &made.solution)));
    let sheet = sheet
        .section("How the pieces attack")
        .panels(pieces.into_iter().map(moves));
    let Some((Invention { puzzle, .. }, lesson)) = example else {
        return sheet;
    };
    let board = Diagram::of(puzzle.given()).caption(format!("Add {}", words::army(puzzle.army())));
    (sheet.section(format!("A worked example\n{}", lesson::KEY)))
        .panels([board.clone()])
        .panels(lesson.diagrams(&board))
}
