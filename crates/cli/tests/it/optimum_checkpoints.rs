//! `--checkpoint` with `--fewest`, `--most`, `--best` and `--worst`.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::long_runs::{sample, wait_for};
use crate::program::{command, sixtyfour, sixtyfour_in};

const AT_ONCE: &str = "--timeout 0.000001";

fn saved(file: &Path) -> Value {
    serde_json::from_slice(&fs::read(file).unwrap()).unwrap()
}

#[test]
fn an_optimum_in_many_runs_is_that_of_one_and_then_answers_at_once() {
    for question in [
        "cover --fewest knight --board 9",
        "cover --fewest knight --board 10 --guarded --count",
        "cover --fewest X --define X=WNN --board 5 --torus --count",
        "cover --fewest knight --board 3 --guarded --count",
        "cover --pieces 2Q+N --best --count",
        "cover --pieces 3Q --board 6 --worst",
        "place --most queen --against same --board 6",
        "place --queens 3 --board 7 --best",
    ] {
        let folder = tempfile::tempdir().unwrap();
        let arguments = format!("{question} --checkpoint c --json");
        let run = |flags: &str| sixtyfour_in(folder.path(), &format!("{arguments} {flags}"));
        let mut runs = (0..)
            .zip([1, 2, 7].into_iter().cycle())
            .map(|(nth, threads)| {
                let seconds = 0.001 * 1.5_f64.powi(nth);
                run(&format!("--threads {threads} --timeout {seconds}"))
            });
        let last = runs.find(|ran| ran.code != Some(3)).unwrap();
        let plain = sixtyfour(&format!("{question} --json"));
        let file = saved(&folder.path().join("c"));
        assert_eq!(last.code, plain.code, "{last:#?}");
        for key in ["status", "size", "covered", "solutions", "classes"] {
            assert_eq!(last.json()[key], plain.json()[key], "{question}");
            if plain.code == Some(0) {
                assert_eq!(file[key], plain.json()[key], "{question}");
            }
        }
        assert_eq!(run(AT_ONCE).result(), last.result());
    }
}

#[test]
fn a_killed_search_keeps_its_position_its_bounds_and_its_parts() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("c");
    let arguments = "cover --fewest knight --board 22 --checkpoint c";
    let begun = |saved: &Value| saved["optimum"]["refutation"]["searched"]["begun"].as_u64();
    let mut child = command(arguments).current_dir(&folder).spawn().unwrap();
    wait_for(&file, |saved| {
        saved["upper_bound"].is_u64() && begun(saved) > Some(64)
    });
    child.kill().unwrap();
    child.wait().unwrap();

    let killed = saved(&file);
    sixtyfour_in(folder.path(), "check c").exits(0);
    let (least, most) = (&killed["lower_bound"], &killed["upper_bound"]);
    sixtyfour_in(folder.path(), &format!("{arguments} {AT_ONCE}"))
        .exits(3)
        .says(&format!("at least {least}, and at most {most}"))
        .says("The same command resumes from c.");
    let resumed = saved(&file);
    assert_eq!(resumed["pieces"], killed["pieces"]);
    assert!(begun(&resumed) >= begun(&killed));
}

#[test]
fn a_damaged_or_foreign_file_is_refused_and_left() {
    const FEWEST: &str = "cover --fewest queen --board 5";
    const COUNT: &str = "cover --queens 3 --board 5 --count";
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("c");
    let run = |question: &str| sixtyfour_in(folder.path(), &format!("{question} --checkpoint c"));
    let [count, counted, good] = [COUNT, &format!("{FEWEST} --count"), FEWEST].map(|question| {
        run(question).exits(0);
        let text = fs::read_to_string(&file).unwrap();
        fs::remove_file(&file).unwrap();
        text
    });
    let changed = |from, to| good.replace(from, to);
    let another = "another question, `sixtyfour cover";
    for (text, question, cause) in [
        (&changed("\"bound\":3", "\"bound\":2"), FEWEST, "is damaged"),
        (&good[..good.len() / 2].to_owned(), FEWEST, "is damaged"),
        (&changed("\"format\":1", "\"format\":2"), FEWEST, "format 2"),
        (&good, "cover --fewest queen --board 6", "another puzzle"),
        (&good, &format!("{FEWEST} --peaceful"), "another puzzle"),
        (&good, "cover --fewest rook --board 5", another),
        (&good, "place --most queen --board 5", another),
        (&good, &format!("{FEWEST} --count"), another),
        (&counted, FEWEST, another),
        (&counted, COUNT, another),
        (&count, &format!("{FEWEST} --count"), another),
    ] {
        fs::write(&file, text).unwrap();
        run(question).refuses(cause);
        assert_eq!(&fs::read_to_string(&file).unwrap(), text);
    }
    for text in [good, counted] {
        fs::write(&file, text).unwrap();
        sixtyfour_in(folder.path(), "merge c").refuses("c is the checkpoint of an optimum");
    }
}

#[test]
fn each_row_of_a_table_saves_its_optimum() {
    let folder = tempfile::tempdir().unwrap();
    let table = "table --bfile size 4..6 cover --fewest queen --checkpoint c{n}";
    for flags in ["", AT_ONCE] {
        let ran = sixtyfour_in(folder.path(), &format!("{table} {flags}"));
        ran.exits(0).says("4 2\n5 3\n6 3\n");
    }
}

/// Each line of the sample is a file that was saved part way, and the answer is a plain run's.
#[test]
fn stored_optima_of_format_1_still_resume() {
    let samples = fs::read_to_string(sample("optimum-checkpoints.jsonl")).unwrap();
    assert_eq!(samples.lines().count(), 4);
    for text in samples.lines() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("c"), text).unwrap();
        let stored: Value = text.parse().unwrap();
        let words = stored["puzzle"].as_array().unwrap().iter();
        let question = shlex::try_join(words.filter_map(Value::as_str)).unwrap() + " --json";
        let run =
            |flags| sixtyfour_in(folder.path(), &format!("{question} --checkpoint c {flags}"));
        assert_eq!(stored["status"], "stopped");
        let (resumed, plain) = (run("").exits(0).json(), sixtyfour(&question).json());
        for key in ["size", "covered", "solutions", "classes"] {
            assert_eq!(resumed[key], plain[key], "{question}");
        }
    }
}
