//! Makes a program smaller, and splits it into components that share nothing. One best solution survives.
//!
//! - A clause that holds all the variables of another is dropped.
//! - A variable is *dominated*, and left out, if another does all that it does, costs no more and has
//!   no conflict that it lacks. A solution with the first stays one with the second in its place.
//! - A variable that only helps is chosen, and one that only harms is left out.

use super::program::{Bits, Fixings, Program, bits};
use crate::base::graph;

/// A program, and the number that each of its variables had at first.
pub(super) type Component = (Program, Vec<usize>);

/// The variables that are chosen, and the components of the rest. `None` if there is no solution.
pub(super) fn presolve(mut program: Program) -> Option<(Vec<usize>, Vec<Component>)> {
    let (mut names, mut chosen) = (Vec::from_iter(0..program.len()), Vec::new());
    loop {
        drop_wider_clauses(&mut program);
        let mut fixings = Fixings::none(program.len());
        fixings.propagate(&program)?;
        if fixings.free.count_ones(..) == program.len() {
            fix_the_dominated(&program, &mut fixings);
        }
        if fixings.free.count_ones(..) == program.len() {
            break;
        }
        fixings.propagate(&program)?;
        chosen.extend(fixings.chosen.ones().map(|variable| names[variable]));
        let kept = Vec::from_iter(fixings.free.ones());
        program = program.restricted(&kept, &fixings.chosen);
        names = kept.iter().map(|&variable| names[variable]).collect();
    }
    let none = bits(program.len(), []);
    let component = |kept: Vec<usize>| {
        let names = kept.iter().map(|&variable| names[variable]).collect();
        (program.restricted(&kept, &none), names)
    };
    let rows = program
        .rows
        .iter()
        .map(|row| Vec::from_iter(row.variables()));
    let conflicts = (0..)
        .zip(&program.conflicts)
        .map(|(one, others)| others.ones().chain([one]).collect());
    let components = graph::components(program.len(), rows.chain(conflicts));
    Some((chosen, components.into_iter().map(component).collect()))
}

fn drop_wider_clauses(program: &mut Program) {
    let variables = program.len();
    program.rows.sort_by_key(|row| row.terms.len());
    let mut kept: Vec<Bits> = Vec::new();
    program.rows.retain(|row| {
        if !row.is_clause() {
            return true;
        }
        let clause = bits(variables, row.variables());
        let is_needed = !kept.iter().any(|narrower| narrower.is_subset(&clause));
        kept.extend(is_needed.then_some(clause));
        is_needed
    });
}

fn fix_the_dominated(program: &Program, fixings: &mut Fixings) {
    // For each variable its clauses, and its terms in other rows.
    let mut clauses = vec![bits(program.rows.len(), []); program.len()];
    let mut terms = vec![Vec::new(); program.len()];
    for (nth, row) in program.rows.iter().enumerate() {
        let is_clause = row.is_clause();
        for &(variable, factor) in &row.terms {
            match is_clause {
                true => clauses[variable].insert(nth),
                false => terms[variable].push((nth, factor)),
            }
        }
    }
    for (one, &cost) in program.costs.iter().enumerate() {
        let can_go = cost >= 0 && terms[one].iter().all(|&(_, factor)| factor < 0);
        let can_come = cost <= 0 && terms[one].iter().all(|&(_, factor)| factor > 0);
        let mut allowed = program.conflicts[one].clone();
        allowed.insert(one);
        let dominates = |other: usize| {
            // A solution with both must do without the first.
            (can_go || allowed.contains(other))
                && other != one
                && program.costs[other] <= cost
                && clauses[one].is_subset(&clauses[other])
                && program.conflicts[other].is_subset(&allowed)
                && terms[one] == terms[other]
        };
        if can_come && program.conflicts[one].is_disjoint(&fixings.free) {
            fixings.fix(one, true, program);
        } else if can_go && clauses[one].is_clear() || fixings.free.ones().any(dominates) {
            fixings.fix(one, false, program);
        }
    }
}
