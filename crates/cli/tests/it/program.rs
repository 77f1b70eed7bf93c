//! Running the executable.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::thread;

use serde_json::Value;

pub(crate) const EXECUTABLE: &str = env!("CARGO_BIN_EXE_sixtyfour");

/// The command for arguments as they are typed in a shell, with its output piped.
pub(crate) fn command(arguments: &str) -> Command {
    let mut command = Command::new(EXECUTABLE);
    command.args(shlex::split(arguments).expect("the quotes are closed"));
    command.env_remove("CLICOLOR_FORCE").stdin(Stdio::null());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Runs `sixtyfour` with no input.
pub(crate) fn sixtyfour(arguments: &str) -> Ran {
    Ran::new(arguments, command(arguments).output().unwrap())
}

/// Runs `sixtyfour` in a folder.
pub(crate) fn sixtyfour_in(folder: &Path, arguments: &str) -> Ran {
    let output = command(arguments).current_dir(folder).output();
    Ran::new(arguments, output.unwrap())
}

/// Runs `sixtyfour` with bytes on its standard input.
pub(crate) fn sixtyfour_fed(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    let mut child = command(arguments).stdin(Stdio::piped()).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    // The program may stop reading early, which fails the write and not the test.
    thread::spawn(move || stdin.write_all(&input));
    Ran::new(arguments, child.wait_with_output().unwrap())
}

/// What a run left.
#[derive(Debug)]
pub(crate) struct Ran {
    arguments: String,
    /// `None` if a signal ended it.
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Ran {
    pub(crate) fn new(arguments: &str, output: Output) -> Self {
        Self {
            arguments: arguments.to_owned(),
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Asserts the exit code.
    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self
    }

    /// Asserts that standard output holds `words`.
    #[track_caller]
    pub(crate) fn says(self, words: &str) -> Self {
        assert!(self.stdout.contains(words), "no {words:?} in {self:#?}");
        self
    }

    /// Asserts that standard error holds `words`.
    #[track_caller]
    pub(crate) fn warns(self, words: &str) -> Self {
        assert!(self.stderr.contains(words), "no {words:?} in {self:#?}");
        self
    }

    /// Asserts bad input: exit 2, no answer, and a message that holds `words`.
    #[track_caller]
    pub(crate) fn refuses(self, words: &str) {
        let ran = self.exits(2).warns(words);
        assert_eq!(ran.stdout, "", "{}", ran.arguments);
    }

    /// The one JSON object that was printed.
    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|fault| panic!("{fault}: {self:#?}"))
    }

    /// The same without the method, to compare answers that were reached in different ways.
    #[track_caller]
    pub(crate) fn result(&self) -> Value {
        let mut json = self.json();
        json.as_object_mut().unwrap().remove("method");
        json
    }

    /// The JSON on each line.
    #[track_caller]
    pub(crate) fn items(&self) -> Vec<Value> {
        let item = |line| serde_json::from_str(line).unwrap_or_else(|e| panic!("{e}: {line}"));
        self.stdout.lines().map(item).collect()
    }
}
