//! The keywords of `cover`, `place` and `check`, as requests.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader};
use std::ops::ControlFlow;
use std::sync::Arc;

use piece_cover::{Army, Kind, Quotas, Rules, Size};
use puzzle_board::Topology;
use puzzle_diagram::Terminal;
use puzzle_report::cover::{
    Aim, Armies, BoardArguments, Check, CheckArguments, Explained, Export, Formula, Listener,
    Method, PuzzleArguments, Question, Request, Shards, Share, Solution, Task,
};
use puzzle_report::read::{Literal, Source};
use puzzle_report::table::{self, Query};
use puzzle_report::{Json, Refusal, Status, host};
use puzzle_watch::Watch;

use crate::failure::Failure;
use crate::found::Found;
use crate::job::{Work, Worker};
use crate::options::{Options, choose};
use crate::unknown;

const MOST_PIECES: usize = Size::LIMIT * Size::LIMIT;

pub(crate) fn rules(options: &Options) -> Rules {
    Rules::default()
        .peaceful(options.has("peaceful"))
        .guarded(options.has("guarded"))
        .xray(options.has("xray"))
        .opposite_bishops(options.has("opposite_bishops"))
}

fn task(options: &Options) -> Task {
    match options.has("peace_only") {
        true => Task::Place {
            xray: options.has("xray"),
        },
        false => Task::Cover(rules(options)),
    }
}

fn board(options: &Options) -> Result<BoardArguments, Refusal> {
    let cylinder = options.has("cylinder").then_some(Topology::Cylinder);
    let definitions = options.get("define").unwrap_or_default().lines();
    let mut quotas = Quotas::default();
    for (name, range) in Quotas::NAMES.into_iter().zip(quotas.ranges_mut()) {
        *range = options.parsed(&name.replace('-', "_"))?;
    }
    Ok(BoardArguments {
        quotas,
        regions: options.text("regions"),
        board: options.board()?,
        kind: options.text("kind"),
        mark: options.parsed("mark")?,
        pairs: options.number("pairs", 0..=1)?,
        define: definitions.map(String::from).collect(),
        topology: cylinder.or(options.has("torus").then_some(Topology::Torus)),
        stand_on: options.text("stand_on"),
        keep_off: options.text("keep_off"),
        targets: options.text("targets"),
    })
}

/// The army, which `pieces` names at once, or `queens` and its like by number.
fn army(options: &Options) -> Result<Option<String>, Refusal> {
    let mut army = None;
    for kind in Kind::ALL {
        let name = format!("{kind}s");
        if let Some(count) = options.number(&name, 0..=MOST_PIECES)? {
            army = Some(army.unwrap_or_else(Army::new).with(count, kind));
        }
    }
    Ok(army.map(|army| army.to_string()).or(options.text("pieces")))
}

pub(crate) fn arguments(options: &Options) -> Result<PuzzleArguments, Refusal> {
    Ok(PuzzleArguments {
        task: task(options),
        board: board(options)?,
        given: options.text("given"),
        pieces: army(options)?,
        against: options.text("against"),
    })
}

fn aim(options: &Options) -> Aim<&str> {
    let by_size = options.has("by_size");
    let aims = [
        options.get("any").map(|piece| Aim::Any { piece, by_size }),
        options.get("fewest").map(Aim::Fewest),
        options.get("most").map(Aim::Most),
        options.has("best").then_some(Aim::Best),
        options.has("worst").then_some(Aim::Worst),
    ];
    aims.into_iter().flatten().next().unwrap_or(Aim::Solutions)
}

fn request(options: &Options, question: Question) -> Result<Request, Refusal> {
    let posed = arguments(options)?.read(&Literal, aim(options))?;
    Ok(Request::new(posed, question)?.within(options.memory()?))
}

/// Checks a puzzle, and gives its board. In a table, its army need not fit.
pub(crate) fn puzzle(options: &Options, source: &impl Source) -> Result<Found, Refusal> {
    // Whatever can be posed can be counted.
    options.check("cover", "count")?;
    let posed = arguments(options)?.read(source, aim(options))?;
    if !options.has("in_table") {
        posed.puzzle().map_err(Refusal::new)?;
    }
    let (text, picture) = posed.shown(Terminal::plain());
    Ok(Found::parts(Json::new(), text, picture))
}

