//! A puzzle of one size as linked counters: cardinality constraints over variables that are true or false.
//!
//! The variables are the candidates of its [`Rows`], then one that is always true, and then *helpers*.
//! A helper is defined by a counter of its own, and is true just when that has enough true members.

use std::ops::Range;

use puzzle_board::{Direction, Square};
use puzzle_watch::Watch;

use crate::model::puzzle::Puzzle;
use crate::model::troop::Placed;
use crate::tables::rider_lines::RiderLines;
use crate::tables::rows::{Rows, is_one_row};

/// While `flag` is true, from `least` to `most` of the `members` are.
pub(crate) struct Counter {
    pub(crate) members: Vec<u32>,
    pub(crate) least: i16,
    pub(crate) most: i16,
    pub(crate) flag: u32,
    /// Whether it defines its flag. Then `most`, which is `least - 1`, holds while that is false.
    pub(crate) defines: bool,
}

#[derive(Default)]
pub(crate) struct Network {
    pub(crate) candidates: Vec<Placed>,
    /// Every solution keeps the counters. Unless this holds, other placements may too.
    pub(crate) is_exact: bool,
    pub(crate) counters: Vec<Counter>,
    /// By variable, the counters that it is a member of, and those that it is the flag of. The first of
    /// a helper's defines it.
    pub(crate) member_of: Vec<Vec<u32>>,
    pub(crate) flag_of: Vec<Vec<u32>>,
    /// The counters of the troops, of the targets and of the [`RiderLines`].
    pub(crate) troops: Range<usize>,
    pub(crate) targets: Range<usize>,
    pub(crate) lines: Vec<usize>,
    /// So many targets may fall short. If any may or must, the next counter is that of the others.
    pub(crate) misses: usize,
    /// The counters that ask for cover.
    pub(crate) cover: Range<usize>,
}

impl Network {
    /// On a wide board, the most that the network and a search of it may fill. That of a compact one is
    /// always small.
    pub(crate) fn bytes(puzzle: &Puzzle) -> usize {
        /// What a member of a counter takes, with its row; and a candidate, in each level of the search.
        const BYTES: (usize, usize) = (24, 12);
        let (size, troops) = (puzzle.size(), puzzle.troops());
        let (candidates, side) = (puzzle.room() * troops.len(), size.ranks().max(size.files()));
        let length = |way: Direction| match puzzle.is_flat() {
            _ if is_one_row(puzzle, &way) => 1,
            true => way.range.min(if way.up * way.right == 0 {
                side / 2
            } else {
                size.area() / side / 3 + 1
            }),
            false => way.range.min(side),
        };
        let reach = troops
            .iter()
            .map(|troop| troop.piece.directions().map(length).sum::<usize>());
        let each = 1 + usize::from(puzzle.rules().peaceful) * troops.len();
        let levels = puzzle.pieces().saturating_mul(BYTES.1);
        let all = candidates.saturating_mul(BYTES.0 * each * reach.max().unwrap_or(0) + levels);
        if size.is_compact() { 0 } else { all }
    }

