//! `cargo xtask pictures`: redraws `docs/pictures/` with the real binary.
//!
//! The check compares bytes, which another platform's maths library may round differently.

use std::fs;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};

use crate::workspace;

/// Each file, and the arguments that draw it.
const PICTURES: &[(&str, &str)] = &[
    ("cover.gif", "cover --queens 4 --bishops 1"),
    ("best.svg", "cover --queens 4 --best"),
    ("gallery.svg", "cover --pieces 4Q+B --all --distinct"),
    ("stats.svg", "cover --pieces 4Q+B --stats"),
    ("swap.svg", "swap"),
    ("swap.gif", "swap"),
    ("coins.svg", "coins explain --seed 1"),
    (
        "steps.svg",
        "cover --pieces K+2B --given ..##./#...#/....#/...../..... --explain",
    ),
    ("sheet.svg", "generate cover --board 6 --batch 3 --seed 1"),
];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Change nothing, and fail if a picture is not what the program draws now
    #[arg(long)]
    pub(crate) check: bool,
}

pub(crate) fn run(&Options { check }: &Options) -> Result<()> {
    let command = "cargo xtask pictures";
    let sixtyfour = workspace::build_sixtyfour("test")?;
    let kept = workspace::root().join("docs/pictures");
    let folder = if check {
        workspace::target()?.join("pictures")
    } else {
        kept.clone()
    };
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    for (file, arguments) in PICTURES {
        let mut draw = workspace::command(&sixtyfour, arguments);
        draw.arg("--output").arg(folder.join(file));
        workspace::read(draw.stdout(Stdio::null()))?;
        let is_current = fs::read(kept.join(file)).ok() == Some(fs::read(folder.join(file))?);
        ensure!(
            is_current,
            "docs/pictures/{file} is out of date: run `{command}`"
        );
    }
    Ok(())
}
