//! An optimum, a count, or the one and then the other, saved as it goes and resumed. The front end
//! reads and writes the file.

use std::fmt::{self, Display};

use piece_cover::{Optimum, OptimumError, OptimumProgress, Tally};
use piece_cover::{ResumeError, Shard, Watch};
use serde_json::Value;

use super::answer::{Answer, Outcome, Saved};
use super::question::Question;
use super::record::{self, Record};
use super::request::Request;
use super::search::{Listener, Search, is_divided_as, proved, stopped_watch};
use crate::refusal::Refusal;
use crate::report::{Render, Status};

/// How far the work of a request has come. It is displayed as the text of its file.
#[derive(Clone, Debug)]
pub struct Checkpoint<'a> {
    request: &'a Request,
    name: &'a str,
    /// There is one if an optimum is sought.
    optimum: Option<OptimumProgress>,
    /// There is one for a count, once any optimum is proved.
    tally: Option<Tally>,
}

impl<'a> Checkpoint<'a> {
    /// Checks the `stored` text of the file called `name` against the request, or begins afresh.
    pub fn open(
        request: &'a Request,
        name: &'a str,
        stored: Option<&str>,
        watch: &Watch,
    ) -> Result<Self, Refusal> {
        let aim = request.posed.aim;
        request.arguments.clone().word("--checkpoint").check()?;
        let (optimum, tally) = match (stored, aim.goal()) {
            (Some(text), _) => {
                let record =
                    stored_record(request, text, watch).map_err(|cause| unusable(name, cause))?;
                (record.optimum, record.tally)
            }
            (None, Some(goal)) => {
                let progress = OptimumProgress::new(&request.puzzle, goal);
                (Some(progress.map_err(Refusal::new)?), None)
            }
            (None, None) => {
                let mut tally = request.new_tally(watch)?;
                (request.puzzle.divide(&mut tally, watch)).map_err(Refusal::new)?;
                (None, Some(tally))
            }
        };
        Ok(Self {
            request,
            name,
            optimum,
            tally,
        })
    }

    /// Whether nothing is left to do.
    pub fn is_finished(&self) -> bool {
        self.status() != Status::Stopped
    }

    fn status(&self) -> Status {
        let is_counted = || self.tally.as_ref().and_then(Tally::finished).is_some();
        match &self.optimum {
            Some(progress) if !progress.is_finished() => Status::Stopped,
            Some(progress) if progress.best().is_none() => Status::Impossible,
            _ if is_count(self.request) && !is_counted() => Status::Stopped,
            _ => Status::Solved,
        }
    }

    /// Works on. `grown` is given a checkpoint to save after each advance, at times on a working
    /// thread, and the last that it is given holds all that was done.
    pub fn resume(
        mut self,
        watch: &Watch,
        listener: &mut impl Listener,
        mut grown: impl FnMut(Self) + Send,
    ) -> Result<Answer, Refusal> {
        let Self { request, name, .. } = self;
        let refusal = |fault: &dyn Display| unusable(name, format!("cannot be resumed: {fault}"));
        let watches = &request.watches(watch);
        let watch = &watches.search;
        let sought = self.seek(watch, &mut grown);
        let mut answer = match sought.map_err(|fault| refusal(&fault))?.transpose() {
            Err(outcome) => request.answered(None, outcome, watches),
            Ok(optimum) => {
                let search = Search {
                    request,
                    optimum: optimum.as_ref(),
                    watch,
                    aside: &watches.aside,
                };
                let outcome = match is_count(request) {
                    true => (self.count(&search, listener, &mut grown)).map_err(|e| refusal(&e))?,
                    false => search.one(),
                };
                request.answered(optimum, outcome, watches)
            }
        };
        answer.method.get_or_insert("checkpoint");
        // The same command would run out of memory again.
        let lacks_memory =
            matches!(&answer.outcome, Outcome::Stopped(stop) if stop.needs_megabytes.is_some());
        answer.saved = (answer.status() == Status::Stopped && !lacks_memory).then(|| Saved {
            file: name.to_owned(),
            parts: self.optimum.as_ref().and_then(OptimumProgress::parts),
        });
        Ok(answer)
    }

