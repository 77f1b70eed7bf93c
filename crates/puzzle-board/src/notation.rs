//! Reading and writing boards.
//!
//! A [`Reader`] asks of each line whether it holds a whole board ([`line`]). Other lines are rows or
//! captions, which `puzzle_text` gathers into grids. Each form becomes a [`sketch`].

mod betza;
mod fen;
mod grid;
mod line;
mod list;
pub(crate) mod names;
mod reader;
mod setup;
mod sketch;
mod write;

use std::str::FromStr;

use puzzle_text::{Scanner, TextError, only_board};

pub use self::reader::Reader;
pub use self::setup::Setup;
use crate::{Kind, Legend, Position, Size, Square};

/// Reads boards, for callers that know more than the text says. Others can use `str::parse`.
///
/// A board is in one of these forms:
///
/// 1. a piece list, `Qa1 Qg1 bd1`, in which `#d4` is a wall;
/// 2. FEN, with or without its other fields, or inside a link, a PGN or an EPD line;
/// 3. a grid, top rank first, in any spelling that [`puzzle_text::Table`] reads. `.` or `-` is an
///    empty square and `#` a wall.
///
/// Upper case is white. In a grid that holds a `W`, `W` and `B` are the two colours of one kind, and
/// cells such as `WN` name both colour and kind. A [legend](Setup::legend) may go with any form.
///
/// Where a text has two readings it is refused. The message names the flag of the `sixtyfour` command
/// that settles it, which is one of the methods here.
///
/// ```
/// use puzzle_board::{Kind, Notation, Position};
///
/// let position: Position = "N.#/..n".parse()?;
/// assert_eq!(position.piece_list(), ["Na2", "nc1"]);
/// assert_eq!(Notation::new().kind(Kind::Knight).position("W-#/--B")?, position);
/// assert_eq!(Notation::new().size("2x3".parse()?).position("Na2 nc1 #c2")?, position);
/// # Ok::<(), puzzle_board::TextError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Notation {
    pub(crate) size: Option<Size>,
    kind: Option<Kind>,
    legend: Legend,
    pub(crate) mark: Option<char>,
    pub(crate) pairs: Option<usize>,
    /// A piece list with so many pieces on one line is a whole board.
    enough: Option<usize>,
    allows_open: bool,
}

/// One board of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The board, with what its legend says.
    pub setup: Setup,
    /// How it was written.
    pub form: Form,
    /// Sentences that say how it was read where that may surprise, and what was passed over.
    pub remarks: Vec<String>,
    /// The squares of `?`.
    open: Vec<Square>,
}

/// How a board was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `Qa1 Qg1`, which says nothing of the board's size or of other walls than its own.
    List,
    /// `2 4 1 3`
    Permutation,
    /// Square by square, as a grid or FEN.
    Grid,
}

impl Notation {
    /// Piece lists stand on 8×8, grids and FEN have any size, and `W` and `B` are bishops.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the board of a piece list, and the size that a grid or FEN must have (`--board`).
    pub fn size(mut self, size: Size) -> Self {
        self.size = Some(size);
        self
    }

    /// Sets the piece of a board that names none (`--kind`): the one whose colours are `W` and `B`,
    /// the `1` of a matrix (also `x`, `*` or `True`), the one on each square of a list such as
    /// `a1 b3`, and the one on each file of a permutation such as `2 4 1 3`.
    pub fn kind(mut self, kind: Kind) -> Self {
        self.kind = Some(kind);
        self
    }

    /// Sets the fairy letters in force. A legend in the text adds to them.
    pub fn legend(mut self, legend: Legend) -> Self {
        self.legend = legend;
        self
    }

    /// Sets the one mark of a grid that is that piece, or that selects a square (`--mark`).
    pub fn mark(mut self, mark: char) -> Self {
        self.mark = Some(mark);
        self
    }

    /// Reads pairs of numbers as squares: the row from the top, then the column, both counted from
    /// `first` (`--pairs`).
    pub fn pairs(mut self, first: usize) -> Self {
        self.pairs = Some(first);
        self
    }

    /// Says that a board has so many pieces or more, which settles whether each line of a piece list
    /// is a board.
    pub fn pieces(mut self, least: usize) -> Self {
        self.enough = Some(least);
        self
    }

    /// Reads every board of a text, of which there is at least one. There are several if each has a
    /// line, an array or a square block of its own.
    ///
    /// ```
    /// assert_eq!(puzzle_board::Notation::new().read_all("3/1Q1/3\nQ2/3/3")?.len(), 2);
    /// # Ok::<(), puzzle_board::TextError>(())
    /// ```
    pub fn read_all(mut self, text: &str) -> Result<Vec<Reading>, TextError> {
        let entries = Scanner::scan(text)?;
        // With the whole text at hand, the letters of its legends hold throughout.
        for mut entry in entries.iter().cloned() {
            setup::split_off(&mut entry)
                .map_or(Ok(()), |it| setup::read(&it, &mut self.legend, None))?;
        }
        let mut reader = Reader::new(self)?;
        entries.into_iter().try_for_each(|it| reader.push(it))?;
        reader.end(true).map(|()| reader.ready.into())
    }

    /// Reads one board, or refuses a text that has several.
    pub fn read(self, text: &str) -> Result<Reading, TextError> {
        only_board(self.pieces(usize::MAX).read_all(text)?)
    }

    /// Reads one position.
    pub fn position(self, text: &str) -> Result<Position, TextError> {
        self.read(text)?.setup.try_into()
    }

    /// Reads a position in which `?` is any content. Those squares come second, in order, and are
    /// empty in the position.
    pub fn pattern(mut self, text: &str) -> Result<(Position, Vec<Square>), TextError> {
        self.allows_open = true;
        let Reading { setup, open, .. } = self.read(text)?;
        Ok((setup.try_into()?, open))
    }
}

/// Refuses what a position cannot hold.
impl TryFrom<Setup> for Position {
    type Error = TextError;

    fn try_from(setup: Setup) -> Result<Self, TextError> {
        if setup.targets.is_none()
            && setup.stand_on.is_none()
            && !setup.two_sides
            && setup.quotas.is_empty()
        {
            return Ok(setup.position);
        }
        let legend = puzzle_text::quote(&setup.legend().unwrap_or_default());
        let what = match setup.quotas.is_empty() {
            true => "marked squares and two sides",
            false => "quotas",
        };
        Err(TextError::new(format!(
            "{what} cannot be used here: {legend}"
        )))
    }
}

impl FromStr for Position {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        Notation::new().position(text)
    }
}
