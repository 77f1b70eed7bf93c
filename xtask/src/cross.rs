//! The steps of CI for other machines: a check for macOS and Windows, and a run on ARM under qemu.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::toolchain::Toolchain;
use crate::workspace::{self, command};

const CHECKED: [&str; 2] = ["aarch64-apple-darwin", "x86_64-pc-windows-msvc"];
const ARM: &str = "aarch64-unknown-linux-gnu";
const QEMU: &str = "qemu-aarch64 -L /usr/aarch64-linux-gnu";

/// The tests that hold the vector kernels to their scalar twins.
const KERNELS: &str = "engines::n_queens engines::frontier::successors";

/// The quick figures of the README, with a key of their JSON and the value there.
const COUNTS: [(&str, &str, &str); 5] = [
    (
        "cover --queens 4 --bishops 1 --count",
        "solutions",
        "\"388\"",
    ),
    ("cover --fewest knight --board 11", "size", "21"),
    ("swap", "length", "36"),
    ("place --queens 8 --count", "solutions", "\"92\""),
    (
        "cover --any king --board 8 --count",
        "solutions",
        "\"11546079143118274625\"",
    ),
];

/// What the workspace and its dependencies use of Rust 1.95, and 1.94 has only on request.
const NEWER_THAN_CONDA: &str = "-Zcrate-attr=feature(cfg_select,if_let_guard,push_mut) -Awarnings";

/// A cargo for all three targets, with a folder of its own. Of conda-forge's versions, 1.94 is the last
/// that has the libraries of all.
fn cargo(verb: &str, arguments: &str) -> Result<Command> {
    let toolchain = Toolchain::new("cross-rust", "1.94.0", &[CHECKED[0], CHECKED[1], ARM])?;
    let arguments = format!("{verb} --quiet --locked --ignore-rust-version {arguments}");
    let mut cargo = toolchain.cargo(&arguments)?;
    if toolchain.is_from_conda() {
        cargo.envs([("RUSTC_BOOTSTRAP", "1"), ("RUSTFLAGS", NEWER_THAN_CONDA)]);
    }
    cargo.env("CARGO_TARGET_DIR", workspace::target()?.join("cross"));
    cargo.env("CARGO_INCREMENTAL", "0");
    cargo.env(
        "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER",
        "aarch64-linux-gnu-gcc",
    );
    cargo.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER", QEMU);
    Ok(cargo)
}

pub(crate) fn check() -> Result<()> {
    let [apple, windows] = CHECKED;
    let arguments =
        format!("--workspace --all-targets --all-features --target {apple} --target {windows}");
    workspace::run(&mut cargo("check", &arguments)?)
}

pub(crate) fn emulate() -> Result<()> {
    // Optimising would take longer than all that is run.
    let plain = [
        "bishop-swap",
        "coin-escape",
        "puzzle-board",
        "star-battle",
        "tiny-skia",
    ]
    .map(|name| format!(" --config profile.dev.package.{name}.opt-level=0"));
    let build = format!("--target {ARM} --profile dev{}", plain.concat());
    workspace::run(&mut cargo("build", &format!("{build} --package cli"))?)?;
    let tests = format!("{build} --package piece-cover --lib -- {KERNELS}");
    workspace::run(&mut cargo("test", &tests)?)?;

    let binary = workspace::target()?.join(format!("cross/{ARM}/debug/sixtyfour"));
    let on_arm = |arguments: &str| {
        let (qemu, flags) = QEMU.split_once(' ').expect("it has flags");
        let mut qemu = command(qemu, flags);
        qemu.arg(&binary).args(arguments.split(' '));
        qemu
    };
    for (arguments, key, expected) in COUNTS {
        expect(&mut on_arm(arguments), key, expected)?;
    }

    let folder = tempfile::tempdir()?;
    let count = "place --queens 15 --board 15 --count --checkpoint count.json";
    let mut begun = on_arm(&format!("{count} --timeout 3"));
    let stopped = begun.current_dir(&folder).output()?.status;
    ensure!(
        stopped.code() == Some(3),
        "the count on ARM ended with {stopped}"
    );
    ensure!(
        Path::exists(&folder.path().join("count.json")),
        "it left no checkpoint"
    );
    let mut resumed = command(workspace::build_sixtyfour("test")?, count);
    expect(resumed.current_dir(&folder), "solutions", "\"2279184\"")
}

fn expect(sixtyfour: &mut Command, key: &str, expected: &str) -> Result<()> {
    let answer: Value = serde_json::from_str(&workspace::read(sixtyfour.arg("--json"))?)?;
    let found = answer[key].to_string();
    ensure!(
        found == expected,
        "{sixtyfour:?} gives {key} {found}, not {expected}"
    );
    Ok(())
}