    /// `None` if it would not fit the memory of `watch`, or that has stopped.
    pub(crate) fn new(puzzle: &Puzzle, watch: &Watch) -> Option<Self> {
        (Self::bytes(puzzle) <= watch.memory()).then_some(())?;
        let rows = Rows::relaxed(puzzle, watch)?;
        let in_time = || (!watch.is_stopped()).then_some(());
        let always = rows.candidates.len();
        let mut all = Self {
            candidates: rows.candidates.clone(),
            is_exact: rows.is_exact,
            member_of: vec![Vec::new(); always + 1],
            flag_of: vec![Vec::new(); always + 1],
            troops: 0..puzzle.troops().len(),
            misses: puzzle.misses(),
            ..Self::default()
        };
        for (nth, troop) in puzzle.troops().iter().enumerate() {
            let own = (0..always).filter(|&at| rows.candidates[at].1.index() == nth);
            all.add(own, [troop.count; 2], always);
        }
        for set in &rows.helpers {
            all.define(set.iter().copied(), 1);
        }
        let variable = |&member: &usize| member + usize::from(member >= always);
        all.targets = all.counters.len()..all.counters.len() + rows.targets.len();
        all.cover = all.targets.clone();
        if let Some(misses) = &rows.misses {
            let soft = rows.rows[..rows.targets.len()].iter();
            let covered = soft.map(|row| {
                in_time().map(|()| all.define(row.members.iter().map(variable), *row.range.start()))
            });
            let covered = covered.collect::<Option<Vec<_>>>()?;
            // A target that inexact rows take for covered may not be.
            let fewest = if rows.is_exact { *misses.start() } else { 0 };
            match covered.len().checked_sub(fewest) {
                Some(most) => all.add(
                    covered.iter().copied(),
                    [covered.len().saturating_sub(*misses.end()), most],
                    always,
                ),
                None => all.add([], [1; 2], always),
            }
            all.cover.end += 1;
        }
        for row in rows.hard() {
            in_time()?;
            let flag = match &row.when[..] {
                [] => always,
                [one] if one.len() == 1 => one[0],
                [set] => all.define(set.iter().copied(), 1),
                _ => unreachable!("relaxed rows have one condition at most"),
            };
            all.add(
                row.members.iter().map(variable),
                [*row.range.start(), *row.range.end()],
                flag,
            );
        }
        for RiderLines {
            lines,
            least_occupied,
        } in RiderLines::of(puzzle)
        {
            let is_given = |&square: &Square| puzzle.given().piece_at(square).is_some();
            let open = lines.iter().filter(|line| !line.iter().any(is_given));
            let open = Vec::from_iter(
                open.map(|line| all.define(line.iter().flat_map(|&at| rows.on(at)), 1)),
            );
            let least = least_occupied.saturating_sub(lines.len() - open.len());
            all.lines.push(all.counters.len());
            all.add(open, [least, usize::MAX], always);
        }
        Some(all)
    }

    /// The variable that is always true.
    pub(crate) fn always(&self) -> usize {
        self.candidates.len()
    }

    /// The counter that defines `variable`, if that is a helper.
    #[inline]
    pub(crate) fn definition(&self, variable: usize) -> Option<usize> {
        (variable > self.always()).then(|| self.flag_of[variable][0] as usize)
    }

    fn add(
        &mut self,
        members: impl IntoIterator<Item = usize>,
        [least, most]: [usize; 2],
        flag: usize,
    ) {
        let (members, nth) = (Vec::from_iter(members), self.counters.len() as u32);
        // So many are too many to tally. What is left out is judged by the rule.
        if members.len() >= i16::MAX as usize {
            self.is_exact = false;
            return self.add([], [0, usize::MAX], flag);
        }
        (members.iter()).for_each(|&member| self.member_of[member].push(nth));
        self.flag_of[flag].push(nth);
        let narrow = |number: usize| {
            i16::try_from(number.min(members.len() + 1)).expect("there are fewer candidates")
        };
        self.counters.push(Counter {
            least: narrow(least),
            most: narrow(most),
            members: members.iter().map(|&member| member as u32).collect(),
            flag: flag as u32,
            defines: false,
        });
    }

    /// A new helper, which says that `least` of the `members` are true.
    fn define(&mut self, members: impl IntoIterator<Item = usize>, least: usize) -> usize {
        let helper = self.flag_of.len();
        self.flag_of.push(Vec::new());
        self.member_of.push(Vec::new());
        let members = Vec::from_iter(members);
        assert!(
            members.len() < i16::MAX as usize,
            "no square or line has so many"
        );
        self.add(members, [least; 2], helper);
        let counter = self.counters.last_mut().expect("it was just added");
        (counter.most, counter.defines) = (counter.least - 1, true);
        helper
    }
}
