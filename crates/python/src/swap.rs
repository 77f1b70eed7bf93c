//! The keywords of `swap`, as requests.

use bishop_swap::Rules;
use puzzle_diagram::Terminal;
use puzzle_report::read::{Literal, Source};
use puzzle_report::swap::{Game, Played, Question, Request, Setup};
use puzzle_report::{Json, Refusal};

use crate::found::Found;
use crate::job::Work;
use crate::options::Options;
use crate::unknown;

pub(crate) fn rules(options: &Options) -> Rules {
    Rules::default()
        .alternate(options.has("alternate"))
        .allow_attacks(options.has("allow_attacks"))
}

fn game(options: &Options, source: &impl Source) -> Result<Game, Refusal> {
    let setup = Setup {
        board: options.parsed("board")?,
        kind: options.parsed("kind")?,
        puzzle: options.parsed("puzzle")?,
        start: options.text("start"),
        goal: options.text("goal"),
        rules: rules(options),
        at: options.text("at"),
        after: options.text("after"),
        pairs: options.number("pairs", 0..=1)?,
        turn: options.parsed("turn")?,
    };
    setup.read(source)
}

/// Checks an exchange, and gives its board and goal.
pub(crate) fn exchange(options: &Options, source: &impl Source) -> Result<Found, Refusal> {
    options.check("swap", "")?;
    let sheet = game(options, source)?.sheet();
    let text = sheet.text(Terminal::plain());
    Ok(Found::parts(Json::new(), text, Some(sheet.into())))
}

pub(crate) fn ask(question: &str, options: &Options) -> Result<Work, Refusal> {
    let game = game(options, &Literal)?;
    let question = match question {
        "solve" => Question::Solve,
        "count" => Question::Count,
        "hint" => Question::Hint,
        "stats" => Question::Stats,
        "check" => {
            let moves = options.required("moves")?;
            Question::Check(
                Played::read(
                    &Literal,
                    "moves",
                    moves,
                    &game.puzzle,
                    options.number("pairs", 0..=1)?,
                )?
                .into(),
            )
        }
        _ => return Err(unknown("question", question)),
    };
    Ok(answer(Request {
        game,
        question,
        steps: options.has("steps"),
        memory: options.memory()?,
    }))
}

pub(crate) fn answer(request: Request) -> Work {
    Box::new(|worker| Ok(Found::of(request.answer(&worker.watch))))
}
