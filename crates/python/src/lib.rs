//! The extension module `sixtyfour._native`: keywords in, a request of `puzzle-report`, its answer out.
//!
//! The package in `python/sixtyfour` gives it a Python shape. Quick questions go through [`pose`].
//! Long ones go through [`start`], and run on threads that never touch the interpreter, while
//! Python waits for them in short spells and so hears Ctrl-C.

#![cfg(feature = "extension")]

mod chess;
mod coins;
mod cover;
mod failure;
mod found;
mod generate;
mod job;
mod options;
mod queue;
mod stars;
mod swap;

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Display;

use puzzle_report::read::{Literal, Source};
use puzzle_report::swap::Classics;
use puzzle_report::table::Formula;
use puzzle_report::{Arguments, Json, Refusal};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::found::Found;
use crate::job::Job;
use crate::options::Options;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{chess::check_board, found::Found, job::Job, pose, stars::read_picture, start};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

/// Answers a question that takes no search, with the remarks on how its texts were read.
#[pyfunction]
fn pose(name: &str, options: HashMap<String, String>) -> PyResult<(Found, Vec<String>)> {
    let (options, remarks) = (Options(options), Remarks::default());
    let found = match name {
        "puzzle" => cover::puzzle(&options, &remarks),
        "position" => cover::position(&options),
        "check" => cover::check(&options, &remarks),
        "exchange" => swap::exchange(&options, &remarks),
        "stars" => stars::puzzle(&options),
        "formula" => formula(&options),
        "classics" => Ok(Found::of(Classics)),
        "setting" => {
            coins::setting(&options).map(|_| Found::parts(Json::new(), String::new(), None))
        }
        "coins" | "read" | "flip" | "game" => coins::play(name, &options, &remarks),
        _ => Err(unknown("question", name)),
    };
    Ok((found.map_err(bad)?, remarks.0.into_inner()))
}

fn formula(options: &Options) -> Result<Found, Refusal> {
    let terms = Vec::from_iter(
        options
            .required("terms")?
            .split_whitespace()
            .map(String::from),
    );
    let first = options.number("first", 0..=1_000_000)?.unwrap_or(0);
    Formula::new(Arguments::default(), first, &terms).map(Found::of)
}

/// Checks a question, and begins its search.
#[pyfunction]
fn start(name: &str, options: HashMap<String, String>) -> PyResult<Job> {
    let options = Options(options);
    let (command, question) = name.split_once(' ').unwrap_or_default();
    options.check(command, question).map_err(bad)?;
    let work = match (command, question) {
        ("cover", "merge") => return Job::start(Box::new(move |_| cover::merge(&options)), 1),
        ("cover", question) => cover::ask(question, &options),
        ("swap", question) => swap::ask(question, &options),
        ("coins", question) => coins::ask(question, &options),
        ("stars", question) => stars::ask(question, &options),
        ("generate", sort) => generate::batch(sort, &options),
        _ => Err(unknown("question", name)),
    };
    let threads = options.number("threads", 1..=1024).map_err(bad)?;
    Job::start(work.map_err(bad)?, threads.unwrap_or(0))
}

/// The exception for bad input.
fn bad(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

fn unknown(what: &str, name: &str) -> Refusal {
    let name = puzzle_text::quote(name);
    Refusal::new(format_args!("there is no {what} {name}"))
}

/// A source that keeps its remarks, which become warnings.
#[derive(Default)]
struct Remarks(RefCell<Vec<String>>);

impl Source for Remarks {
    fn read<T>(
        &self,
        name: &str,
        argument: &str,
        parse: impl Fn(&str) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        Literal.read(name, argument, parse)
    }

    fn remark(&self, name: &str, remark: &str) {
        self.0.borrow_mut().push(format!("{name}: {remark}"));
    }
}
