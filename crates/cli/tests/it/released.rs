//! What the releases printed and stored stays valid. The files in `data/released` are never edited.
//!
//! A build of commit 339809d wrote `checkpoints.jsonl`. Each line has a `checkpoint` of a count or an
//! optimum that was stopped part way, and the `answer` of a run that was not.
//!
//! The other files were written by a build of commit 4f6d942.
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

/// The division of the work that a checkpoint has in hand, which is begun and not finished.
fn work_in_hand(saved: &Value) -> String {
    let optimum = &saved["optimum"];
    let regions = optimum["regions"].as_array().into_iter().flatten();
    let places = [
        ("count", &saved["tally"]),
        ("optimum", &optimum["refutation"]["searched"]),
    ];
    let (place, parts) = (places.into_iter())
        .chain(regions.map(|region| ("region", &region["refutation"]["searched"])))
        .find(|(_, parts)| parts.is_object())
        .unwrap();
    assert!(saved["status"] == "stopped" && parts["begun"] != 0);
    let division = parts["division"].as_str().unwrap();
    format!("{place} {}", division.split(' ').next().unwrap())
}

#[test]
fn released_checkpoints_of_every_division_resume_to_their_answers() {
    let folder = tempfile::tempdir().unwrap();
    let mut divisions = BTreeSet::new();
    for line in include_str!("../data/released/checkpoints.jsonl").lines() {
        let released: Value = line.parse().unwrap();
        let saved = &released["checkpoint"];
        divisions.insert(work_in_hand(saved));
        fs::write(folder.path().join("c"), saved.to_string()).unwrap();
        let command = format!("{} --checkpoint c --json", command_of(saved));
        let code = i32::from(released["answer"]["status"] == "impossible");
        let resumed = sixtyfour_in(folder.path(), &command).exits(code);
        assert_holds(&resumed.json(), &released["answer"], &command);
    }
    // `settled/1` is finished as soon as it is begun, and no optimum uses the divisions of counts.
    let all = "count covering/1, count line-split/1, count n-queens/1, count packing/1, \
        count queens/1, count queens/2, count sizes/1, count weighted/2, count weighted/3, \
        count whole/1, optimum covering/1, optimum line-split/1, optimum packing/1, \
        optimum queens/1, optimum weighted/2, optimum weighted/3, region weighted/2";
    assert_eq!(Vec::from_iter(divisions).join(", "), all);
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

/// A seed repeats only within a release. The puzzle that it gave keeps its solution, and is graded afresh.
fn assert_loads(stored: &Value) {
    let rules = stored["rules"].as_array().unwrap().iter();
    let rules = Vec::from_iter(rules.filter_map(Value::as_str)).join(" ");
    let command = format!(
        "cover {} --given - {rules} --explain --json",
        stored["army"]
    );
    let answer = sixtyfour_fed(&command, stored.to_string()).exits(0).json();
    assert_eq!(answer["pieces"], stored["solution"]);
    assert!(answer["difficulty"].is_string());
}

#[test]
fn released_commands_keep_their_exit_codes_and_json() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data");
    let rows = include_str!("../data/released/commands.tsv").lines();
    for row in rows.filter(|row| !row.starts_with('#')) {
        let cells: Vec<_> = row.split('\t').collect();
        if cells[0].starts_with("generate cover") && cells[1] == "0" {
            let stored: Value = cells[2].parse().unwrap();
            stored.as_array().unwrap().iter().for_each(assert_loads);
            continue;
        }
        // What was then too large a board is now answered.
        let arguments = cells[0].replace("--board 33", "--board 1025");
        let ran = sixtyfour_in(&data, &format!("{arguments} --json"));
        let mut printed = ran.exits(cells[1].parse().unwrap()).items();
        // The list of a shard has gained a closing record.
        printed.retain(|item| item.get("list").is_none());
        assert_holds(&printed.into(), &cells[2].parse().unwrap(), cells[0]);
    }
}
