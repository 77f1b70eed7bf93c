//! The answers of `cover`, `place`, `check` and `armies`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde_json::{Value, json};

use crate::program::{sixtyfour, sixtyfour_fed, sixtyfour_in};

fn answer(arguments: &str) -> Value {
    sixtyfour(&format!("{arguments} --json")).exits(0).json()
}

/// The rows of a table of four columns, without its comments and its header.
fn rows(table: &str) -> impl Iterator<Item = [&str; 4]> {
    let rows = table.lines().filter(|row| !row.starts_with('#')).skip(1);
    rows.map(|row| row.split('\t').collect::<Vec<_>>().try_into().unwrap())
}

#[test]
fn the_known_counts_come_out() {
    for [arguments, solutions, classes, _source] in rows(include_str!("../data/cover.tsv")) {
        let (code, status) = if solutions == "0" {
            (1, "impossible")
        } else {
            (0, "solved")
        };
        let count = sixtyfour(&format!("{arguments} --count --json"))
            .exits(code)
            .json();
        assert_eq!(count["status"], status, "{arguments}");
        assert_eq!(count["solutions"], solutions, "{arguments}");
        assert!(
            classes == "-" || count["classes"] == classes,
            "{arguments}: {count}"
        );
    }
}

#[test]
fn the_published_fewest_come_out() {
    let mut answers = BTreeMap::new();
    for [source, piece, key, terms] in rows(include_str!("../data/fewest.tsv")) {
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
    assert_eq!(
        (&stats["solutions"], &stats["classes"]),
        (&json!("388"), &json!("49"))
    );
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
fn threads_change_no_output() {
    for arguments in [
        "cover --pieces 4Q+B",
        "cover --pieces 4Q+B --all",
        "cover --pieces 2Q+2P --board 5 --stats",
        "cover --queens 2 --board 6 --best --all --distinct",
        "cover --fewest knight --board 7",
        "place --pieces 2R+4N --board 4 --all --json",
        "place --queens 9 --board 9 --count --shard 2/3 --json",
        "armies --size 3 --board 5",
    ] {
        let run = |threads| {
            sixtyfour(&format!("{arguments} --threads {threads}"))
                .exits(0)
                .stdout
        };
        let [one, two, seven] = [1, 2, 7].map(run);
        assert!(one == two && one == seven, "{arguments}");
    }
}

#[test]
fn the_puzzle_key_poses_the_puzzle_again() {
    for arguments in [
        "cover --queens 4 --bishops 1 --xray --count",
        "cover --given -p#-/----/---- --fewest rook --guarded",
        "cover --queens 1 --board 4x5 --best --count",
        "place --most king --given Qa1 --board 4",
        "check 'Qb2 bb1' --board 3",
        "armies --size 2 --board 4 --peaceful",
    ] {
        let first = answer(arguments);
        let words = first["puzzle"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(Value::as_str);
        assert_eq!(answer(&shlex::try_join(words).unwrap()), first);
    }
}

#[test]
fn every_printed_position_reads_back_as_a_solution() {
    for arguments in [
        "cover --pieces 4Q+B",
        "cover --fewest queen --given ....#/.p.../.....",
    ] {
        let solution = answer(arguments);
        let whole_text = sixtyfour(arguments).stdout;
        let listed = sixtyfour(&format!("{arguments} --all")).stdout;
        for text in [whole_text, solution.to_string()] {
            let checked = sixtyfour_fed("check - --json", text).exits(0).json();
            assert_eq!(checked["grid"], solution["grid"]);
        }
        sixtyfour_fed("check -", listed.lines().last().unwrap()).exits(0);
    }
}

#[test]
fn a_list_has_one_item_a_line_and_nothing_else() {
    let grids = |arguments: &str| {
        let items = sixtyfour(&format!("{arguments} --all --json"))
            .exits(0)
            .items();
        let grids: BTreeSet<_> = items.iter().map(|item| item["grid"].to_string()).collect();
        assert_eq!(grids.len(), items.len());
        grids.len()
    };
    assert_eq!(grids("cover --pieces 4Q+B"), 388);
    assert_eq!(grids("cover --pieces 4Q+B --distinct"), 49);
    assert_eq!(
        sixtyfour("cover --queens 4 --all --json").exits(1).stdout,
        ""
    );
}

#[test]
fn optima_are_found_and_counted() {
    let best = answer("cover --queens 4 --best --count");
    assert_eq!(
        (&best["covered"], &best["solutions"]),
        (&json!(62), &json!("64"))
    );
    assert_eq!(
        answer("cover --queens 4 --best")["uncovered"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
    let fewest = answer("cover --fewest knight --count");
    assert_eq!(
        (&fewest["size"], &fewest["solutions"]),
        (&json!(12), &json!("2"))
    );
    assert_eq!(answer("cover --fewest queen --bishops 1")["size"], 4);
    assert_eq!(answer("place --most knight --board 5")["size"], 13);
    sixtyfour("cover --fewest queen --board 1 --guarded")
        .exits(1)
        .says("Impossible");
}

#[test]
fn check_names_the_blocker_and_the_broken_rule() {
    let blocked = "c1 is uncovered because the knight on b1 blocks the rook on a1";
    sixtyfour("check RN.").exits(1).says(blocked);
    sixtyfour("check RN. --xray").exits(0);
    let verdict = sixtyfour("check RN. --peaceful --json").exits(1).json();
    assert_eq!(verdict["status"], "failed");
    assert_eq!(
        (&verdict["covered"], &verdict["uncovered"]),
        (&json!(2), &json!(["c1"]))
    );
    assert_eq!(
        verdict["broken"],
        json!([{"rule": "--peaceful", "attacker": "a1", "target": "b1"}])
    );
    sixtyfour("check Q. --opposite-bishops")
        .exits(1)
        .says("no bishop stands on a dark square");
}

#[test]
fn eleven_armies_of_five_cover_the_board() {
    let armies = &answer("armies --size 5")["armies"];
    assert_eq!(armies.as_array().unwrap().len(), 11);
    assert_eq!(
        armies[1],
        json!({"army": "4Q+N", "solutions": "8", "classes": "1"})
    );
    assert_eq!(
        sixtyfour("armies --size 1 --json").exits(1).json()["armies"],
        json!([])
    );
}

#[test]
fn every_answer_can_be_drawn() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, file, start) in [
        ("cover --queens 2 --board 4", "one.gif", &b"GIF89a"[..]),
        ("cover --queens 1 --board 4 --best", "best.PNG", b"\x89PNG"),
        ("cover --queens 2 --board 4 --count", "count.svg", b"<svg"),
        (
            "cover --queens 2 --board 4 --all --distinct",
            "gallery.svg",
            b"<svg",
        ),
        ("cover --queens 2 --board 4 --stats", "stats.svg", b"<svg"),
        ("place --queens 4 --board 4", "place.svg", b"<svg"),
        ("check Q.", "check.svg", b"<svg"),
        ("armies --size 2 --board 4", "armies.svg", b"<svg"),
    ] {
        let drawn = sixtyfour_in(folder.path(), &format!("{arguments} --output {file}")).exits(0);
        assert_eq!(drawn.stdout, sixtyfour(arguments).stdout);
        assert!(
            fs::read(folder.path().join(file))
                .unwrap()
                .starts_with(start),
            "{file}"
        );
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 8);
}

#[test]
fn a_picture_that_cannot_be_made_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| sixtyfour_in(folder.path(), arguments);
    let endless = "cover --queens 12 --board 32 --stats";
    run(&format!("{endless} --output a.jpg")).refuses(".svg, .png or .gif");
    run(&format!("{endless} --output none/a.svg"))
        .exits(4)
        .warns("no folder none");
    run("cover --queens 5 --all --output a.svg").refuses("gallery is too large");
    run("cover --queens 4 --output a.svg")
        .exits(1)
        .warns("nothing to draw");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn chance_repeats_for_a_seed_and_never_says_impossible() {
    for method in ["random", "evolve"] {
        let found = answer(&format!("cover --queens 3 --board 5 --method {method}"));
        sixtyfour_fed("check -", found.to_string()).exits(0);
        let seed = found["seed"].as_str().unwrap();
        let again =
            format!("cover --queens 3 --board 5 --method {method} --seed {seed} --threads 3");
        assert_eq!(answer(&again), found);

        let hopeless = format!("cover --queens 4 --method {method} --best --timeout 0.5 --json");
        let stopped = sixtyfour(&hopeless).exits(3).json();
        assert_eq!(stopped["status"], "stopped");
        assert_eq!(stopped["covered"], stopped["lower_bound"]);
    }
}

#[test]
fn exports_are_printed_as_they_are() {
    sixtyfour("cover --queens 4 --export cnf")
        .exits(0)
        .says("\np cnf ");
    sixtyfour("place --queens 4 --board 4 --export LP")
        .exits(0)
        .says("Qa1");
}

#[test]
fn the_export_of_an_optimum_has_every_better_number() {
    for (optimum, army) in [
        ("cover --fewest knight --peaceful", "fewer than 5 knights"),
        ("place --most queen", "more than 5 queens"),
        ("cover Q --fewest king", "Q and fewer than 2 kings"),
        ("cover --fewest king --stand-on a1", "any number of kings"),
    ] {
        for format in ["cnf", "lp"] {
            let ran = sixtyfour(&format!("{optimum} --board 5 --export {format}")).exits(0);
            assert!(
                ran.stdout[1..].starts_with(&format!(" Add {army} to")),
                "{ran:?}"
            );
        }
    }
    let stopped = sixtyfour("cover --fewest knight --board 30 --timeout 0.1 --export lp");
    assert_eq!(stopped.exits(3).warns("Nothing is exported").stdout, "");
}

#[test]
fn a_listed_line_tells_its_board() {
    for puzzle in [
        "--queens 3 --board 6",
        "--pieces B+R --board 1x2",
        "--kings 1 --given .#/..",
    ] {
        let list = sixtyfour(&format!("cover {puzzle} --all")).exits(0).stdout;
        for line in list.lines() {
            sixtyfour_fed("check -", line).exits(0);
        }
    }
}

#[test]
fn check_needs_a_square_and_says_when_the_peace_holds() {
    sixtyfour("check '###'").refuses("all walls");
    sixtyfour("check 'Ra1 Rb2' --peaceful").says("No piece attacks another.");
}

#[test]
fn a_refusal_gives_an_example_of_the_same_command() {
    sixtyfour("place --queens 8 --distinct")
        .refuses("sixtyfour place 2Q --board 4 --all --distinct");
}

#[test]
fn crowded_peaceful_pawns_follow_from_the_first_rank() {
    assert_eq!(answer("cover --fewest pawn --peaceful")["size"], 32);
}
