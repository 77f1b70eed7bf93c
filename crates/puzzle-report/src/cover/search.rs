//! From a request to its answer: the calls of the solver.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use piece_cover::{Chance, ResumeError, Shard, Watch};
use piece_cover::{Count, Optimum, OptimumError, Position, Puzzle, Stopped, Tally};
use puzzle_diagram::Sheet;
use puzzle_watch::Note;

use super::answer::{Answer, Outcome, Solution};
use super::closing::Closing;
use super::question::{Aim, Method, Question, Share};
use super::request::Request;
use super::{record, words};
use crate::allowance::Allowance;
use crate::refusal::Refusal;
use crate::words::grouped;

/// With so many placements, the statistics take long.
const MANY_TO_CHART: u64 = 10_u64.pow(10);

/// With so many placements, a count may never end.
const MANY_TO_COUNT: u64 = 10_u64.pow(18);

/// Pruning makes many such counts quick, so their size is told only once they have lasted so long.
const QUICK: Duration = Duration::from_secs(1);

/// Hears what a search has to say before its answer. `()` hears nothing.
pub trait Listener {
    /// The next item of a list. A break ends the list there.
    fn solution(&mut self, _solution: Solution<'_>) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// The end of a shard's list, if that is complete.
    fn close(&mut self, _closing: &Closing) {}

    /// A warning that is worth giving if the work still goes on after `delay`.
    fn warn(&mut self, _warning: String, _delay: Duration) {}
}

impl Listener for () {}

/// The watch of one request, within its memory.
pub(super) struct Watches {
    /// For the search itself. It hears which method runs last.
    pub(super) search: Watch,
    /// For what is only shown beside the answer.
    pub(super) aside: Watch,
    last: Arc<Mutex<Option<&'static str>>>,
}

impl Request {
    pub(super) fn watches(&self, watch: &Watch) -> Watches {
        let within = |memory: Allowance| watch.clone().with_memory(memory.megabytes);
        let (aside, last) = (
            self.memory.map_or_else(|| watch.clone(), within),
            Arc::<Mutex<_>>::default(),
        );
        let heard = Arc::clone(&last);
        let hear =
            move |note: Note<'_>| *heard.lock().expect("nothing panics here") = Some(note.method);
        Watches {
            search: aside.clone().noting(hear),
            aside,
            last,
        }
    }

    /// Searches on the current thread pool until the question is answered or `watch` is stopped.
    pub fn answer(&self, watch: &Watch, listener: &mut impl Listener) -> Result<Answer, Refusal> {
        let (puzzle, watches) = (&self.puzzle, &self.watches(watch));
        let watch = &watches.search;
        let sought = match (self.posed.aim, &self.question) {
            (Aim::Solutions | Aim::Any { .. }, _) | (_, Question::ByChance { .. }) => None,
            (Aim::Best, _) => Some(puzzle.best(watch).map_err(OptimumError::from)),
            (Aim::Worst, _) => Some(puzzle.worst(watch).map_err(OptimumError::from)),
            (Aim::Fewest(piece), _) => Some(puzzle.fewest(piece, watch)),
            (Aim::Most(piece), _) => Some(puzzle.most(piece, watch)),
        };
        let optimum = match sought.map(proved).transpose().map_err(Refusal::new)? {
            None => None,
            Some(Ok(optimum)) => Some(optimum),
            Some(Err(outcome)) => return Ok(self.answered(None, outcome, watches)),
        };
        let search = Search {
            request: self,
            optimum: optimum.as_ref(),
            watch,
            aside: &watches.aside,
        };
        let outcome = match &self.question {
            Question::One => search.one(),
            Question::Count(share) => search.count(share, listener)?,
            Question::All { share, distinct } => search.list(share, *distinct, listener)?,
            Question::Stats => search.stats(listener),
            Question::ByChance { method, seed } => search.by_chance(*method, *seed),
        };
        Ok(self.answered(optimum, outcome, watches))
    }

    pub(super) fn answered(
        &self,
        optimum: Option<Optimum>,
        outcome: Outcome,
        watches: &Watches,
    ) -> Answer {
        Answer {
            request: self.clone(),
            optimum,
            outcome,
            method: *watches.last.lock().expect("nothing panics here"),
            saved: None,
        }
    }

