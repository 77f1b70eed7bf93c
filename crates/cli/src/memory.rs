//! `--memory`, in megabytes.

use puzzle_report::{Allowance, host};

#[derive(clap::Args)]
pub(crate) struct MemoryFlag {
    /// Stop rather than use more memory than this [default: half of what the process may have]
    #[arg(long, value_name = "MB", allow_negative_numbers = true, value_parser = read)]
    memory: Option<usize>,
}

/// Reads a whole number of megabytes, with or without its unit.
pub(crate) fn read(text: &str) -> Result<usize, &'static str> {
    let text = text.to_ascii_lowercase();
    let number = text.trim().trim_end_matches("mb").trim_end().parse().ok();
    (number.filter(|&megabytes| megabytes > 0))
        .ok_or("write a whole number of megabytes above 0, such as 500")
}

impl MemoryFlag {
    /// What the program may use.
    pub(crate) fn allowed(&self) -> Allowance {
        host::allowance(self.memory)
    }
}
