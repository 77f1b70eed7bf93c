//! Judging a long list of boards, as text.

use std::fs::File;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use serde_json::json;

use super::{Bench, Job, Row, Run, stopwatch};

pub(super) fn measure(bench: &mut Bench) -> Result<()> {
    let list = tempfile::NamedTempFile::new()?;
    let mut all = Command::new(bench.sixtyfour());
    all.args(["cover", "6Q", "--all"]).stderr(Stdio::null());
    ensure!(
        all.stdout(list.reopen()?).status()?.success(),
        "the list was not made"
    );
    for arguments in ["check -", "cover 6Q --check -"] {
        let mut check = stopwatch::command(bench.sixtyfour())?;
        check.args(arguments.split(' ')).stdout(Stdio::null());
        let errors = check.stdin(File::open(&list)?).output()?.stderr;
        let errors = String::from_utf8_lossy(&errors);
        ensure!(errors.contains("1,352,644 boards: all pass."), "{errors}");
        let (seconds, megabytes) = stopwatch::reading(&errors)?;
        let run = Run {
            seconds,
            megabytes,
            stopped: false,
            printed: Vec::new(),
        };
        let job = Job::new(arguments, json!({})).within(40.0).under(20.0);
        let work = format!("`{arguments}` of `cover 6Q --all`");
        bench.record(Row::of_run(work, &job, &run, bench.l()));
    }
    Ok(())
}
