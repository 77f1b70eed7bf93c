//! Quotas as rows.
//!
//! To count who attacks a square, or whom a piece attacks, look along lines from there. Only the first
//! piece on a line can count. If every piece that may stand on it would count, and no two lines meet, the
//! number is that of the lines that hold a piece. Otherwise it lies between two such numbers: that of
//! the lines with a piece that would count, and the same for the lines cut short where they meet or may
//! be blocked. The rows then ask only what follows from those, and are not exact.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use puzzle_board::{Direction, Leap, Piece, Quota, Square, SquareMask};
use puzzle_watch::Watch;

use super::{Row, Rows, SOME};
use crate::model::puzzle::Puzzle;
use crate::tables::lines::whole_lines;

/// A square that is seen along a line.
#[derive(Clone)]
struct Spot {
    square: Square,
    /// The candidates on it that count.
    counted: Vec<usize>,
    /// Whether a given piece that counts stands on it.
    is_sure: bool,
    /// Whether a piece that does not count may stand on it.
    may_block: bool,
}

/// A number: so many for sure, and one for each set that has a chosen candidate.
#[derive(Clone, Default, PartialEq)]
struct Tally {
    sure: usize,
    sets: Vec<Vec<usize>>,
}

impl Tally {
    /// The number of `lines` that hold a piece that counts.
    fn of<'a>(lines: impl Iterator<Item = &'a [Spot]>) -> Self {
        let mut tally = Self::default();
        for line in lines {
            let set = Vec::from_iter(line.iter().flat_map(|spot| &spot.counted).copied());
            match line.iter().any(|spot| spot.is_sure) {
                true => tally.sure += 1,
                false => tally.sets.extend((!set.is_empty()).then_some(set)),
            }
        }
        tally
    }

    /// Lower and upper bounds on the number of pieces that are seen along `lines` and count.
    fn bounds(lines: &[Vec<Spot>], blocks: bool) -> [Self; 2] {
        if !blocks {
            let mut squares = BTreeMap::<Square, Vec<Spot>>::new();
            for spot in lines.iter().flatten() {
                squares.entry(spot.square).or_default().push(spot.clone());
            }
            let mut exact = Self::of(squares.values().map(Vec::as_slice));
            exact.sets.iter_mut().for_each(sort_and_dedup);
            return [exact.clone(), exact];
        }
        // The lines grow in turn, so that the two ways round a wrapped board get half each.
        let (mut taken, mut lengths) = (SquareMask::default(), vec![0; lines.len()]);
        for step in 0..lines.iter().map(Vec::len).max().unwrap_or(0) {
            for (line, length) in lines.iter().zip(&mut lengths).filter(|own| *own.1 == step) {
                let is_clear = line[..step].last().is_none_or(|before| !before.may_block);
                *length += usize::from(
                    is_clear && line.get(step).is_some_and(|it| taken.insert(it.square)),
                );
            }
        }
        let cut_short = lines
            .iter()
            .zip(lengths)
            .map(|(line, length)| &line[..length]);
        [
            Self::of(cut_short),
            Self::of(lines.iter().map(Vec::as_slice)),
        ]
    }
}

fn sort_and_dedup<T: Ord>(items: &mut Vec<T>) {
    items.sort_unstable();
    items.dedup();
}

impl Rows {
    /// So many pieces on each rank, on each file and in each region.
    pub(super) fn fill_units(&mut self, puzzle: &Puzzle) {
        for units in puzzle.units() {
            for unit in units.each {
                self.fill(puzzle, &unit, units.quota.least()..=units.quota.most());
            }
        }
    }

    fn fill(&mut self, puzzle: &Puzzle, squares: &[Square], range: RangeInclusive<usize>) {
        let spots = self.look(puzzle, squares.iter().copied(), false, |_, _| true);
        let row = self.row(Tally::of(spots.chunks(1)), range);
        self.rows.push(row);
    }

    /// The rows of the targets, and then any for their upper ends that must stand apart.
    pub(super) fn count_control(&mut self, puzzle: &Puzzle, watch: &Watch) {
        let (given, quota, blocks) = (puzzle.given(), puzzle.times(), puzzle.has_blocking());
        let mut ranges = BTreeMap::new();
        for way in puzzle.distinct_pieces().iter().flat_map(Piece::directions) {
            let longest = ranges.entry((way.up, way.right)).or_insert(way);
            *longest = way.max(*longest);
        }
        self.targets = puzzle.targets().collect();
        self.allow_misses(puzzle);
        let (mut apart, is_guarded) = (Vec::new(), puzzle.is_as_if_guarded());
        for target in puzzle.targets().take_while(|_| !watch.is_stopped()) {
            let mut lines = Vec::from_iter(ranges.values().map(|&way| {
                let reaches = |piece: Piece, leaps| {
                    piece
                        .directions()
                        .any(|own| (own.up, own.right) == (way.up, way.right) && own.range >= leaps)
                };
                let line = given.topology().line(given.board(), target, way.reversed());
                self.look(puzzle, line, blocks, reaches)
            }));
            let own = (!is_guarded).then_some(target);
            lines.push(self.look(puzzle, own.into_iter(), false, |_, _| true));
            let [first, second] = self.rows_for(&lines, blocks, quota, self.misses.is_none());
            self.rows.push(first);
            apart.push(second);
        }
        self.rows.extend(apart.into_iter().filter(Row::can_fail));
    }

