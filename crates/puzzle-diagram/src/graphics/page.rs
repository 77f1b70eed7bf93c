//! A sheet laid out from top to bottom. A lone board or chart is a sheet of one panel.

use std::ops::Range;

use puzzle_watch::Watch;

use super::board::{Layout, Room};
use super::lettering::{Paragraph, Pen};
use super::scene::{Paint, Point, Scene, align, longest};
use super::{chart, check_size};
use crate::colour::{GREY, RULE};
use crate::picture::step;
use crate::{Chart, Diagram, DrawError, Panel, Sheet, TooLarge, number};

/// The white edge of every picture.
pub(crate) const MARGIN: f32 = 20.0;
/// How far across a board is when it has a picture to itself.
pub(crate) const LONE_SPAN: f32 = 512.0;
pub(super) const GAP: f32 = 20.0;
/// The width to height that a grid of boards aims for.
const ASPECT: f32 = 1.2;
/// A heading widens the page up to this, and then breaks into lines.
const HEADING_WIDTH: f32 = 640.0;
/// On a wider page than this, the headings grow with it.
const PLAIN_WIDTH: f32 = 1000.0;
const NAME_LINE: f32 = 280.0;

/// One horizontal band of the sheet.
#[derive(Clone)]
pub(super) enum Band<'a> {
    /// The line between two sections.
    Rule {
        #[cfg_attr(not(feature = "render"), expect(dead_code))]
        starts_page: bool,
    },
    NameLine,
    Heading(&'a str, f32),
    Words(&'a str),
    /// Some of a chart's bars.
    Chart(&'a Chart, Range<usize>),
    /// Boards, and how many stay together: one or two, or a full row once they are cut into rows.
    Boards(Layout, Vec<&'a Diagram>, usize),
}

/// The whole sheet as one picture.
pub(crate) fn scene(sheet: &Sheet, watch: &Watch) -> Result<Scene, DrawError> {
    let span = match panels(sheet)? {
        0..=1 => LONE_SPAN,
        2..=4 => 352.0,
        5..=24 => 256.0,
        25..=200 => 192.0,
        _ => 144.0,
    };
    let bands = bands(sheet, Room::screen(span));
    let width = longest(bands.iter().map(Band::natural_width)).ceil();
    let rows = Vec::from_iter(bands.into_iter().flat_map(|band| band.rows(width)));
    let height: f32 = rows.iter().map(|row| row.height(width) + GAP).sum();
    let (full_width, full_height) = (width + 2.0 * MARGIN, height.max(GAP) - GAP + 2.0 * MARGIN);
    check_size(full_width, full_height)?;

    let mut scene = Scene::white(full_width, full_height);
    let mut y = MARGIN;
    for (nth, row) in rows.iter().enumerate() {
        step(watch, "laying out", nth, rows.len())?;
        row.draw(&mut scene, (MARGIN, y), width);
        y += row.height(width) + GAP;
    }
    Ok(scene)
}

/// The number of a sheet's panels, if they are not too many.
pub(super) fn panels(sheet: &Sheet) -> Result<usize, TooLarge> {
    let is_drawn = |panel: &&Panel| !matches!(panel, Panel::Words(_));
    let panels = (sheet.sections.iter()).map(|part| part.panels.iter().filter(is_drawn).count());
    if panels.clone().any(|panels| panels > Sheet::MAX_PANELS) {
        let limit = number::grouped(Sheet::MAX_PANELS);
        return Err(TooLarge::because(format!(
            "a sheet holds at most {limit} boards under one heading"
        )));
    }
    Ok(panels.sum())
}

pub(super) fn bands(sheet: &Sheet, room: Room) -> Vec<Band<'_>> {
    let heading = |words, size| (!str::is_empty(words)).then_some(Band::Heading(words, size));
    let mut bands = Vec::from_iter(sheet.has_name_line.then_some(Band::NameLine));
    bands.extend(heading(&sheet.title, 24.0));
    let mut follows_panels = false;
    for section in &sheet.sections {
        let starts_page = section.starts_page;
        bands.extend(follows_panels.then_some(Band::Rule { starts_page }));
        follows_panels = !section.panels.is_empty();
        bands.extend(heading(&section.heading, 20.0));
        let mut boards = Vec::new();
        for panel in section.panels.iter().map(Some).chain([None]) {
            if let Some(Panel::Diagram(diagram)) = panel {
                boards.push(diagram);
            } else if !boards.is_empty() {
                let (layout, together) = (
                    Layout::new(&boards, room),
                    1 + usize::from(section.is_paired),
                );
                bands.push(Band::Boards(layout, std::mem::take(&mut boards), together));
            }
            match panel {
                Some(Panel::Chart(chart)) => bands.push(Band::Chart(chart, 0..chart.bars.len())),
                Some(Panel::Words(words)) => bands.push(Band::Words(words)),
                _ => {}
            }
        }
    }
    line_up(&mut bands);
    bands
}

/// Widens panels that are nearly as wide as the widest, so that each answer stands under its puzzle.
fn line_up(bands: &mut [Band<'_>]) {
    let layouts = bands.iter_mut().filter_map(|band| match band {
        Band::Boards(layout, ..) => Some(layout),
        _ => None,
    });
    let layouts = Vec::from_iter(layouts);
    let widest = longest(layouts.iter().map(|layout| layout.width));
    for layout in layouts {
        if layout.width > 0.75 * widest {
            layout.width = widest;
        }
    }
}

fn heading(words: &str, size: f32, width: f32) -> Paragraph {
    let size = (size * (width / PLAIN_WIDTH).max(1.0)).round();
    Paragraph::new(words, size, width)
}

/// How far a paragraph is indented, and its lines.
fn paragraph(words: &str, width: f32) -> (f32, Paragraph) {
    let indent = (6.0 * (words.len() - words.trim_start().len()) as f32).min(width / 2.0);
    // Below an empty first line, none is bold.
    (
        indent,
        Paragraph::new(&format!("\n{words}"), 15.0, width - indent),
    )
}

/// The length of some panels in a line, with the gaps between them.
fn run(count: usize, each: f32) -> f32 {
    count as f32 * (each + GAP) - GAP
}

impl Band<'_> {
    fn natural_width(&self) -> f32 {
        match self {
            Self::Rule { .. } => 0.0,
            Self::NameLine => NAME_LINE,
            Self::Words(words) => paragraph(words, HEADING_WIDTH).1.width(),
            Self::Heading(words, size) => Paragraph::new(words, *size, HEADING_WIDTH).width(),
            Self::Chart(..) => chart::LEAST_WIDTH,
            Self::Boards(layout, boards, together) => {
                let height = layout.height(boards).max(1.0);
                let ugliness = |&across: &usize| {
                    let down = boards.len().div_ceil(across);
                    let aspect = run(across, layout.width) / run(down, height);
                    let empty = (across * down - boards.len()) as f32 / boards.len() as f32;
                    (aspect / ASPECT).ln().abs() + 4.0 * empty
                };
                let choices = (*together..=boards.len()).step_by(*together);
                let best = choices.min_by(|a, b| ugliness(a).total_cmp(&ugliness(b)));
                run(best.unwrap_or(1), layout.width)
            }
        }
    }

    /// Cuts boards into rows of this width, as evenly filled as may be.
    pub(super) fn rows(self, width: f32) -> Vec<Self> {
        let Self::Boards(layout, boards, together) = self else {
            return vec![self];
        };
        let fit = ((width + GAP + 0.5) / (layout.width + GAP)) as usize;
        let groups = boards.len().div_ceil(together);
        let across = match fit / together {
            0 => 1,
            fit => together * groups.div_ceil(groups.div_ceil(fit)),
        };
        let row = |boards: &[_]| Self::Boards(layout, boards.to_vec(), across);
        boards.chunks(across).map(row).collect()
    }

    /// The height of one of the [`rows`](Self::rows).
    pub(super) fn height(&self, width: f32) -> f32 {
        match self {
            Self::Rule { .. } | Self::NameLine => 12.0,
            // Paragraphs stand closer together than other bands.
            Self::Words(words) => paragraph(words, width).1.height() - GAP + 4.0,
            Self::Heading(words, size) => heading(words, *size, width).height() - 6.0,
            Self::Chart(chart, bars) => chart::height(chart, bars.len(), width),
            Self::Boards(layout, boards, _) => layout.height(boards),
        }
    }

    /// Draws one of the [`rows`](Self::rows).
    pub(super) fn draw(&self, scene: &mut Scene, (x, y): Point, width: f32) {
        match self {
            Self::Rule { .. } => scene.rectangle([x, y + 5.0, width, 2.0], 0.0, Paint::fill(RULE)),
            Self::NameLine => {
                let (left, pen) = (x + width - NAME_LINE, Pen::new(13.0, GREY));
                scene.words("Name", (left, y + 6.0), align::LEFT, pen);
                let line = [(left + 42.0, y + 12.0), (x + width, y + 12.0)];
                scene.lines(line, Paint::stroke(GREY, 1.0));
            }
            Self::Words(words) => {
                let (indent, paragraph) = paragraph(words, width);
                paragraph.draw(scene, (x + indent, y - GAP / 2.0), align::LEFT);
            }
            Self::Heading(words, size) => {
                let paragraph = heading(words, *size, width);
                paragraph.draw(scene, (x + width / 2.0, y - 3.0), align::CENTRE);
            }
            Self::Chart(chart, bars) => chart::draw(scene, chart, bars.clone(), (x, y), width),
            Self::Boards(layout, boards, across) => {
                let left = x + (width - run(*across, layout.width)) / 2.0;
                for (nth, board) in boards.iter().enumerate() {
                    let corner = (left + nth as f32 * (layout.width + GAP), y);
                    layout.place(board, corner).draw(scene);
                }
            }
        }
    }
}
