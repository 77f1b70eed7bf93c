//! An optimum as a 0-1 program.
//!
//! There is a variable for each candidate, and then one for each *waiver*, which stands in for all that
//! a row lacks: that one of its conditions is not met, or that its target is missed.

use std::iter::repeat;

use super::program::{self, Program, bits};
use crate::model::goal::{Goal, Objective};
use crate::model::puzzle::Puzzle;
use crate::tables::rows::{Row, Rows};

/// The program for `rows`, those of `sized`: a puzzle with one of the pieces that `objective` adds. Its
/// cost is the number of such pieces, or less that for the most, or the number of misses.
pub(super) fn program(sized: &Puzzle, rows: &Rows, objective: &Objective) -> Program {
    let goal = objective.goal;
    let grows = |troop: usize| Some(sized.troops()[troop].piece.kind) == goal.kind();
    let each = if goal.maximises() { -1 } else { 1 };
    let troop_of = |candidate: usize| rows.candidates[candidate].1.index();
    let candidates = 0..rows.candidates.len();
    let cost = |at| each * i32::from(grows(troop_of(at)));
    let mut costs = Vec::from_iter(candidates.clone().map(cost));
    let troops = Vec::from_iter(sized.troops().iter().enumerate().map(|(nth, troop)| {
        let range = match grows(nth) {
            // Under quotas one piece more may spoil a solution, so a better number decides nothing.
            true if sized.has_quotas() && objective.is_decision() => {
                troop.count - 1 + objective.least..=troop.count - 1 + objective.least
            }
            true => troop.count - 1..=usize::MAX,
            false => troop.count..=troop.count,
        };
        Row::new(candidates.clone().filter(|&at| troop_of(at) == nth), range)
    }));

    // Pairs of sets, of which no two different variables are chosen together.
    let (mut linear, mut exclusive, mut misses) = (Vec::new(), Vec::new(), Vec::new());
    for (nth, row) in rows.rows.iter().chain(&troops).enumerate() {
        let (members, range, when) = (&row.members, &row.range, &row.when);
        let (least, mut most) = (*range.start(), members.len().min(*range.end()));
        let may_fail = nth < rows.targets.len() && (goal == Goal::Best || rows.misses.is_some());
        match (&when[..], *range.end(), may_fail) {
            ([when], 0, false) if when.iter().all(|one| !members.contains(one)) => {
                exclusive.push((when.clone(), members));
                continue;
            }
            // A condition on one candidate is its own waiver.
            ([when], _, false)
                if nth >= rows.targets.len() && when.len() == 1 && !members.contains(&when[0]) =>
            {
                for (sign, bound, gap) in [(1, least, least), (-1, most, members.len() - most)] {
                    let terms = members.iter().map(|&member| (member, sign));
                    let terms = terms.chain([(when[0], -(gap as i32))]).collect();
                    linear.push(program::Row {
                        terms,
                        least: sign * bound as i32 - gap as i32,
                    });
                }
                continue;
            }
            ([], 1, false) if nth < rows.rows.len() => {
                exclusive.push((members.clone(), members));
                most = members.len();
            }
            _ => {}
        }
        let first = costs.len();
        for set in when {
            exclusive.push((vec![costs.len()], set));
            costs.push(0);
        }
        if may_fail {
            misses.push(costs.len());
            costs.push((goal == Goal::Best).into());
        }
        for (sign, bound, gap) in [(1, least, least), (-1, most, members.len() - most)] {
            let end = costs.len() - usize::from(may_fail && sign < 0);
            let waivers = (first..end).map(|waiver| (waiver, gap as i32));
            let terms = members.iter().map(|&member| (member, sign));
            let (terms, least) = (terms.chain(waivers).collect(), sign * bound as i32);
            linear.push(program::Row { terms, least });
        }
    }
    let most_misses = rows.misses.as_ref().map(|range| *range.end());
    linear.extend(most_misses.map(|most| program::Row::at_most(most, misses)));
    linear.retain(program::Row::can_fail);

    let mut conflicts = vec![bits(costs.len(), []); costs.len()];
    for (ones, others) in exclusive {
        for (&one, &other) in (ones.iter()).flat_map(|one| repeat(one).zip(others)) {
            conflicts[one].set(other, one != other);
            conflicts[other].set(one, one != other);
        }
    }
    Program {
        costs,
        rows: linear,
        conflicts,
    }
}
