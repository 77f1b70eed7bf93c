//! Bounds on the pieces that are yet to come, by which hopeless frontiers are dropped.

use std::collections::HashMap;

use super::orbits::Orbits;
use super::order::Order;
use crate::base::graph;
use crate::model::symmetry::Permutation;
use crate::model::troop::TroopId;

/// The weight of one piece.
pub(super) const PIECE: i32 = 1 << 16;

/// By time: the most pieces of `troop` that the sites from then on can add. The variables are covered greedily by
/// cliques, of which a solution has one variable at most.
pub(super) fn room(orbits: &Orbits, order: &Order, troop: TroopId) -> Vec<usize> {
    let variables = &orbits.variables;
    let time_of = |&variable: &usize| order.times[variables[variable].site];
    let is_exclusive = |one: usize, flag| variables[one].sets.contains(&flag);
    let are_in_conflict = |one: usize, other: usize| {
        variables[one].conflicts.binary_search(&other).is_ok()
            || (variables[one].needs_clear.iter())
                .any(|&flag| is_exclusive(one, flag) && is_exclusive(other, flag))
    };
    let mut is_left = Vec::from_iter(variables.iter().map(|v| v.pieces_of(troop) > 0));
    let mut ending = vec![0; order.frontiers.len() + 1];
    for seed in (order.sites.iter()).flat_map(|&site| orbits.sites[site].variables.clone()) {
        if !is_left[seed] {
            continue;
        }
        let own = (variables[seed].needs_clear.iter()).filter(|&&flag| is_exclusive(seed, flag));
        let mut others = Vec::from_iter(own.flat_map(|&flag| &orbits.setters[flag]).copied());
        others.extend(&variables[seed].conflicts);
        others.retain(|&other| is_left[other] && other != seed);
        others.sort_by_key(time_of);
        let first = |all: &[usize]| all.first().copied();
        let clique = graph::grow_clique(vec![seed], others, are_in_conflict, first);
        clique.iter().for_each(|&member| is_left[member] = false);
        let pieces = clique.iter().map(|&v| variables[v].pieces_of(troop)).max();
        ending[clique.iter().map(time_of).max().unwrap_or(0)] += pieces.unwrap_or(0);
    }
    let mut later = 0;
    for pieces in ending.iter_mut().rev() {
        later += *pieces;
        *pieces = later;
    }
    ending
}

/// Weights such that no variable sets more than its pieces weigh, so that the weight of the clauses
/// that do not hold yet is a lower bound on the pieces to come.
pub(super) struct Weights {
    pub(super) of_flags: Vec<i32>,
    /// Before this time the pieces may waste only half of what a solution may.
    pub(super) half: usize,
}

impl Weights {
    /// The weights after so many `rounds` of work, for solutions up to some `symmetries`.
    ///
    /// Some pieces *waste* their own weight less that of the clauses that they satisfy. Two disjoint
    /// sets waste no less together than apart. So if a symmetry that keeps the weights exchanges the
    /// first sites with others, then a solution or its image wastes half at most on the first.
    pub(super) fn new(
        orbits: &Orbits,
        order: &Order,
        rounds: usize,
        symmetries: &[Permutation],
    ) -> Self {
        let of_flags = dual(orbits, rounds);
        let site_on = |at| (orbits.sites).binary_search_by_key(&at, |site| site.squares[0]);
        let first_sites = |symmetry: &Permutation| {
            let is_apart = |&(time, &site): &(usize, &usize)| {
                let image = site_on(symmetry.square(orbits.sites[site].squares[0]));
                image.is_ok_and(|image| order.times[image] > time)
            };
            order.sites.iter().enumerate().take_while(is_apart).count()
        };
        let squares = orbits.sites.iter().map(|site| site.squares[0]);
        let is_exchange =
            |map: &&Permutation| squares.clone().all(|at| map.square(map.square(at)) == at);
        let exchanges = symmetries.iter().filter(is_exchange);
        let best = (exchanges.map(|map| (first_sites(map), map))).max_by_key(|own| own.0);

        // The mean of the weights and their image is as feasible as they are.
        let mean = best.and_then(|(half, map)| {
            let mut mean = of_flags.clone();
            let flags = orbits.wanted().map(|flag| (&orbits.setters[flag], flag));
            let flag_of = HashMap::<_, _>::from_iter(flags);
            for flag in orbits.wanted() {
                // With one troop and no symmetry, a variable has the number of its site.
                let image =
                    |&setter: &usize| site_on(map.square(orbits.sites[setter].squares[0])).ok();
                let own = &orbits.setters[flag];
                let mut setters = own.iter().map(image).collect::<Option<Vec<_>>>()?;
                setters.sort_unstable();
                let image = *flag_of.get(&setters).filter(|_| flag_of[own] == flag)?;
                mean[flag] = of_flags[flag].midpoint(of_flags[image]);
            }
            Some((mean, half))
        });
        let (of_flags, half) = mean.unwrap_or((of_flags, 0));
        Self { of_flags, half }
    }
}

/// Solves the dual of the covering linear programme roughly, by so many `rounds` of the primal-dual
/// hybrid gradient method, and then makes it feasible in whole numbers. Only the strength of the bound
/// depends on floating point.
fn dual(orbits: &Orbits, rounds: usize) -> Vec<i32> {
    let variables = &orbits.variables;
    let mut flags = Vec::from_iter(orbits.wanted());
    flags.retain(|&flag| !orbits.setters[flag].is_empty());

    let (mut chosen, mut ahead) = (vec![0f32; variables.len()], vec![0f32; variables.len()]);
    let mut dual = vec![0f32; orbits.setters.len()];
    let mut mean = dual.clone();
    for round in 0..rounds {
        for (nth, variable) in variables.iter().enumerate() {
            let load: f32 = variable.sets.iter().map(|&flag| dual[flag]).sum();
            let gain = (load - variable.pieces.len() as f32) / variable.sets.len().max(1) as f32;
            let next = (chosen[nth] + gain).max(0.0);
            (ahead[nth], chosen[nth]) = (2.0 * next - chosen[nth], next);
        }
        for &flag in &flags {
            let setters = &orbits.setters[flag];
            let cover: f32 = setters.iter().map(|&setter| ahead[setter]).sum();
            dual[flag] = (dual[flag] + (1.0 - cover) / setters.len() as f32).max(0.0);
            mean[flag] += (dual[flag] - mean[flag]) * (8.0 / (round + 8) as f32);
        }
    }

    let mut weights = Vec::from_iter(mean.iter().map(|mean| (mean * PIECE as f32) as i64));
    let allowed = |variable: usize| variables[variable].pieces.len() as i64 * i64::from(PIECE);
    let load = |variable: usize, weights: &[i64]| -> i64 {
        variables[variable].sets.iter().map(|&f| weights[f]).sum()
    };
    for (nth, variable) in variables.iter().enumerate() {
        let load = load(nth, &weights);
        if load > allowed(nth) {
            (variable.sets.iter()).for_each(|&f| weights[f] = weights[f] * allowed(nth) / load);
        }
    }
    for &flag in &flags {
        let spare = (orbits.setters[flag].iter()).map(|&v| allowed(v) - load(v, &weights));
        weights[flag] += spare.min().unwrap_or(0);
    }
    weights.into_iter().map(|weight| weight as i32).collect()
}
