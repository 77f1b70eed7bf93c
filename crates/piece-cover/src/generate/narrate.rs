//! A pruned proof as [`Step`]s, each with the fewest earlier steps that it relies on.

use puzzle_board::{Kind, Square, SquareSet};

use super::deduce::{Deduction, Finding};
use super::notes::{Notes, Way, Ways};
use super::step::{Conclusion, Reason, Share, Step};

/// The path of a step that placed no piece, and what it found.
type Fact<const W: usize> = (Vec<usize>, Finding<W>);

/// The steps of a proof. Nothing is ruled out in `bare`: that is left to the `facts`.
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
            Deduction::Trial(way, _) => (Vec::new(), Finding::Strike(Ways::from_iter([*way]))),
            direct => fewest_facts(&bare, &facts, direct),
        };
        let notes = knowing(&bare, &used);
        let reason = match *deduction {
            Deduction::OnlyOneReaches(square) => Reason::OnlyOneReaches(notes.square(square)),
            Deduction::LastBishop => Reason::LastBishop(notes.shades_wanted()[0]),
            Deduction::NoRoomToSpare(kind) => Reason::NoRoomToSpare(notes.cast.kind(kind)),
            Deduction::Shares(squares) => shares(&notes, squares),
            Deduction::Needs(square) => Reason::Needs(notes.square(square)),
            Deduction::LastPiece => last_piece(&notes),
            Deduction::Trial(way, ref inner) => {
                let (kind, square) = notes.way(way);
                Reason::Trial(
                    kind,
                    square,
                    steps(bare.after(way), facts.clone(), inner, &path),
                )
            }
        };
        // Were such a way open, the argument would find less or something else.
        let spoils = |&(kind, square): &Way| {
            let mut notes = notes.clone();
            notes.open.0[kind].insert(square);
            match (notes.find(deduction), finding) {
                (Some(Finding::Strike(now)), Finding::Strike(before)) => (before - now).len() > 0,
                (now, _) => now != Some(finding),
            }
        };
        let ruled_out = bare.open - notes.open;
        told.push(Step {
            conclusion: conclusion(&notes, deduction, &finding),
            exceptions: ruled_out
                .iter()
                .filter(spoils)
                .map(|it| notes.way(it))
                .collect(),
            uses: used.into_iter().map(|(path, _)| path).collect(),
            reason,
        });
        match finding {
            Finding::Place(way) => bare.place(way),
            _ => facts.push((path, finding)),
        }
    }
    told
}

fn knowing<'a, const W: usize>(bare: &Notes<'a, W>, facts: &[Fact<W>]) -> Notes<'a, W> {
    let mut notes = bare.clone();
    facts.iter().for_each(|(_, finding)| notes.apply(finding));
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

fn conclusion<const W: usize>(
    notes: &Notes<'_, W>,
    deduction: &Deduction<W>,
    finding: &Finding<W>,
) -> Conclusion {
    match (*finding, deduction) {
        (Finding::Place((kind, at)), _) => {
            Conclusion::Place(notes.cast.kind(kind), notes.square(at))
        }
        (Finding::Strike(ways), Deduction::OnlyOneReaches(_) | Deduction::LastBishop) => {
            let (kind, _) = ways.iter().next().expect("a strike is not empty");
            Conclusion::Confine(
                notes.cast.kind(kind),
                notes.squares((notes.open - ways).0[kind]),
            )
        }
        (Finding::Strike(ways), _) => {
            Conclusion::RuleOut(ways.iter().map(|it| notes.way(it)).collect())
        }
        (Finding::Contradiction, _) => Conclusion::Contradiction,
    }
}

fn shares<const W: usize>(notes: &Notes<'_, W>, squares: SquareSet<W>) -> Reason {
    let shares = notes
        .shares(&notes.gains(), squares)
        .expect("the deduction holds");
    let share = |kind| Share {
        kind: notes.cast.kind(kind),
        pieces: notes.in_hand.count(kind),
        most: shares.most[kind],
    };
    Reason::Shares(
        notes.squares(squares),
        notes.in_hand.kinds().map(share).collect(),
    )
}

fn last_piece<const W: usize>(notes: &Notes<'_, W>) -> Reason {
    let uncovered = notes.uncovered();
    let gains = notes.gains();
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

    fn way(&self, (kind, square): Way) -> (Kind, Square) {
        (self.cast.kind(kind), self.square(square))
    }

    fn squares(&self, set: SquareSet<W>) -> Vec<Square> {
        set.into_iter().map(|index| self.square(index)).collect()
    }
}
