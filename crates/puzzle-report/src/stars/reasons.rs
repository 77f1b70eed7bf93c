//! The steps that solve a star puzzle, in words and marks.

use puzzle_diagram::Token;
use serde_json::Value;
use star_battle::{Marks, Puzzle, Reason, Square, Step, Unit};

use super::words;
use crate::lesson::{self, Detail, Lesson};
use crate::words::{counted, either, listed, noun};

/// The lesson of some steps, which begin at a player's `marks`.
pub fn lesson(puzzle: &Puzzle, marks: &Marks, steps: &[Step]) -> Lesson {
    let mut told = Lesson::default();
    tell(
        puzzle,
        (marks, lesson::Step::default()),
        steps,
        "there is no solution",
        &mut told,
    );
    told
}

/// The stars that a step sets down, for JSON.
pub(super) fn stars(sets: &[(Square, Token)]) -> Value {
    sets.iter().map(|(square, _)| square.to_string()).collect()
}

fn tokens(squares: &[Square]) -> Vec<(Square, Token)> {
    squares
        .iter()
        .map(|&square| (square, Token::Star))
        .collect()
}

/// Tells some steps, of which a contradiction proves what is `refuted`. `shown` has the path of the
/// open trial, and the stars set down so far.
fn tell(
    puzzle: &Puzzle,
    (marks, mut shown): (&Marks, lesson::Step),
    steps: &[Step],
    refuted: &str,
    told: &mut Lesson,
) {
    for (nth, step) in steps.iter().enumerate() {
        let mut own = lesson::Step {
            path: [&shown.path[..], &[nth]].concat(),
            squares: step.squares.clone(),
            crossed: step.closed.clone(),
            ..shown.clone()
        };
        match &step.reason {
            Reason::Trial(inner) => {
                let square = listed(&step.squares);
                own.supposed = tokens(&step.squares);
                let within = own.clone();
                own.sets = tokens(&step.squares);
                own.tell(|_| format!("suppose a star stands on {square}"), None);
                told.0.push(own);
                tell(
                    puzzle,
                    (marks, within),
                    inner,
                    &format!("no star stands on {square}"),
                    told,
                );
            }
            Reason::Fill { inner, outer, left } => {
                if step.stars.is_empty() && !inner.is_empty() && *left <= Some(0) {
                    // The argument is about where the inner units have room.
                    let is_star = |at: &Square| {
                        marks.stars.contains(at)
                            || [&shown.proved, &shown.supposed]
                                .iter()
                                .any(|all| all.contains(&(*at, Token::Star)))
                    };
                    let is_open = |at: &Square| !step.closed.contains(at) && !is_star(at);
                    let within = puzzle
                        .size()
                        .squares()
                        .filter(|&at| inner.iter().any(|&unit| puzzle.holds(unit, at)));
                    own.squares = within.filter(is_open).collect();
                }
                (own.sets, own.struck) = (tokens(&step.stars), tokens(&step.crossed));
                for step in [&mut own, &mut shown] {
                    let is_in_trial = !step.supposed.is_empty();
                    if is_in_trial {
                        &mut step.supposed
                    } else {
                        &mut step.proved
                    }
                    .extend(tokens(&steps[nth].stars));
                }
                let fill = Fill {
                    puzzle,
                    step,
                    inner,
                    outer,
                    left: *left,
                };
                own.tell(|detail| fill.clause(detail), step.fails.then_some(refuted));
                told.0.push(own);
            }
        }
    }
}

/// A step that places the stars of some units.
struct Fill<'a> {
    puzzle: &'a Puzzle,
    step: &'a Step,
    inner: &'a [Unit],
    outer: &'a [Unit],
    left: Option<usize>,
}

impl Fill<'_> {
    fn clause(&self, detail: Detail) -> String {
        let Step {
            squares,
            stars,
            crossed,
            fails,
            ..
        } = self.step;
        let is_brief = |items: usize| detail == Detail::Least && items > 2;
        let units = |units: &[Unit]| match words::units(self.puzzle, units) {
            name if is_brief(name.split(' ').count() / 2) => {
                format!("{} {}", units.len(), words::sort(units))
            }
            name => name,
        };
        let named = |squares: &[Square], sort: &str| match is_brief(squares.len()) {
            true => format!("the {} {sort} squares", squares.len()),
            false => listed(squares),
        };
        let (outer, area, ruled_out) = (
            units(self.outer),
            named(squares, "marked"),
            named(crossed, "struck"),
        );
        let needed = counted(self.left.unwrap_or(0), "star");
        // What the sentence is about need not be spelt out square by square.
        let among = match squares.len() {
            1..=4 => format!(" among {area}"),
            _ => String::new(),
        };
        let mut agreed = Vec::from_iter(
            (!stars.is_empty()).then(|| format!("uses {}", named(stars, "starred"))),
        );
        agreed.extend((!crossed.is_empty()).then(|| format!("rules out {ruled_out}")));
        let agreed = agreed.join(", and ");
        let is_one = self.left == Some(1);
        if self.inner.is_empty() {
            let any = match is_brief(crossed.len()) {
                true => format!("any of {ruled_out}"),
                false => either(crossed),
            };
            let s = if self.outer.len() == 1 { "s" } else { "" };
            return match (fails, stars.len()) {
                (true, _) if squares.is_empty() => {
                    format!("no square is left for a star in {outer}")
                }
                (true, _) => format!("{outer} still need{s} {needed}, which cannot fit on {area}"),
                (_, 1) if stars == squares => {
                    format!("the only free square in {outer} is {area}, so it holds a star")
                }
                _ if stars == squares => {
                    format!("the only free squares in {outer} are {area}, so each holds a star")
                }
                (_, 0) if is_one => format!(
                    "{outer} need{s} a star{}; a star on {any} would touch or exclude {}",
                    match squares.len() {
                        1..=4 => format!(" on {}", either(squares)),
                        _ => String::new(),
                    },
                    match squares.len() {
                        2 => "both",
                        1..=4 => "them all",
                        _ => "all the squares left for it",
                    }
                ),
                (_, 0) => format!(
                    "{outer} need{s} {needed}{among}; a star on {any} would leave too little room"
                ),
                _ => format!("every way to fit {needed} into what is left of {outer} {agreed}"),
            };
        }
        let [has, needs, uses] = if self.inner.len() == 1 {
            ["has", "needs", "uses"]
        } else {
            ["have", "need", "use"]
        };
        let them = if is_one { "it" } else { "them" };
        let within = format!("{} {has} room only in {outer}", units(self.inner));
        match self.left {
            None => format!("{within}, and {needs} more stars than fit there"),
            Some(0) => {
                let stars = noun(self.outer.len() * self.puzzle.stars(), "star");
                format!("{within}, and so {uses} up the {stars} there, which rules out {ruled_out}")
            }
            _ if *fails && squares.is_empty() => {
                format!("{within}, where {needed} more would find no square")
            }
            _ if *fails => {
                format!("{within}, and the {needed} left over there cannot fit on {area}")
            }
            _ if stars == squares => {
                format!("{within}, which leaves {needed} there, and only {area} to stand on")
            }
            _ => format!(
                "{within}, which leaves {needed} for {area}; every way to place {them} {agreed}"
            ),
        }
    }
}
