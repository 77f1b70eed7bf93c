//! Chooses the exact search for a puzzle, or finds it again by the name of its division.

use puzzle_board::Size;
use puzzle_watch::Watch;

use crate::engines::backtrack::{self, COVERING, PACKING, SMALL_SIDE_FIRST};
use crate::engines::completion::Completion;
use crate::engines::counters::Counters;
use crate::engines::line_split::LineSplit;
use crate::engines::n_queens::NQueens;
use crate::engines::queen_cover::QueenCover;
use crate::engines::set_cover::SetCover;
use crate::engines::settled::Settled;
use crate::engines::{Engine, Need, Options};
use crate::model::answer::Stopped;
use crate::model::feature::Feature;
use crate::model::puzzle::Puzzle;
use crate::model::symmetry::Group;
use crate::tables::cpu::Simd;
use crate::tables::network::Network;

/// Among whom the work is divided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grain {
    /// The threads of one run. Dividing must cost little beside quick work.
    Threads,
    /// Shards, or runs that resume from a checkpoint.
    Shards,
}

impl Grain {
    /// Stored divisions depend on the number of parts for shards.
    pub(crate) fn options(self, need: Need, watch: &Watch) -> Options<'_> {
        let parts = match (self, need) {
            (Self::Threads, Need::One) => 256,
            (Self::Threads, _) => 2048,
            (Self::Shards, _) => 32_768,
        };
        Options {
            name: None,
            parts,
            simd: Simd::detect(),
            watch,
        }
    }
}

/// An engine, unless the watch has stopped its dividing.
pub(crate) type Chosen = Result<Box<dyn Engine>, Stopped>;

