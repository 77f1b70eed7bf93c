//! A formula in DIMACS CNF. Every comment stands before the `p` line, which all solvers accept.

use std::fmt::Write;
use std::ops::RangeInclusive;

use super::formula::{Constraint, Formula, Literal, Meaning, simplified};

/// Up to so many literals, "at most one" is written pair by pair, with no counter.
const FEW: usize = 6;

pub(super) fn write(formula: Formula) -> String {
    let mut comments = formula.title;
    comments.push("Each solution is one model. A variable is true when:".into());
    for (meaning, number) in formula.meanings.iter().zip(1..) {
        comments.push(match meaning {
            Meaning::Piece(piece) => format!("piece {number} {piece}"),
            Meaning::Helper(statement) => format!("helper {number} {statement}"),
        });
    }
    let mut clauses = Clauses {
        variables: formula.meanings.len() as i32,
        ..Clauses::default()
    };
    for rule in formula.rules {
        let (variables, before) = (clauses.variables, clauses.count);
        for constraint in rule.constraints {
            match constraint {
                Constraint::Clause(literals) => clauses.push(&literals),
                Constraint::Count(literals, range) => clauses.count(&literals, range),
            }
        }
        if clauses.count > before {
            comments.push(format!(
                "clauses {} to {}: {}",
                before + 1,
                clauses.count,
                rule.words
            ));
        }
        if clauses.variables > variables {
            comments.push(format!(
                "  with helpers {} to {}: of the first i squares, at least j count",
                variables + 1,
                clauses.variables
            ));
        }
    }
    let comments = comments.join("\nc ");
    format!(
        "c {comments}\np cnf {} {}\n{}",
        clauses.variables, clauses.count, clauses.text
    )
}

#[derive(Default)]
struct Clauses {
    variables: i32,
    count: usize,
    text: String,
}

impl Clauses {
    fn push(&mut self, clause: &[Literal]) {
        for literal in clause {
            write!(self.text, "{} ", literal.0).expect("a string takes any text");
        }
        self.text.push_str("0\n");
        self.count += 1;
    }

    fn require<const N: usize>(&mut self, literals: [Literal; N]) {
        if let Some(clause) = simplified(literals) {
            self.push(&clause);
        }
    }

    /// A sequential counter. Each of its variables is defined in both directions, so it has one
    /// state for each choice of `literals`.
    fn count(&mut self, literals: &[Literal], range: RangeInclusive<usize>) {
        if range == (0..=1) && literals.len() <= FEW {
            for (at, &one) in literals.iter().enumerate() {
                literals[..at]
                    .iter()
                    .for_each(|&other| self.require([!one, !other]));
            }
            return;
        }
        let fewest = *range.start();
        let too_many = (*range.end() < literals.len()).then(|| range.end() + 1);
        let highest = too_many.unwrap_or(fewest);
        // Whether at least so many of the literals seen are true.
        let mut at_least: Vec<_> = (0..=highest).map(|j| Literal::constant(j == 0)).collect();
        for (seen, &literal) in (1..).zip(literals) {
            for j in (1..=highest.min(seen)).rev() {
                self.variables += 1;
                let now = Literal(self.variables);
                let (already, one_short) = (at_least[j], at_least[j - 1]);
                self.require([!already, now]);
                self.require([!one_short, !literal, now]);
                self.require([!now, already, literal]);
                self.require([!now, one_short]);
                at_least[j] = now;
            }
        }
        self.require([at_least[fewest]]);
        if let Some(too_many) = too_many {
            self.require([!at_least[too_many]]);
        }
    }
}
