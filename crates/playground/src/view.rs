//! What each view does.

use std::collections::BTreeMap;
use std::error::Error;
use std::str::FromStr;

use puzzle_diagram::Diagram;
use serde::de::DeserializeOwned;

use crate::changes::{Part, Scope};
use crate::refusal::{Refusal, Result};
use crate::scene::{Figure, Scene};
use crate::search::Search;

/// One puzzle in play. It is opened anew for each request, and then changed or asked.
pub(crate) trait View: Sized {
    /// What the player is holding or looking at. Unlike the game, it is not undone or bookmarked.
    type Look: DeserializeOwned + Default;
    /// What the player can do that needs no search.
    type Action: DeserializeOwned;

    /// Reads the game from the page's address. `seed` is for whatever is left to chance.
    fn open(game: &Fields, look: Self::Look, seed: u64) -> Result<Self>;
    /// The whole game, in the parts of which the player is told when they change.
    fn parts(&self) -> Vec<Part>;
    /// The parts that the player means to change by `action`.
    fn scope_of_action(&self, action: &Self::Action) -> &'static [Scope];
    /// The parts that the player means to change by `question`.
    fn scope_of_question(&self, question: &Question) -> &'static [Scope];
    fn act(&mut self, action: Self::Action) -> Result<()>;
    fn ask(&mut self, question: Question, search: &Search) -> Result<()>;
    /// What the solver makes of the position. The page asks after every move.
    fn outlook(&self, search: &Search) -> Result<Figure>;
    fn scene(&self) -> Result<Scene>;
    /// The position, for a saved picture.
    fn diagram(&self) -> Result<Diagram>;
}

/// What the player can ask of the solver.
#[derive(PartialEq, Eq, serde::Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub(crate) enum Question {
    Hint,
    Solve,
    /// A new puzzle.
    Generate {
        difficulty: String,
    },
}

/// Named texts: the game in an address, or the fields of a form. An empty one counts as absent.
#[derive(Default, serde::Deserialize, serde::Serialize)]
pub(crate) struct Fields(BTreeMap<String, String>);

impl Fields {
    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.0
            .get(name)
            .map(|text| text.trim())
            .filter(|text| !text.is_empty())
    }

    pub(crate) fn parse<T: FromStr<Err: Error>>(&self, name: &str) -> Result<Option<T>> {
        let parsed = self.get(name).map(str::parse).transpose();
        parsed.map_err(|error| Refusal::input(format!("{name}: {error}")))
    }

    /// Refuses a name that is not among the `known`, since ignoring it would show another game.
    pub(crate) fn only(&self, known: &[&str]) -> Result<()> {
        match self.0.keys().find(|name| !known.contains(&name.as_str())) {
            Some(name) => Err(unknown("a part of this game", name, known)),
            None => Ok(()),
        }
    }

    /// The items of a field that lists them with commas.
    pub(crate) fn list(&self, name: &str) -> impl Iterator<Item = &str> {
        self.get(name)
            .into_iter()
            .flat_map(|list| list.split(','))
            .map(str::trim)
            .filter(|item| !item.is_empty())
    }
}

impl<'a> FromIterator<(&'a str, String)> for Fields {
    fn from_iter<I: IntoIterator<Item = (&'a str, String)>>(fields: I) -> Self {
        let filled = fields.into_iter().filter(|(_, text)| !text.is_empty());
        Self(filled.map(|(name, text)| (name.to_owned(), text)).collect())
    }
}

/// The refusal of a word that is none of the `known`.
pub(crate) fn unknown(what: &str, word: &str, known: &[&str]) -> Refusal {
    let word = puzzle_text::quote(word);
    Refusal::input(format!(
        "{word} is not {what}; there are {}",
        known.join(", ")
    ))
}

/// The one of `all` whose name is `word`.
pub(crate) fn named<T: Copy>(
    what: &str,
    word: &str,
    all: &[T],
    name: impl Fn(T) -> &'static str,
) -> Result<T> {
    let found = all.iter().copied().find(|&item| name(item) == word);
    found.ok_or_else(|| unknown(what, word, &Vec::from_iter(all.iter().copied().map(name))))
}
