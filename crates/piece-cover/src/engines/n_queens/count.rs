//! Counts the completions of a rim, rank by rank, many partial solutions at a time.
//!
//! A search that follows one partial solution loses its time to branches that the processor cannot
//! foresee. Here those that have reached the same rank wait in one [`Level`]. A step takes a batch
//! of them, gives each its next queen, and keeps or drops the outcome without a branch. An outcome
//! is dropped only if one of the next two ranks has no free square left.

use std::ops::ControlFlow;

use super::level::{BATCH, Level, Rank, step};
use super::rim::Rim;
use crate::engines::Collector;
use crate::tables::cpu::Simd;

/// The open ranks of `rim`, from the bottom.
fn open_ranks(rim: Rim) -> Vec<Rank> {
    let held = rim.held().expect("a rim is peaceful");
    let mut below = 0;
    let rank = |rank| Rank {
        rise: (rank - std::mem::replace(&mut below, rank)) as u32,
        free: held.free(rim.n(), rank),
    };
    held.open_ranks(rim.n()).map(rank).collect()
}

/// The number of solutions with this rim.
pub(super) fn completions(
    rim: Rim,
    simd: Option<Simd>,
    collector: &Collector<'_>,
) -> ControlFlow<(), u64> {
    // All images have as many. The quickest to count has the least choice on its early ranks.
    let choice = |ranks: &Vec<Rank>| {
        let early = &ranks[..ranks.len() * 2 / 3];
        early
            .iter()
            .map(|rank| u128::from(rank.free.count_ones()))
            .product::<u128>()
    };
    let mut ranks = rim
        .images()
        .map(open_ranks)
        .min_by_key(choice)
        .expect("a rim has images");
    let last = ranks.len() - 1;
    // Looking ahead from the last rank sees that rank again.
    ranks.push(Rank {
        rise: 0,
        ..ranks[last]
    });

    let mut levels = vec![Level::EMPTY; last + 1];
    levels[0].push([0, 0, 0, ranks[0].free], ranks[0].free != 0);
    // The levels below `lowest` are empty for good. Only `lowest` steps with less than a batch.
    let (mut lowest, mut depth, mut found) = (0, 0, 0);
    while lowest < last {
        let waiting = levels[depth].len;
        if depth == last {
            // One file is left for the last rank, so each of these is one solution.
            found += std::mem::take(&mut levels[last].len) as u64;
            depth -= 1;
        } else if waiting >= BATCH || (depth == lowest && waiting > 0) {
            collector.poll()?;
            let [parents, children] = levels[depth..].first_chunk_mut().expect("a level follows");
            let (next, after) = (ranks[depth + 1], ranks[depth + 2]);
            match simd {
                #[cfg(target_arch = "x86_64")]
                Some(simd) => super::avx2::step(simd, parents, children, next, after),
                #[cfg(target_arch = "aarch64")]
                Some(simd) => super::neon::step(simd, parents, children, next, after),
                _ => step(parents, children, next, after),
            }
            depth += usize::from(children.len >= BATCH);
        } else if depth == lowest {
            lowest += 1;
            depth += 1;
        } else {
            depth -= 1;
        }
    }
    ControlFlow::Continue(found + levels[last].len as u64)
}
