//! A board as lines of text.

use anstyle::{Ansi256Color, AnsiColor, Style};
use puzzle_board::Piece;

use super::{Line, Terminal, widest};
use crate::colour::{self, Colour};
use crate::diagram::Cell;
use crate::{Diagram, Token, number};

/// A light and a dark square, by their numbers among a terminal's 256 colours.
type Shades = [u8; 2];

const WOOD: Shades = [223, 180];
const FADED: Shades = [254, 253];
const HIGHLIGHT: Shades = [228, 221];
const MOVE: Shades = [153, 110];
const KEY: Shades = [114, 114];
const FLIP: Shades = [117, 117];
const BLACK: u8 = 16;
const RED: u8 = 160;
const GREY: u8 = 247;
const BROWN: u8 = 94;

pub(super) fn lines(diagram: &Diagram, terminal: Terminal) -> Vec<Line> {
    let faces: Vec<_> = (0..diagram.cells.len())
        .map(|index| face(diagram, index, terminal))
        .collect();
    let (row_labels, column_labels) = (diagram.row_labels(), diagram.column_labels());
    let margin = widest(&row_labels);
    let roomy = terminal.colour || diagram.cells.iter().any(|cell| brackets(cell).is_some());
    let face_width = widest(&faces);
    // A label may take the room of a bracket.
    let inner = face_width.max(widest(&column_labels).saturating_sub(usize::from(roomy)));
    let hottest = diagram.hottest();
    let dim = Style::new().dimmed();
    let seam = if diagram.topology.wraps_files() {
        "~"
    } else {
        ""
    };
    let labelled = |label: Option<&String>, edge: &str| {
        let mut line = terminal.line();
        if let Some(label) = label {
            line.styled(&format!("{label:>margin$} "), dim);
        }
        line.styled(edge, dim);
        line
    };
    let blank = String::new();
    let joined_ranks = || {
        let tildes =
            "~".repeat(diagram.columns * (inner + 1 + usize::from(roomy)) + 3 - usize::from(roomy));
        (diagram.topology.wraps_ranks())
            .then(|| labelled(row_labels.first().and(Some(&blank)), &tildes))
    };

    let mut lines: Vec<_> = terminal.title(&diagram.caption).collect();
    lines.extend(legend(diagram, terminal));
    lines.extend(joined_ranks());
    for row in 0..diagram.rows {
        let mut line = labelled(row_labels.get(row), seam);
        let first = row * diagram.columns;
        for (index, face) in faces.iter().enumerate().skip(first).take(diagram.columns) {
            let (open, close) = brackets(&diagram.cells[index]).unwrap_or((' ', ' '));
            let mut text = format!("{open}{face:>inner$}");
            text.extend(roomy.then_some(close));
            line.styled(&text, style(diagram, index, face, hottest));
        }
        if !seam.is_empty() {
            line.styled(if roomy { "~" } else { " ~" }, dim);
        }
        lines.push(line);
    }
    lines.extend(joined_ranks());
    if !column_labels.is_empty() {
        let mut line = labelled(Some(&blank), &" ".repeat(seam.len()));
        for label in &column_labels {
            let after = if roomy { " " } else { "" };
            line.styled(&format!("{label:>0$}{after}", inner + 1), dim);
        }
        lines.push(line);
    }
    lines
}

/// The line that explains the marks. It stands above the board, where a reader takes it for a title.
fn legend(diagram: &Diagram, terminal: Terminal) -> Option<Line> {
    let any = |test: fn(&Cell) -> bool| diagram.cells.iter().any(test);
    let mut entries = Vec::new();
    match diagram.uncovered_count() {
        Some(0) => entries.push(("0 uncovered".into(), AnsiColor::Green)),
        Some(count) => entries.push((format!("{count} uncovered (o)"), AnsiColor::Red)),
        None => {}
    }
    let plain = AnsiColor::Cyan;
    let names = diagram.names.iter();
    entries.extend(names.map(|(kind, name)| (format!("{}: {name}", kind.letter()), plain)));
    entries.extend(
        diagram
            .wrap_word()
            .map(|word| (format!("{word} (~)"), plain)),
    );
    let flip = diagram.flip_word();
    let (alone, both) = (format!("({flip})"), format!("{{key and {flip}}}"));
    for (present, words, colour) in [
        (any(|c| c.key && !c.flip), "<key>", AnsiColor::Green),
        (any(|c| c.flip && !c.key), &alone, AnsiColor::Blue),
        (any(|c| c.key && c.flip), &both, AnsiColor::Green),
        (any(|c| c.kept_off), "keep off (-)", plain),
        (any(|c| c.target), "(targets)", plain),
    ] {
        entries.extend(present.then(|| (words.to_owned(), colour)));
    }
    let mut line = terminal.line();
    for (words, colour) in entries {
        if line.width > 0 {
            line.pad_to(line.width + 2);
        }
        line.styled(&words, colour.on_default().bold());
    }
    (line.width > 0).then_some(line)
}

