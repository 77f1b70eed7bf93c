//! What a command line that cannot be read may have meant.
//!
//! Each word is matched leniently with the commands, flags, values and pieces that the program
//! declares. A guess is only ever advice, and is given only if it can be read.

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::{Arg, Command};
use piece_cover::{Army, Kind};
use puzzle_report::Arguments;
use puzzle_text::closest;

use super::Line;

/// The words of a command line, sorted by what they seem to be.
pub(super) struct Guess<'a> {
    /// The innermost command that was named, or else the program.
    pub(super) command: &'a Command,
    path: Vec<String>,
    /// The words that name no command, as they were typed.
    pub(super) words: Vec<String>,
    /// The flags that were recognised, with their values, all spelt right.
    flags: Vec<String>,
    pub(super) unknown_flags: Vec<String>,
    /// The other words.
    loose: Vec<String>,
}

impl<'a> Guess<'a> {
    /// `program` has been built, and `words` are its arguments.
    pub(super) fn new(program: &'a Command, words: &[String]) -> Self {
        let words = words.iter().flat_map(|word| match word.split_once('=') {
            Some((flag, value)) if undashed(flag).is_some() => vec![flag, value],
            _ => vec![word.as_str()],
        });
        let mut words = Vec::from_iter(words);
        let (mut command, mut path) = (program, Vec::new());
        while let Some((at, inner)) = inner_command(command, &words) {
            words.remove(at);
            path.push(inner.get_name().into());
            command = inner;
        }
        let mut guess = Self {
            command,
            path,
            words: words.iter().map(|&word| word.into()).collect(),
            flags: Vec::new(),
            unknown_flags: Vec::new(),
            loose: Vec::new(),
        };
        let mut rest = &words[..];
        while let [word, after @ ..] = rest {
            rest = &after[guess.sort(word, after)..];
        }
        guess
    }

    /// Takes `word` as a flag or as a loose word, and says how many of the words `after` it go with it.
    fn sort(&mut self, word: &str, after: &[&str]) -> usize {
        let values = after.iter().take_while(|word| undashed(word).is_none());
        let values = Vec::from_iter(values.copied());
        let has_number = values
            .first()
            .is_some_and(|value| value.parse::<u64>().is_ok());
        let name = undashed(word).unwrap_or(word);
        let flag = match undashed(word) {
            // A piece is better named in an army, unless this is its flag at work.
            Some(_) if piece(name).is_some() && !has_number => None,
            Some(_) => near_flag(self.command, name),
            None if piece(name).is_some() => None,
            None => flags(self.command).find(|(long, _)| name.eq_ignore_ascii_case(long)),
        };
        match flag {
            Some((long, arg)) if !arg.get_action().takes_values() => {
                self.flags.push(format!("--{long}"));
                0
            }
            Some((long, arg)) if !values.is_empty() => {
                // These hold spaces, and their quotes may have been left out.
                let is_text = arg.is_allow_hyphen_values_set() || is_named(arg, "ARMY");
                let taken = if is_text { values.len() } else { 1 };
                let value = mended_value(arg, &values[..taken].join(" "));
                self.flags.extend([format!("--{long}"), value]);
                taken
            }
            _ if undashed(word).is_some() && piece(name).is_none() => {
                self.unknown_flags.push(word.into());
                has_number.into()
            }
            _ => {
                self.loose.push(name.into());
                0
            }
        }
    }

    /// The commands that may have been meant.
    pub(super) fn commands(&self, program: &Command) -> Vec<String> {
        let army = army(&self.words);
        if !self.path.is_empty() || army.is_none() {
            return Vec::from_iter(self.readable());
        }
        let under = |command: &str, more: &[String]| {
            Guess::new(
                program,
                &[&[command.into()], &self.words[..], more].concat(),
            )
            .readable()
        };
        // As in n-queens, a number of pieces with no command is the side of the board too.
        let side = army.filter(|army| army.counts().len() == 1 && army.len() > 3);
        let sized = side.and_then(|army| under("place", &[format!("--board={}", army.len())]));
        let place = sized.or_else(|| under("place", &[]));
        place.into_iter().chain(under("cover", &[])).collect()
    }

