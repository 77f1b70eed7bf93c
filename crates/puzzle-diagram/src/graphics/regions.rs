//! The borders and letters of regions, which tell them apart where colours do not.

use std::collections::HashSet;

use super::lettering::Pen;
use super::scene::{Paint, Point, Scene, align};
use crate::Diagram;
use crate::colour::INK;

/// Draws them on the squares of this side from a top left corner, if `diagram` has regions.
pub(super) fn draw(scene: &mut Scene, diagram: &Diagram, (left, top): Point, side: f32) {
    let (rows, columns, cells) = (diagram.rows, diagram.columns, &diagram.cells);
    if cells.iter().all(|cell| cell.region.is_none()) {
        return;
    }
    let corner = |row: usize, column: usize| (left + side * column as f32, top + side * row as f32);
    // Past an edge the numbers wrap round, and are off the board too.
    let region = |row: usize, column: usize| {
        (row < rows && column < columns).then(|| cells[row * columns + column].region)
    };
    let heavy = (side / 26.0).round().max(1.0) * 1.5;
    let mut lines = [Vec::new(), Vec::new()];
    for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column))) {
        let (own, (x, y)) = (region(row, column), corner(row, column));
        for (other, [across, down]) in [
            (region(row.wrapping_sub(1), column), [side, 0.0]),
            (region(row, column.wrapping_sub(1)), [0.0, side]),
        ] {
            let half = if own == other {
                0.4
            } else {
                heavy / 2.0 + 0.25
            };
            let line = [x - half, y - half, across + 2.0 * half, down + 2.0 * half];
            lines[usize::from(own != other)].extend(own.or(other).map(|_| line));
        }
    }
    for (lines, opacity) in lines.iter().zip([0.35, 1.0]) {
        (lines.chunks(1024))
            .for_each(|lines| scene.rectangles(lines, Paint::fill(INK).opacity(opacity)));
    }
    let mut named = HashSet::new();
    for (index, cell) in cells
        .iter()
        .enumerate()
        .filter(|(_, cell)| named.insert(&cell.letter))
    {
        let ((x, y), pen) = (
            corner(index / columns, index % columns),
            Pen::new((side * 0.26).max(8.0), INK),
        );
        scene.words(
            &cell.letter,
            (x + side * 0.11, y + side * 0.12 + pen.capital() / 2.0),
            align::LEFT,
            pen.bold(),
        );
    }
}
