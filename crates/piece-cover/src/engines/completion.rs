//! Queens completion and blocked queens: a queen on every rank and file, of a side up to 64.
//!
//! Each rank and file is a word of its free squares. Lines with one square left are filled at once.
//! Otherwise the search forks on the line whose squares take most away from the other lines, where a
//! square counts for more the fewer its rank and file have left.

use std::ops::ControlFlow::{self, Continue};

use puzzle_board::{Kind, Size};

use crate::engines::{Collector, Engine, Options};
use crate::model::feature::Feature::{self, *};
use crate::model::puzzle::Puzzle;
use crate::model::symmetry::Group;
use crate::model::troop::TroopId;
use crate::tables::cpu::{Simd, dispatch};

const MOST_SIDE: usize = u64::BITS as usize;

fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(lowest)
    })
}

/// The rank and file of the square `along` a line, which is a rank on axis 0 and a file on axis 1.
fn square(axis: usize, line: usize, along: usize) -> [usize; 2] {
    [[line, along], [along, line]][axis]
}

#[derive(Clone)]
struct Node {
    /// By axis and line. A line with its queen keeps just her square.
    free: [[u64; MOST_SIDE]; 2],
    /// By axis, the lines that need a queen.
    open: [u64; 2],
}

impl Node {
    #[inline(always)]
    fn place(&mut self, at: [usize; 2]) {
        for axis in 0..2 {
            let (own, bit) = (at[axis], 1 << at[1 - axis]);
            for (line, free) in self.free[axis].iter_mut().enumerate() {
                let distance = line.abs_diff(own);
                *free &= !(bit | bit << distance | bit >> distance);
            }
            self.free[axis][own] = bit;
            self.open[axis] &= !(1 << own);
        }
    }

    /// The axis and line to fork on, which may have no square. `None` for a solution.
    #[inline(always)]
    fn fork(&mut self) -> Option<(usize, usize)> {
        loop {
            let lines = |axis: usize| bits(self.open[axis]).map(move |line| (axis, line));
            let room = |&(axis, line): &(usize, usize)| self.free[axis][line].count_ones();
            let (axis, line) = lines(0).chain(lines(1)).min_by_key(room)?;
            match (self.free[axis][line], room(&(axis, line))) {
                (_, 0) => return Some((axis, line)),
                (free, 1) => self.place(square(axis, line, free.trailing_zeros() as usize)),
                (_, least) => return Some(self.most_telling(least + 1)),
            }
        }
    }

    /// Of the lines with at most `room` squares, the one whose subtrees look smallest in all. Sums,
    /// products and quotients round alike on every processor, so the choice is the same on all.
    #[inline(always)]
    fn most_telling(&self, room: u32) -> (usize, usize) {
        let weight = (self.free).map(|lines| lines.map(|it| 1.0 / it.count_ones().pow(2) as f32));
        // The weight of the squares on each rank, file, diagonal and antidiagonal.
        let mut load = [[0.0; 2 * MOST_SIDE]; 4];
        let through = |[rank, file]: [usize; 2]| [rank, file, rank + file, MOST_SIDE + rank - file];
        for rank in bits(self.open[0]) {
            for file in bits(self.free[0][rank]) {
                let (of_rank, of_file) = (weight[0][rank], weight[1][file]);
                let lost = [of_file, of_rank, of_rank + of_file, of_rank + of_file];
                for (way, line) in through([rank, file]).into_iter().enumerate() {
                    load[way][line] += lost[way];
                }
            }
        }
        let mut best = (f32::INFINITY, (0, 0));
        for axis in 0..2 {
            for line in bits(self.open[axis]) {
                if self.free[axis][line].count_ones() > room {
                    continue;
                }
                let mut size = 0.0;
                for at in bits(self.free[axis][line]).map(|along| square(axis, line, along)) {
                    let own = weight[0][at[0]] + weight[1][at[1]];
                    let lines = through(at).into_iter().zip(&load);
                    let lost = lines.map(|(line, load)| load[line]).sum::<f32>() - 3.0 * own;
                    // About exp(-2 lost).
                    size += (0..4).fold(8.0 / (8.0 + lost), |power: f32, _| power * power);
                }
                if size < best.0 {
                    best = (size, (axis, line));
                }
            }
        }
        best.1
    }

    fn children(&self, (axis, line): (usize, usize)) -> impl Iterator<Item = Self> {
        bits(self.free[axis][line]).map(move |along| {
            let mut child = self.clone();
            child.place(square(axis, line, along));
            child
        })
    }
}

