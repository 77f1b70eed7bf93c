//! Hints that take pieces back.

use std::ops::ControlFlow;

use piece_cover::{Kind, Position, Puzzle, Square, Watch};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64;

#[test]
fn a_hint_takes_back_as_few_pieces_as_any_solution_does() {
    let (puzzle, watch) = (Puzzle::new("4Q+B".parse().unwrap()).unwrap(), Watch::new());
    let mut solutions = Vec::new();
    let keep = |solution: &Position| {
        solutions.push(solution.clone());
        ControlFlow::Continue(())
    };
    puzzle.solutions(&watch, keep).unwrap();
    let (mut random, mut squares) = (Pcg64::seed_from_u64(1), Vec::from_iter(puzzle.stand_on()));
    let mut five: [Square; 5] = ["e4", "c5", "a1", "g1", "d1"].map(|it| it.parse().unwrap());
    for _ in 0..60 {
        let kinds = [Kind::Queen; 4].into_iter().chain([Kind::Bishop]);
        let placed = Vec::from_iter(five.into_iter().zip(kinds));
        let astray = |solution: &Position| {
            let is_kept =
                |&&(at, kind): &&(Square, Kind)| solution.piece_at(at) == Some(kind.white());
            placed.len() - placed.iter().filter(is_kept).count()
        };
        let hint = puzzle.hint(&placed, &watch).unwrap().unwrap();
        assert_eq!(
            Some(hint.take_back.len()),
            solutions.iter().map(astray).min()
        );
        let kept = placed.iter().filter(|(at, _)| !hint.take_back.contains(at));
        let all = Vec::from_iter(kept.chain(&hint.add).copied());
        assert!(puzzle.is_solution(puzzle.after(&all).unwrap().given()));

        squares.sort_by_cached_key(|_| random.next_u32());
        five.copy_from_slice(&squares[..5]);
    }
}
