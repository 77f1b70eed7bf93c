//! A position, judged: what is wrong with it, or which rule it keeps.

use std::sync::Arc;

use piece_cover::{Army, Opponent, Position, Puzzle};
use piece_cover::{Blocked, Breach, Colour, PuzzleError, Rules, Square, Subject, Verdict};
use puzzle_board::Setup;
use puzzle_diagram::{Diagram, Picture, Terminal};
use serde_json::{Value, json};

use super::question::{Aim, Task};
use super::request::Request;
use super::{drawing, json, pose, quotas, words};
use crate::arguments::Arguments;
use crate::report::{Render, Report, Status};
use crate::words::{counted, grouped, listed};

/// The most blocked squares, and the most broken rules, that the text explains. JSON has them all.
const EXPLAINED: usize = 20;
/// The text names so many uncovered squares at most: all those of a compact board.
const MOST_NAMED: usize = 1024;

/// A position, judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Check {
    setup: Setup,
    task: Task,
    verdict: Verdict,
    /// The whole puzzle, if the position was given as its answer.
    pub(super) puzzle: Option<Arc<Request>>,
    /// That answer, without what the puzzle gives.
    pub(super) answer: Option<Position>,
    /// The least and the most that the puzzle's optimum may be, once that matters.
    pub(super) bounds: Option<[usize; 2]>,
}

/// The pieces of one colour, or of both.
pub(super) fn army(position: &Position, colour: Option<Colour>) -> Army {
    let own = (position.pieces()).filter(|(_, piece)| colour.is_none_or(|it| it == piece.colour));
    own.fold(Army::new(), |army, (_, piece)| army.with(1, piece.kind))
}

/// `setup` without its pieces.
pub(super) fn emptied(setup: &Setup) -> Setup {
    let mut empty = setup.clone();
    empty.position =
        Position::from(setup.position.board().clone()).wrapped(setup.position.topology());
    empty
}

/// The puzzle on an `empty` board.
pub(super) fn puzzle(empty: &Setup, task: Task) -> Result<Puzzle, PuzzleError> {
    let puzzle = pose::puzzle(empty, task)?;
    match empty.two_sides {
        true => puzzle.against(Opponent::Same),
        false => Ok(puzzle),
    }
}

impl Check {
    /// A position with its verdict under `task`.
    pub fn new(setup: Setup, task: Task, verdict: Verdict) -> Self {
        Self {
            setup,
            task,
            verdict,
            puzzle: None,
            answer: None,
            bounds: None,
        }
    }

    /// The verdict on the `nth` board of a list, and that board, in one line.
    pub fn line(&self, nth: usize) -> String {
        let board = self.setup.to_string();
        let name = match self.setup.position.board().has_walls() {
            _ if board.starts_with("Grid: ") => "",
            true => "Grid: ",
            false => "FEN: ",
        };
        [&nth.to_string(), ". ", &self.summary(), "  ", name, &board].concat()
    }

    /// What to tell someone who may have meant another rule than the one that was judged.
    pub fn remark(&self) -> Option<String> {
        let judged = |two_sides| {
            let mut empty = emptied(&self.setup);
            empty.two_sides = two_sides;
            Some(
                puzzle(
                    &empty,
                    Task::Place {
                        xray: self.task.rules().xray,
                    },
                )
                .ok()?
                .check(&self.setup.position)
                .breaches,
            )
        };
        let has_both =
            || (Colour::ALL.iter()).all(|&it| !army(&self.setup.position, Some(it)).is_empty());
        match (self.task, self.status()) {
            _ if self.puzzle.is_some() => None,
            (task, Status::Solved) if task == Task::default() => {
                let attacks = judged(false)?
                    .into_iter()
                    .filter_map(|breach| match breach {
                        Breach::Attack { attacker, target } => Some([attacker, target]),
                        _ => None,
                    });
                // The nearest two are the easiest to see.
                let apart = |[a, b]: &[Square; 2]| {
                    a.rank().abs_diff(b.rank()) + a.file().abs_diff(b.file())
                };
                let [attacker, target] = attacks.min_by_key(apart)?;
                Some(format!(
                    "They also attack each other: {attacker} attacks {target}. To judge that, add --peace-only."
                ))
            }
            (Task::Cover(rules), Status::Failed)
                if rules.peaceful && self.verdict.breaches.is_empty() =>
            {
                Some("No piece attacks another.".into())
            }
            (Task::Place { .. }, Status::Failed) if has_both() && judged(true)?.is_empty() => {
                Some("As two sides they are at peace: see --against.".into())
            }
            _ => None,
        }
    }

