//! Symmetry breaking during search (SBDS): keeps one solution of each class, by never searching the
//! image of a finished branch.
//!
//! The *trail* lists, from the root down, each candidate that was placed and each sibling that was
//! finished before it. If a symmetry maps every placed candidate before a finished one to a piece
//! on the board, then a solution with the image of that finished candidate is the image of one
//! already met, so that image is ruled out.
//!
//! This loses no class, since the solution met first is never ruled out. It keeps no second one:
//! where the paths to two solutions of a class part, the earlier one's candidate is finished for
//! the later, which holds its image and the images of all placed before it.
//!
//! Each symmetry reads the trail until it comes to a placed candidate whose image is not placed, and
//! then waits on that image, as a clause waits on a watched literal. Placing a candidate wakes only
//! those that wait on it, so a group of thousands costs little more than one of eight.

use puzzle_board::{Square, SquareSet, Symmetry};

use crate::model::puzzle::Puzzle;
use crate::model::symmetry::{Group, Permutation};
use crate::model::troop::TroopId;
use crate::tables::candidate::Candidate;

/// Where each symmetry but the identity sends each candidate. A torus has thousands, so a square is
/// turned by one table, shifted on a board twice as long each way, and brought home by another.
pub(super) struct Images {
    /// Each with where its turn begins in `turned`, and its shift.
    maps: Vec<(Permutation, u16, u16)>,
    /// By turn, then by square: the place on the doubled board.
    turned: Vec<u16>,
    /// By place, the square.
    squares: Vec<u16>,
    /// Above the number of every square, and a multiple of 64.
    stride: usize,
    troops: usize,
}

impl Images {
    /// The images under `group`, for an engine whose `number` for each square is below `end`.
    pub(super) fn new(
        puzzle: &Puzzle,
        group: &Group,
        number: impl Fn(Square) -> usize,
        end: usize,
    ) -> Self {
        assert!(end <= Candidate::SQUARES, "a candidate holds its square");
        let (size, stride) = (puzzle.size(), end.next_multiple_of(64));
        let (ranks, files) = (size.ranks(), size.files());
        let place = |rank: usize, file: usize| rank * 2 * files + file;
        let (mut turned, mut squares) = (vec![0; 8 * stride], vec![0; place(2 * ranks, 0)]);
        for square in size.squares().filter(|_| group.order() > 1) {
            for turn in (Symmetry::ALL.into_iter()).filter(|turn| turn.size(size) == size) {
                let image = turn.square(size, square);
                turned[turn as usize * stride + number(square)] =
                    place(image.rank(), image.file()) as u16;
            }
            for [up, right] in [[0, 0], [0, 1], [1, 0], [1, 1]] {
                let (rank, file) = (square.rank() + up * ranks, square.file() + right * files);
                squares[place(rank, file)] = number(square) as u16;
            }
        }
        let map = |&permutation: &Permutation| {
            let (turn, up, right) = permutation.factors();
            let start = turn as usize * stride;
            (permutation, start as u16, place(up, right) as u16)
        };
        Self {
            maps: group.elements()[1..].iter().map(map).collect(),
            turned,
            squares,
            stride,
            troops: puzzle.troops().len(),
        }
    }

    /// The number of symmetries, with the identity.
    #[inline(always)]
    pub(super) fn order(&self) -> usize {
        self.maps.len() + 1
    }

    #[inline(always)]
    fn under(&self, symmetry: usize) -> impl Fn(Candidate) -> Candidate {
        let (permutation, turn, shift) = self.maps[symmetry];
        let (turned, shifted) = (&self.turned[turn.into()..], &self.squares[shift.into()..]);
        move |candidate| {
            let square = shifted[usize::from(turned[candidate.square()])].into();
            match permutation.exchanges_sides() {
                true => Candidate::new(permutation.troop(candidate.troop()), square),
                false => candidate.moved_to(square),
            }
        }
    }

    #[inline(always)]
    fn index(&self, candidate: Candidate) -> usize {
        candidate.troop().index() * self.stride + candidate.square()
    }
}

/// One entry of the trail.
#[derive(Clone, Copy)]
struct Step {
    candidate: Candidate,
    /// Placed, or else finished.
    is_placed: bool,
}

/// A symmetry and how far it has read the trail, as a link in a list. Links are never changed: a
/// symmetry that reads on gets a new one, so going back is only dropping the newest links.
#[derive(Clone, Copy)]
struct Reader {
    symmetry: u16,
    read: u16,
    /// The index of the candidate in whose list it is, or [`NONE`] in the list of those that fix.
    awaited: u32,
    next: u32,
}

const NONE: u32 = u32::MAX;

/// The state just before a candidate was placed.
#[derive(Clone, Copy)]
struct Level {
    candidate: Candidate,
    trail: u32,
    readers: u32,
    fixing: u32,
}

/// The trail of one depth-first search, and what each symmetry has read of it.
#[derive(Clone)]
pub(super) struct Sbds<'a> {
    images: &'a Images,
    trail: Vec<Step>,
    levels: Vec<Level>,
    readers: Vec<Reader>,
    /// The list of the symmetries that have read the whole trail: they map the placement to itself.
    fixing: u32,
    /// By candidate, the list of those that wait on it.
    waiting: Vec<u32>,
    /// A bit for each candidate on which any waits.
    awaited: Vec<u64>,
    is_placed: Vec<bool>,
    /// By candidate, the depth of the node at which it is the image of a finished sibling, or `MAX`.
    repeats_at: Vec<u16>,
}

