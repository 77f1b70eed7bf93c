//! The description of one marked-up board.

use puzzle_board::{Kind, Piece, Position, Regions, Square, Tint, Topology};
use puzzle_text::file_name;
use qrcodegen::{QrCode, QrCodeEcc};

use crate::TooLarge;
use crate::colour::{Colour, PAPER};

/// A square of a [`Diagram`]: a chess [`Square`], or a `usize` that counts the squares from 0, left
/// to right and top to bottom. A spot that is off the board is not drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot(Address);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Address {
    Chess(Square),
    Number(usize),
}

impl From<Square> for Spot {
    fn from(square: Square) -> Self {
        Self(Address::Chess(square))
    }
}

impl From<usize> for Spot {
    fn from(number: usize) -> Self {
        Self(Address::Number(number))
    }
}

/// What stands on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Token {
    /// A piece. A fairy one has no figure, and is shown by its letter.
    Piece(Piece),
    /// A wall in place of the square.
    Wall,
    /// A coin that shows heads.
    Heads,
    /// A coin that shows tails.
    Tails,
    /// A die that shows this number.
    Die(u32),
    /// A star.
    Star,
    /// A question mark: anything may stand here.
    Any,
}

/// The names written along the edges of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Labels {
    /// Ranks from 1 at the bottom, and files from `a`.
    #[default]
    Chess,
    /// No names.
    None,
}

/// Everything that is drawn on one square.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cell {
    pub(crate) token: Option<Token>,
    pub(crate) note: String,
    pub(crate) heat: Option<u128>,
    pub(crate) uncovered: bool,
    pub(crate) highlighted: bool,
    pub(crate) faded: bool,
    pub(crate) key: bool,
    pub(crate) flip: bool,
    pub(crate) kept_off: bool,
    pub(crate) target: bool,
    pub(crate) crossed: bool,
    /// Whether the token is only supposed.
    pub(crate) is_ghost: bool,
    /// What may not stand here.
    pub(crate) struck: Vec<Token>,
    /// On a board with regions, the number of this square's, if any, and its colour.
    pub(crate) region: Option<(Option<usize>, Colour)>,
    /// The name of that region, if it is shown.
    pub(crate) letter: String,
}

/// A board of any size with its pieces, marks and caption.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Diagram {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    /// Left to right and top to bottom.
    pub(crate) cells: Vec<Cell>,
    /// Tail and head, as indices of `cells`.
    pub(crate) arrows: Vec<(usize, usize)>,
    pub(crate) counts_uncovered: bool,
    pub(crate) caption: String,
    /// Under the caption: rows of a label and what its boxes hold.
    pub(crate) boxes: Vec<(String, Vec<String>)>,
    /// Under those: whether each module of a QR code is dark, row by row.
    pub(crate) code: Vec<bool>,
    pub(crate) topology: Topology,
    /// What each fairy piece is, by its capital letter.
    pub(crate) names: Vec<(Kind, String)>,
    labels: Labels,
}

impl Diagram {
    /// An empty board.
    pub fn new(rows: usize, columns: usize) -> Self {
        Self {
            rows,
            columns,
            cells: vec![Cell::default(); rows * columns],
            arrows: Vec::new(),
            counts_uncovered: false,
            caption: String::new(),
            boxes: Vec::new(),
            code: Vec::new(),
            topology: Topology::Flat,
            names: Vec::new(),
            labels: Labels::default(),
        }
    }

    /// The board of a position, with a legend for its fairy pieces and its joined edges.
    pub fn of(position: &Position) -> Self {
        let (size, pieces) = (position.size(), position.pieces());
        let mut diagram = Self::new(size.ranks(), size.files())
            .tokens(position.board().walls().map(|wall| (wall, Token::Wall)))
            .tokens(pieces.map(|(square, piece)| (square, Token::Piece(piece))));
        diagram.topology = position.topology();
        let name = |kind: Kind| {
            kind.name()
                .map_or_else(|| kind.moves().to_string(), String::from)
        };
        diagram.names = position.legend().kinds().map(|it| (it, name(it))).collect();
        diagram
    }

    /// Colours the squares by their regions, and draws heavy borders between those.
    pub fn regions(self, regions: &Regions) -> Self {
        let palette = Vec::from_iter(Tint::palette());
        let colour = |region: usize| {
            let tint = Colour(
                (regions.tint(region))
                    .unwrap_or(&palette[region % palette.len()])
                    .rgb,
            );
            // Marks are dark, so no ground is.
            tint.towards(PAPER, (1.0 - tint.lightness() / 0.6).max(0.0))
        };
        let squares = regions.size().squares().map(|it| (it, regions.of(it)));
        self.fill(squares, |cell, region| {
            cell.region = Some((region, region.map_or(PAPER, colour)))
        })
    }

