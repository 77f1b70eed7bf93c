//! Who attacks which square, one square at a time, for a search that keeps a count on each.

use puzzle_board::{Direction, Piece, Size, Square};

use crate::model::puzzle::Puzzle;
use crate::tables::lines::{CELLS, Cell, LineLists, at, up_to_a_piece};

/// The cell of a square. Every rank is as long as the longest allowed.
pub(crate) fn cell(square: Square) -> Cell {
    (square.rank() * Size::COMPACT + square.file()) as Cell
}

pub(crate) fn square(cell: Cell) -> Square {
    Square::new(at(cell) / Size::COMPACT, at(cell) % Size::COMPACT).expect("a cell is a square")
}

/// For each cell, the place among [`Puzzle::distinct_pieces`] of the piece on it.
pub(crate) type Occupants = [Option<u8>; CELLS];

/// The lines of each of a puzzle's [pieces](Puzzle::distinct_pieces).
pub(crate) struct AttackLines {
    /// See [`Puzzle::has_blocking`].
    pub(crate) has_blocking: bool,
    pieces: Vec<PieceLines>,
    /// Empty if there is no blocking.
    rays: Vec<Ray>,
}

struct PieceLines {
    outward: LineLists,
    /// The lines that end in a square, where they are not those that begin there.
    inward: Option<LineLists>,
    can_be_blocked: bool,
}

/// One direction in which some piece rides, without a limit of range.
struct Ray {
    onward: LineLists,
    backward: LineLists,
    /// By piece, how many leaps it makes this way.
    ranges: Vec<usize>,
}

impl AttackLines {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let (given, pieces) = (puzzle.given(), puzzle.distinct_pieces());
        let has_blocking = puzzle.has_blocking();
        let lines = |piece: &Piece| PieceLines {
            outward: LineLists::new(given, piece.directions(), cell),
            inward: piece.kind.moves().is_pawn().then(|| {
                let opposite = Piece::new(!piece.colour, piece.kind);
                LineLists::new(given, opposite.directions(), cell)
            }),
            can_be_blocked: has_blocking && piece.kind.moves().rides(),
        };

        let step = |direction: &Direction| (direction.up, direction.right);
        let mut ridden = Vec::from_iter(pieces.iter().flat_map(Piece::directions));
        ridden.retain(|direction| has_blocking && direction.range > 1);
        ridden.sort_unstable_by(|one, other| other.cmp(one));
        // The first of each direction has the longest range.
        ridden.dedup_by_key(|direction| step(direction));
        let ray = |way: Direction| {
            let range = |piece: &Piece| piece.directions().find(|own| step(own) == step(&way));
            Ray {
                onward: LineLists::new(given, [way].into_iter(), cell),
                backward: LineLists::new(given, [way.reversed()].into_iter(), cell),
                ranges: Vec::from_iter(pieces.iter().map(|u| range(u).map_or(0, |own| own.range))),
            }
        };
        Self {
            has_blocking,
            pieces: pieces.iter().map(lines).collect(),
            rays: ridden.into_iter().map(ray).collect(),
        }
    }

    /// Calls `visit` with each cell that `piece` attacks from `from`, once for each line to it.
    #[inline(always)]
    pub(crate) fn attacks(
        &self,
        piece: usize,
        from: Cell,
        occupants: &Occupants,
        visit: impl FnMut(Cell),
    ) {
        let piece = &self.pieces[piece];
        piece.walk(&piece.outward, from, occupants, visit);
    }

    /// Calls `visit` with each cell from which `piece` would attack `target`.
    #[inline(always)]
    pub(crate) fn attackers(
        &self,
        piece: usize,
        target: Cell,
        occupants: &Occupants,
        visit: impl FnMut(Cell),
    ) {
        let piece = &self.pieces[piece];
        let lines = piece.inward.as_ref().unwrap_or(&piece.outward);
        piece.walk(lines, target, occupants, visit);
    }

    /// Whether `piece` attacks `target` from `from` on the empty board.
    pub(crate) fn reaches(&self, piece: usize, from: Cell, target: Cell) -> bool {
        (self.pieces[piece].outward.each(from)).any(|line| line.contains(&target))
    }

    /// Calls `visit` with the cell of each rider that a piece on `blocker` stops, and each cell that
    /// it is kept from.
    #[inline]
    pub(crate) fn shadows(
        &self,
        blocker: Cell,
        occupants: &Occupants,
        mut visit: impl FnMut(Cell, Cell),
    ) {
        for ray in &self.rays {
            let mut behind = (1..).zip(ray.backward.each(blocker).next().unwrap_or_default());
            let nearest = behind.find_map(|(leaps, &c)| Some((leaps, c, occupants[at(c)]?)));
            if let Some((leaps, rider, piece)) = nearest
                && let range = ray.ranges[usize::from(piece)]
                && leaps < range
            {
                let line = ray.onward.each(rider).next().unwrap_or_default();
                let hidden = &line[leaps..range.min(line.len())];
                let is_occupied = |cell| occupants[at(cell)].is_some();
                up_to_a_piece(hidden, is_occupied, |cell| visit(rider, cell));
            }
        }
    }
}

impl PieceLines {
    #[inline(always)]
    fn walk(
        &self,
        lines: &LineLists,
        from: Cell,
        occupants: &Occupants,
        mut visit: impl FnMut(Cell),
    ) {
        if self.can_be_blocked {
            let is_occupied = |cell| occupants[at(cell)].is_some();
            (lines.each(from)).for_each(|line| up_to_a_piece(line, is_occupied, &mut visit));
        } else {
            lines.walk(from, visit);
        }
    }
}
