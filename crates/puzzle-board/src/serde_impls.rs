//! With the feature `serde`, values are stored as the text that they are written in, and checked
//! when they are read.

use puzzle_text::{TextError, quote, serde_as, serde_as_text};

use crate::legend::read_definition;
use crate::notation::names;
use crate::{
    Board, Colour, Kind, Legend, Moves, Notation, Piece, Position, Quota, Regions, Setup, Size,
    Square,
};

serde_as_text!(Colour, Moves, Quota, Regions, Size, Square);

// A fairy letter needs its legend: `a amazon`, `X X=NN`.
serde_as!(Piece => String, |piece| match piece.kind.is_fairy() {
    true => format!("{piece} {}", write_kind(&piece.kind)),
    false => piece.to_string(),
}, |text| {
    let (letter, kind) = text.split_once(' ').unzip();
    let legend = Legend::new().with_all(kind.map(read_kind).transpose()?)?;
    let piece = names::symbol(letter.unwrap_or(&text)).and_then(|symbol| legend.piece(symbol));
    Ok(piece.ok_or_else(|| format!("{} is not the letter of a piece", quote(&text)))?)
});

serde_as!(Board => Position, |board| Position::new(board.clone()), |position| {
    let board = (position.pieces().len() == 0).then(|| position.board().clone());
    Ok(board.ok_or("a board has no pieces; write only '.' and '#'")?)
});

serde_as!(Kind => String, write_kind, |text| Ok(read_kind(&text)?));

fn write_kind(kind: &Kind) -> String {
    (kind.name()).map_or_else(
        || format!("{}={}", kind.letter(), kind.moves()),
        String::from,
    )
}

fn read_kind(text: &str) -> Result<Kind, TextError> {
    if text.contains('=') {
        read_definition(text)
    } else {
        text.parse()
    }
}

serde_as!(Position => String, |own| match own.is_orthodox() {
    true => own.grid(),
    false => Setup::from(own.clone()).to_string(),
}, |text| Ok(text.parse()?));

serde_as!(Setup => String, |own| own.to_string(), |text| {
    Ok(Notation::new().read(&text)?.setup)
});
