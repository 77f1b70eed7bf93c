//! The deductions that need no trial.
//!
//! None loses a solution, because a piece set down later can only shorten the lines of the others: a
//! square that is uncovered now must be covered by a piece still in hand, from a square where that
//! piece would cover it now.

use puzzle_board::{Kind, SquareSet};

use super::notes::{Notes, Way, Ways};
use super::proof::{self, Goal};

/// One argument, apart from the notes on which it was made, so that it can be made again on others.
#[derive(Clone, Debug)]
pub(super) enum Deduction<const W: usize> {
    OnlyOneReaches(usize),
    LastBishop,
    NoRoomToSpare(usize),
    Shares(SquareSet<W>),
    Needs(usize),
    LastPiece,
    /// A way, and the deductions that refute it.
    Trial(Way, Vec<Self>),
}

/// What a deduction adds to the notes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Finding<const W: usize> {
    Place(Way),
    Strike(Ways<W>),
    Contradiction,
}

/// A deduction that holds, and what it finds.
pub(super) type Found<const W: usize> = (Deduction<W>, Finding<W>);

impl<const W: usize> Finding<W> {
    pub(super) fn strike(ways: Ways<W>) -> Option<Self> {
        (ways != Ways::default()).then_some(Self::Strike(ways))
    }
}

impl<const W: usize> Notes<'_, W> {
    /// What a deduction adds to these notes, if it holds on them.
    pub(super) fn find(&self, deduction: &Deduction<W>) -> Option<Finding<W>> {
        match (deduction, self.in_hand.len()) {
            (Deduction::LastPiece, 1) => self.last_piece(),
            (Deduction::LastPiece, _) | (_, 0 | 1) => None,
            (&Deduction::OnlyOneReaches(square), _) => self.only_one_reaches(square),
            (Deduction::LastBishop, _) => self.last_bishop(),
            (&Deduction::NoRoomToSpare(kind), _) => self.no_room_to_spare(kind),
            (&Deduction::Shares(squares), _) => self.shares(&self.gains(), squares)?.finding,
            (&Deduction::Needs(square), _) => self.needs(square),
            (&Deduction::Trial(way, ref proof), _) => {
                let fails = self.open.contains(way)
                    && proof::reaches(self.after(way), proof, Goal::Contradiction);
                fails.then(|| Finding::Strike(Ways::from_iter([way])))
            }
        }
    }

    pub(super) fn apply(&mut self, finding: &Finding<W>) {
        match finding {
            Finding::Place(way) => self.place(*way),
            Finding::Strike(ways) => self.open = self.open - *ways,
            Finding::Contradiction => self.is_refuted = true,
        }
    }

    /// Those of some deductions that hold.
    fn found(&self, all: impl Iterator<Item = Deduction<W>>) -> impl Iterator<Item = Found<W>> {
        all.filter_map(|deduction| self.find(&deduction).map(|finding| (deduction, finding)))
    }

    /// The deductions about one square or one kind, which take no search.
    pub(super) fn plain_deductions(&self) -> impl Iterator<Item = Found<W>> {
        let squares = self.uncovered().into_iter().map(Deduction::OnlyOneReaches);
        let kinds = self.in_hand.kinds().map(Deduction::NoRoomToSpare);
        let others = [Deduction::LastPiece, Deduction::LastBishop];
        self.found(others.into_iter().chain(squares).chain(kinds))
    }

    /// The deductions that all the ways to cover a square agree on.
    pub(super) fn agreements(&self) -> impl Iterator<Item = Found<W>> {
        self.found(self.cast.targets.into_iter().map(Deduction::Needs))
    }

    /// The one piece of `kind` in hand stands on one of `squares`.
    fn confine(&self, kind: usize, squares: SquareSet<W>) -> Option<Finding<W>> {
        let mut elsewhere = Ways::default();
        elsewhere.0[kind] = self.open.0[kind] - squares;
        Finding::strike(elsewhere).filter(|_| self.in_hand.count(kind) == 1)
    }

    /// If only one piece in hand can reach an uncovered square, it must.
    fn only_one_reaches(&self, square: usize) -> Option<Finding<W>> {
        self.uncovered().contains(square).then_some(())?;
        let posts = (self.in_hand.kinds()).map(|kind| (kind, self.posts(kind, square)));
        let mut able = posts.filter(|(_, posts)| !posts.is_empty());
        match (able.next(), able.next()) {
            (None, _) => Some(Finding::Contradiction),
            (Some((kind, posts)), None) => match posts.first() {
                Some(post) if posts.len() == 1 => Some(Finding::Place((kind, post))),
                _ => self.confine(kind, posts),
            },
            _ => None,
        }
    }

    /// The last bishop stands on the shade that has none.
    fn last_bishop(&self) -> Option<Finding<W>> {
        let [shade] = self.shades_wanted()[..] else {
            return None;
        };
        let bishop = (self.in_hand.kinds()).find(|&it| self.cast.kind(it) == Kind::Bishop)?;
        self.confine(bishop, self.attacks.board.shade(shade))
    }

    /// If a kind has no more squares left than pieces, they stand there.
    fn no_room_to_spare(&self, kind: usize) -> Option<Finding<W>> {
        let (open, pieces) = (self.open.0[kind], self.in_hand.count(kind));
        match open.first() {
            _ if open.len() < pieces => Some(Finding::Contradiction),
            Some(square) if open.len() == pieces => Some(Finding::Place((kind, square))),
            _ => None,
        }
    }

    /// No piece leaves a square uncovered, and also takes, blocks or attacks every way to cover it.
    fn needs(&self, square: usize) -> Option<Finding<W>> {
        let (ways, mut struck) = (self.ways_to(square), Ways::default());
        for kind in self.in_hand.kinds() {
            // A piece that blocks a way stands in the sight of both its ends.
            let mut near = self.open.0[kind];
            for (other, post) in ways.iter() {
                let between = self.reach(other, post)
                    & self.attacks.controllers(other, square, self.occupied());
                near &= between | self.attacks.excluded(other, post, kind);
                if near.is_empty() {
                    break;
                }
            }
            let strands = |&at: &usize| {
                let occupied = self.occupied().with(at);
                let is_lost = |(other, post): Way| {
                    self.attacks.excluded(kind, at, other).contains(post)
                        || !self
                            .attacks
                            .controlled(other, post, occupied)
                            .contains(square)
                };
                ways.iter().all(is_lost) && self.uncovered_after((kind, at)).contains(square)
            };
            struck.0[kind] = near.into_iter().filter(strands).collect();
        }
        Finding::strike(struck)
    }

    /// The one piece in hand must cover all that is left, and what it hides too.
    fn last_piece(&self) -> Option<Finding<W>> {
        let kind = self.in_hand.kinds().next()?;
        let posts = self.uncovered().into_iter().map(|it| self.posts(kind, it));
        let able = posts.fold(self.open.0[kind], |able, posts| able & posts);
        let mut good = (able.into_iter()).filter(|&at| self.after((kind, at)).is_solution());
        match (good.next(), good.next()) {
            (None, _) => Some(Finding::Contradiction),
            (Some(at), None) => Some(Finding::Place((kind, at))),
            _ => None,
        }
    }
}
