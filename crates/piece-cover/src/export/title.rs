//! A puzzle in words, for the head of its formula.

use std::collections::BTreeSet;
use std::ops::Range;

use puzzle_board::Kind;

use crate::model::puzzle::{Opponent, Puzzle};

/// `added` is the piece that joins the army, and how many.
pub(super) fn title(puzzle: &Puzzle, added: Option<(Kind, &Range<usize>)>) -> Vec<String> {
    let (given, rules) = (puzzle.given(), puzzle.rules());
    let army = match (puzzle.army(), puzzle.opponent()) {
        (army, Some(Opponent::Same)) => format!("{army} of each colour"),
        (army, Some(Opponent::Army(black))) => format!("{army} in white and {black} in black"),
        (army, None) if army.is_empty() => "nothing".to_owned(),
        (army, None) => army.to_string(),
    };
    let army = match added {
        None => army,
        Some((piece, counts)) => {
            let joining = format!("{} {}", in_words(counts), piece.plural());
            match puzzle.opponent() {
                Some(Opponent::Same) if puzzle.army().is_empty() => {
                    format!("{joining} of each colour, as many of one as of the other,")
                }
                Some(Opponent::Same) => format!("{army}, and equally {joining} of each,"),
                Some(Opponent::Army(_)) => format!("{army}, and {joining} in white,"),
                None if puzzle.army().is_empty() => joining,
                None => format!("{army} and {joining}"),
            }
        }
    };
    let board = match puzzle.is_flat() {
        true => "board".to_owned(),
        false => given.topology().to_string(),
    };
    let has_targets = puzzle.area() < puzzle.board().squares().count();
    let aim = match (puzzle.must_cover(), puzzle.must_miss()) {
        (0, 0) => String::new(),
        _ => format!(
            ", so that {} of its {} {} are controlled",
            how_many(puzzle),
            puzzle.area(),
            if has_targets { "targets" } else { "squares" },
        ),
    };
    let mut lines = vec![format!("Add {army} to this {} {board}{aim}.", given.size())];
    lines.extend(given.grid().split('/').map(|rank| format!("  {rank}")));
    let fairies = puzzle.distinct_pieces().into_iter().map(|piece| piece.kind);
    let fairies = fairies.chain(added.map(|(piece, _)| piece));
    for fairy in BTreeSet::from_iter(fairies.filter(|kind| kind.is_fairy())) {
        lines.push(format!("{} moves as {}.", fairy.letter(), fairy.moves()));
    }
    let stated = [
        (
            rules.peaceful && !puzzle.has_two_sides(),
            "No piece may attack another.",
        ),
        (
            rules.peaceful && puzzle.has_two_sides(),
            "No piece may attack one of the other colour.",
        ),
        (rules.guarded, "A piece does not control its own square."),
        (rules.xray, "Pieces do not block."),
        (rules.opposite_bishops, "A bishop must stand on each shade."),
    ];
    lines.extend(
        stated
            .into_iter()
            .filter(|rule| rule.0)
            .map(|rule| rule.1.to_owned()),
    );
    lines.extend((puzzle.quotas().named()).map(|(name, text)| format!("Quota: --{name} {text}")));
    lines
}

/// How many targets are to be controlled, in words.
pub(super) fn how_many(puzzle: &Puzzle) -> String {
    match puzzle.must_miss() {
        0 => format!("at least {}", puzzle.must_cover()),
        _ => format!("at most {}", puzzle.may_cover()),
    }
}

/// A range of numbers, before a plural. One that ends at `usize::MAX` has no end.
pub(super) fn in_words(counts: &Range<usize>) -> String {
    match (counts.start, counts.end) {
        (0, usize::MAX) => "any number of".into(),
        (0, end) => format!("fewer than {end}"),
        (start, usize::MAX) => format!("more than {}", start - 1),
        (start, end) => format!("at least {start} but fewer than {end}"),
    }
}
