//! Boards as other programs write them, and several at once.

use puzzle_board::{Kind, Notation, Size};

/// The grids that a text holds, parted by spaces and with `!` for each remark, or its fault.
fn read(notation: Notation, text: &str) -> String {
    match notation.read_all(text) {
        Ok(readings) => {
            let grids = readings
                .iter()
                .map(|it| it.setup.position.grid() + &"!".repeat(it.remarks.len()));
            Vec::from_iter(grids).join(" ")
        }
        Err(fault) => format!("error: {fault}"),
    }
}

#[track_caller]
fn all_give(notation: Notation, grids: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(read(notation, text), grids, "{text}");
    }
}

#[track_caller]
fn all_refuse(notation: Notation, cases: &[(&str, &str)]) {
    for (text, cause) in cases {
        let read = read(notation, text);
        assert!(
            read.starts_with("error") && read.contains(cause),
            "{text}: {read}"
        );
    }
}

#[test]
fn several_boards_are_told_apart() {
    let texts = [
        "Q.\n..\n\n.Q\n..",
        "Solution 1\nQ .\n. .\nSolution 2\n. Q\n. .\n",
        "Day1\nQ .\n. .\nDay2\n. Q\n. .\n",
        "Q.\n..\n=====\n.Q\n..",
        "Q,\n,\n\n,Q\n,\n",
        "Q;.\n.;.\n;\n.;Q\n.;.",
        "Q./..\n.Q/..",
        "Q ./. .\n. Q/. .",
        "Q1/2\n\n1Q/2 w - - 0 1\n",
        "id,fen\n1,Q1/2\n2,1Q/2",
        "Solution 1: Q1/2\nSolution 2: 1Q/2\nFound them all",
        r#"["Q1/2 w - - 0 1", "1Q/2 w - - 0 1"]"#,
        r#"["Q./..", ".Q/.."]"#,
        r#"[["Q.", ".."], [".Q", ".."]]"#,
        "['Q.', '..']\n['.Q', '..']",
        r#"[[["Q", "."], [".", "."]], [[".", "Q"], [".", "."]]]"#,
        "2 Q .\n1 . .\n  a b\n\n2 . Q\n1 . .\n  a b",
        "Start    Goal\n2 Q .    2 . Q\n1 . .    1 . .\n  a b      a b",
        "[Event \"a\"]\n[FEN \"Q1/2 w - - 0 1\"]\n\n*\n\n[Event \"b\"]\n[FEN \"1Q/2\"]\n\n*",
    ];
    all_give(Notation::new(), "Q./.. .Q/..", &texts);
    for text in texts {
        let fault = Notation::new().position(text).unwrap_err().to_string();
        assert!(fault.contains("there are 2 boards"), "{text}: {fault}");
    }
    all_give(Notation::new(), "Q../... .Q./...", &["Q../...\n.Q./..."]);
    all_give(
        Notation::new(),
        "Q../... Q./..",
        &["One:\nQ..\n...\nTwo:\nQ.\n.."],
    );
}

#[test]
fn blank_lines_that_might_only_space_a_board_out_need_its_size() {
    let oblong = "Q..\n...\n\n.Q.\n...";
    all_give(
        Notation::new(),
        "Q../.../.Q./...",
        &["Q..\n\n...\n\n.Q.\n\n..."],
    );
    all_give(
        Notation::new(),
        "Q.../..../..../....",
        &["Q...\n....\n\n....\n...."],
    );
    let doubtful = [oblong, "Q.\n..\n\n.Q", "Q..\n...\n...\n\n...\n..."];
    all_refuse(Notation::new(), &doubtful.map(|text| (text, "--board")));
    let sized = |ranks, files| Notation::new().size(Size::new(ranks, files).unwrap());
    all_give(sized(2, 3), "Q../... .Q./...", &[oblong]);
    all_give(sized(4, 3), "Q../.../.Q./...", &[oblong]);
    all_give(sized(4, 2), "Q./../.Q/..", &["Q.\n..\n\n.Q\n.."]);
    all_give(
        Notation::new(),
        "Q./..",
        &["Title\n\n2 Q.\n1 ..\n\n  ab\n\n"],
    );
}

