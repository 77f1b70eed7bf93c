//! Holds each library crate of the release to its released API, with cargo-semver-checks.
//!
//! The tool is handed rustdoc's JSON. Left to itself it would build every crate twice over in a
//! folder of its own, and without the lockfiles.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::workspace::{self, cargo, command};

const RELEASE: &str = "4f6d942";

const LIBRARIES: [&str; 8] = [
    "bishop-swap",
    "coin-escape",
    "piece-cover",
    "playground",
    "puzzle-board",
    "puzzle-diagram",
    "puzzle-text",
    "puzzle-watch",
];

pub(crate) fn run() -> Result<()> {
    install()?;
    let folder = workspace::target()?.join("semver");
    let source = folder.join("source");
    fs::create_dir_all(&source)?;
    let archive = folder.join("source.tar");
    workspace::run(
        command("git", "archive --output")
            .arg(&archive)
            .arg(RELEASE),
    )
    .context("the release is not in this clone: run `git fetch --unshallow`")?;
    workspace::run(command("tar", "-xf").arg(&archive).current_dir(&source))?;

    let released = describe(&source, &folder.join("released"))?;
    let current = describe(workspace::root(), &folder.join("current"))?;
    let is_broken = |library: &&str| {
        let file = format!("{}.json", library.replace('-', "_"));
        let mut check = cargo("semver-checks --release-type minor");
        check.arg("--baseline-rustdoc").arg(released.join(&file));
        check.arg("--current-rustdoc").arg(current.join(&file));
        println!("{library}");
        workspace::run(&mut check).is_err()
    };
    let broken: Vec<_> = LIBRARIES.into_iter().filter(is_broken).collect();
    ensure!(broken.is_empty(), "failed for {}", broken.join(", "));
    Ok(())
}

/// Installs the tool if it is missing. Optimising it would take far longer than its checks do.
fn install() -> Result<()> {
    if cargo("semver-checks --version").output()?.status.success() {
        return Ok(());
    }
    workspace::run(&mut cargo(
        "install --quiet --locked --debug cargo-semver-checks@0.51.0 \
         --config profile.dev.debug=false --config profile.dev.package.'*'.opt-level=0",
    ))
}

/// Writes the libraries of a workspace as rustdoc's JSON, and returns the folder that holds it.
fn describe(workspace: &Path, target: &Path) -> Result<PathBuf> {
    let flags = "-Z unstable-options --output-format json --cap-lints allow \
                 --document-private-items --document-hidden-items";
    let mut doc = cargo("doc --quiet --locked --no-deps --lib --target-dir");
    doc.arg(target).current_dir(workspace);
    doc.args(LIBRARIES.map(|library| format!("--package={library}")));
    // The JSON is unstable, and this is how cargo-semver-checks gets it from a stable Rust too.
    workspace::run(doc.env("RUSTC_BOOTSTRAP", "1").env("RUSTDOCFLAGS", flags))?;
    Ok(target.join("doc"))
}
