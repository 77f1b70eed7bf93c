//! A person's notes on a puzzle: the pieces set down, and the squares not yet ruled out for the rest.

use puzzle_board::{Kind, Piece, Position, Shade, SquareSet};

use crate::model::army::Army;
use crate::model::puzzle::Puzzle;
use crate::model::rules::Rules;
use crate::model::troop::MOST_TROOPS;
use crate::tables::attacks::AttackTables;

/// The number of a piece in the [`Cast`], and the index of a square for it.
pub(super) type Way = (usize, usize);

/// The pieces that may stand on a board, each known by its number, and what they do there.
pub(super) struct Cast<const W: usize> {
    pub(super) attacks: AttackTables<W>,
    /// Those that may be in hand come first.
    pieces: Vec<Piece>,
    targets: SquareSet<W>,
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
pub(super) struct Hand([u16; MOST_TROOPS]);

impl Hand {
    pub(super) fn count(&self, number: usize) -> usize {
        self.0[number].into()
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|&count| usize::from(count)).sum()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The numbers of the pieces that it has.
    pub(super) fn kinds(self) -> impl Iterator<Item = usize> + Clone {
        (0..MOST_TROOPS).filter(move |&number| self.0[number] > 0)
    }
}

#[derive(Clone)]
pub(super) struct Notes<'a, const W: usize> {
    pub(super) cast: &'a Cast<W>,
    pub(super) attacks: &'a AttackTables<W>,
    pieces: Vec<Way>,
    occupied: SquareSet<W>,
    pub(super) in_hand: Hand,
    /// For each piece in hand, the squares on which it may still stand.
    pub(super) open: [SquareSet<W>; MOST_TROOPS],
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
            open: [SquareSet::EMPTY; MOST_TROOPS],
        };
        for (kind, count) in army.counts() {
            let number = cast.number(kind.white());
            notes.in_hand.0[number] = u16::try_from(count).expect("the army fits its board");
            notes.open[number] = cast.stand_on;
        }
        for (square, piece) in given.pieces() {
            notes.stand((cast.number(piece), cast.attacks.board.index(square)));
        }
        notes
    }

    /// Sets down a piece from the hand.
    pub(super) fn place(&mut self, (kind, square): Way) {
        self.in_hand.0[kind] -= 1;
        if self.in_hand.count(kind) == 0 {
            self.open[kind] = SquareSet::EMPTY;
        }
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
        self.open[kind].remove(square);
    }

    fn stand(&mut self, (piece, square): Way) {
        self.pieces.push((piece, square));
        self.occupied.insert(square);
        for other in self.in_hand.kinds() {
            self.open[other] -= self.attacks.excluded(piece, square, other);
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
        let reaches = self
            .pieces
            .iter()
            .map(|&(piece, from)| self.reach(piece, from));
        reaches.fold(self.cast.targets, |left, reach| left - reach)
    }

    /// What would be uncovered [after](Self::after) a way, without the cost of new notes.
    pub(super) fn uncovered_after(&self, (kind, square): Way) -> SquareSet<W> {
        let occupied = self.occupied.with(square);
        let reach = |piece, from| self.attacks.controlled(piece, from, occupied);
        let left = self.cast.targets - reach(kind, square);
        (self.pieces.iter()).fold(left, |left, &(piece, from)| left - reach(piece, from))
    }

    /// The open squares from which a piece of `kind` would cover `square`.
    #[inline]
    pub(super) fn posts(&self, kind: usize, square: usize) -> SquareSet<W> {
        self.attacks.controllers(kind, square, self.occupied) & self.open[kind]
    }

    fn ways_among(&self, squares: impl Fn(usize) -> SquareSet<W>) -> Vec<Way> {
        let mut ways = Vec::with_capacity(64 * W);
        for kind in self.in_hand.kinds() {
            ways.extend(squares(kind).into_iter().map(|square| (kind, square)));
        }
        ways
    }

    /// Every way to set down a piece.
    pub(super) fn ways(&self) -> Vec<Way> {
        self.ways_among(|kind| self.open[kind])
    }

    /// The ways to cover `square`.
    pub(super) fn ways_to(&self, square: usize) -> Vec<Way> {
        self.ways_among(|kind| self.posts(kind, square))
    }

    /// The number of [`ways_to`](Self::ways_to) `square`.
    pub(super) fn count_ways_to(&self, square: usize) -> usize {
        let kinds = self.in_hand.kinds();
        kinds.map(|kind| self.posts(kind, square).len()).sum()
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
