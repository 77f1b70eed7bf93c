//! The lines of a table, which are written one by one as their rows finish.

use serde_json::Value;

use super::{BOUNDS, Index, Query, Row, refusal};
use crate::refusal::Refusal;
use crate::report::Status;
use crate::words::listed;

/// The one key whose figure is no single number.
const BY_SIZE: &str = "by_size";

/// How a table is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Format {
    /// Aligned columns.
    Text,
    /// A header, and then values between commas.
    Csv,
    /// An OEIS b-file of the figure with this key.
    BFile(String),
    /// No rows, but the terms of such a b-file, for a [`Formula`](super::Formula).
    Formula(String),
    /// One object a line.
    Json,
}

/// A table in one format, as far as it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    format: Format,
    /// Each key with its width as text.
    columns: Vec<(&'static str, usize)>,
    /// The numbers of every row.
    indices: Vec<Index>,
    /// The rows that have been added.
    added: usize,
    /// The figures of a b-file so far.
    terms: Vec<String>,
}

/// What a row adds to a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Addition {
    /// Text to print. It ends its line, but within a line of a grid.
    Text(String),
    /// Only a remark.
    Remark(String),
    /// The remark with which the table ends before the row.
    End(String),
}

impl Layout {
    /// The layout for the answers of `rows`, if they have what `format` asks for.
    pub fn new(format: Format, rows: &[(Index, &Query)]) -> Result<Self, Refusal> {
        let (indices, queries): (Vec<_>, Vec<_>) = rows.iter().copied().unzip();
        let keys = queries.first().map_or_else(Vec::new, |first| first.keys());
        let single = Vec::from_iter(keys.iter().filter(|&&key| key != BY_SIZE));
        if let Format::BFile(key) | Format::Formula(key) = &format
            && !single.contains(&&key.as_str())
        {
            let mend = match single.is_empty() {
                true => "it has no figure at all, so add --count".into(),
                false => format!("it has {}", listed(single)),
            };
            let key = puzzle_text::quote(key);
            let cause = format!("this question has no {key}; {mend}");
            return Err(refusal(cause, "--bfile solutions "));
        }
        let digits = queries.iter().map(|query| digits(query)).max();
        let width = |key: &str| match key {
            "solutions" | "classes" | "placements" | "reachable" => digits.unwrap_or(0),
            _ => 0,
        };
        let column = |key: &'static str| (key, width(key).max(key.len()));
        let columns = keys.into_iter().map(column).collect();
        Ok(Self {
            format,
            columns,
            indices,
            added: 0,
            terms: Vec::new(),
        })
    }

    /// The first m of a table in two variables, and the last.
    fn across(&self) -> Option<(usize, usize)> {
        let all = self.indices.iter().filter_map(|index| index.m);
        all.clone().min().zip(all.max())
    }

    /// The one figure that a grid shows, and its width. Without any, it shows the status.
    fn cell(&self) -> (&'static str, usize) {
        let solutions = self.columns.iter().find(|column| column.0 == "solutions");
        let first = self.columns.first().map(|&(key, _)| (key, 5));
        solutions.copied().or(first).unwrap_or(("status", 10))
    }

    fn n_width(&self) -> usize {
        let last = self.indices.last().map_or(0, |index| index.n);
        last.to_string()
            .len()
            .max(2 + usize::from(self.across().is_some()))
    }

    /// The line above the rows, if there is one.
    pub fn header(&self) -> Option<String> {
        let (keys, (key, width)) = (self.columns.iter().map(|&(key, _)| key), self.cell());
        match (&self.format, self.across()) {
            (Format::Text, None) => Some(self.aligned("n", |key| key.into(), "status")),
            (Format::Text, Some((first, last))) => {
                let heads = String::from_iter((first..=last).map(|m| format!(" {m:>width$}")));
                Some(format!("{key}\n{:>1$}{heads}", "n\\m", self.n_width()))
            }
            (Format::Csv, across) => {
                let names = ["n"]
                    .into_iter()
                    .chain(across.and(Some("m")))
                    .chain(["status"]);
                Some(Vec::from_iter(names.chain(keys).chain(BOUNDS)).join(","))
            }
            _ => None,
        }
    }

