//! What version 0.1.0 printed and stored stays valid.
//!
//! The files in `data/released` were written by a build of commit 4f6d942, and are never edited.
//! A line of `counts.jsonl` is one puzzle: its `solutions` and `classes`, the result of its `shard`
//! 1/2, and a `checkpoint` that `--timeout` stopped part way, or null where the count is too quick.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::program::{sixtyfour, sixtyfour_fed, sixtyfour_in};

fn counts() -> impl Iterator<Item = Value> {
    let lines = include_str!("../data/released/counts.jsonl").lines();
    lines.map(|line| line.parse().unwrap())
}

/// The command that wrote a stored result, without its `--shard`.
fn command_of(stored: &Value) -> String {
    let words = stored["puzzle"].as_array().unwrap().iter();
    let words = words.map(|word| word.as_str().unwrap());
    shlex::try_join(words.take_while(|word| *word != "--shard")).unwrap()
}

fn division_of(stored: &Value) -> &str {
    stored["tally"]["division"].as_str().unwrap()
}

#[track_caller]
fn assert_counts(found: &Value, released: &Value) {
    for key in ["solutions", "classes"] {
        assert_eq!(found[key], released[key], "{key} of {}", found["puzzle"]);
    }
}

/// Counts a shard of a stored result's puzzle, divided as that result is.
fn shard_like(stored: &Value, shard: &str) -> Value {
    let command = format!("{} --shard {shard} --json", command_of(stored));
    let result = sixtyfour(&command).exits(0).json();
    let division = division_of(stored);
    if division_of(&result) == division {
        return result;
    }
    let named = sixtyfour(&format!("{command} --division '{division}'"));
    named.exits(0).json()
}

#[test]
fn released_shards_are_divided_alike_and_merge_with_new_ones() {
    for released in counts() {
        let first = &released["shard"];
        let again = shard_like(first, "1/2");
        assert_holds(&again["tally"], &first["tally"], &command_of(first));

        let both = format!("{first}\n{}", shard_like(first, "2/2"));
        let merged = sixtyfour_fed("merge - --json", both);
        let code = i32::from(released["solutions"] == "0");
        assert_counts(&merged.exits(code).json(), &released);
    }
}

#[test]
fn released_checkpoints_of_every_engine_resume_to_the_exact_count() {
    let folder = tempfile::tempdir().unwrap();
    let mut engines = BTreeSet::new();
    for released in counts().filter(|released| !released["checkpoint"].is_null()) {
        let saved = &released["checkpoint"];
        assert_eq!(saved["status"], "stopped");
        assert_ne!(saved["lower_bound"], "0");
        fs::write(folder.path().join("c"), saved.to_string()).unwrap();
        let command = format!("{} --checkpoint c --json", command_of(saved));
        let resumed = sixtyfour_in(folder.path(), &command);
        assert_counts(&resumed.exits(0).json(), &released);
        engines.insert(division_of(saved).split('/').next().unwrap().to_owned());
    }
    let all = ["covering", "n-queens", "packing", "queens", "weighted"];
    assert_eq!(Vec::from_iter(engines), all);
}

/// Asserts that `found` is `released`, but for keys that have been added to its objects.
#[track_caller]
fn assert_holds(found: &Value, released: &Value, place: &str) {
    match (found, released) {
        (Value::Object(found), Value::Object(released)) => {
            for (key, released) in released {
                let place = format!("{place}: {key}");
                let found = found.get(key).unwrap_or_else(|| panic!("{place} is gone"));
                assert_holds(found, released, &place);
            }
        }
        (Value::Array(found), Value::Array(released)) if found.len() == released.len() => {
            for (nth, (found, released)) in found.iter().zip(released).enumerate() {
                assert_holds(found, released, &format!("{place}[{nth}]"));
            }
        }
        _ => assert_eq!(found, released, "{place}"),
    }
}

#[test]
fn released_commands_keep_their_exit_codes_and_json() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data");
    let rows = include_str!("../data/released/commands.tsv").lines();
    for row in rows.filter(|row| !row.starts_with('#')) {
        let cells: Vec<_> = row.split('\t').collect();
        let ran = sixtyfour_in(&data, &format!("{} --json", cells[0]));
        let mut printed = ran.exits(cells[1].parse().unwrap()).items();
        // The list of a shard has gained a closing record.
        printed.retain(|item| item.get("list").is_none());
        assert_holds(&printed.into(), &cells[2].parse().unwrap(), cells[0]);
    }
}
