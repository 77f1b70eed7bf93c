//! What a backtracking search must say about its nodes.

use puzzle_board::SquareSet;

use crate::model::troop::{MOST_TROOPS, TroopId};
use crate::tables::candidate::{Candidate, Troops};
use crate::tables::puzzle::{ByTroop, PuzzleTables, Remaining};

/// The choices and the pruning of one search. Implementations mark every method
/// `#[inline(always)]`, so that it is compiled along with the walk for the processor at hand.
pub(super) trait Tree<const W: usize>: Send + Sync {
    /// A partial placement.
    type Node: Copy + AsMut<Remaining<W>>;

    /// As [`Engine::name`](crate::engines::Engine::name).
    fn name(&self) -> &'static str;

    /// The puzzle's tables.
    fn tables(&self) -> &PuzzleTables<W>;

    /// The node with only the given pieces.
    fn root(&self) -> Self::Node;

    /// Adds to the dead `fork` the candidates to try at `node`, which has two pieces or more left. It
    /// may rule out candidates that are in no solution below `node`.
    fn fork(&self, node: &mut Self::Node, fork: &mut Fork<W>);

    /// A quick test before [`place`](Self::place): `false` only if no solution has `candidate`.
    fn is_promising(&self, _node: &Self::Node, _candidate: Candidate) -> bool {
        true
    }

    /// Adds `candidate` to `node`.
    fn place(&self, node: &mut Self::Node, candidate: Candidate);

    /// The allowed squares on which the last piece, of `troop`, makes `node` a solution.
    fn completions(&self, node: &Self::Node, troop: TroopId) -> SquareSet<W>;
}

/// Candidates to try, in the order of troops and then of squares. A fork is *dead* if it has none
/// and does not go on: its node has no further solution.
#[derive(Clone, Copy)]
pub(super) struct Fork<const W: usize> {
    squares: ByTroop<W>,
    troops: Troops,
    /// Whether a solution may have none of them, so that the node is forked again afterwards.
    pub(super) goes_on: bool,
}

impl<const W: usize> Fork<W> {
    /// Also tries the candidates that may control `square`.
    #[inline(always)]
    pub(super) fn add_covering(
        &mut self,
        tables: &PuzzleTables<W>,
        remaining: &Remaining<W>,
        square: usize,
    ) {
        for troop in remaining.troops {
            self.add(
                troop,
                tables.reaches(troop)[square] & remaining.allowed[troop.index()],
            );
        }
    }

    /// Also tries `troop` on `squares`.
    #[inline(always)]
    pub(super) fn add(&mut self, troop: TroopId, squares: SquareSet<W>) {
        self.squares[troop.index()] |= squares;
        self.troops.insert(troop);
        self.troops
            .remove_if(troop, self.squares[troop.index()].is_empty());
    }

    /// Makes it dead.
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        for troop in std::mem::take(&mut self.troops) {
            self.squares[troop.index()] = SquareSet::EMPTY;
        }
        self.goes_on = false;
    }

    /// The fork of a node that is yet to be forked.
    pub(super) fn pending() -> Self {
        Self {
            goes_on: true,
            squares: [SquareSet::EMPTY; MOST_TROOPS],
            troops: Troops::default(),
        }
    }

    #[inline(always)]
    pub(super) fn is_pending(&self) -> bool {
        self.troops.first().is_none() && self.goes_on
    }

    #[inline(always)]
    pub(super) fn is_dead(&self) -> bool {
        self.troops.first().is_none() && !self.goes_on
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Candidate> {
        let troop = self.troops.first()?;
        let squares = &mut self.squares[troop.index()];
        let square = squares.first()?;
        squares.remove(square);
        self.troops.remove_if(troop, squares.is_empty());
        Some(Candidate::new(troop, square))
    }
}
