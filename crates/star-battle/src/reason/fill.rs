//! The one direct deduction: some squares hold just so many stars, and all the ways to place them agree.
//!
//! The squares are the open ones of some *outer* units, less those of some *inner* units that lie within
//! them. With no inner unit and one outer, that is a line or a region by itself. With regions within
//! lines, or lines within regions, it is what players call counting. Every solution places those stars in
//! one of the ways, so none is lost.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use puzzle_board::SquareSet;

use super::notes::{Notes, Units};

/// A person follows the ways to fill what counting leaves only if it has so few squares. With one star
/// she does not: a trial is then shorter to tell.
const FEW_SQUARES: usize = 12;
/// The most stars that are tried, in all, for one deduction.
const TRIES: usize = 2000;
/// With one star, so many units that need not lie side by side are counted together.
const FEW_UNITS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fill {
    pub(crate) inner: Units,
    pub(crate) outer: Units,
}

/// What a deduction adds to the notes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Finding<const W: usize> {
    pub(crate) stars: SquareSet<W>,
    pub(crate) crossed: SquareSet<W>,
    pub(crate) fails: bool,
}

impl Fill {
    pub(crate) fn is_of_one_unit(self) -> bool {
        self.inner.is_empty() && self.outer.len() == 1
    }
}

impl<const W: usize> Finding<W> {
    pub(crate) fn crossing(square: usize) -> Self {
        Self {
            crossed: SquareSet::single(square),
            ..Self::default()
        }
    }
}

