//! The portfolio for an optimum.
//!
//! The exact search asks for solutions of one value after another, and would finish alone. Local search
//! improves the best position, so that the last value is seldom searched and a stop has a position to
//! show. Branch and bound tightens the bound, and it or a sweep may settle all values at once.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use puzzle_board::Kind;
use puzzle_watch::Watch;

use super::gap::{Gap, Save};
use super::portfolio::{self, Knowledge, Method, Turn, Worked};
use super::progress::OptimumProgress;
use super::regions::Regions;
use super::turns::{self, is_large};
use crate::engines::linear::Linear;
use crate::engines::{construction, first_fit, local_search};
use crate::model::feature::Feature;
use crate::model::goal::{Goal, Objective};
use crate::run::tally::ResumeError;
use crate::tables::rows::Rows;

const FIRST: Range<u32> = 0..1;
pub(super) const ALWAYS: Range<u32> = 0..u32::MAX;
/// Most questions are answered in the first round, which should then have set up little.
const LATER: Range<u32> = 1..u32::MAX;

/// After a stop, the local search may look at its watch so many times, with leapers and with riders: some
/// hundredths of a second.
const LAST_POLLS: [u64; 2] = [400, 50];

/// Works on from `progress`, until it is finished or the watch has stopped.
pub(crate) fn seek<'a>(
    (objective, progress): (&'a Objective, OptimumProgress),
    save: Option<Save<'a>>,
    watch: &Watch,
) -> Result<OptimumProgress, ResumeError> {
    let (mut methods, was_stopped) = (methods(objective), watch.is_stopped());
    let resumed = progress.refutation.as_ref().map(|own| own.searched.turns);
    // Runs that are each stopped soon must still advance the search, so that resumes first.
    methods.rotate_right(usize::from(resumed.is_some()));
    let (mut gap, rounds) = (Gap::new(objective, progress), resumed.unwrap_or(0));
    gap.save = save;
    let known = (&objective.typical(), &mut gap);
    portfolio::run(known, methods, portfolio::rounds(rounds), watch);
    if !was_stopped
        && !gap.is_settled()
        && !objective.is_decision()
        && objective.puzzle.size().is_compact()
    {
        // A stop has a cover to show, if a greedy one will do.
        let (polls, round, length) = (AtomicU64::new(0), 0, 1);
        let most = LAST_POLLS[usize::from(objective.goal.adds_riders())];
        let soon = Watch::new().until(move || polls.fetch_add(1, Relaxed) > most);
        let spare = gap.progress.bound.map_or(0, |least| least / 2 + 2);
        turns::find_a_cover(&mut gap, spare, Turn { round, length }, &soon);
    }
    gap.fault.map_or(Ok(gap.progress), Err)
}

/// The methods for `objective`, in the order of their turns. The search is last.
fn methods<'a>(objective: &Objective) -> Vec<Method<Gap<'a>>> {
    let Objective { puzzle, goal, .. } = objective;
    let (size, is_large) = (puzzle.size(), is_large(objective));
    // On a bare square board, queens and the fewest rooks and knights have better bounds of their own.
    let is_bare = size.is_compact() && puzzle.is_flat() && puzzle.is_bare() && !puzzle.has_quotas();
    let is_plain = is_bare && size.ranks() == size.files();
    let kinds = puzzle.distinct_pieces().into_iter().map(|piece| piece.kind);
    let has_queens = (kinds.chain(goal.kind())).any(|of| of == Kind::Queen);
    let fewest = [Kind::Rook, Kind::Knight].map(Goal::Fewest);
    let has_linear =
        (is_large || puzzle.has_quotas()) && !(is_plain && (has_queens || fewest.contains(goal)));

    let local = |rounds| Some(Method(local_search::SUPPORTS, rounds, turns::local));
    let linear = |rounds| has_linear.then_some(Method(Linear::SUPPORTS, rounds, turns::linear));
    let sweep = |rounds| Some(Method(Rows::SUPPORTS, rounds, turns::sweep));
    let gains = Some(Method(turns::GAINS_SUPPORT, FIRST, turns::gains));
    let regions = Some(Method(Regions::SUPPORTS, FIRST, regions));
    let rides = goal.adds_riders();
    let plan = match goal {
        _ if puzzle.has_quotas() && objective.is_decision() => {
            vec![local(LATER), linear(LATER), sweep(LATER)]
        }
        Goal::Fewest(_) | Goal::Most(_) if puzzle.has_quotas() => {
            vec![sweep(FIRST), linear(ALWAYS), local(LATER), sweep(LATER)]
        }
        Goal::Best if puzzle.has_quotas() => vec![local(ALWAYS), linear(LATER)],
        _ if objective.is_decision() => vec![local(LATER), linear(LATER)],
        Goal::Best if is_large => vec![gains, local(ALWAYS), linear(LATER)],
        Goal::Best | Goal::Worst => vec![local(LATER)],
        // Their own search grows with the queens alone, and a sweep with all the lines that cross it.
        Goal::Fewest(Kind::Queen) if is_bare && puzzle.army().is_empty() => {
            vec![linear(ALWAYS), local(LATER)]
        }
        // Local search is slow to shrink a cover by riders. They are not solved by regions, for the sake
        // of the bounds that their lines give on a whole board.
        Goal::Fewest(_) if rides => vec![linear(ALWAYS), sweep(LATER), local(LATER)],
        _ if rides || !is_large => vec![linear(ALWAYS), local(LATER), sweep(LATER)],
        _ => vec![
            sweep(FIRST),
            regions,
            linear(ALWAYS),
            local(LATER),
            sweep(LATER),
        ],
    };
    let search = Method(Feature::ALL, ALWAYS, turns::search);
    // On a compact board the search is as quick as these.
    let direct = [
        Method(construction::SUPPORTS, FIRST, turns::construction),
        Method(first_fit::SUPPORTS, FIRST, turns::first_fit),
    ];
    let direct = direct.into_iter().filter(|_| !size.is_compact());
    direct
        .chain(plan.into_iter().flatten())
        .chain([search])
        .collect()
}

/// If the puzzle falls into regions, this solves each by a portfolio of its own, in one turn.
pub(super) fn regions(gap: &mut Gap<'_>, _: Turn, watch: &Watch) -> Worked {
    let Some(regions) = Regions::new(gap.objective, watch) else {
        gap.progress.regions.retain(|_| watch.is_stopped());
        return None;
    };
    let solved = regions.take_up(&gap.progress.regions).and_then(|stored| {
        (gap.progress.regions, gap.progress.refutation) = (stored.clone(), None);
        for (nth, region) in regions.originals.iter().zip(stored).enumerate() {
            let is_saved = gap.save.is_some();
            let mut add = |region: &OptimumProgress| regions.add_up(gap, nth, region);
            let region = seek(region, is_saved.then_some(&mut add), watch)?;
            add(&region);
            if gap.is_settled() {
                break;
            }
        }
        Ok(())
    });
    gap.fault = solved.err();
    Some(("regions", 0))
}
