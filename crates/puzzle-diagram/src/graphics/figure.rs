//! The pieces, coins and other figures, whose shapes are in `art/figures.svg`.

use puzzle_board::{Colour as Side, Piece};

use super::scene::Paint;
use crate::colour::{Colour, INK, PAPER, WALL, hex};

const ART: &str = include_str!("../../art/figures.svg");

/// A drawing in a box of 100 by 100.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Figure {
    Piece(Piece),
    /// The blank on which a fairy piece's letter is written.
    Fairy(Side),
    Heads,
    Tails,
    Die,
    Key,
    Bricks,
}

/// The colours of a figure's layers.
pub(super) struct Material {
    body: Colour,
    shade: Colour,
    pub(super) engraving: Colour,
    pub(super) edge: Colour,
}

impl Figure {
    /// The id of the group of shapes, which several figures may share.
    fn group(self) -> &'static str {
        match self {
            Self::Piece(piece) => piece.kind.name().unwrap_or("fairy"),
            Self::Fairy(_) => "fairy",
            Self::Heads | Self::Tails => "coin",
            Self::Die => "die",
            Self::Key => "key",
            Self::Bricks => "wall",
        }
    }

    /// A name of this figure alone.
    pub(super) fn name(self) -> String {
        match self {
            Self::Piece(piece) => format!("{}-{}", piece.colour, piece.kind),
            Self::Fairy(side) => format!("{side}-fairy"),
            Self::Heads => "heads".into(),
            Self::Tails => "tails".into(),
            _ => self.group().into(),
        }
    }

    pub(super) fn material(self) -> Material {
        let plain = |body, engraving, edge| Material {
            body,
            shade: body,
            engraving,
            edge,
        };
        match self {
            Self::Piece(piece) => Self::Fairy(piece.colour).material(),
            Self::Fairy(Side::White) => Material {
                shade: hex(0xe4ddd0),
                ..plain(hex(0xfffefa), INK, INK)
            },
            Self::Fairy(Side::Black) => Material {
                shade: hex(0x322f2d),
                ..plain(hex(0x4b4744), hex(0xe4ddd0), hex(0x161412))
            },
            Self::Heads => plain(hex(0xf0b92e), hex(0xd49a18), hex(0x5e3d00)),
            Self::Tails => plain(hex(0xfbfcfd), hex(0xdde2e8), hex(0x66717e)),
            Self::Die => plain(PAPER, INK, WALL),
            Self::Key => plain(PAPER, hex(0x1c5c38), hex(0x1c5c38)),
            Self::Bricks => plain(WALL, hex(0x5f646f), WALL),
        }
    }

    /// The shapes as SVG, painted in the figure's material.
    pub(super) fn shapes(self) -> String {
        let group = ART.split_once(&format!("<g id=\"{}\">", self.group()));
        let group = group.and_then(|(_, rest)| rest.split_once("</g>"));
        let (shapes, _) = group.expect("each figure is in the artwork");
        let material = self.material();
        let classes = [
            ("body", Paint::fill(material.body).edged(material.edge, 3.0)),
            ("shade", Paint::fill(material.shade)),
            ("line", Paint::stroke(material.engraving, 2.6)),
            ("spot", Paint::fill(material.engraving)),
        ];
        let shapes = String::from_iter(shapes.lines().map(str::trim));
        classes.into_iter().fold(shapes, |shapes, (class, paint)| {
            shapes.replace(&format!(" class=\"{class}\""), &paint.to_string())
        })
    }
}
