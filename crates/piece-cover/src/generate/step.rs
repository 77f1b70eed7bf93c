//! The steps of an explanation, as values that can be told, drawn and checked.

use puzzle_board::{Kind, Shade, Square, SquareSet};

use super::apart::Apart;
use super::deduce::{Deduction, Finding};
use super::notes::{Notes, Way};
use crate::model::troop::MOST_TROOPS;

/// One deduction. It is made on the given pieces and those that earlier steps have placed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The argument.
    pub reason: Reason,
    /// What follows from it.
    pub conclusion: Conclusion,
    /// The earlier steps whose ruled-out squares it relies on. Each is a path of places from 0:
    /// `[2, 0]` is the first step within the third, which is a trial.
    pub uses: Vec<Vec<usize>>,
}

/// The argument of a [`Step`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// At most one of the pieces in hand can cover this square.
    OnlyOneReaches(Square),
    /// No bishop stands on this shade, and one is left.
    LastBishop(Shade),
    /// This kind has no more squares left than pieces.
    NoRoomToSpare(Kind),
    /// No piece can cover two of these squares, and there are as many pieces in hand. So each covers
    /// one, and with it the squares beside it here, which the other pieces then cannot reach.
    OneEach(Vec<(Square, Vec<Square>)>),
    /// No piece can cover two of these squares, and there is one piece fewer in hand.
    TooFarApart(Vec<Square>),
    /// One piece is in hand, and must cover all that is left.
    #[non_exhaustive]
    LastPiece {
        /// Its kind.
        kind: Kind,
        /// Enough of the uncovered squares to narrow it down as far as all of them do.
        squares: Vec<Square>,
        /// Where it would cover those, and yet block a line that is needed or break a rule.
        spoilers: Vec<Square>,
    },
    /// Supposing this kind on this square, these steps end in a contradiction.
    Trial(Kind, Square, Vec<Step>),
}

/// What follows from a [`Reason`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Conclusion {
    /// A piece of this kind stands here.
    Place(Kind, Square),
    /// The one piece of this kind in hand stands on one of these squares.
    Confine(Kind, Vec<Square>),
    /// No piece stands so.
    RuleOut(Vec<(Kind, Square)>),
    /// There is no solution.
    Contradiction,
}

impl Step {
    /// The squares to look at. They give away no piece's place.
    pub fn squares(&self) -> Vec<Square> {
        match &self.reason {
            Reason::OnlyOneReaches(square) | Reason::Trial(_, square, _) => vec![*square],
            Reason::OneEach(duties) => duties.iter().map(|(square, _)| *square).collect(),
            Reason::TooFarApart(squares) | Reason::LastPiece { squares, .. } => squares.clone(),
            Reason::LastBishop(_) | Reason::NoRoomToSpare(_) => Vec::new(),
        }
    }

    /// The piece that this step sets down.
    pub fn placed(&self) -> Option<(Kind, Square)> {
        match self.conclusion {
            Conclusion::Place(kind, square) => Some((kind, square)),
            _ => None,
        }
    }

    /// The steps within a trial. Other steps have none.
    pub fn inner(&self) -> &[Self] {
        match &self.reason {
            Reason::Trial(.., steps) => steps,
            _ => &[],
        }
    }
}

/// The path of a step, and for each kind the squares that it ruled out.
type Fact<const W: usize> = (Vec<usize>, [SquareSet<W>; MOST_TROOPS]);

