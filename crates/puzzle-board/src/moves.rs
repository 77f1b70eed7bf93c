//! How a piece moves, as data.

use crate::square::Step;
use crate::{Colour, Size};

/// A leap of so many squares one way and so many the other, in every direction, which a piece may
/// repeat in a straight line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Leap {
    short: u8,
    long: u8,
    /// The greatest stands for no limit.
    range: u16,
}

impl Leap {
    /// The range of a rider that only an edge, a wall or a piece stops. No line is so long.
    pub const UNLIMITED: usize = Size::LIMIT * Size::LIMIT;

    /// The leap (`m`, `n`), made up to `range` times. `None` if it goes nowhere, or a distance is
    /// [`Size::COMPACT`] or more.
    pub const fn new(m: usize, n: usize, range: usize) -> Option<Self> {
        if m >= Size::COMPACT || n >= Size::COMPACT || m + n == 0 || range == 0 {
            return None;
        }
        let (short, long) = if m < n { (m, n) } else { (n, m) };
        let range = if range < u16::MAX as usize {
            range as u16
        } else {
            u16::MAX
        };
        Some(Self {
            short: short as u8,
            long: long as u8,
            range,
        })
    }

    /// The two distances, the shorter first: (1, 2) for a knight.
    pub const fn distances(self) -> (usize, usize) {
        (self.short as usize, self.long as usize)
    }

    /// How many times it may be made: 1 for a leaper, up to [`UNLIMITED`](Self::UNLIMITED).
    pub const fn range(self) -> usize {
        match self.range {
            u16::MAX => Self::UNLIMITED,
            range => range as usize,
        }
    }

    /// Whether it may be repeated, and so can be blocked.
    pub const fn rides(self) -> bool {
        self.range > 1
    }

    /// One of each pair of opposite directions.
    fn half_of_the_directions(self) -> impl Iterator<Item = Direction> + Clone {
        let (a, b) = (isize::from(self.short as i8), isize::from(self.long as i8));
        let (steps, count) = match (a, b) {
            (0, _) => ([(0, b), (b, 0), (0, 0), (0, 0)], 2),
            _ if a == b => ([(a, a), (a, -a), (0, 0), (0, 0)], 2),
            _ => ([(a, b), (b, a), (b, -a), (a, -b)], 4),
        };
        let range = self.range();
        (steps.into_iter().take(count)).map(move |step| Direction::new(step, range))
    }
}

/// One direction in which a piece attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Direction {
    /// The ranks of one leap. Downward is negative.
    pub up: isize,
    /// The files of one leap. Leftward is negative.
    pub right: isize,
    /// The most leaps.
    pub range: usize,
}

impl Direction {
    pub(crate) const fn new((up, right): Step, range: usize) -> Self {
        Self { up, right, range }
    }

    /// The opposite direction.
    #[must_use]
    pub const fn reversed(self) -> Self {
        Self::new((-self.up, -self.right), self.range)
    }
}

/// Every way in which a piece attacks.
///
/// ```
/// use puzzle_board::{Kind, Leap, Moves};
///
/// let knight = Moves::new([Leap::new(1, 2, 1).unwrap()]).unwrap();
/// assert_eq!(knight, *Kind::Knight.moves());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Moves {
    /// The first `len` are in use, in order.
    leaps: [Leap; Self::LIMIT],
    len: u8,
    is_pawn: bool,
}

impl Moves {
    /// The most different leaps of one piece.
    pub const LIMIT: usize = 12;

    pub(crate) const PAWN: Self = Self {
        is_pawn: true,
        ..Self::of_sorted(&[FERS])
    };

    /// All of `leaps`. Of two that differ only in range, the longer holds. `None` if there are none,
    /// or more than [`LIMIT`](Self::LIMIT).
    pub fn new(leaps: impl IntoIterator<Item = Leap>) -> Option<Self> {
        let mut leaps = Vec::from_iter(leaps);
        leaps.sort_unstable_by_key(|leap| (leap.distances(), std::cmp::Reverse(leap.range)));
        leaps.dedup_by_key(|leap| leap.distances());
        let is_allowed = (1..=Self::LIMIT).contains(&leaps.len());
        is_allowed.then(|| Self::of_sorted(&leaps))
    }

    pub(crate) const fn of_sorted(leaps: &[Leap]) -> Self {
        let unused = Leap {
            short: 0,
            long: 0,
            range: 0,
        };
        let mut moves = Self {
            leaps: [unused; Self::LIMIT],
            len: 0,
            is_pawn: false,
        };
        while (moves.len as usize) < leaps.len() {
            moves.leaps[moves.len as usize] = leaps[moves.len as usize];
            moves.len += 1;
        }
        moves
    }

    /// The leaps, in order. A [pawn](Self::is_pawn) makes its one leap only forward.
    pub fn leaps(&self) -> &[Leap] {
        &self.leaps[..usize::from(self.len)]
    }

    /// Whether these are a pawn's moves, the only ones that depend on colour.
    pub const fn is_pawn(&self) -> bool {
        self.is_pawn
    }

    /// Whether any leap may be repeated, and so can be blocked.
    pub fn rides(&self) -> bool {
        self.leaps().iter().any(|leap| leap.rides())
    }

    /// Whether they hold `leap`, in all of its directions and to its range at least.
    pub fn include(&self, leap: Leap) -> bool {
        let holds = |own: &Leap| own.distances() == leap.distances() && own.range >= leap.range;
        !self.is_pawn && self.leaps().iter().any(holds)
    }

    /// The directions for a piece of `colour`. Their order never changes, since seeded searches
    /// follow it.
    pub fn directions(&self, colour: Colour) -> impl Iterator<Item = Direction> + Clone + use<> {
        let leaps = if self.is_pawn { 0 } else { self.len };
        let half =
            (self.leaps.into_iter().take(leaps.into())).flat_map(Leap::half_of_the_directions);
        let forward = if colour == Colour::White { 1 } else { -1 };
        let captures = [-1, 1].map(|right| Direction::new((forward, right), 1));
        (half.clone().chain(half.map(Direction::reversed)))
            .chain(captures.into_iter().take(2 * usize::from(self.is_pawn)))
    }
}

pub(crate) const fn leaper(m: usize, n: usize) -> Leap {
    Leap::new(m, n, 1).expect("a leap of a named piece")
}

pub(crate) const fn rider(m: usize, n: usize) -> Leap {
    Leap::new(m, n, Leap::UNLIMITED).expect("a leap of a named piece")
}

pub(crate) const WAZIR: Leap = leaper(0, 1);
pub(crate) const FERS: Leap = leaper(1, 1);
pub(crate) const KNIGHT: Leap = leaper(1, 2);
pub(crate) const ROOK: Leap = rider(0, 1);
pub(crate) const BISHOP: Leap = rider(1, 1);
