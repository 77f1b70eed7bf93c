//! One run of a command: what the flags of every command do.

mod flags;
mod output;
mod printer;
mod progress;
mod signals;

use std::fmt::{self, Display, Write};
use std::io;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{mem, thread};

use anstream::{AutoStream, ColorChoice};
use puzzle_board::Size;
use puzzle_diagram::{Diagram, Picture, Sheet, Terminal};
use puzzle_report::batch::Filing;
use puzzle_report::{Render, Status};
use puzzle_watch::Watch;
use serde_json::Value;

pub(crate) use self::flags::{Common, Flag};
pub(crate) use self::output::Filed;
use self::output::Output;
use self::printer::Printer;
use self::progress::Meter;
use self::signals::Signals;
pub(crate) use self::signals::exit;
use crate::failure::Failure;

/// How long drawing may go on after a stop, so that a stopped search still gets its picture.
const LAST_DRAWING: Duration = Duration::from_millis(700);

/// What a command works with.
pub(crate) struct Run {
    common: Common,
    output: Option<Output>,
    /// The file of `generate --answers`.
    answers: Option<Output>,
    /// Caught from the first search on. Until then they end the program, as nothing could be lost.
    signals: OnceLock<Signals>,
    /// Stopped by a signal or by `--timeout`.
    watch: OnceLock<Watch>,
    meter: Meter,
    printer: Printer,
}

impl Run {
    /// Checks the flags, so that no search ends in an answer that cannot be drawn.
    pub(crate) fn new(common: Common, filed: Filed<'_>) -> Result<Self, Failure> {
        let [output, answers] = Output::open(common.output.as_deref(), filed, common.paper)?;
        Ok(Self {
            printer: Printer::new(output.is_some() || answers.is_some()),
            output,
            answers,
            common,
            watch: OnceLock::new(),
            signals: OnceLock::new(),
            meter: Meter::default(),
        })
    }

    /// Whether a flag was given.
    pub(crate) fn has(&self, flag: Flag) -> bool {
        match flag {
            Flag::Json => self.common.json,
            Flag::Output => self.common.output.is_some(),
            Flag::Threads => self.common.threads.is_some(),
            Flag::Timeout => self.common.timeout.is_some(),
        }
    }

    /// `--threads` and `--timeout`, for a command that starts its searches by itself.
    pub(crate) fn limits(&self) -> (Option<usize>, Option<Duration>) {
        (self.common.threads, self.common.timeout)
    }

    /// Whether `--output` names the file at `path`.
    pub(crate) fn draws_to(&self, path: &Path) -> bool {
        self.output
            .as_ref()
            .is_some_and(|output| output.is_at(path))
    }

    /// Refuses flags that would do nothing for `what`, a command or one of its flags.
    pub(crate) fn refuse(&self, flags: &[Flag], what: &str) -> Result<(), Failure> {
        let Some(flag) = flags.iter().find(|flag| self.has(**flag)) else {
            return Ok(());
        };
        let name = flag.name();
        let message = format!("{name} does not go with {what}; leave it out");
        Err(Failure::bad(message))
    }

    /// How boards and charts are to be drawn on standard output.
    pub(crate) fn terminal(&self) -> Terminal {
        let terminal = match AutoStream::choice(&io::stdout()) {
            ColorChoice::Never => Terminal::plain(),
            _ => Terminal::colour(),
        };
        match terminal_size::terminal_size_of(io::stdout()) {
            Some((width, _)) => terminal.width(width.0.into()),
            None => terminal,
        }
    }

    /// Does long work under `--threads`, `--timeout`, the signals and a progress bar.
    pub(crate) fn search<T>(&self, work: impl FnOnce(&Watch) -> T) -> T {
        self.meter.show_during(self.watch(), work)
    }

    /// A [`search`](Self::search) that has a time `limit` of its own, in place of `--timeout`.
    pub(crate) fn search_anew<T>(
        &self,
        limit: Option<Duration>,
        work: impl FnOnce(&Watch) -> T,
    ) -> T {
        let watch = self.new_watch();
        let _timer = limit.map(|limit| stop_after(limit, watch.clone()));
        self.meter.show_during(&watch, work)
    }

    /// A [`search`](Self::search) that stops after `limit`, if there is one and `--timeout` sets no other.
    pub(crate) fn search_within<T>(
        &self,
        limit: Option<Duration>,
        work: impl FnOnce(&Watch) -> T,
    ) -> T {
        self.search(|watch| {
            let limit = limit.filter(|_| self.common.timeout.is_none());
            let _timer = limit.map(|limit| stop_after(limit, watch.clone()));
            work(watch)
        })
    }

    /// The watch for work that shows no progress bar.
    pub(crate) fn watch(&self) -> &Watch {
        self.watch.get_or_init(|| {
            let watch = self.new_watch();
            mem::forget((self.common.timeout).map(|limit| stop_after(limit, watch.clone())));
            watch
        })
    }

    fn new_watch(&self) -> Watch {
        let signals = self.signals.get_or_init(|| {
            let threads = self.common.threads.unwrap_or(0);
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
            if let Err(cause) = pool.use_current_thread().build_global() {
                let message =
                    format!("the threads cannot start: {cause}; give a smaller --threads");
                exit(Failure::bad(message).report());
            }
            Signals::catch()
        });
        let mut watch = signals.watch();
        if self.common.verbose {
            let meter = self.meter.clone();
            watch = watch.noting(move |note| meter.note(note));
        }
        watch
    }

    /// Whether a signal has asked the program to stop.
    pub(crate) fn is_interrupted(&self) -> bool {
        signals::caught().is_some()
    }

