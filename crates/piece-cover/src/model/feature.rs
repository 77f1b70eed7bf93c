//! What a puzzle asks beyond a plain cover of a bare, flat board.

/// A puzzle lists the features that it uses, and a method those that it supports. No method is offered
/// a puzzle with another, so a new feature is declined everywhere until it is added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    Walls,
    /// Pieces stand on the board already.
    Given,
    /// A square is kept free of the army, or is no target.
    Marks,
    Wrapped,
    TwoSides,
    Peace,
    Guard,
    Xray,
    /// A bishop must stand on each shade.
    Shades,
    /// Targets may stay uncovered.
    Misses,
    /// Targets must stay uncovered.
    MustMiss,
    /// It can matter that a piece stands in the way of a rider.
    Blocking,
    /// That can change what the army controls or whom it may stand beside, and not only what the
    /// given pieces control.
    Unsteady,
    /// So many pieces stand on each rank, on each file or in each region.
    Units,
    /// Each target is controlled so many times.
    Times,
    /// Each piece attacks so many others.
    Attacks,
    /// The board is not [compact](puzzle_board::Size::is_compact).
    Wide,
    /// It has more squares than [the searches take](crate::Puzzle::MOST_SQUARES).
    Huge,
}

impl Feature {
    /// For a method that takes every puzzle that can be searched.
    #[rustfmt::skip]
    pub(crate) const ALL: &[Self] = {
        use Feature::*;
        &[
            Walls, Given, Marks, Wrapped, TwoSides, Peace, Guard, Xray, Shades, Misses, MustMiss,
            Blocking, Unsteady, Units, Times, Attacks, Wide,
        ]
    };
}
