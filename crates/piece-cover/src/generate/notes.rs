//! A person's notes on a puzzle: the pieces set down, and the squares not yet ruled out for the rest.

use std::ops::{BitOr, Sub};

use puzzle_board::{Kind, Piece, Position, Shade, SquareSet};

use crate::model::army::Army;
use crate::model::puzzle::Puzzle;
use crate::model::rules::Rules;
use crate::model::troop::MOST_TROOPS;
use crate::tables::attacks::AttackTables;

/// The number of a piece in the [`Cast`], and the index of a square for it.
pub(super) type Way = (usize, usize);

/// A set of ways: for each piece of the [`Cast`], some squares.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Ways<const W: usize>(pub(super) [SquareSet<W>; MOST_TROOPS]);

impl<const W: usize> Ways<W> {
    pub(super) fn len(&self) -> usize {
        self.0
            .iter()
            .filter(|it| !it.is_empty())
            .map(SquareSet::len)
            .sum()
    }

    pub(super) fn contains(&self, (kind, square): Way) -> bool {
        self.0[kind].contains(square)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Way> {
        let ways =
            |(kind, squares): (usize, &SquareSet<W>)| squares.into_iter().map(move |at| (kind, at));
        self.0.iter().enumerate().flat_map(ways)
    }
}

impl<const W: usize> FromIterator<Way> for Ways<W> {
    fn from_iter<I: IntoIterator<Item = Way>>(ways: I) -> Self {
        let mut set = Self::default();
        (ways.into_iter()).for_each(|(kind, square)| set.0[kind].insert(square));
        set
    }
}

impl<const W: usize> BitOr for Ways<W> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|kind| self.0[kind] | other.0[kind]))
    }
}

impl<const W: usize> Sub for Ways<W> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|kind| self.0[kind] - other.0[kind]))
    }
}

/// The pieces that may stand on a board, each known by its number, and what they do there.
pub(super) struct Cast<const W: usize> {
    pub(super) attacks: AttackTables<W>,
    /// Those that may be in hand come first.
    pieces: Vec<Piece>,
    pub(super) targets: SquareSet<W>,
    stand_on: SquareSet<W>,
}

impl<const W: usize> Cast<W> {
    /// The pieces of a puzzle.
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let attacks = AttackTables::<W>::new(puzzle);
        Self {
            pieces: puzzle.distinct_pieces(),
            targets: attacks.board.set(puzzle.targets()),
            stand_on: attacks.board.set(puzzle.stand_on()),
            attacks,
        }
    }

    /// Every piece of chess, on the flat board of `position`.
    pub(super) fn orthodox(position: &Position, rules: Rules) -> Self {
        let pieces = [&Kind::ALL.map(Kind::white)[..], &[Kind::Pawn.black()]].concat();
        let attacks = AttackTables::<W>::orthodox(position, &pieces, rules);
        let squares = attacks.board.squares();
        Self {
            attacks,
            pieces,
            targets: squares,
            stand_on: squares,
        }
    }

    /// The number of a piece. Colour matters only for pawns.
    pub(super) fn number(&self, piece: Piece) -> usize {
        let is_like =
            |own: &Piece| *own == piece || own.kind == piece.kind && !piece.kind.moves().is_pawn();
        (self.pieces.iter().position(is_like)).expect("the piece is of the cast")
    }

    pub(super) fn kind(&self, number: usize) -> Kind {
        self.pieces[number].kind
    }
}

/// How many of each piece of the [`Cast`] are still to be set down.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Hand {
    counts: [u16; MOST_TROOPS],
    /// The numbers of those that it has.
    kinds: SquareSet<1>,
    len: usize,
}

impl Hand {
    fn set(&mut self, number: usize, count: usize) {
        self.len = self.len + count - self.count(number);
        self.counts[number] = u16::try_from(count).expect("the army fits its board");
        match count {
            0 => self.kinds.remove(number),
            _ => self.kinds.insert(number),
        }
    }

    pub(super) fn count(&self, number: usize) -> usize {
        self.counts[number].into()
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub(super) fn kinds(&self) -> impl Iterator<Item = usize> + use<> {
        self.kinds.into_iter()
    }
}

#[derive(Clone)]
pub(super) struct Notes<'a, const W: usize> {
    pub(super) cast: &'a Cast<W>,
    pub(super) attacks: &'a AttackTables<W>,
    pieces: Vec<Way>,
    occupied: SquareSet<W>,
    uncovered: SquareSet<W>,
    pub(super) in_hand: Hand,
    /// For each piece in hand, the squares on which it may still stand.
    pub(super) open: Ways<W>,
    /// Whether a deduction has found that no solution agrees with the notes.
    pub(super) is_refuted: bool,
}

