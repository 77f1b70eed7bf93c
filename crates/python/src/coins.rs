//! The keywords of `coins`, as its questions.

use puzzle_diagram::Terminal;
use puzzle_report::coins::{self, Answer, Halt, Setting};
use puzzle_report::read::Source;
use puzzle_report::{Json, Refusal, Render};

use crate::found::Found;
use crate::job::Work;
use crate::options::{Options, missing};
use crate::unknown;

pub(crate) fn setting(options: &Options) -> Result<Setting, Refusal> {
    Ok(Setting {
        convention: options.parsed("convention")?,
        size: options.parsed("board")?,
        may_pass: options.has("may_pass"),
        sides: options.number("sides", 0..=u32::MAX as usize)?,
    })
}

/// Where no strategy exists, nothing can be played, and the proof says why.
pub(crate) fn refusal(halt: Halt) -> Refusal {
    match halt {
        Halt::Impossible(answer) => Refusal::new(answer.text(Terminal::plain()).trim_end()),
        Halt::Refused(refusal) => refusal,
    }
}

/// The questions about one board. `coins` checks it, and gives it as it lies.
pub(crate) fn play(
    question: &str,
    options: &Options,
    source: &impl Source,
) -> Result<Found, Refusal> {
    let (setting, faces) = (setting(options)?, options.required("faces"));
    let answer = match question {
        "game" => setting.explain(source, faces.ok(), options.get("key"), options.seed()?),
        "flip" => setting.flip(source, faces?, options.required("key")?),
        _ => setting.read(source, faces?),
    };
    Ok(match (question, answer.map_err(refusal)?) {
        ("coins", Answer::Read(board)) => {
            let json = Json::from_iter([
                ("faces".into(), board.to_string().into()),
                ("board".into(), board.puzzle().size().to_string().into()),
            ]);
            Found::parts(json, board.to_string(), Some(coins::diagram(&board).into()))
        }
        (_, answer) => Found::of(answer),
    })
}

pub(crate) fn ask(question: &str, options: &Options) -> Result<Work, Refusal> {
    let setting = setting(options)?;
    Ok(match question {
        "trial" => {
            let runs = options.number("runs", 1..=(1 << 53) - 1)?;
            let (runs, seed) = (runs.ok_or_else(|| missing("runs"))?, options.seed()?);
            Box::new(move |worker| {
                let trial = setting.trial(runs, seed, &worker.watch);
                Ok(Found::of(trial.map_err(refusal)?))
            })
        }
        "verify" => Box::new(move |worker| match setting.verify(&worker.watch) {
            Ok(answer) => Ok(Found::of(answer)),
            Err(halt) => Ok(Found::of(halt.into_answer()?)),
        }),
        _ => return Err(unknown("question", question)),
    })
}
