//! How many pieces control each square, kept up to date as pieces are set down and lifted.

use puzzle_board::{Kind, SquareSet};

use crate::model::puzzle::Puzzle;
use crate::model::rules::Rules;
use crate::tables::attack_lines::{AttackLines, Occupants, cell, square};
use crate::tables::lines::{CELLS, Cell, at};

/// A weight for each cell.
pub(super) type Weights = [i32; CELLS];

/// A puzzle as the local search sees it: what stays the same while the pieces move. A piece is known
/// by its place among the puzzle's pieces.
pub(super) struct SearchSpace<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) rules: Rules,
    pub(super) lines: AttackLines,
    /// 1 if covering a target is a gain, -1 if it is a loss, and 0 if it makes no difference.
    pub(super) worth_of_cover: i32,
    /// Whether so few targets may stay uncovered, an eighth at most, that each is a flaw to be mended.
    pub(super) is_weighted: bool,
    /// The cells on which the army may stand.
    pub(super) free: Vec<Cell>,
    /// The same, by cell.
    pub(super) may_stand: [bool; CELLS],
    targets: SquareSet<{ CELLS / 64 }>,
    /// By piece, its side. That is 0 for all unless there are two.
    sides: Vec<usize>,
    bishops: Vec<bool>,
}

impl<'a> SearchSpace<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        let (free, pieces) = (
            Vec::from_iter(puzzle.free_squares().map(cell)),
            puzzle.distinct_pieces(),
        );
        let mut may_stand = [false; CELLS];
        free.iter().for_each(|&cell| may_stand[at(cell)] = true);
        let two_sides = usize::from(puzzle.has_two_sides());
        let kinds = pieces.iter().map(|piece| piece.kind);
        Self {
            puzzle,
            rules: puzzle.rules(),
            lines: AttackLines::new(puzzle),
            worth_of_cover: match puzzle.must_cover() {
                0 => -i32::from(puzzle.must_miss() > 0),
                _ => 1,
            },
            is_weighted: 8 * puzzle.misses() <= puzzle.area(),
            free,
            may_stand,
            targets: puzzle.targets().map(|square| at(cell(square))).collect(),
            sides: Vec::from_iter(pieces.iter().map(|piece| piece.colour as usize * two_sides)),
            bishops: kinds.map(|kind| kind == Kind::Bishop).collect(),
        }
    }

    pub(super) fn is_bishop(&self, piece: usize) -> bool {
        self.bishops[piece]
    }

    #[inline(always)]
    fn side(&self, piece: usize) -> usize {
        self.sides[piece] % 2
    }

    /// The side whose attacks on `piece` break the peace.
    #[inline(always)]
    fn enemy(&self, piece: usize) -> usize {
        self.side(piece) ^ usize::from(self.puzzle.has_two_sides())
    }
}

/// The pieces on the board, with a weight on every target.
pub(super) struct Coverage<'a> {
    space: &'a SearchSpace<'a>,
    occupants: Occupants,
    /// By side. The weights are those of the first.
    counts: [Counts; 2],
    /// The bishops on each shade.
    bishops: [usize; 2],
}

#[derive(Clone)]
struct Counts {
    /// How many pieces control each cell.
    count: [u16; CELLS],
    /// The exclusive or of those pieces' cells, which names the piece where there is just one.
    owner: [Cell; CELLS],
    weight: Weights,
    /// For each piece's cell, the weight that it alone controls.
    sole: [i32; CELLS],
    uncovered: SquareSet<{ CELLS / 64 }>,
}

// Whether a cell has no, one or more controllers cannot be predicted, so neither of these branches.
impl Counts {
    #[inline(always)]
    fn add(&mut self, by: Cell, cell: Cell) {
        let cell = at(cell);
        let (count, weight) = (self.count[cell], self.weight[cell]);
        self.sole[at(self.owner[cell])] -= weight * i32::from(count == 1);
        self.sole[at(by)] += weight * i32::from(count == 0);
        self.count[cell] = count + 1;
        self.owner[cell] ^= by;
        self.uncovered.remove(cell);
    }

    #[inline(always)]
    fn remove(&mut self, by: Cell, cell: Cell) {
        let cell = at(cell);
        let (count, weight) = (self.count[cell] - 1, self.weight[cell]);
        self.count[cell] = count;
        self.owner[cell] ^= by;
        self.sole[at(self.owner[cell])] += weight * i32::from(count == 1);
        self.sole[at(by)] -= weight * i32::from(count == 0);
        self.uncovered.0[cell / 64] |= u64::from(count == 0) << (cell % 64);
    }
}

impl<'a> Coverage<'a> {
    /// The given pieces alone, with these weights on the targets.
    pub(super) fn new(space: &'a SearchSpace<'a>, weights: Weights) -> Self {
        let mut counts = Counts {
            count: [0; CELLS],
            owner: [0; CELLS],
            weight: [0; CELLS],
            sole: [0; CELLS],
            uncovered: space.targets,
        };
        for target in space.targets {
            counts.weight[target] = weights[target];
        }
        let mut coverage = Self {
            space,
            occupants: [None; CELLS],
            counts: [counts.clone(), counts],
            bishops: [0; 2],
        };
        let pieces = space.puzzle.distinct_pieces();
        for (square, given) in space.puzzle.given().pieces() {
            let piece = pieces.iter().position(|&piece| piece == given);
            coverage.put(cell(square), piece.expect("it is a piece"));
        }
        coverage
    }

