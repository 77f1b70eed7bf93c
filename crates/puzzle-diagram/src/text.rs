//! Drawing for a terminal.
//!
//! A board has the same cells with colour as without, so either can be copied and read back as a
//! position: colour only hides the dots and turns letters into figurines.

mod board;
mod chart;

use std::fmt::Write;

use anstyle::Style;

use crate::{Chart, Diagram, Panel, Sheet};

/// The columns between panels that stand side by side.
const GUTTER: usize = 4;

/// Where text will be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Terminal {
    colour: bool,
    width: usize,
}

impl Terminal {
    /// Eighty columns and no escape codes.
    pub const fn plain() -> Self {
        Self {
            colour: false,
            width: 80,
        }
    }

    /// Eighty columns and 256 colours.
    pub const fn colour() -> Self {
        Self {
            colour: true,
            ..Self::plain()
        }
    }

    /// Sets the columns that charts and rows of panels may fill. A board is never cut to fit.
    pub const fn width(mut self, width: usize) -> Self {
        self.width = width;
        self
    }

    /// Whether a board of so many files fits its width.
    pub fn holds(self, files: usize) -> bool {
        3 * files + 4 <= self.width
    }

    fn line(self) -> Line {
        Line {
            text: String::new(),
            width: 0,
            colour: self.colour,
        }
    }

    /// A title's lines, the first in bold.
    fn title(self, title: &str) -> impl Iterator<Item = Line> {
        title.lines().enumerate().map(move |(number, words)| {
            let mut line = self.line();
            let style = Style::new();
            line.styled(words, if number == 0 { style.bold() } else { style });
            line
        })
    }
}

/// A line that knows how many columns it fills.
struct Line {
    text: String,
    width: usize,
    colour: bool,
}

impl Line {
    fn styled(&mut self, words: &str, style: Style) {
        let style = if self.colour { style } else { Style::new() };
        let _ = write!(self.text, "{style}{words}{style:#}");
        self.width += width(words);
    }

    fn pad_to(&mut self, column: usize) {
        self.styled(&" ".repeat(column.saturating_sub(self.width)), Style::new());
    }
}

fn width(words: &str) -> usize {
    words.chars().count()
}

fn widest<S: AsRef<str>>(texts: impl IntoIterator<Item = S>) -> usize {
    let widths = texts.into_iter().map(|text| width(text.as_ref()));
    widths.max().unwrap_or(0)
}

fn joined(lines: impl IntoIterator<Item = Line>) -> String {
    let mut text = String::new();
    for line in lines {
        text.push_str(line.text.trim_end());
        text.push('\n');
    }
    text
}

impl Diagram {
    /// The board under its caption, each line ending in a line break.
    ///
    /// An empty square is `.`, an uncovered one `o`, the empty end of an arrow `*` and a wall `#`.
    /// Brackets show a `[`highlight`]`, the `<`key`>`, the `(`flip`)`, or `{`both of those`}`.
    /// A square to keep off is `-`, one that is crossed out `x`, and a `(`target`)` has brackets too.
    /// Joined edges are `~`.
    pub fn text(&self, terminal: Terminal) -> String {
        joined(board::lines(self, terminal))
    }
}

impl Chart {
    /// The chart under its title, each line ending in a line break.
    pub fn text(&self, terminal: Terminal) -> String {
        joined(chart::lines(self, terminal))
    }
}

impl Sheet {
    /// The panels side by side, as many to a row as the terminal holds.
    pub fn text(&self, terminal: Terminal) -> String {
        let mut paragraphs = vec![joined(terminal.title(&self.title))];
        for section in &self.sections {
            paragraphs.push(joined(terminal.title(&section.heading)));
            let kind = std::mem::discriminant::<Panel>;
            for alike in section.panels.chunk_by(|a, b| kind(a) == kind(b)) {
                paragraphs.extend(rows(alike, terminal));
            }
        }
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        paragraphs.join("\n")
    }
}

fn rows(panels: &[Panel], terminal: Terminal) -> Vec<String> {
    let lines = |panel: &Panel| match panel {
        Panel::Diagram(diagram) => board::lines(diagram, terminal),
        Panel::Chart(chart) => chart::lines(chart, terminal),
        Panel::Words(words) => {
            let mut line = terminal.line();
            line.styled(words, Style::new());
            line.pad_to(terminal.width);
            vec![line]
        }
    };
    let blocks: Vec<_> = panels.iter().map(lines).collect();
    let widths = blocks.iter().flatten().map(|line| line.width);
    let pitch = widths.max().unwrap_or(0) + GUTTER;
    let across = (terminal.width.saturating_add(GUTTER) / pitch).max(1);
    let row = |blocks: &[Vec<Line>]| {
        let height = blocks.iter().map(Vec::len).max().unwrap_or(0);
        let mut row: Vec<_> = (0..height).map(|_| terminal.line()).collect();
        for (place, block) in blocks.iter().enumerate() {
            // Captions differ in height, so the boards are lined up by their feet.
            for (line, part) in row[height - block.len()..].iter_mut().zip(block) {
                line.pad_to(place * pitch);
                line.text.push_str(&part.text);
                line.width += part.width;
            }
        }
        joined(row)
    };
    blocks.chunks(across).map(row).collect()
}
