//! Stopping, checkpoints, shards and `merge`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;

use crate::program::{Ran, command, sixtyfour, sixtyfour_fed, sixtyfour_in};

const ENDLESS: &str = "cover --pieces 9Q+3R+3N --board 24";
/// As endless, and quicker to divide into shards.
const QUEENS: &str = "place --queens 24 --board 24 --count";
const QUICK: &str = "cover --pieces 4Q+B --count";

pub(crate) fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/data")
        .join(name)
}

/// Waits for a checkpoint that is `ready`. Whenever the file is there, it must be whole.
pub(crate) fn wait_for(file: &Path, ready: impl Fn(&Value) -> bool) -> Value {
    for _ in 0..30_000 {
        let saved = fs::read(file).map(|bytes| serde_json::from_slice(&bytes).unwrap());
        if let Some(saved) = saved.ok().filter(&ready) {
            return saved;
        }
        sleep(Duration::from_millis(10));
    }
    panic!("{} was never saved", file.display());
}

#[test]
fn a_timeout_claims_only_what_is_proved() {
    for question in [
        format!("{ENDLESS} --count"),
        format!("{ENDLESS} --stats"),
        format!("{QUEENS} --shard 1/2"),
    ] {
        let ran = sixtyfour(&format!("{question} --timeout 0.1 --json"));
        let stopped = ran.exits(3).json();
        assert_eq!(
            (&stopped["status"], &stopped["solutions"]),
            (&"stopped".into(), &Value::Null)
        );
    }
    for question in ["--stats --timeout 0.1", "--count --timeout 2"] {
        sixtyfour(&format!("{ENDLESS} {question}")).warns("there are about 1.6e34 placements");
    }

    let fewest = sixtyfour("cover --fewest knight --board 30 --timeout 1 --json")
        .exits(3)
        .json();
    assert!(fewest["lower_bound"].as_u64().unwrap() < fewest["upper_bound"].as_u64().unwrap());
    assert_eq!(fewest["size"], fewest["upper_bound"]);
    sixtyfour_fed("check -", fewest.to_string()).exits(0);
}

#[test]
fn a_closed_pipe_ends_a_list_quietly() {
    let arguments = "cover --queens 20 --all";
    let mut child = command(arguments).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap().split(' ').count(), 20);
    let ran = Ran::new(arguments, child.wait_with_output().unwrap());
    assert_eq!(ran.exits(0).stderr, "");
}

#[test]
fn a_killed_count_keeps_what_it_had_saved() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "place --queens 19 --board 19 --count --checkpoint c --json";
    let mut child = command(arguments).current_dir(&folder).spawn().unwrap();
    let saved = wait_for(&folder.path().join("c"), |saved| {
        saved["lower_bound"] != "0"
    });
    child.kill().unwrap();
    child.wait().unwrap();

    let resumed = sixtyfour_in(folder.path(), &format!("{arguments} --timeout 0.001"));
    let so_far = |json: &Value| {
        json["lower_bound"]
            .as_str()
            .unwrap()
            .parse::<u128>()
            .unwrap()
    };
    assert!(so_far(&resumed.exits(3).json()) >= so_far(&saved));
}

#[test]
fn a_count_in_many_pieces_on_any_threads_is_exact() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "place --queens 16 --board 16 --count --checkpoint c --json";
    let run = |flags: &str| sixtyfour_in(folder.path(), &format!("{arguments} {flags}"));
    let mut was_resumed = false;
    for (nth, threads) in (0..).zip([1, 2, 7].into_iter().cycle()) {
        let mut killed = command(arguments).current_dir(&folder).spawn().unwrap();
        sleep(Duration::from_millis(nth as u64));
        killed.kill().unwrap();
        killed.wait().unwrap();

        let seconds = 0.002 * 1.5_f64.powi(nth);
        let ran = run(&format!("--threads {threads} --timeout {seconds}"));
        if ran.code == Some(0) {
            break;
        }
        was_resumed |= ran.exits(3).json()["lower_bound"] != "0";
    }
    assert!(was_resumed);

    // A finished checkpoint needs no time. The counts are OEIS A000170 and A002562.
    let count = run("--timeout 0.000001").exits(0).json();
    assert_eq!(count["solutions"], "14772512");
    assert_eq!(count["classes"], "1846955");
}

