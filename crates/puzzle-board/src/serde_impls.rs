//! With the feature `serde`, values are stored as the text that they are written in, and checked
//! when they are read.

use puzzle_text::{quote, serde_as, serde_as_text};

use crate::legend::read_definition;
use crate::notation::names;
use crate::{
    Board, Colour, Kind, Legend, Moves, Notation, Piece, PieceType, Placement, Position, Setup,
    Size, Square,
};

serde_as_text!(Colour, Kind, Moves, Position, Size, Square);

serde_as!(Piece => String, |piece| piece.to_string(), |text| {
    let piece = names::symbol(&text).and_then(|symbol| Legend::new().unit(symbol)?.piece());
    Ok(piece.ok_or_else(|| format!("{} is not the letter of a piece", quote(&text)))?)
});

serde_as!(Board => Position, |board| Position::new(*board), |position| {
    let board = (position.pieces().len() == 0).then(|| *position.board());
    Ok(board.ok_or("a board has no pieces; write only '.' and '#'")?)
});

serde_as!(PieceType => String, |own| match own.name() {
    Some(name) => name.to_owned(),
    None => format!("{}={}", own.letter(), own.moves()),
}, |text| Ok(if text.contains('=') { read_definition(&text)? } else { text.parse()? }));

serde_as!(Placement => Setup, |own| own.clone().into(), |setup| Ok(setup.placement));

serde_as!(Setup => String, |own| own.to_string(), |text| {
    Ok(Notation::new().read(&text)?.setup)
});
