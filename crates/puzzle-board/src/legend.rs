//! The letters of fairy pieces.

use std::fmt;

use puzzle_text::{TextError, quote, trim};

use crate::notation::names;
use crate::{Colour, Kind, Moves, Piece};

/// The fairy letters in force. In text a fairy letter is a piece only where a legend holds it, so
/// that titles stay titles. It is displayed as `A = amazon; X = NN`.
///
/// ```
/// use puzzle_board::{Legend, Notation};
///
/// let legend = Legend::new().with("amazons".parse()?)?.define("X=NNW")?;
/// assert_eq!(legend.to_string(), "A = amazon; X = WNN");
/// assert_eq!(Notation::new().legend(legend).position("A./.x")?.legend(), legend);
/// assert!(legend.define("A=K").is_err());
/// # Ok::<(), puzzle_board::TextError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Legend {
    /// By letter, from A.
    kinds: [Option<Kind>; 26],
}

impl Legend {
    /// No fairy letters.
    pub const fn new() -> Self {
        Self { kinds: [None; 26] }
    }

    /// The legend of `kinds`. Of two with one letter, the last holds.
    pub(crate) fn of(kinds: impl IntoIterator<Item = Kind>) -> Self {
        let mut legend = Self::new();
        for fairy in kinds.into_iter().filter(|own| own.is_fairy()) {
            legend.kinds[fairy.letter() as usize - 'A' as usize] = Some(fairy);
        }
        legend
    }

    /// This legend with the letter of `kind`, unless another kind has taken it.
    pub fn with(self, kind: Kind) -> Result<Self, TextError> {
        match self.get(kind.letter()) {
            None => Ok(Self::of(self.kinds().chain([kind]))),
            Some(holder) if holder == kind => Ok(self),
            Some(holder) => Err(TextError::new(format!(
                "the letter {} is already taken, so it cannot stand for both {} and {}; {FREE}",
                holder.letter(),
                meaning(holder),
                meaning(kind)
            ))),
        }
    }

    /// This legend [`with`](Self::with) each of `kinds`.
    pub fn with_all(self, kinds: impl IntoIterator<Item = Kind>) -> Result<Self, TextError> {
        kinds.into_iter().try_fold(self, Self::with)
    }

    /// This legend with a new letter, from a definition such as `X=QN`: a letter and its [`Moves`].
    pub fn define(self, definition: &str) -> Result<Self, TextError> {
        let kind = read_definition(definition)?;
        match self.get(kind.letter()) {
            Some(holder) => Err(TextError::new(format!(
                "the letter {} is defined twice: it is already {}; {FREE}",
                holder.letter(),
                meaning(holder)
            ))),
            None => self.with(kind),
        }
    }

    /// What [`define`](Self::define) takes to make each kind that has no name.
    pub fn definitions(&self) -> Vec<String> {
        let unnamed = self.kinds().filter(|own| own.name().is_none());
        let definition = |own: Kind| format!("{}={}", own.letter(), own.moves());
        unnamed.map(definition).collect()
    }

    /// The fairy kinds, by letter.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> + Clone {
        self.kinds.iter().flatten().copied()
    }

    /// The type, fairy or orthodox, that has this letter in either case.
    pub fn get(&self, letter: char) -> Option<Kind> {
        let at = letter.to_digit(36)?.checked_sub(10)?;
        self.kinds[at as usize].or_else(|| Kind::from_letter(letter))
    }

    /// The piece that a letter or a figurine stands for. Upper case is white.
    pub fn piece(&self, symbol: char) -> Option<Piece> {
        let colour = Colour::ALL[usize::from(symbol.is_ascii_lowercase())];
        let by_letter = self.get(symbol).map(|own| Piece::new(colour, own));
        by_letter.or_else(|| names::figurine(symbol))
    }

    /// Reads a kind from its name, singular or plural, or from its letter or figurine.
    pub fn kind(&self, text: &str) -> Result<Kind, TextError> {
        let word = trim(text);
        let by_symbol = || Some(self.piece(names::symbol(word)?)?.kind);
        (names::named(word).or_else(by_symbol)).ok_or_else(|| {
            TextError::new(format!(
                "{} is not a piece{}; write one of {}",
                quote(text),
                Kind::suggestion(word),
                names::all().collect::<Vec<_>>().join(", ")
            ))
        })
    }

    /// Every letter of a piece, for messages: `K Q R B N P A`.
    pub(crate) fn letters(&self) -> String {
        let fairies = self.kinds().map(|own| format!(" {}", own.letter()));
        format!("K Q R B N P{}", String::from_iter(fairies))
    }
}

/// The mend for a letter that is taken.
const FREE: &str = "define another letter, such as U, X or Y if it is free";

/// The type that `X=MOVES` defines. A named piece under its own letter is that piece.
pub(crate) fn read_definition(text: &str) -> Result<Kind, TextError> {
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
    let defined = Kind::defined(letter, moves).ok_or_else(|| {
        let holder = Kind::from_letter(letter)
            .and_then(|it| it.name())
            .unwrap_or("mark of an uncovered square");
        TextError::new(format!(
            "the letter {letter} is already taken by the {holder}; {FREE}"
        ))
    })?;
    Ok(defined.or_named(spelt))
}

/// The name of a kind, or else its moves.
fn meaning(kind: Kind) -> String {
    (kind.name()).map_or_else(|| kind.moves().to_string(), str::to_owned)
}

impl fmt::Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = |own: Kind| format!("{} = {}", own.letter(), meaning(own));
        f.pad(&self.kinds().map(entry).collect::<Vec<_>>().join("; "))
    }
}

impl fmt::Debug for Legend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Legend({self})")
    }
}