    /// Names the regions: on each empty square in text, and once in a picture.
    pub fn lettered(self, regions: &Regions) -> Self {
        let letter = |square| Some((square, regions.label(regions.of(square)?)));
        let letters = regions.size().squares().filter_map(letter);
        self.fill(letters, |cell, letter| cell.letter = letter)
    }

    /// Refuses a board whose pieces could not be made out in a picture of the largest size.
    pub fn check(rows: usize, columns: usize) -> Result<(), TooLarge> {
        /// The side of a square on a large board, and the room for the words round it.
        const PIXELS: (f32, f32) = (26.0, 240.0);
        let [height, width] = [rows, columns].map(|squares| squares as f32 * PIXELS.0 + PIXELS.1);
        crate::graphics::check_size(width, height)
    }

    /// Sets tokens on squares, in place of what stood there.
    pub fn tokens<S: Into<Spot>>(self, tokens: impl IntoIterator<Item = (S, Token)>) -> Self {
        self.fill(tokens, |cell, token| cell.token = Some(token))
    }

    /// Sets tokens that are only supposed. They are faint, and have a question mark.
    pub fn ghosts<S: Into<Spot>>(self, tokens: impl IntoIterator<Item = (S, Token)>) -> Self {
        self.fill(tokens, |cell, token| {
            (cell.token, cell.is_ghost) = (Some(token), true)
        })
    }

    /// Shows tokens that may not stand on squares: small, struck through, and only in pictures.
    pub fn strike<S: Into<Spot>>(self, tokens: impl IntoIterator<Item = (S, Token)>) -> Self {
        self.fill(tokens, |cell, token| cell.struck.push(token))
    }

    /// Writes a few characters on squares. Beside a token a note is drawn small, and only in pictures.
    pub fn notes<S: Into<Spot>, T: Into<String>>(
        self,
        notes: impl IntoIterator<Item = (S, T)>,
    ) -> Self {
        self.fill(notes, |cell, note| cell.note = note.into())
    }

    /// Makes a heat map: each square shows its count, in a colour that deepens with it.
    pub fn heat<S: Into<Spot>>(self, counts: impl IntoIterator<Item = (S, u128)>) -> Self {
        self.fill(counts, |cell, count| cell.heat = Some(count))
    }

    /// Circles the uncovered squares, and shows their number at the top left, even if it is 0.
    /// Only a gallery in which every number is 0 leaves them out.
    pub fn uncovered(mut self, spots: impl IntoIterator<Item = impl Into<Spot>>) -> Self {
        self.counts_uncovered = true;
        self.mark(spots, |cell| cell.uncovered = true)
    }

    /// Draws the eye to some squares.
    pub fn highlight(self, spots: impl IntoIterator<Item = impl Into<Spot>>) -> Self {
        self.mark(spots, |cell| cell.highlighted = true)
    }

    /// Marks the squares on which no piece may be placed.
    pub fn keep_off(self, spots: impl IntoIterator<Item = impl Into<Spot>>) -> Self {
        self.mark(spots, |cell| cell.kept_off = true)
    }

    /// Marks the only squares that need cover.
    pub fn targets(self, spots: impl IntoIterator<Item = impl Into<Spot>>) -> Self {
        self.mark(spots, |cell| cell.target = true)
    }

    /// Crosses out squares that an argument has ruled out.
    pub fn cross(self, spots: impl IntoIterator<Item = impl Into<Spot>>) -> Self {
        self.mark(spots, |cell| cell.crossed = true)
    }

    /// Fades every square but these.
    pub fn focus(mut self, spots: impl IntoIterator<Item = impl Into<Spot>>) -> Self {
        self.cells.iter_mut().for_each(|cell| cell.faded = true);
        self.mark(spots, |cell| cell.faded = false)
    }

    /// Marks the square that hides the key.
    pub fn key(self, spot: impl Into<Spot>) -> Self {
        self.mark([spot], |cell| cell.key = true)
    }

    /// Marks the coin that is flipped, or the die that is turned.
    pub fn flip(self, spot: impl Into<Spot>) -> Self {
        self.mark([spot], |cell| cell.flip = true)
    }

