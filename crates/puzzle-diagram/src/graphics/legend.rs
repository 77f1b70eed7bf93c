//! The lines above a board that count its uncovered squares and name its marks.

use puzzle_board::Kind;

use super::lettering::Pen;
use super::scene::{Paint, Point, Scene, align, longest};
use super::square;
use crate::colour::{GREEN, GREY, PAPER, RED};
use crate::diagram::Cell;
use crate::{Diagram, Token};

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Uncovered(usize),
    Fairy(Kind),
    /// Joined edges, with so many arrowheads.
    Seam(u8),
    KeptOff,
    Target,
    Key,
    Flip,
}

/// A mark, and what it is called.
type Entry<'a> = (Mark, &'a str);

pub(super) struct Legend<'a> {
    lines: Vec<Vec<Entry<'a>>>,
    letters: f32,
}

impl<'a> Legend<'a> {
    /// The legend in letters of this size, broken into lines that fit the room.
    pub(super) fn new(diagram: &'a Diagram, letters: f32, room: f32) -> Self {
        let mut legend = Self {
            lines: Vec::new(),
            letters,
        };
        let mut filled = 0.0;
        for entry in entries(diagram) {
            let width = legend.entry_width(entry);
            filled += width;
            match legend.lines.last_mut() {
                Some(line) if filled <= room => line.push(entry),
                _ => {
                    legend.lines.push(vec![entry]);
                    filled = width;
                }
            }
        }
        legend
    }

    /// Whether it says more than that nothing is uncovered.
    pub(super) fn is_telling(&self) -> bool {
        let mut entries = self.lines.iter().flatten();
        entries.any(|&(mark, _)| mark != Mark::Uncovered(0))
    }

    fn pen(&self) -> Pen {
        Pen::new(self.letters * 0.9, GREY)
    }

    fn mark_width(&self, mark: Mark) -> f32 {
        match mark {
            Mark::Uncovered(count) => self.letters * (0.7 * count.to_string().len() as f32 + 0.9),
            _ => self.letters * 1.6,
        }
    }

    fn entry_width(&self, (mark, words): Entry<'_>) -> f32 {
        self.mark_width(mark) + self.pen().width(words) + self.letters * 1.3
    }

    pub(super) fn width(&self) -> f32 {
        let width = |line: &Vec<_>| line.iter().map(|&entry| self.entry_width(entry)).sum();
        longest(self.lines.iter().map(width))
    }

    pub(super) fn height(&self) -> f32 {
        match self.lines.len() {
            0 => 0.0,
            lines => 2.0 * self.letters * lines as f32 + 4.0,
        }
    }

    /// Draws the legend from its top left corner.
    pub(super) fn draw(&self, scene: &mut Scene, (left, top): Point) {
        for (nth, line) in self.lines.iter().enumerate() {
            let (mut x, y) = (left, top + self.letters * (2.0 * nth as f32 + 0.9));
            for &(mark, words) in line {
                self.draw_mark(scene, mark, (x, y));
                let anchor = (x + self.mark_width(mark) + self.letters * 0.35, y);
                scene.words(words, anchor, align::LEFT, self.pen());
                x += self.entry_width((mark, words));
            }
        }
    }

    /// Draws a mark rightward from the middle of its left edge.
    fn draw_mark(&self, scene: &mut Scene, mark: Mark, (x, y): Point) {
        let (width, radius) = (self.mark_width(mark), self.letters * 0.8);
        let centre = (x + width / 2.0, y);
        match mark {
            Mark::Uncovered(count) => {
                let paint = Paint::fill(if count == 0 { GREEN } else { RED });
                scene.rectangle([x, y - radius, width, 2.0 * radius], radius, paint);
                let pen = Pen::new(self.letters, PAPER).bold();
                scene.words(&count.to_string(), centre, align::CENTRE, pen);
            }
            Mark::Fairy(kind) => {
                square::token(scene, Token::Piece(kind.white()), centre, width * 1.2)
            }
            Mark::Seam(heads) => square::seam(scene, centre, (1.0, 0.0), heads, radius * 0.55),
            Mark::KeptOff => square::kept_off(scene, centre, width * 0.9),
            Mark::Target => square::target(scene, centre, width),
            Mark::Key => square::key(scene, centre, radius),
            Mark::Flip => square::flip(scene, centre, radius * 0.75),
        }
    }
}

fn entries(diagram: &Diagram) -> Vec<Entry<'_>> {
    let uncovered = diagram.uncovered_count().map(Mark::Uncovered);
    let mut entries = Vec::from_iter(uncovered.map(|mark| (mark, "uncovered")));
    let names = diagram.names.iter();
    entries.extend(names.map(|(kind, name)| (Mark::Fairy(*kind), name.as_str())));
    let seam = Mark::Seam(1 + u8::from(diagram.topology.wraps_ranks()));
    entries.extend(diagram.wrap_word().map(|word| (seam, word)));
    let any = |test: fn(&Cell) -> bool| diagram.cells.iter().any(test);
    for (is_present, entry) in [
        (any(|cell| cell.kept_off), (Mark::KeptOff, "keep off")),
        (any(|cell| cell.target), (Mark::Target, "targets")),
        (any(|cell| cell.key), (Mark::Key, "key")),
        (any(|cell| cell.flip), (Mark::Flip, diagram.flip_word())),
    ] {
        entries.extend(is_present.then_some(entry));
    }
    entries
}
