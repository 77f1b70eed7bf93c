//! What the solver tells a player of the swap view: the moves left, hints and solutions.

use bishop_swap::{Impossible, Limit, Memory, Puzzle, Stopped, Unsolved, Watch};
use puzzle_report::words::{listed, noun};

use super::Swap;
use crate::refusal::{Refusal, Result};
use crate::scene::{Figure, Tone};
use crate::search::Search;

/// A question of [`Puzzle`] that needs a search.
type Query<T> = fn(&Puzzle, Memory, &Watch) -> std::result::Result<T, Unsolved>;

impl Swap {
    /// The fewest moves that are left. Once none is, the fewest that the game could have taken.
    pub(super) fn moves_left(&self, search: &Search) -> Result<Figure> {
        let (puzzle, words) = if self.now.is_solved() {
            (&self.begun, "needed at best")
        } else {
            (&self.now, "left at best")
        };
        Ok(match answer(puzzle, Puzzle::solve, search)? {
            Ok(moves) => Figure::new(
                moves.len(),
                format!("{} {words}", noun(moves.len(), "move")),
                Tone::Plain,
            ),
            Err(proof) => Figure::new("No way", proof.to_string(), Tone::Bad),
        })
    }

    pub(super) fn give_hint(&mut self, search: &Search) -> Result<()> {
        let Some(hint) = self.search_or_remark(Puzzle::hint, search)? else {
            return Ok(());
        };
        let Some(&next) = hint.solution.first() else {
            return Ok(());
        };
        let others: Vec<_> = hint.best.iter().filter(|&&other| other != next).collect();
        let others = if others.is_empty() {
            "No other move is as good.".into()
        } else {
            format!("Just as good: {}.", listed(others))
        };
        self.remark = Some(Tone::Hint.note(format!("Play {next}. {others}")));
        self.look.picked = Some(next.from.to_string());
        self.look.hint = Some(next.to_string());
        Ok(())
    }

    pub(super) fn play_out(&mut self, search: &Search) -> Result<()> {
        self.script = self
            .search_or_remark(Puzzle::solve, search)?
            .unwrap_or_default();
        Ok(())
    }

    /// The answer, unless the puzzle is impossible from here, which the player is then told.
    fn search_or_remark<T>(&mut self, query: Query<T>, search: &Search) -> Result<Option<T>> {
        let answer = answer(&self.now, query, search)?;
        let proof = answer.as_ref().err();
        self.remark =
            proof.map(|proof| Tone::Bad.note(format!("There is no way from here: {proof}.")));
        Ok(answer.ok())
    }
}

/// The answer to a query, or the proof that it has none.
fn answer<T>(
    puzzle: &Puzzle,
    query: Query<T>,
    search: &Search,
) -> Result<std::result::Result<T, Impossible>> {
    let megabytes = search.limits.megabytes;
    match query(puzzle, Memory::megabytes(megabytes), &search.watch) {
        Ok(answer) => Ok(Ok(answer)),
        Err(Unsolved::Impossible(proof)) => Ok(Err(proof)),
        Err(Unsolved::Stopped(Stopped {
            by: Limit::Memory | Limit::System,
            ..
        })) => Err(Refusal::OutOfMemory(megabytes)),
        Err(Unsolved::Stopped(stopped)) => Err(search.refusal(stopped)),
    }
}
