//! The boards of an argument, one at a time, however many there are.

use std::io::{self, BufRead, Read};

use puzzle_board::{Reader, Reading};
use puzzle_text::{Entry, Scanner, TextError, only_board};
use serde_json::Value;

use super::{Advice, BOARD_KEYS, Source, answer, held};
use crate::refusal::Refusal;

/// The most bytes that are taken at once, and that advice is tried on.
const PORTION: u64 = 1 << 16;

/// Reads the one board of the argument `name`.
pub(crate) fn board(
    source: &impl Source,
    name: &str,
    argument: &str,
    advice: &Advice,
) -> Result<Reading, Refusal> {
    let advice = Advice {
        pieces: Some(usize::MAX),
        ..*advice
    };
    let reading = source.read(name, argument, |text| {
        let all = Boards::new(Box::new(text.as_bytes()), advice)?.collect::<Result<_, _>>()?;
        only_board(all).map_err(Refusal::new)
    })?;
    (reading.remarks.iter()).for_each(|remark| source.remark(name, remark));
    Ok(reading)
}

/// Reads each board of the argument `name` as it comes. There is at least one, or a refusal.
pub(crate) fn boards<'a, S: Source>(
    source: &'a S,
    name: &'a str,
    argument: &'a str,
    advice: Advice,
) -> Result<impl Iterator<Item = Result<Reading, Refusal>> + use<'a, S>, Refusal> {
    let parse = |text: &str| {
        Boards::new(Box::new(text.as_bytes()), advice)?.try_for_each(|it| it.map(drop))
    };
    let (label, input) = source.stream(name, argument, parse)?;
    let mut last_remark = String::new();
    Ok(Boards::new(input, advice)?.map(move |reading| {
        let reading = reading.map_err(|fault| Refusal::new(format_args!("{label}: {fault}")))?;
        for remark in &reading.remarks {
            if *remark != std::mem::replace(&mut last_remark, remark.clone()) {
                source.remark(name, remark);
            }
        }
        Ok(reading)
    }))
}

struct Boards<'a> {
    input: Box<dyn BufRead + 'a>,
    advice: Advice,
    /// Until the text has ended.
    scanner: Option<Scanner>,
    reader: Reader,
    has_json: bool,
    /// Whether a board has been given out.
    has_given: bool,
    /// How the text begins.
    beginning: String,
    /// What follows the boards that are ready.
    refusal: Option<Refusal>,
}

impl<'a> Boards<'a> {
    fn new(input: Box<dyn BufRead + 'a>, advice: Advice) -> Result<Self, Refusal> {
        Ok(Self {
            reader: Reader::new(advice.notation()).map_err(Refusal::new)?,
            scanner: Some(Scanner::default()),
            has_json: false,
            has_given: false,
            beginning: String::new(),
            refusal: None,
            input,
            advice,
        })
    }

    /// The next line, or a portion of it that ends with a whole character.
    fn portion(&mut self) -> io::Result<String> {
        let mut bytes = Vec::new();
        (&mut self.input)
            .take(PORTION)
            .read_until(b'\n', &mut bytes)?;
        while bytes.len() as u64 >= PORTION
            && let Some(&rest @ 0x80..0xc0) = self.input.fill_buf()?.first()
            && (bytes.len() as u64) < PORTION + 3
        {
            bytes.push(rest);
            self.input.consume(1);
        }
        let text = String::from_utf8_lossy(&bytes).into_owned();
        if (self.beginning.len() as u64) < PORTION {
            self.beginning += &text;
        }
        Ok(text)
    }

    /// Reads on until a board is ready or the text has ended.
    fn advance(&mut self) -> Result<(), TextError> {
        while self.reader.ready.is_empty()
            && let Some(mut scanner) = self.scanner.take()
        {
            let text = self
                .portion()
                .map_err(|fault| TextError::new(fault.to_string()))?;
            if text.is_empty() {
                scanner.end()?.map_or(Ok(()), |last| self.push(last))?;
                return self.reader.end(!self.has_json);
            }
            for c in text.chars() {
                scanner.push(c)?.map_or(Ok(()), |entry| self.push(entry))?;
            }
            self.scanner = Some(scanner);
        }
        Ok(())
    }

    fn push(&mut self, entry: Entry) -> Result<(), TextError> {
        match answer(&entry).transpose()? {
            None => self.reader.push(entry),
            // The record that closes the list of a shard.
            Some(answer) if answer.get("list").is_some() => Ok(()),
            Some(answer) => {
                self.has_json = true;
                let read = |text: String| self.advice.notation().read(&text);
                let reading = forms(&answer).and_then(read);
                let reading = reading.map_err(|it| TextError::at(entry.place, it.message()))?;
                self.reader.end(false)?;
                self.reader.ready.push_back(reading);
                Ok(())
            }
        }
    }
}

/// The board of an answer in each form that it has, so that those are checked against each other.
fn forms(answer: &Value) -> Result<String, TextError> {
    let board = held(answer, BOARD_KEYS)?;
    if answer["grid"]
        .as_str()
        .is_none_or(|grid| grid.contains(char::is_whitespace))
    {
        return Ok(board);
    }
    let fen = answer["fen"].as_str().map(|fen| format!("FEN: {fen}\n"));
    let pieces = answer["pieces"].as_array().into_iter().flatten();
    let pieces = Vec::from_iter(pieces.filter_map(Value::as_str)).join(" ");
    Ok(format!(
        "Pieces: {pieces}\n{}Grid: {board}",
        fen.unwrap_or_default()
    ))
}

impl Iterator for Boards<'_> {
    type Item = Result<Reading, Refusal>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Err(fault) = self.advance() {
            // The advice needs the rest of a short text.
            while (self.beginning.len() as u64) < PORTION
                && self.portion().is_ok_and(|it| !it.is_empty())
            {}
            // With all of it at hand, the letters of a legend hold above that too.
            let is_whole = (self.beginning.len() as u64) < PORTION && fault.place().is_some();
            let is_untouched = !self.has_given && !self.beginning.contains('{');
            let again = (is_whole && is_untouched).then(|| self.advice.notation());
            match again.map(|notation| notation.read_all(&self.beginning)) {
                Some(Ok(all)) => self.reader.ready = all.into(),
                _ => self.refusal = Some(self.advice.on(&self.beginning, fault)),
            }
        }
        self.has_given = true;
        (self.reader.ready.pop_front().map(Ok)).or_else(|| self.refusal.take().map(Err))
    }
}
