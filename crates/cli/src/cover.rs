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
use puzzle_report::cover::{
    Aim, Answer, Explained, Export, Formula, Posed, PuzzleArguments, Question, Request, Task,
};
use puzzle_report::table::{self, Query};
use puzzle_report::{Refusal, Render, Status};

pub(crate) use self::armies::Armies;
pub(crate) use self::check::Check;
pub(crate) use self::checkpoint::answer as answer_saved;
use self::flags::{BoardFlags, RuleFlags, TimesFlag, TypedArmy};
pub(crate) use self::merge::Merge;
pub(crate) use self::question::ExportName;
use self::question::{MethodFlags, QuestionFlags};
use crate::failure::Failure;
use crate::input::TextOrFile;
use crate::run::{Flag, Run};

#[derive(clap::Args)]
#[command(after_help = "\
A piece controls its own square and those it attacks, and blocks a sliding piece behind it.

Examples:
  sixtyfour cover 4Q+B
  sixtyfour cover five queens --count
  sixtyfour cover --fewest knight --board 7
  sixtyfour cover 3Q --board 6 --all --distinct
  sixtyfour cover 4Q --best --output answer.svg
  sixtyfour cover 4Q --given Ba1
  sixtyfour cover 4Q+B --check 'Qa1 Qg1 Qf4 Qd7 Bd1'
  sixtyfour cover Q+2B+N --board 5 --peaceful
  sixtyfour cover 5Q --guarded
  sixtyfour cover --queens 4 --bishops 1 --stats
  sixtyfour cover Q+2N --given '....../#.K.../#...../.....#/..#.#./#..#.#' --explain
  sixtyfour cover --fewest knight --board 12 --checkpoint knights.json
  sixtyfour cover 3 amazons --board 7 --count
  sixtyfour cover --fewest queen --stand-on diagonal
  sixtyfour cover --fewest knight --board 6 --times 2..
  sixtyfour cover --any king --board 4 --count --by-size
  sixtyfour cover 36 knights --board 15 --method evolve --seed 1
  sixtyfour cover 4Q --export cnf > four-queens.cnf")]
pub(crate) struct Cover {
    #[command(flatten)]
    army: TypedArmy,
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    times: TimesFlag,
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
    fn typed(&self) -> (PuzzleArguments, Aim<&str>) {
        let task = Task::Cover(self.rules.rules());
        let aim = match &self.fewest {
            Some(piece) => Aim::Fewest(piece.as_str()),
            None if self.worst => Aim::Worst,
            None => self.question.aim(),
        };
        let mut puzzle = self.board.puzzle(task, self.army.typed());
        puzzle.board.quotas.times = self.times.times;
        (puzzle, aim)
    }

    /// The pieces, on an empty board.
    pub(crate) fn outline(&self) -> Result<Posed, Refusal> {
        self.army.outline(self.typed())
    }

