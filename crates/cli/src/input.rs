//! Arguments that are text, a file or standard input.

use std::fmt::Display;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::builder::RangedU64ValueParser;
use encoding_rs_io::DecodeReaderBytesBuilder;
use puzzle_report::Refusal;
use puzzle_report::host::screenshot;
use puzzle_report::read::{Literal, Source};
use puzzle_text::{MAX_BYTES, check_length, quote};

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct PairsFlag {
    /// Read squares as (row, column), with rows from the top, counted from 0 or from 1
    #[arg(long, value_name = "0|1", value_parser = RangedU64ValueParser::<usize>::new().range(0..=1))]
    pub(crate) pairs: Option<usize>,
}

/// Reads an argument as text or, failing that, as the file that it names. `-` is standard input.
pub(crate) struct TextOrFile;

impl Source for TextOrFile {
    fn read<T>(
        &self,
        name: &str,
        argument: &str,
        parse: impl Fn(&str) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        if let Some(value) = as_text(name, argument, &parse)? {
            return Ok(value);
        }
        let path = Path::new(argument);
        let text = file_text(path).map_err(|fault| Refusal::new(format!("{name}: {fault}")))?;
        parse(&text).map_err(|fault| Refusal::new(format!("{name}: {}: {fault}", file_name(path))))
    }

    fn stream<'a>(
        &self,
        name: &str,
        argument: &'a str,
        parse: impl Fn(&str) -> Result<(), Refusal>,
    ) -> Result<(String, Box<dyn BufRead + 'a>), Refusal> {
        if as_text(name, argument, &parse)?.is_some() {
            return Literal.stream(name, argument, parse);
        }
        let path = Path::new(argument);
        let file = file_stream(path).map_err(|fault| Refusal::new(format!("{name}: {fault}")))?;
        Ok((format!("{name}: {}", file_name(path)), Box::new(file)))
    }

    fn remark(&self, name: &str, remark: &str) {
        // A remark that cannot be shown is no reason to withhold the answer.
        let _ = writeln!(io::stderr(), "{name}: {remark}");
    }
}

/// What `parse` makes of an argument, unless that names a file.
fn as_text<T>(
    name: &str,
    argument: &str,
    parse: impl Fn(&str) -> Result<T, Refusal>,
) -> Result<Option<T>, Refusal> {
    let path = Path::new(argument);
    // The path of a file can look like a grid, as `masks/a.txt` does.
    if argument == "-" || argument.contains('/') && path.is_file() {
        return Ok(None);
    }
    // A grid such as `../..` is also the path of a folder.
    let is_file = || path.exists() && (!path.is_dir() || argument.contains(char::is_alphabetic));
    match parse(argument) {
        Ok(_) if path.is_file() => Err(Refusal::new(format_args!(
            "{name}: {} is the name of a file, and also reads as text; write ./{argument} for the \
             file, or rename it",
            quote(argument)
        ))),
        Ok(value) => Ok(Some(value)),
        Err(_) if is_file() => Ok(None),
        Err(fault) if looks_like_a_file(argument) => Err(Refusal::new(format_args!(
            "{name}: there is no file {}, and as text it fails: {fault}",
            quote(argument)
        ))),
        Err(fault) => Err(Refusal::new(format_args!("{name}: {fault}"))),
    }
}

/// Whether an argument has taken standard input, which only one may.
static STDIN_TAKEN: AtomicBool = AtomicBool::new(false);

/// Lets the arguments be read once more, with the same standard input.
pub(crate) fn rewind() {
    STDIN_TAKEN.store(false, Ordering::Relaxed);
}

pub(crate) fn fault(path: &Path, cause: impl Display) -> Refusal {
    Refusal::new(format_args!("{}: {cause}", file_name(path)))
}

fn take_stdin() -> Result<(), Refusal> {
    let cause = "it can be read only once; give '-' for one argument";
    match STDIN_TAKEN.swap(true, Ordering::Relaxed) {
        true => Err(fault("-".as_ref(), cause)),
        false => Ok(()),
    }
}

/// A file, or standard input for `-`.
fn open(path: &Path) -> Result<Box<dyn Read>, Refusal> {
    if path == "-" {
        return take_stdin().map(|()| Box::new(io::stdin()) as _);
    }
    Ok(Box::new(
        File::open(path).map_err(|cause| fault(path, cause))?,
    ))
}

/// A file of any length as UTF-8. It is that or, after a byte-order mark, UTF-16.
pub(crate) fn file_stream(path: &Path) -> Result<impl BufRead + use<>, Refusal> {
    let mut decoder = DecodeReaderBytesBuilder::new();
    Ok(BufReader::new(decoder.strip_bom(true).build(open(path)?)))
}

/// The text of a file, or of standard input for `-`, in UTF-8 or, after a byte-order mark, UTF-16.
pub(crate) fn file_text(path: &Path) -> Result<String, Refusal> {
    static STDIN: OnceLock<Result<String, Refusal>> = OnceLock::new();
    let source = open(path)?;
    let read = || {
        let mut bytes = Vec::new();
        let read = source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
        check_length(read.map_err(|cause| fault(path, cause))?)
            .map_err(|long| fault(path, long))?;
        let zeros = "it holds zero bytes; save it as UTF-8, or as UTF-16 with a byte-order mark";
        match encoding_rs::UTF_8.decode(&bytes).0 {
            text if text.contains('\0') => Err(fault(path, zeros)),
            text => Ok(text.into_owned()),
        }
    };
    match path == "-" {
        true => STDIN.get_or_init(read).clone(),
        false => read(),
    }
}

/// The bytes of the file at `path`, or of standard input for `-`, if that is a picture.
pub(crate) fn picture(path: &Path) -> Result<Option<Vec<u8>>, Refusal> {
    // Looking takes nothing away from an ordinary file, or from the buffer of standard input.
    let mut source: Box<dyn BufRead> = match path.is_file() {
        _ if path == "-" => Box::new(io::stdin().lock()),
        true => Box::new(BufReader::new(open(path)?)),
        false => return Ok(None),
    };
    let (failed, mut bytes) = (|cause| fault(path, cause), Vec::new());
    if !screenshot::is_picture(source.fill_buf().map_err(failed)?) {
        return Ok(None);
    }
    match source
        .take(screenshot::MOST_BYTES)
        .read_to_end(&mut bytes)
        .map_err(failed)? as u64
    {
        screenshot::MOST_BYTES => Err(fault(
            path,
            "a picture has less than 256 MiB; crop it to the board",
        )),
        _ => Ok(Some(bytes)),
    }
}

/// What messages call a file.
pub(crate) fn file_name(path: &Path) -> String {
    if path == "-" {
        "standard input".into()
    } else {
        path.display().to_string()
    }
}

/// The value of `--seed`, or else a fresh one that is short enough to type again.
pub(crate) fn seed(given: Option<u64>) -> u64 {
    given.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000)
}

fn looks_like_a_file(argument: &str) -> bool {
    let extension = argument.rsplit_once('.').map_or("", |(_, end)| end);
    extension.len() >= 3 && extension.chars().all(|c| c.is_ascii_lowercase())
}
