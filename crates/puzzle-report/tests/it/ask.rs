//! Asks a question that is written as a command. Each flag fills the field of its name.

use std::fmt::Debug;
use std::str::FromStr;

use piece_cover::{Topology, Watch};
use puzzle_diagram::Terminal;
use puzzle_report::cover::{
    self, Aim, Armies, BoardArguments, CheckArguments, Explained, PuzzleArguments, Share, Task,
};
use puzzle_report::read::Literal;
use puzzle_report::{Allowance, Refusal, Render, swap};
use serde_json::Value;

/// An answer as text and as JSON.
#[derive(Debug)]
pub(crate) struct Said {
    pub(crate) text: String,
    pub(crate) json: Value,
}

impl<T: Render> From<T> for Said {
    fn from(answer: T) -> Self {
        Self {
            text: answer.text(Terminal::plain()),
            json: answer.json().into(),
        }
    }
}

/// The words of a command that have not been used yet.
struct Flags(Vec<String>);

impl Flags {
    fn take(&mut self, name: &str) -> Option<usize> {
        let at = (self.0.iter()).position(|word| word.strip_prefix("--") == Some(name))?;
        self.0.remove(at);
        Some(at)
    }

    fn has(&mut self, name: &str) -> bool {
        self.take(name).is_some()
    }

    fn get<T: FromStr<Err: Debug>>(&mut self, name: &str) -> Option<T> {
        self.take(name).map(|at| self.0.remove(at).parse().unwrap())
    }

    fn board(&mut self) -> BoardArguments {
        let wrapped = [Topology::Cylinder, Topology::Torus];
        BoardArguments {
            board: self.get("board"),
            kind: self.get("kind"),
            mark: self.get("mark"),
            pairs: self.get("pairs"),
            define: std::iter::from_fn(|| self.get("define")).collect(),
            topology: wrapped.into_iter().find(|it| self.has(&it.to_string())),
            stand_on: self.get("stand-on"),
            keep_off: self.get("keep-off"),
            targets: self.get("targets"),
            ..BoardArguments::default()
        }
    }

    fn task(&mut self, is_peace: bool) -> Task {
        let with = |rules, name| cover::words::with_rule(rules, name, self.has(name)).unwrap();
        match is_peace {
            true => Task::Place { xray: false },
            false => Task::Cover((cover::words::RULES.into_iter()).fold(Default::default(), with)),
        }
    }
}

pub(crate) fn ask(command: &str) -> Result<Said, Refusal> {
    ask_words(shlex::split(command).expect("the quotes are closed"))
}

pub(crate) fn ask_words(mut words: Vec<String>) -> Result<Said, Refusal> {
    let (name, mut flags) = (words.remove(0), Flags(words));
    let said = match name.as_str() {
        "swap" => swap(&mut flags),
        "check" => check(&mut flags),
        name => cover(name, &mut flags),
    }?;
    assert_eq!(flags.0, [""; 0], "these are no flags of {name}");
    Ok(said)
}

fn cover(name: &str, flags: &mut Flags) -> Result<Said, Refusal> {
    let typed = PuzzleArguments {
        task: flags.task(name == "place"),
        board: flags.board(),
        given: flags.get("given"),
        pieces: flags.get("pieces"),
        against: flags.get("against"),
    };
    let pieces: [Option<String>; 3] = ["fewest", "most", "any"].map(|name| flags.get(name));
    let aim = match pieces.each_ref().map(Option::as_deref) {
        [Some(piece), ..] => Aim::Fewest(piece),
        [_, Some(piece), _] => Aim::Most(piece),
        [.., Some(piece)] => Aim::Any {
            piece,
            by_size: flags.has("by-size"),
        },
        _ if flags.has("best") => Aim::Best,
        _ if flags.has("worst") => Aim::Worst,
        _ => Aim::Solutions,
    };
    let search = |request: cover::Request| request.answer(&Watch::new(), &mut ());
    if let Some(answer) = flags.get::<String>("check") {
        let mut verdicts = typed.judge(&Literal, aim, &answer, search)?;
        return Ok(verdicts.next().unwrap()?.into());
    }
    let posed = typed.read(&Literal, aim)?;
    let question = match flags.get("size") {
        Some(size) => return Ok(Armies::search(posed, size, &Watch::new())?.into()),
        None if flags.has("explain") => return Ok(Explained::new(posed, &Watch::new())?.into()),
        None if flags.has("count") => cover::Question::Count(Share::default()),
        None if flags.has("stats") => cover::Question::Stats,
        None => cover::Question::One,
    };
    Ok(search(cover::Request::new(posed, question)?)?.into())
}

fn check(flags: &mut Flags) -> Result<Said, Refusal> {
    let is_peace = flags.has("peace-only");
    let typed = CheckArguments {
        board: flags.board(),
        task: flags.task(is_peace),
        against: flags.get("against"),
        position: flags.0.remove(0),
    };
    let verdict = typed.judge(&Literal)?.next().unwrap()?;
    Ok(verdict.into())
}

fn swap(flags: &mut Flags) -> Result<Said, Refusal> {
    let with = |rules, name| swap::words::with_rule(rules, name, flags.has(name)).unwrap();
    let setup = swap::Setup {
        rules: (swap::words::RULES.into_iter()).fold(Default::default(), with),
        board: flags.get("board"),
        kind: flags.get("kind"),
        puzzle: flags.get("puzzle"),
        start: flags.get("start"),
        goal: flags.get("goal"),
        at: flags.get("at"),
        after: flags.get("after"),
        pairs: flags.get("pairs"),
        turn: flags.get("turn"),
    };
    let game = setup.read(&Literal)?;
    let question = match flags.get::<String>("check") {
        Some(moves) => swap::Question::Check(
            swap::Played::read(&Literal, "--check", &moves, &game.puzzle, setup.pairs)?.into(),
        ),
        None if flags.has("count") => swap::Question::Count,
        None if flags.has("hint") => swap::Question::Hint,
        None if flags.has("stats") => swap::Question::Stats,
        None => swap::Question::Solve,
    };
    let request = swap::Request {
        game,
        question,
        steps: false,
        memory: Allowance::of(1000),
    };
    Ok(request.answer(&Watch::new()).into())
}
