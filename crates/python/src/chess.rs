//! The quick way from a `chess.Board` to its verdict: no text is written or read.

use piece_cover::{Blocked, Colour, Kind, Piece, Position, Size, Square};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyString};

use crate::bad;
use crate::found::Found;

/// Judges a board of python-chess under the usual rules.
#[pyfunction]
pub(crate) fn check_board(board: &Bound<'_, PyAny>) -> PyResult<Found> {
    let py = board.py();
    let white: u64 = board
        .getattr(intern!(py, "occupied_co"))?
        .get_item(1)?
        .extract()?;
    let mut position = Position::from(Size::default());
    for (kind, name) in [
        (Kind::King, intern!(py, "kings")),
        (Kind::Queen, intern!(py, "queens")),
        (Kind::Rook, intern!(py, "rooks")),
        (Kind::Bishop, intern!(py, "bishops")),
        (Kind::Knight, intern!(py, "knights")),
        (Kind::Pawn, intern!(py, "pawns")),
    ] {
        let mut bits: u64 = board.getattr(name)?.extract()?;
        while bits != 0 {
            let bit = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            let colour = match white >> bit & 1 {
                1 => Colour::White,
                _ => Colour::Black,
            };
            if let Some(square) = Square::new(bit / 8, bit % 8) {
                position
                    .put(square, Piece::new(colour, kind))
                    .map_err(bad)?;
            }
        }
    }
    let verdict = piece_cover::check_chessboard(&position);
    Ok(Found::chessboard(position, verdict))
}

/// The name of a square of the chessboard, which is made only once.
fn name(py: Python<'_>, square: Square) -> &Bound<'_, PyString> {
    const SIDE: usize = Size::CHESS.files();
    static NAMES: [PyOnceLock<Py<PyString>>; SIDE * SIDE] =
        [const { PyOnceLock::new() }; SIDE * SIDE];
    let make = || PyString::intern(py, &square.to_string()).unbind();
    (NAMES[square.rank() * SIDE + square.file()].get_or_init(py, make)).bind(py)
}

pub(crate) fn names<'py>(py: Python<'py>, squares: &[Square]) -> PyResult<Bound<'py, PyAny>> {
    Ok(PyList::new(py, squares.iter().map(|&square| name(py, square)))?.into_any())
}

/// The value of `blocked`, as the JSON has it.
pub(crate) fn blocked<'py>(py: Python<'py>, all: &[Blocked]) -> PyResult<Bound<'py, PyAny>> {
    let list = PyList::empty(py);
    for blocked in all {
        let entry = PyDict::new(py);
        entry.set_item(intern!(py, "square"), name(py, blocked.square))?;
        entry.set_item(intern!(py, "slider"), name(py, blocked.slider))?;
        entry.set_item(intern!(py, "blocker"), name(py, blocked.blocker))?;
        list.append(entry)?;
    }
    Ok(list.into_any())
}
