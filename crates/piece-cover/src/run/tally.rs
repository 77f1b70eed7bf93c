//! Counts that are shared among machines, or saved and resumed.

use num_bigint::BigUint;
use puzzle_board::{Colour, Kind, Piece, Square};

use crate::base::fingerprint::fingerprint;
use crate::model::answer::Count;
use crate::model::puzzle::Puzzle;
use crate::run::ledger::Ledger;
use crate::run::shard::Shard;

/// How far the count of one shard has come. Store its fields to resume it or to merge it later.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The share of the work.
    pub shard: Shard,
    /// A fingerprint of the puzzle. Empty until the work begins.
    pub puzzle: String,
    /// The parts of this shard. Until the work begins there are none, and the division is empty or the
    /// one that is [wanted](Self::divided).
    pub ledger: Ledger,
    /// What the finished parts hold.
    pub count: Count,
}

/// Why a [`Tally`] or an [`OptimumProgress`](crate::OptimumProgress) cannot be resumed. It
/// is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ResumeError {
    /// It was begun for another puzzle.
    #[error("it belongs to another puzzle")]
    OtherPuzzle,
    /// It was begun by a search that divides the work in another way.
    #[error("its work was divided as `{0}`, which this version does not know")]
    OtherDivision(String),
    /// Its fields contradict each other.
    #[error("its figures contradict each other")]
    Damaged,
    /// Its best position breaks the rules, or has another value than it says.
    #[error("its best position is not what it claims")]
    FalsePosition,
    /// The count would need about so many megabytes, which is more than its watch allows.
    #[error("the count would need about {0} MB of memory")]
    OutOfMemory(u64),
}

/// Why tallies do not add up to one whole count. Each number is a place in the list, from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// The list is empty.
    #[error("there are no shards to add up")]
    Empty,
    /// This tally has another puzzle, division or number of shards than the first.
    #[error("tally {0} belongs to another run than the first")]
    Foreign(usize),
    /// This tally is not finished.
    #[error("tally {0} is unfinished")]
    Unfinished(usize),
    /// This tally's figures cannot be true.
    #[error("the figures of tally {0} cannot be true")]
    Damaged(usize),
    /// These two tallies are of the same shard.
    #[error("tallies {0} and {1} are of the same shard")]
    Repeated(usize, usize),
    /// These shards have no tally.
    #[error("{} of the shards are missing", .0.len())]
    Missing(Vec<Shard>),
}

impl Tally {
    /// The tally of a shard that has not begun.
    pub fn new(shard: Shard) -> Self {
        Self::divided(shard, "")
    }

    /// The same, for work that is to be divided as another tally's was, so that the two merge.
    /// `division` is that tally's, or just its first word.
    pub fn divided(shard: Shard, division: &str) -> Self {
        Self {
            shard,
            puzzle: String::new(),
            ledger: Ledger::new(division.trim().to_owned(), 0),
            count: Count::default(),
        }
    }

    /// The shard's count, once all of its parts are finished.
    pub fn finished(&self) -> Option<Count> {
        (!self.is_new() && self.ledger.is_done()).then(|| self.count.clone())
    }

    /// The count of a whole puzzle, from the finished tally of each of its shards.
    pub fn merge(tallies: &[Self]) -> Result<Count, MergeError> {
        let first = tallies.first().ok_or(MergeError::Empty)?;
        let of = first.shard.of();
        let mut seen = vec![None; of];
        let mut total = Count::default();
        for (at, tally) in tallies.iter().enumerate() {
            let count = tally.finished().ok_or(MergeError::Unfinished(at))?;
            if (&tally.puzzle, &tally.ledger.division, tally.shard.of())
                != (&first.puzzle, &first.ledger.division, of)
            {
                return Err(MergeError::Foreign(at));
            }
            if let Some(earlier) = seen[tally.shard.index() - 1].replace(at) {
                return Err(MergeError::Repeated(earlier, at));
            }
            if !tally.is_sound() {
                return Err(MergeError::Damaged(at));
            }
            total += &count;
        }
        let missing = (1..=of).filter(|index| seen[index - 1].is_none());
        let missing: Vec<_> = missing.flat_map(|index| Shard::new(index, of)).collect();
        if missing.is_empty() {
            Ok(total)
        } else {
            Err(MergeError::Missing(missing))
        }
    }

    /// The tally of `shard` before any of the `parts` of a `division` is begun.
    pub(crate) fn of(division: &str, parts: usize, shard: Shard) -> Self {
        let mut tally = Self::divided(shard, &format!("{division} in {parts} parts"));
        tally.ledger.parts = shard.share_of(parts);
        tally
    }

