//! The deductions that need no trial.
//!
//! None loses a solution, because a piece set down later can only shorten the lines of the others: a
//! square that is uncovered now must be covered by a piece still in hand, from a square where that
//! piece would cover it now.

use std::ops::ControlFlow;

use puzzle_board::{Kind, SquareSet};

use super::apart::{Apart, Duty};
use super::notes::{Notes, Way};

/// Where reasoning has led.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    /// Every piece is set down, and the position is a solution.
    Solved,
    /// No solution agrees with the notes.
    Contradiction,
    /// Nothing more follows.
    Stuck,
}

/// One argument, apart from the notes on which it was made, so that it can be made again on others.
#[derive(Clone, Debug)]
pub(super) enum Deduction<const W: usize> {
    OnlyOneReaches(usize),
    LastBishop,
    NoRoomToSpare(usize),
    OneEach(Vec<Duty<W>>),
    LastPiece,
    /// A way, and the deductions that refute it.
    Trial(Way, Vec<Self>),
}

/// What a deduction adds to the notes.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Finding<const W: usize> {
    Place(Way),
    /// The one piece of this kind stands on one of these squares.
    Confine(usize, SquareSet<W>),
    Strike(Vec<Way>),
    Contradiction,
}

/// The deductions made so far, if anyone wants them.
pub(super) struct Log<const W: usize>(pub(super) Option<Vec<Deduction<W>>>);

impl<const W: usize> Log<W> {
    pub(super) fn off() -> Self {
        Self(None)
    }

    pub(super) fn add(&mut self, deduction: impl FnOnce() -> Deduction<W>) {
        if let Some(deductions) = &mut self.0 {
            deductions.push(deduction());
        }
    }
}

