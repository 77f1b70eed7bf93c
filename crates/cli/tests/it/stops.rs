//! Signals, closed pipes, and the files that must outlast them.
#![cfg(unix)]

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::long_runs::wait_for;
use crate::program::{EXECUTABLE, Ran, command, sixtyfour, sixtyfour_fed, sixtyfour_in};

const ENDLESS: &str = "place --queens 24 --board 24 --count --checkpoint c --json";

/// Runs a line of shell in which `$0` is the program.
fn shell(folder: &Path, line: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", line, EXECUTABLE]).current_dir(folder);
    shell.stdout(Stdio::piped()).stderr(Stdio::piped());
    shell
}

/// Starts a count with the checkpoint `c`, and waits until it has saved that.
fn counting(mut command: Command, folder: &Path) -> Child {
    let mut child = command.current_dir(folder).spawn().unwrap();
    while !folder.join("c").exists() {
        assert!(child.try_wait().unwrap().is_none());
        sleep(Duration::from_millis(10));
    }
    child
}

fn signal(child: &Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    assert!(shell(".".as_ref(), &kill).status().unwrap().success());
}

/// Asserts that `child` dies by a signal or, for `None`, exits. Only the first ends a shell's loop.
#[track_caller]
fn ended_by(child: Child, signal: Option<i32>) -> Ran {
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), signal, "{output:?}");
    Ran::new("", output)
}

fn first_line(child: &mut Child) -> String {
    let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    lines.next().unwrap().unwrap()
}

#[test]
fn a_signal_ends_the_program_once_it_has_printed_and_saved() {
    for (name, number) in [("INT", SIGINT), ("TERM", SIGTERM)] {
        let folder = tempfile::tempdir().unwrap();
        let child = counting(command(ENDLESS), folder.path());
        signal(&child, name);
        let printed = ended_by(child, Some(number)).json();
        assert_eq!(printed["status"], "stopped");
        let saved = wait_for(&folder.path().join("c"), |_| true);
        assert!(printed["lower_bound"].is_string());
        assert_eq!(saved["lower_bound"], printed["lower_bound"]);
    }
}

#[test]
fn a_signal_counts_for_more_than_the_pipe_that_it_closes() {
    let mut child = command("cover --queens 20 --all").spawn().unwrap();
    first_line(&mut child);
    signal(&child, "INT");
    sleep(Duration::from_millis(200));
    drop(child.stdout.take());
    ended_by(child, Some(SIGINT));
}

#[test]
fn a_second_ctrl_c_ends_a_program_that_cannot_print() {
    let mut child = command("cover --queens 20 --all").spawn().unwrap();
    first_line(&mut child);
    // The pipe fills meanwhile.
    sleep(Duration::from_millis(300));
    while child.try_wait().unwrap().is_none() {
        signal(&child, "INT");
        sleep(Duration::from_millis(20));
    }
    ended_by(child, Some(SIGINT));
}

#[test]
#[cfg(target_os = "linux")]
fn sighup_does_too_unless_it_is_ignored() {
    // The tests themselves may be running under `nohup`.
    for (setting, death) in [("default", Some(1)), ("ignore", None)] {
        let folder = tempfile::tempdir().unwrap();
        let line = format!("exec env --{setting}-signal=HUP \"$0\" {ENDLESS} --timeout 8");
        let child = counting(shell(folder.path(), &line), folder.path());
        signal(&child, "HUP");
        assert_eq!(ended_by(child, death).json()["status"], "stopped");
    }
}

#[test]
fn a_signal_ends_a_table_after_its_row() {
    let folder = tempfile::tempdir().unwrap();
    symlink("c24", folder.path().join("c")).unwrap();
    let table = "table 24..26 place --queens {n} --count --checkpoint c{n} --json";
    let child = counting(command(table), folder.path());
    signal(&child, "TERM");
    assert_eq!(ended_by(child, Some(SIGTERM)).json()["n"], 24);
}

#[test]
fn drawing_stops_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "cover --pawns 700 --board 32 --json --output a.gif";
    let mut child = command(arguments).current_dir(&folder).spawn().unwrap();
    assert!(first_line(&mut child).contains("solved"));
    signal(&child, "INT");
    ended_by(child, Some(SIGINT)).warns("a.gif was not written");

    let full = format!("{0}/{0}", ["PPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPP"; 8].join("/"));
    let timed = format!("check {full} --output a.gif --timeout 0.01");
    sixtyfour_in(folder.path(), &timed)
        .exits(3)
        .warns("a.gif was not written");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_stopped_search_still_gets_its_picture() {
    let folder = tempfile::tempdir().unwrap();
    let hopeless = "cover --queens 1 --board 4 --best --method evolve --timeout 0.3";
    sixtyfour_in(folder.path(), &format!("{hopeless} --output a.svg")).exits(3);
    assert!(folder.path().join("a.svg").exists());
}

