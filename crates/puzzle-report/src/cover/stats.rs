//! The statistics as they are shown: the histogram, the classes and the heat maps.

use std::collections::BTreeMap;

use piece_cover::{Colour, Square};
use piece_cover::{Piece, Stats};
use puzzle_diagram::{Chart, Sheet, Terminal};
use serde_json::Value;

use super::json::counts;
use super::request::Request;
use super::{drawing, json, words};
use crate::report::Report;
use crate::words::counted;

pub(super) fn report(
    start: Report,
    request: &Request,
    stats: &Stats,
    terminal: Terminal,
) -> Report {
    let heatmap = (stats.heatmap.iter()).map(|(piece, heat)| (piece.letter(), counts(heat)));
    start
        .fields(json::count(&stats.count, false))
        .count("placements", stats.placements)
        .field("histogram", counts(&stats.histogram))
        .field("class_sizes", counts(&stats.class_sizes))
        .field("heatmap", heatmap.collect::<Value>())
        .text(sheet(request, stats).text(terminal))
}

pub(super) fn sheet(request: &Request, stats: &Stats) -> Sheet {
    let puzzle = &request.puzzle;
    let mut sheet = Sheet::new(format!(
        "{} on {}\n{}, of {} within the rules",
        words::subject(puzzle),
        words::board(puzzle),
        words::solutions(&stats.count),
        counted(stats.placements, "placement"),
    ));
    if stats.placements > 0 {
        let histogram = Chart::new("Placements by squares controlled", stats.histogram.clone());
        let histogram = histogram.axes("squares", "placements");
        sheet = sheet.panels([histogram.highlight(puzzle.must_cover())]);
    }
    if stats.class_sizes.is_empty() {
        return sheet;
    }
    let classes = Chart::new("Classes by their size", stats.class_sizes.clone());
    let heat = |(piece, heat): (&Piece, &BTreeMap<Square, u128>)| {
        let name = match (puzzle.opponent(), piece.colour) {
            (None, _) => words::one(piece.kind),
            (Some(_), Colour::White) => format!("a white {}", piece.kind),
            (Some(_), Colour::Black) => format!("a black {}", piece.kind),
        };
        drawing::diagram(&request.posed.given)
            .heat(heat.clone())
            .caption(format!("Solutions with {name} here"))
    };
    sheet
        .panels([classes.axes("solutions", "classes")])
        .section("")
        .panels(stats.heatmap.iter().map(heat))
}
