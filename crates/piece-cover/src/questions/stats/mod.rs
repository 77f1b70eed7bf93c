//! The statistics of a puzzle.

pub(super) mod histogram;
mod last_pair;
mod last_piece;
mod tails;

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use puzzle_board::{Piece, Size, Square};
use puzzle_watch::Watch;

use crate::engines::Need;
use crate::model::answer::{Count, Stopped};
use crate::model::puzzle::Puzzle;
use crate::model::troop::Placed;
use crate::plan::searches::{Grain, choose};
use crate::run::parts;
use crate::tables::cpu::Simd;

/// Every placement by the targets it controls, and the shape of the solutions. Each placement is
/// looked at, so no figure outgrows 128 bits.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The solutions and their classes.
    pub count: Count,
    /// The placements that obey the rules, whatever they cover: the sum of the histogram.
    pub placements: u128,
    /// Those placements, by the number of targets that they control. Zeros are left out.
    pub histogram: BTreeMap<usize, u128>,
    /// The classes, by the number of solutions in them.
    pub class_sizes: BTreeMap<usize, u128>,
    /// For each piece to place and each free square, the solutions that place that piece there.
    pub heatmap: BTreeMap<Piece, BTreeMap<Square, u128>>,
}

/// What one thread has seen of the classes.
struct ClassTotals {
    /// By the size of the class.
    classes: Vec<u128>,
    /// By troop and square, the sizes of the classes whose one solution seen has that piece.
    standing: Vec<u128>,
}

fn slot(size: Size, (square, troop): Placed) -> usize {
    troop.index() * size.area() + size.index(square)
}

impl Puzzle {
    /// The statistics. They take a look at each of the [`placements`](Self::placements).
    pub fn stats(&self, watch: &Watch) -> Result<Stats, Stopped> {
        let mut stats = Stats {
            histogram: histogram::of(self, watch, Simd::detect())?,
            ..Stats::default()
        };
        stats.placements = stats.histogram.values().sum();

        let engine = choose(self, Need::Each, Grain::Threads, watch)?;
        let group = self.symmetries();
        let start = || ClassTotals {
            classes: vec![0; group.order() + 1],
            standing: vec![0; self.troops().len() * self.size().area()],
        };
        let add = |totals: &mut ClassTotals, placed: &[Placed], size: usize| {
            totals.classes[size] += 1;
            for &piece in placed {
                totals.standing[slot(self.size(), piece)] += size as u128;
            }
            ControlFlow::Continue(())
        };
        let threads = parts::fold(&*engine, "mapping the solutions", watch, start, add)?;

        for size in 1..=group.order() {
            let classes = threads.iter().map(|totals| totals.classes[size]).sum();
            if classes > 0 {
                stats.class_sizes.insert(size, classes);
                stats.count += &Count::new(size as u128 * classes, classes);
            }
        }
        // Averaging over the symmetries spreads each solution seen over its whole class.
        for (id, troop) in self.numbered_troops() {
            let heat = |square| {
                let images = group
                    .elements()
                    .iter()
                    .map(|map| slot(self.size(), map.placed((square, id))));
                let seen = images.flat_map(|at| threads.iter().map(move |t| t.standing[at]));
                (square, seen.sum::<u128>() / group.order() as u128)
            };
            (stats.heatmap).insert(troop.piece, self.free_squares().map(heat).collect());
        }
        Ok(stats)
    }
}
