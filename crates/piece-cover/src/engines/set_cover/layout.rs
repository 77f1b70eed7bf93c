//! The board as a flat run of numbers, on which a step of a piece is a fixed distance.
//!
//! Ranks lie end to end with a gap between them, so that no step leads from one side of the board
//! to the other. Summing over the steps from every square is then a handful of shifted additions,
//! sixteen squares at a time. On a wrapped board the sums read a copy with a *halo*: the cells just
//! beyond each joined edge repeat the squares across it.

use std::ops::Range;

use puzzle_board::{Direction, Piece, Size, Square, Topology};

/// The cells that are worked on at once.
pub(super) const LANES: usize = 16;

/// The most cells that one piece controls.
const STEPS: usize = 9;
/// The most ranks or files that a step crosses.
const REACH: usize = 4;
/// The cells before the first square and after the last: more than the longest step.
const MARGIN: usize = (REACH * (Size::COMPACT + 2 * REACH + 1)).next_multiple_of(LANES);
const CELLS: usize = MARGIN + Size::COMPACT * (Size::COMPACT + 2 * REACH) + MARGIN;

pub(super) type Lanes = [i16; LANES];

/// A number for each cell. Cells that are no squares hold 0, unless the owner says otherwise.
#[derive(Clone)]
#[repr(align(32))]
pub(super) struct Plane(pub(super) [i16; CELLS]);

impl Plane {
    pub(super) const ZERO: Self = Self([0; CELLS]);
}

#[derive(Clone)]
pub(super) struct Layout {
    /// The distance from a square to the one above it.
    stride: usize,
    /// The groups of [`LANES`] cells that hold the board.
    groups: usize,
    /// The distances from a piece to the cells it controls.
    steps: Vec<isize>,
    /// For each cell of the halo the square that it repeats, and for any other the cell itself.
    homes: Vec<u16>,
    halo: Option<Box<Halo>>,
}

/// How a plane gets its halo.
#[derive(Clone)]
struct Halo {
    files: usize,
    /// All ones on the cells beyond the last file, and on those before the first.
    beyond: [Plane; 2],
    /// The cells of each rank that is repeated, halo included, and where the copy begins.
    ranks: Vec<(Range<usize>, usize)>,
}

impl Layout {
    /// The layout of a board for `piece`, if its steps are few and short enough, and no two of them
    /// meet round the board.
    pub(super) fn new(size: Size, topology: Topology, piece: Piece, guarded: bool) -> Option<Self> {
        let reach = |along: fn(Direction) -> isize| {
            piece
                .directions()
                .map(|way| along(way).unsigned_abs())
                .max()
        };
        let (up, right) = (reach(|way| way.up)?, reach(|way| way.right)?);
        let (ranks, files) = (size.ranks(), size.files());
        let gap = if topology.wraps_files() {
            2 * right
        } else {
            right
        };
        let stride = files + gap;
        let leaps = (piece.directions()).map(|way| way.up * stride as isize + way.right);
        let steps = Vec::from_iter((!guarded).then_some(0).into_iter().chain(leaps));
        let applies = !piece.kind.moves().rides()
            && up.max(right) <= REACH
            && steps.len() <= STEPS
            && (!topology.wraps_files() || files > 2 * right)
            && (!topology.wraps_ranks() || ranks > 2 * up);
        let mut layout = applies.then(|| Self {
            stride,
            groups: (ranks * stride - gap).div_ceil(LANES),
            steps,
            homes: (0..CELLS as u16).collect(),
            halo: None,
        })?;
        if topology != Topology::Flat {
            layout.add_halo(size, topology, up as isize, right as isize);
        }
        Some(layout)
    }

    fn add_halo(&mut self, size: Size, topology: Topology, up: isize, right: isize) {
        let (ranks, files) = (size.ranks() as isize, size.files() as isize);
        let cell =
            |rank: isize, file: isize| MARGIN.strict_add_signed(rank * self.stride as isize + file);
        let corner = size.square(0, 0).expect("every board has a1");
        let mut halo = Box::new(Halo {
            files: size.files(),
            beyond: [Plane::ZERO, Plane::ZERO],
            ranks: Vec::new(),
        });
        for rank in -up..ranks + up {
            for file in -right..files + right {
                if let Some(home) = topology.step(size, corner, rank, file) {
                    let home = cell(home.rank() as isize, home.file() as isize);
                    self.homes[cell(rank, file)] = home as u16;
                }
                if (0..ranks).contains(&rank) && !(0..files).contains(&file) {
                    halo.beyond[usize::from(file < 0)].0[cell(rank, file)] = !0;
                }
            }
        }
        if topology.wraps_ranks() {
            let rows = |ranks: Range<isize>| cell(ranks.start, -right)..cell(ranks.end, -right);
            halo.ranks = vec![
                (rows(0..up), cell(ranks, -right)),
                (rows(ranks - up..ranks), cell(-up, -right)),
            ];
        }
        self.halo = Some(halo);
    }

    /// The layout of a flat board, cut short after the group that holds `cell`.
    pub(super) fn up_to(&self, cell: usize) -> Self {
        let groups = self.groups.min((cell - MARGIN) / LANES + 1);
        Self {
            groups,
            ..self.clone()
        }
    }

