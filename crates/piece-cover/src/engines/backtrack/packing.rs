//! The general search for placements whose difficulty is finding room, as in n-queens.
//!
//! Placing a piece rules out every candidate that may not stand beside it. A node is dead when the
//! pieces of some troops outnumber the [`cliques`] that still have room for one of them. When
//! they are just as many, every such clique must get a piece, so the node forks on the smallest.
//! Otherwise it forks again after that clique's candidates are tried. Where every square must be
//! covered, it forks instead on the uncovered square with the fewest candidates, if that is more
//! urgent. The last piece is tested against what must be covered.
//!
//! Two more conditions are met here:
//!
//! - Where a friend can shield an enemy, a rider that attacks one must get a friend between them. The
//!   node then forks on those squares.
//! - Where squares must stay uncovered, steady control is never taken back. So a candidate is ruled
//!   out if it would leave too few squares without it.

use std::cmp::Reverse;

use puzzle_board::{Position, Size, SquareSet};

use super::cliques::{self, Cliques};
use super::tree::{Fork, Tree};
use crate::model::troop::{MOST_TROOPS, Troop, TroopId};
use crate::tables::candidate::{Candidate, Troops};
use crate::tables::control::Control;
use crate::tables::puzzle::{PuzzleTables, Remaining};

pub(crate) const PACKING: &str = "packing/1";
/// The same with the smaller of two sides placed first. What that leaves free bounds the other.
pub(crate) const SMALL_SIDE_FIRST: &str = "packing/2";

/// The squares that a piece attacks from the middle of 9×9. Strong pieces go first: they leave less
/// room for the rest, and the last piece costs the same however much room it has.
fn strength(troop: &Troop) -> usize {
    let size = Size::new(9, 9).expect("it is within the limit");
    let middle = size.square(4, 4).expect("it is on the board");
    Position::from(size)
        .lines(troop.piece, middle)
        .flatten()
        .count()
}

#[derive(Clone, Copy)]
pub(super) struct Node<const W: usize> {
    remaining: Remaining<W>,
    control: Control<W>,
}

impl<const W: usize> AsMut<Remaining<W>> for Node<W> {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut Remaining<W> {
        &mut self.remaining
    }
}

/// The clique to fork on. The lesser is the more urgent.
#[derive(Clone, Copy)]
struct Tightest<const W: usize> {
    /// How many cliques with room may stay empty, and the squares of this one.
    urgency: (usize, usize),
    troops: Troops,
    squares: SquareSet<W>,
}

pub(super) struct Packing<const W: usize> {
    tables: PuzzleTables<W>,
    cliques: Vec<Cliques<W>>,
    name: &'static str,
    /// By troop. The greatest goes first.
    priorities: [usize; MOST_TROOPS],
    /// Whether what the pieces control matters, beyond whom they exclude.
    needs_control: bool,
}

impl<const W: usize> Packing<W> {
    /// With fewer pieces left, trying them all is quicker than counting cliques.
    const WORTH_A_BOUND: usize = 3;

    pub(super) fn new(tables: PuzzleTables<W>, small_side_first: bool) -> Self {
        let cliques = if tables.attacks.rules.peaceful && !tables.attacks.has_two_sides {
            cliques::for_army(&tables)
        } else {
            Vec::new()
        };
        let needs_control = tables.misses < tables.targets.len()
            || tables.must_miss > 0
            || tables.attacks.has_shielding();
        let priority = |troop: &Troop| {
            let enemies = tables
                .troops
                .iter()
                .filter(|other| other.piece.colour != troop.piece.colour);
            let enemies: usize = enemies.map(|other| other.count).sum();
            (enemies * usize::from(small_side_first)) << 16 | strength(troop)
        };
        let priorities = std::array::from_fn(|troop| tables.troops.get(troop).map_or(0, priority));
        Self {
            tables,
            cliques,
            name: if small_side_first {
                SMALL_SIDE_FIRST
            } else {
                PACKING
            },
            priorities,
            needs_control,
        }
    }

    /// Whether the army takes three quarters or more of the room that some cliques give it.
    pub(super) fn is_crowded(&self) -> bool {
        self.cliques.iter().any(|cliques| {
            let pieces = cliques
                .troops
                .map(|troop| usize::from(self.tables.start.left[troop.index()]));
            4 * pieces.sum::<usize>() >= 3 * cliques.sets.len()
        })
    }

    pub(super) fn into_tables(self) -> PuzzleTables<W> {
        self.tables
    }