/// A position that was found for a puzzle, from its JSON.
pub(crate) fn position(options: &Options) -> Result<Found, Refusal> {
    let request = request(
        options,
        Question::All {
            share: Share::default(),
            distinct: false,
        },
    )?;
    let setup = BoardArguments::default().given(&Literal, options.get("position"), [])?;
    Ok(Found::item(request.into(), setup.position))
}

pub(crate) fn check(options: &Options, source: &impl Source) -> Result<Found, Refusal> {
    options.check("check", "")?;
    let typed = CheckArguments {
        position: options.required("position")?.into(),
        board: board(options)?,
        task: task(options),
        against: options.text("against"),
    };
    only(typed.judge(source)?)
}

fn only(checks: impl Iterator<Item = Result<Check, Refusal>>) -> Result<Found, Refusal> {
    let check = puzzle_text::only_board(checks.collect::<Result<_, _>>()?);
    check.map(Found::of).map_err(Refusal::new)
}

/// Judges an answer against its puzzle, which may take a search for the optimum.
fn judge(options: &Options) -> Result<Work, Refusal> {
    let (puzzle, options) = (arguments(options)?, Options(options.0.clone()));
    Ok(Box::new(move |worker| {
        let memory = options.memory()?;
        let search = |request: Request| request.within(memory).answer(&worker.watch, &mut ());
        Ok(only(puzzle.judge(
            &Literal,
            aim(&options),
            options.required("check")?,
            search,
        )?)?)
    }))
}

/// Adds up the results under the keys `1`, `2`, …, or in the files under `path 1`, `path 2`, ….
pub(crate) fn merge(options: &Options) -> Result<Found, Failure> {
    let mut shards = Shards::default();
    for nth in 1_usize.. {
        if let Some(text) = options.get(&nth.to_string()) {
            shards.read(&format!("result {nth}"), text.as_bytes())?;
        } else if let Some(path) = options.get(&format!("path {nth}")) {
            let named = |cause: io::Error| io::Error::new(cause.kind(), format!("{path}: {cause}"));
            let file = File::open(path).map_err(named).map_err(Failure::File)?;
            shards.read(path, BufReader::new(file))?;
        } else {
            break;
        }
    }
    Ok(Found::of(shards.merge()?))
}

pub(crate) fn ask(question: &str, options: &Options) -> Result<Work, Refusal> {
    let (shard, distinct) = (options.parsed("shard")?, options.has("distinct"));
    let division = options.text("division");
    let share = Share { shard, division };
    match question {
        "one" => figures(options, one(options)?),
        "stats" => figures(options, Question::Stats),
        "count" => figures(options, Question::Count(share)),
        "all" => Ok(list(request(options, Question::All { share, distinct })?)),
        "gallery" => Ok(answer(
            request(options, Question::All { share, distinct })?.drawn(true)?,
        )),
        "check" => judge(options),
        "export" => export(options),
        "explain" => explain(options),
        "armies" => armies(options),
        _ => Err(unknown("question", question)),
    }
}

fn one(options: &Options) -> Result<Question, Refusal> {
    let methods = [
        ("exact", None),
        ("random", Some(Method::Random)),
        ("evolve", Some(Method::Evolve)),
    ];
    let method = options.get("method").unwrap_or("exact");
    let Some(method) = choose("method", method, &methods)? else {
        return Ok(Question::One);
    };
    let seed = options.seed()?;
    Ok(Question::ByChance { method, seed })
}

