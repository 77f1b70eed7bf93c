//! Regions from the pixels of a screenshot.
//!
//! The [lattice](lattice) of cells is found first. The [regions](cells) are then told by the cells'
//! colours, or else by the weight of the lines between them. Where neither is clear, nothing is guessed.

mod cells;
mod lattice;

use puzzle_board::Regions;

/// A picture is shrunk by a whole factor until it has so many pixels at most.
const WORKING_PIXELS: usize = 1_600_000;

/// Red, green and blue.
type Colour = [u8; 3];

/// A decoded picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pixels {
    width: usize,
    height: usize,
    colours: Vec<Colour>,
}

/// Why no regions were read from a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// The bytes are not so many rows of pixels.
    #[error("the pixels do not fill whole rows of 1, 3 or 4 bytes each")]
    Shape,
    /// Nothing looks like a board.
    #[error("no whole square board of 4x4 cells or more can be made out in the picture")]
    NoBoard,
    /// The board has this side, and its regions cannot be told apart for sure.
    #[error(
        "the picture has a {0}x{0} board, but neither its colours nor its borders clearly make {0} regions"
    )]
    Unclear(usize),
}

/// How far apart two colours are: the largest difference in one channel.
#[inline]
fn distance(one: Colour, other: Colour) -> u8 {
    let channel = |at: usize| one[at].abs_diff(other[at]);
    channel(0).max(channel(1)).max(channel(2))
}

impl Pixels {
    /// The pixels of `bytes`, row by row from the top. Each is grey, or red, green and blue, or those and
    /// an opacity. What is transparent is taken for white.
    pub fn new(width: usize, height: usize, bytes: &[u8]) -> Result<Self, PictureError> {
        let area = width
            .checked_mul(height)
            .filter(|&area| area > 0 && bytes.len().is_multiple_of(area));
        let depth = area
            .map(|area| bytes.len() / area)
            .filter(|it| [1, 3, 4].contains(it));
        let depth = depth.ok_or(PictureError::Shape)?;
        let colour = |pixel: &[u8]| match *pixel {
            [red, green, blue, opacity] => {
                [red, green, blue].map(|it| 255 - (255 - u32::from(it)) * u32::from(opacity) / 255)
            }
            [red, green, blue] => [red, green, blue].map(u32::from),
            _ => [pixel[0].into(); 3],
        };
        let factor = (1..)
            .find(|it| (width / it) * (height / it) <= WORKING_PIXELS)
            .unwrap_or(1);
        let (across, mut colours) = (width / factor, Vec::new());
        for band in bytes.chunks_exact(width * depth * factor) {
            let mut sums = vec![[0; 3]; across];
            for row in band.chunks_exact(width * depth) {
                for (sum, pixels) in sums.iter_mut().zip(row.chunks_exact(depth * factor)) {
                    for pixel in pixels.chunks_exact(depth).map(colour) {
                        *sum = [0, 1, 2].map(|at| sum[at] + pixel[at]);
                    }
                }
            }
            colours.extend(
                sums.iter()
                    .map(|sum| sum.map(|it| (it / (factor * factor) as u32) as u8)),
            );
        }
        Ok(Self {
            width: across,
            height: height / factor,
            colours,
        })
    }

    /// The regions of the board in the picture, with their colours if it has any.
    pub fn regions(&self) -> Result<Regions, PictureError> {
        cells::regions(self, &lattice::find(self).ok_or(PictureError::NoBoard)?)
    }

    /// The pixel at a point, if that lies within the picture.
    fn at(&self, [x, y]: [f32; 2]) -> Option<Colour> {
        let is_within = x >= 0.0 && y >= 0.0 && (x as usize) < self.width;
        is_within.then(|| {
            self.colours
                .get(y as usize * self.width + x as usize)
                .copied()
        })?
    }
}