    /// The number that stands for `cell` in the name of a division, whatever the margin.
    pub(super) fn figure(cell: usize) -> usize {
        cell - MARGIN + 80
    }

    pub(super) fn cell(&self, square: Square) -> usize {
        MARGIN + square.rank() * self.stride + square.file()
    }

    pub(super) fn square(&self, cell: usize) -> Square {
        let place = cell - MARGIN;
        Square::new(place / self.stride, place % self.stride).expect("the cell is a square")
    }

    /// The cells that hold the board, gaps included.
    #[inline(always)]
    pub(super) fn cells(&self) -> Range<usize> {
        MARGIN..MARGIN + self.groups * LANES
    }

    /// The most squares that one piece controls.
    pub(super) fn most_controlled(&self) -> usize {
        self.steps.len()
    }

    /// The cells that a piece on `cell` controls.
    #[inline(always)]
    pub(super) fn controlled(&self, cell: usize) -> impl Iterator<Item = usize> {
        (self.steps.iter()).map(move |&step| self.homes[cell.wrapping_add_signed(step)].into())
    }

    /// The cells from which a piece controls `cell`.
    #[inline(always)]
    pub(super) fn controllers(&self, cell: usize) -> impl Iterator<Item = usize> {
        (self.steps.iter()).map(move |&step| self.homes[cell.wrapping_add_signed(-step)].into())
    }

    #[inline(always)]
    pub(super) fn groups(&self) -> Range<usize> {
        0..self.groups
    }

    #[inline(always)]
    pub(super) fn read<'a>(&self, plane: &'a Plane) -> &'a [Lanes] {
        self.starting(MARGIN, plane)
    }

    #[inline(always)]
    pub(super) fn write<'a>(&self, plane: &'a mut Plane) -> &'a mut [Lanes] {
        &mut plane.0[MARGIN..].as_chunks_mut().0[..self.groups]
    }

    /// Lowers each cell of `plane` to that of `limits`.
    #[inline(always)]
    pub(super) fn lower(&self, plane: &mut Plane, limits: &Plane) {
        let cells = self.write(plane).as_flattened_mut().iter_mut();
        for (cell, &limit) in cells.zip(self.read(limits).as_flattened()) {
            *cell = limit.min(*cell);
        }
    }

    /// For each cell, the sum of `plane` over the cells that a piece there controls.
    #[inline(always)]
    pub(super) fn over_controlled<'a>(
        &self,
        plane: &'a Plane,
        copy: &'a mut Plane,
    ) -> ShiftedPlanes<'a> {
        self.sums(1, self.with_halo(plane, copy))
    }

    /// For each cell, the sum of `plane` over the cells from which a piece controls it.
    #[inline(always)]
    pub(super) fn over_controllers<'a>(
        &self,
        plane: &'a Plane,
        copy: &'a mut Plane,
    ) -> ShiftedPlanes<'a> {
        self.sums(-1, self.with_halo(plane, copy))
    }

    /// `plane` itself on a flat board, and else its `copy`, with a halo.
    #[inline(always)]
    fn with_halo<'a>(&self, plane: &'a Plane, copy: &'a mut Plane) -> &'a Plane {
        let Some(halo) = &self.halo else {
            return plane;
        };
        // The halo reaches into one more group at each end.
        let (start, len) = (MARGIN - LANES, (self.groups + 2) * LANES);
        let own = &plane.0[start..][..len];
        let (first, last) = (
            &plane.0[start - halo.files..][..len],
            &plane.0[start + halo.files..][..len],
        );
        let (after, before) = (
            &halo.beyond[0].0[start..][..len],
            &halo.beyond[1].0[start..][..len],
        );
        for (at, cell) in copy.0[start..][..len].iter_mut().enumerate() {
            *cell = own[at] | first[at] & after[at] | last[at] & before[at];
        }
        for (rank, to) in &halo.ranks {
            copy.0.copy_within(rank.clone(), *to);
        }
        copy
    }

    #[inline(always)]
    fn sums<'a>(&self, direction: isize, plane: &'a Plane) -> ShiftedPlanes<'a> {
        static NOTHING: Plane = Plane::ZERO;
        let mut terms: [&[Lanes]; STEPS] = [&[]; STEPS];
        for (nth, term) in terms.iter_mut().enumerate() {
            let (step, plane) = self.steps.get(nth).map_or((0, &NOTHING), |&s| (s, plane));
            *term = self.starting(MARGIN.wrapping_add_signed(direction * step), plane);
        }
        ShiftedPlanes(terms)
    }

    #[inline(always)]
    fn starting<'a>(&self, cell: usize, plane: &'a Plane) -> &'a [Lanes] {
        &plane.0[cell..].as_chunks().0[..self.groups]
    }
}

/// A plane, shifted by each step, to be added up.
pub(super) struct ShiftedPlanes<'a>([&'a [Lanes]; STEPS]);

impl ShiftedPlanes<'_> {
    /// The sums of one group of cells, modulo 2¹⁶.
    #[inline(always)]
    pub(super) fn of(&self, group: usize) -> Lanes {
        let mut sums = [0_i16; LANES];
        for term in self.0 {
            let term = term[group];
            for lane in 0..LANES {
                sums[lane] = sums[lane].wrapping_add(term[lane]);
            }
        }
        sums
    }
}