#[test]
fn a_damaged_or_foreign_checkpoint_is_refused_and_left() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("c");
    sixtyfour_in(folder.path(), &format!("{QUICK} --checkpoint c"))
        .exits(0)
        .says("388");
    let good = fs::read_to_string(&file).unwrap();
    for (text, flags, cause) in [
        (good.replace("388", "389"), "", "is damaged"),
        (good[..good.len() / 2].to_owned(), "", "is damaged"),
        (String::new(), "", "is no checkpoint"),
        ("{}".to_owned(), "", "is not what --checkpoint"),
        (
            good.replace("\"format\":1", "\"format\":2"),
            "",
            "has format 2",
        ),
        (
            good.clone(),
            "--xray",
            "another puzzle, `sixtyfour cover --pieces",
        ),
        (good.clone(), "--shard 1/2", "belongs to shard 1/1"),
    ] {
        fs::write(&file, &text).unwrap();
        sixtyfour_in(folder.path(), &format!("{QUICK} {flags} --checkpoint c")).refuses(cause);
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}

#[test]
#[cfg(unix)]
fn a_full_disk_leaves_the_last_good_save() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = format!("{QUEENS} --checkpoint c");
    sixtyfour_in(folder.path(), &format!("{arguments} --timeout 0.1")).exits(3);
    let good = fs::read(folder.path().join("c")).unwrap();

    let no_room = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {arguments}");
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", &no_room, crate::program::EXECUTABLE])
        .current_dir(&folder);
    Ran::new(&no_room, shell.output().unwrap())
        .exits(4)
        .warns("cannot write c");
    assert_eq!(fs::read(folder.path().join("c")).unwrap(), good);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn shards_add_up() {
    let shards = |arguments: &str, of: usize| -> String {
        let shard = |nth| {
            sixtyfour(&format!("{arguments} --shard {nth}/{of} --json"))
                .exits(0)
                .stdout
        };
        (1..=of).map(shard).collect()
    };
    let merged = sixtyfour_fed("merge - --json", shards(QUICK, 5));
    assert_eq!(
        merged.exits(0).json(),
        sixtyfour(&format!("{QUICK} --json")).result()
    );
    sixtyfour_fed("merge -", shards("cover --queens 4 --count", 2))
        .exits(1)
        .says("0 solutions");
}

#[test]
fn merge_refuses_a_wrong_shard_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let shard = |name: &str, arguments: &str| {
        let text = sixtyfour(&format!("{arguments} --json")).stdout;
        write(name, &text);
        text
    };
    let one = shard("one", &format!("{QUICK} --shard 1/2"));
    shard("two", &format!("{QUICK} --shard 2/2"));
    shard("third", &format!("{QUICK} --shard 2/3"));
    shard("xray", &format!("{QUICK} --xray --shard 2/2"));
    shard("cut", &format!("{QUEENS} --shard 2/2 --timeout 0.1"));
    shard("whole", QUICK);
    write("empty", "");
    write(
        "edited",
        &one.replacen("\"solutions\":\"", "\"solutions\":\"1", 1),
    );
    write("pretty", &format!("{:#}", one.parse::<Value>().unwrap()));

    sixtyfour_in(folder.path(), "merge two pretty")
        .exits(0)
        .says("388 solutions in 49 classes");
    for (files, cause) in [
        ("one", "1 shard missing: 2/2"),
        ("one two pretty", "one (shard 1/2) is repeated in pretty"),
        ("one third", "third (shard 2/3)"),
        ("one xray", "xray (shard 2/2)"),
        ("cut", "cut (shard 2/2) is unfinished"),
        ("one empty", "empty is empty"),
        ("whole", "whole is not what"),
        ("edited two", "edited is damaged"),
        ("one absent", "absent"),
    ] {
        sixtyfour_in(folder.path(), &format!("merge {files}")).refuses(cause);
    }
}

#[test]
fn files_of_format_1_are_still_read() {
    let merged = sixtyfour_in(&sample(""), "merge shard-1-of-2.json shard-2-of-2.json");
    merged.exits(0).says("388 solutions in 49 classes");

    let folder = tempfile::tempdir().unwrap();
    let resume = |name: &str| {
        fs::copy(sample(name), folder.path().join("c")).unwrap();
        sixtyfour_in(folder.path(), &format!("{QUICK} --checkpoint c"))
    };
    resume("checkpoint-finished.json")
        .exits(0)
        .says("388 solutions in 49 classes");
    resume("checkpoint-other-division.json").refuses("which this version does not know");
}

#[test]
fn a_stop_keeps_what_was_counted() {
    let count = sixtyfour("place --queens 19 --board 19 --count --timeout 3 --json").exits(3);
    assert_ne!(count.json()["lower_bound"].as_str().unwrap(), "0");
    let census = sixtyfour("armies --size 20 --timeout 0.1 --json").exits(3);
    assert!(census.json()["armies"].is_array());
}

#[test]
fn a_picture_may_not_replace_the_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "cover --queens 5 --count --checkpoint c.svg --output ./c.svg";
    sixtyfour_in(folder.path(), arguments).refuses("name one file");
}
