//! Tells where one board ends and the next begins, as a text streams in.
//!
//! A text has boards of one line or grids of several, and never both: so a row with a slip in it
//! cannot pass for a board of its own.

use std::collections::VecDeque;
use std::mem::take;

use puzzle_text::{Blocks, Entry, Shape, TextError, check_length, name_pairs, quote};

use super::line::{self, Written};
use super::sketch::Draft;
use super::{Notation, Reading, list, setup};
use crate::Size;

/// Reads the boards of a text from the entries of a [`Scanner`](puzzle_text::Scanner). It holds only
/// the board in hand, which is ready when the next begins.
#[derive(Debug, Default)]
pub struct Reader {
    /// The boards that are ready, for the caller to take.
    pub ready: VecDeque<Reading>,
    notation: Notation,
    blocks: Blocks,
    /// A first line of numbers that is a board, unless the next shows it to head a grid.
    doubtful: Option<(Entry, Written)>,
    /// One board, and any repeats of it under the names of other forms.
    in_hand: Vec<(Option<&'static str>, Draft)>,
    /// Whether the piece list in hand may go on.
    is_open: bool,
    /// The boards of one line so far.
    lines: usize,
    /// The legend above every board, and that of the board in hand.
    legends: [Option<Entry>; 2],
    /// The refusal of the first caption that names a square, should the boards be piece lists.
    mention: Option<TextError>,
    /// The line of the first caption below a board of one line, and the boards above it.
    passed_over: Option<(usize, usize)>,
    /// The games of a PGN.
    games: Option<usize>,
    remarks: Vec<String>,
}

impl Reader {
    /// A reader of a text of any length.
    pub fn new(mut notation: Notation) -> Result<Self, TextError> {
        notation.legend = notation.legend.with_all(notation.piece_type)?;
        let blocks = Blocks::new(notation.shape());
        Ok(Self {
            notation,
            blocks,
            ..Self::default()
        })
    }

    /// Goes on with the next entry.
    pub fn push(&mut self, mut entry: Entry) -> Result<(), TextError> {
        if entry.shape == Shape::Object {
            // A set, or an array as C writes it.
            entry.text = entry.text.replace('{', "(").replace('}', ")");
            entry.shape = Shape::Array(0);
        }
        let tag = line::tag(&entry);
        if tag.is_some() || self.games.is_some() {
            *self.games.get_or_insert(0) += usize::from(tag == Some("Event"));
            if tag.is_none() && entry.text.contains('.') {
                self.remarks =
                    vec!["The FEN tag of the PGN was read. Its moves were not played.".into()];
            }
            return if tag == Some("FEN") {
                self.read(entry)
            } else {
                Ok(())
            };
        }
        let Some(mut legend) = setup::split_off(&mut entry) else {
            return self.read(entry);
        };
        setup::read(&legend, &mut self.notation.legend, None)?;
        self.read(entry)?;
        self.end_rows()?;
        let own = &mut self.legends[usize::from(!self.in_hand.is_empty())];
        legend
            .text
            .extend(own.iter().map(|it| format!(";{}", it.text)));
        check_length(legend.text.len())?;
        (*own, self.is_open) = (Some(legend), false);
        Ok(())
    }

    /// Ends the text, which readies its last board. One without a board is refused if it `needs_one`.
    pub fn end(&mut self, needs_one: bool) -> Result<(), TextError> {
        self.end_rows()?;
        if self.games.is_some_and(|games| self.lines < games.max(1)) {
            let cause = "a game of this PGN has no FEN tag, and moves are not played";
            return Err(TextError::new(format!("{cause}; give the position's FEN")));
        } else if needs_one && self.in_hand.is_empty() {
            return Err(self.blocks.nothing(&self.notation));
        }
        self.finish()
    }

    fn read(&mut self, mut entry: Entry) -> Result<(), TextError> {
        let (in_grid, pairs) = (self.blocks.has_begun(), self.notation.pairs);
        if pairs.is_some() || entry.text.contains('(') || !entry.text.contains(char::is_alphabetic)
        {
            // Two numbers on the first line may give a grid's size.
            let is_a_row = in_grid || matches!(entry.shape, Shape::Array(1..));
            let shape = self.notation.shape().unwrap_or((8, 8));
            let named = name_pairs(entry.word(), pairs.filter(|_| !in_grid), shape, is_a_row)?;
            // The brackets of one pair hold a square, and not a board.
            if named != entry.text && named.split_whitespace().count() == 1 {
                entry.shape = Shape::Line;
            }
            entry.text = named;
        }
        let mut written = line::read(&entry, &self.notation)?;
        if entry.word().words().next().is_some() {
            self.settle(written.is_some())?;
        }
        let is_numbers = |it: &Written| it.drafts[0].is_numbers();
        // Below a grid, numbers are its rows, and words about pieces are its caption.
        written.take_if(|it| {
            self.blocks.has_begun() && (is_numbers(it) || it.is_headed && it.form.is_none())
        });
        match written {
            Some(it) if self.lines == 0 && is_numbers(&it) => self.doubtful = Some((entry, it)),
            Some(written) => self.add_line(&entry, written)?,
            None => self.add_row(entry)?,
        }
        Ok(())
    }

