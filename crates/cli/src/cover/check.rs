//! `check`: what each position leaves uncovered, and why.

use puzzle_report::cover::{self, CheckArguments, Task};
use puzzle_report::words::{counted, grouped};
use puzzle_report::{Render, Status};
use serde_json::Value;

use super::flags::{NotationFlags, RuleFlags};
use crate::failure::Failure;
use crate::input::TextOrFile;
use crate::run::{Flag, Run};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sixtyfour check 'Qa1 Qg1 Qf4 Qd7 Bd1'
  sixtyfour check Q3/4/2N1/4 --peaceful
  sixtyfour check '.#./.Q./...' --output check.png
  sixtyfour check '2 4 1 3 5' --kind queen --peace-only --torus
  sixtyfour cover --queens 5 --json | sixtyfour check - --guarded
  sixtyfour place --queens 6 --board 6 --all | sixtyfour check - --peace-only")]
pub(crate) struct Check {
    /// A piece list, FEN or grid, or a list of them; a file that holds it; or - for standard input
    #[arg(allow_hyphen_values = true)]
    position: String,
    #[command(flatten)]
    notation: NotationFlags,
    #[command(flatten)]
    rules: RuleFlags,
    /// Judge a placement: no piece attacks another, and nothing need be covered
    #[arg(long, help_heading = "The rules")]
    peace_only: bool,
    /// Judge two sides, which may attack their own colour: Black's army, or same
    #[arg(long, value_name = "ARMY", help_heading = "The rules")]
    against: Option<String>,
}

impl Check {
    pub(crate) fn run(self, run: &Run) -> Result<Status, Failure> {
        let arguments = CheckArguments {
            position: self.position,
            board: self.notation.arguments(),
            task: match self.peace_only {
                true => Task::Place,
                false => Task::Cover(self.rules.rules()),
            },
            against: self.against,
        };
        match &arguments.judge(&TextOrFile)?[..] {
            [only] => run.reply(only),
            several => list(several, run),
        }
    }
}

/// Prints a verdict a line. The list passes only if every board does.
fn list(checks: &[cover::Check], run: &Run) -> Result<Status, Failure> {
    let boards = counted(checks.len(), "board");
    run.refuse(&[Flag::Output], &format!("a list of {boards}"))?;
    let mut stream = run.stream();
    let _ = (checks.iter().zip(1..)).try_for_each(|(check, nth)| match run.has(Flag::Json) {
        true => stream.line(Value::Object(check.json())),
        false => stream.line(check.line(nth)),
    });
    match stream.finish() {
        Ok(()) | Err(Failure::ClosedPipe) => {}
        Err(failure) => return Err(failure),
    }
    let failed = checks.iter().filter(|it| it.status() == Status::Failed);
    let (status, end) = match failed.count() {
        0 => (Status::Solved, "all pass".to_owned()),
        failed => (Status::Failed, format!("{} failed", grouped(failed))),
    };
    run.note(format_args!("{boards}: {end}."));
    Ok(status)
}
