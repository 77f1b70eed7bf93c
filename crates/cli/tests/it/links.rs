//! Every relative link and picture in the README and the docs leads to a file, and to its heading.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// The README and every page of the manual.
pub(crate) fn pages() -> impl Iterator<Item = PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let files = [root.join("docs"), root].map(|folder| fs::read_dir(folder).unwrap());
    let files = files.into_iter().flatten().map(|file| file.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|end| end == "md"))
}

/// The anchors that GitHub gives the headings of a page.
fn anchors(markdown: &str) -> Vec<String> {
    let (mut anchors, mut words) = (Vec::new(), String::new());
    for event in Parser::new(markdown) {
        match event {
            Event::Start(Tag::Heading { .. }) => words.clear(),
            Event::Text(text) | Event::Code(text) => words.push_str(&text),
            Event::End(TagEnd::Heading(_)) => {
                words.retain(|c| c.is_alphanumeric() || " -_".contains(c));
                anchors.push(words.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = match file {
        "" => page.to_owned(),
        _ => page.with_file_name(file),
    };
    match anchor {
        "" => target.exists(),
        _ => fs::read_to_string(target).is_ok_and(|text| anchors(&text).contains(&anchor.into())),
    }
}

fn broken_links(page: &Path) -> Vec<String> {
    let markdown = fs::read_to_string(page).unwrap();
    let links =
        Parser::new_ext(&markdown, Options::ENABLE_TABLES).filter_map(|event| match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                Some(dest_url.into_string())
            }
            _ => None,
        });
    links
        .filter(|link| !link.contains("://") && !leads_somewhere(page, link))
        .collect()
}

#[test]
fn no_link_in_the_docs_is_broken() {
    let broken = pages().map(|page| (broken_links(&page), page));
    let broken: Vec<_> = broken.filter(|(links, _)| !links.is_empty()).collect();
    assert!(broken.is_empty(), "these lead nowhere: {broken:#?}");
}

#[test]
fn a_missing_file_or_heading_is_found() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.md");
    let markdown = "# In peace: `place`\n\
        [a](#in-peace-place) [b](page.md#in-peace-place) [c](page.md) `[d](code.md)`\n\
        [e](https://example.com) [f](#peace) [g](page.md#place) ![h](gone.png)";
    fs::write(&page, markdown).unwrap();
    assert_eq!(broken_links(&page), ["#peace", "page.md#place", "gone.png"]);
}
