//! The examples in the README, the docs and `--help` do what they say.
//!
//! In a `console` block, each `$ ` line is run by `sh` and must print the lines under it, on standard
//! output or error. `...` stands for any text in a line and, alone, for any number of lines. The
//! commands of a page share one empty folder. A command that ends in `# slow` or `# interactive` is
//! not run, and one that ends in `# needs PROGRAM` only where that is installed, as `.ci/run` sees to.
//!
//! In `--help`, each indented line that begins with `sixtyfour` must end in an answer.
#![cfg(unix)]

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::links::pages;
use crate::program::{EXECUTABLE, Ran, sixtyfour};

/// Runs a line of shell, with both of its streams on standard output.
pub(crate) fn shell(folder: &Path, line: &str) -> Ran {
    let built = Path::new(EXECUTABLE).parent().unwrap().display();
    let line = line.replace("cargo run -p cli --", "sixtyfour");
    let output = Command::new("sh")
        .args(["-c", &format!("exec 2>&1; {line}")])
        .env("PATH", format!("{built}:{}", env::var("PATH").unwrap()))
        .env_remove("CLICOLOR_FORCE")
        .current_dir(folder)
        .stdin(Stdio::null())
        .output();
    Ran::new(&line, output.unwrap())
}

/// Whether an example is left out: it takes long, waits for a person or needs a missing program.
fn is_skipped(line: &str) -> bool {
    let is_missing = |(_, program): (_, &str)| {
        let asked = Command::new(program).arg("--version").output();
        !asked.is_ok_and(|answer| answer.status.success())
    };
    line.contains("# slow")
        || line.contains("# interactive")
        || line.split_once("# needs ").is_some_and(is_missing)
}

fn line_matches(pattern: &str, line: &str) -> bool {
    match pattern.split_once("...") {
        _ if pattern == line => true,
        None => false,
        Some((start, end)) => line.strip_prefix(start).is_some_and(|rest| {
            (0..=rest.len()).any(|at| rest.get(at..).is_some_and(|rest| line_matches(end, rest)))
        }),
    }
}

fn lines_match(patterns: &[&str], lines: &[&str]) -> bool {
    match (patterns, lines) {
        (["...", rest @ ..], _) => (0..=lines.len()).any(|at| lines_match(rest, &lines[at..])),
        ([pattern, patterns @ ..], [line, lines @ ..]) => {
            line_matches(pattern, line) && lines_match(patterns, lines)
        }
        _ => patterns.is_empty() && lines.is_empty(),
    }
}

/// The examples of a page that print something else, each with what it printed.
fn stale_examples(page: &Path) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let text = fs::read_to_string(page).unwrap().replace("\\\n", "");
    let blocks = text.split("```console").skip(1);
    let blocks = blocks.map(|block| block.split("\n```").next().unwrap());
    let mut stale = Vec::new();
    for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
        let lines: Vec<_> = example.trim_end().lines().map(str::trim_end).collect();
        if is_skipped(lines[0]) {
            continue;
        }
        let printed = shell(folder.path(), lines[0]).stdout;
        let found = printed.trim_end().lines().map(str::trim_end);
        // Whether this is said depends on the machine's speed.
        let found: Vec<_> = (found.filter(|l| !l.starts_with("This may take long"))).collect();
        if !lines_match(&lines[1..], &found) {
            stale.push(format!("{}:\n$ {}\n{printed}", page.display(), lines[0]));
        }
    }
    stale
}

#[test]
fn the_docs_show_what_is_printed() {
    let stale: Vec<_> = pages().flat_map(|page| stale_examples(&page)).collect();
    assert!(stale.is_empty(), "these print:\n\n{}", stale.join("\n"));
}

#[test]
fn every_help_has_examples_that_work() {
    let mut commands = vec![String::new()];
    while let Some(command) = commands.pop() {
        let help = sixtyfour(&format!("{command} --help")).exits(0).stdout;
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
        let listed = listed.take_while(|line| !line.is_empty());
        let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
        let names = names.filter(|name| !matches!(*name, "" | "help"));
        commands.extend(names.map(|name| format!("{command} {name}")));

        let folder = tempfile::tempdir().unwrap();
        let examples = help.lines().filter(|line| line.starts_with("  sixtyfour "));
        let examples: Vec<_> = examples.collect();
        assert!(!examples.is_empty(), "{command} --help has no example");
        for example in examples.into_iter().filter(|line| !is_skipped(line)) {
            let ran = shell(folder.path(), example);
            assert!(matches!(ran.code, Some(0 | 1)), "{ran:#?}");
        }
    }
}

#[test]
fn dots_stand_for_any_text() {
    assert!(lines_match(&["a...c", "...", "z"], &["abc", "x", "y", "z"]));
    assert!(!lines_match(&["a...c", "z"], &["abc", "y", "z"]));
    assert!(!lines_match(&["a...c"], &["abd"]));
}

#[test]
fn the_manual_and_the_completions_know_every_command() {
    let page = sixtyfour("man").exits(0).says("SIXTYFOUR COINS FLIP");
    assert!(page.says(r"\-\-checkpoint").stdout.is_ascii());
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = sixtyfour(&format!("completions {shell}")).exits(0);
        script.says("merge").says("opposite-bishops");
    }
}
