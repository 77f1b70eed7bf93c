//! The fewest or the most pieces, and the regions that can be covered apart.

use std::collections::BTreeMap;

use puzzle_board::{Position, Square};
use puzzle_watch::Watch;

use super::kernel::Value;
use super::program::Aim;
use super::sweep::Limits;
use super::{Extreme, Frontier, Halt, Method, Patience};
use crate::model::puzzle::Puzzle;
use crate::model::troop::TroopId;

/// Free squares and the targets that only pieces on them can control.
#[derive(Default)]
pub(crate) struct Region {
    pub(crate) stand_on: Vec<Square>,
    pub(crate) targets: Vec<Square>,
}

impl Frontier<'_> {
    /// A solution of `puzzle` with the fewest or the most pieces of the type of which any number joins,
    /// or `None` if it has none. [`Halt::Time`] also stands for a puzzle that this cannot take.
    pub(crate) fn optimum(
        puzzle: &Puzzle,
        extreme: Extreme,
        patience: Patience,
        watch: &Watch,
    ) -> Result<Option<Position>, Halt> {
        const NEVER: Halt = Halt::Time(f64::INFINITY);
        let plan = Frontier::plain(puzzle, false).filter(|_| puzzle.of_size(1).is_some());
        let Some(
            plan @ Frontier {
                method: Method::Squares(squares),
                ..
            },
        ) = &plan
        else {
            return Err(NEVER);
        };
        if plan.constraints.is_broken {
            return Ok(None);
        }
        let (least, most) = (
            plan.least,
            plan.constraints.candidates.len().max(plan.least),
        );
        let symmetries = puzzle.shared_symmetries(&plan.sized);
        let seeking = |sizes| Aim {
            up_to: symmetries.elements().to_vec(),
            ..plan.aim.seeking(extreme, sizes)
        };
        let mut aim = seeking(if extreme == Extreme::Most { least } else { 0 }..=most);
        // The more time there is, the more may be hoped of the bounds. Riders have far fewer
        // frontiers than the estimate says, which only a trial shows.
        let rides = puzzle.any().is_some_and(|kind| kind.moves().rides());
        if !rides && squares.milliseconds(&aim) > 10.0 * patience.total * patience.total {
            return Err(NEVER);
        }
        let limits = Limits {
            task: "sweeping the board",
            ..plan.limits(patience, watch)
        };
        let size_of = |pieces: &Vec<(_, TroopId)>| {
            pieces
                .iter()
                .filter(|(_, troop)| *troop == plan.aim.sized)
                .count()
        };

        let mut best = squares.near_extreme(&aim, limits)?;
        let better = match (extreme, best.as_ref().map(size_of)) {
            (_, None) => aim.sizes(),
            (Extreme::Fewest, Some(size)) => size.checked_sub(1).map(|fewer| 0..=fewer),
            (Extreme::Most, Some(size)) => (size < most).then_some(size + 1..=most),
        };
        // Paths take more memory than counts, so they wait until there is one to find.
        if let Some(better) = better
            && let Some((size, _)) =
                extreme.of(squares.sweep(&seeking(better), Value::Ways, limits)?)
        {
            aim = seeking(if extreme == Extreme::Most {
                size..=most
            } else {
                0..=size
            });
            let patience = Patience {
                total: f64::INFINITY,
                ..patience
            };
            best = squares.extreme(&aim, Limits { patience, ..limits })?;
        }
        match best {
            // The army's own pieces of the type are more than enough, which says nothing of just those.
            Some(pieces) if size_of(&pieces) < least => Err(NEVER),
            best => Ok(best.map(|pieces| plan.sized.position(&pieces))),
        }
    }

    /// The regions of a cover by any number of one type and nothing else: its solutions are any solution
    /// of each, side by side. Those with no target are left out. `None` if it cannot be told so.
    pub(crate) fn regions(puzzle: &Puzzle) -> Option<Vec<Region>> {
        let plan = Frontier::plain(puzzle, false).filter(|_| puzzle.pieces() == 0)?;
        let (constraints, Method::Squares(squares)) = (&plan.constraints, &plan.method) else {
            return None;
        };
        if constraints.is_broken || !constraints.is_strict() || !constraints.shades.is_empty() {
            return None;
        }
        let (orbits, mut regions) = (squares.orbits(), BTreeMap::<_, Region>::new());
        let components = orbits.components();
        for (site, &component) in orbits.sites.iter().zip(&components) {
            regions
                .entry(component)
                .or_default()
                .stand_on
                .extend(&site.squares);
        }
        for (target, clause) in constraints.targets.iter().zip(&orbits.clauses) {
            let setter = orbits.setters[clause.flag..clause.rays.end]
                .iter()
                .flatten()
                .next()?;
            let region = regions.get_mut(&components[orbits.variables[*setter].site])?;
            region.targets.push(target.square);
        }
        Some(
            regions
                .into_values()
                .filter(|region| !region.targets.is_empty())
                .collect(),
        )
    }
}