impl<const W: usize> Notes<'_, W> {
    /// The squares of a fill and their stars, or `None` for too few, if the inner units lie within the outer.
    pub(crate) fn area(&self, fill: Fill) -> Option<(SquareSet<W>, Option<usize>)> {
        let ((inner, taken), (outer, all)) = (self.rest(fill.inner), self.rest(fill.outer));
        (inner - outer)
            .is_empty()
            .then(|| (outer - inner, all.checked_sub(taken)))
    }

    /// What all the ways of a fill agree on, if that is news.
    pub(crate) fn fill(&self, fill: Fill) -> Option<Finding<W>> {
        let fails = Finding {
            fails: true,
            ..Finding::default()
        };
        let (area, Some(stars)) = self.area(fill)? else {
            return Some(fails);
        };
        let is_followed = self.board.stars > 1 && area.len() <= FEW_SQUARES;
        if stars > 0 && !is_followed && !fill.is_of_one_unit() {
            return None;
        }
        // What holds of no way at all is everything.
        let mut agreed = Finding {
            stars: area,
            crossed: self.open,
            fails: true,
        };
        let finished = self.each_way(area, stars, &mut { TRIES }, &mut |stars, open| {
            agreed.fails = false;
            agreed.stars &= stars;
            agreed.crossed -= stars | (open - area);
            match (agreed.stars | agreed.crossed).is_empty() {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        });
        finished
            .is_continue()
            .then_some(if agreed.fails { fails } else { agreed })
    }

    /// Shows `visit` the stars and the open squares after each way to set so many `stars` among some squares.
    fn each_way(
        &self,
        among: SquareSet<W>,
        stars: usize,
        tries: &mut usize,
        visit: &mut impl FnMut(SquareSet<W>, SquareSet<W>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if stars == 0 {
            return visit(self.stars, self.open);
        }
        let mut later = among & self.open;
        if stars == 1 {
            // Nearly all the work is here, so no notes are copied.
            return (later.into_iter())
                .try_for_each(|it| visit(self.stars.with(it), self.open_after(it)));
        }
        // From both ends in turn, since ways that differ most end the search soonest.
        for nth in 0..(later.len() + 1).saturating_sub(stars) {
            let square = if nth % 2 == 0 {
                later.first()
            } else {
                later.last()
            }
            .expect("some are left");
            later.remove(square);
            *tries = tries
                .checked_sub(1)
                .map_or(ControlFlow::Break(()), ControlFlow::Continue)?;
            let mut notes = self.clone();
            notes.star(square);
            notes.each_way(later, stars - 1, tries, visit)?;
        }
        ControlFlow::Continue(())
    }

    /// The units of a sort that lack stars: regions for 0, ranks for 1 and files for 2.
    fn unfilled(&self, sort: usize) -> impl Iterator<Item = usize> + Clone {
        let side = self.board.side;
        (sort * side..(sort + 1) * side).filter(|&unit| self.needs[unit] > 0)
    }

    /// The best deduction about one unit: one that fails, then the smallest that places a star, then
    /// the one that crosses out most.
    pub(crate) fn best_unit(&self) -> Option<(Fill, Finding<W>)> {
        let room = |unit: usize| (self.board.units[unit] & self.open).len();
        let found = |unit: usize| {
            let fill = Fill {
                inner: Units::EMPTY,
                outer: Units::single(unit),
            };
            Some((fill, self.fill(fill)?))
        };
        let units = || (0..3).flat_map(|sort| self.unfilled(sort));
        let spare = |&unit: &usize| room(unit) as isize - isize::from(self.needs[unit]);
        if let Some(unit) = units().min_by_key(spare).filter(|unit| spare(unit) <= 0) {
            return found(unit);
        }
        let rank = |(_, it): &(Fill, Finding<W>)| {
            (!it.fails, it.stars.is_empty(), Reverse(it.crossed.len()))
        };
        units().filter_map(found).min_by_key(rank)
    }

    /// The best deduction about several units: of those with the fewest, one that leaves no star over.
    pub(crate) fn best_count(&self) -> Option<(Fill, Finding<W>)> {
        let [regions, ranks, files] = [0, 1, 2].map(|sort| Vec::from_iter(self.unfilled(sort)));
        let squares = |unit: usize| self.board.units[unit] & self.open;
        let those = |all: &[usize], test: &dyn Fn(SquareSet<W>) -> bool| {
            Units::from_iter(all.iter().copied().filter(|&it| test(squares(it))))
        };
        let mut best = None;
        // The outer units are more than half of them just if the others make the same argument.
        for size in 1..ranks.len().max(files.len()) {
            let mut fills = Vec::new();
            for lines in [&ranks, &files] {
                let mut sets = Vec::from_iter(
                    lines
                        .windows(size)
                        .map(|band| Units::from_iter(band.iter().copied())),
                );
                if self.board.stars == 1 && (2..=FEW_UNITS).contains(&size) {
                    let met = |set: Units, others: &[usize]| {
                        those(others, &|it| it.meets(self.rest(set).0))
                    };
                    sets.extend(
                        self.confined(&regions, lines, size)
                            .into_iter()
                            .map(|it| met(it, lines)),
                    );
                    sets.extend(self.confined(lines, &regions, size));
                }
                for lines in sets {
                    let (area, _) = self.rest(lines);
                    let within = those(&regions, &|it| (it - area).is_empty());
                    fills.push(Fill {
                        inner: within,
                        outer: lines,
                    });
                    fills.push(Fill {
                        inner: lines,
                        outer: those(&regions, &|it| it.meets(area)),
                    });
                }
            }
            let found = fills
                .into_iter()
                .filter_map(|fill| Some((fill, self.fill(fill)?)));
            let rank = |(fill, it): &(Fill, Finding<W>)| {
                let is_left = self.area(*fill).is_some_and(|(_, stars)| stars > Some(0));
                (
                    !it.fails,
                    is_left,
                    it.stars.is_empty(),
                    Reverse(it.crossed.len()),
                )
            };
            best = found.min_by_key(rank);
            if best.is_some() {
                break;
            }
        }
        best
    }

    /// The sets of `size` of `units` whose open squares lie within as many `others` at most.
    fn confined(&self, units: &[usize], others: &[usize], size: usize) -> Vec<Units> {
        let met = |&unit: &usize| {
            let open = self.board.units[unit] & self.open;
            Units::from_iter(
                others
                    .iter()
                    .copied()
                    .filter(|&it| self.board.units[it].meets(open)),
            )
        };
        // Each set so far, with the others that it meets.
        let mut sets = vec![(Units::EMPTY, Units::EMPTY)];
        for (unit, own) in units.iter().map(|unit| (*unit, met(unit))) {
            let grown = sets.iter().map(|&(set, met)| (set.with(unit), met | own));
            sets.extend(Vec::from_iter(
                grown.filter(|(set, met)| set.len().max(met.len()) <= size),
            ));
        }
        sets.into_iter()
            .map(|it| it.0)
            .filter(|set| set.len() == size)
            .collect()
    }
}
