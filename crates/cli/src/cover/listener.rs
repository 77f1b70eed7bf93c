//! What a search says before its answer: the items of a list, and warnings.

use std::ops::ControlFlow;
use std::time::Duration;

use puzzle_report::cover::{Closing, Listener, Solution};
use serde_json::Value;

use crate::run::{Flag, Stream};

impl Listener for Stream<'_> {
    fn solution(&mut self, solution: Solution<'_>) -> ControlFlow<()> {
        match self.run.has(Flag::Json) {
            true => self.line(Value::Object(solution.json())),
            false => self.line(solution.line()),
        }
    }

    fn close(&mut self, closing: &Closing) {
        let _ = match self.run.has(Flag::Json) {
            true => self.line(Value::Object(closing.json())),
            false => self.line(closing.line()),
        };
    }

    fn warn(&mut self, warning: String, delay: Duration) {
        self.run.note_after(delay, warning);
    }
}
