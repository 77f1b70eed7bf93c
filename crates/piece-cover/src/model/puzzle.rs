//! The one general statement of what is asked. Engines read nothing else.

use std::ops::RangeInclusive;

use num_bigint::BigUint;
use puzzle_board::{
    Board, BoardError, Colour, Kind, Leap, Piece, Position, Quotas, Size, Square, SquareMask,
    Topology,
};

use crate::model::army::Army;
use crate::model::check::{Breach, Verdict, judge};
use crate::model::feature::Feature;
use crate::model::rules::Rules;
use crate::model::troop::{MOST_TROOPS, Placed, Troop, TroopId};

/// The most riding leaps that can be blocked, beyond those of the rook and the bishop on a flat board.
pub(crate) const MOST_LISTED_RIDES: usize = 4;

/// An army of any pieces, the board that it joins, where it may stand, and what it must achieve.
///
/// ```
/// use piece_cover::{Puzzle, Topology, Position};
/// use piece_cover::{Army, Size, Watch};
///
/// let torus = Position::from(Size::new(5, 5)?).wrapped(Topology::Torus);
/// let count = Puzzle::place(torus, "5Q".parse::<Army>()?)?.count(&Watch::new())?;
/// assert_eq!((count.solutions, count.classes), (10u8.into(), 1u8.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    given: Position,
    army: Army,
    opponent: Option<Opponent>,
    pub(super) rules: Rules,
    pub(super) quotas: Quotas,
    /// Where the army may stand, if no given piece does.
    stand_on: SquareMask,
    targets: SquareMask,
    /// How many targets a solution controls.
    covered: RangeInclusive<usize>,
    /// The pieces of `army` and `opponent`.
    troops: Vec<Troop>,
    pub(super) any: Option<Kind>,
    pub(super) by_size: bool,
}

/// Black's army, in a puzzle with two sides.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Opponent {
    /// As White's, and growing with it when the [most](Puzzle::most) pieces are sought.
    Same,
    /// Just these pieces.
    Army(Army),
}

impl Opponent {
    /// Black's own pieces, unless they are as White's.
    pub fn army(&self) -> Option<&Army> {
        match self {
            Self::Same => None,
            Self::Army(army) => Some(army),
        }
    }
}

/// Why a puzzle cannot be posed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The army does not fit on the board.
    #[error(
        "the army has more pieces ({pieces}) than the board has free squares ({free}); \
         use fewer pieces or a larger board"
    )]
    Crowded {
        /// The pieces in the army.
        pieces: usize,
        /// The squares with neither a wall nor a given piece, on which the army may stand.
        free: usize,
    },
    /// The whole board is wall.
    #[error("the board is all walls; leave at least one square")]
    NoSquares,
    /// A square that was named is not on the board.
    #[error(transparent)]
    OffBoard(BoardError),
    /// Nothing is left to cover.
    #[error("no square is a target; name at least one that is no wall")]
    NoTargets,
    /// The sides have too many types of piece between them.
    #[error(
        "there are {0} types of piece to place, both sides counted; the limit is {MOST_TROOPS}"
    )]
    TooManyTypes(usize),
    /// Pieces that block each other ride in too many ways.
    #[error(
        "pieces that block each other may ride along {MOST_LISTED_RIDES} different leaps at most; \
         use fewer types of rider"
    )]
    TooManyRides,
    /// Two types of piece would be written alike.
    #[error("the letter {0} stands for two different pieces; define another letter")]
    SharedLetter(char),
    /// The board has more squares than [`Puzzle::MOST_SQUARES`].
    #[error(
        "a {0} board has {area} squares, and the searches take 16384, such as 128x128 or 16x1024; \
         past that there are only checks, and one solution of n-queens",
        area = .0.area()
    )]
    TooLarge(Size),
    /// Only a placement can have two sides.
    #[error("two sides can only be placed in peace, with nothing to cover")]
    TwoSidesCovering,
    /// The grid of regions does not fit the board.
    #[error("the grid of regions is {regions}, but the board is {board}")]
    RegionsOfAnotherSize {
        /// The size of the grid.
        regions: Size,
        /// The size of the board.
        board: Size,
    },
    /// There is a quota for each region, and no grid of regions.
    #[error("a number of pieces for each region needs a grid of regions")]
    NoRegions,
}

