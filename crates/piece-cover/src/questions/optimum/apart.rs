//! The optimum of a puzzle that falls into regions, as a guarded cover by knights does.
//!
//! Its solutions are any solution of each region, side by side, so its bounds are their sums. A
//! region that is the image of another is not solved again. Stored progress is found by the region's
//! fingerprint, so a version that sees other regions still has the bounds of the whole.

use puzzle_board::{Kind, Position, Size};

use super::goal::{Goal, Objective};
use super::progress::OptimumProgress;
use super::search::Search;
use crate::engines::frontier::Frontier;
use crate::model::puzzle::Puzzle;
use crate::model::symmetry::Permutation;
use crate::run::tally::ResumeError;

impl Objective<'_> {
    /// The puzzles of its regions, if there are several and it is worth solving them apart. Riders
    /// are left together, for the sake of the bounds that their lines give on a whole board.
    pub(super) fn regions(self) -> Option<Vec<Puzzle>> {
        let Goal::Fewest(kind) = self.goal else {
            return None;
        };
        let is_large = self.puzzle.size().squares().count() > Size::CHESS.squares().count();
        (is_large && !kind.moves().rides()).then_some(())?;
        all_regions(self.puzzle, kind).filter(|regions| regions.len() > 1)
    }
}

pub(super) fn all_regions(puzzle: &Puzzle, kind: Kind) -> Option<Vec<Puzzle>> {
    let regions = Frontier::regions(&puzzle.without_any().with_any(kind).ok()?)?;
    let posed = regions.into_iter().map(|region| {
        let puzzle = puzzle.without_any().standing_on(region.stand_on).ok()?;
        puzzle.targeting(region.targets).ok()
    });
    posed.collect()
}

/// A region, as the image of one that is solved.
struct Image {
    /// Its place among those that are solved.
    of: usize,
    map: Permutation,
}

impl Search<'_> {
    /// Solves each of the `regions` in turn.
    pub(super) fn solve_apart(&mut self, regions: &[Puzzle]) -> Result<(), ResumeError> {
        let (originals, images) = originals(self.objective, regions);
        let taken_up = originals.iter().map(|&region| {
            let mut stored = self.progress.regions.iter();
            match stored.find(|stored| stored.is_of(region.puzzle)) {
                Some(stored) => stored.check(region).map(|()| stored.clone()),
                None => Ok(OptimumProgress::named(region)),
            }
        });
        self.progress.regions = taken_up.collect::<Result<_, _>>()?;
        self.progress.refutation = None;
        self.add_up(&images);
        for (nth, objective) in originals.into_iter().enumerate() {
            if self.progress.is_finished() {
                break;
            }
            let search = Search {
                objective,
                progress: self.progress.regions[nth].clone(),
                grain: self.grain,
                watch: self.watch,
                advanced: &mut |region| {
                    if !self.progress.is_finished() {
                        self.progress.regions[nth].clone_from(region);
                        self.add_up(&images);
                    }
                },
            };
            search.run()?;
        }
        Ok(())
    }

    /// Gives the whole what is known of its regions.
    fn add_up(&mut self, images: &[Image]) {
        let regions = &self.progress.regions;
        let bound = images.iter().map(|image| regions[image.of].bound).sum();
        let value: Option<usize> =
            (images.iter().map(|image| regions[image.of].best_value())).sum();
        if value.is_some_and(|value| !self.progress.reaches(value)) {
            self.offer(self.side_by_side(images));
        }
        self.tighten(bound);
    }

    /// The best positions of all the regions on one board.
    fn side_by_side(&self, images: &[Image]) -> Position {
        let puzzle = self.objective.puzzle;
        let units = images.iter().flat_map(|image| {
            let best = self.progress.regions[image.of].best();
            let units = best.into_iter().flat_map(Position::pieces);
            let added = units.filter(|&(square, _)| puzzle.is_free(square));
            added.map(|(square, unit)| (image.map.square(square), unit))
        });
        (puzzle.given().clone().with_pieces(units)).expect("the regions' free squares are apart")
    }
}

/// The regions that are no image of an earlier one, and each region as an image of those.
fn originals<'a>(whole: Objective<'_>, regions: &'a [Puzzle]) -> (Vec<Objective<'a>>, Vec<Image>) {
    let symmetries = whole.pose(whole.greatest.min(1)).symmetries();
    let (mut originals, mut images) = (Vec::<Objective<'_>>::new(), Vec::new());
    for region in regions {
        let image = originals.iter().enumerate().find_map(|(of, original)| {
            let mut maps = symmetries.elements().iter().copied();
            let map = maps.find(|&map| is_image(original.puzzle, map, region))?;
            Some(Image { of, map })
        });
        images.push(image.unwrap_or_else(|| {
            let (of, map) = (originals.len(), symmetries.elements()[0]);
            originals.push(Objective::new(region, whole.goal));
            Image { of, map }
        }));
    }
    (originals, images)
}

fn is_image(original: &Puzzle, map: Permutation, region: &Puzzle) -> bool {
    let role = |puzzle: &Puzzle, square| (puzzle.is_free(square), puzzle.is_target(square));
    // The free squares come first, since most maps fail at the first of them.
    let mut squares = original.free_squares().chain(original.size().squares());
    squares.all(|square| role(original, square) == role(region, map.square(square)))
}