    /// Whether the division that it wants is that of `fresh`, whole or as its first word.
    pub(crate) fn accepts(&self, fresh: &Self) -> bool {
        let wanted = &self.ledger.division;
        *wanted == fresh.ledger.division || self.is_new() && !wanted.contains(char::is_whitespace)
    }

    /// Whether it is just as [`new`](Self::new) or [`divided`](Self::divided) made it.
    pub(crate) fn is_new(&self) -> bool {
        *self == Self::divided(self.shard, &self.ledger.division)
    }

    /// Whether its figures agree with each other.
    pub(crate) fn is_sound(&self) -> bool {
        let (solutions, classes) = (&self.count.solutions, &self.count.classes);
        let by_size = &self.count.by_size;
        let order = match self.puzzle.split_once('/') {
            Some((_, order)) => order.parse().unwrap_or_default(),
            None => BigUint::from(FLAT_ORDER),
        };
        self.ledger.is_sound()
            && (&classes.0..=&(&classes.0 * order)).contains(&&solutions.0)
            && (by_size.is_empty()
                || by_size.values().map(|it| &it.0).sum::<BigUint>() == solutions.0)
    }
}

/// The most symmetries of a flat board.
const FLAT_ORDER: usize = 8;

impl Puzzle {
    /// Stored tallies hold this, so it must never change. The order of a larger group than a flat
    /// board's follows the hash, after a slash, since that bounds the size of a class.
    pub(crate) fn fingerprint(&self) -> String {
        let (size, rules, given) = (self.size(), self.rules(), self.given());
        let contents = size.squares().map(|square| match given.piece_at(square) {
            Some(piece) => piece.letter() as usize,
            None => usize::from(self.board().is_wall(square)),
        });
        let army = Kind::ALL.map(|kind| self.army().count(kind));
        let rules = [
            rules.peaceful,
            rules.guarded,
            rules.xray,
            rules.opposite_bishops,
        ];
        let figures = [size.ranks(), size.files(), self.misses()].into_iter();
        let figures = (figures.chain(army).chain(rules.map(usize::from))).chain(contents);
        let quotas = self
            .quotas()
            .named()
            .flat_map(|(name, text)| (text + name).into_bytes());
        let figures = figures
            .chain(self.wider_figures())
            .chain(quotas.map(usize::from));
        let hash = fingerprint(figures.chain(self.counting_figures()));
        let sized = self.of_size(1);
        match (self.shared_symmetries(sized.as_ref().unwrap_or(self))).order() {
            ..=FLAT_ORDER => hash,
            order => format!("{hash}/{order}"),
        }
    }

    /// What the wider family adds. There is none of it for chess pieces on a flat, unmarked board.
    fn wider_figures(&self) -> Vec<usize> {
        let is_orthodox = self.given().is_orthodox() && self.army().is_orthodox();
        if is_orthodox && !self.has_two_sides() && !self.has_marks() && self.must_miss() == 0 {
            return Vec::new();
        }
        let topology = self.given().topology() as usize;
        let mut figures = vec![
            topology,
            usize::from(self.has_two_sides()),
            self.must_miss(),
        ];
        let marks = |s: Square| 2 * usize::from(self.is_free(s)) + usize::from(self.is_target(s));
        figures.extend(self.size().squares().map(marks));
        figures.extend(self.troops().iter().map(|troop| troop.count));
        for piece in self.distinct_pieces() {
            figures.extend(self.figures_of(piece));
        }
        figures
    }

    /// What joins the army, and whether sizes are told. There is none of it for a plain count.
    fn counting_figures(&self) -> impl Iterator<Item = usize> {
        let any = (self.any().into_iter())
            .flat_map(|kind| self.figures_of(kind.white()).chain([self.growing_sides()]));
        any.chain(self.is_by_size().then_some(0))
    }

    fn figures_of(&self, piece: Piece) -> impl Iterator<Item = usize> + use<> {
        let ways = piece.kind.moves().directions(Colour::White);
        // The offset keeps a step from being negative, whatever the width of a word. No line of a compact
        // board is longer than the cap, so its fingerprint does not depend on the limit of boards.
        let offset = |by: isize| (by + 64) as usize;
        let cap = self.size().area().max(1024);
        let ways =
            ways.flat_map(move |way| [offset(way.up), offset(way.right), way.range.min(cap)]);
        [piece.letter() as usize].into_iter().chain(ways)
    }
}