impl Puzzle {
    /// The most squares of a board that is searched. On a larger one every question is [stopped](crate::Stopped)
    /// at once, but for checks and for [one solution](Self::solve) of [n-queens](Self::is_constructible).
    pub const MOST_SQUARES: usize = 1 << 14;

    /// Refuses a board with more than [`MOST_SQUARES`](Self::MOST_SQUARES).
    pub fn require_searchable(&self) -> Result<(), PuzzleError> {
        let size = self.size();
        (size.area() <= Self::MOST_SQUARES)
            .then_some(())
            .ok_or(PuzzleError::TooLarge(size))
    }

    /// Cover the empty chessboard with `army`, under the plain rules.
    pub fn new(army: Army) -> Result<Self, PuzzleError> {
        Self::cover(Size::CHESS, army, Rules::default())
    }

    /// Add `army` to `given`, which may be just a [`Size`] or a [`Board`], so that every square is
    /// controlled under `rules`.
    pub fn cover(
        given: impl Into<Position>,
        army: Army,
        rules: Rules,
    ) -> Result<Self, PuzzleError> {
        let given = given.into();
        let squares: SquareMask = given.board().squares().collect();
        if squares.is_empty() {
            return Err(PuzzleError::NoSquares);
        }
        let puzzle = Self {
            given,
            army,
            opponent: None,
            rules,
            quotas: Quotas::default(),
            covered: squares.len()..=squares.len(),
            stand_on: squares.clone(),
            targets: squares,
            troops: Vec::new(),
            any: None,
            by_size: false,
        };
        puzzle.validated()
    }

    /// Add `army` to `given` so that no piece attacks another, as in n-queens.
    pub fn place(given: impl Into<Position>, army: Army) -> Result<Self, PuzzleError> {
        let peaceful = Self::cover(given, army, Rules::default().peaceful(true))?;
        Ok(peaceful.with_misses(usize::MAX))
    }

    /// The army may stand only on `squares`. Attacks pass over the others, which still need cover.
    pub fn standing_on(
        self,
        squares: impl IntoIterator<Item = Square>,
    ) -> Result<Self, PuzzleError> {
        let stand_on = self.mask(squares)?;
        Self { stand_on, ..self }.validated()
    }

    /// Only `squares` need cover, and only they count as covered.
    pub fn targeting(self, squares: impl IntoIterator<Item = Square>) -> Result<Self, PuzzleError> {
        let targets = self.mask(squares)?;
        let least = targets.len() * usize::from(self.must_cover() > 0);
        match targets.len() {
            0 => Err(PuzzleError::NoTargets),
            all => Ok(Self {
                targets,
                covered: least..=all,
                ..self
            }),
        }
    }

    /// Black places an army too, in a puzzle made by [`place`](Self::place). No piece may attack
    /// one of the other colour; its own it may. Given pieces belong to the side of their colour.
    pub fn against(self, opponent: Opponent) -> Result<Self, PuzzleError> {
        let of_a_placement = Rules::default().peaceful(self.quotas.attacks.is_none());
        if self.must_cover() > 0 || self.rules.xray(false) != of_a_placement {
            return Err(PuzzleError::TwoSidesCovering);
        }
        let opponent = Some(opponent);
        Self { opponent, ..self }.validated()
    }

    /// The board, its topology, and the pieces that stand on it already.
    pub fn given(&self) -> &Position {
        &self.given
    }

    /// The pieces to place: White's, if there are two sides.
    pub fn army(&self) -> &Army {
        &self.army
    }

    /// Black's army, if there are two sides.
    pub fn opponent(&self) -> Option<&Opponent> {
        self.opponent.as_ref()
    }

    /// The rules. Those of [`place`](Self::place) are peaceful.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The squares on which the army may stand unless a given piece does, in order.
    pub fn stand_on(&self) -> impl Iterator<Item = Square> + Clone {
        self.stand_on.iter()
    }

    /// The squares that count as covered, in order.
    pub fn targets(&self) -> impl Iterator<Item = Square> + Clone {
        self.targets.iter()
    }

    /// The fewest targets that a solution controls: all of them for [`cover`](Self::cover), none for
    /// [`place`](Self::place).
    pub fn must_cover(&self) -> usize {
        *self.covered.start()
    }

