//! The search for a short argument.
//!
//! It takes the first direct deduction that it sees. Where none is left, it takes the fewest and shortest
//! trials that lead to the next piece. The argument is then [`shortened`].

use std::collections::HashMap;
use std::ops::ControlFlow::{Break, Continue};

use puzzle_watch::Watch;

use super::deduce::{Deduction, Finding, Found};
use super::notes::{Notes, Way, Ways};
use super::proof::{self, Goal, Proof, TRIAL};
use crate::model::answer::Stopped;

/// A person tries the ways to cover a square only where there are at most so many.
const FEW_WAYS: usize = 10;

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

/// Which direct deduction to make next.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Choice {
    /// The first of those that are quickest to find.
    Cheap,
    /// The first of all.
    First,
    /// The one that leads furthest.
    Best,
}

/// The trials that an argument may use.
#[derive(Clone, Copy)]
pub(super) struct Trials {
    /// How many may be open at once.
    pub(super) depth: usize,
    /// The search gives up once it has needed more than so many.
    pub(super) most: usize,
}

impl Trials {
    /// Any number, with so many open at once.
    pub(super) fn nested(depth: usize) -> Self {
        Self {
            depth,
            most: usize::MAX,
        }
    }
}

impl<const W: usize> Notes<'_, W> {
    /// Makes direct deductions, and adds them to `log`, until none is left.
    pub(super) fn deduce(&mut self, choice: Choice, log: &mut Proof<W>) -> Outcome {
        while !self.in_hand.is_empty() {
            let next = match choice {
                Choice::Best => self.best_deduction(),
                _ => self.first_deduction(choice == Choice::First),
            };
            let Some((deduction, finding)) = next else {
                return Outcome::Stuck;
            };
            log.push(deduction);
            self.apply(&finding);
            if self.is_refuted {
                return Outcome::Contradiction;
            }
        }
        match self.is_solution() {
            true => Outcome::Solved,
            false => Outcome::Contradiction,
        }
    }

    fn first_deduction(&self, is_thorough: bool) -> Option<Found<W>> {
        let mut found = self.plain_deductions().next();
        if found.is_some() || self.in_hand.len() == 1 {
            return found;
        }
        let _ = self.hunt_shares(is_thorough, |it| {
            found = Some(it);
            Break(())
        });
        found.or_else(|| is_thorough.then(|| self.agreements().next())?)
    }

    fn best_deduction(&self) -> Option<Found<W>> {
        let mut all = Vec::from_iter(self.plain_deductions());
        if self.in_hand.len() > 1 && !all.iter().any(|it| it.1 == Finding::Contradiction) {
            let _ = self.hunt_shares(true, |it| {
                all.push(it);
                Continue(())
            });
            all.extend(self.agreements());
        }
        // The first of the least: an end, then a piece, then what gives one of those at once.
        let rank = |finding: &Finding<W>| match finding {
            Finding::Contradiction => 0,
            Finding::Place(_) => 1,
            _ => 2,
        };
        let distance = |(_, finding): &Found<W>| {
            let mut notes = self.clone();
            notes.apply(finding);
            let next =
                (rank(finding) == 2).then(|| notes.plain_deductions().map(|it| rank(&it.1)).min());
            (rank(finding), next.flatten().unwrap_or(2), notes.open.len())
        };
        all.into_iter().min_by_key(distance)
    }

    /// The ways to cover each uncovered square that has few, the fewest first.
    fn few_ways(&self) -> Vec<Ways<W>> {
        let ways = self.uncovered().into_iter().map(|it| self.ways_to(it));
        let mut ways = Vec::from_iter(ways.filter(|ways| ways.len() <= FEW_WAYS));
        ways.sort_by_key(Ways::len);
        ways
    }
}

/// How far an argument from `start` gets, and all its deductions. A trial that happens to succeed is a
/// guess, and proves nothing.
pub(super) fn argue<const W: usize>(
    start: &Notes<'_, W>,
    mut trials: Trials,
    watch: &Watch,
) -> Result<(Outcome, Proof<W>), Stopped> {
    let (mut notes, mut log, mut depth) = (start.clone(), Vec::new(), 0);
    let mut outcome = notes.deduce(Choice::First, &mut log);
    while outcome == Outcome::Stuck && depth < trials.depth {
        let next = fewest_trials(&notes, depth, watch)?;
        let Some(most) = trials.most.checked_sub(next.len()) else {
            break;
        };
        (trials.most, depth) = (most, if next.is_empty() { depth + 1 } else { 0 });
        for (way, refutation) in next {
            notes.strike(way);
            log.push(Deduction::Trial(way, refutation));
        }
        if depth == 0 {
            outcome = notes.deduce(Choice::First, &mut log);
        }
    }
    Ok((outcome, log))
}

/// Ways, each with the proof that it fails.
type Refuted<const W: usize> = Vec<(Way, Proof<W>)>;

/// Supposes ways on some notes, each once.
struct Refuter<'a, const W: usize> {
    notes: &'a Notes<'a, W>,
    /// The trials that may be open within one.
    depth: usize,
    watch: &'a Watch,
    known: HashMap<Way, Option<Proof<W>>>,
}

