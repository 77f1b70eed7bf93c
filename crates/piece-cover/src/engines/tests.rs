//! The two readers of rows against the slow enumerator, with further rows of every shape.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicU64;

use proptest::prelude::*;

use super::frontier::{Frontier, Limits};
use super::linear::Linear;
use crate::base::Work;
use crate::model::goal::{Goal, Objective};
use crate::model::puzzle::Puzzle;
use crate::model::symmetry::Permutation;
use crate::model::troop::Placed;
use crate::slow::{self, WATCH};
use crate::tables::rows::{Row, Rows};

/// A row: its members and its conditions as bits for the pieces, its least number and its span.
type Quota = (u32, Vec<u32>, usize, usize);

fn quotas() -> impl Strategy<Value = Vec<Quota>> {
    let set = prop_oneof![any::<u32>(), (0..32u32).prop_map(|bit| 1 << bit)];
    let when = prop::collection::vec(set, 0..3);
    prop::collection::vec((any::<u32>(), when, 0..3usize, 0..3usize), 0..3)
}

/// The rows of `quotas` among some `pieces` of `posed`, with their images under `maps`.
fn rows_among(
    pieces: &[Placed],
    posed: &Puzzle,
    quotas: &[Quota],
    maps: &[Permutation],
) -> Vec<Row> {
    let row = |map: &Permutation, (members, when, least, span): &Quota| {
        let bit = |nth: usize| {
            let (at, troop) = map.placed(pieces[nth]);
            (5 * at.rank() + at.file() + posed.troops()[troop.index()].piece.letter() as usize) % 32
        };
        let set =
            |bits: &u32| Vec::from_iter((0..pieces.len()).filter(|&nth| bits >> bit(nth) & 1 == 1));
        Row {
            when: when.iter().map(set).collect(),
            ..Row::new(set(members), *least..=least + span)
        }
    };
    Vec::from_iter((maps.iter()).flat_map(|map| quotas.iter().map(move |quota| row(map, quota))))
}

fn rows(posed: &Puzzle, quotas: &[Quota], maps: &[Permutation]) -> Option<Rows> {
    let mut rows = Rows::new(posed, &WATCH)?;
    (rows.rows).extend(rows_among(&rows.candidates, posed, quotas, maps));
    Some(rows)
}

fn solutions(posed: &Puzzle, quotas: &[Quota], maps: &[Permutation]) -> BTreeSet<Vec<Placed>> {
    let holds =
        |row: &Row| row.when.iter().any(Vec::is_empty) || row.range.contains(&row.members.len());
    let mut solutions = slow::solutions(posed);
    solutions.retain(|placed| rows_among(placed, posed, quotas, maps).iter().all(holds));
    solutions
}

proptest! {
    #![proptest_config(slow::seeded(2000))]

    #[test]
    fn the_frontier_counts_under_any_rows(puzzle in slow::any_puzzles(), quotas in quotas()) {
        let (group, spent) = (puzzle.symmetries(), AtomicU64::new(0));
        let plan = Frontier::of(&puzzle, false, |sized| rows(sized, &quotas, group.elements()), &WATCH);
        if let Some(plan) = plan.filter(|plan| plan.work() < Work::MAX) {
            let expected = slow::count(&puzzle, &solutions(&puzzle, &quotas, group.elements()));
            prop_assert_eq!(plan.count(Limits::of(&WATCH, &spent)), Ok(expected));
        }
    }

    #[test]
    fn branch_and_bound_finds_the_optimum_under_any_rows(objective in slow::objectives(), quotas in quotas()) {
        let (objective, group) = (Objective::new(&objective.puzzle, objective.goal), objective.puzzle.symmetries());
        let (maps, typical) = (&group.elements()[..1], objective.typical());
        if objective.goal != Goal::Worst && typical.uses_only(Linear::SUPPORTS) && typical.free_squares().count() <= 9
            && let Some(mut linear) = Linear::new(&objective, |sized| rows(sized, &quotas, maps), None, &WATCH)
        {
            linear.advance(Work::MAX, |_| false, &WATCH);
            let expected = slow::optimum(&objective, |posed| !solutions(posed, &quotas, maps).is_empty());
            prop_assert_eq!(linear.bound(), expected);
        }
    }
}
