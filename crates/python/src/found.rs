//! An answer of any kind, whose JSON, text and picture are made when they are asked for.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use piece_cover::Position;
use piece_cover::Verdict;
use puzzle_diagram::{DrawError, Format, Paper, Picture, Terminal};
use puzzle_report::cover::{Check, Request, Task};
use puzzle_report::host::Destination;
use puzzle_report::{Json, Refusal, Render, Status};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use serde_json::Value;

use crate::failure::Failure;
use crate::job::{Job, Work};
use crate::{bad, chess};

/// An answer.
#[pyclass(frozen, module = "sixtyfour._native")]
pub(crate) struct Found {
    kind: Arc<Kind>,
    json: OnceLock<Box<Json>>,
}

enum Kind {
    Rendered(Box<dyn Render + Send + Sync>),
    /// A position under the usual rules. Programs judge these by the million, so it is kept small.
    Chessboard(Position, Verdict),
    /// An item of a list.
    Item(Arc<Request>, Position),
    /// The JSON and text of what has been through a pickle.
    Restored(Json, String),
    /// What is no [`Render`].
    Parts {
        json: Json,
        text: String,
        pictures: Vec<Picture>,
    },
    /// A file that was drawn.
    Bytes(Vec<u8>),
}

impl From<Kind> for Found {
    fn from(kind: Kind) -> Self {
        let (kind, json) = (Arc::new(kind), OnceLock::new());
        Self { kind, json }
    }
}

impl Found {
    pub(crate) fn of(answer: impl Render + Send + Sync + 'static) -> Self {
        Kind::Rendered(Box::new(answer)).into()
    }

    pub(crate) fn chessboard(position: Position, verdict: Verdict) -> Self {
        Kind::Chessboard(position, verdict).into()
    }

    pub(crate) fn item(request: Arc<Request>, position: Position) -> Self {
        Kind::Item(request, position).into()
    }

    pub(crate) fn parts(
        json: Json,
        text: String,
        pictures: impl IntoIterator<Item = Picture>,
    ) -> Self {
        let pictures = pictures.into_iter().collect();
        Kind::Parts {
            json,
            text,
            pictures,
        }
        .into()
    }

    fn object(&self) -> &Json {
        self.json.get_or_init(|| {
            Box::new(match &*self.kind {
                Kind::Rendered(answer) => answer.json(),
                Kind::Chessboard(position, verdict) => report(position, verdict).json(),
                Kind::Item(request, position) => request.solution(position).json(),
                Kind::Restored(json, _) | Kind::Parts { json, .. } => json.clone(),
                Kind::Bytes(_) => Json::new(),
            })
        })
    }
}

impl Kind {
    /// Only a batch has more than one.
    fn picture(&self, nth: usize) -> Option<Picture> {
        match self {
            Self::Rendered(answer) => answer.picture(),
            Self::Chessboard(position, verdict) => report(position, verdict).picture(),
            Self::Item(request, position) => Some(request.solution(position).picture()),
            Self::Parts { pictures, .. } => pictures.get(nth).cloned(),
            Self::Restored(..) | Self::Bytes(_) => None,
        }
    }
}

#[pymethods]
impl Found {
    /// The answer that had this JSON and text. It has no picture.
    #[staticmethod]
    fn restore(json: &str, text: String) -> PyResult<Self> {
        let json = serde_json::from_str(json).map_err(bad)?;
        Ok(Kind::Restored(json, text).into())
    }

    fn is_restored(&self) -> bool {
        matches!(*self.kind, Kind::Restored(..))
    }

