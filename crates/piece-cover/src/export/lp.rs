//! A formula in CPLEX LP format. Every variable is binary, and "not x" is 1 − x.

use std::collections::BTreeMap;

use puzzle_watch::Watch;

use super::formula::{Lines, Literal, Meaning, Sink, Statement};

/// Readers limit the length of a line.
const TERMS_IN_A_LINE: usize = 10;

const KEY: &str = "Each solution is one feasible point. A variable is 1 when:";

/// `state` states the formula, as often as it is called.
pub(super) fn write(title: &[String], state: &dyn Fn(Sink<'_>), out: Lines<'_>, watch: &Watch) {
    title.iter().for_each(|line| out(format_args!("\\ {line}")));
    out(format_args!("\\ {KEY}"));
    let (mut variables, mut pieces) = (0, BTreeMap::new());
    state(&mut |statement| {
        let Statement::Variable(meaning) = statement else {
            return;
        };
        variables += 1;
        match meaning {
            // Some readers take such a name for the exponent of the number before it.
            Meaning::Piece(piece) if piece.starts_with(['E', 'e']) => {
                out(format_args!("\\ piece _{piece} says that {piece} stands"));
                pieces.insert(variables, format!("_{piece}"));
            }
            Meaning::Piece(piece) => {
                out(format_args!("\\ piece {piece} stands"));
                pieces.insert(variables, piece);
            }
            Meaning::Helper(words) => out(format_args!("\\ helper x{variables} {words}")),
        }
    });
    let name = |number| (pieces.get(&number).cloned()).unwrap_or_else(|| format!("x{number}"));

    out(format_args!("Minimize\n nothing: 0 x1\nSubject To"));
    let (mut rows, mut rule) = (0, None);
    state(&mut |statement| {
        let (literals, least, most) = match statement {
            Statement::Variable(_) => return,
            Statement::Rule(words) => return rule = Some(words),
            Statement::Clause(literals) => (literals, 1, usize::MAX),
            Statement::Count(literals, range) => (literals, *range.start(), *range.end()),
        };
        rule.take().inspect(|words| out(format_args!("\\ {words}")));
        let (sum, constant) = sum(&literals, name);
        let relations = [
            ("=", least, least == most),
            (">=", least, 0 < least && least < most),
            ("<=", most, least < most && most < literals.len()),
        ];
        for (relation, bound, _) in relations.into_iter().filter(|relation| relation.2) {
            rows += 1;
            let bound = bound as i64 - constant;
            out(format_args!(" row{rows}: {sum} {relation} {bound}"));
        }
    });
    out(format_args!("Binaries"));
    let firsts = (1..=variables).step_by(TERMS_IN_A_LINE);
    for first in firsts.take_while(|_| !watch.is_stopped()) {
        let names = Vec::from_iter((first..=variables).take(TERMS_IN_A_LINE).map(name));
        out(format_args!(" {}", names.join(" ")));
    }
    out(format_args!("End"));
}

/// The number of true literals, as a sum that names no variable twice, and a constant.
fn sum(literals: &[Literal], name: impl Fn(usize) -> String) -> (String, i64) {
    let mut factors = BTreeMap::<usize, i64>::new();
    for literal in literals {
        *factors.entry(literal.variable()).or_default() +=
            if literal.is_negated() { -1 } else { 1 };
    }
    let term = |(variable, factor): (usize, i64)| match (factor, name(variable)) {
        (1, name) => format!("+ {name}"),
        (-1, name) => format!("- {name}"),
        (..=0, name) => format!("- {} {name}", -factor),
        (_, name) => format!("+ {factor} {name}"),
    };
    let terms: Vec<_> = factors.into_iter().map(term).collect();
    let negated = literals.iter().filter(|literal| literal.is_negated());
    let lines = Vec::from_iter(terms.chunks(TERMS_IN_A_LINE).map(|line| line.join(" ")));
    (lines.join("\n   "), negated.count() as i64)
}
