//! The lines along which a piece attacks, as flat lists that are quick to walk.

use std::ops::Range;

use puzzle_board::{Direction, Leap, Position, Size, Square, SquareMask};

/// The number of a square in a list.
pub(crate) type Cell = u16;

/// The number of cells. Only a compact board has them.
pub(crate) const CELLS: usize = Size::COMPACT * Size::COMPACT;

/// A cell as an index. The remainder changes nothing, and spares the bounds check.
#[inline(always)]
pub(crate) fn at(cell: Cell) -> usize {
    usize::from(cell) % CELLS
}

/// The whole lines in one `direction`, whatever its range, each in the order in which it is ridden.
/// Every square is on one of them.
pub(crate) fn whole_lines(position: &Position, mut direction: Direction) -> Vec<Vec<Square>> {
    direction.range = Leap::UNLIMITED;
    let ray = |from, way| position.topology().line(position.board(), from, way);
    let mut seen = SquareMask::default();
    let line_through = |square| {
        seen.insert(square).then_some(())?;
        let behind = ray(square, direction.reversed());
        let mut line = Vec::from_iter(behind.take_while(|&at| seen.insert(at)));
        line.reverse();
        line.push(square);
        line.extend(ray(square, direction).take_while(|&at| seen.insert(at)));
        Some(line)
    };
    Vec::from_iter(position.board().squares().filter_map(line_through))
}

/// The [lines](puzzle_board::Topology::line) in some directions from every square of a board.
pub(crate) struct LineLists {
    cells: Vec<Cell>,
    /// By cell and then by direction, where the line is in `cells`.
    spans: Vec<Range<u32>>,
    directions: usize,
    /// Whether the lines from each square follow one another in `cells`.
    is_joined: bool,
}

impl LineLists {
    /// The lines share their cells if copies would take more than so many, as on an oblong torus.
    const MOST_COPIED: usize = 1 << 18;

    /// The lines across the board of `placement`, whose squares have the rising numbers `cell`.
    pub(crate) fn new(
        position: &Position,
        directions: impl Iterator<Item = Direction>,
        cell: impl Fn(Square) -> Cell,
    ) -> Self {
        let (size, ways) = (position.size(), Vec::from_iter(directions));
        let end = size.squares().last().map_or(0, |last| at(cell(last)) + 1);
        let (mut cells, mut spans) = (Vec::new(), vec![0..0; end * ways.len()]);
        for (nth, way) in ways.iter().enumerate() {
            for line in whole_lines(position, *way) {
                let next =
                    (position.topology()).step(size, line[line.len() - 1], way.up, way.right);
                // A line that closes is laid twice, so that each square has the rest ahead of it.
                let (first, laps) = (cells.len() + 1, 1 + usize::from(next == Some(line[0])));
                (0..laps).for_each(|_| cells.extend(line.iter().map(|&on| cell(on))));
                for (start, &from) in (first..).zip(&line) {
                    let ahead = (cells.len() - start).min(line.len() - 1).min(way.range);
                    spans[at(cell(from)) * ways.len() + nth] = start as u32..(start + ahead) as u32;
                }
            }
        }
        let is_joined = spans.iter().map(Range::len).sum::<usize>() <= Self::MOST_COPIED;
        if is_joined {
            let shared = std::mem::take(&mut cells);
            for span in &mut spans {
                let start = cells.len() as u32;
                cells.extend(&shared[span.start as usize..span.end as usize]);
                *span = start..cells.len() as u32;
            }
        }
        Self {
            cells,
            spans,
            directions: ways.len(),
            is_joined,
        }
    }

    /// Each line from `from`, running outward.
    #[inline]
    pub(crate) fn each(&self, from: Cell) -> impl Iterator<Item = &[Cell]> {
        let spans = &self.spans[at(from) * self.directions..][..self.directions];
        (spans.iter()).map(|span| &self.cells[span.start as usize..span.end as usize])
    }

    /// Shows `visit` the cells of all the lines from `from`.
    #[inline(always)]
    pub(crate) fn walk(&self, from: Cell, visit: impl FnMut(Cell)) {
        match &self.spans[at(from) * self.directions..][..self.directions] {
            [first, .., last] if self.is_joined => {
                let joined = &self.cells[first.start as usize..last.end as usize];
                joined.iter().copied().for_each(visit);
            }
            _ => self.each(from).flatten().copied().for_each(visit),
        }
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
