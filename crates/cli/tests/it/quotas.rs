//! Quotas, as they are typed and told.

use serde_json::json;

use crate::program::{sixtyfour, sixtyfour_fed};

#[test]
fn the_counts_are_those_of_brute_force() {
    for row in include_str!("../data/quotas.tsv").lines().skip(2) {
        let (puzzle, solutions) = row.split_once('\t').unwrap();
        let answer = sixtyfour(&format!("{puzzle} --count --json"))
            .exits(0)
            .json();
        assert_eq!(answer["solutions"], solutions, "{puzzle}");
    }
}

#[test]
fn a_verdict_names_what_breaks_a_quota() {
    for (flags, sentence, broken) in [
        (
            "--per-rank ..1",
            "rank 1 holds 2 pieces",
            json!({"rule": "--per-rank", "rank": "1", "count": 2, "quota": "..1"}),
        ),
        (
            "--per-file 1..",
            "file b holds 0 pieces",
            json!({"rule": "--per-file", "file": "b", "count": 0, "quota": "1.."}),
        ),
        (
            "--regions .../AAA",
            "region A, with a1, holds 2",
            json!({"rule": "--per-region", "region": "A", "count": 2, "quota": "1"}),
        ),
        (
            "--times ..1 --targets b1",
            "b1 is controlled by 2",
            json!({"rule": "--times", "square": "b1", "count": 2, "quota": "..1"}),
        ),
        (
            "--attacks 1",
            "king on c1 attacks 0",
            json!({"rule": "--attacks", "square": "c1", "count": 0, "quota": "1"}),
        ),
    ] {
        sixtyfour(&format!("check .../R.K {flags}"))
            .exits(1)
            .says(sentence);
        let verdict = sixtyfour(&format!("check .../R.K {flags} --json"))
            .exits(1)
            .json();
        assert_eq!(verdict["broken"], json!([broken]));
    }
    sixtyfour("check R.K --times 2..")
        .exits(1)
        .says("Controlled fewer than 2 times: a1\n");
}

#[test]
fn an_answer_reads_back_with_its_quotas() {
    let puzzle = "cover 4Q --regions AABB/AABB/CCDD/CCDD --per-rank 1.. --times 2.. --attacks 1..";
    let legend = "regions AABB/AABB/CCDD/CCDD; per rank 1..; times 2..; attacks 1..";
    for form in ["", "--json", "--all --distinct"] {
        let printed = sixtyfour(&format!("{puzzle} {form}")).exits(0).stdout;
        let verdicts = sixtyfour_fed("check - --json", &printed).exits(0).items();
        assert_eq!(verdicts[0]["legend"], legend, "{form}");
        sixtyfour_fed("check - --times 5..", &printed).exits(1);
    }
    sixtyfour("generate cover --given '3/3/3  Legend: per rank 1'").refuses("--per-rank");
    sixtyfour("swap --start 'N2/3/3  Legend: attacks 1'").refuses("quotas cannot be used here");
}

#[test]
fn bad_quotas_are_refused_with_their_cause() {
    for (flags, cause) in [
        ("--per-rank 3..1", "empty range"),
        ("--per-file 1-3", "no range"),
        ("--attacks ..", "no range"),
        ("--attacks -1", "no range"),
        ("--times 99999999999999999999", "too large"),
        ("--per-region 2", "only with --regions"),
        ("--regions ../..", "no square is in a region"),
        (
            "--regions AB/AB --board 3",
            "the grid of regions is 2x2, but the board is 3x3",
        ),
        ("--attacks 1 --peaceful", "does not go with --peaceful"),
        ("--times 2 --explain", "does not go with --times"),
        ("--given '3/3/3  Legend: times 2..1'", "empty range"),
    ] {
        sixtyfour(&format!("cover 2Q {flags}")).refuses(cause);
    }
}

#[test]
fn a_sum_shows_what_is_impossible() {
    for (puzzle, sum) in [
        (
            "place 9K --per-file ..1",
            "8 files of 1 leave room for 8 pieces, and the puzzle has 9",
        ),
        (
            "place --most king --per-rank 2 --per-file 1",
            "8 ranks of 2 need 16 pieces, but 8 files of 1 leave room for 8",
        ),
        ("place 7N --attacks 1", "7 times 1 is odd"),
        (
            "place K --board 1x3 --per-rank 2",
            "1 rank of 2 needs 2 pieces",
        ),
        (
            "place --most king --board 4 --per-rank 5",
            "a rank needs 5 pieces, and has room for 4",
        ),
    ] {
        sixtyfour(puzzle).exits(1).says(sum);
    }
}

#[test]
fn a_grid_of_regions_under_another_flag_is_pointed_to_its_own() {
    let given = sixtyfour_fed("place --queens 4 --given -", "AABB\nACCB\nACDB\nDDDB");
    given.warns("--regions").refuses("sixtyfour stars");
    let colours = "🟥🟥🟦🟦\n🟥🟩🟩🟦\n🟥🟩🟨🟦\n🟨🟨🟨🟦";
    let marked = sixtyfour_fed("place --queens 4 --count --stand-on -", colours);
    marked.warns("Every square is marked").warns("--regions");
}
