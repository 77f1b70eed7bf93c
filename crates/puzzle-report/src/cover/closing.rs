//! The record that ends the list of a shard, and without which that list is not complete.

use piece_cover::Shard;
use piece_cover::{Count, Tally};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::record::{self, FORMAT, Unreadable};
use crate::arguments::Arguments;
use crate::report::{Json, Report, Status};
use crate::words::counted;

/// The last line of a shard's list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Closing {
    /// The command, without its `--shard` and `--division`.
    pub(super) arguments: Arguments,
    pub(super) shard: Shard,
    pub(super) fingerprint: String,
    pub(super) division: String,
    pub(super) boards: u128,
}

/// The value of `list`.
#[derive(Serialize, Deserialize)]
struct StoredList {
    format: u64,
    shard: String,
    fingerprint: String,
    division: String,
    boards: String,
}

impl Closing {
    /// How its line of text begins.
    pub const START: &str = "End of shard ";

    /// The record as one line of text. Lists are stored, so later versions must still read this.
    pub fn line(&self) -> String {
        format!(
            "{}{}: {} of `{}`, divided as '{}', fingerprint '{}'.",
            Self::START,
            self.shard,
            counted(self.boards, "board"),
            self.arguments,
            self.division,
            self.fingerprint
        )
    }

    pub(super) fn from_line(line: &str) -> Option<Self> {
        let (shard, rest) = line.strip_prefix(Self::START)?.split_once(": ")?;
        let (boards, rest) = rest.split_once(" of `sixtyfour ")?;
        let (rest, fingerprint) = rest.strip_suffix("'.")?.rsplit_once("', fingerprint '")?;
        let (command, division) = rest.rsplit_once("`, divided as '")?;
        let closing = Self {
            arguments: record::unshared(&shlex::split(command)?)?,
            shard: shard.parse().ok()?,
            fingerprint: fingerprint.into(),
            division: division.into(),
            boards: boards.split_once(' ')?.0.replace(',', "").parse().ok()?,
        };
        // Messages repeat the command and the division.
        (!line.contains(char::is_control)).then_some(closing)
    }

    /// The record as JSON.
    pub fn json(&self) -> Json {
        let list = serde_json::json!(StoredList {
            format: FORMAT,
            shard: self.shard.to_string(),
            fingerprint: self.fingerprint.clone(),
            division: self.division.clone(),
            boards: self.boards.to_string(),
        });
        let arguments = self.arguments.clone().option("--shard", Some(self.shard));
        let report = Report::new(Status::Solved, &arguments);
        record::sealed(report.field("list", list).into_json())
    }

    pub(super) fn from_json(value: &Value) -> Result<Self, Unreadable> {
        let intact = || {
            let stored = StoredList::deserialize(&value["list"]).ok()?;
            Some(Self {
                arguments: record::unsealed(value)?,
                shard: stored.shard.parse().ok()?,
                fingerprint: stored.fingerprint,
                division: stored.division,
                boards: stored.boards.parse().ok()?,
            })
        };
        record::check_format(value, &["list"])?;
        intact().ok_or(Unreadable::Damaged)
    }

    /// A finished tally of the boards. It merges only with those of lists that are as `--distinct`.
    pub(super) fn tally(&self) -> Tally {
        let mut tally = Tally::divided(self.shard, &self.division);
        let is_distinct = self.arguments.has("--distinct");
        let items = if is_distinct { "classes" } else { "solutions" };
        tally.puzzle = format!("{items} of {}", self.fingerprint);
        tally.count = Count::new(self.boards, self.boards);
        tally
    }
}
