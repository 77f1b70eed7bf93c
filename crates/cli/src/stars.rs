//! `sixtyfour stars`: so many stars in each rank, file and region, of which no two touch.

use std::path::Path;

use clap::builder::RangedU64ValueParser;
use puzzle_report::cover::Formula;
use puzzle_report::host::screenshot;
use puzzle_report::read::Source;
use puzzle_report::stars::{Answer, Question, Request, as_placement, read};
use puzzle_report::{Refusal, Render, Status};
use serde_json::Value;
use star_battle::Puzzle;

use crate::cover::{self, ExportName};
use crate::failure::Failure;
use crate::input::{self, TextOrFile};
use crate::run::{Flag, Run, Stream};

#[derive(clap::Args)]
#[command(after_help = "\
Squares are named as in chess: a1 is at the bottom left.

Examples:
  sixtyfour stars AAAABB/ACDABB/CCDDDB/CBBBBB/CEEBEF/CCEEEF
  sixtyfour stars AAAABB/ACDABB/CCDDDB/CBBBBB/CEEBEF/CCEEEF --at f2 --hint
  sixtyfour stars 'https://puzz.link/p?starbattle/6/6/1/2u9gn9c9jpmk' --explain
  sixtyfour stars AAAABB/ACDABB/CCDDDB/CBBBBB/CEEBEF/CCEEEF --at f2 --crossed a1,b1 --hint
  sixtyfour stars AAAABB/ACDABB/CCDDDB/CBBBBB/CEEBEF/CCEEEF --check a3,b6,c4,d1,e5,f2
  sixtyfour generate stars --stars 2 --seed 1 --json | sixtyfour stars - --count")]
pub(crate) struct Stars {
    /// A screenshot, a grid with one mark for each region, or a puzz.link address; a file; or - for standard input
    puzzle: String,
    /// The stars in each rank, file and region [default: as the puzzle says, or 1]
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = so_many())]
    stars: Option<usize>,
    /// Your stars so far, such as a3,b6
    #[arg(long, value_name = "SQUARES", allow_hyphen_values = true)]
    at: Option<String>,
    /// The squares that you have crossed out, such as a1,c2:c5
    #[arg(long, value_name = "SQUARES", allow_hyphen_values = true)]
    crossed: Option<String>,
    /// Tell the easiest next deduction, or which marks are wrong
    #[arg(long, help_heading = "Question")]
    hint: bool,
    /// Tell all the deductions
    #[arg(long, help_heading = "Question")]
    explain: bool,
    /// Judge these stars: the rules that they break, and what is missing
    #[arg(
        long,
        value_name = "SQUARES",
        allow_hyphen_values = true,
        help_heading = "Question"
    )]
    check: Option<String>,
    /// Count the solutions
    #[arg(long, help_heading = "Question")]
    count: bool,
    /// List the solutions
    #[arg(long, help_heading = "Question")]
    all: bool,
    /// With --all: leave out turned and mirrored copies
    #[arg(long, help_heading = "Question")]
    distinct: bool,
    /// Print the puzzle for another solver, with kings for stars
    #[arg(
        long,
        value_name = "FORMAT",
        ignore_case = true,
        help_heading = "Question"
    )]
    export: Option<ExportName>,
    /// Print the puzzle as a puzz.link address
    #[arg(long, help_heading = "Question")]
    link: bool,
}

/// Reads a number of stars.
pub(crate) fn so_many() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=Puzzle::MOST_STARS as u64)
}

impl Stars {
    /// The puzzles, and whether they come from a picture.
    fn puzzles(&self) -> Result<(Vec<Puzzle>, bool), Refusal> {
        let path = Path::new(&self.puzzle);
        let Some(file) = input::picture(path)? else {
            let read = |text: &str| read::puzzles(text, self.stars);
            return Ok((TextOrFile.read("the puzzle", &self.puzzle, read)?, false));
        };
        let puzzle =
            screenshot::decode(&file).and_then(|pixels| read::picture(&pixels, self.stars));
        Ok((
            vec![puzzle.map_err(|cause| input::fault(path, cause))?],
            true,
        ))
    }

    fn request(&self, puzzle: Puzzle, is_pictured: bool) -> Result<Request, Refusal> {
        let question = match &self.check {
            Some(stars) => Question::Check(read::squares(&TextOrFile, "--check", stars, &puzzle)?),
            None if self.hint => Question::Hint,
            None if self.explain => Question::Explain,
            None if self.count => Question::Count,
            None if self.all => Question::All {
                distinct: self.distinct,
            },
            None if self.link => Question::Link,
            None => Question::Solve,
        };
        let marks = read::marks(
            &TextOrFile,
            [self.at.as_deref(), self.crossed.as_deref()],
            &puzzle,
        )?;
        Ok(Request {
            puzzle,
            is_pictured,
            marks,
            question,
        })
    }

    pub(crate) fn run(self, run: &Run) -> Result<Status, Failure> {
        let (mut puzzles, is_pictured) = self.puzzles()?;
        if puzzles.len() > 1 {
            return self.run_each(puzzles, run);
        } else if let Some(format) = self.export {
            return cover::export(Formula::of(&as_placement(&puzzles[0])?), format.into(), run);
        }
        let (request, mut stream) = (self.request(puzzles.remove(0), is_pictured)?, run.stream());
        let answer =
            run.search(|watch| request.answer(watch, |item| print(&item, "", &mut stream)))?;
        stream.finish()?;
        if !self.all {
            return run.reply(&answer);
        }
        // Standard output holds only the items of a list.
        run.note(answer.text(run.terminal()).trim_end());
        Ok(answer.status())
    }

    /// Answers several puzzles. The status is the worst of theirs.
    fn run_each(&self, puzzles: Vec<Puzzle>, run: &Run) -> Result<Status, Failure> {
        run.refuse(&[Flag::Output], "several puzzles")?;
        if self.all
            || self.export.is_some()
            || [&self.at, &self.crossed, &self.check]
                .iter()
                .any(|it| it.is_some())
        {
            let cause = format!(
                "these are {} puzzles; give one, for marks, --check, --all or --export",
                puzzles.len()
            );
            return Err(Failure::bad(cause));
        }
        let (mut stream, mut status) = (run.stream(), Status::Solved);
        let answered = run.search(|watch| {
            for (number, puzzle) in (1..).zip(puzzles) {
                let answer = self
                    .request(puzzle, false)?
                    .answer(watch, |_| unreachable!("nothing is listed"));
                let answer = answer
                    .map_err(|fault| Refusal::new(format_args!("puzzle {number}: {fault}")))?;
                status = status.max(answer.status());
                let is_stopped = answer.status() == Status::Stopped && watch.is_stopped();
                if print(&answer, &format!("{number}. "), &mut stream).is_break() || is_stopped {
                    break;
                }
            }
            Ok::<_, Refusal>(())
        });
        stream.finish()?;
        Ok(answered.map(|()| status)?)
    }
}

fn print(answer: &Answer, lead: &str, stream: &mut Stream<'_>) -> std::ops::ControlFlow<()> {
    match stream.run.has(Flag::Json) {
        true => stream.line(Value::Object(answer.json())),
        false => stream.line(format_args!("{lead}{}", answer.line(stream.run.terminal()))),
    }
}
