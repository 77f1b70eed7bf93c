//! How many squares one more piece leaves uncovered, for all of its squares at once.
//!
//! A square that is uncovered stays so unless the new piece controls it. A covered one is lost only
//! if it is *fragile*: just one sliding piece controls it, since the new piece cannot stand on two
//! of its lines. It is lost when the new piece steps between them and does not control it.

use puzzle_board::{Kind, SquareSet};

use crate::model::troop::TroopId;
use crate::tables::control::Control;
use crate::tables::counters::Areas;
use crate::tables::puzzle::PuzzleTables;

/// For each free square, the squares left uncovered once a piece of `troop` stands there. No ride
/// may be listed.
#[inline(always)]
pub(super) fn uncovered<const W: usize>(
    tables: &PuzzleTables<W>,
    control: &Control<W>,
    occupied: SquareSet<W>,
    troop: TroopId,
) -> Areas<W> {
    let attacks = &tables.attacks.board;
    let (mut covered, mut safe) = (control.steady, control.steady);
    for from in control.straight | control.diagonal {
        let attacked = control.slid_from(tables, from, occupied);
        safe |= covered & attacked;
        covered |= attacked;
    }

    let mut uncovered = Areas::ZERO;
    let everywhere = attacks.squares();
    uncovered.add_each(
        tables.targets - covered,
        #[inline(always)]
        |square| everywhere - tables.attacks.controllers(troop.index(), square, occupied),
    );
    let rider = tables.attacks.rider(troop.index());
    for (mover, sliders, carries_on) in [
        (Kind::Rook, control.straight, rider.straight),
        (Kind::Bishop, control.diagonal, rider.diagonal),
    ] {
        // A piece that slides along these lines controls all that it hides.
        if carries_on {
            continue;
        }
        for from in sliders {
            let attacked = attacks.blocked(mover.white(), from, occupied);
            uncovered.add_each(
                (attacked - safe) & tables.targets,
                #[inline(always)]
                |square| {
                    // Indices rise or fall steadily along a line.
                    let span = SquareSet::below(from) ^ SquareSet::below(square);
                    let between = attacked & attacks.unblocked(mover.white(), square) & span;
                    between - tables.reaches(troop)[square]
                },
            );
        }
    }
    uncovered
}
