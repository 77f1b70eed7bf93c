//! The tables of one puzzle, and the rules that every placement obeys whatever it is to achieve.

use puzzle_board::{Kind, Position, Shade, SquareSet};

use crate::model::puzzle::Puzzle;
use crate::model::troop::{MOST_TROOPS, Placed, Troop, TroopId};
use crate::tables::attacks::AttackTables;
use crate::tables::candidate::{Candidate, Troops};

/// One set of squares for each troop.
pub(crate) type ByTroop<const W: usize> = [SquareSet<W>; MOST_TROOPS];

/// The pieces still to place, and where they may go.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Remaining<const W: usize> {
    /// Where each troop may still stand. It means nothing for a troop that is used up.
    pub(crate) allowed: ByTroop<W>,
    /// Every piece on the board, the given ones too.
    pub(crate) occupied: SquareSet<W>,
    /// The pieces left of each troop.
    pub(crate) left: [u16; MOST_TROOPS],
    /// The pieces left in all.
    pub(crate) total: u16,
    /// The troops with pieces left.
    pub(crate) troops: Troops,
    /// For each shade, whether it must still get a bishop.
    wants_bishop: [bool; 2],
}

/// A set of squares for each square. Its size is fixed, which spares bounds checks.
type Table<const W: usize> = [[SquareSet<W>; 64]; W];

pub(crate) struct PuzzleTables<const W: usize> {
    /// Its pieces are the troops, and then the given pieces.
    pub(crate) attacks: AttackTables<W>,
    /// The board and its topology.
    pub(crate) board: Position,
    pub(crate) troops: Vec<Troop>,
    pub(crate) targets: SquareSet<W>,
    /// How many targets may stay uncovered.
    pub(crate) misses: usize,
    /// How many targets must stay uncovered.
    pub(crate) must_miss: usize,
    /// The piece and the square of each given piece.
    pub(crate) given: Vec<(usize, usize)>,
    /// What remains before any piece is placed.
    pub(crate) start: Remaining<W>,
    /// The troop of bishops, if they must stand on both shades.
    bishops: Option<TroopId>,
    shades: [SquareSet<W>; 2],
    /// By troop, what a piece controls if only walls and given pieces block it.
    control: Vec<Table<W>>,
    /// By troop, from where a piece controls a square in the same way.
    reach: Box<[Table<W>; MOST_TROOPS]>,
}

