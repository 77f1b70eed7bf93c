//! One cell of a valid text is changed, in every form. What is read is then the position with that
//! square changed, or a refusal: never the same position, another size or another number of boards.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use puzzle_board::{Kind, Notation, Size};
use puzzle_text::{Table, file_name};

type Cells = Vec<Vec<String>>;

/// Each way to lay cells out: what stands before a row, between cells, after a row and between
/// rows, and then what stands above and below. `#` is a row's rank, and `@` its index.
#[rustfmt::skip]
const LAYOUTS: [[&str; 6]; 18] = [
    ["", "", "", "\n", "", ""],
    ["", "", "", "/", "", ""],
    ["", "", "", "\r\n\r\n", "", ""],
    ["", " ", "", "\n", "", ""],
    ["", " ", "", "/", "", ""],
    ["", ",", "", "\n", "", ""],
    ["", ";", "", "\r\n", "", ""],
    ["", "\t", "", "\n", "", ""],
    ["", "", "", "\n", "SIZE\n", ""],
    ["", " ", "", "\n", "SIZE\n", ""],
    ["\"", "", "\"", ", ", "[", "]"],
    ["[\"", "\", \"", "\"]", ",\n ", "[", "]"],
    ["[", ", ", "]", "\n", "", ""],
    ["| ", " | ", " |", "\n+-----+\n", "+-----+\n", "\n+-----+"],
    ["|", "", "|", "\n", "+-----------+\n", "\n+-----------+"],
    ["#  ", " ", "", "\n", "", "\n   FILES"],
    ["| # | ", " | ", " |", "\n", "| | FILES |\n|---|---|---|\n", ""],
    ["@,", ",", "", "\n", ",NUMBERS\n", ""],
];

fn lay_out(cells: &Cells, [before, between, after, rows, above, below]: [&str; 6]) -> String {
    let (height, width) = (cells.len(), cells[0].len());
    let labels = |name: fn(usize) -> String| Vec::from_iter((0..width).map(name)).join(between);
    let fill = |part: &str| {
        part.replace("SIZE", &format!("{height} {width}"))
            .replace("FILES", &labels(file_name))
            .replace("NUMBERS", &labels(|column| column.to_string()))
    };
    let row = |(at, row): (usize, &Vec<String>)| {
        let before = before.replace('#', &(height - at).to_string());
        before.replace('@', &at.to_string()) + &row.join(between) + after
    };
    fill(above) + &Vec::from_iter(cells.iter().enumerate().map(row)).join(rows) + &fill(below)
}

