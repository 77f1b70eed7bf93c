//! What a count takes in beyond the army, and what it tells.

use puzzle_board::Kind;

use crate::model::puzzle::{Puzzle, PuzzleError};
use crate::model::symmetry::Group;

impl Puzzle {
    /// Any number of pieces of one type, none included, joins the army. An opponent that is the same
    /// as the army gets as many.
    ///
    /// This holds for the counts, the lists and [`is_solution`](Self::is_solution). Every other
    /// question is about the army alone.
    ///
    /// ```
    /// use piece_cover::{Army, Kind, Puzzle, Size, Watch};
    ///
    /// let kings = Puzzle::place(Size::new(3, 3)?, Army::new())?.with_any(Kind::King)?;
    /// let count = kings.by_size().count(&Watch::new())?;
    /// assert!(count.solutions == 35 && count.classes == 11);
    /// assert_eq!(count.by_size[&2], 16);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_any(mut self, kind: Kind) -> Result<Self, PuzzleError> {
        self.any = Some(self.admitting(kind)?);
        Ok(self)
    }

    /// The type of which [any number](Self::with_any) joins the army.
    pub fn any(&self) -> Option<Kind> {
        self.any
    }

    /// Its counts also tell the solutions [by size](crate::Count::by_size), which takes
    /// longer.
    #[must_use]
    pub fn by_size(mut self) -> Self {
        self.by_size = true;
        self
    }

    /// Whether its counts are [by size](Self::by_size).
    pub fn is_by_size(&self) -> bool {
        self.by_size
    }

    /// `kind`, if nothing but a lack of room can keep any number of it from the army.
    pub(crate) fn admitting(&self, kind: Kind) -> Result<Kind, PuzzleError> {
        match self.with_more(1, kind) {
            Ok(_) | Err(PuzzleError::Crowded { .. }) => Ok(kind),
            Err(fault) => Err(fault),
        }
    }

    /// The same puzzle for the army alone.
    pub(crate) fn without_any(&self) -> Self {
        let mut puzzle = self.clone();
        (puzzle.any, puzzle.by_size) = (None, false);
        puzzle
    }

    /// The puzzle in which just `size` pieces join the army, if they may.
    pub(crate) fn of_size(&self, size: usize) -> Option<Self> {
        match self.any() {
            Some(kind) => self.with_more(size, kind).ok(),
            None => (size == 0).then(|| self.without_any()),
        }
    }

    /// The puzzle [of each size](Self::of_size), from 0.
    pub(crate) fn sizes(&self) -> impl Iterator<Item = Self> {
        (0..).map_while(|size| self.of_size(size))
    }

    /// The symmetries under which the solutions of `sized`, one of the [`sizes`](Self::sizes), fall
    /// into classes: those that all sizes share. One size may have more, if it has no pawn or makes
    /// the sides equal.
    pub(crate) fn shared_symmetries(&self, sized: &Self) -> Group {
        let own = sized.symmetries();
        match self.any() {
            Some(kind) => own.keeping(kind, self),
            None => own,
        }
    }
}
