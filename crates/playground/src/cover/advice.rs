//! What the solver tells a player of the cover view: counts, hints and solutions.

use piece_cover::{Kind, Square, Step};
use puzzle_board::Symmetry;
use puzzle_report::cover::reasons;
use puzzle_report::cover::words::{board, subject};
use puzzle_report::words::{grouped, listed, noun};

use super::{Cover, Placed};
use crate::refusal::Result;
use crate::scene::{Figure, Tone};
use crate::search::Search;

pub(super) enum Hint {
    /// The squares that the next deduction is about.
    Look(Vec<Square>),
    Put(Square, Kind),
    TakeBack(Vec<Square>),
}

impl Cover {
    /// The solutions that keep the player's pieces. Once those are one, all the solutions.
    pub(super) fn count(&self, search: &Search) -> Result<Figure> {
        let rest = self.rest()?;
        let (rest, place) = if self.placed.is_empty() || self.puzzle.is_solution(rest.given()) {
            (&self.puzzle, "in all")
        } else {
            (&rest, "from here")
        };
        let solve = || {
            rest.solve(&search.watch)
                .map_err(|stopped| search.refusal(stopped))
        };
        // Finding one solution is quick, so the player hears of it even if the count runs out of time.
        let solutions = if solve()?.is_some() {
            rest.count(&search.watch)
        } else {
            Ok(Default::default())
        };
        let Ok(solutions) = solutions.map(|count| count.solutions) else {
            let time = search.limits.time;
            return Ok(Figure::new(
                "Solvable",
                format!("but not counted in {time:?}"),
                Tone::Plain,
            ));
        };
        let tone = if solutions == 0 {
            Tone::Bad
        } else {
            Tone::Plain
        };
        Ok(Figure::new(
            grouped(&solutions),
            format!("{} {place}", noun(solutions, "solution")),
            tone,
        ))
    }

    pub(super) fn give_hint(&mut self, search: &Search) -> Result<()> {
        let Some(hint) = self.search_or_remark(search)? else {
            return Ok(());
        };
        let words = if !hint.take_back.is_empty() {
            let (pieces, squares) = (noun(hint.take_back.len(), "piece"), listed(&hint.take_back));
            self.hint = Some(Hint::TakeBack(hint.take_back));
            format!("No solution keeps all your pieces. Take back the {pieces} on {squares}.")
        } else if let Some(&(square, kind)) = hint.add.first() {
            match self.deductions(&hint.add, search) {
                Some(steps) => self.tell(&steps),
                None => {
                    self.advise(square, kind);
                    format!(
                        "Try a {kind} on {square}. This hint comes from the search, and not from a deduction."
                    )
                }
            }
        } else {
            return Ok(());
        };
        self.remark = Some(Tone::Hint.note(words));
        Ok(())
    }

    /// The steps to the next piece, in a puzzle that deductions solve. Where there are several
    /// solutions the player must choose, and so the search advises. It does so too if time runs out.
    ///
    /// `rest` completes a solution. A mirror image of that is a second one which needs no search.
    fn deductions(&self, rest: &[Placed], search: &Search) -> Option<Vec<Step>> {
        let pieces = (self.placed.iter().chain(rest)).map(|&(at, kind)| (at, kind.white()));
        let solution = self.puzzle.given().clone().with_pieces(pieces).ok()?;
        let mut images = Symmetry::ALL.into_iter().map(|turn| solution.mapped(turn));
        if images.any(|image| image != solution && self.puzzle.is_solution(&image)) {
            return None;
        }
        self.puzzle.explain(&search.watch).ok()?;
        self.rest().ok()?.next_step(&search.watch).ok()?
    }

    /// Where to look, or on a second press the piece and the reasons for it.
    fn tell(&mut self, steps: &[Step]) -> String {
        let piece = steps.last().and_then(Step::placed);
        let Some((kind, square)) = piece.filter(|_| self.look.nudged) else {
            self.look.nudged = true;
            self.hint = steps.first().map(|step| Hint::Look(step.squares()));
            return format!("{} Press Hint again for the piece.", reasons::nudge(steps));
        };
        self.advise(square, kind);
        format!(
            "Place a {kind} on {square}.\n{}",
            reasons::tell(steps).join("\n")
        )
    }

    fn advise(&mut self, square: Square, kind: Kind) {
        self.hint = Some(Hint::Put(square, kind));
        self.look.tool = kind.to_string();
    }

    pub(super) fn solve(&mut self, search: &Search) -> Result<()> {
        let Some(hint) = self.search_or_remark(search)? else {
            return Ok(());
        };
        if !hint.take_back.is_empty() {
            self.remark("No solution kept all your pieces.");
        }
        self.placed
            .retain(|(square, _)| !hint.take_back.contains(square));
        self.placed.extend(hint.add);
        Ok(())
    }

    /// The way to a solution. If the puzzle has none, the player is told so.
    fn search_or_remark(&mut self, search: &Search) -> Result<Option<piece_cover::Hint>> {
        let hint = self.puzzle.hint(&self.placed, &search.watch);
        let hint = hint.map_err(|stopped| search.refusal(stopped))?;
        if hint.is_none() {
            let proof = match self.puzzle.obstacle() {
                Some(obstacle) => obstacle.to_string(),
                None => format!(
                    "the search tried every way, and {} cannot cover {}",
                    subject(&self.puzzle),
                    board(&self.puzzle)
                ),
            };
            self.remark = Some(Tone::Bad.note(format!("This puzzle has no solution: {proof}.")));
        }
        Ok(hint)
    }
}