    /// Adds the next row.
    pub fn add(&mut self, row: &Row) -> Addition {
        self.added += 1;
        let line = match &self.format {
            Format::Text if row.index.m.is_some() => return Addition::Text(self.in_grid(row)),
            Format::Text => {
                let figure = |key| row.figure(key).unwrap_or_else(|| "-".into());
                self.aligned(&row.index.n.to_string(), figure, &verdict(row))
            }
            Format::Csv => {
                let keys = self.columns.iter().map(|&(key, _)| key).chain(BOUNDS);
                let figures = keys.map(|key| row.figure(key).unwrap_or_default());
                let index = row.index.named().map(|(_, value)| value.to_string());
                Vec::from_iter(index.chain([row.status.name().into()]).chain(figures)).join(",")
            }
            Format::BFile(key) | Format::Formula(key) => return self.term(row, row.figure(key)),
            Format::Json => Value::Object(row.json.clone()).to_string(),
        };
        Addition::Text(line + "\n")
    }

    /// The terms of a b-file have no gap: they may begin late, but end at the first that is missing.
    fn term(&mut self, row: &Row, figure: Option<String>) -> Addition {
        let (index, verdict) = (row.index, verdict(row));
        match figure.filter(|_| row.status != Status::Stopped) {
            Some(figure) => {
                let line = format!("{} {figure}\n", self.indices[0].n + self.added - 1);
                self.terms.push(figure);
                Addition::Text(if matches!(self.format, Format::BFile(_)) {
                    line
                } else {
                    String::new()
                })
            }
            None if self.terms.is_empty() && row.status != Status::Stopped => {
                Addition::Remark(format!("There is no term for {index}: {verdict}."))
            }
            None => {
                self.added -= 1;
                Addition::End(format!("The terms end before {index}: {verdict}."))
            }
        }
    }

    /// The number of the first term, and the terms.
    pub fn terms(&self) -> (usize, &[String]) {
        (
            self.indices[0].n + self.added - self.terms.len(),
            &self.terms,
        )
    }

    /// A row as a cell of the grid. A stopped one shows its bounds.
    fn in_grid(&self, row: &Row) -> String {
        let (key, width) = self.cell();
        let cell = row
            .figure(key)
            .filter(|_| row.status != Status::Stopped)
            .unwrap_or_else(|| match row.status {
                Status::Stopped => BOUNDS
                    .map(|bound| row.figure(bound).unwrap_or_default())
                    .join(".."),
                _ => "-".into(),
            });
        let is_in_line = |nth: usize| self.indices.get(nth).is_some_and(|it| it.n == row.index.n);
        let skipped = row
            .index
            .m
            .zip(self.across())
            .map_or(0, |(m, (first, _))| m - first);
        let start = match is_in_line(self.added.wrapping_sub(2)) {
            true => String::new(),
            false => {
                format!("{:>1$}", row.index.n, self.n_width()) + &" ".repeat(skipped * (width + 1))
            }
        };
        format!(
            "{start} {cell:>width$}{}",
            if is_in_line(self.added) { "" } else { "\n" }
        )
    }

    fn aligned(&self, n: &str, cell: impl Fn(&'static str) -> String, status: &str) -> String {
        let (mut line, mut last) = (format!("{n:>0$}", self.n_width()), String::new());
        for &(key, width) in &self.columns {
            match key {
                BY_SIZE => last = cell(key),
                _ => line += &format!("  {:>width$}", cell(key)),
            }
        }
        format!("{line}  {status:10}  {last}").trim_end().into()
    }
}

/// The room for a count. It must be set before any row is known, so a longer count overflows it.
fn digits(query: &Query) -> usize {
    match query {
        Query::Cover(request) => request.likely_digits(),
        Query::Foregone(_) => 1,
        Query::Swap(_) => 20,
    }
}

/// A row's status, with what a stopped search has proved.
fn verdict(row: &Row) -> String {
    let mut words = vec![row.status.name().to_owned()];
    for (key, before, after) in [
        (BOUNDS[0], "at least", ""),
        (BOUNDS[1], "at most", ""),
        ("needs_megabytes", "needs about", " MB"),
    ] {
        words.extend(row.figure(key).map(|it| format!("{before} {it}{after}")));
    }
    words.join(", ")
}
