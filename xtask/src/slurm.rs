//! Runs the job array of `docs/long-runs.md` on a real Slurm of one node, and cancels a task on the way.
//!
//! The daemons run as the caller, keep everything in a temporary folder, and listen on 127.0.0.1.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::net::TcpListener;
use std::path::Path;
use std::process::{Child, Command};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;

use crate::workspace::{self, command};

const PAGE: &str = include_str!("../../docs/long-runs.md");

/// Makes the recipe a count of seconds.
const SMALLER: [(&str, &str); 4] = [
    ("--queens 22 --board 22", "--queens 18 --board 18"),
    ("--array=1-100", "--array=1-2"),
    ("$i/100", "$i/2"),
    ("--cpus-per-task=8", "--cpus-per-task=1"),
];

/// The solutions and classes of 18-queens: OEIS A000170 and A002562.
const ANSWER: [&str; 2] = ["666090624", "83263591"];

const PATIENCE: Duration = Duration::from_secs(300);

pub(crate) fn run() -> Result<()> {
    let binary = workspace::build_sixtyfour("test")?;
    let mut cluster = Cluster {
        folder: tempfile::tempdir()?,
        daemons: Vec::new(),
    };
    fs::copy(binary, cluster.folder.path().join("sixtyfour"))?;
    let result = cluster.start().and_then(|()| run_recipe(&mut cluster));
    if result.is_err() {
        cluster.print_logs()?;
    }
    result
}

fn recipe() -> Result<String> {
    let block = PAGE.split("```").find(|block| block.contains("#SBATCH"));
    let (_, script) = block
        .and_then(|block| block.split_once('\n'))
        .context("there is no recipe")?;
    SMALLER
        .iter()
        .try_fold(script.to_owned(), |script, (large, small)| {
            ensure!(script.contains(large), "the recipe no longer has `{large}`");
            Ok(script.replace(large, small))
        })
}

fn run_recipe(cluster: &mut Cluster) -> Result<()> {
    let folder = cluster.folder.path().to_owned();
    fs::write(folder.join("count.sh"), recipe()?)?;
    let checkpoint = folder.join("saved-2.json");
    let job = cluster.read("sbatch", "--parsable count.sh")?;
    cluster.wait_for("task 2 to save", |_| {
        Ok(progress(&checkpoint).is_some_and(|done| done > 0))
    })?;
    cluster.read("scancel", &format!("{}_2", job.trim()))?;
    cluster.wait_for("task 2 to end", |cluster| {
        let tasks = cluster.read("squeue", "--noheader --array --format %K")?;
        Ok(tasks.lines().all(|task| task != "2"))
    })?;

    let saved = progress(&checkpoint).context("the checkpoint is gone")?;
    let stored: Value = fs::read_to_string(&checkpoint)?.parse()?;
    ensure!(stored["status"] == "stopped", "task 2 ended by itself");
    println!("task 2 was cancelled after {saved} parts");

    // A count saves as it starts, so one that began afresh would show less for a whole second.
    cluster.read("sbatch", "--array=2 count.sh")?;
    cluster.wait_for("the array to end", |cluster| {
        ensure!(
            progress(&checkpoint) >= Some(saved),
            "task 2 did not resume"
        );
        cluster.is_idle()
    })?;
    let merged = cluster.read("./sixtyfour", "merge --json shard-1.json shard-2.json")?;
    let merged: Value = merged.parse()?;
    let found = [&merged["solutions"], &merged["classes"]];
    ensure!(found == ANSWER, "the shards add up to {found:?}");
    println!("it resumed, and the shards hold {} solutions", ANSWER[0]);
    Ok(())
}

/// The parts that a checkpoint has finished, once there is one.
fn progress(checkpoint: &Path) -> Option<usize> {
    let saved: Value = fs::read_to_string(checkpoint).ok()?.parse().ok()?;
    let tally = &saved["tally"];
    Some(tally["begun"].as_u64()? as usize - tally["unfinished"].as_array()?.len())
}

/// Dropping it ends the jobs and the daemons, and removes the folder.
struct Cluster {
    folder: TempDir,
    daemons: Vec<Child>,
}