impl<const W: usize> Refuter<'_, W> {
    /// Those of `ways` that fail, unless more than `standing` do not.
    fn failing(&mut self, ways: Ways<W>, mut standing: usize) -> Result<Option<Vec<Way>>, Stopped> {
        let mut failing = Vec::new();
        for way in ways.iter() {
            if self.watch.is_stopped() {
                return Err(Stopped::default());
            } else if !self.known.contains_key(&way) {
                let (outcome, log) = argue(
                    &self.notes.after(way),
                    Trials::nested(self.depth),
                    self.watch,
                )?;
                self.known
                    .insert(way, (outcome == Outcome::Contradiction).then_some(log));
            }
            match (&self.known[&way], standing) {
                (Some(_), _) => failing.push(way),
                (None, 0) => return Ok(None),
                (None, _) => standing -= 1,
            }
        }
        Ok(Some(failing))
    }

    /// Ways that fail with their pruned refutations, the shortest first.
    fn refuted(&self, ways: &[Way]) -> Result<Refuted<W>, Stopped> {
        let pruned = |&way: &Way| {
            let log = self.known[&way].clone().expect("the way fails");
            proof::prune(&self.notes.after(way), log, Goal::Contradiction, self.watch)
                .map(|it| (way, it))
        };
        let mut refuted = ways.iter().map(pruned).collect::<Result<Refuted<W>, _>>()?;
        refuted.sort_by_cached_key(|(_, proof)| proof::cost(proof));
        Ok(refuted)
    }

    /// Whether direct deductions get as far as a piece without these ways.
    fn leads_on(&self, ways: &[Way]) -> bool {
        let mut notes = self.notes.clone();
        ways.iter().for_each(|&way| notes.strike(way));
        while let Some((_, finding)) = notes.first_deduction(true) {
            if let Finding::Place(_) | Finding::Contradiction = finding {
                return true;
            }
            notes.apply(&finding);
        }
        false
    }
}

/// The trials to make next, with others to `depth` within them: the fewest that leave some square one
/// way at most, or a single one that leads to a piece, or else any that fail.
fn fewest_trials<const W: usize>(
    notes: &Notes<'_, W>,
    depth: usize,
    watch: &Watch,
) -> Result<Refuted<W>, Stopped> {
    let mut refuter = Refuter {
        notes,
        depth,
        watch,
        known: HashMap::new(),
    };
    let cost = |refuted: &Refuted<W>| -> usize {
        refuted
            .iter()
            .map(|(_, proof)| TRIAL + proof::cost(proof))
            .sum()
    };
    let (squares, mut best) = (notes.few_ways(), None);
    for &ways in &squares {
        if best
            .as_ref()
            .is_some_and(|best| (ways.len() - 1) * (TRIAL + 1) >= cost(best))
        {
            break;
        }
        let Some(failing) = refuter.failing(ways, 1)? else {
            continue;
        };
        // If all fail, the last needs no trial: it is the only way, and then the contradiction comes.
        let mut refuted = refuter.refuted(&failing)?;
        refuted.truncate(ways.len() - 1);
        best = best.into_iter().chain([refuted]).min_by_key(cost);
    }
    if let Some(best) = best.take_if(|best| best.len() == 1 || depth > 0) {
        return Ok(best);
    }
    let all = squares
        .iter()
        .fold(Ways::default(), |all, ways| all | *ways);
    let mut failing = refuter.failing(all, usize::MAX)?.unwrap_or_default();
    if !refuter.leads_on(&failing) {
        return refuter.refuted(&failing);
    }
    let alone = Vec::from_iter(
        failing
            .iter()
            .copied()
            .filter(|&way| refuter.leads_on(&[way])),
    );
    if let Some(one) = refuter.refuted(&alone)?.into_iter().next() {
        return Ok(vec![one]);
    }
    // Deletion-based minimisation, which begins with the longest.
    failing.sort_by_cached_key(|way| refuter.known[way].as_ref().map(Vec::len));
    for nth in (0..failing.len()).rev() {
        let way = failing.remove(nth);
        if !refuter.leads_on(&failing) {
            failing.insert(nth, way);
        }
    }
    Ok(best
        .into_iter()
        .chain([refuter.refuted(&failing)?])
        .min_by_key(cost)
        .unwrap_or_default())
}

/// The shorter of `proof`, which reaches `goal`, and the same trials between the direct deductions that
/// lead furthest. Both are pruned, and each trial is shortened in turn.
pub(super) fn shortened<const W: usize>(
    start: &Notes<'_, W>,
    proof: Proof<W>,
    goal: Goal,
    watch: &Watch,
) -> Result<Proof<W>, Stopped> {
    let mut proof = proof::prune(start, proof, goal, watch)?;
    let (mut notes, mut greedy) = (start.clone(), Vec::new());
    let mut trials = proof.iter().filter(|it| matches!(it, Deduction::Trial(..)));
    while notes.deduce(Choice::Best, &mut greedy) == Outcome::Stuck
        && let Some(trial) = trials.next()
    {
        notes.find(trial).inspect(|finding| notes.apply(finding));
        greedy.push(trial.clone());
    }
    if proof::reaches(start.clone(), &greedy, goal) {
        let greedy = proof::prune(start, greedy, goal, watch)?;
        proof = std::cmp::min_by_key(proof, greedy, |it| proof::cost(it));
    }
    // A shorter refutation is sought only from what the proof has ruled out anyway.
    let mut notes = start.clone();
    for deduction in &mut proof {
        let finding = notes
            .find(deduction)
            .expect("each deduction of a pruned proof holds");
        if let Deduction::Trial(way, refutation) = deduction {
            *refutation = shortened(
                &notes.after(*way),
                refutation.clone(),
                Goal::Contradiction,
                watch,
            )?;
        }
        notes.apply(&finding);
    }
    proof::prune(start, proof, goal, watch)
}
