//! Fairy pieces, wrapped boards, marked squares and two sides, through every question.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::program::{sixtyfour, sixtyfour_fed, sixtyfour_in};

/// Between them these have each addition, beside walls, given pieces and rules.
const PUZZLES: [&str; 9] = [
    "cover --pieces 2Q+N --board 5 --torus --given '#a1'",
    "cover --pieces X+2zebra+K --define X=R2F --board 3x4 --cylinder --guarded",
    "cover --pieces 2R --board 4 --given Aa1 --define A=amazon --keep-off b2:c3",
    "cover --pieces empress+K+B --board 5 --targets light --stand-on rim",
    "place --pieces Q+2N --against R+K --board 4 --given pa4",
    "place --queens 2 --against same --board 4",
    "place --pieces Q+R+2N --board 4 --attacks 1..2 --xray --per-rank ..2",
    "cover --pieces 3Q+R --board 4 --cylinder --times 2..3 --per-file ..2",
    "place --pieces 2K+2N --regions AABB/AABB/CCDD/CCD. --per-region ..2 --per-rank 1",
];

fn answer(arguments: &str) -> Value {
    sixtyfour(&format!("{arguments} --json")).exits(0).json()
}

fn figure(answer: &Value, key: &str) -> usize {
    answer[key].as_str().unwrap().parse().unwrap()
}

#[test]
fn the_arguments_of_an_answer_pose_it_again() {
    for puzzle in PUZZLES {
        let first = answer(&format!("{puzzle} --count"));
        let words = first["puzzle"].as_array().unwrap();
        let again = shlex::try_join(words.iter().map(|word| word.as_str().unwrap()));
        assert_eq!(answer(&again.unwrap()), first, "{puzzle}");
    }
}

#[test]
fn lists_statistics_shards_and_checkpoints_agree_with_the_count() {
    for puzzle in PUZZLES {
        let count = answer(&format!("{puzzle} --count"));
        for (flags, key) in [("", "solutions"), ("--distinct", "classes")] {
            let listed = sixtyfour(&format!("{puzzle} --all {flags}"))
                .exits(0)
                .stdout;
            assert_eq!(
                BTreeSet::from_iter(listed.lines()).len(),
                figure(&count, key)
            );
        }
        let stats = answer(&format!("{puzzle} --stats"));
        assert_eq!(stats["classes"], count["classes"], "{puzzle}");

        let shard = |nth| answer(&format!("{puzzle} --count --shard {nth}/2"));
        let merged = sixtyfour_fed("merge - --json", format!("{}{}", shard(1), shard(2)));
        let whole = sixtyfour(&format!("{puzzle} --count --json"));
        assert_eq!(merged.exits(0).json(), whole.result());

        let folder = tempfile::tempdir().unwrap();
        let saved = format!("{puzzle} --count --checkpoint c --json");
        for _ in ["begun", "resumed"] {
            assert_eq!(
                sixtyfour_in(folder.path(), &saved).exits(0).result(),
                whole.result()
            );
        }
        sixtyfour(&format!("{puzzle} --export cnf"))
            .exits(0)
            .says("p cnf");
    }
}

#[test]
fn a_checkpoint_tells_each_addition_from_its_absence() {
    let folder = tempfile::tempdir().unwrap();
    let run = |flags: &str| {
        let arguments = format!("cover --pieces 3X --board 4 --count --checkpoint c {flags}");
        sixtyfour_in(folder.path(), &arguments)
    };
    run("--define X=Q").exits(0);
    for flags in ["=QN", "=Q --torus", "=Q --keep-off a1", "=Q --targets dark"] {
        run(&format!("--define X{flags}")).refuses("belongs to another puzzle");
    }
}

#[test]
fn text_json_and_pictures_have_a_legend() {
    let puzzle = "cover --pieces amazon --board 4 --cylinder --keep-off a1:d2 --targets dark";
    let legend = "A = amazon; cylinder; targets dark; stand on a3:d4";
    assert_eq!(answer(puzzle)["legend"], legend);
    for flags in ["", "--all"] {
        sixtyfour(&format!("{puzzle} {flags}")).says(&format!("Legend: {legend}\n"));
    }
    let folder = tempfile::tempdir().unwrap();
    for flags in ["", "--all", "--count", "--stats"] {
        sixtyfour_in(folder.path(), &format!("{puzzle} {flags} --output a.svg")).exits(0);
        let picture = fs::read_to_string(folder.path().join("a.svg")).unwrap();
        assert!(picture.contains("cylinder") && picture.contains("amazon"));
    }
    assert!(answer("cover --queens 5").get("legend").is_none());
}