    fn aim(&self) -> Aim {
        self.puzzle
            .as_ref()
            .map_or(Aim::Solutions, |it| it.posed.aim)
    }

    /// Whether every target must be covered.
    fn must_cover(&self) -> bool {
        self.task.is_cover() && !self.aim().counts_squares()
    }

    /// The squares that are uncovered and should not be.
    fn missed(&self) -> &[Square] {
        if self.must_cover() {
            &self.verdict.uncovered
        } else {
            &[]
        }
    }

    fn blocked(&self) -> &[Blocked] {
        if self.must_cover() {
            &self.verdict.blocked
        } else {
            &[]
        }
    }

    pub(super) fn keeps_the_rules(&self) -> bool {
        self.missed().is_empty() && self.verdict.breaches.is_empty()
    }

    /// What the position achieves towards an optimum, a value that is known to be better, and whether
    /// none can be.
    fn standing(&self) -> Option<(usize, Option<usize>, bool)> {
        let [least, most] = self.bounds?;
        let own = match self.aim().counts_squares() {
            true => self.verdict.covered,
            false => self.puzzle.as_ref()?.posed.added(&self.setup.position),
        };
        Some(match self.aim() {
            Aim::Fewest(_) | Aim::Worst => (own, (most < own).then_some(most), own <= least),
            _ => (own, (least > own).then_some(least), own >= most),
        })
    }

    /// The pieces of each side that are missing, and those that are too many, if there are any.
    fn miscounts(&self) -> impl Iterator<Item = (Option<Colour>, [Army; 2])> {
        // Pawns of the two colours differ, even in one army.
        let is_black =
            |it: &Breach| matches!(it, Breach::Army { colour, .. } if *colour == Colour::Black);
        let sides = match self.setup.two_sides || self.verdict.breaches.iter().any(is_black) {
            true => &[Some(Colour::White), Some(Colour::Black)][..],
            false => &[None],
        };
        let of_side = |side: &Option<Colour>| {
            let add = |sign: isize| {
                move |army: Army, breach: &Breach| match *breach {
                    Breach::Army {
                        colour,
                        kind,
                        surplus,
                    } if side.is_none_or(|it| it == colour) => {
                        army.with((sign * surplus).max(0).unsigned_abs(), kind)
                    }
                    _ => army,
                }
            };
            (
                *side,
                [-1, 1].map(|sign| self.verdict.breaches.iter().fold(Army::new(), add(sign))),
            )
        };
        (sides.iter().map(of_side)).filter(|(_, armies)| !armies.iter().all(Army::is_empty))
    }

    /// Each broken rule, as a sentence and as JSON. The army comes first.
    fn broken(&self) -> Vec<(String, Value)> {
        let position = &self.setup.position;
        let miscount = |(side, [missing, extra]): (Option<Colour>, [Army; 2])| {
            let name = |army: &Army| (!army.is_empty()).then(|| army.to_string());
            let mut json =
                json!({"rule": "army", "missing": name(&missing), "extra": name(&extra)});
            side.inspect(|side| json["side"] = side.to_string().into());
            (words::miscount(side, &missing, &extra), json)
        };
        let other = |breach: &Breach| {
            let json = match *breach {
                Breach::Attack { attacker, target } => json!({
                    "rule": "--peaceful", "attacker": attacker.to_string(), "target": target.to_string()
                }),
                Breach::NoBishopOn(it) => {
                    json!({"rule": "--opposite-bishops", "shade": it.to_string()})
                }
                Breach::KeptOff(it) => json!({"rule": "--stand-on", "square": it.to_string()}),
                Breach::Given(it) => json!({"rule": "--given", "square": it.to_string()}),
                Breach::Quota {
                    subject,
                    count,
                    quota,
                } => return quotas::unmet(&self.setup, subject, count, quota),
                _ => return None,
            };
            Some(match self.task {
                Task::Place { .. } => (words::fault(position, breach), json),
                Task::Cover(_) => (words::breach(position, breach), json),
            })
        };
        let bettered = self.standing().and_then(|(own, better, _)| {
            let (aim, better) = (self.aim(), better?);
            let key = if aim.counts_squares() {
                "covered"
            } else {
                "size"
            };
            Some((
                words::bettered(aim, own, better),
                json!({"rule": aim.flag(), key: better}),
            ))
        });
        let (given, rest): (Vec<_>, Vec<_>) = self
            .verdict
            .breaches
            .iter()
            .partition(|it| matches!(it, Breach::Given(_)));
        (given.into_iter().filter_map(other))
            .chain(self.miscounts().map(miscount))
            .chain(rest.into_iter().filter_map(other))
            .chain(bettered)
            .collect()
    }

