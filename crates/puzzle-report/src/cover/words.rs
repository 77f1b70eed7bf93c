//! The names and sentences in which covering puzzles are told.

use piece_cover::{Army, Count, Kind, Opponent, Position, Puzzle, Topology};
use piece_cover::{Blocked, Breach, Colour, Rules, Shade, Square};
use puzzle_board::Region;

use super::question::Aim;
use super::quotas;
use crate::words::{columns, counted, grouped, listed};

/// The names of the rules, as flags, keywords and addresses spell them.
pub const RULES: [&str; 4] = ["peaceful", "guarded", "xray", "opposite-bishops"];

const PEACE: &str = "No piece may attack another.";

fn switches(rules: &mut Rules) -> impl Iterator<Item = (&'static str, &mut bool)> {
    let switches = [
        &mut rules.peaceful,
        &mut rules.guarded,
        &mut rules.xray,
        &mut rules.opposite_bishops,
    ];
    RULES.into_iter().zip(switches)
}

/// The names of the rules that hold.
pub fn rule_names(mut rules: Rules) -> Vec<&'static str> {
    let holding = switches(&mut rules).filter(|(_, holds)| **holds);
    holding.map(|(name, _)| name).collect()
}

/// `rules` with one of [`RULES`] on or off, or `None` for another name.
pub fn with_rule(mut rules: Rules, name: &str, on: bool) -> Option<Rules> {
    *switches(&mut rules).find(|(known, _)| *known == name)?.1 = on;
    Some(rules)
}

/// The rules, one a line, for someone who has only a sheet.
pub fn rules_in_full(rules: Rules) -> String {
    let mut lines = vec![
        match rules.guarded {
            true => "Every square must be attacked, also where a piece stands.",
            false => "Every square must hold a piece or be attacked by one.",
        },
        match rules.xray {
            true => "Walls need no cover. Only they block a line, and a knight jumps them.",
            false => {
                "Walls need no cover. They and the pieces block a line, and a knight jumps both."
            }
        },
    ];
    lines.extend(rules.peaceful.then_some(PEACE));
    lines.extend((rules.opposite_bishops).then_some("A bishop must stand on each shade."));
    lines.join("\n")
}

/// What a player is to do: `Place 4 queens and 1 bishop so that all squares are …`.
pub fn task(army: &Army, rules: Rules) -> String {
    let pieces = match army.is_empty() {
        true => "nothing more".into(),
        false => numbered(army),
    };
    let covered = match rules.guarded {
        true => "attacked, even the occupied ones",
        false => "occupied or attacked",
    };
    let aim = format!("Place {pieces} so that all squares are {covered}.");
    let mut sentences = vec![aim.as_str()];
    sentences.extend(rules.peaceful.then_some(PEACE));
    sentences.extend(rules.xray.then_some("Pieces do not block each other."));
    sentences.extend((rules.opposite_bishops).then_some("Bishops must stand on both shades."));
    sentences.join(" ")
}

/// `2 queens, a rook and 3 knights`
pub fn army(army: &Army) -> String {
    listed(army.counts().map(|(kind, count)| match count {
        1 => one(kind),
        _ => format!("{count} {}", kind.plural()),
    }))
}

/// `a queen`, `an amazon`, `a piece X`
pub fn one(kind: Kind) -> String {
    match kind.name() {
        Some(name) if name.starts_with(['a', 'e']) => format!("an {name}"),
        Some(name) => format!("a {name}"),
        None => format!("a piece {kind}"),
    }
}

/// The name of a piece, in the form that goes with a count.
pub fn pieces(count: usize, kind: Kind) -> String {
    match (count, kind.name()) {
        (1, Some(name)) => name.into(),
        (1, None) => format!("{kind} piece"),
        _ => kind.plural(),
    }
}

