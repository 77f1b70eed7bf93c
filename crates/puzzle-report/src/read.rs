//! Arguments that hold boards, armies or moves, in any form that people type or that we print.

mod advice;

use std::fmt::Display;

use piece_cover::general::Force;
use puzzle_board::{Colour, Legend, Reading, Setup};
use puzzle_text::{TextError, lines, only_board, trim};
use serde_json::{Deserializer, Value};

pub(crate) use self::advice::{Advice, misplaced_kind};
use crate::refusal::Refusal;

/// Where the text of an argument comes from. The command also takes it from a file.
pub trait Source {
    /// Reads `argument` with `parse`. `name` is its flag, or a word for it, and begins any message.
    fn read<T>(
        &self,
        name: &str,
        argument: &str,
        parse: impl Fn(&str) -> Result<T, Refusal>,
    ) -> Result<T, Refusal>;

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
        let text = texts(text, keys).and_then(only_board);
        parse(&text.map_err(Refusal::new)?).map_err(Refusal::new)
    })
}

/// Reads every board of an argument. `given` is what the flags say of how to read them.
pub(crate) fn setups(
    source: &impl Source,
    name: &str,
    argument: &str,
    given: &Advice,
) -> Result<Vec<Setup>, Refusal> {
    let readings = source.read(name, argument, |text| {
        let texts = texts(text, BOARD_KEYS).map_err(Refusal::new)?;
        let notation = given.notation();
        let read = |text: &String| notation.read(text).map_err(|fault| given.on(text, fault));
        texts.iter().map(read).collect::<Result<Vec<Reading>, _>>()
    })?;
    let mut remarks = Vec::from_iter(readings.iter().flat_map(|reading| &reading.remarks));
    remarks.dedup();
    for remark in remarks {
        source.remark(name, remark);
    }
    Ok((readings.into_iter().flat_map(|reading| reading.setups)).collect())
}

/// Reads the army of `flag`. Its letters may be of either case, which a remark says if they differ.
pub fn army(
    source: &impl Source,
    flag: &str,
    text: &str,
    legend: &Legend,
) -> Result<Force, Refusal> {
    let force = Force::read(text, legend);
    let force = force.map_err(|fault| Refusal::new(format!("{flag}: {fault}")))?;
    let words = text.split(|c: char| c.is_ascii() && !c.is_alphabetic());
    let units = words.filter_map(|word| {
        word.chars()
            .map(|c| legend.unit(c))
            .collect::<Option<Vec<_>>>()
    });
    let colours = Vec::from_iter(units.flatten().map(|unit| unit.colour));
    if Colour::ALL.iter().all(|colour| colours.contains(colour)) {
        let remark = format!(
            "An army has one colour, so this is {force}. For two sides, use place with --against."
        );
        source.remark(flag, &remark);
    }
    Ok(force)
}

/// The one board of the argument `name`.
pub(crate) fn only(name: &str, setups: Vec<Setup>) -> Result<Setup, Refusal> {
    only_board(setups).map_err(|fault| Refusal::new(format!("{name}: {fault}")))
}

/// The keys under which answers and generated puzzles hold a board.
pub(crate) const BOARD_KEYS: &[&str] = &["grid", "given", "start", "fen"];

/// The JSON objects of a text, which stand one after another or in an array, if it holds such.
pub fn answers(text: &str) -> Result<Option<Vec<Value>>, TextError> {
    let unfenced = Vec::from_iter(lines(text)?.iter().map(|line| line.text)).join("\n");
    let json = trim(&unfenced);
    let first = trim(json.strip_prefix('[').unwrap_or(json)).strip_prefix('{');
    if !first.is_some_and(|inside| trim(inside).starts_with('"')) {
        return Ok(None);
    }
    let values = Deserializer::from_str(json).into_iter::<Value>();
    let values = values.collect::<Result<Vec<_>, _>>().map_err(|fault| {
        TextError::new(format!(
            "this JSON is broken: {fault}; give answers as they were printed"
        ))
    })?;
    let answers = values.into_iter().flat_map(|value| match value {
        Value::Array(answers) => answers,
        answer => vec![answer],
    });
    Ok(Some(answers.collect()))
}

/// What each of a text's [`answers`] holds under the first of `keys` that it has, with its legend.
/// Any other text is given back whole.
fn texts(text: &str, keys: &[&str]) -> Result<Vec<String>, TextError> {
    let Some(answers) = answers(text)? else {
        return Ok(vec![text.to_owned()]);
    };
    let held = |answer: &Value| {
        let value = keys.iter().map(|key| &answer[key]).find(|v| !v.is_null());
        let text = match value {
            Some(Value::String(text)) => text.clone(),
            Some(other) => other.to_string(),
            None => {
                let message = format!("this JSON has no {:?}; give an answer that has", keys[0]);
                return Err(TextError::new(message));
            }
        };
        Ok(match answer["legend"].as_str() {
            Some(legend) => format!("{text}\nLegend: {legend}"),
            None => text,
        })
    };
    answers.iter().map(held).collect()
}