    /// The pieces and what they achieve: `8 queens cover all 64 squares`.
    fn achievement(&self) -> String {
        let (army, verdict) = (army(&self.setup.position, None), &self.verdict);
        let (pieces, ending) = (
            words::numbered(&army),
            if army.len() == 1 { "s" } else { "" },
        );
        let noun = if self.setup.targets.is_some() {
            "target"
        } else {
            "square"
        };
        let all = counted(verdict.covered + verdict.uncovered.len(), noun);
        let mut covers = match verdict.uncovered.len() {
            0 if verdict.covered == 1 => format!("{pieces} cover{ending} the only {noun}"),
            0 => format!("{pieces} cover{ending} all {all}"),
            _ => format!("{pieces} cover{ending} {} of {all}", verdict.covered),
        };
        let asked = &self.setup.quotas;
        covers.extend(
            (asked.times.filter(|_| self.task.is_cover()))
                .map(|it| format!(" {}", quotas::times(it))),
        );
        let achievement = match self.task {
            Task::Place { .. } if asked.attacks.is_some() && self.aim().counts_squares() => covers,
            Task::Place { .. } if asked.attacks.is_some() => {
                format!("{pieces} stand{ending} on the board")
            }
            Task::Place { .. } if self.aim().counts_squares() => format!("{covers} in peace"),
            Task::Place { .. } if self.setup.two_sides => {
                format!("{pieces} stand{ending} in peace: none attacks one of the other colour")
            }
            Task::Place { .. } => format!("{pieces} stand{ending} in peace: none attacks another"),
            Task::Cover(rules) if rules == Rules::default() => covers,
            Task::Cover(rules) => format!(
                "{covers} under {}",
                listed(crate::arguments::flags(&words::rule_names(rules)))
            ),
        };
        let mut others = asked.clone();
        others.times = None;
        match Vec::from_iter(quotas::terms(&others)).join(", ") {
            terms if terms.is_empty() => achievement,
            terms => format!("{achievement} ({terms})"),
        }
    }

    /// The verdict in one sentence, which begins with the first thing that is wrong.
    fn summary(&self) -> String {
        let is_attack = !self.task.is_cover()
            && matches!(self.verdict.breaches.first(), Some(Breach::Attack { .. }));
        let first = (self.status() == Status::Failed).then(|| self.broken().into_iter().next());
        match (first.flatten(), self.standing()) {
            (Some((fault, _)), _) if is_attack => {
                format!("Not in peace: {}", words::uncapitalised(fault))
            }
            (Some((fault, _)), _) => format!("Not a solution: {}", words::uncapitalised(fault)),
            _ if !self.missed().is_empty() => format!("Not a solution: {}.", self.achievement()),
            (_, Some((.., false))) => format!(
                "{}. The search was stopped before it could tell whether that can be bettered.",
                self.achievement()
            ),
            (_, Some(_)) => format!(
                "A solution: {}, and that cannot be bettered.",
                self.achievement()
            ),
            _ if self.puzzle.is_some() => format!("A solution: {}.", self.achievement()),
            _ => format!("{}.", self.achievement()),
        }
    }

    /// The size of the board.
    pub fn size(&self) -> piece_cover::Size {
        self.setup.position.size()
    }

    /// The board, with the pieces that block or break a rule pointed out.
    fn diagram(&self) -> Diagram {
        let (position, given) = (
            &self.setup.position,
            self.puzzle.as_ref().map(|it| it.puzzle.given()),
        );
        let at_fault = (self.verdict.breaches.iter()).flat_map(|breach| match *breach {
            Breach::Attack { target: square, .. }
            | Breach::KeptOff(square)
            | Breach::Given(square)
            | Breach::Quota {
                subject: Subject::Times(square) | Subject::Attacks(square),
                ..
            } => vec![square],
            Breach::Quota { subject, .. } => {
                let region =
                    |at| Some(Subject::Region(self.setup.quotas.regions.as_ref()?.of(at)?));
                let is_in = |&at: &Square| {
                    [Subject::Rank(at.rank()), Subject::File(at.file())].contains(&subject)
                        || region(at) == Some(subject)
                };
                position
                    .pieces()
                    .map(|(square, _)| square)
                    .filter(is_in)
                    .collect()
            }
            Breach::Army {
                colour,
                kind,
                surplus: 1..,
            } => {
                let own = position
                    .pieces()
                    .filter(|(_, it)| (it.colour, it.kind) == (colour, kind));
                own.map(|(square, _)| square)
                    .filter(|&it| given.is_none_or(|given| given.piece_at(it).is_none()))
                    .collect()
            }
            _ => Vec::new(),
        });
        let blockers = self.blocked().iter().map(|it| it.blocker);
        drawing::diagram(&self.setup).highlight(at_fault.chain(blockers))
    }

