//! Positions as piece lists, grids and FEN.

use std::fmt;

use super::list;
use crate::{Legend, Position, Square};

impl Position {
    /// The fairy letters that it uses.
    pub fn legend(&self) -> Legend {
        Legend::of(self.pieces().map(|(_, piece)| piece.kind))
    }

    /// The pieces as a piece list names them: white before black, by type, and by square.
    pub fn piece_list(&self) -> Vec<String> {
        let mut pieces: Vec<_> = self.pieces().map(|(at, piece)| (piece, at)).collect();
        pieces.sort_unstable();
        let name = |(piece, square)| format!("{piece}{square}");
        pieces.into_iter().map(name).collect()
    }

    /// The ranks from the top, joined by `/`. An empty square is `.` and a wall `#`.
    pub fn grid(&self) -> String {
        self.pattern_grid(&[])
    }

    /// The same with `?` on the squares of `any`.
    pub fn pattern_grid(&self, any: &[Square]) -> String {
        let size = self.size();
        let mut symbols = vec![b'.'; size.area()];
        let pieces = self
            .pieces()
            .map(|(square, piece)| (square, piece.letter()));
        let open = any.iter().filter(|&&square| size.contains(square));
        let walls = self.board().has_walls().then(|| self.board().walls());
        let walls = walls.into_iter().flatten().map(|square| (square, '#'));
        for (square, symbol) in pieces.chain(open.map(|&square| (square, '?'))).chain(walls) {
            symbols[size.index(square)] = symbol as u8;
        }
        let ranks = Vec::from_iter(symbols.chunks(size.files()).rev());
        String::from_utf8(ranks.join(&b'/')).expect("the letters of pieces are ASCII")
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

/// Writes the [`grid`](Position::grid). A [`Setup`](super::Setup) also writes the legend.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.grid())
    }
}
