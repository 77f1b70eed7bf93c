//! Queens that leave squares alone, on a plain board: the lines are split between two sides.
//!
//! Two hostile armies of queens are White's queens and some of the squares that those leave alone, so
//! the peaceable armies and the least control are one search. Call a line *white* if a white queen
//! stands on it. A white queen stands only where four white lines meet, and a square is left alone
//! just where none does. The search decides:
//!
//! 1. the white ranks, one pattern in each part, and the white files;
//! 2. each diagonal that could still serve either side, for as long as the [`bound`] allows;
//! 3. the [`seats`] of the queens, which must be on every line that was called white.
//!
//! A solution has one answer at each step, so it is found once. Of the patterns that a symmetry maps
//! to each other one is searched, and of equal sides the one with no more than half of the ranks and
//! files is called White. A solution is passed on if it is the least of its class that is met.

mod bound;
mod seats;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow::{self, Continue};

use puzzle_board::{Kind, Size};

use crate::base::Work;
use crate::engines::{Collector, Engine, Options};
use crate::model::feature::Feature::{self, Misses, MustMiss, Peace, TwoSides, Xray};
use crate::model::puzzle::Puzzle;
use crate::model::symmetry::Group;
use crate::model::troop::{Placed, TroopId};
use crate::tables::cpu::{Simd, dispatch};
use bound::{Bound, Finding, LANES, LONGEST, Split};

pub(crate) struct LineSplit {
    size: Size,
    white: usize,
    /// The squares to be left alone, at least.
    alone: usize,
    /// The troop and the number of queens that are called White, and the same for Black.
    sides: [(TroopId, usize); 2],
    symmetries: Group,
    /// Whether a symmetry exchanges the sides.
    sides_are_equal: bool,
    ranks: Vec<u32>,
    files: Vec<u32>,
    simd: Option<Simd>,
}

impl LineSplit {
    pub(crate) const NAME: &str = "line-split/1";
    /// The same with the colours exchanged. The side called White has the fewer patterns if it is smaller.
    pub(crate) const EXCHANGED: &str = "line-split/2";
    pub(crate) const SUPPORTS: &[Feature] = &[TwoSides, Peace, Xray, Misses, MustMiss];

    /// The search, if `puzzle` has only queens, with two sides or with nothing asked but that squares
    /// stay uncovered.
    pub(crate) fn new(puzzle: &Puzzle, options: Options<'_>) -> Option<Self> {
        let (size, queen) = (puzzle.size(), *Kind::Queen.moves());
        let first = usize::from(options.name == Some(Self::EXCHANGED));
        let (white, black, alone) = match puzzle.troops() {
            both @ [one, other]
                if one.piece.colour != other.piece.colour && puzzle.must_miss() == 0 =>
            {
                let black = both[1 - first].count;
                (both[first].count, black, black)
            }
            [white] if !puzzle.rules().peaceful && first == 0 => {
                (white.count, 0, puzzle.must_miss())
            }
            _ => return None,
        };
        let applies = (puzzle.troops().iter()).all(|troop| *troop.piece.kind.moves() == queen)
            && puzzle.must_cover() == 0
            && alone > 0
            && size.ranks().max(size.files()) <= LONGEST;
        applies.then(|| {
            let symmetries = puzzle.symmetries();
            Self {
                size,
                white,
                alone,
                sides: [
                    (TroopId::new(first), white),
                    (TroopId::new(1 - first), black),
                ],
                sides_are_equal: (symmetries.elements().iter()).any(|map| map.exchanges_sides()),
                symmetries,
                ranks: patterns(size.ranks(), white),
                files: patterns(size.files(), white),
                simd: options.simd,
            }
        })
    }

    /// Whether this is likely to beat the general search, which is quick while one side is small.
    pub(crate) fn is_faster(&self) -> bool {
        self.white > 3 && (self.alone > 3 || self.sides[1].1 == 0)
    }

