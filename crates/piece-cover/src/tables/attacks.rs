//! Who controls which square, and who excludes whom, as sets of squares.
//!
//! An attack is *steady* if no piece can block it, and is then looked up. The others belong to a
//! *ride*: that of the rook or the bishop on a flat board, which have tables of sliding attacks, or
//! one whose lines are listed and walked.

use std::cell::LazyCell;

use puzzle_board::{
    Attacks, Colour, Direction, Kind, Leap, Moves, Piece, Position, SquareSet, Topology,
};

use crate::model::puzzle::{MOST_LISTED_RIDES, Puzzle, rides, slider};
use crate::model::rules::Rules;
use crate::tables::lines::{Cell, LineLists, at, up_to_a_piece};

/// The attacks of some pieces, each known by its place in their list, on one board under some rules.
pub(crate) struct AttackTables<const W: usize> {
    /// Numbers the squares, and knows the sliding attacks.
    pub(crate) board: Attacks<W>,
    pub(crate) rules: Rules,
    /// Whether pieces are taken to block each other.
    pub(crate) has_blocking: bool,
    pub(crate) has_two_sides: bool,
    pieces: Vec<Rider>,
    /// By piece, then by square; `64 * W` for each piece.
    sets: Vec<Sets<W>>,
    listed: Vec<LineLists>,
}

/// The side of a piece, and those of its rides that can be blocked.
#[derive(Clone, Copy)]
pub(crate) struct Rider {
    pub(crate) colour: Colour,
    pub(crate) straight: bool,
    pub(crate) diagonal: bool,
    /// A bit for each listed ride.
    pub(crate) listed: u8,
}

/// For one piece and square, what it does from there, and from where it does that to the square.
#[derive(Clone, Copy, Default)]
struct Sets<const W: usize> {
    /// The squares controlled whatever else stands on the board.
    steady: [SquareSet<W>; 2],
    /// The squares on which an enemy would break the peace whatever else stands on the board.
    hostile: [SquareSet<W>; 2],
}

const FROM: usize = 0;
const TO: usize = 1;

