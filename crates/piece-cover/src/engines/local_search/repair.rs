//! Local search with dynamic weights for any [`Network`], and so for quotas.
//!
//! A counter that is out of its range costs its weight for each member too many or too few. A step lifts
//! the piece that costs least to lift, sets it down where that costs least, and raises the weight of each
//! counter that is still out. What each change would cost is kept up to date: a counter passes its costs
//! to its members, and a helper passes its own on while one member can turn it.

use std::ops::ControlFlow;

use puzzle_board::Square;

use super::climb::LONGEST;
use super::trials::{Attempt, Flaws, Trials};
use crate::base::random::Random;
use crate::model::puzzle::Puzzle;
use crate::tables::network::Network;

/// One step in so many moves a piece at random.
const RANDOM_MOVE_ODDS: usize = 200;
/// After so many steps every weight is halved, so that old flaws are forgotten: without a quota of
/// attacks, and with one. A square stays hard to cover, but a piece's flaw leaves with the piece.
const HALF_LIFE: [u64; 2] = [1000, 40];

pub(super) fn repair(trials: &mut Trials<'_>) {
    let puzzle = trials.puzzle;
    let Some(network) = &Network::new(puzzle, trials.watch) else {
        return;
    };
    while let Some(steps) = trials.next_wave(LONGEST) {
        trials.run_wave(|_, random, gives_up| {
            let no_room = Attempt {
                tries: steps,
                ..Attempt::NONE
            };
            let repair = Repair::new(puzzle, network, random);
            Some((repair.map_or(no_room, |mut it| it.run(steps, gives_up)), ()))
        });
    }
}

struct Repair<'a> {
    puzzle: &'a Puzzle,
    network: &'a Network,
    random: Random,
    /// The candidates that stand. The one that was set down last is last.
    position: Vec<usize>,
    is_taken: Vec<bool>,
    /// By variable: its value, what making it false and true would cost, and when it last changed.
    values: Vec<bool>,
    costs: Vec<[i64; 2]>,
    touched: Vec<u64>,
    /// By counter: its true members, its weight, and the costs that its members and its flag have of it.
    counts: Vec<i16>,
    weights: Vec<i64>,
    passed: Vec<([i64; 2], i64)>,
}

impl<'a> Repair<'a> {
    /// Starts with the army set down at random, unless that finds no room.
    fn new(puzzle: &'a Puzzle, network: &'a Network, random: Random) -> Option<Self> {
        let (variables, counters) = (network.flag_of.len(), network.counters.len());
        let mut repair = Self {
            puzzle,
            network,
            random,
            position: Vec::new(),
            is_taken: vec![false; puzzle.size().area()],
            values: vec![false; variables],
            costs: vec![[0; 2]; variables],
            touched: vec![0; variables],
            counts: vec![0; counters],
            weights: Vec::from_iter(
                (0..counters).map(|nth| i64::from(!network.troops.contains(&nth))),
            ),
            passed: vec![([0; 2], 0); counters],
        };
        repair.flip(network.always());
        (0..counters).for_each(|counter| repair.refresh(counter));
        for (id, troop) in puzzle.numbered_troops() {
            for _ in 0..troop.count {
                repair.set_down(id.index(), None, false)?;
            }
        }
        Some(repair)
    }

    fn run(&mut self, steps: u64, gives_up: &dyn Fn() -> bool) -> Attempt {
        let (mut least, mut best, mut tries) = ([i64::MAX; 2], self.position.clone(), 0);
        let half_life = HALF_LIFE[usize::from(self.puzzle.quotas().attacks.is_some())];
        loop {
            tries += 1;
            if tries % half_life == 0 {
                self.halve_weights();
            }
            let flaws = self.weigh_flaws();
            if flaws <= least {
                least = flaws;
                best.clone_from(&self.position);
            }
            let is_solved = flaws == [0; 2] && self.judge(&best, tries).flaws == Flaws::NONE;
            if is_solved
                || tries >= steps
                || tries % 16 == 0 && gives_up()
                || self.step(tries, flaws == [0; 2]).is_break()
            {
                return self.judge(&best, tries);
            }
        }
    }

    fn judge(&self, position: &[usize], tries: u64) -> Attempt {
        let placed = Vec::from_iter(position.iter().map(|&nth| self.network.candidates[nth]));
        Attempt {
            flaws: Flaws::of(self.puzzle, &placed),
            placed,
            tries,
        }
    }

