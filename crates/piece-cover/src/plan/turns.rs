//! What each method does with a turn in the search for an optimum.

use std::sync::atomic::AtomicU64;

use puzzle_board::{Kind, Size, SquareMask};
use puzzle_watch::Watch;

use super::gap::Gap;
use super::portfolio::{FIRST_TURN, Knowledge, Turn, Worked};
use super::progress::{Refutation, Searched};
use super::searches::{self, Grain};
use crate::base::{MILLION, Work};
use crate::engines::frontier::{Frontier, Halt, Limits};
use crate::engines::linear::Linear;
use crate::engines::local_search::{self, Chance};
use crate::engines::settled::Settled;
use crate::engines::{Need, construction, first_fit};
use crate::model::feature::Feature::{self, *};
use crate::model::goal::{Goal, Objective};
use crate::run::first::{Finding, FirstSolution};
use crate::run::ledger::Ledger;
use crate::run::tally::ResumeError;
use crate::tables::cpu::Simd;
use crate::tables::network::Network;
use crate::tables::rows::Rows;

/// With no rival that can prove a bound, the search's turns are so many times as long.
const UNRIVALLED: Work = 16;
/// Beside such a rival they are at least so many times as long, since the search has every thread.
const LEAST_SHARE: Work = 8;
/// With fewer steps, the local search hardly leaves its first positions. A turn of 1 makes just one.
const LEAST_STEPS: Work = 400;
/// A sweep's trial takes so small a part of its turn, since it is begun again in the next.
const TRIAL_SHARE: Work = 8;
/// A longer trial tells no more.
const LONGEST_TRIAL: Work = 100 * MILLION;
/// A sweep that is expected to end may take several turns, since no other method can promise to: more
/// in each round, from the first of these numbers to the second.
const SWEEP_TURNS: (Work, Work) = (3, 64);

/// On a chessboard or less, the search is done before the other methods are set up.
pub(super) fn is_large(objective: &Objective) -> bool {
    objective.puzzle.size().area() > Size::CHESS.area()
}

/// The value to ask for. Where the values are monotone that is a binary search, and elsewhere none can
/// be skipped. It is the next after the best where local search seldom leaves any to gain: for the most
/// squares of a large board, and for two sides of queens, whose near values all take as long to refute.
fn next_value(gap: &Gap<'_>) -> Option<usize> {
    let (objective, progress) = (gap.objective, &gap.progress);
    let bound = progress.bound.filter(|_| !gap.is_settled())?;
    let is_last = |best| match objective.goal {
        Goal::Most(Kind::Queen) => objective.puzzle.has_two_sides() && bound < 2 * best,
        goal => goal == Goal::Best && is_large(objective),
    };
    Some(match (&progress.refutation, progress.best_value()) {
        (Some(in_hand), _) => in_hand.value,
        _ if !objective.is_monotone() => bound,
        (_, None) => objective.ends().1,
        (_, Some(best)) if is_last(best) => best + 1,
        (_, Some(best)) if best < bound => (best + bound).div_ceil(2),
        (_, Some(best)) => (best + bound) / 2,
    })
}

/// It alone is sure to finish and is saved, so its share of the work doubles in each round. A part that
/// outlasts a plain turn ends its turn early, since such a search is long.
pub(super) fn search(gap: &mut Gap<'_>, Turn { round, length }: Turn, watch: &Watch) -> Worked {
    let share = match gap.linear {
        Some(_) => LEAST_SHARE.max(1 << round),
        None => UNRIVALLED << round,
    };
    let (total, mut spent, mut name) = (length.saturating_mul(share), 0, None);
    while spent < total
        && !watch.is_stopped()
        && let Some(next) = next_value(gap)
    {
        let in_hand = gap.search.take().filter(|own| gap.progress.is_open(own.0));
        let (value, mut search) = in_hand.or_else(|| Some((next, set_up(gap, next, watch)?)))?;
        let keep = |ledger: &Ledger| keep(gap, value, ledger, round);
        let (finding, work) = search.advance([length, total - spent], watch, keep);
        (spent, name) = (spent + work, Some(search.engine.method()));
        match finding {
            Finding::Solution(it) => gap.offer(Some(gap.objective.pose(value).position(&it))),
            Finding::Refuted if gap.objective.goal.maximises() => gap.tighten(value.checked_sub(1)),
            Finding::Refuted => gap.tighten(Some(value + 1)),
            Finding::Paused => {
                let ended = round + u32::from(!watch.is_stopped());
                self::keep(gap, value, &search.ledger, ended);
                gap.search = Some((value, search));
                break;
            }
        }
    }
    name.zip(Some(spent))
}