/// The steps of a pruned proof. Nothing is ruled out in `bare`: that is left to the `facts`.
pub(super) fn steps<const W: usize>(
    mut bare: Notes<'_, W>,
    mut facts: Vec<Fact<W>>,
    proof: &[Deduction<W>],
    within: &[usize],
) -> Vec<Step> {
    let mut told = Vec::new();
    for (nth, deduction) in proof.iter().enumerate() {
        let path = [within, &[nth]].concat();
        let (used, finding) = match deduction {
            Deduction::Trial(way, _) => (Vec::new(), Finding::Strike(vec![*way])),
            direct => fewest_facts(&bare, &facts, direct),
        };
        let notes = knowing(&bare, &used);
        let reason = match deduction {
            &Deduction::OnlyOneReaches(square) => Reason::OnlyOneReaches(notes.square(square)),
            Deduction::LastBishop => Reason::LastBishop(notes.shades_wanted()[0]),
            &Deduction::NoRoomToSpare(kind) => Reason::NoRoomToSpare(notes.cast.kind(kind)),
            Deduction::OneEach(claimed) => {
                let uncovered = notes.uncovered();
                let duties = Apart::confirm(&notes.gains(uncovered), uncovered, claimed);
                let duties = duties.expect("the deduction holds").into_iter();
                let mut duties = Vec::from_iter(
                    duties.map(|duty| (notes.square(duty.square), notes.squares(duty.also))),
                );
                duties.sort();
                // One square too many is enough.
                duties.truncate(notes.in_hand.len() + 1);
                match duties.len() > notes.in_hand.len() {
                    true => Reason::TooFarApart(duties.into_iter().map(|duty| duty.0).collect()),
                    false => Reason::OneEach(duties),
                }
            }
            Deduction::LastPiece => last_piece(&notes),
            &Deduction::Trial(way, ref inner) => {
                let inner = steps(bare.after(way), facts.clone(), inner, &path);
                Reason::Trial(notes.cast.kind(way.0), notes.square(way.1), inner)
            }
        };
        let way = |&(kind, square): &Way| (notes.cast.kind(kind), notes.square(square));
        let conclusion = match &finding {
            &Finding::Place((kind, square)) => {
                Conclusion::Place(notes.cast.kind(kind), notes.square(square))
            }
            &Finding::Confine(kind, squares) => {
                Conclusion::Confine(notes.cast.kind(kind), notes.squares(squares))
            }
            Finding::Strike(ways) => Conclusion::RuleOut(ways.iter().map(way).collect()),
            Finding::Contradiction => Conclusion::Contradiction,
        };
        let uses = used.into_iter().map(|(path, _)| path).collect();
        told.push(Step {
            reason,
            conclusion,
            uses,
        });
        let mut after = notes.clone();
        after.apply(&finding);
        match finding {
            Finding::Place(way) => bare.place(way),
            _ => facts.push((path, std::array::from_fn(|k| notes.open[k] - after.open[k]))),
        }
    }
    told
}

fn knowing<'a, const W: usize>(bare: &Notes<'a, W>, facts: &[Fact<W>]) -> Notes<'a, W> {
    let mut notes = bare.clone();
    for (_, ruled_out) in facts {
        (notes.open.iter_mut().zip(ruled_out)).for_each(|(open, &out)| *open -= out);
    }
    notes
}

/// Facts with which a deduction adds as much to the notes as with all, and what it finds with them.
fn fewest_facts<const W: usize>(
    bare: &Notes<'_, W>,
    facts: &[Fact<W>],
    deduction: &Deduction<W>,
) -> (Vec<Fact<W>>, Finding<W>) {
    let find = |facts: &[Fact<W>]| knowing(bare, facts).find(deduction);
    let effect = |finding: &Finding<W>| {
        let mut notes = knowing(bare, facts);
        notes.apply(finding);
        (notes.open, notes.in_hand, notes.is_refuted)
    };
    let mut used = facts.to_vec();
    let mut finding = find(&used).expect("each deduction of a pruned proof holds");
    for nth in (0..used.len()).rev() {
        let fact = used.remove(nth);
        match find(&used).filter(|other| effect(other) == effect(&finding)) {
            Some(other) => finding = other,
            None => used.insert(nth, fact),
        }
    }
    (used, finding)
}

fn last_piece<const W: usize>(notes: &Notes<'_, W>) -> Reason {
    let uncovered = notes.uncovered();
    let gains = notes.gains(uncovered);
    let covering = |squares: SquareSet<W>| {
        let able = gains
            .iter()
            .filter(|&&(_, gain)| (squares - gain).is_empty());
        Vec::from_iter(able.map(|&(way, _)| way))
    };
    // Greedily, the square that narrows it down the most.
    let (able, mut squares) = (covering(uncovered), SquareSet::EMPTY);
    while covering(squares) != able {
        let more = uncovered.into_iter().map(|square| squares.with(square));
        squares = more
            .min_by_key(|&more| covering(more).len())
            .unwrap_or(uncovered);
    }
    let spoilers = able
        .into_iter()
        .filter(|&way| !notes.after(way).is_solution());
    Reason::LastPiece {
        kind: notes
            .cast
            .kind(notes.in_hand.kinds().next().expect("one piece is in hand")),
        squares: notes.squares(squares),
        spoilers: notes.squares(spoilers.map(|(_, square)| square).collect()),
    }
}

impl<const W: usize> Notes<'_, W> {
    fn square(&self, index: usize) -> Square {
        self.attacks.board.square(index)
    }

    fn squares(&self, set: SquareSet<W>) -> Vec<Square> {
        set.into_iter().map(|index| self.square(index)).collect()
    }
}
