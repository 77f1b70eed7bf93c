//! Batches of new puzzles, of any kind.

mod sheets;
mod site;

use std::ops::ControlFlow;

use puzzle_diagram::{Diagram, Sheet, Terminal};
use puzzle_text::Difficulty;
use puzzle_watch::Watch;
use serde_json::Value;

pub(crate) use self::sheets::by_grade;
pub use self::sheets::{Filing, NUMBER};
pub use self::site::{Address, Site};
use crate::refusal::Refusal;
use crate::report::{Json, Status};

/// How one kind of puzzle is made and shown. Puzzles are numbered from 1.
pub trait Recipe {
    /// A puzzle with its solution.
    type Item;

    /// The puzzles of a batch. If there are too few, the last item says why.
    fn items<'a>(
        &'a self,
        order: &'a Order,
        watch: &'a Watch,
    ) -> impl Iterator<Item = Result<Self::Item, Shortfall>>;

    /// How many runs of [`Order::size`] puzzles a batch has.
    fn runs(&self) -> usize {
        1
    }

    /// A puzzle and its solution as JSON.
    fn json(&self, item: &Self::Item) -> Value;

    /// A puzzle as text, without its solution.
    fn question(&self, number: usize, item: &Self::Item, terminal: Terminal) -> String;

    /// The text that stands before the first [`answer`](Self::answer).
    fn answers_heading(&self) -> String;

    /// A puzzle's solution as whole lines of text.
    fn answer(&self, number: usize, item: &Self::Item) -> String;

    /// Why that is the solution, a step to a line, and the keys that say the same in JSON.
    fn reasons(&self, item: &Self::Item) -> (String, Json);

    /// Where the playground opens a puzzle.
    fn address(&self, item: &Self::Item) -> Result<Address, Refusal>;

    /// The title of a sheet, and the rules to print under it.
    fn heading(&self, entries: &[Entry<Self::Item>]) -> [String; 2];

    /// A puzzle as one board, or as a start and its goal.
    fn boards(&self, number: usize, item: &Self::Item) -> Vec<Diagram>;

    /// Adds the [boards](Self::boards) to a worksheet, and whatever a beginner needs beside them.
    fn worksheet(&self, sheet: Sheet, entries: &[Entry<Self::Item>]) -> Sheet;

    /// A puzzle's solution as a board.
    fn solution(&self, number: usize, item: &Self::Item) -> Diagram;
}

/// One generator for each of `grades`.
pub(crate) fn for_each_grade<G>(
    grades: &[Difficulty],
    generator: impl Fn(Difficulty) -> Result<G, Refusal>,
) -> Result<Vec<G>, Refusal> {
    let once = |(nth, &grade): (usize, _)| match grades[..nth].contains(&grade) {
        true => Err(Refusal::new(format_args!(
            "--difficulty names {grade} twice; name each grade once, and give --batch for more"
        ))),
        false => generator(grade),
    };
    grades.iter().enumerate().map(once).collect()
}

/// Why a batch has fewer puzzles than were ordered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shortfall {
    /// It was stopped, or found no more. The puzzles so far are good.
    Stopped(String),
    /// No such batch can be made.
    Refused(Refusal),
}

/// How many puzzles to make, and what to keep of them. A batch that keeps nothing needs little memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Order {
    /// The number of puzzles.
    pub size: usize,
    /// The same seed gives the same puzzles.
    pub seed: u64,
    /// Whether to write [`Batch::answers`].
    pub answers: bool,
    /// How the puzzles are drawn, if they are.
    pub sheet: Option<Filing>,
    /// How the solutions are drawn, if not after the puzzles of one sheet.
    pub answer_sheet: Option<Filing>,
    /// Whether each answer has its reasons.
    pub reasons: bool,
    /// The heading of the sheets, in place of the usual one.
    pub title: Option<String>,
    /// The playground in which each puzzle has a link.
    pub site: Option<Site>,
}

/// A puzzle, with what was ordered for it.
pub struct Entry<T> {
    /// Its place in the batch, from 1.
    pub number: usize,
    pub(crate) item: T,
    /// Empty unless the batch is drawn. The last has the link's QR code.
    pub(crate) boards: Vec<Diagram>,
    link: Option<String>,
    reasons: (String, Json),
}

