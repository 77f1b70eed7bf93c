//! The flags that every command has.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use puzzle_diagram::Paper;

/// The flags of every command.
#[derive(clap::Args)]
#[command(next_help_heading = "Every command", next_display_order = 900)]
pub(crate) struct Common {
    /// Print JSON
    #[arg(long, global = true)]
    pub(super) json: bool,
    /// Draw the answer as .svg, .png, .gif or .pdf
    #[arg(long, global = true, value_name = "FILE")]
    pub(super) output: Option<PathBuf>,
    /// The pages of a .pdf: a4 or letter [default: a4]
    #[arg(long, global = true, value_name = "SIZE")]
    pub(super) paper: Option<Paper>,
    /// Search on so many threads [default: one for each processor]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024))]
    pub(super) threads: Option<usize>,
    /// Stop after so long, and say what was proved by then
    #[arg(
        long,
        global = true,
        value_name = "SECONDS",
        allow_negative_numbers = true
    )]
    #[arg(value_parser = seconds)]
    pub(crate) timeout: Option<Duration>,
    /// Say on standard error which methods ran, and what each found
    #[arg(long, global = true)]
    pub(super) verbose: bool,
}

impl Common {
    /// These flags, and those of `other` that are not among them.
    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            json: self.json || other.json,
            output: self.output.or(other.output),
            paper: self.paper.or(other.paper),
            threads: self.threads.or(other.threads),
            timeout: self.timeout.or(other.timeout),
            verbose: self.verbose || other.verbose,
        }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok().filter(|seconds| *seconds > 0.0);
    (seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()))
        .ok_or("write a number of seconds above 0, such as 30 or 0.5")
}

/// One of the [`Common`] flags, for a command to refuse.
#[derive(Clone, Copy)]
pub(crate) enum Flag {
    Json,
    Output,
    Threads,
    Timeout,
}

impl Flag {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Json => "--json",
            Self::Output => "--output",
            Self::Threads => "--threads",
            Self::Timeout => "--timeout",
        }
    }
}
