//! `merge`: the counts or the lists of shards, checked and added up.

mod entry;

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::BufRead;
use std::mem;

use piece_cover::{Count, Tally};
use piece_cover::{MergeError, Shard};
use puzzle_diagram::Terminal;

use self::entry::{Entry, Fault};
use super::closing::Closing;
use super::record::{self, Record, Unreadable};
use super::words;
use crate::arguments::Arguments;
use crate::refusal::Refusal;
use crate::report::{Render, Report, Status};
use crate::words::{counted, grouped};

/// The most shards that a message names.
const LISTED: usize = 20;

/// The stored results of shards, as they are gathered.
#[derive(Debug, Default)]
pub struct Shards(Vec<Named>);

/// A shard's result, and what messages call it.
#[derive(Debug)]
struct Named {
    name: String,
    arguments: Arguments,
    tally: Tally,
    is_json: bool,
}

/// The count of a whole puzzle, from its shards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Merged {
    arguments: Arguments,
    shards: usize,
    /// The sum. For lists, both of its figures are their boards.
    count: Count,
}

impl Named {
    fn count(file: &str, record: Record) -> Result<Self, Refusal> {
        let arguments = record.arguments;
        let (None, Some(tally)) = (record.optimum, record.tally) else {
            return Err(Refusal::new(format_args!(
                "{file} is the checkpoint of an optimum, which has no shards to merge; \
                 for its answer, add --checkpoint and the file to `{arguments}`"
            )));
        };
        Ok(Self {
            name: format!("{file} (shard {})", tally.shard),
            arguments,
            tally,
            is_json: true,
        })
    }

    /// A list in which so many `boards` came before its `closing`.
    fn list(file: &str, closing: Closing, is_json: bool, boards: u128) -> Result<Self, Refusal> {
        let name = format!("{file} (shard {})", closing.shard);
        let cause = match boards.cmp(&closing.boards) {
            Ordering::Less => "lines were lost; run it again",
            Ordering::Greater => "lines were added, or a list before it is cut short",
            Ordering::Equal => {
                return Ok(Self {
                    name,
                    tally: closing.tally(),
                    arguments: closing.arguments,
                    is_json,
                });
            }
        };
        let (found, listed) = (counted(boards, "board"), grouped(closing.boards));
        Err(Refusal::new(format_args!(
            "{name} holds {found}, but its closing record says {listed}: {cause}"
        )))
    }
}

impl Shards {
    /// Adds each result in `text`, which is that of the file called `file`. They stand one after
    /// another, or in an array. The boards of a list are counted as they pass, and not kept.
    pub fn read(&mut self, file: &str, mut text: impl BufRead) -> Result<(), Refusal> {
        let fault =
            |cause: &dyn Display| Refusal::new(format!("{file} {cause}; run that shard again"));
        let unclosed = |boards| {
            let boards = counted(boards, "board");
            fault(&format_args!(
                "is cut short, or was listed without --shard: no closing record follows {boards}"
            ))
        };
        let (before, mut boards, mut has_words) = (self.0.len(), 0, false);
        let mut next = || {
            entry::next(&mut text).map_err(|cause| match cause {
                Fault::Io(_) => Refusal::new(format_args!("{file} {cause}")),
                _ => fault(&cause),
            })
        };
        while let Some(entries) = next()? {
            for entry in entries {
                match entry {
                    Entry::Board => boards += 1,
                    Entry::Remark => has_words = true,
                    Entry::Record(_) if boards > 0 => return Err(unclosed(boards)),
                    Entry::Record(record) => self.0.push(Named::count(file, *record)?),
                    Entry::Closing(closing, is_json) => {
                        let boards = mem::take(&mut boards);
                        self.0.push(Named::list(file, closing, is_json, boards)?);
                    }
                }
            }
            if self.0.len() > Shard::LIMIT {
                let most = grouped(Shard::LIMIT);
                return Err(Refusal::new(format_args!(
                    "there are more than {most} results; give each shard once"
                )));
            }
        }
        match boards {
            1.. => Err(unclosed(boards)),
            _ if self.0.len() > before => Ok(()),
            _ if has_words => Err(fault(&Unreadable::Other)),
            _ => Err(fault(&"is empty, so its shard is unfinished")),
        }
    }