    /// The most targets that a solution controls: all of them, but in the puzzle that
    /// [`worst`](Self::worst) gives.
    pub fn may_cover(&self) -> usize {
        *self.covered.end()
    }

    /// Judges any `position` by this puzzle's rules, quotas, sides and marked squares, whatever its pieces.
    pub fn check(&self, position: &Position) -> Verdict {
        let mut verdict = judge(
            position,
            (self.rules, &self.quotas),
            self.has_two_sides(),
            &self.targets,
        );
        let squares = position.pieces().map(|(square, _)| square);
        let strays = squares.filter(|&square| !self.stand_on.contains(square));
        let strays = strays.filter(|&square| self.given.piece_at(square).is_none());
        verdict.breaches.extend(strays.map(Breach::KeptOff));
        verdict
    }

    /// The number of ways to set the army down, rules aside.
    pub fn placements(&self) -> BigUint {
        let mut free = self.room();
        let mut ways = BigUint::from(1u8);
        for troop in &self.troops {
            for nth in 1..=troop.count {
                ways = ways * free / nth;
                free -= 1;
            }
        }
        ways
    }

    /// The same puzzle for another army.
    pub fn with_army(&self, army: Army) -> Result<Self, PuzzleError> {
        Self {
            army,
            ..self.clone()
        }
        .validated()
    }

    /// What is left once some of the army stands on free squares, which makes the position `given`.
    /// Black's army stays as it is.
    pub(crate) fn continued(&self, given: Position, army: Army) -> Self {
        let black =
            |opponent: &Opponent| Opponent::Army(opponent.army().unwrap_or(&self.army).clone());
        let opponent = self.opponent.as_ref().map(black);
        let rest = Self {
            given,
            army,
            opponent,
            ..self.clone()
        };
        rest.validated()
            .expect("each piece placed takes one free square")
    }

    /// The same puzzle with `count` more pieces of one type in its army.
    pub(crate) fn with_more(&self, count: usize, of: Kind) -> Result<Self, PuzzleError> {
        self.without_any()
            .with_army(self.army.clone().with(count, of))
    }

    /// The same puzzle, in which so many targets may stay uncovered.
    pub(crate) fn with_misses(&self, misses: usize) -> Self {
        self.with_covered(self.area().saturating_sub(misses)..=self.area())
    }

    /// The same puzzle, whose solutions control so many targets. A number past that of the targets
    /// stands for all of them.
    #[must_use]
    pub fn with_covered(&self, covered: RangeInclusive<usize>) -> Self {
        let [least, most] = [covered.start(), covered.end()].map(|&end| end.min(self.area()));
        Self {
            covered: least..=most,
            ..self.without_any()
        }
    }

    /// A looser puzzle that holds a part of each placement: one troop has only `count` pieces,
    /// and nothing is asked that the pieces left out could mend. Troops keep their numbers.
    pub(crate) fn partial(&self, troop: TroopId, count: usize) -> Self {
        let mut partial = self.with_misses(usize::MAX);
        partial.troops[troop.index()].count = count;
        (partial.rules.xray, partial.rules.opposite_bishops) = (true, false);
        partial.rules.peaceful &= partial.opponent.take().is_none();
        partial
    }

    fn mask(&self, squares: impl IntoIterator<Item = Square>) -> Result<SquareMask, PuzzleError> {
        let (named, size) = (SquareMask::from_iter(squares), self.size());
        match named.iter().find(|&square| !size.contains(square)) {
            Some(square) => Err(PuzzleError::OffBoard(BoardError::OffBoard { square, size })),
            None => Ok(named.iter().filter(|&s| self.board().contains(s)).collect()),
        }
    }

    pub(super) fn validated(mut self) -> Result<Self, PuzzleError> {
        let black = self.opponent.as_ref().map(|opponent| match opponent {
            Opponent::Same => &self.army,
            Opponent::Army(army) => army,
        });
        let sides = Colour::ALL
            .into_iter()
            .zip([&self.army].into_iter().chain(black));
        self.troops = Vec::from_iter(sides.flat_map(|(colour, army)| {
            army.counts().map(move |(kind, count)| Troop {
                piece: Piece::new(colour, kind),
                count,
            })
        }));
        let (pieces, free) = (self.pieces(), self.room());
        if self.troops.len() > MOST_TROOPS {
            return Err(PuzzleError::TooManyTypes(self.troops.len()));
        }
        let kinds = Vec::from_iter(self.distinct_pieces().into_iter().map(|piece| piece.kind));
        let clashes = |one: &&Kind| {
            kinds
                .iter()
                .any(|t| t != *one && t.letter() == one.letter())
        };
        if let Some(shared) = kinds.iter().find(clashes) {
            return Err(PuzzleError::SharedLetter(shared.letter()));
        }
        if pieces > 0 && self.listed_rides().len() > MOST_LISTED_RIDES {
            return Err(PuzzleError::TooManyRides);
        }
        if pieces > free {
            return Err(PuzzleError::Crowded { pieces, free });
        }
        Ok(self)
    }
}

