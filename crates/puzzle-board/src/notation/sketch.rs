//! A board on its way from text: first a draft of words, then a sketch of what they mean.

use puzzle_text::{Cell, Entry, Place, Table, TextError};

use super::{Form, Notation, Reading, fen, grid, list};
use crate::{Board, BoardError, Legend, Placement, Size, Square, Unit};

/// The words of a board. They are read once its legend, which may stand below, is known.
#[derive(Debug)]
pub(super) enum Draft {
    /// The items of each line.
    List(Vec<Vec<Entry>>),
    Permutation(Cell<Vec<usize>>),
    Fen(Entry),
    Grid(Table<String>),
}

/// What a text can put on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Empty,
    Wall,
    Any,
    Unit(Unit),
}

impl Content {
    /// The content of one symbol that means the same in every form.
    pub(super) fn of(symbol: char, legend: &Legend) -> Option<Self> {
        match symbol {
            '#' | '█' => Some(Self::Wall),
            '?' => Some(Self::Any),
            _ => legend.unit(symbol).map(Self::Unit),
        }
    }
}

/// A size, and what the text puts on each square and where it says so.
pub(super) type Sketch = (Size, Vec<(Square, (Content, Place))>);

impl Draft {
    /// Whether it could also be the labels or the size of a grid.
    pub(super) fn is_numbers(&self) -> bool {
        matches!(self, Self::Permutation(_))
            || matches!(self, Self::Fen(it) if it.text.parse::<u8>().is_ok())
    }

    pub(super) fn read(&self, notation: &Notation) -> Result<Reading, TextError> {
        let mut remarks = Vec::new();
        let (form, (size, marks)) = match self {
            Self::List(lines) => (Form::List, list::sketch(lines, notation)?),
            Self::Permutation(ranks) => (Form::Permutation, list::permuted(ranks, notation)?),
            Self::Fen(field) => (
                Form::Grid,
                fen::sketch(field.word(), notation, &mut remarks)?,
            ),
            Self::Grid(table) => (Form::Grid, grid::sketch(table, notation)?),
        };
        if let Some(wanted) = notation.size.filter(|wanted| *wanted != size) {
            return Err(TextError::new(format!(
                "the position is {size} but the board is {wanted}; make them agree, as with --board {size}"
            )));
        }
        let (mut board, mut units, mut open) = (Board::new(size), Vec::new(), Vec::new());
        for &(square, (content, place)) in &marks {
            let off = |fault| TextError::at(place, format!("{fault}; name a larger board"));
            board.require_within(square).map_err(off)?;
            match content {
                Content::Empty => {}
                Content::Wall => board = board.with_walls([square]).map_err(off)?,
                Content::Unit(unit) => units.push((square, unit)),
                Content::Any if notation.allows_open => open.push(square),
                Content::Any => {
                    let mend = "write a piece, or '.' for an empty square";
                    return Err(TextError::at(
                        place,
                        format!("'?' stands only in a goal; {mend}"),
                    ));
                }
            }
        }
        let placement = Placement::from(board).with_units(units).map_err(|fault| {
            let is_at = |square| {
                [BoardError::OnWall(square), BoardError::Occupied(square)].contains(&fault)
            };
            let last = marks.iter().rfind(|(square, _)| is_at(*square));
            TextError::at(
                last.map_or_else(Place::default, |it| it.1.1),
                fault.to_string(),
            )
        })?;
        open.sort_unstable();
        let setup = placement.into();
        Ok(Reading {
            setup,
            form,
            remarks,
            open,
        })
    }
}
