//! `check`: what each position leaves uncovered, and why.

use puzzle_report::cover::{self, Aim, CheckArguments, PuzzleArguments, Request, Task};
use puzzle_report::words::{counted, grouped};
use puzzle_report::{Refusal, Render, Status};
use serde_json::Value;

use super::flags::{NotationFlags, RuleFlags, TimesFlag};
use crate::failure::Failure;
use crate::input::TextOrFile;
use crate::memory::MemoryFlag;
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
    times: TimesFlag,
    #[command(flatten)]
    rules: RuleFlags,
    /// Judge a placement: no piece attacks another, but for --attacks, and nothing need be covered
    #[arg(long, help_heading = "The rules")]
    peace_only: bool,
    /// Judge two sides, which may attack their own colour: Black's army, or same
    #[arg(long, value_name = "ARMY", help_heading = "The rules")]
    against: Option<String>,
}

impl Check {
    pub(crate) fn run(self, run: &Run) -> Result<Status, Failure> {
        let mut arguments = CheckArguments {
            position: self.position,
            board: self.notation.arguments(),
            task: match self.peace_only {
                true => Task::Place {
                    xray: self.rules.rules().xray,
                },
                false => Task::Cover(self.rules.rules()),
            },
            against: self.against,
        };
        arguments.board.quotas.times = self.times.times;
        reply(arguments.judge(&TextOrFile)?, run)
    }
}

/// Judges the `answers` of `--check` against a puzzle.
pub(super) fn answers(
    (puzzle, aim): (PuzzleArguments, Aim<&str>),
    answers: &str,
    memory: &MemoryFlag,
    run: &Run,
) -> Result<Status, Failure> {
    let search = |request: Request| {
        run.search(|watch| request.within(memory.allowed()).answer(watch, &mut ()))
    };
    reply(puzzle.judge(&TextOrFile, aim, answers, search)?, run)
}

/// Prints one verdict in full or, of several, one a line. A list passes only if every board does.
fn reply(
    checks: impl Iterator<Item = Result<cover::Check, Refusal>>,
    run: &Run,
) -> Result<Status, Failure> {
    let mut checks = checks.peekable();
    let first = checks.next().expect("a text has a board, or is refused")?;
    match checks.peek() {
        None => {
            return run
                .check_chessboard(first.size())
                .and_then(|()| run.reply(&first));
        }
        Some(Err(fault)) => return Err(fault.clone().into()),
        Some(Ok(_)) => run.refuse(&[Flag::Output], "a list of boards")?,
    }
    let (mut stream, mut remark) = (run.stream(), None);
    let (mut boards, mut failed, mut is_stopped) = (0, 0, false);
    for check in [Ok(first)].into_iter().chain(checks) {
        // The verdicts so far stand, even if a later board is refused.
        let check = check.inspect_err(|_| drop(run.print("")))?;
        boards += 1;
        failed += usize::from(check.status() == Status::Failed);
        is_stopped |= check.status() == Status::Stopped;
        if remark.is_none() && check.status() == Status::Solved {
            remark = check.remark().map(|it| format!("Board {boards}: {it}"));
        }
        let printed = match run.has(Flag::Json) {
            true => stream.line(Value::Object(check.json())),
            false => stream.line(check.line(boards)),
        };
        if printed.is_break() || run.is_interrupted() {
            is_stopped = true;
            break;
        }
    }
    stream.finish()?;
    let (status, end) = match failed {
        0 if is_stopped => (Status::Stopped, "none failed before the stop".to_owned()),
        0 => (Status::Solved, "all pass".to_owned()),
        failed => (Status::Failed, format!("{} failed", grouped(failed))),
    };
    remark.into_iter().for_each(|remark| run.note(remark));
    run.note(format_args!("{}: {end}.", counted(boards, "board")));
    Ok(status)
}