    /// Moves one piece. If the counters see no flaw and the rule does, it `is_blind`.
    fn step(&mut self, step: u64, is_blind: bool) -> ControlFlow<()> {
        let Some(latest) = self.position.len().checked_sub(1) else {
            return ControlFlow::Break(());
        };
        let at_random = is_blind || self.random.below(RANDOM_MOVE_ODDS) == 0;
        let rank = |&nth: &usize| {
            (
                self.costs[self.position[nth]][0],
                self.touched[self.position[nth]],
            )
        };
        let nth = match at_random {
            true => self.random.below(latest + 1),
            false => (0..latest).min_by_key(rank).unwrap_or(0),
        };
        let from = self.position.swap_remove(nth);
        let (square, troop) = self.network.candidates[from];
        *self.taken(square) = false;
        self.flip(from);
        let to = self
            .set_down(troop.index(), Some(from), at_random)
            .expect("it can go back");
        (self.touched[from], self.touched[to]) = (step, step);
        ControlFlow::Continue(())
    }

    /// Sets a piece of `troop` down where that costs least, and if it can, not where it `came_from`.
    fn set_down(
        &mut self,
        troop: usize,
        came_from: Option<usize>,
        at_random: bool,
    ) -> Option<usize> {
        let own = &self.network.counters[troop].members;
        let (before, after) = own.split_at(self.random.below(own.len()));
        let (mut best, mut least) = (came_from, (i64::MAX, 0));
        for candidate in after.iter().chain(before).map(|&it| it as usize) {
            let rank = (self.costs[candidate][1], self.touched[candidate]);
            if rank < least
                && Some(candidate) != came_from
                && !*self.taken(self.network.candidates[candidate].0)
            {
                (best, least) = (Some(candidate), rank);
                if at_random {
                    break;
                }
            }
        }
        *self.taken(self.network.candidates[best?].0) = true;
        self.flip(best?);
        self.position.extend(best);
        best
    }

    fn taken(&mut self, square: Square) -> &mut bool {
        &mut self.is_taken[self.puzzle.size().index(square)]
    }

    /// By how much the rules are broken and the cover falls short. Each flaw grows heavier.
    fn weigh_flaws(&mut self) -> [i64; 2] {
        let (network, mut flaws) = (self.network, [0; 2]);
        for counter in network.troops.end..network.counters.len() {
            if self.passed[counter].1 > 0 && self.values[network.counters[counter].flag as usize] {
                flaws[usize::from(network.cover.contains(&counter))] += self.excess(counter, 0);
                self.weights[counter] += 1;
                self.refresh(counter);
            }
        }
        flaws
    }

    fn halve_weights(&mut self) {
        for counter in 0..self.weights.len() {
            if self.weights[counter] > 1 {
                self.weights[counter] -= self.weights[counter] / 2;
                self.refresh(counter);
            }
        }
    }

    /// How far `counter` would be out of its range with so many `more` members.
    fn excess(&self, counter: usize, more: i16) -> i64 {
        let (own, count) = (&self.network.counters[counter], self.counts[counter] + more);
        (own.least - count).max(count - own.most).max(0).into()
    }

    fn flip(&mut self, variable: usize) {
        let network = self.network;
        self.values[variable] ^= true;
        let change = if self.values[variable] { 1 } else { -1 };
        for &counter in &network.member_of[variable] {
            self.counts[counter as usize] += change;
            self.refresh(counter as usize);
        }
        (network.flag_of[variable].iter()).for_each(|&counter| self.refresh(counter as usize));
    }

    /// Brings up to date all that depends on `counter`.
    fn refresh(&mut self, counter: usize) {
        let (own, count) = (&self.network.counters[counter], self.counts[counter]);
        let (flag, weight) = (own.flag as usize, self.weights[counter]);
        if own.defines && self.values[flag] != (count >= own.least) {
            return self.flip(flag);
        }
        let (costs, cost) = if own.defines {
            let [to_lose, to_gain] = self.costs[flag];
            (
                [
                    to_lose * i64::from(count == own.least),
                    to_gain * i64::from(count == own.most),
                ],
                0,
            )
        } else {
            let (now, weight_if_bound) = (
                self.excess(counter, 0),
                weight * i64::from(self.values[flag]),
            );
            (
                [-1, 1].map(|more| weight_if_bound * (self.excess(counter, more) - now)),
                weight * now,
            )
        };
        let (were, was) = std::mem::replace(&mut self.passed[counter], (costs, cost));
        if costs != were {
            for &member in &own.members {
                self.charge(member as usize, [costs[0] - were[0], costs[1] - were[1]]);
            }
        }
        if cost != was {
            self.charge(flag, [was - cost, cost - was]);
        }
    }

    #[inline]
    fn charge(&mut self, variable: usize, more: [i64; 2]) {
        self.costs[variable] = [0, 1].map(|value| self.costs[variable][value] + more[value]);
        (self.network.definition(variable)).inspect(|&counter| self.refresh(counter));
    }
}
