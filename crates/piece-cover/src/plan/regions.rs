//! The fewest pieces for a puzzle that falls into regions, as a guarded cover by knights does.
//!
//! Its solutions are any solution of each region, side by side, so its bounds are their sums. A
//! region that is the image of another is not solved again. Stored progress is found by the region's
//! fingerprint, so a version that sees other regions still has the bounds of the whole.

use puzzle_board::Position;
use puzzle_watch::Watch;

use super::gap::Gap;
use super::progress::OptimumProgress;
use crate::base::graph;
use crate::model::feature::Feature::{self, *};
use crate::model::goal::{Goal, Objective};
use crate::model::puzzle::Puzzle;
use crate::model::symmetry::Permutation;
use crate::run::tally::ResumeError;
use crate::tables::rows::{Row, Rows};

pub(super) struct Regions {
    /// Those that are no image of an earlier one.
    pub(super) originals: Vec<Objective>,
    /// Each region, as the image of one of those.
    images: Vec<(usize, Permutation)>,
}

impl Regions {
    /// A region is posed by marking its squares, so no rule may ask anything of the others.
    pub(super) const SUPPORTS: &[Feature] =
        &[Walls, Given, Marks, Wrapped, Peace, Guard, Xray, Blocking];

    /// `None` unless the army is empty, and the rows fall into several components that have targets.
    pub(super) fn new(whole: &Objective, watch: &Watch) -> Option<Self> {
        let (puzzle, sized) = (&whole.puzzle, whole.typical());
        (matches!(whole.goal, Goal::Fewest(_)) && puzzle.pieces() == 0).then_some(())?;
        let rows = Rows::new(&sized, watch).filter(|rows| !rows.is_broken())?;
        let sets = rows.rows.iter().map(Row::candidates);
        let components = graph::components(rows.candidates.len(), sets);
        let posed = Vec::from_iter(components.iter().filter_map(|component| {
            let is_inside = |row: &Row| row.candidates().take(1).any(|at| component.contains(&at));
            let targets = (rows.targets.iter().zip(&rows.rows)).filter(|(_, row)| is_inside(row));
            let squares = component.iter().map(|&at| rows.candidates[at].0);
            let region = puzzle.clone().standing_on(squares).ok()?;
            region.targeting(targets.map(|(&target, _)| target)).ok()
        }));
        (posed.len() > 1).then_some(())?;

        let symmetries = sized.symmetries();
        let (mut originals, mut images) = (Vec::<Objective>::new(), Vec::new());
        for region in posed {
            (!watch.is_stopped()).then_some(())?;
            let image = originals.iter().enumerate().find_map(|(of, original)| {
                let mut maps = symmetries.elements().iter().copied();
                Some(of).zip(maps.find(|&map| is_image(&original.puzzle, map, &region)))
            });
            images.push(image.unwrap_or_else(|| {
                originals.push(Objective::new(&region, whole.goal));
                (originals.len() - 1, symmetries.elements()[0])
            }));
        }
        Some(Self { originals, images })
    }

    /// The progress of each original: what is stored `of` it, or else none.
    pub(super) fn take_up(
        &self,
        of: &[OptimumProgress],
    ) -> Result<Vec<OptimumProgress>, ResumeError> {
        let take_up = |region: &Objective| match of.iter().find(|own| own.is_of(&region.puzzle)) {
            Some(stored) => stored.check(region).map(|()| stored.clone()),
            None => Ok(OptimumProgress::named(region)),
        };
        self.originals.iter().map(take_up).collect()
    }

    /// Gives the `whole` the progress of the `nth` original, and so the sums over all regions.
    pub(super) fn add_up(&self, whole: &mut Gap<'_>, nth: usize, progress: &OptimumProgress) {
        if whole.progress.is_finished() {
            return;
        }
        whole.progress.regions[nth].clone_from(progress);
        let (puzzle, originals) = (&whole.objective.puzzle, &whole.progress.regions);
        let regions = self.images.iter().map(|&(of, map)| (&originals[of], map));
        let bound = regions.clone().map(|(own, _)| own.bound).sum();
        let value: Option<usize> = regions.clone().map(|(own, _)| own.best_value()).sum();
        let pieces = regions.flat_map(|(own, map)| {
            let pieces = own.best().into_iter().flat_map(Position::pieces);
            let added = pieces.filter(|&(square, _)| puzzle.is_free(square));
            added.map(move |(square, piece)| (map.square(square), piece))
        });
        let better = value.filter(|&value| !whole.progress.reaches(value));
        let side_by_side = better.map(move |_| puzzle.given().clone().with_pieces(pieces));
        whole.offer(side_by_side.map(|placed| placed.expect("the regions are apart")));
        whole.tighten(bound);
    }
}

fn is_image(original: &Puzzle, map: Permutation, region: &Puzzle) -> bool {
    let role = |puzzle: &Puzzle, square| (puzzle.is_free(square), puzzle.is_target(square));
    // The free squares come first, since most maps fail at the first of them.
    let mut squares = original.free_squares().chain(original.size().squares());
    squares.all(|square| role(original, square) == role(region, map.square(square)))
}
