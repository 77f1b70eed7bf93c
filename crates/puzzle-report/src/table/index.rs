//! The numbers of a row, and the sums of them that stand in a question: `{n}`, `{2n+1}`, `{n-m}`.

use std::fmt;

use puzzle_text::quote;

use super::refusal;
use crate::refusal::Refusal;

/// The numbers of one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Index {
    /// That of the table's range.
    pub n: usize,
    /// That of `--by`.
    pub m: Option<usize>,
}

/// The parts of a word, each with whether it stood in braces and is meant as a sum. Other braces, such as
/// those of a set of squares, are text.
fn parts(word: &str) -> Vec<(&str, bool)> {
    let is_sum = |inner: &str| {
        inner.contains(['n', 'm'])
            && inner
                .chars()
                .all(|c| c.is_ascii_digit() || "nm+-*/^() ".contains(c))
    };
    let (mut parts, mut rest) = (Vec::new(), word);
    while let Some(end) = rest.find('}') {
        match rest[..end]
            .rsplit_once('{')
            .filter(|(_, inner)| is_sum(inner))
        {
            Some((before, sum)) => parts.extend([(before, false), (sum, true)]),
            None => parts.push((&rest[..=end], false)),
        }
        rest = &rest[end + 1..];
    }
    parts.push((rest, false));
    parts
}

impl Index {
    /// Each number with its name.
    pub(super) fn named(self) -> impl Iterator<Item = (&'static str, usize)> {
        [("n", self.n)].into_iter().chain(self.m.map(|m| ("m", m)))
    }

    /// Whether a sum in `word` has the variable `name`.
    pub fn stands_in(name: char, word: &str) -> bool {
        (parts(word).iter()).any(|&(part, is_sum)| is_sum && part.contains(name))
    }

    /// `word` with the value of each sum put in.
    pub fn put_in(self, word: &str) -> Result<String, Refusal> {
        let text = |(part, is_sum): (&str, bool)| match is_sum {
            true => self.value(part).map(|value| value.to_string()),
            false => Ok(part.to_owned()),
        };
        parts(word).into_iter().map(text).collect()
    }

    fn value(self, sum: &str) -> Result<usize, Refusal> {
        let quoted = quote(&format!("{{{sum}}}"));
        if sum.contains('m') && self.m.is_none() {
            return Err(Refusal::new(format_args!(
                "{quoted} needs a range for m, such as --by 1..{{n}}"
            )));
        }
        let term = |term: &str| {
            let (sign, term) = term.strip_prefix('-').map_or((1, term), |rest| (-1, rest));
            let variable = self
                .named()
                .find_map(|(name, value)| Some((term.strip_suffix(name)?, value)));
            let (factor, value) = match variable {
                Some(("", value)) => ("1", value),
                Some((factor, value)) => (factor.strip_suffix('*').unwrap_or(factor), value),
                None => (term, 1),
            };
            Some(sign * i128::from(factor.parse::<u32>().ok()?) * value as i128)
        };
        let terms = sum.replace(' ', "").replace('-', "+-");
        match terms.split('+').map(term).sum::<Option<i128>>() {
            None => Err(refusal(
                format_args!("{quoted} is not a sum such as {{n-1}} or {{2n+1}}"),
                "",
            )),
            Some(value) => (usize::try_from(value)).map_err(|_| {
                Refusal::new(format_args!("{quoted} is {value}; begin the range later"))
            }),
        }
    }
}

/// `n = 3, m = 2`
impl fmt::Display for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let each = self
            .named()
            .map(|(name, value)| format!("{name} = {value}"));
        f.pad(&Vec::from_iter(each).join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_are_worked_out_and_other_braces_stay() {
        let index = Index { n: 5, m: Some(2) };
        for (word, put) in [
            ("{n}x{m}", "5x2"),
            ("{2n+1}Q+{ n - 1 }B", "11Q+4B"),
            ("{3*n-2m}{10-n}", "115"),
            ("{(1, 2)} {a{n}}", "{(1, 2)} {a5}"),
        ] {
            assert_eq!(index.put_in(word).as_deref(), Ok(put));
        }
        for (word, cause) in [
            ("{n^2}", "not a sum"),
            ("{n*m}", "not a sum"),
            ("{n+}", "not a sum"),
            ("{m-n}", "is -3"),
        ] {
            assert!(
                index.put_in(word).unwrap_err().to_string().contains(cause),
                "{word}"
            );
        }
    }
}
