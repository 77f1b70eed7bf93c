//! The text, JSON and picture of an [`Answer`].

use bishop_swap::{Hint, Impossible, Limit, Move, Replay, Stats, Stopped, Unsolved};
use puzzle_diagram::{Picture, Sheet, Terminal};
use serde_json::Value;

use super::answer::{Answer, Comparison, Outcome};
use super::drawing;
use super::played::Played;
use super::request::Question;
use super::words::{moves, names, numbered};
use crate::report::{Render, Report, Status};
use crate::words::grouped;

const AT_THE_GOAL: &str = "The pieces stand at the goal.";

impl Render for Answer {
    fn status(&self) -> Status {
        match &self.outcome {
            Outcome::Unsolved(Unsolved::Impossible(_)) => Status::Impossible,
            Outcome::Unsolved(Unsolved::Stopped(_)) => Status::Stopped,
            Outcome::Checked(played, _) if !played.replay.solves() => Status::Failed,
            Outcome::Checked(_, Some(best)) if best.shortest.is_err() => Status::Stopped,
            _ => Status::Solved,
        }
    }

    fn report(&self, terminal: Terminal) -> Report {
        let game = &self.request.game;
        let start = Report::new(self.status(), &self.request.arguments());
        let ends = |start: Report| {
            start.text(drawing::ends("", &game.puzzle, game.caption).text(terminal))
        };
        match &self.outcome {
            Outcome::Solved(solution) => self.solved(ends(start), solution, terminal),
            Outcome::Counted(count) => {
                let report = ends(start)
                    .count("solutions", &count.solutions)
                    .text(format!("Shortest solutions: {}", grouped(&count.solutions)));
                self.solved(report, &count.solution, terminal)
            }
            Outcome::Hint(hint) => {
                let report = with_solution(ends(start), &hint.solution);
                let report = report.field("best", names(&hint.best)).text(advice(hint));
                self.with_steps(report, &hint.solution, terminal)
            }
            Outcome::Stats(stats) => ends(start)
                .count("reachable", &stats.reachable)
                .field("farthest", stats.farthest)
                .text(reach(stats)),
            Outcome::Checked(played, comparison) => {
                let (replay, legal) = (&played.replay, played.replay.played);
                let report = match comparison {
                    Some(comparison) => {
                        let report = all_legal(start, replay, terminal);
                        (self.compared(report, replay, comparison))
                            .field("first_illegal", Value::Null)
                    }
                    None => illegal(start, played, terminal),
                };
                self.with_steps(
                    report.field("played", legal),
                    &played.moves[..legal],
                    terminal,
                )
            }
            Outcome::Unsolved(Unsolved::Impossible(why)) => self.impossible(ends(start), why),
            Outcome::Unsolved(Unsolved::Stopped(stopped)) => self.stopped(ends(start), *stopped),
        }
    }

    fn picture(&self) -> Option<Picture> {
        let (puzzle, caption) = (&self.request.game.puzzle, self.request.game.caption);
        Some(match &self.outcome {
            Outcome::Solved(solution) => drawing::solution(puzzle, caption, solution),
            Outcome::Counted(count) => drawing::solution(puzzle, caption, &count.solution),
            Outcome::Hint(hint) => drawing::hint(puzzle, hint).into(),
            Outcome::Stats(stats) => drawing::ends(&reach(stats), puzzle, caption).into(),
            Outcome::Checked(played, _) => {
                drawing::replay(puzzle, caption, &played.moves, &played.replay)
            }
            Outcome::Unsolved(Unsolved::Impossible(_)) => {
                drawing::ends("Impossible", puzzle, caption).into()
            }
            Outcome::Unsolved(Unsolved::Stopped(_)) => return None,
        })
    }
}

impl Answer {
    fn solved(&self, report: Report, solution: &[Move], terminal: Terminal) -> Report {
        let report = with_solution(report, solution).text(match solution.len() {
            0 => AT_THE_GOAL.to_owned(),
            length => format!("A shortest solution has {}:", moves(length)),
        });
        match self.request.steps {
            true => self.with_steps(report, solution, terminal),
            false => report.text(numbered(solution)),
        }
    }

    /// Adds the board after each of `moves`, which are legal, if the request asks for that.
    fn with_steps(&self, report: Report, moves: &[Move], terminal: Terminal) -> Report {
        if !self.request.steps {
            return report;
        }
        let puzzle = &self.request.game.puzzle;
        let grids: Vec<_> = puzzle.positions(moves).map(|at| at.grid()).collect();
        let steps = Sheet::new("").panels(drawing::steps(puzzle, moves));
        report.field("steps", grids).text(steps.text(terminal))
    }

