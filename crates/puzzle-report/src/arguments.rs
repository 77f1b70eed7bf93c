//! The command that poses a puzzle again.

use std::fmt::{self, Display};

use crate::conflicts::{self, Conflict};

/// The arguments that pose a puzzle again. They are displayed as a command, quoted for the shell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Arguments(Vec<String>);

impl Arguments {
    /// The name of a command, such as `cover` or `coins flip`.
    pub fn new(command: &str) -> Self {
        Self(command.split(' ').map(String::from).collect())
    }

    /// Adds one argument.
    pub fn word(mut self, word: impl Display) -> Self {
        self.0.push(word.to_string());
        self
    }

    /// Adds a flag if it is set.
    pub fn flag(self, name: &str, is_set: bool) -> Self {
        if is_set { self.word(name) } else { self }
    }

    /// Adds a flag and its value, if it has one.
    pub fn option(self, name: &str, value: Option<impl Display>) -> Self {
        match value {
            Some(value) => self.word(name).word(value),
            None => self,
        }
    }

    /// Adds the flag of each rule that is named.
    pub(crate) fn rules(self, names: &[&str]) -> Self {
        flags(names).into_iter().fold(self, Self::word)
    }

    /// Refuses flags that do not go together.
    pub(crate) fn check(&self) -> Result<(), Conflict> {
        conflicts::check(&self.0[0], |flag| self.has(flag))
    }

    /// Whether `flag` is among them.
    pub(crate) fn has(&self, flag: &str) -> bool {
        self.0.iter().any(|word| word == flag)
    }

    /// The arguments, unquoted.
    pub fn words(&self) -> &[String] {
        &self.0
    }
}

/// The flags that have these names.
pub(crate) fn flags(names: &[&str]) -> Vec<String> {
    names.iter().map(|name| format!("--{name}")).collect()
}

impl Display for Arguments {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = shlex::try_join(self.0.iter().map(String::as_str)).map_err(|_| fmt::Error)?;
        write!(f, "sixtyfour {words}")
    }
}
