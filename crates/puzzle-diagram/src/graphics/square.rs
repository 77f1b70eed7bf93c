//! What is drawn on one square.

use super::figure::Figure;
use super::lettering::Pen;
use super::scene::{Paint, Point, Scene, align, around};
use crate::colour::{self, AMBER, BLUE, GREEN, GREY, INK, PAPER, RED};
use crate::diagram::Cell;
use crate::{Token, number};

/// Below this side, letters on coins and notes beside them would be specks.
const DETAIL: f32 = 22.0;

pub(super) fn token(scene: &mut Scene, token: Token, centre: Point, side: f32) {
    let mut stamped = |figure: Figure, words: &str, size: f32| {
        scene.figure(figure, centre, side);
        let pen = Pen::new(side * size, figure.material().edge).bold();
        scene.words(
            words,
            centre,
            align::CENTRE,
            pen.fitting(words, side * 0.56),
        );
    };
    let legible = |letter| if side < DETAIL { "" } else { letter };
    match token {
        Token::Piece(piece) if !piece.kind.is_fairy() => {
            scene.figure(Figure::Piece(piece), centre, side)
        }
        Token::Piece(piece) => {
            let figure = Figure::Fairy(piece.colour);
            scene.figure(figure, centre, side);
            let pen = Pen::new(side * 0.46, figure.material().engraving).bold();
            let head = (centre.0, centre.1 - side * 0.09);
            scene.words(&piece.kind.letter().to_string(), head, align::CENTRE, pen);
        }
        Token::Heads => stamped(Figure::Heads, legible("H"), 0.38),
        Token::Tails => stamped(Figure::Tails, legible("T"), 0.38),
        Token::Die(number) => stamped(Figure::Die, &number.to_string(), 0.48),
        Token::Wall => {
            scene.rectangle(around(centre, side), 0.0, Paint::fill(colour::WALL));
            scene.figure(Figure::Bricks, centre, side);
        }
        Token::Star => {
            let corner = |nth: u8| {
                let (sin, cos) = (f32::from(nth) * 36.0).to_radians().sin_cos();
                let radius = side * [0.38, 0.17][usize::from(nth % 2)];
                (
                    centre.0 + radius * sin,
                    centre.1 + side * 0.03 - radius * cos,
                )
            };
            scene.lines((0..=10).map(corner), Paint::fill(INK));
        }
        Token::Any => {
            let pen = Pen::new(side * 0.6, INK).bold();
            scene.words("?", centre, align::CENTRE, pen);
        }
    }
}

/// The side that a square needs for its writing to be read.
pub(super) fn least_side(cell: &Cell) -> f32 {
    match cell.token {
        _ if cell.heat.is_some() => 30.0,
        None => Pen::new(10.0, INK).width(&cell.note) + 6.0,
        Some(Token::Die(_)) => 20.0,
        Some(_) => 0.0,
    }
}

/// Draws all that lies within a square. Notes take the pen that suits the board's longest.
pub(super) fn contents(scene: &mut Scene, cell: &Cell, centre: Point, side: f32, note: Pen) {
    let (x, y) = centre;
    if cell.highlighted {
        // The frame shows where colour does not, as in a grey print.
        let frame = Paint::stroke(AMBER, side * 0.06);
        scene.rectangle(around(centre, side * 0.88), 0.0, frame);
    }
    if cell.kept_off {
        kept_off(scene, centre, side);
    }
    if cell.target {
        target(scene, centre, side);
    }
    if cell.crossed && cell.struck.is_empty() {
        cross(scene, centre, side);
    }
    if cell.uncovered {
        let radius = side * if cell.token.is_some() { 0.44 } else { 0.26 };
        uncovered(scene, centre, radius, side * 0.075);
    }
    struck(scene, &cell.struck, centre, side);
    match cell.token {
        Some(supposed) if cell.is_ghost => {
            token(scene, supposed, centre, side);
            let veil = Paint::fill(PAPER).opacity(0.55);
            scene.rectangle(around(centre, side * 0.82), 0.0, veil);
            let pen = Pen::new(side * 0.4, INK).bold();
            scene.words("?", (x - side * 0.4, y - side * 0.25), align::LEFT, pen);
        }
        Some(standing) if !cell.note.is_empty() && side >= DETAIL => {
            token(scene, standing, (x, y + side * 0.07), side * 0.86);
            // A piece leaves more of the corner free than a coin does.
            let pen = match standing {
                Token::Piece(_) => Pen::new(side * 0.36, INK).bold(),
                _ => Pen::new((side * 0.19).max(8.0), colour::WALL),
            };
            let pen = pen.fitting(&cell.note, side * 0.9);
            let corner = (x - side * 0.46, y - side * 0.43 + pen.capital() / 2.0);
            scene.words(&cell.note, corner, align::LEFT, pen);
        }
        Some(standing) => token(scene, standing, centre, side),
        None => scene.words(&cell.note, centre, align::CENTRE, note),
    }
    if cell.faded {
        scene.rectangle(around(centre, side), 0.0, Paint::fill(PAPER).opacity(0.8));
    }
}

