//! What to do about a board that cannot be read.
//!
//! Each piece of advice is tried on the text first, and is given only if the text then reads.

use puzzle_board::{Kind, Legend, Notation, Position, Region, Regions, Size};
use puzzle_text::TextError;

use super::ZERO_BYTES;
use crate::cover::words::one;
use crate::refusal::Refusal;

/// What the flags say of how to read a board, and so which other flags could help.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Advice {
    /// `--board`
    pub(crate) size: Option<Size>,
    /// `--kind`
    pub(crate) kind: Option<Kind>,
    /// `--mark`
    pub(crate) mark: Option<char>,
    /// `--pairs`
    pub(crate) pairs: Option<usize>,
    /// The fewest pieces of a board, if that is known.
    pub(crate) pieces: Option<usize>,
    /// The fairy letters, if the command takes the wider family.
    pub(crate) legend: Option<Legend>,
}

impl Advice {
    pub(crate) fn notation(&self) -> Notation {
        let notation = Notation::new().legend(self.legend.unwrap_or_default());
        let notation = self.size.into_iter().fold(notation, Notation::size);
        let notation = self.mark.into_iter().fold(notation, Notation::mark);
        let notation = self.pairs.into_iter().fold(notation, Notation::pairs);
        let notation = self.pieces.into_iter().fold(notation, Notation::pieces);
        self.kind.into_iter().fold(notation, Notation::kind)
    }

    /// The refusal of `text`, which has this fault.
    pub(crate) fn on(&self, text: &str, fault: TextError) -> Refusal {
        let as_queens = self.kind.is_none() && self.reads_as_queens(text);
        let may_be_a_map = self.legend.is_some() && self.kind.is_none() && !as_queens;
        if may_be_a_map && text.parse().is_ok_and(|it| is_a_map(&it)) {
            return Refusal::new(
                "this looks like a grid of regions, and no position; give it to --regions, or solve it \
                 as a star puzzle with `sixtyfour stars`",
            );
        }
        let advice = (self.fairies(text))
            .or_else(|| self.mark(text, &fault, as_queens))
            .and_then(|advice| {
                let fault = fault.to_string();
                Some(format!("{}; {advice}", fault.rsplit_once("; write")?.0))
            });
        match advice {
            Some(advice) => Refusal::new(advice),
            None if as_queens => Refusal::new(
                "this names no piece. If one stands on each 1 or each square that is listed, or each \
                 number is the rank of the piece on a file, say which with --kind, such as --kind \
                 queen. In a grid, write '#' for a wall and '.' for an empty square",
            ),
            None if text.contains('\0') && fault.place().is_some() => Refusal::new(ZERO_BYTES),
            None if text.contains("://") && text.split_whitespace().count() == 1 => {
                Refusal::new(format_args!(
                    "this link holds no FEN that can be read, and nothing is fetched; copy the FEN from its page ({fault})"
                ))
            }
            None => Refusal::new(fault),
        }
    }

    /// Whether naming a piece is all that the text lacks.
    fn reads_as_queens(&self, text: &str) -> bool {
        let read = |kind| self.notation().kind(kind).read_all(text).ok();
        read(Kind::Queen) != read(Kind::Rook)
    }

    /// The definitions that the text lacks, if it holds the letters of named pieces.
    fn fairies(&self, text: &str) -> Option<String> {
        let own = self.legend?;
        let add = |legend: Legend, (_, named)| legend.with(named).unwrap_or(legend);
        let all = Kind::all_named().fold(own, add);
        let reading = self.notation().legend(all).read_all(text).ok()?;
        let used = reading[0].setup.position.legend();
        let lacking = used.kinds().filter(|used| own.get(used.letter()).is_none());
        let flags = Vec::from_iter(lacking.map(|it| format!("--define {}={it}", it.letter())));
        (!flags.is_empty()).then(|| {
            let flags = flags.join(" ");
            format!("the pieces are K Q R B N P, and a fairy piece must be named, as by {flags}")
        })
    }

    /// The things that people mean by a mark such as `*`, if that is all that is wrong.
    fn mark(&self, text: &str, fault: &TextError, may_be_queens: bool) -> Option<String> {
        let (place, lines) = (fault.place()?, puzzle_text::lines(text).ok()?);
        let line = lines.iter().find(|line| line.place.line == place.line)?;
        let mark = line.text.chars().nth(place.column - 1)?;
        let is_mark = "xXoO".contains(mark) || !mark.is_alphanumeric() && mark != '?';
        (is_mark && fault.message().starts_with(&format!("'{mark}'"))).then_some(())?;
        let read_as = |symbol| self.notation().position(&text.replace(mark, symbol)).ok();
        let (walled, open) = (read_as("#")?, read_as(".")?);
        let marked = (walled.board().walls()).filter(|&square| !open.board().is_wall(square));
        let squares = Region::of(open.size(), marked);

        let mut ways = vec![
            "write '.' for an empty square".to_owned(),
            "write '#' for a wall, which also stops attacks".to_owned(),
        ];
        if self.legend.is_some() {
            ways.extend([
                format!(
                    "write '.' and add --keep-off {squares} if nothing may stand there but attacks \
                     pass over"
                ),
                format!("write '.' and add --targets {squares} if only such squares need cover"),
            ]);
        }
        ways.push(match may_be_queens {
            true => "name a piece by its letter, or with a flag such as --kind queen".to_owned(),
            false if self.legend.is_some() => {
                format!(
                    "name a piece by its letter, or with flags such as --kind queen --mark '{mark}'"
                )
            }
            false => "name a piece by its letter, K Q R B N P".to_owned(),
        });
        Some(format!("do one of these:\n  - {}", ways.join("\n  - ")))
    }
}

/// Whether every square is in a region, and those are too few to be a crowd of pieces.
fn is_a_map(regions: &Regions) -> bool {
    let size = regions.size();
    (3..=size.ranks().min(size.files())).contains(&regions.len())
        && size.squares().all(|it| regions.of(it).is_some())
}

/// The refusal of `--kind`, when `position` names other pieces itself.
pub(crate) fn misplaced_kind(kind: Kind, position: &Position) -> Refusal {
    let mut others = position.pieces().map(|(_, piece)| piece.kind);
    let flag = format!(
        "--kind {kind} names the piece of a grid of W and B, a matrix of 0 and 1, or a permutation"
    );
    let Some(other) = others.find(|other| *other != kind) else {
        let mend = match position.board().has_walls() {
            true => format!("if each '#' is {} and no wall, add --mark '#'", one(kind)),
            false => "leave it out".to_owned(),
        };
        return Refusal::new(format!("{flag}, and there is none; {mend}"));
    };
    let (letter, own) = (other.letter(), kind.letter());
    Refusal::new(format!(
        "{flag}, but here {letter} is {} and {} is {own}; write {own} for each {kind}, or leave \
         --kind out if {} are meant",
        one(other),
        one(kind),
        other.plural()
    ))
}
