//! `--any`, `--by-size`, `--memory` and `table`.

use serde_json::{Value, json};

use crate::program::{sixtyfour, sixtyfour_fed, sixtyfour_in};

/// The largest n of each published table that is checked.
const QUICK: usize = 6;

fn answer(arguments: &str) -> Value {
    sixtyfour(&format!("{arguments} --json")).exits(0).json()
}

fn table(arguments: &str) -> String {
    sixtyfour(&format!("table {arguments}")).exits(0).stdout
}

#[test]
fn the_quick_terms_of_every_published_table() {
    let rows = include_str!("../../../../docs/data/tables.tsv").lines();
    for row in rows.filter(|row| !row.starts_with('#')).skip(1) {
        let [_, question, key, _, _, first, terms] = Vec::from_iter(row.split('\t'))[..] else {
            panic!("{row}");
        };
        let terms = (first.parse().unwrap()..=QUICK).zip(terms.split(','));
        let terms = Vec::from_iter(terms);
        let published = String::from_iter(terms.iter().map(|(n, term)| format!("{n} {term}\n")));
        let (last, _) = terms.last().unwrap();
        let ours = table(&format!("--bfile {key} {first}..{last} {question}"));
        assert_eq!(ours, published, "{row}");
    }
}

#[test]
fn any_number_is_counted_by_size_and_listed() {
    let puzzle = "cover --any king --board 2";
    let count = answer(&format!("{puzzle} --count --by-size"));
    assert_eq!(
        count["by_size"],
        json!({"1": "4", "2": "6", "3": "4", "4": "1"})
    );
    assert_eq!([&count["solutions"], &count["classes"]], ["15", "5"]);
    assert!(
        answer(&format!("{puzzle} --count"))
            .get("by_size")
            .is_none()
    );
    sixtyfour(&format!("{puzzle} --count --by-size")).says("2             6\n");

    let listed = sixtyfour("place --any rook --kings 1 --board 2x3 --all --json").items();
    let mut sizes = Vec::from_iter(listed.iter().map(|item| item["size"].as_u64().unwrap()));
    sizes.sort_unstable();
    assert_eq!(sizes, [0, 0, 0, 0, 0, 0, 1, 1, 1, 1]);
    let listed = sixtyfour("place --any queen --board 1 --all").exits(0);
    assert_eq!(listed.stdout.lines().count(), 2);

    let none = sixtyfour("cover --any king --board 1 --guarded --count --by-size --json");
    assert_eq!(none.exits(1).json()["by_size"], json!({}));
}

#[test]
fn sizes_survive_shards_checkpoints_and_pictures() {
    for puzzle in ["place --any queen --board 6", "cover --any king --board 4"] {
        let count = format!("{puzzle} --count --by-size");
        let shard = |nth| answer(&format!("{count} --shard {nth}/2"));
        let merged = sixtyfour_fed("merge - --json", format!("{}{}", shard(1), shard(2)));
        assert_eq!(
            merged.exits(0).json(),
            sixtyfour(&format!("{count} --json")).result()
        );

        let folder = tempfile::tempdir().unwrap();
        for _ in ["begun", "resumed"] {
            let saved = sixtyfour_in(folder.path(), &format!("{count} --checkpoint c --json"));
            assert_eq!(
                saved.exits(0).result(),
                sixtyfour(&format!("{count} --json")).result()
            );
        }
    }
    let folder = tempfile::tempdir().unwrap();
    sixtyfour_in(
        folder.path(),
        "cover --any king --board 4 --count --output a.svg",
    )
    .exits(0);
    assert!(folder.path().join("a.svg").exists());
}

#[test]
fn each_format() {
    let question = "3..4 cover --fewest queen --count";
    let text = [
        " n  size  solutions  classes  status",
        " 3     1          1        1  solved",
        " 4     2         12        3  solved\n",
    ];
    assert_eq!(table(question), text.join("\n"));
    assert_eq!(
        table(&format!("--csv {question}")),
        "n,status,size,solutions,classes,lower_bound,upper_bound\n\
         3,solved,1,1,1,,\n4,solved,2,12,3,,\n"
    );
    assert_eq!(table(&format!("--bfile classes {question}")), "3 1\n4 3\n");
    for arguments in [format!("--json {question}"), format!("{question} --json")] {
        let mut rows = sixtyfour(&format!("table {arguments}")).exits(0).items();
        assert_eq!(rows[1].as_object_mut().unwrap().remove("n").unwrap(), 4);
        assert_eq!(rows[1], answer("cover --fewest queen --count --board 4"));
    }
    assert_eq!(
        table("--bfile length 5..7 swap --board 4x{n}"),
        "5 36\n6 24\n7 24\n"
    );
}

