//! The conflicts of a program as rows: sets of variables that all conflict hold one choice each.

use super::bits::Bits;
use super::program::{Program, Row};

/// Maximal cliques that hold every conflict between them, found greedily.
pub(super) fn rows(program: &Program) -> Vec<Row> {
    let (mut loose, mut rows) = (program.conflicts.clone(), Vec::new());
    for one in 0..program.len() {
        while let Some(other) = loose[one].first() {
            let clique = clique(&program.conflicts, one, other);
            let members = Bits::of(program.len(), clique.iter().copied());
            clique.iter().for_each(|&at| loose[at].subtract(&members));
            rows.push(Row::at_most(1, clique));
        }
    }
    rows
}

/// Grows a conflict into a clique, each time by the variable that leaves the most room.
fn clique(conflicts: &[Bits], one: usize, other: usize) -> Vec<usize> {
    let (mut clique, mut joining) = (vec![one, other], conflicts[one].clone());
    joining.intersect(&conflicts[other]);
    while let Some(next) = (joining.iter()).max_by_key(|&at| joining.shared_with(&conflicts[at])) {
        clique.push(next);
        joining.intersect(&conflicts[next]);
    }
    clique
}