#[test]
fn a_list_of_equal_sides_tells_the_size_of_one() {
    let armies = "place --most queen --queens 1 --against same --board 5";
    assert_eq!(answer(armies)["size"], 3);
    let listed = sixtyfour(&format!("{armies} --all --json"))
        .exits(0)
        .items();
    assert!(listed.iter().all(|item| item["size"] == 3));
}

#[test]
fn chance_takes_the_wider_family() {
    for method in ["random", "evolve"] {
        let flags = format!("--method {method} --seed 1");
        let found = answer(&format!("{} {flags}", PUZZLES[0]));
        assert_eq!(found["legend"], "torus");

        let worst = format!("cover --queens 2 --board 4 --worst {flags} --timeout 0.5 --json");
        let stopped = sixtyfour(&worst).exits(3).json();
        assert_eq!(stopped["upper_bound"], stopped["covered"]);
        assert!(stopped["covered"].as_u64().unwrap() < 16);
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (arguments, cause) in [
        (
            "cover --queens 1 --torus --cylinder",
            "--torus does not go with --cylinder",
        ),
        (
            "cover --queens 1 --worst --best",
            "--worst does not go with --best",
        ),
        (
            "cover --queens 1 --worst --stats",
            "--stats does not go with --worst",
        ),
        ("generate cover --torus", "does not take --torus"),
        ("generate cover --keep-off a1", "does not take --keep-off"),
        ("generate cover --targets dark", "does not take --targets"),
        ("generate cover --pieces 3amazon", "does not take amazons"),
        ("generate swap --kind zebra", "'zebra' is a fairy piece"),
        ("swap --kind zebra", "only the pieces of chess"),
        ("swap --torus", "does not take --torus"),
        ("generate swap --define X=QN", "does not take --define"),
    ] {
        sixtyfour(arguments).refuses(cause);
    }
}

#[test]
fn a_file_of_squares_is_read_even_if_its_path_could_be_a_grid() {
    let folder = tempfile::tempdir().unwrap();
    for (directory, file) in [("data", "mask"), ("masks", "a.txt")] {
        fs::create_dir(folder.path().join(directory)).unwrap();
        fs::write(folder.path().join(directory).join(file), "a1,b3,c1").unwrap();
        let arguments = format!("place --rooks 2 --stand-on {directory}/{file} --count --json");
        assert_eq!(
            sixtyfour_in(folder.path(), &arguments).json()["solutions"],
            "2"
        );
    }
    for text in ["no/go", "a1/h8", "8/8/8/8/8/8/8/8"] {
        sixtyfour(&format!("cover --queens 2 --targets {text}")).refuses("--targets");
    }
}

#[test]
fn a_list_that_may_be_broken_gets_a_remark() {
    sixtyfour_fed("check -", "3/1Q1/3\n3/1Q1/3\nQ2").warns("Board 3 is 1x3");
    sixtyfour_fed("check -", "3/1Q1/3\nTIMEOUT\n3/1Q1/3").warns("Line 2 stands between boards");
}

#[test]
fn a_count_that_no_machine_could_hold_gives_no_figure() {
    sixtyfour("cover --any amazon --board 12 --xray --count")
        .exits(3)
        .says("more than any machine has");
}

#[test]
fn a_piece_goes_by_each_of_its_names() {
    let count = |army: &str| {
        sixtyfour(&format!("place {army} --count --json"))
            .exits(0)
            .json()
    };
    assert_eq!(
        count("--pieces '10 superqueens' --board 10")["solutions"],
        "4"
    );
    for (name, moves) in [("dragon king", "RF"), ("dragon horse", "BW")] {
        let defined = count(&format!("--most X --define X={moves} --board 5"));
        let most = &defined["size"];
        for army in [
            format!("--most '{name}'"),
            format!("{most} {name}s"),
            format!("--most X --define 'X={name}'"),
        ] {
            let named = count(&format!("{army} --board 5"));
            assert_eq!(named["solutions"], defined["solutions"], "{army}");
        }
        let found = sixtyfour(&format!("place {most} {name}s --board 5 --json")).stdout;
        sixtyfour_fed("check - --peace-only", found).exits(0);
    }
}

/// A build of commit 339809d wrote the checkpoint, when `M=BW` had no name.
#[test]
fn a_checkpoint_resumes_after_its_piece_has_got_a_name() {
    let folder = tempfile::tempdir().unwrap();
    let stored = include_str!("../data/released/defined-piece.json");
    fs::write(folder.path().join("c"), stored).unwrap();
    let count = "cover --pieces 2I+4M --define I=RN --define M=BW --board 6 --count --json";
    let resumed = sixtyfour_in(folder.path(), &format!("{count} --checkpoint c"));
    assert_eq!(resumed.exits(0).json(), sixtyfour(count).json());
}