impl<const W: usize> AttackTables<W> {
    /// The tables for the [pieces](Puzzle::distinct_pieces) of `puzzle`.
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let mut tables = Self::empty(puzzle.given(), puzzle.rules(), puzzle.has_blocking());
        tables.has_two_sides = puzzle.has_two_sides();
        tables.fill(
            puzzle.given(),
            &puzzle.distinct_pieces(),
            &puzzle.listed_rides(),
        );
        tables
    }

    /// The tables for any army of these chess pieces on the flat `board`.
    pub(crate) fn orthodox(board: &Position, pieces: &[Piece], rules: Rules) -> Self {
        let mut tables = Self::empty(board, rules, !rules.xray);
        tables.fill(board, pieces, &[]);
        tables
    }

    fn empty(position: &Position, rules: Rules, has_blocking: bool) -> Self {
        Self {
            board: Attacks::new(position.board()),
            rules,
            has_blocking,
            has_two_sides: false,
            pieces: Vec::new(),
            sets: Vec::new(),
            listed: Vec::new(),
        }
    }

    fn fill(&mut self, position: &Position, pieces: &[Piece], listed: &[Leap]) {
        assert!(listed.len() <= MOST_LISTED_RIDES, "a puzzle has few rides");
        for &leap in listed {
            let moves = Moves::new([leap]).expect("one leap is a move");
            let cell = |square| self.board.index(square) as Cell;
            let lines = LineLists::new(position, moves.directions(Colour::White), cell);
            self.listed.push(lines);
        }
        self.sets = vec![Sets::default(); pieces.len() * 64 * W];
        for (nth, piece) in pieces.iter().enumerate() {
            let mut rider = Rider {
                colour: piece.colour,
                straight: false,
                diagonal: false,
                listed: 0,
            };
            for leap in rides(piece).filter(|_| self.has_blocking) {
                match (listed.iter().position(|&l| l == leap), slider(leap)) {
                    (Some(ride), _) => rider.listed |= 1 << ride,
                    (None, Some(Kind::Rook)) => rider.straight = true,
                    (None, Some(Kind::Bishop)) => rider.diagonal = true,
                    (None, _) => unreachable!("a ride that can be blocked slides or is listed"),
                }
            }
            self.pieces.push(rider);
            self.fill_sets(position, nth, piece);
        }
    }

    fn fill_sets(&mut self, on: &Position, nth: usize, piece: &Piece) {
        let (board, directions) = (&self.board, Vec::from_iter(piece.directions()));
        let cell = |square| board.index(square) as Cell;
        let lines = LazyCell::new(|| LineLists::new(on, piece.directions(), cell));
        let rides = piece.kind.moves().rides();
        for square in on.board().squares() {
            let index = board.index(square);
            let leaps = |way: fn(Direction) -> Direction| {
                let first = |&direction| {
                    on.topology()
                        .line(on.board(), square, way(direction))
                        .next()
                };
                board.set(directions.iter().filter_map(first))
            };
            let mut near = [leaps(|direction| direction); 2];
            if piece.kind.moves().is_pawn() {
                near[TO] = leaps(Direction::reversed);
            }
            let whole = match rides {
                false => near,
                true if on.topology() == Topology::Flat && !piece.kind.is_fairy() => {
                    [board.unblocked(*piece, index); 2]
                }
                _ => {
                    [lines
                        .each(cell(square))
                        .flatten()
                        .map(|&to| at(to))
                        .collect(); 2]
                }
            };
            let steady = if self.has_blocking { near } else { whole };
            let own = SquareSet::from_iter((!self.rules.guarded).then_some(index));
            self.sets[nth * 64 * W + index] = Sets {
                steady: steady.map(|set| set | own),
                // With one side, a piece in the way would be attacked instead.
                hostile: if self.has_two_sides { steady } else { whole },
            };
        }
    }

    #[inline(always)]
    fn sets(&self, piece: usize, square: usize) -> &Sets<W> {
        &self.sets[piece * 64 * W + square]
    }

    #[inline(always)]
    pub(crate) fn rider(&self, piece: usize) -> Rider {
        self.pieces[piece]
    }

    /// Whether any ride is listed.
    #[inline(always)]
    pub(crate) fn has_listed_rides(&self) -> bool {
        !self.listed.is_empty()
    }

    /// Whether a piece can shield an enemy from a friend, so that [`excluded`](Self::excluded) is
    /// not the whole of the peace. Every ride is then listed.
    #[inline(always)]
    pub(crate) fn has_shielding(&self) -> bool {
        self.has_two_sides && self.has_blocking
    }

    /// What `piece` controls from `square` whatever else stands on the board.
    #[inline(always)]
    pub(crate) fn steady(&self, piece: usize, square: usize) -> SquareSet<W> {
        self.sets(piece, square).steady[FROM]
    }

    /// What `piece` controls from `square` among pieces on `occupied`.
    #[inline(always)]
    pub(crate) fn controlled(
        &self,
        piece: usize,
        square: usize,
        occupied: SquareSet<W>,
    ) -> SquareSet<W> {
        self.steady(piece, square) | self.ridden(piece, square, occupied)
    }

    /// From where `piece` would control `square` among pieces on `occupied`.
    #[inline(always)]
    pub(crate) fn controllers(
        &self,
        piece: usize,
        square: usize,
        occupied: SquareSet<W>,
    ) -> SquareSet<W> {
        // Every ride runs both ways.
        self.sets(piece, square).steady[TO] | self.ridden(piece, square, occupied)
    }

    /// Where no `other` piece may stand beside `piece` on `square`.
    #[inline(always)]
    pub(crate) fn excluded(&self, piece: usize, square: usize, other: usize) -> SquareSet<W> {
        let here = SquareSet::single(square);
        let are_friends =
            || self.has_two_sides && self.rider(piece).colour == self.rider(other).colour;
        if !self.rules.peaceful || are_friends() {
            return here;
        }
        here | self.sets(piece, square).hostile[FROM] | self.sets(other, square).hostile[TO]
    }

    /// What the rook's move or the bishop's attacks from `from` among pieces on `occupied`.
    #[inline(always)]
    pub(crate) fn slid(&self, slider: Kind, from: usize, occupied: SquareSet<W>) -> SquareSet<W> {
        self.board.blocked(slider.white(), from, occupied)
    }

    /// The lines of a listed `ride` from `from`, each up to and including its first piece.
    pub(crate) fn listed_lines(
        &self,
        ride: usize,
        from: usize,
        occupied: SquareSet<W>,
    ) -> impl Iterator<Item = SquareSet<W>> {
        self.listed[ride].each(from as Cell).map(move |line| {
            let mut attacked = SquareSet::EMPTY;
            let is_occupied = |cell| occupied.contains(at(cell));
            up_to_a_piece(line, is_occupied, |cell| attacked.insert(at(cell)));
            attacked
        })
    }

    /// What the listed `rides`, a bit for each, attack from `from`.
    #[inline(never)]
    pub(crate) fn along_listed(
        &self,
        rides: u8,
        from: usize,
        occupied: SquareSet<W>,
    ) -> SquareSet<W> {
        let rides = (0..self.listed.len()).filter(|ride| rides >> ride & 1 == 1);
        let lines = rides.flat_map(|ride| self.listed_lines(ride, from, occupied));
        lines.fold(SquareSet::EMPTY, |all, line| all | line)
    }

    #[inline(always)]
    fn ridden(&self, piece: usize, from: usize, occupied: SquareSet<W>) -> SquareSet<W> {
        let (rider, mut attacked) = (self.rider(piece), SquareSet::EMPTY);
        if rider.straight {
            attacked |= self.slid(Kind::Rook, from, occupied);
        }
        if rider.diagonal {
            attacked |= self.slid(Kind::Bishop, from, occupied);
        }
        if rider.listed != 0 {
            attacked |= self.along_listed(rider.listed, from, occupied);
        }
        attacked
    }
}
