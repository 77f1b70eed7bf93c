//! The arguments that pose an exchange and say where the player is.

use bishop_swap::{
    Classic, Colour, Goal, Kind, Notation, Position, Puzzle, Rules, Size, TextError,
};

use super::played::Played;
use super::words::rule_names;
use crate::arguments::Arguments;
use crate::read::{self, Advice, Source};
use crate::refusal::Refusal;

/// The board of the puzzle in *The 7th Guest*.
pub const DEFAULT_BOARD: &str = "4x5";

/// An exchange as it is typed. Each field is the flag of that name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    /// The board whose outer files are filled, or that of a `start` that is a piece list.
    pub board: Option<Size>,
    /// The piece that changes sides, and that W and B stand for.
    pub kind: Option<Kind>,
    /// A classic, in place of `board`, `kind`, `start` and `goal`.
    pub puzzle: Option<Classic>,
    /// Where the pieces start.
    pub start: Option<String>,
    /// Where those of `start` must end.
    pub goal: Option<String>,
    /// The rules, beside any that a classic has.
    pub rules: Rules,
    /// The position to go on from.
    pub at: Option<String>,
    /// The moves to go on after, in place of `at`.
    pub after: Option<String>,
    /// The number that pairs of a row and a column count from.
    pub pairs: Option<usize>,
    /// Who is to move at `at`.
    pub turn: Option<Colour>,
}

/// An exchange from where its player is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// What is left to solve.
    pub puzzle: Puzzle,
    /// What the board of `puzzle` is called.
    pub(super) caption: &'static str,
    pub(super) arguments: Arguments,
}

impl Setup {
    /// Reads the positions and moves, and checks that they make one puzzle.
    pub fn read(&self, source: &impl Source) -> Result<Game, Refusal> {
        let (puzzle, arguments) = self.whole(source)?;
        let arguments = arguments.rules(&rule_names(self.rules));
        if self.turn.is_some() && puzzle.turn().is_none() {
            return Err(Refusal::new(
                "--turn goes only with --alternate; without it either colour may move",
            ));
        }
        let (caption, arguments, puzzle) = if let Some(at) = &self.at {
            let parse = |text: &str, notation: Notation| notation.position(text);
            let position = read_like(source, &puzzle, self.pairs, "--at", at, parse)?;
            let puzzle = self.at(&puzzle, position)?;
            let arguments = arguments.option("--at", Some(puzzle.start().grid()));
            ("Now", arguments.option("--turn", puzzle.turn()), puzzle)
        } else if let Some(after) = &self.after {
            let played = Played::read(source, "--after", after, &puzzle, self.pairs)?;
            if let Some(fault) = played.fault() {
                return Err(Refusal::new(format!("--after: {fault}")));
            }
            let arguments = arguments.option("--after", Some(played.line()));
            ("Now", arguments, played.replay.left)
        } else {
            ("Start", arguments, puzzle)
        };
        Ok(Game {
            puzzle,
            caption,
            arguments,
        })
    }

    /// `puzzle` from `position`. If that fits the puzzle only when it is turned, the refusal gives
    /// the flags that pose the turned one.
    fn at(&self, puzzle: &Puzzle, position: Position) -> Result<Puzzle, Refusal> {
        let turn = self.turn.unwrap_or(Colour::White);
        puzzle.at(position.clone(), turn).map_err(|fault| {
            let Some((turning, turned)) = puzzle.turned_to_fit(&position) else {
                return Refusal::new(format!("--at: {fault}"));
            };
            let start = turned.start();
            let is_exchange =
                Puzzle::exchange(start.clone(), turned.rules()).as_ref() == Ok(&turned);
            let command = (Arguments::new("swap").option("--start", Some(start)))
                .option("--goal", (!is_exchange).then_some(turned.goal()))
                .rules(&rule_names(turned.rules()))
                .option("--at", Some(&position))
                .option("--turn", self.turn);
            let (own, other) = (puzzle.start().size(), position.size());
            let upright = if other.ranks() > own.ranks() {
                " upright"
            } else {
                ""
            };
            Refusal::new(format!(
                "--at: this {other} position does not fit the {own} start, but it fits the puzzle \
                 turned{upright}, with {turning}. To go on from it, pose that one: {command}"
            ))
        })
    }

    fn start(&self, source: &impl Source, argument: &str) -> Result<Position, Refusal> {
        let (size, kind, pairs) = (self.board, self.kind, self.pairs);
        let advice = Advice {
            size,
            kind,
            pairs,
            ..Advice::default()
        };
        let setup = read::board(source, "--start", argument, &advice)?.setup;
        let pieces = || setup.position.pieces();
        if let Some(kind) = kind.filter(|&kind| pieces().any(|(_, it)| it.kind != kind)) {
            return Err(read::misplaced_kind(kind, &setup.position));
        }
        (setup.try_into()).map_err(|fault| Refusal::new(format!("--start: {fault}")))
    }

    /// The puzzle from its start, and the arguments that pose it but for the rules.
    fn whole(&self, source: &impl Source) -> Result<(Puzzle, Arguments), Refusal> {
        let (swap, rules) = (Arguments::new("swap"), self.rules);
        let (puzzle, arguments) = if let Some(classic) = self.puzzle {
            let own = classic.puzzle();
            let rules = (rules.alternate(rules.alternate || own.rules().alternate))
                .allow_attacks(rules.allow_attacks || own.rules().allow_attacks);
            let puzzle = Puzzle::new(own.start().clone(), own.goal().clone(), rules);
            (puzzle, swap.option("--puzzle", Some(classic.name)))
        } else if let Some(start) = &self.start {
            let start = self.start(source, start)?;
            let arguments = swap.option("--start", Some(start.grid()));
            match &self.goal {
                None => (Puzzle::exchange(start, rules), arguments),
                Some(goal) => {
                    let unmoved = Puzzle::new(start.clone(), start.clone(), rules);
                    let unmoved = unmoved.map_err(Refusal::new)?;
                    let goal = read_like(source, &unmoved, self.pairs, "--goal", goal, Goal::read)?;
                    let arguments = arguments.option("--goal", Some(&goal));
                    (Puzzle::new(start, goal, rules), arguments)
                }
            }
        } else {
            let size = self.board.map_or_else(|| DEFAULT_BOARD.parse(), Ok);
            let size = size.map_err(Refusal::new)?;
            let puzzle = Puzzle::across(size, self.kind.unwrap_or(Kind::Bishop), rules);
            let arguments = swap.option("--board", Some(size));
            (puzzle, arguments.option("--kind", self.kind))
        };
        Ok((puzzle.map_err(Refusal::new)?, arguments))
    }
}

/// Reads another position of `puzzle`: a piece list is on its board, and `W` and `B` are its piece.
fn read_like<T>(
    source: &impl Source,
    puzzle: &Puzzle,
    pairs: Option<usize>,
    flag: &str,
    argument: &str,
    parse: impl Fn(&str, Notation) -> Result<T, TextError>,
) -> Result<T, Refusal> {
    let kinds = puzzle.start().pieces().map(|(_, piece)| piece.kind);
    let notation = kinds.take(1).fold(Notation::new(), Notation::kind);
    let notation = pairs.into_iter().fold(notation, Notation::pairs);
    let keys = if flag == "--goal" {
        &["goal", "grid"]
    } else {
        read::BOARD_KEYS
    };
    read::argument(source, flag, argument, keys, |text| {
        parse(text, notation.size(puzzle.start().size())).or_else(|fault| match fault.place() {
            // A grid of another size is read, so that the puzzle can say how the two differ.
            None => parse(text, notation),
            Some(_) => Err(fault),
        })
    })
}