    fn posed(&self) -> Result<(Posed, Question), Refusal> {
        let (puzzle, aim) = self.typed();
        let question = self.question.question(&self.method);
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
        if let Some(answers) = &self.question.check {
            return check::answers(self.typed(), answers, &self.question.memory, run);
        }
        if self.explain {
            let (posed, _) = self.posed()?;
            return run.reply(&run.search(|watch| Explained::new(posed, watch))?);
        }
        ask(self.posed()?, &self.question, run)
    }
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sixtyfour place eight queens
  sixtyfour place 12Q --board 12 --count
  sixtyfour place --most knight --board 5
  sixtyfour place 2R+4N --board 4 --all --distinct
  sixtyfour place 8Q --check 15863724
  sixtyfour place 9Q --given '#d5' --output answer.svg
  sixtyfour place --queens 5 --board 5 --torus
  sixtyfour place --most queen --attacks 1
  sixtyfour place 6K --per-rank 1 --per-file 1 --regions AAABCD/AAABCD/BBBBCD/BBECCD/FEECCD/FFEECC
  sixtyfour place --most queen --against same --board 5")]
pub(crate) struct Place {
    #[command(flatten)]
    army: TypedArmy,
    /// Black's army, or `same`: no piece may attack one of the other colour, but its own it may
    #[arg(long, value_name = "ARMY", help_heading = "The army to place")]
    against: Option<String>,
    #[command(flatten)]
    board: BoardFlags,
    /// Pieces do not block
    #[arg(long, help_heading = "The rules")]
    xray: bool,
    /// Add the most such pieces to the army: queen, knight, zebra, …
    #[arg(long, value_name = "PIECE", help_heading = question::HEADING)]
    most: Option<String>,
    #[command(flatten)]
    question: QuestionFlags,
}

impl Place {
    fn typed(&self) -> (PuzzleArguments, Aim<&str>) {
        let mut puzzle = self
            .board
            .puzzle(Task::Place { xray: self.xray }, self.army.typed());
        puzzle.against.clone_from(&self.against);
        (
            puzzle,
            (self.most.as_deref()).map_or(self.question.aim(), Aim::Most),
        )
    }

    /// The pieces, on an empty board.
    pub(crate) fn outline(&self) -> Result<Posed, Refusal> {
        self.army.outline(self.typed())
    }

    fn posed(&self) -> Result<(Posed, Question), Refusal> {
        let (puzzle, aim) = self.typed();
        let question = self.question.question(&MethodFlags::default());
        Ok((puzzle.read(&TextOrFile, aim)?, question))
    }

    /// The question as a row of a table, and its checkpoint.
    pub(crate) fn query(self) -> Result<(Query, Option<PathBuf>), Refusal> {
        query(self.posed()?, self.question)
    }

    pub(crate) fn run(self, run: &Run) -> Result<Status, Failure> {
        if let Some(answers) = &self.question.check {
            return check::answers(self.typed(), answers, &self.question.memory, run);
        }
        let (posed, question) = self.posed()?;
        let is_list = matches!(question, Question::All { .. });
        let status = ask((posed.clone(), question), &self.question, run)?;
        if status == Status::Impossible && !run.has(Flag::Json) {
            let is_board_chosen = self.typed().0.board.board.is_some();
            for remedy in run.search(|watch| posed.remedies_for_impossible(is_board_chosen, watch))
            {
                match is_list {
                    true => run.note(format_args!("\n{remedy}")),
                    // The answer stands, and so does its exit code, even if no one reads on.
                    false => drop(run.print(&format!("\n{remedy}\n"))),
                }
            }
        }
        Ok(status)
    }
}

fn query(
    (posed, question): (Posed, Question),
    flags: QuestionFlags,
) -> Result<(Query, Option<PathBuf>), Refusal> {
    if flags.check.is_some() {
        return Err(table::unfit("--check"));
    } else if flags.export().is_some() {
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
    let request = match Request::new(posed.clone(), question) {
        Err(refusal) if posed.is_crowded() => {
            let remedy = run.search(|watch| posed.remedy_for_crowding(watch));
            return Err(Failure::bad(format_args!("{refusal}\n\n{remedy}")));
        }
        request => request?.within(flags.memory.allowed()),
    };
    if let Some((format, formula)) = flags.export().zip(request.formula()) {
        return export(formula, format, run);
    }
    let request = request.drawn(run.has(Flag::Output))?;
    run.check_chessboard(request.puzzle().given().size())?;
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
    let Some(formula) = answer.formula() else {
        run.note("Nothing is exported until the optimum is proved.");
        return Ok(Status::Stopped);
    };
    export(formula, format, run)
}

pub(crate) fn export(formula: Formula<'_>, format: Export, run: &Run) -> Result<Status, Failure> {
    let mut stream = run.stream();
    let status = formula.write(format, &mut stream, run.watch())?;
    stream.finish()?;
    if status == Status::Stopped {
        run.note(Formula::CUT_SHORT);
    }
    Ok(status)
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