/// The search for `value`: the stored one if there is such. `None` after a stop or a fault.
fn set_up(gap: &mut Gap<'_>, value: usize, watch: &Watch) -> Option<FirstSolution> {
    let puzzle = gap.objective.pose(value);
    let Some(stored) = (gap.progress.refutation.as_ref()).map(|own| &own.searched.ledger) else {
        let grain = gap.save.as_ref().map_or(Grain::Threads, |_| Grain::Shards);
        let engine = searches::choose(&puzzle, Need::One, grain, watch);
        return engine.ok().map(FirstSolution::new);
    };
    let engine = searches::named(&puzzle, stored.name()?, watch);
    let search = engine.transpose().ok()?.map(FirstSolution::new);
    gap.fault = match search.filter(|search| search.ledger.division == stored.division) {
        None => Some(ResumeError::OtherDivision(stored.division.clone())),
        Some(search) if search.ledger.parts != stored.parts => Some(ResumeError::Damaged),
        Some(mut search) => {
            search.ledger.clone_from(stored);
            return Some(search);
        }
    };
    None
}

fn keep(gap: &mut Gap<'_>, value: usize, ledger: &Ledger, turns: u32) {
    if gap.save.is_some() {
        let ledger = ledger.clone();
        let searched = Searched { ledger, turns };
        gap.progress.refutation = Some(Refutation { value, searched });
        gap.advanced();
    }
}

pub(super) const GAINS_SUPPORT: &[Feature] = &[
    Walls, Given, Marks, Wrapped, TwoSides, Peace, Guard, Xray, Shades, Misses, MustMiss, Blocking,
    Unsteady, Wide,
];

/// No army controls more than its pieces would, each on a best square and with nothing in its way.
pub(super) fn gains(gap: &mut Gap<'_>, _: Turn, watch: &Watch) -> Worked {
    let (puzzle, given) = (&gap.objective.puzzle, gap.objective.puzzle.given());
    (gap.objective.goal == Goal::Best).then_some(())?;
    let open = SquareMask::from_iter(puzzle.check(given).uncovered);
    let mut bound = puzzle.area() - open.len();
    for troop in puzzle.troops() {
        let gain = |from| {
            let own = (!puzzle.rules().guarded).then_some(from);
            let reach = given.lines(troop.piece, from).flatten().chain(own);
            SquareMask::from_iter(reach.filter(|&at| open.contains(at))).len()
        };
        let squares = puzzle.free_squares().take_while(|_| !watch.is_stopped());
        bound += troop.count * squares.map(gain).max()?;
    }
    (!watch.is_stopped()).then(|| gap.tighten(Some(bound)))?;
    Some(("settled", 0))
}

/// Writes down as many queens as the shorter side has squares, or as were asked for.
pub(super) fn construction(gap: &mut Gap<'_>, _: Turn, _: &Watch) -> Worked {
    let (objective, size) = (gap.objective, gap.objective.puzzle.size());
    let side = size.ranks().min(size.files());
    (matches!(objective.goal, Goal::Most(_)) && objective.least <= side).then_some(())?;
    gap.offer(Some(construction::solve(
        &objective.pose(side.min(objective.greatest)),
    )?));
    Some(("construction", 0))
}

pub(super) fn first_fit(gap: &mut Gap<'_>, _: Turn, watch: &Watch) -> Worked {
    let Objective {
        puzzle,
        goal: Goal::Most(kind),
        greatest,
        ..
    } = gap.objective
    else {
        return None;
    };
    let (squares, bound) = first_fit::solve(puzzle, *kind, watch)?;
    let pieces = squares
        .into_iter()
        .take(*greatest)
        .map(|square| (square, kind.white()));
    gap.offer(puzzle.given().clone().with_pieces(pieces).ok());
    gap.tighten(Some(bound));
    Some(("first-fit", 0))
}

/// It gets a turn for each value that it tries to reach, so it goes on for as long as it succeeds.
pub(super) fn local(gap: &mut Gap<'_>, turn: Turn, watch: &Watch) -> Worked {
    (Network::bytes(&gap.objective.pose(gap.progress.bound?)) <= watch.memory()).then_some(())?;
    if gap.objective.puzzle.has_quotas() && gap.objective.goal.kind().is_some() {
        return Some(("local-search", local_under_quotas(gap, turn, watch)));
    }
    let mut spent = find_a_cover(gap, 0, turn, watch);
    while !watch.is_stopped()
        && let Some(next) = next_value(gap)
    {
        let value = match (gap.objective.goal, gap.progress.best_value()) {
            (Goal::Fewest(_), None) => break,
            (Goal::Fewest(_), Some(best)) => best - 1,
            (Goal::Most(_), Some(best)) if gap.objective.is_monotone() => best + 1,
            (Goal::Best | Goal::Worst, _) => gap.progress.bound?,
            _ => next,
        };
        spent += try_for(gap, value, turn, watch);
        if !gap.progress.reaches(value) {
            break;
        }
    }
    Some(("local-search", spent))
}

