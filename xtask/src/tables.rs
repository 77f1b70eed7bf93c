//! `cargo xtask tables`: how far each published table reaches in a given time, for `docs/tables.md`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use piece_cover::Puzzle;

use crate::generated::{self, Section};
use crate::workspace;

const PUBLISHED: &str = include_str!("../../docs/data/tables.tsv");

const SECTION: Section = Section {
    page: "docs/tables.md",
    name: "published",
    command: "cargo xtask tables",
};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Only these, such as A287071; the other lines of the page stay [default: all]
    sequences: Vec<String>,
    /// The time that one term may take
    #[arg(long, default_value_t = 10.0)]
    seconds: f64,
    /// Cargo's profile for the program
    #[arg(long, default_value = "release", value_parser = ["release", "test"])]
    profile: String,
}

/// One line of the published tables.
struct Table {
    sequence: &'static str,
    question: &'static str,
    key: &'static str,
    /// The last n in the revision that was read, and its date.
    end: usize,
    revision: &'static str,
    first: usize,
    /// From `first` on. They may stop short of `end`.
    terms: Vec<&'static str>,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let rows = PUBLISHED.lines().filter(|row| !row.starts_with('#'));
    let tables = rows.skip(1).map(Table::read).collect::<Result<Vec<_>>>()?;
    for name in &options.sequences {
        let is_known = tables.iter().any(|table| table.sequence == name);
        ensure!(is_known, "{name} is not in docs/data/tables.tsv");
    }
    let (sixtyfour, page) = (
        workspace::build_sixtyfour(&options.profile)?,
        SECTION.read()?,
    );
    let line = |table: &Table| {
        let is_asked = |name: &String| name == table.sequence;
        let reach = match options.sequences.is_empty() || options.sequences.iter().any(is_asked) {
            true => table.compute(&sixtyfour, options.seconds)?,
            false => table.reach_on(&page).unwrap_or_default(),
        };
        Ok(table.line(reach))
    };
    let lines = tables.iter().map(line).collect::<Result<Vec<_>>>()?;
    let heading = [
        "OEIS",
        "Question",
        "Figure",
        "Published to",
        "Ours to",
        "Past that revision",
    ];
    SECTION.update(&generated::table(heading, lines), false)
}

impl Table {
    fn read(row: &'static str) -> Result<Self> {
        let [sequence, question, key, end, revision, first, terms] =
            Vec::from_iter(row.split('\t'))[..]
        else {
            bail!("this line of tables.tsv has not seven cells: {row}");
        };
        Ok(Self {
            sequence,
            question,
            key,
            end: end.parse()?,
            revision,
            first: first.parse()?,
            terms: terms.split(',').collect(),
        })
    }

    /// Its b-file, from the folder of the docs.
    fn b_file(&self) -> String {
        format!("data/tables/b{}.txt", &self.sequence[1..])
    }

    /// The terms of its b-file, which is kept only if it goes past the published ones.
    fn kept(&self) -> String {
        fs::read_to_string(workspace::root().join("docs").join(self.b_file())).unwrap_or_default()
    }

    /// The last n of a b-file's text.
    fn last(&self, b_file: &str) -> usize {
        (self.first + b_file.lines().count()).saturating_sub(1)
    }

    /// Computes the terms, checks them, keeps any that go further, and says how far they reach.
    fn compute(&self, sixtyfour: &Path, seconds: f64) -> Result<String> {
        let Self {
            sequence,
            question,
            key,
            first,
            ..
        } = self;
        let range = format!("{first}..{}", Puzzle::MOST_SQUARES.isqrt());
        let arguments = format!("table --bfile {key} {range} {question} --timeout {seconds}");
        let output = workspace::command(sixtyfour, &arguments).output()?;
        let errors = String::from_utf8_lossy(&output.stderr);
        ensure!(
            matches!(output.status.code(), Some(0 | 3)),
            "{sequence}: {errors}"
        );
        let (ours, kept) = (String::from_utf8(output.stdout)?, self.kept());
        self.check(&ours, &kept)?;
        let last = self.last(&ours);
        if last > self.end.max(self.last(&kept)) {
            let file = workspace::root().join("docs").join(self.b_file());
            fs::create_dir_all(file.parent().context("a b-file has a folder")?)?;
            fs::write(file, ours)?;
        }
        println!("{sequence}: published to {}, ours to {last}", self.end);
        Ok(format!("{last} ({seconds} s)"))
    }

    /// Fails if `ours` differs from the published terms, or from the b-file that was `kept`.
    fn check(&self, ours: &str, kept: &str) -> Result<()> {
        let published = (self.first..)
            .zip(&self.terms)
            .map(|(n, term)| format!("{n} {term}"));
        let known =
            (ours.lines().zip(published)).chain(ours.lines().zip(kept.lines().map(String::from)));
        for (ours, known) in known {
            ensure!(
                ours == known,
                "{}: `{ours}` differs from `{known}`",
                self.sequence
            );
        }
        Ok(())
    }

    /// What `page` says of how far ours reach.
    fn reach_on(&self, page: &str) -> Option<String> {
        let start = format!("| [{}]", self.sequence);
        let line = page.lines().find(|line| line.starts_with(&start))?;
        Some(line.split('|').nth(5)?.trim().to_owned())
    }

    fn line(&self, reach: String) -> [String; 6] {
        let past = match self.last(&self.kept()) {
            last if last > self.end => format!("[to {last}]({})", self.b_file()),
            _ => String::new(),
        };
        [
            format!("[{0}](https://oeis.org/{0})", self.sequence),
            format!("`{}`", self.question),
            self.key.into(),
            format!("{} ({})", self.end, self.revision),
            reach,
            past,
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROW: &str = "A000170\tplace --queens {n} --count\tsolutions\t27\t2025-08\t3\t0,2";

    #[test]
    fn a_term_that_differs_is_an_error() {
        let table = Table::read(ROW).unwrap();
        assert!(table.check("3 0\n4 2\n5 10\n", "").is_ok());
        assert!(table.check("3 0\n4 3\n", "").is_err());
        assert!(table.check("3 0\n4 2\n5 10\n", "3 0\n4 2\n5 11\n").is_err());
    }

    #[test]
    fn a_reach_is_read_back_from_the_page() {
        let table = Table::read(ROW).unwrap();
        let page = generated::table([""; 6], [table.line("17 (10 s)".into())]);
        assert_eq!(table.reach_on(&page).as_deref(), Some("17 (10 s)"));
    }
}
