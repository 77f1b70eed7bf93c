//! A new project that depends on one puzzle crate, made from that crate's front page alone.

use std::fs;

use anyhow::{Context, Result, ensure};

use super::Outside;
use crate::workspace;

pub(super) const PUZZLES: [&str; 4] = ["coin-escape", "bishop-swap", "star-battle", "piece-cover"];

/// No puzzle crate may pull in a crate whose name begins so: flags, servers and pictures.
const UNWANTED: [&str; 9] = [
    "clap",
    "axum",
    "tokio",
    "puzzle-diagram",
    "gif",
    "image",
    "png",
    "resvg",
    "tiny-skia",
];

/// Nor may `coin-escape` pull in these.
const CHESS: [&str; 2] = ["puzzle-board", "shakmaty"];

pub(super) fn prove(outside: &Outside, name: &str) -> Result<()> {
    let page = fs::read_to_string(workspace::root().join(format!("crates/{name}/src/lib.rs")))?;
    let block = |language| {
        first_block(&page, language)
            .with_context(|| format!("the docs of {name} have no ```{language} block"))
    };
    let (example, dependency) = (block("")?, block("toml")?);
    ensure!(
        example.contains("assert"),
        "the example of {name} asserts nothing"
    );
    let line = format!("{name} = {{ git = \"URL\" }}");
    ensure!(
        dependency.contains(&line),
        "the docs of {name} lack `{line}`"
    );

    let project = outside.path(&format!("uses-{name}"));
    let manifest = format!(
        "[package]\nname = \"uses-{name}\"\nedition = \"2024\"\n\n{}",
        dependency.replace("URL", &outside.url)
    );
    fs::create_dir_all(project.join("src"))?;
    fs::write(project.join("Cargo.toml"), manifest)?;
    let main = format!("fn main() {{\n(|| {{\n{example}}})().unwrap();\n}}\n");
    fs::write(project.join("src/main.rs"), main)?;
    workspace::run(&mut outside.cargo(&project, "run --quiet"))?;

    let tree = workspace::read(&mut outside.cargo(&project, "tree --quiet --prefix none"))?;
    let unwanted = unwanted(name, &tree);
    ensure!(
        unwanted.is_empty(),
        "{name} pulls in {}",
        unwanted.join(", ")
    );
    Ok(())
}

/// The first fenced block of a language in a crate's docs, with the lines that rustdoc hides.
fn first_block(source: &str, language: &str) -> Option<String> {
    let lines = source.lines().filter_map(|line| line.strip_prefix("//!"));
    let page: String = lines
        .map(|line| line.trim_start().trim_start_matches("# ").to_owned() + "\n")
        .collect();
    let mut blocks = page.split("```").skip(1).step_by(2);
    blocks.find_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.to_owned()))
}

/// The lines of `cargo tree` that a project on the crate `name` must not have.
fn unwanted<'a>(name: &str, tree: &'a str) -> Vec<&'a str> {
    let mut banned = UNWANTED.to_vec();
    banned.extend(PUZZLES.into_iter().filter(|other| *other != name));
    if name == "coin-escape" {
        banned.extend(CHESS);
    }
    let is_banned = |line: &&str| banned.iter().any(|start| line.starts_with(start));
    tree.lines().filter(is_banned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_crate_is_held_to_its_own_list() {
        let tree = "piece-cover v0.1.0\nshakmaty v0.30.1\nclap_lex v1.0.0\nrayon v1.11.0\n";
        assert_eq!(unwanted("piece-cover", tree), ["clap_lex v1.0.0"]);
        assert_eq!(unwanted("bishop-swap", tree).len(), 2);
        assert_eq!(unwanted("coin-escape", tree).len(), 3);
    }
}
