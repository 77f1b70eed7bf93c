//! How to count: by a sweep of the frontier, by the exact search, or size after size.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use puzzle_watch::Watch;

use super::estimates::{Estimates, has_peaceful_riders};
use super::searches::{self, Grain};
use crate::engines::frontier::{Halt, Limits};
use crate::engines::{Engine, Need};
use crate::model::answer::{Count, Stopped};
use crate::model::puzzle::Puzzle;
use crate::run::parts::{self, Division};

/// One part, for a count that does not list, and so cannot be cut.
const WHOLE: &str = "whole/1";
/// The general search for each size.
const SIZES: &str = "sizes/1";

/// The count by the quickest way. A stop tells what was counted so far.
pub(crate) fn count(puzzle: &Puzzle, watch: &Watch) -> Result<Count, Stopped> {
    let (mut estimates, mut stop) = (Estimates::new(puzzle), Stopped::default());
    if let Some(frontier) = estimates.quickest_sweep(watch) {
        let spent = AtomicU64::new(0);
        let swept = frontier.count(Limits::of(watch, &spent));
        let finding = swept.as_ref().map_or("unfinished", |_| "counted");
        watch.note(frontier.name(), spent.into_inner(), &finding);
        match swept {
            Ok(count) => return Ok(count),
            Err(Halt::Memory(bytes)) if !estimates.can_search(watch) && !watch.is_stopped() => {
                stop.needs_megabytes = Some((bytes / 1e6).ceil() as u64);
                return Err(stop);
            }
            Err(_) => {}
        }
    }
    let mut total = Count::default();
    for (size, sized) in puzzle.sizes().enumerate() {
        let shares_all = |_| puzzle.shared_symmetries(&sized).order() == sized.symmetries().order();
        let counted = match estimates.engine.take() {
            _ if watch.is_stopped() => Err(Stopped::default()),
            Some(engine) => Division::of(engine).count(watch),
            None if puzzle.any().is_some_and(shares_all) => count(&sized, watch),
            None => searches::for_size([puzzle, &sized], Need::Count, Grain::Threads, watch)
                .and_then(|engine| Division::of(engine).count(watch)),
        };
        match counted {
            Ok(count) => total += &count.of_size(size, puzzle),
            Err(stopped) if stopped.needs_megabytes.is_some() => return Err(stopped),
            Err(stopped) => {
                total += &stopped.counted.unwrap_or_default().of_size(size, puzzle);
                stop.counted = Some(Box::new(total));
                return Err(stop);
            }
        }
    }
    (puzzle.any()).inspect(|_| watch.note("sizes", 0, &"counted"));
    Ok(total)
}

/// The division of a count that is shared or saved: the one called `name` if it takes `puzzle`, or else
/// the best.
pub(crate) fn divide<'a>(
    puzzle: &'a Puzzle,
    name: Option<&str>,
    watch: &Watch,
) -> Option<Result<Division<'a>, Stopped>> {
    let has_one_size = puzzle.any().is_none() && !puzzle.is_by_size();
    // Two sides of leapers that grow together are swept size after size.
    let has_two_sizes = puzzle.any().is_some() && puzzle.has_two_sides();
    let sweeps_sizes = has_two_sizes && !has_peaceful_riders(puzzle);
    let is_swept = || sweeps_sizes || Estimates::new(puzzle).quickest_sweep(watch).is_some();
    let whole = Division {
        name: WHOLE.into(),
        parts: 1,
        method: None,
        count: Box::new(|_, watch| Ok((count(puzzle, watch)?, 0))),
    };
    let engine = match name.or_else(|| is_swept().then_some(WHOLE)) {
        _ if name.is_none() && watch.is_stopped() => Err(Stopped::default()),
        Some(WHOLE) => return Some(Ok(whole)),
        None if has_one_size => searches::choose(puzzle, Need::Count, Grain::Shards, watch),
        None | Some(SIZES) => return Some(Ok(by_sizes(puzzle))),
        Some(name) => has_one_size.then(|| searches::named(puzzle, name, watch))??,
    };
    Some(engine.map(Division::of))
}

/// Every size has the same number of parts here, so that its search need not be set up until one of
/// them is counted. As many searches are kept as fit in half of the memory.
fn by_sizes(puzzle: &Puzzle) -> Division<'_> {
    const PARTS_PER_SIZE: usize = 512;
    /// The most that a search's tables take for each square and type of piece.
    const BYTES: usize = 4_000;
    let numbers = Vec::from_iter(0..=puzzle.size().area());
    let numbers = numbers.partition_point(|&size| puzzle.of_size(size).is_some());
    let sizes = Vec::from_iter((0..numbers).map(|_| OnceLock::new()));
    let (parts, held) = (sizes.len() * PARTS_PER_SIZE, AtomicUsize::new(0));
    let count = Box::new(move |part: usize, watch: &Watch| {
        let (size, mut fresh) = (part / PARTS_PER_SIZE, None);
        let kept: &OnceLock<Box<dyn Engine>> = &sizes[size];
        if kept.get().is_none() {
            let sized = &puzzle.of_size(size).expect("it is one of the sizes");
            let mut options = Grain::Shards.options(Need::Count, watch);
            options.parts = 4 * PARTS_PER_SIZE;
            let group = puzzle.shared_symmetries(sized);
            fresh = Some(searches::general(sized, &group, options)?);
            let bytes = BYTES * sized.size().squares().count() * sized.distinct_pieces().len();
            let fits = |_: &mut _| held.fetch_add(bytes, Relaxed) < watch.memory() / 2;
            fresh.take_if(fits).map(|engine| kept.set(engine));
        }
        let engine = &**fresh.as_ref().or(kept.get()).expect("it is set up");
        let own = (part % PARTS_PER_SIZE..engine.parts()).step_by(PARTS_PER_SIZE);
        let (count, work) = parts::count(engine, own, watch)?;
        Ok((count.of_size(size, puzzle), work))
    });
    Division {
        name: SIZES.into(),
        parts,
        method: Some("sizes"),
        count,
    }
}
