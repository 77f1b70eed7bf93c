//! Words, measured and outlined in Noto Sans. The font is part of the program.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId, OutlineBuilder};

use super::scene::{Point, Scene, longest};
use crate::colour::{self, Colour};

/// The files of the regular and the bold face.
pub(crate) static FONTS: [&[u8]; 2] = [notosans::REGULAR_TTF, notosans::BOLD_TTF];

static FACES: LazyLock<[Face<'_>; 2]> =
    LazyLock::new(|| FONTS.map(|file| Face::parse(file, 0).expect("the font is whole")));

/// The height of a capital, as a share of the size.
const CAPITAL: f32 = 0.714;

/// The size, weight and colour of some words.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub(super) size: f32,
    is_bold: bool,
    pub(super) colour: Colour,
}

impl Pen {
    pub(super) fn new(size: f32, colour: Colour) -> Self {
        Self {
            size,
            is_bold: false,
            colour,
        }
    }

    pub(super) fn bold(self) -> Self {
        let is_bold = true;
        Self { is_bold, ..self }
    }

    /// The value of SVG's `font-weight`.
    pub(super) fn weight(self) -> &'static str {
        if self.is_bold { "bold" } else { "normal" }
    }

    /// This pen, or a smaller one with which the words fit the room.
    pub(super) fn fitting(self, words: &str, room: f32) -> Self {
        let size = self.size * (room / self.width(words).max(room));
        Self { size, ..self }
    }

    fn face(self) -> &'static Face<'static> {
        &FACES[usize::from(self.is_bold)]
    }

    /// A character that the font lacks has glyph 0, an empty box.
    fn glyph(self, character: char) -> GlyphId {
        let character = if character.is_whitespace() {
            ' '
        } else {
            character
        };
        self.face().glyph_index(character).unwrap_or_default()
    }

    /// Pixels to a unit of the font.
    pub(super) fn scale(self) -> f32 {
        self.size / f32::from(self.face().units_per_em())
    }

    pub(super) fn capital(self) -> f32 {
        CAPITAL * self.size
    }

    fn advance(self, character: char) -> f32 {
        let advance = self.face().glyph_hor_advance(self.glyph(character));
        advance.map_or(0.0, f32::from)
    }

    pub(super) fn width(self, words: &str) -> f32 {
        words.chars().map(|c| self.advance(c)).sum::<f32>() * self.scale()
    }

    /// Each visible letter of the words with its offset, in the font's units.
    pub(super) fn letters(self, words: &str) -> impl Iterator<Item = (char, f32)> {
        let mut next = 0.0;
        words.chars().filter_map(move |character| {
            let offset = next;
            next += self.advance(character);
            (!character.is_whitespace()).then_some((character, offset))
        })
    }

    /// A letter as SVG's path data, in the font's units, from the left end of its baseline.
    pub(super) fn outline(self, letter: char) -> String {
        let mut data = PathData(String::new());
        self.face().outline_glyph(self.glyph(letter), &mut data);
        data.0
    }

    fn line_height(self) -> f32 {
        (self.size * 1.4).round()
    }
}

/// The first character of `words` that pictures cannot show.
pub fn missing_letter(words: &str) -> Option<char> {
    let pen = Pen::new(1.0, colour::INK).bold();
    words.chars().find(|&letter| pen.glyph(letter).0 == 0)
}

/// Writes an outline with its y turned: a font's axis points up, and SVG's down.
struct PathData(String);

impl OutlineBuilder for PathData {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0 += &format!("M{x} {}", -y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0 += &format!("L{x} {}", -y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0 += &format!("Q{x1} {} {x} {}", -y1, -y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0 += &format!("C{x1} {} {x2} {} {x} {}", -y1, -y2, -y);
    }

    fn close(&mut self) {
        self.0.push('Z');
    }
}

/// Words broken into lines that fit a width: a bold first line, and the rest smaller and grey.
pub(super) struct Paragraph(Vec<(String, Pen)>);

impl Paragraph {
    pub(super) fn new(text: &str, size: f32, room: f32) -> Self {
        let mut lines: Vec<(String, Pen)> = Vec::new();
        for (number, line) in with_times_signs(text).lines().enumerate() {
            let pen = match number {
                0 => Pen::new(size, colour::INK).bold(),
                _ => Pen::new((size * 0.9).min(15.0).max(size * 0.56), colour::GREY),
            };
            let (first, mut filled) = (lines.len(), 0.0);
            for word in line.split_whitespace() {
                filled += pen.width(" ") + pen.width(word);
                match lines[first..].last_mut() {
                    // The slack lets words that were measured for this room fit it again.
                    Some((last, _)) if filled <= room + 0.01 => last.extend([" ", word]),
                    _ => {
                        lines.push((word.into(), pen.fitting(word, room)));
                        filled = pen.width(word);
                    }
                }
            }
        }
        Self(lines)
    }

    pub(super) fn width(&self) -> f32 {
        longest(self.0.iter().map(|(words, pen)| pen.width(words)))
    }

    pub(super) fn height(&self) -> f32 {
        self.0.iter().map(|(_, pen)| pen.line_height()).sum()
    }

    /// Writes the lines downward from an anchor at their top.
    pub(super) fn draw(&self, scene: &mut Scene, (x, mut y): Point, align: f32) {
        for (words, pen) in &self.0 {
            scene.words(words, (x, y + pen.line_height() / 2.0), align, *pen);
            y += pen.line_height();
        }
    }
}

/// Sizes as they are set in print: `4×5` for `4x5`.
fn with_times_signs(text: &str) -> String {
    let is_digit = |character: char| character.is_ascii_digit();
    let sign = |(at, character): (usize, char)| match character {
        'x' if text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit) => '×',
        _ => character,
    };
    text.char_indices().map(sign).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_font_has_the_characters_that_pictures_use() {
        let regular = Pen::new(10.0, colour::INK);
        for character in ('!'..='~').chain("×−–—·…’".chars()) {
            for pen in [regular, regular.bold()] {
                assert_ne!(pen.glyph(character).0, 0, "{character}");
                assert!(pen.outline(character).starts_with('M'), "{character}");
            }
        }
    }

    #[test]
    fn no_words_need_no_smaller_pen() {
        assert_eq!(Pen::new(10.0, colour::INK).fitting("", 5.0).size, 10.0);
    }

    #[test]
    fn only_an_x_between_digits_is_a_times_sign() {
        assert_eq!(with_times_signs("x 4x5 six 2x"), "x 4×5 six 2x");
    }

    #[test]
    fn a_paragraph_stays_within_its_room() {
        let paragraph = Paragraph::new("a b c d e f g h\nincomprehensibilities ☃", 16.0, 60.0);
        assert_eq!(paragraph.0.len(), 4);
        assert!(paragraph.width() <= 60.01);
    }
}
