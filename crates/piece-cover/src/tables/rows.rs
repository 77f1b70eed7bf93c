//! A puzzle as rows over its candidates, with the given pieces worked in. The linear program, the
//! frontier and the methods for quotas read nothing else of the rules, so a rule that can be said in rows
//! is added here alone.

mod quotas;

use std::ops::{Range, RangeInclusive};

use puzzle_board::{Colour, Direction, Kind, Leap, Piece, Position, Square, SquareMask};
use puzzle_watch::Watch;

use crate::model::check::Breach;
use crate::model::feature::Feature::{self, *};
use crate::model::puzzle::Puzzle;
use crate::model::troop::Placed;
use crate::tables::lines::whole_lines;

/// Rows name so many candidates in all at most. With more, no frontier or tableau is small enough.
const MOST_ENTRIES: usize = 1 << 20;
/// About what an entry takes, with all that a method makes of it.
const BYTES_PER_ENTRY: usize = 48;
/// So many entries are allowed under any limit of memory, so that no small puzzle depends on that.
const FEW_ENTRIES: usize = 1 << 17;

/// The number of chosen `members` is in `range`.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub(crate) members: Vec<usize>,
    pub(crate) range: RangeInclusive<usize>,
    /// The row is asked only when each of these sets has a chosen candidate.
    pub(crate) when: Vec<Vec<usize>>,
}

impl Row {
    pub(crate) fn new(of: impl IntoIterator<Item = usize>, range: RangeInclusive<usize>) -> Self {
        Self {
            members: of.into_iter().collect(),
            range,
            when: Vec::new(),
        }
    }

    fn when(mut self, any_of: impl IntoIterator<Item = usize>) -> Self {
        self.when.push(any_of.into_iter().collect());
        self
    }

    /// Every candidate that it names.
    pub(crate) fn candidates(&self) -> impl Iterator<Item = usize> {
        (self.members.iter().chain(self.when.iter().flatten())).copied()
    }
}

/// The range of a row that asks for one member or more.
const SOME: RangeInclusive<usize> = 1..=usize::MAX;

/// Every rule but the size of each troop, which depends on the question.
pub(crate) struct Rows {
    /// Each piece of the army on each square where the given pieces let it stand, in order.
    pub(crate) candidates: Vec<Placed>,
    /// The targets that the given pieces do not control for certain, in order. There are none if it
    /// does not matter what is controlled.
    pub(crate) targets: Vec<Square>,
    /// How many rows of the targets fail, unless none may. All other rows hold.
    pub(crate) misses: Option<RangeInclusive<usize>>,
    /// First one for each target. Only its lower end can be missed.
    pub(crate) rows: Vec<Row>,
    /// Further members, numbered after the candidates. Each is chosen if any of its candidates is.
    pub(crate) helpers: Vec<Vec<usize>>,
    /// Every solution keeps the rows. This says that nothing else does.
    pub(crate) is_exact: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Bound,
    Count,
    Relax,
}

impl Rows {
    pub(crate) const SUPPORTS: &[Feature] = &[
        Walls, Given, Marks, Wrapped, TwoSides, Peace, Guard, Xray, Shades, Misses, MustMiss,
        Blocking, Units, Times, Attacks, Wide,
    ];

    /// Exact rows without helpers. `None` if there are none, or they would be too large, or `watch` has
    /// stopped.
    pub(crate) fn new(puzzle: &Puzzle, watch: &Watch) -> Option<Self> {
        Self::exact(puzzle, Purpose::Bound, watch)
    }

    /// The same, in the form in which a sweep that counts has the fewest frontiers.
    pub(crate) fn for_count(puzzle: &Puzzle, watch: &Watch) -> Option<Self> {
        Self::exact(puzzle, Purpose::Count, watch)
    }

    fn exact(puzzle: &Puzzle, purpose: Purpose, watch: &Watch) -> Option<Self> {
        let most = (watch.memory() / BYTES_PER_ENTRY).clamp(FEW_ENTRIES, MOST_ENTRIES);
        Self::within(puzzle, most, purpose, watch)
            .filter(|all| all.is_exact && all.helpers.is_empty())
    }

    /// Rows for any puzzle, of which none has more than one condition. They leave out what they cannot
    /// say or, on a compact board, have no room for. `None` if `watch` has stopped.
    pub(crate) fn relaxed(puzzle: &Puzzle, watch: &Watch) -> Option<Self> {
        let most = if puzzle.size().is_compact() {
            MOST_ENTRIES
        } else {
            usize::MAX
        };
        match puzzle.rules().peaceful && puzzle.has_blocking() {
            true => Self::within(&puzzle.with_peace_as_quota(), most, Purpose::Relax, watch),
            false => Self::within(puzzle, most, Purpose::Relax, watch),
        }
    }

