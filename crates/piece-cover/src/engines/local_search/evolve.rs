//! Many runs of the local search: as a memetic algorithm, or as plain restarts.

use puzzle_board::Size;

use super::climb::{Climb, EVEN_WEIGHTS, LONGEST};
use super::coverage::{SearchSpace, Weights};
use super::trials::{Attempt, Flaws, Trials, WAVE};
use crate::base::random::Random;
use crate::model::symmetry::Permutation;
use crate::model::troop::Placed;

/// The steps that improve one offspring.
const STEPS_PER_CHILD: u64 = 6_000;
/// A population that does not improve for so many generations is given up for a new one.
const STALLED_GENERATIONS: usize = 20;

/// A member of the population.
struct Member {
    attempt: Attempt,
    /// The weights that its ancestors reached: the heavy squares are hard to cover.
    weights: Weights,
}

/// The genetic search. In each generation every member has one offspring by a random mate. The
/// offspring is improved by the local search, and takes its parent's place unless it is worse.
pub(super) fn evolve(trials: &mut Trials<'_>) {
    let space = &SearchSpace::new(trials.puzzle);
    let (size, symmetries) = (trials.puzzle.size(), trials.puzzle.symmetries());
    let mut population: Vec<Member> = Vec::new();
    let (mut record, mut stalled) = (Flaws::WORST, 0);
    while let Some(steps) = trials.next_wave(STEPS_PER_CHILD) {
        let offspring = trials.run_wave(|nth, mut random, gives_up| {
            let (start, weights) = match population.get(nth) {
                None => (Vec::new(), EVEN_WEIGHTS),
                Some(parent) => {
                    let mate = &population[random.below(WAVE)].attempt.placed;
                    let turn = symmetries.elements()[random.below(symmetries.order())];
                    let start = cross(&parent.attempt.placed, mate, turn, size, &mut random);
                    // The weights decay from parent to child, which also bounds them.
                    (start, parent.weights.map(|weight| 1 + weight * 13 / 16))
                }
            };
            let mut climb = Climb::new(space, &start, weights, (random, gives_up))?;
            Some((climb.run(steps, gives_up), climb.weights()))
        });
        let parents = std::mem::take(&mut population);
        let mut parents = parents.into_iter().map(|parent| parent.attempt);
        for (child, weights) in offspring {
            let better_parent = parents.next().filter(|parent| parent.flaws < child.flaws);
            let attempt = better_parent.unwrap_or(child);
            if attempt.flaws < record {
                (record, stalled) = (attempt.flaws, 0);
            }
            population.push(Member { attempt, weights });
        }
        stalled += 1;
        if stalled > STALLED_GENERATIONS {
            population.clear();
            record = Flaws::WORST;
        }
    }
}

/// Plain restarts: long climbs that know nothing of each other.
pub(super) fn restart(trials: &mut Trials<'_>) {
    let space = &SearchSpace::new(trials.puzzle);
    while let Some(steps) = trials.next_wave(LONGEST) {
        trials.run_wave(|_, random, gives_up| {
            let mut climb = Climb::new(space, &[], EVEN_WEIGHTS, (random, gives_up))?;
            Some((climb.run(steps, gives_up), ()))
        });
    }
}

/// The pieces of `parent`, with those in one region replaced by the pieces that `mate` has there
/// after `turn`. The region lies to one side of a random square, or toward one corner from it, so
/// that patterns of neighbours survive.
fn cross(
    parent: &[Placed],
    mate: &[Placed],
    turn: Permutation,
    size: Size,
    random: &mut Random,
) -> Vec<Placed> {
    const TOWARD: [(isize, isize); 8] = [
        (0, 1),
        (1, 0),
        (0, -1),
        (-1, 0),
        (1, 1),
        (1, -1),
        (-1, 1),
        (-1, -1),
    ];
    let (rank, file) = (
        random.below(size.ranks()) as isize,
        random.below(size.files()) as isize,
    );
    let (up, right) = TOWARD[random.below(TOWARD.len())];
    let within = |&(square, _): &Placed| {
        (square.rank() as isize - rank) * up >= 0 && (square.file() as isize - file) * right >= 0
    };
    let turned = mate.iter().map(|&placed| turn.placed(placed));
    let kept = parent.iter().copied().filter(|placed| !within(placed));
    kept.chain(turned.filter(within)).collect()
}
