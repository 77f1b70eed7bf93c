//! Boards of coins as diagrams, for the terminal and for `--output`.

use std::time::Duration;

use coin_escape::{Board, Game, Outcome, Puzzle, Rules, Section};
use puzzle_diagram::{Animation, Diagram, Labels, Picture, Sheet, Token};

use super::words;

/// Long enough to read a caption.
const PACE: Duration = Duration::from_millis(1800);

/// The most rows or columns that are drawn in a terminal or on a practice sheet.
pub(super) const WIDEST: usize = 32;

/// Whether a terminal can show the board.
pub(super) fn is_small(puzzle: Puzzle) -> bool {
    puzzle.size().rows().max(puzzle.size().columns()) <= WIDEST
}

/// The text that `draw` gives, or none for a board too large for a terminal.
pub(super) fn if_small(puzzle: Puzzle, draw: impl FnOnce() -> String) -> String {
    if is_small(puzzle) {
        draw()
    } else {
        String::new()
    }
}

fn empty(puzzle: Puzzle) -> Diagram {
    Diagram::new(puzzle.size().rows(), puzzle.size().columns())
}

/// A word on each square.
pub(super) fn noted(puzzle: Puzzle, note: impl Fn(usize) -> String) -> Diagram {
    empty(puzzle).notes((0..puzzle.size().squares()).map(|square| (square, note(square))))
}

/// The coins or dice alone.
pub fn board(board: &Board) -> Diagram {
    let token = |face| match (board.puzzle().rules(), face) {
        (Rules::Dice(_), _) => Token::Die(face as u32),
        (_, 1) => Token::Heads,
        _ => Token::Tails,
    };
    empty(board.puzzle()).tokens(board.faces().map(token).enumerate())
}

/// A board with the key on the square that it names.
pub(super) fn named(coins: &Board) -> Diagram {
    board(coins).key(coins.read())
}

/// What the first prisoner sees.
pub(super) fn game(game: &Game) -> Diagram {
    let key = words::square(game.board().puzzle(), game.key());
    let diagram = board(game.board()).key(game.key());
    diagram.caption(format!("The key is under {key}"))
}

/// The board after the flip.
pub(super) fn outcome(game: &Game, outcome: &Outcome) -> Diagram {
    let flip = words::nouns(game.board().puzzle()).flip;
    let diagram = board(&outcome.board)
        .key(game.key())
        .caption(format!("After the {flip}"));
    outcome.flip.into_iter().fold(diagram, Diagram::flip)
}

/// One section of `diagram`, with its count and its digit.
fn focused(diagram: Diagram, puzzle: Puzzle, section: &Section) -> Diagram {
    let caption = [words::section, words::count].map(|line| line(puzzle, section));
    (diagram.focus(section.squares.iter().copied())).caption(caption.join("\n"))
}

/// Each square of a section with the times that it counts, such as `×2`. Coins have none.
fn weights(puzzle: Puzzle, section: &Section) -> impl Iterator<Item = (usize, String)> {
    let weighed = (section.squares.iter()).filter(move |_| puzzle.rules().sides() > 2);
    weighed.map(move |&square| (square, format!("×{}", puzzle.weight(section.index, square))))
}

/// The sections of a board, for a picture.
fn sections(coins: &Board) -> impl Iterator<Item = Diagram> {
    let (puzzle, diagram) = (coins.puzzle(), board(coins));
    coins.sections().into_iter().map(move |section| {
        focused(diagram.clone(), puzzle, &section).notes(weights(puzzle, &section))
    })
}

/// A diagram with each square's number on it.
pub(super) fn numbered(diagram: Diagram, puzzle: Puzzle) -> Diagram {
    diagram.notes((0..puzzle.size().squares()).map(|square| (square, square.to_string())))
}

/// The sections of a board in the order in which they are worked out: by their numbers.
pub(super) fn worked_out(coins: &Board) -> impl Iterator<Item = Section> + use<> {
    let mut sections = coins.sections();
    sections.sort_by_key(|section| section.index);
    sections.into_iter()
}

/// Where the sections of a board lie, without its coins. Dice have their weights in place of numbers.
pub(super) fn map(coins: &Board) -> impl Iterator<Item = Diagram> {
    let puzzle = coins.puzzle();
    worked_out(coins).map(move |section| {
        let (name, worth) = (words::section(puzzle, &section), section.worth);
        (numbered(empty(puzzle), puzzle).notes(weights(puzzle, &section)))
            .focus(section.squares.iter().copied())
            .caption(format!("{name}\nIts digit is worth {worth}"))
    })
}

