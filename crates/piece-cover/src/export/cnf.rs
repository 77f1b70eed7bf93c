//! A formula in DIMACS CNF. Every comment stands before the `p` line, which all solvers accept.

use std::fmt;
use std::ops::RangeInclusive;

use puzzle_watch::Watch;

use super::formula::{Lines, Literal, Meaning, Sink, Statement, simplified};

/// Up to so many literals, "at most one" is written pair by pair, with no counter.
const FEW: usize = 6;

/// Until the named variables are counted, those of the counters are numbered from here.
const APART: i32 = 1 << 30;

const KEY: &str = "Each solution is one model. A variable is true when:";
const COUNTER: &str = "of the first i squares, at least j count";

/// `state` states the formula, as often as it is called.
pub(super) fn write(title: &[String], state: &dyn Fn(Sink<'_>), out: Lines<'_>, watch: &Watch) {
    title.iter().for_each(|line| out(format_args!("c {line}")));
    out(format_args!("c {KEY}"));
    // Each rule, with the clauses and the counters' variables that come before it.
    let (mut named, mut rules) = (0, Vec::new());
    let mut all = Clauses {
        variables: APART,
        count: 0,
        out: None,
        watch,
    };
    state(&mut |statement| match statement {
        Statement::Variable(meaning) => {
            named += 1;
            match meaning {
                Meaning::Piece(piece) => out(format_args!("c piece {named} {piece}")),
                Meaning::Helper(words) => out(format_args!("c helper {named} {words}")),
            }
        }
        Statement::Rule(words) => rules.push((words, all.count, all.variables)),
        constraint => all.add(constraint),
    });
    rules.push((String::new(), all.count, all.variables));
    for ((words, clauses, helpers), next) in rules.iter().zip(&rules[1..]) {
        let (first, last) = (clauses + 1, next.1);
        (first <= last).then(|| out(format_args!("c clauses {first} to {last}: {words}")));
        let (first, last) = (named + helpers - APART + 1, named + next.2 - APART);
        (first <= last).then(|| {
            out(format_args!(
                "c   with helpers {first} to {last}: {COUNTER}"
            ))
        });
    }
    let variables = named + all.variables - APART;
    out(format_args!("p cnf {variables} {}", all.count));
    let (variables, out) = (named, Some(out as Lines<'_>));
    let mut all = Clauses {
        variables,
        out,
        ..all
    };
    state(&mut |statement| all.add(statement));
}

struct Clauses<'a> {
    variables: i32,
    count: usize,
    out: Option<Lines<'a>>,
    watch: &'a Watch,
}

impl Clauses<'_> {
    fn add(&mut self, statement: Statement) {
        match statement {
            Statement::Clause(literals) => self.push(&literals),
            Statement::Count(literals, range) => self.count(&literals, range),
            Statement::Variable(_) | Statement::Rule(_) => {}
        }
    }

    fn push(&mut self, clause: &[Literal]) {
        let literals = fmt::from_fn(|f| clause.iter().try_for_each(|own| write!(f, "{} ", own.0)));
        (self.out.iter_mut()).for_each(|out| out(format_args!("{literals}0")));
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
                (literals[..at].iter()).for_each(|&other| self.require([!one, !other]));
            }
            return;
        }
        let (fewest, watch) = (*range.start(), self.watch);
        let too_many = (*range.end() < literals.len()).then(|| range.end() + 1);
        let highest = too_many.unwrap_or(fewest);
        // Whether at least so many of the literals seen are true.
        let mut at_least: Vec<_> = (0..=highest).map(|j| Literal::constant(j == 0)).collect();
        for (seen, &literal) in (1..).zip(literals).take_while(|_| !watch.is_stopped()) {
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
