//! Placements drawn at random, every one as likely as every other.

use std::iter;

use puzzle_board::{Colour, Kind, Shade, SquareSet, with_words};

use super::is_repaired;
use super::trials::{Attempt, Flaws, Trials};
use crate::base::random::Random;
use crate::model::puzzle::Puzzle;
use crate::model::troop::TroopId;
use crate::tables::puzzle::PuzzleTables;

/// The placements that one job draws.
const DRAWS: u64 = 1 << 14;

pub(super) fn draw(trials: &mut Trials<'_>) {
    let puzzle = trials.puzzle;
    if is_repaired(puzzle) {
        while let Some(draws) = trials.next_wave(DRAWS) {
            trials.run_wave(|_, random, gives_up| {
                Some((best_by_the_rule(puzzle, draws, random, gives_up), ()))
            });
        }
        return;
    }
    with_words!(puzzle.size(), W => {
        let tables = PuzzleTables::<W>::new(puzzle);
        while let Some(draws) = trials.next_wave(DRAWS) {
            trials.run_wave(|_, random, gives_up| {
                Some((best_of(puzzle, &tables, draws, random, gives_up), ()))
            });
        }
    });
}

/// As [`best_of`], with no tables.
fn best_by_the_rule(
    puzzle: &Puzzle,
    draws: u64,
    mut random: Random,
    gives_up: &dyn Fn() -> bool,
) -> Attempt {
    let troops = puzzle
        .numbered_troops()
        .flat_map(|(id, troop)| iter::repeat_n(id, troop.count));
    let (mut free, mut best) = (Vec::from_iter(puzzle.free_squares()), Attempt::NONE);
    while best.tries < draws && best.flaws != Flaws::NONE && (best.tries == 0 || !gives_up()) {
        let draw = |(nth, troop)| {
            let other = nth + random.below(free.len() - nth);
            free.swap(nth, other);
            (free[nth], troop)
        };
        let placed = Vec::from_iter(troops.clone().enumerate().map(draw));
        let flaws = Flaws::of(puzzle, &placed);
        best.tries += 1;
        if flaws < best.flaws {
            (best.placed, best.flaws) = (placed, flaws);
        }
    }
    best
}

/// The first of the best of so many `draws`, which end at a solution.
fn best_of<const W: usize>(
    puzzle: &Puzzle,
    tables: &PuzzleTables<W>,
    draws: u64,
    mut random: Random,
    gives_up: &dyn Fn() -> bool,
) -> Attempt {
    let board = &tables.attacks.board;
    let army =
        (puzzle.numbered_troops()).flat_map(|(id, t)| iter::repeat_n((id.index(), 0), t.count));
    let mut pieces = Vec::from_iter(army.chain(tables.given.iter().copied()));
    let mut free = Vec::from_iter(board.set(puzzle.free_squares()));
    let kinds = Vec::from_iter(puzzle.distinct_pieces().iter().map(|piece| piece.kind));
    let shades = Shade::ALL.map(|shade| board.shade(shade));
    let drawn = puzzle.pieces();
    let mut best = Attempt::NONE;
    while best.tries < draws && best.flaws != Flaws::NONE && !(best.tries % 32 == 31 && gives_up())
    {
        for nth in 0..drawn {
            let other = nth + random.below(free.len() - nth);
            free.swap(nth, other);
            pieces[nth].1 = free[nth];
        }
        best.tries += 1;
        let has_bishop = |shade: &SquareSet<W>| {
            (pieces.iter()).any(|&(piece, at)| kinds[piece] == Kind::Bishop && shade.contains(at))
        };
        let lacks_a_shade = puzzle.rules().opposite_bishops && !shades.iter().all(has_bishop);
        let (clashes, covered) = judge(tables, &pieces);
        let broken = usize::from(clashes) + usize::from(lacks_a_shade);
        let placed = |&(troop, at): &(usize, usize)| (board.square(at), TroopId::new(troop));
        let placed = || Vec::from_iter(pieces[..drawn].iter().map(placed));
        let flaws = Flaws::new(puzzle, broken, covered);
        if flaws < best.flaws {
            (best.placed, best.flaws) = (placed(), flaws);
        }
    }
    best
}

/// Whether these pieces on their squares break the peace, and the targets that they cover.
#[inline(always)]
fn judge<const W: usize>(tables: &PuzzleTables<W>, pieces: &[(usize, usize)]) -> (bool, usize) {
    let attacks = &tables.attacks;
    let is_black = |piece| attacks.has_two_sides && attacks.rider(piece).colour == Colour::Black;
    let mut sides = [SquareSet::EMPTY; 2];
    for &(piece, at) in pieces {
        sides[usize::from(is_black(piece))].insert(at);
    }
    let (mut clashes, mut covered) = (false, SquareSet::EMPTY);
    for &(piece, at) in pieces {
        let controlled = attacks.controlled(piece, at, sides[0] | sides[1]);
        let enemies = sides[usize::from(attacks.has_two_sides && !is_black(piece))];
        clashes |= controlled.meets(enemies.without(at));
        covered |= controlled;
    }
    (
        clashes && attacks.rules.peaceful,
        (covered & tables.targets).len(),
    )
}
