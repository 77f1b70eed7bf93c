//! A puzzle as constraints on its candidates, with the given pieces worked in.

use std::ops::RangeInclusive;

use puzzle_board::{Kind, Shade, Square};

use crate::model::check::Breach;
use crate::model::mask::SquareMask;
use crate::model::puzzle::Puzzle;
use crate::model::troop::{Placed, TroopId};

/// A piece of the army on a square where it may stand.
pub(crate) struct Candidate {
    pub(crate) placed: Placed,
    /// The [open targets](Constraints::targets) that it controls.
    pub(crate) controls: Vec<Square>,
    /// The candidates on other squares that it attacks, where that breaks the peace.
    pub(crate) attacks: Vec<usize>,
    /// Its shade, if it is a bishop and one is wanted there.
    pub(crate) shade: Option<Shade>,
}

/// A target that the given pieces do not control for certain.
pub(crate) struct Target {
    pub(crate) square: Square,
    /// For each given rider that aims at it, the free squares on which the army can be in the way.
    pub(crate) rays: Vec<Vec<Square>>,
}

pub(crate) struct Constraints {
    /// In order.
    pub(crate) candidates: Vec<Candidate>,
    /// In order. There are none if it does not matter what is controlled.
    pub(crate) targets: Vec<Target>,
    /// How many of them stay uncovered.
    pub(crate) misses: RangeInclusive<usize>,
    /// The shades that lack a bishop.
    pub(crate) shades: Vec<Shade>,
    /// Whether the given pieces break the peace by themselves.
    pub(crate) is_broken: bool,
}

impl Constraints {
    /// Whether what each candidate does is the same wherever the others stand.
    pub(crate) fn accept(puzzle: &Puzzle) -> bool {
        let rides = (puzzle.troops().iter()).any(|troop| troop.unit.kind.moves().rides());
        !(puzzle.has_blocking() && (rides || puzzle.has_two_sides()))
    }

    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let (given, rules) = (puzzle.given(), puzzle.rules());
        let (mut shades, mut is_broken) = (Vec::new(), false);
        for breach in puzzle.check(given).breaches {
            match breach {
                Breach::NoBishopOn(shade) => shades.push(shade),
                _ => is_broken = true,
            }
        }
        let targets = open_targets(puzzle);
        let is_open = SquareMask::from_iter(targets.iter().map(|target| target.square));
        let are_enemies = |one, other| rules.peaceful && (one != other || !puzzle.has_two_sides());
        let unit_of = |troop: TroopId| puzzle.troops()[troop.index()].unit;

        let mut attacked = vec![SquareMask::default(); puzzle.troops().len()];
        for (from, unit) in given.pieces() {
            for (troop, attacked) in puzzle.troops().iter().zip(&mut attacked) {
                if are_enemies(unit.colour, troop.unit.colour) {
                    for square in given.lines(unit, from).flatten() {
                        attacked.insert(square);
                    }
                }
            }
        }
        let mut reaches = Vec::new();
        for square in puzzle.free_squares() {
            for (troop, _) in puzzle.numbered_troops() {
                let unit = unit_of(troop);
                let reach = SquareMask::from_iter(given.lines(unit, square).flatten());
                let attacks_given = (given.pieces()).any(|(at, other)| {
                    reach.contains(at) && are_enemies(unit.colour, other.colour)
                });
                if !attacks_given && !attacked[troop.index()].contains(square) {
                    reaches.push(((square, troop), reach));
                }
            }
        }

        let mut standing = vec![0..0; puzzle.size().squares().count()];
        let cell = |square: Square| square.rank() * puzzle.size().files() + square.file();
        for (nth, &((square, _), _)) in reaches.iter().enumerate() {
            let there = &mut standing[cell(square)];
            *there = if there.end == 0 { nth } else { there.start }..nth + 1;
        }
        let candidate = |&(placed, reach): &(Placed, SquareMask)| {
            let (square, unit) = (placed.0, unit_of(placed.1));
            let own = (!rules.guarded).then_some(square);
            let others = reach.iter().flat_map(|at| standing[cell(at)].clone());
            let is_enemy =
                |&other: &usize| are_enemies(unit.colour, unit_of(reaches[other].0.1).colour);
            let is_bishop = unit.kind == Kind::Bishop;
            Candidate {
                placed,
                controls: Vec::from_iter(reach.iter().chain(own).filter(|&s| is_open.contains(s))),
                attacks: others.filter(is_enemy).collect(),
                shade: Some(square.shade()).filter(|shade| is_bishop && shades.contains(shade)),
            }
        };
        Self {
            candidates: reaches.iter().map(candidate).collect(),
            targets,
            misses: puzzle.must_miss()..=puzzle.misses(),
            shades,
            is_broken,
        }
    }

    /// The number of the candidate that is `placed`.
    pub(crate) fn find(&self, placed: Placed) -> Option<usize> {
        (self
            .candidates
            .binary_search_by_key(&placed, |candidate| candidate.placed))
        .ok()
    }

    /// Whether every open target must be controlled.
    pub(crate) fn is_strict(&self) -> bool {
        self.misses == (0..=0) || self.targets.is_empty() && *self.misses.start() == 0
    }
}

fn open_targets(puzzle: &Puzzle) -> Vec<Target> {
    if puzzle.must_cover() == 0 && puzzle.must_miss() == 0 {
        return Vec::new();
    }
    let (given, blocks) = (puzzle.given(), puzzle.has_blocking());
    let mut controlled = SquareMask::default();
    let mut rays = Vec::new();
    for (from, unit) in given.pieces() {
        if !puzzle.rules().guarded {
            controlled.insert(from);
        }
        for line in given.lines(unit, from) {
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
                between.extend(Some(square).filter(|&s| blocks && puzzle.is_free(s)));
            }
        }
    }
    let target = |square| {
        let rays = rays.iter().filter(|(at, _)| *at == square);
        let rays = rays.map(|(_, between)| between.clone()).collect();
        Target { square, rays }
    };
    let open = puzzle.targets().filter(|&s| !controlled.contains(s));
    open.map(target).collect()
}