    /// A new copy of the value under a key of the JSON, or `None`.
    fn get<'py>(&self, py: Python<'py>, key: &str) -> PyResult<Bound<'py, PyAny>> {
        // The commonest are quicker to make than the whole JSON.
        match (&*self.kind, key) {
            (Kind::Item(_, position), "pieces") => position.piece_list().into_bound_py_any(py),
            (Kind::Item(..), "status") => Status::Solved.name().into_bound_py_any(py),
            (Kind::Chessboard(position, verdict), "status") => report(position, verdict)
                .status()
                .name()
                .into_bound_py_any(py),
            _ => convert(py, self.object().get(key).unwrap_or(&Value::Null)),
        }
    }

    // These three are read without a call through Python.

    #[getter]
    fn covered<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match &*self.kind {
            Kind::Chessboard(_, verdict) => verdict.covered.into_bound_py_any(py),
            _ => self.get(py, "covered"),
        }
    }

    #[getter]
    fn uncovered<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match &*self.kind {
            Kind::Chessboard(_, verdict) => chess::names(py, &verdict.uncovered),
            _ => self.get(py, "uncovered"),
        }
    }

    #[getter]
    fn blocked<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match &*self.kind {
            Kind::Chessboard(_, verdict) => chess::blocked(py, &verdict.blocked),
            _ => self.get(py, "blocked"),
        }
    }

    /// What the command prints with `--json`.
    fn json(&self) -> PyResult<String> {
        serde_json::to_string(self.object()).map_err(bad)
    }

    /// What the command prints.
    fn text(&self) -> String {
        match &*self.kind {
            Kind::Rendered(answer) => answer.text(Terminal::plain()),
            Kind::Chessboard(position, verdict) => {
                report(position, verdict).text(Terminal::plain())
            }
            Kind::Item(request, position) => request.solution(position).line(),
            Kind::Restored(_, text) | Kind::Parts { text, .. } => text.clone(),
            Kind::Bytes(_) => String::new(),
        }
    }

    /// Begins to draw the file of this name.
    fn draw(&self, name: &str, paper: &str, nth: usize) -> PyResult<Job> {
        let format = Format::of_path(name).map_err(bad)?;
        let paper: Paper = paper.parse().map_err(bad)?;
        let kind = Arc::clone(&self.kind);
        let work: Work = Box::new(move |worker| {
            let picture = kind.picture(nth);
            let picture = picture.ok_or_else(|| Refusal::new("there is nothing to draw"))?;
            match format.draw_watched(&picture.on(paper), &worker.watch) {
                Ok(bytes) => Ok(Kind::Bytes(bytes).into()),
                Err(fault @ DrawError::Stopped) => {
                    let json = Json::from_iter([("status".into(), Status::Stopped.name().into())]);
                    Ok(Self::parts(json, fault.to_string(), None))
                }
                Err(fault) => Err(Refusal::new(fault).into()),
            }
        });
        Job::start(work, 1)
    }

    /// The file that `draw` has made.
    fn content(&self) -> &[u8] {
        match &*self.kind {
            Kind::Bytes(bytes) => bytes,
            _ => &[],
        }
    }

    /// Puts that at `path`, in one step.
    fn write(&self, py: Python<'_>, path: PathBuf) -> Result<(), Failure> {
        Ok(py.detach(|| Destination::new(&path)?.write(self.content()))?)
    }
}

fn report(position: &Position, verdict: &Verdict) -> Check {
    Check::new(position.clone().into(), Task::default(), verdict.clone())
}

fn convert<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Null => Ok(py.None().into_bound(py)),
        Value::Bool(is_set) => is_set.into_bound_py_any(py),
        Value::Number(number) => match number.as_i128() {
            Some(whole) => whole.into_bound_py_any(py),
            None => number.as_f64().into_bound_py_any(py),
        },
        Value::String(text) => text.into_bound_py_any(py),
        Value::Array(items) => {
            let items: PyResult<Vec<_>> = items.iter().map(|item| convert(py, item)).collect();
            Ok(PyList::new(py, items?)?.into_any())
        }
        Value::Object(entries) => {
            let dict = PyDict::new(py);
            for (key, value) in entries {
                dict.set_item(key, convert(py, value)?)?;
            }
            Ok(dict.into_any())
        }
    }
}