    fn within(
        puzzle: &Puzzle,
        most_entries: usize,
        purpose: Purpose,
        watch: &Watch,
    ) -> Option<Self> {
        let may_relax = purpose == Purpose::Relax;
        let (given, rules) = (puzzle.given(), puzzle.rules());
        let mut attacked = [SquareMask::EMPTY; 2];
        for (from, piece) in given.pieces() {
            for square in given.lines(piece, from).flatten() {
                attacked[piece.colour as usize].insert(square);
            }
        }
        let minds_attacks = rules.peaceful || puzzle.quotas().attacks.is_some();
        let each = 1 + usize::from(minds_attacks) * puzzle.troops().len();
        let (mut candidates, mut entries) = (Vec::new(), 0);
        for square in puzzle.free_squares().take_while(|_| !watch.is_stopped()) {
            for (id, troop) in puzzle.numbered_troops() {
                let is_enemy = |colour| are_enemies(puzzle, troop.piece.colour, colour);
                let attacks = |at| {
                    given
                        .piece_at(at)
                        .is_some_and(|piece| is_enemy(piece.colour))
                };
                let fears = |colour| is_enemy(colour) && attacked[colour as usize].contains(square);
                let mut lines = given
                    .lines(troop.piece, square)
                    .take_while(|_| given.pieces().len() > 0)
                    .flatten();
                if !lines.any(attacks) && !Colour::ALL.into_iter().any(fears) {
                    candidates.push((square, id));
                    let ways = troop
                        .piece
                        .directions()
                        .filter(|way| !is_one_row(puzzle, way));
                    entries += each * reach(given, square, ways).len();
                }
            }
            (may_relax || entries <= most_entries).then_some(())?;
        }
        let mut all = Self {
            candidates,
            targets: Vec::new(),
            misses: None,
            rows: Vec::new(),
            helpers: Vec::new(),
            is_exact: true,
        };
        let fits = entries <= most_entries;
        ((fits || may_relax) && !watch.is_stopped()).then_some(())?;

        let minds_control = puzzle.must_cover() > 0 || puzzle.must_miss() > 0;
        if !fits {
            all.is_exact = false;
        } else if puzzle.quotas().times.is_some()
            || minds_control && may_relax && puzzle.has_blocking()
        {
            all.count_control(puzzle, watch);
        } else if minds_control {
            all.cover(puzzle);
        }
        let breaches = puzzle.check(given).breaches.into_iter();
        for breach in breaches.filter(|it| !matches!(it, Breach::Quota { .. })) {
            let mends = |&nth: &usize| {
                breach == Breach::NoBishopOn(all.candidates[nth].0.shade())
                    && all.piece(puzzle, nth).kind == Kind::Bishop
            };
            (all.rows).push(Row::new((0..all.candidates.len()).filter(mends), SOME));
        }
        let squares = puzzle.free_squares().map(|square| all.on(square));
        let shared = Vec::from_iter(squares.filter(|on| on.len() > 1));
        (all.rows).extend(shared.into_iter().map(|on| Row::new(on, 0..=1)));
        all.fill_units(puzzle);
        if rules.peaceful && fits {
            all.keep_the_peace(puzzle, purpose);
        }
        if let Some(quota) = puzzle.quotas().attacks.filter(|_| fits) {
            all.count_attacks(puzzle, quota, watch);
        }
        (!watch.is_stopped()).then_some(all)
    }

    /// The candidates on `square`.
    pub(crate) fn on(&self, square: Square) -> Range<usize> {
        let start = self.candidates.partition_point(|own| own.0 < square);
        let rest = self.candidates[start..].iter();
        start..start + rest.take_while(|own| own.0 == square).count()
    }

    /// The rows that must hold.
    pub(crate) fn hard(&self) -> &[Row] {
        &self.rows[self.misses.as_ref().map_or(0, |_| self.targets.len())..]
    }

    /// Whether one of those has too few members.
    pub(crate) fn is_broken(&self) -> bool {
        (self.hard().iter())
            .any(|row| row.when.is_empty() && row.members.len() < *row.range.start())
    }

    fn piece(&self, puzzle: &Puzzle, candidate: usize) -> Piece {
        puzzle.troops()[self.candidates[candidate].1.index()].piece
    }

