//! Where the workspace is, and how to run programs in it.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// The folder that holds the workspace's `Cargo.toml`.
pub(crate) fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().expect("xtask is a folder of the workspace")
}

/// The folder in which cargo builds, and in which chores keep what they install.
pub(crate) fn target() -> Result<PathBuf> {
    let metadata = read(&mut cargo("metadata --no-deps --format-version 1"))?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let folder = metadata["target_directory"].as_str();
    Ok(folder.context("cargo named no target folder")?.into())
}

/// A command that runs in the workspace's root. `arguments` are split at spaces.
pub(crate) fn command(program: impl AsRef<OsStr>, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace());
    command.current_dir(root());
    // `cargo run` describes xtask in these. A build script that watches one of them would run
    // again whenever a build from the shell follows one from here.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&name);
        }
    }
    command
}

/// A command of the cargo that started this chore.
pub(crate) fn cargo(arguments: &str) -> Command {
    command(env::var_os("CARGO").unwrap_or("cargo".into()), arguments)
}

/// Runs a command, which must succeed.
pub(crate) fn run(command: &mut Command) -> Result<()> {
    read(command.stdout(Stdio::inherit())).map(drop)
}

/// Runs a command, which must succeed, and returns what it printed.
pub(crate) fn read(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot start `{}`", line(command)))?;
    let status = output.status;
    ensure!(status.success(), "`{}` failed: {status}", line(command));
    Ok(String::from_utf8(output.stdout)?)
}

fn line(command: &Command) -> String {
    let words = [command.get_program()]
        .into_iter()
        .chain(command.get_args());
    let words: Vec<_> = words.map(OsStr::to_string_lossy).collect();
    words.join(" ")
}

/// Builds `sixtyfour` in one of cargo's profiles, `test` or `release`, and returns its path.
pub(crate) fn build_sixtyfour(profile: &str) -> Result<PathBuf> {
    // With the features that CI tests, this finds the binary that those tests have built.
    let (packages, folder) = match profile {
        "test" => ("--workspace --all-features", "debug"),
        _ => ("--package cli", profile),
    };
    run(&mut cargo(&format!(
        "build --quiet {packages} --bin sixtyfour --profile {profile}"
    )))?;
    let file = format!("sixtyfour{}", env::consts::EXE_SUFFIX);
    Ok(target()?.join(folder).join(file))
}
