//! `cargo xtask pack`: the release binary with its completions, manual page and licences.

use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Result;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use crate::licences;
use crate::workspace::{self, cargo, command};

/// Each file that the binary prints: its arguments, and its place under a prefix such as `/usr`.
const PRINTED: [(&str, &str); 4] = [
    ("man", "share/man/man1/sixtyfour.1"),
    (
        "completions bash",
        "share/bash-completion/completions/sixtyfour",
    ),
    (
        "completions fish",
        "share/fish/vendor_completions.d/sixtyfour.fish",
    ),
    ("completions zsh", "share/zsh/site-functions/_sixtyfour"),
];

pub(crate) fn run() -> Result<()> {
    // With its C library linked in, it needs nothing installed. macOS has no such choice, nor the need.
    let host = host()?;
    let mut build = cargo(&format!(
        "build --quiet --locked --release --package cli --target {host}"
    ));
    workspace::run(build.args([
        "--config",
        "build.rustflags = ['-Ctarget-feature=+crt-static']",
    ]))?;
    let binary = workspace::target()?.join(format!("{host}/release/sixtyfour{EXE_SUFFIX}"));
    let archive = pack(
        &binary,
        &workspace::target()?.join("dist"),
        Compression::best(),
    )?;
    println!("{}", archive.display());
    Ok(())
}

fn host() -> Result<String> {
    Ok(
        workspace::read(&mut command("rustc", "--print host-tuple"))?
            .trim()
            .into(),
    )
}

/// Writes the archive of `binary` into `folder`, and returns its path.
pub(crate) fn pack(binary: &Path, folder: &Path, level: Compression) -> Result<PathBuf> {
    let name = format!("sixtyfour-{}-{}", env!("CARGO_PKG_VERSION"), host()?);
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), level));
    let metadata = fs::metadata(binary)?;
    let mut add = |place: &str, mode, bytes: &[u8]| {
        // The header has no owner and a fixed time, so one binary always gives the same archive.
        let mut header = tar::Header::new_gnu();
        header.set_metadata_in_mode(&metadata, tar::HeaderMode::Deterministic);
        header.set_mode(mode);
        header.set_size(bytes.len() as u64);
        archive.append_data(&mut header, format!("{name}/{place}"), bytes)
    };
    add(
        &format!("bin/sixtyfour{EXE_SUFFIX}"),
        0o755,
        &fs::read(binary)?,
    )?;
    for file in licences::FILES {
        let text = fs::read(workspace::root().join(file))?;
        add(&format!("share/doc/sixtyfour/{file}"), 0o644, &text)?;
    }
    for (arguments, place) in PRINTED {
        let text = workspace::read(&mut command(binary, arguments))?;
        add(place, 0o644, text.as_bytes())?;
    }
    fs::create_dir_all(folder)?;
    let path = folder.join(format!("{name}.tar.gz"));
    fs::write(&path, archive.into_inner()?.finish()?)?;
    Ok(path)
}

/// Unpacks a `.tar.gz` or a `.crate` beside itself, and returns the one folder that it holds.
pub(crate) fn unpack(archive: &Path) -> Result<PathBuf> {
    let mut folder = archive.with_extension("");
    if folder.extension().is_some_and(|end| end == "tar") {
        folder.set_extension("");
    }
    let beside = archive.with_file_name("");
    tar::Archive::new(GzDecoder::new(File::open(archive)?)).unpack(beside)?;
    Ok(folder)
}
