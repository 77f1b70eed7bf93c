//! The files that pictures are drawn into.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::{self, Path, PathBuf};

use puzzle_diagram::{Animation, DrawError, Format, Paper, Picture, TooLarge};
use puzzle_report::batch::{Filing, NUMBER};
use puzzle_report::host::{Destination, followed};
use puzzle_watch::Watch;

use crate::failure::Failure;

/// What a command draws.
pub(crate) enum Filed<'a> {
    /// One answer.
    Answer,
    /// New puzzles, and perhaps their answers into the file of `--answers`.
    Batch(Option<&'a Path>),
}

/// The file of `--output` or `--answers`.
pub(super) struct Output {
    /// The first, if there is one for each puzzle.
    file: Destination,
    /// The name of those, with [`NUMBER`] in it.
    pattern: Option<String>,
    format: Format,
    paper: Paper,
}

/// The path by which a file is known, whichever way it is named.
fn whole(path: &Path) -> Option<PathBuf> {
    let path = path::absolute(followed(path)).ok()?;
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

impl Output {
    /// Checks the files of `--output` and `--answers`, each by itself and with `--paper`.
    pub(super) fn open(
        output: Option<&Path>,
        filed: Filed<'_>,
        paper: Option<Paper>,
    ) -> Result<[Option<Self>; 2], Failure> {
        let (is_batch, answers) = match filed {
            Filed::Answer => (false, None),
            Filed::Batch(answers) => (true, answers),
        };
        let open = |path: &Path| {
            let pattern = path
                .to_str()
                .filter(|name| is_batch && Filing::of(name) == Filing::Apart);
            let first =
                pattern.map_or(path.into(), |name| PathBuf::from(name.replace(NUMBER, "1")));
            Ok::<_, Failure>(Self {
                format: Format::of_path(path).map_err(Failure::bad)?,
                file: Destination::new(&first)?,
                pattern: pattern.map(String::from),
                paper: paper.unwrap_or_default(),
            })
        };
        let [output, answers] = [output, answers].map(|path| path.map(open).transpose());
        match [output?, answers?] {
            files if paper.is_some() && !files.iter().flatten().any(Self::has_pages) => {
                Err(Failure::bad(
                    "--paper goes only with a PDF, as in: --output sheet.pdf --paper letter",
                ))
            }
            files => Ok(files),
        }
    }

    pub(super) fn filing(&self) -> Filing {
        (self.pattern.as_ref()).map_or(Filing::Whole, |_| Filing::Apart)
    }

    fn path_of(&self, number: usize) -> PathBuf {
        let numbered = |name: &String| name.replace(NUMBER, &number.to_string()).into();
        self.pattern.as_ref().map_or(self.path().into(), numbered)
    }

    /// The file of one puzzle.
    pub(super) fn numbered(&self, number: usize) -> Result<Self, Failure> {
        Ok(Self {
            file: Destination::new(&self.path_of(number))?,
            pattern: None,
            ..*self
        })
    }

    /// Refuses `answers` that would overwrite one of so many `puzzles`.
    pub(super) fn keep_apart(&self, answers: &Self, puzzles: usize) -> Result<(), Failure> {
        let paths = |file: &Self| {
            let files = file.pattern.as_ref().map_or(1, |_| puzzles);
            HashSet::<_>::from_iter((1..=files).filter_map(|number| whole(&file.path_of(number))))
        };
        (paths(self).is_disjoint(&paths(answers)).then_some(())).ok_or_else(|| {
            Failure::bad(
                "--output and --answers name one file; give each its own, or leave --answers out",
            )
        })
    }

    pub(super) fn path(&self) -> &Path {
        self.file.path()
    }

    /// Whether this is the file at `path`.
    pub(super) fn is_at(&self, path: &Path) -> bool {
        whole(self.path()) == whole(path)
    }

    fn has_pages(&self) -> bool {
        self.format == Format::Pdf
    }

    /// Refuses a board that is too large for a page, or for an animation.
    pub(super) fn check_board(&self, rows: usize, columns: usize) -> Result<(), TooLarge> {
        match self.format {
            Format::Pdf => self.paper.check(rows, columns),
            Format::Gif => Animation::check(rows, columns),
            _ => Ok(()),
        }
    }

    /// Draws the picture and writes the file, or breaks if `watch` stops the drawing.
    pub(super) fn draw(&self, picture: Picture, watch: &Watch) -> Result<ControlFlow<()>, Failure> {
        match (self.format).draw_watched(&picture.on(self.paper), watch) {
            Ok(bytes) => Ok(ControlFlow::Continue(self.file.write(&bytes)?)),
            Err(DrawError::Stopped) => Ok(ControlFlow::Break(())),
            Err(fault) => Err(Failure::bad(fault)),
        }
    }
}
