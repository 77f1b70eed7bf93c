//! A seeded family of puzzles that a peer poses and answers, and that we then answer too.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::row::time;
use super::{Bench, Job, Row};

/// The seed of each family, which was not tuned on, and the seconds that each side has for a puzzle.
const FAMILY: (u64, u64) = (2, 4);
/// Up to so many seconds it does not matter who is quicker.
const AT_ONCE: f64 = 0.05;

pub(super) struct Family<'a> {
    /// A script in `xtask/peers/`, and what it takes after `SEED COUNT SECONDS`.
    pub(super) script: &'a str,
    pub(super) part: &'a str,
    pub(super) peer: &'a str,
    /// What the puzzles are, and how many unless `--cases` says fewer.
    pub(super) what: &'a str,
    pub(super) count: usize,
    /// A puzzle is lost if we take more than so many times as long as the peer.
    pub(super) handicap: f64,
    pub(super) most_losses: usize,
}

impl Family<'_> {
    /// Under `--peers`, records each puzzle that we lose, and then the whole race.
    pub(super) fn race(&self, bench: &mut Bench) -> Result<()> {
        let Some(peers) = bench.peers() else {
            return Ok(());
        };
        let (
            Self {
                script,
                part,
                peer,
                what,
                ..
            },
            (seed, limit),
        ) = (self, FAMILY);
        let count = self.count.min(peers.most_cases);
        let reports = peers.reports(&format!("{script} {seed} {count} {limit} {part}"))?;
        ensure!(reports.len() == count, "{peer} left puzzles out");
        let (mut losses, mut finished, mut ratios) = (0, [0, 0], Vec::new());
        for report in reports {
            let arguments = report["arguments"].as_str().context("no arguments")?;
            let theirs = report["seconds"].as_f64().context("no time")?;
            let expected = match &report["answer"] {
                Value::Null => json!({}),
                keys @ Value::Object(_) => keys.clone(),
                answer if arguments.contains("--best") => json!({"covered": answer}),
                answer => json!({"size": answer}),
            };
            let job = Job::new(arguments, expected);
            let mut ours = bench.run(&job.with(&format!("--timeout {limit}")))?;
            let is_lost = |seconds| seconds > (self.handicap * theirs).max(AT_ONCE);
            if !ours.stopped && is_lost(ours.seconds) {
                ours = bench.time(&job)?;
            }
            let they_finish = !report["answer"].is_null();
            finished[0] += usize::from(!ours.stopped);
            finished[1] += usize::from(they_finish);
            ratios.extend((they_finish && !ours.stopped).then_some(theirs / ours.seconds));
            if they_finish && (ours.stopped || is_lost(ours.seconds)) {
                losses += 1;
                let result = format!("{peer} takes {}", time(theirs));
                bench.record(Row::new(format!("`{arguments}`"), result).took(ours.seconds));
            }
        }
        ratios.sort_by(f64::total_cmp);
        let result = format!(
            "behind on {losses}; we finish {}, {peer} {}; all {} shared answers agree; median {:.0}× as fast",
            finished[0],
            finished[1],
            ratios.len(),
            ratios.get(ratios.len() / 2).context("nothing finished")?,
        );
        let row = Row::new(
            format!("{count} {what} beside {peer}, {limit} s each"),
            result,
        );
        let most = self.most_losses * count / self.count;
        let target = format!("finish more; over {}× its time on ≤ {most}", self.handicap);
        bench.record(row.target(&target, losses <= most && finished[0] > finished[1]));
        Ok(())
    }
}
