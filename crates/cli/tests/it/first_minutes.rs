//! What a newcomer types either works, or is answered with commands that do.
#![cfg(unix)]

use crate::examples::shell;
use crate::program::{sixtyfour, sixtyfour_in};

/// The commands that are advised for `typed`, which must exit with `code`. Each must succeed.
#[track_caller]
fn advised(typed: &str, code: i32) -> Vec<String> {
    let ran = sixtyfour(typed).exits(code);
    let lines = ran.stdout.lines().chain(ran.stderr.lines());
    let commands = Vec::from_iter(lines.filter_map(|line| line.strip_prefix("  sixtyfour ")));
    let folder = tempfile::tempdir().unwrap();
    for command in &commands {
        let answer = shell(folder.path(), &format!("sixtyfour {command}"));
        assert_eq!(answer.code, Some(0), "advised for {typed}: {answer:#?}");
    }
    commands.into_iter().map(String::from).collect()
}

#[test]
fn an_army_is_taken_in_plain_words() {
    for (words, flags) in [
        ("cover 4Q+B", "cover --queens 4 --bishops 1"),
        ("cover four queens and a bishop", "cover --pieces 4Q+B"),
        ("place 8 queens", "place --queens 8"),
        ("place eight --board 9 queens", "place --queens 8 --board 9"),
        ("place sixteen kings", "place --kings 16"),
        ("place 2X --define X=NN", "place --pieces 2X --define X=NN"),
    ] {
        assert_eq!(sixtyfour(words).exits(0).stdout, sixtyfour(flags).stdout);
    }
    sixtyfour("cover 4Q --bishops 1").refuses("does not go with --bishops");
    sixtyfour("table 4..5 place {n} queens --count").exits(0);
}

#[test]
fn a_mistake_is_answered_with_the_command_that_was_meant() {
    #[rustfmt::skip]
    let cases = [
        // No command, or a misspelt one.
        ("queens 8", "place 8 queens --board 8"),
        ("n-queens", "place --most queen"),
        ("nqueens 12", "place 12 queens --board 12"),
        ("queens 100", "place 100 queens --board 100"),
        ("--queens 6 --count", "place --queens 6 --count --board 6"),
        ("solve the 8 queens puzzle", "place 8 queens --board 8"),
        ("solve", "cover 4Q+B"),
        ("cuver 4Q+B", "cover 4Q+B"),
        ("Place 8 Queens", "place 8 Queens"),
        ("--count place 8Q", "place 8Q --count"),
        ("guarini", "swap --puzzle guarini --steps"),
        ("flip", "coins flip HHTH/THHH/TTHT/HHTH --key 9"),
        ("version", "--version"),
        ("-v", "--version"),
        // An army in other words.
        ("place queens", "place --most queen"),
        ("place queens 8", "place 8 queens"),
        ("place n queens", "place --most queen"),
        ("place 8", "place eight queens"),
        ("place 8 quens", "place 8 queens"),
        ("place --queens eight", "place 8 queens"),
        ("place --amazons 10 --board 10", "place 10 amazons --board 10"),
        ("place 12 queens on a 12x12 board", "place 12 queens --board 12x12"),
        ("cover --pieces 5quenes", "cover --pieces 5Q"),
        ("cover --fewest qeen", "cover --fewest queen"),
        // A flag that is misspelt, has the wrong dashes, or belongs to another command.
        ("place --qeens 8", "place --queens 8"),
        ("place -queens 8", "place --queens 8"),
        ("place —queens 8", "place --queens 8"),
        ("place -n 8", "place --queens 8"),
        ("place --queens=8 --cont", "place --queens 8 --count"),
        ("place 8 queens count", "place 8 queens --count"),
        ("place 10 queens --size 10", "place 10 queens --board 10"),
        ("cover fewest kings", "cover --fewest king"),
        ("place --fewest queen", "place --most queen"),
        ("place 8Q --guarded", "place 8Q"),
        ("cover 4Q+B --solve", "cover 4Q+B"),
        ("cover 5Q --method evolv", "cover 5Q --method evolve"),
        // A value without its flag, or without its quotes.
        ("swap 4x7", "swap --board 4x7"),
        ("swap guarini", "swap --puzzle guarini"),
        ("swap --depth 5", "swap"),
        ("coins 4", "coins --board 4"),
        ("armies 1 --board 3", "armies --size 1 --board 3"),
        ("generate cover easy", "generate cover --difficulty easy"),
        ("cover --pieces 5 queens", "cover --pieces '5 queens'"),
        ("cover 4Q --given Ba1 Nh8", "cover 4Q --given 'Ba1 Nh8'"),
        ("swap --after a2-b3 e2-d3 --hint", "swap --after 'a2-b3 e2-d3' --hint"),
        ("check Qa1 Qb3 --peace-only", "check 'Qa1 Qb3' --peace-only"),
        // Too little to guess from.
        ("coins flip", "coins flip 1101/0111/0010/1101 --key 9"),
        ("merge", "cover --queens 5 --count --shard 1/2 --json > 1.json"),
        ("cover 4Q+B --board 4000", "cover 4Q+B"),
    ];
    for (typed, meant) in cases {
        let first = advised(typed, 2).into_iter().next();
        assert_eq!(first.as_deref(), Some(meant), "{typed}");
    }
}