    /// The tally with which a count begins.
    pub(super) fn new_tally(&self, watch: &Watch) -> Result<Tally, Refusal> {
        let shard = self.question.shard().unwrap_or(Shard::WHOLE);
        let Some(division) = self.question.division() else {
            return Ok(Tally::new(shard));
        };
        let mut tally = Tally::divided(shard, division);
        match self.puzzle.divide(&mut tally, watch) {
            Ok(()) => Ok(tally),
            _ => Err(indivisible(division)),
        }
    }
}

/// The optimum that was `sought`, or the outcome if there is none to go on with.
pub(super) fn proved(
    sought: Result<Option<Optimum>, OptimumError>,
) -> Result<Result<Optimum, Outcome>, OptimumError> {
    match sought {
        Ok(optimum) => Ok(optimum.ok_or(Outcome::Impossible)),
        Err(OptimumError::Stopped(stopped)) => Ok(Err(Outcome::Stopped(stopped))),
        Err(fault) => Err(fault),
    }
}

/// A watch under which stored work is only checked.
pub(super) fn stopped_watch() -> Watch {
    let watch = Watch::new();
    watch.stop();
    watch
}

/// Whether `name` is the division of a tally, whole or as its first word.
pub(super) fn is_divided_as(tally: &Tally, name: &str) -> bool {
    tally.ledger.division == name || tally.ledger.name() == Some(name)
}

/// A request whose optimum, if it seeks one, is proved.
pub(super) struct Search<'a> {
    pub(super) request: &'a Request,
    pub(super) optimum: Option<&'a Optimum>,
    pub(super) watch: &'a Watch,
    pub(super) aside: &'a Watch,
}

