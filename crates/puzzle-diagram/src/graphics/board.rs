//! A board with its legend above, its labels around and its caption below.

use std::collections::BTreeMap;

use super::foot::Foot;
use super::legend::Legend;
use super::lettering::{Paragraph, Pen};
use super::scene::{Area, Paint, Point, Scene, align, around, longest};
use super::square;
use crate::colour::{self, BLUE, Colour, GREEN, GREY, INK, PAPER, YELLOW};
use crate::{Diagram, Token};

/// The smallest side at which a figure can still be made out.
pub(crate) const LEAST_SIDE: f32 = 16.0;
/// Below this side, the chequers would drown the pieces.
const SMALL_SIDE: f32 = 33.0;
/// A board of pieces with more squares across than this grows beyond its span.
const MOST_ACROSS: f32 = 20.0;
/// On paper, a board of up to so many squares across has room to write in: squares of 8 mm.
const WRITABLE_ACROSS: f32 = 10.0;
const WRITABLE_SIDE: f32 = 31.0;
/// The most squares in one path, so that no single shape takes long to render.
const SQUARES_PER_PATH: usize = 1024;

/// The room that boards are given.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    /// About how far across a board should be.
    pub(super) span: f32,
    /// On paper, the width and height that its squares may not exceed.
    pub(super) limit: Option<Point>,
}

impl Room {
    pub(crate) fn screen(span: f32) -> Self {
        Self { span, limit: None }
    }

    /// The side of a square, where the writing on the squares calls for `needed`.
    fn side(self, rows: f32, columns: f32, needed: f32, diagrams: &[&Diagram]) -> f32 {
        // A board with faded squares is only looked at.
        let is_written_on = diagrams
            .iter()
            .all(|d| d.cells.iter().all(|cell| !cell.faded));
        let across = rows.max(columns).max(6.0);
        let spread = if diagrams.iter().any(|d| d.has_pieces()) {
            across.min(MOST_ACROSS)
        } else {
            across
        };
        let side = (self.span / spread).max(needed).max(LEAST_SIDE).ceil();
        match self.limit {
            None => side,
            Some(_) if across <= WRITABLE_ACROSS && is_written_on => {
                side.clamp(WRITABLE_SIDE, 64.0)
            }
            Some((width, height)) => side
                .min(64.0)
                .min(width / columns)
                .min(height / rows)
                .floor(),
        }
    }
}

/// The measures that neighbouring boards share, so that they line up. All are whole numbers, so the
/// edges of squares fall between pixels.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    side: f32,
    /// Whether the squares are pale, to spare ink or to let small pieces stand out.
    is_pale: bool,
    is_paper: bool,
    /// The size of the caption and the legend.
    letters: f32,
    label: Pen,
    /// The room on each side of the squares for the marks of joined edges.
    seam: f32,
    legend_width: f32,
    legend_height: f32,
    label_height: f32,
    /// The height down to the caption.
    board_height: f32,
    pub(crate) width: f32,
}

impl Layout {
    pub(crate) fn new(diagrams: &[&Diagram], room: Room) -> Self {
        let most = |measure: &dyn Fn(&Diagram) -> f32| longest(diagrams.iter().map(|d| measure(d)));
        let (rows, columns) = (most(&|d| d.rows as f32), most(&|d| d.columns as f32));
        let needed = most(&|d| longest(d.cells.iter().map(square::least_side)));
        let side = room.side(rows, columns, needed, diagrams);
        let (span, is_paper) = (room.span, room.limit.is_some());
        let letters = ((side * columns).max(span) / 60.0 + 10.0).min(26.0).round();
        let label = Pen::new((side * 0.2 + 5.0).clamp(9.0, 15.0), GREY);
        let widest_label = most(&|d| longest(d.row_labels().iter().map(|l| label.width(l))));
        let labelled = widest_label > 0.0;
        let seam = match diagrams.iter().any(|d| d.topology.wraps_files()) {
            true => (side * 0.2).clamp(8.0, 12.0).round(),
            false => 0.0,
        };
        // The room for labels on the left is also left free on the right.
        let margin = (widest_label + seam + if labelled { 8.0 } else { 2.0 }).ceil();

        let legend_width = (side * columns).max(span);
        let legend = |diagram| Legend::new(diagram, letters, legend_width);
        let legends = Vec::from_iter(diagrams.iter().copied().map(legend));
        let any_legend = legends.len() == 1 || legends.iter().any(Legend::is_telling);
        let captions = most(&|d| Paragraph::new(&d.caption, letters, span).width());
        let widest_legend = longest(legends.iter().map(Legend::width));
        let legend_height = if any_legend {
            longest(legends.iter().map(Legend::height))
        } else {
            0.0
        };
        let label_height = (label.capital() * if labelled { 2.6 } else { 0.4 }).ceil();
        Self {
            side,
            is_pale: is_paper || side < SMALL_SIDE,
            is_paper,
            letters,
            label,
            seam,
            legend_width,
            legend_height,
            label_height,
            width: ((side * columns).max(widest_legend) + 2.0 * margin)
                .max(captions)
                .max(most(&|d| Foot(d).width()))
                .ceil(),
            board_height: legend_height + side * rows + 2.0 * seam + label_height,
        }
    }