#[test]
fn the_cause_is_told_once_and_nothing_far_fetched_is_suggested() {
    for (typed, cause) in [
        ("solve", "there is no command 'solve'"),
        ("place --n 8", "place does not take '--n'"),
        (
            "place --fewest queen",
            "place does not take --fewest, a flag of cover",
        ),
        ("--count place 8Q", "--count comes after its command"),
        (
            "cover 4Q --count --all --stats",
            "--count does not go with --all; leave one out, as in: sixtyfour cover 2Q --board 4 --count",
        ),
    ] {
        let told = sixtyfour(typed).exits(2).stderr;
        assert_eq!(told.lines().next().unwrap(), format!("error: {cause}"));
        assert!(!told.contains("tip:") && !told.contains("Usage:"), "{told}");
    }
}

#[test]
fn a_control_character_is_never_put_into_advice() {
    let told = sixtyfour("check Qa1 '\u{1b}[2J'").exits(2).stderr;
    assert!(!told.contains('\u{1b}'), "{told}");
}

#[test]
fn an_army_without_room_is_shown_where_it_has_some() {
    #[rustfmt::skip]
    let cases: [(&str, i32, &[&str]); 10] = [
        ("place --queens 12", 1, &["place --pieces 12Q --board 12x12"]),
        ("place 17 kings --all", 1, &["place --pieces 17K --board 9x9"]),
        ("place --queens 9 --pawns 1", 1, &["place 9 queens --given '#d5'", "place --pieces 9Q+P --board 10x10"]),
        ("place --queens 100", 2, &["place --pieces 100Q --board 100x100"]),
        ("place 100 knights", 2, &["place --pieces 100N --board 15x15"]),
        ("cover 10 kings --board 3", 2, &["cover --pieces 10K --board 4x4"]),
        ("cover 5Q --board 4 --stand-on diagonal", 2, &["cover --board 4x4 --stand-on diagonal --fewest queen"]),
        // The board was chosen, or the answer is for a program.
        ("place --queens 3 --board 3", 1, &[]),
        ("place 9R --given Ka1", 1, &[]),
        ("place --queens 12 --json", 1, &[]),
    ];
    for (typed, code, commands) in cases {
        assert_eq!(advised(typed, code), commands, "{typed}");
    }
    let pawn = sixtyfour("place --queens 9 --pawns 1").says("may not be attacked either");
    pawn.says("A wall only blocks");
}

#[test]
fn the_short_help_fits_a_screen_and_leads_with_three_examples() {
    for command in ["cover", "place", "check", "swap", "generate cover"] {
        let help = sixtyfour(&format!("{command} -h")).exits(0).stdout;
        let lines = Vec::from_iter(help.lines());
        assert!(lines.len() < 24, "{help}");
        assert!(
            lines.iter().all(|line| line.chars().count() <= 80),
            "{help}"
        );
        assert_eq!(lines[2], "Examples:");
        assert!(
            lines[3..6]
                .iter()
                .all(|line| line.starts_with("  sixtyfour ")),
            "{help}"
        );
        assert!(
            help.ends_with(&format!("sixtyfour {command} --help\n")),
            "{help}"
        );
    }
    sixtyfour("cover --help").says("--division");
}

#[test]
fn generate_cover_takes_every_flag_that_its_help_lists() {
    let help = sixtyfour("generate cover --help").exits(0).stdout;
    let listed = help
        .lines()
        .filter_map(|line| line.strip_prefix("      --"));
    let folder = tempfile::tempdir().unwrap();
    for line in listed {
        let flag = line.split(' ').next().unwrap();
        let value = match flag {
            "difficulty" => "easy",
            "answers" | "output" => "a.svg",
            "paper" => "a4 --output a.pdf",
            "pieces" => "Q+R+B",
            "given" => "...../.#.../...../...../.....",
            "mark" => "o --kind rook --given ..../.o../..../....",
            "pairs" => "0",
            "title" => "Monday --output a.svg",
            "site" => "https://example.org",
            "kind" => "rook --given 0000/0100/0000/0000",
            _ if line.contains(" <") => "4",
            _ => "",
        };
        let limit = if flag == "timeout" {
            ""
        } else {
            "--timeout 0.2"
        };
        let ran = sixtyfour_in(
            folder.path(),
            &format!("generate cover --{flag} {value} {limit}"),
        );
        assert!(matches!(ran.code, Some(0 | 3)), "{ran:#?}");
    }
}