    /// Draws a move, made or still to make.
    pub fn arrow(mut self, from: impl Into<Spot>, to: impl Into<Spot>) -> Self {
        let ends = self.index(from.into()).zip(self.index(to.into()));
        self.arrows.extend(ends.filter(|(from, to)| from != to));
        self
    }

    /// Chooses the names along the edges.
    pub fn labels(mut self, labels: Labels) -> Self {
        self.labels = labels;
        self
    }

    /// Sets the words that go with the board. They may hold several lines.
    pub fn caption(mut self, caption: impl Into<String>) -> Self {
        self.caption = caption.into();
        self
    }

    /// Adds a labelled row of boxes under the caption, in pictures only. An empty one is to write in.
    pub fn boxes(mut self, label: &str, boxes: impl IntoIterator<Item = impl ToString>) -> Self {
        let boxes = boxes.into_iter().map(|words| words.to_string());
        self.boxes.push((label.into(), boxes.collect()));
        self
    }

    /// Adds a QR code of `link` at the foot, in pictures only.
    pub fn link(mut self, link: &str) -> Result<Self, TooLarge> {
        let code = QrCode::encode_text(link, QrCodeEcc::Low)
            .map_err(|_| TooLarge::because("a link is too long for a QR code"))?;
        let side = code.size();
        let modules = (0..side * side).map(|nth| code.get_module(nth % side, nth / side));
        self.code = modules.collect();
        Ok(self)
    }

    fn index(&self, Spot(address): Spot) -> Option<usize> {
        match address {
            Address::Number(number) => (number < self.cells.len()).then_some(number),
            Address::Chess(square) => {
                let row = self.rows.checked_sub(square.rank() + 1)?;
                let column = square.file();
                (column < self.columns).then_some(row * self.columns + column)
            }
        }
    }

    fn fill<S: Into<Spot>, T>(
        mut self,
        values: impl IntoIterator<Item = (S, T)>,
        set: impl Fn(&mut Cell, T),
    ) -> Self {
        for (spot, value) in values {
            if let Some(index) = self.index(spot.into()) {
                set(&mut self.cells[index], value);
            }
        }
        self
    }

    fn mark(self, spots: impl IntoIterator<Item = impl Into<Spot>>, set: fn(&mut Cell)) -> Self {
        self.fill(spots.into_iter().map(|spot| (spot, ())), |cell, ()| {
            set(cell)
        })
    }

    /// What the legend calls the board, if any of its edges are joined.
    pub(crate) fn wrap_word(&self) -> Option<&'static str> {
        match (self.topology.wraps_files(), self.topology.wraps_ranks()) {
            (_, true) => Some("torus"),
            (wraps, false) => wraps.then_some("cylinder"),
        }
    }

    /// The number for the top left, if the diagram shows one.
    pub(crate) fn uncovered_count(&self) -> Option<usize> {
        self.counts_uncovered
            .then(|| self.cells.iter().filter(|cell| cell.uncovered).count())
    }

    /// Whether any square holds a token that passes a test.
    pub(crate) fn holds(&self, test: impl Fn(Token) -> bool) -> bool {
        self.cells.iter().filter_map(|cell| cell.token).any(test)
    }

    pub(crate) fn has_pieces(&self) -> bool {
        self.holds(|token| matches!(token, Token::Piece(_) | Token::Star))
    }

    /// What the legend calls the mark of [`flip`](Self::flip).
    pub(crate) fn flip_word(&self) -> &'static str {
        match self.holds(|token| matches!(token, Token::Die(_))) {
            true => "turn",
            false => "flip",
        }
    }

    /// The largest count of the heat map.
    pub(crate) fn hottest(&self) -> u128 {
        let counts = self.cells.iter().filter_map(|cell| cell.heat);
        counts.max().unwrap_or(0)
    }

    /// Whether a square has the shade of a1.
    pub(crate) fn is_dark(&self, index: usize) -> bool {
        (self.rows - 1 - index / self.columns + index % self.columns).is_multiple_of(2)
    }

    /// The names of the rows from the top, or none.
    pub(crate) fn row_labels(&self) -> Vec<String> {
        let rows = 0..self.rows;
        match self.labels {
            Labels::Chess => rows.map(|row| (self.rows - row).to_string()).collect(),
            Labels::None => Vec::new(),
        }
    }

    /// The names of the columns from the left, or none.
    pub(crate) fn column_labels(&self) -> Vec<String> {
        let columns = 0..self.columns;
        match self.labels {
            Labels::Chess => columns.map(file_name).collect(),
            Labels::None => Vec::new(),
        }
    }
}
