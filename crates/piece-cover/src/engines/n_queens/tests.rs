//! The search against the general one, and the vector code against its scalar twin.

use puzzle_board::{Kind, Size};

use super::NQueens;
use crate::model::army::Army;
use crate::model::puzzle::Puzzle;
use crate::model::rules::Rules;
use crate::slow;
use crate::tables::cpu::Simd;

fn place(ranks: usize, files: usize, queens: usize) -> Puzzle {
    Puzzle::place(
        Size::new(ranks, files).unwrap(),
        Army::new().with(queens, Kind::Queen),
    )
    .unwrap()
}

/// Solutions that a quarter turn keeps come at 5, 12 and 13.
#[test]
fn it_lists_and_counts_what_the_general_search_lists() {
    for n in 5..=12 {
        let puzzle = place(n, n, n);
        let general = slow::general(&puzzle);
        let expected = slow::listed_by(&*general, &puzzle);
        assert_eq!(
            slow::listed_by(&NQueens::new(&puzzle, None).unwrap(), &puzzle),
            expected
        );
        for simd in [None, Simd::detect()] {
            let count = slow::counted_by(&NQueens::new(&puzzle, simd).unwrap());
            assert_eq!(
                count,
                slow::count(&puzzle, &expected),
                "{n} queens with {simd:?}"
            );
        }
    }
}

#[test]
fn it_takes_only_a_full_square_of_peaceful_queens() {
    let cover = |rules| Puzzle::cover(Size::CHESS, slow::army("8Q"), rules).unwrap();
    let peaceful = Rules::default().peaceful(true);
    assert!(slow::is_taken(&cover(peaceful), NQueens::NAME));
    for puzzle in [
        place(4, 4, 4),
        place(8, 8, 7),
        place(8, 9, 8),
        cover(Rules::default()),
        cover(peaceful)
            .standing_on(Size::CHESS.squares().skip(1))
            .unwrap(),
        cover(peaceful.guarded(true)),
    ] {
        assert!(!slow::is_taken(&puzzle, NQueens::NAME), "{puzzle:?}");
    }
}
