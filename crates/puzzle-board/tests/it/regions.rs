//! Grids of regions, as people type them.

use puzzle_board::{Regions, Symmetry, Tint};

const GRID: &str = "AAAABB/ACDABB/CCDDDB/CBBBBB/CEEBEF/CCEEEF";

/// [`GRID`] with other marks, each row by `row`.
fn spelt(marks: &str, between: &str, row: impl Fn(String) -> String) -> String {
    let marks = Vec::from_iter(marks.split(' '));
    let cells = |row: &str| {
        Vec::from_iter(row.bytes().map(|it| marks[usize::from(it - b'A')])).join(between)
    };
    GRID.split('/').map(cells).map(row).collect()
}

#[test]
fn every_spelling_gives_the_same_regions() {
    let mut texts = Vec::new();
    for (marks, separators) in [
        ("A B C D E F", &["", " ", ",", "\t"][..]),
        ("f e d c b a", &["", " "]),
        ("p o r g b y", &["", " "]),
        ("0 1 2 3 4 5", &["", " ", ";"]),
        ("1 2 3 4 5 6", &["", " ", ", "]),
        ("7 8 9 10 11 12", &[" ", ","]),
        ("🟥 🟦 🟩 🟨 ⬜️ 🟪", &["", " "]),
        (
            "red Blue green light-blue darkgreen grey",
            &[" ", ",", "\t"],
        ),
        ("lilac mauve ochre puce taupe russet", &[" ", ","]),
        (
            "#ff0000 #00ff00 #0000ff #ffff00 #00ffff #ff00ff",
            &[" ", ","],
        ),
    ] {
        for between in separators {
            let lines = spelt(marks, between, |row| row + "\r\n");
            texts.extend([
                format!("Queens #502\n\n{lines}"),
                spelt(marks, between, |row| row + "/"),
                lines,
            ]);
        }
        texts.push(format!(
            "[{}]",
            spelt(marks, "\", \"", |row| format!("[\"{row}\"],\n"))
        ));
    }
    texts.push(format!(
        "[{}]",
        spelt("0 1 2 3 4 5", ",", |row| format!("[{row}],"))
    ));
    texts.push(format!(
        "[{}]",
        spelt("A B C D E F", "", |row| format!("\"{row}\","))
    ));
    texts.push("2  A A B\n1  C . B\n   a b c".into());
    let last = texts.pop().unwrap();
    assert_eq!(last.parse::<Regions>().unwrap().to_string(), "AAB/C.B");
    for text in texts {
        let read = text.parse::<Regions>().map(|it| it.to_string());
        assert_eq!(read.as_deref(), Ok(GRID), "{text}");
    }
}

#[test]
fn digits_that_touch_are_a_mark_each() {
    for (text, grid) in [
        ("12/12", "AB/AB"),
        ("112/122/333", "AAB/ABB/CCC"),
        ("3\n112\n122\n333", "AAB/ABB/CCC"),
        ("1 12/12 12", "AB/BB"),
    ] {
        assert_eq!(text.parse::<Regions>().unwrap().to_string(), grid);
    }
    assert!("112/1/333".parse::<Regions>().is_err());
}

#[test]
fn a_slip_is_refused() {
    for (text, cause) in [
        ("AAB\nA?B\nCCB", "'?' in row 2, column 2"),
        ("AAB\nAB\nCCB", "row 2"),
        ("red,red\nblue,,", "row"),
        ("AB/AB\nCD/CD", "2 boards"),
        ("", "no board"),
    ] {
        let fault = text.parse::<Regions>().unwrap_err().to_string();
        assert!(fault.contains(cause), "{text}: {fault}");
    }
}

#[test]
fn any_number_of_regions_reads_back_however_it_is_turned() {
    for side in [1, 5, 7, 8] {
        let size = puzzle_board::Size::new(side, side + 1).unwrap();
        let regions = Regions::new(size, |square| (square.file() != 1).then_some(square));
        for symmetry in Symmetry::ALL {
            let image = regions.mapped(symmetry);
            assert_eq!(image.to_string().parse(), Ok(image.clone()));
            assert_eq!(image.mapped(symmetry.inverse()), regions);
        }
    }
}

#[test]
fn a_region_goes_by_its_colour_if_no_other_has_that_name() {
    let regions: Regions = "🟥🔴/🟦🟩".parse().unwrap();
    let names = Vec::from_iter((0..4).map(|it| regions.colour_name(it)));
    assert_eq!(names, [None, None, Some("blue"), Some("green")]);
    let colours = [
        [250, 120, 100],
        [150, 190, 255],
        [30, 60, 160],
        [223; 3],
        [185, 178, 158],
    ];
    let names = Vec::from_iter(Tint::named(&colours).into_iter().map(|it| it.name));
    assert_eq!(names, ["red", "light blue", "dark blue", "grey", "brown"]);
    assert!(Tint::palette().count() >= 32);
}
