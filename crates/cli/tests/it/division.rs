//! `--division`, and the advice of `merge` when divisions differ.

use serde_json::Value;

use crate::program::{sixtyfour, sixtyfour_fed, sixtyfour_in};

const COUNT: &str = "cover --pieces 4Q+B --count";

fn shard(flags: &str) -> Value {
    let arguments = format!("{COUNT} --json --shard {flags}");
    sixtyfour(&arguments).exits(0).json()
}

/// A shard as a version with another division would have stored it.
fn divided_otherwise(mut shard: Value) -> Value {
    shard["tally"]["division"] = "future/9 in 3 parts".into();
    shard.as_object_mut().unwrap().remove("checksum");
    shard.sort_all_objects();
    let checksum = crc32fast::hash(shard.to_string().as_bytes());
    shard["checksum"] = format!("{checksum:08x}").into();
    shard
}

#[test]
fn a_division_is_named_whole_or_by_its_first_word() {
    let stored = &shard("1/2")["tally"];
    let whole = stored["division"].as_str().unwrap();
    for name in [whole, whole.split(' ').next().unwrap()] {
        let again = shard(&format!("1/2 --division '{name}'"));
        assert_eq!(again["tally"], *stored);
    }
    sixtyfour(&format!("{COUNT} --division covering/1")).says("388 solutions in 49 classes");
}

#[test]
fn a_division_that_cannot_count_the_puzzle_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let run = |flags: &str| sixtyfour_in(folder.path(), &format!("{COUNT} {flags}"));
    for name in ["future/9", "n-queens/1", "covering/1 0 in 7 parts"] {
        for flags in ["--shard 1/2", "--checkpoint c"] {
            run(&format!("{flags} --division '{name}'"))
                .refuses(&format!("cannot divide this puzzle as '{name}'"));
        }
    }
    assert!(!folder.path().join("c").exists());
    run("--checkpoint c --division covering/1").exits(0);
    run("--checkpoint c --division queens/1").refuses("not as 'queens/1'");
}

#[test]
fn a_division_goes_only_with_a_plain_count_or_a_shard() {
    for arguments in [
        "cover --queens 5 --all",
        "place --queens 5",
        "place --most king --count",
    ] {
        let ran = sixtyfour(&format!("{arguments} --division covering/1")).exits(2);
        let (_, example) = ran.stderr.split_once("as in: sixtyfour ").unwrap();
        assert!(example.contains("--division"));
        sixtyfour(example).exits(0);
    }
}

#[test]
fn merge_prints_the_command_that_mends_an_odd_division() {
    let odd = divided_otherwise(shard("1/3"));
    let others = format!("{}{}", shard("2/3"), shard("3/3"));
    let refused = sixtyfour_fed("merge -", format!("{odd}{others}")).exits(2);
    let lines = refused.stderr.lines();
    let commands = Vec::from_iter(lines.filter_map(|line| line.strip_prefix("  sixtyfour ")));
    assert_eq!(commands.len(), 1, "{refused:#?}");

    let mended = sixtyfour(commands[0]).exits(0).stdout;
    let merged = sixtyfour_fed("merge - --json", mended + &others).exits(0);
    assert_eq!(
        merged.json(),
        sixtyfour(&format!("{COUNT} --json")).result()
    );
}

#[test]
fn no_division_mends_a_shard_of_another_puzzle() {
    let shards = format!("{}{}", shard("1/2"), shard("2/2 --xray"));
    let refused = sixtyfour_fed("merge -", shards).exits(2);
    assert!(!refused.stderr.contains("--division"), "{refused:#?}");
}

/// Stored shards depend on each one's share. The totals are from OEIS A002566 and A002565.
#[test]
fn guarded_queens_keep_their_shares_and_add_up_in_both_divisions() {
    let count = "cover --queens 6 --board 10 --guarded --count --json";
    for (flag, shares) in [
        ("", ["52", "56", "108"]),
        ("--division queens/2", ["52", "56", "108"]),
        ("--division queens/1", ["56", "112", "48"]),
    ] {
        let shard = |index| sixtyfour(&format!("{count} --shard {index}/3 {flag}")).exits(0);
        let shards = [1, 2, 3].map(|index| shard(index).json());
        assert_eq!(
            shards.each_ref().map(|shard| shard["solutions"].clone()),
            shares
        );
        let merged = sixtyfour_fed("merge -", shards.map(|shard| shard.to_string()).concat());
        merged.says("216 solutions in 39 classes");
    }
    sixtyfour("cover --queens 5 --count --division queens/2").refuses("cannot divide this puzzle");
}