/// What the engines read.
impl Puzzle {
    pub(crate) fn board(&self) -> &Board {
        self.given.board()
    }

    pub(crate) fn size(&self) -> Size {
        self.given.size()
    }

    pub(crate) fn is_flat(&self) -> bool {
        self.given.topology() == Topology::Flat
    }

    pub(crate) fn has_two_sides(&self) -> bool {
        self.opponent.is_some()
    }

    /// The sides that get each piece that joins the army.
    pub(crate) fn growing_sides(&self) -> usize {
        1 + usize::from(self.opponent == Some(Opponent::Same))
    }

    /// The pieces to place, on both sides.
    pub(crate) fn troops(&self) -> &[Troop] {
        &self.troops
    }

    /// The troops that have pieces, with their numbers.
    pub(crate) fn numbered_troops(&self) -> impl Iterator<Item = (TroopId, Troop)> + Clone {
        let numbered = (0..).map(TroopId::new);
        let troops = self.troops.iter().copied().zip(numbered);
        troops.filter_map(|(troop, id)| (troop.count > 0).then_some((id, troop)))
    }

    /// The whole army, if it has one type and no opponent.
    pub(crate) fn only_troop(&self) -> Option<Troop> {
        match self.troops[..] {
            [troop] if !self.has_two_sides() => Some(troop),
            _ => None,
        }
    }

    /// The number of pieces to place.
    pub(crate) fn pieces(&self) -> usize {
        (self.troops.iter().map(|troop| troop.count)).fold(0, usize::saturating_add)
    }

    /// Each piece that can be on the board, once: first that of each troop, then the given ones.
    pub(crate) fn distinct_pieces(&self) -> Vec<Piece> {
        let mut pieces = Vec::from_iter(self.troops.iter().map(|troop| troop.piece));
        for (_, piece) in self.given.pieces() {
            if !pieces.contains(&piece) {
                pieces.push(piece);
            }
        }
        pieces
    }

    /// The number of targets.
    pub(crate) fn area(&self) -> usize {
        self.targets.len()
    }

    pub(crate) fn is_target(&self, square: Square) -> bool {
        self.targets.contains(square)
    }

    /// How many targets may stay uncovered.
    pub(crate) fn misses(&self) -> usize {
        self.area() - self.must_cover()
    }

    /// How many targets must stay uncovered.
    pub(crate) fn must_miss(&self) -> usize {
        self.area() - self.may_cover()
    }

    /// The squares on which the army may stand.
    pub(crate) fn free_squares(&self) -> impl Iterator<Item = Square> + Clone {
        self.stand_on().filter(|&square| self.is_free(square))
    }

    /// The number of those.
    pub(crate) fn room(&self) -> usize {
        let taken = self
            .given
            .pieces()
            .filter(|&(at, _)| self.stand_on.contains(at));
        self.stand_on.len() - taken.count()
    }

    pub(crate) fn is_free(&self, square: Square) -> bool {
        self.stand_on.contains(square) && self.given.piece_at(square).is_none()
    }

    /// Whether any square is kept free of the army, or is no target.
    pub(crate) fn has_marks(&self) -> bool {
        let squares = self.size().area() - self.board().walls().count();
        self.stand_on.len() < squares || self.area() < squares
    }

