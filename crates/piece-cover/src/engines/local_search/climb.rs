//! Local search with dynamic weights (the breakout method).
//!
//! A step lifts the piece that is missed least, sets it down where it covers a random uncovered
//! square and gains most, and then raises the weight of every flaw that is left. A flaw that
//! lasts grows heavy until mending it is worth any other loss, so the search never stays in a
//! local minimum. The flaws are uncovered squares and, where peace is asked for, attacked pieces.
//!
//! Where many squares may stay uncovered, none is a flaw. They keep their weights, and a piece goes
//! wherever it gains most. Only random steps then leave a local minimum, so there are more of them.
//! Where few squares are to be covered it is the same, but each counts as a loss.

use std::cmp::Reverse;

use super::coverage::{Coverage, SearchSpace, Weights};
use super::trials::{Attempt, Flaws};
use crate::base::random::Random;
use crate::model::troop::{Placed, TroopId};
use crate::tables::attack_lines::{cell, square};
use crate::tables::lines::{CELLS, Cell, at};

/// The most steps of one climb. It keeps every sum of weights within an `i32`.
pub(super) const LONGEST: u64 = 100_000;

/// One step in so many lifts a piece at random.
const RANDOM_MOVE_ODDS: usize = 200;
/// The same where the squares keep their weights.
const UNWEIGHTED_RANDOM_MOVE_ODDS: usize = 4;

/// The weights of a search that has learned nothing yet.
pub(super) const EVEN_WEIGHTS: Weights = [1; CELLS];

pub(super) struct Climb<'a> {
    space: &'a SearchSpace<'a>,
    random: Random,
    coverage: Coverage<'a>,
    /// The army as it stands. The piece that was set down last is last.
    position: Vec<(Cell, TroopId)>,
    /// The uncovered squares, where they matter.
    uncovered: Vec<Cell>,
    /// For each cell, the weight of one attack on a piece that stands there.
    attack_weight: [i32; CELLS],
    /// For each cell, the step at which a piece last came or went.
    touched: [u32; CELLS],
    step: u32,
    /// Room to work in: cells to choose from, and a sum for each cell.
    choices: Vec<Cell>,
    sums: [i32; CELLS],
}

impl<'a> Climb<'a> {
    /// Starts from `start`, which may hold too many or too few pieces of each type, and of two
    /// pieces on one square keeps the first. `None` if it `gives_up` on a large army.
    pub(super) fn new(
        space: &'a SearchSpace<'a>,
        start: &[Placed],
        weights: Weights,
        (random, gives_up): (Random, &dyn Fn() -> bool),
    ) -> Option<Self> {
        let mut climb = Self {
            space,
            random,
            coverage: Coverage::new(space, weights),
            position: Vec::new(),
            uncovered: Vec::new(),
            attack_weight: [1; CELLS],
            touched: [0; CELLS],
            step: 0,
            choices: Vec::new(),
            sums: [0; CELLS],
        };
        let troops = space.puzzle.troops().iter();
        let mut wanted = Vec::from_iter(troops.map(|troop| troop.count as isize));
        for &(square, troop) in start {
            if climb.is_free(cell(square)) {
                climb.put(cell(square), troop);
                wanted[troop.index()] -= 1;
            }
        }
        for (troop, _) in space.puzzle.numbered_troops() {
            for _ in wanted[troop.index()]..0 {
                let piece = climb.least_missed(|_, other| other == troop);
                climb.lift(piece.expect("there are too many of this troop"));
            }
        }
        for (troop, _) in space.puzzle.numbered_troops() {
            for nth in 1..=wanted[troop.index()] {
                (nth % 16 != 0 || !gives_up()).then_some(())?;
                climb.set_down(troop, None);
            }
        }
        Some(climb)
    }

    /// Looks at up to `steps` positions, fewer if it finds a solution or `gives_up`, and returns the
    /// last of the best positions on the way.
    pub(super) fn run(&mut self, steps: u64, gives_up: &dyn Fn() -> bool) -> Attempt {
        let (mut least, mut best) = (self.weigh_flaws(), self.position.clone());
        let mut tries = 1;
        while tries < steps.min(LONGEST) && least != Flaws::NONE && !(tries % 16 == 0 && gives_up())
        {
            self.step += 1;
            let Some(piece) = self.piece_to_move() else {
                break;
            };
            let (from, troop) = self.lift(piece);
            self.set_down(troop, Some(from));
            let flaws = self.weigh_flaws();
            if flaws <= least {
                least = flaws;
                best.clone_from(&self.position);
            }
            tries += 1;
        }
        let placed = best.into_iter().map(|(cell, troop)| (square(cell), troop));
        Attempt {
            placed: placed.collect(),
            flaws: least,
            tries,
        }
    }