    /// Seeks the optimum, if there is one to seek.
    fn seek(
        &mut self,
        watch: &Watch,
        grown: &mut (impl FnMut(Self) + Send),
    ) -> Result<Option<Result<Optimum, Outcome>>, OptimumError> {
        let Some(mut progress) = self.optimum.take() else {
            return Ok(None);
        };
        let advanced = |progress: &OptimumProgress| {
            grown(Self {
                optimum: Some(progress.clone()),
                ..self.clone()
            });
        };
        let sought = (self.request.puzzle).resume_optimum(&mut progress, watch, advanced);
        self.optimum = Some(progress);
        proved(sought).map(Some)
    }

    fn count(
        &mut self,
        search: &Search<'_>,
        listener: &mut impl Listener,
        grown: &mut (impl FnMut(Self) + Send),
    ) -> Result<Outcome, ResumeError> {
        let mut tally = (self.tally.take()).unwrap_or_else(|| Tally::new(Shard::WHOLE));
        search.warn_of_long_count(listener);
        let mut grown = |tally: &Tally| {
            grown(Self {
                tally: Some(tally.clone()),
                ..self.clone()
            });
        };
        let resumed = (search.puzzle()).resume(&mut tally, search.watch, &mut grown);
        grown(&tally);
        search.tallied(resumed, tally)
    }
}

impl Display for Checkpoint<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let json = match (&self.optimum, &self.tally) {
            (Some(progress), tally) => {
                record::write_optimum(self.request, self.status(), progress, tally.as_ref())
            }
            (None, Some(tally)) => record::write(&self.request.arguments, tally),
            (None, None) => unreachable!("a checkpoint is of an optimum or of a count"),
        };
        writeln!(f, "{}", Value::Object(json))
    }
}

fn is_count(request: &Request) -> bool {
    matches!(request.question, Question::Count(_))
}

/// The record in a file, or the end of a sentence that says why it is not this request's.
fn stored_record(request: &Request, text: &str, watch: &Watch) -> Result<Record, String> {
    let json = serde_json::from_str(text).map_err(|_| "is damaged, or is no checkpoint")?;
    let mut record = record::read(&json).map_err(|fault| fault.to_string())?;
    let arguments = &record.arguments;
    let goal = record.optimum.as_ref().map(OptimumProgress::goal);
    let counts = arguments.has("--count");
    if (goal, counts) != (request.posed.aim.goal(), is_count(request)) {
        return Err(format!("belongs to another question, `{arguments}`"));
    }
    let cause = |fault: OptimumError| match fault {
        OptimumError::Resume(ResumeError::OtherPuzzle) => {
            format!("belongs to another puzzle, `{arguments}`")
        }
        fault => format!("cannot be resumed: {fault}"),
    };
    let counted = match &record.optimum {
        None => request.puzzle.clone(),
        Some(progress) => {
            let (mut progress, watch) = (progress.clone(), stopped_watch());
            let sought = (request.puzzle).resume_optimum(&mut progress, &watch, |_| {});
            match proved(sought).map_err(cause)? {
                Ok(optimum) => optimum.puzzle,
                Err(_) if record.tally.is_none() => return Ok(record),
                Err(_) => return Err(cause(ResumeError::Damaged.into())),
            }
        }
    };
    if let Some(tally) = &mut record.tally {
        (counted.divide(tally, watch)).map_err(|fault| cause(fault.into()))?;
        check_share(request, tally)?;
    }
    Ok(record)
}

/// Refuses the tally of another shard or division than the request names.
fn check_share(request: &Request, tally: &Tally) -> Result<(), String> {
    let shard = request.question.shard().unwrap_or(Shard::WHOLE);
    let is_other = |asked: &&str| !is_divided_as(tally, asked);
    if tally.shard != shard {
        Err(format!("belongs to shard {}, not to {shard}", tally.shard))
    } else if let Some(asked) = request.question.division().filter(is_other) {
        let (stored, asked) = (&tally.ledger.division, puzzle_text::quote(asked));
        Err(format!("is divided as '{stored}', not as {asked}"))
    } else {
        Ok(())
    }
}

fn unusable(name: &str, cause: impl Display) -> Refusal {
    Refusal::new(format_args!(
        "the checkpoint {name} {cause}; it is left as it was: \
         name another file, or delete it to start again"
    ))
}