#[test]
fn two_variables_in_each_format() {
    let question = "--by 1..{n} 1..3 cover --fewest queen --peaceful --board {2n}x{m}";
    let grid = [
        "size",
        "n\\m     1     2     3",
        "  1     1",
        "  2     1     2",
        "  3     1     2     2\n",
    ];
    assert_eq!(table(question), grid.join("\n"));
    assert_eq!(
        table(&format!("--bfile size {question}")),
        "1 1\n2 1\n3 2\n4 1\n5 2\n6 2\n"
    );
    assert!(
        table(&format!("--csv {question}"))
            .starts_with("n,m,status,size,lower_bound,upper_bound\n1,1,solved,1,,\n")
    );
    assert_eq!(
        sixtyfour(&format!("table --json {question}")).items()[4]["m"],
        2
    );
    sixtyfour("table 1..2 place --queens {m}").refuses("--by 1..{n}");
    sixtyfour("table --by 1..2 1..2 place --queens {n}").refuses("put that in");
}

#[test]
fn the_empty_board_has_one_placement() {
    assert_eq!(
        table("--bfile solutions 0..2 place --queens {n} --count"),
        "0 1\n1 1\n2 0\n"
    );
    assert_eq!(
        table("--bfile solutions 1..3 place --any king --board {n-1} --count"),
        "1 1\n2 2\n3 5\n"
    );
    assert_eq!(
        table("--bfile solutions 0..1 place --queens 1 --board=3x{n} --count"),
        "0 0\n1 3\n"
    );
    assert_eq!(
        table("--bfile size 0..1 cover --fewest queen"),
        "0 0\n1 1\n"
    );
    sixtyfour("table 0..1 place --any king --board {n-1} --count").refuses("is -1");
}

#[test]
fn a_b_file_has_no_gap() {
    // A knight's cover that is guarded needs a side of 4, and three queens in peace leave no room on 3×3.
    let late = sixtyfour("table --bfile size 3..4 cover --fewest knight --guarded").exits(0);
    assert_eq!(late.warns("no term for n = 3").stdout, "4 6\n");
    let ended = sixtyfour("table --bfile covered 1..4 place --queens {n} --best").exits(3);
    assert_eq!(ended.warns("end before n = 2").stdout, "1 1\n");
}

/// The recurrences are those of the OEIS entries A218348 and A047659, and the polynomial that of A061997.
#[test]
fn published_formulas_are_found() {
    let formula = |question| {
        sixtyfour(&format!(
            "table --json --formula solutions {question} --count"
        ))
        .exits(0)
        .json()
    };
    let wazirs = formula("1..15 cover --any wazir --board 2x{n}");
    assert_eq!(
        wazirs["recurrence"],
        serde_json::json!(["3", "2", "2", "-1", "-1"])
    );
    assert_eq!(
        (&wazirs["from"], &wazirs["spare_terms"]),
        (&6.into(), &5.into())
    );
    assert_eq!(
        wazirs["generating_function"],
        "(3*x + 2*x^2 + 2*x^3 - 2*x^4 - x^5)/(1 - 3*x - 2*x^2 - 2*x^3 + x^4 + x^5)"
    );
    assert!(formula("1..14 cover --any wazir --board 2x{n}")["recurrence"].is_null());
    let queens = formula("0..22 place --queens 3");
    assert_eq!(
        queens["recurrence"],
        serde_json::json!(["5", "-8", "0", "14", "-14", "0", "8", "-5", "1"])
    );
    assert!(queens["polynomial"].is_null());
    let kings =
        "(n^8 - 54*n^6 + 72*n^5 + 995*n^4 - 2472*n^3 - 5094*n^2 + 21480*n - 17112)/24, for n >= 3";
    sixtyfour("table --formula solutions 2..26 place --kings 4 --count")
        .says("A conjecture from the 25 terms")
        .says(kings);
}

#[test]
fn an_army_may_be_empty_or_too_large() {
    let rooks = "--bfile solutions 0..5 place --rooks {n} --board 2 --count";
    assert_eq!(table(rooks), "0 1\n1 4\n2 2\n3 0\n4 0\n5 0\n");
    let crowded = table("--csv 1..1 place --queens 2 --count");
    assert!(crowded.ends_with("\n1,impossible,0,0,,\n"));
}

