//! `sixtyfour swap`: the pieces change sides.

pub(crate) mod flags;

use puzzle_report::swap::{Classics, Played, Question, Request};
use puzzle_report::table::{self, Query};
use puzzle_report::{Refusal, Status};

use self::flags::SetupFlags;
use crate::failure::Failure;
use crate::input::TextOrFile;
use crate::memory::MemoryFlag;
use crate::run::Run;

const EXAMPLES: &str = "\
Examples:
  sixtyfour swap
  sixtyfour swap --board 4x7 --count
  sixtyfour swap --puzzle guarini --steps
  sixtyfour swap --after 'a2-b3 e2-d3' --hint
  sixtyfour swap --start 'W.../...B' --kind king --check 'a2-b2 d1-d2'";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Swap {
    #[command(flatten)]
    setup: SetupFlags,
    /// Count the shortest solutions
    #[arg(long, help_heading = "Question")]
    count: bool,
    /// Name every best next move
    #[arg(long, help_heading = "Question")]
    hint: bool,
    /// Replay moves, given as text, a file or '-', and say what is wrong with them
    #[arg(long, help_heading = "Question")]
    #[arg(value_name = "MOVES", allow_hyphen_values = true)]
    check: Option<String>,
    /// Count the positions within reach, and find the farthest
    #[arg(long, help_heading = "Question")]
    stats: bool,
    /// Name the classic puzzles
    #[arg(long, help_heading = "Question")]
    list: bool,
    /// Show the board after every move
    #[arg(long, help_heading = "Question")]
    steps: bool,
    #[command(flatten, next_help_heading = "Question")]
    memory: MemoryFlag,
}

impl Swap {
    fn request(self) -> Result<Request, Refusal> {
        let setup = self.setup.setup();
        let game = setup.read(&TextOrFile)?;
        let question = match &self.check {
            Some(moves) => Question::Check(
                Played::read(&TextOrFile, "--check", moves, &game.puzzle, setup.pairs)?.into(),
            ),
            None if self.count => Question::Count,
            None if self.hint => Question::Hint,
            None if self.stats => Question::Stats,
            None => Question::Solve,
        };
        Ok(Request {
            game,
            question,
            steps: self.steps,
            memory: self.memory.allowed(),
        })
    }

    /// The question, as a row of a table.
    pub(crate) fn query(self) -> Result<Query, Refusal> {
        match self.list {
            true => Err(table::unfit("--list")),
            false => Ok(Query::Swap(self.request()?.into())),
        }
    }

    pub(crate) fn run(self, run: &Run) -> Result<Status, Failure> {
        if self.list {
            return run.reply(&Classics);
        }
        let request = self.request()?;
        run.reply(&run.search(|watch| request.answer(watch)))
    }
}
