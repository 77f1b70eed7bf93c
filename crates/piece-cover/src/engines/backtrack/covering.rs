//! The general search for covers: any army, board and rule.
//!
//! A node knows what its pieces truly control. More pieces can only block more, so an uncovered
//! square stays uncovered unless a *new* piece controls it. Hence nothing is lost by these steps:
//!
//! - **Fork** on the uncovered square with the fewest candidates. If squares may stay uncovered, it
//!   is given up once they are all tried. When all is covered, the pieces left go anywhere.
//! - **Bound**: the best gain of each piece left, summed, must reach the uncovered count.
//! - The **surplus** of that sum rules out each candidate that falls further short of its type's best.
//! - The **last piece** must reach every uncovered square, and is then checked with true blocking.

use puzzle_board::SquareSet;

use super::tree::{Fork, Tree};
use crate::model::troop::{MOST_TROOPS, TroopId};
use crate::tables::candidate::Candidate;
use crate::tables::control::Control;
use crate::tables::counters::Gains;
use crate::tables::puzzle::{PuzzleTables, Remaining};

pub(crate) const COVERING: &str = "covering/1";

#[derive(Clone, Copy)]
pub(super) struct Node<const W: usize> {
    remaining: Remaining<W>,
    control: Control<W>,
    /// The uncovered squares that are not given up.
    open: SquareSet<W>,
    /// The uncovered squares that no candidate controls.
    given_up: SquareSet<W>,
    /// How many more squares may be given up.
    spare: usize,
}

impl<const W: usize> AsMut<Remaining<W>> for Node<W> {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut Remaining<W> {
        &mut self.remaining
    }
}

pub(super) struct Covering<const W: usize> {
    tables: PuzzleTables<W>,
}

impl<const W: usize> Covering<W> {
    /// Whether covering more never harms, peace is settled pair by pair, and no gain wraps.
    pub(super) fn accepts(tables: &PuzzleTables<W>) -> bool {
        tables.must_miss == 0
            && !tables.attacks.has_shielding()
            && tables.greatest_gain() <= Gains::<W>::MOST
    }

    pub(super) fn new(tables: PuzzleTables<W>) -> Self {
        assert!(Self::accepts(&tables));
        Self { tables }
    }

    /// How many of `squares` a piece of `troop` would control from each square.
    #[inline(always)]
    fn gains(&self, troop: TroopId, squares: SquareSet<W>) -> Gains<W> {
        let (mut gains, reaches) = (Gains::ZERO, self.tables.reaches(troop));
        gains.add_each(squares, |square| reaches[square]);
        gains
    }

    /// Applies the bound and its surplus. Returns whether a solution is still possible.
    #[inline(always)]
    fn tighten(&self, node: &mut Node<W>) -> bool {
        let remaining = &mut node.remaining;
        // Clearing room for the gains of every troop would cost each node. So later troops share the
        // last place, and count toward the bound without being narrowed by its surplus.
        const NARROWED: usize = 6;
        let mut gains = [Gains::ZERO; NARROWED + 1];
        let mut best = [0; MOST_TROOPS];
        let mut sum = node.spare;
        for troop in remaining.troops {
            let k = troop.index();
            gains[k.min(NARROWED)] = self.gains(troop, node.open);
            best[k] = gains[k.min(NARROWED)].max(remaining.allowed[k]);
            sum += best[k] * usize::from(remaining.left[k]);
        }
        let Some(surplus) = sum.checked_sub(node.open.len()) else {
            return false;
        };
        let mut has_room = true;
        for troop in remaining.troops {
            let k = troop.index();
            if k < NARROWED {
                let floor = best[k].saturating_sub(surplus);
                remaining.allowed[k] = gains[k].at_least(floor, remaining.allowed[k]);
            }
            has_room &= remaining.allowed[k].len() >= usize::from(remaining.left[k]);
        }
        has_room
    }

    /// Those of `squares` from which a piece of `troop` reaches all of `open` but `spare` at most.
    #[inline(always)]
    fn reaching(
        &self,
        troop: TroopId,
        open: SquareSet<W>,
        spare: usize,
        mut squares: SquareSet<W>,
    ) -> SquareSet<W> {
        if spare > 0 {
            return self.nearly_reaching(troop, open, spare, squares);
        }
        let reaches = self.tables.reaches(troop);
        for square in open {
            squares &= reaches[square];
            if squares.is_empty() {
                break;
            }
        }
        squares
    }

    #[inline(never)]
    fn nearly_reaching(
        &self,
        troop: TroopId,
        open: SquareSet<W>,
        spare: usize,
        squares: SquareSet<W>,
    ) -> SquareSet<W> {
        let (floor, gains) = (open.len().saturating_sub(spare), self.gains(troop, open));
        if floor > gains.max(squares) {
            SquareSet::EMPTY
        } else {
            gains.at_least(floor, squares)
        }
    }
}

impl<const W: usize> Tree<W> for Covering<W> {
    type Node = Node<W>;

    fn name(&self) -> &'static str {
        COVERING
    }

    #[inline(always)]
    fn tables(&self) -> &PuzzleTables<W> {
        &self.tables
    }

    #[inline(always)]
    fn root(&self) -> Node<W> {
        let (remaining, control) = (self.tables.start, Control::given(&self.tables));
        Node {
            remaining,
            control,
            open: control.uncovered(&self.tables, remaining.occupied),
            given_up: SquareSet::EMPTY,
            spare: self.tables.misses,
        }
    }

    #[inline(always)]
    fn fork(&self, node: &mut Node<W>, fork: &mut Fork<W>) {
        if !self.tighten(node) {
            return;
        }
        let remaining = &node.remaining;
        match self.tables.hardest_square(remaining, node.open) {
            None => {
                let troop = remaining.troops.first().expect("pieces are left");
                fork.add(troop, remaining.allowed[troop.index()]);
            }
            Some((0, square)) if node.spare > 0 => {
                node.open.remove(square);
                node.given_up.insert(square);
                node.spare -= 1;
                fork.goes_on = true;
            }
            Some((_, square)) => {
                fork.add_covering(&self.tables, remaining, square);
                fork.goes_on = node.spare > 0;
            }
        }
    }

    #[inline(always)]
    fn is_promising(&self, node: &Node<W>, candidate: Candidate) -> bool {
        if node.remaining.total != 2 {
            return true;
        }
        let (troop, mut troops) = (candidate.troop(), node.remaining.troops);
        troops.remove_if(troop, node.remaining.left[troop.index()] == 1);
        let last = troops.first().unwrap_or(troop);
        let open = node.open - self.tables.control(troop, candidate.square());
        !self
            .reaching(last, open, node.spare, node.remaining.allowed[last.index()])
            .is_empty()
    }

    #[inline(always)]
    fn place(&self, node: &mut Node<W>, candidate: Candidate) {
        self.tables.place(&mut node.remaining, candidate);
        node.control
            .add(&self.tables, candidate.troop().index(), candidate.square());
        node.open = node
            .control
            .uncovered(&self.tables, node.remaining.occupied)
            - node.given_up;
    }

    #[inline(always)]
    fn completions(&self, node: &Node<W>, troop: TroopId) -> SquareSet<W> {
        let squares = self.reaching(
            troop,
            node.open,
            node.spare,
            node.remaining.allowed[troop.index()],
        );
        if self.tables.attacks.has_blocking {
            node.control
                .finishing(&self.tables, node.remaining.occupied, troop, squares)
        } else {
            squares
        }
    }
}
