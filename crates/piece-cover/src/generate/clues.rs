//! Takes the pieces of a solved position into the army until every one still given is needed.
//!
//! When a piece is lifted from a puzzle with one solution, any solution with that kind on that square
//! again is the known one. So the piece is needed just if there is a solution without it, and that
//! rival remains however many more are lifted. One pass is therefore enough.

use puzzle_board::{Kind, Position};
use puzzle_watch::Watch;

use super::argue::{Choice, Outcome};
use super::notes::{Cast, Notes, Ways};
use super::{Aim, Generator};
use crate::base::random::Random;
use crate::model::army::Army;

/// The positions looked at in search of one rival. An attempt that needs more is given up.
const NODE_LIMIT: usize = 400;

/// The given position and the army of a puzzle whose only solution is `solved`. There is none if a
/// search grows too long or is stopped, if the army is not of the size wished for, or if a piece that
/// the generator must keep is not needed.
pub(super) fn fewest<const W: usize>(
    generator: &Generator,
    aim: &Aim,
    cast: &Cast<W>,
    solved: &Position,
    random: &mut Random,
    watch: &Watch,
) -> Option<(Position, Army)> {
    let is_kept = |square| generator.given.piece_at(square).is_some();
    // A black pawn has no army to go back to.
    let mut pieces = Vec::from_iter(solved.pieces().filter(|&(_, p)| p != Kind::Pawn.black()));
    random.shuffle(&mut pieces);
    pieces.sort_by_key(|&(square, _)| is_kept(square));

    let (mut given, mut army) = (solved.clone(), Army::new());
    for (square, piece) in pieces {
        let (mut fewer, more) = (given.clone(), army.clone().with(1, piece.kind));
        fewer.take(square);
        let mut notes = Notes::new(cast, &fewer, &more);
        notes.strike((cast.number(piece), cast.attacks.board.index(square)));
        if !is_solvable(notes, &mut { NODE_LIMIT }, watch)? {
            if is_kept(square) || more.len() > *aim.to_place.end() {
                return None;
            }
            (given, army) = (fewer, more);
        }
    }
    aim.to_place.contains(&army.len()).then_some((given, army))
}

/// Whether any solution agrees with the notes, if that is known within `nodes_left`.
pub(super) fn is_solvable<const W: usize>(
    mut notes: Notes<'_, W>,
    nodes_left: &mut usize,
    watch: &Watch,
) -> Option<bool> {
    *nodes_left = nodes_left.checked_sub(1).filter(|_| !watch.is_stopped())?;
    let outcome = notes.deduce(Choice::Cheap, &mut Vec::new());
    if outcome != Outcome::Stuck {
        return Some(outcome == Outcome::Solved);
    }
    let squares = notes.uncovered().into_iter();
    let fewest = squares.map(|it| notes.ways_to(it)).min_by_key(Ways::len);
    for way in fewest.unwrap_or(notes.open).iter() {
        if is_solvable(notes.after(way), nodes_left, watch)? {
            return Some(true);
        }
        notes.strike(way);
    }
    Some(false)
}
