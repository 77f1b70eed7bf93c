//! The steps that solve a covering puzzle, in words and marks.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use piece_cover::{Conclusion, Kind, Puzzle, Reason, Share, Square, Step};
use puzzle_diagram::Token;

use super::words::{one, pieces};
use crate::lesson::{self, Detail, Lesson};
use crate::words::{either, listed};

/// The squares that are left to a piece are named only up to so many.
const FEW_SQUARES: usize = 4;

type Way = (Kind, Square);

/// The lesson of some steps, which begin at `puzzle`.
pub fn lesson(puzzle: &Puzzle, steps: &[Step]) -> Lesson {
    let mut told = Lesson::default();
    let known = Known {
        left: puzzle.clone(),
        shown: lesson::Step::default(),
        ruled_out: BTreeSet::new(),
        named: BTreeSet::new(),
    };
    known.tell(steps, "there is no solution", &mut told);
    told
}

/// What the steps so far have found.
#[derive(Clone)]
struct Known {
    /// The puzzle that is left.
    left: Puzzle,
    /// The path of the open trial, the pieces set down and the squares crossed.
    shown: lesson::Step,
    ruled_out: BTreeSet<Way>,
    /// Those that a sentence has named.
    named: BTreeSet<Way>,
}

impl Known {
    /// Tells some steps, of which a contradiction proves what is `refuted`.
    fn tell(mut self, steps: &[Step], refuted: &str, told: &mut Lesson) {
        for (nth, step) in steps.iter().enumerate() {
            let path = [&self.shown.path[..], &[nth]].concat();
            if let &Reason::Trial(kind, square, ref inner) = &step.reason {
                let mut trial = self.clone();
                trial.shown.path = path.clone();
                trial.place((kind, square));
                told.0.push(trial.step(path, step, None));
                trial.tell(
                    inner,
                    &format!("no {} stands on {square}", pieces(1, kind)),
                    told,
                );
                self.conclude(step);
            } else {
                self.conclude(step);
                let fails = step.conclusion == Conclusion::Contradiction;
                told.0.push(self.step(path, step, fails.then_some(refuted)));
            }
        }
    }

    fn place(&mut self, (kind, square): Way) {
        self.left = (self.left.after(&[(square, kind)])).expect("a step places a piece in hand");
        match self.shown.path[..] {
            [] => self.shown.proved.push(token((kind, square))),
            _ => self.shown.supposed.push(token((kind, square))),
        }
    }

    fn conclude(&mut self, step: &Step) {
        match &step.conclusion {
            &Conclusion::Place(kind, square) => self.place((kind, square)),
            Conclusion::Confine(kind, squares) => {
                let elsewhere = self.left.stand_on().filter(|it| !squares.contains(it));
                self.ruled_out
                    .extend(elsewhere.map(|square| (*kind, square)));
            }
            Conclusion::RuleOut(ways) => {
                self.ruled_out.extend(ways);
                if let Reason::Trial(..) | Reason::Needs(_) = step.reason {
                    self.named.extend(ways);
                }
            }
            _ => {}
        }
    }

    /// A step with the marks that hold now.
    fn step(&mut self, path: Vec<usize>, step: &Step, refuted: Option<&str>) -> lesson::Step {
        let (given, army) = (self.left.given(), self.left.army());
        let is_out = |&at: &Square| match army.is_empty() {
            true => self.shown.crossed.contains(&at),
            false => army
                .kinds()
                .all(|kind| self.ruled_out.contains(&(kind, at))),
        };
        let empty = (self.left.stand_on()).filter(|&at| given.piece_at(at).is_none());
        let (crossed, open): (Vec<_>, Vec<_>) = empty.partition(is_out);
        self.shown.crossed = crossed;
        // The ways that a step relies on are shown, even if it has set the last of their kind down.
        let named = self.named.iter().filter(|way| army.count(way.0) > 0);
        let struck = named.chain(&step.exceptions);
        let struck = BTreeSet::from_iter(struck.filter(|way| open.contains(&way.1)));
        let sets = match step.reason {
            Reason::Trial(kind, square, _) => Some((kind, square)),
            _ => step.placed(),
        };
        let mut told = lesson::Step {
            path,
            uses: step.uses.clone(),
            squares: squares(step),
            sets: Vec::from_iter(sets.map(token)),
            struck: struck.into_iter().copied().map(token).collect(),
            ..self.shown.clone()
        };
        told.tell(|detail| clause(&self.left, step, detail), refuted);
        told
    }
}

fn token((kind, square): Way) -> (Square, Token) {
    (square, Token::Piece(kind.white()))
}

/// The squares that a step is about, and the few that it leaves to a piece.
fn squares(step: &Step) -> Vec<Square> {
    let mut squares = BTreeSet::from_iter(step.squares());
    if let (Reason::OnlyOneReaches(_), Conclusion::Confine(_, posts)) =
        (&step.reason, &step.conclusion)
        && posts.len() <= FEW_SQUARES
    {
        squares.extend(posts);
    }
    squares.into_iter().collect()
}

