//! The keywords of `stars`, as requests.

use puzzle_diagram::Terminal;
use puzzle_report::cover::Formula;
use puzzle_report::host::screenshot;
use puzzle_report::read::Literal;
use puzzle_report::stars::{self, Question, Request, read, words};
use puzzle_report::{Json, Refusal};
use pyo3::prelude::*;
use star_battle::{Marks, Pixels, Puzzle};

use crate::found::Found;
use crate::job::Work;
use crate::options::Options;
use crate::{bad, unknown};

/// The regions in a picture, as text. `bytes` are its pixels if it has a `shape`, and else its file.
/// A file that is no picture gives `None`.
#[pyfunction]
pub(crate) fn read_picture(
    py: Python<'_>,
    bytes: &[u8],
    shape: Option<(usize, usize)>,
) -> PyResult<Option<String>> {
    let read = || {
        let pixels = match shape {
            Some((height, width)) => Pixels::new(width, height, bytes).map_err(Refusal::new),
            None => screenshot::decode(bytes),
        };
        read::picture(&pixels?, None).map(|puzzle| words::notation(&puzzle))
    };
    let is_picture = shape.is_some() || screenshot::is_picture(bytes);
    is_picture.then(|| py.detach(read)).transpose().map_err(bad)
}

/// The number of stars, if it is given.
pub(crate) fn so_many(options: &Options) -> Result<Option<usize>, Refusal> {
    options.number("stars", 1..=Puzzle::MOST_STARS)
}

fn game(options: &Options) -> Result<(Puzzle, Marks), Refusal> {
    let puzzles = read::puzzles(options.required("grid")?, so_many(options)?)?;
    let puzzle = puzzle_text::only_board(puzzles).map_err(Refusal::new)?;
    let marks = read::marks(
        &Literal,
        [options.get("at"), options.get("crossed")],
        &puzzle,
    )?;
    Ok((puzzle, marks))
}

/// Checks a puzzle, and gives its board.
pub(crate) fn puzzle(options: &Options) -> Result<Found, Refusal> {
    let (puzzle, marks) = game(options)?;
    let board = stars::diagram(&puzzle, &marks);
    let text = board.text(Terminal::plain()) + &words::notation(&puzzle);
    let json = [
        ("grid".into(), puzzle.regions().to_string().into()),
        ("stars".into(), puzzle.stars().into()),
    ];
    Ok(Found::parts(
        Json::from_iter(json),
        text,
        Some(board.into()),
    ))
}

pub(crate) fn ask(question: &str, options: &Options) -> Result<Work, Refusal> {
    let (puzzle, marks) = game(options)?;
    let question = match question {
        "solve" => Question::Solve,
        "count" => Question::Count,
        "all" => Question::All {
            distinct: options.has("distinct"),
        },
        "check" => Question::Check(read::squares(
            &Literal,
            "squares",
            options.required("squares")?,
            &puzzle,
        )?),
        "hint" => Question::Hint,
        "explain" => Question::Explain,
        "link" => Question::Link,
        "export" => {
            let (placement, write) = (
                stars::as_placement(&puzzle)?,
                crate::cover::exporter(options)?,
            );
            return Ok(Box::new(move |worker| {
                write(Formula::of(&placement), &worker.watch)
            }));
        }
        _ => return Err(unknown("question", question)),
    };
    let request = Request {
        puzzle,
        is_pictured: false,
        marks,
        question,
    };
    Ok(Box::new(|worker| {
        let answer = request.answer(&worker.watch, |item| worker.list(Found::of(item)))?;
        Ok(Found::of(answer))
    }))
}
