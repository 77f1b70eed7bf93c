//! Tells where one board ends and the next begins, as a text streams in.
//!
//! A text has boards of one line or grids of several, and never both: so a row with a slip in it
//! cannot pass for a board of its own.

use std::collections::{HashMap, VecDeque};
use std::mem::{replace, take};

use puzzle_text::{Alphabet, Blocks, Entry, Shape, TextError, quote};

use super::line::{self, Written};
use super::sketch::Draft;
use super::{Notation, Reading, list, setup};
use crate::{Setup, Size};

/// The most bytes in the legend of a board, which is twice what can be printed.
const LEGEND_LIMIT: usize = 1 << 14;

/// Reads the boards of a text from the entries of a [`Scanner`](puzzle_text::Scanner). It holds only
/// the board in hand, which is ready when the next begins.
#[derive(Debug, Default)]
pub struct Reader {
    /// The boards that are ready, for the caller to take.
    pub ready: VecDeque<Reading>,
    notation: Notation,
    blocks: Blocks,
    /// The line of the first board, until the next shows whether it only heads a grid.
    heading: Option<Entry>,
    /// One board, and any repeats of it under the names of other forms.
    in_hand: Vec<Written>,
    /// Whether the piece list in hand may go on.
    is_open: bool,
    /// The boards of one line so far.
    lines: usize,
    /// The legend above every board, and that of the board in hand.
    legends: [Option<Entry>; 2],
    /// The first board of each size, with what the legend above every board says.
    firsts: HashMap<Size, Setup>,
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
        notation.legend = notation.legend.with_all(notation.kind)?;
        Ok(Self {
            notation,
            ..Self::default()
        })
    }

    /// Goes on with the next entry.
    pub fn push(&mut self, mut entry: Entry) -> Result<(), TextError> {
        let tag = line::tag(&entry);
        if tag.is_some() || self.games.is_some() {
            *self.games.get_or_insert(0) += usize::from(tag == Some("Event"));
            if tag == Some("FEN") {
                self.read(entry)?;
            } else if tag.is_none() && entry.text.contains('.') {
                let remark = "The FEN tag of the PGN was read. Its moves were not played.";
                self.remarks = vec![remark.into()];
            }
            return Ok(());
        }
        let Some(mut legend) = setup::split_off(&mut entry) else {
            return self.read(entry);
        };
        setup::read(&legend, &mut self.notation.legend, None)?;
        self.read(entry)?;
        self.end_rows()?;
        let own = &mut self.legends[usize::from(!self.in_hand.is_empty())];
        (legend.text).extend(own.iter().flat_map(|it| [";", &it.text]));
        if legend.text.len() > LEGEND_LIMIT {
            let message = "this legend is longer than 16 KiB; give marked squares by their flags";
            return Err(TextError::at(legend.place, message));
        }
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
            return Err((self.mention.take()).unwrap_or(self.blocks.nothing(&self.notation)));
        }
        self.finish()
    }

    fn read(&mut self, mut entry: Entry) -> Result<(), TextError> {
        let (in_grid, has_pairs) = (self.blocks.has_begun(), self.notation.pairs.is_some());
        let (in_array, mut is_a_pair) = (matches!(entry.shape, Shape::Array(1..)), false);
        if has_pairs && !in_grid || !has_pairs && !entry.text.contains(char::is_lowercase) {
            // Two numbers on the first line may give a grid's size.
            let named = (self.notation).name_pairs(entry.word(), in_grid || in_array)?;
            is_a_pair = named != entry.text && named.split_whitespace().count() == 1;
            entry.text = named;
        }
        // The brackets of one pair hold a square, and not a board.
        entry.shape = if is_a_pair { Shape::Line } else { entry.shape };
        let mut written = line::read(&entry, in_grid, &self.notation);
        let has_words = entry.word().words().next().is_some();
        // A permutation, or FEN of one rank, looks like a grid's size, labels or row.
        let is_bare = |(form, draft): &Written| form.is_none() && !matches!(draft, Draft::List(_));
        let is_like_a_row = written.as_ref().is_some_and(is_bare) && !entry.text.contains('/');
        let is_apart = || match &written {
            Some((form, _)) => form.is_some() || is_like_a_row,
            None => self.notation.is_caption(entry.word()),
        };
        if let Some(heading) = self.heading.take_if(|_| has_words)
            && !is_apart()
        {
            (self.in_hand, self.lines) = Default::default();
            self.add_row(heading)?;
            written = line::read(&entry, true, &self.notation);
        }
        let Some(written) = written else {
            return self.add_row(entry);
        };
        self.add_line(&entry, written)?;
        self.is_open |= is_a_pair && in_array;
        self.heading = (self.lines == 1 && is_like_a_row).then_some(entry);
        Ok(())
    }

    fn add_row(&mut self, entry: Entry) -> Result<(), TextError> {
        // The command that poses a puzzle again is no second board.
        let is_mention = (entry.word().words()).any(|it| line::is_of_a_board(&it, &self.notation));
        if is_mention && self.mention.is_none() && !entry.text.contains("sixtyfour ") {
            self.mention = Some(self.stray(&entry));
        }
        self.is_open &= entry.shape != Shape::End;
        let is_no_row = self.lines > 0 || is_mention && !self.blocks.has_begun();
        let stray = is_no_row.then(|| self.stray(&entry));
        if self.lines > 0 && entry.text.contains(char::is_alphabetic) {
            (self.passed_over).get_or_insert((entry.place.line, self.lines));
        }
        self.blocks.push(entry, &self.notation)?;
        let stray = stray.filter(|_| self.blocks.has_begun());
        stray.map_or_else(|| self.add_tables(), Err)
    }

    fn end_rows(&mut self) -> Result<(), TextError> {
        self.blocks.end(&self.notation)?;
        self.add_tables()
    }

    fn add_tables(&mut self) -> Result<(), TextError> {
        let mut tables = take(&mut self.blocks.tables).into_iter();
        tables.try_for_each(|it| self.add((None, Draft::Grid(it))))
    }

    fn add_line(&mut self, entry: &Entry, (form, draft): Written) -> Result<(), TextError> {
        self.end_rows()?;
        let in_grid = self.blocks.has_begun();
        let goes_on = entry.shape == Shape::Line && form.is_none();
        let is_new_form = form.is_some() && self.in_hand.iter().all(|it| it.0 != form);
        let is_named = self.in_hand.iter().any(|it| it.0.is_some()) || form == Some("link");
        match (draft, self.in_hand.first_mut()) {
            (draft, Some(_)) if is_new_form && (in_grid || is_named) => {
                self.in_hand.push((form, draft));
                return Ok(());
            }
            _ if in_grid => return Err(self.stray(entry)),
            (Draft::List(new), Some((_, Draft::List(lines)))) if self.is_open && goes_on => {
                lines.extend(new);
                if list::are_apart(lines) == Some(true) {
                    let mut others = lines.split_off(1).into_iter();
                    others.try_for_each(|it| self.add((None, Draft::List(vec![it]))))?;
                } else if lines.len() > self.notation.size.unwrap_or_default().area() {
                    // Some square has come twice, which is refused.
                    return self.finish();
                }
            }
            (draft, _) => {
                let enough = self.notation.enough.unwrap_or(usize::MAX);
                let is_short = matches!(&draft, Draft::List(it) if it[0].len() < enough);
                self.add((form, draft))?;
                self.is_open = goes_on && is_short && self.lines == 0;
            }
        }
        if let Some((line, _)) = self.passed_over.filter(|it| it.1 == self.lines) {
            let remark = format!("Line {line} stands between boards, and was passed over.");
            self.remarks.push(remark);
        }
        self.lines += 1;
        Ok(())
    }

    /// Begins the next board.
    fn add(&mut self, written: Written) -> Result<(), TextError> {
        self.finish()?;
        self.is_open = false;
        self.in_hand.push(written);
        Ok(())
    }

    /// Readies the board in hand.
    fn finish(&mut self) -> Result<(), TextError> {
        let mut drafts = Vec::from_iter(self.in_hand.drain(..).map(|(_, draft)| draft));
        // A piece list takes its board from another form of the same position.
        drafts.sort_by_key(|draft| matches!(draft, Draft::List(_)));
        let Some((first, repeats)) = drafts.split_first() else {
            return Ok(());
        };
        if let Some(mention) = self.mention.take().filter(|_| self.lines > 0) {
            return Err(mention);
        }
        let mut reading = first.read(&self.notation)?;
        let (position, size) = (&reading.setup.position, reading.setup.position.size());
        for repeat in repeats {
            let repeat = repeat.read(&self.notation.size(size))?;
            if !repeat.setup.position.pieces().eq(position.pieces()) {
                let message = "a board is written twice, in ways that differ; keep only one";
                return Err(TextError::new(message));
            }
        }
        if let Some(first) = self.firsts.get(&size) {
            let own = replace(&mut reading.setup, first.clone()).position;
            reading.setup.position = own.wrapped(first.position.topology());
        } else if let Some(legend) = &self.legends[0] {
            setup::read(legend, &mut self.notation.legend, Some(&mut reading))?;
            self.firsts.insert(size, reading.setup.clone());
        }
        if let Some(legend) = self.legends[1].take() {
            setup::read(&legend, &mut self.notation.legend, Some(&mut reading))?;
        }
        reading.remarks.append(&mut self.remarks);
        self.ready.push_back(reading);
        Ok(())
    }

    /// The refusal of a line that is neither a board nor a row. It names what is not of a board.
    fn stray(&self, entry: &Entry) -> TextError {
        let odd = (entry.word().words()).find(|it| !line::is_of_a_board(it, &self.notation));
        let word = odd.unwrap_or(entry.word());
        let mend = "write each board alike: as a grid, or on a line that holds nothing else";
        (word.place).fault(format!("{} is not understood", quote(word.text)), mend)
    }
}