/// Writes a heat map's count on its square.
pub(super) fn heat(scene: &mut Scene, count: u128, hottest: u128, centre: Point, side: f32) {
    let words = number::short(count);
    let pen = Pen::new((side * 0.36).min(18.0), colour::heat(count, hottest).1);
    scene.words(
        &words,
        centre,
        align::CENTRE,
        pen.fitting(&words, side * 0.88),
    );
}

pub(super) fn uncovered(scene: &mut Scene, centre: Point, radius: f32, width: f32) {
    scene.circle(centre, radius, Paint::fill(RED).opacity(0.16));
    scene.circle(centre, radius, Paint::stroke(RED, width));
}

/// Hatching over a square.
pub(super) fn kept_off(scene: &mut Scene, centre: Point, side: f32) {
    let ([x, y, ..], paint) = (around(centre, side), Paint::stroke(GREY, side * 0.025));
    for step in 1..6u8 {
        let far = side * f32::from(step) / 3.0;
        let (along, over) = (far.min(side), (far - side).max(0.0));
        scene.lines([(x + along, y + over), (x + over, y + along)], paint);
    }
}

/// A bracket in each corner of a square, so that a piece on it hides none.
pub(super) fn target(scene: &mut Scene, (x, y): Point, side: f32) {
    for (dx, dy) in [(-side, -side), (-side, side), (side, -side), (side, side)] {
        let bracket = [(0.2, 0.42), (0.42, 0.42), (0.42, 0.2)];
        let points = bracket.map(|(across, down)| (x + dx * across, y + dy * down));
        scene.lines(points, Paint::stroke(BLUE.towards(INK, 0.3), side * 0.07));
    }
}

pub(super) fn cross(scene: &mut Scene, (x, y): Point, side: f32) {
    let (arm, paint) = (side * 0.15, Paint::stroke(GREY, side * 0.05));
    for tilt in [arm, -arm] {
        scene.lines([(x - arm, y - tilt), (x + arm, y + tilt)], paint);
    }
}

/// Small tokens in a grid, each with a red stroke through it.
fn struck(scene: &mut Scene, tokens: &[Token], (x, y): Point, side: f32) {
    let across = (1..)
        .find(|across| across * across >= tokens.len())
        .unwrap_or(1);
    let (rows, size) = (
        tokens.len().div_ceil(across),
        side * 0.6_f32.min(0.94 / across as f32),
    );
    for (nth, &ruled_out) in tokens.iter().enumerate() {
        let offset = |at: usize, all: usize| size * (at as f32 - (all - 1) as f32 / 2.0);
        let (x, y) = (
            x + offset(nth % across, across),
            y + offset(nth / across, rows),
        );
        token(scene, ruled_out, (x, y), size);
        let arm = size * 0.36;
        scene.lines(
            [(x - arm, y + arm), (x + arm, y - arm)],
            Paint::stroke(RED, size * 0.11),
        );
    }
}

/// Arrowheads that point along `(dx, dy)`, a unit step. Edges with the same arrowheads are joined.
pub(super) fn seam(scene: &mut Scene, (x, y): Point, (dx, dy): Point, heads: u8, size: f32) {
    for nth in 0..heads {
        let tip = f32::from(nth) * 1.3 + 1.4 - 0.65 * f32::from(heads);
        let corners = [(tip - 1.5, -0.8), (tip, 0.0), (tip - 1.5, 0.8)];
        let place = |(along, out): Point| {
            (
                x + size * (dx * along - dy * out),
                y + size * (dy * along + dx * out),
            )
        };
        scene.lines(corners.map(place), Paint::fill(BLUE));
    }
}

/// A key on a green disc.
pub(super) fn key(scene: &mut Scene, centre: Point, radius: f32) {
    scene.circle(
        centre,
        radius,
        Paint::fill(GREEN).edged(PAPER, radius / 8.0),
    );
    scene.figure(Figure::Key, centre, radius * 1.75);
}

/// Two arrows that chase each other round a coin.
pub(super) fn flip(scene: &mut Scene, (x, y): Point, radius: f32) {
    let width = (radius * 0.16).max(2.0);
    for start in [-35.0, 145.0] {
        let at = |degrees: f32, radius: f32| {
            let (sin, cos) = (start + degrees).to_radians().sin_cos();
            (x + radius * cos, y + radius * sin)
        };
        let arc = (0..=14u8).map(|step| at(f32::from(step) * 10.0, radius));
        scene.lines(arc, Paint::stroke(BLUE, width));
        let head = [
            at(138.0, radius - 1.6 * width),
            at(168.0, radius),
            at(142.0, radius + 1.6 * width),
        ];
        scene.lines(head, Paint::fill(BLUE));
    }
}
