//! The pigeonhole argument: if each piece can cover only so many of some squares, and that leaves
//! little to spare, then each must cover nearly as many as it can.
//!
//! A person can see it where the squares lie *apart*, so that no piece covers two of them, or none
//! but one.

use std::ops::ControlFlow;

use puzzle_board::SquareSet;

use super::deduce::{Deduction, Finding, Found};
use super::notes::{Notes, Way};
use crate::model::troop::MOST_TROOPS;

/// The most squares that are tried in one hunt for squares that lie apart.
const TRIES: usize = 200;

/// Each way, and what it would cover of the uncovered squares.
pub(super) type Gains<const W: usize> = [(Way, SquareSet<W>)];

/// How some squares must be shared out.
pub(super) struct Shares<const W: usize> {
    /// The most of them that a piece of each kind can cover.
    pub(super) most: [usize; MOST_TROOPS],
    pub(super) finding: Option<Finding<W>>,
}

impl<const W: usize> Notes<'_, W> {
    /// The shares of uncovered `squares`, unless two pieces can each cover several.
    pub(super) fn shares(&self, gains: &Gains<W>, squares: SquareSet<W>) -> Option<Shares<W>> {
        let mut most = [0; MOST_TROOPS];
        for &((kind, _), gain) in gains {
            most[kind] = most[kind].max((gain & squares).len());
        }
        let pieces = |kind| self.in_hand.count(kind);
        let strong = self.in_hand.kinds().filter(|&kind| most[kind] > 1);
        if strong.map(pieces).sum::<usize>() > 1
            || squares.len() < 2
            || !(squares - self.uncovered()).is_empty()
        {
            return None;
        }
        let total: usize = self.in_hand.kinds().map(|it| pieces(it) * most[it]).sum();
        let finding = match total.checked_sub(squares.len()) {
            None => Some(Finding::Contradiction),
            Some(spare) => {
                let falls_short = |&&((kind, _), gain): &&(Way, SquareSet<W>)| {
                    (gain & squares).len() + spare < most[kind]
                };
                Finding::strike(gains.iter().filter(falls_short).map(|it| it.0).collect())
            }
        };
        Some(Shares { most, finding })
    }

    /// Shows `visit` the arguments from squares that lie apart for every piece and, if `is_thorough`,
    /// for all but one or for one kind.
    pub(super) fn hunt_shares(
        &self,
        is_thorough: bool,
        mut visit: impl FnMut(Found<W>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (gains, pieces) = (self.gains(), self.in_hand.len());
        // For each kind and square, the squares that such a piece can cover along with it.
        let mut company = vec![vec![]; MOST_TROOPS];
        let mut reach = [SquareSet::EMPTY; MOST_TROOPS];
        for kind in self.in_hand.kinds() {
            company[kind] = vec![SquareSet::EMPTY; 64 * W];
        }
        for &((kind, _), gain) in &gains {
            reach[kind] |= gain;
            gain.into_iter()
                .for_each(|square| company[kind][square] |= gain);
        }
        let mut hunt = |except: Option<usize>, among: SquareSet<W>, least: usize| {
            let kinds = || self.in_hand.kinds().filter(|&kind| Some(kind) != except);
            let joined =
                |at: usize| kinds().fold(SquareSet::single(at), |all, it| all | company[it][at]);
            let mut order = Vec::from_iter(among.into_iter().map(|at| (at, joined(at))));
            order.sort_by_cached_key(|(_, company)| (*company & among).len());
            apart(
                &order,
                SquareSet::EMPTY,
                among,
                least,
                &mut { TRIES },
                &mut |squares| match self.shares(&gains, squares).and_then(|it| it.finding) {
                    Some(finding) => visit((Deduction::Shares(squares), finding)),
                    None => ControlFlow::Continue(()),
                },
            )
        };
        hunt(None, self.uncovered(), pieces)?;
        for kind in self.in_hand.kinds().filter(|_| is_thorough) {
            match self.in_hand.count(kind) {
                1 => hunt(Some(kind), self.uncovered(), pieces)?,
                all if all < pieces => {
                    let others = self.in_hand.kinds().filter(|&other| other != kind);
                    hunt(
                        None,
                        others.fold(self.uncovered(), |own, it| own - reach[it]),
                        all,
                    )?;
                }
                _ => {}
            }
        }
        ControlFlow::Continue(())
    }
}

/// Shows `visit` each set of at least `least` squares that lie apart, to which none can be added from
/// later in `order`. That holds each square with its company, the loneliest first.
fn apart<const W: usize>(
    order: &[(usize, SquareSet<W>)],
    chosen: SquareSet<W>,
    mut among: SquareSet<W>,
    least: usize,
    tries: &mut usize,
    visit: &mut dyn FnMut(SquareSet<W>) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if among.is_empty() && chosen.len() >= least {
        return visit(chosen);
    }
    for (nth, &(square, company)) in order.iter().enumerate() {
        if *tries == 0 || chosen.len() + among.len() < least {
            break;
        } else if among.contains(square) {
            *tries -= 1;
            apart(
                &order[nth + 1..],
                chosen.with(square),
                among - company,
                least,
                tries,
                visit,
            )?;
            among.remove(square);
        }
    }
    ControlFlow::Continue(())
}
