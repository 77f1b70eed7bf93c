//! The keywords of a call, as the text that their flags would take.

use std::collections::HashMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use puzzle_board::Size;
use puzzle_report::{Allowance, Refusal, conflicts, host, table};

/// The most that a search fills unless `memory` is given.
const MEGABYTES: usize = 2000;

/// The keywords that were given. One that is `None` or `False` is left out.
pub(crate) struct Options(pub(crate) HashMap<String, String>);

impl Options {
    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub(crate) fn text(&self, name: &str) -> Option<String> {
        self.0.get(name).cloned()
    }

    pub(crate) fn required(&self, name: &str) -> Result<&str, Refusal> {
        self.get(name).ok_or_else(|| missing(name))
    }

    pub(crate) fn parsed<T: FromStr<Err: Display>>(
        &self,
        name: &str,
    ) -> Result<Option<T>, Refusal> {
        let parsed = self.get(name).map(str::parse).transpose();
        parsed.map_err(|fault| Refusal::new(format_args!("{name}: {fault}")))
    }

    /// The size of the board. In a table, one with no squares is posed with some.
    pub(crate) fn board(&self) -> Result<Option<Size>, Refusal> {
        match self.get("board").and_then(table::with_some_squares) {
            Some(size) if self.has("in_table") => size.parse().map(Some).map_err(Refusal::new),
            _ => self.parsed("board"),
        }
    }

    pub(crate) fn number<T: FromStr + PartialOrd + Display>(
        &self,
        name: &str,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>, Refusal> {
        let read = |text: &str| {
            let number = text.parse().ok().filter(|number| range.contains(number));
            number.ok_or_else(|| {
                let (least, most, text) = (range.start(), range.end(), puzzle_text::quote(text));
                Refusal::new(format_args!(
                    "{name}: give a whole number from {least} to {most}, not {text}"
                ))
            })
        };
        self.get(name).map(read).transpose()
    }

    pub(crate) fn seed(&self) -> Result<u64, Refusal> {
        (self.number("seed", 0..=u64::MAX)?).ok_or_else(|| missing("seed"))
    }

    /// What a search may fill. Many may run at once, so the default is less than the command's.
    pub(crate) fn memory(&self) -> Result<Allowance, Refusal> {
        let asked = self.number("memory", 1..=1_000_000_000)?;
        Ok(match host::allowance(asked) {
            half if asked.is_none() && half.megabytes > MEGABYTES => Allowance::of(MEGABYTES),
            allowed => allowed,
        })
    }

    /// Refuses keywords that do not go together in `question`, which is a flag of `command`.
    pub(crate) fn check(&self, command: &str, question: &str) -> Result<(), Refusal> {
        let command = match command {
            "cover" if self.has("peace_only") => "place",
            _ => command,
        };
        let keyword = |flag: &str| flag.replace("--", "").replace('-', "_");
        let has = |flag: &str| match keyword(flag).as_str() {
            "all" => ["all", "gallery"].contains(&question),
            "method" => (self.get("method")).is_some_and(|it| !it.eq_ignore_ascii_case("exact")),
            name => name == question || self.has(name),
        };
        conflicts::check(command, has).map_err(|found| Refusal::new(keyword(&found.to_string())))
    }
}

pub(crate) fn missing(name: &str) -> Refusal {
    Refusal::new(format_args!("{name} is missing"))
}

/// The value among `choices` that `text` names, for the keyword `name`.
pub(crate) fn choose<T: Copy>(name: &str, text: &str, choices: &[(&str, T)]) -> Result<T, Refusal> {
    let is_named = |choice: &&(&str, T)| choice.0.eq_ignore_ascii_case(text.trim());
    let chosen = choices.iter().find(is_named).map(|choice| choice.1);
    chosen.ok_or_else(|| {
        let names = Vec::from_iter(choices.iter().map(|choice| choice.0)).join(", ");
        let text = puzzle_text::quote(text);
        Refusal::new(format_args!("{name}: {text} is none of {names}"))
    })
}
