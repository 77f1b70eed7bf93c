//! The terms of Burnside's lemma: the classes are the mean number of solutions that a symmetry fixes.

use std::collections::BTreeMap;

use num_integer::gcd;
use puzzle_board::{Size, Square};

use super::orbits::orbit;
use crate::model::symmetry::{Group, Permutation};

/// Some symmetries of `group`, the identity first, each with the number of those that fix as many
/// solutions for a plain reason: they generate conjugate subgroups. Each is worked out when it is asked for.
pub(super) fn terms(group: &Group, size: Size) -> impl Iterator<Item = (Permutation, usize)> {
    // A symmetry is known by where it takes a corner and its neighbours, and by its sides.
    type Action = ([Square; 3], bool);
    let origin = size.squares().next().expect("a board has a square");
    let base = [(0, 0), (0, 1), (1, 0)].map(|(r, f)| size.square(r, f).unwrap_or(origin));
    let after = move |map: Permutation, (squares, exchanges): Action| -> Action {
        let images = squares.map(|square| map.square(square));
        (images, exchanges != map.exchanges_sides())
    };
    let identity = (base, false);
    let inverse = |&map: &Permutation| orbit(identity, |so_far| after(map, so_far)).pop();
    let inverses = Vec::from_iter(group.elements().iter().filter_map(inverse));

    // On a thin board several elements act alike.
    let mut left = BTreeMap::new();
    for &map in group.elements() {
        left.entry(after(map, identity)).or_insert((map, 0)).1 += 1;
    }
    group.elements().iter().filter_map(move |&map| {
        left.get(&after(map, identity))?;
        let (powers, mut alike) = (orbit(identity, |so_far| after(map, so_far)), 0);
        for (exponent, power) in powers.iter().enumerate() {
            let Some(&(power, _)) = left.get(power).filter(|_| gcd(exponent, powers.len()) == 1)
            else {
                continue;
            };
            for (&other, &undone) in group.elements().iter().zip(&inverses) {
                let conjugate = after(other, after(power, undone));
                alike += left.remove(&conjugate).map_or(0, |(_, elements)| elements);
            }
        }
        Some((map, alike))
    })
}
