//! Flags that several commands share, and flags in conflict.

use std::net::{Ipv4Addr, TcpListener};

use crate::program::{sixtyfour, sixtyfour_in};

#[test]
fn memory_is_read_alike_by_every_command() {
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let play = format!(
        "play --no-open --port {}",
        taken.local_addr().unwrap().port()
    );
    sixtyfour(&format!("{play} --memory 500MB")).refuses("is in use");
    sixtyfour("swap --memory 500MB").exits(0);
    for command in ["swap", &play] {
        sixtyfour(&format!("{command} --memory -1")).refuses("megabytes above 0");
    }
}

#[test]
fn a_conflict_is_told_alike_in_any_order() {
    for (arguments, cause) in [
        ("cover --count --all", "--count does not go with --all"),
        ("cover --all --count", "--count does not go with --all"),
        ("place --most king --best", "--best does not go with --most"),
        (
            "--json place --queens 1 --export lp",
            "--export does not go with --json",
        ),
    ] {
        sixtyfour(arguments).refuses(cause);
    }
}

#[test]
fn the_example_of_every_conflict_works() {
    for example in puzzle_report::conflicts::examples() {
        let folder = tempfile::tempdir().unwrap();
        sixtyfour_in(folder.path(), &example["sixtyfour ".len()..]).exits(0);
    }
}

#[test]
fn a_flag_with_its_default_value_is_in_no_conflict() {
    sixtyfour("cover 3Q --board 5 --method Exact --count").exits(0);
}

#[test]
fn the_version_is_followed_by_a_commit_or_by_nothing() {
    let said = sixtyfour("--version").exits(0).stdout;
    let named = concat!("sixtyfour ", env!("CARGO_PKG_VERSION"));
    let rest = said.trim_end().strip_prefix(named).unwrap();
    let commit = rest.trim_matches([' ', '(', ')']);
    assert!(
        commit.chars().all(|digit| digit.is_ascii_hexdigit()),
        "{said}"
    );
}
