//! The files that pictures are drawn into.

use std::ops::ControlFlow;
use std::path::{self, Path};

use puzzle_diagram::{Animation, DrawError, Format, Paper, Picture, TooLarge};
use puzzle_report::host::{Destination, followed};
use puzzle_watch::Watch;

use crate::failure::Failure;

/// The file of `--output` or `--answers`.
pub(super) struct Output {
    file: Destination,
    format: Format,
    paper: Paper,
}

impl Output {
    /// Checks the files of `--output` and `--answers`, each by itself and with `--paper`.
    pub(super) fn open(
        paths: [Option<&Path>; 2],
        paper: Option<Paper>,
    ) -> Result<[Option<Self>; 2], Failure> {
        let open = |path| {
            Ok::<_, Failure>(Self {
                format: Format::of_path(path).map_err(Failure::bad)?,
                file: Destination::new(path)?,
                paper: paper.unwrap_or_default(),
            })
        };
        let [output, answers] = paths.map(|path| path.map(open).transpose());
        match [output?, answers?] {
            [Some(output), Some(answers)] if output.is_at(answers.path()) => Err(Failure::bad(
                "--output and --answers name one file; give each its own, or leave --answers out",
            )),
            files if paper.is_some() && !files.iter().flatten().any(Self::has_pages) => {
                Err(Failure::bad(
                    "--paper goes only with a PDF, as in: --output sheet.pdf --paper letter",
                ))
            }
            files => Ok(files),
        }
    }

    pub(super) fn path(&self) -> &Path {
        self.file.path()
    }

    /// Whether this is the file at `path`.
    pub(super) fn is_at(&self, path: &Path) -> bool {
        let whole = |path: &Path| {
            let path = path::absolute(followed(path)).ok()?;
            Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
        };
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
