//! The examples at the end of each command's help. A test runs them all.

use std::cmp::Reverse;

use clap::Command;

/// The examples of one command, in order.
pub(super) fn of(command: &Command) -> Vec<String> {
    let help = command.get_after_help().map(ToString::to_string);
    let lines = help.iter().flat_map(|help| help.lines());
    let examples = lines.filter(|line| line.starts_with("  sixtyfour "));
    examples.map(|line| line.trim().to_owned()).collect()
}

/// `command` and every command within it, but for `help`.
pub(super) fn commands(command: &Command) -> Vec<&Command> {
    let inner = (command.get_subcommands()).filter(|inner| inner.get_name() != "help");
    [command]
        .into_iter()
        .chain(inner.flat_map(commands))
        .collect()
}

/// The examples that hold some of `keywords`, those with the most first. An example from outside
/// `command` counts only for the keywords that are flags.
pub(super) fn holding(keywords: &[String], command: &Command, program: &Command) -> Vec<String> {
    let stem = |word: &str| word.trim_matches('-').trim_end_matches('s').to_lowercase();
    let mut found = Vec::new();
    for (source, start) in [(command, ""), (program, "--")] {
        let keywords = keywords.iter().filter(|word| word.starts_with(start));
        let keywords = Vec::from_iter(
            keywords
                .map(|word| stem(word))
                .filter(|word| word.len() > 2),
        );
        for example in commands(source).into_iter().flat_map(of) {
            let words = example.split(' ').filter(|word| word.starts_with(start));
            let held = words.filter(|word| keywords.contains(&stem(word))).count();
            if held > 0 && found.iter().all(|(_, known)| *known != example) {
                found.push((held, example));
            }
        }
    }
    found.sort_by_key(|(held, _)| Reverse(*held));
    found.into_iter().map(|(_, example)| example).collect()
}
