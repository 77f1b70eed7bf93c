//! Optima on thin and walled boards, whose values HiGHS confirms, and the parts of a long search.

use piece_cover::{Army, Kind, Position, Puzzle, Tally};
use piece_cover::{Notation, Rules, Shard, Size, Watch};

const WALLED: &str = "...#......#.../......##....../............../......##....../............../\
    ...#......#.../..#...##...#../#.#........#.#/............../.#..#....#..#./##...#..#...##/......##......";

fn given(size: &str, position: &str) -> Position {
    let size: Size = size.parse().unwrap();
    match position {
        "" => size.into(),
        _ => Notation::new().size(size).position(position).unwrap(),
    }
}

#[test]
fn the_fewest_pieces_off_the_bare_square_board() {
    let plain = Rules::default();
    for (kind, size, position, rules, fewest) in [
        (Kind::Pawn, "4x31", "#h1 #x1", plain, 60),
        (Kind::Bishop, "10x13", "#d8", plain, 13),
        (Kind::Knight, "30x3", "", plain.guarded(true), 30),
        (Kind::Bishop, "4x32", "", plain, 24),
        (Kind::Bishop, "8x16", "", plain, 16),
        (Kind::Rook, "12x14", WALLED, plain, 17),
    ] {
        let puzzle = Puzzle::cover(given(size, position), Army::new(), rules).unwrap();
        let found = puzzle.fewest(kind, &Watch::new()).unwrap().unwrap();
        assert_eq!(found.value, fewest, "{kind:?} on {size}");
        assert!(found.puzzle.is_solution(&found.position));
    }
}

#[test]
fn a_fixed_army_is_refuted_by_the_same_bound() {
    let solves = |rooks| {
        let army = Army::new().with(rooks, Kind::Rook);
        let puzzle = Puzzle::cover(given("12x14", WALLED), army, Rules::default()).unwrap();
        puzzle.solve(&Watch::new()).unwrap().is_some()
    };
    assert_eq!([solves(16), solves(17)], [false, true]);
}

#[test]
fn the_most_squares_and_the_most_pieces() {
    let named = |name| Kind::named(name).unwrap();
    let wazirs = Army::new().with(18, named("wazir"));
    let puzzle = Puzzle::cover(given("16x19", ""), wazirs, Rules::default()).unwrap();
    assert_eq!(puzzle.best(&Watch::new()).unwrap().unwrap().value, 90);

    // The walls cut the middle rank in three.
    let puzzle = Puzzle::place(given("3x32", "#b2 #d2"), Army::new()).unwrap();
    let most = puzzle.most(Kind::Rook, &Watch::new()).unwrap().unwrap();
    assert_eq!(most.value, 5);
}

#[test]
fn a_long_search_keeps_its_division() {
    let army = Army::new().with(45, Kind::Knight);
    let puzzle = Puzzle::cover(given("17", ""), army, Rules::default()).unwrap();
    let mut tally = Tally::divided(Shard::WHOLE, "weighted/3");
    assert_eq!(puzzle.divide(&mut tally, &Watch::new()), Ok(()));
    assert_eq!(
        tally.ledger.division,
        "weighted/3 819244fb149dcf43 in 72 parts"
    );
}
