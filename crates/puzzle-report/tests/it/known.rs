//! Published answers, and those of separate programs.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::ask::ask;

fn answer(command: &str) -> Value {
    ask(command).unwrap().json
}

/// The rows of a table, without its comments and its header.
fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    let rows = table.lines().filter(|row| !row.starts_with('#')).skip(1);
    rows.map(|row| row.split('\t').collect())
}

#[test]
fn the_known_counts_come_out() {
    let tables = [
        include_str!("../data/cover.tsv"),
        include_str!("../data/family.tsv"),
    ];
    for row in tables.into_iter().flat_map(rows) {
        let count = answer(&format!("{} --count", row[0]));
        assert_eq!(count["status"] == "impossible", row[1] == "0", "{row:?}");
        assert_eq!(count["solutions"], row[1], "{row:?}");
        assert!(
            row[2] == "-" || count["classes"] == row[2],
            "{row:?}: {count}"
        );
    }
}

#[test]
fn the_published_fewest_come_out() {
    let mut answers = BTreeMap::new();
    for row in rows(include_str!("../data/fewest.tsv")) {
        let [source, piece, key, terms] = row.try_into().unwrap();
        for (term, side) in terms.split(',').zip(1..) {
            let ask = || answer(&format!("cover --fewest {piece} --board {side} --count"));
            let found = answers.entry((piece, side)).or_insert_with(ask)[key].to_string();
            assert_eq!(found.trim_matches('"'), term, "{source}, n = {side}");
        }
    }
}

#[test]
fn the_histogram_is_achers() {
    // Placements of 4Q+B that control 39 squares, 40, and so on: github.com/acherm/progpuzzles.
    let known = [
        24, 20, 96, 272, 1296, 3364, 8824, 24240, 60440, 149164, 328752, 680828, 1232544, 2087140,
        3294040, 4750572, 5943504, 6491188, 5756552, 4065764, 2140424, 835228, 222456, 41992, 3448,
        388,
    ];
    let known = (39..)
        .zip(known)
        .map(|(at, count)| (at.to_string(), count.to_string()));
    let stats = answer("cover --pieces 4Q+B --stats");
    assert_eq!(stats["histogram"], Value::from_iter(known));
    assert_eq!(stats["placements"], "38122560");
    assert!(stats["solutions"] == "388" && stats["classes"] == "49");
    let total = |kind: &str| -> u32 {
        let counts = stats["heatmap"][kind].as_object().unwrap().values();
        counts
            .map(|count| count.as_str().unwrap().parse::<u32>().unwrap())
            .sum()
    };
    assert_eq!((total("Q"), total("B")), (4 * 388, 388));
    assert_eq!(stats["heatmap"]["B"]["a1"], "12");
}

#[test]
fn the_known_exchanges_come_out_by_position_and_by_name() {
    for row in rows(include_str!("../data/swap.tsv")) {
        let [command, length, solutions, name, _source] = row.try_into().unwrap();
        let question = if solutions == "-" { "" } else { "--count" };
        let found = answer(&format!("{command} {question}"));
        assert!(
            solutions == "-" || found["solutions"] == solutions,
            "{command}"
        );
        if length == "-" {
            assert_eq!(found["status"], "impossible", "{command}");
            continue;
        }
        assert_eq!(found["length"].to_string(), length, "{command}");
        let check = format!(
            "{command} --check {}",
            shlex::try_quote(&found.to_string()).unwrap()
        );
        assert!(
            ask(&check)
                .unwrap()
                .text
                .contains("That is a shortest solution.")
        );
        if !name.is_empty() {
            assert_eq!(
                answer(&format!("swap --puzzle {name}"))["moves"],
                found["moves"]
            );
        }
    }
}