impl<T> Entry<T> {
    /// The puzzle and its solution as JSON.
    pub fn json(&self, recipe: &impl Recipe<Item = T>) -> Value {
        let mut json = recipe.json(&self.item);
        let link = (self.link.clone()).map(|link| ("link".into(), link.into()));
        let object = json.as_object_mut().expect("an item is an object");
        object.extend(link.into_iter().chain(self.reasons.1.clone()));
        json
    }

    /// The puzzle as text, without its solution.
    pub fn question(&self, recipe: &impl Recipe<Item = T>, terminal: Terminal) -> String {
        let link = self.link.iter().map(|link| format!("{link}\n"));
        recipe.question(self.number, &self.item, terminal) + &String::from_iter(link)
    }
}

/// What is left to show once each puzzle of a batch has been shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Batch {
    /// The solutions as text, if they were ordered and a puzzle was made.
    pub answers: Option<String>,
    /// The puzzles, likewise, and on a new page their solutions, unless those are drawn apart.
    pub sheet: Option<Sheet>,
    /// The solutions alone, likewise.
    pub answer_sheet: Option<Sheet>,
    /// What cut the batch short, if anything did.
    pub stopped: Option<String>,
}

impl Batch {
    /// Whether the batch is whole.
    pub fn status(&self) -> Status {
        match self.stopped {
            None => Status::Solved,
            Some(_) => Status::Stopped,
        }
    }
}

/// The most puzzles on a sheet, where each takes one board and its answer another.
const MOST_ON_A_SHEET: usize = Sheet::MAX_PANELS / 2;

impl Order {
    /// Whether any picture is ordered.
    pub(crate) fn is_drawn(&self) -> bool {
        self.sheet.or(self.answer_sheet).is_some()
    }

    /// Makes the puzzles, and shows each to `visit` as soon as it is made.
    pub fn fill<R: Recipe>(
        &self,
        recipe: &R,
        watch: &Watch,
        mut visit: impl FnMut(&Entry<R::Item>) -> ControlFlow<()>,
    ) -> Result<Batch, Refusal> {
        let [sheet, answer_sheet] =
            [self.sheet, self.answer_sheet].map(|how| how == Some(Filing::Whole));
        if (sheet || answer_sheet) && self.size * recipe.runs() > MOST_ON_A_SHEET {
            return Err(Refusal::new(format_args!(
                "a sheet holds at most {MOST_ON_A_SHEET} puzzles; give a smaller --batch, or {NUMBER} in the file's name for one file each"
            )));
        }
        self.check_title()?;
        let (mut answers, mut kept, mut stopped) = (None, Vec::new(), None);
        for (number, item) in (1..).zip(recipe.items(self, watch)) {
            let entry = match item {
                Ok(item) => self.entry(recipe, number, item)?,
                Err(Shortfall::Refused(refusal)) => return Err(refusal),
                Err(Shortfall::Stopped(cause)) => {
                    stopped = Some(cause);
                    break;
                }
            };
            if visit(&entry).is_break() {
                break;
            }
            if self.answers {
                let text = answers.get_or_insert_with(|| recipe.answers_heading());
                text.push_str(&recipe.answer(number, &entry.item));
                text.extend(entry.reasons.0.lines().map(|line| format!("   {line}\n")));
            }
            kept.extend((sheet || answer_sheet).then_some(entry));
        }
        Ok(Batch {
            answers,
            sheet: (sheet && !kept.is_empty()).then(|| self.worksheet(recipe, &kept)),
            answer_sheet: (answer_sheet && !kept.is_empty())
                .then(|| self.answer_key(recipe, &kept)),
            stopped,
        })
    }

    fn entry<R: Recipe>(
        &self,
        recipe: &R,
        number: usize,
        item: R::Item,
    ) -> Result<Entry<R::Item>, Refusal> {
        let link = (self.site.as_ref()).map(|site| recipe.address(&item).map(|it| site.link(&it)));
        let link = link.transpose()?;
        let mut boards = (self.sheet).map_or(Vec::new(), |_| recipe.boards(number, &item));
        if let Some(link) = &link
            && let Some(last) = boards.pop()
        {
            boards.push(last.link(link).map_err(Refusal::new)?);
        }
        let reasons = self.reasons.then(|| recipe.reasons(&item));
        Ok(Entry {
            number,
            item,
            boards,
            link,
            reasons: reasons.unwrap_or_default(),
        })
    }
}
