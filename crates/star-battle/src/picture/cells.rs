//! Tells the regions of a lattice's cells apart.
//!
//! Either way it is single-linkage clustering: join the likest cells until there are as many groups as
//! rows, and accept that only if the next join would cost clearly more.

use puzzle_board::{Regions, Size, Square, Tint};

use super::lattice::Lattice;
use super::{Colour, PictureError, Pixels, distance};
use crate::link::{all_neighbours, flooded};

/// Colours that are no further apart than this may be one, after JPEG or dithering.
const NOISE: u8 = 10;

/// The colour of the cell with this middle: the commonest on a ring that misses both its borders and any
/// mark in it. It is `None` if the ring has no one colour.
fn colour(pixels: &Pixels, [x, y]: [f32; 2], side: f32) -> Option<Colour> {
    let along = (-7..=7_i8).map(|it| f32::from(it) / 7.0);
    let ring = along.flat_map(|it| [[it, -1.0], [it, 1.0], [-1.0, it], [1.0, it]]);
    let points = ring
        .flat_map(|[dx, dy]| [0.33, 0.41].map(|far| [x + dx * far * side, y + dy * far * side]));
    let samples = Vec::from_iter(points.filter_map(|it| pixels.at(it)));
    let like = |colour: Colour| {
        samples
            .iter()
            .filter(move |&&it| distance(it, colour) <= NOISE)
    };
    let like = Vec::from_iter(like(*samples.iter().max_by_key(|&&it| like(it).count())?));
    let channel = |at: usize| {
        let mut values = Vec::from_iter(like.iter().map(|it| it[at]));
        *values.select_nth_unstable(like.len() / 2).1
    };
    (3 * like.len() >= samples.len()).then(|| [0, 1, 2].map(channel))
}

/// The regions of the cheapest joins that leave as many as ranks, the cost of the last of those, and
/// the cost of the next that would merge two.
fn clustered(size: Size, mut joins: Vec<(f32, [Square; 2])>) -> Option<(Regions, f32, f32)> {
    joins.sort_by(|a, b| a.0.total_cmp(&b.0));
    let pairs = Vec::from_iter(joins.iter().map(|it| it.1));
    let counts = Vec::from_iter(0..=pairs.len());
    let until =
        |most: usize| counts.partition_point(|&it| flooded(size, &pairs[..it]).len() > most);
    let (enough, too_many) = (until(size.ranks()), until(size.ranks() - 1));
    Some((
        flooded(size, pairs.get(..enough)?),
        joins.get(enough - 1)?.0,
        joins.get(too_many - 1)?.0,
    ))
}

/// A board, and the colour of each of its cells.
struct Cells<'a> {
    pixels: &'a Pixels,
    lattice: &'a Lattice,
    size: Size,
    colours: Vec<Colour>,
}