/// The army, as the subject of a sentence: `4Q+B`, `3 amazons`, `Q+2N against R` or, beside given
/// pieces, `8 more queens`.
pub fn subject(puzzle: &Puzzle) -> String {
    let more = match puzzle.given().pieces().len() {
        0 => "",
        _ => "more ",
    };
    let term = |(kind, count)| format!("{count} {more}{}", pieces(count, kind));
    let name = |army: &Army| match army {
        _ if army.is_empty() => "the given pieces".into(),
        _ if more.is_empty() && army.is_orthodox() => army.to_string(),
        _ => listed(army.counts().map(term)),
    };
    let army = name(puzzle.army());
    match puzzle.opponent() {
        Some(Opponent::Army(black)) if !black.is_empty() => {
            format!("{army} against {}", name(black))
        }
        Some(Opponent::Same) => format!("{army} on each side"),
        _ => army,
    }
}

/// The longest name of a set of squares that a sentence holds. Others are given by their number.
const LONGEST_REGION: usize = 24;

/// `the 8x8 board` or `the 5x5 torus`, with whatever else the puzzle lays down.
pub fn board(puzzle: &Puzzle) -> String {
    let (given, size) = (puzzle.given(), puzzle.given().size());
    let mut terms = Vec::new();
    for (count, noun) in [
        (given.board().walls().count(), "wall"),
        (given.pieces().len(), "given piece"),
    ] {
        terms.extend((count > 0).then(|| counted(count, noun)));
    }
    for (mark, squares) in [
        ("standing on", Vec::from_iter(puzzle.stand_on())),
        ("targets:", Vec::from_iter(puzzle.targets())),
    ] {
        let count = squares.len();
        if count < given.board().squares().count() {
            terms.push(match Region::of(size, squares).to_string() {
                name if name.len() <= LONGEST_REGION => format!("{mark} {name}"),
                _ => format!("{mark} {}", counted(count, "square")),
            });
        }
    }
    // The peace of `place` goes without saying.
    let rules = puzzle.rules();
    let rules = rule_names(rules.peaceful(rules.peaceful && puzzle.must_cover() > 0));
    terms.extend(rules.iter().map(|name| name.replace('-', " ")));
    terms.extend(quotas::terms(puzzle.quotas()));
    let board = match given.topology() {
        Topology::Flat => format!("the {size} board"),
        wrapped => format!("the {size} {wrapped}"),
    };
    match terms.is_empty() {
        true => board,
        false => format!("{board} ({})", terms.join(", ")),
    }
}

/// `388 solutions in 49 classes`
pub fn solutions(count: &Count) -> String {
    let classes = counted(&count.classes, "class");
    format!("{} in {classes}", counted(&count.solutions, "solution"))
}

/// The solutions by the number of pieces added, in columns, if they were counted so.
pub fn by_size(count: &Count) -> String {
    let rows = (count.by_size.iter()).map(|(size, count)| [size.to_string(), grouped(count)]);
    match count.by_size.is_empty() {
        true => String::new(),
        false => columns(["size", "solutions"], rows),
    }
}

/// The number of ways to set a puzzle's army down, rounded where it is too long to read.
pub fn placements(puzzle: &Puzzle) -> String {
    let digits = puzzle.placements().to_string();
    match digits.len() {
        ..=24 => counted(digits, "placement"),
        length => format!(
            "about {}.{}e{} placements",
            &digits[..1],
            &digits[1..2],
            length - 1
        ),
    }
}

/// A position's FEN or, if it has walls, its grid. Either tells its board.
pub fn notation(position: &Position) -> String {
    position.fen().unwrap_or_else(|| position.grid())
}

/// `queen on d4`
pub fn piece_on(position: &Position, square: Square) -> String {
    match position.piece_at(square) {
        Some(piece) => format!("{} on {square}", piece.kind),
        None => format!("piece on {square}"),
    }
}

/// `c1 is uncovered because the knight on b1 blocks the rook on a1.`
pub fn blocked(position: &Position, blocked: &Blocked) -> String {
    let [slider, blocker] = [blocked.slider, blocked.blocker].map(|at| piece_on(position, at));
    let square = blocked.square;
    format!("{square} is uncovered because the {blocker} blocks the {slider}.")
}

