//! Regions in the making, round a planted solution.

use std::ops::ControlFlow;

use puzzle_board::{Regions, Size, Square};
use puzzle_watch::Watch;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::puzzle::Puzzle;
use crate::questions::Stopped;
use crate::search::Search;

/// Seeded random numbers that are the same on every machine.
pub(super) struct Random(Pcg64Mcg);

impl Random {
    /// One of the unrelated streams of a seed.
    pub(super) fn new(seed: u64, stream: usize) -> Self {
        let mixed = Pcg64Mcg::seed_from_u64(seed).next_u64();
        Self(Pcg64Mcg::seed_from_u64(mixed.wrapping_add(stream as u64)))
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len())])
    }
}

/// Squares are counted along the ranks from a1.
#[derive(Clone)]
pub(super) struct Draft {
    size: Size,
    stars: usize,
    /// The fewest squares of a region.
    least: usize,
    is_star: Vec<bool>,
    regions: Vec<usize>,
}

/// The region of a square that has none yet.
const NONE: usize = usize::MAX;

impl Draft {
    /// Connected regions with so many `stars` each, unless this try at them fails.
    pub(super) fn new(
        size: Size,
        stars: usize,
        least: usize,
        random: &mut Random,
        watch: &Watch,
    ) -> Result<Option<Self>, Stopped> {
        let area = size.squares().count();
        let mut draft = Self {
            size,
            stars,
            least,
            is_star: vec![false; area],
            regions: Vec::from_iter(size.squares().map(Square::rank)),
        };
        for star in draft.planted(random, watch)? {
            draft.is_star[star.rank() * size.files() + star.file()] = true;
        }
        draft.regions.fill(NONE);
        let is_whole = (0..20).any(|_| draft.join_stars(random).is_some()) && draft.grow(random);
        Ok(is_whole.then_some(draft))
    }

    /// A solution of the ranks and files alone: a star is kept on each square by lot if one still has it.
    fn planted(&self, random: &mut Random, watch: &Watch) -> Result<Vec<Square>, Stopped> {
        let (puzzle, mut squares) = (self.puzzle(), Vec::from_iter(self.size.squares()));
        let mut solution = Search::new(&puzzle).next(watch)?.unwrap_or_default();
        let mut kept = Vec::new();
        while !squares.is_empty() && kept.len() < solution.len() {
            let (square, mut search) = (
                squares.swap_remove(random.below(squares.len())),
                Search::new(&puzzle),
            );
            kept.iter()
                .chain([&square])
                .for_each(|&it| search.require(it, true));
            if let ControlFlow::Break(Some(other)) = search.advance(16 * solution.len(), watch) {
                solution = other;
                kept.push(square);
            }
        }
        Ok(solution)
    }

    fn neighbours(&self, at: usize) -> impl Iterator<Item = usize> + use<> {
        let side = self.size.files();
        let (rank, file) = (at / side, at % side);
        let near = [
            (rank.wrapping_sub(1), file),
            (rank + 1, file),
            (rank, file.wrapping_sub(1)),
            (rank, file + 1),
        ];
        (near.into_iter())
            .filter(move |&(rank, file)| rank.max(file) < side)
            .map(move |(rank, file)| rank * side + file)
    }

    /// Gives each region its stars, and a shortest path from each to the next.
    fn join_stars(&mut self, random: &mut Random) -> Option<()> {
        self.regions.fill(NONE);
        let (area, side) = (self.regions.len(), self.size.files());
        for region in 0..side {
            // Beginning in a corner leaves no star behind that cannot be reached.
            let free = (0..area).filter(|&it| self.is_star[it] && self.regions[it] == NONE);
            let first = free.min_by_key(|&it| it / side + it % side + random.below(3))?;
            self.regions[first] = region;
            for _ in 1..self.stars {
                let mut queue = Vec::from_iter((0..area).filter(|&it| self.regions[it] == region));
                let (mut came_from, mut head) = (vec![NONE; area], 0);
                let mut end = loop {
                    // Taking one of the first few makes the path wander a little.
                    let among = (queue.len() - head).min(3);
                    (among > 0).then(|| queue.swap(head, head + random.below(among)))?;
                    let at = queue[head];
                    if self.is_star[at] && self.regions[at] == NONE {
                        break at;
                    }
                    for next in self.neighbours(at) {
                        if self.regions[next] == NONE && came_from[next] == NONE {
                            came_from[next] = at;
                            queue.push(next);
                        }
                    }
                    head += 1;
                };
                while self.regions[end] == NONE {
                    (self.regions[end], end) = (region, came_from[end]);
                }
            }
        }
        Some(())
    }

    /// Shares out the other squares, and tells whether each region is large enough. Some regions grow far
    /// faster than others, since the small ones give a solver her start.
    fn grow(&mut self, random: &mut Random) -> bool {
        let side = self.size.files();
        let vigour = Vec::from_iter((0..side).map(|_| [1, 1, 4, 8, 12][random.below(5)]));
        loop {
            let mut offers = Vec::new();
            for at in (0..self.regions.len()).filter(|&it| self.regions[it] == NONE) {
                let regions = self
                    .neighbours(at)
                    .map(|it| self.regions[it])
                    .filter(|&it| it != NONE);
                // A square with several neighbours in a region is offered to it as often, which rounds it off.
                offers.extend(
                    regions.flat_map(|region| std::iter::repeat_n((at, region), vigour[region])),
                );
            }
            let needy = offers
                .iter()
                .find(|(_, region)| self.area(*region) < self.least);
            let Some((at, region)) = needy.copied().or_else(|| random.pick(&offers)) else {
                return (0..side).all(|region| self.area(region) >= self.least);
            };
            self.regions[at] = region;
        }
    }

    fn area(&self, region: usize) -> usize {
        self.regions.iter().filter(|&&it| it == region).count()
    }

    pub(super) fn puzzle(&self) -> Puzzle {
        let region = |it: Square| Some(self.regions[it.rank() * self.size.files() + it.file()]);
        Puzzle::new(Regions::new(self.size, region), self.stars).expect("each region has its stars")
    }

    /// The length of the borders between regions.
    pub(super) fn border(&self) -> usize {
        let foreign = |at: usize| {
            self.neighbours(at)
                .filter(|&it| self.regions[it] != self.regions[at])
                .count()
        };
        (0..self.regions.len()).map(foreign).sum::<usize>() / 2
    }

    /// This draft with one square in a neighbouring region, mostly one of the `open` squares.
    pub(super) fn moved(&self, open: &[Square], random: &mut Random) -> Option<Self> {
        let side = self.size.files();
        (0..20 * self.regions.len()).find_map(|_| {
            let square = random.pick(open).filter(|_| random.below(4) > 0);
            let at = square.map_or_else(
                || random.below(self.regions.len()),
                |it| it.rank() * side + it.file(),
            );
            let (from, to) = (
                self.regions[at],
                self.regions[self.neighbours(at).nth(random.below(4))?],
            );
            let mut draft = (from != to && !self.is_star[at]).then(|| self.clone())?;
            draft.regions[at] = to;
            (draft.area(from) >= self.least && draft.is_connected(from)).then_some(draft)
        })
    }

    fn is_connected(&self, region: usize) -> bool {
        let mut left = Vec::from_iter(self.regions.iter().map(|&it| it == region));
        let mut stack = Vec::from_iter(left.iter().position(|&it| it));
        while let Some(at) = stack.pop() {
            left[at] = false;
            stack.extend(self.neighbours(at).filter(|&it| left[it]));
        }
        !left.contains(&true)
    }
}
