//! Placements and positions as piece lists, grids and FEN.

use std::fmt;

use super::list;
use crate::{Legend, Placement, Position, Square};

impl Placement {
    /// The fairy letters that it uses.
    pub fn legend(&self) -> Legend {
        Legend::of(self.units().map(|(_, unit)| unit.piece_type))
    }

    /// The units as a piece list names them: white before black, by type, and by square.
    pub fn piece_list(&self) -> Vec<String> {
        let mut units: Vec<_> = self.units().map(|(at, unit)| (unit, at)).collect();
        units.sort_unstable();
        let name = |(unit, square)| format!("{unit}{square}");
        units.into_iter().map(name).collect()
    }

    /// The ranks from the top, joined by `/`. An empty square is `.` and a wall `#`.
    pub fn grid(&self) -> String {
        self.pattern_grid(&[])
    }

    fn pattern_grid(&self, any: &[Square]) -> String {
        let size = self.size();
        let mut symbols = vec!['.'; size.ranks() * size.files()];
        let units = self.units().map(|(square, unit)| (square, unit.letter()));
        let open = any.iter().filter(|&&square| size.contains(square));
        let walls = self.board().has_walls().then(|| self.board().walls());
        let walls = walls.into_iter().flatten().map(|square| (square, '#'));
        for (square, symbol) in units.chain(open.map(|&square| (square, '?'))).chain(walls) {
            symbols[square.rank() * size.files() + square.file()] = symbol;
        }
        let mut grid = String::with_capacity(symbols.len() + size.ranks());
        for rank in symbols.chunks(size.files()).rev() {
            grid.extend((!grid.is_empty()).then_some('/'));
            grid.extend(rank);
        }
        grid
    }

    /// The first field of FEN, unless there are walls. A run of empty squares is one whole number.
    ///
    /// A single rank that looks like a piece list, such as `Qb1`, has the other fields too.
    pub fn fen(&self) -> Option<String> {
        if self.board().has_walls() {
            return None;
        }
        let grid = self.grid();
        let mut fen = String::with_capacity(grid.len());
        for run in grid.as_bytes().chunk_by(|a, b| a == b && *a == b'.') {
            match run[0] {
                b'.' if run.len() < 10 => fen.push((b'0' + run.len() as u8).into()),
                b'.' => fen += &run.len().to_string(),
                symbol => fen.push(symbol.into()),
            }
        }
        if self.size().ranks() == 1 && list::parts(&fen).is_some() {
            fen += " w - - 0 1";
        }
        Some(fen)
    }
}

/// Writes the [`grid`](Placement::grid). A [`Setup`](super::Setup) also writes the legend.
impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.grid())
    }
}

impl Position {
    /// The pieces as a piece list names them: white before black, in the order K, Q, R, B, N, P, and
    /// by square.
    pub fn piece_list(&self) -> Vec<String> {
        Placement::from(self).piece_list()
    }

    /// The ranks from the top, joined by `/`. An empty square is `.` and a wall `#`.
    pub fn grid(&self) -> String {
        self.pattern_grid(&[])
    }

    /// The [`grid`](Self::grid) with `?` on the squares of `any`.
    pub fn pattern_grid(&self, any: &[Square]) -> String {
        Placement::from(self).pattern_grid(any)
    }

    /// The first field of FEN, unless there are walls, as [`Placement::fen`] writes it.
    pub fn fen(&self) -> Option<String> {
        Placement::from(self).fen()
    }
}

/// Writes the [`grid`](Position::grid).
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.grid())
    }
}
