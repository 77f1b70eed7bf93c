//! A puzzle under way: what is left of it, and how a player's pieces lead to a solution.

use puzzle_board::{BoardError, Kind, Square};
use puzzle_watch::Watch;

use crate::model::answer::Stopped;
use crate::model::army::Army;
use crate::model::puzzle::Puzzle;

/// A solution, as what a player must do to reach it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The squares of the player's pieces that are not in the solution. It is empty if any solution
    /// keeps them all.
    pub take_back: Vec<Square>,
    /// The pieces to set down after that.
    pub add: Vec<(Square, Kind)>,
}

/// Why pieces cannot be set down in a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Misplaced {
    /// A square is off the board, a wall, or taken.
    #[error(transparent)]
    Square(#[from] BoardError),
    /// The army may not stand on this square.
    #[error("no piece may stand on {0}")]
    KeptOff(Square),
    /// The army has fewer pieces of a kind.
    #[error(
        "the army {army} has {} {kind}{}, and more are placed",
        army.count(*kind),
        if army.count(*kind) == 1 { "" } else { "s" }
    )]
    Surplus {
        /// The puzzle's army.
        army: Army,
        /// The kind of which too many are placed.
        kind: Kind,
    },
}

impl Puzzle {
    /// The puzzle that is left once the pieces `placed` of its army stand on the board.
    pub fn after(&self, placed: &[(Square, Kind)]) -> Result<Self, Misplaced> {
        let (mut given, mut left) = (self.given().clone(), self.army().clone());
        for &(square, kind) in placed {
            given.put(square, kind.white())?;
            let surplus = || Misplaced::Surplus {
                army: self.army().clone(),
                kind,
            };
            left = left.without(1, kind).ok_or_else(surplus)?;
            self.is_free(square)
                .then_some(())
                .ok_or(Misplaced::KeptOff(square))?;
        }
        Ok(self.continued(given, left))
    }

    /// A solution that keeps all the pieces `placed`, or else all but one, or else as many of the
    /// earliest as it can. It is `None` if the puzzle has no solution.
    ///
    /// ```
    /// use piece_cover::{Kind, Puzzle, Watch};
    ///
    /// let puzzle = Puzzle::cover("3".parse::<piece_cover::Size>()?, "Q".parse()?, Default::default())?;
    /// let (corner, middle) = ("a1".parse()?, "b2".parse()?);
    /// let hint = puzzle.hint(&[(corner, Kind::Queen)], &Watch::new())?.unwrap();
    /// assert_eq!((hint.take_back, hint.add), (vec![corner], vec![(middle, Kind::Queen)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(&self, placed: &[(Square, Kind)], watch: &Watch) -> Result<Option<Hint>, Stopped> {
        let count = placed.len();
        let one_less = (0..count).rev().map(|index| index..index + 1);
        let earliest = (0..count.saturating_sub(1)).rev().map(|kept| kept..count);
        for dropped in std::iter::once(0..0).chain(one_less).chain(earliest) {
            let kept = [&placed[..dropped.start], &placed[dropped.end..]].concat();
            // No solution keeps a piece that cannot be set down.
            let Ok(rest) = self.after(&kept) else {
                continue;
            };
            let Some(solution) = rest.solve(watch)? else {
                continue;
            };
            let added = solution
                .pieces()
                .filter(|&(at, piece)| self.is_free(at) && piece == piece.kind.white());
            let mut add: Vec<_> = added.map(|(at, piece)| (at, piece.kind)).collect();
            let astray = placed.iter().filter(|piece| !add.contains(piece));
            let take_back = astray.map(|&(at, _)| at).collect();
            add.retain(|piece| !placed.contains(piece));
            return Ok(Some(Hint { take_back, add }));
        }
        Ok(None)
    }
}
