//! Grids: one symbol a square, top rank first, or a colour and a letter such as `WN`.

use puzzle_text::{Alphabet, Table, TextError, Word, bit, name_pairs, symbol};

use super::sketch::{Content, Sketch};
use super::{Notation, names};
use crate::{Colour, Kind, Piece};

/// What a drawn board shows on some empty squares. Elsewhere these may well be meant as pieces.
const DRAWN_MARKS: &str = "o*+:x×";

impl Notation {
    /// What a cell says, before the rest of its grid is known.
    fn says(&self, word: &str) -> Option<Content> {
        let has_sides = self.legend.get('W').is_none();
        match word {
            _ if self.is_unnamed(word) => self.unnamed(),
            "W" | "w" if has_sides => Some(self.of_side(Colour::White)),
            "" | ".." | "--" => Some(Content::Empty),
            "##" => Some(Content::Wall),
            "??" => Some(Content::Any),
            _ if self.kind.is_some() && bit(word) == Some(false) => Some(Content::Empty),
            _ if symbol(word).is_some_and(names::is_empty) => Some(Content::Empty),
            _ => {
                if let Some(own) = symbol(word) {
                    return Content::of(own, &self.legend);
                }
                let colour = Colour::ALL["WwBb".find(word.get(..1).filter(|_| has_sides)?)? / 2];
                let kind = self.legend.get(word[1..].parse().ok()?)?;
                Some(Content::Piece(Piece::new(colour, kind)))
            }
        }
    }

    /// Whether a cell stands for the piece of [`Notation::kind`], and does not name it.
    fn is_unnamed(&self, word: &str) -> bool {
        let is_x = matches!(word, "x" | "X") && self.legend.get('X').is_none();
        let is_usual = || is_x || word == "*" || bit(word) == Some(true);
        self.kind.is_some()
            && self
                .mark
                .map_or_else(is_usual, |it| symbol(word) == Some(it))
    }

    /// The piece of `W`, or of the `B` that this makes the other colour.
    fn of_side(&self, colour: Colour) -> Content {
        let kind = self.kind.unwrap_or(Kind::Bishop);
        Content::Piece(Piece::new(colour, kind))
    }

    /// What stands on a square that is marked, but with no piece's letter.
    pub(super) fn unnamed(&self) -> Option<Content> {
        Some(Content::Piece(self.kind?.white()))
    }

    /// A line with its [pairs](name_pairs) named as squares of this board.
    pub(crate) fn name_pairs(&self, line: Word<'_>, is_a_row: bool) -> Result<String, TextError> {
        name_pairs(line, self.pairs, self.shape().unwrap_or((8, 8)), is_a_row)
    }
}

impl Alphabet for Notation {
    fn is_empty(&self, word: &str) -> Option<bool> {
        Some(self.says(word)? == Content::Empty)
    }

    fn shape(&self) -> Option<(usize, usize)> {
        self.size.map(|size| (size.ranks(), size.files()))
    }

    fn expected(&self) -> String {
        let unnamed = match self.kind {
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

pub(super) fn sketch(words: &Table<String>, notation: &Notation) -> Result<Sketch, TextError> {
    let all = || words.cells().map(|cell| cell.value.as_str());
    let named = || all().filter(|word| !notation.is_unnamed(word));
    let names_pieces = named().any(|word| matches!(notation.says(word), Some(Content::Piece(_))));
    let has_side = |side| notation.legend.get('W').is_none() && named().any(|word| word == side);
    let (upper, lower) = (has_side("W"), has_side("w"));
    // Beside the one mark that is the piece, one other may stand for every empty square.
    let mut others = all().filter(|word| notation.is_empty(word) != Some(false));
    let other = (others.next()).filter(|first| others.all(|it| it == *first));
    let is_other = |word: &str| notation.mark.is_some() && other == Some(word);
    let is_drawn =
        |word: &str| words.is_labelled() && symbol(word).is_some_and(|it| DRAWN_MARKS.contains(it));
    let cells = words.map(notation, |word| match (word, notation.is_unnamed(word)) {
        (_, true) if !names_pieces || notation.mark.is_some() => notation.unnamed(),
        ("B" | "b", _) if lower || upper && word == "B" => Some(notation.of_side(Colour::Black)),
        (_, is_unnamed) => (notation.says(word).filter(|_| !is_unnamed))
            .or_else(|| (is_drawn(word) || is_other(word)).then_some(Content::Empty)),
    })?;
    let size = names::size(cells.height(), cells.width())?;
    let cells = (cells.rows().rev().flatten()).map(|it| (it.value, it.place));
    Ok((size, size.squares().zip(cells).collect()))
}
