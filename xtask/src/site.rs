//! `cargo xtask site`: the playground as one file, with its solvers as WebAssembly.
//!
//! The page's files go in as they are. Scripts and pictures become `data:` addresses in an import
//! map, in which `site/workers.js` stands for `page/server.js`. So there is no bundler.

#[path = "../../crates/playground/src/assets.rs"]
mod assets;

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Map, json};

use crate::toolchain::Toolchain;
use crate::{licences, workspace};

const TARGET: &str = "wasm32-unknown-unknown";
pub(crate) const MOST_BYTES: usize = 3_000_000;

/// Nothing may come from the network, or go to it.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' data: blob:; \
    style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'; form-action 'none'";

pub(crate) fn run() -> Result<()> {
    let site = build()?;
    let megabytes = fs::metadata(&site)?.len() as f64 / 1e6;
    println!("{} ({megabytes:.2} MB)", site.display());
    Ok(())
}

/// Writes the file, and returns its path.
pub(crate) fn build() -> Result<PathBuf> {
    let page = assemble(&build_solvers()?)?;
    let size = page.len();
    ensure!(
        size < MOST_BYTES,
        "the site has {size} bytes, and must stay under {MOST_BYTES}"
    );
    let folder = workspace::target()?.join("site");
    fs::create_dir_all(&folder)?;
    let path = folder.join("index.html");
    fs::write(&path, page)?;
    Ok(path)
}

fn build_solvers() -> Result<Vec<u8>> {
    // The searches recurse, and get the stack that a program's main thread has.
    let arguments = format!(
        "rustc --quiet --locked --package playground --lib --crate-type cdylib --profile wasm \
         --target {TARGET} -- -C link-arg=-zstack-size=8388608"
    );
    let toolchain = Toolchain::new("wasm-rust", "1.96.0", &[TARGET])?;
    workspace::run(&mut toolchain.cargo(&arguments)?)?;
    Ok(fs::read(
        workspace::target()?
            .join(TARGET)
            .join("wasm/playground.wasm"),
    )?)
}

fn assemble(solvers: &[u8]) -> Result<String> {
    let site_file =
        |name| fs::read_to_string(workspace::root().join("crates/playground/site").join(name));
    let (mut page, mut sheets, mut imports) = (String::new(), Vec::new(), Map::new());
    for (name, media_type, text) in assets::files() {
        let text = if name == "server.js" {
            site_file("workers.js")?
        } else {
            text
        };
        match name.rsplit('.').next() {
            Some("html") => page = text,
            Some("css") => sheets.push((name, text)),
            _ => {
                // A `data:` address has no folder, so its imports go by their bare names.
                let text = text
                    .replace("from \"./", "from \"")
                    .replace("resolve(`./", "resolve(`");
                let (media_type, data) =
                    (media_type.replace(' ', ""), BASE64_STANDARD.encode(text));
                imports.insert(name, format!("data:{media_type};base64,{data}").into());
            }
        }
    }
    for (name, sheet) in sheets {
        let link = format!("<link rel=\"stylesheet\" href=\"{name}\">");
        page = replaced(&page, &link, &format!("<style>\n{sheet}</style>"))?;
    }
    for (name, address) in imports.iter().filter(|(name, _)| name.ends_with(".svg")) {
        page = page.replace(&format!("\"{name}\""), &address.to_string());
    }

    let policy = format!("<meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">");
    let opening = "<meta name=\"sixtyfour-opening\" content=\"\">";
    page = replaced(&page, "<title>", &format!("{policy}\n{opening}\n<title>"))?;
    let ours = fs::read_to_string(workspace::root().join("LICENSE"))?;
    let terms = (ours + &licences::of(&format!("--package playground --target {TARGET}"))?)
        .replace('&', "&amp;")
        .replace('<', "&lt;");
    let terms = format!(
        "<details class=\"card\"><summary>Licences</summary><pre class=\"licences\">{terms}</pre></details>"
    );
    page = replaced(&page, "<!-- licences -->", &terms)?;
    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    packed.write_all(solvers)?;
    let scripts = format!(
        "<script type=\"importmap\">{}</script>\n\
         <script type=\"text/plain\" id=\"worker\">{}</script>\n\
         <script type=\"text/plain\" id=\"solvers\">{}</script>\n\
         <script type=\"module\">import \"main.js\";</script>",
        json!({"imports": imports}),
        site_file("worker.js")?,
        BASE64_STANDARD.encode(packed.finish()?),
    );
    replaced(
        &page,
        "<script type=\"module\" src=\"main.js\"></script>",
        &scripts,
    )
}

fn replaced(page: &str, old: &str, new: &str) -> Result<String> {
    ensure!(page.contains(old), "index.html no longer holds {old}");
    Ok(page.replacen(old, new, 1))
}