    /// The first way to use the loose words that makes a command.
    fn readable(&self) -> Option<String> {
        self.uses_of_loose_words().into_iter().find_map(|loose| {
            let words = [&self.path[..], &loose, &self.flags].concat();
            let line = std::iter::once("sixtyfour").chain(words.iter().map(String::as_str));
            let is_plain = !words.iter().any(|word| word.contains(char::is_control));
            let (first, others) = words.split_first()?;
            (is_plain && Line::is_complete(&Vec::from_iter(line.map(OsString::from)))).then(|| {
                others
                    .iter()
                    .fold(Arguments::new(first), Arguments::word)
                    .to_string()
            })
        })
    }

    fn uses_of_loose_words(&self) -> Vec<Vec<String>> {
        let as_values = |words: &[String]| {
            Vec::from_iter(
                words
                    .iter()
                    .filter_map(|word| self.as_value(word))
                    .flatten(),
            )
        };
        match Vec::from_iter(self.command.get_positionals())[..] {
            [] => vec![as_values(&self.loose)],
            [only] if is_named(only, "ARMY") => {
                let others = self.loose.iter().filter(|word| term(word).is_none());
                let values = as_values(&Vec::from_iter(others.cloned()));
                let armies = armies(&self.loose).into_iter();
                let mended = armies.map(|army| [army, values.clone()].concat());
                let is_lone_piece = army(&self.loose).is_some_and(|army| army.len() == 1);
                let as_typed = (!is_lone_piece).then(|| self.loose.clone());
                as_typed.into_iter().chain(mended).collect()
            }
            [_] if self.loose.is_empty() => vec![Vec::new()],
            [_] => vec![self.loose.clone(), vec![self.loose.join(" ")]],
            _ => Vec::new(),
        }
    }

    /// `word` after the first flag of the command's own that takes it, but would not take any text.
    fn as_value(&self, word: &str) -> Option<[String; 2]> {
        let takes = |long: &str, value: &str| {
            let line = ["sixtyfour", &format!("--{long}={value}")];
            let error = self.command.clone().try_get_matches_from(line).err();
            error.is_none_or(|error| error.kind() == ErrorKind::MissingRequiredArgument)
        };
        let is_own = |arg: &Arg| arg.get_help_heading() != Some("Every command");
        let (long, _) = flags(self.command).find(|(long, arg)| {
            is_own(arg) && takes(long, word) && !takes(long, "?!") && !takes(long, "?")
        })?;
        Some([format!("--{long}"), word.into()])
    }
}

/// The command within `command` that the first of `words` nearly names, or that any names exactly, and
/// where that word stands.
fn inner_command<'a>(command: &'a Command, words: &[&str]) -> Option<(usize, &'a Command)> {
    let names = command.get_subcommands().map(Command::get_name);
    let names = Vec::from_iter(names.filter(|name| *name != "help"));
    words.iter().enumerate().find_map(|(at, word)| {
        let name = closest(word, names.iter().copied())?;
        let is_meant = name == *word || at == 0 && undashed(word).is_none();
        Some((at, command.find_subcommand(name).filter(|_| is_meant)?))
    })
}

/// The name of a flag, after any dashes that a keyboard or a word processor may have made.
fn undashed(word: &str) -> Option<&str> {
    let name = word.trim_start_matches(['-', '–', '—', '−']);
    (name.len() < word.len() && name.starts_with(char::is_alphabetic)).then_some(name)
}

fn flags(command: &Command) -> impl Iterator<Item = (&str, &Arg)> {
    let flags = (command.get_arguments()).filter_map(|arg| Some((arg.get_long()?, arg)));
    flags.filter(|(long, _)| *long != "help")
}

