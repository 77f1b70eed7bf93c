//! `cargo xtask browser`: plays the playground in real browsers. Building it needs none of this.

use std::process::Command;
use std::thread;

use anyhow::Result;

use crate::site;
use crate::workspace::{self, command};

#[derive(clap::Args, Default)]
pub(crate) struct Options {
    /// Instead of testing, take docs/pictures/playground.png again
    #[arg(long)]
    screenshot: bool,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let sixtyfour = workspace::build_sixtyfour("test")?;
    install()?;
    let script = |name| {
        let mut script = npm_script(name);
        script.env("SIXTYFOUR", &sixtyfour).env_remove("SITE");
        script
    };
    if options.screenshot {
        return workspace::run(&mut script("screenshot"));
    }
    // The tests mostly wait, so the single file is built meanwhile.
    let site = thread::spawn(site::build);
    println!("`sixtyfour play`");
    let served = workspace::run(&mut script("test"));
    let site = site.join().expect("building does not panic")?;
    println!("The single file");
    served.and(workspace::run(script("test").env("SITE", site)))
}

/// Checks the format, the lints and the types of the page and its tests.
pub(crate) fn lint() -> Result<()> {
    install()?;
    workspace::run(&mut npm_script("lint"))
}

/// Installs the locked tools of the playground's `package.json`.
pub(crate) fn install() -> Result<()> {
    workspace::run(&mut npm(
        "ci --silent --prefer-offline --no-audit --no-fund",
    ))
}

pub(crate) fn npm_script(script: &str) -> Command {
    npm(&format!("run --silent {script}"))
}

fn npm(arguments: &str) -> Command {
    command("npm", &format!("--prefix crates/playground {arguments}"))
}
