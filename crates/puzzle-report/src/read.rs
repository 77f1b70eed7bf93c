//! Arguments that hold boards, armies or moves, in any form that people type or that we print.

mod advice;
mod boards;

use std::fmt::Display;
use std::io::BufRead;

use piece_cover::Army;
use puzzle_board::{Colour, Legend};
use puzzle_text::{Entry, Scanner, Shape, TextError, only_board, trim};
use serde_json::Value;

pub(crate) use self::advice::{Advice, misplaced_kind};
pub(crate) use self::boards::{board, boards};
use crate::refusal::Refusal;

/// The refusal of a file in UTF-16 that does not say so.
pub const ZERO_BYTES: &str =
    "it holds zero bytes; save it as UTF-8, or as UTF-16 with a byte-order mark";

/// Where the text of an argument comes from. The command also takes it from a file.
pub trait Source {
    /// Reads `argument` with `parse`. `name` is its flag, or a word for it, and begins any message.
    fn read<T>(
        &self,
        name: &str,
        argument: &str,
        parse: impl Fn(&str) -> Result<T, Refusal>,
    ) -> Result<T, Refusal>;

    /// The same for a text of any length: what messages call it, and its UTF-8. It is `argument` itself
    /// if `parse` takes that.
    fn stream<'a>(
        &self,
        name: &str,
        argument: &'a str,
        parse: impl Fn(&str) -> Result<(), Refusal>,
    ) -> Result<(String, Box<dyn BufRead + 'a>), Refusal> {
        let _ = parse;
        Ok((name.to_owned(), Box::new(argument.as_bytes())))
    }

    /// Hears which reading of the argument `name` was taken, where it had two.
    fn remark(&self, name: &str, remark: &str) {
        let _ = (name, remark);
    }
}

/// The source in which every argument is its own text.
#[derive(Clone, Copy, Debug)]
pub struct Literal;

impl Source for Literal {
    fn read<T>(
        &self,
        name: &str,
        argument: &str,
        parse: impl Fn(&str) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        parse(argument).map_err(|fault| Refusal::new(format!("{name}: {fault}")))
    }
}

/// Reads one thing with `parse`: the text itself or, if that is an answer that `--json` printed, the
/// first of `keys` that it has.
pub(crate) fn argument<T, E: Display>(
    source: &impl Source,
    name: &str,
    argument: &str,
    keys: &[&str],
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<T, Refusal> {
    source.read(name, argument, |text| {
        let held = |answers| held(&only_board(answers)?, keys);
        let json = answers(text).and_then(|all| (!all.is_empty()).then(|| held(all)).transpose());
        parse(json.map_err(Refusal::new)?.as_deref().unwrap_or(text)).map_err(Refusal::new)
    })
}

/// Reads the army of `flag`. Its letters may be of either case, which a remark says if they differ.
pub fn army(
    source: &impl Source,
    flag: &str,
    text: &str,
    legend: &Legend,
) -> Result<Army, Refusal> {
    let force = Army::read(text, legend);
    let force = force.map_err(|fault| Refusal::new(format!("{flag}: {fault}")))?;
    let words = text.split(|c: char| c.is_ascii() && !c.is_alphabetic());
    let pieces = words.filter_map(|word| {
        word.chars()
            .map(|c| legend.piece(c))
            .collect::<Option<Vec<_>>>()
    });
    let colours = Vec::from_iter(pieces.flatten().map(|piece| piece.colour));
    if Colour::ALL.iter().all(|colour| colours.contains(colour)) {
        let remark = format!(
            "An army has one colour, so this is {force}. For two sides, use place with --against."
        );
        source.remark(flag, &remark);
    }
    Ok(force)
}

/// The keys under which answers and generated puzzles hold a board.
pub(crate) const BOARD_KEYS: &[&str] = &["grid", "given", "start", "fen"];

/// The JSON objects of a text, whatever stands round them.
pub fn answers(text: &str) -> Result<Vec<Value>, TextError> {
    match Scanner::scan(text) {
        Ok(entries) => entries.iter().filter_map(answer).collect(),
        Err(fault) if text.contains("{\"") => {
            Err(TextError::new(format!("this JSON is broken: {fault}")))
        }
        Err(_) => Ok(Vec::new()),
    }
}

/// The value of an entry, if that is a JSON object.
fn answer(entry: &Entry) -> Option<Result<Value, TextError>> {
    let text = &entry.text[entry.text.find('{')?..];
    let is_json = entry.shape == Shape::Object && trim(&text[1..]).starts_with('"');
    let broken = |fault| format!("this JSON is broken: {fault}; give answers as they were printed");
    is_json.then(|| serde_json::from_str(text).map_err(|it| TextError::at(entry.place, broken(it))))
}

/// What an answer holds under the first of `keys` that it has, with its legend.
pub(crate) fn held(answer: &Value, keys: &[&str]) -> Result<String, TextError> {
    let text = match keys.iter().map(|key| &answer[key]).find(|it| !it.is_null()) {
        Some(Value::String(text)) => text.clone(),
        Some(other) => other.to_string(),
        None => {
            let message = format!("this JSON has no {:?}; give an answer that has", keys[0]);
            return Err(TextError::new(message));
        }
    };
    let legend = answer["legend"]
        .as_str()
        .map(|it| format!("\nLegend: {it}"));
    Ok(text + &legend.unwrap_or_default())
}
