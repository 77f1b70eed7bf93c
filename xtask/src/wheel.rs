//! The Python package: its wheel, and the checks of its source, stubs, tests and notebooks.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::python;
use crate::workspace::{self, command};

const NOTEBOOKS: &str = "docs/covering.ipynb docs/swap.ipynb docs/coins.ipynb";

const PIP: &str = "-m pip install --quiet --disable-pip-version-check";

/// Runs maturin with these arguments, and returns the one file that it leaves in `folder`.
fn build(python: &Path, arguments: &str, folder: &Path) -> Result<PathBuf> {
    workspace::run(command(python, PIP).args(["-r", "crates/python/requirements.txt"]))?;
    let mut maturin = command(python.with_file_name("maturin"), arguments);
    maturin.args(["--manifest-path", "crates/python/Cargo.toml", "--out"]);
    workspace::run(maturin.arg(folder))?;
    Ok(fs::read_dir(folder)?
        .next()
        .context("maturin built nothing")??
        .path())
}

/// Builds the wheel with these arguments of maturin, installs it, and returns that Python.
pub(crate) fn install(profile: &str) -> Result<PathBuf> {
    let (python, folder) = (python::install()?, tempfile::tempdir()?);
    let wheel = build(
        &python,
        &format!("build --quiet --locked {profile}"),
        folder.path(),
    )?;
    workspace::run(command(&python, PIP).arg("--force-reinstall").arg(&wheel))?;
    // A wheel needs no Rust, nor any other program.
    run_the_example(|pip| pip.env("PATH", "").arg("--no-index").arg(&wheel))?;
    Ok(python)
}

/// Has pip install the package in a new environment, where its README's example must run.
fn run_the_example(from: impl FnOnce(&mut Command) -> &mut Command) -> Result<()> {
    let folder = tempfile::tempdir()?;
    workspace::run(command("python3", "-m venv").arg(folder.path()))?;
    let python = python::within(folder.path());
    workspace::run(from(&mut command(&python, PIP)))?;
    let readme = fs::read_to_string(workspace::root().join("crates/python/README.md"))?;
    let example = readme
        .split("```")
        .find_map(|block| block.strip_prefix("python"));
    let licences = "import importlib.metadata as m\n\
        assert sum(file.parent.name == 'licenses' for file in m.files('sixtyfour-chess')) == 2";
    let mut run = command(&python, "-c");
    run.arg(example.context("the README has no example")?.to_owned() + licences);
    workspace::run(run.current_dir(&folder).env("PATH", ""))
}

/// The source distribution builds and runs, with the settings of cargo in `config` and in its `cache`.
pub(crate) fn check_source(config: &Path, cache: &Path) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let source = build(&python::install()?, "sdist", folder.path())?;
    let arguments = format!("--profile dev --config {}", config.display());
    run_the_example(|pip| {
        pip.env("MATURIN_PEP517_ARGS", arguments)
            .env("CARGO_TARGET_DIR", cache);
        pip.arg("--no-cache-dir").arg(source)
    })
}

pub(crate) fn check() -> Result<()> {
    let python = install("--profile dev")?;
    let settings = "crates/python/pyproject.toml";
    let ruff = format!("--no-cache --config {settings} crates/python {NOTEBOOKS}");
    let pytest = format!("-B -m pytest --quiet -p no:cacheprovider -c {settings}");
    for step in [
        format!("-m ruff format --check {ruff}"),
        format!("-m ruff check {ruff}"),
        format!(
            "-m mypy --cache-dir target/mypy --config-file {settings} \
             crates/python/python crates/python/benches"
        ),
        format!("{pytest} crates/python/tests"),
        format!("{pytest} --doctest-modules --pyargs sixtyfour"),
        format!("{pytest} docs/python.md --doctest-glob python.md"),
    ] {
        workspace::run(&mut command(&python, &step))?;
    }
    // These leave files where they run.
    let outside = tempfile::tempdir()?;
    workspace::run(command(&python, "-m mypy.stubtest sixtyfour._native").current_dir(&outside))?;
    let mut execute = command(python.with_file_name("jupyter-execute"), "");
    for notebook in NOTEBOOKS.split(' ') {
        let copy = outside.path().join(notebook.replace('/', "-"));
        fs::copy(workspace::root().join(notebook), &copy)?;
        execute.arg(copy);
    }
    workspace::run(&mut execute)
}
