//! The conflicts of a program as rows: sets of variables that all conflict hold one choice each.

use puzzle_watch::Watch;

use super::program::{Program, Row, bits};
use crate::base::graph;

/// Maximal cliques that hold every conflict between them, unless `watch` stops. Each grows by the
/// variable that leaves the most room.
pub(super) fn rows(program: &Program, watch: &Watch) -> Vec<Row> {
    let (conflicts, mut loose, mut rows) =
        (&program.conflicts, program.conflicts.clone(), Vec::new());
    let roomiest = |joining: &[usize]| {
        let all = bits(program.len(), joining.iter().copied());
        (joining.iter().copied()).max_by_key(|&at| all.intersection_count(&conflicts[at]))
    };
    for one in (0..program.len()).take_while(|_| !watch.is_stopped()) {
        while let Some(other) = loose[one].minimum() {
            let joining = conflicts[one].intersection(&conflicts[other]).collect();
            let clique =
                graph::grow_clique(vec![one, other], joining, |a, b| conflicts[a][b], roomiest);
            let members = bits(program.len(), clique.iter().copied());
            clique
                .iter()
                .for_each(|&at| loose[at].difference_with(&members));
            rows.push(Row::at_most(1, clique));
        }
    }
    rows
}