    /// Takes the doubtful line as a board, or else as a row.
    fn settle(&mut self, is_board: bool) -> Result<(), TextError> {
        match self.doubtful.take() {
            Some((entry, written)) if is_board => self.add_line(&entry, written),
            Some((entry, _)) => self.add_row(entry),
            None => Ok(()),
        }
    }

    fn add_row(&mut self, entry: Entry) -> Result<(), TextError> {
        let is_mention = line::mentions_a_board(&entry, &self.notation);
        let stray = stray(&entry);
        self.is_open &= entry.shape != Shape::End;
        if self.lines > 0 && entry.text.contains(char::is_alphabetic) {
            self.passed_over
                .get_or_insert((entry.place.line, self.lines));
        }
        self.blocks.push(entry, &self.notation)?;
        if self.lines > 0 && self.blocks.has_begun() {
            return Err(stray);
        }
        self.mention = self.mention.take().or(is_mention.then_some(stray));
        (take(&mut self.blocks.tables).into_iter())
            .try_for_each(|it| self.add(None, Draft::Grid(it)))
    }

    fn end_rows(&mut self) -> Result<(), TextError> {
        self.settle(true)?;
        self.blocks.end(&self.notation)?;
        (take(&mut self.blocks.tables).into_iter())
            .try_for_each(|it| self.add(None, Draft::Grid(it)))
    }

    fn add_line(&mut self, entry: &Entry, written: Written) -> Result<(), TextError> {
        self.end_rows()?;
        let (form, in_grid) = (written.form, self.blocks.has_begun());
        let goes_on = entry.shape == Shape::Line && form.is_none();
        for draft in written.drafts {
            let is_new_form = form.is_some() && self.in_hand.iter().all(|it| it.0 != form);
            let is_short = matches!(&draft, Draft::List(lines) if self.notation.enough.is_none_or(|it| lines[0].len() < it));
            match (draft, self.in_hand.first_mut()) {
                (draft, Some((first, _)))
                    if is_new_form && (in_grid || first.is_some() || form == Some("link")) =>
                {
                    self.in_hand.push((form, draft));
                    continue;
                }
                _ if in_grid => return Err(stray(entry)),
                (Draft::List(new), Some((_, Draft::List(lines)))) if self.is_open && goes_on => {
                    lines.extend(new);
                    if lines.len() > Size::LIMIT.pow(2) {
                        // Some square has come twice, which is refused.
                        return self.finish();
                    } else if list::are_apart(lines) == Some(true) {
                        let others = lines.split_off(1).into_iter();
                        others
                            .map(|it| Draft::List(vec![it]))
                            .try_for_each(|it| self.add(None, it))?;
                    }
                }
                (draft, _) => {
                    self.add(form, draft)?;
                    self.is_open = goes_on && is_short && self.lines == 0;
                }
            }
            if let Some((line, _)) = self.passed_over.filter(|it| it.1 == self.lines) {
                (self.remarks).push(format!(
                    "Line {line} stands between boards, and was passed over."
                ));
            }
            self.lines += 1;
        }
        Ok(())
    }

    /// Begins the next board.
    fn add(&mut self, form: Option<&'static str>, draft: Draft) -> Result<(), TextError> {
        self.finish()?;
        self.is_open = false;
        self.in_hand.push((form, draft));
        Ok(())
    }

    /// Readies the board in hand.
    fn finish(&mut self) -> Result<(), TextError> {
        // A piece list takes its board from another form of the same position.
        self.in_hand
            .sort_by_key(|(_, draft)| matches!(draft, Draft::List(_)));
        let mut drafts = take(&mut self.in_hand).into_iter().map(|(_, draft)| draft);
        let Some(first) = drafts.next() else {
            return Ok(());
        };
        if let Some(mention) = self.mention.take().filter(|_| self.lines > 0) {
            return Err(mention);
        }
        let mut reading = first.read(&self.notation)?;
        let placement = &reading.setup.placement;
        for repeat in drafts {
            let repeat = repeat.read(&self.notation.size(placement.size()))?;
            if !repeat.setup.placement.units().eq(placement.units()) {
                return Err(TextError::new(
                    "a board is written twice, in ways that differ; keep only one",
                ));
            }
        }
        let own = self.legends[1].take();
        for legend in self.legends[0].iter().chain(&own) {
            setup::read(legend, &mut self.notation.legend, Some(&mut reading))?;
        }
        reading.remarks.append(&mut self.remarks);
        self.ready.push_back(reading);
        Ok(())
    }
}

fn stray(entry: &Entry) -> TextError {
    let word = entry.word().words().next().unwrap_or(entry.word());
    let mend = "write each board alike: as a grid, or on a line that holds nothing else";
    (word.place).fault(format!("{} is not understood", quote(word.text)), mend)
}