impl Search<'_> {
    /// The puzzle whose solutions are the positions sought.
    pub(super) fn puzzle(&self) -> &Puzzle {
        (self.optimum).map_or(&self.request.puzzle, |optimum| &optimum.puzzle)
    }

    pub(super) fn one(&self) -> Outcome {
        let found = match self.optimum {
            Some(optimum) => Ok(Some(optimum.position.clone())),
            None if self.puzzle().any().is_some() => self.first_listed(),
            None => self.puzzle().solve(self.watch),
        };
        match found {
            Ok(Some(position)) => Outcome::Found(position),
            Ok(None) => Outcome::Impossible,
            Err(stopped) => Outcome::Stopped(stopped),
        }
    }

    fn first_listed(&self) -> Result<Option<Position>, Stopped> {
        let mut first = None;
        self.puzzle().classes(self.watch, |found| {
            first = Some(found.clone());
            ControlFlow::Break(())
        })?;
        Ok(first)
    }

    fn warn_above(&self, placements: u64, delay: Duration, listener: &mut impl Listener) {
        if self.puzzle().placements() >= placements.into() {
            let placements = words::placements(self.puzzle());
            let warning = format!(
                "This may take long: there are {placements}. Ctrl-C or --timeout stops the work."
            );
            listener.warn(warning, delay);
        }
    }

    pub(super) fn warn_of_long_count(&self, listener: &mut impl Listener) {
        self.warn_above(MANY_TO_COUNT, QUICK, listener);
    }

    fn count(&self, share: &Share, listener: &mut impl Listener) -> Result<Outcome, Refusal> {
        self.warn_of_long_count(listener);
        if *share == Share::default() {
            let count = self.puzzle().count(self.watch);
            return Ok(count.map_or_else(Outcome::Stopped, |count| self.counted(count)));
        }
        let mut tally = self.request.new_tally(self.watch)?;
        let resumed = self.puzzle().resume(&mut tally, self.watch, |_| {});
        self.tallied(resumed, tally).map_err(Refusal::new)
    }

    fn counted(&self, count: Count) -> Outcome {
        if count == Count::default() {
            return Outcome::Impossible;
        }
        let watch = self.aside;
        let example = match self.request.is_drawn.then(|| Self { watch, ..*self }.one()) {
            Some(Outcome::Found(position)) => Some(position),
            _ => None,
        };
        Outcome::Counted { count, example }
    }

    /// What came of resuming `tally`.
    pub(super) fn tallied(
        &self,
        resumed: Result<(), ResumeError>,
        tally: Tally,
    ) -> Result<Outcome, ResumeError> {
        match (resumed, tally.finished(), self.request.question.shard()) {
            (Ok(()), Some(count), None) => Ok(self.counted(count)),
            (Ok(()), ..) => Ok(Outcome::Tallied(tally)),
            (Err(ResumeError::OutOfMemory(megabytes)), ..) => {
                let mut stopped = Stopped::default();
                stopped.needs_megabytes = Some(megabytes);
                Ok(Outcome::Stopped(stopped))
            }
            (Err(fault), ..) => Err(fault),
        }
    }

    fn list(
        &self,
        share: &Share,
        distinct: bool,
        listener: &mut impl Listener,
    ) -> Result<Outcome, Refusal> {
        let request = self.request;
        let mut tell = |position: &Position| listener.solution(Solution { request, position });
        // A gallery is gathered before the listener hears of it, since it may have to be refused.
        let (mut listed, mut gallery) = (0, Vec::new());
        let visit = |position: &Position| {
            listed += 1;
            if !request.is_drawn {
                return tell(position);
            }
            gallery.push(position.clone());
            match gallery.len() {
                ..=Sheet::MAX_PANELS => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            }
        };
        let (puzzle, division) = (self.puzzle(), share.division.as_deref());
        let mut tally = None;
        let is_complete = match (share.shard, distinct) {
            (None, true) => puzzle.classes(self.watch, visit).is_ok(),
            (None, false) => puzzle.solutions(self.watch, visit).is_ok(),
            (Some(shard), _) => {
                let ended = puzzle.list_shard(shard, division, distinct, self.watch, visit);
                tally = ended.map_err(|_| indivisible(division.unwrap_or_default()))?;
                tally.is_some()
            }
        };
        if gallery.len() > Sheet::MAX_PANELS {
            return Err(gallery_too_large(distinct));
        }
        let told = gallery.iter().try_for_each(tell);
        if let Some(tally) = tally.filter(|_| told.is_continue()) {
            listener.close(&Closing {
                arguments: record::unshared(request.arguments.words()).expect("it has a command"),
                shard: tally.shard,
                fingerprint: tally.puzzle,
                division: tally.ledger.division,
                boards: listed,
            });
        }
        Ok(match is_complete {
            false => Outcome::CutShort(listed),
            true if listed == 0 && share.shard.is_none() => Outcome::Impossible,
            true => Outcome::Listed { listed, gallery },
        })
    }

    fn stats(&self, listener: &mut impl Listener) -> Outcome {
        self.warn_above(MANY_TO_CHART, Duration::ZERO, listener);
        (self.puzzle().stats(self.watch)).map_or_else(Outcome::Stopped, Outcome::Stats)
    }

    fn by_chance(&self, method: Method, seed: u64) -> Outcome {
        let chance = match method {
            Method::Random => Chance::Random,
            Method::Evolve => Chance::Evolve,
        };
        let sought = match self.request.posed.aim {
            Aim::Worst => &self.puzzle().with_covered(0..=0),
            _ => self.puzzle(),
        };
        match sought.solve_by_chance(chance, seed, self.watch) {
            Ok(find) => Outcome::FoundByChance(find),
            Err(stopped) => Outcome::MissedByChance(stopped.best.map(|best| *best)),
        }
    }
}

fn indivisible(division: &str) -> Refusal {
    Refusal::new(format_args!(
        "--division: this version cannot divide this puzzle as {}; \
         give the \"division\" of one of its checkpoints or shards",
        puzzle_text::quote(division)
    ))
}

fn gallery_too_large(distinct: bool) -> Refusal {
    let mend = match distinct {
        true => "draw one --shard",
        false => "add --distinct",
    };
    Refusal::new(format_args!(
        "the gallery is too large to draw: it has more than {} boards; {mend}, \
         or leave --output out",
        grouped(Sheet::MAX_PANELS)
    ))
}
