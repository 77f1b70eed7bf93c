//! A description laid out as SVG. Every other kind of file is rendered from that.

pub(crate) mod board;
mod chart;
mod figure;
mod foot;
mod legend;
pub(crate) mod lettering;
pub(crate) mod page;
#[cfg(feature = "render")]
pub(crate) mod pagination;
mod regions;
pub(crate) mod scene;
mod square;

use self::figure::Figure;
use self::scene::Scene;
use crate::{Token, TooLarge};

/// The most pixels on a side, and in all, of a picture at its natural size.
const MAX_SIDE: f32 = 16_384.0;
const MAX_AREA: f32 = 64e6;

/// Refuses a size before any shape is made for it.
pub(crate) fn check_size(width: f32, height: f32) -> Result<(), TooLarge> {
    if width.max(height) <= MAX_SIDE && width * height <= MAX_AREA {
        return Ok(());
    }
    Err(TooLarge::because(format!(
        "it would be {width:.0} by {height:.0} pixels, and the limit is {MAX_SIDE} on a side \
         and {} million in all",
        MAX_AREA / 1e6
    )))
}

fn icon(draw: impl FnOnce(&mut Scene)) -> String {
    let mut scene = Scene::transparent(100.0, 100.0);
    draw(&mut scene);
    scene.svg()
}

impl Token {
    /// The token alone, as a square SVG document with a transparent ground.
    pub fn svg(self) -> String {
        icon(|scene| square::token(scene, self, (50.0, 50.0), 100.0))
    }
}

/// The warden's key, as a square SVG document with a transparent ground.
pub fn key_svg() -> String {
    icon(|scene| scene.figure(Figure::Key, (50.0, 50.0), 100.0))
}
