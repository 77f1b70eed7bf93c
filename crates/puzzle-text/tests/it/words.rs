use puzzle_text::{closest, file_index, file_name, quote, read_size, square_indices, words};

#[test]
fn sizes_are_read_as_typed() {
    for text in ["4x5", "4X5", "4×5", " 4 x 5\r\n", "4 by 5", "4*5"] {
        assert_eq!(read_size(text), Ok((4, 5)), "{text}");
    }
    let overflow = "99999999999999999999999";
    for text in [
        "", "x", "4x", "0", "4x0", "-4", "4 5", "4x5x6", "4.5", overflow,
    ] {
        let message = read_size(text).unwrap_err().to_string();
        assert!(message.contains("such as 8 or 4x5"), "{text}: {message}");
    }
}

#[test]
fn files_run_past_z() {
    assert_eq!(
        [0, 25, 26, 31, 702].map(file_name),
        ["a", "z", "aa", "af", "aaa"]
    );
    assert!((0..2000).all(|file| file_index(&file_name(file)) == Some(file)));
    assert_eq!(square_indices("AF32"), Some((31, 31)));
    for text in ["", "a", "1", "a1b", "é1", "a-1", "zzzzzzzzzzzzzzzzzzzzz1"] {
        assert_eq!(square_indices(text), None, "{text}");
    }
}

#[test]
fn words_know_their_places() {
    let found = words("\u{feff}♕a1, \"b2\"\r\n\r\n [c3]").unwrap();
    let found: Vec<_> = found
        .iter()
        .map(|w| (w.text, w.place.line, w.place.column))
        .collect();
    assert_eq!(found, [("♕a1", 1, 1), ("b2", 1, 7), ("c3", 3, 3)]);
}

#[test]
fn only_near_words_are_suggested() {
    let known = ["queen", "king", "knight"];
    assert_eq!(closest("QEUEN", known), Some("queen"));
    assert_eq!(closest("knig", ["queen", "knight"]), Some("knight"));
    for far_fetched in ["elephant", "green", "quiet"] {
        assert_eq!(closest(far_fetched, known), None);
    }
    assert_eq!(closest("most", ["best"]), None);
    assert_eq!(closest("eight", ["knight"]), None);
}

#[test]
fn quoted_text_is_short_and_harmless() {
    assert_eq!(quote("a\x1b[0m"), r"'a\u{1b}[0m'");
    assert_eq!(quote(&"a".repeat(1000)).chars().count(), 43);
}
