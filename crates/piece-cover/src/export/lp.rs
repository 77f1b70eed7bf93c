//! A formula in CPLEX LP format. Every variable is binary, and "not x" is 1 − x.

use std::collections::BTreeMap;

use super::formula::{Constraint, Formula, Literal, Meaning};

/// Readers limit the length of a line.
const TERMS_IN_A_LINE: usize = 10;

pub(super) fn write(formula: &Formula) -> String {
    let mut comments = formula.title.clone();
    comments.push("Each solution is one feasible point. A variable is 1 when:".into());
    let mut names = Vec::new();
    for (meaning, number) in formula.meanings.iter().zip(1..) {
        let (name, comment) = match meaning {
            // Some readers take such a name for the exponent of the number before it.
            Meaning::Piece(piece) if piece.starts_with(['E', 'e']) => (
                format!("_{piece}"),
                format!("piece _{piece} says that {piece} stands"),
            ),
            Meaning::Piece(piece) => (piece.clone(), format!("piece {piece} stands")),
            Meaning::Helper(words) => (format!("x{number}"), format!("helper x{number} {words}")),
        };
        names.push(name);
        comments.push(comment);
    }

    let mut lines: Vec<_> = comments.iter().map(|line| format!("\\ {line}")).collect();
    lines.push(format!("Minimize\n nothing: 0 {}\nSubject To", names[0]));
    let mut rows = 0;
    for rule in formula
        .rules
        .iter()
        .filter(|rule| !rule.constraints.is_empty())
    {
        lines.push(format!("\\ {}", rule.words));
        for constraint in &rule.constraints {
            let (literals, relations) = relations(constraint);
            let (sum, constant) = sum(literals, &names);
            for (relation, bound) in relations {
                rows += 1;
                lines.push(format!(
                    " row{rows}: {sum} {relation} {}",
                    bound as i64 - constant
                ));
            }
        }
    }
    lines.push(format!("Binaries\n {}\nEnd\n", wrapped(&names)));
    lines.join("\n")
}

/// A constraint's literals, and how the number of true ones must compare with what.
fn relations(constraint: &Constraint) -> (&[Literal], Vec<(&'static str, usize)>) {
    match constraint {
        Constraint::Clause(literals) => (literals, vec![(">=", 1)]),
        Constraint::Count(literals, range) if range.start() == range.end() => {
            (literals, vec![("=", *range.start())])
        }
        Constraint::Count(literals, range) => {
            let lower = (*range.start() > 0).then_some((">=", *range.start()));
            let upper = (*range.end() < literals.len()).then_some(("<=", *range.end()));
            (literals, lower.into_iter().chain(upper).collect())
        }
    }
}

/// The number of true literals, as a sum that names no variable twice, and a constant.
fn sum(literals: &[Literal], names: &[String]) -> (String, i64) {
    let mut factors = BTreeMap::<usize, i64>::new();
    for literal in literals {
        *factors.entry(literal.variable()).or_default() +=
            if literal.is_negated() { -1 } else { 1 };
    }
    let term = |(variable, factor): (usize, i64)| match (factor, &names[variable - 1]) {
        (1, name) => format!("+ {name}"),
        (-1, name) => format!("- {name}"),
        (_, name) => format!(
            "{} {} {name}",
            if factor < 0 { '-' } else { '+' },
            factor.abs()
        ),
    };
    let terms: Vec<_> = factors.into_iter().map(term).collect();
    let negated = literals.iter().filter(|literal| literal.is_negated());
    (wrapped(&terms), negated.count() as i64)
}

fn wrapped(terms: &[String]) -> String {
    let lines = terms.chunks(TERMS_IN_A_LINE).map(|line| line.join(" "));
    lines.collect::<Vec<_>>().join("\n   ")
}