    /// Rules out the candidates that control too much. Returns whether enough squares can still stay
    /// uncovered.
    #[inline(never)]
    fn spare_enough(&self, node: &mut Node<W>) -> bool {
        let spared = self.tables.targets - node.control.steady;
        for troop in node.remaining.troops {
            let allowed = &mut node.remaining.allowed[troop.index()];
            for square in *allowed {
                let left = spared - self.tables.attacks.steady(troop.index(), square);
                if left.len() < self.tables.must_miss {
                    allowed.remove(square);
                }
            }
        }
        spared.len() >= self.tables.must_miss
    }

    /// The most urgent clique, if any are worth counting. `Err` if the pieces do not fit.
    #[inline(always)]
    fn tightest(&self, remaining: &Remaining<W>) -> Result<Option<Tightest<W>>, ()> {
        let mut tightest = None::<Tightest<W>>;
        for cliques in &self.cliques {
            let (mut troops, mut pieces, mut room) = (cliques.troops, 0, SquareSet::EMPTY);
            for troop in cliques.troops {
                let left = usize::from(remaining.left[troop.index()]);
                troops.remove_if(troop, left == 0);
                if left > 0 {
                    pieces += left;
                    room |= remaining.allowed[troop.index()];
                }
            }
            if pieces < Self::WORTH_A_BOUND {
                continue;
            }
            let (mut with_room, mut smallest) = (0, usize::MAX);
            for (at, &clique) in cliques.sets.iter().enumerate() {
                let squares = (clique & room).len();
                with_room += usize::from(squares > 0);
                // An empty clique wraps round to the largest size.
                smallest = smallest.min(squares.wrapping_sub(1) << 16 | at);
            }
            let urgency = (with_room.checked_sub(pieces).ok_or(())?, smallest >> 16);
            if tightest.is_none_or(|other| urgency < other.urgency) {
                tightest = Some(Tightest {
                    urgency,
                    troops,
                    squares: cliques.sets[smallest & 0xffff],
                });
            }
        }
        Ok(tightest)
    }
}

impl<const W: usize> Tree<W> for Packing<W> {
    type Node = Node<W>;

    fn name(&self) -> &'static str {
        self.name
    }

    #[inline(always)]
    fn tables(&self) -> &PuzzleTables<W> {
        &self.tables
    }

    #[inline(always)]
    fn root(&self) -> Node<W> {
        Node {
            remaining: self.tables.start,
            control: Control::given(&self.tables),
        }
    }

    #[inline(always)]
    fn fork(&self, node: &mut Node<W>, fork: &mut Fork<W>) {
        if self.tables.must_miss > 0 && !self.spare_enough(node) {
            return;
        }
        let remaining = &node.remaining;
        let mut strongest = None;
        for troop in remaining.troops {
            if remaining.allowed[troop.index()].len() < usize::from(remaining.left[troop.index()]) {
                return;
            }
            strongest = strongest.max(Some((self.priorities[troop.index()], Reverse(troop))));
        }
        if self.tables.attacks.has_shielding()
            && let Some((colour, between)) = node.control.threat(&self.tables, remaining.occupied)
        {
            for troop in remaining.troops {
                if self.tables.attacks.rider(troop.index()).colour == colour {
                    fork.add(troop, between & remaining.allowed[troop.index()]);
                }
            }
            return;
        }
        let Ok(tightest) = self.tightest(remaining) else {
            return;
        };
        if self.tables.misses == 0
            && let uncovered = node.control.uncovered(&self.tables, remaining.occupied)
            && let Some((candidates, square)) = self.tables.hardest_square(remaining, uncovered)
            && (candidates <= 1 || tightest.is_none_or(|clique| clique.urgency.0 > 0))
        {
            return fork.add_covering(&self.tables, remaining, square);
        }
        match tightest {
            Some(clique) => {
                for troop in clique.troops {
                    fork.add(troop, clique.squares & remaining.allowed[troop.index()]);
                }
                fork.goes_on = clique.urgency.0 > 0;
            }
            None => {
                let (_, Reverse(troop)) = strongest.expect("pieces are left");
                fork.add(troop, remaining.allowed[troop.index()]);
            }
        }
    }

    #[inline(always)]
    fn place(&self, node: &mut Node<W>, candidate: Candidate) {
        self.tables.place(&mut node.remaining, candidate);
        if self.needs_control {
            node.control
                .add(&self.tables, candidate.troop().index(), candidate.square());
        }
    }

    #[inline(always)]
    fn completions(&self, node: &Node<W>, troop: TroopId) -> SquareSet<W> {
        let squares = node.remaining.allowed[troop.index()];
        if self.needs_control {
            node.control
                .finishing(&self.tables, node.remaining.occupied, troop, squares)
        } else {
            squares
        }
    }
}