    /// Prints an answer as text or JSON, and then draws it if `--output` was given.
    pub(crate) fn reply(&self, answer: &impl Render) -> Result<Status, Failure> {
        let printed = match self.common.json {
            true => self.print(&format!("{}\n", Value::Object(answer.json()))),
            false => self.print(&answer.text(self.terminal())),
        };
        if let Some(file) = &self.output {
            match answer.picture() {
                Some(picture) => self.draw(picture)?,
                None => self.note(format_args!(
                    "There is nothing to draw, so {} was not written.",
                    file.path().display()
                )),
            }
        }
        match printed {
            Ok(()) | Err(Failure::ClosedPipe) => Ok(answer.status()),
            Err(failure) => Err(failure),
        }
    }

    /// Writes a picture to the file of `--output`, if there is one.
    pub(crate) fn draw(&self, picture: Picture) -> Result<(), Failure> {
        self.draw_into(self.output.as_ref(), picture)
    }

    /// Writes a picture to the file of `--answers`, if there is one.
    pub(crate) fn draw_answers(&self, picture: Picture) -> Result<(), Failure> {
        self.draw_into(self.answers.as_ref(), picture)
    }

    /// How the files of `--output` and `--answers` take a batch of so many puzzles.
    pub(crate) fn filings(&self, puzzles: usize) -> Result<[Option<Filing>; 2], Failure> {
        if let (Some(output), Some(answers)) = (&self.output, &self.answers) {
            output.keep_apart(answers, puzzles)?;
        }
        Ok([&self.output, &self.answers].map(|file| file.as_ref().map(Output::filing)))
    }

    /// Writes a puzzle and its answer, if given, to the files that have its `number`. Each is one
    /// small picture, which a stop does not cut short.
    pub(crate) fn draw_apart(
        &self,
        sheets: [Option<Sheet>; 2],
        number: usize,
    ) -> Result<(), Failure> {
        for (sheet, file) in sheets.into_iter().zip([&self.output, &self.answers]) {
            if let (Some(sheet), Some(file)) = (sheet, file) {
                let _ = file.numbered(number)?.draw(sheet.into(), &Watch::new())?;
            }
        }
        Ok(())
    }

    fn draw_into(&self, output: Option<&Output>, picture: Picture) -> Result<(), Failure> {
        let Some(output) = output else { return Ok(()) };
        let (limits, begun) = (self.watch().clone(), Instant::now());
        let watch =
            Watch::new().until(move || limits.is_stopped() && begun.elapsed() > LAST_DRAWING);
        match (self.meter).show_during(&watch, |watch| output.draw(picture, watch))? {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Failure::Undrawn {
                target: output.path().display().to_string(),
            }),
        }
    }

    /// Refuses a chessboard that is too large for the picture that was asked for.
    pub(crate) fn check_chessboard(&self, size: Size) -> Result<(), Failure> {
        let (ranks, files) = (size.ranks(), size.files());
        if self.output.is_some() && !size.is_compact() {
            Diagram::check(ranks, files).map_err(Failure::bad)?;
            self.check_board(ranks, files)?;
        }
        Ok(())
    }

    /// Refuses a board that is too large for the pages or the animation that were asked for.
    pub(crate) fn check_board(&self, rows: usize, columns: usize) -> Result<(), Failure> {
        let mut files = self.output.iter().chain(&self.answers);
        files.try_for_each(|file| file.check_board(rows, columns).map_err(Failure::bad))
    }

    /// Prints text as it is, at once, after any lines that a [`Stream`] still holds.
    pub(crate) fn print(&self, text: &str) -> Result<(), Failure> {
        self.printer.print(text).map_err(Failure::of_stdout)
    }

    /// Begins a list whose lines are printed as they come.
    pub(crate) fn stream(&self) -> Stream<'_> {
        Stream {
            run: self,
            printed: Ok(()),
        }
    }

    /// Says something that is no part of the answer, on standard error.
    pub(crate) fn note(&self, words: impl Display) {
        self.meter.note(words);
    }

    /// Makes a [`note`](Self::note) after `delay`, if the program is still running then.
    pub(crate) fn note_after(&self, delay: Duration, words: String) {
        if delay.is_zero() {
            return self.note(words);
        }
        let meter = self.meter.clone();
        mem::forget(after(delay, move || meter.note(words)));
    }
}

/// Many lines on standard output, each printed soon.
pub(crate) struct Stream<'a> {
    pub(crate) run: &'a Run,
    printed: Result<(), Failure>,
}

impl Stream<'_> {
    /// Prints a line. If that fails, it breaks, and [`finish`](Self::finish) gives the cause.
    pub(crate) fn line(&mut self, line: impl Display) -> ControlFlow<()> {
        if self.run.printer.is_terminal {
            self.run.meter.hide();
        }
        match writeln!(self, "{line}") {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    }

    /// Prints the lines that are still held.
    pub(crate) fn finish(self) -> Result<(), Failure> {
        self.printed.and_then(|()| self.run.print(""))
    }
}

impl fmt::Write for Stream<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.write_fmt(format_args!("{text}"))
    }

    fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> fmt::Result {
        self.run.printer.stream(text).map_err(|cause| {
            self.printed = Err(Failure::of_stdout(cause));
            fmt::Error
        })
    }
}

fn stop_after(limit: Duration, watch: Watch) -> Sender<()> {
    after(limit, move || watch.stop())
}

/// Acts after `delay`, unless the result has been dropped by then. The program does not wait for it.
#[must_use]
fn after(delay: Duration, act: impl FnOnce() + Send + 'static) -> Sender<()> {
    let (timer, cancelled) = mpsc::channel();
    thread::spawn(move || {
        (cancelled.recv_timeout(delay) == Err(RecvTimeoutError::Timeout)).then(act)
    });
    timer
}
