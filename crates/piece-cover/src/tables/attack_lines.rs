//! Who attacks which square, one square at a time, for a search that keeps a count on each.

use puzzle_board::{Direction, Piece, Size, Square};

use crate::model::puzzle::Puzzle;
use crate::tables::lines::{CELLS, Cell, LineLists, at, up_to_a_piece};

/// The cell of a square. Every rank is as long as the longest allowed.
pub(crate) fn cell(square: Square) -> Cell {
    (square.rank() * Size::LIMIT + square.file()) as Cell
}

pub(crate) fn square(cell: Cell) -> Square {
    Square::new(at(cell) / Size::LIMIT, at(cell) % Size::LIMIT).expect("a cell is a square")
}

/// For each cell, the place among [`Puzzle::units`] of the piece on it.
pub(crate) type Occupants = [Option<u8>; CELLS];

/// The lines of each of a puzzle's [units](Puzzle::units).
pub(crate) struct AttackLines {
    /// See [`Puzzle::has_blocking`].
    pub(crate) has_blocking: bool,
    units: Vec<UnitLines>,
    /// Empty if there is no blocking.
    rays: Vec<Ray>,
}

struct UnitLines {
    outward: LineLists,
    /// The lines that end in a square, where they are not those that begin there.
    inward: Option<LineLists>,
    can_be_blocked: bool,
}

/// One direction in which some piece rides, without a limit of range.
struct Ray {
    onward: LineLists,
    backward: LineLists,
    /// By unit, how many leaps it makes this way.
    ranges: Vec<usize>,
}

impl AttackLines {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let (given, units) = (puzzle.given(), puzzle.units());
        let has_blocking = puzzle.has_blocking();
        let lines = |unit: &Piece| UnitLines {
            outward: LineLists::new(given, unit.directions(), cell),
            inward: unit.kind.moves().is_pawn().then(|| {
                let opposite = Piece::new(!unit.colour, unit.kind);
                LineLists::new(given, opposite.directions(), cell)
            }),
            can_be_blocked: has_blocking && unit.kind.moves().rides(),
        };

        let step = |direction: &Direction| (direction.up, direction.right);
        let mut ridden = Vec::from_iter(units.iter().flat_map(Piece::directions));
        ridden.retain(|direction| has_blocking && direction.range > 1);
        ridden.sort_unstable_by(|one, other| other.cmp(one));
        // The first of each direction has the longest range.
        ridden.dedup_by_key(|direction| step(direction));
        let ray = |way: Direction| {
            let range = |unit: &Piece| unit.directions().find(|own| step(own) == step(&way));
            Ray {
                onward: LineLists::new(given, [way].into_iter(), cell),
                backward: LineLists::new(given, [way.reversed()].into_iter(), cell),
                ranges: Vec::from_iter(units.iter().map(|u| range(u).map_or(0, |own| own.range))),
            }
        };
        Self {
            has_blocking,
            units: units.iter().map(lines).collect(),
            rays: ridden.into_iter().map(ray).collect(),
        }
    }

    /// Calls `visit` with each cell that `unit` attacks from `from`, once for each line to it.
    #[inline(always)]
    pub(crate) fn attacks(
        &self,
        unit: usize,
        from: Cell,
        occupants: &Occupants,
        visit: impl FnMut(Cell),
    ) {
        let unit = &self.units[unit];
        unit.walk(&unit.outward, from, occupants, visit);
    }

    /// Calls `visit` with each cell from which `unit` would attack `target`.
    #[inline(always)]
    pub(crate) fn attackers(
        &self,
        unit: usize,
        target: Cell,
        occupants: &Occupants,
        visit: impl FnMut(Cell),
    ) {
        let unit = &self.units[unit];
        let lines = unit.inward.as_ref().unwrap_or(&unit.outward);
        unit.walk(lines, target, occupants, visit);
    }

    /// Whether `unit` attacks `target` from `from` on the empty board.
    pub(crate) fn reaches(&self, unit: usize, from: Cell, target: Cell) -> bool {
        self.units[unit].outward.joined(from).contains(&target)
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
            let mut behind = (1..).zip(ray.backward.joined(blocker));
            let nearest = behind.find_map(|(leaps, &c)| Some((leaps, c, occupants[at(c)]?)));
            if let Some((leaps, rider, unit)) = nearest
                && let range = ray.ranges[usize::from(unit)]
                && leaps < range
            {
                let line = ray.onward.joined(rider);
                let hidden = &line[leaps..range.min(line.len())];
                let is_occupied = |cell| occupants[at(cell)].is_some();
                up_to_a_piece(hidden, is_occupied, |cell| visit(rider, cell));
            }
        }
    }
}

impl UnitLines {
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
            lines.joined(from).iter().copied().for_each(visit);
        }
    }
}
