//! Compilers for other targets, and other programs from conda-forge.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::workspace::{self, cargo, command};

/// Installs `packages` in a folder called `name` under `target/` if need be, and returns its `bin`.
pub(crate) fn conda(name: &str, packages: &str) -> Result<PathBuf> {
    let prefix = workspace::target()?.join(name);
    if !prefix.join("bin").exists() {
        let create = format!("create --yes --quiet --channel conda-forge {packages} --prefix");
        workspace::run(command("micromamba", &create).arg(&prefix))
            .with_context(|| format!("micromamba cannot install {packages}"))?;
    }
    Ok(prefix.join("bin"))
}

/// A Rust that can build for some targets.
pub(crate) struct Toolchain {
    /// The programs of conda-forge's, unless it is the usual one.
    bin: Option<PathBuf>,
}

impl Toolchain {
    /// The usual one if it has the `targets` or rustup can add them, and else conda-forge's of this
    /// `version`, in a folder called `name`.
    pub(crate) fn new(name: &str, version: &str, targets: &[&str]) -> Result<Self> {
        let has_conda = workspace::target()?.join(name).exists();
        let has = |target: &&str| {
            let print = format!("--print target-libdir --target {target}");
            let libraries = workspace::read(&mut command("rustc", &print));
            let add = || command("rustup", &format!("target add {target}")).output();
            libraries.is_ok_and(|folder| fs::exists(folder.trim()).unwrap_or(false))
                || !has_conda && add().is_ok_and(|added| added.status.success())
        };
        if targets.iter().all(has) {
            return Ok(Self { bin: None });
        }
        let libraries = targets.iter().map(|it| format!(" rust-std-{it}={version}"));
        let packages = format!("rust={version}{}", String::from_iter(libraries));
        let bin = conda(name, &packages).context("rustup cannot add the targets")?;
        Ok(Self { bin: Some(bin) })
    }

    pub(crate) fn is_from_conda(&self) -> bool {
        self.bin.is_some()
    }

    pub(crate) fn cargo(&self, arguments: &str) -> Result<Command> {
        let Some(bin) = &self.bin else {
            return Ok(cargo(arguments));
        };
        let path = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths([bin.clone()].into_iter().chain(env::split_paths(&path)))?;
        let mut cargo = command(bin.join("cargo"), arguments);
        cargo.env("RUSTC", bin.join("rustc")).env("PATH", path);
        Ok(cargo)
    }
}
