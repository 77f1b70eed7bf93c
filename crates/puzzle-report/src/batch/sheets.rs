//! The pictures of a batch: a worksheet and its answers, or one of each for every puzzle.

use std::slice;

use puzzle_diagram::{Sheet, missing_letter};
use puzzle_text::Difficulty;

use super::{Entry, Order, Recipe};
use crate::refusal::Refusal;
use crate::words::capitalised;

/// In a title or the name of a file, this stands for a puzzle's number.
pub const NUMBER: &str = "{n}";

/// So many puzzles of a grade are worth a page of their own.
const PAGEFUL: usize = 4;
const LONGEST_TITLE: usize = 200;

/// How puzzles or answers are put into files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filing {
    /// All on one sheet.
    Whole,
    /// Each in a file of its own.
    Apart,
}

impl Filing {
    /// What the name of a file asks for.
    pub fn of(name: &str) -> Self {
        match name.contains(NUMBER) {
            true => Self::Apart,
            false => Self::Whole,
        }
    }
}

impl Order {
    pub(super) fn check_title(&self) -> Result<(), Refusal> {
        let title = self.title.as_deref().unwrap_or_default();
        let fault = match missing_letter(title) {
            Some(letter) => {
                format!("the font of the sheets has no {letter:?}; leave it out of the title")
            }
            None if title.chars().count() > LONGEST_TITLE => {
                format!("a title has at most {LONGEST_TITLE} characters; shorten it")
            }
            None => return Ok(()),
        };
        Err(Refusal::new(fault))
    }

    /// The title that was ordered, on one line. Only one puzzle has a number to put in it.
    fn title<T>(&self, entries: &[Entry<T>]) -> Option<String> {
        let title = Vec::from_iter(self.title.as_ref()?.split_whitespace()).join(" ");
        Some(match entries {
            [only] => title.replace(NUMBER, &only.number.to_string()),
            _ => title,
        })
    }

    fn headed<R: Recipe>(&self, recipe: &R, entries: &[Entry<R::Item>]) -> Sheet {
        let [title, rules] = recipe.heading(entries);
        Sheet::new(format!("{}\n{rules}", self.title(entries).unwrap_or(title)))
    }

    pub(super) fn worksheet<R: Recipe>(&self, recipe: &R, entries: &[Entry<R::Item>]) -> Sheet {
        let sheet = recipe.worksheet(self.headed(recipe, entries).with_name_line(), entries);
        match self.answer_sheet {
            Some(_) => sheet,
            None => answered(sheet.page(self.answers_heading(entries)), recipe, entries),
        }
    }

    pub(super) fn answer_key<R: Recipe>(&self, recipe: &R, entries: &[Entry<R::Item>]) -> Sheet {
        answered(Sheet::new(self.answers_heading(entries)), recipe, entries)
    }

    fn answers_heading<T>(&self, entries: &[Entry<T>]) -> String {
        let title = self.title(entries).map(|title| title + "\n");
        format!("Answers\n{}Seed {}", title.unwrap_or_default(), self.seed)
    }

    /// The pictures of one puzzle and of its answer, as far as those are [filed apart](Filing::Apart).
    pub fn apart<R: Recipe>(&self, recipe: &R, entry: &Entry<R::Item>) -> [Option<Sheet>; 2] {
        let (alone, is_apart) = (slice::from_ref(entry), |how| how == Some(Filing::Apart));
        [
            is_apart(self.sheet).then(|| self.headed(recipe, alone).panels(entry.boards.clone())),
            is_apart(self.answer_sheet).then(|| self.answer_key(recipe, alone)),
        ]
    }
}

fn answered<R: Recipe>(sheet: Sheet, recipe: &R, entries: &[Entry<R::Item>]) -> Sheet {
    entries.iter().fold(sheet, |sheet, entry| {
        let solution = recipe.solution(entry.number, &entry.item);
        sheet.panels([solution]).words(&entry.reasons.0)
    })
}

/// Adds the boards under a heading for each `grade`, with its `advice`.
pub(crate) fn by_grade<T>(
    mut sheet: Sheet,
    entries: &[Entry<T>],
    grade: fn(&T) -> Difficulty,
    advice: [&str; 4],
) -> Sheet {
    for alike in entries.chunk_by(|one, next| grade(&one.item) == grade(&next.item)) {
        let grade = grade(&alike[0].item);
        let heading = capitalised(format!("{grade}\n{}", advice[grade as usize]));
        sheet = match alike.len() {
            PAGEFUL.. => sheet.page(heading),
            _ => sheet.section(heading),
        };
        sheet = sheet.panels(alike.iter().flat_map(|entry| entry.boards.clone()));
    }
    sheet
}
