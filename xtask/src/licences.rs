//! `cargo xtask licences`: the licences of the crates and the font that our programs contain.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::workspace::{self, cargo};

/// Ours, and those of others. Every archive and wheel carries both.
pub(crate) const FILES: [&str; 2] = ["LICENSE", "THIRD-PARTY-LICENSES"];

const OPENING: &str = "\
The programs of sixtyfour contain the crates below, each in some of its builds, and the font Noto Sans. Where a
crate offers the MIT licence among others, we take that. Rust's standard library is under it too. The archives for
Linux contain the GNU C Library, whose licence (LGPL-2.1-or-later) lets it be conveyed under ours.

`cargo xtask licences` writes this file.
";

/// One target of each system that has a release.
const TARGETS: &str = "--target x86_64-unknown-linux-gnu --target aarch64-apple-darwin \
    --target x86_64-pc-windows-msvc";

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Fail if the file is out of date, and write nothing
    #[arg(long)]
    pub(crate) check: bool,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let path = workspace::root().join(FILES[1]);
    let all = format!("--package cli --package python --all-features {TARGETS}");
    let text = OPENING.to_owned() + &of(&all)?;
    if options.check {
        ensure!(
            fs::read_to_string(path)? == text,
            "{} is out of date: run cargo xtask licences",
            FILES[1]
        );
        return Ok(());
    }
    Ok(fs::write(path, text)?)
}

/// The licences of all that cargo builds with these flags, each under the names of its crates.
pub(crate) fn of(build: &str) -> Result<String> {
    let tree = format!("tree --quiet --locked {build} --edges normal,no-proc-macro --prefix none");
    let tree = workspace::read(&mut cargo(&tree))?;
    let used = BTreeSet::from_iter(tree.lines().map(|line| line.trim_end_matches(" (*)")));
    let metadata = "metadata --quiet --locked --all-features --format-version 1";
    let metadata: Value = serde_json::from_str(&workspace::read(&mut cargo(metadata))?)?;
    let mut users = BTreeMap::<String, BTreeSet<&str>>::new();
    for package in metadata["packages"].as_array().context("no packages")? {
        let [name, version, terms, manifest] = ["name", "version", "license", "manifest_path"]
            .map(|key| package[key].as_str().unwrap_or_default());
        if used.contains(&*format!("{name} v{version}")) {
            let mut texts = texts(&Path::new(manifest).with_file_name(""), terms)?;
            if texts.is_empty() {
                texts.push(format!(
                    "Under {terms}. No text of it is published with the crate."
                ));
            }
            for text in texts {
                users.entry(text).or_default().insert(name);
            }
        }
    }
    let rule = "-".repeat(80);
    let mut sections = Vec::from_iter(users.into_iter().map(|(text, names)| {
        format!("\n{rule}\n{}\n\n{text}\n", Vec::from_iter(names).join(", "))
    }));
    sections.sort();
    Ok(sections.concat())
}

/// The licences that apply to the crate in `folder`, and to any fonts in it.
fn texts(folder: &Path, terms: &str) -> Result<Vec<String>> {
    let name = |file: &PathBuf| {
        file.file_name()
            .unwrap_or_default()
            .display()
            .to_string()
            .to_uppercase()
    };
    let files_of = |folder: &Path| {
        let files = fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let is_licence = |name: String| {
            ["LICEN", "COPYING", "NOTICE"]
                .iter()
                .any(|it| name.starts_with(it))
        };
        Vec::from_iter(files.filter(|file| file.is_file() && is_licence(name(file))))
    };
    let (mut files, is_mit) = (files_of(folder), |file: &PathBuf| {
        name(file).contains("MIT")
    });
    if !terms.contains("AND") && files.iter().any(is_mit) {
        files.retain(is_mit);
    }
    files.extend(files_of(&folder.join("fonts")));
    let tidy = |text: String| Vec::from_iter(text.trim().lines().map(str::trim)).join("\n");
    if files.is_empty() {
        // Some crates have theirs at the head of their source.
        let source = fs::read_to_string(folder.join("src/lib.rs")).unwrap_or_default();
        let head = source.strip_prefix("/*").and_then(|it| it.split_once("*/"));
        let head = head.filter(|it| it.0.contains("Copyright"));
        return Ok(Vec::from_iter(head.map(|it| tidy(it.0.replace(" *", "")))));
    }
    files
        .iter()
        .map(|file| Ok(tidy(fs::read_to_string(file)?)))
        .collect()
}
