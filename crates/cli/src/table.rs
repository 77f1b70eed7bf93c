//! `sixtyfour table`: one question for each n of a range.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use piece_cover::Watch;
use puzzle_report::table::{self, Addition, Format, Formula, Index, Layout, Query, Row};
use puzzle_report::{Arguments, Status};

use crate::commands::{Command, Line};
use crate::failure::Failure;
use crate::run::{Common, Flag, Run};
use crate::{cover, input};

/// Every row is posed before the first is answered, so there are at most so many.
const MOST_ROWS: usize = 10_000;
/// The side of a board that any search takes, and on which a list of squares is likely to fit.
const LARGE_SIDE: usize = 127;

const EXAMPLES: &str = "\
{n}, or a sum such as {2n+1}, may stand anywhere in the question. {n} is the board if that gives
none. --timeout holds for each row.

Examples:
  sixtyfour table 1..10 place --queens {n} --count
  sixtyfour table --csv 1..8 cover --fewest knight --count
  sixtyfour table --by 1..{n} 1..8 cover --fewest queen --board {n}x{m}
  sixtyfour table --formula solutions 0..20 cover --any wazir --board 2x{n} --count
  sixtyfour table --bfile size 3..5 place --most queen --against same
  sixtyfour table 3..7 swap --board 4x{n}";

/// `clap` takes `{n}` in a help text for a line break, unless a style stands within it.
pub(crate) fn with_braces(help: &str) -> String {
    help.replace("{n}", &format!("{{{}n}}", anstyle::Reset))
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
    /// Guess the shortest linear recurrence of such a figure
    #[arg(long, value_name = "KEY", conflicts_with_all = ["csv", "bfile", "by"])]
    formula: Option<String>,
    #[arg(long, value_name = "RANGE", help = with_braces("The range of a second variable, {m}, such as 1..{n}"))]
    by: Option<String>,
    /// FIRST..LAST, both included, from 0 to 1024
    range: String,
    /// A question of cover, place or swap, with its flags
    #[arg(required = true, trailing_var_arg = true, allow_hyphen_values = true)]
    question: Vec<String>,
}

/// A row that is ready to be answered.
struct Planned {
    index: Index,
    query: Query,
    timeout: Option<Duration>,
    checkpoint: Option<PathBuf>,
}

impl Table {
    /// The flags of every command that stand within the question.
    pub(crate) fn common(&self) -> Result<Common, Failure> {
        let is_own = |word: &&String| {
            ["--csv", "--bfile", "--formula", "--by"]
                .contains(&word.split('=').next().unwrap_or_default())
        };
        if let Some(flag) = self.question.iter().find(is_own) {
            let cause = format!("{flag} is a flag of the table, and comes before the range");
            return Err(table::refusal(cause, "--csv ").into());
        }
        let last = *self.indices()?.last().expect("a table has a row");
        let (line, _) = self.line(last, None)?;
        match line.command {
            Command::Cover(_) | Command::Place(_) | Command::Swap(_) => Ok(line.common),
            _ => Err(no_question()),
        }
    }

    /// The numbers of each row, in order. A range of m that runs backward for some n has no row there.
    fn indices(&self) -> Result<Vec<Index>, Failure> {
        let mut indices = Vec::new();
        for n in table::range(&self.range)? {
            let index = Index { n, m: None };
            match &self.by {
                None => indices.push(index),
                Some(by) => indices
                    .extend(table::ends(&index.put_in(by)?)?.map(|m| Index { n, m: Some(m) })),
            }
        }
        match indices.len() {
            1..=MOST_ROWS => Ok(indices),
            rows => Err(table::refusal(
                format_args!("a table has from 1 to {MOST_ROWS} rows, and this has {rows}"),
                "",
            )
            .into()),
        }
    }

    /// The question with its numbers put in, and with `--board` added if there is a `side`. A board with
    /// no squares is given some, and is told.
    fn line(&self, index: Index, side: Option<usize>) -> Result<(Line, bool), Failure> {
        let (mut words, mut is_empty) = (vec!["sixtyfour".to_owned()], false);
        let board = side.map(|side| format!("--board={side}"));
        for word in self.question.iter().chain(&board) {
            let word = index.put_in(word)?;
            let is_board = word.starts_with("--board=") || words[words.len() - 1] == "--board";
            let filled = table::with_some_squares(&word).filter(|_| is_board);
            is_empty |= filled.is_some();
            words.push(filled.unwrap_or(word));
        }
        Ok((
            Line::parse_words(&Vec::from_iter(words.into_iter().map(OsString::from)))?,
            is_empty,
        ))
    }

