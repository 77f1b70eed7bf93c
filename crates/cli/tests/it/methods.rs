//! Which method answered, and the limits that hold for all of them.

use crate::program::sixtyfour;

#[test]
fn an_answer_names_its_method_and_verbose_tells_of_all_that_ran() {
    for (arguments, method) in [
        ("cover --pieces 4Q+B", "covering"),
        ("cover --pieces 4Q+B --method random", "random"),
        ("place --pieces 16Q+N --board 16", "settled"),
        ("place --queens 9 --board 9 --count", "n-queens"),
        ("place --rooks 12 --board 12 --count", "lines"),
        ("place --most knight --board 16", "linear"),
    ] {
        let quiet = sixtyfour(&format!("{arguments} --json"));
        assert_eq!(quiet.json()["method"], method, "{arguments}");
        let verbose = sixtyfour(&format!("{arguments} --verbose"));
        let last = verbose.stderr.lines().last().unwrap();
        assert!(last.starts_with(&format!("{method}: ")), "{last}");
        assert!(quiet.stderr.is_empty() && !verbose.stdout.contains(last));
    }
}

#[test]
fn a_stopped_answer_names_no_method() {
    let stopped = sixtyfour("place --queens 24 --board 24 --count --json --timeout 0.05").exits(3);
    assert!(stopped.json().get("method").is_none());
}

#[test]
fn an_export_that_is_stopped_ends_in_a_line_that_no_solver_reads() {
    for format in ["cnf", "lp"] {
        let puzzle = "cover --pieces 200Q+200nightrider --board 32 --torus";
        let cut = sixtyfour(&format!("{puzzle} --export {format} --timeout 0.05")).exits(3);
        assert!(cut.stdout.lines().last().unwrap().starts_with("! "));
    }
}

#[test]
fn a_low_limit_on_memory_changes_no_value() {
    let most = sixtyfour("place --most knight --board 16 --memory 1 --json").exits(0);
    assert_eq!(most.json()["pieces"].as_array().unwrap().len(), 128);
}
