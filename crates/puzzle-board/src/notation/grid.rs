//! Grids: one symbol a square, top rank first, or a colour and a letter such as `WN`.

use puzzle_text::{Alphabet, Blocks, Shape, Table, TextError, Word, bit, only_board, symbol};

use super::sketch::{Content, Draft, Sketch};
use super::{Notation, names};
use crate::{Colour, Kind, Unit};

/// What a drawn board shows on some empty squares. Elsewhere these may well be meant as pieces.
const DRAWN_MARKS: &str = "o*+:x×";

/// What a cell says, before the rest of its grid is known.
#[derive(Clone, Copy, PartialEq)]
enum Says {
    Content(Content),
    /// `W` or `w`, or the `B` or `b` that they would make the other colour.
    Side(char),
    /// The piece of [`Notation::piece_type`].
    Unnamed,
}

impl Notation {
    fn says(&self, word: &str) -> Option<Says> {
        let content = |content| Some(Says::Content(content));
        let (has_kind, has_sides) = (self.piece_type.is_some(), self.legend.get('W').is_none());
        match symbol(word) {
            Some(mark) if has_kind && self.mark == Some(mark) => Some(Says::Unnamed),
            Some(side @ ('W' | 'w' | 'B' | 'b')) if has_sides => Some(Says::Side(side)),
            Some(own) if let Some(own) = Content::of(own, &self.legend) => content(own),
            Some(own) if names::is_empty(own) => content(Content::Empty),
            Some('x' | 'X' | '*') if has_kind && self.mark.is_none() => Some(Says::Unnamed),
            _ => match (word, bit(word).filter(|_| has_kind)) {
                ("" | ".." | "--", _) | (_, Some(false)) => content(Content::Empty),
                (_, Some(true)) => self.mark.is_none().then_some(Says::Unnamed),
                ("##", _) => content(Content::Wall),
                ("??", _) => content(Content::Any),
                _ => {
                    let colour = match word.get(..1).filter(|_| has_sides)? {
                        "W" | "w" => Colour::White,
                        "B" | "b" => Colour::Black,
                        _ => return None,
                    };
                    content(Content::Unit(Unit::new(
                        colour,
                        self.legend.get(word[1..].parse().ok()?)?,
                    )))
                }
            },
        }
    }

    /// What stands on a square that is marked, but with no piece's letter.
    pub(super) fn unnamed(&self) -> Option<Content> {
        Some(Content::Unit(self.piece_type?.white()))
    }

    /// The height and width that a grid should have.
    pub(crate) fn shape(&self) -> Option<(usize, usize)> {
        self.size.map(|size| (size.ranks(), size.files()))
    }
}

impl Alphabet for Notation {
    fn is_empty(&self, word: &str) -> Option<bool> {
        Some(self.says(word)? == Says::Content(Content::Empty))
    }

    fn expected(&self) -> String {
        let unnamed = match self.piece_type {
            Some(_) => format!("{} or ", self.mark.unwrap_or('1')),
            None => String::new(),
        };
        format!(
            "{unnamed}{} for a piece (lower case for black), '.' for an empty square or '#' for a \
             wall, which also stops attacks",
            self.legend.letters()
        )
    }
}

/// The grid whose ranks are joined by `/` in one word.
pub(super) fn of_word(word: Word<'_>, notation: &Notation) -> Result<Draft, TextError> {
    let (mut blocks, mut entry) = (Blocks::new(notation.shape()), word.entry());
    // No title stands within an array.
    entry.shape = Shape::Array(1);
    blocks.push(entry, notation)?;
    blocks.end(notation)?;
    only_board(blocks.tables).map(Draft::Grid)
}

pub(super) fn sketch(words: &Table<String>, notation: &Notation) -> Result<Sketch, TextError> {
    let said = || words.cells().map(|cell| notation.says(&cell.value));
    let is_named = |says| matches!(says, Some(Says::Side(_) | Says::Content(Content::Unit(_))));
    let names_pieces = said().any(is_named);
    // Beside the one mark that is the piece, one other may stand for every empty square.
    let mut others = words.cells().map(|cell| &cell.value).filter(|word| {
        notation
            .says(word)
            .is_none_or(|it| it == Says::Content(Content::Empty))
    });
    let other = others
        .next()
        .filter(|first| notation.mark.is_some() && others.all(|it| it == *first));
    let is_drawn =
        |word: &str| words.is_labelled() && symbol(word).is_some_and(|it| DRAWN_MARKS.contains(it));
    let cells = words.map(notation, |word| match notation.says(word) {
        Some(Says::Unnamed) if !names_pieces || notation.mark.is_some() => Some(Says::Unnamed),
        Some(Says::Unnamed) | None => (is_drawn(word) || other.is_some_and(|it| it == word))
            .then_some(Says::Content(Content::Empty)),
        says => says,
    })?;

    let kind = notation.piece_type.unwrap_or(Kind::Bishop.into());
    let [upper, lower] = ['W', 'w'].map(|side| said().any(|it| it == Some(Says::Side(side))));
    let content = |says| match says {
        Says::Content(content) => content,
        Says::Unnamed | Says::Side('W' | 'w') => Content::Unit(kind.white()),
        Says::Side(side) if lower || upper && side == 'B' => Content::Unit(kind.black()),
        Says::Side(bishop) => Content::of(bishop, &notation.legend).unwrap_or(Content::Empty),
    };
    let size = names::size(cells.height(), cells.width())?;
    let cells = (cells.rows().rev().flatten()).map(|it| (content(it.value), it.place));
    Ok((size, size.squares().zip(cells).collect()))
}
