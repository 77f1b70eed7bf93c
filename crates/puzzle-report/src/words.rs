//! Plurals, lists and paragraphs.

use std::fmt::Display;

pub use puzzle_diagram::grouped;

/// `move` or `moves`: the form of a noun that goes with a count.
pub fn noun(count: impl Display, singular: &str) -> String {
    let ending = match count.to_string().as_str() {
        "1" => "",
        _ if singular.ends_with('s') => "es",
        _ => "s",
    };
    format!("{singular}{ending}")
}

/// `1 square`, `1,024 squares`, `49 classes`.
pub fn counted(count: impl Display, singular: &str) -> String {
    format!("{} {}", grouped(&count), noun(&count, singular))
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
        None => String::new(),
    }
}

/// `a1, b2 or c3`
pub(crate) fn either(items: impl IntoIterator<Item = impl Display>) -> String {
    listed(items).replace(" and ", " or ")
}

/// Words of ours, as the start of a sentence.
pub(crate) fn capitalised(mut words: String) -> String {
    words[..1].make_ascii_uppercase();
    words
}

/// Rows under their headings. The first column is aligned to the left, and the others to the right.
pub fn columns<const N: usize>(
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let rows = Vec::from_iter([headings.map(String::from)].into_iter().chain(rows));
    let width = |at: usize| rows.iter().map(|row| row[at].len()).max().unwrap_or(0);
    let widths: [usize; N] = std::array::from_fn(width);
    let cell = |(at, text): (usize, &String)| match at {
        0 => format!("{text:0$}", widths[at]),
        _ => format!("  {text:>0$}", widths[at]),
    };
    let line = |row: &[String; N]| String::from_iter(row.iter().enumerate().map(cell)) + "\n";
    rows.iter().map(line).collect()
}

/// The parts that are not empty, with a blank line between them.
pub fn paragraphs(parts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let parts = (parts.into_iter()).map(|part| part.as_ref().trim_end().to_owned());
    let parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
    parts.join("\n\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_noun_agrees_with_its_count() {
        assert_eq!(counted(1, "class"), "1 class");
        assert_eq!(counted(0, "move"), "0 moves");
        assert_eq!(counted(1001, "class"), "1,001 classes");
    }

    #[test]
    fn only_the_last_item_follows_an_and() {
        let lists = [0, 1, 2, 3].map(|length| listed(0..length));
        assert_eq!(lists, ["", "0", "0 and 1", "0, 1 and 2"]);
    }
}
