//! The keys that several answers share.

use std::collections::BTreeMap;
use std::fmt::Display;

use piece_cover::{Count, Position};
use piece_cover::{Square, Verdict};
use puzzle_board::Setup;
use serde_json::Value;

use super::request::Request;
use crate::report::Json;

/// A count, with its solutions `by_size` if that was asked for.
pub(super) fn count(count: &Count, by_size: bool) -> Json {
    let mut json = Json::from_iter([
        ("solutions".into(), count.solutions.to_string().into()),
        ("classes".into(), count.classes.to_string().into()),
    ]);
    json.extend(by_size.then(|| ("by_size".into(), counts(&count.by_size))));
    json
}

/// An object of counts, each as a decimal string.
pub(super) fn counts(counts: &BTreeMap<impl Display, impl Display>) -> Value {
    let entry = |(key, count): (_, _)| (format!("{key}"), format!("{count}"));
    counts.iter().map(entry).collect()
}

pub(super) fn position(setup: &Setup) -> Json {
    let mut json = Json::from_iter([
        ("pieces".into(), setup.position.piece_list().into()),
        ("grid".into(), setup.position.grid().into()),
        ("fen".into(), setup.position.fen().into()),
    ]);
    json.extend(setup.legend().map(|all| ("legend".into(), all.into())));
    json
}

pub(super) fn coverage(verdict: &Verdict) -> Json {
    let uncovered = verdict.uncovered.iter().map(Square::to_string);
    Json::from_iter([
        ("covered".into(), verdict.covered.into()),
        ("uncovered".into(), uncovered.collect()),
    ])
}

/// A position that was found for `request`, with what it achieves.
pub(super) fn sought(request: &Request, found: &Position) -> Json {
    let posed = &request.posed;
    let mut json = position(&posed.setup(found));
    if posed.aim.piece().is_some() {
        json.insert("size".into(), posed.added(found).into());
    } else if posed.aim.counts_squares() {
        json.extend(coverage(&request.puzzle.check(found)));
    }
    json
}
