//! The flags that say what `cover` and `place` are asked. Which of them go together is in
//! [`puzzle_report::conflicts`].

use std::path::PathBuf;

use clap::ValueEnum;
use clap::builder::NonEmptyStringValueParser;
use piece_cover::Shard;
use puzzle_report::cover::{Aim, Export, Method, Question, Share};

use crate::input;
use crate::memory::MemoryFlag;

pub(super) const HEADING: &str = "The question (by default, one solution)";

#[derive(clap::Args)]
#[command(next_help_heading = HEADING)]
pub(super) struct QuestionFlags {
    /// Control the most squares, if not all
    #[arg(long)]
    best: bool,
    /// With --count or --all: any number of this piece, none included, joins the army
    #[arg(long, value_name = "PIECE")]
    any: Option<String>,
    /// With --any and --count: also count by the number of pieces added
    #[arg(long)]
    by_size: bool,
    /// Count the solutions, and their classes under symmetry
    #[arg(long)]
    count: bool,
    /// List the solutions, one a line
    #[arg(long)]
    all: bool,
    /// With --all: one solution of each class
    #[arg(long)]
    distinct: bool,
    /// Chart every placement by the squares it controls, and where the solutions stand
    #[arg(long)]
    stats: bool,
    /// Judge an answer against the whole puzzle: a position or a list of them, a file, or -
    #[arg(long, value_name = "ANSWER", allow_hyphen_values = true)]
    pub(super) check: Option<String>,
    /// Print the puzzle for another solver; with --fewest or --most, for any number better than ours
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    export: Option<ExportName>,
    /// With --count or an optimum, such as --best: save to this file every second, and resume from it
    #[arg(long, value_name = "FILE", help_heading = "Long runs")]
    pub(super) checkpoint: Option<PathBuf>,
    /// With --count or --all: do share I of N, from 1; `merge` checks and adds them up
    #[arg(long, value_name = "I/N", help_heading = "Long runs")]
    shard: Option<Shard>,
    /// With --count or --shard: divide the work as a stored file names it, so that new shards merge with old
    #[arg(long, value_name = "NAME", help_heading = "Long runs")]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    division: Option<String>,
    #[command(flatten, next_help_heading = "Long runs")]
    pub(super) memory: MemoryFlag,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum ExportName {
    Cnf,
    Lp,
}

impl From<ExportName> for Export {
    fn from(name: ExportName) -> Self {
        match name {
            ExportName::Cnf => Self::Cnf,
            ExportName::Lp => Self::Lp,
        }
    }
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
        self.export.map(Export::from)
    }

    pub(super) fn question(&self, flags: &MethodFlags) -> Question {
        let (shard, distinct, division) = (self.shard, self.distinct, self.division.clone());
        let share = Share { shard, division };
        let by_chance = |method| {
            let seed = input::seed(flags.seed);
            Question::ByChance { method, seed }
        };
        match flags.method {
            MethodName::Random => by_chance(Method::Random),
            MethodName::Evolve => by_chance(Method::Evolve),
            MethodName::Exact if self.count => Question::Count(share),
            MethodName::Exact if self.all => Question::All { share, distinct },
            MethodName::Exact if self.stats => Question::Stats,
            MethodName::Exact => Question::One,
        }
    }
}
