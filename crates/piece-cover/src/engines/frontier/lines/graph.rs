//! The lines as the vertices of a graph, whose edges are the squares where they cross.

use std::collections::BTreeMap;
use std::iter;

use puzzle_board::{Direction, Leap, Square};

use super::super::orbits::orbit;
use crate::model::puzzle::Puzzle;
use crate::model::symmetry::Permutation;
use crate::model::troop::TroopId;
use crate::tables::constraints::Constraints;

/// What lies where two orbits of lines cross, or one crosses itself.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Crossing {
    /// Whether one of the lines must hold a piece.
    pub(super) has_target: bool,
    /// The size of each orbit of squares that may be taken freely.
    pub(super) free: Vec<usize>,
    /// The size of each orbit of squares that may be matched: taken with no other piece on its lines.
    pub(super) lone: Vec<usize>,
}

/// The graph of the orbits of lines under one symmetry.
pub(super) struct Graph {
    /// Each different crossing, the empty one first.
    pub(super) kinds: Vec<Crossing>,
    /// By two vertices, the number of their crossing.
    pub(super) edges: Vec<Vec<usize>>,
    /// No count of one size has more bits.
    pub(super) bits: usize,
}

impl Graph {
    /// The most vertices.
    pub(super) const LIMIT: usize = 128;

    /// `None` unless the army is of one type that rides along two sets of lines, and the rules can be
    /// told by the lines.
    pub(super) fn new(
        puzzle: &Puzzle,
        constraints: &Constraints,
        symmetry: Permutation,
    ) -> Option<Self> {
        let (unit, rules) = (puzzle.only_troop()?.unit, puzzle.rules());
        let [one, other, _, _] = Vec::from_iter(unit.directions())[..] else {
            return None;
        };
        let is_plain = constraints.is_strict() && constraints.shades.is_empty();
        if one.range != Leap::UNLIMITED || !is_plain || rules.peaceful && rules.guarded {
            return None;
        }

        let mut lines: Vec<Vec<Square>> = Vec::new();
        let mut lines_on = BTreeMap::new();
        for (set, direction) in [one, other].into_iter().enumerate() {
            for square in puzzle.board().squares() {
                if lines_on.entry(square).or_insert([None; 2])[set].is_none() {
                    let line = line_through(puzzle, square, direction);
                    // On a small torus, or between walls, a square's two lines may be one.
                    let same = lines_on[&square][0].filter(|&nth: &usize| lines[nth] == line);
                    for &on in &line {
                        lines_on.entry(on).or_insert([None; 2])[set] = same.or(Some(lines.len()));
                    }
                    lines.extend(same.is_none().then_some(line));
                }
            }
        }
        let lines_of = |square: Square| lines_on[&square].map(|line| line.unwrap_or_default());
        let image = |line: usize| {
            let mut image = Vec::from_iter(lines[line].iter().map(|&on| symmetry.square(on)));
            image.sort_unstable();
            let [one, other] = lines_of(image[0]);
            if lines[one] == image { one } else { other }
        };
        let (mut vertex_of, mut vertices) = (vec![None; lines.len()], 0);
        for line in 0..lines.len() {
            if vertex_of[line].is_none() {
                (orbit(line, image).iter()).for_each(|&line| vertex_of[line] = Some(vertices));
                vertices += 1;
            }
        }
        if vertices > Self::LIMIT {
            return None;
        }

        let mut crossings = BTreeMap::<_, Crossing>::new();
        for square in puzzle.board().squares() {
            let squares = orbit(square, |at| symmetry.square(at));
            if squares.iter().any(|&other| other < square) {
                continue;
            }
            let [u, v] = lines_of(square).map(|line| vertex_of[line].unwrap_or_default());
            let crossing = crossings.entry((u.min(v), u.max(v))).or_default();
            let is_target = (constraints
                .targets
                .binary_search_by_key(&square, |t| t.square))
            .is_ok();
            crossing.has_target |= is_target;
            if constraints.find((square, TroopId::FIRST)).is_some() {
                let meets =
                    |&other: &Square| lines_of(other).iter().any(|l| lines_of(square).contains(l));
                let can_be_lone = !squares[1..].iter().any(meets);
                if can_be_lone && (rules.peaceful || rules.guarded && is_target) {
                    crossing.lone.push(squares.len());
                }
                crossing
                    .free
                    .extend((!rules.peaceful).then_some(squares.len()));
            }
        }
        let mut kinds = vec![Crossing::default()];
        let mut edges = vec![vec![0; vertices]; vertices];
        for ((u, v), mut crossing) in crossings {
            crossing.free.sort_unstable();
            crossing.lone.sort_unstable();
            let kind = kinds
                .iter()
                .position(|kind| *kind == crossing)
                .unwrap_or_else(|| {
                    kinds.push(crossing);
                    kinds.len() - 1
                });
            (edges[u][v], edges[v][u]) = (kind, kind);
        }

        // In peace, each line of one set has a piece on one of its squares, or none.
        let mut first_set = Vec::from_iter(lines_on.values().map(|lines| lines[0]));
        first_set.sort_unstable();
        let choices = first_set
            .chunk_by(|a, b| a == b)
            .map(|line| line.len().ilog2() as usize + 1);
        let bits = if rules.peaceful {
            choices.sum()
        } else {
            constraints.candidates.len()
        };
        Some(Self {
            kinds,
            edges,
            bits: bits + 1,
        })
    }

    pub(super) fn crossing(&self, u: usize, v: usize) -> &Crossing {
        &self.kinds[self.edges[u][v]]
    }

    /// The sets of vertices that are joined to each other.
    pub(super) fn components(&self) -> Vec<Vec<usize>> {
        let mut left = Vec::from_iter(0..self.edges.len());
        let component = || {
            let (mut component, mut next) = (vec![left.pop()?], 0);
            while let Some(&u) = component.get(next) {
                component.extend(left.extract_if(.., |v| self.edges[u][*v] != 0));
                next += 1;
            }
            Some(component)
        };
        iter::from_fn(component).collect()
    }
}

/// In order.
fn line_through(puzzle: &Puzzle, square: Square, direction: Direction) -> Vec<Square> {
    let ray = |way| (puzzle.given().topology()).line(puzzle.board(), square, way);
    let mut line = Vec::from_iter(
        ray(direction)
            .chain(ray(direction.reversed()))
            .chain([square]),
    );
    line.sort_unstable();
    line.dedup();
    line
}
