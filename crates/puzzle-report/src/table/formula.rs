//! `table --formula`: a recurrence, a generating function and perhaps a polynomial, as conjectures.

use num_bigint::{BigInt, Sign};
use num_integer::{Integer, binomial};
use puzzle_diagram::Terminal;
use serde_json::Value;

use super::recurrence::{Polynomial, Recurrence, trimmed};
use crate::arguments::Arguments;
use crate::refusal::Refusal;
use crate::report::{Render, Report, Status};
use crate::words::counted;

/// A fit is offered only if it also gives so many terms beyond those that determine it.
const SPARE: usize = 5;

/// What was guessed from the terms of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    arguments: Arguments,
    /// The n of the first term.
    first: usize,
    terms: Vec<BigInt>,
    recurrence: Option<Recurrence>,
}

/// `3*a - b + 2`, of coefficients and what they multiply.
fn sum<'a>(terms: impl Iterator<Item = (&'a BigInt, String)>) -> String {
    let mut text = String::new();
    for (coefficient, factor) in terms.filter(|term| *term.0 != BigInt::ZERO) {
        text += match (coefficient.sign(), text.is_empty()) {
            (Sign::Minus, true) => "-",
            (Sign::Minus, false) => " - ",
            (_, true) => "",
            (_, false) => " + ",
        };
        text += &match coefficient.magnitude().to_string() {
            digits if factor.is_empty() => digits,
            digits if digits == "1" => factor,
            digits => format!("{digits}*{factor}"),
        };
    }
    if text.is_empty() { "0".into() } else { text }
}

/// The terms of `polynomial` times `variable` to the power `shift`.
fn powers<'a>(
    polynomial: &'a Polynomial,
    variable: &'a str,
    shift: usize,
) -> impl DoubleEndedIterator<Item = (&'a BigInt, String)> {
    polynomial
        .iter()
        .enumerate()
        .map(move |(nth, coefficient)| match nth + shift {
            0 => (coefficient, String::new()),
            1 => (coefficient, variable.into()),
            power => (coefficient, format!("{variable}^{power}")),
        })
}

impl Formula {
    /// Fits `terms`, which are whole numbers for each n from `first` on. `arguments` made them.
    pub fn new(arguments: Arguments, first: usize, terms: &[String]) -> Result<Self, Refusal> {
        let terms: Result<Vec<_>, _> = terms.iter().map(|term| term.parse()).collect();
        let terms = terms.map_err(|_| Refusal::new("the terms of a formula are whole numbers"))?;
        Ok(Self {
            arguments,
            first,
            recurrence: Recurrence::of(&terms, SPARE).filter(|it| it.length > 0),
            terms,
        })
    }

    /// The polynomial in n and the first n at which it holds, if the denominator is a power of 1 − x.
    fn polynomial(
        &self,
        Recurrence {
            denominator,
            length,
            ..
        }: &Recurrence,
    ) -> Option<(String, usize)> {
        let order = denominator.len() - 1;
        let of_power = |nth: usize| binomial(BigInt::from(order), nth.into()) * [1, -1][nth % 2];
        (0..=order)
            .map(of_power)
            .eq(denominator.iter().cloned())
            .then_some(())?;
        // Newton's form by forward differences, multiplied out from the inside and by a factorial.
        let (from, mut differences) = (
            self.first + length - order,
            self.terms[length - order..*length].to_vec(),
        );
        for done in 1..order {
            (done..order)
                .rev()
                .for_each(|at| differences[at] = &differences[at] - &differences[at - 1]);
        }
        let (mut polynomial, mut divisor) = (Polynomial::new(), BigInt::from(1));
        for (nth, difference) in differences.iter().enumerate().rev() {
            divisor *= nth + 1;
            polynomial.insert(0, difference * &divisor);
            for at in 1..polynomial.len() {
                polynomial[at - 1] = &polynomial[at - 1] - &polynomial[at] * (from + nth);
            }
        }
        let common = polynomial
            .iter()
            .fold(divisor.clone(), |common, it| common.gcd(it));
        let polynomial = trimmed(polynomial.iter().map(|it| it / &common).collect());
        let text = sum(powers(&polynomial, "n", 0).rev());
        Some(match divisor / common {
            one if one == 1.into() => (text, from),
            divisor => (format!("({text})/{divisor}"), from),
        })
    }
}

impl Render for Formula {
    fn status(&self) -> Status {
        Status::Solved
    }

    fn report(&self, _: Terminal) -> Report {
        let (first, count) = (self.first, self.terms.len());
        let keys = [
            "recurrence",
            "from",
            "spare_terms",
            "generating_function",
            "polynomial",
            "polynomial_from",
        ];
        let report = Report::new(self.status(), &self.arguments).field("terms", count);
        let report = keys
            .iter()
            .fold(report, |report, key| report.field(key, Value::Null));
        if count > 0 && self.terms.iter().all(|term| *term == BigInt::ZERO) {
            return report.text("No formula: every term is 0. Try a later range.");
        }
        let Some(recurrence) = &self.recurrence else {
            return report.text(format!(
                "No formula from {}: a recurrence of order d needs 2d terms, and {SPARE} more to confirm it.\n\
                 Try a longer range, though the figure may have no linear recurrence at all.",
                counted(count, "term")
            ));
        };
        let Recurrence {
            numerator,
            denominator,
            length,
        } = recurrence;
        let (from, spare) = (first + length, count - 2 * length);
        let coefficients = Vec::from_iter(denominator[1..].iter().map(|it| -it));
        let earlier = sum(coefficients
            .iter()
            .zip((1..).map(|back| format!("a(n-{back})"))));
        let function = format!(
            "({})/({})",
            sum(powers(numerator, "x", first)),
            sum(powers(denominator, "x", 0))
        );
        let report = report
            .text(format!(
                "A conjecture from the {count} terms for n = {first} to {}, with {spare} to spare:",
                first + count - 1
            ))
            .text(format!("a(n) = {earlier}, for n >= {from}"))
            .line(format!("Generating function: {function}"))
            .field(
                "recurrence",
                Vec::from_iter(coefficients.iter().map(BigInt::to_string)),
            )
            .field("from", from)
            .field("spare_terms", spare)
            .field("generating_function", function);
        match self.polynomial(recurrence) {
            None => report,
            Some((text, from)) => (report
                .line(format!("Polynomial: a(n) = {text}, for n >= {from}")))
            .field("polynomial", text)
            .field("polynomial_from", from),
        }
    }
}
