//! Who controls which square, and who excludes whom, as sets of squares.
//!
//! An attack is *steady* if no piece can block it, and is then looked up. The others belong to a
//! *ride*: that of the rook or the bishop on a flat board, which have tables of sliding attacks, or
//! one whose lines are listed and walked.

use puzzle_board::{
    Attacks, Colour, Direction, Kind, Leap, Moves, Piece, Position, Square, SquareSet, Topology,
};

use crate::model::puzzle::{MOST_LISTED_RIDES, Puzzle, rides, slider};
use crate::model::rules::Rules;
use crate::tables::lines::{Cell, LineLists, at, up_to_a_piece};

/// The attacks of some units, each known by its place in their list, on one board under some rules.
pub(crate) struct AttackTables<const W: usize> {
    /// Numbers the squares, and knows the sliding attacks.
    pub(crate) board: Attacks<W>,
    pub(crate) rules: Rules,
    /// Whether pieces are taken to block each other.
    pub(crate) has_blocking: bool,
    pub(crate) has_two_sides: bool,
    units: Vec<Rider>,
    /// By unit, then by square; `64 * W` for each unit.
    sets: Vec<Sets<W>>,
    listed: Vec<LineLists>,
}

/// The side of a unit, and those of its rides that can be blocked.
#[derive(Clone, Copy)]
pub(crate) struct Rider {
    pub(crate) colour: Colour,
    pub(crate) straight: bool,
    pub(crate) diagonal: bool,
    /// A bit for each listed ride.
    pub(crate) listed: u8,
}

/// For one unit and square, what it does from there, and from where it does that to the square.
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
    /// The tables for the [units](Puzzle::units) of `puzzle`.
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let mut tables = Self::empty(puzzle.given(), puzzle.rules(), puzzle.has_blocking());
        tables.has_two_sides = puzzle.has_two_sides();
        tables.fill(puzzle.given(), &puzzle.units(), &puzzle.listed_rides());
        tables
    }

    /// The tables for any army of these chess pieces on the flat `board`.
    pub(crate) fn orthodox(board: &Position, units: &[Piece], rules: Rules) -> Self {
        let mut tables = Self::empty(board, rules, !rules.xray);
        tables.fill(board, units, &[]);
        tables
    }

    fn empty(position: &Position, rules: Rules, has_blocking: bool) -> Self {
        Self {
            board: Attacks::new(position.board()),
            rules,
            has_blocking,
            has_two_sides: false,
            units: Vec::new(),
            sets: Vec::new(),
            listed: Vec::new(),
        }
    }

    fn fill(&mut self, position: &Position, units: &[Piece], listed: &[Leap]) {
        assert!(listed.len() <= MOST_LISTED_RIDES, "a puzzle has few rides");
        for &leap in listed {
            let moves = Moves::new([leap]).expect("one leap is a move");
            let cell = |square| self.board.index(square) as Cell;
            let lines = LineLists::new(position, moves.directions(Colour::White), cell);
            self.listed.push(lines);
        }
        self.sets = vec![Sets::default(); units.len() * 64 * W];
        for (nth, unit) in units.iter().enumerate() {
            let mut rider = Rider {
                colour: unit.colour,
                straight: false,
                diagonal: false,
                listed: 0,
            };
            for leap in rides(unit).filter(|_| self.has_blocking) {
                match (listed.iter().position(|&l| l == leap), slider(leap)) {
                    (Some(ride), _) => rider.listed |= 1 << ride,
                    (None, Some(Kind::Rook)) => rider.straight = true,
                    (None, Some(Kind::Bishop)) => rider.diagonal = true,
                    (None, _) => unreachable!("a ride that can be blocked slides or is listed"),
                }
            }
            self.units.push(rider);
            let directions = Vec::from_iter(unit.directions());
            for square in position.board().squares() {
                let sets = self.sets_of(position, unit, &directions, square);
                self.sets[nth * 64 * W + self.board.index(square)] = sets;
            }
        }
    }

    fn sets_of(
        &self,
        on: &Position,
        unit: &Piece,
        directions: &[Direction],
        at: Square,
    ) -> Sets<W> {
        let index = self.board.index(at);
        let along = |way: fn(Direction) -> Direction, leaps: usize| {
            let line = |&direction| {
                on.topology()
                    .line(on.board(), at, way(direction))
                    .take(leaps)
            };
            self.board.set(directions.iter().flat_map(line))
        };
        let both_ways = |leaps: usize| {
            let from = match leaps > 1 && on.topology() == Topology::Flat && !unit.kind.is_fairy() {
                true => self.board.unblocked(*unit, index),
                false => along(|direction| direction, leaps),
            };
            match unit.kind.moves().is_pawn() {
                true => [from, along(Direction::reversed, leaps)],
                false => [from; 2],
            }
        };
        let whole = both_ways(Leap::UNLIMITED);
        let can_be_blocked = self.has_blocking && unit.kind.moves().rides();
        let steady = if can_be_blocked { both_ways(1) } else { whole };
        Sets {
            steady: steady.map(|set| {
                if self.rules.guarded {
                    set
                } else {
                    set.with(index)
                }
            }),
            // With one side, a piece in the way would be attacked instead.
            hostile: if self.has_two_sides { steady } else { whole },
        }
    }

    #[inline(always)]
    fn sets(&self, unit: usize, square: usize) -> &Sets<W> {
        &self.sets[unit * 64 * W + square]
    }

    #[inline(always)]
    pub(crate) fn rider(&self, unit: usize) -> Rider {
        self.units[unit]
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

    /// What `unit` controls from `square` whatever else stands on the board.
    #[inline(always)]
    pub(crate) fn steady(&self, unit: usize, square: usize) -> SquareSet<W> {
        self.sets(unit, square).steady[FROM]
    }

    /// What `unit` controls from `square` among pieces on `occupied`.
    #[inline(always)]
    pub(crate) fn controlled(
        &self,
        unit: usize,
        square: usize,
        occupied: SquareSet<W>,
    ) -> SquareSet<W> {
        self.steady(unit, square) | self.ridden(unit, square, occupied)
    }

    /// From where `unit` would control `square` among pieces on `occupied`.
    #[inline(always)]
    pub(crate) fn controllers(
        &self,
        unit: usize,
        square: usize,
        occupied: SquareSet<W>,
    ) -> SquareSet<W> {
        // Every ride runs both ways.
        self.sets(unit, square).steady[TO] | self.ridden(unit, square, occupied)
    }

    /// Where no `other` unit may stand beside `unit` on `square`.
    #[inline(always)]
    pub(crate) fn excluded(&self, unit: usize, square: usize, other: usize) -> SquareSet<W> {
        let here = SquareSet::single(square);
        let are_friends =
            || self.has_two_sides && self.rider(unit).colour == self.rider(other).colour;
        if !self.rules.peaceful || are_friends() {
            return here;
        }
        here | self.sets(unit, square).hostile[FROM] | self.sets(other, square).hostile[TO]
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
    fn ridden(&self, unit: usize, from: usize, occupied: SquareSet<W>) -> SquareSet<W> {
        let (rider, mut attacked) = (self.rider(unit), SquareSet::EMPTY);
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