    /// The weights that the squares have reached.
    pub(super) fn weights(&self) -> Weights {
        self.coverage.weights()
    }

    /// Counts the flaws, and raises the weight of each.
    fn weigh_flaws(&mut self) -> Flaws {
        let (puzzle, mut broken) = (self.space.puzzle, usize::from(self.lacks_a_shade()));
        let uncovered = match self.space.worth_of_cover {
            0 => 0,
            _ if self.space.is_weighted => self.coverage.raise_uncovered(),
            _ => self.coverage.uncovered().count(),
        };
        if self.space.rules.peaceful {
            for cell in occupied(self.space, &self.position) {
                let attacked = self.coverage.attackers_of_piece(cell).0 > 0;
                self.attack_weight[at(cell)] += i32::from(attacked);
                broken += usize::from(attacked);
            }
        }
        Flaws::new(puzzle, broken, puzzle.area() - uncovered)
    }

    fn lacks_a_shade(&self) -> bool {
        self.space.rules.opposite_bishops && self.coverage.has_bishop() != [true; 2]
    }

    fn piece_to_move(&mut self) -> Option<usize> {
        let pieces = self.position.len();
        if pieces == 0 {
            return None;
        }
        // The piece that was set down last stays for a step, or it would only go back.
        let latest = self.position[pieces - 1].0;
        let bishop_only = self.lacks_a_shade();
        let space = self.space;
        let odds = match space.is_weighted || space.worth_of_cover == 0 {
            true => RANDOM_MOVE_ODDS,
            false => UNWEIGHTED_RANDOM_MOVE_ODDS,
        };
        let chosen = (self.random.below(odds) > 0).then(|| {
            self.least_missed(|cell, troop| {
                cell != latest && (!bishop_only || space.is_bishop(troop.index()))
            })
        });
        Some(
            chosen
                .flatten()
                .unwrap_or_else(|| self.random.below(pieces)),
        )
    }

    /// Of the pieces that `may_go`, the one whose lifting costs least; the longest unmoved of equals.
    fn least_missed(&mut self, may_go: impl Fn(Cell, TroopId) -> bool) -> Option<usize> {
        for &(cell, _) in &self.position {
            self.sums[at(cell)] = self.coverage.sole_weight(cell) * self.space.worth_of_cover;
        }
        if self.space.rules.peaceful {
            for cell in occupied(self.space, &self.position) {
                let (attackers, attacker) = self.coverage.attackers_of_piece(cell);
                let attack_weight = self.attack_weight[at(cell)];
                self.sums[at(cell)] = self.sums[at(cell)].wrapping_sub(attackers * attack_weight);
                if attackers == 1 {
                    self.sums[at(attacker)] = self.sums[at(attacker)].wrapping_sub(attack_weight);
                }
            }
        }
        (self.position.iter().enumerate())
            .filter(|&(_, &(cell, troop))| may_go(cell, troop))
            .min_by_key(|&(_, &(cell, _))| {
                i64::from(self.sums[at(cell)]) << 32 | i64::from(self.touched[at(cell)])
            })
            .map(|(piece, _)| piece)
    }

    /// Sets a piece down where it gains most, and if it can, not where it `came_from`.
    fn set_down(&mut self, troop: TroopId, came_from: Option<Cell>) {
        let space = self.space;
        self.uncovered.clear();
        if space.worth_of_cover != 0 {
            self.uncovered.extend(self.coverage.uncovered());
        }
        let mut choices = std::mem::take(&mut self.choices);
        choices.clear();
        if space.is_weighted && !self.uncovered.is_empty() {
            let target = self.uncovered[self.random.below(self.uncovered.len())];
            choices.extend((!space.rules.guarded).then_some(target));
            let occupants = self.coverage.occupants();
            (space.lines).attackers(troop.index(), target, occupants, |c| choices.push(c));
        }
        let has_bishop = self.coverage.has_bishop();
        let one_shade = space.rules.opposite_bishops
            && space.is_bishop(troop.index())
            && has_bishop[0] != has_bishop[1];
        let suits = |&cell: &Cell| {
            self.is_free(cell)
                && Some(cell) != came_from
                && !(one_shade && has_bishop[square(cell).shade() as usize])
        };
        choices.retain(suits);
        if choices.is_empty() {
            choices.extend(space.free.iter().copied().filter(suits));
        }
        if choices.is_empty() {
            choices.extend(space.free.iter().filter(|&&cell| self.is_free(cell)));
        }
        let cell = self.most_gainful(troop, &choices);
        self.put(cell, troop);
        self.choices = choices;
    }

