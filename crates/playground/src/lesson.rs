//! An explanation as cards, which the page lays over the board one at a time.

use std::collections::BTreeMap;

use puzzle_board::Square;
use puzzle_diagram::Token;
use puzzle_report::lesson::{Lesson, Step};
use serde::Serialize;
use serde_json::Value;

use crate::assets::art_name;

/// One step. `page/lesson.js` turns the cards, and so no step waits for a request.
#[derive(Clone, Serialize)]
pub(crate) struct Card {
    text: String,
    /// What to do on the board, or else what its marks mean. It may be empty.
    pub(crate) guide: String,
    /// What it adds to the squares, by their names.
    overlay: BTreeMap<String, Overlay>,
    /// What the player has [made](crate::scene::Scene::made) once she has acted on it.
    pub(crate) makes: Vec<String>,
    /// What else she may make by then, and keep the lesson in sight.
    pub(crate) allows: Vec<String>,
}

#[derive(Clone, Default, Serialize)]
struct Overlay {
    marks: Vec<&'static str>,
    ghost: Option<String>,
    /// The pictures of what may not stand here.
    struck: Vec<String>,
    /// The same for a screen reader.
    words: Vec<String>,
    /// What a tap on the square does.
    action: Option<Value>,
}

/// How a player acts on what is proved: the name of what she then has made, and the action.
pub(crate) type Deed = (String, Value);

/// The cards of a lesson. `deed` is how to set down a token.
pub(crate) fn cards(lesson: &Lesson, deed: impl Fn(Square, Token) -> Deed) -> Vec<Card> {
    let card = |step: &Step| {
        let mut overlay = BTreeMap::<String, Overlay>::new();
        let mut mark = |square: Square, class, words: String| {
            let cell = overlay.entry(square.to_string()).or_default();
            cell.marks
                .extend(Some(class).filter(|it: &&str| !it.is_empty()));
            cell.words.push(words);
        };
        let name = |token| art_name(token).replace("white-", "");
        step.squares
            .iter()
            .for_each(|&at| mark(at, "clue", "look here".into()));
        step.crossed
            .iter()
            .for_each(|&at| mark(at, "ruled-out", "ruled out".into()));
        for (tokens, class, words) in [
            (&step.proved, "hint", "hint:"),
            (&step.supposed, "supposed", "supposed:"),
            (&step.struck, "", "no"),
        ] {
            (tokens.iter()).for_each(|&(at, it)| mark(at, class, format!("{words} {}", name(it))));
        }
        for &(at, token) in step.proved.iter().chain(&step.supposed) {
            let cell = overlay.entry(at.to_string()).or_default();
            cell.ghost = Some(art_name(token));
            cell.action = step
                .proved
                .contains(&(at, token))
                .then(|| deed(at, token).1);
        }
        for &(at, token) in &step.struck {
            overlay
                .entry(at.to_string())
                .or_default()
                .struck
                .push(art_name(token));
        }
        let proved = step.sets.iter().filter(|it| step.proved.contains(it));
        let makes = Vec::from_iter(proved.map(|&(at, token)| deed(at, token).0));
        Card {
            text: format!("{}. {}", step.label(), step.text),
            guide: if makes.is_empty() {
                legend(step)
            } else {
                "Tap the dashed square to place it."
            }
            .into(),
            makes,
            allows: Vec::new(),
            overlay,
        }
    };
    lesson.0.iter().map(card).collect()
}

fn legend(step: &Step) -> &'static str {
    match (step.crossed.is_empty(), step.struck.is_empty()) {
        (true, true) => "",
        (false, true) => "No piece can stand on a cross.",
        (true, false) => "A struck piece cannot stand there.",
        (false, false) => "Crosses and struck pieces are ruled out.",
    }
}