    pub(super) fn count_attacks(&mut self, puzzle: &Puzzle, quota: Quota, watch: &Watch) {
        let given = puzzle.given();
        let chosen = (self.candidates.iter().enumerate())
            .map(|(nth, own)| (own.0, self.piece(puzzle, nth), Some(nth)));
        let standing = given.pieces().map(|(square, piece)| (square, piece, None));
        for (from, piece, candidate) in Vec::from_iter(standing.chain(chosen))
            .into_iter()
            .take_while(|_| !watch.is_stopped())
        {
            let blocks = !puzzle.rules().xray && piece.kind.moves().rides();
            let is_enemy =
                |other: Piece, _| !puzzle.has_two_sides() || other.colour != piece.colour;
            let lines = Vec::from_iter(
                given
                    .lines(piece, from)
                    .map(|line| self.look(puzzle, line, blocks, is_enemy)),
            );
            let rows = self
                .rows_for(&lines, blocks, quota, true)
                .into_iter()
                .filter(Row::can_fail);
            let when = Vec::from_iter(candidate.map(|nth| vec![nth]));
            self.rows.extend(rows.map(|row| Row {
                when: when.clone(),
                ..row
            }));
        }

        // What follows for a whole line that every piece rides: the bounds see that sooner.
        let (pieces, xray) = (puzzle.distinct_pieces(), puzzle.rules().xray);
        if !puzzle.has_two_sides() && (xray && quota.most() < usize::MAX || quota.most() == 1) {
            let is_shared = |way: &Direction| {
                way.range == Leap::UNLIMITED
                    && *way > way.reversed()
                    && pieces
                        .iter()
                        .all(|piece| piece.directions().any(|own| own == *way))
            };
            for axis in pieces
                .iter()
                .take(1)
                .flat_map(Piece::directions)
                .filter(is_shared)
            {
                for line in whole_lines(given, axis) {
                    self.fill(puzzle, &line, 0..=quota.most() + 1);
                }
            }
        }
    }

    /// What may stand along `line`, up to a given piece if that `blocks`. `counts` is told a piece and
    /// its distance in leaps.
    fn look(
        &self,
        puzzle: &Puzzle,
        line: impl Iterator<Item = Square>,
        blocks: bool,
        counts: impl Fn(Piece, usize) -> bool,
    ) -> Vec<Spot> {
        let mut spots = Vec::new();
        for (square, leaps) in line.zip(1..) {
            let (on, given) = (self.on(square), puzzle.given().piece_at(square));
            let counted = Vec::from_iter(
                on.clone()
                    .filter(|&nth| counts(self.piece(puzzle, nth), leaps)),
            );
            let is_sure = given.is_some_and(|piece| counts(piece, leaps));
            let may_block = counted.len() < on.len();
            spots.push(Spot {
                square,
                counted,
                is_sure,
                may_block,
            });
            if blocks && given.is_some() {
                break;
            }
        }
        spots
    }

    /// The rows for the two ends of `quota`. The first says both if it can and `may_join` them.
    fn rows_for(
        &mut self,
        lines: &[Vec<Spot>],
        blocks: bool,
        quota: Quota,
        may_join: bool,
    ) -> [Row; 2] {
        let [lower, upper] = Tally::bounds(lines, blocks);
        self.is_exact &= lower == upper;
        match lower == upper && may_join && lower.sure <= quota.most() {
            true => [
                self.row(upper, quota.least()..=quota.most()),
                Row::new([], 0..=0),
            ],
            false => [
                self.row(upper, quota.least()..=usize::MAX),
                self.row(lower, 0..=quota.most()),
            ],
        }
    }

    /// The row that keeps `tally` in `range`.
    fn row(&mut self, Tally { sure, sets }: Tally, range: RangeInclusive<usize>) -> Row {
        let least = range.start().saturating_sub(sure);
        let most = match range
            .end()
            .checked_sub(sure)
            .filter(|_| least <= sets.len())
        {
            None => return Row::new([], SOME),
            Some(most) if most >= sets.len() => usize::MAX,
            Some(most) => most,
        };
        // For "none" and "some" it is all one how the candidates are grouped.
        let is_flat = most == 0 || least <= 1 && most == usize::MAX;
        let mut members = Vec::new();
        for set in sets {
            let is_on_one_square = set
                .iter()
                .all(|&nth| self.candidates[nth].0 == self.candidates[set[0]].0);
            if is_flat || is_on_one_square {
                members.extend(set);
            } else {
                members.push(self.candidates.len() + self.helpers.len());
                self.helpers.push(set);
            }
        }
        is_flat.then(|| sort_and_dedup(&mut members));
        Row::new(members, least..=most)
    }
}

impl Row {
    fn can_fail(&self) -> bool {
        *self.range.start() > 0 || self.members.len() > *self.range.end()
    }
}
