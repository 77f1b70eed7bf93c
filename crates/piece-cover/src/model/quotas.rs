//! What the quotas of a puzzle ask, and of which squares.

use puzzle_board::{Quota, Quotas, Size, Square, Symmetry};

use crate::model::puzzle::{Puzzle, PuzzleError};

/// What a quota is asked of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Subject {
    /// The pieces on this rank, counted from 0.
    Rank(usize),
    /// The pieces on this file, counted from 0.
    File(usize),
    /// The pieces in the region of this number.
    Region(usize),
    /// The pieces that control this target.
    Times(Square),
    /// The pieces that the one on this square attacks.
    Attacks(Square),
}

/// The ranks, the files or the regions: sets of squares that do not meet, with one quota for each.
pub(crate) struct Units {
    pub(crate) noun: &'static str,
    pub(crate) subject: fn(usize) -> Subject,
    pub(crate) quota: Quota,
    pub(crate) each: Vec<Vec<Square>>,
}

/// Those that have a quota, on a board of `size`.
pub(crate) fn units(quotas: &Quotas, size: Size) -> impl Iterator<Item = Units> {
    let of = |noun, subject, quota, count, unit: &dyn Fn(Square) -> Option<usize>| {
        let mut each = vec![Vec::new(); count];
        for square in size.squares() {
            unit(square).inspect(|&nth| each[nth].push(square));
        }
        Units {
            noun,
            subject,
            quota,
            each,
        }
    };
    let per_region = quotas.per_region.unwrap_or(Quota::exactly(1));
    let all = [
        (quotas.per_rank).map(|it| {
            of(
                "rank",
                Subject::Rank as fn(_) -> _,
                it,
                size.ranks(),
                &|at| Some(at.rank()),
            )
        }),
        (quotas.per_file).map(|it| {
            of("file", Subject::File, it, size.files(), &|at| {
                Some(at.file())
            })
        }),
        (quotas.regions.as_ref()).map(|it| {
            of("region", Subject::Region, per_region, it.len(), &|at| {
                it.of(at)
            })
        }),
    ];
    all.into_iter().flatten()
}

/// How often a target is controlled unless a quota says otherwise.
pub(crate) const ONCE_OR_MORE: Quota = Quota::at_least(1);

impl Puzzle {
    /// The same puzzle with these `quotas` in place of its own.
    ///
    /// A quota of attacks takes the place of peace, which is that of 0. With two sides it counts only
    /// the other colour. A target that is controlled too few times is uncovered, and one that is
    /// controlled too often is a [breach](crate::Breach::Quota).
    ///
    /// ```
    /// use piece_cover::{Puzzle, Quota, Quotas, Size, Watch};
    ///
    /// let mut quotas = Quotas::default();
    /// quotas.attacks = Some(Quota::exactly(1));
    /// let pairs = Puzzle::place(Size::new(5, 5)?, "4Q".parse()?)?.with_quotas(quotas)?;
    /// assert_eq!(pairs.count(&Watch::new())?.solutions, 620);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_quotas(mut self, mut quotas: Quotas) -> Result<Self, PuzzleError> {
        match quotas.regions.as_ref().map(|regions| regions.size()) {
            Some(regions) if regions != self.size() => {
                return Err(PuzzleError::RegionsOfAnotherSize {
                    regions,
                    board: self.size(),
                });
            }
            None if quotas.per_region.is_some() => return Err(PuzzleError::NoRegions),
            _ => {}
        }
        self.rules.peaceful = match quotas.attacks {
            Some(attacks) => attacks.most() == 0,
            None => self.rules.peaceful || self.has_two_sides(),
        };
        // Each puzzle has one form, so that it gets the same methods however it is written.
        quotas.attacks.take_if(|it| it.most() == 0);
        quotas.times.take_if(|it| *it == ONCE_OR_MORE);
        quotas.per_rank.take_if(|it| *it == Quota::at_least(0));
        quotas.per_file.take_if(|it| *it == Quota::at_least(0));
        quotas.per_region.take_if(|it| *it == Quota::exactly(1));
        quotas.regions = (quotas.regions).map(|coloured| coloured.mapped(Symmetry::Identity));
        self.quotas = quotas;
        self.validated()
    }

    /// The quotas, but for any that only say what the rules do.
    pub fn quotas(&self) -> &Quotas {
        &self.quotas
    }

    /// The same puzzle in which pieces do not block, or do.
    pub fn with_xray(mut self, xray: bool) -> Result<Self, PuzzleError> {
        self.rules.xray = xray;
        self.validated()
    }

    pub(crate) fn has_quotas(&self) -> bool {
        !self.quotas.is_empty()
    }

    pub(crate) fn units(&self) -> impl Iterator<Item = Units> {
        units(&self.quotas, self.size())
    }

    /// How many pieces are to control each target.
    pub(crate) fn times(&self) -> Quota {
        self.quotas.times.unwrap_or(ONCE_OR_MORE)
    }

    /// Whether all pieces move alike, and so attack each other or not at all.
    pub(crate) fn are_attacks_mutual(&self) -> bool {
        let all = self.distinct_pieces();
        (all.iter()).all(|it| it.kind.moves() == all[0].kind.moves() && !it.kind.moves().is_pawn())
    }

    /// Whether a piece need not count for its own square: by the rules, or because one that must attack
    /// is attacked in return, and once is enough.
    pub(crate) fn is_as_if_guarded(&self) -> bool {
        let must_attack = self.quotas.attacks.is_some_and(|it| it.least() > 0);
        self.rules.guarded
            || must_attack && self.quotas.times.is_none() && self.are_attacks_mutual()
    }

    /// The same peaceful puzzle, with its peace written as a quota.
    pub(crate) fn with_peace_as_quota(&self) -> Self {
        let mut puzzle = self.clone();
        (puzzle.rules.peaceful, puzzle.quotas.attacks) = (false, Some(Quota::exactly(0)));
        puzzle
    }
}