/// Whether the help calls the value of `arg` by `name`.
fn is_named(arg: &Arg, name: &str) -> bool {
    let mut names = arg.get_value_names().into_iter().flatten();
    names.any(|own| own.eq_ignore_ascii_case(name))
}

/// The flag that is spelt nearly as `name`, or else the first whose value is called so, as `--size` is
/// `--board`, or else the only one that begins so, of all or of the command's own.
fn near_flag<'a>(command: &'a Command, name: &str) -> Option<(&'a str, &'a Arg)> {
    let near = closest(name, flags(command).map(|(long, _)| long));
    let mut begun = Vec::from_iter(flags(command).filter(|(long, _)| long.starts_with(name)));
    if begun.len() > 1 {
        begun.retain(|(_, arg)| !arg.is_global_set());
    }
    (flags(command).find(|(long, _)| Some(*long) == near))
        .or_else(|| flags(command).find(|(_, arg)| is_named(arg, name)))
        .or_else(|| (begun.len() == 1).then(|| begun[0]))
}

/// `value`, spelt right if it is near one that `arg` takes.
fn mended_value(arg: &Arg, value: &str) -> String {
    let choices = arg.get_possible_values();
    let mended = if is_named(arg, "PIECE") {
        piece(value).map(|piece| piece.to_string())
    } else if is_named(arg, "ARMY") && value.parse::<Army>().is_err() {
        army(&[value.into()]).map(|army| army.to_string())
    } else {
        closest(value, choices.iter().map(|choice| choice.get_name())).map(String::from)
    };
    mended.unwrap_or_else(|| value.into())
}

/// The piece whose name `word` is, or nearly.
fn piece(word: &str) -> Option<Kind> {
    let names = Kind::all_named().map(|(name, _)| name);
    let near = || Kind::named(closest(word.trim_end_matches(['s', 'S']), names)?);
    word.parse().ok().or_else(near).filter(|_| word.len() > 3)
}

/// `word` as a part of an army, if it is a number, a piece, both, or a whole army.
fn term(word: &str) -> Option<String> {
    let is_army = |text: &str| text.parse::<Army>().is_ok();
    if is_army(word) && word.contains(|sign: char| !sign.is_lowercase()) {
        return Some(word.into());
    }
    let name = word.trim_start_matches(|sign: char| sign.is_ascii_digit());
    if let Some(piece) = piece(name) {
        return Some(format!("{} {piece}", &word[..word.len() - name.len()]));
    }
    let is_number = name.is_empty() || word.len() > 2 && is_army(&format!("{word} queens"));
    (is_number && word != "and").then(|| word.into())
}

/// The army that some of `words` name, with each number before its piece or each after it.
fn army(words: &[String]) -> Option<Army> {
    let parts = words.iter().flat_map(|word| match term(word) {
        Some(_) => vec![word.as_str()],
        None => word.split([' ', '-', '+', '_', '=']).collect(),
    });
    let mut terms = Vec::from_iter(parts.filter(|part| !part.is_empty()).filter_map(term));
    let forward = terms.join(" ").parse().ok();
    terms.reverse();
    forward.or_else(|| terms.join(" ").parse().ok())
}

/// Ways to write the army of `words`. A lone piece, or one with too great a number, asks for an optimum.
fn armies(words: &[String]) -> Vec<Vec<String>> {
    let Some(army) = army(words) else {
        return vec![Vec::new()];
    };
    let [(piece, count)] = Vec::from_iter(army.counts())[..] else {
        return vec![vec![army.to_string()]];
    };
    let counted = (count > 1).then(|| vec![count.to_string(), piece.plural()]);
    let optima = ["--fewest", "--most"].map(|flag| vec![flag.into(), piece.to_string()]);
    counted.into_iter().chain(optima).collect()
}
