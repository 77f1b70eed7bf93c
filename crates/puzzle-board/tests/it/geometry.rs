//! The tables against the plain walk along lines, and the symmetries against their names.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use puzzle_board::{
    Attacks, Board, BoardError, Kind, Piece, Position, Size, Square, Symmetry, with_words,
};

fn square(rank: usize, file: usize) -> Square {
    Square::new(rank, file).unwrap()
}

/// Positions of every word count, with walls and pieces of both colours.
pub(crate) fn positions() -> impl Strategy<Value = Position> {
    let side = || prop_oneof![3 => 1..=9usize, 1 => 1..=32usize];
    let contents = prop::collection::vec((0..32usize, 0..32usize, 0..16usize), 0..40);
    (side(), side(), contents).prop_map(|(ranks, files, contents)| {
        let at = |&(rank, file, _): &(usize, usize, usize)| square(rank % ranks, file % files);
        let walls = contents.iter().filter(|content| content.2 >= 13).map(at);
        let board = Board::new(Size::new(ranks, files).unwrap());
        let mut position = Position::new(board.with_walls(walls).unwrap());
        for content in &contents {
            if let Some(letter) = "KQRBNPkqrbnp".chars().nth(content.2) {
                // A wall or an earlier piece may be in the way.
                let _ = position.put(at(content), Piece::from_letter(letter).unwrap());
            }
        }
        position
    })
}

fn tables_agree<const W: usize>(position: &Position) {
    let board = position.board();
    let tables = Attacks::<W>::new(board);
    let occupied = tables.set(position.pieces().map(|(square, _)| square));
    for (square, piece) in position.pieces() {
        let from = tables.index(square);
        let fast = tables.blocked(piece, from, occupied).into_iter();
        let fast: Vec<_> = fast.map(|index| tables.square(index)).collect();
        assert_eq!(fast, position.attacks(square));

        let lines: Vec<Vec<_>> = position
            .lines(piece, square)
            .map(Iterator::collect)
            .collect();
        assert_eq!(tables.unblocked(piece, from), tables.set(lines.concat()));
        for line in lines.iter().filter(|_| piece.kind.moves().rides()) {
            for (at, &to) in line.iter().enumerate() {
                let to = tables.index(to);
                assert_eq!(tables.behind(from, to), tables.set(line[at + 1..].to_vec()));
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(64),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_tables_agree_with_the_plain_walk(position in positions()) {
        with_words!(position.size(), W => tables_agree::<W>(&position));
    }

    #[test]
    fn a_symmetry_keeps_attacks_and_its_inverse_undoes_it(position in positions()) {
        for symmetry in Symmetry::ALL {
            let image = position.mapped(symmetry);
            prop_assert_eq!(&image.mapped(symmetry.inverse()), &position);
            let map = |square| symmetry.square(position.size(), square);
            for (from, _) in position.pieces().filter(|(_, piece)| piece.kind != Kind::Pawn) {
                let mut attacked: Vec<_> = position.attacks(from).into_iter().map(map).collect();
                attacked.sort();
                prop_assert_eq!(image.attacks(map(from)), attacked);
            }
        }
    }
}

#[test]
fn each_symmetry_sends_b1_where_its_name_says() {
    let images = Symmetry::ALL.map(|symmetry| symmetry.square(Size::CHESS, square(0, 1)));
    let names = images.map(|image| image.to_string());
    assert_eq!(names, ["b1", "g1", "b8", "g8", "a2", "h2", "a7", "h7"]);
}

#[test]
fn walls_and_unequal_sides_remove_symmetries() {
    let with_wall = |size, wall| Board::new(size).with_walls([wall]).unwrap().symmetries();
    assert_eq!(Board::default().symmetries(), Symmetry::ALL);
    assert_eq!(Board::new(Size::new(4, 5).unwrap()).symmetries().len(), 4);
    assert_eq!(
        with_wall(Size::CHESS, square(0, 0)),
        [Symmetry::Identity, Symmetry::MirrorRising]
    );
}

#[test]
fn files_go_on_after_z() {
    assert_eq!(square(0, 25).to_string(), "z1");
    assert_eq!(square(31, 31).to_string(), "af32");
    assert_eq!(square(1023, 1023).to_string(), "amj1024");
}

#[test]
fn a_piece_needs_an_empty_square_of_the_board() {
    let (a1, b1, a9) = (square(0, 0), square(0, 1), square(8, 0));
    let mut position = Position::new(Board::default().with_walls([b1]).unwrap());
    let queen = Kind::Queen.white();
    assert_eq!(position.put(a1, queen), Ok(()));
    assert_eq!(position.put(a1, queen), Err(BoardError::Occupied(a1)));
    assert_eq!(position.put(b1, queen), Err(BoardError::OnWall(b1)));
    assert_eq!(
        position.put(a9, queen).unwrap_err().to_string(),
        "a9 is off the 8x8 board, whose squares run from a1 to h8"
    );
    assert!(Size::new(0, 8).is_err() && Size::new(8, 1025).is_err());
}

#[test]
fn pieces_are_set_down_together_and_lifted_one_by_one() {
    let size = Size::new(1, 3).unwrap();
    let [a1, b1, c1] = [0, 1, 2].map(|file| square(0, file));
    let (rook, knight) = (Kind::Rook.white(), Kind::Knight.black());
    let board = Board::new(size).with_walls([b1]).unwrap();
    let set = Position::from(board).with_pieces([(c1, knight), (a1, rook)]);
    let mut position = set.unwrap();
    assert_eq!(position.grid(), "R#n");
    assert_eq!([a1, a1].map(|at| position.take(at)), [Some(rook), None]);
    assert_eq!(position.grid(), ".#n");
    let twice = Position::from(size).with_pieces([(b1, rook), (b1, knight)]);
    assert_eq!(twice, Err(BoardError::Occupied(b1)));
    assert_eq!(Position::from(size).size(), size);
}