    /// Of `choices`, where a piece of `troop` gains most; the longest untouched of equals.
    fn most_gainful(&mut self, troop: TroopId, choices: &[Cell]) -> Cell {
        self.sum_gains(troop, choices);
        let (before, after) = choices.split_at(self.random.below(choices.len()));
        let mut best = ((i32::MIN, Reverse(0)), after[0]);
        for &cell in after.iter().chain(before) {
            let mut rank = (self.sums[at(cell)], Reverse(self.touched[at(cell)]));
            if rank > best.0 && self.space.lines.has_blocking && self.space.worth_of_cover > 0 {
                rank.0 -= self.coverage.hidden_weight(cell, troop.index());
            }
            if rank > best.0 {
                best = (rank, cell);
            }
        }
        best.1
    }

    /// Puts in `sums` what a piece of `troop` would gain on each of `choices`, if it blocked nothing.
    fn sum_gains(&mut self, troop: TroopId, choices: &[Cell]) {
        let (space, coverage) = (self.space, &self.coverage);
        let (occupants, attack_weight, sums) =
            (coverage.occupants(), &self.attack_weight, &mut self.sums);
        let (covering, peaceful) = (space.worth_of_cover, space.rules.peaceful);
        let worth_attacking = |cell: Cell| {
            let mut worth = covering * coverage.wanting(cell);
            if peaceful {
                let is_enemy = coverage.holds_enemy_of(troop.index(), cell);
                worth -= i32::from(is_enemy) * attack_weight[at(cell)];
            }
            worth
        };
        let worth_standing_on = |cell: Cell| {
            let mut worth = covering * i32::from(!space.rules.guarded) * coverage.wanting(cell);
            if peaceful {
                worth -= coverage.attackers(troop.index(), cell).0 * attack_weight[at(cell)];
            }
            worth
        };
        // The same sums come from either end of the attacks: start from the end with fewer cells.
        let victims = if space.rules.peaceful {
            space.puzzle.given().pieces().len() + self.position.len()
        } else {
            0
        };
        if choices.len() <= self.uncovered.len() + victims {
            for &cell in choices {
                let mut sum = worth_standing_on(cell);
                space.lines.attacks(troop.index(), cell, occupants, |c| {
                    sum += worth_attacking(c)
                });
                sums[at(cell)] = sum;
            }
        } else {
            choices
                .iter()
                .for_each(|&cell| sums[at(cell)] = worth_standing_on(cell));
            let uncovered = self
                .uncovered
                .iter()
                .map(|&cell| (cell, covering * coverage.wanting(cell)));
            let victims = occupied(space, &self.position).take(victims);
            let victims = victims.filter(|&cell| coverage.holds_enemy_of(troop.index(), cell));
            for (target, worth) in
                uncovered.chain(victims.map(|cell| (cell, -attack_weight[at(cell)])))
            {
                space
                    .lines
                    .attackers(troop.index(), target, occupants, |cell| {
                        // Cells that are no choices hold stale sums, which may overflow unread.
                        sums[at(cell)] = sums[at(cell)].wrapping_add(worth);
                    });
            }
        }
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.space.may_stand[at(cell)] && self.coverage.occupants()[at(cell)].is_none()
    }

    fn put(&mut self, cell: Cell, troop: TroopId) {
        self.coverage.put(cell, troop.index());
        self.position.push((cell, troop));
        self.touched[at(cell)] = self.step;
    }

    fn lift(&mut self, piece: usize) -> (Cell, TroopId) {
        let (cell, troop) = self.position.swap_remove(piece);
        self.coverage.lift(cell);
        self.touched[at(cell)] = self.step;
        (cell, troop)
    }
}

/// The cells of all pieces, given and placed.
fn occupied(space: &SearchSpace<'_>, position: &[(Cell, TroopId)]) -> impl Iterator<Item = Cell> {
    let given = space
        .puzzle
        .given()
        .pieces()
        .map(|(square, _)| cell(square));
    given.chain(position.iter().map(|&(cell, _)| cell))
}