/// A question that may have a checkpoint, or be a row of a table.
fn figures(options: &Options, question: Question) -> Result<Work, Refusal> {
    if let Some(path) = options.text("checkpoint") {
        let stored = options.text("stored");
        return Ok(saved(request(options, question)?, path, stored));
    }
    if !options.has("in_table") {
        return Ok(answer(request(options, question)?));
    }
    let posed = arguments(options)?.read(&Literal, aim(options))?;
    let query = Query::cover(posed, question, options.memory()?)?;
    let is_empty = options
        .get("board")
        .and_then(table::with_some_squares)
        .is_some();
    Ok(
        match if is_empty {
            query.on_no_squares()?
        } else {
            query
        } {
            Query::Cover(request) => answer(*request),
            Query::Foregone(answer) => Box::new(|_| Ok(Found::of(*answer))),
            Query::Swap(request) => crate::swap::answer(*request),
        },
    )
}

fn answer(request: Request) -> Work {
    Box::new(move |worker| Ok(Found::of(request.answer(&worker.watch, &mut ())?)))
}

/// A search that goes on from the `stored` text of the checkpoint at `path`, and keeps that current.
fn saved(request: Request, path: String, stored: Option<String>) -> Work {
    Box::new(move |worker| {
        let (path, stored) = (path.as_ref(), stored.as_deref());
        let answer = host::answer_saved(&request, path, stored, &worker.watch, &mut ())?;
        Ok(Found::of(answer))
    })
}

fn list(request: Request) -> Work {
    struct Lister<'a>(&'a Arc<Request>, &'a Worker);

    impl Listener for Lister<'_> {
        fn solution(&mut self, solution: Solution<'_>) -> ControlFlow<()> {
            let Self(request, worker) = self;
            worker.list(Found::item(Arc::clone(request), solution.position.clone()))
        }
    }

    let request = Arc::new(request);
    Box::new(move |worker| {
        let answer = request.answer(&worker.watch, &mut Lister(&request, worker))?;
        Ok(Found::of(answer))
    })
}

/// What writes a formula as the text of an answer.
pub(crate) fn exporter(
    options: &Options,
) -> Result<impl Fn(Formula<'_>, &Watch) -> Result<Found, Failure> + use<>, Refusal> {
    let formats = [("cnf", Export::Cnf), ("lp", Export::Lp)];
    let format = choose("format", options.required("format")?, &formats)?;
    // Python makes a copy of the text.
    let most = options.memory()?.megabytes.saturating_mul(1_000_000) / 2;
    Ok(move |formula: Formula<'_>, watch: &Watch| {
        let mut text = Bounded(String::new(), most);
        Ok(match formula.write(format, &mut text, watch)? {
            Status::Solved => Found::parts(Json::new(), text.0, None),
            status => {
                let json = Json::from_iter([("status".into(), status.name().into())]);
                Found::parts(json, Formula::CUT_SHORT.into(), None)
            }
        })
    })
}

fn export(options: &Options) -> Result<Work, Refusal> {
    let (exporter, request) = (exporter(options)?, request(options, Question::One)?);
    Ok(Box::new(move |worker| {
        let write = |formula: Formula<'_>| exporter(formula, &worker.watch);
        if let Some(formula) = request.formula() {
            return write(formula);
        }
        let answer = request.answer(&worker.watch, &mut ())?;
        (answer.formula().map(write)).unwrap_or_else(|| Ok(Found::of(answer)))
    }))
}

/// A text of so many bytes at most.
struct Bounded(String, usize);

impl fmt::Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fits = self.0.len() + text.len() <= self.1;
        fits.then(|| self.0.push_str(text)).ok_or(fmt::Error)
    }
}

fn explain(options: &Options) -> Result<Work, Refusal> {
    let posed = arguments(options)?.read(&Literal, Aim::Solutions)?;
    Ok(Box::new(move |worker| {
        let explained = Explained::new(posed, &worker.watch)?;
        Ok(Found::of(explained))
    }))
}

fn armies(options: &Options) -> Result<Work, Refusal> {
    let typed = arguments(options)?;
    if typed.pieces.is_some() {
        return Err(Refusal::new(
            "armies chooses the pieces; pose the puzzle without any",
        ));
    }
    let size = options.number("size", 1..=MOST_PIECES)?.unwrap_or(0);
    let posed = typed.read(&Literal, Aim::Solutions)?;
    Ok(Box::new(move |worker| {
        Ok(Found::of(Armies::search(posed, size, &worker.watch)?))
    }))
}
