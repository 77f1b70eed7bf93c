//! What stands under a board's caption: boxes for the working, and a QR code.

use super::lettering::Pen;
use super::scene::{Paint, Point, Scene, align, longest};
use crate::Diagram;
use crate::colour::{GREY, INK};

/// The width and height of a box: 8 by 5 mm on paper, for one digit or two by hand.
const BOX: f32 = 30.0;
const ROW: f32 = 20.0;
const GAP: f32 = 8.0;
/// The side of a QR code's module: half a millimetre on paper.
const MODULE: f32 = 2.0;
/// The blank edge that a QR code needs: four modules.
const QUIET: f32 = 4.0 * MODULE;

pub(super) struct Foot<'a>(pub(super) &'a Diagram);

impl Foot<'_> {
    fn pen() -> Pen {
        Pen::new(12.0, GREY)
    }

    /// The width of the labels, and the size of all the boxes with them.
    fn table(&self) -> (f32, Point) {
        let rows = &self.0.boxes;
        let labels = longest(rows.iter().map(|row| Self::pen().width(&row.0) + GAP)).ceil();
        let boxes = longest(rows.iter().map(|row| BOX * row.1.len() as f32));
        let height = ROW * rows.len() as f32 + if rows.is_empty() { 0.0 } else { GAP };
        (labels, (labels + boxes, height))
    }

    fn code_side(&self) -> f32 {
        match self.0.code.len().isqrt() {
            0 => 0.0,
            modules => MODULE * modules as f32 + 2.0 * QUIET,
        }
    }

    pub(super) fn width(&self) -> f32 {
        self.table().1.0.max(self.code_side())
    }

    pub(super) fn height(&self) -> f32 {
        self.table().1.1 + self.code_side()
    }

    /// Draws it downward from the middle of its top.
    pub(super) fn draw(&self, scene: &mut Scene, (x, y): Point) {
        let (labels, (width, height)) = self.table();
        let left = (x - width / 2.0 + labels).round();
        for (row, (label, boxes)) in self.0.boxes.iter().enumerate() {
            let top = (y + GAP + ROW * row as f32).round();
            let middle = top + ROW / 2.0;
            scene.words(label, (left - GAP, middle), align::RIGHT, Self::pen());
            for (column, words) in boxes.iter().enumerate() {
                let left = left + BOX * column as f32;
                scene.rectangle([left, top, BOX, ROW], 0.0, Paint::stroke(GREY, 1.0));
                let pen = Pen::new(13.0, INK).fitting(words, BOX - 3.0);
                scene.words(words, (left + BOX / 2.0, middle), align::CENTRE, pen);
            }
        }
        let code = &self.0.code;
        let corner = [x - self.code_side() / 2.0, y + height].map(|at| (at + QUIET).round());
        let module = |nth: usize| {
            let [x, y] = [nth % code.len().isqrt(), nth / code.len().isqrt()];
            let [x, y] = [corner[0] + MODULE * x as f32, corner[1] + MODULE * y as f32];
            [x, y, MODULE, MODULE]
        };
        let dark = Vec::from_iter((0..code.len()).filter(|&nth| code[nth]).map(module));
        if !dark.is_empty() {
            scene.rectangles(&dark, Paint::fill(INK));
        }
    }
}
