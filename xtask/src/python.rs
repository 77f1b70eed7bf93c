//! The virtual environment in which the benchmark's peers are run and checked.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::workspace::{self, command};

/// Installs `xtask/peers/requirements.txt` under `target/` if need be, and returns that Python.
pub(crate) fn install() -> Result<PathBuf> {
    let folder = workspace::target()?.join("peers");
    let python = within(&folder);
    if !folder.join("pyvenv.cfg").exists() {
        workspace::run(command("python3", "-m venv").arg(&folder))?;
    }
    let install = "-m pip install --quiet --disable-pip-version-check";
    workspace::run(command(&python, install).args(["-r", "xtask/peers/requirements.txt"]))?;
    Ok(python)
}

/// The Python of the virtual environment in `folder`.
pub(crate) fn within(folder: &Path) -> PathBuf {
    let programs = if cfg!(windows) { "Scripts" } else { "bin" };
    folder.join(programs).join("python")
}