/// A reader, and the spellings of each thing that its cells can say.
struct Cast {
    spellings: &'static [&'static [&'static str]],
    /// For each board, what each cell says, by rows from the top.
    read: fn(&str) -> Option<Vec<Vec<String>>>,
}

fn boards(notation: Notation, text: &str) -> Option<Vec<Vec<String>>> {
    let setups = notation.read_all(text).ok()?;
    let rows = |grid: String| grid.split('/').map(String::from).collect();
    Some(
        setups
            .iter()
            .map(|it| rows(it.setup.position.grid()))
            .collect(),
    )
}

const EMPTY: &[&str] = &[".", "-", "_", "0", "0.0", "o", "*", "+", ":", "x"];

const CASTS: [Cast; 4] = [
    Cast {
        spellings: &[EMPTY, &["Q", "♕"], &["#"], &["n"]],
        read: |text| boards(Notation::new(), text),
    },
    Cast {
        spellings: &[
            &["0", "0.0", ".", "-", "_", "o", "+", ":"],
            &["1", "1.0", "x", "X", "*", "Q", "♕", "W", "w"],
        ],
        read: |text| boards(Notation::new().kind(Kind::Queen), text),
    },
    Cast {
        spellings: &[&["-", ".", "_", "0", "0.0"], &["x"]],
        read: |text| {
            let region = Notation::new().region(text).ok()?;
            let size = region.size()?;
            let squares = region.squares(size).ok()?;
            let mark = |square| if squares.contains(&square) { 'x' } else { '.' };
            let marks = Vec::from_iter(size.squares().map(mark));
            Some(vec![
                marks
                    .chunks(size.files())
                    .rev()
                    .map(String::from_iter)
                    .collect(),
            ])
        },
    },
    Cast {
        spellings: &[&["0"], &["1"]],
        read: |text| {
            let coin = |cell: &str| ["0", "1"].into_iter().find(|side| *side == cell);
            let table = Table::read(text, "0 or 1", coin).ok()?;
            Some(vec![
                table
                    .rows()
                    .map(|row| row.iter().map(|it| it.value).collect())
                    .collect(),
            ])
        },
    },
];

fn slips() -> impl Strategy<Value = String> {
    let words = select(&["♕", "é", "│", "─", "1.0", "0.0", "10", "queen", "inf"][..]);
    prop_oneof![8 => "[!-~]", 1 => words.prop_map(String::from)]
}

/// Asserts that `after` is `before` with at most one cell of its first board changed.
fn differs_only_at(
    before: &[Vec<String>],
    after: &[Vec<String>],
    (row, column): (usize, usize),
) -> Result<bool, TestCaseError> {
    let mut mended = after.to_vec();
    prop_assert_eq!(mended.len(), before.len(), "the number of boards");
    prop_assert_eq!(mended[0].len(), before[0].len(), "the height");
    prop_assert_eq!(mended[0][row].len(), before[0][row].len(), "the width");
    mended[0][row].replace_range(column..=column, &before[0][row][column..=column]);
    prop_assert_eq!(&mended, before);
    Ok(after != before)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5000,
        rng_seed: RngSeed::Fixed(64),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_slip_in_a_grid_changes_one_square_or_is_refused(
        cast in 0..CASTS.len(),
        layout in select(&LAYOUTS[..]),
        (height, width) in (2..6_usize, 2..6_usize),
        contents in prop::collection::vec(0..8_usize, 25),
        (title, caption) in (select(&["", "", "My first board\n"][..]), select(&["", "", "\nWhite has to play"][..])),
        (row, column, slip) in (any::<Index>(), any::<Index>(), slips()),
    ) {
        let Cast { spellings, read } = &CASTS[cast];
        let spelling = |at: usize| *spellings.get(contents[at]).unwrap_or(&spellings[0]);
        let cell = |row, column| spelling(5 * row + column)[0].to_owned();
        let mut cells: Cells = (0..height).map(|row| (0..width).map(|at| cell(row, at)).collect()).collect();
        let text = |cells: &Cells| format!("{title}{}{caption}", lay_out(cells, layout));
        let valid = text(&cells);
        let before = read(&valid);
        // Two columns of numbers under a title of as many words, or beside an index, are ambiguous.
        prop_assume!(before.is_some() || width > 2 || cast == 0);
        let before = before.ok_or_else(|| TestCaseError::fail(valid))?;
        prop_assert_eq!((before.len(), before[0].len(), before[0][0].len()), (1, height, width));

        let at = (row.index(height), column.index(width));
        // Where cells touch, several characters are several cells.
        prop_assume!(!layout[1].is_empty() || slip.chars().count() == 1);
        // A word in the corner may name an index.
        prop_assume!(at != (0, 0) || slip.len() < 3);
        cells[at.0][at.1].clone_from(&slip);
        if let Some(after) = read(&text(&cells)) {
            let old = spelling(5 * at.0 + at.1);
            let is_same = old.contains(&&*slip) || cast == 2 && old == ["x"] && !spellings[0].contains(&&*slip);
            let is_changed = differs_only_at(&before, &after, at).map_err(|it| TestCaseError::fail(format!("{it}\n{}", text(&cells))))?;
            prop_assert!(is_changed || is_same, "{}", text(&cells));
        }
    }

    #[test]
    fn a_slip_in_a_list_of_boards_changes_one_square_or_is_refused(
        form in 0..5_usize,
        ranks in prop::collection::vec(Just(vec![0, 1, 2, 3, 4]).prop_shuffle(), 1..4),
        (file, slip) in (0..5_usize, "[!-~]"),
    ) {
        let notation = Notation::new().kind(Kind::Queen).size(Size::new(5, 5).unwrap());
        // The cell is the queen of one file of the first board or, in a permutation, her rank.
        let board = |ranks: &[usize], own: &str| {
            let cell = |at: usize, usual: String| if at == file && !own.is_empty() { own.to_owned() } else { usual };
            let files = || ranks.iter().copied().enumerate();
            let listed = || Vec::from_iter(files().map(|(at, rank)| format!("{}{}{}", cell(at, "Q".into()), file_name(at), rank + 1)));
            let run = |length: usize| if length > 0 { length.to_string() } else { String::new() };
            let mut rows = Vec::from_iter(files().map(|(at, rank)| (4 - rank, run(at) + &cell(at, "Q".into()) + &run(4 - at))));
            rows.sort();
            let fen = Vec::from_iter(rows.into_iter().map(|row| row.1)).join("/");
            match form {
                0 => format!("[{}]", listed().join(", ")),
                1 => fen,
                2 => format!("Solution 1: {fen} w - - 0 1"),
                3 => format!("https://example.org/editor/{fen}_w_-_-_0_1"),
                _ => Vec::from_iter(files().map(|(at, rank)| cell(at, rank.to_string()))).join(" "),
            }
        };
        let text = |own| Vec::from_iter(ranks.iter().enumerate().map(|(nth, it)| board(it, if nth == 0 { own } else { "" }))).join("\n");
        let before = boards(notation, &text("")).ok_or_else(|| TestCaseError::fail(text("")))?;
        prop_assert_eq!(before.len(), ranks.len());
        // These make another valid text: a bare square, or the ranks counted from 1.
        prop_assume!(!(form == 0 && "\"'`,;[](){}".contains(&slip) || form == 4 && slip == "5"));
        let Some(mut after) = boards(notation, &text(&slip)) else {
            return Ok(());
        };
        if let (4, Ok(rank @ 0..5)) = (form, slip.parse::<usize>()) && rank != ranks[0][file] && after.len() == before.len() {
            // Her new square is taken back, which leaves the old one as the only change.
            prop_assert_eq!(&after[0][4 - rank][file..=file], "Q");
            after[0][4 - rank].replace_range(file..=file, ".");
        }
        let is_changed = differs_only_at(&before, &after, (4 - ranks[0][file], file)).map_err(|it| TestCaseError::fail(format!("{it}\n{}", text(&slip))))?;
        prop_assert!(is_changed || text(&slip) == text(""), "{}", text(&slip));
    }
}
