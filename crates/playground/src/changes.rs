//! The rule that nothing in a game is invented, dropped or replaced in silence.
//!
//! A view describes its game as [`Part`]s, and names the [`Scope`] of each action: what the player
//! means by it. The parts are compared before and after, and each difference outside that scope is
//! put into words. So no view has to remember to tell of a side effect.

use puzzle_report::words::{counted, listed, noun};

use crate::scene::{Note, Tone};

/// The most items that a sentence names one by one.
const MOST_NAMED: usize = 8;

/// Something that an action is meant to change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// The player has asked for a new game.
    Everything,
    /// The part of this name may change in any way.
    Sets(&'static str),
    /// The list of this name may gain items.
    Extends(&'static str),
}

/// One part of a game, such as its army or its moves.
pub(crate) struct Part {
    name: &'static str,
    items: Vec<String>,
    wording: Wording,
}

enum Wording {
    /// `The army is now 5Q+B, not 5Q.`
    Value,
    /// `The walls on a1 and b2 were removed.` It holds what stands before the items, here `on `.
    List(&'static str),
    /// A fixed sentence, for a part that is too long or too secret to be named.
    Sentence(&'static str),
}

impl Part {
    pub(crate) fn value(name: &'static str, value: impl ToString) -> Self {
        Self {
            name,
            items: vec![value.to_string()],
            wording: Wording::Value,
        }
    }

    /// A list of different items. `name` is the noun for one, and `link` joins it to the items.
    pub(crate) fn list(
        name: &'static str,
        link: &'static str,
        items: impl IntoIterator<Item = impl ToString>,
    ) -> Self {
        let items = items.into_iter().map(|item| item.to_string()).collect();
        Self {
            name,
            items,
            wording: Wording::List(link),
        }
    }

    /// A part whose change is told by `sentence`, without its value.
    pub(crate) fn unnamed(
        name: &'static str,
        value: impl ToString,
        sentence: &'static str,
    ) -> Self {
        Self::value(name, value).told_as(sentence)
    }

    /// The same part, with any change told by `sentence`.
    pub(crate) fn told_as(self, sentence: &'static str) -> Self {
        Self {
            wording: Wording::Sentence(sentence),
            ..self
        }
    }

    /// The sentences about how this part differs from what it was `before`.
    fn differences(&self, before: &Self, scope: &[Scope]) -> Vec<String> {
        let name = self.name;
        if self.items == before.items || scope.contains(&Scope::Sets(name)) {
            return Vec::new();
        }
        match self.wording {
            Wording::Sentence(sentence) => vec![sentence.into()],
            Wording::Value => {
                let [now, was] = [self, before].map(|part| match part.items.concat() {
                    value if value.is_empty() => "none".to_owned(),
                    value => value,
                });
                vec![format!("The {name} is now {now}, and was {was}.")]
            }
            Wording::List(link) => {
                let removed = before.beyond(self, link, "removed");
                let added = self.beyond(before, link, "added");
                let added = added.filter(|_| !scope.contains(&Scope::Extends(name)));
                removed.into_iter().chain(added).collect()
            }
        }
    }

    /// A sentence about the items that `other` lacks, if there are any.
    fn beyond(&self, other: &Self, link: &str, verb: &str) -> Option<String> {
        let items = Vec::from_iter(self.items.iter().filter(|item| !other.items.contains(item)));
        let (name, count) = (self.name, items.len());
        match count {
            0 => None,
            1 => Some(format!("The {name} {link}{} was {verb}.", items[0])),
            2..=MOST_NAMED => Some(format!(
                "The {} {link}{} were {verb}.",
                noun(count, name),
                listed(items)
            )),
            _ => Some(format!("{} were {verb}.", counted(count, name))),
        }
    }
}

/// What the player must be told, if anything. A view gives the same parts in the same order always.
pub(crate) fn note(before: &[Part], after: &[Part], scope: &[Scope]) -> Option<Note> {
    if scope.contains(&Scope::Everything) {
        return None;
    }
    let pairs = after.iter().zip(before);
    let sentences = Vec::from_iter(pairs.flat_map(|(now, was)| now.differences(was, scope)));
    (!sentences.is_empty()).then(|| Tone::Change.note(sentences.join(" ")).undoing())
}