/// A step, made where `left` is left, without its capital and its full stop.
fn clause(left: &Puzzle, step: &Step, detail: Detail) -> String {
    use Conclusion::{Confine, Place, RuleOut};
    let name = |&kind: &Kind| pieces(1, kind);
    match (&step.reason, &step.conclusion) {
        (Reason::Trial(kind, square, _), _) => format!("suppose {} stands on {square}", one(*kind)),
        (Reason::OnlyOneReaches(square), Place(kind, post)) if post == square => {
            format!(
                "the only way to cover {square} is to set {} on it",
                one(*kind)
            )
        }
        (Reason::OnlyOneReaches(square), Place(kind, post)) => {
            format!("only {} on {post} can cover {square}", one(*kind))
        }
        (Reason::OnlyOneReaches(square), Confine(kind, posts)) => {
            let place = match posts.len() <= FEW_SQUARES {
                true => format!("on {}", either(posts)),
                false => format!("where it covers {square}"),
            };
            let kind = name(kind);
            format!("every way to cover {square} uses the {kind} in hand, so it must stand {place}")
        }
        (Reason::OnlyOneReaches(square), _) => format!("no piece can cover {square}"),
        (Reason::LastBishop(shade), _) => format!("the last bishop must stand on a {shade} square"),
        (Reason::NoRoomToSpare(kind), Place(_, square)) if left.army().count(*kind) == 0 => {
            format!("only {square} is left for the {}", name(kind))
        }
        (Reason::NoRoomToSpare(kind), Place(_, square)) => {
            format!(
                "the {} have no square to spare, so one stands on {square}",
                kind.plural()
            )
        }
        (Reason::NoRoomToSpare(kind), _) => format!(
            "too few squares are left for the {}",
            pieces(left.army().count(*kind), *kind)
        ),
        (Reason::Shares(squares, shares), _) => self::shares(left, squares, shares, detail),
        (Reason::Needs(square), RuleOut(ways)) if left.rules().peaceful => {
            let ruled_out = match ways.len() {
                1..=3 => either(
                    ways.iter()
                        .map(|(kind, at)| format!("{} on {at}", one(*kind))),
                ),
                _ => "any piece that is now crossed out".into(),
            };
            format!("{ruled_out} would leave no peaceful way to cover {square}")
        }
        (Reason::Needs(square), RuleOut(ways)) => {
            let spots = match detail {
                Detail::Least => "a square that is now crossed".into(),
                _ => either(BTreeSet::from_iter(ways.iter().map(|way| way.1))),
            };
            format!(
                "a piece on {spots} would take or block every way to cover {square}, unless it covers {square} itself"
            )
        }
        (
            Reason::LastPiece {
                kind,
                squares,
                spoilers,
                ..
            },
            _,
        ) => {
            let task = match squares.len() {
                0 => "finish".into(),
                1 => format!("cover {}", listed(squares)),
                2 => format!("cover both {}", listed(squares)),
                _ => format!("cover all of {}", detail.names(squares)),
            };
            let proviso = if spoilers.is_empty() {
                ""
            } else {
                " without spoiling another square or rule"
            };
            match step.placed() {
                Some((_, at)) => format!(
                    "only on {at} can the last piece, {}, {task}{proviso}",
                    one(*kind)
                ),
                None => format!("the last piece, {}, cannot {task}{proviso}", one(*kind)),
            }
        }
        (reason, _) => format!("{reason:?}"),
    }
}

/// The pigeonhole argument.
fn shares(left: &Puzzle, squares: &[Square], shares: &[Share], detail: Detail) -> String {
    let names = detail.names(squares);
    let with_most = |most: usize| Vec::from_iter(shares.iter().filter(|it| it.most == most));
    let (weak, are_all_able) = (with_most(1), with_most(0).is_empty());
    let count: usize = weak.iter().map(|it| it.pieces).sum();
    let stands = |kind| left.given().pieces().any(|(_, piece)| piece.kind == kind);
    let own = |it: &&Share| match it.pieces {
        1 if stands(it.kind) && detail != Detail::Least => {
            format!("the {} in hand", pieces(1, it.kind))
        }
        1 => format!("the {}", pieces(1, it.kind)),
        all => format!("the {all} {}", it.kind.plural()),
    };
    let these = match weak.len() == 1 || weak.len() == 2 && detail != Detail::Least {
        true => listed(weak.iter().map(own)),
        false => format!("{count} pieces"),
    };
    let (any, two) = match squares {
        [_, _] => (either(squares), format!("both {names}")),
        _ => (format!("any of {names}"), format!("two of {names}")),
    };
    let Some(strong) = shares.iter().find(|it| it.most > 1) else {
        let is_enough = count == squares.len();
        return match count {
            0 => format!("no piece can cover {any}"),
            1 => format!("only {these} can cover {any}, and it cannot cover two"),
            _ if are_all_able && is_enough => {
                format!("no piece can cover {two}, so the {count} pieces take one each")
            }
            _ if are_all_able => {
                format!("no piece can cover {two}, and only {count} pieces are left")
            }
            _ if is_enough => {
                format!("only {these} can cover {any}, and none covers two, so they take one each")
            }
            _ => format!("only {these} can cover {any}, and none covers two"),
        };
    };
    let (name, most, due) = (
        own(&strong),
        strong.most,
        squares.len().saturating_sub(count),
    );
    let (others, each) = match count {
        0 if due > most => {
            return format!("only {name} can cover {any}, and it cannot cover them all");
        }
        0 => return format!("only {name} can cover {any}, so it must cover them all"),
        1 => (these, ""),
        _ if are_all_able && weak.len() > 1 => (format!("the other {count} pieces"), " each"),
        _ => (these, " each"),
    };
    let one = format!(
        "only one{each}{}",
        if are_all_able { "" } else { ", the rest none" }
    );
    match due.cmp(&most) {
        Ordering::Less if due == 1 => {
            format!("{name} must cover one of {names}, since {others} can cover {one}")
        }
        Ordering::Less => {
            format!("{name} must cover at least {due} of {names}, since {others} can cover {one}")
        }
        Ordering::Equal => format!(
            "of {names}, {name} can cover only {most} and {others} {one}, so each must cover that many"
        ),
        Ordering::Greater => format!("of {names}, {name} can cover only {most} and {others} {one}"),
    }
}