#[test]
fn a_grid_gives_the_board_and_a_list_does_not() {
    let question = "table --bfile solutions 1..2 place --rooks {n} --count --given";
    let fed = sixtyfour_fed(&format!("{question} -"), "#..\n...\n");
    assert_eq!(fed.exits(0).stdout, "1 5\n2 4\n");
    sixtyfour(&format!("{question} '#b2'")).refuses("for n = 1: --given");
}

#[test]
fn a_stopped_row_shows_its_bounds_and_ends_a_b_file() {
    let question = "29..30 cover --fewest knight --timeout 0.2";
    let csv = sixtyfour(&format!("table --csv {question}"))
        .exits(3)
        .stdout;
    assert_eq!(csv.lines().count(), 3);
    for line in csv.lines().skip(1) {
        let cells = Vec::from_iter(line.split(','));
        assert_eq!(cells[1..3], ["stopped", ""]);
        assert!(cells[3].parse::<usize>().is_ok());
    }
    sixtyfour(&format!("table {question}"))
        .exits(3)
        .says("stopped, at least");
    let ended = sixtyfour(&format!("table --bfile size {question}")).exits(3);
    assert_eq!((&*ended.stdout, ended.stderr.lines().count()), ("", 1));
}

#[test]
fn the_timeout_begins_afresh_for_each_row() {
    let question = "cover --fewest knight --board 3{n} --timeout 0.3";
    let begun = std::time::Instant::now();
    sixtyfour(&format!("table 0..2 {question}")).exits(3);
    assert!(begun.elapsed().as_secs_f64() >= 0.9);
}

#[test]
fn each_row_has_its_own_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let question = "table 4..5 place --queens {n} --count --checkpoint";
    sixtyfour_in(folder.path(), &format!("{question} c")).refuses("a file for each row");
    sixtyfour_in(folder.path(), &format!("{question} c{{n}}")).exits(0);
    sixtyfour_in(folder.path(), "merge c5").says("10 solutions");
}

#[test]
fn bad_input_comes_with_an_example_that_works() {
    for (arguments, cause) in [
        ("table 8..1 place --queens {n}", "runs backward"),
        ("table 1..1025 place --queens {n}", "runs past 1024"),
        ("table --by 1..200 1..200 place --queens {m}", "10000 rows"),
        ("table 1..3 place --queens {n^2}", "not a sum"),
        ("table 1-8 place --queens {n}", "FIRST..LAST"),
        ("table place --queens {n}", "FIRST..LAST"),
        (
            "table --bfile size 1..4 place --queens {n} --count",
            "it has solutions and classes",
        ),
        (
            "table --bfile solutions 1..4 place --queens {n}",
            "add --count",
        ),
        ("table 1..4 place --queens {n} --csv", "before the range"),
        ("table 1..4 place --queens {n} --all", "--all does not go"),
        (
            "table 1..4 place --queens {n} --export lp",
            "--export does not go",
        ),
        (
            "table 1..4 place --queens {n} --count --shard 1/2",
            "--shard does not go",
        ),
        ("table 1..4 place --queens 2 --board 4", "would be the same"),
        ("table 1..4 man", "cover, place or swap"),
        ("cover --any king", "--any goes only with --count"),
        ("place --any king --stats", "--any goes only with"),
        (
            "cover --any king --fewest king --count",
            "--any does not go with --fewest",
        ),
        (
            "cover --any king --all --by-size",
            "--by-size goes only with",
        ),
        (
            "cover --kings 9 --count --by-size",
            "--by-size goes only with",
        ),
    ] {
        let ran = sixtyfour(arguments).exits(2).warns(cause);
        assert_eq!(ran.stdout, "");
        let (_, example) = ran.stderr.split_once("as in: sixtyfour ").unwrap();
        sixtyfour(example).exits(0);
    }
    sixtyfour("table --csv 1..4 place --queens {n} --json")
        .refuses("--json does not go with --csv");
}

#[test]
fn a_count_that_cannot_fit_says_what_it_needs() {
    let folder = tempfile::tempdir().unwrap();
    let count = "cover --any knight --board 20 --count --memory 20";
    sixtyfour(count).exits(3).says("needs about");
    for flags in ["", "--shard 1/2", "--checkpoint c"] {
        let ran = sixtyfour_in(folder.path(), &format!("{count} {flags} --json"));
        let needs = ran.exits(3).json()["needs_megabytes"].clone();
        assert!(needs.as_str().unwrap().parse::<u64>().unwrap() > 20);
    }
}
