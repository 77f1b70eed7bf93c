//! What a shard has printed, read one entry at a time.

use std::io::{self, BufRead, Read};

use puzzle_text::MAX_BYTES;
use serde_json::{Deserializer, Value};

use crate::cover::closing::Closing;
use crate::cover::record::{self, Record, Unreadable};

pub(super) enum Entry {
    /// An item of a list.
    Board,
    /// The end of a list, and whether it was JSON.
    Closing(Closing, bool),
    /// A count, or a checkpoint.
    Record(Box<Record>),
    /// A line of words. `nohup` and Slurm put those of standard error into the same file.
    Remark,
}

/// Why no entry could be read. It is displayed as the end of a sentence about a file.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("cannot be read: {0}")]
    Io(#[from] io::Error),
    #[error("has a line or a result of more than 1 MiB, which no shard prints")]
    TooLong,
    #[error("is cut short or damaged: it holds half a result")]
    Broken,
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
}

/// Reads the next line or JSON value, which gives one entry unless it is an array.
pub(super) fn next(text: &mut impl BufRead) -> Result<Option<Vec<Entry>>, Fault> {
    let mut text = text.take(MAX_BYTES as u64);
    let entries = read(&mut text);
    match text.limit() {
        0 => Err(Fault::TooLong),
        _ => entries,
    }
}

fn read(text: &mut impl BufRead) -> Result<Option<Vec<Entry>>, Fault> {
    // Files that `cat` has joined may each have a byte-order mark.
    let is_blank = |byte: &u8| byte.is_ascii_whitespace() || "\u{feff}".as_bytes().contains(byte);
    loop {
        match text.fill_buf()?.first() {
            None => return Ok(None),
            Some(byte) if is_blank(byte) => text.consume(1),
            Some(b'{' | b'[') => break,
            Some(_) => {
                let mut line = Vec::new();
                text.read_until(b'\n', &mut line)?;
                return Ok(Some(vec![of_line(
                    String::from_utf8_lossy(&line).trim_end(),
                )?]));
            }
        }
    }
    let values = match Deserializer::from_reader(text).into_iter().next() {
        Some(Ok(Value::Array(values))) => values,
        Some(Ok(value)) => vec![value],
        Some(Err(cause)) if cause.is_io() => return Err(Fault::Io(cause.into())),
        _ => return Err(Fault::Broken),
    };
    Ok(Some(values.iter().map(of_json).collect::<Result<_, _>>()?))
}

fn of_line(line: &str) -> Result<Entry, Fault> {
    if line.starts_with(Closing::START) {
        let closing = Closing::from_line(line).ok_or(Fault::Broken)?;
        return Ok(Entry::Closing(closing, false));
    }
    // `Solution::line` begins with a piece on its square, with ranks, or with the name of a lone rank.
    let first = line.split(' ').next().unwrap_or_default();
    let is_board = first == "Grid:" || first.contains(|c: char| c.is_ascii_digit() || c == '/');
    Ok(if is_board {
        Entry::Board
    } else {
        Entry::Remark
    })
}

fn of_json(value: &Value) -> Result<Entry, Unreadable> {
    let has = |key| value.get(key).is_some();
    Ok(if has("grid") && !has("status") {
        Entry::Board
    } else if has("list") {
        Entry::Closing(Closing::from_json(value)?, true)
    } else {
        Entry::Record(record::read(value)?.into())
    })
}
