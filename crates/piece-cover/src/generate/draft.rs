//! A solved position to make a puzzle from.
//!
//! Walls are scattered, the army is spread to cover much of what is left, and each square that it
//! misses becomes a wall too. Such a square lies on no piece's line, so walling it hides nothing.
//! Its mirror image may, so symmetric walls are added until nothing is left uncovered.

use puzzle_board::{Kind, Position, Square, Symmetry};
use puzzle_watch::Watch;

use super::Generator;
use super::notes::{Cast, Notes};
use crate::base::random::Random;
use crate::model::army::Army;
use crate::model::check::check;
use crate::model::rules::Rules;

/// What an army is drawn from when none is asked for.
const BAG: [Kind; 8] = {
    use Kind::{Bishop, King, Knight, Queen, Rook};
    [Queen, Rook, Rook, Bishop, Bishop, Knight, Knight, King]
};
/// Such an army grows until no more than this share of the board is uncovered, in hundredths.
const UNCOVERED: usize = 14;
/// A piece that wants a guard cannot be walled, so it counts as so many more uncovered squares.
const UNGUARDED: usize = 3;

/// A position that solves the generator's rules, with `walls` hundredths of the board walled at the
/// outset. Most attempts give one.
pub(super) fn solved_position<const W: usize>(
    generator: &Generator,
    walls: usize,
    random: &mut Random,
    watch: &Watch,
) -> Option<Position> {
    let (given, rules) = (&generator.given, generator.rules);
    let empty = given
        .board()
        .squares()
        .filter(|&s| given.piece_at(s).is_none());
    let mirror = match generator.symmetric {
        true => Symmetry::MirrorFiles,
        false => Symmetry::Identity,
    };
    // Of two squares that are each other's image, one draws the lot for both.
    let drawing = empty.filter(|&square| square <= mirror.square(given.size(), square));
    let scattered = drawing.filter(|_| random.below(100) < walls);
    let mut position = walled(given, scattered.chain(given.board().walls()), mirror)?;
    let cast = Cast::<W>::orthodox(&position, rules);
    let attacks = &cast.attacks;
    // Sets a piece where it leaves the fewest squares uncovered, and tells where and how many.
    let add = |position: &mut Position, kind: Kind, random: &mut Random| {
        if watch.is_stopped() {
            return None;
        }
        let notes = Notes::new(&cast, position, &Army::new().with(1, kind));
        let mut ways = Vec::from_iter(notes.open.iter());
        random.shuffle(&mut ways);
        let outcomes = ways.iter().map(|&way| {
            let (uncovered, occupied) = (notes.uncovered_after(way), notes.occupied().with(way.1));
            (
                way.1,
                uncovered.len() + UNGUARDED * (uncovered & occupied).len(),
            )
        });
        let (index, uncovered) = outcomes.min_by_key(|&(_, uncovered)| uncovered)?;
        position
            .put(attacks.board.square(index), kind.white())
            .ok()?;
        Some((attacks.board.square(index), uncovered))
    };

    let mut squares = Vec::new();
    let army = generator.army.clone().unwrap_or(required(rules));
    let mut kinds = Vec::from_iter(army.kinds().flat_map(|kind| vec![kind; army.count(kind)]));
    random.shuffle(&mut kinds);
    for kind in kinds {
        squares.push(add(&mut position, kind, random)?.0);
    }
    if generator.army.is_none() {
        let mut bag = BAG;
        random.shuffle(&mut bag);
        let enough = attacks.board.squares().len() * UNCOVERED / 100;
        loop {
            let (square, uncovered) = add(&mut position, bag[random.below(4)], random)?;
            squares.push(square);
            if uncovered <= enough {
                break;
            }
        }
    }
    for _ in 0..random.below(3) {
        for square in &mut squares {
            let kind = position.take(*square)?.kind;
            *square = add(&mut position, kind, random)?.0;
        }
    }

    loop {
        let verdict = check(&position, rules);
        if !verdict.breaches.is_empty() {
            return None;
        } else if verdict.uncovered.is_empty() {
            return Some(position);
        }
        position = walled(&position, verdict.uncovered, mirror)?;
    }
}

/// The pieces that the rules call for.
pub(super) fn required(rules: Rules) -> Army {
    Army::new().with(if rules.opposite_bishops { 2 } else { 0 }, Kind::Bishop)
}

/// `position` with more walls and their images, unless a piece stands on one of them.
fn walled(
    position: &Position,
    walls: impl IntoIterator<Item = Square>,
    mirror: Symmetry,
) -> Option<Position> {
    let both = |wall| [wall, mirror.square(position.size(), wall)];
    let board = position
        .board()
        .clone()
        .with_walls(walls.into_iter().flat_map(both));
    Position::new(board.ok()?)
        .with_pieces(position.pieces())
        .ok()
}