impl<const W: usize> PuzzleTables<W> {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let (attacks, pieces) = (AttackTables::<W>::new(puzzle), puzzle.distinct_pieces());
        let is_bishop = |piece: usize| pieces[piece].kind == Kind::Bishop;
        let given = Vec::from_iter(puzzle.given().pieces().map(|(square, piece)| {
            let piece = pieces.iter().position(|&known| known == piece);
            (piece.expect("it is a piece"), attacks.board.index(square))
        }));
        let wants_bishops = puzzle.rules().opposite_bishops;
        let mut start = Remaining {
            allowed: [attacks.board.set(puzzle.free_squares()); MOST_TROOPS],
            occupied: given.iter().map(|&(_, square)| square).collect(),
            left: [0; MOST_TROOPS],
            total: puzzle.pieces() as u16,
            troops: Troops::default(),
            wants_bishop: [wants_bishops; 2],
        };
        let mut tables = Self {
            board: puzzle.given().clone(),
            troops: puzzle.troops().to_vec(),
            targets: attacks.board.set(puzzle.targets()),
            misses: puzzle.misses(),
            must_miss: puzzle.must_miss(),
            start,
            bishops: None,
            shades: Shade::ALL.map(|shade| attacks.board.shade(shade)),
            control: vec![[[SquareSet::EMPTY; 64]; W]; puzzle.troops().len()],
            // Made on the heap: it is too large for a small stack.
            reach: (vec![[[SquareSet::EMPTY; 64]; W]; MOST_TROOPS].try_into()).expect("so many"),
            attacks,
            given,
        };
        for (id, troop) in puzzle.numbered_troops() {
            let piece = id.index();
            start.troops.insert(id);
            start.left[piece] = troop.count as u16;
            if wants_bishops && is_bishop(piece) {
                tables.bishops = Some(id);
            }
            for square in tables.attacks.board.squares() {
                let (attacks, word, bit) = (&tables.attacks, square / 64, square % 64);
                tables.control[piece][word][bit] =
                    attacks.controlled(piece, square, start.occupied);
                tables.reach[piece][word][bit] = attacks.controllers(piece, square, start.occupied);
            }
        }
        for &(piece, square) in &tables.given {
            tables.exclude(&mut start, piece, square);
            if is_bishop(piece) {
                start.wants_bishop[tables.shade(square)] = false;
            }
        }
        tables.keep_last_bishop_for_its_shade(&mut start);
        tables.start = start;
        tables
    }

    /// The most that a piece of `troop` can control from `square`.
    #[inline(always)]
    pub(crate) fn control(&self, troop: TroopId, square: usize) -> SquareSet<W> {
        self.control[troop.index()].as_flattened()[square % (64 * W)]
    }

    /// For each square, the squares whose [`control`](Self::control) holds it.
    #[inline(always)]
    pub(crate) fn reaches(&self, troop: TroopId) -> &[SquareSet<W>] {
        self.reach[troop.index()].as_flattened()
    }

    /// The most targets that one piece of the army controls.
    pub(crate) fn greatest_gain(&self) -> usize {
        let controls = self.control.iter().flat_map(|table| table.as_flattened());
        let gains = controls.map(|&controlled| (controlled & self.targets).len());
        gains.max().unwrap_or(0)
    }

    /// The number of candidates of that one of `squares` which has the fewest, and that square.
    #[inline(always)]
    pub(crate) fn hardest_square(
        &self,
        remaining: &Remaining<W>,
        squares: SquareSet<W>,
    ) -> Option<(usize, usize)> {
        let mut hardest = usize::MAX;
        for square in squares {
            let mut candidates = 0;
            for troop in remaining.troops {
                candidates +=
                    (self.reaches(troop)[square] & remaining.allowed[troop.index()]).len();
            }
            hardest = hardest.min(candidates << 10 | square);
        }
        (hardest != usize::MAX).then_some((hardest >> 10, hardest & 1023))
    }

    /// Takes `candidate` out of `remaining`, and rules out what may not stand beside it.
    #[inline(always)]
    pub(crate) fn place(&self, remaining: &mut Remaining<W>, candidate: Candidate) {
        let (troop, square) = (candidate.troop(), candidate.square());
        remaining.occupied.insert(square);
        remaining.total -= 1;
        remaining.left[troop.index()] -= 1;
        (remaining.troops).remove_if(troop, remaining.left[troop.index()] == 0);
        self.exclude(remaining, troop.index(), square);
        if self.bishops == Some(troop) {
            remaining.wants_bishop[self.shade(square)] = false;
            self.keep_last_bishop_for_its_shade(remaining);
        }
    }

    /// Where `troop` could stand once `candidate` is placed.
    #[inline(always)]
    pub(crate) fn allowed_after(
        &self,
        remaining: &Remaining<W>,
        candidate: Candidate,
        troop: TroopId,
    ) -> SquareSet<W> {
        if self.attacks.rules.peaceful || self.bishops.is_some() {
            let mut after = *remaining;
            self.place(&mut after, candidate);
            return after.allowed[troop.index()];
        }
        remaining.allowed[troop.index()].without(candidate.square())
    }

    /// The piece and square that `candidate` stands for.
    pub(crate) fn placed(&self, candidate: Candidate) -> Placed {
        let square = self.attacks.board.square(candidate.square());
        (square, candidate.troop())
    }

    #[inline(always)]
    fn exclude(&self, remaining: &mut Remaining<W>, piece: usize, square: usize) {
        if !self.attacks.rules.peaceful {
            for troop in remaining.troops {
                remaining.allowed[troop.index()].remove(square);
            }
            return;
        }
        for troop in remaining.troops {
            remaining.allowed[troop.index()] -= self.attacks.excluded(piece, square, troop.index());
        }
    }

    #[inline(always)]
    fn shade(&self, square: usize) -> usize {
        usize::from(self.shades[1].contains(square))
    }

    /// The last bishop must go to the shade that still has none. With too few bishops, the puzzle
    /// has an obstacle and is never searched.
    #[inline(always)]
    fn keep_last_bishop_for_its_shade(&self, remaining: &mut Remaining<W>) {
        if let Some(bishops) = self.bishops
            && remaining.left[bishops.index()] == 1
        {
            for (wanted, shade) in remaining.wants_bishop.into_iter().zip(self.shades) {
                if wanted {
                    remaining.allowed[bishops.index()] &= shade;
                }
            }
        }
    }
}
