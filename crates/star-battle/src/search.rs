//! The exact search, on one word for each rank and each file.
//!
//! A 2×2 block holds one star at most. So a line, two lines side by side or a region is covered
//! greedily with such *tiles*: with fewer tiles than it needs stars it fails, and with just as many each
//! tile holds one, which crosses out all that touches the whole tile. Neither loses a solution.
//! With one star, a region that is confined to a line also clears the rest of it (locked candidates).
//!
//! The search forks on a square whose units are the fullest and have failed most of late (dom/wdeg).

use std::ops::ControlFlow;

use puzzle_board::Square;
use puzzle_watch::Watch;

use crate::puzzle::Puzzle;
use crate::questions::Stopped;

const SIDE: usize = Puzzle::MOST_RANKS;
/// The ranks are units from 0, the files from [`SIDE`], and the regions from here.
const REGIONS: usize = 2 * SIDE;
const UNITS: usize = 3 * SIDE;
/// Each failure counts so much more than the one before. It was tuned on puzzles of four and five stars.
const RECENCY: f32 = 1.01;

/// Whether the lines are ranks (0) or files (1).
type Axis = usize;

/// What never changes.
struct Layout {
    side: usize,
    has_one_star: bool,
    /// The unit of each square's region.
    units: [[u8; SIDE]; SIDE],
    /// For each region its lowest rank, and its squares in each rank from there.
    regions: Vec<(usize, Vec<u32>)>,
}

#[derive(Clone)]
struct State {
    /// The squares that are neither crossed out nor starred, along each axis.
    open: [[u32; SIDE]; 2],
    stars: [u32; SIDE],
    /// For each unit, the stars that it lacks and its open squares.
    needs: [u8; UNITS],
    room: [u16; UNITS],
    /// The units that have changed since they were looked at.
    dirty: u128,
}

/// The state has no solution.
struct Conflict;

