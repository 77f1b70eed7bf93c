//! The files in `docs/data/queens`, and the tables of those that go past the published terms.

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Error, Result, bail, ensure};
use clap::ValueEnum;
use piece_cover::{Position, Rules};

use super::{TOO_MANY_CLASSES, squares};
use crate::generated::{self, Section};
use crate::workspace;

const PUBLISHED: &str = include_str!("../../../crates/piece-cover/tests/data/queens.tsv");
const HEADING: &str = "rule\tn\tqueens\tsolutions\tclasses\tseconds_to_confirm";
const UNCONFIRMED: &str = "-";

/// How the queens must stand to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub(super) enum Rule {
    Plain,
    Guarded,
}

impl Rule {
    pub(super) fn rules(self) -> Rules {
        Rules::default().guarded(self == Self::Guarded)
    }

    /// The published queens, solutions and classes.
    fn published(self, side: usize) -> [Option<usize>; 3] {
        let sequences = match self {
            Self::Plain => [Some("A075458"), Some("A002564"), Some("A002563")],
            Self::Guarded => [None, Some("A002566"), Some("A002565")],
        };
        sequences.map(|sequence| {
            let row = PUBLISHED
                .lines()
                .find(|row| row.split('\t').next() == sequence)?;
            row.rsplit('\t')
                .next()?
                .split(',')
                .nth(side - 1)?
                .parse()
                .ok()
        })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// The fewest queens on one board, and their count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Term {
    pub(super) queens: usize,
    pub(super) solutions: usize,
    pub(super) classes: usize,
}

/// The terms computed so far, by rule and side. Each agrees with what is published.
#[derive(Default)]
pub(super) struct Records {
    terms: BTreeMap<(Rule, usize), Term>,
    /// The processor seconds in which the second counter found the same term.
    confirmed: BTreeMap<(Rule, usize), f64>,
}

impl Records {
    pub(super) fn read() -> Result<Self> {
        let mut records = Self::default();
        for row in read("counts.tsv")?.lines().skip(1) {
            let [rule, side, queens, solutions, classes, confirmed] =
                row.split('\t').collect::<Vec<_>>()[..]
            else {
                bail!("a row of counts.tsv needs six cells: {row}");
            };
            let (rule, side) = (
                Rule::from_str(rule, false).map_err(Error::msg)?,
                side.parse()?,
            );
            let term = Term {
                queens: queens.parse()?,
                solutions: solutions.parse()?,
                classes: classes.parse()?,
            };
            match confirmed {
                UNCONFIRMED => records.add(rule, side, term)?,
                seconds => records.confirm(rule, side, term, seconds.parse()?)?,
            }
        }
        Ok(records)
    }

    pub(super) fn write(&self) -> Result<()> {
        let mut text = format!("{HEADING}\n");
        for (rule, side, term) in self.terms() {
            let Term {
                queens,
                solutions,
                classes,
            } = term;
            write!(text, "{rule}\t{side}\t{queens}\t{solutions}\t{classes}\t")?;
            match self.confirmed.get(&(rule, side)) {
                Some(seconds) => writeln!(text, "{seconds:.1}")?,
                None => writeln!(text, "{UNCONFIRMED}")?,
            }
        }
        write("counts.tsv", &text)
    }

    /// Takes the second counter's term, which must be the recorded one.
    pub(super) fn confirm(
        &mut self,
        rule: Rule,
        side: usize,
        term: Term,
        seconds: f64,
    ) -> Result<()> {
        self.add(rule, side, term)?;
        self.confirmed.insert((rule, side), seconds);
        Ok(())
    }

    /// Refuses a term that differs from the published or the recorded one.
    pub(super) fn add(&mut self, rule: Rule, side: usize, term: Term) -> Result<()> {
        let ours = [term.queens, term.solutions, term.classes];
        for (ours, theirs) in ours.into_iter().zip(rule.published(side)) {
            let theirs = theirs.unwrap_or(ours);
            ensure!(
                ours == theirs,
                "{rule} {side}: found {ours}, but {theirs} is published"
            );
        }
        let recorded = *self.terms.entry((rule, side)).or_insert(term);
        ensure!(
            recorded == term,
            "{rule} {side}: found {term:?}, but {recorded:?} is recorded"
        );
        Ok(())
    }

