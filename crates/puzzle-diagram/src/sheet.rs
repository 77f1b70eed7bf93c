//! The description of several boards and charts on one page.

use crate::{Chart, Diagram};

/// One item of a [`Sheet`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Panel {
    /// A board.
    Diagram(Diagram),
    /// A bar chart.
    Chart(Chart),
    /// A paragraph, set from the left. Blanks at its start indent it.
    Words(String),
}

impl From<Diagram> for Panel {
    fn from(diagram: Diagram) -> Self {
        Self::Diagram(diagram)
    }
}

impl From<Chart> for Panel {
    fn from(chart: Chart) -> Self {
        Self::Chart(chart)
    }
}

/// Panels in rows under a title: a gallery, the steps of a solution, or puzzles and their answers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Sheet {
    pub(crate) title: String,
    pub(crate) has_name_line: bool,
    /// Never empty. The first has no heading.
    pub(crate) sections: Vec<Section>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Section {
    pub(crate) heading: String,
    pub(crate) starts_page: bool,
    /// Whether a row must hold whole pairs of boards, where it has room for one.
    pub(crate) is_paired: bool,
    pub(crate) panels: Vec<Panel>,
}

impl Sheet {
    /// The most panels that a section of a picture holds. Text has no limit.
    pub const MAX_PANELS: usize = 1000;

    /// An empty sheet. The title may be empty; lines after its first are a subtitle.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            has_name_line: false,
            sections: vec![Section::default()],
        }
    }

    /// Puts a line for a pupil's name above the title, in pictures only.
    pub fn with_name_line(mut self) -> Self {
        self.has_name_line = true;
        self
    }

    /// Adds each line of `text` to the last section, as a paragraph.
    pub fn words(self, text: &str) -> Self {
        self.panels(text.lines().map(|line| Panel::Words(line.into())))
    }

    /// Adds panels to the last section.
    pub fn panels(mut self, panels: impl IntoIterator<Item = impl Into<Panel>>) -> Self {
        if let Some(section) = self.sections.last_mut() {
            section.panels.extend(panels.into_iter().map(Into::into));
        }
        self
    }

    /// Adds boards that stay side by side, such as a start and its goal, to a section of their own kind.
    pub fn pairs(mut self, pairs: impl IntoIterator<Item = [Diagram; 2]>) -> Self {
        if let Some(section) = self.sections.last_mut() {
            section.is_paired = true;
        }
        self.panels(pairs.into_iter().flatten())
    }

    /// Starts a part that is set apart from those before it. The heading may be empty.
    pub fn section(mut self, heading: impl Into<String>) -> Self {
        self.sections.push(Section {
            heading: heading.into(),
            ..Section::default()
        });
        self
    }

    /// Starts a [`section`](Self::section) that, on paper, also starts a page.
    pub fn page(mut self, heading: impl Into<String>) -> Self {
        self.sections.push(Section {
            heading: heading.into(),
            starts_page: true,
            ..Section::default()
        });
        self
    }
}
