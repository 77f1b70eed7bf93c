//! `sixtyfour table`: one question for each n of a range.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use piece_cover::{Size, Watch};
use puzzle_report::Status;
use puzzle_report::table::{self, Format, Layout, Query, Row};

use crate::commands::{Command, Line};
use crate::failure::Failure;
use crate::run::{Common, Flag, Run};
use crate::{cover, input};

/// What stands for the number of a row.
const N: &str = "{n}";

const EXAMPLES: &str = "\
{n} may stand anywhere in the question, and is the board if that gives none. --timeout holds for
each row.

Examples:
  sixtyfour table 1..10 place --queens {n} --count
  sixtyfour table --csv 1..8 cover --fewest knight --count
  sixtyfour table --bfile size 3..5 place --most queen --against same
  sixtyfour table 3..7 swap --board 4x{n}";

/// `clap` takes `{n}` in a help text for a line break, unless a style stands within it.
pub(crate) fn with_braces(help: &str) -> String {
    help.replace(N, &format!("{{{}n}}", anstyle::Reset))
}

#[derive(clap::Args)]
#[command(after_help = with_braces(EXAMPLES))]
pub(crate) struct Table {
    /// Print CSV: n, the status, the answer's figures and the bounds of a stopped row
    #[arg(long, conflicts_with = "bfile")]
    csv: bool,
    /// Print an OEIS b-file of solutions, classes, size, length, covered or uncovered
    #[arg(long, value_name = "KEY")]
    bfile: Option<String>,
    /// FIRST..LAST, both included, up to 32
    range: String,
    /// A question of cover, place or swap, with its flags
    #[arg(required = true, trailing_var_arg = true, allow_hyphen_values = true)]
    question: Vec<String>,
}

/// A row that is ready to be answered.
struct Planned {
    n: usize,
    query: Query,
    timeout: Option<Duration>,
    checkpoint: Option<PathBuf>,
}

impl Table {
    /// The flags of every command that stand within the question.
    pub(crate) fn common(&self) -> Result<Common, Failure> {
        let is_own = |word: &&String| *word == "--csv" || word.starts_with("--bfile");
        if let Some(flag) = self.question.iter().find(is_own) {
            let cause = format!("{flag} is a flag of the table, and comes before the range");
            return Err(table::refusal(cause, "--csv ").into());
        }
        let line = self.line(*table::range(&self.range)?.end(), None)?;
        match line.command {
            Command::Cover(_) | Command::Place(_) | Command::Swap(_) => Ok(line.common),
            _ => Err(no_question()),
        }
    }

    /// The question with `n` put in, and with `--board` added if there is a `side`.
    fn line(&self, n: usize, side: Option<usize>) -> Result<Line, Failure> {
        let mut words = vec!["sixtyfour".to_owned()];
        words.extend((self.question.iter()).map(|word| word.replace(N, &n.to_string())));
        words.extend(side.map(|side| format!("--board={side}")));
        Line::parse_words(&Vec::from_iter(words.into_iter().map(OsString::from)))
    }

    fn plan_on(&self, n: usize, side: Option<usize>) -> Result<Planned, Failure> {
        input::rewind();
        let line = self.line(n, side)?;
        let (query, checkpoint) = match line.command {
            Command::Cover(flags) => flags.query()?,
            Command::Place(flags) => flags.query()?,
            Command::Swap(flags) => (flags.query()?, None),
            _ => return Err(no_question()),
        };
        Ok(Planned {
            timeout: line.common.timeout,
            n,
            query,
            checkpoint,
        })
    }

    fn plan(&self, n: usize) -> Result<Planned, Failure> {
        let has = |start: &str| self.question.iter().any(|word| word.starts_with(start));
        let as_typed = || match self.question.iter().any(|word| word.contains(N)) {
            true => self.plan_on(n, None),
            false => Err(table::refusal("every row would be the same; put {n} in", "").into()),
        };
        let planned = match has("--board") {
            true => as_typed(),
            // A grid gives the board too: unlike a list of squares, it fits no larger one.
            false => self.plan_on(n, Some(n)).or_else(|fault| {
                let has_a_grid =
                    self.plan_on(n, Some(Size::LIMIT)).is_err() && self.plan_on(n, None).is_ok();
                if has_a_grid { as_typed() } else { Err(fault) }
            }),
        };
        planned.map_err(|fault| match fault {
            Failure::BadInput(cause) => Failure::bad(format_args!("for n = {n}: {cause}")),
            other => other,
        })
    }

    fn format(&self, run: &Run) -> Result<Format, Failure> {
        let (flag, format) = match &self.bfile {
            Some(key) => ("--bfile", Format::BFile(key.clone())),
            None if self.csv => ("--csv", Format::Csv),
            None if run.has(Flag::Json) => return Ok(Format::Json),
            None => return Ok(Format::Text),
        };
        run.refuse(&[Flag::Json], flag).map(|()| format)
    }

    pub(crate) fn run(self, run: &Run) -> Result<Status, Failure> {
        run.refuse(&[Flag::Output], "table")?;
        // Every row is posed first, so that no bad input comes to light after hours.
        let rows = table::range(&self.range)?.map(|n| self.plan(n));
        let rows = rows.collect::<Result<Vec<_>, _>>()?;
        if let [one, other, ..] = &rows[..]
            && one.checkpoint.is_some()
            && one.checkpoint == other.checkpoint
        {
            let message = "--checkpoint needs a file for each row, such as count-{n}.json";
            return Err(Failure::bad(message));
        }
        let queries = Vec::from_iter(rows.iter().map(|row| &row.query));
        let layout = Layout::new(self.format(run)?, &queries)?;
        if let Some(header) = layout.header() {
            run.print(&format!("{header}\n"))?;
        }
        let mut status = Status::Solved;
        for planned in rows {
            if run.is_interrupted() {
                return Ok(Status::Stopped);
            }
            let limit = planned.timeout.or(run.limits().1);
            let limit = limit.or(planned.query.default_timeout());
            let row = run.search_anew(limit, |watch| planned.answer(watch))?;
            match layout.line(&row) {
                Ok(line) => run.print(&format!("{line}\n"))?,
                Err(reason) => run.note(reason),
            }
            if row.status == Status::Stopped {
                status = Status::Stopped;
            }
            if layout.ends_with(&row) {
                break;
            }
        }
        Ok(status)
    }
}

fn no_question() -> Failure {
    table::refusal("a table asks cover, place or swap", "").into()
}

impl Planned {
    fn answer(self, watch: &Watch) -> Result<Row, Failure> {
        Ok(match (self.query, self.checkpoint) {
            (Query::Cover(request), Some(file)) => Row::new(
                self.n,
                &cover::answer_saved(&request, &file, watch, &mut ())?,
            ),
            (query, _) => query.row(self.n, watch)?,
        })
    }
}