    fn impossible(&self, report: Report, why: &Impossible) -> Report {
        let report = report
            .field("length", Value::Null)
            .field("moves", Value::Null)
            .field("reason", why.to_string())
            .text(format!("Impossible: {why}."));
        match self.request.question {
            Question::Count => report.count("solutions", 0),
            Question::Hint => report.field("best", names(&[])),
            _ => report,
        }
    }

    /// Adds what a search had proved when it was stopped.
    fn stopped(&self, report: Report, stopped: Stopped) -> Report {
        let why = match stopped.by {
            Limit::Memory => format!("Stopped for want of memory; {}.", self.request.memory),
            Limit::System => "Stopped for want of memory; the system refused to give more, \
                              as it does at ulimit -v or -d."
                .to_owned(),
            _ => "Stopped before the search was finished.".to_owned(),
        };
        let bound = moves(stopped.lower_bound);
        (report.field("lower_bound", stopped.lower_bound)).text(match self.request.question {
            Question::Stats => format!("{why} The farthest is at least {bound} away."),
            _ => format!("{why} A solution needs at least {bound}."),
        })
    }

    /// Adds how moves that are all legal compare with the shortest solution.
    fn compared(&self, report: Report, replay: &Replay, comparison: &Comparison) -> Report {
        let shortest = match &comparison.shortest {
            Ok(shortest) => shortest,
            Err(Unsolved::Stopped(stopped)) if replay.solves() => {
                return (self.stopped(report, *stopped)).field("upper_bound", replay.played);
            }
            Err(Unsolved::Stopped(stopped)) => return self.stopped(report, *stopped),
            Err(Unsolved::Impossible(why)) => return report.text(format!("It cannot be: {why}.")),
        };
        let report = with_solution(report, shortest);
        let rest = match &comparison.remaining {
            None => return report,
            Some(Ok(rest)) => *rest,
            Some(Err(Unsolved::Stopped(stopped))) => {
                return report.text(format!("From here, {stopped}."));
            }
            Some(Err(Unsolved::Impossible(why))) => {
                return report.text(format!("From here it cannot be: {why}."));
            }
        };
        let (least, extra) = (shortest.len(), replay.played + rest - shortest.len());
        let verdict = match extra {
            0 => "a shortest solution".to_owned(),
            _ => format!("{} more than the shortest solution, {least}", moves(extra)),
        };
        let verdict = match rest {
            0 => format!("That is {verdict}."),
            _ => format!("It is {} away, which would make {verdict}.", moves(rest)),
        };
        (report.field("remaining", rest).field("extra", extra)).text(verdict)
    }
}

fn with_solution(report: Report, solution: &[Move]) -> Report {
    (report.field("length", solution.len())).field("moves", names(solution))
}

fn advice(hint: &Hint) -> String {
    let (best, remaining) = (names(&hint.best).join(" "), moves(hint.solution.len()));
    match hint.best.len() {
        0 => AT_THE_GOAL.to_owned(),
        1 => format!("{remaining} to go. The best next move is:\n{best}"),
        _ => format!("{remaining} to go. The best next moves are:\n{best}"),
    }
}

fn reach(stats: &Stats) -> String {
    let (reachable, farthest) = (grouped(&stats.reachable), moves(stats.farthest));
    format!("Positions within reach: {reachable}\nThe farthest: {farthest} away")
}

fn all_legal(report: Report, replay: &Replay, terminal: Terminal) -> Report {
    let played = moves(replay.played);
    let board = drawing::position(&replay.left, &format!("After {played}"));
    report
        .text(board.text(terminal))
        .text(match replay.solves() {
            true => format!("Every move is legal, and the goal is reached in {played}."),
            false => "Every move is legal, but the goal is not reached.".to_owned(),
        })
}

fn illegal(report: Report, played: &Played, terminal: Terminal) -> Report {
    let replay = &played.replay;
    let board = drawing::refusal(replay, played.moves[replay.played]);
    report
        .field("first_illegal", replay.played + 1)
        .field("reason", replay.illegal.map(|why| why.to_string()))
        .field("legal_with", replay.legal_with.map(|way| way.to_string()))
        .text(board.text(terminal))
        .text(played.fault().unwrap_or_default())
}
