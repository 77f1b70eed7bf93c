//! Gives `--version` the commit, if this file is built from a checkout that tracks it.

use std::process::Command;

fn git(arguments: &[&str]) -> Option<String> {
    let output = Command::new("git").args(arguments).output().ok()?;
    let text = String::from_utf8(output.stdout).ok()?;
    output.status.success().then(|| text.trim().to_owned())
}

fn main() {
    let commit = git(&["ls-files", "--error-unmatch", "build.rs"])
        .and_then(|_| git(&["rev-parse", "--short", "HEAD"]));
    // The log grows whenever HEAD comes to another commit.
    let log = (commit.as_ref()).and_then(|_| git(&["rev-parse", "--git-path", "logs/HEAD"]));
    println!(
        "cargo::rerun-if-changed={}",
        log.as_deref().unwrap_or("build.rs")
    );
    let commit = commit.map(|id| format!(" ({id})")).unwrap_or_default();
    println!(
        "cargo::rustc-env=SIXTYFOUR_VERSION={}{commit}",
        env!("CARGO_PKG_VERSION")
    );
}