/// The first prisoner's choice, as each section in turn rules squares out.
fn narrowing(played: &Game) -> Vec<Diagram> {
    let (puzzle, solved) = (played.board().puzzle(), played.solve());
    let words::Nouns { coin, .. } = words::nouns(puzzle);
    let mut left = Vec::from_iter(0..puzzle.size().squares());
    let mut diagrams = Vec::new();
    for (nth, digit) in solved.digits.iter().enumerate() {
        left.retain(|&square| puzzle.weight(digit.section, square) == digit.change);
        let is_last = nth + 1 == solved.digits.len();
        // A large board has room for the end alone.
        if !is_last && !is_small(puzzle) {
            continue;
        }
        let place = match (puzzle.rules().sides(), digit.change) {
            (_, 0) => "lies outside it".into(),
            (2, _) => "lies in it".into(),
            (_, weight) => format!("has the weight {weight} in it"),
        };
        let mut caption = format!(
            "Section {} gives {}, and must give {}\nSo the {coin} {place}.",
            digit.section, digit.before, digit.wanted
        );
        let mut diagram = match is_small(puzzle) {
            true => numbered(empty(puzzle), puzzle),
            false => empty(puzzle),
        };
        if is_last {
            caption += &format!(
                "\nThe first prisoner {}.",
                words::choice(puzzle, solved.flip)
            );
            diagram = solved.flip.into_iter().fold(diagram, Diagram::flip);
        }
        diagrams.push(diagram.focus(left.iter().copied()).caption(caption));
    }
    diagrams
}

/// The sections of a board, for the terminal. It has no room for a note beside a die, so a die and
/// its weight are written as one: `1×2`.
pub(super) fn working(coins: &Board) -> Sheet {
    let (puzzle, faces) = (coins.puzzle(), Vec::from_iter(coins.faces()));
    let product =
        |(square, weight): (usize, String)| (square, format!("{}{weight}", faces[square]));
    Sheet::new("").panels(coins.sections().iter().map(|section| {
        let diagram = match puzzle.rules().sides() {
            2 => board(coins),
            _ => empty(puzzle).notes(weights(puzzle, section).map(product)),
        };
        focused(diagram, puzzle, section).labels(Labels::None)
    }))
}

/// The picture of `coins read`.
pub(super) fn reading(coins: &Board) -> Picture {
    let reads = format!("The board reads {}", words::reading(coins));
    let sheet = Sheet::new(format!("{reads}\n{}", words::puzzle(coins.puzzle())));
    let frames = sections(coins).chain([named(coins).caption(reads)]);
    Picture::from(sheet.panels(sections(coins))).animated(Animation::new(frames).pace(PACE))
}

/// The picture of `coins flip`.
pub(super) fn flip(played: &Game) -> Picture {
    let convention = words::puzzle(played.board().puzzle());
    let [_, choice, _] = moments(played);
    let sheet = Sheet::new(format!("{}\n{convention}", heading(played)));
    Picture::from(sheet.panels([choice])).animated(animation(played))
}

/// The picture of `coins explain`.
pub(super) fn story(played: &Game) -> Picture {
    let before = played.board();
    let sheet = Sheet::new(format!(
        "{}\n{}",
        heading(played),
        words::puzzle(before.puzzle())
    ))
    .panels(moments(played))
    .section(format!(
        "The warden's board reads {}",
        words::reading(before)
    ))
    .panels(sections(before))
    .section(format!(
        "It must read {}\nEach section narrows down the {} to {}.",
        words::number(before.puzzle(), played.key()),
        words::nouns(before.puzzle()).coin,
        words::nouns(before.puzzle()).flip,
    ))
    .panels(narrowing(played));
    Picture::from(sheet).animated(animation(played))
}

fn heading(played: &Game) -> String {
    let puzzle = played.board().puzzle();
    let flip = words::nouns(puzzle).flip;
    let key = words::square(puzzle, played.key());
    match played.solve().flip {
        Some(_) => format!("One {flip} names square {key}"),
        None => format!("A pass names square {key}"),
    }
}

/// The warden's board, the first prisoner's choice, and the second prisoner's reading.
fn moments(played: &Game) -> [Diagram; 3] {
    let (puzzle, solved) = (played.board().puzzle(), played.solve());
    let choice = solved.flip.into_iter().fold(game(played), Diagram::flip);
    let key = words::number(puzzle, played.key());
    [
        game(played).caption(format!("The warden hides the key\nunder {key}")),
        choice.caption(format!(
            "The first prisoner\n{}",
            words::choice(puzzle, solved.flip)
        )),
        named(&solved.board).caption(format!(
            "The second prisoner\nreads {}",
            words::reading(&solved.board)
        )),
    ]
}

fn animation(played: &Game) -> Animation {
    let (before, solved) = (played.board(), played.solve());
    let [hidden, choice, found] = moments(played);
    let changed = solved.digits.iter().filter(|digit| digit.change != 0);
    let must_change = game(played).caption(format!(
        "The board reads {}\nTo change: {}",
        words::reading(before),
        words::sections(changed.map(|digit| digit.section))
    ));
    let after = outcome(played, &solved).caption("The first prisoner leaves\nthis board behind");
    let frames = [hidden].into_iter().chain(sections(before));
    let frames = frames.chain([must_change]).chain(narrowing(played));
    Animation::new(frames.chain([choice, after, found])).pace(PACE)
}
