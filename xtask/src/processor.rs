//! Processor time, which other work on the machine hardly changes.

use anyhow::Result;

/// The processor seconds that `work` and the programs it waited for took, and what it returned.
pub(crate) fn time<T>(work: impl FnOnce() -> Result<T>) -> Result<(f64, T)> {
    let start = seconds()?;
    let result = work()?;
    Ok((seconds()? - start, result))
}

#[cfg(unix)]
fn seconds() -> Result<f64> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;
    let mut microseconds = 0;
    for who in [UsageWho::RUSAGE_SELF, UsageWho::RUSAGE_CHILDREN] {
        let usage = getrusage(who)?;
        microseconds += (usage.user_time() + usage.system_time()).num_microseconds();
    }
    Ok(microseconds as f64 / 1e6)
}

#[cfg(not(unix))]
fn seconds() -> Result<f64> {
    anyhow::bail!("processor time is measured on Unix only")
}