    fn arguments(&self) -> Arguments {
        let grid = self.setup.position.grid();
        let position = (self.legend_line()).map_or(grid.clone(), |line| format!("{grid}  {line}"));
        match (&self.puzzle, self.task) {
            (Some(puzzle), _) => puzzle
                .arguments
                .clone()
                .option("--check", self.answer.as_ref()),
            (None, Task::Cover(rules)) => Arguments::new("check")
                .word(position)
                .rules(&words::rule_names(rules)),
            (None, Task::Place { xray }) => Arguments::new("check")
                .word(position)
                .word("--peace-only")
                .flag("--xray", xray),
        }
    }

    fn legend_line(&self) -> Option<String> {
        Some(format!("Legend: {}", self.setup.legend()?))
    }
}

impl Render for Check {
    fn status(&self) -> Status {
        match self.standing() {
            _ if !self.keeps_the_rules() => Status::Failed,
            Some((_, Some(_), _)) => Status::Failed,
            Some((.., false)) => Status::Stopped,
            _ => Status::Solved,
        }
    }

    fn report(&self, terminal: Terminal) -> Report {
        let position = &self.setup.position;
        let mut uncovered = String::new();
        let board = drawing::board_text(position.size(), terminal, || match self.missed() {
            [] => self.diagram(),
            missed => self.diagram().uncovered(missed.to_vec()),
        });
        if !self.missed().is_empty() {
            uncovered = match self.setup.quotas.times.map(|it| it.least()) {
                Some(least @ 2..) => format!("Controlled fewer than {least} times:"),
                _ => "Uncovered:".into(),
            };
            let (named, others) = self.missed().split_at(self.missed().len().min(MOST_NAMED));
            uncovered.extend(named.iter().map(|square| format!(" {square}")));
            uncovered.extend(
                (!others.is_empty()).then(|| format!(" and {} more", grouped(others.len()))),
            );
        }
        let (faults, broken): (Vec<_>, Vec<_>) = self.broken().into_iter().unzip();
        Report::new(self.status(), &self.arguments())
            .fields(json::position(&self.setup))
            .fields(json::coverage(&self.verdict))
            .field(
                "blocked",
                Value::from_iter(self.blocked().iter().map(blocked_json)),
            )
            .field("broken", broken)
            .text(self.summary())
            .line(self.remark().unwrap_or_default())
            .text(board)
            .text(self.legend_line().unwrap_or_default())
            .text(first_few(faults.into_iter().skip(1)))
            .text(uncovered)
            .text(first_few(
                self.blocked().iter().map(|it| words::blocked(position, it)),
            ))
    }

    fn picture(&self) -> Option<Picture> {
        drawing::is_legible(self.setup.position.size()).then_some(())?;
        let bare = || puzzle(&emptied(&self.setup), self.task).ok();
        let puzzle = self
            .puzzle
            .as_ref()
            .map(|it| it.puzzle.clone())
            .or_else(bare)?;
        let judged = |diagram: Diagram, at: &Position| match self.task {
            Task::Cover(_) => diagram.uncovered(puzzle.check(at).uncovered),
            Task::Place { .. } => diagram,
        };
        let draw = |at: &Position| {
            let mut setup = self.setup.clone();
            setup.position = at.clone();
            judged(drawing::diagram(&setup), at)
        };
        let end = &self.setup.position;
        let animation = drawing::setting_down(puzzle.given(), end, draw);
        Some(Picture::from(judged(self.diagram(), end)).animated(animation))
    }
}

fn first_few(lines: impl ExactSizeIterator<Item = String>) -> String {
    let rest = lines.len().saturating_sub(EXPLAINED);
    let more = (rest > 0).then(|| format!("And {rest} more, which --json lists."));
    lines
        .take(EXPLAINED)
        .chain(more)
        .collect::<Vec<_>>()
        .join("\n")
}

fn blocked_json(blocked: &Blocked) -> Value {
    json!({
        "square": blocked.square.to_string(),
        "slider": blocked.slider.to_string(),
        "blocker": blocked.blocker.to_string(),
    })
}