    fn plan_on(&self, index: Index, side: Option<usize>) -> Result<Planned, Failure> {
        input::rewind();
        let (line, is_empty) = self.line(index, side)?;
        let (query, checkpoint) = match line.command {
            Command::Cover(flags) => flags.query()?,
            Command::Place(flags) => flags.query()?,
            Command::Swap(flags) => (flags.query()?, None),
            _ => return Err(no_question()),
        };
        Ok(Planned {
            timeout: line.common.timeout,
            index,
            query: if is_empty {
                query.on_no_squares()?
            } else {
                query
            },
            checkpoint,
        })
    }

    fn has(&self, variable: char) -> bool {
        self.question
            .iter()
            .any(|word| Index::stands_in(variable, word))
    }

    fn plan(&self, index: Index) -> Result<Planned, Failure> {
        let as_typed = || match self.has('n') || self.has('m') {
            true => self.plan_on(index, None),
            false => Err(table::refusal("every row would be the same; put {n} in", "").into()),
        };
        let planned = match self.question.iter().any(|word| word.starts_with("--board")) {
            true => as_typed(),
            // A grid gives the board too: unlike a list of squares, it fits no larger one.
            false => self.plan_on(index, Some(index.n)).or_else(|fault| {
                let has_a_grid = self.plan_on(index, Some(LARGE_SIDE)).is_err()
                    && self.plan_on(index, None).is_ok();
                if has_a_grid { as_typed() } else { Err(fault) }
            }),
        };
        planned.map_err(|fault| match fault {
            Failure::BadInput(cause) => Failure::bad(format_args!("for {index}: {cause}")),
            other => other,
        })
    }

    fn format(&self, run: &Run) -> Result<Format, Failure> {
        let (flag, format) = match (&self.formula, &self.bfile) {
            (Some(key), _) => return Ok(Format::Formula(key.clone())),
            (_, Some(key)) => ("--bfile", Format::BFile(key.clone())),
            _ if self.csv => ("--csv", Format::Csv),
            _ if run.has(Flag::Json) => return Ok(Format::Json),
            _ => return Ok(Format::Text),
        };
        run.refuse(&[Flag::Json], flag).map(|()| format)
    }

    /// Poses every row, so that no bad input comes to light after hours.
    fn plan_all(&self) -> Result<Vec<Planned>, Failure> {
        if self.by.is_some() && !self.has('m') {
            return Err(Failure::bad(
                "--by gives the range of {m}; put that in the question, as in: --board {n}x{m}",
            ));
        }
        let rows = self.indices()?.into_iter().map(|index| self.plan(index));
        let (rows, mut files) = (rows.collect::<Result<Vec<_>, _>>()?, HashSet::new());
        match rows
            .iter()
            .flat_map(|row| &row.checkpoint)
            .all(|file| files.insert(file.clone()))
        {
            true => Ok(rows),
            false => Err(Failure::bad(
                "--checkpoint needs a file for each row, such as count-{n}.json or count-{n}-{m}.json",
            )),
        }
    }

    pub(crate) fn run(self, run: &Run) -> Result<Status, Failure> {
        run.refuse(&[Flag::Output], "table")?;
        let rows = self.plan_all()?;
        let queries = Vec::from_iter(rows.iter().map(|row| (row.index, &row.query)));
        let mut layout = Layout::new(self.format(run)?, &queries)?;
        if let Some(header) = layout.header() {
            run.print(&format!("{header}\n"))?;
        }
        let mut status = Status::Solved;
        for planned in rows {
            if run.is_interrupted() {
                status = Status::Stopped;
                break;
            }
            let limit = planned.timeout.or(run.limits().1);
            let limit = limit.or(planned.query.default_timeout());
            let row = run.search_anew(limit, |watch| planned.answer(watch))?;
            let addition = layout.add(&row);
            if row.status == Status::Stopped || matches!(addition, Addition::End(_)) {
                status = Status::Stopped;
            }
            match addition {
                Addition::Text(text) => run.print(&text)?,
                Addition::Remark(remark) => run.note(remark),
                Addition::End(remark) => {
                    run.note(remark);
                    break;
                }
            }
        }
        if let Some(key) = &self.formula {
            let table = Arguments::new("table --formula")
                .word(key)
                .word(&self.range);
            let (first, terms) = layout.terms();
            run.reply(&Formula::new(
                self.question.iter().fold(table, Arguments::word),
                first,
                terms,
            )?)?;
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
                self.index,
                &cover::answer_saved(&request, &file, watch, &mut ())?,
            ),
            (query, _) => query.row(self.index, watch)?,
        })
    }
}
