//! The pieces to be placed, and how they are written.

mod notation;

use std::fmt;

use puzzle_board::Kind;

/// How many pieces of each kind one side is to place.
///
/// It is written `4Q+B`, and also read from `QQQQB`, `4q + b`, `4♕, ♗` or `four queens and a bishop`.
///
/// ```
/// use piece_cover::{Army, Kind};
///
/// let army = Army::new().with(4, Kind::Queen).with(1, Kind::Bishop);
/// assert_eq!("QQQQB".parse(), Ok(army.clone()));
/// assert_eq!(army.with(2, Kind::named("amazon").unwrap()).to_string(), "4Q+B+2amazon");
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Army {
    /// Sorted by kind, without zeros.
    counts: Vec<(Kind, usize)>,
}

impl Army {
    /// No pieces.
    pub const fn new() -> Self {
        Self { counts: Vec::new() }
    }

    /// This army with `count` more pieces of one kind. A sum past `usize::MAX` stays there, and no
    /// puzzle accepts it.
    #[must_use]
    pub fn with(mut self, count: usize, kind: Kind) -> Self {
        match self.counts.binary_search_by_key(&kind, |&(t, _)| t) {
            Ok(at) => self.counts[at].1 = self.counts[at].1.saturating_add(count),
            Err(at) if count > 0 => self.counts.insert(at, (kind, count)),
            Err(_) => {}
        }
        self
    }

    /// This army with `count` fewer pieces of `kind`, if it has so many.
    pub fn without(mut self, count: usize, kind: Kind) -> Option<Self> {
        let left = self.count(kind).checked_sub(count)?;
        self.counts.retain(|&(own, _)| own != kind);
        Some(self.with(left, kind))
    }

    /// The kinds that it has, in order.
    pub fn kinds(&self) -> impl ExactSizeIterator<Item = Kind> + Clone {
        self.counts().map(|(kind, _)| kind)
    }

    /// The number of pieces of one kind.
    pub fn count(&self, wanted: Kind) -> usize {
        (self.counts().find(|&(t, _)| t == wanted)).map_or(0, |(_, count)| count)
    }

    /// The kinds that it has, in order, each with its number.
    pub fn counts(&self) -> impl ExactSizeIterator<Item = (Kind, usize)> + Clone {
        self.counts.iter().copied()
    }

    /// The number of pieces.
    pub fn len(&self) -> usize {
        (self.counts().map(|(_, count)| count)).fold(0, usize::saturating_add)
    }

    /// Whether there are no pieces.
    pub fn is_empty(&self) -> bool {
        self.counts.is_empty()
    }

    /// Whether it has only the pieces of chess.
    pub fn is_orthodox(&self) -> bool {
        !self.kinds().any(|kind| kind.is_fairy())
    }
}

impl FromIterator<Kind> for Army {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        (kinds.into_iter()).fold(Self::new(), |army, kind| army.with(1, kind))
    }
}

/// Writes a named fairy piece by its name, and any other by its letter. The empty army is `0Q`.
impl fmt::Display for Army {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let term = |(kind, count): (Kind, usize)| {
            let name = match kind.is_fairy() {
                true => kind.to_string(),
                false => kind.letter().to_string(),
            };
            match count {
                1 => name,
                _ => format!("{count}{name}"),
            }
        };
        let terms: Vec<_> = self.counts().map(term).collect();
        f.pad(&if terms.is_empty() {
            term((Kind::Queen, 0))
        } else {
            terms.join("+")
        })
    }
}

impl fmt::Debug for Army {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Army({self})")
    }
}