/// The search for peaceful queens that fill a square board, with any given queens and barred squares.
pub(crate) struct Completion {
    size: Size,
    /// The ranks that have no given queen.
    ranks: u64,
    parts: Vec<Node>,
    group: Group,
    simd: Option<Simd>,
}

impl Completion {
    pub(crate) const NAME: &str = "completion/1";
    /// Such queens block no line between them, and cover the board.
    pub(crate) const SUPPORTS: &[Feature] =
        &[Given, Marks, Peace, Xray, Misses, Blocking, Unsteady, Wide];

    pub(crate) fn new(puzzle: &Puzzle, options: Options<'_>) -> Option<Self> {
        let (size, given) = (puzzle.size(), puzzle.given().pieces());
        let side = puzzle.only(Kind::Queen)? + given.len();
        let is_full = side <= MOST_SIDE && (size.ranks(), size.files()) == (side, side);
        (is_full && puzzle.rules().peaceful).then_some(())?;
        let mut root = Node {
            free: [[0; MOST_SIDE]; 2],
            open: [u64::MAX >> (MOST_SIDE - side); 2],
        };
        for at in puzzle.free_squares().chain(given.clone().map(|it| it.0)) {
            root.free[0][at.rank()] |= 1 << at.file();
            root.free[1][at.file()] |= 1 << at.rank();
        }
        for (at, piece) in given {
            let is_free = root.free[0][at.rank()] >> at.file() & 1 == 1;
            (is_free && piece.kind == Kind::Queen).then(|| root.place([at.rank(), at.file()]))?;
        }
        let (ranks, mut parts) = (root.open[0], vec![root]);
        while parts.len() < options.parts / 4 && parts.iter().any(|node| node.open[0] != 0) {
            let next = |mut node: Node| match node.fork() {
                Some(fork) => Vec::from_iter(node.children(fork)),
                None => vec![node],
            };
            parts = parts.into_iter().flat_map(next).collect();
        }
        Some(Self {
            size,
            ranks,
            parts,
            group: puzzle.symmetries(),
            simd: options.simd,
        })
    }

    /// Hands over a solution if it is the first of its class.
    fn offer(&self, node: &Node, collector: &mut Collector<'_>) -> ControlFlow<()> {
        let queen = |rank: usize| (self.size).square(rank, node.free[0][rank].ilog2() as usize);
        let queens = bits(self.ranks).flat_map(queen);
        let placed = Vec::from_iter(queens.map(|at| (at, TroopId::FIRST)));
        let images = self.group.class_of(&placed);
        match placed.iter().all(|queen| images[0].contains(queen)) {
            true => collector.class(&placed, images.len()),
            false => Continue(()),
        }
    }
}

impl Engine for Completion {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn parts(&self) -> usize {
        self.parts.len()
    }

    fn work_per_poll(&self) -> crate::base::Work {
        1500
    }

    fn search(&self, part: usize, collector: &mut Collector<'_>) -> ControlFlow<()> {
        let mut stack = vec![self.parts[part].clone()];
        while let Some(mut node) = stack.pop() {
            collector.poll()?;
            match dispatch!(self.simd, node.fork()) {
                Some(fork) => stack.extend(node.children(fork)),
                None => self.offer(&node, collector)?,
            }
        }
        Continue(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use puzzle_board::Position;

    use super::*;
    use crate::engines::Need;
    use crate::model::army::Army;
    use crate::plan::searches::Grain;
    use crate::slow::{self, WATCH};

    proptest! {
        #![proptest_config(slow::seeded(300))]

        #[test]
        fn it_lists_what_the_general_search_lists(
            side in 2..=9_usize,
            barred in prop::collection::vec(0..81_usize, 0..30),
            given in prop::option::of(0..81_usize),
            parts in 1..40_usize,
        ) {
            let size = Size::new(side, side).unwrap();
            let at = |nth: usize| size.square(nth / 9 % side, nth % side).unwrap();
            let given = Position::from(size).with_pieces(given.map(|nth| (at(nth), Kind::Queen.white()))).unwrap();
            let army = Army::new().with(side - given.pieces().len(), Kind::Queen);
            let open = size.squares().filter(|&square| barred.iter().all(|&nth| at(nth) != square));
            if let Ok(puzzle) = Puzzle::place(given, army).unwrap().standing_on(open) {
                let expected = slow::listed_by(&*slow::general(&puzzle), &puzzle);
                for simd in [None, Simd::detect()] {
                    let options = Options { parts, simd, ..Grain::Threads.options(Need::Each, &WATCH) };
                    let engine = Completion::new(&puzzle, options).unwrap();
                    prop_assert_eq!(&slow::listed_by(&engine, &puzzle), &expected);
                }
            }
        }
    }
}