#[test]
fn a_closed_pipe_loses_no_file() {
    for arguments in [
        "generate coins --batch 40 --board 4 --seed 1",
        "generate cover --batch 5 --board 5 --seed 1 --json",
        "place --queens 6 --board 6 --all",
        "cover --queens 5",
    ] {
        let [whole, piped] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let arguments = format!("{arguments} --output q.svg");
        sixtyfour_in(whole.path(), &arguments).exits(0);
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = command(&arguments)
            .current_dir(&piped)
            .stdout(writer)
            .output();
        Ran::new(&arguments, ran.unwrap()).exits(0);
        let [whole, piped] = [whole, piped].map(|at| fs::read(at.path().join("q.svg")).unwrap());
        assert!(whole == piped, "{arguments}");
    }
}

#[test]
fn a_file_keeps_its_mode_its_links_and_its_protection() {
    for (flags, name) in [("--output", "f.svg"), ("--count --checkpoint", "f.json")] {
        let folder = tempfile::tempdir().unwrap();
        let (link, target) = (
            folder.path().join(name),
            folder.path().join("in/target.svg"),
        );
        let endless = "place --queens 24 --board 24 --timeout 0.01";
        let puzzle = if flags == "--output" {
            "cover --queens 5"
        } else {
            endless
        };
        let run = || sixtyfour_in(folder.path(), &format!("{puzzle} {flags} {name}"));
        fs::create_dir(folder.path().join("in")).unwrap();
        symlink("in/link", &link).unwrap();
        symlink("target.svg", folder.path().join("in/link")).unwrap();
        let code = run().code.unwrap();
        assert!(link.is_symlink() && target.is_file());

        fs::set_permissions(&target, Permissions::from_mode(0o600)).unwrap();
        run().exits(code);
        assert_eq!(
            target.metadata().unwrap().permissions().mode() & 0o777,
            0o600
        );

        fs::set_permissions(&target, Permissions::from_mode(0o444)).unwrap();
        let kept = fs::read(&target).unwrap();
        assert_eq!(run().exits(4).warns("read-only").stdout, "");
        assert_eq!(fs::read(&target).unwrap(), kept);
    }
}

#[test]
fn a_loop_of_links_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    symlink("a.svg", folder.path().join("a.svg")).unwrap();
    sixtyfour_in(folder.path(), "cover --queens 5 --output a.svg").exits(4);
}

#[test]
fn the_next_run_clears_away_the_draft_of_a_killed_one() {
    let folder = tempfile::tempdir().unwrap();
    let files = || fs::read_dir(&folder).unwrap().count();
    let arguments = "cover --queens 5 --output a.svg";
    // Passing the limit on a file's size kills the program in the midst of writing.
    let killed = format!("ulimit -c 0; ulimit -f 1; exec \"$0\" {arguments}");
    for _ in 0..2 {
        assert!(
            !shell(folder.path(), &killed)
                .output()
                .unwrap()
                .status
                .success()
        );
        assert!(files() <= 1 && !folder.path().join("a.svg").exists());
    }
    sixtyfour_in(folder.path(), arguments).exits(0);
    assert_eq!(files(), 1);
}

#[test]
fn a_checkpoint_serves_one_run_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = counting(command(ENDLESS), folder.path());
    let second = || sixtyfour_in(folder.path(), &format!("{ENDLESS} --timeout 0.01"));
    let refused = second();
    first.kill().unwrap();
    first.wait().unwrap();
    refused.refuses("c is in use by another run");
    second().exits(3);
}

#[test]
#[cfg(target_os = "linux")]
fn a_stop_for_memory_names_the_limit_that_was_met() {
    let count = "cover --any knight --board 20 --count --threads 1";
    for (flags, limit) in [
        ("--memory 20", "; --memory allowed up to 20 MB."),
        ("", "256 MB, half of ulimit -v, and --memory can raise that"),
        ("--memory 5000", "; ulimit -v allowed up to"),
    ] {
        let line = format!("ulimit -v 500000; exec \"$0\" {count} {flags}");
        let output = shell(".".as_ref(), &line).output().unwrap();
        Ran::new(&line, output).exits(3).says(limit);
    }
}

#[test]
fn the_limit_of_merge_is_for_each_result() {
    let shard = |nth| sixtyfour(&format!("cover --queens 5 --count --shard {nth}/3 --json")).stdout;
    let padded = String::from_iter((1..=3).map(|nth| " ".repeat(600_000) + &shard(nth)));
    sixtyfour_fed("merge -", &padded)
        .exits(0)
        .says("4,860 solutions");
    let array = format!("[{}, {}, {}]", shard(1), shard(2), shard(3));
    sixtyfour_fed("merge -", array).says("4,860 solutions");
    let wide = format!("\u{feff}{}{}{}", shard(1), shard(2), shard(3));
    let wide = Vec::from_iter(wide.encode_utf16().flat_map(u16::to_le_bytes));
    sixtyfour_fed("merge -", wide)
        .exits(0)
        .says("4,860 solutions");
    sixtyfour_fed("merge -", " ".repeat(600_000) + &padded).refuses("1 MiB");
}

#[test]
#[cfg(target_os = "linux")]
fn help_that_cannot_be_written_is_an_error() {
    for arguments in ["--help", "--version", "cover -h", "help swap", "man"] {
        let full = fs::File::create("/dev/full").unwrap();
        let ran = command(arguments).stdout(full).output().unwrap();
        Ran::new(arguments, ran).exits(4).warns("cannot write");
    }
}
