//! `armies`: every army of one size that covers a board.

use puzzle_report::Status;
use puzzle_report::cover::{self, Aim, Task};

use super::flags::{self, BoardFlags, RuleFlags, TimesFlag};
use crate::failure::Failure;
use crate::input::TextOrFile;
use crate::run::Run;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sixtyfour armies --size 5
  sixtyfour armies --size 3 --board 5 --peaceful")]
pub(crate) struct Armies {
    /// The pieces in each army; pawns are white
    #[arg(long, value_name = "K", value_parser = flags::pieces, allow_negative_numbers = true)]
    size: usize,
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    times: TimesFlag,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Armies {
    pub(crate) fn run(self, run: &Run) -> Result<Status, Failure> {
        let mut puzzle = self.board.puzzle(Task::Cover(self.rules.rules()), None);
        puzzle.board.quotas.times = self.times.times;
        let posed = puzzle.read(&TextOrFile, Aim::Solutions)?;
        run.reply(&run.search(|watch| cover::Armies::search(posed, self.size, watch))?)
    }
}