impl Cells<'_> {
    fn middle(&self, square: Square) -> [f32; 2] {
        let [columns, rows] = &self.lattice.middles;
        [columns[square.file()], rows[rows.len() - 1 - square.rank()]]
    }

    fn colour(&self, square: Square) -> Colour {
        self.colours[square.rank() * self.size.files() + square.file()]
    }

    fn by_colour(&self) -> Option<Regions> {
        let squares = Vec::from_iter(self.size.squares());
        let pairs = (squares.iter().enumerate())
            .flat_map(|(nth, &one)| squares[..nth].iter().map(move |&other| [one, other]));
        let joins = pairs.map(|it| {
            (
                f32::from(distance(self.colour(it[0]), self.colour(it[1]))),
                it,
            )
        });
        let (regions, within, between) = clustered(self.size, joins.collect())?;
        (within <= f32::from(NOISE) && between >= 2.0 * within + 5.0).then_some(regions)
    }

    /// Lines across the border of two neighbours: the pixels on each, and the colour of their own cell.
    fn crossings(&self, pair: [Square; 2]) -> [Vec<(Colour, Colour)>; 5] {
        let ([from, to], pitch) = (pair.map(|it| self.middle(it)), self.lattice.pitch);
        let along = usize::from(pair[0].file() == pair[1].file());
        let reach = (0.2 * pitch) as i16;
        [-0.25, -0.12, 0.0, 0.12, 0.25].map(|aside| {
            let sample = |out: i16| {
                let mut point = [0, 1].map(|axis| from[axis].midpoint(to[axis]));
                (point[along], point[1 - along]) = (
                    point[along] + f32::from(out),
                    point[1 - along] + aside * pitch,
                );
                let pixel = self.pixels.at(point)?;
                let own = pair
                    .map(|it| self.colour(it))
                    .into_iter()
                    .min_by_key(|&it| distance(it, pixel))?;
                Some((pixel, own))
            };
            (-reach..=reach).filter_map(sample).collect()
        })
    }

    fn by_borders(&self) -> Option<Regions> {
        let pairs = all_neighbours(self.size);
        let crossings = Vec::from_iter(pairs.iter().map(|&it| self.crossings(it)));
        // A line is weighed against the strongest ink, so that it weighs the same on every colour.
        let strongest = |all: &[Vec<(Colour, Colour)>; 5]| {
            all[2]
                .iter()
                .copied()
                .max_by_key(|&(it, own)| distance(it, own))
        };
        let mut inks = Vec::from_iter(crossings.iter().filter_map(strongest));
        inks.sort_by_key(|&(ink, own)| distance(ink, own));
        let (ink, _) = *inks.get(inks.len() * 9 / 10)?;
        let weight = |all: &[Vec<(Colour, Colour)>; 5]| {
            let share = |&(pixel, own): &(Colour, Colour)| {
                let (part, whole) = (
                    distance(pixel, own).saturating_sub(NOISE),
                    distance(ink, own).saturating_sub(NOISE),
                );
                (f32::from(part) / f32::from(whole.max(1))).min(1.0)
            };
            let mut weights = all
                .each_ref()
                .map(|line| line.iter().map(share).sum::<f32>());
            *weights.select_nth_unstable_by(2, f32::total_cmp).1
        };
        let joins = Vec::from_iter(crossings.iter().map(weight).zip(pairs));
        let (regions, _, heavy) = clustered(self.size, joins.clone())?;
        // Every line within a region must be light, and not only those that joined it.
        let within = joins
            .iter()
            .filter(|(_, [one, other])| regions.of(*one) == regions.of(*other));
        let light = within.map(|it| it.0).fold(0.0, f32::max);
        (heavy >= 1.25 * light + 0.2).then_some(regions)
    }
}

pub(super) fn regions(pixels: &Pixels, lattice: &Lattice) -> Result<Regions, PictureError> {
    let side = lattice.middles[0].len();
    let size = Size::new(side, side).map_err(|_| PictureError::NoBoard)?;
    let mut cells = Cells {
        pixels,
        lattice,
        size,
        colours: Vec::new(),
    };
    let colours = size
        .squares()
        .map(|it| colour(pixels, cells.middle(it), lattice.side));
    cells.colours = colours
        .collect::<Option<_>>()
        .ok_or(PictureError::Unclear(side))?;
    let regions = match (cells.by_colour(), cells.by_borders()) {
        (Some(one), Some(other)) if one != other => None,
        (one, other) => one.or(other),
    };
    let regions = regions.ok_or(PictureError::Unclear(side))?;
    // A cell may be darkened by the pointer, so a region has the colour of the middle one by lightness.
    let typical = |region| {
        let mut colours = Vec::from_iter(regions.squares(region).map(|it| cells.colour(it)));
        colours.sort_by_key(|it| it.map(u16::from).iter().sum::<u16>());
        colours[colours.len() / 2]
    };
    let colours = Vec::from_iter((0..side).map(typical));
    let is_coloured = colours
        .iter()
        .any(|&it| distance(it, colours[0]) > 2 * NOISE);
    let tints = Tint::named(&colours).into_iter();
    Ok(regions.tinted(tints.map(|it| is_coloured.then_some(it))))
}
