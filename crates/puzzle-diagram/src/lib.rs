//! Marked-up boards and charts, drawn as text, SVG, PNG, GIF and PDF.
//!
//! Describe what to show once, as a [`Diagram`], a [`Chart`] or a [`Sheet`] of them. Each has a `text`
//! method for a [`Terminal`], and converts into a [`Picture`] that a [`Format`] draws. A picture is
//! laid out once, as SVG. The default feature `render` makes pixels and pages of that.
//!
//! ```
//! use puzzle_diagram::{Diagram, Terminal, Token};
//!
//! let coins = [Token::Heads, Token::Tails, Token::Tails, Token::Heads];
//! let diagram = Diagram::new(2, 2).tokens(coins.into_iter().enumerate()).key(1);
//! assert_eq!(
//!     diagram.text(Terminal::plain()),
//!     "<key>\n\
//!      2  H <T>\n\
//!      1  T  H\n   a  b\n"
//! );
//! ```

mod chart;
mod colour;
mod diagram;
mod graphics;
mod number;
mod paper;
mod picture;
#[cfg(feature = "render")]
mod render;
mod sheet;
mod text;

pub use chart::Chart;
pub use diagram::{Diagram, Labels, Spot, Token};
pub use graphics::key_svg;
pub use graphics::lettering::missing_letter;
pub use number::grouped;
pub use paper::{Paper, UnknownPaper};
pub use picture::{Animation, DrawError, Format, Picture, TooLarge, UnknownFormat};
pub use sheet::{Panel, Sheet};
pub use text::Terminal;