    /// A target at which given riders aim needs the army only when that is in the way of each.
    fn cover(&mut self, puzzle: &Puzzle) {
        let (given, blocks) = (puzzle.given(), puzzle.has_blocking());
        let is_guarded = puzzle.is_as_if_guarded();
        let own = |square| (!is_guarded).then_some(square);
        let mut controlled = SquareMask::from_iter(given.pieces().filter_map(|(at, _)| own(at)));
        let mut rays = Vec::new();
        for line in (given.pieces()).flat_map(|(from, piece)| given.lines(piece, from)) {
            let mut between = Vec::new();
            for square in line {
                if between.is_empty() {
                    controlled.insert(square);
                } else {
                    rays.push((square, between.clone()));
                }
                if blocks && given.piece_at(square).is_some() {
                    break;
                }
                between.extend(self.on(square).filter(|_| blocks));
            }
        }
        self.targets = Vec::from_iter(puzzle.targets().filter(|&at| !controlled.contains(at)));
        self.rows = vec![Row::new([], SOME); self.targets.len()];
        let row_of = |square| self.targets.binary_search(&square).ok();
        for (nth, &(square, _)) in self.candidates.iter().enumerate() {
            let reach = reach(given, square, self.piece(puzzle, nth).directions());
            for row in reach.into_iter().chain(own(square)).filter_map(row_of) {
                self.rows[row].members.push(nth);
            }
        }
        for (square, between) in rays {
            row_of(square).inspect(|&row| self.rows[row].when.push(between));
        }
        self.allow_misses(puzzle);
    }

    fn allow_misses(&mut self, puzzle: &Puzzle) {
        let may_miss = puzzle.must_miss() > 0 || puzzle.misses() > 0 && !self.targets.is_empty();
        self.misses = may_miss.then(|| puzzle.must_miss()..=puzzle.misses());
    }

    /// A rider without a limit takes its whole line, whatever else it is, so the riders of a line share
    /// one row. In a cover, the rows of the targets already tell a frontier that, square by square.
    ///
    /// Slanting lines are so many and so short that frontiers merge more often if they keep the squares
    /// that are ruled out instead: fivefold for nightriders.
    fn keep_the_peace(&mut self, puzzle: &Puzzle, purpose: Purpose) {
        let (given, mut rows) = (puzzle.given(), Vec::new());
        let may_slant = purpose != Purpose::Count || !puzzle.size().is_compact();
        let is_whole = |way: &Direction| {
            way.range == Leap::UNLIMITED
                && self.targets.is_empty()
                && (may_slant || way.up * way.right == 0)
        };
        for (nth, &(from, _)) in self.candidates.iter().enumerate() {
            let piece = self.piece(puzzle, nth);
            let reach = reach(given, from, piece.directions().filter(|way| !is_whole(way)));
            let is_enemy = |&other: &usize| {
                are_enemies(puzzle, piece.colour, self.piece(puzzle, other).colour)
            };
            let enemies = reach
                .into_iter()
                .flat_map(|at| self.on(at))
                .filter(is_enemy);
            rows.push(Row::new(enemies, 0..=0).when([nth]));
        }
        let troops = puzzle.troops().iter();
        let mut axes = Vec::from_iter(troops.flat_map(|troop| troop.piece.directions()));
        axes.retain(|way| is_whole(way) && *way > way.reversed());
        axes.sort_unstable();
        axes.dedup();
        for axis in axes {
            let rides = |&nth: &usize| self.piece(puzzle, nth).directions().any(|own| own == axis);
            let is_white = |&nth: &usize| self.piece(puzzle, nth).colour == Colour::White;
            for line in whole_lines(given, axis) {
                let on_it = line.into_iter().flat_map(|at| self.on(at));
                let (white, black): (Vec<_>, Vec<_>) = on_it.partition(is_white);
                let (riders, others): (Vec<_>, Vec<_>) = white.into_iter().partition(rides);
                if puzzle.has_two_sides() {
                    rows.push(Row::new(others, 0..=0).when(black.iter().copied().filter(rides)));
                    rows.push(Row::new(black, 0..=0).when(riders));
                } else {
                    rows.push(Row::new(others, 0..=0).when(riders.clone()));
                    rows.push(Row::new(riders, 0..=1));
                }
            }
        }
        rows.retain(|row| !row.members.is_empty() && !row.when.iter().any(Vec::is_empty));
        self.rows.extend(rows);
    }
}

/// The squares on the lines `from` a square, in order.
pub(crate) fn reach(
    given: &Position,
    from: Square,
    ways: impl Iterator<Item = Direction>,
) -> Vec<Square> {
    let mut squares =
        Vec::from_iter(ways.flat_map(|way| given.topology().line(given.board(), from, way)));
    // The lines are runs, which this sort merges.
    squares.sort();
    squares.dedup();
    squares
}

/// Whether the attacks along `way` are sure to share one row for each line. A compact board is charged for
/// them all the same, since its searches are quicker than any method with so many.
pub(super) fn is_one_row(puzzle: &Puzzle, way: &Direction) -> bool {
    let is_placement =
        puzzle.must_cover() + puzzle.must_miss() == 0 && puzzle.quotas().attacks.is_none();
    way.range == Leap::UNLIMITED
        && !puzzle.size().is_compact()
        && is_placement
        && !puzzle.has_two_sides()
}

fn are_enemies(puzzle: &Puzzle, one: Colour, other: Colour) -> bool {
    puzzle.rules().peaceful && (one != other || !puzzle.has_two_sides())
}