    /// Whether each feature that it uses is among the `supported`.
    pub(crate) fn uses_only(&self, supported: &[Feature]) -> bool {
        // Every field is named, so that a new one does not compile until it is thought of here.
        #[rustfmt::skip]
        let Self {
            rules: Rules { peaceful, guarded, xray, opposite_bishops },
            quotas: Quotas { per_rank, per_file, regions, times, attacks, .. },
            given, opponent, troops, army: _, stand_on: _, targets: _, covered: _, any: _, by_size: _,
        } = self;
        let rides = troops.iter().any(|troop| troop.piece.kind.moves().rides());
        let blocks = self.has_blocking();
        let features = [
            (Feature::Wide, !given.size().is_compact()),
            (Feature::Huge, self.require_searchable().is_err()),
            (Feature::Walls, given.board().has_walls()),
            (Feature::Given, given.pieces().len() > 0),
            (Feature::Marks, self.has_marks()),
            (Feature::Wrapped, !self.is_flat()),
            (Feature::TwoSides, opponent.is_some()),
            (Feature::Peace, *peaceful),
            (Feature::Guard, *guarded),
            (Feature::Xray, *xray),
            (Feature::Shades, *opposite_bishops),
            (Feature::Misses, self.misses() > 0),
            (Feature::MustMiss, self.must_miss() > 0),
            (Feature::Blocking, blocks),
            (Feature::Unsteady, blocks && (rides || opponent.is_some())),
            (
                Feature::Units,
                per_rank.or(*per_file).is_some() || regions.is_some(),
            ),
            (Feature::Times, times.is_some()),
            (Feature::Attacks, attacks.is_some()),
        ];
        (features.iter()).all(|(feature, is_used)| !is_used || supported.contains(feature))
    }

    /// Whether the board has no wall, no given piece and no marked square.
    pub(crate) fn is_bare(&self) -> bool {
        !self.board().has_walls() && self.given.pieces().len() == 0 && !self.has_marks()
    }

    /// The number of pieces, if they are one troop that moves as `kind` does.
    pub(crate) fn only(&self, kind: Kind) -> Option<usize> {
        let troop = self.only_troop()?;
        (*troop.piece.kind.moves() == *kind.moves()).then_some(troop.count)
    }

    /// The given placement with `placed` added.
    pub(crate) fn position(&self, placed: &[Placed]) -> Position {
        let piece = |&(square, troop): &Placed| (square, self.troops[troop.index()].piece);
        (self.given.clone().with_pieces(placed.iter().map(piece)))
            .expect("the army stands on free squares")
    }

    /// Whether it can matter that a piece stands in the way of another. It cannot when every piece
    /// carries on each line that it interrupts. Among peaceful pieces the one in the way would be
    /// attacked itself, unless there are two sides and it shields an enemy from a friend. Where
    /// attacks are counted, two pieces on one line are no longer as good as one.
    pub(crate) fn has_blocking(&self) -> bool {
        let pieces = self.distinct_pieces();
        let counts = self.quotas.times.or(self.quotas.attacks).is_some();
        let can_block = |rider: &Piece, other: &Piece| match self.has_two_sides() {
            true => rider.colour == other.colour || counts,
            false => !self.rules.peaceful,
        };
        let cuts_short = |rider: &Piece, other: &Piece| {
            rides(rider).any(|leap| counts || !other.kind.moves().include(leap))
        };
        let is_blocked =
            |rider| (pieces.iter()).any(|o| can_block(rider, o) && cuts_short(rider, o));
        !self.rules.xray && pieces.iter().any(is_blocked)
    }

    /// The riding leaps that can be blocked, and for which there is no table of sliding attacks.
    /// That serves the rook and the bishop on a flat board, and does not tell the sides apart.
    pub(crate) fn listed_rides(&self) -> Vec<Leap> {
        let mut leaps = Vec::from_iter(self.distinct_pieces().iter().flat_map(rides));
        let slides = |leap| self.is_flat() && !self.has_two_sides() && slider(leap).is_some();
        let has_blocking = self.has_blocking();
        leaps.retain(|&leap| has_blocking && !slides(leap));
        leaps.sort_unstable();
        leaps.dedup();
        leaps
    }
}

/// The leaps that `piece` repeats.
pub(crate) fn rides(piece: &Piece) -> impl Iterator<Item = Leap> {
    let leaps = piece.kind.moves().leaps().iter().copied();
    leaps.filter(|leap| leap.rides())
}

/// The rook or the bishop, if `leap` is just its move.
pub(crate) fn slider(leap: Leap) -> Option<Kind> {
    [Kind::Rook, Kind::Bishop]
        .into_iter()
        .find(|&kind| kind.moves().leaps() == [leap])
}
