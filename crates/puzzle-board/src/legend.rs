//! The letters of fairy pieces.

use std::fmt;

use puzzle_text::{TextError, quote, trim};

use crate::notation::names;
use crate::{Colour, Kind, Moves, PieceType, Unit};

/// The fairy letters in force. In text a fairy letter is a piece only where a legend holds it, so
/// that titles stay titles. It is displayed as `A = amazon; X = NN`.
///
/// ```
/// use puzzle_board::{Legend, Notation};
///
/// let legend = Legend::new().with("amazons".parse()?)?.define("X=NNW")?;
/// assert_eq!(legend.to_string(), "A = amazon; X = WNN");
/// assert_eq!(Notation::new().legend(legend).placement("A./.x")?.legend(), legend);
/// assert!(legend.define("A=K").is_err());
/// # Ok::<(), puzzle_board::TextError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Legend {
    /// By letter, from A.
    types: [Option<PieceType>; 26],
}

impl Legend {
    /// No fairy letters.
    pub const fn new() -> Self {
        Self { types: [None; 26] }
    }

    /// The legend of `types`. Of two with one letter, the last holds.
    pub(crate) fn of(types: impl IntoIterator<Item = PieceType>) -> Self {
        let mut legend = Self::new();
        for fairy in types.into_iter().filter(|own| own.kind().is_none()) {
            legend.types[fairy.letter() as usize - 'A' as usize] = Some(fairy);
        }
        legend
    }

    /// This legend with the letter of `piece_type`, unless another type has taken it.
    pub fn with(self, piece_type: PieceType) -> Result<Self, TextError> {
        match self.get(piece_type.letter()) {
            None => Ok(Self::of(self.types().chain([piece_type]))),
            Some(holder) if holder == piece_type => Ok(self),
            Some(holder) => Err(TextError::new(format!(
                "the letter {} is already taken, so it cannot stand for both {} and {}; {FREE}",
                holder.letter(),
                meaning(holder),
                meaning(piece_type)
            ))),
        }
    }

    /// This legend [`with`](Self::with) each of `types`.
    pub fn with_all(self, types: impl IntoIterator<Item = PieceType>) -> Result<Self, TextError> {
        types.into_iter().try_fold(self, Self::with)
    }

    /// This legend with a new letter, from a definition such as `X=QN`: a letter and its [`Moves`].
    pub fn define(self, definition: &str) -> Result<Self, TextError> {
        let piece_type = read_definition(definition)?;
        match self.get(piece_type.letter()) {
            Some(holder) => Err(TextError::new(format!(
                "the letter {} is defined twice: it is already {}; {FREE}",
                holder.letter(),
                meaning(holder)
            ))),
            None => self.with(piece_type),
        }
    }

    /// What [`define`](Self::define) takes to make each type that has no name.
    pub fn definitions(&self) -> Vec<String> {
        let unnamed = self.types().filter(|own| own.name().is_none());
        let definition = |own: PieceType| format!("{}={}", own.letter(), own.moves());
        unnamed.map(definition).collect()
    }

    /// The fairy types, by letter.
    pub fn types(&self) -> impl Iterator<Item = PieceType> + Clone {
        self.types.iter().flatten().copied()
    }

    /// The type, fairy or orthodox, that has this letter in either case.
    pub fn get(&self, letter: char) -> Option<PieceType> {
        let at = letter.to_digit(36)?.checked_sub(10)?;
        self.types[at as usize].or_else(|| Kind::from_letter(letter).map(PieceType::from))
    }

    /// The unit that a letter or a figurine stands for. Upper case is white.
    pub fn unit(&self, symbol: char) -> Option<Unit> {
        let colour = Colour::ALL[usize::from(symbol.is_ascii_lowercase())];
        let by_letter = self.get(symbol).map(|own| Unit::new(colour, own));
        by_letter.or_else(|| names::figurine(symbol).map(Unit::from))
    }

    /// Reads a type from its name, singular or plural, or from its letter or figurine.
    pub fn piece_type(&self, text: &str) -> Result<PieceType, TextError> {
        let word = trim(text);
        let by_symbol = || Some(self.unit(names::symbol(word)?)?.piece_type);
        (names::named(word).or_else(by_symbol)).ok_or_else(|| {
            TextError::new(format!(
                "{} is not a piece{}; write one of {}",
                quote(text),
                PieceType::suggestion(word),
                names::all().collect::<Vec<_>>().join(", ")
            ))
        })
    }

    /// Every letter of a piece, for messages: `K Q R B N P A`.
    pub(crate) fn letters(&self) -> String {
        let fairies = self.types().map(|own| format!(" {}", own.letter()));
        format!("K Q R B N P{}", String::from_iter(fairies))
    }
}

/// The mend for a letter that is taken.
const FREE: &str = "define another letter, such as U, X or Y if it is free";

/// The type that `X=MOVES` defines. A named piece under its own letter is that piece.
pub(crate) fn read_definition(text: &str) -> Result<PieceType, TextError> {
    let parts = text.split_once('=').and_then(|(letter, moves)| {
        let letter = trim(letter)
            .parse()
            .ok()
            .filter(char::is_ascii_alphabetic)?;
        Some((letter.to_ascii_uppercase(), moves))
    });
    let Some((letter, moves)) = parts else {
        return Err(TextError::new(format!(
            "{} is no definition; write one letter, '=' and its moves, such as X=QN",
            quote(text)
        )));
    };
    let (spelt, moves) = (names::named(trim(moves)), moves.parse::<Moves>()?);
    let defined = PieceType::defined(letter, moves).ok_or_else(|| {
        let holder = Kind::from_letter(letter).map_or("mark of an uncovered square", Kind::name);
        TextError::new(format!(
            "the letter {letter} is already taken by the {holder}; {FREE}"
        ))
    })?;
    Ok(defined.or_named(spelt))
}

/// The name of a type, or else its moves.
fn meaning(piece_type: PieceType) -> String {
    (piece_type.name()).map_or_else(|| piece_type.moves().to_string(), str::to_owned)
}

impl fmt::Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = |own: PieceType| format!("{} = {}", own.letter(), meaning(own));
        f.pad(&self.types().map(entry).collect::<Vec<_>>().join("; "))
    }
}

impl fmt::Debug for Legend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Legend({self})")
    }
}