impl<'a, const W: usize> Notes<'a, W> {
    /// Blank notes. Under the peaceful rule, no given piece may attack another.
    pub(super) fn new(cast: &'a Cast<W>, given: &Position, army: &Army) -> Self {
        let mut notes = Self {
            cast,
            attacks: &cast.attacks,
            pieces: Vec::new(),
            occupied: SquareSet::EMPTY,
            in_hand: Hand::default(),
            is_refuted: false,
            open: Ways::default(),
            uncovered: SquareSet::EMPTY,
        };
        for (kind, count) in army.counts() {
            let number = cast.number(kind.white());
            notes.in_hand.set(number, count);
            notes.open.0[number] = cast.stand_on;
        }
        for (square, piece) in given.pieces() {
            notes.stand((cast.number(piece), cast.attacks.board.index(square)));
        }
        notes.uncovered = notes.unreached(notes.occupied);
        notes
    }

    /// Sets down a piece from the hand.
    pub(super) fn place(&mut self, (kind, square): Way) {
        self.in_hand.set(kind, self.in_hand.count(kind) - 1);
        if self.in_hand.count(kind) == 0 {
            self.open.0[kind] = SquareSet::EMPTY;
        }
        self.uncovered = self.uncovered_after((kind, square));
        self.stand((kind, square));
    }

    /// These notes with one more piece set down.
    pub(super) fn after(&self, way: Way) -> Self {
        let mut pieces = Vec::with_capacity(self.pieces.len() + self.in_hand.len());
        pieces.extend(&self.pieces);
        let mut notes = Self { pieces, ..*self };
        notes.place(way);
        notes
    }

    pub(super) fn strike(&mut self, (kind, square): Way) {
        self.open.0[kind].remove(square);
    }

    fn stand(&mut self, (piece, square): Way) {
        self.pieces.push((piece, square));
        self.occupied.insert(square);
        for other in self.in_hand.kinds() {
            self.open.0[other] -= self.attacks.excluded(piece, square, other);
        }
    }

    /// The squares that `piece` on `from` would control now.
    #[inline]
    pub(super) fn reach(&self, piece: usize, from: usize) -> SquareSet<W> {
        self.attacks.controlled(piece, from, self.occupied)
    }

    pub(super) fn occupied(&self) -> SquareSet<W> {
        self.occupied
    }

    pub(super) fn uncovered(&self) -> SquareSet<W> {
        self.uncovered
    }

    /// The targets that no piece on the board would cover among pieces on `occupied`.
    fn unreached(&self, occupied: SquareSet<W>) -> SquareSet<W> {
        let reach = |&(piece, from): &Way| self.attacks.controlled(piece, from, occupied);
        (self.pieces.iter()).fold(self.cast.targets, |left, piece| left - reach(piece))
    }

    /// What would be uncovered [after](Self::after) a way, without the cost of new notes.
    pub(super) fn uncovered_after(&self, (kind, square): Way) -> SquareSet<W> {
        self.unreached(self.occupied.with(square)) - self.reach(kind, square)
    }

    /// The open squares from which a piece of `kind` would cover `square`.
    #[inline]
    pub(super) fn posts(&self, kind: usize, square: usize) -> SquareSet<W> {
        self.attacks.controllers(kind, square, self.occupied) & self.open.0[kind]
    }

    /// The ways to cover `square`.
    pub(super) fn ways_to(&self, square: usize) -> Ways<W> {
        let mut ways = Ways::default();
        (self.in_hand.kinds()).for_each(|kind| ways.0[kind] = self.posts(kind, square));
        ways
    }

    /// Each way, and what it would cover of the uncovered squares.
    pub(super) fn gains(&self) -> Vec<(Way, SquareSet<W>)> {
        let mut gains = Vec::with_capacity(self.open.len());
        for kind in self.in_hand.kinds() {
            let gain = |at| ((kind, at), self.reach(kind, at) & self.uncovered);
            gains.extend(self.open.0[kind].into_iter().map(gain));
        }
        gains
    }

    pub(super) fn is_solution(&self) -> bool {
        self.uncovered().is_empty() && self.shades_wanted().is_empty()
    }

    /// The shades on which a bishop has yet to stand.
    pub(super) fn shades_wanted(&self) -> Vec<Shade> {
        let has_bishop = |shade| {
            (self.pieces.iter()).any(|&(piece, at)| {
                self.cast.kind(piece) == Kind::Bishop
                    && self.attacks.board.square(at).shade() == shade
            })
        };
        let wanted = |&shade: &Shade| self.attacks.rules.opposite_bishops && !has_bishop(shade);
        Shade::ALL.into_iter().filter(wanted).collect()
    }
}
