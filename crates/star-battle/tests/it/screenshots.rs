//! Boards that are drawn here in many styles, and read again.

use star_battle::{Difficulty, PictureError, Pixels, Regions, Tint};

use crate::invented;

type Colour = [u8; 3];

#[derive(Clone, Copy, Debug)]
struct Style {
    /// The side of a cell, in pixels.
    pitch: f32,
    /// The widths of the lines within a region and between two, as shares of that.
    lines: [f32; 2],
    ground: Colour,
    ink: Colour,
    is_coloured: bool,
    /// The most that a channel is off.
    noise: u32,
}

#[rustfmt::skip]
const STYLES: [Style; 5] = [
    Style { pitch: 41.3, lines: [0.03, 0.08], ground: [255; 3], ink: [0; 3], is_coloured: true, noise: 0 },
    Style { pitch: 23.7, lines: [0.05, 0.05], ground: [245; 3], ink: [60; 3], is_coloured: true, noise: 3 },
    Style { pitch: 50.0, lines: [0.1, 0.1], ground: [18; 3], ink: [18; 3], is_coloured: true, noise: 2 },
    Style { pitch: 36.5, lines: [0.03, 0.11], ground: [255; 3], ink: [0; 3], is_coloured: false, noise: 3 },
    Style { pitch: 44.0, lines: [0.03, 0.1], ground: [25; 3], ink: [230; 3], is_coloured: false, noise: 0 },
];

/// The colour at a point, in cells from the top left corner of the board. Some cells have a disc or a cross.
fn colour(regions: &Regions, palette: &[Tint], style: Style, [x, y]: [f32; 2]) -> Colour {
    let side = regions.size().ranks();
    let region = |x: f32, y: f32| {
        let rank = (x >= 0.0 && y >= 0.0).then(|| side.checked_sub(y as usize + 1))??;
        regions.of(regions.size().square(rank, x as usize)?)
    };
    let own = region(x, y);
    for [dx, dy] in [[-0.5, 0.0], [0.5, 0.0], [0.0, -0.5], [0.0, 0.5]] {
        let [near, far] = style.lines.map(|width| [x + dx * width, y + dy * width]);
        let is_next = near[0].floor() != x.floor() || near[1].floor() != y.floor();
        if region(far[0], far[1]) != own || is_next && own.is_some() {
            return style.ink;
        }
    }
    let (across, down) = ((x.fract() - 0.5).abs(), (y.fract() - 0.5).abs());
    match (own, (x as usize * 3 + y as usize) % 7) {
        // A bar of buttons, above the board.
        (None, _) if (-1.6..-1.0).contains(&y) && x.fract() < 0.6 => [120, 140, 200],
        (Some(_), 0) if across.hypot(down) < 0.27 => style.ink,
        (Some(_), 1 | 2) if across < 0.15 && (across - down).abs() < 0.04 => style.ink,
        (Some(region), _) if style.is_coloured => palette[region].rgb,
        _ => style.ground,
    }
}

/// A picture that shows so many cells across and down, from two before the board.
fn drawn(regions: &Regions, style: Style, cells: [f32; 2]) -> Pixels {
    let ([width, height], palette) = (
        cells.map(|it| (it * style.pitch) as usize),
        Vec::from_iter(Tint::palette()),
    );
    let (mut bytes, mut random) = (Vec::new(), 64_u32);
    for pixel in 0..width * height {
        let samples = [[0.25, 0.25], [0.75, 0.75]].map(|[dx, dy]| {
            let point = [(pixel % width) as f32 + dx, (pixel / width) as f32 + dy];
            colour(
                regions,
                &palette,
                style,
                point.map(|it| it / style.pitch - 2.0),
            )
        });
        for (one, other) in samples[0].into_iter().zip(samples[1]) {
            random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let noise = (random >> 16) % (2 * style.noise + 1);
            let value = one.midpoint(other);
            bytes.push(value.saturating_add_signed(noise as i8 - style.noise as i8));
        }
    }
    Pixels::new(width, height, &bytes).unwrap()
}

#[test]
fn every_style_is_read() {
    for made in [5, 8, 11]
        .map(|side| invented(side, 1, Difficulty::Easy, 1))
        .concat()
    {
        let (regions, side) = (made.puzzle.regions(), made.puzzle.size().ranks() as f32);
        for style in STYLES {
            let read = drawn(regions, style, [side + 2.3, side + 5.0]).regions();
            assert_eq!(
                read.as_ref().map(Regions::to_string),
                Ok(regions.to_string()),
                "{style:?}"
            );
            assert_eq!(
                read.unwrap().colour_name(0),
                style.is_coloured.then_some("red")
            );
        }
    }
}

#[test]
fn a_board_that_is_cut_off_or_has_no_regions_is_never_guessed() {
    for made in invented(7, 1, Difficulty::Easy, 3) {
        let regions = made.puzzle.regions();
        for style in STYLES {
            for cells in [[10.0, 8.3], [8.4, 8.4], [7.6, 7.6]] {
                let read = drawn(regions, style, cells)
                    .regions()
                    .map(|it| it.to_string());
                assert!(
                    read.is_err() || read == Ok(regions.to_string()),
                    "{style:?} {cells:?} {read:?}"
                );
            }
        }
        let plain = Style {
            is_coloured: false,
            ..STYLES[1]
        };
        assert_eq!(
            drawn(regions, plain, [11.0; 2]).regions(),
            Err(PictureError::Unclear(7))
        );
    }
}

#[test]
fn any_shape_of_picture_is_answered() {
    for (width, height) in [(1, 1), (1, 3_000_000), (3_000_000, 1), (2, 2)] {
        let pixels = Pixels::new(width, height, &vec![9; width * height]).unwrap();
        assert_eq!(pixels.regions(), Err(PictureError::NoBoard));
    }
    assert_eq!(Pixels::new(2, 2, &[0; 5]), Err(PictureError::Shape));
}