/// Under quotas the sizes that have solutions need not be neighbours, nor reach to either end. So this
/// tries sizes ever further from the bound until one is reached, and then the next better ones.
fn local_under_quotas(gap: &mut Gap<'_>, turn: Turn, watch: &Watch) -> Work {
    let (objective, mut spent) = (gap.objective, 0);
    let is_likely =
        |&size: &usize| !watch.is_stopped() && Settled::new(&objective.pose(size)).is_none();
    let open = (objective.least..=objective.greatest).filter(|&size| gap.progress.is_open(size));
    let mut sizes = Vec::from_iter(open.filter(is_likely));
    objective.goal.maximises().then(|| sizes.reverse());
    let mut next = 0;
    while gap.progress.best().is_none() && next < sizes.len() && !watch.is_stopped() {
        spent += try_for(gap, sizes[next], turn, watch);
        next = (2 * next + 1).min((next + sizes.len()).div_ceil(2));
    }
    // A size may fail for its parity alone, so one failure is forgiven.
    let mut failures = 0;
    for &size in sizes.iter().rev() {
        if gap.progress.best().is_some()
            && gap.progress.is_open(size)
            && failures < 2
            && !watch.is_stopped()
        {
            spent += try_for(gap, size, turn, watch);
            failures = if gap.progress.reaches(size) {
                0
            } else {
                failures + 1
            };
        }
    }
    spent
}

/// Looks for a first cover by the fewest pieces, with so many and then more and more to `spare`.
pub(super) fn find_a_cover(gap: &mut Gap<'_>, mut spare: usize, turn: Turn, watch: &Watch) -> Work {
    let mut spent = 0;
    while let (Goal::Fewest(_), None) = (gap.objective.goal, gap.progress.best())
        && let Some(least) = gap.progress.bound
        && least + spare <= gap.objective.greatest
        && !watch.is_stopped()
    {
        spent += try_for(gap, least + spare, turn, watch);
        spare = 2 * spare + 1;
    }
    spent
}

/// Squares are gained one by one, so of those the position that comes nearest to `value` is kept too.
fn try_for(gap: &mut Gap<'_>, value: usize, turn: Turn, watch: &Watch) -> Work {
    let (puzzle, seed) = (gap.objective.pose(value), turn.round.into());
    let step = local_search::step(&puzzle);
    let mut steps = (turn.length / step).max(LEAST_STEPS).min(turn.length);
    let best = match local_search::search(&puzzle, Chance::Evolve, seed, steps, &watch.muted()) {
        Ok(find) => {
            steps = find.tries;
            Some(find.position)
        }
        Err(_) if gap.objective.goal.kind().is_some() => None,
        Err(stopped) => stopped.best.map(|best| *best),
    };
    gap.offer(best);
    steps * step
}

pub(super) fn linear(gap: &mut Gap<'_>, turn: Turn, watch: &Watch) -> Worked {
    let (objective, rows_of) = (gap.objective, |sized: &_| Rows::new(sized, watch));
    let share = match objective.goal {
        // Enough for the root of most programs, which is all that most need.
        _ if turn.round == 0 => 10,
        // It can only refute, and most puzzles that are posed have a solution.
        _ if objective.is_decision() => 1,
        // The searches have weak bounds on the most squares.
        Goal::Best => 8,
        _ => 2,
    };
    let mut linear = match gap.linear.take() {
        Some(linear) => linear.solution().is_none().then_some(linear)?,
        None => Linear::new(objective, rows_of, Simd::detect(), watch)?,
    };
    let is_enough = |bound| gap.progress.reaches(bound) || objective.is_ruled_out_by(bound);
    let work = linear.advance(share * turn.length, is_enough, watch);
    gap.offer(linear.solution());
    gap.tighten(linear.bound());
    gap.linear = Some(linear);
    Some(("linear", work))
}

pub(super) fn sweep(gap: &mut Gap<'_>, Turn { length, .. }: Turn, watch: &Watch) -> Worked {
    let Objective { puzzle, goal, .. } = gap.objective;
    // A sweep's work grows only with the length of a strip, and that of the others far faster.
    let longer = puzzle.size().ranks().max(puzzle.size().files());
    let length = length.saturating_mul(longer.div_ceil(Size::COMPACT) as Work);
    if gap.frontier.is_none() {
        let open = puzzle.clone().with_any(goal.kind()?).ok()?;
        gap.frontier = (open.of_size(1)).and_then(|_| Frontier::new(&open, false, watch));
    }
    let (frontier, spent) = (gap.frontier.as_ref()?, AtomicU64::new(0));
    let turns = (length / FIRST_TURN).clamp(SWEEP_TURNS.0, SWEEP_TURNS.1);
    let limits = Limits {
        memory: watch.memory() - gap.linear.as_ref().map_or(0, |linear| linear.bytes),
        trial: (length / TRIAL_SHARE).min(LONGEST_TRIAL),
        total: turns * length,
        ..Limits::of(watch, &spent)
    };
    match frontier.optimum(*goal, limits) {
        Ok(best) => {
            let bound = best.as_ref().map(|best| gap.objective.value(best));
            gap.offer(best);
            gap.tighten(bound);
        }
        Err(Halt::Declined) => return None,
        Err(_) => {}
    }
    Some(("frontier", spent.into_inner()))
}