/// What an engine is chosen for, unless it is asked for by name. It may then decline because a later one
/// is faster, and picks among its own divisions.
type Purpose = Option<(Need, Grain)>;
type Started = Option<Box<dyn Engine>>;
type Start = fn(&Puzzle, Purpose, Options<'_>) -> Started;

/// How each engine is set up, the features that it supports, and the names of its divisions, of which
/// none is ever dropped. The first that takes a puzzle is chosen.
#[rustfmt::skip]
const SEARCHES: [(Start, &[Feature], &[&str]); 8] = [
    (settled,      Feature::ALL,         &[Settled::NAME]),
    (n_queens,     NQueens::SUPPORTS,    &[NQueens::NAME]),
    (completion,   Completion::SUPPORTS, &[Completion::NAME]),
    (queen_cover,  QueenCover::SUPPORTS, &[QueenCover::NAME, QueenCover::SLICED]),
    (line_split,   LineSplit::SUPPORTS,  &[LineSplit::NAME, LineSplit::EXCHANGED]),
    (set_cover,    SetCover::SUPPORTS,   &[SetCover::BY_PATHS, SetCover::BY_INTERVALS]),
    (backtracking, backtrack::SUPPORTS,  &[COVERING, PACKING, SMALL_SIDE_FIRST]),
    (counters,     Feature::ALL,         &[Counters::NAME]),
];

fn settled(puzzle: &Puzzle, _: Purpose, _: Options<'_>) -> Started {
    Some(Box::new(Settled::new(puzzle)?))
}

fn n_queens(puzzle: &Puzzle, purpose: Purpose, options: Options<'_>) -> Started {
    (!matches!(purpose, Some((Need::One, _)))).then_some(())?;
    Some(Box::new(NQueens::new(puzzle, options.simd)?))
}

fn completion(puzzle: &Puzzle, purpose: Purpose, options: Options<'_>) -> Started {
    // Backtracking does as well on the boards that it takes, and breaks symmetries sooner.
    (purpose.is_none() || !puzzle.size().is_compact()).then_some(())?;
    Some(Box::new(Completion::new(puzzle, options)?))
}

fn queen_cover(puzzle: &Puzzle, purpose: Purpose, mut options: Options<'_>) -> Started {
    let is_shared = matches!(purpose, Some((Need::Count | Need::Each, Grain::Shards)));
    if is_shared && puzzle.rules().guarded {
        options.name = Some(QueenCover::SLICED);
    }
    let engine = QueenCover::new(puzzle, options)?;
    (purpose.is_none_or(|(need, _)| engine.is_faster(need))).then(|| Box::new(engine) as _)
}

fn line_split(puzzle: &Puzzle, purpose: Purpose, mut options: Options<'_>) -> Started {
    if purpose.is_some() && matches!(puzzle.troops(), [one, other] if other.count < one.count) {
        options.name = Some(LineSplit::EXCHANGED);
    }
    let engine = LineSplit::new(puzzle, options)?;
    (purpose.is_none() || engine.is_faster()).then(|| Box::new(engine) as _)
}

fn set_cover(puzzle: &Puzzle, purpose: Purpose, options: Options<'_>) -> Started {
    // Up to a chessboard the general search refutes as fast, and counts five to ten times faster.
    let is_large = puzzle.area() > Size::CHESS.squares().count();
    let is_faster = || is_large && SetCover::accepts(puzzle) && !backtrack::is_about_room(puzzle);
    (purpose.is_none() || is_faster()).then_some(())?;
    Some(Box::new(SetCover::new(puzzle, options)?))
}

fn backtracking(puzzle: &Puzzle, purpose: Purpose, mut options: Options<'_>) -> Started {
    // Of sides that are nearer in size than one to two, the stronger pieces are better placed first.
    let (white, all) = (puzzle.army().len(), puzzle.pieces());
    if purpose.is_some() && (1..=all / 3).contains(&white.min(all - white)) {
        options.name = Some(SMALL_SIDE_FIRST);
    }
    backtrack::engine(puzzle, &puzzle.symmetries(), options)
}

fn counters(puzzle: &Puzzle, _: Purpose, options: Options<'_>) -> Started {
    Some(Box::new(Counters::new(
        puzzle,
        &puzzle.symmetries(),
        options,
    )?))
}

/// Why the search that takes any puzzle has declined: for a stop, or for memory.
pub(crate) fn unfit(puzzle: &Puzzle, watch: &Watch) -> Stopped {
    let bytes = Some(Network::bytes(puzzle).max(watch.memory())).filter(|_| !watch.is_stopped());
    let needs_megabytes = bytes.map(|bytes| bytes.div_ceil(1_000_000) as u64);
    Stopped {
        needs_megabytes,
        ..Stopped::default()
    }
}

fn unless_stopped(engine: Box<dyn Engine>, watch: &Watch) -> Chosen {
    let engine = (!watch.is_stopped()).then_some(engine);
    engine.ok_or_else(Stopped::default)
}

/// The fastest engine for `puzzle`.
pub(crate) fn choose(puzzle: &Puzzle, need: Need, grain: Grain, watch: &Watch) -> Chosen {
    let (purpose, options) = (Some((need, grain)), grain.options(need, watch));
    let mut supporting = SEARCHES.iter().filter(|row| puzzle.uses_only(row.1));
    let engine = supporting.find_map(|(start, ..)| start(puzzle, purpose, options));
    unless_stopped(engine.ok_or_else(|| unfit(puzzle, watch))?, watch)
}

/// The same for `sized`, one of the sizes of `all`, with classes as that has them.
pub(crate) fn for_size(
    [all, sized]: [&Puzzle; 2],
    need: Need,
    grain: Grain,
    watch: &Watch,
) -> Chosen {
    let shared = all.any().map(|_| all.shared_symmetries(sized));
    match shared.filter(|shared| shared.order() < sized.symmetries().order()) {
        Some(shared) => general(sized, &shared, grain.options(need, watch)),
        None => choose(sized, need, grain, watch),
    }
}

/// Whether any engine has a division called `name`.
pub(crate) fn knows(name: &str) -> bool {
    SEARCHES.iter().any(|row| row.2.contains(&name))
}

/// The engine whose division is called `name`, divided for shards, if it takes `puzzle`.
pub(crate) fn named(puzzle: &Puzzle, name: &str, watch: &Watch) -> Option<Chosen> {
    let (start, supports, _) = SEARCHES.iter().find(|row| row.2.contains(&name))?;
    let is_open = name == Settled::NAME || Settled::trivially(puzzle).is_none();
    let mut options = Grain::Shards.options(Need::Count, watch);
    options.name = Some(name);
    (is_open && puzzle.uses_only(supports)).then_some(())?;
    match start(puzzle, None, options) {
        Some(engine) => Some(unless_stopped(engine, watch)),
        None => (name == Counters::NAME).then(|| Err(unfit(puzzle, watch))),
    }
}

/// The search that takes any puzzle, with classes under `group`, a group of the puzzle's own.
pub(crate) fn general(puzzle: &Puzzle, group: &Group, options: Options<'_>) -> Chosen {
    let engine: Box<dyn Engine> = match Settled::trivially(puzzle) {
        Some(settled) => Box::new(settled),
        None if !puzzle.uses_only(backtrack::SUPPORTS) => {
            let counters = puzzle
                .uses_only(Feature::ALL)
                .then(|| Counters::new(puzzle, group, options));
            Box::new(
                counters
                    .flatten()
                    .ok_or_else(|| unfit(puzzle, options.watch))?,
            )
        }
        None => backtrack::engine(puzzle, group, options).expect("packing takes any puzzle"),
    };
    unless_stopped(engine, options.watch)
}