impl Cluster {
    fn start(&mut self) -> Result<()> {
        let folder = self.folder.path().to_owned();
        let user = workspace::read(&mut command("id", "--user --name"))?;
        let free = [
            TcpListener::bind("127.0.0.1:0")?,
            TcpListener::bind("127.0.0.1:0")?,
        ];
        let ports = [free[0].local_addr()?.port(), free[1].local_addr()?.port()];
        let configuration = include_str!("slurm.conf")
            .replace("{folder}", &folder.to_string_lossy())
            .replace("{user}", user.trim())
            .replace("{controller_port}", &ports[0].to_string())
            .replace("{node_port}", &ports[1].to_string());
        fs::write(folder.join("slurm.conf"), configuration)?;

        self.read("/usr/sbin/mungekey", "--create --keyfile munge.key")?;
        // Without `--force` it wants a socket that every user can reach.
        let files = "--key-file munge.key --socket munge.socket --pid-file munge.pid --seed-file munge.seed";
        self.spawn("munged", &format!("--foreground --force {files}"))?;
        self.wait_for("munged", |_| Ok(folder.join("munge.pid").exists()))?;
        drop(free);
        self.spawn("slurmctld", "-D")?;
        self.spawn("slurmd", "-D -N localhost")?;
        self.wait_for("the node", |cluster| {
            let state = cluster
                .command("sinfo", "--noheader --format %t")
                .output()?;
            Ok(state.stdout == b"idle\n")
        })?;
        let sockets = fs::read_to_string("/proc/net/tcp")?;
        for port in ports {
            let listening = format!("0100007F:{port:04X} 00000000:0000");
            ensure!(
                sockets.contains(&listening),
                "port {port} is not bound to 127.0.0.1"
            );
        }
        Ok(())
    }

    /// A command that runs in the folder, and knows no other Slurm.
    fn command(&self, program: impl AsRef<OsStr>, arguments: &str) -> Command {
        let folder = self.folder.path();
        let mut command = command(program, arguments);
        command.current_dir(folder).env_clear();
        command.env("PATH", format!("{}:/usr/bin:/bin", folder.display()));
        command.env("SLURM_CONF", folder.join("slurm.conf"));
        command
    }

    fn read(&self, program: &str, arguments: &str) -> Result<String> {
        workspace::read(&mut self.command(program, arguments))
    }

    fn spawn(&mut self, daemon: &str, arguments: &str) -> Result<()> {
        let log = File::create(self.folder.path().join(format!("{daemon}.out")))?;
        // The kernel ends the daemon even if this process is killed.
        let arguments = format!("--pdeathsig KILL /usr/sbin/{daemon} {arguments}");
        let mut command = self.command("setpriv", &arguments);
        // Slurm binds to every address or to that of the host's name, so it is told another name.
        command
            .env("LD_PRELOAD", "libnss_wrapper.so")
            .env("NSS_WRAPPER_HOSTNAME", "localhost");
        self.daemons
            .push(command.stdout(log.try_clone()?).stderr(log).spawn()?);
        Ok(())
    }

    fn is_idle(&self) -> Result<bool> {
        Ok(self.read("squeue", "--noheader")?.is_empty())
    }

    fn wait_for(&mut self, what: &str, is_done: impl Fn(&Self) -> Result<bool>) -> Result<()> {
        let start = Instant::now();
        while !is_done(self)? {
            for daemon in &mut self.daemons {
                ensure!(
                    daemon.try_wait()?.is_none(),
                    "a daemon ended during the wait for {what}"
                );
            }
            ensure!(start.elapsed() < PATIENCE, "waited in vain for {what}");
            thread::sleep(Duration::from_millis(50));
        }
        Ok(())
    }

    /// Prints what the daemons and the tasks said.
    fn print_logs(&self) -> Result<()> {
        for entry in fs::read_dir(&self.folder)? {
            let path = entry?.path();
            if path.extension() == Some("out".as_ref()) {
                eprintln!("-- {}\n{}", path.display(), fs::read_to_string(&path)?);
            }
        }
        Ok(())
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        // A job would outlive the daemons.
        if self.daemons.len() == 3 && self.read("scancel", "--partition all").is_ok() {
            self.wait_for("the jobs to end", Self::is_idle).ok();
        }
        for daemon in self.daemons.iter_mut().rev() {
            daemon.kill().and_then(|()| daemon.wait()).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_recipe_can_be_made_smaller() {
        let script = super::recipe().unwrap();
        assert!(script.starts_with("#!/bin/sh") && !script.contains("100"));
    }
}
