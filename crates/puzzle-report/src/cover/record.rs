//! The JSON of work in progress or done: a checkpoint holds one, and a shard prints one.
//!
//! It is an ordinary answer with `optimum`, `tally` or both, and a `checksum`.

use std::collections::BTreeMap;

use piece_cover::{BigUint, Ledger};
use piece_cover::{Count, OptimumProgress, Tally};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::json;
use super::request::Request;
use crate::arguments::Arguments;
use crate::report::{Json, Report, Status};

/// Raised whenever the meaning of a key changes. How the work is cut is named by `division`.
pub(super) const FORMAT: u64 = 1;

/// The value of `optimum`.
#[derive(Serialize, Deserialize)]
struct StoredOptimum {
    format: u64,
    #[serde(flatten)]
    progress: OptimumProgress,
}

/// The value of `tally`.
#[derive(Serialize, Deserialize)]
struct StoredTally {
    format: u64,
    shard: String,
    fingerprint: String,
    #[serde(flatten)]
    ledger: Ledger,
    solutions: String,
    classes: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    by_size: BTreeMap<usize, String>,
}

/// Why a JSON value is no record. It is displayed as the end of a sentence about a file.
#[derive(Debug, thiserror::Error)]
pub(super) enum Unreadable {
    #[error("is not what --checkpoint, --count --shard --json or --all --shard wrote")]
    Other,
    #[error("has format {0}, and this version of sixtyfour reads format {FORMAT}")]
    Format(u64),
    #[error("is damaged: it has changed since it was written")]
    Damaged,
}

/// It has an optimum, a tally or both.
#[derive(Debug)]
pub(super) struct Record {
    /// The command that was at work, without its `--shard` and `--division`.
    pub(super) arguments: Arguments,
    pub(super) optimum: Option<OptimumProgress>,
    pub(super) tally: Option<Tally>,
}

/// The keys of `count`, as the command with these arguments prints them.
pub(super) fn count_of(arguments: &Arguments, count: &Count) -> Json {
    json::count(count, arguments.has("--by-size"))
}

/// The record of a count.
pub(super) fn write(arguments: &Arguments, tally: &Tally) -> Json {
    let report = match tally.finished() {
        Some(count) => Report::new(Status::Solved, arguments)
            .fields(count_of(arguments, &count))
            .field("method", tally.ledger.division.split('/').next()),
        None => {
            Report::new(Status::Stopped, arguments).count("lower_bound", &tally.count.solutions)
        }
    };
    sealed(report.field("tally", write_tally(tally)).into_json())
}

/// The record of an optimum, with the `tally` of its solutions if they are counted.
pub(super) fn write_optimum(
    request: &Request,
    status: Status,
    progress: &OptimumProgress,
    tally: Option<&Tally>,
) -> Json {
    let mut json = Report::new(status, &request.arguments).into_json();
    let bounds = [
        ("lower_bound", progress.lower_bound()),
        ("upper_bound", progress.upper_bound()),
    ];
    let bounds = bounds.into_iter().filter(|_| status == Status::Stopped);
    json.extend(bounds.filter_map(|(key, bound)| Some((key.into(), bound?.into()))));
    json.extend((progress.best().into_iter()).flat_map(|best| json::sought(request, best)));
    let count = tally.and_then(Tally::finished);
    json.extend(count.iter().flat_map(|count| json::count(count, false)));
    let (format, progress) = (FORMAT, progress.clone());
    let stored = StoredOptimum { format, progress };
    json.insert("optimum".into(), serde_json::json!(stored));
    json.extend(tally.map(|tally| ("tally".into(), write_tally(tally))));
    sealed(json)
}

fn write_tally(tally: &Tally) -> Value {
    let by_size = tally.count.by_size.iter();
    serde_json::json!(StoredTally {
        format: FORMAT,
        shard: tally.shard.to_string(),
        fingerprint: tally.puzzle.clone(),
        ledger: tally.ledger.clone(),
        solutions: tally.count.solutions.to_string(),
        classes: tally.count.classes.to_string(),
        by_size: (by_size.map(|(&size, count)| (size, count.to_string()))).collect(),
    })
}

pub(super) fn sealed(mut json: Json) -> Json {
    json.insert("checksum".into(), checksum(json.clone()).into());
    json
}

pub(super) fn read(value: &Value) -> Result<Record, Unreadable> {
    check_format(value, &["optimum", "tally"])?;
    intact(value).ok_or(Unreadable::Damaged)
}

/// Refuses a value unless it has one of these keys, and each that it has is of our format.
pub(super) fn check_format(value: &Value, keys: &[&str]) -> Result<(), Unreadable> {
    let formats = Vec::from_iter(keys.iter().filter_map(|key| value[key]["format"].as_u64()));
    match formats.iter().find(|&&format| format != FORMAT) {
        Some(&format) => Err(Unreadable::Format(format)),
        None if formats.is_empty() => Err(Unreadable::Other),
        None => Ok(()),
    }
}

/// The [`unshared`] command of a value that is as it was [`sealed`].
pub(super) fn unsealed(value: &Value) -> Option<Arguments> {
    let mut json = value.as_object()?.clone();
    // Messages repeat the command and the divisions.
    if json.remove("checksum")? != checksum(json) || has_control(value) {
        return None;
    }
    unshared(&Vec::<String>::deserialize(&value["puzzle"]).ok()?)
}

/// The command that has these words, without its `--shard` and `--division`.
pub(super) fn unshared(words: &[String]) -> Option<Arguments> {
    let is_shared = |word: &&String| matches!(word.as_str(), "--shard" | "--division");
    let mut words = words.iter().take_while(|word| !is_shared(word));
    let command = Arguments::new(words.next()?);
    Some(words.fold(command, Arguments::word))
}

fn intact(value: &Value) -> Option<Record> {
    let arguments = unsealed(value)?;
    let optimum = Option::<StoredOptimum>::deserialize(&value["optimum"]).ok()?;
    let tally = match Option::deserialize(&value["tally"]).ok()? {
        Some(stored) => Some(read_tally(stored)?),
        None => None,
    };
    Some(Record {
        arguments,
        optimum: optimum.map(|stored| stored.progress),
        tally,
    })
}

fn read_tally(stored: StoredTally) -> Option<Tally> {
    let mut tally = Tally::new(stored.shard.parse().ok()?);
    tally.puzzle = stored.fingerprint;
    tally.ledger = stored.ledger;
    let [solutions, classes] = [stored.solutions, stored.classes].map(|n| n.parse::<BigUint>());
    tally.count = Count::new(solutions.ok()?, classes.ok()?);
    for (size, count) in stored.by_size {
        tally.count.by_size.insert(size, count.parse().ok()?);
    }
    Some(tally)
}

/// Whether any string in `value` holds a control character.
fn has_control(value: &Value) -> bool {
    match value {
        Value::String(text) => text.contains(char::is_control),
        Value::Array(items) => items.iter().any(has_control),
        Value::Object(json) => json.values().any(has_control),
        _ => false,
    }
}

/// CRC-32 of the compact JSON with its keys sorted, so that a tool may lay it out afresh.
fn checksum(json: Json) -> String {
    let mut value = Value::Object(json);
    value.sort_all_objects();
    format!("{:08x}", crc32fast::hash(value.to_string().as_bytes()))
}