    pub(super) fn term(&self, rule: Rule, side: usize) -> Option<Term> {
        self.terms.get(&(rule, side)).copied()
    }

    pub(super) fn terms(&self) -> impl Iterator<Item = (Rule, usize, Term)> {
        self.terms
            .iter()
            .map(|(&(rule, side), &term)| (rule, side, term))
    }

    /// Whether a recorded board has a file of its classes: their number is new, and not too large.
    pub(super) fn keeps_classes(&self, rule: Rule, side: usize) -> bool {
        let [.., classes] = rule.published(side);
        classes.is_none() && self.terms[&(rule, side)].classes < TOO_MANY_CLASSES
    }

    /// Writes a table for each rule. With `check` it changes nothing, and fails if it would.
    pub(super) fn update_tables(&self, check: bool) -> Result<()> {
        for &rule in Rule::value_variants() {
            let is_new = |side| rule.published(side)[2].is_none();
            let terms = (self.terms()).filter(|&(other, side, _)| other == rule && is_new(side));
            let rows = terms.map(|(_, side, term)| self.row(rule, side, term));
            let table = generated::table(
                ["n", "Queens", "Solutions", "Classes", "Term", "Confirmed"],
                rows,
            );
            let name = &rule.to_string();
            Section {
                page: "docs/queens.md",
                name,
                command: "cargo xtask queens",
            }
            .update(&table, check)?;
        }
        Ok(())
    }

    fn row(&self, rule: Rule, side: usize, term: Term) -> [String; 6] {
        let queens = if term.solutions == 0 {
            "none".into()
        } else {
            term.queens.to_string()
        };
        let classes = if self.keeps_classes(rule, side) {
            format!(
                "[{}](data/queens/{})",
                term.classes,
                classes_file(rule, side)
            )
        } else {
            term.classes.to_string()
        };
        let standing = match rule.published(side) {
            [_, Some(_), _] => "classes new",
            [_, None, _] => "**new**",
        };
        let confirmed = match self.confirmed.get(&(rule, side)) {
            Some(seconds) => format!("yes, in {} s", seconds.ceil()),
            None => "**no**".into(),
        };
        [
            side.to_string(),
            queens,
            term.solutions.to_string(),
            classes,
            standing.into(),
            confirmed,
        ]
    }
}

/// Writes one piece list a line, in order, so that the file does not depend on the search's.
pub(super) fn write_classes(rule: Rule, side: usize, classes: &[Position]) -> Result<()> {
    let mut classes: Vec<_> = classes.iter().collect();
    classes.sort_by_cached_key(|position| squares(position));
    let lines = classes
        .iter()
        .map(|position| position.piece_list().join(" ") + "\n");
    write(&classes_file(rule, side), &lines.collect::<String>())
}

#[cfg(test)]
pub(super) fn read_classes(rule: Rule, side: usize) -> Result<Vec<Position>> {
    let notation = puzzle_board::Notation::new().size(piece_cover::Size::new(side, side)?);
    read(&classes_file(rule, side))?
        .lines()
        .map(|line| Ok(notation.position(line)?))
        .collect()
}

fn classes_file(rule: Rule, side: usize) -> String {
    format!("{rule}-{side}.txt")
}

fn path(file: &str) -> PathBuf {
    workspace::root().join("docs/data/queens").join(file)
}

fn read(file: &str) -> Result<String> {
    fs::read_to_string(path(file)).with_context(|| format!("cannot read docs/data/queens/{file}"))
}

fn write(file: &str, text: &str) -> Result<()> {
    fs::write(path(file), text).with_context(|| format!("cannot write docs/data/queens/{file}"))
}
