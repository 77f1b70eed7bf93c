//! The text, JSON and picture of an [`Answer`].

use piece_cover::{Count, Obstacle, Opponent, Position, Stopped, Tally};
use puzzle_diagram::{Picture, Terminal};

use super::answer::{Answer, Outcome, Saved};
use super::question::{Aim, Question};
use super::{drawing, json, record, stats, words};
use crate::report::{Render, Report, Status};
use crate::words::{counted, grouped};

impl Render for Answer {
    fn status(&self) -> Status {
        match &self.outcome {
            Outcome::Tallied(tally) if tally.finished().is_none() => Status::Stopped,
            Outcome::Found(_)
            | Outcome::Counted { .. }
            | Outcome::Tallied(_)
            | Outcome::Listed { .. }
            | Outcome::FoundByChance(_) => Status::Solved,
            Outcome::Stats(stats) => Status::of_search(stats.count != Count::default()),
            Outcome::Impossible => Status::Impossible,
            Outcome::CutShort(_) | Outcome::MissedByChance(_) | Outcome::Stopped(_) => {
                Status::Stopped
            }
        }
    }

    fn report(&self, terminal: Terminal) -> Report {
        let report = match &self.outcome {
            Outcome::Found(_) => self.with_position(self.solved(), terminal),
            Outcome::Counted { count, .. } => self.counted(count),
            Outcome::Tallied(tally) => self.tallied(tally, terminal),
            Outcome::Listed { listed, .. } => self.begin().text(self.list_summary(*listed)),
            Outcome::CutShort(listed) => {
                let end = format!("The list is cut short after {}.", self.items(*listed));
                self.stopped(&Stopped::default(), terminal).text(end)
            }
            Outcome::Stats(found) => stats::report(self.begin(), &self.request, found, terminal),
            Outcome::FoundByChance(find) => {
                let tried = counted(find.tries, "placement");
                let report = self.solved().count("tries", find.tries);
                self.with_position(
                    report.line(format!("It took {tried} to find this.")),
                    terminal,
                )
            }
            Outcome::MissedByChance(best) => {
                self.with_position(self.missed_by_chance(best.as_ref()), terminal)
            }
            Outcome::Impossible => self.impossible(),
            Outcome::Stopped(stopped) => self.with_advice(self.stopped(stopped, terminal)),
        };
        // The record of a shard names its own method, under its checksum.
        let is_told =
            self.status() != Status::Stopped && !matches!(self.outcome, Outcome::Tallied(_));
        let method = self
            .method
            .filter(|_| is_told)
            .map(|name| ("method".into(), name.into()));
        let report = report.fields(method.into_iter().collect());
        match self.request.question {
            Question::ByChance { seed, .. } => report.seed(seed),
            _ => report,
        }
    }

    fn picture(&self) -> Option<Picture> {
        let request = &self.request;
        let caption = match &self.outcome {
            Outcome::Stats(found) => return Some(stats::sheet(request, found).into()),
            Outcome::Listed { listed, gallery } if !gallery.is_empty() => {
                let title = self.list_summary(*listed);
                return Some(drawing::gallery(request, &title, gallery));
            }
            _ if matches!(request.question, Question::All { .. }) => return None,
            Outcome::Counted { count, .. } => words::solutions(count),
            _ => String::new(),
        };
        let position = self
            .position()
            .filter(|it| drawing::is_legible(it.size()))?;
        Some(drawing::picture(request, position, &caption))
    }
}

impl Answer {
    fn begin(&self) -> Report {
        Report::new(self.status(), &self.request.arguments)
    }

    fn proved_value(&self) -> Option<usize> {
        self.optimum.as_ref().map(|optimum| optimum.value)
    }

