//! A question about an exchange.

use super::played::Played;
use super::setup::Game;
use crate::allowance::Allowance;
use crate::arguments::Arguments;

/// What `swap` can be asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// One shortest solution.
    Solve,
    /// The number of shortest solutions.
    Count,
    /// Every best next move.
    Hint,
    /// The positions within reach, and the farthest.
    Stats,
    /// What is wrong with some moves, and how they compare with the shortest solution.
    Check(Box<Played>),
}

/// A game, and all that it takes to answer a question about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// The puzzle, from where the player is.
    pub game: Game,
    /// What is asked.
    pub question: Question,
    /// Whether the answer shows the board after every move.
    pub steps: bool,
    /// The memory that the whole program may use.
    pub memory: Allowance,
}

impl Request {
    /// The whole command, but for the flags that change no answer.
    pub(super) fn arguments(&self) -> Arguments {
        let posed = self.game.arguments.clone();
        match &self.question {
            Question::Solve => posed,
            Question::Count => posed.word("--count"),
            Question::Hint => posed.word("--hint"),
            Question::Stats => posed.word("--stats"),
            Question::Check(played) => posed.option("--check", Some(played.line())),
        }
    }
}
