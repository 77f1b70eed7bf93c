//! `check` and `--check`: positions, read and judged one at a time.

use std::sync::Arc;

use piece_cover::{Colour, Rules};
use piece_cover::{Opponent, Puzzle};
use puzzle_board::{Form, Reading, Setup};

use super::answer::{Answer, Outcome};
use super::board::BoardArguments;
use super::pose::{self, PuzzleArguments};
use super::question::{Aim, Question, Task};
use super::request::Request;
use super::verdict::{self, Check};
use crate::read::{self, Advice, Source};
use crate::refusal::Refusal;

/// `check` as it is typed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CheckArguments {
    /// One board or several.
    pub position: String,
    /// The flags of the board.
    pub board: BoardArguments,
    /// The rules of a cover or, for `--peace-only`, [`Task::Place`].
    pub task: Task,
    /// Black's army, or `same`. The colours are then two sides.
    pub against: Option<String>,
}

impl CheckArguments {
    /// Reads and judges each board as it comes. There is at least one, or a refusal.
    pub fn judge<'a, S: Source>(
        &'a self,
        source: &'a S,
    ) -> Result<impl Iterator<Item = Result<Check, Refusal>> + use<'a, S>, Refusal> {
        let opponent = pose::opponent(source, self.against.as_deref(), &self.board.legend()?)?;
        let black = opponent.iter().filter_map(Opponent::army);
        let flags =
            (self.board).read(source, black.flat_map(|it| it.counts().map(|(of, _)| of)))?;
        let boards = read::boards(source, "POSITION", &self.position, flags.advice)?;
        // The boards of a list mostly share one puzzle, and each remark is made once.
        let mut last: Option<(Setup, Task, Puzzle)> = None;
        let (mut told_of_army, mut told_of_size) = (opponent.is_none(), false);
        let mut judge = move |Reading { setup, form, .. }, nth: usize| {
            let mut setup = flags.marked(setup)?;
            setup.two_sides |= opponent.is_some();
            if nth == 1 {
                flags.check_kind(&setup.position)?;
            }
            // Given pieces may join either army, so a difference is no fault.
            if !told_of_army {
                let [white, black] = Colour::ALL.map(|it| verdict::army(&setup.position, Some(it)));
                told_of_army =
                    black != *opponent.as_ref().and_then(Opponent::army).unwrap_or(&white);
                let remark =
                    format!("White has {white} and Black {black}. Only their peace is judged.");
                told_of_army.then(|| source.remark("--against", &remark));
            }
            let size = setup.position.size();
            if let Some(before) = last
                .as_ref()
                .map(|it| it.0.position.size())
                .filter(|it| *it != size && !told_of_size)
            {
                source.remark(
                    "POSITION",
                    &format!("Board {nth} is {size} and the first is {before}. Is it cut short?"),
                );
                told_of_size = true;
            }
            // A permutation covers the board whatever it is, and of two sides only peace is asked.
            let task = match self.task {
                Task::Cover(rules)
                    if setup.two_sides && rules.peaceful(false).xray(false) == Rules::default() =>
                {
                    Task::Place { xray: rules.xray }
                }
                task if task == Task::default()
                    && form == Form::Permutation
                    && setup.quotas.times.is_none() =>
                {
                    Task::Place { xray: false }
                }
                task => task,
            };
            if task.rules().peaceful && setup.quotas.attacks.is_some() {
                return Err(Refusal::new(
                    "--peaceful does not go with the attacks of the legend; leave one out",
                ));
            }
            let empty = verdict::emptied(&setup);
            let (.., puzzle) = match &mut last {
                Some(last) if (&last.0, last.1) == (&empty, task) => last,
                last => {
                    let puzzle = verdict::puzzle(&empty, task).map_err(Refusal::new)?;
                    last.insert((empty, task, puzzle))
                }
            };
            let verdict = puzzle.check(&setup.position);
            Ok(Check::new(setup, task, verdict))
        };
        Ok(boards.zip(1..).map(move |(reading, nth)| {
            judge(reading?, nth).map_err(|fault: Refusal| match nth {
                1 => fault,
                _ => Refusal::new(format_args!("board {nth}: {fault}")),
            })
        }))
    }
}

impl PuzzleArguments {
    /// Reads each board of `answers` as it comes, and judges it against this puzzle. If `aim` is an
    /// optimum, `search` is asked for that once, when an answer has kept every other rule.
    pub fn judge<'a, S: Source, F: FnMut(Request) -> Result<Answer, Refusal>>(
        &self,
        source: &'a S,
        aim: Aim<&str>,
        answers: &'a str,
        mut search: F,
    ) -> Result<impl Iterator<Item = Result<Check, Refusal>> + use<'a, S, F>, Refusal> {
        let (posed, flags) = self.read_with_flags(source, aim)?;
        let request = Arc::new(Request::unchecked(posed, Question::One)?);
        let (posed, given) = (&request.posed, request.puzzle.given());
        let puzzle = (posed.aim.piece().into_iter())
            .try_fold(request.puzzle.clone(), |it, piece| it.with_any(*piece));
        let puzzle = puzzle.map_err(Refusal::new)?;
        let kinds = posed.kinds();
        let black = (posed.opponent.as_ref()).map(|it| it.army().unwrap_or(&posed.army).len());
        let advice = Advice {
            size: Some(given.size()),
            // A matrix, a permutation or a list of squares can only mean the puzzle's one piece.
            kind: (flags.advice.kind).or(kinds
                .first()
                .copied()
                .filter(|first| kinds.iter().all(|it| it == first))),
            pieces: posed
                .aim
                .piece()
                .is_none()
                .then(|| posed.army.len() + black.unwrap_or(0)),
            legend: flags
                .advice
                .legend
                .and_then(|it| it.with_all(given.legend().kinds()).ok()),
            ..flags.advice
        };
        let mut bounds = None;
        Ok(
            read::boards(source, "--check", answers, advice)?.map(move |reading| {
                let answer = reading?.setup.position;
                let (position, verdict) = puzzle.judge(&answer);
                let mut check = Check::new(request.posed.setup(&position), request.task(), verdict);
                (check.puzzle, check.answer) = (Some(Arc::clone(&request)), Some(answer));
                if request.posed.aim.goal().is_some() && check.keeps_the_rules() {
                    if bounds.is_none() {
                        bounds = Some(search(Request::clone(&request))?.bounds());
                    }
                    check.bounds = bounds;
                }
                Ok(check)
            }),
        )
    }
}

impl Answer {
    /// What is proved of the optimum: it is at least the first, and at most the second.
    fn bounds(&self) -> [usize; 2] {
        match (&self.optimum, &self.outcome) {
            (Some(optimum), _) => [optimum.value; 2],
            (None, Outcome::Stopped(it)) => [
                it.lower_bound.unwrap_or(0),
                it.upper_bound.unwrap_or(usize::MAX),
            ],
            _ => [0, usize::MAX],
        }
    }
}
