//! The n-queens puzzle under all eight symmetries: the rim first.
//!
//! A solution has one queen on each of the board's four sides, where a queen in a corner serves
//! two. A symmetry maps those *rim* queens to the rim queens of the image. So every class has
//! solutions with exactly one rim that is the least of its own images, and the search completes
//! just those rims, one in each part.
//!
//! No mirror keeps a rim: two of its queens would then share a line. If no turn keeps it
//! either, each completion is a class of eight. If some do, Burnside's lemma gives the
//! classes from the number of completions that each turn keeps, and those are quickly listed.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod count;
mod level;
#[cfg(target_arch = "aarch64")]
mod neon;
mod rim;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use puzzle_board::{Kind, Size, Symmetry};

use crate::engines::{Collector, Engine};
use crate::model::feature::Feature::{self, Misses, Peace, Xray};
use crate::model::puzzle::Puzzle;
use crate::model::symmetry::{Group, Permutation};
use crate::tables::cpu::Simd;
use rim::Rim;

/// The search for `n` peaceful queens on a bare `n` by `n` board.
pub(crate) struct NQueens {
    size: Size,
    rims: Vec<Rim>,
    simd: Option<Simd>,
}

impl NQueens {
    pub(crate) const NAME: &str = "n-queens/1";
    pub(crate) const SUPPORTS: &[Feature] = &[Peace, Xray, Misses];

    /// The search, if `puzzle` is that one and `n` is five or more, so that the rim leaves a rank.
    /// Such queens fill every rank, so it makes no difference whether they must cover the board.
    pub(crate) fn new(puzzle: &Puzzle, simd: Option<Simd>) -> Option<Self> {
        let (size, n) = (puzzle.size(), puzzle.only(Kind::Queen)?);
        let applies = puzzle.rules().peaceful && n >= 5 && (size.ranks(), size.files()) == (n, n);
        applies.then(|| Self {
            size,
            rims: Rim::least_of_each_class(size),
            simd,
        })
    }

    fn count(&self, rim: Rim, collector: &mut Collector<'_>) -> ControlFlow<()> {
        let completions = u128::from(count::completions(rim, self.simd, collector)?);
        let turns = rim.symmetries();
        let mut kept = completions;
        for &turn in &turns[1..] {
            rim.complete(turn, collector, &mut |_, _| {
                kept += 1;
                ControlFlow::Continue(())
            })?;
        }
        let turns = turns.len() as u128;
        collector.add(completions * 8 / turns, kept / turns);
        ControlFlow::Continue(())
    }

    fn list(&self, rim: Rim, collector: &mut Collector<'_>) -> ControlFlow<()> {
        let turns = rim.symmetries().into_iter();
        let turns = Group::new(turns.map(|turn| Permutation::turning(self.size, turn)));
        rim.complete(Symmetry::Identity, collector, &mut |placed, collector| {
            if turns.order() == 1 {
                return collector.class(placed, 8);
            }
            let images = turns.class_of(placed);
            if placed.iter().all(|queen| images[0].contains(queen)) {
                collector.class(placed, images.len() * 8 / turns.order())?;
            }
            ControlFlow::Continue(())
        })
    }
}

impl Engine for NQueens {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn parts(&self) -> usize {
        self.rims.len()
    }

    fn search(&self, part: usize, collector: &mut Collector<'_>) -> ControlFlow<()> {
        if collector.only_counts() {
            self.count(self.rims[part], collector)
        } else {
            self.list(self.rims[part], collector)
        }
    }
}
