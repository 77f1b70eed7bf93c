use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use puzzle_board::{Board, Kind, Notation, Piece, Position, Size, Square};

fn grid(text: &str) -> Result<String, String> {
    let position = text.parse::<Position>().map_err(|fault| fault.to_string());
    position.map(|position| position.grid())
}

#[test]
fn every_form_gives_the_same_position() {
    let clean = "......../......../......../......../......../......../.b....../Q.......";
    for text in [
        "Qa1 bb2",
        "QA1, bB2",
        "♕a1;♝\u{fe0e}b2",
        "[\"Qa1\", \"bb2\"]",
        "\u{feff}Puzzle 7\r\n\r\nQa1\r\nbb2\r\n",
        "Pieces: Qa1 bb2",
        "```text\nQa1 bb2\n```",
        "8/8/8/8/8/8/1b6/Q7",
        "8/8/8/8/8/8/1b15/Q7 w - - 0 1",
        "[FEN \"8/8/8/8/8/8/1b6/Q7 b KQkq e3 0 1\"]",
        "Saved 12/25/2026\n8/8/8/8/8/8/1♝6/♕7\n",
        &clean.replace('/', "\n").replace('.', "-"),
    ] {
        assert_eq!(grid(text).as_deref(), Ok(clean), "{text}");
    }
}

#[test]
fn an_array_may_stand_in_a_block_of_markdown() {
    let fenced = "```json\n[[\"Q\", null], [\"#\", \"b\"]]\n```\n";
    assert_eq!(grid(fenced).unwrap(), "Q./#b");
}

#[test]
fn runs_are_whole_numbers_where_the_ranks_allow() {
    let size = |text: &str| text.parse::<Position>().unwrap().size().to_string();
    assert_eq!(size("Q16/17"), "2x17");
    assert_eq!(size("1k15/8"), "2x8");
    assert_eq!(size("KKK/kkk w"), "2x3");
    assert_eq!(size("8"), "1x8");
}

#[test]
fn w_makes_b_the_other_colour() {
    assert_eq!(grid("W-B").unwrap(), "B.b");
    assert_eq!(grid("w-b").unwrap(), "B.b");
    assert_eq!(grid("B-b").unwrap(), "B.b");
    let knights = Notation::new().kind(Kind::Knight).position("W-B");
    assert_eq!(knights.unwrap().grid(), "N.n");
}

#[test]
fn a_printed_board_reads_back_with_its_marks() {
    let printed =
        "o 1 uncovered\n2 [♕] o  #\n1  *  .  ♞\n   a  b  c\n\nPieces: Qa2 nc1\nFEN: Q2/2n";
    assert_eq!(grid(printed).unwrap(), "Q.#/..n");
    assert_eq!(grid("\u{feff}a b c\rQ o .").unwrap(), "Q..");
}

#[test]
fn only_a_pattern_has_open_squares() {
    let (position, any) = Notation::new().pattern("??/#n").unwrap();
    assert_eq!(
        any,
        ["a2", "b2"].map(|name| name.parse::<Square>().unwrap())
    );
    assert_eq!(position.pattern_grid(&any), "??/#n");
    assert!(grid("??/#n").unwrap_err().contains("only in a goal"));
}

#[test]
fn faults_are_named_in_the_form_that_was_meant() {
    for (text, message) in [
        ("", "there is no board"),
        ("Qa1 Xb2", "column 5: 'Xb2' is not a piece on a square"),
        ("a1 b2", "'a1' is not a piece on a square"),
        ("Qa1 Q b2", "'Q' is not a piece on a square"),
        ("Queen on a1\nQb2", "'Queen'"),
        ("Qa1 Ba1", "column 5: two pieces stand on a1"),
        ("Qa9", "a9 is off the 8x8 board"),
        ("Qa1 #a1", "a1 is a wall"),
        ("8/3X4/8", "column 4: 'X' has no meaning in FEN"),
        ("8/7/8", "rank 2 has 7 squares and the top rank has 8"),
        ("1025/1025", "cannot be 2x1025"),
        ("99999999999999999999999", "sizes run from 1x1 to 1024x1024"),
        ("*.\n.*", "'*' in row 1, column 1 is not understood"),
        ("8/8\n8/8", "not understood"),
    ] {
        let fault = grid(text).expect_err(text);
        assert!(fault.contains(message), "{text}: {fault}");
    }
    let fault = Notation::new()
        .size(Size::CHESS)
        .position("Q./..")
        .unwrap_err();
    assert!(fault.to_string().contains("is 2x2 but the board is 8x8"));
}

#[test]
fn kinds_are_read_by_name_or_symbol() {
    for text in ["knight", "Knights", "n", "N", "♞"] {
        assert_eq!(text.parse(), Ok(Kind::Knight));
    }
    let fault = "nigt".parse::<Kind>().unwrap_err().to_string();
    assert!(fault.contains("did you mean 'knight'"), "{fault}");
}

fn positions() -> impl Strategy<Value = Position> {
    let side = || prop_oneof![3 => 1..4_usize, 1 => 1..=32_usize];
    let marks = prop::collection::vec((0..32_usize, 0..32_usize, "[#KQRBNPkqrbnp]"), 0..6);
    (side(), side(), marks).prop_map(|(ranks, files, marks)| {
        let square = |(rank, file, _): &(usize, usize, _)| Square::new(rank % ranks, file % files);
        let walls = marks.iter().filter(|mark| mark.2 == "#").filter_map(square);
        let board = Board::new(Size::new(ranks, files).unwrap());
        let mut position = Position::new(board.with_walls(walls).unwrap());
        for mark in &marks {
            if let Some(piece) = mark.2.chars().find_map(Piece::from_letter) {
                position.put(square(mark).unwrap(), piece).ok();
            }
        }
        position
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(64),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_written_reads_back(position in positions()) {
        let same = Ok(position.clone());
        prop_assert_eq!(&position.grid().parse(), &same);
        prop_assert_eq!(&position.grid().replace('/', "\r\n").parse(), &same);
        if let Some(fen) = position.fen() {
            prop_assert_eq!(&fen.parse(), &same, "{}", fen);
        }
        let walls = position.board().walls().map(|wall| format!("#{wall}"));
        let list: Vec<_> = position.piece_list().into_iter().chain(walls).collect();
        if !list.is_empty() {
            prop_assert_eq!(&Notation::new().size(position.size()).position(&list.join(" ")), &same);
        }
    }

    #[test]
    fn any_text_is_read_or_refused(text in "[-.#?QWBba0-38 ,|/\\[\\]\n♞w:]{0,12}") {
        if let Ok(position) = text.parse::<Position>() {
            prop_assert_eq!(position.grid().parse(), Ok(position));
        }
    }
}
