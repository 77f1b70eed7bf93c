//! The covering commands: `cover`, `place`, `check`, `armies` and `merge`.

mod armies;
mod check;
mod checkpoint;
pub(crate) mod flags;
mod listener;
mod merge;
mod question;

use std::path::PathBuf;

use puzzle_diagram::Terminal;
use puzzle_report::cover::{Aim, Answer, Explained, Export, Posed, Question, Request, Task};
use puzzle_report::table::{self, Query};
use puzzle_report::{Refusal, Render, Status};

pub(crate) use self::armies::Armies;
pub(crate) use self::check::Check;
pub(crate) use self::checkpoint::answer as answer_saved;
use self::flags::{BoardFlags, RuleFlags, TypedArmy};
pub(crate) use self::merge::Merge;
use self::question::{MethodFlags, QuestionFlags};
use crate::failure::Failure;
use crate::input::TextOrFile;
use crate::run::{Flag, Run};

#[derive(clap::Args)]
#[command(after_help = "\
A piece controls its own square and those it attacks, and blocks a sliding piece behind it.

Examples:
  sixtyfour cover --queens 4 --bishops 1
  sixtyfour cover --pieces 4Q+B --count
  sixtyfour cover --queens 3 --board 6 --all --distinct
  sixtyfour cover --queens 4 --given Ba1 --output answer.svg
  sixtyfour cover --queens 4 --best
  sixtyfour cover --pieces Q+2N --given '....../#.K.../#...../.....#/..#.#./#..#.#' --explain
  sixtyfour cover --fewest knight --board 7
  sixtyfour cover --fewest knight --board 12 --checkpoint knights.json
  sixtyfour cover --pieces 3amazon --board 7 --count
  sixtyfour cover --fewest queen --stand-on diagonal
  sixtyfour cover --any king --board 4 --count --by-size
  sixtyfour cover --knights 36 --board 15 --method evolve --seed 1
  sixtyfour cover --queens 4 --export cnf > four-queens.cnf")]
pub(crate) struct Cover {
    #[command(flatten)]
    army: TypedArmy,
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    rules: RuleFlags,
    /// Add the fewest such pieces to the army: queen, knight, zebra, …
    #[arg(long, value_name = "PIECE", help_heading = question::HEADING)]
    fewest: Option<String>,
    /// Tell the deductions that solve a puzzle with one solution
    #[arg(long, help_heading = question::HEADING)]
    explain: bool,
    /// Control the fewest squares
    #[arg(long, help_heading = question::HEADING)]
    worst: bool,
    #[command(flatten)]
    question: QuestionFlags,
    #[command(flatten)]
    method: MethodFlags,
}

impl Cover {
    fn posed(&self) -> Result<(Posed, Question), Refusal> {
        let task = Task::Cover(self.rules.rules());
        let aim = match &self.fewest {
            Some(piece) => Aim::Fewest(piece.as_str()),
            None if self.worst => Aim::Worst,
            None => self.question.aim(),
        };
        let question = self.question.question(&self.method);
        let puzzle = self.board.puzzle(task, self.army.typed());
        Ok((puzzle.read(&TextOrFile, aim)?, question))
    }

    /// The question as a row of a table, and its checkpoint.
    pub(crate) fn query(self) -> Result<(Query, Option<PathBuf>), Refusal> {
        if self.explain {
            return Err(table::unfit("--explain"));
        }
        query(self.posed()?, self.question)
    }

