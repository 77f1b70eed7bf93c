//! The lists of shards, their closing records, and what `merge` makes of them.

use std::fs;

use serde_json::Value;

use crate::long_runs::sample;
use crate::program::{sixtyfour, sixtyfour_fed, sixtyfour_in};

const QUEENS: &str = "place --queens 8 --all";
const FORMS: [&str; 2] = ["", "--json"];

fn shard(list: &str, share: &str) -> String {
    let ran = sixtyfour(&format!("{list} --shard {share}"));
    ran.exits(0).stdout
}

/// The boards of a shard's list, and its closing record.
fn split(list: &str) -> (Vec<&str>, &str) {
    let mut lines = Vec::from_iter(list.lines());
    let closing = lines.pop().unwrap();
    (lines, closing)
}

#[test]
fn shards_list_each_board_once_and_merge() {
    for list in [
        QUEENS,
        "cover --pieces 4Q+B --all --distinct",
        "place --any king --board 3 --all",
        "place --kings 1 --board 1 --all",
        "place --any knight --board 1x3 --all",
        "cover --pieces 2amazon --given '#.../..../..../....' --torus --all",
        "place --queens 3 --board 3 --all",
    ] {
        for form in FORMS {
            let list = format!("{list} {form}");
            let shards = ["1/3", "2/3", "3/3"].map(|share| shard(&list, share));
            let whole = sixtyfour(&list);
            let mut expected = Vec::from_iter(whole.stdout.lines());
            let mut boards = Vec::from_iter(shards.iter().flat_map(|shard| split(shard).0));
            expected.sort();
            boards.sort();
            assert_eq!(boards, expected, "{list}");

            let merged = sixtyfour_fed("merge - --json", shards.concat());
            let key = ["solutions", "classes"][usize::from(list.contains("--distinct"))];
            let merged = merged.exits(whole.code.unwrap()).json();
            assert_eq!(merged[key], boards.len().to_string(), "{list}");
        }
    }
}

#[test]
fn a_closing_record_names_its_shard_and_a_stopped_list_has_none() {
    let list = shard(&format!("{QUEENS} --json"), "2/3");
    let (boards, closing) = split(&list);
    let closing: Value = closing.parse().unwrap();
    assert_eq!(closing["list"]["shard"], "2/3");
    assert_eq!(closing["list"]["boards"], boards.len().to_string());
    assert!(closing["status"] == "solved" && closing.get("grid").is_none());

    for form in FORMS {
        let endless = format!("place --queens 20 --board 20 --all --shard 1/1 {form}");
        let stopped = sixtyfour(&format!("{endless} --timeout 0.2")).exits(3);
        assert!(!stopped.stdout.contains("fingerprint"));
        sixtyfour_fed("merge -", stopped.stdout).exits(2);
    }
}

#[test]
fn merge_refuses_a_wrong_list_by_name() {
    for form in FORMS {
        let folder = tempfile::tempdir().unwrap();
        let list = format!("{QUEENS} {form}");
        let [one, two] = ["1/2", "2/2"].map(|share| shard(&list, share));
        let (boards, closing) = split(&two);
        let cut = boards.join("\n") + "\n";
        for (name, text) in [
            ("one", one.clone()),
            ("two", two.clone()),
            ("windows", format!("\u{feff}{}", two.replace('\n', "\r\n"))),
            (
                "nohup",
                format!("nohup: ignoring input\n{two}Shard 2/2 holds 4 solutions.\n"),
            ),
            ("torn", two[..two.len() - 9].to_owned()),
            ("lost", format!("{}\n{closing}", boards[1..].join("\n"))),
            ("joined", format!("{cut}{one}")),
            ("cut", cut),
            ("whole", sixtyfour(&list).stdout),
            ("third", shard(&list, "2/3")),
            ("torus", shard(&format!("{list} --torus"), "2/2")),
            ("distinct", shard(&format!("{list} --distinct"), "2/2")),
            ("count", shard("place --queens 8 --count --json", "2/2")),
            ("words", shard("place --queens 8 --count", "2/2")),
        ] {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let merge = |files| sixtyfour_in(folder.path(), &format!("merge {files}"));
        for files in ["two one", "one windows", "one nohup"] {
            merge(files).exits(0).says("hold 92 solutions");
        }
        for (files, cause) in [
            ("one", "1 shard missing: 2/2"),
            ("one two windows", "two (shard 2/2) is repeated in windows"),
            ("one cut", "cut is cut short"),
            ("one torn", "torn is cut short"),
            ("one lost", "lines were lost"),
            ("joined two", "a list before it is cut short"),
            ("whole", "without --shard"),
            ("one third", "different runs"),
            ("one torus", "torus (shard 2/2)"),
            ("one distinct", "distinct (shard 2/2)"),
            ("one count", "count (shard 2/2)"),
            ("one words", "words is not what"),
        ] {
            merge(files).refuses(cause);
        }
    }
}

#[test]
fn merge_prints_the_command_that_mends_an_odd_division() {
    for form in FORMS {
        let list = format!("{QUEENS} {form}");
        let odd = shard(&list, "1/3");
        let others =
            ["2/3", "3/3"].map(|share| shard(&list, &format!("{share} --division packing/1")));
        let refused = sixtyfour_fed("merge -", odd + &others.concat()).exits(2);
        let (_, command) = refused.stderr.rsplit_once("\n  sixtyfour ").unwrap();
        assert_eq!(command.contains("--json"), form == "--json");
        let mended = sixtyfour(command).exits(0).stdout;
        let merged = sixtyfour_fed("merge -", mended + &others.concat());
        merged.exits(0).says("92 solutions");
    }
    for name in ["whole/1", "packing/1 0 in 7 parts"] {
        sixtyfour(&format!("{QUEENS} --shard 1/2 --division '{name}'")).refuses("cannot divide");
    }

    let any = "place --any king --board 3 --all";
    let odd = shard(any, "2/2").replace("each-size/1", "each-size/9");
    sixtyfour_fed("merge -", shard(any, "1/2") + &odd).refuses("with one version");
    sixtyfour(&format!("{any} --shard 1/2 --division packing/1")).refuses("cannot divide");
}

#[test]
fn a_list_may_be_longer_than_any_other_input() {
    let list = shard("cover --queens 5 --board 7 --all", "1/1");
    assert!(list.len() > 1 << 20);
    let count = sixtyfour("cover --queens 5 --board 7 --count --json").json();
    let merged = sixtyfour_fed("merge - --json", list).exits(0);
    assert_eq!(merged.json()["solutions"], count["solutions"]);
}

#[test]
fn stored_lists_are_still_read() {
    let merged = sixtyfour_in(&sample(""), "merge list-1-of-2.txt list-2-of-2.jsonl");
    merged.exits(0).says("hold 6 classes");
}
