//! What the views on a chessboard share.

use puzzle_board::{Form, Kind, Notation, Position, Size, Square, TextError, Topology};
use puzzle_diagram::Token;

use crate::refusal::{Refusal, Result};
use crate::scene::{Grid, Note, Tone};
use crate::view::Fields;

/// The board of a position, with its walls and pieces.
pub(crate) fn grid(position: &Position) -> Grid {
    let mut grid = Grid::new(position.size().ranks(), position.size().files());
    for wall in position.board().walls() {
        grid.cell(wall).put(Token::Wall);
    }
    for (square, piece) in position.pieces() {
        grid.cell(square).put(Token::Piece(piece));
    }
    grid
}

/// Refuses what the page cannot draw, in `position` or among the `kinds` still to come.
pub(crate) fn require_chess(position: &Position, kinds: impl Iterator<Item = Kind>) -> Result<()> {
    let mut kinds = (position.pieces().map(|(_, piece)| piece.kind)).chain(kinds);
    let lacks = match (kinds.find(Kind::is_fairy), position.topology()) {
        (Some(fairy), _) => format!("no {fairy}"),
        _ if !position.size().is_compact() => "no boards larger than 32x32".into(),
        (None, Topology::Flat) => return Ok(()),
        (None, _) => "no boards with joined edges".into(),
    };
    Err(Refusal::input(format!(
        "use the sixtyfour command for this puzzle: the page has {lacks}"
    )))
}

/// The square with this name, which must lie within `size`.
pub(crate) fn square(name: &str, size: Size) -> Result<Square> {
    let square: Square = name.parse()?;
    if !size.contains(square) {
        return Err(Refusal::input(format!("{square} is off the {size} board")));
    }
    Ok(square)
}

/// Refuses a grid in an address whose last row is missing. Programs that turn text into links drop
/// dots at the end, and what is left would read as a smaller board.
pub(crate) fn require_whole(game: &Fields, names: &[&str]) -> Result<()> {
    let is_cut = |name: &&&str| game.get(name).is_some_and(|grid| grid.ends_with('/'));
    match names.iter().find(is_cut) {
        Some(name) => Err(Refusal::input(format!(
            "{name} ends in '/', so the link was cut short; add the dots of its last row"
        ))),
        None => Ok(()),
    }
}

/// A pasted position. A grid or FEN brings its own board. A piece list that fits is set down among
/// the walls and pieces of `fixed`, unless it names walls itself.
pub(crate) fn pasted(
    text: &str,
    notation: Notation,
    fixed: &Position,
) -> std::result::Result<Position, TextError> {
    // It may have a size of its own.
    let sized = notation.size(fixed.size()).read(text);
    let reading = sized.or_else(|fault| notation.read(text).map_err(|_| fault))?;
    let read = Position::try_from(reading.setup)?;
    if reading.form != Form::List || read.board().has_walls() || read.size() != fixed.size() {
        return Ok(read);
    }
    let added = read
        .pieces()
        .filter(|&(square, piece)| fixed.piece_at(square) != Some(piece));
    let position = fixed.clone().with_pieces(added);
    position.map_err(|clash| TextError::new(clash.to_string()))
}

/// Which reading of a pasted position was taken, if it had two, and what in it was passed over.
pub(crate) fn reading(text: &str) -> Option<Note> {
    let remarks = Notation::new().read(text).ok()?.remarks;
    (!remarks.is_empty()).then(|| Tone::Plain.note(remarks.join(" ")))
}
