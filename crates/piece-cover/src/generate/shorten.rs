//! A shorter proof than the grader's, from the same deductions.
//!
//! The grader takes whatever it sees first. This search is greedy for length instead: where trials
//! are needed it settles the square whose trials are shortest, and it ends a trial as soon as one
//! deduction can.

use std::collections::HashMap;
use std::ops::ControlFlow;

use puzzle_watch::Watch;

use super::apart::Apart;
use super::deduce::{Deduction, Finding, Log, Outcome, one_each};
use super::grade::few_ways;
use super::notes::{Notes, Way};
use super::proof::{self, Goal};
use crate::model::answer::Stopped;

type Proof<const W: usize> = Vec<Deduction<W>>;

/// The number of deductions, with those within trials.
pub(super) fn length<const W: usize>(proof: &[Deduction<W>]) -> usize {
    let each = |deduction: &Deduction<W>| match deduction {
        Deduction::Trial(_, inner) => 1 + length(inner),
        _ => 1,
    };
    proof.iter().map(each).sum()
}

/// A pruned proof that reaches `goal` with so many trials open at once, if this search finds one.
pub(super) fn short_proof<const W: usize>(
    start: &Notes<'_, W>,
    depth: usize,
    goal: Goal,
    watch: &Watch,
) -> Result<Option<Proof<W>>, Stopped> {
    let (mut notes, mut log) = (start.clone(), Log(Some(Vec::new())));
    let mut outcome = notes.deduce(&mut log);
    let mut inner = 0;
    while outcome == Outcome::Stuck && inner < depth {
        let trials = shortest_trials(&notes, inner, watch)?;
        inner = if trials.is_empty() { inner + 1 } else { 0 };
        for (way, refutation) in trials {
            notes.strike(way);
            log.add(|| Deduction::Trial(way, refutation));
        }
        outcome = notes.deduce(&mut log);
    }
    let log = log.0.unwrap_or_default();
    Ok(match (outcome, goal) {
        (Outcome::Solved, Goal::Solution) => Some(proof::prune(start, log, goal, watch)?),
        (Outcome::Contradiction, Goal::Contradiction) => {
            let log = cut_short(start.clone(), proof::prune(start, log, goal, watch)?);
            Some(proof::prune(start, log, goal, watch)?)
        }
        _ => None,
    })
}

/// The shortest refutations that leave some square one way at most, or else any that there are.
fn shortest_trials<const W: usize>(
    notes: &Notes<'_, W>,
    depth: usize,
    watch: &Watch,
) -> Result<Vec<(Way, Proof<W>)>, Stopped> {
    let mut known = HashMap::new();
    let mut refute = |way: Way| -> Result<Option<Proof<W>>, Stopped> {
        if watch.is_stopped() {
            return Err(Stopped::default());
        } else if let Some(refutation) = known.get(&way) {
            return Ok(Option::clone(refutation));
        }
        let refutation = short_proof(&notes.after(way), depth, Goal::Contradiction, watch)?;
        known.insert(way, refutation.clone());
        Ok(refutation)
    };
    let (mut best, mut shortest) = (Vec::new(), usize::MAX);
    'squares: for ways in few_ways(notes) {
        let (mut trials, mut total, mut standing) = (Vec::new(), 0, 0);
        for way in ways {
            match refute(way)? {
                Some(refutation) => {
                    total += 1 + length(&refutation);
                    trials.push((way, refutation));
                }
                None => standing += 1,
            }
            if total >= shortest || standing > 1 {
                continue 'squares;
            }
        }
        (best, shortest) = (trials, total);
    }
    for ways in few_ways(notes) {
        for way in if best.is_empty() { ways } else { break } {
            best.extend(refute(way)?.map(|refutation| (way, refutation)));
        }
    }
    Ok(best)
}

/// A refutation, ended at the first point where one deduction gives the contradiction.
fn cut_short<const W: usize>(mut notes: Notes<'_, W>, mut proof: Proof<W>) -> Proof<W> {
    for nth in 0..proof.len().saturating_sub(1) {
        let (uncovered, pieces) = (notes.uncovered(), notes.in_hand.len());
        if let Some(square) = uncovered
            .into_iter()
            .find(|&square| notes.count_ways_to(square) == 0)
        {
            proof.splice(nth.., [Deduction::OnlyOneReaches(square)]);
            break;
        }
        let (gains, mut end) = (notes.gains(uncovered), None);
        let _ = Apart::new(&gains, uncovered).extend(pieces, uncovered, &mut |duties| {
            let is_simplest = duties.len() > pieces;
            if is_simplest
                || end.is_none()
                    && one_each(&gains, &duties, pieces) == Some(Finding::Contradiction)
            {
                end = Some(Deduction::OneEach(duties));
            }
            match is_simplest {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        });
        if let Some(end) = end.filter(|end| notes.find(end) == Some(Finding::Contradiction)) {
            proof.splice(nth.., [end]);
            break;
        }
        if let Some(finding) = notes.find(&proof[nth]) {
            notes.apply(&finding);
        }
    }
    proof
}