    pub(crate) fn run(self, run: &Run) -> Result<Status, Failure> {
        if self.explain {
            let puzzle = self.board.puzzle(Task::default(), self.army.typed());
            let (given, army) = puzzle.read_orthodox(&TextOrFile, "--explain")?;
            let (army, rules) = (army.unwrap_or_default(), self.rules.rules());
            return run.reply(&run.search(|watch| Explained::new(given, army, rules, watch))?);
        }
        ask(self.posed()?, &self.question, run)
    }
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sixtyfour place --queens 8
  sixtyfour place --queens 8 --count
  sixtyfour place --pieces 2R+4N --board 4 --all
  sixtyfour place --most knight --board 5
  sixtyfour place --queens 5 --board 5 --torus
  sixtyfour place --most queen --against same --board 5")]
pub(crate) struct Place {
    #[command(flatten)]
    army: TypedArmy,
    /// Black's army, or `same`: no piece may attack one of the other colour, but its own it may
    #[arg(long, value_name = "ARMY", help_heading = "The army to place")]
    against: Option<String>,
    #[command(flatten)]
    board: BoardFlags,
    /// Add the most such pieces to the army: queen, knight, zebra, …
    #[arg(long, value_name = "PIECE", help_heading = question::HEADING)]
    most: Option<String>,
    #[command(flatten)]
    question: QuestionFlags,
}

impl Place {
    fn posed(&self) -> Result<(Posed, Question), Refusal> {
        let aim = (self.most.as_deref()).map_or(self.question.aim(), Aim::Most);
        let question = self.question.question(&MethodFlags::default());
        let mut puzzle = self.board.puzzle(Task::Place, self.army.typed());
        puzzle.against.clone_from(&self.against);
        Ok((puzzle.read(&TextOrFile, aim)?, question))
    }

    /// The question as a row of a table, and its checkpoint.
    pub(crate) fn query(self) -> Result<(Query, Option<PathBuf>), Refusal> {
        query(self.posed()?, self.question)
    }

    pub(crate) fn run(self, run: &Run) -> Result<Status, Failure> {
        ask(self.posed()?, &self.question, run)
    }
}

fn query(
    (posed, question): (Posed, Question),
    flags: QuestionFlags,
) -> Result<(Query, Option<PathBuf>), Refusal> {
    if flags.export().is_some() {
        return Err(table::unfit("--export"));
    }
    Ok((
        Query::cover(posed, question, flags.memory.allowed())?,
        flags.checkpoint,
    ))
}

/// Has a question answered, and prints the answer.
fn ask(
    (posed, question): (Posed, Question),
    flags: &QuestionFlags,
    run: &Run,
) -> Result<Status, Failure> {
    let request = Request::new(posed, question)?.within(flags.memory.allowed());
    if let Some(formula) = flags.export().and_then(|format| request.export(format)) {
        run.print(&formula)?;
        return Ok(Status::Solved);
    }
    let request = request.drawn(run.has(Flag::Output))?;
    let file = flags.checkpoint.as_deref();
    if file.is_some_and(|file| run.draws_to(file)) {
        return Err(Failure::bad(
            "--output and --checkpoint name one file; give each its own",
        ));
    }
    let mut stream = run.stream();
    let answer = run.search_within(request.question().default_timeout(), |watch| match file {
        Some(file) => answer_saved(&request, file, watch, &mut stream),
        None => Ok(request.answer(watch, &mut stream)?),
    })?;
    stream.finish()?;
    match (flags.export(), request.question()) {
        (Some(format), _) => export_better(&answer, format, run),
        (_, Question::All { .. }) => end_list(&answer, run),
        _ => run.reply(&answer),
    }
}

/// Standard output holds only the formula, so the optimum that it checks goes to standard error.
fn export_better(answer: &Answer, format: Export, run: &Run) -> Result<Status, Failure> {
    run.note(answer.text(Terminal::plain()).trim_end());
    let Some(formula) = answer.export(format)? else {
        run.note("Nothing is exported until the optimum is proved.");
        return Ok(Status::Stopped);
    };
    run.print(&formula).map(|()| Status::Solved)
}

/// Standard output holds only the items of a list, so its answer goes to standard error.
fn end_list(answer: &Answer, run: &Run) -> Result<Status, Failure> {
    if let Some(gallery) = answer.picture() {
        run.draw(gallery)?;
    }
    if answer.status() != Status::Solved || !run.has(Flag::Json) {
        run.note(answer.text(run.terminal()).trim_end());
    }
    Ok(answer.status())
}
