//! The lines along which a piece attacks, as flat lists that are quick to walk.

use puzzle_board::{Direction, Position, Size, Square};

/// The number of a square in a list.
pub(crate) type Cell = u16;

/// The number of cells.
pub(crate) const CELLS: usize = Size::LIMIT * Size::LIMIT;

/// A cell as an index. The remainder changes nothing, and spares the bounds check.
#[inline(always)]
pub(crate) fn at(cell: Cell) -> usize {
    usize::from(cell) % CELLS
}

/// The [lines](puzzle_board::Topology::line) in some directions from every square of a board.
pub(crate) struct LineLists {
    cells: Vec<Cell>,
    /// Where each line begins in `cells`, and where the last ends.
    starts: Vec<u32>,
    /// Where each cell's lines begin in `starts`, and where the last cell's end.
    firsts: Vec<u32>,
}

impl LineLists {
    /// The lines across the board of `position`, whose squares have the rising numbers `cell`.
    pub(crate) fn new(
        position: &Position,
        directions: impl Iterator<Item = Direction>,
        cell: impl Fn(Square) -> Cell,
    ) -> Self {
        let (board, topology) = (position.board(), position.topology());
        let directions = Vec::from_iter(directions);
        let (mut cells, mut starts, mut firsts) = (Vec::new(), vec![0], Vec::new());
        for from in board.squares() {
            firsts.resize(at(cell(from)) + 1, starts.len() as u32 - 1);
            for &direction in &directions {
                cells.extend(topology.line(board, from, direction).map(&cell));
                if starts.last() != Some(&(cells.len() as u32)) {
                    starts.push(cells.len() as u32);
                }
            }
        }
        firsts.resize(CELLS + 1, starts.len() as u32 - 1);
        Self {
            cells,
            starts,
            firsts,
        }
    }

    /// Each line from `from` that is not empty, running outward.
    #[inline]
    pub(crate) fn each(&self, from: Cell) -> impl Iterator<Item = &[Cell]> {
        (self.ends(from).windows(2)).map(|ends| &self.cells[ends[0] as usize..ends[1] as usize])
    }

    /// All the lines from `from`, one after another.
    #[inline]
    pub(crate) fn joined(&self, from: Cell) -> &[Cell] {
        let ends = self.ends(from);
        &self.cells[ends[0] as usize..ends[ends.len() - 1] as usize]
    }

    #[inline]
    fn ends(&self, from: Cell) -> &[u32] {
        &self.starts[self.firsts[at(from)] as usize..=self.firsts[at(from) + 1] as usize]
    }
}

/// Shows `visit` the cells of `line` up to and including the first that `is_occupied`.
#[inline(always)]
pub(crate) fn up_to_a_piece(
    line: &[Cell],
    is_occupied: impl Fn(Cell) -> bool,
    mut visit: impl FnMut(Cell),
) {
    for &cell in line {
        visit(cell);
        if is_occupied(cell) {
            break;
        }
    }
}
