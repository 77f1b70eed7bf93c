//! The optional features, which `--all-features` tests.

#[cfg(feature = "serde")]
#[test]
fn values_are_stored_as_text_and_checked_when_read() {
    use puzzle_board::{Board, Kind, Piece, Position, Size, Square, Topology};
    use serde_json::{from_value, json, to_value};

    type All = (
        Square,
        Size,
        Kind,
        Piece,
        Board,
        Position,
        [Kind; 2],
        Position,
    );
    let position = "Z1/2  Legend: Z = zebra; torus";
    let stored = json!([
        "d4",
        "4x5",
        "knight",
        "q",
        ".#",
        "Q./.n",
        ["camel", "X=NN"],
        position
    ]);
    let all: All = from_value(stored.clone()).unwrap();
    assert_eq!((all.0.rank(), all.1.files(), all.2), (3, 5, Kind::Knight));
    assert_eq!(
        (all.3, all.7.topology()),
        (Kind::Queen.black(), Topology::Torus)
    );
    assert_eq!(to_value(all).unwrap(), stored);
    assert!(from_value::<Size>(json!("1025")).is_err());
    assert!(from_value::<Board>(json!("Q.")).is_err());
}

#[cfg(feature = "shakmaty")]
#[test]
fn shakmaty_agrees_on_every_square_and_piece() {
    use puzzle_board::{BoardError, Position, Square};

    for theirs in shakmaty::Square::ALL {
        let ours = Square::from(theirs);
        assert_eq!(
            (ours.to_string(), ours.try_into()),
            (theirs.to_string(), Ok(theirs))
        );
    }
    assert!(shakmaty::Square::try_from("i1".parse::<Square>().unwrap()).is_err());

    let theirs = shakmaty::Board::new();
    let ours = Position::from(&theirs);
    assert_eq!(ours.fen(), Some(theirs.to_string()));
    assert_eq!(ours.try_into(), Ok(theirs));
    for other in ["Q./..", "#a1"] {
        let position: Position = other.parse().unwrap();
        assert_eq!(
            shakmaty::Board::try_from(position),
            Err(BoardError::NoChessboard)
        );
    }
}
