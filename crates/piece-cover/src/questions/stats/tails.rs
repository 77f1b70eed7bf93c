//! Every way to add the tail of an army to its head, tallied by the squares left uncovered.

use std::ops::ControlFlow::{self, Break, Continue};

use puzzle_watch::Watch;

use super::last_pair::{Shadows, Standing, Totals};
use super::last_piece;
use crate::model::troop::{Placed, TroopId};
use crate::tables::candidate::Candidate;
use crate::tables::control::Control;
use crate::tables::puzzle::{PuzzleTables, Remaining};

/// Some pieces set down: the pieces left, and what those standing control.
type Node<const W: usize> = (Remaining<W>, Control<W>);

/// What one thread works with.
pub(super) struct ThreadTotals<const W: usize> {
    /// The placements by the number of squares uncovered, with room to spare. Each adds the size of
    /// a class, less than 2¹⁵, so no thread lives to overflow these.
    singles: Vec<u64>,
    /// The same for those that were tallied by their last pair.
    pairs: Totals,
    standing: Standing,
    /// The pieces that `standing` was prepared for, and what remains after them, if they are a head but for its last piece.
    /// Heads come in runs that differ only in that piece.
    stem: Option<(Vec<Placed>, Remaining<W>)>,
}

impl<const W: usize> Default for ThreadTotals<W> {
    fn default() -> Self {
        Self {
            singles: vec![0; 64 * W + 8],
            pairs: [[0; _]; _],
            standing: Standing::default(),
            stem: None,
        }
    }
}

impl<const W: usize> ThreadTotals<W> {
    /// The placements by the number of squares uncovered.
    pub(super) fn into_totals(mut self) -> Vec<u64> {
        for lane in self.pairs {
            for (total, pairs) in self.singles.iter_mut().zip(lane) {
                *total += pairs;
            }
        }
        self.singles
    }
}

/// Adds every tail to a head.
pub(super) struct Tails<'a, const W: usize> {
    tables: PuzzleTables<W>,
    given: Control<W>,
    troop: TroopId,
    len: usize,
    shadows: Option<Shadows>,
    watch: &'a Watch,
}

impl<'a, const W: usize> Tails<'a, W> {
    pub(super) fn new(
        tables: PuzzleTables<W>,
        (troop, len): (TroopId, usize),
        watch: &'a Watch,
    ) -> Self {
        Self {
            given: Control::given(&tables),
            shadows: Shadows::new(&tables, troop),
            tables,
            troop,
            len,
            watch,
        }
    }

    /// `placed` as a candidate, if `remaining` allows it: heads ignore the shades of their bishops, and their sides.
    #[inline(always)]
    fn candidate(&self, remaining: &Remaining<W>, (square, troop): Placed) -> Option<Candidate> {
        let square = self.tables.attacks.board.index(square);
        (remaining.allowed[troop.index()].contains(square)).then(|| Candidate::new(troop, square))
    }

    #[inline(always)]
    fn place(&self, (remaining, control): &mut Node<W>, candidate: Candidate) {
        self.tables.place(remaining, candidate);
        control.add(&self.tables, candidate.troop().index(), candidate.square());
    }

    #[inline(always)]
    fn set_down(&self, pieces: &[Placed]) -> Option<Node<W>> {
        let mut node = (self.tables.start, self.given);
        for &placed in pieces {
            let candidate = self.candidate(&node.0, placed)?;
            self.place(&mut node, candidate);
        }
        Some(node)
    }

    /// Adds `weight` to the totals for each placement with `head`.
    #[inline(always)]
    pub(super) fn add_to(
        &self,
        head: &[Placed],
        weight: u64,
        totals: &mut ThreadTotals<W>,
    ) -> ControlFlow<()> {
        if W == 1
            && self.len == 1
            && let Some(shadows) = &self.shadows
            && let Some((&last, stem)) = head.split_last()
        {
            self.add_one(shadows, stem, last, weight, totals);
            return Continue(());
        }
        match self.set_down(head) {
            Some(node) => self.add_all(node, weight, totals),
            None => Continue(()),
        }
    }

    /// Adds a tail of one piece, which makes a pair with the `last` of the head.
    #[inline(always)]
    fn add_one(
        &self,
        shadows: &Shadows,
        stem: &[Placed],
        last: Placed,
        weight: u64,
        totals: &mut ThreadTotals<W>,
    ) -> Option<()> {
        let standing = &mut totals.standing;
        if totals.stem.as_ref().is_none_or(|known| known.0 != stem) {
            let (remaining, control) = self.set_down(stem)?;
            shadows.prepare(&self.tables, &control, remaining.occupied, standing);
            totals.stem = Some((stem.to_vec(), remaining));
        }
        let remaining = &totals.stem.as_ref()?.1;
        let (before, first) = ((remaining, &*standing), self.candidate(remaining, last)?);
        shadows.tally(&self.tables, before, first, weight, &mut totals.pairs);
        Some(())
    }

    /// Adds the pieces left in `node`, in rising order of their squares.
    #[inline(always)]
    fn add_all(
        &self,
        mut node: Node<W>,
        weight: u64,
        totals: &mut ThreadTotals<W>,
    ) -> ControlFlow<()> {
        let mut waiting = Vec::new();
        while !self.watch.is_stopped() {
            let (remaining, control) = &mut node;
            let squares = remaining.allowed[self.troop.index()];
            let attacks = &self.tables.attacks;
            if remaining.total == 0 {
                let occupied = remaining.occupied;
                if !attacks.has_shielding() || control.threat(&self.tables, occupied).is_none() {
                    totals.singles[control.uncovered(&self.tables, occupied).len()] += weight;
                }
            } else if remaining.total == 1 && !attacks.has_listed_rides() {
                let uncovered =
                    last_piece::uncovered(&self.tables, control, remaining.occupied, self.troop);
                uncovered.tally(squares, weight, &mut totals.singles);
            } else if W == 1
                && remaining.total == 2
                && let Some(shadows) = &self.shadows
            {
                let standing = &mut totals.standing;
                shadows.prepare(&self.tables, control, remaining.occupied, standing);
                for square in squares {
                    remaining.allowed[self.troop.index()].remove(square);
                    let first = Candidate::new(self.troop, square);
                    let before = (&*remaining, &*standing);
                    shadows.tally(&self.tables, before, first, weight, &mut totals.pairs);
                }
            } else if let Some(square) = squares.first()
                && squares.len() >= usize::from(remaining.total)
            {
                remaining.allowed[self.troop.index()].remove(square);
                waiting.push(node);
                self.place(&mut node, Candidate::new(self.troop, square));
                continue;
            }
            match waiting.pop() {
                Some(next) => node = next,
                None => return Continue(()),
            }
        }
        Break(())
    }
}
