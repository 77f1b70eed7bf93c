//! What comes of a request, as a value.

use bishop_swap::{Count, Hint, Memory, Move, Stats, Unsolved, Watch};

use super::played::Played;
use super::request::{Question, Request};

/// What the program takes beside its positions, with some to spare.
const OWN_MEGABYTES: usize = 10;

/// The answer of `swap`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// What was asked.
    pub request: Request,
    /// What was found.
    pub outcome: Outcome,
}

/// What was found about an exchange.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// One shortest solution.
    Solved(Vec<Move>),
    /// The number of shortest solutions.
    Counted(Count),
    /// The best next moves.
    Hint(Hint),
    /// The positions within reach.
    Stats(Stats),
    /// Moves that were checked and, if all are legal, how good they are.
    Checked(Box<Played>, Option<Comparison>),
    /// There is no solution, or the search was stopped.
    Unsolved(Unsolved),
}

/// Legal moves beside the best play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comparison {
    /// A shortest solution from before the moves.
    pub shortest: Result<Vec<Move>, Unsolved>,
    /// The fewest moves that are left after them. It is sought only once `shortest` is known.
    pub remaining: Option<Result<usize, Unsolved>>,
}

impl Request {
    /// Searches on the current thread pool until the question is answered or a limit is reached.
    pub fn answer(self, watch: &Watch) -> Answer {
        let megabytes = self.memory.megabytes;
        let memory = Memory::megabytes(megabytes - OWN_MEGABYTES.min(megabytes / 2));
        let puzzle = &self.game.puzzle;
        let outcome = match &self.question {
            Question::Solve => puzzle.solve(memory, watch).map(Outcome::Solved),
            Question::Count => puzzle.count(memory, watch).map(Outcome::Counted),
            Question::Hint => puzzle.hint(memory, watch).map(Outcome::Hint),
            Question::Stats => {
                (puzzle.stats(memory, watch).map(Outcome::Stats)).map_err(From::from)
            }
            Question::Check(played) => {
                let comparison = played.replay.illegal.is_none().then(|| {
                    let shortest = puzzle.solve(memory, watch);
                    let rest = || played.replay.left.solve(memory, watch);
                    Comparison {
                        remaining: shortest.is_ok().then(|| rest().map(|rest| rest.len())),
                        shortest,
                    }
                });
                Ok(Outcome::Checked(played.clone(), comparison))
            }
        };
        Answer {
            request: self,
            outcome: outcome.unwrap_or_else(Outcome::Unsolved),
        }
    }
}
