use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use puzzle_text::{MAX_BYTES, Table};

/// The table as rows joined by `/`, or the message that refuses it.
fn read(text: &str, symbols: &str) -> Result<String, String> {
    let cell = |word: &str| match word {
        "" | "-" if symbols.contains('.') => Some('.'),
        _ => word.parse().ok().filter(|c: &char| symbols.contains(*c)),
    };
    let table = Table::read(text, symbols, cell).map_err(|error| error.to_string())?;
    let rows = table
        .rows()
        .map(|row| row.iter().map(|cell| cell.value).collect());
    Ok(rows.collect::<Vec<String>>().join("/"))
}

const CHESS: &str = ".#KQRBNPkqrbnp";

#[test]
fn a_board_is_read_however_it_is_typed() {
    for text in [
        "Q../..b",
        "Q--/--b/",
        "Q.. ..b",
        "\u{feff}\r\nQ..\r\n\r\n..b\r\n",
        "Q..\r..b",
        "My puzzle, 1/2/2026\n\nQ . .\n. . b\nWhite to play",
        "# Comment\n\tQ..\n\t..b",
        "Q,,\n,,b",
        "Q\t\t\n\t\tb\n",
        "Title;;;\n;;;\n;Q;.;.\n;.;.;b\n;;;",
        "\"Q\",\"\",\"\"\n\"\",\"\",\"b\"",
        "Q . .; . . b",
        r#"["Q..", "..b"]"#,
        r#"["Q . .", ". . b"]"#,
        "[\n [\"Q\", null, \"\"],\n [\" \", \"\", \"b\"]\n]",
        "  +-------+\n2 | Q . . |\n1 | . . b |\n  +-------+\n    a b c",
        " ---\n|Q--|\n|--b|\n ---",
        "┌───┬───┬───┐\n│ Q │   │   │ 2\n├───┼───┼───┤\n│   │   │ b │ 1\n└───┴───┴───┘\n  a   b   c",
        "|   | a | b | c |\n|---|:-:|---|---|\n| 2 | Q | | |\n| 1 | | | b |",
        "  abc\n2 Q.. 2\n1 ..b 1\n  abc",
        "rank,A,B,C\n2,Q,,\n1,,,b",
        "My board,,,\n,,,\nrank,a,b,c\n2,Q,,\n1,,,b\n,,,",
        ",0,1,2\n0,Q,,\n1,,,b",
        "\"\",V1,V2,V3\n1,Q,,\n2,,,b",
        "1 b . .\n2 . . Q\n  c b a",
        "o 1 uncovered\n2 [Q]<.>(.)\n1  .  .  b\n   a  b  c",
        "```text\nQ..\n..b\n```",
    ] {
        assert_eq!(read(text, CHESS).as_deref(), Ok("Q../..b"), "{text}");
    }
}

#[test]
fn blank_rows_of_a_spreadsheet_are_ranks() {
    assert_eq!(read("\t\nQ\t\n\t\n", CHESS).unwrap(), "../Q./..");
    assert_eq!(read("bb/--/BB", CHESS).unwrap(), "bb/../BB");
}

#[test]
fn digits_are_cells_wherever_they_can_be() {
    for text in [
        "01/10",
        "0 1\n1 0",
        "Board one\n0,1,\n1,0",
        ",0,1\n0,0,1\n1,1,0",
        "2 0 1\n1 1 0\n  a b",
        "[[0 1]\n [1 0]]",
        "[0 1; 1 0]",
        "   0  1\n0  0  1\n1  1  0",
        "0  0  1\n2  1  0\n  +0 +1",
    ] {
        assert_eq!(read(text, "01").as_deref(), Ok("01/10"), "{text}");
    }
    assert_eq!(read("0,1,2,3\n1,1,0,0", "01").unwrap(), "1100");
    assert_eq!(read("0,1,2,3\n1,1,0,0", "0123").unwrap(), "0123/1100");
    assert_eq!(
        read("0 1100\n4 0011\n8 0000", "01").unwrap(),
        "1100/0011/0000"
    );
}

