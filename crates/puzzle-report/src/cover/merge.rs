//! `merge`: the counts of shards, added up.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{BufRead, Read};

use piece_cover::general::{Count, Tally};
use piece_cover::{MergeError, Shard};
use puzzle_diagram::Terminal;
use puzzle_text::MAX_BYTES;
use serde_json::{Deserializer, Value};

use super::record::{self, Unreadable};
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
}

/// The count of a whole puzzle, from its shards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Merged {
    arguments: Arguments,
    shards: usize,
    /// The sum.
    pub count: Count,
}

impl Shards {
    /// Adds each result in `text`, which is that of the file called `file`. They stand one after
    /// another, or in an array.
    pub fn read(&mut self, file: &str, mut text: impl BufRead) -> Result<(), Refusal> {
        let fault =
            |cause: &dyn Display| Refusal::new(format!("{file} {cause}; run that shard again"));
        let before = self.0.len();
        while self.0.len() <= Shard::LIMIT {
            let mut one = text.by_ref().take(MAX_BYTES as u64);
            let next = Deserializer::from_reader(&mut one).into_iter().next();
            let values = match next {
                Some(Ok(Value::Array(values))) => values,
                Some(Ok(value)) => vec![value],
                Some(Err(cause)) if cause.is_io() => {
                    return Err(Refusal::new(format_args!("{file}: {cause}")));
                }
                None if one.limit() > 0 && self.0.len() > before => return Ok(()),
                None if one.limit() > 0 => {
                    return Err(fault(&"is empty, so its shard is unfinished"));
                }
                _ => {
                    let form = "which is JSON of at most 1 MiB for each result";
                    return Err(fault(&format_args!("{}, {form}", Unreadable::Other)));
                }
            };
            for value in values {
                let record = record::read(&value).map_err(|cause| fault(&cause))?;
                let arguments = record.arguments;
                let (None, Some(tally)) = (record.optimum, record.tally) else {
                    return Err(Refusal::new(format_args!(
                        "{file} is the checkpoint of an optimum, which has no shards to merge; \
                         for its answer, add --checkpoint and the file to `{arguments}`"
                    )));
                };
                self.0.push(Named {
                    name: format!("{file} (shard {})", tally.shard),
                    arguments,
                    tally,
                });
            }
        }
        let most = grouped(Shard::LIMIT);
        Err(Refusal::new(format_args!(
            "there are more than {most} results; give each shard once"
        )))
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
                    let division = &named.tally.division;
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

    /// If the shards differ in their division alone, the commands that count the odd ones again in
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
        let mut uses = BTreeMap::new();
        for tally in self.tallies() {
            *uses.entry(&tally.division).or_insert(0) += 1;
        }
        let divisions = self.tallies().map(|tally| &tally.division);
        let kept = divisions.min_by_key(|division| Reverse(uses[division]))?;
        let odd: Vec<_> = (self.tallies().filter(|tally| tally.division != *kept)).collect();
        let command = |tally: &&Tally| {
            let command = arguments.clone().option("--shard", Some(tally.shard));
            let command = command.option("--division", Some(kept)).word("--json");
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
        Report::new(self.status(), command)
            .fields(record::count_of(command, &self.count))
            .text(format!("{shards} of `{command}`:"))
            .line(format!("{}.", words::solutions(&self.count)))
            .text(words::by_size(&self.count))
    }
}
