//! The answers of `cover`, `place`, `check` and `armies`.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::program::{sixtyfour, sixtyfour_fed, sixtyfour_in};

fn answer(arguments: &str) -> Value {
    sixtyfour(&format!("{arguments} --json")).exits(0).json()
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
fn a_refusal_gives_an_example_of_the_same_command() {
    sixtyfour("place --queens 8 --distinct")
        .refuses("sixtyfour place 2Q --board 4 --all --distinct");
}