impl<const W: usize> Notes<'_, W> {
    /// Applies the rules until the puzzle is solved, or refuted, or none changes anything.
    pub(super) fn deduce(&mut self, log: &mut Log<W>) -> Outcome {
        while !self.in_hand.is_empty() {
            if self.in_hand.len() == 1 {
                // It stands for whichever rules follow, and is the shortest to tell.
                log.add(|| Deduction::LastPiece);
            }
            if let ControlFlow::Continue(()) = self.next_change(log) {
                return Outcome::Stuck;
            } else if self.is_refuted {
                return Outcome::Contradiction;
            }
        }
        match self.is_solution() {
            true => Outcome::Solved,
            false => Outcome::Contradiction,
        }
    }

    /// Breaks once a rule has changed the notes. The order of the rules is fixed by released seeds.
    fn next_change(&mut self, log: &mut Log<W>) -> ControlFlow<()> {
        let (before, uncovered) = (self.open, self.uncovered());
        let mut note = |notes: &mut Self, deduction, finding: Option<Finding<W>>| {
            let Some(finding) = finding else {
                return ControlFlow::Continue(());
            };
            log.add(|| deduction);
            notes.apply(&finding);
            match finding {
                Finding::Confine(..) => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            }
        };
        for square in uncovered {
            let finding = self.only_one_reaches(square);
            if finding.is_some() {
                note(self, Deduction::OnlyOneReaches(square), finding)?;
            }
        }
        if self.open == before {
            note(self, Deduction::LastBishop, self.last_bishop())?;
            for kind in self.in_hand.kinds() {
                note(
                    self,
                    Deduction::NoRoomToSpare(kind),
                    self.no_room_to_spare(kind),
                )?;
            }
        }
        if self.open != before {
            ControlFlow::Break(())
        } else if self.in_hand.len() == 1 {
            note(self, Deduction::LastPiece, self.last_piece())
        } else if let Some((duties, finding)) = self.hunt_apart(uncovered) {
            note(self, Deduction::OneEach(duties), Some(finding))
        } else {
            ControlFlow::Continue(())
        }
    }

    pub(super) fn apply(&mut self, finding: &Finding<W>) {
        match finding {
            Finding::Place(way) => self.place(*way),
            Finding::Confine(kind, squares) => self.open[*kind] &= *squares,
            Finding::Strike(ways) => ways.iter().for_each(|&way| self.strike(way)),
            Finding::Contradiction => self.is_refuted = true,
        }
    }

    fn confine(&self, kind: usize, squares: SquareSet<W>) -> Option<Finding<W>> {
        let open = self.open[kind];
        let is_news = self.in_hand.count(kind) == 1 && open & squares != open;
        is_news.then_some(Finding::Confine(kind, open & squares))
    }

    /// If only one piece in hand can reach an uncovered square, it must.
    pub(super) fn only_one_reaches(&self, square: usize) -> Option<Finding<W>> {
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
    pub(super) fn last_bishop(&self) -> Option<Finding<W>> {
        match self.shades_wanted()[..] {
            [shade] => {
                let bishop = self
                    .in_hand
                    .kinds()
                    .find(|&it| self.cast.kind(it) == Kind::Bishop)?;
                self.confine(bishop, self.attacks.board.shade(shade))
            }
            _ => None,
        }
    }

    /// If a kind has no more squares left than pieces, they stand there.
    pub(super) fn no_room_to_spare(&self, kind: usize) -> Option<Finding<W>> {
        let (open, pieces) = (self.open[kind], self.in_hand.count(kind));
        match open.first() {
            _ if open.len() < pieces => Some(Finding::Contradiction),
            Some(square) if open.len() == pieces => Some(Finding::Place((kind, square))),
            _ => None,
        }
    }

    /// The one piece in hand must cover all that is left, and what it hides too.
    pub(super) fn last_piece(&self) -> Option<Finding<W>> {
        let uncovered = self.uncovered();
        let (mut good, mut bad) = (Vec::new(), Vec::new());
        for (way, gain) in self.gains(uncovered) {
            match gain == uncovered && self.after(way).is_solution() {
                true => good.push(way),
                false => bad.push(way),
            }
        }
        match good[..] {
            [] => Some(Finding::Contradiction),
            [way] => Some(Finding::Place(way)),
            _ => (!bad.is_empty()).then_some(Finding::Strike(bad)),
        }
    }

    /// Each way, and what it would cover of the `uncovered` squares.
    pub(super) fn gains(&self, uncovered: SquareSet<W>) -> Vec<(Way, SquareSet<W>)> {
        let gain = |(kind, from): Way| ((kind, from), self.reach(kind, from) & uncovered);
        self.ways().into_iter().map(gain).collect()
    }

    /// The first set of squares for which [`one_each`] finds something.
    fn hunt_apart(&self, uncovered: SquareSet<W>) -> Option<(Vec<Duty<W>>, Finding<W>)> {
        let (gains, pieces) = (self.gains(uncovered), self.in_hand.len());
        let mut found = None;
        let _ = Apart::new(&gains, uncovered).extend(pieces, uncovered, &mut |duties| {
            found = one_each(&gains, &duties, pieces).map(|finding| (duties, finding));
            match found {
                Some(_) => ControlFlow::Break(()),
                None => ControlFlow::Continue(()),
            }
        });
        found
    }
}

/// If there are as many squares as `pieces` in hand, and no piece can cover two of them, then each
/// piece covers one, and does that square's duty. More such squares are a contradiction.
pub(super) fn one_each<const W: usize>(
    gains: &[(Way, SquareSet<W>)],
    duties: &[Duty<W>],
    pieces: usize,
) -> Option<Finding<W>> {
    if duties.len() != pieces {
        return (duties.len() > pieces).then_some(Finding::Contradiction);
    }
    let is_useless = |&&(_, gain): &&_| !duties.iter().any(|duty| duty.is_done_by(gain));
    let struck = Vec::from_iter(gains.iter().filter(is_useless).map(|&(way, _)| way));
    let is_undone = |duty: &Duty<W>| !gains.iter().any(|&(_, gain)| duty.is_done_by(gain));
    match struck.is_empty() {
        true => None,
        false if duties.iter().any(is_undone) => Some(Finding::Contradiction),
        false => Some(Finding::Strike(struck)),
    }
}
