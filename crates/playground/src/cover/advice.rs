//! What the solver tells a player of the cover view: counts, hints and solutions.

use piece_cover::{Kind, Square};
use puzzle_board::Symmetry;
use puzzle_diagram::Token;
use puzzle_report::cover::reasons;
use puzzle_report::cover::words::{board, subject};
use puzzle_report::words::{grouped, listed, noun};

use serde_json::json;

use super::{Cover, Placed};
use crate::lesson::{self, Card};
use crate::refusal::Result;
use crate::scene::{Figure, Tone};
use crate::search::Search;

pub(super) enum Hint {
    /// The deductions that solve what is left.
    Lesson(Vec<Card>),
    Put(Square, Kind),
    TakeBack(Vec<Square>),
}

impl Cover {
    /// The solutions that keep the player's pieces. Once those are one, all the solutions.
    pub(super) fn count(&self, search: &Search) -> Result<Figure> {
        let rest = self.rest()?;
        let is_under_way = !self.placed.is_empty() && !self.puzzle.is_solution(rest.given());
        let rest = if is_under_way { &rest } else { &self.puzzle };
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
        if solutions == 0 && is_under_way {
            return Ok(Figure::new(0, "solutions: a dead end", Tone::Bad));
        }
        let explained = (solutions == 1 && !is_under_way).then(|| rest.explain(&search.watch));
        let place = match explained {
            Some(Ok(it)) => format!("solution, graded {}", it.difficulty),
            _ if is_under_way => format!("{} from here", noun(&solutions, "solution")),
            _ => format!("{} in all", noun(&solutions, "solution")),
        };
        let tone = if solutions == 0 {
            Tone::Bad
        } else {
            Tone::Plain
        };
        Ok(Figure::new(grouped(&solutions), place, tone))
    }

    pub(super) fn give_hint(&mut self, search: &Search) -> Result<()> {
        let Some(hint) = self.search_or_remark(search)? else {
            return Ok(());
        };
        let words = if !hint.take_back.is_empty() {
            let (pieces, squares) = (noun(hint.take_back.len(), "piece"), listed(&hint.take_back));
            self.hint = Some(Hint::TakeBack(hint.take_back));
            format!(
                "No solution keeps all your pieces. This is a dead end. Take back the {pieces} on {squares}."
            )
        } else if let Some(&(square, kind)) = hint.add.first() {
            if let Some(cards) = self.deductions(&hint.add, search) {
                self.hint = Some(Hint::Lesson(cards));
                return Ok(());
            }
            self.hint = Some(Hint::Put(square, kind));
            self.look.tool = kind.to_string();
            format!(
                "Try a {kind} on {square}. This hint comes from the search, and not from a deduction."
            )
        } else {
            return Ok(());
        };
        self.remark = Some(Tone::Hint.note(words));
        Ok(())
    }

    /// The steps that solve what is left of a puzzle with one solution. Where there are several
    /// solutions the player must choose, and so the search advises. It does so too if time runs out.
    ///
    /// `rest` completes a solution. A mirror image of that is a second one which needs no search.
    fn deductions(&self, rest: &[Placed], search: &Search) -> Option<Vec<Card>> {
        let pieces = (self.placed.iter().chain(rest)).map(|&(at, kind)| (at, kind.white()));
        let solution = self.puzzle.given().clone().with_pieces(pieces).ok()?;
        let mut images = Symmetry::ALL.into_iter().map(|turn| solution.mapped(turn));
        if images.any(|image| image != solution && self.puzzle.is_solution(&image))
            || self.puzzle.count(&search.watch).ok()?.solutions != 1
        {
            return None;
        }
        let left = self.rest().ok()?;
        let steps = left.explain(&search.watch).ok()?.steps;
        let deed = |square: Square, token| {
            let Token::Piece(piece) = token else {
                unreachable!("a step sets down pieces")
            };
            let action =
                json!({"do": "put", "tool": piece.kind.to_string(), "square": square.to_string()});
            (format!("{}{square}", piece.letter()), action)
        };
        Some(lesson::cards(&reasons::lesson(&left, &steps), deed))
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