    /// The height that some of the boards need, with their captions.
    pub(crate) fn height(&self, diagrams: &[&Diagram]) -> f32 {
        let below = |diagram: &&Diagram| self.caption(diagram).height() + Foot(diagram).height();
        self.board_height + longest(diagrams.iter().map(below))
    }

    fn caption(&self, diagram: &Diagram) -> Paragraph {
        Paragraph::new(&diagram.caption, self.letters, self.width)
    }

    /// Sets a diagram in the area of this layout's size that has this top left corner.
    pub(crate) fn place<'a>(&'a self, diagram: &'a Diagram, (x, y): Point) -> Placed<'a> {
        let left = x + (self.width - self.side * diagram.columns as f32) / 2.0;
        Placed {
            layout: self,
            diagram,
            panel_right: x + self.width,
            left: left.round(),
            top: (y + self.legend_height + self.seam).round(),
        }
    }
}

/// A diagram at its place in a scene.
pub(crate) struct Placed<'a> {
    layout: &'a Layout,
    diagram: &'a Diagram,
    panel_right: f32,
    /// The top left corner of the squares.
    left: f32,
    top: f32,
}

impl Placed<'_> {
    pub(crate) fn draw(&self, scene: &mut Scene) {
        self.squares(scene);
        super::regions::draw(scene, self.diagram, (self.left, self.top), self.layout.side);
        self.contents(scene);
        for &(tail, head) in &self.diagram.arrows {
            self.arrow(scene, tail, head);
        }
        self.seams(scene);
        self.labels(scene);
        self.legend_and_caption(scene);
    }

    /// Draws a token a share of the way from one square to another.
    #[cfg(feature = "render")]
    pub(crate) fn glide(&self, scene: &mut Scene, token: Token, path: (usize, usize), share: f32) {
        let ((x0, y0), (x1, y1)) = (self.centre(path.0), self.centre(path.1));
        let centre = (x0 + (x1 - x0) * share, y0 + (y1 - y0) * share);
        square::token(scene, token, centre, self.layout.side);
    }

    fn point(&self, row: f32, column: f32) -> Point {
        let side = self.layout.side;
        (self.left + side * column, self.top + side * row)
    }

    fn centre(&self, index: usize) -> Point {
        let columns = self.diagram.columns;
        self.point(
            (index / columns) as f32 + 0.5,
            (index % columns) as f32 + 0.5,
        )
    }

    fn squares(&self, scene: &mut Scene) {
        let (diagram, side) = (self.diagram, self.layout.side);
        let is_chess = diagram.has_pieces() || diagram.holds(|token| token == Token::Wall);
        let quiet = diagram.cells.iter().any(|cell| match cell.token {
            None => !cell.note.is_empty() && !is_chess,
            Some(token) => matches!(token, Token::Heads | Token::Tails | Token::Die(_)),
        });
        let shades = match self.layout.is_pale {
            _ if quiet => colour::SLATE,
            true => colour::PALE_WOOD,
            false => colour::WOOD,
        };
        let focused = diagram.cells.iter().any(|cell| cell.faded);
        let hottest = diagram.hottest();
        let mut by_colour = BTreeMap::<Colour, Vec<Area>>::new();
        for (index, cell) in diagram.cells.iter().enumerate() {
            let shade = shades[usize::from(diagram.is_dark(index))];
            let ground = match cell.heat {
                Some(count) => colour::heat(count, hottest).0,
                None if hottest > 0 => colour::heat(0, hottest).0,
                None if let Some((_, tint)) = cell.region => tint.towards(
                    PAPER,
                    if self.layout.is_paper || cell.highlighted {
                        0.5
                    } else {
                        0.0
                    },
                ),
                None if cell.key => shade.towards(GREEN, 0.45),
                None if cell.flip => shade.towards(BLUE, 0.25),
                None if cell.highlighted => shade.towards(YELLOW, 0.6),
                None if focused && !cell.faded => shade.towards(BLUE, 0.22),
                None => shade,
            };
            let area = around(self.centre(index), side);
            by_colour.entry(ground).or_default().push(area);
        }
        let (width, height) = (side * diagram.columns as f32, side * diagram.rows as f32);
        let rim = (side / 24.0).clamp(1.0, 2.0).round();
        let frame = [
            self.left - rim,
            self.top - rim,
            width + 2.0 * rim,
            height + 2.0 * rim,
        ];
        scene.rectangle(frame, rim, Paint::fill(shades[1].towards(INK, 0.55)));
        // A ground under the squares hides the seams that a viewer leaves when it scales them.
        scene.rectangle(
            [self.left, self.top, width, height],
            0.0,
            Paint::fill(shades[0]),
        );
        for (ground, areas) in by_colour {
            // A heat map has no chequers, so lines tell its squares apart.
            let paint = match hottest {
                0 => Paint::fill(ground),
                _ => Paint::fill(ground).edged(PAPER, 1.0),
            };
            for areas in areas.chunks(SQUARES_PER_PATH) {
                scene.rectangles(areas, paint);
            }
        }
    }

    fn contents(&self, scene: &mut Scene) {
        let (diagram, side) = (self.diagram, self.layout.side);
        let cells = || diagram.cells.iter().enumerate();
        let note = cells().fold(Pen::new(side * 0.4, INK), |pen, (_, cell)| {
            pen.fitting(&cell.note, side * 0.86)
        });
        let hottest = diagram.hottest();
        for (index, cell) in cells() {
            square::contents(scene, cell, self.centre(index), side, note);
            if let (Some(count @ 1..), None) = (cell.heat, cell.token) {
                square::heat(scene, count, hottest, self.centre(index), side);
            }
        }
        // These marks may reach beyond their squares, so they go on top of all.
        for (index, cell) in cells() {
            let (x, y) = self.centre(index);
            if cell.flip {
                square::flip(scene, (x, y), (side * 0.45).max(12.0));
            }
            if cell.key {
                let radius = (side * 0.25).max(9.0);
                square::key(scene, (x + side * 0.33, y + side * 0.33), radius);
            }
        }
    }

    fn arrow(&self, scene: &mut Scene, tail: usize, head: usize) {
        let side = self.layout.side;
        let ((x0, y0), (x1, y1)) = (self.centre(tail), self.centre(head));
        let length = (x1 - x0).hypot(y1 - y0) / side;
        // The arrow keeps clear of a piece at either end.
        let clearance = |index: usize| self.diagram.cells[index].token.map_or(-0.06, |_| 0.33);
        let (start, tip) = (clearance(tail), length - clearance(head));
        let neck = (tip - 0.38).max(start);
        let (dx, dy) = ((x1 - x0) / length, (y1 - y0) / length);
        let flank = [(start, 0.075), (neck, 0.075), (neck, 0.23)];
        let other_flank = flank.iter().rev().map(|&(along, out)| (along, -out));
        let corners = flank.into_iter().chain([(tip, 0.0)]).chain(other_flank);
        let points =
            corners.map(|(along, out)| (x0 + dx * along - dy * out, y0 + dy * along + dx * out));
        scene.lines(points, Paint::fill(BLUE).opacity(0.88));
    }

    /// Lines along the joined edges, with one arrowhead for the files and two for the ranks.
    fn seams(&self, scene: &mut Scene) {
        if !self.diagram.topology.wraps_files() {
            return;
        }
        let (rows, columns) = (self.diagram.rows as f32, self.diagram.columns as f32);
        let out = self.layout.seam * 0.65 / self.layout.side;
        let mut edges =
            Vec::from([-out, columns + out].map(|x| ((0.0, x), (rows, x), (0.0, -1.0), 1)));
        if self.diagram.topology.wraps_ranks() {
            edges.extend([-out, rows + out].map(|y| ((y, 0.0), (y, columns), (1.0, 0.0), 2)));
        }
        for (from, to, direction, heads) in edges {
            let (from, to) = (self.point(from.0, from.1), self.point(to.0, to.1));
            scene.lines([from, to], Paint::stroke(BLUE, 1.5));
            let middle = (from.0.midpoint(to.0), from.1.midpoint(to.1));
            square::seam(scene, middle, direction, heads, self.layout.seam * 0.55);
        }
    }

    fn labels(&self, scene: &mut Scene) {
        let Layout {
            label, side, seam, ..
        } = *self.layout;
        for (row, words) in self.diagram.row_labels().iter().enumerate() {
            let (x, y) = self.point(row as f32 + 0.5, 0.0);
            scene.words(words, (x - seam - 7.0, y), align::RIGHT, label);
        }
        let columns = self.diagram.column_labels();
        // Where the names are wider than the squares, only some are written.
        let stride = (longest(columns.iter().map(|words| label.width(words))) / side) as usize + 1;
        for (column, words) in columns.iter().enumerate().step_by(stride) {
            let (x, y) = self.point(self.diagram.rows as f32, column as f32 + 0.5);
            scene.words(
                words,
                (x, y + seam + label.capital() * 1.25),
                align::CENTRE,
                label,
            );
        }
    }

    fn legend_and_caption(&self, scene: &mut Scene) {
        let layout = self.layout;
        if layout.legend_height > 0.0 {
            let legend = Legend::new(self.diagram, layout.letters, layout.legend_width);
            // Over a narrow board the legend starts further left, to stay within its panel.
            let x = self.left.min(self.panel_right - legend.width());
            legend.draw(scene, (x, self.top - layout.seam - legend.height()));
        }
        let (x, y) = self.point(self.diagram.rows as f32, self.diagram.columns as f32 / 2.0);
        let caption = layout.caption(self.diagram);
        let top = y + layout.seam + layout.label_height;
        caption.draw(scene, (x, top), align::CENTRE);
        Foot(self.diagram).draw(scene, (x, top + caption.height()));
    }
}
