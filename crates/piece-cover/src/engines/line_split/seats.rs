//! The solutions of a split in which no diagonal is contested.
//!
//! White's queens take live squares so that each line that was called white gets one. Black's live
//! squares are then just those that are left alone.

use std::ops::ControlFlow::{self, Continue};

use puzzle_board::{Size, Square};

use super::bound::{Split, diagonals};
use crate::engines::Collector;
use crate::model::troop::{Placed, TroopId};

/// A set of lines: the diagonals as the bound numbers them, then the ranks, then the files.
type LineSet = u128;

/// A live square, and the white lines through it.
type Seat = (Square, LineSet);

/// Shows `visit` every solution of `split`, whose white ranks are `ranks`, by so many queens of a side.
#[inline(never)]
pub(super) fn each(
    (size, ranks, split): (Size, u32, Split),
    [whites, blacks]: [(TroopId, usize); 2],
    collector: &mut Collector<'_>,
    visit: &mut Visit<'_>,
) -> ControlFlow<()> {
    let (mut white, mut black, mut white_lines) = (Vec::new(), Vec::new(), 0);
    for square in size.squares() {
        let (rank, file) = (square.rank(), square.file());
        let [falling, rising] = diagonals(rank, file);
        let lines = [
            (falling, split.is_white(falling)),
            (rising, split.is_white(rising)),
            (80 + rank, Some(ranks >> rank & 1 == 1)),
            (104 + file, Some(split.files >> file & 1 == 1)),
        ];
        let own = lines.iter().filter(|(_, is_white)| *is_white == Some(true));
        let own = own.fold(0, |own: LineSet, (line, _)| own | 1 << line);
        white_lines |= own;
        if own == 0 {
            black.push((square, 0));
        } else if lines.iter().all(|(_, is_white)| *is_white != Some(false)) {
            white.push((square, own));
        }
    }
    let add_black: &mut Visit<'_> =
        &mut |placed, collector| choose(&black, blacks, 0, placed, collector, visit);
    choose(
        &white,
        whites,
        white_lines,
        &mut Vec::new(),
        collector,
        add_black,
    )
}

type Visit<'a> = dyn FnMut(&mut Vec<Placed>, &mut Collector<'_>) -> ControlFlow<()> + 'a;

/// Adds so many queens of a troop to `placed` on `seats`, in every way that meets all `unmet` lines.
fn choose(
    seats: &[Seat],
    (troop, queens): (TroopId, usize),
    unmet: LineSet,
    placed: &mut Vec<Placed>,
    collector: &mut Collector<'_>,
    visit: &mut Visit<'_>,
) -> ControlFlow<()> {
    collector.poll()?;
    if queens == 0 {
        return if unmet == 0 {
            visit(placed, collector)
        } else {
            Continue(())
        };
    }
    for first in 0..(seats.len() + 1).saturating_sub(queens) {
        let within_reach = seats[first..].iter().fold(0, |all, (_, lines)| all | lines);
        if unmet & !within_reach != 0 || unmet.count_ones() as usize > 4 * queens {
            break;
        }
        let (square, lines) = seats[first];
        placed.push((square, troop));
        choose(
            &seats[first + 1..],
            (troop, queens - 1),
            unmet & !lines,
            placed,
            collector,
            visit,
        )?;
        placed.pop();
    }
    Continue(())
}