    /// Whether these white ranks and files, each no less than its mirror image, are searched.
    fn searches(&self, ranks: u32, files: u32) -> bool {
        let (height, width) = (self.size.ranks(), self.size.files());
        let (white_ranks, white_files) = (ranks.count_ones() as usize, files.count_ones() as usize);
        (height != width || (white_ranks, ranks) >= (white_files, files))
            && (!self.sides_are_equal || 2 * (white_ranks + white_files) <= height + width)
            && white_ranks * white_files >= self.white
            && (height - white_ranks) * (width - white_files) >= self.alone
    }

    #[inline(always)]
    fn search_ranks(&self, ranks: u32, collector: &mut Collector<'_>) -> ControlFlow<()> {
        let mut bound = Bound::new(self.size, ranks, self.white, self.alone);
        let mut files = self
            .files
            .iter()
            .filter(|&&files| self.searches(ranks, files));
        let mut open = Vec::new();
        loop {
            let room = LANES.saturating_sub(open.len());
            open.extend(files.by_ref().take(room).map(|&files| Split::new(files)));
            if open.is_empty() {
                return Continue(());
            }
            collector.poll()?;
            let mut batch = [Split::new(0); LANES];
            let taken = open.len().min(LANES);
            batch[..taken].copy_from_slice(&open[open.len() - taken..]);
            open.truncate(open.len() - taken);
            for (split, finding) in batch.into_iter().zip(bound.examine(&batch)).take(taken) {
                match finding {
                    Finding::Refuted => {}
                    Finding::Contested(diagonal) => open.extend(split.both_ways(diagonal)),
                    Finding::Settled => {
                        let offer = &mut |placed: &mut Vec<_>, to: &mut Collector<'_>| {
                            self.offer(placed, to)
                        };
                        seats::each((self.size, ranks, split), self.sides, collector, offer)?;
                    }
                }
            }
        }
    }

    /// Passes a solution on, if no image that the search meets is less.
    fn offer(&self, placed: &[Placed], collector: &mut Collector<'_>) -> ControlFlow<()> {
        let is_met = |image: &&Vec<Placed>| {
            let white = image.iter().filter(|&&(_, troop)| troop == self.sides[0].0);
            let (ranks, files) = white.fold((0, 0), |(ranks, files), (square, _)| {
                (ranks | 1 << square.rank(), files | 1 << square.file())
            });
            ranks >= mirrored(ranks, self.size.ranks())
                && files >= mirrored(files, self.size.files())
                && self.searches(ranks, files)
        };
        let class = self.symmetries.class_of(placed);
        let least = class
            .iter()
            .find(is_met)
            .expect("the solution itself is met");
        if placed
            .iter()
            .all(|piece| least.binary_search(piece).is_ok())
        {
            collector.class(placed, class.len())?;
        }
        Continue(())
    }
}

/// The sets of at most `queens` of so many `lines`, without all and none, that are no less than their
/// mirror images. Those with few changes of colour are first: they are the likeliest to be solved.
fn patterns(lines: usize, queens: usize) -> Vec<u32> {
    let is_wanted = |&set: &u32| set.count_ones() as usize <= queens && set >= mirrored(set, lines);
    let mut patterns = Vec::from_iter((1..(1 << lines) - 1).filter(is_wanted));
    patterns.sort_by_key(|&set| (set ^ set >> 1).count_ones());
    patterns
}

fn mirrored(set: u32, lines: usize) -> u32 {
    set.reverse_bits() >> (u32::BITS as usize - lines)
}

impl Engine for LineSplit {
    fn name(&self) -> &'static str {
        [Self::NAME, Self::EXCHANGED][self.sides[0].0.index()]
    }

    fn parts(&self) -> usize {
        self.ranks.len()
    }

    fn work_per_poll(&self) -> Work {
        1_000
    }

    fn search(&self, part: usize, collector: &mut Collector<'_>) -> ControlFlow<()> {
        dispatch!(self.simd, self.search_ranks(self.ranks[part], collector))
    }
}
