//! An optimum as a 0-1 program.
//!
//! There is a variable for each candidate, then one for each line of a given rider that may stay clear,
//! and one for each target that may be missed.

use super::Aim;
use super::bits::Bits;
use super::program::{Program, Row};
use crate::model::puzzle::Puzzle;
use crate::tables::constraints::Constraints;

/// The program for `constraints`, those of `sized`: a puzzle with one of the pieces that `aim` adds.
/// Its cost is the number of such pieces, or less that for the most, or the number of misses.
pub(super) fn program(sized: &Puzzle, constraints: &Constraints, aim: Aim) -> Program {
    let Constraints {
        candidates,
        targets,
        ..
    } = constraints;
    let grows = |troop: usize| Some(sized.troops()[troop].unit.kind) == aim.kind();
    let each = if matches!(aim, Aim::Most(_)) { -1 } else { 1 };
    let mut costs = Vec::from_iter(
        (candidates.iter()).map(|candidate| each * i32::from(grows(candidate.placed.1.index()))),
    );
    let mut new_variable = |cost| {
        costs.push(cost);
        costs.len() - 1
    };
    let standing_on = |square| {
        let first = candidates.partition_point(|candidate| candidate.placed.0 < square);
        (first..candidates.len()).take_while(move |&nth| candidates[nth].placed.0 == square)
    };

    let (mut clauses, mut pairs) = (vec![Vec::new(); targets.len()], Vec::new());
    for (nth, candidate) in candidates.iter().enumerate() {
        for square in &candidate.controls {
            clauses[targets.partition_point(|target| target.square < *square)].push(nth);
        }
        let others = standing_on(candidate.placed.0).filter(|&other| other != nth);
        pairs.extend(
            others
                .chain(candidate.attacks.iter().copied())
                .map(|other| (nth, other)),
        );
    }
    let mut misses = Vec::new();
    for (target, clause) in targets.iter().zip(&mut clauses) {
        for between in &target.rays {
            let is_clear = new_variable(0);
            let blockers = between.iter().flat_map(|&square| standing_on(square));
            pairs.extend(blockers.map(|blocker| (is_clear, blocker)));
            clause.push(is_clear);
        }
        if aim == Aim::Covered || !constraints.is_strict() {
            misses.push(new_variable((aim == Aim::Covered).into()));
            clause.extend(misses.last());
        }
    }

    let mut rows = Vec::from_iter(clauses.into_iter().map(|clause| Row::at_least(1, clause)));
    if aim != Aim::Covered {
        rows.push(Row::at_most(*constraints.misses.end(), misses));
    }
    let numbers = 0..candidates.len();
    for &shade in &constraints.shades {
        let bishops = numbers
            .clone()
            .filter(|&nth| candidates[nth].shade == Some(shade));
        rows.push(Row::at_least(1, bishops));
    }
    for (nth, troop) in sized.troops().iter().enumerate() {
        let own = numbers
            .clone()
            .filter(|&at| candidates[at].placed.1.index() == nth);
        rows.push(Row::at_least(
            troop.count - usize::from(grows(nth)),
            own.clone(),
        ));
        rows.extend((!grows(nth)).then(|| Row::at_most(troop.count, own)));
    }
    rows.retain(Row::can_fail);

    let mut conflicts = vec![Bits::of(costs.len(), []); costs.len()];
    for (one, other) in pairs {
        conflicts[one].insert(other);
        conflicts[other].insert(one);
    }
    Program {
        costs,
        rows,
        conflicts,
    }
}
