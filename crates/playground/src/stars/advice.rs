//! What the solver tells a player of the stars view: whether the puzzle is sound, hints and solutions.

use puzzle_diagram::Token;
use puzzle_report::lesson::{Lesson, Step};
use puzzle_report::stars::{reasons, words};
use puzzle_report::words::listed;
use serde_json::json;
use star_battle::{Hint, Marks, Square};

use super::{Mark, Stars};
use crate::lesson::{self, Card};
use crate::refusal::Result;
use crate::scene::{Figure, Tone};
use crate::search::Search;

impl Stars {
    /// The solutions of the bare puzzle. Those that keep the marks would give each guess away.
    pub(super) fn count(&self, search: &Search) -> Result<Figure> {
        let solved = self.puzzle.solve(&search.watch);
        Ok(match solved.map_err(|stopped| search.refusal(stopped))? {
            Some(it) if it.is_unique() => Figure::new(1, "solution in all", Tone::Plain),
            Some(_) => Figure::new("2+", "solutions: check the regions and stars", Tone::Bad),
            None => Figure::new(0, "solutions: check the regions and stars", Tone::Bad),
        })
    }

    pub(super) fn give_hint(&mut self, search: &Search) -> Result<()> {
        let (puzzle, marks) = (&self.puzzle, self.marks());
        let hint = puzzle.hint(&marks, &search.watch);
        match hint.map_err(|stopped| search.refusal(stopped))? {
            None => self.remark = Some(Tone::Bad.note(words::impossible(puzzle))),
            Some(Hint::Wrong(wrong)) => {
                self.wrong = [&wrong.stars[..], &wrong.crossed].concat();
                let squares = Vec::from_iter(self.wrong.iter().map(Square::to_string));
                let note = Tone::Hint.note(words::wrong(&wrong));
                let erase = json!({"do": "erase", "squares": squares});
                self.remark = Some(note.acting("Take back", erase));
            }
            Some(Hint::Step(easiest)) => {
                // The steps after it are those that lead on to the only solution, if any do.
                let after = Marks {
                    stars: [&marks.stars[..], &easiest.stars].concat(),
                    crossed: [&marks.crossed[..], &easiest.crossed].concat(),
                };
                let rest = puzzle.explain(&after, &search.watch).map(|it| it.steps);
                let steps = [vec![easiest], rest.unwrap_or_default()].concat();
                self.lesson = self.cards(reasons::lesson(puzzle, &marks, &steps));
            }
            Some(Hint::Try(square)) => {
                self.lesson = self.cards(Lesson(vec![Step {
                    path: vec![0],
                    text: words::attempt(square),
                    sets: vec![(square, Token::Star)],
                    proved: vec![(square, Token::Star)],
                    ..Step::default()
                }]));
            }
            Some(_) => {}
        }
        Ok(())
    }

    /// The cards of a lesson, on which a player acts with crosses as well as stars.
    fn cards(&self, mut lesson: Lesson) -> Vec<Card> {
        for Step {
            crossed, struck, ..
        } in &mut lesson.0
        {
            crossed.retain(|&at| !struck.contains(&(at, Token::Star)));
        }
        let put = |at: Square, _| {
            (
                Mark::Star.on(at),
                json!({"do": "put", "square": at.to_string()}),
            )
        };
        let first_crossed = lesson.0.iter().position(|step| !step.crossed.is_empty());
        let mut cards = lesson::cards(&lesson, put);
        for (nth, (card, step)) in cards.iter_mut().zip(&lesson.0).enumerate() {
            let is_last = (lesson.0.get(nth + 1)).is_none_or(|next| next.path.len() == 1);
            let (crosses, guide) = match &step.supposed[..] {
                [] if step.sets.is_empty() => (&step.struck[..], "Cross out the struck stars."),
                [] if step.struck.is_empty() => (&[][..], "Tap each dashed square for its star."),
                [] => (
                    &step.struck[..],
                    "Tap each dashed square, and cross out the struck stars.",
                ),
                all if is_last => (&all[..1], "Cross out the square that was supposed."),
                _ => (&[][..], "Press Next to see what follows."),
            };
            card.makes
                .extend(crosses.iter().map(|&(at, _)| Mark::Cross.on(at)));
            if step.supposed.is_empty() {
                card.allows = step.crossed.iter().map(|&at| Mark::Cross.on(at)).collect();
            }
            card.guide = format!("{}{guide}", self.letters_in(&step.text));
            if first_crossed == Some(nth) {
                card.guide += " No star can stand on a faint cross.";
            }
        }
        cards
    }

    /// `A is red and D is blue. `, for the colours that a sentence names.
    fn letters_in(&self, sentence: &str) -> String {
        let regions = self.puzzle.regions();
        let words = sentence.replace(',', " and");
        let letter = |region| {
            let colour = regions.colour_name(region)?;
            let named = ["The", "the", "and"].map(|before| format!("{before} {colour} "));
            (named.iter().any(|it| words.contains(it)))
                .then(|| format!("{} is {colour}", regions.label(region)))
        };
        match listed((0..regions.len()).filter_map(letter)) {
            none if none.is_empty() => none,
            letters => letters + ". ",
        }
    }

    /// Finishes the board. The marks that are in the way go.
    pub(super) fn solve(&mut self, search: &Search) -> Result<()> {
        let from = |marks| {
            let solved = self.puzzle.solve_from(&marks, &search.watch);
            solved.map_err(|stopped| search.refusal(stopped))
        };
        let kept = from(self.marks())?;
        match kept.map_or_else(|| from(Marks::default()), |it| Ok(Some(it)))? {
            Some(solved) => {
                self.marks.retain(|_, mark| *mark == Mark::Cross);
                (self.marks).extend(solved.stars.into_iter().map(|at| (at, Mark::Star)));
            }
            None => self.remark = Some(Tone::Bad.note(words::impossible(&self.puzzle))),
        }
        Ok(())
    }
}
