//! A board on its way from text: first a draft of words, then a sketch of what they mean.

use puzzle_text::{Cell, Entry, Place, Table, TextError};

use super::{Form, Notation, Reading, fen, grid, list};
use crate::{Board, Legend, Piece, Position, Size, Square};

/// The words of a board. They are read once its legend, which may stand below, is known.
#[derive(Debug)]
pub(super) enum Draft {
    /// The items of each line.
    List(Vec<Vec<Entry>>),
    Permutation(Cell<Vec<usize>>),
    /// FEN, or a grid with `/`.
    Ranks(Entry),
    Grid(Table<String>),
}

/// What a text can put on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Empty,
    Wall,
    Any,
    Piece(Piece),
}

impl Content {
    /// The content of one symbol that means the same in every form.
    pub(super) fn of(symbol: char, legend: &Legend) -> Option<Self> {
        match symbol {
            '#' | '█' => Some(Self::Wall),
            '?' => Some(Self::Any),
            _ => legend.piece(symbol).map(Self::Piece),
        }
    }
}

/// A size, and what the text puts on each square and where it says so.
pub(super) type Sketch = (Size, Vec<(Square, (Content, Place))>);

impl Draft {
    pub(super) fn read(&self, notation: &Notation) -> Result<Reading, TextError> {
        let mut remarks = Vec::new();
        let grid = |table: &_| grid::sketch(table, notation);
        let (form, (size, marks)) = match self {
            Self::List(lines) => (Form::List, list::sketch(lines, notation)?),
            Self::Permutation(ranks) => (Form::Permutation, list::permuted(ranks, notation)?),
            Self::Ranks(word) => match fen::field(word.word(), notation) {
                Some(field) => (Form::Grid, fen::sketch(field, notation, &mut remarks)?),
                None => (Form::Grid, grid(&Table::of_line(word.word(), notation)?)?),
            },
            Self::Grid(table) => (Form::Grid, grid(table)?),
        };
        if let Some(wanted) = notation.size.filter(|wanted| *wanted != size) {
            return Err(TextError::new(format!(
                "the position is {size} but the board is {wanted}; make them agree, as with --board {size}"
            )));
        }
        let (mut board, mut pieces, mut open) = (Board::new(size), Vec::new(), Vec::new());
        for (square, (content, place)) in marks {
            let off = |fault| place.fault(fault, "name a larger board");
            board.require_within(square).map_err(off)?;
            match content {
                Content::Empty => {}
                Content::Wall => board = board.with_walls([square]).map_err(off)?,
                Content::Piece(piece) => pieces.push(((square, piece), place)),
                Content::Any if notation.allows_open => open.push(square),
                Content::Any => {
                    let mend = "write a piece, or '.' for an empty square";
                    return Err(place.fault("'?' stands only in a goal", mend));
                }
            }
        }
        let mut position = Position::from(board);
        for (piece, place) in pieces {
            let put = position.with_pieces([piece]);
            position = put.map_err(|fault| TextError::at(place, fault.to_string()))?;
        }
        open.sort_unstable();
        let setup = position.into();
        Ok(Reading {
            setup,
            form,
            remarks,
            open,
        })
    }
}