    pub(super) fn put(&mut self, on: Cell, piece: usize) {
        let (space, occupants) = (self.space, &self.occupants);
        space.lines.shadows(on, occupants, |by, cell| {
            self.counts[side_on(space, occupants, by)].remove(by, cell);
        });
        let counts = &mut self.counts[space.side(piece)];
        (space.lines).attacks(piece, on, occupants, |cell| counts.add(on, cell));
        if !space.rules.guarded {
            counts.add(on, on);
        }
        self.occupants[at(on)] = Some(piece as u8);
        self.bishops[square(on).shade() as usize] += usize::from(space.is_bishop(piece));
    }

    pub(super) fn lift(&mut self, from: Cell) {
        let piece = usize::from((self.occupants[at(from)].take()).expect("a piece stands there"));
        let (space, occupants) = (self.space, &self.occupants);
        let counts = &mut self.counts[space.side(piece)];
        (space.lines).attacks(piece, from, occupants, |cell| counts.remove(from, cell));
        if !space.rules.guarded {
            counts.remove(from, from);
        }
        space.lines.shadows(from, occupants, |by, cell| {
            self.counts[side_on(space, occupants, by)].add(by, cell);
        });
        self.bishops[square(from).shade() as usize] -= usize::from(space.is_bishop(piece));
    }

    /// Adds one to the weight of every uncovered target, and counts them.
    pub(super) fn raise_uncovered(&mut self) -> usize {
        let mut uncovered = 0;
        for cell in self.uncovered() {
            self.counts[0].weight[at(cell)] += 1;
            uncovered += 1;
        }
        uncovered
    }

    pub(super) fn weights(&self) -> Weights {
        self.counts[0].weight
    }

    pub(super) fn occupants(&self) -> &Occupants {
        &self.occupants
    }

    /// The uncovered targets.
    #[inline(always)]
    pub(super) fn uncovered(&self) -> impl Iterator<Item = Cell> + use<> {
        let uncovered = self.counts[0].uncovered & self.counts[1].uncovered & self.space.targets;
        uncovered.into_iter().map(|cell| cell as Cell)
    }

    /// The weight of `cell` if it is uncovered, and else nothing.
    #[inline(always)]
    pub(super) fn wanting(&self, cell: Cell) -> i32 {
        self.counts[0].weight[at(cell)] * i32::from(self.counts[0].count[at(cell)] == 0)
    }

    /// The weight that the piece on `cell` alone controls.
    #[inline(always)]
    pub(super) fn sole_weight(&self, cell: Cell) -> i32 {
        self.counts[0].sole[at(cell)]
    }

    /// The weight that `piece` would uncover by standing on `on`, in the way of others.
    pub(super) fn hidden_weight(&self, on: Cell, piece: usize) -> i32 {
        let (lines, counts, mut hidden) = (&self.space.lines, &self.counts[0], 0);
        lines.shadows(on, &self.occupants, |_, cell| {
            if counts.count[at(cell)] == 1 && !lines.reaches(piece, on, cell) {
                hidden += counts.weight[at(cell)];
            }
        });
        hidden
    }

    /// Whether a piece stands on `cell` that `piece` may not attack in peace.
    #[inline(always)]
    pub(super) fn holds_enemy_of(&self, piece: usize, cell: Cell) -> bool {
        let is_enemy = |other: u8| self.space.side(other.into()) == self.space.enemy(piece);
        self.occupants[at(cell)].is_some_and(is_enemy)
    }

    /// How many enemies of `piece` attack `cell`, and the cell of the attacker if there is just one.
    #[inline(always)]
    pub(super) fn attackers(&self, piece: usize, cell: Cell) -> (i32, Cell) {
        let counts = &self.counts[self.space.enemy(piece)];
        let own = u16::from(self.holds_enemy_of(piece, cell) && !self.space.rules.guarded);
        let count = counts.count[at(cell)] - own;
        (i32::from(count), counts.owner[at(cell)] ^ (own * cell))
    }

    /// The [`attackers`](Self::attackers) of the piece on `cell`.
    #[inline(always)]
    pub(super) fn attackers_of_piece(&self, cell: Cell) -> (i32, Cell) {
        self.attackers(self.occupants[at(cell)].unwrap_or(0).into(), cell)
    }

    /// Whether a bishop stands on each shade.
    pub(super) fn has_bishop(&self) -> [bool; 2] {
        self.bishops.map(|bishops| bishops > 0)
    }
}

/// The side of the piece on `cell`.
#[inline(always)]
fn side_on(space: &SearchSpace<'_>, occupants: &Occupants, cell: Cell) -> usize {
    space.side(occupants[at(cell)].unwrap_or(0).into())
}
