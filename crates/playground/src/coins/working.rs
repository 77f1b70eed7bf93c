//! The prisoners' plan, and their arithmetic as a table with a column for each section.

use coin_escape::{Board, Convention, Digit, Outcome, Section};
use serde_json::{Value, json};

use super::{Coins, Role};

/// What a section adds to the number of a square that it holds.
pub(super) fn share(section: usize) -> usize {
    1 << section
}

impl Coins {
    pub(super) fn is_counted(&self, section: usize) -> bool {
        let all = self.look.hinted || self.choice().is_some() || self.role == Role::Warden;
        all || self.look.counted.contains(&section)
    }

    pub(super) fn working(&self) -> Value {
        let button = |section: &Section| {
            let laid = self.look.section == Some(section.index);
            json!({"index": section.index, "squares": section.squares, "laid": laid})
        };
        let mut groups = Vec::new();
        if let Some(outcome) = self.outcome() {
            let key = self.key.unwrap_or_default();
            let digits = self.laid.puzzle().spell(key);
            let title = format!("The first prisoner wants {key}, in binary {digits}");
            groups.push(json!({"title": title, "rows": self.choosing(&outcome)}));
        }
        if self.role == Role::Second || self.flip.is_some() {
            groups.push(json!({"title": "The second prisoner", "rows": self.reading_rows()}));
        }
        let sections = Vec::from_iter(self.laid.sections().iter().map(button));
        json!({"sections": sections, "groups": groups, "plan": self.plan()})
    }

    /// The rows in which the first prisoner finds the coin. They show no worth of a digit, which
    /// under one convention is not what its section adds to the coin's number.
    fn choosing(&self, outcome: &Outcome) -> Vec<Value> {
        let digits = || outcome.digits.iter();
        let is_to_change = |digit: &Digit| self.is_counted(digit.section) && digit.change != 0;
        let change = |digit: &Digit| {
            let answer = if digit.change == 0 { "no" } else { "yes" };
            (
                self.once_counted(digit.section, answer),
                is_to_change(digit),
            )
        };
        let adds = |digit: &Digit| (format!("+{}", share(digit.section)), is_to_change(digit));
        let mut rows = self.counting(&self.laid);
        rows.extend([
            row(
                "Digit wanted",
                digits().map(|digit| (digit.wanted.to_string(), false)),
            ),
            row("Must change", digits().map(change)),
            row("Adds to the coin's number", digits().map(adds)),
        ]);
        rows
    }

    /// The rows in which the second prisoner finds the key.
    fn reading_rows(&self) -> Vec<Value> {
        let board = self.shown();
        let adds = |section: Section| {
            (
                format!("+{}", section.worth),
                self.is_counted(section.index) && section.digit == 1,
            )
        };
        let mut rows = self.counting(&board);
        rows.push(row(
            "A 1 adds to the reading",
            board.sections().into_iter().map(adds),
        ));
        rows
    }

    fn counting(&self, board: &Board) -> Vec<Value> {
        let sections = board.sections();
        let cells = |value: fn(&Section) -> u64| {
            (sections.iter())
                .map(move |section| (self.once_counted(section.index, value(section)), false))
        };
        vec![
            row("Heads", cells(|section| section.count)),
            row("Digit now", cells(|section| section.digit as u64)),
        ]
    }

    fn once_counted(&self, section: usize, value: impl ToString) -> String {
        if self.is_counted(section) {
            value.to_string()
        } else {
            "?".into()
        }
    }

    fn plan(&self) -> [String; 3] {
        let (one, zero) = match self.convention() {
            Convention::Sections => ("even", "odd"),
            _ => ("odd", "even"),
        };
        [
            "A section is half of the squares, agreed on beforehand. Write a square's number as a \
             sum of 1, 2, 4, 8 and so on: section 0 holds the squares that need the 1, section 1 \
             those that need the 2, section 2 those that need the 4."
                .into(),
            format!(
                "To read the board, count the heads in each section: an {one} count gives the digit \
                 1, and an {zero} count 0. In the order of the table, the digits are a binary \
                 number. That is the square which the second prisoner names."
            ),
            "A flip changes the digit of every section that holds the coin, and no other. So the \
             first prisoner finds the sections whose digits differ from those wanted, adds up what \
             they add to a square's number, and flips that coin. If none differs, it is coin 0."
                .into(),
        ]
    }
}

/// A heading and its cells, each a text and whether it stands out.
fn row(heading: &str, cells: impl Iterator<Item = (String, bool)>) -> Value {
    json!({"heading": heading, "cells": Vec::from_iter(cells)})
}