    /// How the pieces of `place` stand, before its board.
    fn on(&self) -> &'static str {
        if self.request.puzzle.rules().peaceful {
            "in peace on"
        } else {
            "on"
        }
    }

    /// What the solutions achieve, in a sentence.
    fn headline(&self) -> String {
        let (puzzle, aim) = (&self.request.puzzle, self.request.posed.aim);
        let (subject, board) = (words::subject(puzzle), words::board(puzzle));
        let squares = |all| counted(self.proved_value().unwrap_or(all), "square");
        let value = self.proved_value().unwrap_or_default();
        let beside = match (puzzle.army(), puzzle.opponent()) {
            (army, Some(Opponent::Army(black))) if army.is_empty() => format!(", against {black}"),
            (army, _) if army.is_empty() => String::new(),
            _ => format!(", beside {subject}"),
        };
        let each = match puzzle.opponent() {
            Some(Opponent::Same) => " on each side",
            _ => "",
        };
        let added = |piece| match puzzle.given().pieces().len() {
            0 => format!("{value}{each}"),
            _ => format!("{value} more {}{each}", words::pieces(value, piece)),
        };
        match aim {
            Aim::Solutions if self.request.is_about_control() => {
                format!("{subject} can cover {board}.")
            }
            Aim::Solutions => format!("{subject} can stand {} {board}.", self.on()),
            Aim::Best => {
                let squares = squares(puzzle.targets().count());
                format!("{subject} can control at most {squares} of {board}.")
            }
            Aim::Worst => format!("{subject} must control at least {} of {board}.", squares(0)),
            Aim::Fewest(piece) => {
                let (pieces, added) = (piece.plural(), added(piece));
                format!("The fewest {pieces} to cover {board}{beside}: {added}.")
            }
            Aim::Any { piece, .. } => {
                let task = match self.request.is_about_control() {
                    true => "that cover",
                    false => self.on(),
                };
                format!(
                    "Any number of {}{each} {task} {board}{beside}:",
                    piece.plural()
                )
            }
            Aim::Most(piece) => {
                let (pieces, added) = (piece.plural(), added(piece));
                format!("The most {pieces} {} {board}{beside}: {added}.", self.on())
            }
        }
    }

    /// The start of a report that has solutions.
    fn solved(&self) -> Report {
        let report = self.begin().text(self.headline());
        match (self.proved_value(), self.request.posed.aim) {
            (Some(value), Aim::Best | Aim::Worst) => report.field("covered", value),
            (Some(value), _) => report.field("size", value),
            (None, _) => report,
        }
    }

    /// Adds the answer's position, if it has one.
    fn with_position(&self, report: Report, terminal: Terminal) -> Report {
        let Some(position) = self.position() else {
            return report;
        };
        let pieces = position.piece_list().join(" ");
        let legend = self.request.posed.setup(position).legend();
        let report = report
            .fields(json::sought(&self.request, position))
            .text(drawing::text(&self.request, position, terminal))
            .text(match position.fen() {
                Some(fen) => format!("Pieces: {pieces}\nFEN:    {fen}"),
                None => format!("Pieces: {pieces}\nGrid:   {position}"),
            });
        (legend.map(|legend| format!("Legend: {legend}")).into_iter()).fold(report, Report::line)
    }

    fn counted(&self, count: &Count) -> Report {
        let by_size = self.request.posed.aim.is_by_size();
        let report = (self.solved().fields(json::count(count, by_size)))
            .line(format!("{}.", words::solutions(count)))
            .text(words::by_size(count));
        match &self.optimum {
            Some(optimum) => report.fields(json::sought(&self.request, &optimum.position)),
            None => report,
        }
    }

    fn tallied(&self, tally: &Tally, terminal: Terminal) -> Report {
        let (shard, held) = (tally.shard, words::solutions(&tally.count));
        let report = if tally.finished().is_some() {
            self.begin().text(format!(
                "Shard {shard} holds {held}.\nWith --json, `sixtyfour merge` can add the shards up."
            ))
        } else {
            let (done, parts) = (grouped(tally.ledger.done()), grouped(tally.ledger.parts));
            let so_far = format!("{done} of {parts} parts are done, and hold {held}.");
            let report = self.stopped(&Stopped::default(), terminal);
            self.with_advice(match self.optimum {
                // The bounds are those of the optimum.
                Some(_) => report.text(format!("Of the count, {so_far}")),
                None => (report.line(so_far)).count("lower_bound", &tally.count.solutions),
            })
        };
        match self.request.question.shard() {
            Some(_) => report.fields(record::write(&self.request.arguments, tally)),
            None => report,
        }
    }

    /// Says how stopped work goes on, if it was saved.
    fn with_advice(&self, report: Report) -> Report {
        let Some(Saved { file, parts }) = &self.saved else {
            return report;
        };
        let resumes = format!("The same command resumes from {file}.");
        match (&self.outcome, parts) {
            (Outcome::Tallied(_), _) => report.line(resumes),
            (_, Some((done, parts))) => {
                let (done, parts) = (grouped(done), grouped(parts));
                let so_far = format!("Of the search in hand, {done} of {parts} parts are done.");
                report.text(so_far).line(resumes)
            }
            (_, None) => report.text(resumes),
        }
    }

    /// So many items of a list.
    fn items(&self, listed: u128) -> String {
        match self.request.question {
            Question::All { distinct: true, .. } => counted(listed, "class"),
            _ => counted(listed, "solution"),
        }
    }

    fn list_summary(&self, listed: u128) -> String {
        match self.request.question.shard() {
            Some(shard) => format!("Shard {shard} holds {}.", self.items(listed)),
            None => format!("{}\n{}.", self.headline(), self.items(listed)),
        }
    }

    fn missed_by_chance(&self, best: Option<&Position>) -> Report {
        let report = self.begin().text(match self.request.posed.aim {
            Aim::Best => "Stopped. Chance cannot prove that a position is the best.",
            Aim::Worst => "Stopped. Chance cannot prove that a position is the worst.",
            _ => "Stopped with no cover found, which does not prove that there is none.",
        });
        let Some(best) = best else { return report };
        let verdict = self.request.puzzle.check(best);
        let covered = counted(verdict.covered, "square");
        let bound = match self.request.posed.aim {
            Aim::Worst => "upper_bound",
            _ => "lower_bound",
        };
        report
            .field(bound, verdict.covered)
            .fields(json::coverage(&verdict))
            .line(format!("The best position found controls {covered}."))
    }

    fn impossible(&self) -> Report {
        let (puzzle, aim) = (&self.request.puzzle, self.request.posed.aim);
        let (subject, board) = (words::subject(puzzle), words::board(puzzle));
        let has_quotas = !puzzle.quotas().is_empty();
        let claim = match aim {
            Aim::Fewest(piece) | Aim::Most(piece) | Aim::Any { piece, .. } if has_quotas => {
                format!("no number of {} keeps the rules on {board}", piece.plural())
            }
            Aim::Solutions | Aim::Most(_) | Aim::Any { .. } if !self.request.is_about_control() => {
                format!("{subject} cannot stand {} {board}", self.on())
            }
            Aim::Fewest(piece) | Aim::Any { piece, .. } => {
                format!("no number of {} is enough for {board}", piece.plural())
            }
            Aim::Best | Aim::Worst => format!("{subject} cannot keep the rules on {board}"),
            _ => format!("{subject} cannot cover {board}"),
        };
        let holds = |it: &Obstacle| {
            aim.piece().is_none()
                || matches!(
                    it,
                    Obstacle::QuotasClash(..) | Obstacle::TooFewSquares { .. }
                )
        };
        let proof = match puzzle.obstacle().filter(holds) {
            Some(obstacle) => format!("The reason: {obstacle}"),
            None if matches!(aim, Aim::Fewest(_)) || has_quotas && aim.piece().is_some() => {
                "Each number was ruled out in turn".into()
            }
            None if self.method == Some("settled") => "Counting the lines rules it out".into(),
            None => "A finished search ruled out every placement".into(),
        };
        let report = self.begin().text(format!("Impossible: {claim}.\n{proof}."));
        match self.request.question {
            Question::Count(_) => report.fields(json::count(&Count::default(), aim.is_by_size())),
            _ => report,
        }
    }

    /// What was proved before a search was stopped, and the best position found.
    fn stopped(&self, stopped: &Stopped, terminal: Terminal) -> Report {
        let proved = self.proved_value();
        let (mut report, mut bounds) = (self.begin(), Vec::new());
        for (key, words, bound) in [
            ("lower_bound", "at least", stopped.lower_bound),
            ("upper_bound", "at most", stopped.upper_bound),
        ] {
            if let Some(bound) = proved.or(bound) {
                report = report.field(key, bound);
                bounds.push(format!("{words} {bound}"));
            }
        }
        let (aim, bounds) = (self.request.posed.aim, bounds.join(", and "));
        let claim = match aim {
            _ if proved.is_some() => self.headline(),
            _ if bounds.is_empty() && aim.piece().is_some() => String::new(),
            _ if bounds.is_empty() => {
                format!("The army has {}.", words::placements(&self.request.puzzle))
            }
            Aim::Fewest(piece) => format!("The fewest {}: {bounds}.", piece.plural()),
            Aim::Most(piece) => format!("The most {}: {bounds}.", piece.plural()),
            Aim::Worst => format!("The fewest squares controlled: {bounds}."),
            _ => format!("The most squares controlled: {bounds}."),
        };
        let work = match stopped.lower_bound.or(stopped.upper_bound).is_none()
            && self.request.question != Question::One
        {
            true => "the count",
            false => "the search",
        };
        let report = match stopped.needs_megabytes {
            Some(1_000_000_000_000..) => report.text(format!(
                "Stopped for want of memory: {work} needs more than any machine has.\n{claim}"
            )),
            Some(megabytes) => {
                let limit = self.request.memory.map(|allowed| format!("; {allowed}"));
                report.count("needs_megabytes", megabytes).text(format!(
                    "Stopped for want of memory: {work} needs about {} MB{}.\n{claim}",
                    grouped(megabytes),
                    limit.unwrap_or_default()
                ))
            }
            None => report.text(format!("Stopped before the search finished.\n{claim}")),
        };
        match (self.position(), &stopped.counted) {
            (Some(_), _) => self.with_position(report.text("The best position found:"), terminal),
            (None, Some(count)) => {
                let report = report.count("lower_bound", &count.solutions);
                // A count that does not list has nothing until its end, which must not read as a 0.
                match **count == Count::default() {
                    true => report.line("No part that holds a solution was finished."),
                    false => report.line(format!(
                        "The parts that were finished hold {}.",
                        words::solutions(count)
                    )),
                }
            }
            (None, None) => report,
        }
    }
}