fn face(diagram: &Diagram, index: usize, terminal: Terminal) -> String {
    let cell = &diagram.cells[index];
    match cell.token {
        _ if cell.faded && !terminal.colour => ".".into(),
        Some(Token::Piece(piece)) if terminal.colour => figurine(piece).into(),
        Some(Token::Piece(piece)) => piece.letter().into(),
        Some(Token::Wall) => "#".into(),
        Some(Token::Heads) => "H".into(),
        Some(Token::Tails) => "T".into(),
        Some(Token::Die(number)) => number.to_string(),
        Some(Token::Star) if cell.is_ghost => "?".into(),
        Some(Token::Star) => if terminal.colour { "★" } else { "*" }.into(),
        Some(Token::Any) => "?".into(),
        None => match cell.heat {
            _ if !cell.note.is_empty() => cell.note.clone(),
            Some(count) if count > 0 => number::short(count),
            _ if cell.uncovered => "o".into(),
            _ if ends_an_arrow(diagram, index) => "*".into(),
            _ if cell.crossed => "x".into(),
            _ if cell.kept_off => "-".into(),
            _ if !cell.letter.is_empty() => cell.letter.clone(),
            _ => ".".into(),
        },
    }
}

fn figurine(piece: Piece) -> char {
    let mut pairs = "KQRBNPkqrbnp".chars().zip("♔♕♖♗♘♙♚♛♜♝♞♟".chars());
    let pair = pairs.find(|&(letter, _)| letter == piece.letter());
    pair.map_or(piece.letter(), |(_, figurine)| figurine)
}

fn ends_an_arrow(diagram: &Diagram, index: usize) -> bool {
    let mut arrows = diagram.arrows.iter();
    arrows.any(|&(tail, head)| index == tail || index == head)
}

fn brackets(cell: &Cell) -> Option<(char, char)> {
    match (cell.key, cell.flip) {
        (true, true) => Some(('{', '}')),
        (true, false) => Some(('<', '>')),
        (false, true) => Some(('(', ')')),
        // An unguarded piece hides its circle, so it is bracketed instead.
        _ if cell.highlighted || cell.uncovered && cell.token.is_some() => Some(('[', ']')),
        _ => cell.target.then_some(('(', ')')),
    }
}

fn style(diagram: &Diagram, index: usize, face: &str, hottest: u128) -> Style {
    let cell = &diagram.cells[index];
    let on = |ink: u8, ground: u8| Ansi256Color(ink).on(Ansi256Color(ground));
    if cell.token == Some(Token::Wall) {
        return on(242, 238);
    }
    if let Some(count) = cell.heat {
        let (ground, ink) = colour::heat(count, hottest);
        return on(nearest(ink), nearest(ground));
    }
    let shades = match cell {
        Cell { key: true, .. } => KEY,
        Cell { flip: true, .. } => FLIP,
        _ if cell.highlighted => HIGHLIGHT,
        _ if ends_an_arrow(diagram, index) => MOVE,
        _ if cell.faded => FADED,
        _ => WOOD,
    };
    let shade = shades[usize::from(diagram.is_dark(index))];
    let ground = cell.region.map_or(shade, |(_, tint)| nearest(tint));
    match cell.token {
        _ if face == "." && brackets(cell).is_none() => on(ground, ground),
        _ if cell.faded => on(GREY, ground),
        _ if cell.uncovered => on(RED, ground).bold(),
        Some(Token::Tails) => on(BROWN, ground),
        Some(Token::Heads | Token::Star) => on(BLACK, ground).bold(),
        None if face == cell.letter => on(242, ground),
        _ => on(BLACK, ground),
    }
}

/// The nearest colour of the 6×6×6 cube that every 256-colour terminal has.
fn nearest(colour: Colour) -> u8 {
    let level = |channel: u8| match channel {
        0..48 => 0,
        48..115 => 1,
        _ => (channel - 35) / 40,
    };
    let [red, green, blue] = colour.0.map(level);
    16 + 36 * red + 6 * green + blue
}