    /// Adds the counts up, if they are those of every shard of one run.
    pub fn merge(&self) -> Result<Merged, Refusal> {
        let tallies: Vec<_> = self.tallies().cloned().collect();
        let count = Tally::merge(&tallies).map_err(|fault| Refusal::new(self.explain(&fault)))?;
        Ok(Merged {
            arguments: self.0[0].arguments.clone(),
            shards: tallies.len(),
            count,
        })
    }

    fn tallies(&self) -> impl Iterator<Item = &Tally> {
        self.0.iter().map(|named| &named.tally)
    }

    /// The fault, with each shard called by its name.
    fn explain(&self, fault: &MergeError) -> String {
        let name = |at: &usize| &self.0[*at].name;
        match fault {
            MergeError::Foreign(at) => {
                let origin = |named: &Named| {
                    let (name, command) = (&named.name, &named.arguments);
                    let division = &named.tally.ledger.division;
                    format!("\n  {name}: `{command}`, divided as {division}")
                };
                let origins = origin(&self.0[*at]) + &origin(&self.0[0]);
                let mend = self.redivision().unwrap_or_default();
                format!(
                    "these shards are of different runs; give the shards of one:{origins}{mend}"
                )
            }
            MergeError::Unfinished(at) => format!("{} is unfinished; run it to its end", name(at)),
            MergeError::Damaged(at) => format!("{} is damaged; run it again", name(at)),
            MergeError::Repeated(first, again) => {
                let (first, again) = (name(first), name(again));
                format!("{first} is repeated in {again}; give each shard once")
            }
            MergeError::Missing(missing) => {
                let listed: Vec<_> = missing.iter().take(LISTED).map(Shard::to_string).collect();
                let more = if missing.len() > LISTED { ", …" } else { "" };
                let (count, listed) = (counted(missing.len(), "shard"), listed.join(", "));
                format!("{count} missing: {listed}{more}; give a result for every shard")
            }
            other => other.to_string(),
        }
    }

    /// If the shards differ in their division alone, the commands that do the odd ones again in
    /// the commonest division. Among equally common ones, that is the first given.
    fn redivision(&self) -> Option<String> {
        let Named {
            arguments, tally, ..
        } = self.0.first()?;
        let is_same_run =
            |other: &Tally| other.puzzle == tally.puzzle && other.shard.of() == tally.shard.of();
        if !self.tallies().all(is_same_run) {
            return None;
        }
        if arguments.has("--all") && arguments.has("--any") {
            let mend = "List every shard with one version of sixtyfour.";
            return Some(format!("\nOnly their divisions differ. {mend}"));
        }
        let mut uses = BTreeMap::new();
        for tally in self.tallies() {
            *uses.entry(&tally.ledger.division).or_insert(0) += 1;
        }
        let divisions = self.tallies().map(|tally| &tally.ledger.division);
        let kept = divisions.min_by_key(|division| Reverse(uses[division]))?;
        let odd = Vec::from_iter(
            self.0
                .iter()
                .filter(|named| named.tally.ledger.division != *kept),
        );
        let command = |odd: &&Named| {
            let command = arguments.clone().option("--shard", Some(odd.tally.shard));
            let command = command
                .option("--division", Some(kept))
                .flag("--json", odd.is_json);
            format!("\n  {command}")
        };
        let commands: String = odd.iter().take(LISTED).map(command).collect();
        let more = match odd.len().saturating_sub(LISTED) {
            0 => String::new(),
            more => format!("\n  and likewise for {} more", grouped(more)),
        };
        let odd = counted(odd.len(), "shard");
        Some(format!(
            "\nOnly their divisions differ. Replace {odd} with the output of:{commands}{more}"
        ))
    }
}

impl Render for Merged {
    fn status(&self) -> Status {
        Status::of_search(self.count != Count::default())
    }

    fn report(&self, _: Terminal) -> Report {
        let (shards, command) = (counted(self.shards, "shard"), &self.arguments);
        let report = Report::new(self.status(), command).text(format!("{shards} of `{command}`:"));
        if command.has("--all") {
            let (key, item) = match command.has("--distinct") {
                true => ("classes", "class"),
                false => ("solutions", "solution"),
            };
            let boards = &self.count.solutions;
            let line = format!(
                "The lists are complete, and hold {}.",
                counted(boards, item)
            );
            return report.count(key, boards).line(line);
        }
        (report.fields(record::count_of(command, &self.count)))
            .line(format!("{}.", words::solutions(&self.count)))
            .text(words::by_size(&self.count))
    }
}