impl<'a> Sbds<'a> {
    pub(super) fn new(images: &'a Images) -> Self {
        let symmetries = images.maps.len() as u32;
        let mut readers = Vec::with_capacity(4 * images.order());
        readers.extend((0..symmetries).map(|symmetry| Reader {
            symmetry: symmetry as u16,
            read: 0,
            awaited: NONE,
            next: symmetry.checked_sub(1).unwrap_or(NONE),
        }));
        let candidates = images.troops * images.stride;
        Self {
            images,
            trail: Vec::with_capacity(256),
            levels: Vec::with_capacity(16),
            readers,
            fixing: symmetries.checked_sub(1).unwrap_or(NONE),
            waiting: vec![NONE; candidates],
            awaited: vec![0; candidates / 64],
            is_placed: vec![false; candidates],
            repeats_at: vec![u16::MAX; candidates],
        }
    }

    /// Enters the branch that places `candidate`, and passes the images that this rules out to
    /// `forbid`. Returns `false` if one of them is placed, so that the branch has no new class.
    #[inline(always)]
    pub(super) fn place(&mut self, candidate: Candidate, forbid: impl FnMut(Candidate)) -> bool {
        self.levels.push(Level {
            candidate,
            trail: self.trail.len() as u32,
            readers: self.readers.len() as u32,
            fixing: self.fixing,
        });
        self.trail.push(Step {
            candidate,
            is_placed: true,
        });
        let index = self.images.index(candidate);
        self.is_placed[index] = true;
        let woken = self.waiting[index];
        (woken & self.fixing) == NONE || self.read_on(woken, forbid)
    }

    /// Leaves the latest branch that [`place`](Self::place) entered, as finished.
    #[inline(always)]
    pub(super) fn finish(&mut self) {
        let level = self.levels.pop().expect("a branch was entered");
        self.trail.truncate(level.trail as usize);
        self.is_placed[self.images.index(level.candidate)] = false;
        if std::mem::replace(&mut self.fixing, level.fixing) != NONE {
            let depth = self.levels.len() as u16;
            (self.repeats_at.iter_mut())
                .for_each(|at| *at = if *at > depth { u16::MAX } else { *at });
        }
        if self.readers.len() > level.readers as usize {
            self.drop_readers(level.readers as usize);
        }
        self.pass(level.candidate);
    }

    /// Takes the branch of `candidate` as finished, without entering it.
    #[inline(always)]
    pub(super) fn pass(&mut self, candidate: Candidate) {
        self.trail.push(Step {
            candidate,
            is_placed: false,
        });
        let mut link = self.fixing;
        while let Some(reader) = self.readers.get(link as usize) {
            let index = (self.images).index(self.images.under(reader.symmetry.into())(candidate));
            self.repeats_at[index] = self.repeats_at[index].min(self.levels.len() as u16);
            link = reader.next;
        }
    }

    /// Whether `candidate` is the image of a finished sibling. It then needs no place on the trail,
    /// since it has the same images as that.
    #[inline(always)]
    pub(super) fn repeats(&self, candidate: Candidate) -> bool {
        self.fixing != NONE && self.repeats_at[self.images.index(candidate)] != u16::MAX
    }

    /// Rules out the images of the branches finished since the last was entered, which the next
    /// [`place`](Self::place) would do too. Returns as that does.
    pub(super) fn catch_up(&mut self, forbid: impl FnMut(Candidate)) -> bool {
        self.fixing == NONE || self.read_on(NONE, forbid)
    }

    /// The placed candidates, from the root down.
    pub(super) fn placed(&self) -> impl DoubleEndedIterator<Item = Candidate> + Clone {
        self.levels.iter().map(|level| level.candidate)
    }

    /// The size of the class of the placed candidates, once the trail is read.
    pub(super) fn class_size(&self) -> usize {
        let link = |at: u32| (at != NONE).then(|| self.readers[at as usize]);
        let fixing = std::iter::successors(link(self.fixing), |reader| link(reader.next));
        self.images.order() / (1 + fixing.count())
    }

    /// Those of `squares` on which a piece of `troop` would let any symmetry read on. The squares
    /// must be numbered as in the set.
    #[inline(always)]
    pub(super) fn waking<const W: usize>(
        &self,
        troop: TroopId,
        squares: SquareSet<W>,
    ) -> SquareSet<W> {
        if self.fixing != NONE {
            return squares;
        }
        squares & SquareSet(self.awaited.as_chunks().0[troop.index()])
    }

    /// Lets those that fix the placement, and the list `woken`, read as far as they can.
    #[inline(never)]
    fn read_on(&mut self, woken: u32, mut forbid: impl FnMut(Candidate)) -> bool {
        for mut link in [std::mem::replace(&mut self.fixing, NONE), woken] {
            while link != NONE {
                let mut reader = self.readers[link as usize];
                (link, reader.awaited) = (reader.next, NONE);
                let image_of = self.images.under(reader.symmetry.into());
                for step in &self.trail[reader.read.into()..] {
                    let image = image_of(step.candidate);
                    let index = self.images.index(image);
                    match (step.is_placed, self.is_placed[index]) {
                        (true, true) => {}
                        (true, false) => {
                            reader.awaited = index as u32;
                            self.awaited[index / 64] |= 1 << (index % 64);
                            break;
                        }
                        (false, true) => return false,
                        (false, false) => forbid(image),
                    }
                    reader.read += 1;
                }
                let list = self.waiting.get_mut(reader.awaited as usize);
                let list = list.unwrap_or(&mut self.fixing);
                reader.next = std::mem::replace(list, self.readers.len() as u32);
                self.readers.push(reader);
            }
        }
        true
    }

    #[inline(never)]
    fn drop_readers(&mut self, kept: usize) {
        for reader in self.readers.drain(kept..).rev() {
            let index = reader.awaited as usize;
            if let Some(list) = self.waiting.get_mut(index) {
                *list = reader.next;
                self.awaited[index / 64] &= !(u64::from(*list == NONE) << (index % 64));
            }
        }
    }
}
