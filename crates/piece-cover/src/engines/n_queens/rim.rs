//! The queens on the four sides of the board, and their completions one by one.

use std::ops::ControlFlow;

use puzzle_board::{Size, Square, Symmetry};

use crate::engines::Collector;
use crate::model::troop::{Placed, TroopId};

/// The lines that some peaceful queens hold.
#[derive(Clone, Copy, Default)]
pub(super) struct Held {
    ranks: u64,
    files: u64,
    /// Numbered by file plus rank.
    falling: u64,
    /// Numbered by file minus rank, plus [`Size::COMPACT`].
    rising: u64,
}

impl Held {
    /// The files of a board of side `n` at which a queen could join on `rank`.
    pub(super) fn free(self, n: usize, rank: usize) -> u32 {
        let attacked = self.files | self.falling >> rank | self.rising >> (Size::COMPACT - rank);
        !attacked as u32 & (u32::MAX >> (Size::COMPACT - n))
    }

    /// The ranks of a board of side `n` that have no queen.
    pub(super) fn open_ranks(self, n: usize) -> impl Iterator<Item = usize> {
        (0..n).filter(move |rank| self.ranks & (1 << rank) == 0)
    }

    /// With one more queen, unless she is attacked.
    fn with(self, queen: Square) -> Option<Self> {
        let (rank, file) = (queen.rank(), queen.file());
        let safe =
            self.ranks & (1 << rank) == 0 && self.free(Size::COMPACT, rank) & (1 << file) != 0;
        safe.then_some(Self {
            ranks: self.ranks | 1 << rank,
            files: self.files | 1 << file,
            falling: self.falling | 1 << (file + rank),
            rising: self.rising | 1 << (file + Size::COMPACT - rank),
        })
    }
}

/// Is shown a solution, and lent the collector.
type Visit<'a> = dyn FnMut(&[Placed], &mut Collector<'_>) -> ControlFlow<()> + 'a;

/// The queen of each side of the board.
#[derive(Clone, Copy)]
pub(super) struct Rim {
    size: Size,
    /// In order. A queen in a corner is here twice.
    sides: [Square; 4],
}

impl Rim {
    /// The peaceful rims that are no greater than any of their images.
    pub(super) fn least_of_each_class(size: Size) -> Vec<Self> {
        let last = size.files() - 1;
        let mut rims = Vec::new();
        for bottom in 0..=last / 2 {
            // A queen nearer to a corner than the bottom one would give a lesser image.
            let others = bottom..=last - bottom;
            for top in others.clone() {
                for left in others.clone() {
                    for right in others.clone() {
                        let sides = [(0, bottom), (left, 0), (right, last), (last, top)];
                        let rim = Self::new(
                            size,
                            sides.map(|(rank, file)| {
                                size.square(rank, file).expect("the sides are on the board")
                            }),
                        );
                        if rim.held().is_some()
                            && rim.images().all(|image| rim.sides <= image.sides)
                        {
                            rims.push(rim);
                        }
                    }
                }
            }
        }
        rims
    }

    fn new(size: Size, mut sides: [Square; 4]) -> Self {
        sides.sort_unstable();
        Self { size, sides }
    }

    /// The side of the board.
    pub(super) fn n(self) -> usize {
        self.size.files()
    }

    /// Its image under each of [`Symmetry::ALL`].
    pub(super) fn images(self) -> impl Iterator<Item = Self> {
        let image =
            move |symmetry: Symmetry| self.sides.map(|queen| symmetry.square(self.size, queen));
        Symmetry::ALL
            .into_iter()
            .map(move |symmetry| Self::new(self.size, image(symmetry)))
    }

    /// The symmetries that keep it, the identity first.
    pub(super) fn symmetries(self) -> Vec<Symmetry> {
        let images = Symmetry::ALL.into_iter().zip(self.images());
        images
            .filter(|(_, image)| image.sides == self.sides)
            .map(|(symmetry, _)| symmetry)
            .collect()
    }

    /// The lines of its queens, if they are peaceful.
    pub(super) fn held(self) -> Option<Held> {
        self.queens().try_fold(Held::default(), Held::with)
    }

    fn queens(&self) -> impl Iterator<Item = Square> {
        self.sides.chunk_by(Square::eq).map(|same| same[0])
    }

    /// Shows `visit` every solution with this rim that `turn` keeps, as it must keep the rim.
    pub(super) fn complete(
        self,
        turn: Symmetry,
        collector: &mut Collector<'_>,
        visit: &mut Visit<'_>,
    ) -> ControlFlow<()> {
        let mut completion = Completion {
            size: self.size,
            turn,
            placed: self.queens().map(|queen| (queen, TroopId::FIRST)).collect(),
            collector,
            visit,
        };
        self.held()
            .map_or(ControlFlow::Continue(()), |held| completion.extend(held))
    }
}

/// A solution in the making that `turn` keeps.
struct Completion<'a, 'b> {
    size: Size,
    turn: Symmetry,
    placed: Vec<Placed>,
    collector: &'a mut Collector<'b>,
    visit: &'a mut Visit<'a>,
}

impl Completion<'_, '_> {
    fn extend(&mut self, held: Held) -> ControlFlow<()> {
        let (n, rank) = (self.size.files(), held.ranks.trailing_ones() as usize);
        if rank == n {
            return (self.visit)(&self.placed, self.collector);
        }
        self.collector.poll()?;
        let before = self.placed.len();
        let mut free = held.free(n, rank);
        while let Some(queen) = self.size.square(rank, free.trailing_zeros() as usize) {
            free &= free - 1;
            if let Some(held) = self.add_with_images(held, queen) {
                self.extend(held)?;
            }
            self.placed.truncate(before);
        }
        ControlFlow::Continue(())
    }

    /// Adds `first`, and the queens that turning her again and again gives, unless one is attacked.
    fn add_with_images(&mut self, mut held: Held, first: Square) -> Option<Held> {
        let mut queen = first;
        loop {
            held = held.with(queen)?;
            self.placed.push((queen, TroopId::FIRST));
            queen = self.turn.square(self.size, queen);
            if queen == first {
                return Some(held);
            }
        }
    }
}
