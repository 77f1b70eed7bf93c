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
    /// The squares of the player's pieces that are not in the solution. No solution keeps more.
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

    /// A solution that keeps as many of the pieces `placed` as any does, and of those the earlier
    /// sooner than the later. It is `None` if the puzzle has no solution.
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
        let solve = |kept: &[usize]| match self
            .after(&Vec::from_iter(kept.iter().map(|&nth| placed[nth])))
        {
            Ok(rest) => rest.solve(watch),
            // No solution keeps a piece that cannot be set down.
            Err(_) => Ok(None),
        };
        // An implicit hitting set: each core is some pieces that no solution keeps together.
        let (mut cores, mut dropped) = (Vec::new(), Vec::new());
        let solution = loop {
            let mut kept = Vec::from_iter((0..placed.len()).filter(|nth| !dropped.contains(nth)));
            if let Some(solution) = solve(&kept)? {
                break solution;
            }
            for at in (0..kept.len()).rev() {
                let piece = kept.remove(at);
                if solve(&kept)?.is_some() {
                    kept.insert(at, piece);
                }
            }
            if kept.is_empty() {
                return Ok(None);
            }
            cores.push(kept);
            let mut size = std::mem::take(&mut dropped).len();
            while !hit(&cores, size, &mut dropped, watch)? {
                size += 1;
            }
        };
        let added = (solution.pieces())
            .filter(|&(at, piece)| self.is_free(at) && piece == piece.kind.white());
        let mut add: Vec<_> = added.map(|(at, piece)| (at, piece.kind)).collect();
        let astray = placed.iter().filter(|piece| !add.contains(piece));
        let take_back = astray.map(|&(at, _)| at).collect();
        add.retain(|piece| !placed.contains(piece));
        Ok(Some(Hint { take_back, add }))
    }
}

/// Whether `chosen` can grow to `size` members at most so that it meets every core. If so it does.
fn hit(
    cores: &[Vec<usize>],
    size: usize,
    chosen: &mut Vec<usize>,
    watch: &Watch,
) -> Result<bool, Stopped> {
    if watch.is_stopped() {
        return Err(Stopped::default());
    }
    let missed = (cores.iter()).filter(|core| !core.iter().any(|it| chosen.contains(it)));
    let Some(core) = missed.min_by_key(|core| core.len()) else {
        return Ok(true);
    };
    if chosen.len() == size {
        return Ok(false);
    }
    for &member in core.iter().rev() {
        chosen.push(member);
        if hit(cores, size, chosen, watch)? {
            return Ok(true);
        }
        chosen.pop();
    }
    Ok(false)
}
