//! A command line that cannot be read is answered with commands that can.

use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind};
use clap::{Command, CommandFactory};
use puzzle_report::Refusal;
use puzzle_report::words::listed;
use puzzle_text::quote;

use super::guess::Guess;
use super::{Line, brief, examples};
use crate::failure::Failure;

/// The most commands that are offered.
const OFFERS: usize = 3;

/// Why a command line was not read.
pub(super) enum Mistake {
    /// `clap` has found it, or has been asked for help.
    Syntax(clap::Error),
    /// A piece or an army cannot be read.
    Pieces(Refusal),
    /// Flags do not go together, which is told with an example.
    Conflict(Refusal),
}

impl Mistake {
    /// What to tell the user who typed `words`.
    pub(super) fn told(self, words: &[OsString]) -> Failure {
        let mut program = Line::command();
        program.build();
        let words = Vec::from_iter(
            words
                .iter()
                .skip(1)
                .map(|word| word.to_string_lossy().into()),
        );
        let guess = Guess::new(&program, &words);
        let cause = match self {
            Self::Conflict(refusal) => return refusal.into(),
            Self::Pieces(refusal) => refusal.to_string(),
            Self::Syntax(error) => match cause(&error, guess.command, &program) {
                Some(cause) => cause,
                None => {
                    let is_brief =
                        error.kind() == ErrorKind::DisplayHelp && words.contains(&"-h".into());
                    let brief = is_brief.then(|| brief::help(guess.command));
                    return Failure::Usage(brief.flatten().unwrap_or(error));
                }
            },
        };
        let mut offers = guess.commands(&program);
        let keywords = match offers.is_empty() {
            true => &guess.words,
            false => &guess.unknown_flags,
        };
        let room = if offers.is_empty() { OFFERS } else { 1 };
        offers.extend(
            examples::holding(keywords, guess.command, &program)
                .into_iter()
                .take(room),
        );
        if offers.is_empty() {
            offers.extend(examples::of(guess.command).into_iter().take(OFFERS));
        }
        let (offers, name) = (offers.join("\n  "), bin_name(guess.command));
        Failure::bad(format_args!(
            "{cause}\n\nTry:\n  {offers}\n\nFor more: {name} -h"
        ))
    }
}

/// What is wrong with the words of `command`, in one line, or `None` if `error` is only help.
fn cause(error: &clap::Error, command: &Command, program: &Command) -> Option<String> {
    let typed = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    Some(match error.kind() {
        ErrorKind::DisplayHelp
        | ErrorKind::DisplayVersion
        | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => return None,
        ErrorKind::InvalidSubcommand => {
            let word = quote(&typed(ContextKind::InvalidSubcommand));
            format!("there is no command {word}")
        }
        ErrorKind::UnknownArgument => {
            let word = typed(ContextKind::InvalidArg);
            let has_it = |other: &&Command| {
                let mut longs = other.get_arguments().filter_map(|arg| arg.get_long());
                longs.any(|long| word.strip_prefix("--") == Some(long))
            };
            if has_it(&command) {
                return Some(format!("{word} comes after its command"));
            }
            let others = examples::commands(program).into_iter().filter(has_it);
            match listed(others.map(name)) {
                others if others.is_empty() => {
                    format!("{} does not take {}", name(command), quote(&word))
                }
                others => format!("{} does not take {word}, a flag of {others}", name(command)),
            }
        }
        // The rest of its text is the usage, and tips that are often far-fetched.
        _ => {
            let text = error.to_string();
            let first = text.trim_start_matches("error: ").split("\n\n").next()?;
            Vec::from_iter(first.lines().map(str::trim)).join(" ")
        }
    })
}

/// `sixtyfour generate cover`
fn bin_name(command: &Command) -> &str {
    command.get_bin_name().unwrap_or(command.get_name())
}

/// `generate cover`
fn name(command: &Command) -> &str {
    bin_name(command).trim_start_matches("sixtyfour ")
}
