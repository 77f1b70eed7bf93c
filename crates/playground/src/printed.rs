//! What the command prints about a puzzle, read back from a paste: an object of `--json`, or the
//! command line under a generated puzzle. Either poses the whole puzzle, and not just a position.

use puzzle_report::read;
use serde_json::Value;

use crate::refusal::{Refusal, Result};

/// The flags for puzzles that the page cannot show.
const UNPLAYABLE: [&str; 15] = [
    "torus",
    "cylinder",
    "stand-on",
    "keep-off",
    "targets",
    "define",
    "against",
    "may-pass",
    "sides",
    "regions",
    "per-rank",
    "per-file",
    "per-region",
    "times",
    "attacks",
];

/// Each tab of the page, its commands, and the keys by which its JSON is known without a command.
const TABS: [(&str, &[&str], &[&str]); 4] = [
    ("Stars", &["stars"], &["stars"]),
    ("Cover", &["cover", "place", "check"], &["army", "grid"]),
    ("Swap", &["swap"], &["start"]),
    ("Coins", &["coins"], &["convention"]),
];

pub(crate) struct Printed {
    /// The command that poses the puzzle, without the program's name. It may be empty.
    arguments: Vec<String>,
    keys: Value,
}

impl Printed {
    /// Reads `text` for the tab of this name, or returns `None` if it is of neither form.
    pub(crate) fn read(text: &str, tab: &str) -> Result<Option<Self>> {
        let mut all = Vec::from_iter(read::answers(text)?.into_iter().map(answer));
        if all.is_empty() {
            all.extend(text.lines().filter_map(command_line));
        }
        if all.len() > 1 {
            return Err(several(all.len()));
        }
        let Some(printed) = all.pop() else {
            return Ok(None);
        };
        if let Some(flag) = UNPLAYABLE.iter().find(|flag| printed.has(flag)) {
            return Err(Refusal::input(format!(
                "that puzzle has --{flag}, which the command can solve but this page cannot show"
            )));
        }
        if let Some(legend) = printed.key("legend") {
            return Err(Refusal::input(format!(
                "that puzzle has {}, which the command can solve but this page cannot show",
                puzzle_text::quote(&legend)
            )));
        }
        let by_command = TABS
            .iter()
            .find(|(_, commands, _)| commands.contains(&printed.command()));
        let by_keys = || {
            TABS.iter()
                .find(|(.., keys)| keys.iter().any(|key| printed.has(key)))
        };
        match by_command.or_else(by_keys) {
            Some((name, ..)) if *name == tab => Ok(Some(printed)),
            Some((name, ..)) => Err(Refusal::input(format!(
                "that is a puzzle of another kind; choose {name}, and paste it there"
            ))),
            None => Err(Refusal::input("that names no puzzle and no position")),
        }
    }

    /// Such as `cover`, or nothing.
    pub(crate) fn command(&self) -> &str {
        self.argument(0).unwrap_or_default()
    }

    pub(crate) fn argument(&self, index: usize) -> Option<&str> {
        self.arguments.get(index).map(String::as_str)
    }

    /// The value of `--name`.
    pub(crate) fn flag(&self, name: &str) -> Option<&str> {
        self.argument(self.index_of(name)? + 1)
    }

    /// The value of a JSON key as text, with the items of a list joined by commas.
    pub(crate) fn key(&self, name: &str) -> Option<String> {
        fn text(value: &Value) -> Option<String> {
            match value {
                Value::String(text) => Some(text.clone()),
                Value::Number(number) => Some(number.to_string()),
                Value::Array(items) => {
                    Some(Vec::from_iter(items.iter().filter_map(text)).join(","))
                }
                _ => None,
            }
        }
        text(self.keys.get(name)?)
    }

    /// The value of the flag of this name, or else of the key.
    pub(crate) fn get(&self, name: &str) -> Option<String> {
        self.flag(name)
            .map(str::to_owned)
            .or_else(|| self.key(name))
    }

    /// Whether there is a flag or a key of this name.
    pub(crate) fn has(&self, name: &str) -> bool {
        self.index_of(name).is_some() || self.key(name).is_some()
    }

    /// Those of the `known` rules that hold, joined by commas as in an address.
    pub(crate) fn rules(&self, known: &[&str]) -> String {
        let flags = known
            .iter()
            .copied()
            .filter(|rule| self.index_of(rule).is_some());
        self.key("rules")
            .unwrap_or_else(|| Vec::from_iter(flags).join(","))
    }

    fn index_of(&self, flag: &str) -> Option<usize> {
        (self.arguments.iter()).position(|argument| argument.strip_prefix("--") == Some(flag))
    }
}

pub(crate) fn several(count: usize) -> Refusal {
    Refusal::input(format!(
        "that holds {count} puzzles or answers; paste one at a time"
    ))
}

fn answer(keys: Value) -> Printed {
    let arguments = serde_json::from_value(keys["puzzle"].clone()).unwrap_or_default();
    Printed { arguments, keys }
}

/// A line such as `sixtyfour swap --start 'B.b'`. The command prints no argument with a space in it.
fn command_line(line: &str) -> Option<Printed> {
    let words = line
        .trim_start()
        .strip_prefix("sixtyfour ")?
        .split_whitespace();
    Some(Printed {
        arguments: words
            .map(|word| word.trim_matches(['\'', '"']).to_owned())
            .collect(),
        keys: Value::Null,
    })
}
