//! The published tables, and the answers to hold against them.

use piece_cover::{Army, Count, Kind, Optimum, Puzzle, Rules, Size, Watch};

const TABLES: [&str; 2] = [
    include_str!("../data/knights.tsv"),
    include_str!("../data/queens.tsv"),
];

/// The `nth` term of a sequence, from 1, if it is published.
pub(crate) fn term(sequence: &str, nth: usize) -> Option<u128> {
    let mut rows = TABLES.into_iter().flat_map(str::lines);
    let terms = rows
        .find(|row| row.starts_with(sequence))
        .unwrap()
        .rsplit('\t')
        .next()?;
    terms
        .split(',')
        .nth(nth - 1)
        .map(|term| term.parse().unwrap())
}

/// The fewest pieces of `kind` that cover an `n` by `n` board.
pub(crate) fn fewest(kind: Kind, n: usize, rules: Rules) -> Option<Optimum> {
    let puzzle = Puzzle::cover(Size::new(n, n).unwrap(), Army::new(), rules).unwrap();
    let fewest = puzzle.fewest(kind, &Watch::new()).unwrap()?;
    assert!(fewest.puzzle.is_solution(&fewest.position));
    Some(fewest)
}

/// The [`fewest`] pieces and their count. Zeros if no number will do.
pub(crate) fn counted(kind: Kind, n: usize, rules: Rules) -> (u128, Count) {
    fewest(kind, n, rules).map_or_else(Default::default, |fewest| {
        (
            fewest.value as u128,
            fewest.puzzle.count(&Watch::new()).unwrap(),
        )
    })
}

pub(crate) fn assert_published(count: Count, [solutions, classes]: [&str; 2], n: usize) {
    assert_eq!(
        count.solutions,
        term(solutions, n).unwrap(),
        "{solutions}({n})"
    );
    assert_eq!(count.classes, term(classes, n).unwrap(), "{classes}({n})");
}
