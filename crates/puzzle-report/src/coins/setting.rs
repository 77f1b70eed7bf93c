//! What every coin question has, and the puzzle or board that it poses.

use coin_escape::{Board, Convention, Error, Impossible, Puzzle, Rules, Size};
use puzzle_diagram::Terminal;

use super::words::NEW_BOARD;
use crate::arguments::Arguments;
use crate::read::{self, Source};
use crate::refusal::Refusal;
use crate::report::{Render, Report, Status};

/// The size and the rules of a coin game, as they are typed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Setting {
    /// How a board is read.
    pub convention: Option<Convention>,
    /// The value of `--board`.
    pub size: Option<Size>,
    /// Whether the first prisoner may flip nothing.
    pub may_pass: bool,
    /// Dice of so many sides take the place of the coins.
    pub sides: Option<usize>,
}

/// Why a coin question ends before its own answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    /// No strategy exists, and that is the answer.
    Impossible(NoStrategy),
    /// The input is bad.
    Refused(Refusal),
}

impl Halt {
    /// The answer that no strategy exists, unless the input was bad.
    pub fn into_answer(self) -> Result<NoStrategy, Refusal> {
        match self {
            Self::Impossible(answer) => Ok(answer),
            Self::Refused(refusal) => Err(refusal),
        }
    }
}

impl From<Refusal> for Halt {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

/// The answer to any question about a number of coins on which no strategy works.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NoStrategy {
    /// Why none does.
    pub proof: Impossible,
    arguments: Arguments,
    rules: Rules,
}

impl Render for NoStrategy {
    fn status(&self) -> Status {
        Status::Impossible
    }

    fn report(&self, _: Terminal) -> Report {
        let report = report(self.status(), self.arguments.clone(), self.rules)
            .field("reason", self.proof.to_string())
            .text(self.proof.to_string());
        match Size::new(1, self.proof.coins).and_then(|row| Puzzle::new(row, Rules::MayPass)) {
            Ok(_) => {
                report.text("With --may-pass, which allows flipping nothing, this size works.")
            }
            Err(_) => report,
        }
    }
}

impl Setting {
    fn rules(&self) -> Result<Rules, Refusal> {
        let (rules, flag) = match (self.may_pass, self.sides) {
            (false, None) => return Ok(self.convention.unwrap_or_default().into()),
            (true, None) => (Rules::MayPass, "--may-pass"),
            (false, Some(sides)) => (Rules::Dice(sides), "--sides"),
            (true, Some(_)) => {
                return Err(Refusal::new(
                    "--may-pass does not go with --sides; choose one",
                ));
            }
        };
        match self.convention {
            Some(chosen) if chosen != rules.convention() => Err(Refusal::new(format!(
                "--convention {chosen} does not go with {flag}, which implies {}; leave it out",
                rules.convention()
            ))),
            _ => Ok(rules),
        }
    }

    /// The puzzle of `--board`, for a `command` that has no BOARD.
    pub(super) fn puzzle(&self, command: Arguments) -> Result<Puzzle, Halt> {
        let rules = self.rules()?;
        let puzzle = match self.size {
            Some(size) => Puzzle::new(size, rules),
            None => Puzzle::usual(rules),
        };
        puzzle.map_err(|fault| match fault {
            Error::Impossible(proof) => Halt::Impossible(NoStrategy {
                proof,
                arguments: command.option("--board", self.size),
                rules,
            }),
            fault => Refusal::new(fault).into(),
        })
    }

    /// The board of a BOARD argument, which may also be all that `coins flip` printed.
    pub(super) fn board(
        &self,
        source: &impl Source,
        command: &str,
        argument: &str,
        key: Option<&str>,
    ) -> Result<Board, Halt> {
        let rules = self.rules()?;
        // The second prisoner of a generated game sees the board after the flip.
        let keys: &[_] = if command == "coins read" {
            &["flipped", "board"]
        } else {
            &["board"]
        };
        read::argument(source, "BOARD", argument, keys, |text| {
            let printed = text.lines().filter_map(|line| line.strip_prefix(NEW_BOARD));
            let text = match Vec::from_iter(printed) {
                printed if printed.is_empty() => text,
                printed => puzzle_text::only_board(printed)?,
            };
            let board = self.size.map_or_else(
                || Board::parse(text, rules),
                |size| Board::parse_as(text, size, rules),
            );
            match board {
                Err(Error::Impossible(proof)) => Ok(Err(Halt::Impossible(NoStrategy {
                    proof,
                    arguments: Arguments::new(command).word(text).option("--key", key),
                    rules,
                }))),
                board => board.map(Ok),
            }
        })?
    }
}

/// A report with the keys that every coin answer has. `arguments` lack only the rules.
pub(super) fn report(status: Status, arguments: Arguments, rules: Rules) -> Report {
    let arguments = match rules {
        Rules::MayPass => arguments.word("--may-pass"),
        Rules::Dice(sides) => arguments.option("--sides", Some(sides)),
        _ => arguments.option("--convention", Some(rules.convention())),
    };
    Report::new(status, &arguments).field("convention", rules.convention().to_string())
}

/// A [`report`] to a `command` that has no BOARD.
pub(super) fn report_on(status: Status, command: Arguments, puzzle: Puzzle) -> Report {
    let arguments = command.option("--board", Some(puzzle.size()));
    report(status, arguments, puzzle.rules())
}
