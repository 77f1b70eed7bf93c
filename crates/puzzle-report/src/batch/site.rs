//! Links that open a new puzzle in the playground.

use std::str::FromStr;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use puzzle_text::quote;

use crate::refusal::Refusal;

/// What the playground's addresses escape.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'+')
    .remove(b',')
    .remove(b'-')
    .remove(b'.')
    .remove(b'/');

/// A view of the playground, and the fields of its game. Empty ones are left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address(pub &'static str, pub Vec<(&'static str, String)>);

/// Where a copy of the playground is published. It is never fetched.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site(String);

impl FromStr for Site {
    type Err = Refusal;

    /// A game that was copied along with the address is dropped.
    fn from_str(url: &str) -> Result<Self, Refusal> {
        let page = url.trim().split('#').next().unwrap_or_default();
        let (scheme, rest) = page.split_once("://").unwrap_or_default();
        let is_known = ["http", "https", "file"].contains(&&*scheme.to_ascii_lowercase());
        let is_plain = |c: char| !c.is_whitespace() && !c.is_control();
        match is_known && !rest.is_empty() && rest.chars().all(is_plain) {
            true => Ok(Self(page.into())),
            false => Err(Refusal::new(format_args!(
                "give the playground's whole address without blanks, such as https://example.org/sixtyfour/, not {}",
                quote(url)
            ))),
        }
    }
}

impl Site {
    pub(super) fn link(&self, Address(view, fields): &Address) -> String {
        let fields = fields.iter().filter(|(_, value)| !value.is_empty());
        let fields =
            fields.map(|(name, value)| format!("{name}={}", utf8_percent_encode(value, ESCAPED)));
        let link = format!("{}#{view}?{}", self.0, Vec::from_iter(fields).join("&"));
        // Programs that turn text into links leave out a dot at the end.
        (link.strip_suffix('.')).map_or(link.clone(), |rest| format!("{rest}%2E"))
    }
}
