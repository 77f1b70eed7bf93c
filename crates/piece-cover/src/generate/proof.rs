//! Proofs, and how a log is cut down to the deductions that its end needs.
//!
//! This is deletion-based minimisation: a deduction is left out if the rest, made again without it,
//! still reach the goal. Each is checked afresh on the notes that it meets, and skipped where it no
//! longer holds, so what remains is sound whatever was left out.

use puzzle_watch::Watch;

use super::deduce::{Deduction, Finding};
use super::notes::Notes;
use crate::model::answer::Stopped;

pub(super) type Proof<const W: usize> = Vec<Deduction<W>>;

/// The size of a proof, with all that lies within its trials.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Effort {
    pub(super) steps: usize,
    pub(super) trials: usize,
    /// The most trials that are open at once.
    pub(super) depth: usize,
}

pub(super) fn effort<const W: usize>(proof: &[Deduction<W>]) -> Effort {
    let mut all = Effort::default();
    for deduction in proof {
        all.steps += 1;
        if let Deduction::Trial(_, refutation) = deduction {
            let inner = effort(refutation);
            all.steps += inner.steps;
            all.trials += 1 + inner.trials;
            all.depth = all.depth.max(1 + inner.depth);
        }
    }
    all
}

/// A trial is as much trouble as so many other steps.
pub(super) const TRIAL: usize = 4;

/// The trouble of following a proof, by which two are compared.
pub(super) fn cost<const W: usize>(proof: &[Deduction<W>]) -> usize {
    let Effort { steps, trials, .. } = effort(proof);
    steps + (TRIAL - 1) * trials
}

/// Where a proof may end, beside a contradiction.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    Solution,
    NextPiece,
    /// Nowhere else.
    Contradiction,
}

impl<const W: usize> Notes<'_, W> {
    /// Applies a finding, and tells whether that is the end of a proof.
    fn advance(&mut self, finding: &Finding<W>, goal: Goal) -> bool {
        self.apply(finding);
        match (finding, goal) {
            (Finding::Place(_), Goal::NextPiece) | (Finding::Contradiction, _) => true,
            _ => goal == Goal::Solution && self.in_hand.is_empty(),
        }
    }
}

pub(super) fn reaches<'a, const W: usize>(
    mut notes: Notes<'_, W>,
    proof: impl IntoIterator<Item = &'a Deduction<W>>,
    goal: Goal,
) -> bool {
    (proof.into_iter()).any(|next| notes.find(next).is_some_and(|it| notes.advance(&it, goal)))
}

/// The deductions that add something on the way to the goal, each with the notes that it meets.
fn effective<'a, const W: usize>(
    mut notes: Notes<'a, W>,
    proof: impl IntoIterator<Item = Deduction<W>>,
    goal: Goal,
) -> Vec<(Notes<'a, W>, Deduction<W>)> {
    let mut kept = Vec::new();
    for deduction in proof {
        if let Some(finding) = notes.find(&deduction) {
            kept.push((notes.clone(), deduction));
            if notes.advance(&finding, goal) {
                break;
            }
        }
    }
    kept
}

/// A part of `proof`, which [`reaches`] the goal, from which nothing more can be left out.
pub(super) fn prune<const W: usize>(
    notes: &Notes<'_, W>,
    mut proof: Vec<Deduction<W>>,
    goal: Goal,
    watch: &Watch,
) -> Result<Vec<Deduction<W>>, Stopped> {
    // A shorter proof may make the same deductions in another order, and so need fewer again.
    loop {
        let length = proof.len();
        proof = prune_once(notes, proof, goal, watch)?;
        if proof.len() == length {
            return Ok(proof);
        }
    }
}

fn prune_once<const W: usize>(
    notes: &Notes<'_, W>,
    proof: Vec<Deduction<W>>,
    goal: Goal,
    watch: &Watch,
) -> Result<Vec<Deduction<W>>, Stopped> {
    // From the last to the first, so that only what is kept is made again.
    let mut later = Vec::new();
    for (before, mut deduction) in effective(notes.clone(), proof, goal).into_iter().rev() {
        let suffices = |first: Option<&Deduction<W>>| match watch.is_stopped() {
            true => Err(Stopped::default()),
            false => Ok(reaches(
                before.clone(),
                first.into_iter().chain(later.iter().rev()),
                goal,
            )),
        };
        if suffices(None)? {
            continue;
        }
        if let Deduction::Shares(squares) = &mut deduction {
            for square in *squares {
                if suffices(Some(&Deduction::Shares(squares.without(square))))? {
                    squares.remove(square);
                }
            }
        }
        later.push(deduction);
    }
    let kept = effective(notes.clone(), later.into_iter().rev(), goal);
    let prune_trial = |(before, deduction): (Notes<'_, W>, _)| match deduction {
        Deduction::Trial(way, inner) => {
            let inner = prune(&before.after(way), inner, Goal::Contradiction, watch)?;
            Ok(Deduction::Trial(way, inner))
        }
        direct => Ok(direct),
    };
    kept.into_iter().map(prune_trial).collect()
}
