//! `merge`: the counts or the lists of shards, checked and added up.

use std::path::PathBuf;

use puzzle_report::Status;
use puzzle_report::cover::Shards;

use crate::failure::Failure;
use crate::input;
use crate::run::{Flag, Run};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sixtyfour cover --queens 5 --count --shard 1/2 --json > 1.json
  sixtyfour cover --queens 5 --count --shard 2/2 --json > 2.json
  sixtyfour merge 1.json 2.json
  sixtyfour place --queens 8 --all --shard 1/2 > 1.txt
  sixtyfour place --queens 8 --all --shard 2/2 > 2.txt
  sixtyfour merge 1.txt 2.txt")]
pub(crate) struct Merge {
    /// What `--shard I/N` printed with `--count --json` or `--all`, one or more to a file; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

impl Merge {
    pub(crate) fn run(self, run: &Run) -> Result<Status, Failure> {
        run.refuse(&[Flag::Output], "merge")?;
        let mut shards = Shards::default();
        for path in &self.files {
            shards.read(&input::file_name(path), input::file_stream(path)?)?;
        }
        run.reply(&shards.merge()?)
    }
}