/// A whole blocked line: `The knight on b1 hides c1 and d1 from the rook on a1.`
pub fn hides(position: &Position, slider: Square, blocker: Square, hidden: &[Square]) -> String {
    let [slider, blocker] = [slider, blocker].map(|at| piece_on(position, at));
    format!("The {blocker} hides {} from the {slider}.", listed(hidden))
}

/// `The rook on a1 attacks the knight on b1.`
pub fn attack(position: &Position, attacker: Square, target: Square) -> String {
    fault(position, &Breach::Attack { attacker, target })
}

/// `No bishop stands on a dark square.`
pub fn no_bishop(shade: Shade) -> String {
    format!("No bishop stands on a {shade} square.")
}

/// How a rule is broken: `The rook on a1 attacks the knight on b1.`
pub fn fault(position: &Position, breach: &Breach) -> String {
    let on = |square| piece_on(position, square);
    match *breach {
        Breach::Attack { attacker, target } => {
            format!("The {} attacks the {}.", on(attacker), on(target))
        }
        Breach::NoBishopOn(shade) => no_bishop(shade),
        Breach::Given(square) => match position.piece_at(square) {
            _ if position.board().is_wall(square) => {
                format!("A piece stands on {square}, which is a wall.")
            }
            Some(_) => format!(
                "The puzzle has a {}, and the answer has something else.",
                on(square)
            ),
            None => format!("The answer has a wall on {square}, and the puzzle has none."),
        },
        Breach::KeptOff(square) => format!("The {} may not stand there.", on(square)),
        other => format!("A rule is broken: {other:?}."),
    }
}

/// A broken rule, under the name of its flag: `--peaceful is broken: the rook on a1 attacks …`.
pub fn breach(position: &Position, breach: &Breach) -> String {
    let fault = fault(position, breach);
    let rule = match breach {
        Breach::Attack { .. } => "--peaceful",
        Breach::NoBishopOn(_) => "--opposite-bishops",
        _ => return fault,
    };
    format!("{rule} is broken: {}", uncapitalised(fault))
}

/// A sentence as the second half of another.
pub(super) fn uncapitalised(mut sentence: String) -> String {
    sentence[..1].make_ascii_lowercase();
    sentence
}

/// `4 queens and 1 bishop`
pub(super) fn numbered(army: &Army) -> String {
    match army.is_empty() {
        true => "0 pieces".into(),
        false => listed(
            army.counts()
                .map(|(of, count)| format!("{count} {}", pieces(count, of))),
        ),
    }
}

/// `1 bishop is missing, and there is 1 queen too many.`
pub(super) fn miscount(side: Option<Colour>, missing: &Army, extra: &Army) -> String {
    let verb = |army: &Army| if army.len() == 1 { "is" } else { "are" };
    let lack = format!("{} {} missing", numbered(missing), verb(missing));
    let surplus = format!("{} {} too many", verb(extra), numbered(extra));
    let side = side
        .map(|side| format!(" on the {side} side"))
        .unwrap_or_default();
    match (missing.is_empty(), extra.is_empty()) {
        (true, _) => format!("There {surplus}{side}."),
        (_, true) => format!("{lack}{side}."),
        _ => format!("{lack}, and there {surplus}{side}."),
    }
}

/// `It adds 6 queens, and 5 are enough.`
pub(super) fn bettered(aim: Aim, own: usize, better: usize) -> String {
    match aim {
        Aim::Fewest(piece) => format!(
            "It adds {own} {}, and {better} can do it.",
            pieces(own, piece)
        ),
        Aim::Most(piece) => format!(
            "It adds {own} {}, and there is room for {better}.",
            pieces(own, piece)
        ),
        _ => format!(
            "It covers {}, and another position covers {better}.",
            counted(own, "square")
        ),
    }
}