#[test]
fn a_missing_digit_does_not_turn_its_row_into_labels() {
    // Every 2x2 and 3x3 table with one gap, but for the corner that pandas leaves blank.
    for side in [2, 3] {
        let gaps = (0..side * side).filter(|&gap| gap > 0 || side == 2);
        for (gap, bits) in gaps.flat_map(|gap| (0..1 << (side * side)).map(move |bits| (gap, bits)))
        {
            let cell = |at: usize| match at == gap {
                true => "\"\"".into(),
                false => format!("{}", bits >> at & 1),
            };
            let row = |row| Vec::from_iter((0..side).map(|at| cell(row * side + at))).join(",");
            let rows = Vec::from_iter((0..side).map(row));
            for text in [format!("[[{}]]", rows.join("],[")), rows.join("\n")] {
                let error = read(&text, "01").expect_err(&text);
                let cause = format!("row {}, column {} is empty", gap / side + 1, gap % side + 1);
                assert!(error.contains(&cause), "{text}: {error}");
            }
        }
    }
    assert_eq!(read(",0,1\n0,1,0", "01").unwrap(), "10");
    assert_eq!(read(",0\n0,1\n1,0", "01").unwrap(), "1/0");
}

#[test]
fn what_could_be_misread_is_refused_with_its_place() {
    for (text, message) in [
        ("", "there is no board"),
        ("hello", "line 1, column 1: 'hello' is not understood"),
        (
            "Qx..\n....",
            "line 1, column 2: 'x' in row 1, column 2 is not understood",
        ),
        ("xxxx\n....", "line 1, column 1: 'x'"),
        ("TSLD\n....", "line 1, column 1: 'TSLD'"),
        ("queen . .\n. . .", "'queen'"),
        (",queen,\n,,b", "'queen'"),
        ("Q..\nsome words\n...", "line 3"),
        (
            "Q../../...",
            "line 1, column 5: row 2 from the top ends at column 2",
        ),
        ("| Q |   |\n| . | b |", "may be a hole"),
        ("[[\"Q\", null], [\".\", \"b\"]]", "may be a hole"),
        ("---\n-+-\n--Q", "line 2"),
        ("Q  \n  b", "write '.' for each"),
        ("|Q  b|\n|Q  b|", "write '.' for each"),
        ("1 Q..\n2 ..b", "rank 1 is the bottom"),
        ("Q..\n..b\ncba", "the files run backwards"),
        ("3 Q..\n1 ..b", "is one missing?"),
        ("2 Q.. 1\n1 ..b 2", "disagree"),
        ("a b c d\nQ . .", "4 column labels for rows 3 wide"),
        ("[[\"Q\"], [\".\"]", "never closed"),
        ("[[\"Q\"], []]", "empty row"),
    ] {
        let error = read(text, CHESS).expect_err(text);
        assert!(error.contains(message), "{text}: {error}");
    }
    assert!(read("1,,0\n1,0,0", "01").unwrap_err().contains("empty"));
    assert!(read("0 1 10 1", "01").unwrap_err().contains("'10'"));
    assert!(
        read(&"0".repeat(MAX_BYTES + 1), "01")
            .unwrap_err()
            .contains("1 MiB")
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(64),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_read_reads_back(text in "[-.Qbac0-2 ,;|/\\[\\]\"+\t\n♕]{0,16}") {
        for symbols in [CHESS, "01"] {
            if let Ok(clean) = read(&text, symbols) {
                prop_assert_eq!(read(&clean, symbols), Ok(clean));
            }
        }
    }

    #[test]
    fn separators_change_nothing(
        rows in (1..6_usize).prop_flat_map(|n| prop::collection::vec(prop::collection::vec("[01]", n), 1..6)),
        between in "|[ ,;\t]|, ",
        end in "\n|\r\n|\n\n|/",
    ) {
        let join = |between: &str, end: &str| {
            rows.iter().map(|row| row.join(between)).collect::<Vec<_>>().join(end)
        };
        prop_assert_eq!(read(&join(&between, &end), "01"), Ok(join("", "/")));
    }
}
