//! `cargo xtask installs`: each documented way to get sixtyfour works outside the checkout.
//!
//! The files that git does not ignore, committed or not, go into a new repository in a temporary
//! folder, and everything is built from that. It builds in the checkout's `target`, where it
//! finds the crates from the registry that the tests have built, but none of our own.

mod dependent;

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use flate2::Compression;
use serde_json::Value;
use tempfile::TempDir;

use crate::pack::{pack, unpack};
use crate::wheel;
use crate::workspace::{self, command};

/// The main job of each puzzle, with a key of its JSON and the value there.
const JOBS: [(&str, &str, &str); 4] = [
    (
        "stars AAAABB/ACDABB/CCDDDB/CBBBBB/CEEBEF/CCEEEF",
        "unique",
        "true",
    ),
    ("cover --pieces 4Q+B --count", "solutions", "\"388\""),
    ("swap", "length", "36"),
    (
        "coins flip HHTH/THHH/TTHT/HHTH --key 9 --convention xor",
        "flip",
        "11",
    ),
];

/// This proves that the sources are whole, so our crates are not optimised, which would take half
/// of CI's time. The others have the workspace's settings, under which they are already built.
const PROFILE: &str = "
[profile.dev]
debug = false
incremental = false

[profile.dev.package]
bishop-swap.opt-level = 0
coin-escape.opt-level = 0
piece-cover.opt-level = 0
puzzle-board.opt-level = 0
star-battle.opt-level = 0
shakmaty.opt-level = 3
tiny-skia.opt-level = 1
";

pub(crate) fn run() -> Result<()> {
    let outside = Outside::new()?;
    for name in dependent::PUZZLES {
        dependent::prove(&outside, name)?;
        println!("A new project runs the example of {name}.");
    }

    let installed = outside.install("from-git", &["--git", &outside.url, "cli"])?;
    do_the_main_jobs(&installed)?;
    println!("The install from git works.");

    // Compressing so large a binary with unoptimised code would take most of a minute.
    let archive = pack(
        &binary_under(&installed),
        &outside.path("dist"),
        Compression::none(),
    )?;
    do_the_main_jobs(&unpack(&archive)?)?;
    println!("The release archive works.");

    do_the_main_jobs(&outside.install_packages()?)?;
    println!("The install from the packages works.");

    wheel::check_source(&outside.path("profile.toml"), &outside.cache)?;
    println!("The source distribution works.");
    Ok(())
}

/// A folder outside the checkout, with a repository of the workspace.
struct Outside {
    folder: TempDir,
    url: String,
    cache: PathBuf,
}

impl Outside {
    fn new() -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let repository = folder.path().join("sixtyfour.git");
        let outside = Self {
            folder,
            url: format!("file://{}", repository.display()),
            cache: workspace::target()?,
        };
        fs::write(outside.path("profile.toml"), PROFILE)?;
        workspace::run(outside.git("init --quiet --bare").arg(&repository))?;
        let author = "-c user.name=xtask -c user.email=xtask@localhost";
        let commit = format!("{author} commit --quiet --no-gpg-sign --no-verify --message copy");
        for arguments in ["add --all", &commit] {
            let mut git = outside.git(arguments);
            git.env("GIT_DIR", &repository);
            workspace::run(git.env("GIT_WORK_TREE", workspace::root()))?;
        }
        Ok(outside)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A git that knows nothing of the checkout, even when one of its hooks started this chore.
    fn git(&self, arguments: &str) -> Command {
        let mut git = command("git", arguments);
        for name in ["GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"] {
            git.env_remove(name);
        }
        git.current_dir(&self.folder);
        git
    }

    /// A cargo that runs in `folder`, and builds in the shared cache.
    fn cargo(&self, folder: &Path, arguments: &str) -> Command {
        let mut cargo = workspace::cargo(arguments);
        cargo.arg("--config").arg(self.path("profile.toml"));
        cargo
            .current_dir(folder)
            .env("CARGO_TARGET_DIR", &self.cache);
        cargo
    }

    /// Installs from `source` under a new prefix, and returns that.
    fn install(&self, name: &str, source: &[&str]) -> Result<PathBuf> {
        let mut install = self.cargo(self.folder.path(), "install --quiet --locked --debug");
        workspace::run(install.args(["--root", name]).args(source))?;
        Ok(self.path(name))
    }

    /// Packages every crate, and installs from those archives and from no other file of ours.
    fn install_packages(&self) -> Result<PathBuf> {
        workspace::run(self.git("clone --quiet").args([&self.url, "clone"]))?;
        let package = "package --quiet --locked --no-verify --workspace";
        let mut package = self.cargo(&self.path("clone"), package);
        package.args(["--exclude=python", "--exclude=xtask"]);
        workspace::run(package.env("CARGO_TARGET_DIR", self.folder.path()))?;
        fs::remove_dir_all(self.path("clone"))?;

        // The libraries are on no registry, so each is patched in where the registry's would be.
        let ending = concat!("-", env!("CARGO_PKG_VERSION"));
        let mut patches = String::from("[patch.crates-io]\n");
        for entry in fs::read_dir(self.path("package"))?.collect::<Result<Vec<_>, _>>()? {
            let file = entry.file_name().display().to_string();
            if let Some(name) = file.strip_suffix(&format!("{ending}.crate")) {
                let folder = unpack(&entry.path())?;
                let licence = fs::read_to_string(folder.join("LICENSE")).unwrap_or_default();
                ensure!(licence.contains("GENERAL PUBLIC"), "{name} has no licence");
                if name != "cli" {
                    patches += &format!("{name}.path = '{}'\n", folder.display());
                }
            }
        }
        let cli = format!("package/cli{ending}");
        fs::create_dir(self.path("package/.cargo"))?;
        fs::write(self.path("package/.cargo/config.toml"), patches)?;
        // This enters the patches in the packaged lockfile, and leaves every other version as it is.
        workspace::run(&mut self.cargo(&self.path(&cli), "update --quiet --workspace"))?;
        self.install("from-packages", &["--path", &cli])
    }
}

/// Solves and draws each puzzle with the binary under `prefix`.
fn do_the_main_jobs(prefix: &Path) -> Result<()> {
    for (arguments, key, expected) in JOBS {
        let job = format!("{arguments} --json --output answer.png");
        let mut sixtyfour = command(binary_under(prefix), &job);
        let answer = workspace::read(sixtyfour.current_dir(prefix))?;
        let found = serde_json::from_str::<Value>(&answer)?[key].to_string();
        ensure!(
            found == expected,
            "`{job}` gives {key} {found}, not {expected}"
        );
        let picture = prefix.join("answer.png");
        ensure!(
            fs::read(&picture)?.starts_with(b"\x89PNG"),
            "`{job}` draws no PNG"
        );
        fs::remove_file(picture)?;
    }
    Ok(())
}

fn binary_under(prefix: &Path) -> PathBuf {
    prefix.join(format!("bin/sixtyfour{EXE_SUFFIX}"))
}