#[test]
fn piece_lists_are_several_in_brackets_or_where_they_collide() {
    let small = Notation::new().size(Size::new(2, 2).unwrap());
    let texts = [r#"[["Qa1","Rb1"],["Qa2","Rb2"]]"#, "[Qa1, Rb1]\n[Qa2, Rb2]"];
    all_give(small, "../QR QR/..", &texts);
    all_give(small, "../QR .R/Q.", &["Qa1 Rb1\nQa1 Rb2"]);
    let alike = "Qa1 Rb1\nQa2 Rb2";
    all_refuse(small, &[(alike, "one board, or a board each")]);
    all_give(small.pieces(2), "../QR QR/..", &[alike]);
    all_give(small.pieces(4), "QR/QR", &[alike]);
    all_give(small, "../Q. ../.Q", &["[Qa1]\n[Qb1]"]);
    all_give(small, "../QQ", &["Qa1\nQb1"]);
    all_give(small, "qr/QR", &["White: Qa1 Rb1\nBlack: qa2 rb2"]);
}

#[test]
fn fen_is_found_in_links_games_and_test_suites() {
    let texts = [
        "3/1Q1/2k_w_-_-_0_1",
        "https://example.org/editor/3/1Q1/2k_w_-_-_0_1?color=white",
        "Try example.org/analysis/standard/3/1Q1/2k",
        "https://example.com/analysis?fen=3%2F1Q1%2F2k+w+-+-+0+1&flip=false",
        "[Event \"?\"]\n[Date \"2020.01.02\"]\n[FEN \"3/1Q1/2k w - - 0 1\"]\n\n*",
        "3/1Q1/2k w - - bm Qb3; id \"set 1/2\";",
        "Date: 1/2/26\n3/1Q1/2k\nFrom https://example.org/puzzles/7",
        "Pieces: Qb2 kc1\nFEN:    3/1Q1/2k",
        "Pieces: Qb2 kc1\nGrid:   .../.Q./..k",
    ];
    all_give(Notation::new(), ".../.Q./..k", &texts);
    all_give(Notation::new(), "Q./..!", &["[FEN \"Q1/2 w\"]\n\n1. Qb2 *"]);
}

#[test]
fn a_board_of_one_unnamed_piece_takes_the_kind() {
    let queens = Notation::new().kind(Kind::Queen);
    let texts = [
        "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0",
        "4\n0100\n0001\n1000\n0010",
        "[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 0. 0. 0.]\n [0. 0. 1. 0.]]",
        "-X--/---X/X---/--X-",
        "2 4 1 3",
        "Solution 1: (1, 3, 0, 2)",
        "[1, 3,\n 0, 2]",
        "2413",
    ];
    all_give(queens, ".Q../...Q/Q.../..Q.", &texts);
    let lists = [
        "1 2 3\n3 2 1",
        "[[0, 1, 2], [2, 1, 0]]",
        "Solution 1\n1 2 3\n\n(3, 2, 1)\n2 solutions",
        "1. 1 2 3\n2) 3 2 1",
        "001\n010\n100\n\n100\n010\n001",
    ];
    all_give(queens, "..Q/.Q./Q.. Q../.Q./..Q", &lists);
    all_refuse(
        queens,
        &[("1 2\n2 1", "--pairs"), ("[[1, 2], [2, 1]]", "--pairs")],
    );
    all_refuse(
        queens,
        &[("2 4 1 5", "neither from 0 to 3 nor from 1 to 4")],
    );
    let slips = [("inf,4,1,3\n3,1,4,2", "'inf'"), ("0,1\n1,1E+00", "'1E+00'")];
    all_refuse(queens, &slips);
    assert!(Notation::new().read("2 4 1 3").is_err());
}

#[test]
fn size_lines_and_two_letter_cells_are_read() {
    let texts = [
        "2 3\nN.#\n..p",
        "2x3\nN.#\n..p",
        "2 3\n\nN.#\n..p",
        "| N | . | # |\n|:-:|---|---|\n| . | . | p |",
        "[['N' '.' '#']\n ['.' '.' 'p']]",
        "2 | N . #\n1 | . . p\n   ------\n    a b c",
        "N.#\n..p\nhttps://example.org/12/11/10",
        "WN . #\n. . BP",
        r###"[["wN", "--", "##"], ["--", "--", "bp"]]"###,
    ];
    all_give(Notation::new(), "N.#/..p", &texts);
    all_give(Notation::new(), "Q./..", &["2\nQ./.."]);
    all_give(Notation::new(), "B./.b", &["WB ..\n.. BB"]);
    all_give(Notation::new(), "b./.b", &["BB ..\n.. bb"]);
}

#[test]
fn prose_round_a_drawn_board_is_no_rank() {
    let texts = [
        "2B can cover it (1 wall).\n\n3 uncovered (o)\n2 [B] o\n1  .  #\n   a  b\n\nb2 is bad: a b.",
        "   ~ ~\n2 ~ B + ~\n1 ~ : # ~\n   ~ ~\n    a b",
    ];
    all_give(Notation::new(), "B./.#", &texts);
}

#[test]
fn a_slip_is_named_and_leaves_no_smaller_board() {
    all_refuse(
        Notation::new(),
        &[
            ("4\n.#.\n...\n...", "size line says 4x4 but the grid is 3x3"),
            ("Q.\n..\n\n.x\n..", "line 4, column 2: 'x'"),
            ("Q1/2\n1Q/2\nQ 3\n", "line 3, column 1"),
            ("Q1/2\n1Q/3", "line 2"),
            ("3 Q .\n2 . . .\n1 . . .\n  a b c", "row 1 from the top"),
            ("4 Q . .\n2 . . .\n1 . . .\n  a b c", "is one missing?"),
            ("3 queen . .\n2 . . .\n1 . . .\n  a b c", "'queen'"),
            ("https://example.org/study/abc", "not understood"),
            ("[Event \"?\"]\n\n1. e4 e5 *", "no FEN tag"),
        ],
    );
}

#[test]
fn no_part_of_a_board_is_dropped_or_taken_for_another() {
    all_refuse(
        Notation::new(),
        &[
            ("White: Qa1, Rb2; Black: ka8", "is not understood"),
            ("Qa1 and Qb3", "'and'"),
            ("Q.. top\n...\n...", "'top'"),
            ("...\n...\nQ.. White", "'White'"),
            ("Q . . is the top row\n. . .\n. . .", "'is'"),
            ("3 Q.. the top row\n2 ...\n1 ...", "'the'"),
            ("aed.\n....", "'aed.'"),
            ("Q1/2, 1Q/2", "not understood"),
            ("Q1/2 w - - 0 1, 1Q/2 w - - 0 1", "not understood"),
            ("8\nQa1", "not understood"),
            ("[Q][.]\n[.][b]", "a row or a cell"),
            ("|a|b|c|\n|-|-|-|\n|Q|.|.|", "a rule or a row"),
            ("a b\nQ .\n. .", "--board 2x2"),
            ("Q.\n..\nab", "--board 2x2"),
            ("  c b a\n2 Q . .\n1 . . .", "the files run backwards"),
            (r#"[[null, null], [".", "Q"]]"#, "may be a hole"),
        ],
    );
    let queens = Notation::new().kind(Kind::Queen);
    all_refuse(
        queens,
        &[("[(1, 3, 0, 2), (2, 0, 3, 1)]", "not understood")],
    );
    let slips = [
        ("0004\n0000\n0000\n0000\n0100", "'4' in row 1"),
        ("; 0 1\n0 0 0", "';'"),
        ("--|--\n--1--", "row 2 from the top"),
        ("0,0,0\nqueen,0,1", "'queen'"),
        (r#"["000", "002", "001"]"#, "'2' in row 2"),
        (r#"["10", "e1"]"#, "'10'"),
        ("2  1 ;\n1  0 0\n   a b", "';'"),
        ("2  1 [\n1  0 0\n   a b", "row 1 from the top"),
        (r#"["`1", "..", ".."]"#, "not understood"),
    ];
    all_refuse(queens, &slips);
    let small = Size::new(2, 2).unwrap();
    all_give(Notation::new().size(small), "Q./..", &["a b\nQ .\n. ."]);
    let pairs = queens.size(small).pairs(0).pieces(1);
    all_give(pairs, "Q./.Q .Q/Q.", &["[[[0,0],[1,1]],[[0,1],[1,0]]]"]);
}

/// Work that grew with the square of their length would not end.
#[test]
fn a_long_text_of_no_board_is_refused() {
    let line = |nth: usize| Vec::from_iter((0..100).map(|at| format!("Z{}", 100 * nth + at)));
    let lists = (0..800).map(|nth| format!("Qa1 {}\n", line(nth).join(" ")));
    for text in [
        ".".repeat(100_000) + &"\n".repeat(100_000),
        "1 . ".repeat(50_000) + "\n" + &"a ".repeat(50_000),
        lists.collect(),
    ] {
        assert!(Notation::new().read_all(&text).is_err());
    }
}
