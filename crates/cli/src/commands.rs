//! The commands, and the command line that `clap` makes of them.

mod brief;
mod examples;
mod guess;
mod mistake;

use std::ffi::{OsStr, OsString};

use clap::error::ErrorKind;
use clap::{Arg, ArgMatches, CommandFactory, FromArgMatches, Parser};
use puzzle_report::cover::Posed;
use puzzle_report::{Refusal, Status, conflicts};

use self::mistake::Mistake;
use crate::failure::Failure;
use crate::run::{Common, Filed, Run};
use crate::{coins, cover, generate, manual, play, stars, swap, table};

const EXAMPLES: &str = "\
Examples:
  sixtyfour cover 4Q+B
  sixtyfour place 8 queens --count
  sixtyfour swap --board 4x7
  sixtyfour coins

Exit codes:
  0 answered; 1 impossible, or a failed check; 2 bad input;
  3 stopped by a limit (130 by Ctrl-C, 143 by SIGTERM); 4 a file could not be written";

/// Solve, count, check, draw and invent chessboard puzzles
#[derive(Parser)]
#[command(name = "sixtyfour", bin_name = "sixtyfour", version = env!("SIXTYFOUR_VERSION"), after_help = EXAMPLES, max_term_width = 100)]
pub(crate) struct Line {
    #[command(subcommand)]
    pub(crate) command: Command,
    #[command(flatten)]
    pub(crate) common: Common,
}

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Place an army so that it controls every square
    Cover(cover::Cover),
    /// Place an army so that no piece attacks another
    Place(cover::Place),
    /// Say what a position leaves uncovered, and which rule it breaks
    Check(cover::Check),
    /// List every army of one size that covers the board
    Armies(cover::Armies),
    /// Check and add up the counts or lists of shards
    Merge(cover::Merge),
    /// Ask cover, place or swap for each n of a range
    Table(table::Table),
    /// Make white and black pieces change sides in the fewest moves
    Swap(swap::Swap),
    /// The impossible chessboard: flip one coin to name any square
    Coins(coins::Coins),
    /// Star Battle, or the Queens of LinkedIn: solve it from text or a screenshot, or get a hint
    Stars(stars::Stars),
    /// Invent new puzzles
    Generate(generate::Generate),
    /// Play the puzzles in a browser
    Play(play::Play),
    /// Print the script that completes flags in a shell
    Completions(manual::Completions),
    /// Print the manual page
    Man(manual::Man),
}

impl Line {
    /// Reads the program's name and its arguments.
    pub(crate) fn read(words: &[OsString]) -> Result<Self, Failure> {
        let mut line = Self::parse_words(words)?;
        if let Command::Table(table) = &line.command {
            line.common = table.common()?.or(line.common);
        }
        Ok(line)
    }

    /// The same, but the question of a table is left unread.
    pub(crate) fn parse_words(words: &[OsString]) -> Result<Self, Failure> {
        Self::parse_strictly(words).map_err(|mistake| mistake.told(words))
    }

    fn parse_strictly(words: &[OsString]) -> Result<Self, Mistake> {
        let mut program = Self::command();
        let matches = (program.try_get_matches_from_mut(words)).map_err(Mistake::Syntax)?;
        let line = Self::from_arg_matches(&matches).map_err(Mistake::Syntax)?;
        line.command.outline().map_err(Mistake::Pieces)?;
        let given = given_flags(&program, &matches);
        let name = matches.subcommand_name().unwrap_or_default();
        conflicts::check(name, |flag| given.iter().any(|own| own == flag))
            .map_err(|conflict| Mistake::Conflict(conflict.into()))?;
        Ok(line)
    }

    /// Whether `words` are a command, as far as that can be known without reading a board.
    fn is_complete(words: &[OsString]) -> bool {
        let has_an_army = |posed: Posed| !posed.is_empty() && !posed.is_crowded();
        match Self::parse_strictly(words) {
            Ok(line) => (line.command.outline()).is_ok_and(|posed| posed.is_none_or(has_an_army)),
            Err(Mistake::Syntax(error)) => error.kind() == ErrorKind::DisplayVersion,
            Err(_) => false,
        }
    }
}

/// The flags of the innermost command that were given another value than their default. An argument
/// that has no flag goes by the name of its value.
fn given_flags(command: &clap::Command, matches: &ArgMatches) -> Vec<String> {
    if let Some((name, inner)) = matches.subcommand() {
        return given_flags(command.find_subcommand(name).expect("it matched"), inner);
    }
    let is_given = |arg: &&Arg| {
        let is_default = |value: &OsStr| {
            (arg.get_default_values().iter()).any(|default| value.eq_ignore_ascii_case(default))
        };
        let values = matches.get_raw(arg.get_id().as_str());
        !values.into_iter().flatten().all(is_default)
    };
    let name = |arg: &Arg| match arg.get_long() {
        Some(long) => Some(format!("--{long}")),
        None => Some(arg.get_value_names()?.first()?.to_string()),
    };
    let given = command.get_arguments().filter(is_given);
    given.filter_map(name).collect()
}

impl Command {
    /// What it draws.
    pub(crate) fn files(&self) -> Filed<'_> {
        match self {
            Self::Generate(flags) => flags.files(),
            _ => Filed::Answer,
        }
    }

    /// The pieces of `cover` or `place`, on an empty board.
    fn outline(&self) -> Result<Option<Posed>, Refusal> {
        match self {
            Self::Cover(flags) => flags.outline().map(Some),
            Self::Place(flags) => flags.outline().map(Some),
            _ => Ok(None),
        }
    }

    pub(crate) fn run(self, run: &Run) -> Result<Status, Failure> {
        match self {
            Self::Cover(flags) => flags.run(run),
            Self::Place(flags) => flags.run(run),
            Self::Check(flags) => flags.run(run),
            Self::Armies(flags) => flags.run(run),
            Self::Merge(flags) => flags.run(run),
            Self::Table(flags) => flags.run(run),
            Self::Swap(flags) => flags.run(run),
            Self::Coins(flags) => flags.run(run),
            Self::Stars(flags) => flags.run(run),
            Self::Generate(flags) => flags.run(run),
            Self::Play(flags) => flags.run(run),
            Self::Completions(flags) => flags.run(Line::command(), run),
            Self::Man(flags) => flags.run(Line::command(), run),
        }
    }
}
