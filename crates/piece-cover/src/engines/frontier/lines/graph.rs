//! The lines as the vertices of a graph, whose edges are the squares where they cross.

use std::collections::BTreeMap;

use puzzle_board::{Leap, Square};

use super::super::orbits::orbit;
use crate::base::graph;
use crate::model::feature::Feature::{self, *};
use crate::model::puzzle::Puzzle;
use crate::model::symmetry::Permutation;
use crate::tables::lines::whole_lines;
use crate::tables::rows::Rows;

/// This reads the rules themselves, and of the rows only the candidates and the targets.
const SUPPORTS: &[Feature] = &[
    Wide, Walls, Given, Marks, Wrapped, Peace, Guard, Xray, Misses,
];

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
    /// The most vertices: the diagonals of 128×128. The time to order them is cubic.
    pub(super) const LIMIT: usize = 512;

    /// `None` unless the army is of one type that rides along two sets of lines, and the rules can be
    /// told by the lines.
    pub(super) fn new(puzzle: &Puzzle, rows: &Rows, symmetry: Permutation) -> Option<Self> {
        let (piece, rules) = (puzzle.only_troop()?.piece, puzzle.rules());
        let [one, other, _, _] = Vec::from_iter(piece.directions())[..] else {
            return None;
        };
        let is_plain = rows.misses.is_none() && puzzle.uses_only(SUPPORTS);
        if one.range != Leap::UNLIMITED || !is_plain || rules.peaceful && rules.guarded {
            return None;
        }

        let mut lines: Vec<Vec<Square>> = Vec::new();
        let mut lines_on = BTreeMap::new();
        for (set, direction) in [one, other].into_iter().enumerate() {
            for mut line in whole_lines(puzzle.given(), direction) {
                line.sort_unstable();
                // On a small torus, or between walls, a square's two lines may be one.
                let nth = lines
                    .iter()
                    .position(|same| *same == line)
                    .unwrap_or(lines.len());
                line.iter()
                    .for_each(|&on| lines_on.entry(on).or_insert([0; 2])[set] = nth);
                lines.extend((nth == lines.len()).then_some(line));
            }
        }
        let lines_of = |square: Square| lines_on[&square];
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
            let is_target = rows.targets.binary_search(&square).is_ok();
            crossing.has_target |= is_target;
            if !rows.on(square).is_empty() {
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
            rows.candidates.len()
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
        let vertices = 0..self.edges.len();
        let neighbours = |u: usize| {
            vertices
                .clone()
                .filter(move |&v| v == u || self.edges[u][v] != 0)
        };
        graph::components(vertices.len(), vertices.clone().map(neighbours))
    }
}
