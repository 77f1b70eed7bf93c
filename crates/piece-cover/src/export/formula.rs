//! Clauses and counts over named variables.

use std::ops::{Not, RangeInclusive};

/// A variable or its negation, numbered as in DIMACS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Literal(pub(super) i32);

impl Literal {
    /// Variable 1, which every formula holds true. It lets a rule that is already broken, or a
    /// puzzle with nothing to place, be written in formats that need a variable for that.
    pub(super) const TRUE: Self = Self(1);
    pub(super) const FALSE: Self = Self(-1);

    pub(super) fn constant(value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }

    pub(super) fn variable(self) -> usize {
        self.0.unsigned_abs() as usize
    }

    pub(super) fn is_negated(self) -> bool {
        self.0 < 0
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(-self.0)
    }
}

/// What it means for a variable to be true.
pub(super) enum Meaning {
    /// A piece stands on a square, such as `Qa1`.
    Piece(String),
    /// A statement that follows from where the pieces stand.
    Helper(String),
}

/// One statement of a formula.
pub(super) enum Statement {
    /// The next variable. The first is 1.
    Variable(Meaning),
    /// The words of the rule to which the next constraints belong.
    Rule(String),
    /// At least one of these is true.
    Clause(Vec<Literal>),
    /// The number of these that are true is in the range.
    Count(Vec<Literal>, RangeInclusive<usize>),
}

pub(super) type Sink<'a> = &'a mut dyn FnMut(Statement);

/// Takes one line of text.
pub(super) type Lines<'a> = &'a mut dyn FnMut(std::fmt::Arguments<'_>);

pub(super) struct Formula<'a> {
    sink: Sink<'a>,
    variables: i32,
}

impl<'a> Formula<'a> {
    pub(super) fn new(sink: Sink<'a>) -> Self {
        let mut formula = Self { sink, variables: 0 };
        formula.variable(Meaning::Helper("always true".into()));
        formula.rule("the first variable is true");
        (formula.sink)(Statement::Clause(vec![Literal::TRUE]));
        formula
    }

    pub(super) fn variable(&mut self, meaning: Meaning) -> Literal {
        (self.sink)(Statement::Variable(meaning));
        self.variables += 1;
        Literal(self.variables)
    }

    pub(super) fn rule(&mut self, words: impl Into<String>) {
        (self.sink)(Statement::Rule(words.into()));
    }

    /// Requires one of `literals`.
    pub(super) fn clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        if let Some(clause) = simplified(literals) {
            (self.sink)(Statement::Clause(clause));
        }
    }

    /// Requires the number of true `literals` to be in `range`.
    pub(super) fn count(&mut self, literals: Vec<Literal>, range: RangeInclusive<usize>) {
        if *range.start() > literals.len() {
            self.clause([Literal::FALSE]);
        } else if *range.start() > 0 || *range.end() < literals.len() {
            (self.sink)(Statement::Count(literals, range));
        }
    }

    /// A literal that is true just when one of `literals` is.
    pub(super) fn any(
        &mut self,
        literals: impl IntoIterator<Item = Literal>,
        meaning: String,
    ) -> Literal {
        self.define(literals, meaning, |helper| helper)
    }

    /// A literal that is true just when both are.
    pub(super) fn both(&mut self, one: Literal, other: Literal, meaning: String) -> Literal {
        !self.define([!one, !other], meaning, Not::not)
    }

    /// A literal that is true just when `least` of `literals` are, which count `what`.
    pub(super) fn at_least(&mut self, least: usize, literals: &[Literal], what: &str) -> Literal {
        if least > literals.len() {
            return Literal::FALSE;
        }
        let mut levels = Vec::from_iter((0..=least).map(|level| Literal::constant(level == 0)));
        for (seen, &literal) in (1..).zip(literals) {
            for level in (1..=least.min(seen)).rev() {
                let meaning = |how| format!("of the first {seen} {what}, {how} {level} count");
                let reached = self.both(levels[level - 1], literal, meaning("the last and in all"));
                levels[level] = self.any([levels[level], reached], meaning("at least"));
            }
        }
        levels[least]
    }

    /// As [`any`](Self::any). Where that needs a new variable, `sign` makes the literal from it.
    fn define(
        &mut self,
        literals: impl IntoIterator<Item = Literal>,
        meaning: String,
        sign: fn(Literal) -> Literal,
    ) -> Literal {
        let literals = simplified(literals).unwrap_or_else(|| vec![Literal::TRUE]);
        if let [only] = literals[..] {
            return only;
        }
        let any = sign(self.variable(Meaning::Helper(meaning)));
        for &literal in &literals {
            self.clause([!literal, any]);
        }
        self.clause(literals.into_iter().chain([!any]));
        any
    }
}

/// A clause in order, without repeats or needless constants, or `None` if it always holds.
pub(super) fn simplified(literals: impl IntoIterator<Item = Literal>) -> Option<Vec<Literal>> {
    let mut clause: Vec<_> = literals.into_iter().collect();
    clause.sort_unstable_by_key(|literal| (literal.variable(), *literal));
    clause.dedup();
    clause.retain(|&literal| literal != Literal::FALSE);
    if clause.is_empty() {
        clause.push(Literal::FALSE);
    }
    let is_tautology = clause.windows(2).any(|pair| pair[0] == !pair[1]);
    (clause[0] != Literal::TRUE && !is_tautology).then_some(clause)
}
