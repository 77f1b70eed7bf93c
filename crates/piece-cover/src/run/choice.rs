//! Chooses an engine for a puzzle, or finds it again by its name.
//! A count may do [without any](super::unlisted).

use puzzle_board::{Kind, Size};

use crate::engines::backtrack::{self, Branching};
use crate::engines::line_split::LineSplit;
use crate::engines::linear::{Aim, Linear};
use crate::engines::n_queens::NQueens;
use crate::engines::queen_cover::QueenCover;
use crate::engines::set_cover::{Cutting, SetCover};
use crate::engines::settled::Settled;
use crate::engines::{Engine, Need};
use crate::model::puzzle::Puzzle;
use crate::model::symmetry::Group;
use crate::tables::cpu::Avx2;

/// Among whom the work is divided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grain {
    /// The threads of one run. Dividing must cost little beside quick work.
    Threads,
    /// Shards, or runs that resume from a checkpoint.
    Shards,
}

impl Grain {
    /// About how many parts are wanted. Stored divisions depend on the figure for shards.
    pub(crate) fn parts(self, need: Need) -> usize {
        match (self, need) {
            (Self::Threads, Need::One) => 256,
            (Self::Threads, _) => 2048,
            (Self::Shards, _) => 32_768,
        }
    }
}

/// The fastest engine for `puzzle`.
pub(crate) fn choose(puzzle: &Puzzle, need: Need, grain: Grain) -> Box<dyn Engine> {
    if let Some(settled) = Settled::new(puzzle) {
        return Box::new(settled);
    }
    let (parts, avx2) = (grain.parts(need), Avx2::detect());
    if need != Need::One
        && let Some(n_queens) = NQueens::new(puzzle, avx2)
    {
        return Box::new(n_queens);
    }
    if let Some(queens) = QueenCover::new(puzzle, parts, avx2)
        && queens.is_faster(need)
    {
        let is_shared = grain == Grain::Shards && need != Need::One;
        return Box::new(if is_shared { queens.sliced() } else { queens });
    }
    if let Some(line_split) = LineSplit::new(puzzle, avx2)
        && line_split.is_faster()
    {
        return Box::new(line_split);
    }
    // Up to a chessboard the general search refutes as fast, and counts five to ten times faster.
    if SetCover::accepts(puzzle)
        && puzzle.area() > Size::CHESS.squares().count()
        && !backtrack::is_about_room(puzzle)
        && let Some(set_cover) = SetCover::new(puzzle, Cutting::Either, parts, avx2)
    {
        return Box::new(set_cover);
    }
    backtracking(puzzle, &puzzle.symmetries(), parts, avx2)
}

/// Branch and bound for an optimum, to take turns with the engines. It would only slow them on a
/// chessboard or less, and on a bare square board with queens or for the fewest rooks or knights.
pub(crate) fn choose_linear(puzzle: &Puzzle, aim: Aim) -> Option<Linear> {
    let size = puzzle.size();
    let types = puzzle.units().into_iter().map(|unit| unit.kind);
    let has_better_engine = types.chain(aim.kind()).any(|of| of == Kind::Queen)
        || [Kind::Rook, Kind::Knight].map(Aim::Fewest).contains(&aim);
    let is_plain = size.ranks() == size.files() && puzzle.is_flat() && puzzle.is_bare();
    let is_small = size.squares().count() <= Size::CHESS.squares().count();
    if is_small || is_plain && has_better_engine {
        return None;
    }
    Linear::new(puzzle, aim, Avx2::detect())
}

/// The same as [`choose`] for `sized`, one of the sizes of `puzzle`, with classes as `puzzle` has them.
pub(crate) fn choose_for_size(
    puzzle: &Puzzle,
    sized: &Puzzle,
    need: Need,
    grain: Grain,
) -> Box<dyn Engine> {
    if puzzle.any().is_some() {
        let shared = puzzle.shared_symmetries(sized);
        if shared.order() < sized.symmetries().order() {
            return backtracking(sized, &shared, grain.parts(need), Avx2::detect());
        }
    }
    choose(sized, need, grain)
}

/// The engine that `division` names by its first word, divided for shards, if it takes `puzzle`.
/// No name is ever dropped from here.
pub(crate) fn named(puzzle: &Puzzle, division: &str) -> Option<Box<dyn Engine>> {
    let (parts, avx2) = (Grain::Shards.parts(Need::Count), Avx2::detect());
    let backtracking =
        |branching| backtrack::engine(puzzle, branching, &puzzle.symmetries(), parts, avx2);
    Some(match division.split_whitespace().next()? {
        Settled::NAME => Box::new(Settled::new(puzzle)?),
        _ if Settled::trivially(puzzle).is_some() => return None,
        NQueens::NAME => Box::new(NQueens::new(puzzle, avx2)?),
        QueenCover::NAME => Box::new(QueenCover::new(puzzle, parts, avx2)?),
        QueenCover::SLICED if puzzle.rules().guarded => {
            Box::new(QueenCover::new(puzzle, parts, avx2)?.sliced())
        }
        LineSplit::NAME => Box::new(LineSplit::new(puzzle, avx2)?),
        SetCover::BY_PATHS => Box::new(SetCover::new(puzzle, Cutting::Paths, parts, avx2)?),
        SetCover::BY_INTERVALS => Box::new(SetCover::new(puzzle, Cutting::Intervals, parts, avx2)?),
        backtrack::COVERING => backtracking(Branching::Covering)?,
        backtrack::PACKING => backtracking(Branching::Packing)?,
        _ => return None,
    })
}

/// The search that takes any puzzle, with classes under `group`, a group of the puzzle's own.
pub(crate) fn backtracking(
    puzzle: &Puzzle,
    group: &Group,
    parts: usize,
    avx2: Option<Avx2>,
) -> Box<dyn Engine> {
    match Settled::trivially(puzzle) {
        Some(settled) => Box::new(settled),
        None => backtrack::engine(puzzle, Branching::Either, group, parts, avx2)
            .expect("one of the two searches takes it"),
    }
}
