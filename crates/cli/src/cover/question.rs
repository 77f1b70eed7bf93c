//! The flags that say what `cover` and `place` are asked.

use std::path::PathBuf;

use clap::ValueEnum;
use clap::builder::NonEmptyStringValueParser;
use piece_cover::Shard;
use puzzle_report::Refusal;
use puzzle_report::cover::{Aim, BY_CHANCE, Export, Method, Question, Share, Task};

use crate::input;
use crate::memory::MemoryFlag;

pub(super) const HEADING: &str = "The question (by default, one solution)";

/// The id of `--fewest` in `cover`, and of `--most` in `place`.
pub(super) const ADDED: &str = "added";

#[derive(clap::Args)]
#[command(next_help_heading = HEADING)]
pub(super) struct QuestionFlags {
    /// Control the most squares, if not all
    #[arg(long, conflicts_with = ADDED)]
    best: bool,
    /// With --count or --all: any number of this piece, none included, joins the army
    #[arg(long, value_name = "PIECE", conflicts_with_all = [ADDED, "best", "export"])]
    any: Option<String>,
    /// With --any and --count: also count by the number of pieces added
    #[arg(long)]
    by_size: bool,
    /// Count the solutions, and their classes under symmetry
    #[arg(long, conflicts_with_all = ["all", "stats"])]
    count: bool,
    /// List the solutions, one a line
    #[arg(long)]
    all: bool,
    /// With --all: one solution of each class
    #[arg(long)]
    distinct: bool,
    /// Chart every placement by the squares it controls, and where the solutions stand
    #[arg(long, conflicts_with = "all")]
    stats: bool,
    /// Answer nothing, and print the puzzle for another solver
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    #[arg(conflicts_with_all = ["count", "all", "stats", "best", ADDED])]
    export: Option<ExportName>,
    /// With --count or an optimum, such as --best: save to this file every second, and resume from it
    #[arg(long, value_name = "FILE", help_heading = "Long runs")]
    pub(super) checkpoint: Option<PathBuf>,
    /// With --count or --all: do share I of N, from 1; `merge` adds the counts up
    #[arg(long, value_name = "I/N", help_heading = "Long runs")]
    shard: Option<Shard>,
    /// With --count: divide the work as a stored file names it, so that new shards merge with old
    #[arg(long, value_name = "NAME", help_heading = "Long runs")]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    division: Option<String>,
    #[command(flatten, next_help_heading = "Long runs")]
    pub(super) memory: MemoryFlag,
}

#[derive(Clone, Copy, ValueEnum)]
enum ExportName {
    Cnf,
    Lp,
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "The method")]
pub(super) struct MethodFlags {
    /// How to search; by chance, for one solution or --best, 60 s at most unless --timeout says otherwise
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    method: MethodName,
    /// Repeat a search by chance [default: a fresh seed, which is printed]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum MethodName {
    #[default]
    Exact,
    Random,
    Evolve,
}

impl QuestionFlags {
    /// The aim, unless `--fewest` or `--most` names one.
    pub(super) fn aim(&self) -> Aim<&str> {
        let by_size = self.by_size;
        match self.any.as_deref() {
            Some(piece) => Aim::Any { piece, by_size },
            None if self.best => Aim::Best,
            None => Aim::Solutions,
        }
    }

    pub(super) fn export(&self) -> Option<Export> {
        self.export.map(|name| match name {
            ExportName::Cnf => Export::Cnf,
            ExportName::Lp => Export::Lp,
        })
    }

    /// The question. `clap` has found the conflicts that do not hang on a flag's value, and the
    /// request will find those between the question and the aim.
    pub(super) fn question(
        &self,
        task: Task,
        aim: Aim<&str>,
        flags: &MethodFlags,
    ) -> Result<Question, Refusal> {
        let method = match flags.method {
            MethodName::Exact => None,
            MethodName::Random => Some(Method::Random),
            MethodName::Evolve => Some(Method::Evolve),
        };
        // `clap` would waive a requirement of `--all` beside `--count`, since those two conflict.
        let (count, all) = (self.count, self.all);
        for (flag, is_given, partner, has_partner) in [
            ("--distinct", self.distinct, "--all", all),
            (
                "--shard",
                self.shard.is_some(),
                "--count or --all",
                count || all,
            ),
            (
                "--by-size",
                self.by_size,
                "--any and --count",
                self.any.is_some(),
            ),
            ("--division", self.division.is_some(), "--count", count),
            ("--seed", flags.seed.is_some(), BY_CHANCE, method.is_some()),
        ] {
            if is_given && !has_partner {
                return Err(task.lacks(flag, partner));
            }
        }
        let (shard, distinct, division) = (self.shard, self.distinct, self.division.clone());
        let (flag, question) = if count {
            ("--count", Question::Count(Share { shard, division }))
        } else if all {
            ("--all", Question::All { shard, distinct })
        } else if self.stats {
            ("--stats", Question::Stats)
        } else {
            ("", Question::One)
        };
        let question = match (method, question) {
            (None, question) => question,
            (Some(_), _) if self.export.is_some() => return Err(task.clash("--export", BY_CHANCE)),
            (Some(method), Question::One) => {
                let seed = input::seed(flags.seed);
                Question::ByChance { method, seed }
            }
            (Some(_), _) => return Err(task.clash(BY_CHANCE, flag)),
        };
        if self.checkpoint.is_some() {
            question.check_checkpoint(task, &aim)?;
        }
        Ok(question)
    }
}