fn bits(mut word: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// Some bits and their neighbours.
fn widened(word: u32) -> u32 {
    word | word << 1 | word >> 1
}

/// Every other bit of each run, from its lowest. No more bits can be chosen without two touching.
fn alternate(word: u32) -> u32 {
    const EVEN: u32 = 0x5555_5555;
    let starts = word & !(word << 1);
    // The carry clears each run that starts on an even bit.
    let from_even = word & !word.wrapping_add(starts & EVEN);
    from_even & EVEN | word & !from_even & !EVEN
}

impl State {
    /// Crosses out some squares of a line, which may be off the board.
    #[inline]
    fn cross(&mut self, layout: &Layout, axis: Axis, line: usize, squares: u32) {
        let squares = self.open[axis].get(line).map_or(0, |open| open & squares);
        if squares == 0 {
            return;
        }
        self.open[axis][line] &= !squares;
        let mut regions = 0_u32;
        for at in bits(squares) {
            let (rank, file) = if axis == 0 { (line, at) } else { (at, line) };
            let region = usize::from(layout.units[rank][file]);
            self.open[1 - axis][at] &= !(1 << line);
            for unit in [rank, SIDE + file, region] {
                self.room[unit] -= 1;
            }
            regions |= 1 << (region - REGIONS);
        }
        let lines = 1 << (SIDE * axis + line) | u64::from(squares) << (SIDE * (1 - axis));
        self.dirty |= u128::from(regions) << REGIONS | u128::from(lines);
    }

    fn star(&mut self, layout: &Layout, rank: usize, file: usize) -> Result<(), Conflict> {
        if self.open[0][rank] >> file & 1 == 0 {
            return (self.stars[rank] >> file & 1 == 1)
                .then_some(())
                .ok_or(Conflict);
        }
        self.stars[rank] |= 1 << file;
        for unit in [rank, SIDE + file, layout.units[rank][file].into()] {
            self.needs[unit] = self.needs[unit].checked_sub(1).ok_or(Conflict)?;
        }
        for line in [rank.wrapping_sub(1), rank, rank + 1] {
            self.cross(layout, 0, line, widened(1 << file));
        }
        Ok(())
    }

    /// One of the squares of a tile holds a star. They are `near` in a line and `far` in the next.
    #[inline]
    fn fill_tile(
        &mut self,
        layout: &Layout,
        axis: Axis,
        line: usize,
        [near, far]: [u32; 2],
    ) -> Result<(), Conflict> {
        let across = near | far;
        if across.is_power_of_two() && near != far {
            let (line, at) = (
                line + usize::from(near == 0),
                across.trailing_zeros() as usize,
            );
            return if axis == 0 {
                self.star(layout, line, at)
            } else {
                self.star(layout, at, line)
            };
        }
        let touched = if across.is_power_of_two() {
            widened(across)
        } else {
            across
        };
        self.cross(layout, axis, line, touched & !near);
        self.cross(layout, axis, line + 1, touched & !far);
        match (near, far) {
            (_, 0) => self.cross(layout, axis, line.wrapping_sub(1), touched),
            (0, _) => self.cross(layout, axis, line + 2, touched),
            _ => {}
        }
        Ok(())
    }

    /// The open squares of a line, and of the next if they are given, hold `need` stars.
    fn fill_strip(
        &mut self,
        layout: &Layout,
        axis: Axis,
        line: usize,
        [near, far]: [u32; 2],
        need: u8,
    ) -> Result<(), Conflict> {
        let firsts = alternate(near | far);
        if firsts
            .count_ones()
            .checked_sub(need.into())
            .ok_or(Conflict)?
            > 0
        {
            return Ok(());
        }
        // In a run of odd length, each star has just one place.
        let lasts = alternate((near | far).reverse_bits()).reverse_bits();
        bits(firsts).try_for_each(|at| {
            let tile = if lasts >> at & 1 == 1 {
                1 << at
            } else {
                3 << at
            };
            self.fill_tile(layout, axis, line, [near & tile, far & tile])
        })
    }

    fn fill_line(&mut self, layout: &Layout, axis: Axis, line: usize) -> Result<(), Conflict> {
        let need = |state: &Self, line| state.needs[SIDE * axis + line];
        if need(self, line) == 0 {
            self.cross(layout, axis, line, u32::MAX);
            return Ok(());
        }
        self.fill_strip(
            layout,
            axis,
            line,
            [self.open[axis][line], 0],
            need(self, line),
        )?;
        // With one star, two lines seldom say more than each alone.
        let pairs = line.saturating_sub(1)..(line + 1).min(layout.side - 1);
        pairs
            .filter(|_| !layout.has_one_star)
            .try_for_each(|first| {
                let open = [first, first + 1].map(|it| self.open[axis][it]);
                self.fill_strip(
                    layout,
                    axis,
                    first,
                    open,
                    need(self, first) + need(self, first + 1),
                )
            })
    }

    /// If the open squares of a region lie in one line, its one star is that line's too.
    fn point(&mut self, layout: &Layout, lowest: usize, region: &[u32]) {
        let (mut ranks, mut files) = (0_u32, 0_u32);
        for (rank, all) in (lowest..).zip(region) {
            let open = all & self.open[0][rank];
            (ranks, files) = (ranks | u32::from(open != 0) << rank, files | open);
        }
        for (axis, (lines, along)) in [(ranks, files), (files, ranks)].into_iter().enumerate() {
            if lines.is_power_of_two() {
                self.cross(layout, axis, lines.trailing_zeros() as usize, !along);
            }
        }
    }

    fn fill_region(&mut self, layout: &Layout, unit: usize) -> Result<(), Conflict> {
        let ((lowest, ranks), need) = (
            &layout.regions[unit - REGIONS],
            usize::from(self.needs[unit]),
        );
        if need == 0 {
            (*lowest..)
                .zip(ranks)
                .for_each(|(rank, &all)| self.cross(layout, 0, rank, all));
            return Ok(());
        }
        if layout.has_one_star {
            self.point(layout, *lowest, ranks);
        }
        let open = |nth: usize| {
            ranks
                .get(nth)
                .map_or(0, |all| all & self.open[0][lowest + nth])
        };
        let (mut tiles, mut count, mut near) = ([(0, [0; 2]); Puzzle::MOST_STARS], 0, open(0));
        for nth in 0..ranks.len() {
            let mut far = open(nth + 1);
            while near != 0 {
                if count == need {
                    return Ok(());
                }
                let first = near & near.wrapping_neg();
                let leans_back = near & first << 1 == 0 && far & first >> 1 != 0;
                let tile = first | if leans_back { first >> 1 } else { first << 1 };
                tiles[count] = (lowest + nth, [near & tile, far & tile]);
                (count, near, far) = (count + 1, near & !tile, far & !tile);
            }
            near = far;
        }
        (count == need).then_some(()).ok_or(Conflict)?;
        (tiles[..count].iter()).try_for_each(|&(rank, tile)| self.fill_tile(layout, 0, rank, tile))
    }

    /// Looks at each changed unit until none changes, or gives the one that fails.
    fn propagate(&mut self, layout: &Layout) -> Result<(), usize> {
        while self.dirty != 0 {
            let unit = self.dirty.trailing_zeros() as usize;
            self.dirty &= self.dirty - 1;
            let filled = match unit {
                REGIONS.. => self.fill_region(layout, unit),
                _ => self.fill_line(layout, unit / SIDE, unit % SIDE),
            };
            filled.map_err(|Conflict| unit)?;
        }
        Ok(())
    }
}

/// One run through the solutions of a puzzle.
pub(crate) struct Search {
    layout: Layout,
    /// The states that are still to be searched, the next last.
    stack: Vec<State>,
    /// How much each unit has failed, and what the next failure adds.
    weights: [f32; UNITS],
    bump: f32,
}

impl Search {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let side = puzzle.side();
        let mut layout = Layout {
            side,
            has_one_star: puzzle.stars() == 1,
            units: [[0; SIDE]; SIDE],
            regions: vec![(0, Vec::new()); side],
        };
        let mut state = State {
            open: [[0; SIDE]; 2],
            stars: [0; SIDE],
            needs: [0; UNITS],
            room: [0; UNITS],
            dirty: 0,
        };
        for square in puzzle.size().squares() {
            let Some(region) = puzzle.regions().of(square) else {
                continue;
            };
            let (rank, file, (lowest, ranks)) =
                (square.rank(), square.file(), &mut layout.regions[region]);
            *lowest = if ranks.is_empty() { rank } else { *lowest };
            ranks.resize(rank + 1 - *lowest, 0);
            ranks[rank - *lowest] |= 1 << file;
            layout.units[rank][file] = (REGIONS + region) as u8;
            state.open[0][rank] |= 1 << file;
            state.open[1][file] |= 1 << rank;
            [rank, SIDE + file, REGIONS + region]
                .iter()
                .for_each(|&unit| state.room[unit] += 1);
        }
        for unit in (0..UNITS).filter(|unit| unit % SIDE < side) {
            state.needs[unit] = puzzle.stars() as u8;
            state.dirty |= 1 << unit;
        }
        Self {
            layout,
            stack: vec![state],
            weights: [1.0; UNITS],
            bump: 1.0,
        }
    }

    /// Keeps only the solutions with a star on `square`, or only those with none.
    pub(crate) fn require(&mut self, square: Square, is_star: bool) {
        let (layout, rank, file) = (&self.layout, square.rank(), square.file());
        self.stack.retain_mut(|state| match is_star {
            true => state.star(layout, rank, file).is_ok(),
            false => {
                state.cross(layout, 0, rank, 1 << file);
                state.stars[rank] >> file & 1 == 0
            }
        });
    }

    /// The next solution, by files, until there is none.
    pub(crate) fn next(&mut self, watch: &Watch) -> Result<Option<Vec<Square>>, Stopped> {
        match self.advance(usize::MAX, watch) {
            ControlFlow::Break(found) => Ok(found),
            ControlFlow::Continue(()) => Err(Stopped),
        }
    }

    /// The same, unless it takes more than so many `forks` or the watch stops it.
    pub(crate) fn advance(
        &mut self,
        forks: usize,
        watch: &Watch,
    ) -> ControlFlow<Option<Vec<Square>>> {
        for _ in (0..forks).take_while(|fork| fork % 64 > 0 || !watch.is_stopped()) {
            let Some(state) = self.stack.last_mut() else {
                return ControlFlow::Break(None);
            };
            if let Err(unit) = state.propagate(&self.layout) {
                self.stack.pop();
                self.blame(unit);
            } else if let Some((rank, file)) = fork(state, &self.layout, &self.weights) {
                let mut starred = state.clone();
                state.cross(&self.layout, 0, rank, 1 << file);
                if starred.star(&self.layout, rank, file).is_ok() {
                    self.stack.push(starred);
                }
            } else {
                let (stars, side) = (state.stars, self.layout.side);
                self.stack.pop();
                let squares = (0..side).flat_map(|rank| {
                    bits(stars[rank]).filter_map(move |file| Square::new(rank, file))
                });
                return ControlFlow::Break(Some(crate::puzzle::in_order(squares)));
            }
        }
        ControlFlow::Continue(())
    }

    fn blame(&mut self, unit: usize) {
        self.weights[unit] += self.bump;
        self.bump *= RECENCY;
        if self.bump > 1e6 {
            // No weight falls to nothing, so that fullness always counts.
            self.weights = self.weights.map(|it| (it / self.bump).max(1e-12));
            self.bump = 1.0;
        }
    }
}

/// The open square to fork on.
fn fork(state: &State, layout: &Layout, weights: &[f32; UNITS]) -> Option<(usize, usize)> {
    let scores: [f32; UNITS] = std::array::from_fn(|unit| {
        let fullness = f32::from(state.needs[unit]) / f32::from(state.room[unit].max(1));
        weights[unit] * fullness * fullness
    });
    let mut best = (-1.0, None);
    for rank in 0..layout.side {
        for file in bits(state.open[0][rank]) {
            let score =
                scores[rank] + scores[SIDE + file] + scores[usize::from(layout.units[rank][file])];
            if score > best.0 {
                best = (score, Some((rank, file)));
            }
        }
    }
    best.1
}
